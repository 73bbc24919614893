//! DICEICLES.

use super::{Break, BySide, Choice, Error, Event, Input, Need, Position, Rules, Side, Throw};

pub(crate) const ROUNDS: u8 = 5;
pub(crate) const TURNS: u8 = 2 * ROUNDS;
pub(crate) const SIDES: u8 = 6;
/// On thin ice the pot is banked after this many even throws.
pub(crate) const THIN_ICE_THROWS: u8 = 3;

/// The most throws that one turn can hold.
pub(crate) const fn throws_a_turn(rules: Rules) -> u8 {
    match rules {
        Rules::Classic => 1,
        Rules::Tactics => THIN_ICE_THROWS,
    }
}

/// The highest five-round total.
pub(crate) const fn highest_total(rules: Rules) -> u16 {
    Throw::BEST as u16 * (throws_a_turn(rules) * ROUNDS) as u16
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Thin ice: the coin has yet to pick who leads.
    Flip,
    Roll,
    Decide,
    /// Sudden Death, with the leader's face once it has landed.
    Duel(Option<u8>),
    /// `sudden_death` is the deciding face, or 0.
    Over {
        winner: Side,
        sudden_death: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diceicles {
    rules: Rules,
    /// Who throws first in every round.
    leader: Side,
    turns: u8,
    totals: BySide<u16>,
    /// The dice of an unfinished throw.
    throw: Throw,
    pot: u16,
    /// How many throws are in the pot.
    potted: u8,
    /// Whether Sudden Death has had a tie. Only its first pair of dice starts a new round.
    has_tied: bool,
    phase: Phase,
}

impl Diceicles {
    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            leader: Side::First,
            turns: 0,
            totals: BySide::default(),
            throw: Throw::NONE,
            pot: 0,
            potted: 0,
            has_tied: false,
            phase: match rules {
                Rules::Classic => Phase::Roll,
                Rules::Tactics => Phase::Flip,
            },
        }
    }

    /// The position after `turns` turns, with the first side throwing first.
    pub(crate) fn at(rules: Rules, turns: u8, totals: BySide<u16>) -> Self {
        let mut game = Self { turns: turns.min(TURNS), totals, ..Self::new(rules) };
        game.open_turn(|_| {});
        game
    }
}

impl Position for Diceicles {
    #[inline]
    fn need(&self) -> Need {
        match self.phase {
            Phase::Flip => Need::Coin,
            Phase::Roll | Phase::Duel(_) => Need::Die(SIDES),
            Phase::Decide => Need::Decision(self.thrower()),
            Phase::Over { .. } => Need::Nothing,
        }
    }

    #[inline(always)]
    fn step(&mut self, input: Input, mut report: impl FnMut(Event)) -> Result<(), Error> {
        match (self.phase, input) {
            (Phase::Flip, Input::Coin(side)) => {
                self.leader = side;
                self.phase = Phase::Roll;
                report(Event::Leads { side });
            }
            (Phase::Roll, Input::Die(face @ 1..=SIDES)) => self.roll(face, report),
            (Phase::Decide, Input::Choice(Choice::Bank)) => self.bank(report),
            (Phase::Decide, Input::Choice(Choice::Throw)) => {
                self.phase = Phase::Roll;
                let side = self.thrower();
                let pot = self.pot;
                report(Event::Risked { side, pot });
            }
            (Phase::Duel(to_beat), Input::Die(face @ 1..=SIDES)) => {
                self.duel(to_beat, face, report);
            }
            (_, Input::GiveUp(side)) if self.winner().is_none() => {
                report(Event::GaveUp { side });
                self.finish(side.other(), 0, report);
            }
            _ => return Err(Error::Unexpected),
        }
        Ok(())
    }

    fn choices(&self) -> Vec<Input> {
        [Choice::Throw, Choice::Bank].map(Input::Choice).to_vec()
    }

    fn points(&self) -> BySide<u16> {
        let mut scores = self.totals;
        if let Some(winner) = self.winner() {
            scores[winner] += u16::from(self.sudden_death());
        }
        scores
    }

