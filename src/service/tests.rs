use std::fs;

use tempfile::TempDir;

use super::*;
use crate::{
    data::Password,
    play::{
        GameKind, Level, Variant,
        testing::{RACE, THIN_ICE, name},
    },
    rules::{Choice, Input, Side},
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

fn begin(service: &Service, variant: Variant, who: &str) -> ActiveGame {
    service.begin(variant, Level::Easy, proof(service, who, "", TO_RACE), None, None).unwrap()
}

fn save(service: &Service, game: &mut ActiveGame) -> Update {
    let outcome = service.save(&game.handle, game.session());
    game.table.note_save(outcome)
}

/// Takes one step, with Bo deciding as the normal level does.
fn play_one(table: &mut Table) {
    if !table.advance() {
        let choice = Level::Normal.choose(table.session().game(), Side::First).unwrap();
        table.play(Side::First, Move::Choose(choice)).unwrap();
    }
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
    let mut active = service.begin(RACE, Level::Easy, first, Some(second.clone()), None).unwrap();
    assert_eq!(save(&service, &mut active), Update::PlayOn);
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
    for fault in faults {
        let (home, service) = fresh();
        let file = home.path().join("namerace.db");
        let sound = fs::read(&file).unwrap();
        fault(&file);
        let mut active = begin(&service, RACE, "Ann");
        fs::write(&file, sound).unwrap();
        assert_ne!(save(&service, &mut active), Update::PlayOn);
        let mut again = service.rematch(&active, None).unwrap();
        assert_ne!(save(&service, &mut again), Update::PlayOn);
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
    let (bo, mut active) = (proof(&service, "Bo", "", Entry::Manage), begin(&service, RACE, "Bo"));
    save(&service, &mut active);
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
    assert!(matches!(save(&service, &mut active), Update::Stop(_)));
}

/// A stored game at Bo's first decision, and a second copy of it.
fn two_copies(service: &Service) -> [ActiveGame; 2] {
    let mut live = begin(service, THIN_ICE, "Bo");
    while live.table.advance() {}
    save(service, &mut live);
    [live, service.resume(1, vec![proof(service, "Bo", "", Entry::Return)]).unwrap()]
}

#[test]
fn a_second_copy_learns_nothing_without_marking_the_stored_game() {
    let (_home, service) = fresh();
    let [mut live, mut second] = two_copies(&service);
    live.table.play(Side::First, Move::Choose(Input::Choice(Choice::Bank))).unwrap();
    save(&service, &mut live);

    for input in [Input::GiveUp(Side::First), Input::Choice(Choice::Throw)] {
        let mut second = second.clone();
        second.table.play(Side::First, Move::Choose(input)).unwrap();
        assert!(matches!(save(&service, &mut second), Update::Stop(_)));
        assert_eq!(second.table.seed(), None);
    }
    second.table.play(Side::First, Move::Hint).unwrap();
    assert!(!second.table.may_show_hint());
    save(&service, &mut second);
    play_one(&mut live.table);
    save(&service, &mut live);
    assert!(second.table.may_show_hint() && live.session().is_hinted());
}

#[test]
fn while_saves_fail_a_resumed_game_stops_and_a_new_one_keeps_its_secrets() {
    let (home, service) = fresh();
    let [mut live, mut second] = two_copies(&service);
    let other = lock_database(&home);
    play_one(&mut second.table);
    assert!(matches!(save(&service, &mut second), Update::Stop(_)));

    live.table.play(Side::First, Move::Hint).unwrap();
    assert!(matches!(save(&service, &mut live), Update::Warn(_)));
    live.table.play(Side::First, Move::Choose(Input::GiveUp(Side::First))).unwrap();
    assert_eq!(save(&service, &mut live), Update::PlayOn);
    assert!(!live.table.may_show_hint() && live.table.seed().is_none());

    assert!(service.retry_saves().is_some());
    drop(other);
    assert!(service.retry_saves().is_none());
    assert_eq!(service.game(1).unwrap().session.record(), live.session().record());
}
