use super::*;
use crate::{
    play::testing::{CHAIN, THIN_ICE, seed_where},
    rules::{Input, Need, Side, chain::Rounds},
    tui::Route,
};

/// The key of the decision on show that a level would make, or else Space.
fn key_of(app: &App, level: Level) -> char {
    let game = &app.model.game().unwrap().board.position;
    let Need::Decision(side) = game.need() else { return ' ' };
    crate::play::narrate::choice(level.choose(game, side).unwrap()).1
}

/// Plays up to `most` keys, and returns them with the time spent watching.
pub fn play(app: &mut App, level: Level, most: usize) -> (String, Duration) {
    let (mut keys, mut watching) = (String::new(), app.settle());
    while app.screen_name() == "Game" && keys.len() < most {
        keys.push(key_of(app, level));
        watching += app.keys(&keys[keys.len() - 1..]).settle();
    }
    (keys, watching)
}

#[test]
fn a_spot_is_taken_by_digit_by_arrows_or_by_a_click_and_a_bad_one_gets_a_hint() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann", "Bo"], 3);
    app.keys("7").shows("There is no spot 7").keys("⏎ ").shows("take spot 1, 2").keys("←←⏎");
    app.click("[3]").keys("2");
    assert_eq!(app.record(1).decisions[..2], [5, 3]);
    while app.model.game().unwrap().board.position.legal_inputs().len() == 6 {
        play(&mut app, Level::Easy, 1);
    }
    let open = app.model.game().unwrap().board.position.legal_inputs();
    let taken = (1..=6).find(|&column| !open.contains(&Input::Column(column))).unwrap();
    app.keys(&taken.to_string()).shows(&format!("Spot {taken} is"));
}

#[test]
fn the_smallest_menu_names_every_game_in_full() {
    App::at_menu(INSTANT).resize(60, 20).shows("1 The Name Race").shows("3 Name Chain");
}

#[test]
fn the_next_level_is_offered_for_accuracy_and_not_for_a_win() {
    let variant = Variant { rounds: Rounds::One, ..CHAIN };
    let draft = Draft { variant, level: Level::Easy, people: vec![name("Ann")], seed: Some(1) };
    let mut app = App::start(INSTANT, Route::GivenSetup(draft), &[]);
    play(app.keys("⏎"), Level::Perfect, 500);
    app.shows("Ann wins the game").shows("Accuracy 100");
    while !app.says("passes easy") {
        app.shows("A grade takes 10").hides("next level");
        play(app.keys("r"), Level::Perfect, 500);
    }
    app.shows("Overall accuracy 100: Master").keys("n").shows("· normal");
    app.keys("qlt←")
        .shows("Master")
        .shows("★ perfect")
        .keys("↓")
        .shows("The computer has no grade");
}

#[test]
fn a_win_has_confetti_that_comes_to_rest_and_a_loss_has_none() {
    for winner in Side::BOTH {
        let seed = seed_where(CHAIN, |game| game.game().winner() == Some(winner));
        let mut app = App::playing("", CHAIN, &["Ann"], seed);
        play(&mut app, Level::Normal, 500);
        let has_confetti = app.shows("wins the game").text().contains(['•', '★', '·']);
        assert_eq!((has_confetti, app.model.next_tick()), (winner == Side::First, None));
    }
}

#[test]
fn hinted_games_alone_give_no_grade() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann"], 3);
    play(app.keys("hh"), Level::Perfect, 500);
    app.shows("A hinted game does not count").keys("⎋t←").shows("without a hint").hides("accuracy");
}

#[test]
fn the_review_opens_at_the_persons_worst_mistake_with_its_answer_hidden() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann"], 3);
    play(&mut app, Level::Easy, 500);
    let stored = app.record(1);
    let story = crate::play::Story::of(&app.db().load_game(1).unwrap().session);
    let worst = story.decisions.iter().find(|decision| decision.step == story.worst()[0]).unwrap();
    let cost = crate::play::narrate::cost(worst.cost);
    app.keys("←").shows("The worst choice").shows(&cost).hides("★").hides("▲ spot");
    app.keys("t").shows("PRACTICE");
    assert_eq!(app.model.game().unwrap().board.steps, worst.step);
    let best = key_of(&app, Level::Perfect).to_string();
    app.keys(&best).shows("That was the best choice");
    play(&mut app, Level::Perfect, 500);
    app.keys(" ").shows("wins the game").hides("Seed").keys("⎋").shows("The worst choice");
    app.keys(&best).shows(&format!("Right! Spot {best} is best")).shows("★");
    app.keys("w")
        .shows("A mistake")
        .hides("★")
        .keys(" ")
        .shows("was best")
        .keys("a")
        .shows("▲ spot");
    // The board gives a mistake the same figure as the list does.
    app.keys("a").until(&format!("Spot {best} was best"), "w");
    let text = app.resize(120, 40).text();
    assert!(text.contains(&format!("{cost}█\n")) && text.matches(&cost).count() > 1, "{text}");
    assert_eq!((app.db().games(0, 9).unwrap().total, app.record(1)), (1, stored));
}

