//! A game with its dice and its history.

use super::{Chance, GameKind, Seed, Setup};
use crate::rules::{self, Choice, Event, Game, Input, Need, Side};

/// All that is needed to rebuild a game. Saving, resuming and replaying all use it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) setup: Setup,
    pub(crate) seed: Seed,
    /// How many coins, dice and decisions there have been.
    pub(crate) steps: usize,
    /// Both sides' decisions in order: true to erase or throw again.
    pub(crate) decisions: Vec<bool>,
    /// Who gave up after the last step.
    pub(crate) gave_up: Option<Side>,
    pub(crate) hinted: bool,
}

impl Record {
    /// Whether this is `earlier`, or `earlier` played on.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        let same_ending = self.steps == earlier.steps && self.gave_up == earlier.gave_up;
        self.seed == earlier.seed
            && self.steps >= earlier.steps
            && self.decisions.starts_with(&earlier.decisions)
            && (earlier.gave_up.is_none() || same_ending)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    record: Record,
    start: Game,
    game: Game,
    chance: Chance,
    /// Every input, with the number of events up to the end of it.
    inputs: Vec<(Input, usize)>,
    events: Vec<Event>,
}

impl Session {
    pub(crate) fn new(setup: Setup, seed: Seed) -> Result<Self, rules::Error> {
        let start = setup.variant.start()?;
        Ok(Self {
            record: Record {
                setup,
                seed,
                steps: 0,
                decisions: Vec::new(),
                gave_up: None,
                hinted: false,
            },
            game: start.clone(),
            start,
            chance: Chance::new(seed.value),
            inputs: Vec::new(),
            events: Vec::new(),
        })
    }

    /// Plays a record through the rules, which refuse one that no game could have left.
    pub(crate) fn restore(record: &Record) -> Result<Self, rules::Error> {
        let mut session = Self::new(record.setup.clone(), record.seed)?;
        let mut decisions = record.decisions.iter();
        for _ in 0..record.steps {
            let moved = session.draw()
                || decisions.next().is_some_and(|&bold| {
                    session.decide(session.game.choices()[usize::from(!bold)])
                });
            if !moved {
                return Err(rules::Error::Unexpected);
            }
        }
        if let Some(side) = record.gave_up {
            session.give_up(side);
        }
        session.record.hinted = record.hinted;
        let whole = session.record == *record;
        whole.then_some(session).ok_or(rules::Error::Unexpected)
    }

    /// Flips or rolls, and says whether that is what the game was waiting for.
    pub(crate) fn draw(&mut self) -> bool {
        let input = self.chance.draw(self.game.need());
        input.is_some_and(|input| self.apply(input))
    }

    /// Makes a choice, and says whether the game was waiting for it.
    pub(crate) fn decide(&mut self, choice: Choice) -> bool {
        self.apply(Input::Choice(choice))
    }

    pub(crate) fn give_up(&mut self, side: Side) -> bool {
        self.apply(Input::GiveUp(side))
    }

    /// Takes the next step, unless the game is over or waits for a person's decision.
    pub(crate) fn advance(&mut self) -> bool {
        match self.game.need() {
            Need::Decision(side) if self.setup().person(side).is_none() => {
                self.decide(self.setup().level.choose(&self.game, side))
            }
            _ => self.draw(),
        }
    }

    /// Whether a hint now would take the game off the leaderboard, which only DICEICLES has.
    pub(crate) fn hint_has_a_price(&self) -> bool {
        self.kind() == GameKind::Diceicles && !self.record.hinted
    }

    pub(crate) fn mark_hinted(&mut self) {
        self.record.hinted = true;
    }

    fn apply(&mut self, input: Input) -> bool {
        if self.game.step(input, |e| self.events.push(e)).is_err() {
            return false;
        }
        self.inputs.push((input, self.events.len()));
        if let Input::Choice(choice) = input {
            self.record.decisions.push(choice.is_bold());
        }
        match input {
            Input::GiveUp(side) => self.record.gave_up = Some(side),
            _ => self.record.steps += 1,
        }
        true
    }

    /// Whether the next step comes without being asked for: the die after a Name Race coin, or
    /// anything that the computer does.
    pub(crate) fn moves_by_itself(&self) -> bool {
        let mid_turn = self.kind() == GameKind::Race && matches!(self.game.need(), Need::Die(_));
        mid_turn || self.setup().computer_moves(&self.game)
    }

    /// The person whose decision the game is waiting for.
    pub(crate) fn decider(&self) -> Option<Side> {
        match self.game.need() {
            Need::Decision(side) => self.setup().person(side).map(|_| side),
            _ => None,
        }
    }

    /// Why a finished game of DICEICLES does not go on the leaderboard, if it does not.
    pub(crate) fn unranked_because(&self) -> Option<&'static str> {
        let won_by_person = self.game.winner().and_then(|side| self.setup().person(side));
        if self.record.gave_up.is_some() {
            Some("a player gave up")
        } else if won_by_person.is_none() {
            Some("the computer won")
        } else if self.record.seed.chosen {
            Some("the seed was chosen")
        } else {
            self.record.hinted.then_some("a hint was used")
        }
    }

    pub(crate) const fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) const fn setup(&self) -> &Setup {
        &self.record.setup
    }

    pub(crate) const fn kind(&self) -> GameKind {
        self.record.setup.variant.kind
    }

    pub(crate) const fn game(&self) -> &Game {
        &self.game
    }

    /// The number of inputs so far, giving up included.
    pub(crate) const fn len(&self) -> usize {
        self.inputs.len()
    }

    pub(crate) fn input(&self, step: usize) -> Option<Input> {
        self.inputs.get(step).map(|&(input, _)| input)
    }

    /// The events of the first `steps` inputs.
    pub(crate) fn events(&self, steps: usize) -> &[Event] {
        let done = &self.inputs[..steps.min(self.len())];
        &self.events[..done.last().map_or(0, |&(_, end)| end)]
    }

    /// The events of one input.
    pub(crate) fn events_of(&self, step: usize) -> &[Event] {
        &self.events(step + 1)[self.events(step).len()..]
    }

    /// The position before each input, and then the present one.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Game> {
        let mut inputs = self.inputs.iter();
        let next = move |game: &Game| inputs.next().map(|&(input, _)| game.after(input));
        std::iter::successors(Some(self.start.clone()), next)
    }

    /// The position after the first `steps` inputs.
    pub(crate) fn position(&self, steps: usize) -> Game {
        self.positions().nth(steps).unwrap_or_else(|| self.game.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::{VARIANTS, finished, play_one, session};

    #[test]
    fn a_game_restored_at_any_step_has_the_same_dice_to_come() {
        for variant in VARIANTS {
            let (whole, mut live) = (finished(variant, 7), session(variant, 7));
            while play_one(&mut live) {
                let mut restored = Session::restore(live.record()).unwrap();
                assert_eq!(restored.game(), live.game());
                assert!(whole.record().continues(restored.record()));
                while play_one(&mut restored) {}
                assert_eq!(restored.events, whole.events);
            }
        }
    }

    #[test]
    fn an_impossible_record_is_refused() {
        let good = finished(VARIANTS[1], 3).record().clone();
        let spoil: [fn(&mut Record); 4] = [
            |record| record.steps += 1,
            |record| record.decisions.clear(),
            |record| record.decisions.push(true),
            |record| record.gave_up = Some(Side::First),
        ];
        for spoil in spoil {
            let mut record = good.clone();
            spoil(&mut record);
            assert!(Session::restore(&record).is_err(), "{record:?}");
        }
    }
}
