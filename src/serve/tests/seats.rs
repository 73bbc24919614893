//! SSH guests who are cut off, and come back.

use super::*;

impl Party {
    fn with_key(&self, key: u8, name: &str, command: Option<&str>) -> Client {
        self.connect(Login { name, key: Some(key), command, ..Login::default() })
    }

    fn cut_off(&self, client: Client, who: &str) {
        client.hang_up();
        self.hears(&format!("{who} left"));
    }

    fn restarted(self) -> Self {
        drop(self.server);
        Self::within(self.home, |_| {})
    }
}

#[test]
fn the_same_ssh_line_leads_back_to_a_renamed_guest_and_their_game() {
    let party = Party::new();
    let mut wombat = party.with_key(1, "Wombat", Some("play diceicles --plain"));
    wombat.see("Enter rolls");
    party.cut_off(wombat, "Wombat");
    party.order("rename Wombat to Ruby");

    let party = party.restarted();
    let mut ruby = party.with_key(1, "Wombat", Some("resume --plain"));
    ruby.see("Ruby against Computer").see("Enter rolls");
    party.cut_off(ruby, "Ruby");
    let login = Login { name: "Wombat", key: Some(1), terminal: SCREEN, ..Login::default() };
    let mut ruby = party.connect(login);
    ruby.see("Continue as Ruby").see("I am someone else").send("\r").see("New password");
    party.cut_off(ruby, "Ruby");

    party.order("remove Ruby");
    assert_eq!(
        party.with_key(1, "Wombat", Some("resume --plain")).see("has removed Ruby").exit(),
        1
    );
    assert_eq!(party.store.players().unwrap().len(), 1);
}

#[test]
fn another_key_waits_for_the_host_to_hand_a_name_over() {
    let party = Party::new();
    let mut ann = party.with_key(1, "Ann", Some("play diceicles --plain"));
    ann.see("Enter rolls");
    let mut other = party.with_key(2, "Ann", Some("resume --plain"));
    other.see("Waiting for the host");
    assert_eq!(party.order("who"), "Ann (playing)\nAnn (asked for by another device)");
    party.order("approve Ann");
    other.see("Enter rolls");
    assert_eq!(ann.see("back to its owner").exit(), 1);
}

#[test]
fn plain_mode_comes_back_to_a_lesson_and_to_a_run_of_puzzles() {
    let party = Party::new();
    let mut ann = party.in_plain_lobby("Ann");
    let first_lesson = &crate::play::games::chain::lessons::all()[0];
    ann.send("lessons\n");
    for step in &first_lesson.steps {
        ann.send(format!("{}\n", step.puzzle.best().column + 1));
    }
    ann.see("Lesson 2 of").see(" > ");
    party.cut_off(ann, "Ann");

    let party = party.restarted();
    let mut ann = party.in_plain_lobby("Ann");
    assert_eq!(ann.see_any(&["Lesson 2 of", "Lesson 1 of", "Lobby: "]), 0);
    ann.send("leave\npuzzles\n").see("Puzzle 1").see(" > ");
    let puzzle = |client: &Client| {
        String::from_utf8_lossy(&client.raw).rsplit("Puzzle 1").next().unwrap().to_owned()
    };
    let first_time = puzzle(&ann);
    party.cut_off(ann, "Ann");
    assert_eq!(puzzle(party.in_plain_lobby("Ann").see("Puzzle 1").see(" > ")), first_time);
}

#[test]
fn plain_mode_tells_a_result_again_until_something_has_been_typed_after_it() {
    let party = Party::new();
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|who| party.in_plain_lobby(who));
    ann.send("next diceicles\n").see("Waiting for anyone");
    bo.send("next diceicles\ngive up\n");
    ann.see("Ann wins the game").see("Lobby: ");
    party.cut_off(ann, "Ann");

    let mut ann = party.in_plain_lobby("Ann");
    ann.see("Game 1 is over").see("Ann wins the game").send("who\n").see("Also here");
    party.cut_off(ann, "Ann");
    assert_eq!(party.in_plain_lobby("Ann").see_any(&["Lobby: ", "is over"]), 0);
}

#[test]
fn resume_tells_the_result_of_a_game_that_ended_meanwhile_once() {
    let party = Party::new();
    let mut ann = party.run("Ann", "play diceicles --against Bo --plain");
    ann.see("Waiting for Bo");
    let mut bo = party.run("Bo", "play diceicles --against Ann --plain");
    ann.see("Enter rolls");
    party.cut_off(ann, "Ann");
    bo.send("give up\n").exit();

    let party = party.restarted();
    assert_eq!(party.run("Ann", "resume --plain").see("Ann wins the game").exit(), 0);
    assert_eq!(party.run("Ann", "resume --plain").see("no unfinished game").exit(), 1);
}

#[test]
fn a_made_up_code_lasts_as_long_as_its_lesson() {
    let start = |home, code: &str| {
        Party::within(home, |options| {
            options.code = Some(code.to_owned());
            options.is_code_made_up = true;
        })
    };
    let party = start(tempfile::tempdir().unwrap(), "1111");
    party.order("lock");
    drop(party.server);
    let party = start(party.home, "2222");
    assert_eq!(party.server.invitation.code.as_deref(), Some("1111"));
    party.order("finish");
    drop(party.server);
    assert_eq!(start(party.home, "3333").server.invitation.code.as_deref(), Some("3333"));
}

#[test]
fn a_restore_is_refused_until_the_server_has_stopped() {
    let party = Party::new();
    let backup = party.home.path().join("backup.db");
    party.store.back_up(&backup).unwrap();
    party.list(&["Ann"]);
    assert!(
        party.store.prepare_restore(&backup, None).err().unwrap().to_string().contains("Stop it")
    );
    assert_eq!(party.store.players().unwrap().len(), 1);
    drop(party.server);
    party.store.prepare_restore(&backup, None).unwrap().remove(0).carry_out().unwrap();
}

#[test]
fn plain_mode_reviews_only_a_guests_own_choices() {
    let party = Party::new();
    let guests = [("Ann", "Bo"), ("Bo", "Ann")].map(|(name, other)| {
        let command = format!("play chain --rounds 1 --side 4 --against {other} --plain");
        let mut guest = party.connect(Login { name, command: Some(&command), ..Login::default() });
        guest.send("1\n2\n3\n4\n".repeat(20));
        (guest, name, other)
    });
    for (mut guest, name, other) in guests {
        guest.exit();
        let output = String::from_utf8(guest.raw).unwrap();
        assert!(output.contains(&format!("Round 1, {name},")), "{output}");
        for private in [&format!("Round 1, {other},"), &format!("{other}: accuracy"), "Given away"]
        {
            assert!(!output.contains(private), "{output}");
        }
    }
}