#[test]
fn the_rows_are_set_with_a_preview() {
    let mut app = App::at_menu(INSTANT);
    app.keys("s↑↑→→→").shows("Preview · 8 rows").keys("⎋3Ann⏎⏎").shows("[8]");
    assert!(app.file("settings.toml").contains("side = 8"));
}

#[test]
fn a_replay_names_the_spot_that_was_chosen() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann"], 3);
    play(&mut app, Level::Easy, 500);
    let stored = app.db().load_game(1).unwrap();
    let mut replay = App::start(INSTANT, Route::Replay(Box::new(stored.session)), &[]);
    replay.resize(120, 40).keys(" ");
    let names_it = |_| replay.wait(100).text().contains("Chose spot ");
    assert!((0..200).any(names_it));
}

#[test]
fn the_setup_chooses_a_one_round_game_and_its_board() {
    let mut app = App::at_menu(INSTANT);
    app.keys("3Ann↑→").shows("One round").keys("↑←←⏎").shows("first to 5 points").keys("⏎");
    play(app.shows("one round").hides("[5]"), Level::Normal, 500);
    let game = app.shows("wins the game").db().games(0, 1).unwrap().rows.remove(0);
    assert_eq!(game.setup.variant.describe(), "Name Chain, 4 rows, one round");
    assert_eq!(game.points.0.iter().sum::<u16>(), 5);
    assert!(app.file("settings.toml").contains("rounds = 1"));
}

#[test]
fn a_player_has_one_accuracy_and_one_grade_on_every_page() {
    let mut app = App::playing(INSTANT, THIN_ICE, &["Ann"], 2);
    app.until("wins the game", "ft").keys("⎋⎋3Ann⏎⏎");
    play(&mut app, Level::Perfect, 500);
    let skill = app.db().careers().unwrap()[0].skill();
    let (accuracy, grade) = (skill.accuracy().unwrap(), skill.grade_word());
    assert!(accuracy < 100);
    app.shows(&format!("Overall accuracy {accuracy}: {grade}"));
    app.keys("⎋t←").shows(&format!("{grade} accuracy {accuracy} over 2 games")).hides("┼");
    app.keys("←").shows(&format!("{accuracy} {grade}"));
}

#[test]
fn a_chart_begins_at_three_games_and_is_drawn_wherever_it_is_captioned() {
    let mut app = App::at_menu(INSTANT);
    for seed in 1..=4 {
        app.db().add_game(&crate::play::testing::finished(CHAIN, seed)).unwrap();
        let has_chart = seed >= 3;
        assert_eq!(app.resize(80, 24).keys("t").says("┼"), has_chart);
        app.keys("←");
        for (width, height) in [(60, 20), (80, 24), (120, 40)] {
            let is_captioned =
                app.resize(width, height).says("Game by game") || app.says("before.");
            assert_eq!((app.says("┼"), is_captioned), (has_chart, has_chart), "{}", app.text());
        }
        app.keys("⎋");
    }
}

#[test]
fn the_rules_the_game_and_its_result_all_have_hexagons_at_80x24() {
    // Only bricks have joints that meet from above.
    let mut app = App::at_menu(INSTANT);
    app.keys("3Ann⏎").hides("┴").hides("more").shows("You may give up").keys("⏎").hides("┴");
    for _ in 0..2 {
        play(&mut app, Level::Perfect, 500);
        let text = app.shows("Overall accuracy").hides("┴").text();
        assert_eq!(text.lines().filter(|row| row.contains('█')).count(), 20, "{text}");
        app.resize(60, 36).hides("┴").shows("accuracy 100").resize(80, 24).keys("r");
    }
}

#[test]
fn the_menus_arrows_follow_its_columns_and_reach_everything() {
    let opened = |keys: &str| App::at_menu(INSTANT).keys(keys).keys("⏎").screen_name();
    assert_eq!(
        ["→", "→↓", "←↓", "↑", "↑←"].map(opened),
        ["DiceMenu", "History", "Lessons", "PuzzleSignIn", "Settings"]
    );
    assert_eq!(opened("jjjj"), "DiceMenu");
}

#[test]
fn a_win_shows_its_accuracy_on_every_board_and_shape_of_screen() {
    for rows in [4, 6, 8] {
        let variant = crate::play::testing::variant(CHAIN.kind, CHAIN.rules, rows);
        let seed = seed_where(variant, |game| game.game().winner() == Some(Side::First));
        let mut app = App::playing(INSTANT, variant, &["Ann"], seed);
        play(&mut app, Level::Normal, 500);
        for width in [60, 80, 100] {
            for height in (20..=56).step_by(3) {
                app.resize(width, height).shows("Ann wins the game").shows("random");
            }
        }
    }
}
