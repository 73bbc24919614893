//! The DICEICLES scorecard, filled in from events.

use crate::rules::{BySide, Event, Side, Throw, diceicles::ROUNDS};

#[derive(Debug, Default)]
pub(crate) struct Scorecard {
    /// What each round added, after the floor at 0, so that a row adds up to its total.
    pub(crate) rounds: BySide<[Option<i16>; ROUNDS as usize]>,
    /// The latest pair of Sudden Death dice.
    pub(crate) duel: BySide<Option<u8>>,
    /// The latest turn in which a die has landed.
    pub(crate) turn: Option<Turn>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) side: Side,
    pub(crate) throw: Throw,
    /// The pot that was lost, if the ice cracked.
    pub(crate) cracked: Option<u16>,
    /// The total before, and the turn's worth, once it is over.
    pub(crate) scored: Option<(u16, i16)>,
}

impl Scorecard {
    pub(crate) fn note(&mut self, event: Event) {
        match event {
            Event::Landed { side, face, .. } => {
                let so_far = self.turn.map_or(Throw::NONE, |turn| turn.throw);
                let throw = so_far.with(face);
                self.turn = Some(Turn { side, throw, cracked: None, scored: None });
            }
            Event::Cracked { pot, .. } => {
                if let Some(turn) = &mut self.turn {
                    turn.cracked = Some(pot);
                }
            }
            Event::TurnScored { round, worth, before, .. } => {
                if let Some(turn) = &mut self.turn {
                    turn.scored = Some((before, worth));
                    let added = worth.max(-before.cast_signed());
                    self.rounds[turn.side][usize::from(round - 1)] = Some(added);
                }
            }
            Event::Duelled { side, face } => {
                if self.duel[side].is_some() {
                    self.duel = BySide::default();
                }
                self.duel[side] = Some(face);
            }
            _ => {}
        }
    }
}
