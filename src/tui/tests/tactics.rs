use super::*;
use crate::{
    play::testing::{ERASERS, THIN_ICE},
    runtime::pacing::Pacing,
    tui::Route,
};

#[test]
fn the_first_hint_says_what_it_costs_before_it_shows() {
    let mut app = App::at_menu(INSTANT);
    app.db().add_game(&crate::play::testing::session(THIN_ICE, 2)).unwrap();
    app.keys("r⏎");
    app.until("t throw again", " ")
        .keys("h")
        .shows("off the leaderboard")
        .hides("To win:")
        .keys("⎋");
    assert!(!app.record(1).hinted);
    app.keys("hh").shows("To win: throw again");
    assert!(app.record(1).hinted);
    app.keys("b").until("t throw again", " ").hides("To win:").keys("h").shows("To win:");
}

#[test]
fn a_frame_that_waits_for_a_save_is_not_paced_as_animation() {
    let mut app = App::playing(INSTANT, THIN_ICE, &["Ann"], 2);
    app.until("t throw again", " ").stalled = true;
    let mut pacing = Pacing::new();
    pacing.drew(&app.keys("hh").model, 100_000);
    app.stalled = false;
    assert!(pacing.is_due(&app.wait(0).shows("To win:").model, false, Duration::ZERO));
}

#[test]
fn setup_offers_a_board_that_fits() {
    let mut app = App::at_menu("spots = 50");
    app.keys("1Ann↓↓→").shows("2 to 20 spots").keys("↓↓←←⏎").shows("19 spots").shows("erasers");
    assert!(app.file("settings.toml").contains("spots = 19"));
}

#[test]
fn the_worst_decision_is_one_key_from_its_replay() {
    let mut app = App::playing(INSTANT, THIN_ICE, &["Ann"], 2);
    app.until("wins the game", "ft").keys("←").shows("-11.7%").shows("★bank 71.3%");
    app.keys("v").shows("Chose to throw again").keys("⎋").shows("Luck and skill");
}

#[test]
fn a_decision_shows_what_each_choice_leads_to_and_takes_a_click() {
    let mut app = App::playing(INSTANT, THIN_ICE, &["Ann"], 2);
    app.until("t throw again", " ")
        .shows("14 in the pot")
        .shows("1 in 2")
        .click("BANK")
        .shows("Ann banks 14");
    let mut app = App::playing(INSTANT, ERASERS, &["Ann"], 2);
    app.until("e erase", " ").shows("1 eraser left").click("ERASE").shows("Ann erases Computer");
}

#[test]
fn the_help_in_a_game_has_its_rules() {
    let mut app = App::playing(INSTANT, THIN_ICE, &["Ann"], 2);
    app.keys("?")
        .shows("Keys and rules")
        .keys("r")
        .shows("cracks the ice")
        .keys("⏎")
        .shows("Scorecard");
}

#[test]
fn a_rematch_keeps_a_series_and_changes_seats() {
    let mut app = App::playing(INSTANT, ERASERS, &["Ann", "Bo"], 2);
    app.keys("qg1")
        .hides("enter")
        .wait(1000)
        .shows("enter/esc menu")
        .keys("r")
        .shows("● Bo")
        .shows("series 1-0");
    app.keys("qg2").shows("Series: Bo 2, Ann 0");
}

#[test]
fn a_narrow_header_makes_way_for_its_status() {
    let mut app = App::playing(INSTANT, ERASERS, &["Ann"], 3);
    let stored = app.keys("qg").db().load_game(1).unwrap();
    let mut replay = App::start(INSTANT, Route::Replay(Box::new(stored.session)), &[]);
    replay.resize(60, 20).shows("…  Replay 0/");
}
