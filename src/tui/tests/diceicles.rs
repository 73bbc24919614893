use super::*;
use crate::{
    data::Score,
    play::testing::{DICEICLES, seed_where, session},
    rules::{Rules, Side},
    tui::Route,
};

pub fn with_players(settings: &str) -> App {
    App::start(settings, Route::Menu, &["Ann", "Bo"])
}

pub fn add_scores(app: &mut App, count: u32, lowest: u32) {
    let score = |n: u32| Score {
        name: name(&format!("Pupil {n}")),
        total: lowest + count - n,
        sudden_death: u8::from(n == 3) * 4,
        rules: Rules::Classic,
        level: None,
        date: "2026-03-04".parse().ok(),
    };
    app.db().import_scores(&(1..=count).map(score).collect::<Vec<_>>(), false).unwrap();
}

/// Resumes a new game that Ann will win, on a seed that counts as fresh.
pub fn win_a_game(app: &mut App) {
    let seed = seed_where(DICEICLES, |game| game.game().winner() == Some(Side::First));
    app.db().add_game(&session(DICEICLES, seed)).unwrap();
    app.keys("r⏎").until("Ann wins the game", "f");
}

#[test]
fn the_menu_refuses_any_other_choice() {
    with_players("").keys("24").shows("not a choice").shows("PvC");
}

#[test]
fn loading_appears_and_vanishes_three_times_each_way() {
    for (speed, seconds) in [("normal", 4.0), ("fast", 1.8)] {
        let mut app = with_players(&format!("speed = \"{speed}\""));
        app.keys("23");
        let (mut words, mut elapsed) = (Vec::new(), 0.0);
        while let Some(tick) = app.model.next_tick() {
            words.push(app.text().lines().nth(13).unwrap().trim().to_owned());
            elapsed += tick.as_secs_f64();
            app.send(Msg::Tick(tick));
        }
        let once = "l lo loa load loadi loadin loading oading ading ding ing ng g ";
        assert_eq!(words.join(" "), [once; 3].join(" "));
        assert!((elapsed - seconds).abs() < 0.1);
        assert_eq!(app.shows("No scores yet").keys("q").screen_name(), "Loading");
        assert_eq!(app.keys("x").screen_name(), "DiceMenu");
    }
    assert_eq!(with_players(INSTANT).keys("23").screen_name(), "Leaderboard");
}

#[test]
fn loading_follows_the_sign_in_and_any_key_skips_it() {
    for key in [" ", "x", "⏎", "⎋", "?"] {
        let mut app = with_players("");
        assert_eq!(app.keys("21").keys(key).keys("Ann⏎").screen_name(), "Loading");
        app.keys(key).shows("How to play");
    }
}

#[test]
fn an_unlisted_name_goes_back_to_the_menu_and_is_added_only_if_asked() {
    for sign_in in ["21Cy⏎", "22Cy⏎", "22Ann⏎Cy⏎"] {
        let mut app = App::start(INSTANT, Route::Menu, &["Ann"]);
        app.keys(sign_in).shows("Cy is not on the list").keys("⏎").shows("add Cy");
        assert_eq!(app.keys("n").hides("not on the list").screen_name(), "DiceMenu");
        assert_eq!(app.db().players().unwrap().len(), 1);
    }
}

#[test]
fn adding_a_refused_name_goes_on_with_the_form_as_it_was() {
    let mut app = with_players(INSTANT);
    app.keys("pps3cret⏎s3cret⏎⎋22↑→↓Ann⏎s3cret⏎Cy⏎");
    super::screens::golden("not_on_the_list", &mut app);
    app.keys("y").shows("● Ann v ▲ Cy").shows("thin ice");
    app.keys("⎋2Di⏎y").shows("Player 2").keys("Bo⏎").shows("● Di v ▲ Bo");
    assert_eq!(app.db().players().unwrap().len(), 4);
}

#[test]
fn a_name_near_a_listed_one_is_a_slip_or_a_new_player() {
    let mut app = with_players(INSTANT);
    app.keys("21Anna⏎").shows("I meant Ann").keys("m").shows("● Ann v");
    app.keys("⎋2Ann⏎xyz⏎t").shows("Player 2").keys("Bo⏎").shows("● Ann v ▲ Bo");
    app.keys("⎋1Anna⏎y").shows("● Anna v");
}

#[test]
fn an_empty_list_takes_its_first_name_unasked() {
    App::at_menu(INSTANT)
        .keys("21")
        .shows("Nobody is on the list")
        .keys("Ann⏎")
        .shows("How to play");
    let mut app = App::at_menu(INSTANT);
    app.keys("22Ann⏎ANN⏎").shows("both seats").keys("Bo⏎").shows("Bo is not on the list");
    assert_eq!(app.db().players().unwrap().len(), 1);

    let draft =
        Draft { variant: DICEICLES, level: Level::Easy, people: vec![name("Ann")], seed: None };
    let mut from_command = App::start(INSTANT, Route::GivenSetup(draft), &[]);
    from_command.shows("Ann is not on the list").keys("y").shows("How to play");
}

