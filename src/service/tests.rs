use std::fs;

use tempfile::TempDir;

use super::*;
use crate::{
    data::{Move, Password, TableView},
    play::{
        GameKind, Level, Variant,
        testing::{RACE, THIN_ICE, name},
    },
    rules::{Choice, Input},
};

fn copy_in(home: &TempDir) -> Service {
    Service::seeded(Some(Paths::within(home.path(), home.path())), Duration::ZERO, 1)
}

/// Ann has the password "tulip", and Bo has none.
fn fresh() -> (TempDir, Service) {
    let home = tempfile::tempdir().unwrap();
    let service = copy_in(&home);
    service.store.add_player(&name("Ann"), Password::new("tulip").as_ref()).unwrap();
    service.add_player(&name("Bo")).unwrap();
    (home, service)
}

const TO_RACE: Entry = Entry::Play(GameKind::Race);

fn proof(service: &Service, who: &str, password: &str, entry: Entry) -> Proof {
    match service.sign_in(&name(who), Password::new(password).as_ref(), entry).unwrap() {
        Admission::Admitted(proof) => proof,
        refusal => panic!("{refusal:?}"),
    }
}

fn begin(service: &Service, variant: Variant, who: &str) -> TableView {
    service.begin(variant, Level::Easy, proof(service, who, "", TO_RACE), None, None).unwrap()
}

fn keep(service: &Service, table: &TableView) -> TableView {
    service.keep_game(table.id).unwrap().unwrap()
}

fn play(service: &Service, table: &TableView, wanted: Move) -> TableView {
    service.play(table, wanted).unwrap().unwrap()
}

fn has_stopped(answer: TableAnswer) -> bool {
    matches!(answer, Err(Error::CannotGoOn(_)))
}

