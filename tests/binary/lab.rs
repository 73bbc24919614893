//! `lab` as a command, and in plain mode.

use super::*;

#[test]
fn a_seed_gives_the_same_trials_on_any_number_of_threads_and_in_every_format() {
    let home = Home::new();
    let command = "lab turn --even 3 --odd -20 --trials 40000 --seed 9";
    let on_threads = |format: &str, threads: &str| {
        let mut run = home.command(&format!("{command} {format}"));
        Run::of(run.env("RAYON_NUM_THREADS", threads).spawn().unwrap()).ok()
    };
    let [json, csv, each] = ["--json", "--csv", "--each"].map(|format| {
        let output = on_threads(format, "1");
        assert!(output == on_threads(format, "5"));
        output
    });

    let mut counts = std::collections::BTreeMap::new();
    for (number, row) in (1..).zip(each.lines().skip(1)) {
        let numbers: Vec<i64> = row.split([',', ' ']).map(|field| field.parse().unwrap()).collect();
        let [trial, value, first, second, ref third @ ..] = numbers[..] else { panic!("{row}") };
        assert_eq!((trial, third.len()), (number, usize::from(first == second)));
        let bonus = if (first + second) % 2 == 0 { 3 } else { -20 };
        assert_eq!(value, first + second + bonus + third.iter().sum::<i64>());
        *counts.entry(value).or_insert(0) += 1;
    }
    let json: Value = serde_json::from_str(&json).unwrap();
    let outcomes = json["outcomes"].as_array().unwrap();
    assert_eq!(outcomes.len(), counts.len());
    for ((outcome, row), (value, count)) in outcomes.iter().zip(csv.lines().skip(1)).zip(counts) {
        assert_eq!((&outcome["value"], &outcome["count"]), (&value.into(), &count.into()));
        assert!(row.starts_with(&format!("{value},{count},")), "{row}");
    }
    assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 0);
}

#[test]
fn only_the_last_outcome_of_fill_is_a_tail() {
    let json = Home::new().json("lab fill --trials 1");
    let (last, others) = json["outcomes"].as_array().unwrap().split_last().unwrap();
    assert!(
        last["or_more"] == true && others.iter().all(|outcome| outcome.get("or_more").is_none())
    );
    assert!((json["expected"].as_f64().unwrap() - 14.7).abs() < 1e-12);
}

#[test]
fn rows_for_excel_have_one_mark_however_many_batches_there_are() {
    let home = Home::new();
    home.run("lab coins --trials 20000 --each --excel --output rows.csv").ok();
    let rows = fs::read_to_string(home.path("rows.csv")).unwrap();
    assert!(rows.starts_with("\u{feff}trial,value,draws\r\n"));
    assert_eq!([rows.matches('\u{feff}').count(), rows.matches("\r\n").count()], [1, 20001]);
}

#[test]
fn a_parameter_out_of_range_is_wrong_usage() {
    let home = Home::new();
    for (arguments, allowed) in [
        ("coins --count 51", "from 1 to 50"),
        ("dice --count -1", "from 1 to 10"),
        ("mystery --sides 99999999999", "from 2 to 20"),
        ("turn --odd -51", "from -50 to 50"),
        ("fill --spots six", "from 1 to 20"),
        ("cards", "coins, dice, difference, turn, fill, mystery"),
    ] {
        home.run(&format!("lab {arguments} --trials 1")).fails(2, allowed);
    }
    home.run("lab dice --trials 0").fails(2, "from 1 to 1,000,000,000,000");
    home.run("lab dice --json").fails(2, "--trials");
    assert!(home.run("lab coins --sides 3 --trials 1").err.contains("--sides has no effect"));
}

#[test]
fn the_table() {
    insta::assert_snapshot!(Home::new().run("lab difference --trials 10,000 --seed 1").ok());
}

#[test]
fn a_lesson_in_plain_mode() {
    let answers = "dice\ngrid\npredict 8\n\nroll 1000\nevent 6 to 8\nreveal\ngraph\ngrid\nquit\n";
    insta::assert_snapshot!(Home::new().feed("lab --plain --seed 1", answers).ok());
}

#[test]
fn a_mystery_die_is_guessed_at_before_it_is_revealed() {
    let said =
        Home::new().feed("--plain", "lab\nmystery\nroll 20\nreveal\nloaded\nquit\nquit\n").ok();
    let (before, after) = said.split_once("First, your guess").unwrap();
    assert!(!before.contains("It is") && after.contains("You guessed loaded"), "{said}");
}

#[test]
fn a_prediction_in_the_tail_is_confirmed_as_the_tail() {
    let said = Home::new().feed("lab fill --plain", "predict 60\nquit\n").ok();
    assert!(said.contains("You predict 49 or more rolls."), "{said}");
}
