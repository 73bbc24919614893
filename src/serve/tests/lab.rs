//! A class's experiment from the host's commands, with guests in plain mode.

use super::*;

#[test]
fn a_class_predicts_rolls_and_is_shown_the_answer_in_words() {
    let party = Party::new();
    assert!(party.refusal("reveal").contains("no experiment"));
    assert!(party.refusal("lab dice --count 11").contains("from 1 to 10"));
    assert!(party.order("help lab").contains("--spots 1 to 20"));
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|who| party.in_plain_lobby(who));
    bo.send("play race\n").see("help says more");
    cy.send("lessons\n").see("Lesson 1");

    party.order("lab turn --odd -25");
    for guest in [&mut ann, &mut bo, &mut cy] {
        guest.see("The lab: a DICEICLES turn, even +10 and odd -25");
    }
    ann.send("predict 5\n").see("That cannot come up");
    ann.send("predict 18\nreveal\n").see("The host does that");
    ann.send("roll 500\n").see("You have had 100 trials, with 0 left");
    party.order("more");
    ann.see("You may now have 1,000 trials");
    let login = Login { name: "Di", command: Some("play race --plain"), ..Login::default() };
    let mut late = party.connect(login);
    late.see("The lab:").send("\n").see("The class has had 101");
    party.order("event 13 to 28");
    party.pass(1);
    ann.see("The event is now a turn worth 13 to 28");

    let before = party.order("lab");
    assert!(before.contains("101 trials") && !before.contains("Chance"), "{before}");
    assert!(party.order("reveal").contains("is 108/216, or 50.0%"));
    bo.see("The exact answer is revealed").see("expected 0.08");

    party.order("reset");
    ann.see("You have 100 trials left");
    party.order("end");
    bo.see("The experiment is over").send("resume\n").see("Bo against Computer");
}
