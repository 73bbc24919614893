//! Seeded games for the tests of every layer.

use std::time::{Duration, Instant};

use super::{GameKind, Level, PlayerName, Seat, Seed, Session, Setup, Variant, tournament::Plan};
use crate::rules::{BoardSize, Rules, chain::Rounds};

pub const RACE: Variant = variant(GameKind::Race, Rules::Classic, 6);
pub const ERASERS: Variant = variant(GameKind::Race, Rules::Tactics, 6);
pub const DICEICLES: Variant = variant(GameKind::Diceicles, Rules::Classic, 6);
pub const THIN_ICE: Variant = variant(GameKind::Diceicles, Rules::Tactics, 6);
pub const CHAIN: Variant = variant(GameKind::Chain, Rules::Classic, 6);
pub const VARIANTS: [Variant; 5] = [RACE, ERASERS, DICEICLES, THIN_ICE, CHAIN];

pub const fn variant(kind: GameKind, rules: Rules, spots: u8) -> Variant {
    let Ok(size) = BoardSize::new(spots) else { panic!("not a board size") };
    Variant { kind, rules, size, rounds: Rounds::Three }
}

/// A tournament with no hard stop.
pub const fn plan(variant: Variant, length: Duration) -> Plan {
    Plan { variant, length, has_hard_stop: false }
}

pub fn name(text: &str) -> PlayerName {
    text.parse().unwrap()
}

/// Ann against the perfect computer.
pub fn setup(variant: Variant) -> Setup {
    Setup::new(variant, name("Ann"), Seat::Computer(Level::Perfect))
}

/// A game that counts as having a fresh seed.
pub fn session(variant: Variant, value: u64) -> Session {
    Session::new(setup(variant), Seed { value, chosen: false }).unwrap()
}

/// Takes one step, with people deciding as the normal level does.
pub fn play_one(session: &mut Session) -> bool {
    match session.decider() {
        Some(side) => {
            let choice = Level::Normal.choose(session.game(), side).unwrap();
            session.submit(side, choice).is_ok()
        }
        None => session.advance(),
    }
}

pub fn finished(variant: Variant, seed: u64) -> Session {
    let mut session = session(variant, seed);
    while play_one(&mut session) {}
    session
}

/// The first seed that gives a finished game of the wanted sort.
pub fn seed_where(variant: Variant, wanted: impl Fn(&Session) -> bool) -> u64 {
    (0..10_000).find(|&seed| wanted(&finished(variant, seed))).unwrap()
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// Polls until something holds. Only a failing test waits for as long as the deadline.
#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}
