use super::{store::await_words, *};

fn count(home: &Home, list: &str) -> usize {
    home.json(list).as_array().unwrap().len()
}

#[test]
fn a_restore_goes_back_and_can_itself_be_undone() {
    let home = Home::with_players();
    home.write("one.csv", "Ann,50");
    home.run("scores import one.csv").ok();
    home.run("backup saved.db").ok();
    home.run("backup saved.db").ok();
    home.write("two.csv", "Bo,60");
    home.run("scores import two.csv").ok();

    let run = home.run("restore saved.db");
    assert!(
        run.err.contains("namerace.before-restore-1.db") && !run.err.contains("warning"),
        "{run:?}"
    );
    assert_eq!(count(&home, "scores"), 1);
    assert_eq!(
        fs::read_to_string(home.path("leaderboard.csv")).unwrap(),
        home.run("scores export").ok()
    );
    home.run("restore namerace.before-restore-1.db").ok();
    assert_eq!(count(&home, "scores"), 2);
}

#[cfg(unix)]
#[test]
fn root_keeps_its_backup_but_not_the_copy_from_before_a_restore() {
    use std::os::unix::fs::{MetadataExt, chown};
    const OWNER: u32 = 54321;
    let home = Home::new();
    if chown(home.0.path(), Some(OWNER), Some(OWNER)).is_err() {
        return writeln!(std::io::stderr(), "skipped: this test needs root").unwrap();
    }
    home.run("players add Ann").ok();
    home.run("backup saved.db").ok();
    home.run("restore saved.db").ok();

    let backup = fs::metadata(home.path("saved.db")).unwrap();
    assert_eq!(backup.uid(), 0);
    assert_eq!(backup.mode() & 0o077, 0);
    let kept = fs::metadata(home.path("namerace.before-restore-1.db")).unwrap();
    assert_eq!(kept.uid(), OWNER);
}

#[test]
fn only_a_backup_is_restored_or_written_over() {
    let home = Home::new();
    home.run("backup saved.db").fails(1, "nothing has been stored");
    home.run("players add Ann").ok();
    home.run("backup namerace.db").fails(1, "its own data");
    for content in [&b""[..], b"x", &[7; 9000], &include_bytes!("../fixtures/schema-1.db")[..9000]]
    {
        home.write("other", content);
        home.run("restore other").fails(1, "not a sound backup");
    }
    home.run("backup other").fails(1, "not a backup");
    home.run("restore absent").fails(1, "absent");
    assert_eq!(count(&home, "players"), 1);
}

#[test]
fn a_copy_of_an_older_version_replaces_a_damaged_file() {
    let home = Home::new();
    home.write("namerace.db", [7; 9000]);
    home.write("old.db", include_bytes!("../fixtures/schema-1.db"));
    home.run("restore old.db").ok();
    assert_eq!(count(&home, "players"), 3);
    assert_eq!(fs::read(home.path("namerace.before-restore-1.db")).unwrap(), [7; 9000]);
}

#[test]
fn a_game_in_play_goes_on_in_the_restored_file() {
    let home = Home::with_players();
    home.run("backup saved.db").ok();
    let mut child = home.command("play race --plain --player Ann --seed 5").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"\n\n").unwrap();
    await_words(&mut child, "Board:", 2);
    home.run("restore saved.db").ok();
    child.stdin.take().unwrap().write_all(play_on().as_bytes()).unwrap();
    Run::of(child).ok();
    assert!(home.json("games")[0]["winner"].is_string());
}
