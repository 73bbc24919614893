use super::*;
use crate::{
    data::{Error, Move},
    play::testing::{RACE, finished, session},
    serve::client::HostClient,
    service::{Admission, Entry, HostRequest, MemberRequest, Offer, Origin},
};

/// Takes its own turns, whatever the game, until the result.
fn play_out(client: &mut Client) {
    while !client.screen().contains("wins the game") {
        if client.screen().contains("your turn") {
            client.send(" 1b2p3456");
        }
        assert!(client.read(Duration::from_secs(60)).is_some(), "{}", client.screen());
    }
}

#[test]
fn two_people_play_a_whole_game_before_a_watcher_and_then_a_rematch() {
    let party = Party::new();
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|who| party.in_lobby(who));
    ann.see("Cy").send("3\r").see("Waiting for Bo");
    bo.see("Ann challenges you to Name Chain, 6 rows. Press a")
        .send("a")
        .see("How to play")
        .send("\r")
        .see("round 1");
    ann.see("How to play").send("\r");
    cy.see("Ann v Bo").send("\x1b[F\r").see("watching").send("123456 ");
    assert!(!bo.screen().contains("hint"));
    std::thread::scope(|scope| {
        [&mut ann, &mut bo, &mut cy].map(|client| scope.spawn(|| play_out(client))).map(drop)
    });

    let games = party.store.games(0, 9).unwrap();
    assert!(games.total == 1 && games.rows[0].winner.is_some());
    assert_eq!(party.store.careers().unwrap().len(), 2);
    assert!(party.host.look().unwrap().people.iter().all(|one| one.status(None) == "busy"));
    ann.send(" ").see("Series: Ann").send("r").see("Waiting for Bo");
    bo.send("r").see("series ");
    assert_eq!(party.store.games(0, 9).unwrap().rows[0].setup.names().0, ["Bo", "Ann"]);
}

#[test]
fn every_game_can_be_played_to_its_end_against_the_computer() {
    let party = Party::new();
    for game in [
        "race --spots 2",
        "race --spots 2 --rules tactics",
        "diceicles",
        "diceicles --rules tactics",
        "chain --side 4",
    ] {
        let mut ann = party.run("Ann", &format!("play {game} --plain"));
        assert_eq!(
            ann.send("\nh\ny\nb\np\n1\n2\n3\n4\n".repeat(150))
                .see("wins the game")
                .see("Seed: ")
                .exit(),
            0
        );
    }
    assert!(party.store.games(0, 9).unwrap().rows.iter().all(|game| game.winner.is_some()));
}

#[test]
fn a_dropped_player_is_seen_to_be_away_and_returns_to_the_same_position() {
    let party = Party::new();
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|who| party.in_lobby(who));
    ann.send("2n").see("Waiting for anyone");
    bo.send("2n").see("How to play").send("\r").see("Waiting for Ann");
    ann.see("How to play").send("\r").see("your turn").send(" ").see(" + ?");
    ann.hang_up();
    bo.see("Ann is away");
    party.in_lobby("Ann").see("your turn").see(" + ?").send("\x03").exit();
    assert_eq!(party.store.load_game(1).unwrap().session.history().len(), 1);
}

#[test]
fn each_guest_has_their_own_settings_and_keeps_them() {
    let party = Party::new();
    let (mut ann, bo) = (party.in_lobby("Ann"), party.in_lobby("Bo"));
    ann.send("s").see("Preview").send("9\r").see("next game has 9 spots");
    ann.send("\x1b").see("LOBBY").send("\x03").exit();
    party.in_lobby("Ann").see("s 9 spots");
    assert!(bo.screen().contains("6 spots") && !party.home.path().join("settings.toml").exists());
}

#[test]
fn a_guest_who_has_only_played_and_done_the_daily_is_still_offered_a_password() {
    let party = Party::new();
    let login = |command| Login { name: "Ann", terminal: SCREEN, command, ..Login::default() };
    let mut ann = party.connect(login(Some("play diceicles")));
    ann.see("How to play")
        .send("\r")
        .see("your turn")
        .send("ql")
        .see("LOBBY")
        .send("d")
        .see("lessons.")
        .send("\r")
        .see("puzzle 1 of")
        .send("\x03")
        .exit();
    party.connect(login(None)).see("Welcome").send("\r").see("New password");
}

#[test]
fn colours_and_size_come_from_each_connection() {
    let party = Party::new();
    let output = |term, columns, rows| {
        let mut client = party.connect(Login {
            name: "Ann",
            terminal: Some((term, columns, rows)),
            ..Login::default()
        });
        client.see("Welcome").send("\x03").exit();
        String::from_utf8(client.raw).unwrap()
    };
    assert!(output("xterm-256color", 0, 0).contains("38;5;"));
    assert!(!output("xterm", u16::MAX, u16::MAX).contains("38;5;"));
}

