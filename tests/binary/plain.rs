use serde_json::json;

use super::*;

const RACE: &str = "play race --plain --player Ann --seed 1";

/// These also pin what a seed gives, which no later version may change.
#[test]
fn golden_transcripts() {
    for (name, game, answers) in [
        ("race", "race --spots 3", "\n"),
        ("erasers", "race --spots 2 --rules tactics --level perfect", "\n\n\ne\n"),
        ("diceicles", "diceicles", "\n"),
        ("thin_ice", "diceicles --rules tactics", "\n\nb\n"),
    ] {
        let command = format!("play {game} --plain --player Ann --seed 2");
        let transcript = Home::with_players().feed(&command, &answers.repeat(300)).ok();
        assert!(transcript.is_ascii() && !transcript.contains('\x1b'));
        insta::assert_snapshot!(name, transcript, &command);
    }
}

#[test]
fn answers_ignore_case_and_spaces_and_others_are_asked_again() {
    let home = Home::new();
    let out = home.feed(RACE, &format!(" YES \nmaybe\n{}\ny\r\n Q uit\n", "y".repeat(9000))).ok();
    assert_eq!(out.matches("not one of the answers").count(), 2);
    assert_eq!(out.matches("Board:").count(), 3);
    assert!(out.contains("hands Computer 10 points") && out.contains("Computer wins the game"));
    let game = json!({"id": 1, "game": "race", "players": ["Ann", "Computer"], "points": [0, 10], "winner": "Computer", "ending": "forfeit"});
    assert_eq!(home.json("games"), json!([game]));
}

#[test]
fn two_people_are_asked_who_gives_up() {
    let out = Home::new().feed(&format!("{RACE} --player Bo"), "n\n\nn\n3\nbo\n").ok();
    assert_eq!(out.matches("Who gives up?").count(), 3);
    assert!(out.contains("Ann wins the game"));
}

#[test]
fn a_name_is_asked_for_once() {
    let home = Home::new();
    assert!(home.feed("play race --plain", "Computer\nZoë\nleave\n").ok().contains("reserved"));
    assert!(home.run("play race --plain").ok().contains("Zoë against Computer"));
}

#[test]
fn a_game_left_and_resumed_is_the_same_game() {
    let (straight, broken) = (Home::new(), Home::new());
    straight.feed(RACE, &play_on()).ok();
    broken.feed(RACE, "\n\nleave\n").ok();
    broken.feed("resume --plain", "\n\n\n").ok();
    assert_eq!(broken.json("games")[0]["winner"], Value::Null);
    broken.run("replay 1 --plain").fails(1, "not finished");
    broken.feed("resume 1 --plain", &play_on()).ok();
    assert_eq!(broken.run("replay 1 --plain").ok(), straight.run("replay 1 --plain").ok());
    broken.run("resume --plain").fails(1, "no unfinished game");
    broken.run("resume 1 --plain").fails(1, "is finished");
    broken.run("resume 7 --plain").fails(1, "no game 7");
}

#[test]
fn resuming_within_a_double_on_thin_ice_shows_no_odds() {
    let home = Home::with_players();
    let command = "play diceicles --plain --rules tactics --player Ann --seed 2";
    let out = home.feed(command, "\n\n\nb\n\n").ok();
    assert!(home.run("resume --plain").ok().contains("To win:"), "{out}");
    assert!(home.feed("resume --plain", "\n").ok().contains("Ann rolls 6."));
    assert!(!home.run("resume --plain").ok().contains("To win:"));
}

#[test]
fn a_decision_has_no_default_and_a_hint_warns_first_if_it_has_a_price() {
    let command = "play diceicles --plain --rules tactics --player Ann --seed 2";
    let out = Home::with_players().feed(command, "\n\n\nh\n").ok();
    assert!(out.contains("Your chance of winning") && !out.contains("leaderboard"));

    let home = Home::with_players();
    home.run(command).ok();
    home.sql("UPDATE games SET seed_chosen = 0");
    let out = home.feed("resume --plain", "\n\n\n\ny\ne\nh\nn\nh\ny\nh\nBank\n").ok();
    assert_eq!(out.matches("not one of the answers").count(), 3);
    assert_eq!(out.matches("stays off the leaderboard").count(), 2);
    assert_eq!(out.matches("Your chance of winning").count(), 2);
    assert!(out.contains("Ann banks 14"));

    let out = Home::with_players().feed(command, "\n\n\nn\n").ok();
    assert!(
        out.contains("h for a hint, which leaves the game out of your accuracy")
            && out.contains("Computer wins the game")
    );
}

