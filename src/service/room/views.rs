//! What a client is shown of the room.

use std::{sync::Arc, time::Duration};

use super::{Doing, Offer};
use crate::{
    data::{GameId, TableView},
    play::{
        Activity, PlayerName, Renames, Setup, Variant,
        lab::LabView,
        narrate,
        tournament::{Bout, Entrant},
    },
    store::{Account, SeatId},
};

/// The room as one client may see it. The times in it are from when it was sent. Outside
/// `host`, a removed name appears only in `withdrawn` and `masks`, neither of which is for showing.
#[derive(Clone, Debug, Default)]
pub(crate) struct RoomView {
    /// `None` until the client has joined.
    pub(crate) me: Option<Person>,
    pub(in crate::service) account: Option<Account>,
    /// By name.
    pub(crate) people: Arc<[Person]>,
    pub(super) listings: Arc<[Listing]>,
    /// This is empty for a guest.
    pub(crate) host: HostView,
    /// The names that the host plays under, which no guest is offered.
    pub(crate) hosts_names: Arc<[PlayerName]>,
    /// The seat that the client has, or last asked for.
    pub(crate) seat: Option<SeatId>,
    /// The seats of the client's device, the latest first, until the client has joined. These are
    /// up to date only in a view that has been asked for.
    pub(crate) own_seats: Vec<OwnSeat>,
    /// The names that other devices' seats hold. This is filled in when `own_seats` is.
    pub(crate) held_elsewhere: Vec<PlayerName>,
    /// What the client's seat is doing away from the lobby and the games.
    pub(crate) activity: Option<Activity>,
    /// Whether the client has asked for a name, and the host has yet to decide.
    pub(crate) awaits_approval: bool,
    /// Whether the host has paused everyone.
    pub(crate) is_paused: bool,
    /// The names that have been removed or changed, oldest first. A screen that keeps names of its
    /// own must drop each one that is added here.
    pub(crate) withdrawn: Arc<[PlayerName]>,
    /// What stands in for each removed name.
    pub(in crate::service) masks: Arc<Renames>,
    pub(crate) tournament: Option<Progress>,
    /// The experiment that the class is in.
    pub(crate) lab: Option<LabView>,
    /// The game that the client is playing or watching.
    pub(crate) table: Option<TableView>,
    /// The game on show, for the host and for those who wait for a tournament to pair them.
    pub(crate) featured: Option<TableView>,
}

/// A seat that a device can come back to.
#[derive(Clone, Debug)]
pub(crate) struct OwnSeat {
    pub(crate) id: SeatId,
    pub(crate) name: PlayerName,
    /// Whether it was taken under the login name that this SSH client has.
    pub(crate) has_login: bool,
    pub(crate) is_in_use: bool,
}

/// A device that waits for the host to let it have a name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Applicant {
    pub(crate) name: PlayerName,
    /// Whether the name is one that another device has or had, and not a new one.
    pub(crate) is_handover: bool,
}

/// What only the host is shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HostView {
    /// This number changes when a lesson ends.
    pub(crate) lesson: i64,
    /// The list of players, by name.
    pub(crate) listed: Arc<[PlayerName]>,
    pub(crate) removed: Arc<[PlayerName]>,
    /// In the order in which they asked.
    pub(crate) applicants: Arc<[Applicant]>,
    pub(crate) is_locked: bool,
    pub(crate) needs_approval: bool,
    /// Why nothing can be saved, while that lasts.
    pub(crate) disk_trouble: Option<String>,
}

/// How someone stands on the host's register.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Attendance<'a> {
    AwaitingApproval,
    AwaitingHandover,
    Here(&'a Person),
    Away,
    /// The host plays under this name, and is not doing so now.
    Hosts,
    Removed,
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
    pub(super) is_in_tournament: bool,
}

/// How a tournament stands. Everyone in its standings has a rank.
#[derive(Clone, Debug)]
pub(crate) struct Progress {
    pub(crate) variant: Variant,
    pub(crate) time_left: Duration,
    /// The time until the hard stop, if there is one.
    pub(crate) time_to_stop: Option<Duration>,
    pub(crate) is_paused: bool,
    /// The clock also stops while nobody could play.
    pub(crate) is_clock_running: bool,
    pub(crate) games_in_play: usize,
    pub(crate) latest_result: Option<Bout>,
    pub(crate) is_over: bool,
    pub(crate) standings: Arc<[Entrant]>,
}

impl RoomView {
    pub(crate) fn my_name(&self) -> Option<&PlayerName> {
        self.me.as_ref().map(|me| &me.name)
    }

    /// The offer that this person has made, while nobody has taken it up.
    pub(crate) fn own_offer(&self) -> Option<&Offer> {
        self.me.as_ref()?.offer.as_ref()
    }

    pub(crate) fn has_password(&self) -> bool {
        self.account.as_ref().is_some_and(Account::is_protected)
    }

    /// A name as others may see it: a removed one has a stand-in.
    pub(crate) fn shown_name(&self, name: &PlayerName) -> PlayerName {
        self.masks.apply(name)
    }

    /// The tournament, unless it is over.
    pub(crate) fn running(&self) -> Option<&Progress> {
        self.tournament.as_ref().filter(|tournament| !tournament.is_over)
    }

    /// Whether a tournament may yet seat this guest at another game.
    pub(crate) fn may_pair_me(&self) -> bool {
        let is_pairing = self.running().is_some_and(|tournament| !tournament.time_left.is_zero());
        is_pairing && self.me.as_ref().is_some_and(|me| !me.sits_out)
    }

    /// Whether a tournament or an experiment wants this guest away from their own games.
    pub(crate) fn is_calling_me(&self) -> bool {
        self.may_pair_me() || self.lab.is_some()
    }