    fn winner(&self) -> Option<Side> {
        match self.phase {
            Phase::Over { winner, .. } => Some(winner),
            _ => None,
        }
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn mover(&self) -> Option<Side> {
        match self.phase {
            Phase::Flip | Phase::Over { .. } => None,
            _ => Some(self.thrower()),
        }
    }

    fn coming_round(&self) -> u16 {
        self.round().into()
    }

    fn at_break(&self) -> Break {
        match self.phase {
            Phase::Roll if self.at_turn_start() && self.turns.is_multiple_of(2) => Break::Round,
            Phase::Duel(None) if !self.has_tied => Break::Round,
            Phase::Roll | Phase::Decide if !self.at_turn_start() => Break::Step,
            _ => Break::Turn,
        }
    }
}

impl Diceicles {
    #[inline(always)]
    fn roll(&mut self, face: u8, mut report: impl FnMut(Event)) {
        let side = self.thrower();
        let throw = self.throw.with(face);
        let nth = throw.dice().len() as u8;
        report(Event::Landed { side, nth, face });
        if !throw.is_complete() {
            self.throw = throw;
            return;
        }
        self.throw = Throw::NONE;
        report(Event::Thrown { side, throw });
        if self.rules == Rules::Tactics && throw.is_even() {
            self.pot += throw.worth().unsigned_abs();
            self.potted += 1;
            self.phase = Phase::Decide;
            let pot = self.pot;
            report(Event::Potted { side, pot });
            if self.potted == THIN_ICE_THROWS {
                self.bank(report);
            }
        } else if self.potted > 0 {
            let pot = self.pot;
            report(Event::Cracked { side, pot });
            self.close_turn(0, report);
        } else {
            self.close_turn(throw.worth(), report);
        }
    }

    fn bank(&mut self, mut report: impl FnMut(Event)) {
        let side = self.thrower();
        let pot = self.pot;
        report(Event::Banked { side, pot });
        self.close_turn(pot.cast_signed(), report);
    }

    #[inline]
    fn close_turn(&mut self, worth: i16, mut report: impl FnMut(Event)) {
        let side = self.thrower();
        let before = self.totals[side];
        self.totals[side] = before.saturating_add_signed(worth);
        report(Event::TurnScored {
            side,
            round: self.round(),
            worth,
            before,
            total: self.totals[side],
        });
        self.pot = 0;
        self.potted = 0;
        self.turns += 1;
        self.open_turn(report);
    }

    fn open_turn(&mut self, mut report: impl FnMut(Event)) {
        if self.turns < TURNS {
            self.phase = Phase::Roll;
        } else if let Some(winner) = self.totals.leader() {
            self.finish(winner, 0, report);
        } else {
            self.phase = Phase::Duel(None);
            report(Event::SuddenDeath);
        }
    }

    fn duel(&mut self, to_beat: Option<u8>, face: u8, mut report: impl FnMut(Event)) {
        let side = self.thrower();
        report(Event::Duelled { side, face });
        match to_beat {
            None => self.phase = Phase::Duel(Some(face)),
            Some(first) if first == face => {
                self.phase = Phase::Duel(None);
                self.has_tied = true;
                report(Event::DuelTied { face });
            }
            Some(first) if first > face => self.finish(side.other(), first, report),
            Some(_) => self.finish(side, face, report),
        }
    }

    fn finish(&mut self, winner: Side, sudden_death: u8, mut report: impl FnMut(Event)) {
        self.phase = Phase::Over { winner, sudden_death };
        report(Event::Won { side: winner });
    }

    /// Whose turn it is, or would be if the game were going on.
    pub(crate) const fn thrower(&self) -> Side {
        if self.turns % 2 == 1 || matches!(self.phase, Phase::Duel(Some(_))) {
            self.leader.other()
        } else {
            self.leader
        }
    }

    pub(crate) const fn leader(&self) -> Side {
        self.leader
    }

    /// How many of the ten turns have been taken.
    pub(crate) const fn turns(&self) -> u8 {
        self.turns
    }

    /// The round under way, from 1. Sudden Death counts as the sixth.
    pub(crate) const fn round(&self) -> u8 {
        self.turns / 2 + 1
    }

    /// Whether nothing has been rolled yet in the turn under way.
    pub(crate) fn at_turn_start(&self) -> bool {
        self.phase == Phase::Roll && self.throw == Throw::NONE && self.potted == 0
    }

    /// The totals without any Sudden Death die.
    pub(crate) const fn totals(&self) -> BySide<u16> {
        self.totals
    }

    /// The face that won Sudden Death, or 0.
    pub(crate) const fn sudden_death(&self) -> u8 {
        match self.phase {
            Phase::Over { sudden_death, .. } => sudden_death,
            _ => 0,
        }
    }

    pub(crate) const fn throw(&self) -> Throw {
        self.throw
    }

    pub(crate) const fn pot(&self) -> u16 {
        self.pot
    }

    pub(crate) const fn potted(&self) -> u8 {
        self.potted
    }

    pub(crate) const fn phase(&self) -> Phase {
        self.phase
    }
}
