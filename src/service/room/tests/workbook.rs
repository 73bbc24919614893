//! The record that a lesson leaves, read back from its workbook.

use calamine::{Data, Reader, Xlsx};

use super::*;
use crate::play::{lab::Action, testing::CHAIN};

const WEEK: u64 = 7 * 24 * 3600;

impl World {
    fn list(&self, names: &[&str]) {
        for who in names {
            self.store.add_player(&name(who), None).unwrap();
        }
    }

    fn workbook(&self, lesson: i64) -> Xlsx<std::io::BufReader<std::fs::File>> {
        let file = self.store.save_workbook(Some(lesson), None, self.clock.now().wall).unwrap();
        calamine::open_workbook(file).unwrap()
    }

    /// The first columns of each row under a sheet's headings.
    fn sheet(&self, lesson: i64, sheet: &str, columns: usize) -> Vec<String> {
        let range = self.workbook(lesson).worksheet_range(sheet).unwrap();
        let row = |cells: &[Data]| cells[..columns].iter().map(Data::to_string).collect::<Vec<_>>();
        range.rows().skip(1).map(|cells| row(cells).join("|")).collect()
    }

    fn tournament_lost_by(&mut self, loser: ClientId) {
        let plan = plan(DICEICLES, Duration::from_secs(600));
        self.host(HostRequest::StartTournament(plan)).unwrap();
        self.host(HostRequest::EndTournament).unwrap();
        self.play(loser, Move::GiveUp).unwrap();
    }
}

#[test]
fn everyone_on_the_list_has_a_row_and_an_earlier_lesson_stays_as_it_was() {
    let mut world = World::new();
    world.list(&["Zoë", "Łukasz", "Ann", "Bo"]);
    let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
    world.play_computer(ann).unwrap();
    world.tournament_lost_by(bo);
    world.join("Rude");
    world.host(HostRequest::Remove(name("Rude"))).unwrap();
    world.host(HostRequest::FinishLesson).unwrap();
    let first = [
        "Ann|present|1|1|0",
        "Bo|present|2|0|1",
        "Łukasz|absent|||",
        "Rude|removed||0|0",
        "Zoë|absent|||",
    ];
    assert_eq!(world.sheet(1, "Pupils", 5), first);
    let games = world.sheet(1, "Games", 9);
    assert!(games[0].ends_with("Ann|Computer||||unfinished|no"), "{games:?}");
    assert!(games[1].ends_with("|Ann|forfeit|yes"), "{games:?}");

    let mut world = world.restart_after(WEEK);
    world.list(&["Newcomer"]);
    world.store.remove_player(&world.account("Zoë")).unwrap();
    let ann = world.join("Ann");
    world.member(ann, MemberRequest::Visit(1)).unwrap();
    world.play(ann, Move::GiveUp).unwrap();
    world.host(HostRequest::FinishLesson).unwrap();
    assert_eq!(world.sheet(2, "Pupils", 5)[..2], ["Ann|present||0|1", "Bo|absent|||"]);
    assert_eq!(world.sheet(2, "Games", 1), ["1"]);
    assert_eq!(world.sheet(1, "Pupils", 5), first);
    assert_eq!(world.sheet(1, "Games", 9), games);
}

#[test]
fn a_lesson_that_nobody_ends_keeps_the_list_that_it_had() {
    let mut world = World::new();
    world.list(&["Ann", "Bo"]);
    world.join("Ann");
    let facts = |world: &World| world.store.class_facts(world.clock.now().wall).unwrap();
    assert!(facts(&world).is_in_lesson);
    world.clock.advance(Duration::from_secs(WEEK));
    assert!(!facts(&world).is_in_lesson && facts(&world).last_met.is_some());

    world.list(&["Newcomer"]);
    let world = world.restart().restart_after(WEEK);
    assert_eq!(world.sheet(1, "Pupils", 2), ["Ann|present", "Bo|absent"]);
    assert_eq!(world.store.lessons(world.clock.now().wall).unwrap().len(), 1);
}

#[test]
fn attendance_follows_a_name_that_is_mended_and_not_one_that_was_only_borrowed() {
    let mut world = World::new();
    world.list(&["Robert", "Sam", "Tia"]);
    world.join("Bobby");
    world.store.rename_guest(&world.account("Bobby"), &name("Robert")).unwrap();
    world.ask_for("Sam", "joker").1.unwrap();
    world.host(HostRequest::Release(name("Sam"))).unwrap();
    world.join("Tia");
    world.ask_for("Tia", "spare").1.unwrap_err();
    world.host(HostRequest::Decide(name("Tia"), true)).unwrap();
    world.host(HostRequest::FinishLesson).unwrap();
    assert_eq!(world.sheet(1, "Pupils", 2), ["Robert|present", "Sam|absent", "Tia|present"]);
}