    /// Those who wait for approval, then the list of players, and then those who have been removed.
    pub(crate) fn register(&self) -> impl Iterator<Item = (&PlayerName, Attendance<'_>)> {
        let HostView { listed, removed, applicants, .. } = &self.host;
        let attendance = |name: &PlayerName| {
            let found = self.people.binary_search_by_key(&name.key(), |person| person.name.key());
            match found {
                Ok(index) => Attendance::Here(&self.people[index]),
                Err(_) if self.hosts_names.contains(name) => Attendance::Hosts,
                Err(_) => Attendance::Away,
            }
        };
        let applicants = applicants.iter().map(|Applicant { name, is_handover }| {
            (
                name,
                if *is_handover {
                    Attendance::AwaitingHandover
                } else {
                    Attendance::AwaitingApproval
                },
            )
        });
        let listed = listed.iter().filter(|name| !removed.contains(name));
        applicants
            .chain(listed.map(move |name| (name, attendance(name))))
            .chain(removed.iter().map(|name| (name, Attendance::Removed)))
    }

    /// Such as "24 of 30 here, 2 to approve, locked".
    pub(crate) fn attendance(&self) -> String {
        let HostView { applicants, is_locked, needs_approval, .. } = &self.host;
        let is_expected = |attendance| matches!(attendance, Attendance::Here(_) | Attendance::Away);
        let expected = self.register().filter(|&(_, attendance)| is_expected(attendance)).count();
        let mut parts = vec![match expected {
            0 => "nobody here".to_owned(),
            _ => format!("{} of {expected} here", self.people.len()),
        }];
        if !applicants.is_empty() {
            parts.push(format!("{} to approve", applicants.len()));
        } else if *needs_approval {
            parts.push("approval on".to_owned());
        }
        if *is_locked {
            parts.push("locked".to_owned());
        }
        parts.join(", ")
    }

    /// The tournament and its standings, a line for each.
    pub(crate) fn standings_in_words(&self) -> Vec<String> {
        let Some(tournament) = &self.tournament else {
            return vec!["There is no tournament.".to_owned()];
        };
        let mut lines = vec![format!("{}: {}", tournament.variant.describe(), tournament.phase())];
        for Entrant { rank, name, won, lost, .. } in tournament.standings.iter() {
            let rank = rank.unwrap_or_default();
            lines.push(format!("  {rank}. {name}: won {won}, lost {lost}"));
        }
        lines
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

    /// A tournament game of one's own, whose turn clock runs whether or not one is at it.
    pub(crate) fn own_tournament_game(&self) -> Option<&Listing> {
        self.own_games().find(|game| game.is_in_tournament)
    }

    /// One's own unfinished games, and then the others at which someone is sitting.
    pub(crate) fn games(&self) -> impl Iterator<Item = &Listing> {
        let others = self.listings.iter().filter(|game| game.is_being_played && !self.is_own(game));
        self.own_games().chain(others)
    }

    /// Runs the clocks down, for a screen that shows them between one view and the next.
    pub(crate) fn age(&mut self, elapsed: Duration) {
        if let Some(tournament) = self.tournament.as_mut().filter(|one| one.is_clock_running) {
            tournament.time_left = tournament.time_left.saturating_sub(elapsed);
            tournament.time_to_stop =
                tournament.time_to_stop.map(|time| time.saturating_sub(elapsed));
        }
        if let Some(table) = &mut self.table {
            table.age(elapsed);
        }
    }
}

impl Listing {
    pub(crate) fn in_words(&self) -> String {
        let players = self.setup.names().0.join(" v ");
        format!("Game {}: {}, {players}", self.id, self.setup.variant.describe())
    }
}

impl Attendance<'_> {
    pub(crate) fn words(self) -> String {
        match self {
            Self::AwaitingApproval => "waits for approval".to_owned(),
            Self::AwaitingHandover => "asked for by another device".to_owned(),
            Self::Hosts => "the host's".to_owned(),
            Self::Here(person) => person.status(None),
            Self::Away => "not here".to_owned(),
            Self::Removed => "removed".to_owned(),
        }
    }
}

impl Person {
    /// Whether their offer is one that `name` could take up.
    pub(crate) fn invites(&self, name: &PlayerName) -> bool {
        self.name != *name && self.offer.as_ref().is_some_and(|offer| offer.is_open_to(name))
    }

    pub(crate) fn challenges(&self, name: &PlayerName) -> bool {
        self.offer.as_ref().is_some_and(|offer| offer.to.as_ref() == Some(name))
    }

    /// What they are doing, as `viewer` should read it.
    pub(crate) fn status(&self, viewer: Option<&PlayerName>) -> String {
        match (self.doing, &self.offer) {
            _ if viewer.is_some_and(|viewer| self.challenges(viewer)) => {
                "challenges you".to_owned()
            }
            (Doing::Waiting, Some(offer)) if offer.to.is_none() => offer.as_status(),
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
        let games = narrate::count(self.games_in_play, "game");
        let phase = match self.time_to_stop {
            _ if self.is_over => return "final standings".to_owned(),
            _ if !self.time_left.is_zero() => format!("{} left", narrate::clock(self.time_left)),
            Some(time) => format!("time is up, with {} to finish {games}", narrate::clock(time)),
            None => format!("time is up, with {games} to finish"),
        };
        if self.is_paused { format!("paused: {phase}") } else { phase }
    }

    /// The time until the bell, or after that until any hard stop.
    pub(crate) fn countdown(&self) -> Option<Duration> {
        let countdown =
            if self.time_left.is_zero() { self.time_to_stop } else { Some(self.time_left) };
        countdown.filter(|_| !self.is_over)
    }
}
