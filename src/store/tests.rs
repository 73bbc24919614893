use std::{fs, time::Duration};

use tempfile::TempDir;

use super::*;
use crate::{
    data::{Error, Password, Score},
    play::{
        Seed, Session,
        fairness::Instrument,
        testing::{
            DICEICLES, RACE, THIN_ICE, finished, name, play_one, seed_where, session, setup,
        },
    },
    rules::{Choice, Rules, Side},
};

fn store_in(home: &TempDir) -> Store {
    Store::new(Some(Paths::within(home.path(), home.path())))
}

fn fresh() -> (TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = store_in(&home);
    (home, store)
}

fn score(who: &str, total: u32, sudden_death: u8, date: Option<&str>) -> Score {
    let date = date.map(|date| date.parse().unwrap());
    Score { name: name(who), total, sudden_death, rules: Rules::Classic, level: None, date }
}

fn board(db: &Store, filter: &str) -> Vec<String> {
    let rows = db.scores(Rules::Classic, filter, 0, 100).unwrap().rows;
    rows.iter().map(|row| format!("{} {}", row.rank, row.score.name)).collect()
}

fn ann_wins() -> u64 {
    seed_where(DICEICLES, |game| game.game().winner() == Some(Side::First))
}

#[test]
fn the_board_ranks_by_total_then_outright_then_date() {
    let (_home, store) = fresh();
    let db = &store;
    let scores = [
        score("Sudden", 77, 6, None),
        score("Late", 77, 0, Some("2026-02-01T10:00:00Z")),
        score("Early", 77, 0, Some("2026-01-01")),
        score("Undated", 77, 0, None),
        score("Outright", 80, 0, None),
    ];
    db.import_scores(&scores, false).unwrap();
    assert_eq!(board(db, ""), ["1 Outright", "2 Undated", "3 Early", "4 Late", "5 Sudden"]);
    assert_eq!(board(db, "ATE"), ["2 Undated", "4 Late"]);
}

#[test]
fn an_import_adds_only_copies_beyond_those_stored() {
    let (_home, store) = fresh();
    let db = &store;
    let copies = |count| vec![score("Cy", 85, 0, None); count];
    let added = [(2, true), (2, false), (2, false), (3, false), (1, false)]
        .map(|(count, dry_run)| db.import_scores(&copies(count), dry_run).unwrap());
    assert_eq!(added, [2, 2, 0, 1, 0]);
}

#[test]
fn an_export_comes_back_unchanged() {
    let (home, store) = fresh();
    let db = &store;
    let names = [
        "=1+1",
        "'=1+1",
        "'plain",
        "@x",
        "-",
        "Lee, \"Jo\"",
        "李",
        "name",
        "=\"a\"",
        "a;b",
        "x;=1+1;",
        "x;'=1",
        "a =1",
        "y;\"@a",
    ];
    let scores = names.map(|who| score(who, 50, 2, Some("2026-01-01T00:00:01Z")));
    db.import_scores(&scores, false).unwrap();
    let path = home.path().join("out.csv");
    db.export_to(&path, |file| file.write_all(&db.export().unwrap())).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    for separator in [',', ';', ' '] {
        let mut cells = text.lines().flat_map(|line| line.split(separator));
        assert!(cells.all(|cell| !cell.trim_start_matches('"').starts_with(['=', '@'])), "{text}");
    }
    assert!(fs::read_to_string(&path).unwrap().contains("\n'=1+1,52,2,classic,,2026"));
    let back = import::scores(&path, &Default::default()).unwrap().records;
    assert_eq!(back, scores);
    assert_eq!(db.import_scores(&back, false).unwrap(), 0);
    assert!(db.export_to(&home.path().join("namerace.db"), |_| Ok(())).is_err());
}

#[test]
fn two_copies_of_one_game_record_it_once() {
    let (home, one) = fresh();
    let other = store_in(&home);
    let id = one.add_game(&session(DICEICLES, ann_wins())).unwrap();
    let mut copies = [&one, &other].map(|db| db.load_game(id.id).unwrap().session);
    for (db, copy) in [&one, &other].into_iter().zip(&mut copies) {
        while play_one(copy) {
            db.save_game(Some(id), copy, &[]).unwrap();
        }
        assert_eq!(db.standing(Rules::Classic, id.id).unwrap().own.unwrap().rank, 1);
    }
    assert_eq!(board(&one, ""), ["1 Ann"]);
    let counts = &one.draws().unwrap()[0];
    assert_eq!(counts.instrument, Instrument::Die(6));
    assert_eq!(
        counts.people.iter().chain(&counts.computer).sum::<u64>(),
        copies[0].history().len() as u64
    );
}

