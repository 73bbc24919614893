//! The host's commands as lines of text, with guests in plain mode.

use super::*;
use crate::serve::orders::obey;

impl Party {
    #[track_caller]
    pub(super) fn order(&self, line: &str) -> String {
        obey(&self.host, line).unwrap_or_else(|failure| panic!("{line}: {failure}")).join("\n")
    }

    #[track_caller]
    pub(super) fn refusal(&self, line: &str) -> String {
        obey(&self.host, line).unwrap_err().to_string()
    }

    pub(super) fn list(&self, names: &[&str]) {
        for who in names {
            self.store.add_player(&name(who), None).unwrap();
        }
    }

    fn arrive(&self, name: &str) -> Client {
        self.connect(Login { name, ..Login::default() })
    }
}

#[test]
fn a_tournament_takes_a_board_rounds_and_a_hard_stop() {
    let party = Party::with(|options| options.rules.turn_clock = Duration::from_secs(600));
    assert!(
        party.refusal("tournament chain 5 --spots 6").contains("--spots is not for Name Chain")
    );
    assert!(
        party.refusal("tournament race 5 --rounds 1").contains("cannot be played as one round")
    );
    assert!(party.refusal("tournament chain 5 --side 9").contains("4 to 8"));
    assert!(party.refusal("tournament chain").contains("MINUTES"));

    let [mut ann, _bo] = ["Ann", "Bo"].map(|who| party.in_plain_lobby(who));
    party.order("tournament chain 1 --side 4 --rounds 1 --hard-stop");
    ann.see("This is a tournament game");
    assert_eq!(party.order("games"), "Game 1: Name Chain, 4 rows, one round, Ann v Bo");
    assert!(party.order("watch 1").starts_with("Ann v Bo"));
    party.order("pause");
    ann.see("Paused by the host");
    party.pass(100);
    assert!(party.order("standings").contains("paused: 1:00 left"));
    party.order("resume");
    party.pass(120);
    ann.see("the server played it out");
    party.hears("tournament 1 ended");
    assert_eq!(party.tournaments()[0].standings()[0].played_out, 1);
}

#[test]
fn a_near_name_gets_a_suggestion_whether_or_not_the_list_is_closed() {
    for listed_only in [false, true] {
        let party = Party::with(|options| options.rules.listed_only = listed_only);
        party.list(&["Amara Okafor", "Ciara O'Neill", "Zoë Müller"]);
        let mut amara = party.arrive("amara");
        amara.see("Did you mean Amara Okafor?").send("y\n\n").see("Also here");
        let mut zoe = party.arrive("NAME");
        zoe.see("Type your name").send("Zoe Muller\n").see("Did you mean Zoë Müller?");
        let _ciara = party.in_plain_lobby("ciara.o'neill");
        assert_eq!(
            party.order("register"),
            "Amara Okafor (free)\nCiara O'Neill (free)\nZoë Müller (not here)\n2 of 3 here"
        );
    }
}

#[test]
fn a_guest_is_renamed_on_the_spot_even_to_their_name_on_the_list() {
    let party = Party::new();
    party.list(&["Amara Okafor"]);
    let mut guest = party.in_plain_lobby("Big Al");
    let _bo = party.in_plain_lobby("Bo");
    assert!(party.refusal("rename Big Al to Bo").contains("Bo is here already"));
    let answer = party.order("rename Big Al to Amara Okafor");
    assert!(answer.starts_with("Big Al has been folded into Amara Okafor"), "{answer}");
    guest.see("Your name is now Amara Okafor");
    assert_eq!(party.order("register"), "Amara Okafor (free)\nBo (free)\n2 of 2 here");
}

#[test]
fn a_taken_name_goes_back_to_its_owner_in_one_action() {
    let party = Party::new();
    let mut thief = party.arrive("Amara Okafor");
    thief.send("\nstolen\nstolen\n").see("Also here");
    party.order("release Amara Okafor");
    thief.see("The host has");
    let mut owner = party.connect(Login { name: "Amara Okafor", key: Some(1), ..Login::default() });
    owner.send("\n").see("Also here");
}

#[test]
fn approval_keeps_a_removed_guest_from_returning_under_another_name() {
    let party = Party::new();
    let mut ann = party.in_plain_lobby("Ann");
    let _rude = party.in_plain_lobby("Rude");
    party.order("approval on");
    party.order("remove Rude");
    let mut again = party.arrive("Ruder");
    again.send("\n").see("Waiting for the host");
    assert_eq!(party.order("who"), "Ann (free)\nRuder (waits for approval)\nRude (removed)");
    party.order("refuse Ruder");
    again.see("not approved").send("Bo\n").see("Waiting for the host");
    party.order("approve Bo");
    again.send("\n").see("Also here");

    party.order("lock");
    party.arrive("Cy").send("\n").see("locked");
    ann.send("who\n").see("Bo");
    assert!(!String::from_utf8_lossy(&ann.raw).contains("Ruder"));
}

