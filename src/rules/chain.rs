//! Name Chain. It is scored as The Name Race is, but a round is never tied.

use super::{
    Break, BySide, Error, Event, Input, Need, Position, Rules, Side,
    hex::{Board, Spot},
    race::{FORFEIT, ROUND_WIN, TARGET, scored},
};

/// The most rounds that a game can take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rounds {
    One,
    #[default]
    Three,
}

impl Rounds {
    /// The points that win the game for whoever leads.
    pub(crate) const fn target(self) -> u16 {
        match self {
            Self::One => ROUND_WIN,
            Self::Three => TARGET,
        }
    }

    /// Who has won the game, if a round ends with these points.
    pub(crate) fn champion(self, points: BySide<u16>) -> Option<Side> {
        points.leader().filter(|&side| points[side] >= self.target())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Flip,
    Roll(Side),
    /// The row is counted from 0.
    Decide {
        side: Side,
        row: u8,
    },
    /// The finished chain stays until the next coin, so that it can be looked at.
    RoundOver,
    Over {
        winner: Side,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    grid: Board,
    /// A copy of `grid` in reading order, for [`Position::board`] to return as a slice.
    names: [Option<Side>; 64],
    points: BySide<u16>,
    round: u16,
    rounds: Rounds,
    phase: Phase,
}

impl Chain {
    /// A position before a coin flip. A finished chain is scored.
    pub(crate) fn at(grid: Board, points: BySide<u16>, rounds: Rounds) -> Self {
        let mut chain =
            Self { grid, names: [None; _], points, round: 1, rounds, phase: Phase::Flip };
        for spot in grid.spots() {
            chain.names[grid.index(spot)] = grid.owner(spot);
        }
        match rounds.champion(points) {
            Some(winner) => chain.phase = Phase::Over { winner },
            None => chain.score_any_chain(|_| {}),
        }
        chain
    }

    pub(crate) const fn grid(&self) -> Board {
        self.grid
    }

    pub(crate) const fn phase(&self) -> Phase {
        self.phase
    }

    /// The round that the board belongs to, from 1.
    pub(crate) const fn round(&self) -> u16 {
        self.round
    }

    pub(crate) const fn rounds(&self) -> Rounds {
        self.rounds
    }

    /// The spots that may be chosen now.
    pub(crate) fn options(&self) -> impl Iterator<Item = Spot> + use<> {
        let grid = self.grid;
        let row = self.rolled_row();
        row.into_iter().flat_map(move |row| grid.empty_in(row))
    }

    pub(crate) const fn rolled_row(&self) -> Option<u8> {
        match self.phase {
            Phase::Decide { row, .. } => Some(row),
            _ => None,
        }
    }

    fn roll(&mut self, side: Side, face: u8, mut report: impl FnMut(Event)) {
        self.phase = Phase::Decide { side, row: face - 1 };
        let empty = self.options().count() as u8;
        report(Event::RowRolled { side, row: face, empty });
        match self.options().next() {
            None => self.phase = Phase::Flip,
            Some(only) if empty == 1 => self.write(side, only, report),
            Some(_) => {}
        }
    }

    fn write(&mut self, side: Side, spot: Spot, mut report: impl FnMut(Event)) {
        self.grid = self.grid.with(spot, side);
        self.names[self.grid.index(spot)] = Some(side);
        self.phase = Phase::Flip;
        report(Event::Written { side, row: spot.row + 1, column: spot.column + 1 });
        self.score_any_chain(report);
    }

    fn score_any_chain(&mut self, mut report: impl FnMut(Event)) {
        let Some(side) = self.grid.joined() else { return };
        self.points = scored(self.points, Some(side));
        self.phase = Phase::RoundOver;
        report(Event::Chained { side, round: self.round, points: self.points });
        if let Some(winner) = self.rounds.champion(self.points) {
            self.phase = Phase::Over { winner };
            report(Event::Won { side: winner });
        }
    }
}

impl From<Spot> for Input {
    fn from(spot: Spot) -> Self {
        Self::Column(spot.column + 1)
    }
}

impl Position for Chain {
    fn need(&self) -> Need {
        match self.phase {
            Phase::Flip | Phase::RoundOver => Need::Coin,
            Phase::Roll(_) => Need::Die(self.grid.rows()),
            Phase::Decide { side, .. } => Need::Decision(side),
            Phase::Over { .. } => Need::Nothing,
        }
    }

    /// Inlining this function would slow down the other games' simulations.
    #[inline(never)]
    fn step(&mut self, input: Input, mut report: impl FnMut(Event)) -> Result<(), Error> {
        match (self.phase, input) {
            (Phase::Flip | Phase::RoundOver, Input::Coin(side)) => {
                if self.phase == Phase::RoundOver {
                    self.grid = self.grid.wiped();
                    self.names = [None; _];
                    self.round = self.coming_round();
                }
                self.phase = Phase::Roll(side);
                report(Event::Flipped { side });
            }
            (Phase::Roll(side), Input::Die(face)) if (1..=self.grid.rows()).contains(&face) => {
                self.roll(side, face, report)
            }
            (Phase::Decide { side, .. }, Input::Column(_)) => {
                let spot = self.options().find(|&spot| Input::from(spot) == input);
                self.write(side, spot.ok_or(Error::Unexpected)?, report);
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
        self.options().map(Input::from).collect()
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
        Rules::Classic
    }

    fn mover(&self) -> Option<Side> {
        match self.phase {
            Phase::Roll(side) | Phase::Decide { side, .. } => Some(side),
            _ => None,
        }
    }

    fn coming_round(&self) -> u16 {
        self.round.saturating_add((self.phase == Phase::RoundOver).into())
    }

    fn at_break(&self) -> Break {
        match self.phase {
            Phase::Roll(_) => Break::None,
            Phase::Decide { .. } => Break::Step,
            Phase::Flip | Phase::Over { .. } => Break::Turn,
            Phase::RoundOver => Break::Round,
        }
    }

    fn board(&self) -> &[Option<Side>] {
        &self.names[..usize::from(self.grid.rows()).pow(2)]
    }
}