#[test]
fn a_copy_that_chose_differently_cannot_overwrite_the_game() {
    let (_home, store) = fresh();
    let db = &store;
    let mut first = session(THIN_ICE, 1);
    while first.advance() {}
    let id = db.add_game(&first).unwrap();
    let mut second = db.load_game(id.id).unwrap().session;
    first.submit(Side::First, crate::rules::Input::Choice(Choice::Bank)).unwrap();
    second.submit(Side::First, crate::rules::Input::Choice(Choice::Throw)).unwrap();
    db.save_game(Some(id), &first, &[]).unwrap();
    assert!(matches!(db.save_game(Some(id), &second, &[]), Err(Error::Superseded)));
    assert_eq!(db.load_game(id.id).unwrap().session.record(), first.record());
}

#[test]
fn only_an_honest_win_by_a_person_goes_on_the_board() {
    let (_home, store) = fresh();
    let db = &store;
    let lost =
        finished(DICEICLES, seed_where(DICEICLES, |g| g.game().winner() == Some(Side::Second)));
    let mut hinted = finished(DICEICLES, ann_wins());
    hinted.mark_hinted();
    let both =
        crate::play::Setup::new(DICEICLES, name("Ann"), crate::play::Seat::Person(name("Bo")));
    let mut conceded = Session::new(both, Seed { value: 1, chosen: false }).unwrap();
    conceded.submit(Side::Second, crate::rules::Input::GiveUp(Side::Second)).unwrap();
    let mut chosen =
        Session::new(setup(DICEICLES), Seed { value: ann_wins(), chosen: true }).unwrap();
    while play_one(&mut chosen) {}
    db.add_game(&chosen).unwrap();
    assert_eq!(db.draws().unwrap(), []);
    for game in [lost, hinted, conceded, finished(RACE, 1)] {
        db.add_game(&game).unwrap();
    }
    assert_eq!(board(db, ""), [""; 0]);
}

#[test]
fn scores_and_games_follow_a_rename_and_outlast_a_removal() {
    let (_home, store) = fresh();
    let db = &store;
    db.add_player(&name("Ann"), None).unwrap();
    db.add_player(&name("Bo"), None).unwrap();
    let id = db.add_game(&finished(DICEICLES, ann_wins())).unwrap();
    assert!(matches!(
        db.rename_player(&db.account(&name("Ann")).unwrap(), &name("BO")),
        Err(Error::AlreadyListed(_))
    ));
    db.rename_player(&db.account(&name("ann")).unwrap(), &name("Annie")).unwrap();
    db.remove_player(&db.account(&name("ANNIE")).unwrap()).unwrap();
    assert_eq!(board(db, ""), ["1 Annie"]);
    assert_eq!(db.load_game(id.id).unwrap().session.setup().names()[Side::First], "Annie");
    assert_eq!(db.players().unwrap().len(), 1);
}

#[test]
fn a_password_is_the_same_from_any_keyboard() {
    let (_home, db) = fresh();
    db.add_player(&name("Ann"), Password::new("sécret-word").as_ref()).unwrap();
    let opens = |text| db.account(&name("ANN")).unwrap().opens_with(Password::new(text).as_ref());
    assert_eq!(["", "guess", "se\u{301}cret-word"].map(opens), [false, false, true]);
}

#[test]
fn an_edited_leaderboard_is_kept_beside_the_new_one() {
    let (home, store) = fresh();
    let db = &store;
    let read = |file: &str| fs::read_to_string(home.path().join(file)).unwrap();
    let add = |who| {
        db.import_scores(&[score(who, 9, 0, None)], false).unwrap();
        db.refresh_csv()
    };
    assert_eq!(add("Ann"), [""; 0]);
    assert_eq!(add("Bo"), [""; 0]);
    for (number, who) in [(1, "Cy"), (2, "Di")] {
        fs::write(home.path().join("leaderboard.csv"), who).unwrap();
        let kept = format!("leaderboard.edited-{number}.csv");
        assert!(add(who)[0].contains(&kept));
        assert_eq!(read(&kept), who);
    }
    assert_eq!(read("leaderboard.csv").lines().count(), 5);
}

