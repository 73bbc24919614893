//! A guest's screen after their connection has been lost, and what their seat leads them back to.

use super::{
    screens::golden,
    served::{challenge, in_lobby},
    *,
};
use crate::{
    data::Move,
    play::testing::{DICEICLES, plan},
    service::{HostRequest, MemberRequest},
    tui::Route,
};

fn answer_rightly(app: &mut App) {
    let Screen::PuzzleRun(screen) = &app.model.current.screen else { panic!("{}", app.text()) };
    let best = screen.run.as_ref().unwrap().puzzle().best().column + 1;
    app.keys(&best.to_string());
}

#[test]
fn every_screen_that_the_lobby_leads_to_is_come_back_to() {
    for keys in ["e⇥⇥", "d⏎", "d⏎a", "b", "r", "t", "s", "c "] {
        let mut app = in_lobby();
        let before = app.keys(keys).screen_name();
        assert_eq!(app.reconnect().screen_name(), before, "{keys}");
        assert_ne!(before, "Lobby");
    }
    let mut app = in_lobby();
    let lesson = app.keys("e⇥⇥").text();
    assert_eq!(app.reconnect().text(), lesson);
    app.keys("q").reconnect().shows("LOBBY");
}

#[test]
fn a_run_of_puzzles_goes_on_where_it_was() {
    let mut app = in_lobby();
    app.keys("z⏎");
    for _ in 0..3 {
        answer_rightly(&mut app);
        let answered = app.text();
        assert_eq!(app.reconnect().text(), answered);
        let asked = app.keys("⏎").text();
        assert_eq!(app.reconnect().text(), asked);
    }
    app.shows("3 in a row");
}

#[test]
fn a_result_is_come_back_to_until_it_is_left() {
    let mut app = in_lobby();
    let bo = app.server().guest("Bo");
    challenge(&bo, "Ann", DICEICLES);
    app.hear().keys("a");
    bo.play(bo.look().unwrap().table.as_ref().unwrap(), Move::GiveUp).unwrap();
    app.reconnect().shows("Ann wins the game").keys("q").reconnect().shows("LOBBY");
}

#[test]
fn a_watcher_is_taken_from_a_result_to_the_rematch() {
    let mut app = in_lobby();
    let [bo, cy] = ["Bo", "Cy"].map(|who| app.server().guest(who));
    challenge(&bo, "Cy", DICEICLES);
    challenge(&cy, "Bo", DICEICLES);
    app.hear().keys("⤓⏎");
    bo.play(bo.look().unwrap().table.as_ref().unwrap(), Move::GiveUp).unwrap();
    app.hear().shows("Cy wins the game");
    for player in [&bo, &cy] {
        player.ask(MemberRequest::Rematch).unwrap();
        player.ask(MemberRequest::BeInLobby(true)).unwrap();
    }
    app.hear().shows("watching").shows("series 1-0").keys("q").shows("LOBBY");
}

#[test]
fn someone_who_leaves_a_tournament_game_is_shown_the_way_back() {
    let mut app = in_lobby();
    let _others = ["Bo", "Cy", "Di"].map(|who| app.server().guest(who));
    app.server()
        .host()
        .order(HostRequest::StartTournament(plan(DICEICLES, Duration::from_secs(600))))
        .unwrap();
    app.hear().keys("ql").shows("Your tournament game is still on").hides("Stay here");
    app.keys("⏎").shows("give up or leave");
    app.keys("ql").click("still on").shows("give up or leave");
}

#[test]
fn a_device_that_has_been_here_offers_its_name_and_another() {
    let mut app = in_lobby();
    app.service.leave_room().unwrap();
    app.open(Route::Join { name: "guest".to_owned(), command: None });
    golden("join_shared_device", app.wait(0));
    app.keys("⇥").shows("you are Ann");
}
