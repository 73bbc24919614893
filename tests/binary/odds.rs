use super::*;

fn win(home: &Home, position: &str) -> f64 {
    home.json(&format!("odds {position}"))["win"].as_f64().unwrap()
}

/// The values in the fixture come from an independent solver.
#[test]
fn the_reference_positions_are_solved() {
    let home = Home::new();
    for row in include_str!("../fixtures/odds.tsv").lines().skip(1) {
        let (position, expected) = row.split_once('\t').unwrap();
        assert!((win(&home, position) - expected.parse::<f64>().unwrap()).abs() < 1e-9, "{row}");
    }
    assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 0);
}

#[test]
fn any_position_that_makes_sense_is_solved_whatever_the_settings() {
    let home = Home::new();
    home.write("settings.toml", "spots = 1\nrules = \"tactics\"");
    for (position, expected) in [
        ("race --points 5-5 --held 4-2", 1.0),
        ("race --points 0-0 --held 3-3", 0.5),
        ("race --points 4-10 --held 5-0", 0.0),
        ("race --points 10-10 --held 2-1", 0.6875),
        ("race --points 65535-65535", 0.5),
        ("race --rules tactics --points 300-300", 0.5),
        ("diceicles --turns 10 --points 3-2", 1.0),
        ("diceicles --turns 8 --points 140-0", 1.0),
        ("diceicles --rules tactics --turns 9 --points 420-405", 29.0 / 54.0),
    ] {
        assert!((win(&home, position) - expected).abs() < 1e-12, "{position}");
    }
}

#[test]
fn all_level_scores_of_ten_or_more_play_alike() {
    let home = Home::new();
    for rest in ["--held 2-1", "--held 4-2", "--rules tactics --held 5-0 --erasers 2-0"] {
        let at = |points: u16| win(&home, &format!("race --points {points}-{points} {rest}"));
        assert_eq!([at(65531), at(65535)], [at(10); 2], "{rest}");
    }
}

#[test]
fn a_position_that_makes_no_sense_is_refused() {
    for (position, words) in [
        ("race --held 4-3", "more spots"),
        ("race --held 200-200 --spots 200", "more spots"),
        ("race --rules tactics --erasers 3-0", "2 erasers"),
        ("race --rules tactics --spots 21", "2 to 20"),
        ("race --points 5", "two whole numbers"),
        ("diceicles --turns 11", "0..=10"),
        ("diceicles --points 141-0", "140"),
        ("diceicles --rules tactics --points 0-421", "420"),
    ] {
        Home::new().run(&format!("odds {position}")).fails(2, words);
    }
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_cores() {
    let home = Home::new();
    for format in ["--json", "--each"] {
        let on = |cores: &str| {
            let mut command =
                home.command(&format!("simulate diceicles --games 3500 --seed 4 {format}"));
            Run::of(command.env("RAYON_NUM_THREADS", cores).spawn().unwrap()).ok()
        };
        assert!(on("1") == on("3"));
    }
}

#[test]
fn simulations_agree_with_the_exact_figures() {
    const GAMES: f64 = 40_000.0;
    let home = Home::new();
    // Within four standard errors.
    let near = |value: &Value, scale: f64, mean: f64, deviation: f64| {
        let value = value.as_f64().unwrap() / scale;
        assert!((value - mean).abs() < 4.0 * deviation / GAMES.sqrt(), "{value} for {mean}");
    };
    let race = home.json(&format!("simulate race --games {GAMES} --seed 1"));
    near(&race["wins"][0], GAMES, 0.5, 0.5);
    near(&race["mean_turns"], 1.0, 53.030_391, 24.0);
    near(&race["mean_rounds"], 1.0, 3.607_510, 1.4);
    near(&race["level_at_ten"], GAMES, 0.010_574, 0.103);
    let dice = home.json(&format!("simulate diceicles --games {GAMES} --seed 1"));
    near(&dice["mean_total"], 1.0, 50.551_685, 13.0);
    near(&dice["sudden_deaths"], GAMES, 0.017_423, 0.131);
    let erasers = "simulate race --rules tactics --levels easy,perfect --seed 1";
    let exact = win(&home, "race --rules tactics --erasers 0-2");
    near(&home.json(&format!("{erasers} --games {GAMES}"))["wins"][0], GAMES, exact, 0.4);
}

#[test]
fn each_game_can_be_checked_against_the_rules() {
    use namerace::rules::{BoardSize, Choice, Game, Input, Need, Rules, Side};
    let home = Home::new();
    for (name, start, choices) in [
        (
            "race",
            Game::race(BoardSize::default(), Rules::Tactics).unwrap(),
            [Choice::Pass, Choice::Erase],
        ),
        ("diceicles", Game::diceicles(Rules::Tactics), [Choice::Bank, Choice::Throw]),
    ] {
        let command = format!("simulate {name} --rules tactics --games 50 --seed 1");
        let mut first_wins = 0;
        for line in home.run(&format!("{command} --each")).ok().lines() {
            let line: Value = serde_json::from_str(line).unwrap();
            let [mut draws, mut decisions] =
                ["draws", "decisions"].map(|key| line[key].as_array().unwrap().iter());
            let mut game = start.clone();
            while game.winner().is_none() {
                let input = match game.need() {
                    Need::Coin if draws.next().unwrap() == 1 => Input::Coin(Side::First),
                    Need::Coin => Input::Coin(Side::Second),
                    Need::Die(_) => Input::Die(draws.next().unwrap().as_u64().unwrap() as u8),
                    _ => Input::Choice(choices[usize::from(decisions.next().unwrap() == true)]),
                };
                game.step(input, |_| {}).unwrap();
            }
            assert_eq!((draws.len(), decisions.len()), (0, 0));
            assert_eq!(line["winner"] == 1, game.winner() == Some(Side::First));
            first_wins += u64::from(line["winner"] == 1);
        }
        assert_eq!(home.json(&command)["wins"][0], first_wins);
    }
}

#[test]
fn a_simulation_for_people_has_intervals_and_a_histogram() {
    insta::assert_snapshot!(Home::new().run("simulate race --games 2000 --seed 1").ok());
}

#[test]
fn simulate_tells_the_first_player_from_whoever_the_coin_has_throw_first() {
    let home = Home::new();
    let command =
        "simulate diceicles --rules tactics --levels perfect,perfect --games 20000 --seed 1";
    let simulated = home.json(command);
    let share = |wins: &serde_json::Value| wins.as_f64().unwrap() / 20000.0;
    let exact = home.json("odds diceicles --rules tactics")["win"].as_f64().unwrap();
    assert!((share(&simulated["first_thrower_wins"]) - exact).abs() < 0.012);
    assert!((share(&simulated["wins"][0]) - 0.5).abs() < 0.012);
    let report = home.run("simulate diceicles --rules tactics --games 100").ok();
    assert!(report.contains("A coin picks") && report.contains("Whoever throws first wins"));
    assert!(home.run("odds diceicles --rules tactics").ok().contains("A coin picks"));
}
