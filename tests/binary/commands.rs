use serde_json::json;

use super::*;

#[test]
fn without_a_terminal_the_app_points_to_plain_mode() {
    for command in ["", "play race", "resume", "replay 1"] {
        Home::new().run(command).fails(2, "--plain");
    }
}

#[test]
fn a_bad_size_in_a_flag_gets_the_allowed_range() {
    for size in ["0", "201", "-3", "6.5", "abc", &"9".repeat(30)] {
        for command in ["play race --plain", "odds race", "simulate race --games 1"] {
            Home::new().run(&format!("{command} --spots {size}")).fails(2, "1 to 200");
        }
    }
    Home::new().run("play race --plain --rules tactics --spots 21").fails(2, "--spots 20");
}

#[test]
fn seats_and_names_are_checked() {
    let home = Home::with_players();
    let play = |players: &str| home.run(&format!("play diceicles --plain {players}"));
    play("--player Cy").fails(1, "players add");
    play("--player Ann --player ANN").fails(2, "both seats");
    play("--player Ann --player Bo --player Cy").fails(2, "two seats");
    play("--player computer").fails(2, "reserved");
    play("--player a\u{1b}b").fails(2, "control");
}

#[test]
fn players_are_added_imported_renamed_and_removed() {
    let home = Home::with_players();
    home.run("players add ANN").fails(1, "already");
    home.run("players remove Cy").fails(1, "not on the list");
    home.run("players add Cy --password").fails(1, "no terminal");
    home.write("class.csv", "Name,Password\nann,x\nDi,pw1\n");
    assert!(home.run("players import class.csv --dry-run").ok().contains("would add 1"));
    assert!(home.run("players import class.csv").ok().contains("Added 1; 1 already"));
    home.run("play race --plain --player di").fails(1, "password");
    home.run("players remove Di").fails(1, "password");
    for command in ["players reset-password Di", "players remove Di", "players rename bo Zoë"] {
        home.run(command).ok();
    }
    assert_eq!(home.json("players"), json!([{"name": "Ann"}, {"name": "Zoë"}]));
}

#[test]
fn scores_are_imported_ranked_and_exported() {
    let home = Home::new();
    home.write("old.txt", "Ada,9\nBo,100\nCy,85\nCy,85\n");
    home.write("new.csv", "name,score,sudden_death,rules\n=1+1,88,6,\nEd,300,0,tactics\n");
    assert!(home.run("scores import old.txt --dry-run").ok().contains("Read 4 scores"));
    assert_eq!(home.json("scores"), json!([]));
    for file in ["old.txt", "new.csv", "old.txt", "leaderboard.csv"] {
        home.run(&format!("scores import {file}")).ok();
    }
    let entry = |name, score, face| {
        let rules = if name == "Ed" { "tactics" } else { "classic" };
        json!({"name": name, "score": score, "sudden_death": face, "rules": rules, "level": null, "date": null})
    };
    let top = [entry("Bo", 100, 0), entry("Cy", 85, 0), entry("Cy", 85, 0), entry("=1+1", 88, 6)];
    assert_eq!(home.json("scores --top 4"), json!(top));
    home.run("scores --top 0").fails(0, "--top 0 shows no scores");
    assert_eq!(home.json("scores --rules tactics"), json!([entry("Ed", 300, 0)]));

    let export = home.run("scores export").ok();
    assert_eq!(export, fs::read_to_string(home.path("leaderboard.csv")).unwrap());
    assert!(export.starts_with("name,score,sudden_death,rules,level,date\nBo,100,0,classic,,\n"));
    assert_eq!(export.lines().count(), 7);
}

#[test]
fn a_bad_or_huge_file_imports_nothing() {
    let home = Home::new();
    home.write("bad.csv", "Ada,36\nBo,lots\n");
    home.run("scores import bad.csv").fails(1, "bad.csv, line 2");
    home.run("scores import missing.csv").fails(1, "missing.csv");
    fs::File::create(home.path("huge.csv")).unwrap().set_len(50_000_001).unwrap();
    home.run("scores import huge.csv").fails(1, "50 MB");
    home.run("players import huge.csv").fails(1, "10 MB");
    let run_on = format!("name,score,note\nAda,1,\"{}", "\",,,,\"\n".repeat(100_000));
    let passwords: String = (0..5001).map(|n| format!("P{n},pw\n")).collect();
    for (command, content, words) in [
        ("scores", "a,1\n".repeat(1_000_002), "limit of 1000000 rows"),
        ("players", "a\n".repeat(100_002), "limit of 100000 rows"),
        ("scores", ",".repeat(100_001), "limit of 100000 bytes"),
        ("scores", run_on, "huge.csv, line 2"),
        ("players", format!("name,password\n{passwords}"), "limit of 5000 passwords"),
    ] {
        home.write("huge.csv", content);
        home.run(&format!("{command} import huge.csv")).fails(1, words);
    }
    assert_eq!(home.json("scores"), json!([]));
}

