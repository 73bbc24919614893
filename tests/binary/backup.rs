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

/// Ann and Bo are in no class, Cy is in 9A, and 8B has nobody yet.
fn with_classes() -> Home {
    let home = Home::with_players();
    for command in ["classes add 9A", "classes add 8B", "players add Cy --class 9A"] {
        home.run(command).ok();
    }
    home
}

#[test]
fn a_backup_brings_every_class_back_on_another_computer() {
    let old = with_classes();
    old.feed("play diceicles --plain --player Cy --class 9A --seed 1", &play_on()).ok();
    old.run("backup all.db").ok();
    assert!(old.run("backup all.db").err.contains("every class: 8B, 9A."));

    let new = Home::new();
    new.write("all.db", fs::read(old.path("all.db")).unwrap());
    new.run("restore all.db").ok();
    for list in ["classes", "players", "players --class 9A", "games --class 9A"] {
        assert_eq!(new.json(list), old.json(list), "{list}");
    }
    assert_eq!(count(&new, "games --class 9A"), 1);
}

#[test]
fn a_teacher_who_has_only_classes_can_back_up() {
    let home = Home::new();
    for command in ["classes add 9A", "players add Cy --class 9A", "backup all.db"] {
        home.run(command).ok();
    }
    home.run("classes remove 9A --yes").ok();
    home.run("classes add 7C").ok();
    home.run("restore all.db").ok();
    assert_eq!(count(&home, "players --class 9A"), 1);
    assert_eq!(count(&home, "classes"), 2);
}

#[test]
fn one_class_is_restored_without_the_others() {
    let home = with_classes();
    home.run("backup all.db").ok();
    home.run("backup one.db --class 9A").ok();
    home.run("players add Di").ok();
    for restore in ["restore all.db --class 9a", "restore one.db"] {
        home.run("players add Ed --class 9A").ok();
        home.run(restore).ok();
        assert_eq!([count(&home, "players"), count(&home, "players --class 9A")], [3, 1]);
    }

    home.run("restore one.db --class 8B").fails(1, "no class called 8B. Nothing was restored");
    home.run("classes remove 9A --yes").ok();
    home.run("restore all.db --class 9A").ok();
    assert_eq!([count(&home, "players"), count(&home, "players --class 9A")], [3, 1]);
}

#[test]
fn a_restore_follows_classes_that_have_moved_up_a_year() {
    let home = with_classes();
    home.run("backup all.db").ok();
    for command in ["classes rename 9A 10A", "classes rename 8B 9A", "players add Di --class 10A"] {
        home.run(command).ok();
    }
    home.run("restore all.db").ok();
    let counts =
        ["classes", "players --class 10A", "players --class 9A"].map(|list| count(&home, list));
    assert_eq!(counts, [2, 1, 0]);
}

#[test]
fn a_backup_of_one_class_never_replaces_a_fuller_one() {
    let home = with_classes();
    home.run("backup all.db").ok();
    home.run("backup all.db --class 9A").fails(1, "not of 9A alone");
    home.run("backup one.db --class 9A").ok();
    home.run("backup one.db --class 9A").ok();
    home.run("backup one.db --class 8B").fails(1, "not of 8B alone");

    // A year on, the name 9A belongs to the pupils who were 8B.
    home.run("classes rename 9A 10A").ok();
    home.run("classes rename 8B 9A").ok();
    home.run("backup one.db --class 9A").fails(1, "not of 9A alone");
    home.run("backup one.db --class 10A").ok();
}

#[test]
fn undoing_the_restore_of_a_class_goes_to_it() {
    let home = with_classes();
    home.run("backup one.db --class 9A").ok();
    home.run("players add Di --class 9A").ok();
    home.run("players add Ed --class 9A").ok();
    let said = home.run("restore one.db").err;
    let kept = said.split_once("kept as ").unwrap().1.trim_end().trim_end_matches('.');
    Run::of(home.command("restore").arg(kept).spawn().unwrap()).ok();
    assert_eq!([count(&home, "players"), count(&home, "players --class 9A")], [2, 3]);
}

#[test]
fn a_damaged_class_neither_spoils_a_backup_nor_is_restored_from_one() {
    let home = with_classes();
    home.run("backup all.db").ok();
    let sound = fs::read(home.path("all.db")).unwrap();
    let folders = fs::read_dir(home.path("classes")).unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|folder| folder.is_dir()) {
        fs::write(folder.join("namerace.db"), [7; 9000]).unwrap();
    }
    home.run("backup all.db").fails(1, "8B cannot be backed up");
    assert_eq!(fs::read(home.path("all.db")).unwrap(), sound);

    home.write("bad.db", &sound);
    let bad = rusqlite::Connection::open(home.path("bad.db")).unwrap();
    bad.execute("UPDATE databases SET bytes = substr(bytes, 1, 9000) WHERE class = '9A'", [])
        .unwrap();
    home.run("players add Di").ok();
    home.run("restore bad.db").fails(1, "not a sound backup");
    assert_eq!(count(&home, "players"), 3);

    home.run("restore all.db").ok();
    assert_eq!(count(&home, "players --class 9A"), 1);
}