#[test]
fn keys_typed_ahead_of_the_store_reach_their_screen() {
    let mut app = with_players(INSTANT);
    app.stalled = true;
    app.keys("22ann⏎bo⏎⏎");
    app.stalled = false;
    app.wait(0).shows("Round 1 of 5").shows("▲ Bo");
}

#[test]
fn a_password_guards_playing_resuming_and_changing() {
    let mut app = with_players(INSTANT);
    app.keys("pps3cret").hides("s3cret").keys("⏎typo⏎").shows("differ").keys("s3cret⏎s3cret⏎⎋");
    app.keys("1ANN⏎").shows("Password for Ann").keys("guess⏎").shows("Wrong password");
    app.keys("s3cret⏎").shows("How to play").keys("⏎ qlc").shows("Password for Ann").keys("⎋");
    assert_eq!(app.screen_name(), "Menu");
    app.keys("rd").shows("Password for Ann").keys("⎋").hides("Delete unfinished").keys("⎋");
    for change in ["r", "p", "d"] {
        app.keys("p").keys(change).shows("Password for Ann").keys("⎋⎋");
    }
    app.keys("pds3cret⏎y").shows("Removed Ann");
    assert_eq!(app.db().players().unwrap().len(), 1);
}

#[test]
fn the_players_screen_adds_and_renames() {
    let mut app = with_players(INSTANT);
    app.keys("pabo⏎").shows("already on the list").keys("aAb⏎").shows("Added Ab").keys("rZed⏎");
    let names: Vec<String> =
        app.db().players().unwrap().iter().map(|p| p.name.to_string()).collect();
    assert_eq!(names, ["Ann", "Bo", "Zed"]);
}

#[test]
fn sudden_death_has_its_own_card_and_adds_its_die() {
    let seed = seed_where(DICEICLES, |game| {
        game.history().events(usize::MAX).contains(&crate::rules::Event::SuddenDeath)
    });
    let mut app = App::playing(INSTANT, DICEICLES, &["Ann", "Bo"], seed);
    app.until("Sudden Death: one die each", " ")
        .shows("50%")
        .until("wins the game", " ")
        .shows("SD");
}

#[test]
fn a_win_is_marked_in_the_top_five_or_given_its_rank() {
    let mut app = with_players(INSTANT);
    win_a_game(&mut app);
    app.shows("1 Ann (new)");
    assert!(app.file("leaderboard.csv").contains("\nAnn,"));

    let mut app = with_players(INSTANT);
    add_scores(&mut app, 9, 200);
    win_a_game(&mut app);
    for (width, height) in [(80, 24), (60, 33), (60, 40)] {
        app.resize(width, height).shows("Pupil 5").hides("Pupil 6").shows("10 Ann (new)");
    }
    app.keys("⇥").hides("Top 5");
}

#[test]
fn the_leaderboard_scrolls_filters_and_deletes() {
    let mut app = with_players(INSTANT);
    add_scores(&mut app, 1000, 0);
    app.keys("23").shows("1000 scores").keys("⤓").shows("1000 Pupil 1000");
    app.keys("/PIL 77⏎").shows("11 scores").shows("770 Pupil 770");
    app.keys("d⏎n").shows("11 scores").keys("dy").shows("10 scores").keys("⎋").shows("999 scores");
    app.keys("x").shows("cannot be undone").keys("y").shows("No scores yet");
    assert_eq!(app.file("leaderboard.csv").lines().count(), 1);
}

#[test]
fn an_unfinished_game_can_be_deleted() {
    let mut app = App::playing(INSTANT, DICEICLES, &["Ann"], 1);
    app.keys(" ql⎋rd").shows("Delete unfinished game 1?").keys("y").shows("No games yet");
    app.keys("⎋").hides("Continue");
}

#[test]
fn a_damaged_database_is_named_and_the_game_goes_on() {
    let mut app = App::at_menu(INSTANT);
    let damaged = tempfile::tempdir().unwrap();
    std::fs::write(damaged.path().join("namerace.db"), "not a database").unwrap();
    app.service = Service::new(Some(Paths::within(damaged.path(), damaged.path())), Duration::ZERO);
    app.keys("2⎋").shows("namerace.db is damaged").keys("21Ann⏎⏎").shows("NOT SAVED");
    app.until("wins the game", "f");
    assert_eq!(std::fs::read(damaged.path().join("namerace.db")).unwrap(), b"not a database");
}

#[test]
fn the_players_screen_shows_the_chosen_players_record() {
    let mut app = with_players(INSTANT);
    win_a_game(&mut app);
    app.keys("⎋⎋p")
        .shows("won 1 of 1")
        .hides("shell")
        .keys("↓")
        .hides("won 1 of 1")
        .shows("No password");
}
