use super::*;
use crate::{
    play::{
        GameKind,
        testing::{CHAIN, finished, seed_where, variant},
    },
    rules::{Input, Need, Rules, Side, chain::Rounds},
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
fn nearly_every_key_is_a_decision_and_the_rest_flows() {
    let mut app = App::playing("", CHAIN, &["Ann"], 3);
    let (keys, watching) = play(&mut app, Level::Normal, 500);
    assert!(keys.matches(' ').count() <= 2 && keys.len() > 15, "{keys}");
    assert!((40..100).contains(&watching.as_secs()), "{watching:?}");
    assert_eq!(app.db().load_game(1).unwrap().session.game(), finished(CHAIN, 3).game());
}

#[test]
fn a_key_pressed_before_the_row_is_shown_never_decides() {
    let mut app = App::playing("", CHAIN, &["Ann", "Bo"], 3);
    app.keys("123456").wait(300).keys("123456");
    // The row lands in the same batch as these keys, so no frame has shown it.
    app.wait(5000).send(Msg::Key(Key::Char('2'))).shows("[2]");
    assert_eq!(app.record(1).decisions, [0; 0]);
    app.keys("11111");
    assert_eq!(app.record(1).decisions, [1]);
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
fn only_a_hint_gives_the_best_spot_away_and_it_says_why() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann", "Bo"], 3);
    app.shows("50% to win").hides("★").hides("○").keys("h").shows("★best").shows("is best. It");
    // The five other spots of the row have figures, and so do the two players.
    assert_eq!(app.shows("○").text().matches('%').count(), 5 + 2);
    app.model.shared.abilities.unicode = false;
    app.shows("!best").keys("1").hides("best");
}

#[test]
fn a_row_of_equal_spots_is_played_without_asking() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann"], 3);
    let mut said_so = false;
    while app.screen_name() == "Game" {
        assert!(!app.model.game().unwrap().is_free_choice());
        said_so |= app.text().contains("was taken for Ann");
        play(&mut app, Level::Normal, 1);
    }
    assert!(said_so);
}

#[test]
fn every_move_that_the_computer_has_made_in_a_row_is_marked() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann"], 3);
    app.model.shared.abilities.depth = Depth::None;
    let theirs = |app: &App| {
        let board = app.model.game().unwrap().board.position.board();
        board.iter().filter(|&&owner| owner == Some(Side::Second)).count()
    };
    let mut longest = 0;
    for _ in 0..8 {
        let before = theirs(&app);
        play(&mut app, Level::Normal, 1);
        let is_marked = |cell: &&ratatui::buffer::Cell| {
            cell.symbol() == "▲" && cell.modifier.contains(ratatui::style::Modifier::REVERSED)
        };
        assert_eq!(app.buffer().content.iter().filter(is_marked).count(), theirs(&app) - before);
        longest = longest.max(theirs(&app) - before);
    }
    assert!(longest > 1);
}

#[test]
fn the_smallest_menu_names_every_game_in_full() {
    App::at_menu(INSTANT).resize(60, 20).shows("1 The Name Race").shows("3 Name Chain");
}

#[test]
fn every_board_is_whole_at_every_size_with_or_without_colour() {
    for rows in 4..=8 {
        let mut app = App::playing(
            INSTANT,
            variant(GameKind::Chain, Rules::Classic, rows),
            &["Ann", "Bo"],
            3,
        );
        for (depth, (width, height)) in [Depth::True, Depth::None]
            .into_iter()
            .flat_map(|depth| [(60, 20), (80, 24), (120, 40), (500, 200)].map(|size| (depth, size)))
        {
            app.model.shared.abilities.depth = depth;
            let text = app.resize(width, height).text();
            assert!((1..=rows).all(|digit| text.contains(&format!("[{digit}]"))), "{text}");
            // Two beside each row, and two in the score.
            assert_eq!(text.matches('▲').count(), 2 * usize::from(rows) + 2, "{text}");
        }
    }
}

#[test]
fn the_next_level_is_offered_for_accuracy_and_not_for_a_win() {
    let variant = Variant { rounds: Rounds::One, ..CHAIN };
    let draft = Draft { variant, level: Level::Easy, people: vec![name("Ann")], seed: Some(1) };
    let mut app = App::start(INSTANT, Start::Play(draft), &[]);
    play(app.keys("⏎"), Level::Perfect, 500);
    app.shows("Ann wins the game").shows("accuracy 100").hides("usually").hides("next level");
    play(app.keys("r"), Level::Perfect, 500);
    app.shows("usually 100").shows("Passing easy takes").hides("next level");
    play(app.keys("r"), Level::Perfect, 500);
    app.shows("Accuracy 100 over 3 games passes easy").keys("n").shows("· normal");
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
    play(app.keys("h"), Level::Perfect, 500);
    app.shows("A hinted game does not count").keys("⎋t←").shows("without a hint").hides("Accuracy");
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
fn a_new_round_keeps_no_mark_from_the_last() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann", "Bo"], 3);
    app.model.shared.abilities.depth = Depth::None;
    while !play(&mut app, Level::Normal, 1).0.contains(' ') {}
    let buffer = app.shows("round 2").buffer();
    assert!(
        !buffer
            .content
            .iter()
            .any(|cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED))
    );
}

#[test]
fn a_replay_names_the_spot_that_was_chosen() {
    let mut app = App::playing(INSTANT, CHAIN, &["Ann"], 3);
    play(&mut app, Level::Easy, 500);
    let stored = app.db().load_game(1).unwrap();
    let mut replay = App::start(INSTANT, Start::Replay(Box::new(stored)), &[]);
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
