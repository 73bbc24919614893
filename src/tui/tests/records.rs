//! History and statistics, from no games to many.

use super::*;
use crate::{
    play::{
        Seat, Seed, Session, Setup,
        testing::{CHAIN, RACE, VARIANTS, finished, play_one},
    },
    rules::chain::Rounds,
};

const SIZES: [(u16, u16); 3] = [(60, 20), (80, 24), (120, 40)];

fn add_game(app: &mut App, variant: Variant, first: &str, second: Seat, seed: u64) {
    let setup = Setup::new(variant, name(first), second);
    let mut session = Session::new(setup, Seed { value: seed, chosen: false }).unwrap();
    while play_one(&mut session) {}
    app.db().add_game(&session).unwrap();
}

#[test]
fn history_names_the_level_and_a_game_of_one_round_at_every_size() {
    let mut app = App::at_menu(INSTANT);
    app.db().add_game(&finished(Variant { rounds: Rounds::One, ..CHAIN }, 1)).unwrap();
    add_game(&mut app, CHAIN, "Bo", Seat::Computer(Level::Easy), 2);
    app.db().add_game(&finished(RACE, 10)).unwrap();
    app.keys("r");
    for (width, height) in SIZES {
        app.resize(width, height)
            .shows("Chain 6 one round Ann Computer, perfect")
            .shows("Chain 6 Bo Computer, easy")
            .shows("Race 6 Ann Computer lost 0-10");
    }
}

#[test]
fn an_empty_page_says_what_it_will_hold() {
    for (width, height) in SIZES {
        let mut app = App::at_menu(INSTANT);
        app.resize(width, height).keys("r").shows("No games yet").shows("you left.").shows("█");
        app.keys("⎋t").shows("No finished games yet").shows("comebacks.");
        app.keys("⇥").shows("No rolls yet").shows("repeat.");
    }
}

#[test]
fn a_career_has_only_the_games_played_and_from_the_third_a_point_for_each() {
    let mut app = App::at_menu(INSTANT);
    for games in 1..=3 {
        app.db().add_game(&finished(RACE, games)).unwrap();
        app.keys("t");
        for (width, height) in SIZES {
            app.resize(width, height).shows("Race").hides("Chain").hides("Tactics").hides("·");
            assert_eq!(
                app.text().matches('●').count() as u64,
                if games < 3 { 0 } else { games },
                "{}",
                app.text()
            );
        }
        app.keys("⎋");
    }
}

#[test]
fn every_opponent_can_be_brought_into_view() {
    let mut app = App::at_menu(INSTANT);
    for (seed, variant) in (0..12).zip(VARIANTS.into_iter().cycle()) {
        add_game(&mut app, variant, "Ann", Seat::Person(name(&format!("Rival {seed:02}"))), seed);
    }
    // The list of players is to the left of the opponents, and has the same names.
    let lists_last = |app: &App| app.text().contains("││ Rival 11");
    for (width, height) in SIZES {
        app.resize(width, height).keys("t");
        assert!(!lists_last(&app), "{}", app.text());
        app.keys(&"]".repeat(9));
        assert!(lists_last(&app), "{}", app.text());
        app.keys("⎋");
    }
}

#[test]
fn fairness_has_one_chart_for_the_coin_and_one_for_each_side_of_a_die() {
    let mut app = App::at_menu(INSTANT);
    app.db().add_game(&finished(RACE, 1)).unwrap();
    app.keys("t⇥").shows("Every game's coin").shows("55 flips").shows("expected if fair");
    app.keys("↓").shows("People").shows("The computer");
}

#[test]
fn everyone_is_a_table_with_no_podium() {
    let mut app = App::at_menu(INSTANT);
    app.db().add_game(&finished(RACE, 10)).unwrap();
    app.keys("t⇥⇥").shows("Ann 1 0 0%").shows("1 game finished").hides("wins");
}