#[cfg(unix)]
#[test]
fn escape_codes_in_an_argument_are_never_echoed() {
    let home = Home::new();
    home.write("a\x1b[2J.csv", "Ada,1\n");
    for command in [
        "scores import a\x1b[2J.csv",
        "players import no\x1b[2J\u{202e}",
        "scores export b\x1b[2J",
        "odds race --points \x1b[2J\x07",
        "\u{9b}2J",
    ] {
        let run = home.run(command);
        let said = run.out + &run.err;
        assert!(
            said.contains("2J") && said.is_ascii() && !said.contains(['\x1b', '\x07']),
            "{said}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let home = Home::new();
    let mut child = home.spawn("simulate race --games 100000000 --each", "");
    drop(child.stdout.take());
    let run = Run::of(child);
    assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
}

#[test]
fn completions_and_man_pages_come_from_the_commands() {
    let home = Home::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(home.run(&format!("completions {shell}")).ok().contains("erasers"));
    }
    assert!(home.run("man").ok().contains(".TH namerace 1"));
    home.run("man man1").ok();
    assert!(fs::read_to_string(home.path("man1/namerace-play.1")).unwrap().contains("seed"));
}

#[test]
fn an_import_shows_what_it_read_but_never_a_password() {
    let home = Home::new();
    home.write("class.csv", b"Name,Password\nZo\xeb,tulip42\nBo,\nbo,\n");
    let report = home.run("players import class.csv --dry-run").ok();
    let facts =
        ["windows-1252", "password from column 2", "  Zoë, with a password", "Line 4 merged: bo"];
    assert!(
        facts.iter().all(|fact| report.contains(fact)) && !report.contains("tulip"),
        "{report}"
    );
    assert!(
        home.run("players import class.csv --dry-run --encoding windows-1251").ok().contains("Zoл")
    );
    home.run("players import class.csv --columns age").fails(2, "name, surname");
}

#[test]
fn a_guessed_encoding_is_said_and_its_accented_names_come_first() {
    let home = Home::new();
    home.write("class.txt", b"Al\nBo\nCy\nDi\nEd\nFlo\nJ\xfcrgen\n");
    let report = home.run("players import class.txt --dry-run").ok();
    assert!(report.contains("accented names.\n  Jürgen\n  Al\n"), "{report}");
    assert!(report.contains("Line 1 was taken as a person"), "{report}");
    let report = home.run("players import class.txt --dry-run --encoding latin1 --header").ok();
    assert!(!report.contains("guessed") && !report.contains("  Al\n"), "{report}");

    home.write("wide.txt", b"A\0l\0\n\0");
    home.run("players import wide.txt").fails(1, "--encoding, such as utf-16le");
    assert!(home.run("players import wide.txt --encoding utf-16le").ok().contains("  Al\n"));
}

#[test]
fn every_csv_can_go_to_a_file_but_not_over_the_database() {
    let home = Home::with_players();
    home.feed("play race --plain --player Zoë", "n\n").ok();
    for command in ["games", "stats", "tournaments", "scores export"] {
        let printed = home.run(&format!("{command} --excel")).ok();
        home.run(&format!("{command} --excel --output out.csv")).fails(0, "Wrote out.csv");
        assert_eq!(fs::read_to_string(home.path("out.csv")).unwrap(), printed);
        home.run(&format!("{command} --output namerace.db")).fails(1, "its own data");
    }
    home.run("games -o plain.csv").fails(0, "Wrote");
    assert!(fs::read_to_string(home.path("plain.csv")).unwrap().starts_with("id,date,"));
    home.run("games --json --output out.csv").fails(2, "cannot be used");
}

#[test]
fn games_and_players_reach_a_spreadsheet() {
    let home = Home::with_players();
    home.feed("play race --plain --rules tactics --level easy --player Zoë;=1", "n\n").ok();
    let games = home.run("games --csv").ok();
    assert!(
        games.ends_with(",race,tactics,6,easy,Zoë;'=1,Computer,0,10,Computer,,forfeit\n"),
        "{games}"
    );
    let stats = home.json("stats");
    assert_eq!(
        (&stats[0]["played"], &stats[2]["race_played"], &stats[2]["lost"]),
        (&0.into(), &1.into(), &1.into())
    );
    assert_eq!(home.run("stats ann --csv").ok().lines().count(), 2);
    home.run("stats Cy").fails(1, "nobody called Cy");
    for command in ["games --csv", "stats --csv", "tournaments --csv", "scores export"] {
        let [plain, excel] =
            ["", "--excel"].map(|flag| home.run(&format!("{command} {flag}")).ok());
        assert_eq!(excel, format!("\u{feff}{}", plain.replace('\n', "\r\n")));
    }
}

#[test]
fn our_own_json_comes_back_whole() {
    let (home, other) = (Home::new(), Home::new());
    home.write(
        "in.csv",
        "name,score,sudden_death,rules,level,date\nAnn,83,6,tactics,easy,2026-03-04\n",
    );
    home.run("scores import in.csv").ok();
    other.write("in.json", home.run("scores --rules tactics --json").ok());
    other.run("scores import in.json").ok();
    assert_eq!(other.run("scores export").ok(), home.run("scores export").ok());
}