#[test]
fn a_file_that_is_not_ours_to_use_is_left_untouched() {
    type Spoil = fn(&std::path::Path);
    let spoilers: [(Spoil, &str); 5] = [
        (|path| fs::write(path, "x").unwrap(), "damaged"),
        (|path| fs::write(path, [7; 5000]).unwrap(), "damaged"),
        (
            |path| {
                let mut bytes = fs::read(path).unwrap();
                bytes[4096 * 6..4096 * 7].fill(0xff);
                fs::write(path, bytes).unwrap();
            },
            "damaged",
        ),
        (|path| run_sql(path, "PRAGMA application_id = 5"), "damaged"),
        (|path| run_sql(path, "PRAGMA user_version = 99"), "newer version"),
    ];
    for (spoil, words) in spoilers {
        let (home, store) = fresh();
        store.check_writable().unwrap();
        let path = home.path().join("namerace.db");
        spoil(&path);
        let before = fs::read(&path).unwrap();
        let outcome = store_in(&home).add_player(&name("Ann"), None);
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(words) && message.contains("namerace.db"), "{message}");
        assert!(fs::read(&path).unwrap() == before);
    }
}

fn run_sql(path: &std::path::Path, sql: &str) {
    rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_full_disk_and_a_lock_are_named_and_pass() {
    let (home, store) = fresh();
    let db = store.with_patience(Duration::ZERO);
    let many = vec![score("Ann", 1, 0, None); 500];
    let filled = db.write(|sql| {
        sql.pragma_update(None, "max_page_count", 1)?;
        many.iter().map(|score| scores::insert(sql, score, None)).sum::<Result<usize, _>>()
    });
    assert!(matches!(filled, Err(Error::Full(_))));

    let other = rusqlite::Connection::open(home.path().join("namerace.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(matches!(db.import_scores(&many, false), Err(Error::Locked(_))));
    drop(other);
    assert_eq!(db.import_scores(&many, false).unwrap(), 500);
}

#[cfg(unix)]
#[test]
fn the_files_are_private() {
    use std::os::unix::fs::PermissionsExt;
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("new");
    let store = Store::new(Some(Paths::within(&folder, &folder)));
    store.add_player(&name("Ann"), None).unwrap();
    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    for path in files.chain([folder.clone()]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn a_rename_cannot_put_one_player_in_both_seats() {
    let (_home, store) = fresh();
    let db = &store;
    let both = crate::play::Setup::new(RACE, name("Ann"), crate::play::Seat::Person(name("Bo")));
    db.add_game(&Session::new(both, Seed { value: 1, chosen: true }).unwrap()).unwrap();
    for (listed, other) in [("Ann", "bo"), ("Bo", "ann")] {
        db.add_player(&name(listed), None).unwrap();
        assert!(matches!(
            db.rename_player(&db.account(&name(listed)).unwrap(), &name(other)),
            Err(Error::OwnOpponent(..))
        ));
        db.remove_player(&db.account(&name(listed)).unwrap()).unwrap();
    }
}

#[test]
fn a_rewrite_that_was_killed_halfway_is_not_taken_for_an_edit() {
    let (home, db) = fresh();
    for who in ["Ann", "Bo", "Cy"] {
        db.import_scores(&[score(who, 9, 0, None)], false).unwrap();
        assert_eq!(db.refresh_csv(), [""; 0]);
        // Leave the database as if the process had died between the rename and recording it.
        run_sql(&home.path().join("namerace.db"), "UPDATE leaderboard_csv SET written = 0");
    }
    assert_eq!(fs::read(home.path().join("leaderboard.csv")).unwrap(), db.export().unwrap());
}

#[test]
fn a_csv_that_cannot_be_written_is_reported_and_leaves_nothing_behind() {
    let (home, db) = fresh();
    fs::create_dir(home.path().join("leaderboard.csv")).unwrap();
    db.import_scores(&[score("Ann", 9, 0, None)], false).unwrap();
    assert!(db.refresh_csv()[0].contains("not their CSV copy"));
    assert!(!home.path().join("leaderboard.edited-1.csv").exists());
    fs::remove_dir(home.path().join("leaderboard.csv")).unwrap();
    assert_eq!(db.refresh_csv(), [""; 0]);
    assert!(home.path().join("leaderboard.csv").is_file());
}

#[test]
fn a_game_outlives_the_deletion_or_replacement_of_its_file() {
    type Swap = fn(&std::path::Path, &[u8]);
    let swaps: [Swap; 2] = [
        |file, _| fs::remove_dir_all(file.parent().unwrap()).unwrap(),
        |file, older| fs::write(file, older).unwrap(),
    ];
    for swap in swaps {
        let (home, db) = fresh();
        let file = home.path().join("namerace.db");
        let mut game = session(RACE, 1);
        db.check_writable().unwrap();
        let older = fs::read(&file).unwrap();
        let place = db.add_game(&game).unwrap();
        assert_eq!(db.take_news(), None);

        swap(&file, &older);
        play_one(&mut game);
        let place = db.save_game(Some(place), &game, &[]).unwrap().place;
        assert!(db.take_news().unwrap().contains("deleted or replaced"));
        assert_eq!(db.load_game(place.id).unwrap().session.record(), game.record());
        assert_eq!(db.take_news(), None);
    }
}

const VERSION_1: &[u8] = include_bytes!("../../tests/fixtures/schema-1.db");

#[test]
fn version_1_leaves_wal_mode_with_what_its_log_held() {
    let (home, db) = fresh();
    let live = home.path().join("live.db");
    let file = home.path().join("namerace.db");
    fs::write(&live, VERSION_1).unwrap();
    let old = rusqlite::Connection::open(&live).unwrap();
    old.execute_batch("INSERT INTO players VALUES ('cy', 'Cy', NULL)").unwrap();
    fs::copy(&live, &file).unwrap();
    let log = fs::read(home.path().join("live.db-wal")).unwrap();
    assert!(!log.is_empty());
    fs::write(home.path().join("namerace.db-wal"), log).unwrap();

    assert_eq!(db.players().unwrap().len(), 4);
    // The header's two format bytes are 2 in WAL mode.
    assert_eq!(fs::read(&file).unwrap()[18..20], [1, 1]);
    assert!(!home.path().join("namerace.db-wal").exists());
}

#[test]
fn the_tactics_games_of_version_1_count_towards_skill() {
    let (home, db) = fresh();
    fs::write(home.path().join("namerace.db"), VERSION_1).unwrap();
    let graded = || db.careers().unwrap().iter().any(|career| career.skill().decisions > 0);
    assert!(!graded());
    db.catch_up_on_skill().unwrap();
    assert!(graded());
}

#[test]
fn skill_is_not_stored_for_a_game_from_a_replaced_file() {
    let (home, db) = fresh();
    let file = home.path().join("namerace.db");
    let place = db.add_game(&finished(THIN_ICE, 1)).unwrap();
    let loaded = db.load_game(place.id).unwrap();

    fs::remove_file(file).unwrap();
    let other = db.add_game(&finished(RACE, 1)).unwrap();
    assert_eq!(other.id, place.id);
    db.store_skill(&[(place, Some(loaded.session))]).unwrap();

    let count = "SELECT count(*) FROM skill";
    let rows: u32 = db.read(|sql| Ok(sql.query_row(count, [], |row| row.get(0))?)).unwrap();
    assert_eq!(rows, 0);
}

#[test]
fn version_1_is_read_where_it_cannot_be_upgraded() {
    let (home, db) = fresh();
    let file = home.path().join("namerace.db");
    fs::write(&file, VERSION_1).unwrap();
    // Unlike a read-only folder, this stops root too from making the side files.
    fs::create_dir(home.path().join("namerace.db-shm")).unwrap();
    assert!(db.check_writable().is_err());
    assert_eq!(db.players().unwrap().len(), 3);
    assert!(fs::read(&file).unwrap() == VERSION_1);
}

#[test]
fn a_long_export_has_every_score_once_and_in_order() {
    let (_home, db) = fresh();
    let scores: Vec<Score> = (0..5000).map(|n| score(&format!("P{n}"), n % 7, 0, None)).collect();
    db.import_scores(&scores, false).unwrap();
    let csv = String::from_utf8(db.export().unwrap()).unwrap();
    let names = csv.lines().skip(1).map(|line| line.split(',').next().unwrap());
    let ranked = db.scores(Rules::Classic, "", 0, 9999).unwrap().rows;
    assert!(names.eq(ranked.iter().map(|row| row.score.name.as_str())));
}
