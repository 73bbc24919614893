use std::io::{BufRead, BufReader};

use serde_json::json;

use super::*;

const PVP: &str = "play diceicles --plain --player Ann --player Bo";

fn finish_all(children: Vec<Child>) {
    for run in children.into_iter().map(Run::of) {
        assert_eq!((run.status, run.err.as_str()), (Some(0), ""));
    }
}

#[test]
fn copies_that_start_and_write_at_once_lose_nothing() {
    let home = Home::new();
    let add = |name| home.spawn(&format!("players add {name}"), "");
    finish_all(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"].map(add).into());
    assert_eq!(home.json("players").as_array().unwrap().len(), 6);

    finish_all((0..6).map(|_| home.spawn(PVP, &play_on())).collect());
    assert_eq!(home.json("scores").as_array().unwrap().len(), 6);
    assert_eq!(
        fs::read_to_string(home.path("leaderboard.csv")).unwrap(),
        home.run("scores export").ok()
    );
    assert!(!home.path("leaderboard.edited-1.csv").exists());
}

pub fn await_words(child: &mut Child, words: &'static str, times: usize) {
    let mut output = child.stdout.take().unwrap();
    let (sender, read) = std::sync::mpsc::channel();
    thread::spawn(move || {
        let lines = BufReader::new(&mut output).lines().map_while(Result::ok);
        let count = lines.filter(|line| line.contains(words)).take(times).count();
        sender.send((count, output))
    });
    let (count, output) = read.recv_timeout(LIMIT).expect(words);
    assert_eq!(count, times);
    child.stdout = Some(output);
}

#[test]
fn two_copies_that_resume_one_game_record_it_once() {
    let home = Home::with_players();
    home.feed(PVP, "\n\n\n").ok();
    let mut copies = [(); 2].map(|()| home.command("resume --plain").spawn().unwrap());
    for copy in &mut copies {
        await_words(copy, "Going on", 1);
    }
    for copy in &mut copies {
        copy.stdin.take().unwrap().write_all(play_on().as_bytes()).unwrap();
    }
    finish_all(copies.into());
    assert_eq!(
        [home.json("scores"), home.json("games")].map(|list| list.as_array().unwrap().len()),
        [1, 1]
    );
}

#[test]
fn a_killed_game_goes_on_with_the_same_dice() {
    const GAME: &str = "play race --plain --player Ann --seed 5";
    let (straight, killed) = (Home::new(), Home::new());
    let whole = straight.feed(GAME, &play_on()).ok();

    let mut child = killed.command(GAME).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&[b'\n'; 7]).unwrap();
    await_words(&mut child, "Board:", 7);
    child.kill().unwrap();
    child.wait().unwrap();

    let rest = killed.feed("resume --plain", &play_on()).ok();
    let rolls = |text: &str| {
        text.lines().filter(|line| line.contains(" rolls ")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(rolls(&rest), rolls(&whole)[7..]);
}

#[test]
fn a_damaged_database_is_named_and_left_alone() {
    let home = Home::new();
    home.write("namerace.db", [7; 9000]);
    home.run("scores").fails(1, "namerace.db is damaged");
    let run = home.feed(PVP, &play_on());
    assert!(run.err.contains("namerace.db is damaged") && run.ok().contains("wins the game"));
    assert_eq!(fs::read(home.path("namerace.db")).unwrap(), [7; 9000]);
}

/// The fixture was written by the first release. It is never regenerated.
#[test]
fn the_files_of_schema_1_open_whole() {
    let home = Home::new();
    home.write("namerace.db", include_bytes!("../fixtures/schema-1.db"));
    home.write("settings.toml", include_bytes!("../fixtures/settings-1.toml"));
    assert_eq!(home.json("players"), json!([{"name": "Ann"}, {"name": "Bo"}, {"name": "Zoë"}]));
    home.run("play race --plain --player Zoë").fails(1, "password");

    let mut contents = home.run("scores export").ok() + &home.run("games --json").ok();
    let finished = home.feed("resume --plain", &"\ne\n".repeat(500));
    assert_eq!(finished.err, "");
    for id in 1..=home.json("games").as_array().unwrap().len() {
        let replay = home.run(&format!("replay {id} --plain")).ok();
        let facts = ["wins the game", "Seed", "gives up", "Given away"];
        contents.extend(
            replay
                .lines()
                .filter(|l| facts.iter().any(|f| l.contains(f)))
                .map(|l| format!("{id}: {l}\n")),
        );
    }
    insta::assert_snapshot!(contents);
    assert!(
        home.run("play race --plain")
            .ok()
            .contains("Tactics, 9 spots: Ann against Computer (perfect)")
    );
}

/// The fixture was written by a server of the release that had schema 4. It is never regenerated.
#[test]
fn the_files_of_schema_4_open_whole() {
    let home = Home::new();
    home.write("namerace.db", include_bytes!("../fixtures/schema-4.db"));
    assert_eq!(home.json("players"), json!([{"name": "Ann"}, {"name": "Bo"}, {"name": "Zoë"}]));
    home.run("play race --plain --player Zoë").fails(1, "password");
    assert_eq!(home.json("scores")[0]["name"], "Bo");

    let tournament = home.json("tournaments 1");
    assert_eq!(tournament["ends"], "2026-12-25T19:19:00Z");
    assert_eq!(tournament["standings"][0]["name"], "Bo");
    assert!(home.run("daily --player Ann --date 2026-12-25 --plain").ok().contains("0 of 5"));
    assert!(home.feed("resume 2 --plain", &play_on()).ok().contains("wins the game"));
}

#[test]
fn a_game_from_before_the_coach_gains_its_accuracy_and_its_mistakes() {
    let home = Home::new();
    let any_spot = "1\n2\n3\n4\n5\n6\n".repeat(200);
    home.feed("play chain --plain --player Ann --seed 2", &any_spot).ok();
    let stats = home.json("stats");
    home.sql(
        "DROP TABLE lesson; DROP TABLE seats; DROP TABLE unranked; DROP INDEX by_tournament;
         DROP INDEX by_first; DROP INDEX by_second; DROP INDEX finished; DROP TABLE skill_due;
         ALTER TABLE identity DROP rewrites;
         ALTER TABLE players DROP made_up; ALTER TABLE tournaments DROP time_left;
         ALTER TABLE tournaments DROP overtime_left; ALTER TABLE tournaments DROP lesson;
         DROP TABLE lesson_records; DROP TABLE attendance; DROP TABLE lesson_games;
         DROP TABLE experiments; DROP TABLE experiment_steps; DROP TABLE lessons_done;
         ALTER TABLE skill ADD easy REAL; ALTER TABLE skill ADD normal REAL;
         ALTER TABLE tournaments ADD closed INTEGER; ALTER TABLE tournaments ADD length INTEGER;
         ALTER TABLE games DROP rounds; ALTER TABLE tournaments DROP rounds;
         ALTER TABLE skill DROP random; DROP TABLE mistakes; DROP TABLE puzzle_runs;
         ALTER TABLE tournaments DROP hard_stop;
         ALTER TABLE games DROP server_steps; ALTER TABLE games DROP played_out; DROP TABLE removed;
         PRAGMA user_version = 5",
    );
    assert!(stats[0]["accuracy"].is_number() && home.json("stats") == stats);
    assert!(home.run("puzzles --plain --player Ann").ok().contains("From your game 1"));
}

#[cfg(unix)]
#[test]
fn a_command_run_as_root_leaves_the_files_to_the_folders_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    const OWNER: u32 = 54321;
    let home = Home::new();
    if chown(home.0.path(), Some(OWNER), Some(OWNER)).is_err() {
        return writeln!(std::io::stderr(), "skipped: this test needs root").unwrap();
    }
    for arguments in ["players add Ann", "players add Bo", PVP, "players rename Ann Anna"] {
        home.feed(arguments, &play_on()).ok();
    }
    assert!(home.path("leaderboard.csv").exists());
    for file in fs::read_dir(home.0.path()).unwrap().flatten() {
        assert_eq!(file.metadata().unwrap().uid(), OWNER, "{file:?}");
    }
}
