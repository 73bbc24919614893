//! A whole lesson: thirty guests at a person's pace, some late and some leaving.

use std::ops::Range;

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    play::{Finish, GameKind, testing::variant, tournament::Plan},
    rules::{Rules, chain::Rounds},
};

/// The seconds that a pupil takes over a choice.
const THINKING: Range<u64> = 2..9;
/// The seconds that a screen takes to show a coin, a die and a name.
const SHOWING_A_TURN: u64 = 1;

struct Pupil {
    name: String,
    /// The seconds of the lesson during which they are connected.
    stay: Range<u64>,
    client: Option<ClientId>,
    /// The position that they are thinking about, and when they will move.
    plan: Option<((TableId, usize), u64)>,
    /// How many steps of their game they had seen at their last move.
    seen: usize,
}

impl Pupil {
    fn act(&mut self, world: &mut World, second: u64, dice: &mut StdRng) {
        if second == self.stay.start {
            self.client = Some(world.join(&self.name));
        }
        if second == self.stay.end {
            world.handle(Command::Disconnect(self.client.take().unwrap()));
        }
        let Some(client) = self.client else { return };
        let Some(table) = world.views[&client].table.clone().filter(TableView::is_own_turn) else {
            return;
        };
        let steps = table.session.history().len();
        let position = (table.id, steps);
        match self.plan {
            Some((planned, due)) if planned == position && due <= second => {
                let choice = Level::Easy.choose(table.session.game(), table.seat.unwrap());
                world.play(client, Move::Choose(choice.unwrap())).unwrap();
                self.seen = steps;
            }
            Some((planned, _)) if planned == position => {}
            _ => {
                let turns = (steps.saturating_sub(self.seen) as u64 / 3).clamp(1, 3);
                self.plan =
                    Some((position, second + turns * SHOWING_A_TURN + dice.random_range(THINKING)));
            }
        }
    }
}

/// Returns the world when the tournament is over, and how many seconds that took.
fn run_lesson(pupils: &mut [Pupil], seed: u64) -> (World, u64) {
    let clock = TestClock::new();
    // The room's dice are seeded from its clock.
    clock.advance(Duration::from_secs(seed));
    let mut world = World::within(tempfile::tempdir().unwrap(), clock);
    let mut dice = StdRng::seed_from_u64(seed);
    let variant = variant(GameKind::Chain, Rules::Classic, 5).with(None, Some(Rounds::One));
    for second in 0..3600 {
        for pupil in pupils.iter_mut() {
            pupil.act(&mut world, second, &mut dice);
        }
        if second == 0 {
            let plan = Plan { variant, length: Duration::from_secs(600), has_hard_stop: true };
            world.host(HostRequest::StartTournament(plan)).unwrap();
        }
        if world.views[&HOST].running().is_none() {
            return (world, second);
        }
        world.wait(1);
    }
    panic!("the tournament never ends");
}

fn pupils(stays: impl IntoIterator<Item = Range<u64>>) -> Vec<Pupil> {
    let pupil = |(number, stay)| Pupil {
        name: format!("Pupil {number}"),
        stay,
        client: None,
        plan: None,
        seen: 0,
    };
    stays.into_iter().enumerate().map(pupil).collect()
}

/// Each game's opponent, in order.
fn opponents<'a>(world: &'a World, who: &str) -> Vec<&'a PlayerName> {
    let bouts = &world.room.arena.as_ref().unwrap().tournament.bouts;
    bouts.iter().filter_map(|bout| bout.opponent_of(&name(who))).collect()
}

/// `NAMERACE_LESSONS=50 cargo test lesson` tries more.
fn seeds() -> Range<u64> {
    0..std::env::var("NAMERACE_LESSONS").map_or(1, |count| count.parse().unwrap())
}

#[test]
fn ten_minutes_for_thirty_people_end_in_eleven_with_four_games_each() {
    const WHOLE: Range<u64> = 0..u64::MAX;
    for seed in seeds() {
        let late_or_leaving = [20..u64::MAX, 45..u64::MAX, 200..u64::MAX, 0..130, 0..400, 0..590];
        let mut class = pupils(std::iter::repeat_n(WHOLE, 24).chain(late_or_leaving));
        let (world, seconds) = run_lesson(&mut class, seed);
        assert!((600..=660).contains(&seconds), "{seconds} s");

        let games = world.store.games(0, 999).unwrap().rows;
        let standings = world.tournaments()[0].standings();
        assert_eq!(*world.views[&HOST].tournament.as_ref().unwrap().standings, standings);
        assert_eq!(standings.len(), 30);
        for entrant in &standings {
            let own =
                games.iter().filter_map(|game| Some((game.setup.side_of(&entrant.name)?, game)));
            let (won, lost): (Vec<_>, Vec<_>) =
                own.partition(|(side, game)| game.winner.unwrap() == *side);
            let forfeits = lost.iter().filter(|(_, game)| game.finish == Finish::Forfeit).count();
            assert_eq!(
                [entrant.won, entrant.lost, entrant.lost_by_forfeit].map(|count| count as usize),
                [won.len(), lost.len(), forfeits]
            );
        }
        let counts: Vec<usize> =
            class[..24].iter().map(|pupil| opponents(&world, &pupil.name).len()).collect();
        assert!(counts.iter().all(|&count| count >= 4), "{counts:?}");
        for pupil in &class {
            assert!(opponents(&world, &pupil.name).windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}

#[test]
fn four_people_never_meet_twice_running() {
    for seed in seeds() {
        let mut class = pupils(std::iter::repeat_n(0..u64::MAX, 4));
        let (world, _) = run_lesson(&mut class, seed);
        for pupil in &class {
            let met = opponents(&world, &pupil.name);
            assert!(met.len() >= 3 && met.windows(2).all(|pair| pair[0] != pair[1]), "{met:?}");
        }
    }
}
