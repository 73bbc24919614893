use super::*;
use crate::{
    play::{
        GameKind, narrate,
        testing::{CHAIN, finished, variant},
    },
    rules::{Rules, Side},
};

/// Plays up to `most` keys as a level would, and returns them with the time spent watching.
fn play(game: &mut Game, level: Level, most: usize) -> (String, Duration) {
    let mut keys = String::new();
    let mut watching = game.settle();
    while !game.model.table.is_over() && keys.len() < most {
        let choice =
            game.session.decider().and_then(|side| level.choose(game.session.game(), side));
        let key = choice.map_or(' ', |choice| narrate::choice(choice).1);
        keys.push(key);
        watching += game.keys(&key.to_string()).settle();
    }
    (keys, watching)
}

#[test]
fn nearly_every_key_is_a_decision_and_the_rest_flows() {
    let mut game = Game::playing(Speed::Normal, CHAIN, &["Ann"], 3);
    let (keys, watching) = play(&mut game, Level::Normal, 500);
    assert!(keys.matches(' ').count() <= 2 && keys.len() > 15, "{keys}");
    assert!((25..55).contains(&watching.as_secs()), "{watching:?}");
    assert_eq!(game.session.game(), finished(CHAIN, 3).game());
}

#[test]
fn a_key_pressed_before_the_row_is_shown_never_decides() {
    let mut game = Game::playing(Speed::Normal, CHAIN, &["Ann", "Bo"], 3);
    game.keys("123456").wait(300).keys("123456");
    // The row lands in the same batch as these keys, so no frame has shown it.
    game.wait(5000).press(Key::Char('2'));
    game.shows("[2]");
    assert_eq!(game.session.record().decisions, [0; 0]);
    game.keys("11111");
    assert_eq!(game.session.record().decisions, [1]);
}

#[test]
fn only_a_hint_gives_the_best_spot_away_and_it_says_why() {
    let mut game = Game::playing(Speed::Instant, CHAIN, &["Ann", "Bo"], 3);
    game.shows("to win")
        .hides("★")
        .keys("h")
        .hides("★")
        .keys("h")
        .shows("★best")
        .shows("nearly equal");
    // The five other spots of the row have figures, and so do the two players.
    assert_eq!(game.text().matches('%').count(), 5 + 2);
    game.shared.abilities.unicode = false;
    game.shows("!best").keys("1").hides("best");
    game.shared.abilities.unicode = true;
    play(&mut game, Level::Normal, 6);
    game.hides("Figures:").keys("h").shows("is best. It").shows("Figures:");
}

#[test]
fn a_row_of_equal_spots_is_played_without_asking() {
    let mut game = Game::playing(Speed::Instant, CHAIN, &["Ann"], 3);
    let mut said_so = false;
    while !game.model.table.is_over() {
        assert!(!game.model.is_free_choice());
        said_so |= game.text().contains("was taken for Ann");
        play(&mut game, Level::Normal, 1);
    }
    assert!(said_so);
}

#[test]
fn every_move_that_the_computer_has_made_in_a_row_is_marked() {
    let mut game = Game::playing(Speed::Instant, CHAIN, &["Ann"], 3);
    let theirs = |game: &Game| {
        let board = game.model.board.position.board();
        board.iter().filter(|&&owner| owner == Some(Side::Second)).count()
    };
    let mut longest = 0;
    for _ in 0..8 {
        let before = theirs(&game);
        play(&mut game, Level::Normal, 1);
        let text = game.text();
        let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
        let over_theirs = |pair: &[Vec<char>]| {
            let tags = pair[0].windows(3).enumerate().filter(|(_, word)| *word == ['n', 'e', 'w']);
            tags.filter(|(x, _)| pair[1][x - 1] == '▲').count()
        };
        assert_eq!(
            rows.windows(2).map(over_theirs).sum::<usize>(),
            theirs(&game) - before,
            "{text}"
        );
        longest = longest.max(theirs(&game) - before);
    }
    assert!(longest > 1);
}

#[test]
fn every_board_is_whole_at_every_size_with_or_without_colour() {
    for rows in 4..=8 {
        let mut game = Game::playing(
            Speed::Instant,
            variant(GameKind::Chain, Rules::Classic, rows),
            &["Ann", "Bo"],
            3,
        );
        for (depth, (width, height)) in [Depth::True, Depth::None]
            .into_iter()
            .flat_map(|depth| [(60, 20), (80, 24), (120, 40), (500, 200)].map(|size| (depth, size)))
        {
            game.shared.abilities.depth = depth;
            let text = game.resize(width, height).text();
            assert!((1..=rows).all(|digit| text.contains(&format!("[{digit}]"))), "{text}");
            // Two beside each row, and two in the score.
            assert_eq!(text.matches('▲').count(), 2 * usize::from(rows) + 2, "{text}");
        }
    }
}

#[test]
fn a_new_round_keeps_no_mark_from_the_last() {
    let mut game = Game::playing(Speed::Instant, CHAIN, &["Ann", "Bo"], 3);
    assert!((0..100).any(|_| play(&mut game, Level::Normal, 1).0 == " "));
    game.shows("round 2").hides("new");
}

#[test]
fn only_a_route_or_a_chain_has_a_white_outline() {
    let has_outline = |game: &Game| {
        let white = crate::tui::game::theme(GameKind::Chain, &game.shared).colours.text;
        game.buffer().content.iter().any(|cell| cell.symbol() == "█" && cell.fg == white)
    };
    let mut game = Game::playing(Speed::Instant, CHAIN, &["Ann", "Bo"], 3);
    play(&mut game, Level::Normal, 6);
    assert!(!has_outline(game.keys("→").shows("new")));
    assert!(has_outline(game.keys("hh")));
}