fn lock_database(home: &TempDir) -> rusqlite::Connection {
    let other = rusqlite::Connection::open(home.path().join("namerace.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    other
}

#[test]
fn a_password_is_needed_under_any_spelling_and_is_stored_hashed() {
    let (home, service) = fresh();
    for (who, password) in
        [("ANN", ""), ("Ann", "guess"), ("Ann\u{200b}", ""), ("A\u{ad}nn\u{a0}", "")]
    {
        let admission = service.sign_in(&name(who), Password::new(password).as_ref(), TO_RACE);
        assert!(matches!(admission, Ok(Admission::NeedsPassword(_))), "{who:?}");
    }
    assert_eq!(proof(&service, "ann", "tulip", TO_RACE).name().as_str(), "Ann");
    let file =
        String::from_utf8_lossy(&fs::read(home.path().join("namerace.db")).unwrap()).into_owned();
    assert!(file.contains("$argon2id$") && !file.contains("tulip"));
}

#[test]
fn no_way_in_takes_a_name_that_passes_for_another() {
    let (_home, service) = fresh();
    let bo = proof(&service, "Bo", "", Entry::Manage);
    for twin in ["\u{410}nn", "Ann\u{200d}", "\u{421}omputer", "\u{2800}"].map(name) {
        assert!(service.sign_in(&twin, None, TO_RACE).is_err(), "{twin:?}");
        assert!(service.add_player(&twin).is_err() && service.rename_player(&bo, &twin).is_err());
        assert!(service.store.import_players(&[(twin, None)], false, |_| {}).is_err());
    }
    assert!(matches!(service.add_player(&name("Ann\u{2060}")), Err(Error::AlreadyListed(_))));
    let [first, second] = ["Cy", "\u{421}y"].map(|who| proof(&service, who, "", TO_RACE));
    assert!(matches!(
        service.begin(RACE, Level::Easy, first, Some(second), None),
        Err(Error::BothSeats(_))
    ));
}

#[test]
fn twins_that_are_already_stored_both_survive() {
    let (home, service) = fresh();
    let old = lock_database(&home);
    old.execute_batch("INSERT INTO players (name_key, name, password) VALUES ('bo\u{200b}', 'Bo\u{200b}', NULL); COMMIT")
        .unwrap();
    let [first, second] = ["Bo", "Bo\u{200b}"].map(|who| proof(&service, who, "", TO_RACE));
    let table = service.begin(RACE, Level::Easy, first, Some(second.clone()), None).unwrap();
    assert!(!keep(&service, &table).is_unsaved);
    service.rename_player(&second, &name("Bob")).unwrap();
    assert_eq!(service.game(1).unwrap().session.setup().names().0, ["Bo", "Bob"]);
    let twin = service.sign_in(&name("Bob\u{200b}"), None, Entry::Manage).unwrap();
    assert!(matches!(twin, Admission::Unlisted(_)));
}

#[test]
fn a_game_begun_without_sign_in_is_never_stored() {
    type Fault = fn(&std::path::Path);
    let faults: [Fault; 2] =
        [|file| fs::write(file, "damaged").unwrap(), |file| fs::remove_file(file).unwrap()];
    for (fault, is_rematch) in faults.into_iter().flat_map(|one| [(one, false), (one, true)]) {
        let (home, service) = fresh();
        let file = home.path().join("namerace.db");
        let sound = fs::read(&file).unwrap();
        fault(&file);
        let table = begin(&service, RACE, "Ann");
        fs::write(&file, sound).unwrap();
        let table =
            if is_rematch { service.rematch(table.id, None).unwrap().unwrap() } else { table };
        let kept = service.keep_game(table.id);
        assert!(kept.ok().flatten().is_none_or(|table| table.is_unsaved));
        assert_eq!(service.games(None, 0, 9).unwrap().total, 0);
    }
}

#[test]
fn a_lock_is_no_reason_to_skip_a_password() {
    let (home, service) = fresh();
    let other = rusqlite::Connection::open(home.path().join("namerace.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert!(matches!(service.sign_in(&name("Ann"), None, TO_RACE), Err(Error::Locked(_))));
}

#[test]
fn a_sign_in_lapses_when_another_copy_sets_a_password() {
    let (home, service) = fresh();
    let (bo, table) = (proof(&service, "Bo", "", Entry::Manage), begin(&service, RACE, "Bo"));
    keep(&service, &table);
    let other = copy_in(&home);
    other
        .set_password(&proof(&other, "Bo", "", Entry::Manage), Password::new("rose").as_ref())
        .unwrap();

    let attempts = [
        service.set_password(&bo, None),
        service.remove_player(&bo),
        service.rename_player(&bo, &name("Cy")).map(drop),
        service.delete_game(1, std::slice::from_ref(&bo)),
        service.resume(1, vec![bo.clone()]).map(drop),
        service.resume(1, vec![proof(&service, "Di", "", Entry::Return)]).map(drop),
    ];
    assert!(
        attempts.iter().all(|attempt| matches!(attempt, Err(Error::Lapsed(_)))),
        "{attempts:?}"
    );
    assert!(has_stopped(service.play(&table, Move::Roll)));
}

/// A stored game at Bo's first decision.
fn at_a_decision(service: &Service) -> TableView {
    let mut table = begin(service, THIN_ICE, "Bo");
    while table.session.decider().is_none() {
        table = play(service, &table, Move::Roll);
    }
    table
}

/// Another copy of the program, which has resumed game 1.
fn second_copy(home: &TempDir) -> (Service, TableView) {
    let other = copy_in(home);
    let table = other.resume(1, vec![proof(&other, "Bo", "", Entry::Return)]).unwrap();
    (other, table)
}

const BANK: Move = Move::Choose(Input::Choice(Choice::Bank));

#[test]
fn a_second_copy_learns_nothing_without_marking_the_stored_game() {
    let (home, service) = fresh();
    let live = at_a_decision(&service);
    let [gives_up, throws, asks] = [(); 3].map(|()| second_copy(&home));
    let live = play(&service, &live, BANK);

    let throw = Move::Choose(Input::Choice(Choice::Throw));
    for ((copy, table), wanted) in [(gives_up, Move::GiveUp), (throws, throw)] {
        assert!(has_stopped(copy.play(&table, wanted)));
        assert!(has_stopped(copy.play(&table, BANK)), "a game that has stopped stays so");
        let shown = copy.table(table.id).unwrap();
        assert_eq!((shown.session.game(), shown.seed), (table.session.game(), None));
    }
    assert!(play(&asks.0, &asks.1, Move::Hint).session.is_hinted());
    assert!(play(&service, &live, Move::Roll).session.is_hinted());
}

#[test]
fn while_saves_fail_a_resumed_game_stops_and_a_new_one_keeps_its_secrets() {
    let (home, service) = fresh();
    let live = at_a_decision(&service);
    let (copy, second) = second_copy(&home);
    let other = lock_database(&home);
    assert!(has_stopped(copy.play(&second, BANK)));

    assert!(service.play(&live, Move::Hint).unwrap_err().to_string().contains("no hint until"));
    let over = play(&service, &live, Move::GiveUp);
    assert!(over.is_over() && over.is_unsaved && !over.session.is_hinted() && over.seed.is_none());
    assert_eq!(service.take_news().len(), 1, "the warning is given once");

    // The failed save outlasts the next game.
    begin(&service, RACE, "Bo");
    assert!(service.retry_saves().is_some());
    drop(other);
    assert!(service.retry_saves().is_none());
    assert_eq!(service.game(1).unwrap().session.record(), over.session.record());
}

#[test]
fn a_view_has_no_dice_to_come_and_a_repeated_move_does_nothing() {
    let (_home, service) = fresh();
    let start = begin(&service, RACE, "Bo");
    let [once, twice] = [(); 2].map(|()| play(&service, &start, Move::Roll));
    assert_eq!([&once, &twice].map(|table| table.session.history().len()), [2, 2]);
    assert_eq!((once.seed, once.session.seed().value), (None, 0));
    assert!(!play(&service, &start, Move::Hint).session.is_hinted());
    let stored = service.game(1).unwrap().session;
    assert_eq!(play(&service, &once, Move::GiveUp).seed, Some(stored.seed().value));
}

#[test]
fn a_game_goes_on_when_the_disk_never_answers_and_is_stored_once_when_it_does() {
    let (home, _) = fresh();
    let paths = Paths::within(home.path(), home.path());
    let mut service = Service::seeded(Some(paths), Duration::from_secs(600), 1);
    let mut table = begin(&service, RACE, "Bo");
    let other = lock_database(&home);
    service.save_timeout = Duration::ZERO;
    for _ in 0..3 {
        table = play(&service, &table, Move::Roll);
    }
    assert!(table.is_unsaved && table.session.history().len() == 6);
    assert_eq!(service.take_news(), ["playing without saving: the disk is not answering"]);

    drop(other);
    service.save_timeout = Duration::MAX;
    assert!(!service.leave_table(table.id).unwrap().unwrap().is_unsaved);
    assert_eq!(service.games(None, 0, 9).unwrap().total, 1);
    assert_eq!(service.game(1).unwrap().session.history().len(), 6);
}

#[test]
fn practice_is_never_stored_and_leaves_its_game_open_for_a_rematch() {
    let (_home, service) = fresh();
    let over = play(&service, &at_a_decision(&service), Move::GiveUp);
    let practice = service.practise(&over.session, 0).unwrap();
    let practice = play(&service, &play(&service, &practice, Move::Roll), Move::GiveUp);
    assert_eq!((practice.game, practice.seed, practice.is_unsaved), (None, None, false));
    assert_eq!(service.games(None, 0, 9).unwrap().total, 1);
    // A table that has been closed says so, but the last result still has its rematch.
    begin(&service, RACE, "Bo");
    assert!(has_stopped(service.play(&practice, Move::Roll)));
    assert_eq!(service.rematch(over.id, None).unwrap().unwrap().session.series().0, [0, 1]);
}
