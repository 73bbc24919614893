//! Passwords and saving, when other copies and slow disks get in the way.

use super::{diceicles::with_players, *};
use crate::{
    data::Password,
    play::{
        Seat, Seed, Session, Setup,
        testing::{RACE, THIN_ICE, play_one, session},
    },
    tui::Route,
};

pub fn protect(app: &mut App, who: &str, password: &str) {
    let account = app.db().account(&name(who)).unwrap();
    app.db().set_password(&account, Password::new(password).as_ref()).unwrap();
}

#[test]
fn a_second_enter_during_a_slow_check_does_not_sign_in_the_second_player() {
    let mut app = with_players(INSTANT);
    let both = Setup::new(RACE, name("Ann"), Seat::Person(name("Bo")));
    app.db().add_game(&Session::new(both, Seed { value: 1, chosen: false }).unwrap()).unwrap();
    protect(&mut app, "Ann", "tulip");
    protect(&mut app, "Bo", "rose");
    app.keys("r⏎").shows("Password for Ann").keys("tulip").stalled = true;
    app.keys("⏎⏎").wait(400).keys("⏎").stalled = false;
    app.wait(0).shows("Password for Bo").keys("tulip⏎").shows("Wrong password");
    app.keys("rose⏎").shows("next turn");
}

#[test]
fn an_open_dialog_cannot_clear_a_password_that_was_set_since() {
    let mut app = with_players(INSTANT);
    app.keys("pp").shows("New password for Ann");
    protect(&mut app, "Ann", "tulip");
    app.keys("⏎").shows("Ann has to sign in again");
    assert!(app.db().players().unwrap()[0].has_password);
}

#[test]
fn a_copy_that_has_fallen_behind_cannot_give_up_to_see_the_seed() {
    let (mut app, mut live) = (with_players(INSTANT), session(THIN_ICE, 2));
    let place = app.db().add_game(&live).unwrap();
    app.keys("r⏎").shows("round 1");
    play_one(&mut live);
    app.db().save_game(Some(place), &live, &[]).unwrap();
    app.keys("qg").shows("cannot go on here").hides("Seed");
    assert_eq!(app.record(1), live.record());
}

#[test]
fn a_game_whose_folder_is_deleted_is_saved_again_with_a_warning() {
    for way_out in [Msg::Key(Key::Char(' ')), Msg::Key(Key::Interrupt)] {
        let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
        std::fs::remove_dir_all(app.keys("  ").home.path()).unwrap();
        app.send(way_out).shows("has been deleted or replaced");
        assert!(app.record(1).steps >= 4);
    }
}

#[test]
fn a_name_is_completed_and_a_slip_gets_the_nearest() {
    let mut app = App::start(INSTANT, Route::Menu, &["Annabel", "Bo"]);
    app.keys("1an").shows("annabel").shows("complete").keys("→⏎").shows("● Annabel");
    app.keys("⎋21Anabel⏎").shows("I meant Annabel").keys("m").shows("● Annabel");
}
