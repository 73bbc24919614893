use super::*;

#[test]
fn the_odds_match_an_independent_solver() {
    for line in include_str!("../fixtures/chain-odds.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let [round, win, row, column, best] =
            [2, 3, 4, 5, 6].map(|n| fields[n].parse::<f64>().unwrap());
        let odds =
            Home::new().json(&format!("odds chain --board {} --points {}", fields[0], fields[1]));
        let swings =
            odds["swing"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        let largest = swings.clone().filter_map(Value::as_f64).fold(0.0, f64::max);
        let named = odds["swing"][row as usize - 1][column as usize - 1].as_f64();
        for (found, wanted) in [
            (odds["round"].as_f64(), round),
            (odds["win"].as_f64(), win),
            (named, best),
            (Some(largest), best),
        ] {
            assert!((found.unwrap() - wanted).abs() < 1e-9, "{line}");
        }
        assert_eq!(
            swings.filter(|swing| swing.is_null()).count(),
            fields[0].matches(['x', 'o']).count()
        );
    }
}

#[test]
fn a_finished_chain_is_scored() {
    let odds = Home::new().json("odds chain --board x.../x.../x.../x...");
    assert_eq!((odds["round"].as_f64(), odds["win"].as_f64()), (Some(1.0), Some(0.75)));
}

#[test]
fn a_bad_board_or_side_is_told_what_is_allowed() {
    let home = Home::new();
    for board in [
        "x../.../...",
        "..../..../..../...",
        "..../..../..../...q",
        "é../..../..../....",
        "/",
        &["........."; 9].join("/"),
    ] {
        home.run(&format!("odds chain --board {board}")).fails(2, "4 to 8 rows");
    }
    for command in ["odds chain", "play chain --plain", "simulate chain --games 1"] {
        for side in ["3", "9", "-1", "six", "300"] {
            home.run(&format!("{command} --side {side}")).fails(2, "from 4 to 8");
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for levels in ["normal,easy", "perfect,normal"] {
        let tally =
            Home::new().json(&format!("simulate chain --games 200 --seed 1 --levels {levels}"));
        assert!(tally["wins"][0].as_u64().unwrap() > 110, "{tally}");
    }
}

#[test]
fn a_simulated_game_can_be_played_again_from_its_line() {
    use namerace::rules::{Game, Input, Need, Side};
    for line in Home::new().run("simulate chain --side 5 --games 20 --seed 1 --each").ok().lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        let list =
            |field: &str| line[field].as_array().unwrap().iter().map(|n| n.as_u64().unwrap() as u8);
        let (mut game, mut draws, mut decisions) =
            (Game::chain(5).unwrap(), list("draws"), list("decisions"));
        while game.winner().is_none() {
            let input = match game.need() {
                Need::Coin => {
                    Input::Coin([Side::First, Side::Second][usize::from(draws.next().unwrap() - 1)])
                }
                Need::Die(_) => Input::Die(draws.next().unwrap()),
                _ => Input::Column(decisions.next().unwrap()),
            };
            game.step(input, |_| {}).unwrap();
        }
        assert_eq!((draws.next(), decisions.next()), (None, None));
        assert_eq!(line["points"], serde_json::json!(game.points().0));
    }
}

#[test]
fn plain_mode_asks_only_for_decisions() {
    let answers = format!("\n9\nboard\nh\n{}", "2\n3\n1\n4\n".repeat(60));
    let home = Home::new();
    let transcript = home.feed("play chain --side 4 --plain --player Ann --seed 2", &answers).ok();
    assert!(transcript.is_ascii() && !transcript.contains("Enter"));
    insta::assert_snapshot!(transcript);
    assert_eq!(home.json("games")[0]["game"], "chain");
}

#[test]
fn a_resumed_game_reads_its_board_out_once() {
    let home = Home::new();
    home.feed("play chain --side 4 --plain --player Ann --seed 2", "2\n").ok();
    let resumed = home.run("resume --plain").ok();
    assert_eq!([resumed.matches("Board:").count(), resumed.matches("To win:").count()], [1, 1]);
}

#[test]
fn the_daily_keeps_its_first_answers_across_runs() {
    const DAILY: &str = "daily --plain --player Ann --date 2026-03-14";
    let (home, any_spot) = (Home::new(), "1\n2\n3\n4\n5\n6\n");
    let first = home.feed(DAILY, "score\n9\n1\n2\n3\n").ok();
    assert!(first.contains("Score: 0 right of 0"));
    assert!(home.feed("daily --plain", "").ok().contains("Ann: in row"));
    assert!(first.contains("There is no spot 9") && first.contains("chance of the round"));
    let rest = home.feed(DAILY, &any_spot.repeat(5)).ok();
    assert!(
        !rest.contains("Puzzle 1 of") && rest.contains("To share: Name Chain daily 2026-03-14")
    );
    let again = home.feed(DAILY, any_spot).ok();
    assert!(!again.contains("Puzzle") && again.lines().last() == rest.lines().last());
    home.run("daily --plain --date 9999-01-01").fails(2, "not out yet");
    home.run("daily --plain --date 14/03/2026").fails(2, "such as 2026-03-14");
}

#[test]
fn a_one_round_game_is_won_with_its_round() {
    let home = Home::new();
    let odds = home.json("odds chain --board x.../.x../..../...o --rounds 1");
    assert!(odds["win"] == odds["round"] && odds["win"].as_f64() > Some(0.5));
    assert_eq!(home.json("simulate chain --games 50 --rounds 1")["mean_rounds"], 1.0);
    home.feed("play chain --rounds 1 --side 4 --plain --player Ann --seed 2", "2\n").ok();
    let rest = home.feed("resume --plain", &"1\n2\n3\n4\n".repeat(20)).ok();
    assert!(rest.contains("one round") && rest.matches("+5").count() == 1, "{rest}");
    for command in ["odds chain", "play chain --plain", "simulate chain --games 1"] {
        for rounds in ["2", "0", "-1", "one"] {
            home.run(&format!("{command} --rounds {rounds}")).fails(2, "1, 3");
        }
    }
}

#[test]
fn explain_gives_a_reason_and_says_what_is_allowed() {
    const BOARD: &str = "explain --board x..x../o...../.....o/.o.x../.o..x./......";
    let home = Home::new();
    let found = home.json(&format!("{BOARD} --mover x --row 3 --spot 3"));
    assert_eq!((&found["best"], &found["reason"]), (&4.into(), &"shorter".into()));
    assert!((found["cost"].as_f64().unwrap() - 0.0555).abs() < 1e-4);
    assert_eq!(found["text"], "Spot 4 leaves you 3 spots from a chain; spot 3 leaves you 4 away.");
    let found = home.json(&format!("{BOARD} --mover X --row 3 --spot 4"));
    assert_eq!((&found["cost"], &found["reason"]), (&0.0.into(), &"best".into()));
    assert!(home.run(&format!("{BOARD} --mover o --row 3 --spot 5")).ok().contains("this route"));
    for (flags, allowed) in [
        ("--mover z --row 3 --spot 3", "x, o"),
        ("--mover x --row 7 --spot 3", "from 1 to 6"),
        ("--mover x --row 3 --spot 0", "from 1 to 6"),
        ("--mover x --row -1 --spot two", "from 1 to 6"),
        ("--mover x --row 3 --spot 6", "1, 2, 3, 4 or 5"),
    ] {
        home.run(&format!("{BOARD} {flags}")).fails(2, allowed);
    }
    home.run("explain --board x.../x.../x.../x... --mover o --row 1 --spot 2").fails(2, "finished");
    home.run("explain --board xoxo/..../..../.... --mover o --row 1 --spot 2").fails(2, "is full");
}

#[test]
fn plain_mode_has_the_lessons_and_a_run_that_opens_with_a_mistake() {
    let home = Home::new();
    let any_spot = "1\n2\n3\n4\n5\n6\n".repeat(60);
    let lessons = home.feed("lessons --plain", &any_spot).ok();
    assert!(
        lessons.is_ascii() && lessons.contains("Not quite") && lessons.contains("all the lessons")
    );
    let game = home.feed("play chain --rounds 1 --plain --player Ann --seed 2", &any_spot).ok();
    assert!(game.contains("Ann: accuracy") && game.contains("this route for"), "{game}");
    let replay = home.run("replay 1 --plain").ok();
    assert!(game.contains("Overall accuracy") || game.contains("A grade takes"), "{game}");
    assert!(!replay.contains("Overall accuracy") && !replay.contains("A grade takes"), "{replay}");
    let run = home.feed("puzzles --plain --player Ann", &any_spot).ok();
    assert!(run.find("From your game 1").unwrap() < run.find("Puzzle 1").unwrap());
    assert!(run.contains("was best") && run.contains("Ann solved"), "{run}");
}
