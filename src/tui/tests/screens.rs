//! Golden screens. `INSTA_UPDATE=always cargo test` refreshes them.

use super::{
    diceicles::{add_scores, win_a_game, with_players},
    *,
};
use crate::play::{
    GameKind,
    testing::{DICEICLES, ERASERS, RACE, THIN_ICE, VARIANTS, finished, session, variant},
};

/// Checks a screen's picture, and that it needs no timer.
pub fn golden(name: &str, app: &mut App) {
    golden_with_timer(name, app);
    assert_eq!(app.model.next_tick(), None);
}

/// Checks the screen at both sizes, and that it can be drawn at extreme ones and in ASCII.
pub fn golden_with_timer(name: &str, app: &mut App) {
    for (width, height) in [(60, 20), (60, 31), (60, 200), (500, 20), (200, 60)] {
        app.resize(width, height).hides("too small");
    }
    for (width, height) in [(80, 24), (120, 40)] {
        let text = without_dates(&app.resize(width, height).text());
        insta::assert_snapshot!(format!("{name}_{width}x{height}"), text, name);
    }
    app.model.shared.abilities.unicode = false;
    assert!(app.text().replace(['李', 'è'], "").is_ascii(), "{}", app.text());
    app.model.shared.abilities.unicode = true;
}

fn without_dates(text: &str) -> String {
    let is_date = |word: &str| word.len() == 10 && word.parse::<jiff::civil::Date>().is_ok();
    text.split(' ')
        .map(|word| if is_date(word) { "YYYY-MM-DD" } else { word })
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn menus() {
    let mut app = with_players(INSTANT);
    add_scores(&mut app, 30, 40);
    golden("menu", &mut app);
    app.keys("?");
    // The help lists Ctrl-Z, which only Unix has.
    if cfg!(unix) {
        golden("help", &mut app);
    }
    golden("settings", app.keys("⎋s"));
    golden("players", app.keys("⎋p"));
    golden("dice_menu", app.keys("⎋2"));
    golden("leaderboard", app.keys("3"));
    golden("sign_in", app.keys("⎋2"));
    golden("setup", app.keys("⎋⎋1Ann"));
    golden("rules", app.keys("⏎"));
}

#[test]
fn race() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    golden("race", app.keys("f     "));
    golden("give_up", app.keys("q"));
    golden("race_result", app.keys("⎋").until("wins the game", "f"));
    golden("story", app.keys("⇥"));

    let large = variant(GameKind::Race, crate::rules::Rules::Classic, 200);
    let mut app = App::playing(INSTANT, large, &[&"李".repeat(40), &"Wilhelmina".repeat(4)], 1);
    golden("race_200", app.keys(&" ".repeat(150)));
    golden("erasers", App::playing(INSTANT, ERASERS, &["Ann"], 2).until("e erase", " "));
}

#[test]
fn race_in_ascii() {
    let mut app = App::playing("speed = \"instant\"\nsymbols = \"ascii\"", RACE, &["Ann"], 1);
    insta::assert_snapshot!(app.keys("f     ").text());
}

#[test]
fn diceicles() {
    let mut app = App::playing(INSTANT, DICEICLES, &["Ann", "Bo"], 1);
    golden("round_card", app.keys("f "));
    golden("diceicles", app.keys("  "));

    let mut app = App::playing(INSTANT, THIN_ICE, &["Ann"], 2);
    golden("thin_ice", app.until("t throw again", " "));
    golden("review", app.until("wins the game", "ft").keys("←"));
    golden("replay", app.keys("v"));

    let mut app = with_players(INSTANT);
    add_scores(&mut app, 6, 50);
    win_a_game(&mut app);
    golden("diceicles_result", &mut app);
}

#[test]
fn chain() {
    let mut app = App::at_menu(INSTANT);
    golden("chain_rules", app.keys("3Ann⏎"));
    let mut app = App::playing(INSTANT, crate::play::testing::CHAIN, &["Ann"], 3);
    super::chain::play(&mut app, Level::Normal, 5);
    golden("chain", &mut app);
    super::chain::play(&mut app, Level::Normal, 500);
    golden("chain_result", &mut app);
    golden("chain_review", app.keys("←"));
    golden("skill", app.keys("⎋t←"));
}

#[test]
fn records() {
    let mut app = App::at_menu(INSTANT);
    for (seed, variant) in (0..15).zip(VARIANTS.into_iter().cycle()) {
        app.db().add_game(&finished(variant, seed)).unwrap();
    }
    golden("history", app.keys("r"));
    golden("statistics", app.keys("⎋t"));
    golden("fairness", app.keys("⇥↓"));
    golden("everyone", app.keys("⇥"));

    app.db().add_game(&session(RACE, 99)).unwrap();
    app.resize(60, 20).keys("⎋r").shows("Race 6 Ann Computer unfinished");
}