#[test]
fn only_a_name_that_was_made_up_in_this_lesson_is_folded_into_another() {
    let party = Party::new();
    party.list(&["Sam", "Sam Hill", "Ruby"]);
    for who in ["Sam", "Sam Hill", "Ruby", "Last Week"] {
        party.run(who, "play race --plain").send("n\n").exit();
    }
    party.order("finish");
    let _guests = ["Sam", "Last Week", "Wombat", "Koala"].map(|who| party.in_plain_lobby(who));
    for line in ["rename Sam to Sam Hill", "rename Last Week to Ruby"] {
        assert!(party.refusal(line).contains("are two players"), "{line}");
    }
    assert_eq!(party.order("rename Wombat to Possum"), "");
    assert!(party.order("rename Possum to ruby").contains("folded into Ruby"));
    assert!(party.refusal("rename Ruby to Sam Hill").contains("are two players"));
    assert!(party.refusal("rename Koala to Removed 1").contains("reserved"));
}

#[test]
fn a_command_with_words_that_it_cannot_place_does_nothing() {
    let party = Party::new();
    party.list(&["Ann", "Road", "Road to Rome"]);
    party.order("lock");
    for line in [
        "rename Ann Lea to Annie",
        "rename Ann Annie",
        "unlock Ann",
        "finish game",
        "end 1",
        "finish.",
        "/unlock",
        "remove.x Ann",
    ] {
        assert!(matches!(obey(&party.host, line), Err(crate::plain::Failure::Usage(_))), "{line}");
    }
    assert!(party.refusal("rename Road to Rome to Bo").contains("Road or Road to Rome"));
    party.order("rename \"Road to Rome\" TO Bo");
    assert_eq!(
        party.order("register"),
        "Ann (not here)\nBo (not here)\nRoad (not here)\n0 of 3 here, locked"
    );
}

#[test]
fn the_help_lists_the_commands_and_a_name_may_look_like_a_flag() {
    let party = Party::new();
    assert!(party.order("help").lines().any(|line| line.contains("unlock")));
    assert!(party.order("help tournament").contains("--hard-stop"));
    party.list(&["--help", "O'Neill - Jo"]);
    party.order("rename --help to -x");
    party.order("remove O'Neill - Jo");
    assert_eq!(party.order("register"), "-x (not here)\nO'Neill - Jo (removed)\n0 of 1 here");
    party.order("tournament race tactics --spots 8 5");
    assert!(party.order("standings").starts_with("The Name Race, Tactics, 8 spots"));
}

#[test]
fn finish_saves_a_workbook_and_a_file_that_is_no_good_leaves_the_lesson_going_on() {
    let party = Party::new();
    let _ann = party.in_plain_lobby("Ann");
    let file = |name: &str| party.home.path().join(name).display().to_string();
    std::fs::write(file("mine.xlsx"), "marks").unwrap();
    for bad in [file("no/such.xlsx"), file("mine.xlsx")] {
        assert!(party.refusal(&format!("finish {bad}")).ends_with("The lesson goes on"));
        assert!(party.order("who").contains("Ann"));
    }
    assert_eq!(std::fs::read(file("mine.xlsx")).unwrap(), b"marks");

    let wanted = file("week 1.xlsx");
    assert!(party.order(&format!("finish \"{wanted}\"")).ends_with(&wanted));
    assert!(party.order(&format!("finish {wanted}")).ends_with(&wanted));
    assert!(party.order("finish").ends_with("lesson 3.xlsx"));
}

#[test]
fn a_pause_holds_plain_modes_puzzles_and_a_tournament_calls_everyone_from_anywhere() {
    let party = Party::new();
    let [mut ann, mut bo, mut di] = ["Ann", "Bo", "Di"].map(|who| party.in_plain_lobby(who));
    let mut cy = party.run("Cy", "play race --plain");
    cy.see("Cy against Computer");
    ann.send("daily\n").see("Puzzle 1 of 5");
    bo.send("play diceicles\n").see("Bo against Computer");
    di.send("lessons\n").see("Lesson 1");

    party.order("pause");
    ann.see("Eyes on the board").send("score\n");
    party.order("resume");
    ann.see("The pause is over").see("Score: 0 right");

    party.order("tournament diceicles 5");
    bo.see("Your game is kept");
    for guest in [&mut ann, &mut bo, &mut cy, &mut di] {
        guest.see("This is a tournament game");
    }
}
