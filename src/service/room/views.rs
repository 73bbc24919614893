//! What a client is shown of the room.

use std::{sync::Arc, time::Duration};

use super::{Doing, Offer, TableId};
use crate::{
    play::{PlayerName, Session, Setup, Variant, narrate, tournament::Entrant},
    rules::{BySide, Side},
    store::{Account, GameId, Standing},
};

/// The room as one client may see it. The times in it are from when it was sent.
#[derive(Clone, Debug, Default)]
pub(crate) struct RoomView {
    /// `None` until the client has joined.
    pub(crate) me: Option<Person>,
    pub(in crate::service) account: Option<Account>,
    /// By name.
    pub(crate) people: Arc<[Person]>,
    pub(super) listings: Arc<[Listing]>,
    /// Only the host is shown these.
    pub(crate) removed: Arc<[PlayerName]>,
    pub(crate) tournament: Option<Progress>,
    /// The game that the client is playing or watching.
    pub(crate) table: Option<TableView>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Person {
    pub(crate) name: PlayerName,
    pub(crate) doing: Doing,
    pub(crate) offer: Option<Offer>,
    /// Whether they would rather not be paired in a tournament.
    pub(crate) sits_out: bool,
}

/// An unfinished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    pub(crate) id: GameId,
    pub(crate) setup: Setup,
    pub(super) is_being_played: bool,
}

/// How a tournament stands.
#[derive(Clone, Debug)]
pub(crate) struct Progress {
    pub(crate) variant: Variant,
    pub(crate) time_left: Duration,
    pub(crate) games_in_play: usize,
    pub(crate) is_over: bool,
    pub(crate) standings: Arc<[Entrant]>,
}

#[derive(Clone, Debug)]
pub(crate) struct TableView {
    pub(crate) id: TableId,
    /// The number that people know the game by.
    pub(crate) game: GameId,
    /// The session has no seed until the game is over.
    pub(crate) session: Session,
    /// `None` for a watcher.
    pub(crate) seat: Option<Side>,
    /// Whether nobody has moved yet.
    pub(crate) is_fresh: bool,
    pub(crate) away: BySide<bool>,
    /// The series, with this game if it is over.
    pub(crate) series: BySide<u32>,
    pub(super) earlier_wins: BySide<u32>,
    pub(crate) is_in_tournament: bool,
    /// What is left of the turn clock, if it is running.
    pub(crate) clock: Option<Duration>,
    /// The leaderboard, once a game that has one is over.
    pub(crate) standing: Option<Standing>,
}

impl RoomView {
    pub(crate) fn my_name(&self) -> Option<&PlayerName> {
        self.me.as_ref().map(|me| &me.name)
    }

    /// The tournament, unless it is over.
    pub(crate) fn running(&self) -> Option<&Progress> {
        self.tournament.as_ref().filter(|tournament| !tournament.is_over)
    }

    /// Those whose offer is to this person by name.
    pub(crate) fn challengers(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| self.my_name().is_some_and(|me| person.challenges(me)))
    }

    pub(crate) fn is_own(&self, game: &Listing) -> bool {
        self.my_name().is_some_and(|me| game.setup.side_of(me).is_some())
    }

    /// Newest first.
    pub(crate) fn own_games(&self) -> impl Iterator<Item = &Listing> {
        self.listings.iter().filter(|game| self.is_own(game))
    }

    /// One's own unfinished games, and then the others at which someone is sitting.
    pub(crate) fn games(&self) -> impl Iterator<Item = &Listing> {
        let others = self.listings.iter().filter(|game| game.is_being_played && !self.is_own(game));
        self.own_games().chain(others)
    }

    /// Runs the clocks down, for a screen that shows them between one view and the next.
    pub(crate) fn age(&mut self, elapsed: Duration) {
        if let Some(tournament) = &mut self.tournament {
            tournament.time_left = tournament.time_left.saturating_sub(elapsed);
        }
        if let Some(clock) = self.table.as_mut().and_then(|table| table.clock.as_mut()) {
            *clock = clock.saturating_sub(elapsed);
        }
    }
}

impl Person {
    /// Whether their offer is one that `name` could take up.
    pub(crate) fn invites(&self, name: &PlayerName) -> bool {
        self.name != *name && self.offer.as_ref().is_some_and(|offer| offer.is_open_to(name))
    }

    fn challenges(&self, name: &PlayerName) -> bool {
        self.offer.as_ref().is_some_and(|offer| offer.to.as_ref() == Some(name))
    }

    /// What they are doing, as `viewer` should read it.
    pub(crate) fn status(&self, viewer: Option<&PlayerName>) -> String {
        match (self.doing, &self.offer) {
            _ if viewer.is_some_and(|viewer| self.challenges(viewer)) => {
                "challenges you".to_owned()
            }
            (Doing::Waiting, Some(offer)) if offer.to.is_none() => {
                format!("wants {}", offer.variant.kind.facts().short_titles[0])
            }
            (Doing::Waiting, _) => "free".to_owned(),
            (Doing::Playing(_), _) => "playing".to_owned(),
            (Doing::Watching(_), _) => "watching".to_owned(),
            (Doing::Browsing, _) => "busy".to_owned(),
        }
    }
}

impl Progress {
    /// Such as "4:05 left".
    pub(crate) fn phase(&self) -> String {
        match self.time_left.as_secs() {
            _ if self.is_over => "final standings".to_owned(),
            0 => {
                format!("time is up, with {} to finish", narrate::count(self.games_in_play, "game"))
            }
            seconds => format!("{}:{:02} left", seconds / 60, seconds % 60),
        }
    }
}

impl TableView {
    /// Who is away, and the series before this game, whose end may not be on screen yet.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let names = self.session.setup().names();
        let away = Side::BOTH.into_iter().filter(|&side| self.away[side]);
        let mut remarks: Vec<String> =
            away.map(|side| format!("{} is away", names[side])).collect();
        if self.earlier_wins != BySide::default() {
            remarks.push(format!("series {}", narrate::pair(self.earlier_wins)));
        }
        remarks
    }
}
