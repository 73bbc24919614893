//! The view of a table that a front end is given after every move.

use std::time::Duration;

use super::{GameId, Standing, TableId};
use crate::{
    play::{Session, narrate},
    rules::{BySide, Side},
};

/// A table as one front end may show it.
#[derive(Clone, Debug)]
pub(crate) struct TableView {
    pub(crate) id: TableId,
    /// The number that people know the game by, once it is stored.
    pub(crate) game: Option<GameId>,
    /// The game so far. It has none of the dice to come.
    pub(crate) session: Session,
    /// The seed of a finished game, unless that has to stay secret.
    pub(crate) seed: Option<u64>,
    /// The leaderboard, once a game that has one is over.
    pub(crate) standing: Option<Standing>,
    /// Whether the game is going on although it could not be stored.
    pub(crate) is_unsaved: bool,

    // Only a server fills in the rest.
    /// This client's side, or `None` for a watcher.
    pub(crate) seat: Option<Side>,
    /// Whether nobody has moved yet.
    pub(crate) is_fresh: bool,
    pub(crate) away: BySide<bool>,
    pub(crate) is_in_tournament: bool,
    pub(crate) is_paused: bool,
    /// What is left of the turn clock, if it is running.
    pub(crate) clock: Option<Duration>,
}

impl TableView {
    /// A table of which nothing is known but its game.
    pub(crate) fn new(id: TableId, session: &Session) -> Self {
        Self {
            id,
            game: None,
            session: session.without_dice(),
            seed: session.is_over().then_some(session.seed().value),
            standing: None,
            is_unsaved: false,
            seat: None,
            is_fresh: false,
            away: BySide::default(),
            is_in_tournament: false,
            is_paused: false,
            clock: None,
        }
    }

    pub(crate) const fn is_served(&self) -> bool {
        matches!(self.id, TableId::Served(_))
    }

    pub(crate) const fn is_practice(&self) -> bool {
        matches!(self.id, TableId::Practice(_))
    }

    pub(crate) const fn is_watched(&self) -> bool {
        self.is_served() && self.seat.is_none()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.session.is_over()
    }

    /// Whether the next move is for this front end to make. During a pause it is nobody's.
    pub(crate) fn is_own_turn(&self) -> bool {
        if self.is_served() {
            self.seat.is_some() && self.session.awaited() == self.seat && !self.is_paused
        } else {
            !self.is_over()
        }
    }

    /// Whether this front end should ask for the next turn without waiting for a key. A server
    /// takes such turns unasked.
    pub(crate) fn needs_no_key(&self) -> bool {
        !self.is_served() && !self.is_over() && self.session.moves_by_itself()
    }

    pub(crate) fn has_hints(&self) -> bool {
        !self.is_served() || self.session.setup().has_hints_on_a_server()
    }

    /// Whether two people play through this front end, so that it has to ask which one gives up.
    pub(crate) fn is_shared(&self) -> bool {
        !self.is_served() && self.session.setup().has_two_people()
    }

    /// Runs the turn clock down, between one view and the next.
    pub(crate) fn age(&mut self, elapsed: Duration) {
        self.clock = self.clock.map(|clock| clock.saturating_sub(elapsed));
    }

    /// What a server has to say about the game: any pause, who is away, and the series.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let names = self.session.setup().names();
        let away = Side::BOTH.into_iter().filter(|&side| self.away[side]);
        let mut remarks: Vec<String> =
            away.map(|side| format!("{} is away", names[side])).collect();
        if self.is_paused {
            remarks.push("paused by the host".to_owned());
        }
        remarks.extend(self.earlier_series().filter(|_| self.is_served()));
        remarks
    }

    /// The series before this game, whose end may not be on screen yet.
    pub(crate) fn earlier_series(&self) -> Option<String> {
        let wins = self.session.earlier_wins();
        (wins != BySide::default()).then(|| format!("series {}", narrate::pair(wins)))
    }
}