#[test]
fn a_broken_settings_file_or_an_unusable_folder_costs_only_a_warning() {
    let home = Home::new();
    home.write("settings.toml", "speed = \"fast\"\nspots = 201\n");
    let run = home.feed(RACE, &play_on());
    assert!(run.err.contains("settings.toml, line 2") && run.err.contains("1 to 200"));
    assert!(run.ok().contains("6 spots"));

    let mut command = home.command(RACE);
    let mut child =
        command.env("NAMERACE_HOME", home.path("settings.toml/inside")).spawn().unwrap();
    child.stdin.take().unwrap().write_all(play_on().as_bytes()).unwrap();
    let run = Run::of(child);
    assert_eq!(run.err.matches("warning: playing without saving").count(), 1);
    assert!(run.ok().contains("wins the game"));
}

#[test]
fn a_whole_game_is_told_briefly_with_the_board_after_every_turn() {
    let out = Home::new().feed("play race --plain --player Ann --seed 3", &play_on()).ok();
    assert!(out.split_whitespace().count() <= 1620, "{}", out.split_whitespace().count());
    assert_eq!((out.matches("Board:").count(), out.matches("n gives up").count()), (54, 1));
}

#[test]
fn help_board_and_score_work_at_every_prompt() {
    let out = Home::new()
        .feed(&format!("{RACE} --player Bo"), "help\nboard\nscore\nn\nhelp\nboard\nscore\n")
        .ok();
    for words in ["Board:", "Score: Ann 0, Bo 0", "score gives the points"] {
        assert_eq!(out.matches(words).count(), 2, "{words}");
    }
}

#[test]
fn the_swing_quotes_only_odds_that_were_shown() {
    let out = Home::new()
        .feed("play race --plain --player Ann --seed 4099810003362463211", "\n\nn\n")
        .ok();
    let (game, swing) = out.split_once("Biggest swing").unwrap();
    let quoted = swing.lines().next().unwrap().split([' ', '.']).filter(|word| word.ends_with('%'));
    assert_eq!(quoted.filter(|odds| *odds == "50%" || game.contains(odds)).count(), 2, "{out}");
}

#[test]
fn the_menu_reaches_a_game_a_rematch_and_the_records() {
    let home = Home::new();
    let answers = "2\nAnn\ny\nBo\ny\n\nn\n1\nrematch\nn\n2\n7\n2\n8\nrename bo\nCy\n\n9\n10\n11\n1\n\n12\nspots 4\n\n99\nq\n";
    let out = home.feed("--plain", answers).ok();
    for words in [
        "Ann is not on the list of players yet",
        "Bo against Ann",
        "Series: Bo 2, Ann 0",
        "eraser",
        "Renamed to Cy",
        "Leaderboard, Tactics",
        "Cy: won 2 of 2",
        "Game 2,",
        "not on the menu",
    ] {
        assert!(out.contains(words), "{words}: {out}");
    }
    assert!(home.run("--plain play race").ok().contains("4 spots: Ann against Computer"));
}

#[test]
fn a_first_player_is_offered_a_place_and_a_slip_gets_the_nearest_name() {
    let home = Home::new();
    assert_eq!(home.feed("play diceicles --plain", "Annabel\n\n").status, Some(1));
    assert!(home.feed("play diceicles --plain", "Annabel\ny\n").ok().contains("Annabel against"));
    let slip = home.feed("play diceicles --plain", "anabel\nn\n");
    assert!(slip.out.contains("(the nearest is Annabel). Add them?"));
    assert_eq!(slip.status, Some(1));
    assert!(home.feed("play diceicles --plain", "Bo\ny\n").ok().contains("Bo against"));
}

#[test]
fn a_rename_in_the_menu_reaches_the_csv_copy() {
    let home = Home::new();
    std::fs::write(home.path("old.csv"), "name,score\nAnn,5\n").unwrap();
    home.run("players add Ann").ok();
    home.run("scores import old.csv").ok();
    home.feed("--plain", "players\nrename Ann\nCy\n").ok();
    assert!(std::fs::read_to_string(home.path("leaderboard.csv")).unwrap().contains("\nCy,5,"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_a_game_even_if_no_thread_can_start() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let home = Home::with_players();
    let mut command = home.command("play race --plain --player Ann --seed 5");
    // No thread can be given a stack this large.
    command.env("RUST_MIN_STACK", (usize::MAX / 4).to_string());
    let mut child = command.spawn().unwrap();
    super::store::await_words(&mut child, "Ann against", 1);
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(wait_for(&mut child).signal(), Some(Signal::TERM.as_raw()));
}