#[test]
fn plain_mode_on_a_terminal_is_echoed_and_can_be_edited() {
    let party = Party::new();
    let mut ann = party.connect(Login {
        name: "Ann",
        terminal: SCREEN,
        command: Some("play diceicles --plain"),
        ..Login::default()
    });
    assert_eq!(
        ann.see("Enter rolls").send("leavx\x7fe\r").see("> leave").see("The game is kept").exit(),
        0
    );
    party.run("Ann", "resume --plain").see("Enter rolls");
}

#[test]
fn the_plain_lobby_opens_on_a_terminal_where_an_answer_out_of_turn_is_dropped() {
    let party = Party::new();
    let mut ann = party.run("Ann", "play diceicles --against Bo --plain");
    ann.see("Waiting for Bo");
    let mut bo = party.connect(Login {
        name: "Bo",
        terminal: SCREEN,
        command: Some("lobby --plain"),
        ..Login::default()
    });
    bo.see("Enter joins").send("\r").see("New password").send("\r");
    bo.see("Lobby: ").send("accept\r").see("Waiting for Ann").send("n\r").see("not your turn");
}

#[test]
fn the_board_can_be_asked_for_out_of_turn_without_a_terminal() {
    let party = Party::new();
    let mut ann = party.run("Ann", "play diceicles --against Bo --plain");
    ann.see("Waiting for Bo");
    let mut bo = party.run("Bo", "play diceicles --against Ann --plain");
    bo.see("DICEICLES: ").see("Waiting for Ann").send("score\nhelp\n");
    bo.see("Score: Ann 0, Bo 0").see("leave keeps it for later");
}

#[test]
fn a_plain_guest_can_give_up_out_of_turn() {
    for (answer, opponent_leaves) in [("give up\n", false), ("resign\n", true), ("n\n", true)] {
        let party = Party::new();
        let mut ann = party.run("Ann", "play diceicles --against Bo --plain");
        ann.see("Waiting for Bo");
        let mut bo = party.run("Bo", "play diceicles --against Ann --plain");
        bo.see("DICEICLES: ").see("Waiting for Ann");
        if opponent_leaves {
            ann.hang_up();
            bo.see("Ann is away").see("type give up or leave");
        }
        assert_eq!(bo.send(answer).see("Ann wins the game").exit(), 0);
    }
}

#[test]
fn watch_says_truly_why_a_game_cannot_be_watched() {
    let party = Party::new();
    party.store.add_game(&finished(RACE, 1)).unwrap();
    party.store.add_game(&session(RACE, 2)).unwrap();
    let mut bo = party.in_plain_lobby("Bo");
    bo.send("watch 1\nwatch 2\nwatch 99\n").see("Game 1 is finished");
    bo.see("Game 2 is not being played on this server").see("There is no game 99");
}

#[test]
fn stopping_the_server_tells_everyone_and_the_next_one_goes_on() {
    let party = Party::new();
    let mut ann = party.in_lobby("Ann");
    ann.send("2c").see("How to play").send("\r").see("your turn").send(" ").see(" + ?");
    let (fingerprint, Party { server, home, .. }) =
        (party.server.invitation.fingerprint.clone(), party);
    let stopping = std::thread::spawn(|| drop(server));
    assert_eq!(ann.see("The server has stopped").exit(), 1);
    ann.hang_up();
    stopping.join().unwrap();

    let party = Party::within(home, |_| {});
    assert_eq!(party.server.invitation.fingerprint, fingerprint);
    party.in_lobby("Ann").see(" + ?");
}

fn guest(party: &Party, who: &str) -> Service {
    let client = std::sync::Arc::new(HostClient::without_screen());
    let connection = party.server.shared.room.connect(client);
    let service = Service::for_guest(connection, Origin::of_browser(who));
    let Ok(Admission::Admitted(proof)) = service.sign_in(&name(who), None, Entry::Join) else {
        panic!()
    };
    service.join(&proof).unwrap();
    service.ask(MemberRequest::BeInLobby(true)).unwrap();
    service
}

