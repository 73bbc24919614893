//! The public library, used as another program would use it.

#![cfg(test)]

mod layers;
mod odds;
mod rules;

use namerace::rules::{BoardSize, Choice, Event, Game, Input, Need, Rules, Side};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

fn race(spots: u8, rules: Rules) -> Game {
    Game::race(BoardSize::new(spots).unwrap(), rules).unwrap()
}

fn any_game() -> impl Strategy<Value = Game> {
    prop_oneof![
        3 => (1..=12_u8).prop_map(|spots| race(spots, Rules::Classic)),
        1 => (13..=200_u8).prop_map(|spots| race(spots, Rules::Classic)),
        4 => (2..=20_u8).prop_map(|spots| race(spots, Rules::Tactics)),
        3 => Just(Game::diceicles(Rules::Classic)),
        4 => Just(Game::diceicles(Rules::Tactics)),
        2 => (4..=6_u8).prop_map(|side| Game::chain(side).unwrap()),
    ]
}

fn play(game: &mut Game, inputs: impl IntoIterator<Item = Input>) -> Vec<Event> {
    let mut events = Vec::new();
    for input in inputs {
        game.step(input, |event| events.push(event)).unwrap();
    }
    events
}

/// Takes one legal input for each pick, until the picks or the game run out.
fn walk(mut game: Game, picks: &[u16], mut visit: impl FnMut(&Game, &[Event])) -> Game {
    for &pick in picks {
        let inputs = game.legal_inputs();
        let Some(index) = usize::from(pick).checked_rem(inputs.len()) else { break };
        let events = play(&mut game, [inputs[index]]);
        visit(&game, &events);
    }
    game
}