#[test]
fn the_host_is_neither_a_pupil_nor_an_absentee() {
    let mut world = World::new();
    world.ask(HOST, Request::Join(world.account("Teacher"))).unwrap();
    world.ask(HOST, Request::Leave).unwrap();
    world.host(HostRequest::FinishLesson).unwrap();
    world.join("Ann");
    world.host(HostRequest::FinishLesson).unwrap();
    assert_eq!(world.sheet(1, "Pupils", 2), ["Teacher|host"]);
    assert_eq!(world.store.lessons(world.clock.now().wall).unwrap()[1].listed, 0);
    assert_eq!(world.sheet(2, "Pupils", 2), ["Ann|present"]);
    assert_eq!(world.store.class_facts(world.clock.now().wall).unwrap().pupils, 1);
}

#[test]
fn a_second_tournament_loses_none_of_the_first() {
    let mut world = World::new();
    let [ann, bo] = ["Ann", "Bo"].map(|who| world.join(who));
    world.tournament_lost_by(bo);
    world.tournament_lost_by(ann);
    world.host(HostRequest::FinishLesson).unwrap();
    assert_eq!(world.sheet(1, "Pupils", 8), ["Ann|present|2|1|1||0|1", "Bo|present|1|1|1||1|0"]);
    assert_eq!(world.sheet(1, "Tournaments", 4)[..2], ["1|DICEICLES|1|Ann", "1|DICEICLES|2|Bo"]);
}

#[test]
fn accuracy_is_the_statistics_own_and_a_name_is_only_text() {
    let mut world = World::new();
    world.list(&["007", "=1+1", "_x0041_"]);
    let ann = world.join("Ann");
    world.member(ann, MemberRequest::PlayComputer(CHAIN, Level::Easy)).unwrap();
    while !world.table(ann).is_over() {
        let game = world.table(ann).session.game();
        let is_decision = matches!(game.need(), crate::rules::Need::Decision(_));
        let wanted = if is_decision { Move::Choose(game.legal_inputs()[1]) } else { Move::Roll };
        world.play(ann, wanted).unwrap();
    }
    let pupils = world.workbook(1).worksheet_range("Pupils").unwrap();
    let names: Vec<_> = pupils.rows().skip(1).map(|row| row[0].clone()).collect();
    assert_eq!(names, ["007", "=1+1", "_x0041_", "Ann"].map(|name| Data::String(name.into())));
    let accuracy = world.store.careers().unwrap()[0].skill().accuracy().unwrap();
    assert_eq!(pupils[(4, 5)], Data::Float(accuracy.into()));
}

#[test]
fn each_experiment_with_trials_has_a_sheet_of_tallies_beside_the_theory() {
    let mut world = World::new();
    let [ann, bo] = ["Rude", "=Bo"].map(|who| world.join(who));
    world.start_lab("dice").unwrap();
    world.start_lab("coins --count 2").unwrap();
    world.act(ann, Action::Predict(1)).unwrap();
    world.act(ann, Action::Roll(30)).unwrap();
    world.act(bo, Action::Roll(10)).unwrap();
    let own = world.views[&bo].lab.clone().unwrap().own.unwrap().results;
    world.start_lab("coins --count 2").unwrap();
    world.act(bo, Action::Roll(1)).unwrap();
    world.host(HostRequest::FinishLesson).unwrap();
    world.store.rename_player(&world.account("Rude"), &name("Ann")).unwrap();
    world.store.remove_player(&world.account("Ann")).unwrap();

    assert_eq!(world.workbook(1).sheet_names(), ["Pupils", "Games", "Lab 1 coins", "Lab 2 coins"]);
    let rows = world.sheet(1, "Lab 1 coins", 7);
    let [none, one, two] = own.counts[..] else { panic!("{own:?}") };
    assert_eq!(rows[0], format!("=Bo||10|{}|{none}|{one}|{two}", own.mean.unwrap()));
    assert!(rows[1].starts_with("Ann|1|30|") && rows[3].starts_with("The class||40|"), "{rows:?}");
    assert_eq!(rows[4], "Expected||40|1|10|20|10");
    assert_eq!(rows[6], "Probability|||1|0.25|0.5|0.25");

    let mut world = world.restart_after(WEEK);
    world.join("=Bo");
    assert_eq!(world.workbook(2).sheet_names(), ["Pupils", "Games"]);
}