#[test]
fn the_service_keeps_a_guest_to_their_own_seat_and_name() {
    let party = Party::new();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|who| guest(&party, who));
    for player in [&ann, &bo] {
        player.ask(MemberRequest::Offer(Some(Offer { to: None, variant: RACE }))).unwrap();
    }
    cy.visit_table(1).unwrap();
    let seen = cy.view().table.clone().unwrap();
    let session = &seen.session;
    assert_eq!(session.seed().value, 0);
    let (mover, other) = if session.awaited() == Some(crate::rules::Side::First) {
        (&ann, &bo)
    } else {
        (&bo, &ann)
    };
    for (player, wanted) in
        [(other, Move::Roll), (&cy, Move::Roll), (&cy, Move::GiveUp), (mover, Move::Hint)]
    {
        assert!(matches!(player.play(&seen, wanted), Err(Error::Refused(_))), "{wanted:?}");
    }
    (0..2).for_each(|_| drop(mover.play(&seen, Move::Roll).unwrap()));
    assert_eq!(party.store.load_game(1).unwrap().session.history().len(), 3);

    let (own, theirs) = (cy.own_proof().unwrap(), ann.own_proof().unwrap());
    let attempts = [
        cy.sign_in(&name("Ann"), None, Entry::Manage).map(drop),
        cy.set_password(&theirs, None),
        cy.add_player(&name("Di")).map(drop),
        cy.rename_player(&own, &name("Di")).map(drop),
        cy.remove_player(&own),
        cy.delete_score(1),
        cy.clear_board(RACE.rules),
        cy.delete_game(1, &[]),
        cy.game(1).map(drop),
        cy.resume(1, Vec::new()).map(drop),
        cy.begin(RACE, Default::default(), own.clone(), None, Some(1)).map(drop),
        cy.order(HostRequest::Remove(name("Ann"))),
        cy.order(HostRequest::LetBack(name("Ann"))),
        cy.reset_password(&name("Ann")),
        cy.order(HostRequest::StartTournament(plan(RACE, Duration::from_secs(60)))),
        cy.order(HostRequest::EndTournament),
    ];
    assert!(
        attempts.iter().all(|attempt| matches!(attempt, Err(Error::Forbidden))),
        "{attempts:?}"
    );
}

#[test]
fn a_move_that_cannot_be_saved_is_not_made_and_only_the_host_is_told_of_the_file() {
    let party = Party::new();
    let ann = guest(&party, "Ann");
    ann.ask(MemberRequest::PlayComputer(crate::play::testing::DICEICLES, Default::default()))
        .unwrap();
    let seen = ann.view().table.clone().unwrap();
    let file = party.home.path().join("namerace.db");
    let sound = std::fs::read(&file).unwrap();
    std::fs::write(&file, "damaged").unwrap();
    let attempts = [
        ann.play(&seen, Move::Roll).map(drop),
        ann.players().map(drop),
        ann.games(None, 0, 9).map(drop),
    ];
    assert!(attempts.iter().all(|attempt| matches!(attempt, Err(Error::Unavailable))));
    party.hears("namerace.db is damaged");
    assert_eq!(ann.view().table.as_ref().unwrap().session.history().len(), 0);
    std::fs::write(&file, sound).unwrap();
    ann.play(&seen, Move::Roll).unwrap();
    assert_eq!(ann.view().table.as_ref().unwrap().session.history().len(), 1);
}

fn on_plain_terminal(party: &Party, command: &str) -> Client {
    party.connect(Login {
        name: "Ann",
        terminal: SCREEN,
        command: Some(command),
        ..Login::default()
    })
}

#[test]
fn a_terminal_that_sends_cr_lf_is_offered_a_password_and_never_shows_it() {
    let party = Party::new();
    let mut ann = on_plain_terminal(&party, "lobby --plain");
    ann.see("Enter joins").send("\r\n").see("New password").send("tulip\r\n");
    ann.see("again").send("tulip\r\n").see("has a new password").see("Lobby: ");
    assert!(!ann.screen().contains("tulip"));
}

#[test]
fn ctrl_d_ends_a_plain_visit_wherever_it_is_waiting() {
    let party = Party::new();
    for (command, keys, words) in [
        ("lobby --plain", "", "Enter joins"),
        ("lobby --plain", "\r", "New password"),
        ("lobby --plain", "\r", "Lobby: "),
        ("play race --against Bo --plain", "", "Waiting for Bo"),
        ("play diceicles --plain", "", "Enter rolls"),
    ] {
        let mut ann = on_plain_terminal(&party, command);
        assert_eq!(ann.send(keys).see(words).send("\x04").exit(), 0, "{words}");
    }
}

#[test]
fn every_command_of_the_plain_lobby_gets_an_answer() {
    let party = Party::new();
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|who| party.in_plain_lobby(who));
    for (command, answer) in [
        ("set level PERFECT", "Saved: level is perfect."),
        ("out", "You will sit tournaments out"),
        ("in", "You will take part"),
        ("rules diceicles tactics", "thin ice"),
        ("history", "No games yet."),
        ("stats", "No finished games yet."),
        ("next race", "Waiting for anyone. Type cancel to stop."),
        ("cancel", "You have stopped waiting."),
        ("cancel", "You are not waiting for anyone"),
    ] {
        ann.send(format!("{command}\n")).see(answer);
    }
    for challenger in [&mut bo, &mut cy] {
        challenger.send("challenge chain Ann\n");
        ann.see("with accept or decline");
    }
    ann.send("decline cy\n").see("You have declined Cy's challenge.");
    cy.see("Ann says not now");
    ann.send("accept\ngive up\nhistory\n").see("Bo against Ann").see("won by Bo");
    ann.send("stats\n").see("Bo: won 1 of 1");
}
