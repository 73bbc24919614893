//! The Name Race.

use std::hint::select_unpredictable;

use super::{
    BoardSize, Break, BySide, Choice, Error, Event, Found, Input, Need, Position, Rules, Side,
};

/// The points that win the game for whoever leads.
pub(crate) const TARGET: u16 = 10;
pub(crate) const ROUND_WIN: u16 = 5;
pub(crate) const ROUND_TIE: u16 = 1;
/// The points that a player's opponent gets when the player gives up.
pub(crate) const FORFEIT: u16 = 10;
/// Each player's erasers for a whole game of Tactics.
pub(crate) const ERASERS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)] // A plain tag is cheaper to test than one packed into `Side`.
pub(crate) enum Phase {
    Flip,
    Roll(Side),
    Decide {
        side: Side,
        spot: u8,
    },
    /// The full board stays until the next coin, so that it can be looked at.
    RoundOver,
    Over {
        winner: Side,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Race {
    size: BoardSize,
    rules: Rules,
    /// Only the first `size` spots are used. Positions are copied often, so this is not a `Vec`.
    board: [Option<Side>; BoardSize::MAX as usize],
    held: BySide<u8>,
    empty: u8,
    points: BySide<u16>,
    erasers: BySide<u8>,
    round: u16,
    phase: Phase,
}

/// The points after a round that ended with `winner`, or in a tie.
pub(crate) fn scored(points: BySide<u16>, winner: Option<Side>) -> BySide<u16> {
    // Near `u16::MAX` both totals are lowered alike, which keeps the lead. If they saturated
    // instead, nobody could ever win.
    let highest = points[Side::First].max(points[Side::Second]);
    let excess = highest.saturating_sub(u16::MAX - ROUND_WIN);
    BySide::from_fn(|side| {
        let gain = match winner {
            Some(winner) if winner == side => ROUND_WIN,
            Some(_) => 0,
            None => ROUND_TIE,
        };
        points[side].saturating_sub(excess) + gain
    })
}

/// Who has won the game, if a round ends with these points.
pub(crate) fn champion(points: BySide<u16>) -> Option<Side> {
    points.leader().filter(|&side| points[side] >= TARGET)
}

impl Race {
    pub(crate) fn new(size: BoardSize, rules: Rules) -> Result<Self, Error> {
        let erasers = match rules {
            Rules::Classic => 0,
            Rules::Tactics if size == size.nearest_for_tactics() => ERASERS,
            Rules::Tactics => return Err(Error::TacticsSize),
        };
        Ok(Self {
            size,
            rules,
            board: [None; _],
            held: BySide::default(),
            empty: size.get(),
            points: BySide::default(),
            erasers: BySide([erasers; 2]),
            round: 1,
            phase: Phase::Flip,
        })
    }

    /// Moves a new game to a position before a coin flip. Returns `None` if it has too few spots.
    /// A full board is scored. Classic has no erasers, whatever is asked for.
    pub(crate) fn at(
        mut self,
        points: BySide<u16>,
        held: BySide<u8>,
        erasers: BySide<u8>,
    ) -> Option<Self> {
        let mut spots = self.board.iter_mut().take(self.size.get().into());
        for side in Side::BOTH {
            for _ in 0..held[side] {
                *spots.next()? = Some(side);
                self.empty -= 1;
            }
            self.erasers[side] = self.erasers[side].min(erasers[side]);
        }
        self.points = points;
        self.held = held;
        if let Some(winner) = champion(points) {
            self.phase = Phase::Over { winner };
        } else if self.empty() == 0 {
            self.score_round(|_| {});
        }
        Some(self)
    }
}

impl Position for Race {
    #[inline]
    fn need(&self) -> Need {
        match self.phase {
            Phase::Flip | Phase::RoundOver => Need::Coin,
            Phase::Roll(_) => Need::Die(self.size.get()),
            Phase::Decide { side, .. } => Need::Decision(side),
            Phase::Over { .. } => Need::Nothing,
        }
    }

    #[inline(always)]
    fn step(&mut self, input: Input, mut report: impl FnMut(Event)) -> Result<(), Error> {
        match (self.phase, input) {
            (Phase::Flip | Phase::RoundOver, Input::Coin(side)) => {
                if self.between_rounds() {
                    self.start_next_round();
                }
                self.phase = Phase::Roll(side);
                report(Event::Flipped { side });
            }
            (Phase::Roll(side), Input::Die(spot)) if (1..=self.size.get()).contains(&spot) => {
                self.roll(side, spot, report);
            }
            (Phase::Decide { side, spot }, Input::Choice(Choice::Erase)) => {
                self.board[usize::from(spot - 1)] = Some(side);
                self.held[side] += 1;
                self.held[side.other()] -= 1;
                self.erasers[side] -= 1;
                self.phase = Phase::Flip;
                let left = self.erasers[side];
                report(Event::Erased { side, spot, left });
            }
            (Phase::Decide { side, spot }, Input::Choice(Choice::Pass)) => {
                self.phase = Phase::Flip;
                report(Event::Passed { side, spot });
            }
            (_, Input::GiveUp(side)) if self.winner().is_none() => {
                let winner = side.other();
                self.points[winner] = self.points[winner].saturating_add(FORFEIT);
                self.phase = Phase::Over { winner };
                report(Event::GaveUp { side });
                report(Event::Won { side: winner });
            }
            _ => return Err(Error::Unexpected),
        }
        Ok(())
    }

    fn choices(&self) -> Vec<Input> {
        [Choice::Erase, Choice::Pass].map(Input::Choice).to_vec()
    }

    fn points(&self) -> BySide<u16> {
        self.points
    }

    fn winner(&self) -> Option<Side> {
        match self.phase {
            Phase::Over { winner } => Some(winner),
            _ => None,
        }
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn mover(&self) -> Option<Side> {
        match self.phase {
            Phase::Roll(side) | Phase::Decide { side, .. } => Some(side),
            _ => None,
        }
    }

    fn coming_round(&self) -> u16 {
        self.round.saturating_add(self.between_rounds().into())
    }

    /// The roll ends a turn, and the decision whether to erase counts as a turn of its own.
    fn at_break(&self) -> Break {
        match self.phase {
            Phase::Roll(_) => Break::None,
            Phase::RoundOver => Break::Round,
            Phase::Flip | Phase::Decide { .. } | Phase::Over { .. } => Break::Turn,
        }
    }

    fn board(&self) -> &[Option<Side>] {
        &self.board[..self.size.get().into()]
    }
}

impl Race {
    /// Simulations spend most of their time in this function, so it avoids branching on the spot's
    /// owner, which the CPU cannot predict.
    #[inline(always)]
    fn roll(&mut self, side: Side, spot: u8, mut report: impl FnMut(Event)) {
        let place = &mut self.board[usize::from(spot - 1)];
        let before = *place;
        *place = select_unpredictable(before.is_none(), Some(side), before);
        let written = u8::from(before.is_none());
        self.held[side] += written;
        self.empty -= written;
        self.phase = Phase::Flip;
        let found = match before {
            None => Found::Empty,
            Some(owner) if owner == side => Found::Own,
            Some(_) => Found::Opponent,
        };
        report(Event::Rolled { side, spot, found });
        if self.empty() == 0 {
            self.score_round(report);
        } else if self.rules == Rules::Tactics {
            self.offer_eraser(side, spot);
        }
    }

    /// If this function were inlined, the compiler would move its unpredictable test of the spot
    /// ahead of the caller's test of the rules.
    #[inline(never)]
    fn offer_eraser(&mut self, side: Side, spot: u8) {
        if self.erasers[side] > 0 && self.board[usize::from(spot - 1)] == Some(side.other()) {
            self.phase = Phase::Decide { side, spot };
        }
    }

    fn score_round(&mut self, mut report: impl FnMut(Event)) {
        self.points = scored(self.points, self.held.leader());
        self.phase = Phase::RoundOver;
        report(Event::RoundScored { round: self.round, held: self.held, points: self.points });
        if let Some(winner) = champion(self.points) {
            self.phase = Phase::Over { winner };
            report(Event::Won { side: winner });
        }
    }

    fn start_next_round(&mut self) {
        self.board.fill(None);
        self.held = BySide::default();
        self.empty = self.size.get();
        self.round = self.round.saturating_add(1);
    }

    pub(crate) const fn size(&self) -> BoardSize {
        self.size
    }

    /// The lowest-numbered spot that holds `owner`'s name, or that is empty if `owner` is `None`.
    pub(crate) fn first_spot(&self, owner: Option<Side>) -> Option<u8> {
        let mut spots = (1..=self.size.get()).zip(self.board());
        spots.find(|&(_, &name)| name == owner).map(|(spot, _)| spot)
    }

    pub(crate) const fn held(&self) -> BySide<u8> {
        self.held
    }

    pub(crate) const fn empty(&self) -> u8 {
        self.empty
    }

    pub(crate) const fn erasers(&self) -> BySide<u8> {
        self.erasers
    }

    /// The round that the board belongs to, from 1.
    pub(crate) const fn round(&self) -> u16 {
        self.round
    }

    pub(crate) const fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn between_rounds(&self) -> bool {
        self.phase == Phase::RoundOver
    }
}
