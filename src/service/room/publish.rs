//! Pushing views. After each command, every client whose view has changed is sent the new one.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
    time::Instant,
};

use super::{
    ClientId, Doing, Effect, Listing, Person, Progress, Room, RoomView, TableId, TableView,
    games::ServedTable, lobby::Member,
};
use crate::{
    play::{PlayerName, tournament::Entrant},
    rules::BySide,
};

#[derive(Debug, Default)]
pub(super) struct Published {
    /// Whether anything but a move may have happened since the last views were sent.
    pub(super) lobby_may_have_changed: bool,
    pub(super) changed_tables: Vec<TableId>,
    /// Clients that have asked for a fresh view.
    pub(super) owed: Vec<ClientId>,
    lists: Lists,
    /// The revision goes up whenever `lists` changes.
    lists_revision: u64,
}

/// The part of a view that is the same for everyone, and so is made once.
#[derive(Debug, Default, PartialEq)]
struct Lists {
    people: Arc<[Person]>,
    games: Arc<[Listing]>,
    removed: Arc<[PlayerName]>,
    standings: Arc<[Entrant]>,
    tournament: Option<TournamentSeen>,
    games_in_play: usize,
}

#[derive(Debug, PartialEq)]
struct TournamentSeen {
    id: i64,
    is_closed: bool,
    is_over: bool,
}

/// What a client's view was made from. While this stays the same, so does the view.
#[derive(Debug, PartialEq)]
pub(super) struct Seen {
    member: Option<Member>,
    table: Option<TableSeen>,
    /// `None` for a client that is not showing the lobby.
    lists_revision: Option<u64>,
}

#[derive(Debug, PartialEq)]
struct TableSeen {
    revision: u64,
    present: BySide<bool>,
    deadline: Option<Instant>,
}

impl Room {
    pub(super) const fn lobby_changed(&mut self) {
        self.published.lobby_may_have_changed = true;
    }

    /// A move concerns only its own table, which spares a large room most of this work.
    pub(super) fn publish(&mut self) {
        let mut clients = std::mem::take(&mut self.published.owed);
        for table in std::mem::take(&mut self.published.changed_tables) {
            clients.extend(self.lobby.at_table(table));
        }
        if std::mem::take(&mut self.published.lobby_may_have_changed) {
            self.clear_finished_tables();
            self.mark_who_is_present();
            self.copy_bouts();
            let lists = self.lists();
            if lists != self.published.lists {
                self.published.lists = lists;
                self.published.lists_revision += 1;
            }
            clients = self.clients.keys().copied().collect();
        }
        for client in clients {
            self.show_if_changed(client);
        }
    }

    fn show_if_changed(&mut self, id: ClientId) {
        let Some(client) = self.clients.get(&id) else { return };
        let member = self.lobby.member(id);
        let shows_lobby =
            client.is_host || member.is_some_and(|member| member.doing == Doing::Waiting);
        let lists_revision = shows_lobby.then_some(self.published.lists_revision);
        let table = self.table_of(id).map(|(_, table)| TableSeen {
            revision: table.revision,
            present: table.present,
            deadline: self.shown_deadline(table),
        });
        let concerns_them = match &client.seen {
            Some(seen) => seen.member.as_ref() != member || seen.table != table,
            None => true,
        };
        let has_news =
            client.seen.as_ref().is_some_and(|seen| seen.lists_revision != lists_revision);
        if !concerns_them && !has_news {
            return;
        }
        let is_urgent = concerns_them || client.is_host;
        let seen = Seen { member: member.cloned(), table, lists_revision };
        let view = Box::new(self.view(id));
        self.effects.push(Effect::Show { client: id, view, is_urgent });
        if let Some(client) = self.clients.get_mut(&id) {
            client.seen = Some(seen);
        }
    }

    /// The table that a client is at, once its game has been saved.
    fn table_of(&self, client: ClientId) -> Option<(TableId, &ServedTable)> {
        let id = self.lobby.member(client)?.doing.table()?;
        let table = self.tables.get(&id).filter(|table| table.place.is_some())?;
        Some((id, table))
    }

    fn shown_deadline(&self, table: &ServedTable) -> Option<Instant> {
        table.deadline.filter(|_| self.disk_trouble.is_none())
    }

    fn mark_who_is_present(&mut self) {
        for table in self.tables.values_mut() {
            table.present = BySide::default();
        }
        for (_, member) in self.lobby.members() {
            if let Doing::Playing(id) = member.doing
                && let Some(table) = self.tables.get_mut(&id)
                && let Some(side) = table.setup().side_of(member.name())
            {
                table.present[side] = true;
            }
        }
    }

    fn lists(&self) -> Lists {
        let mut people: Vec<Person> =
            self.lobby.members().map(|(_, member)| self.as_others_see(member)).collect();
        people.sort_by(|a, b| a.name.key().cmp(b.name.key()));
        let tournament = self.arena.as_ref().map(|arena| &arena.tournament);
        let bouts = tournament.iter().flat_map(|tournament| &tournament.bouts);
        Lists {
            games: self.listings(&people).into(),
            people: people.into(),
            removed: self.removed.iter().map(|account| account.name().clone()).collect(),
            standings: tournament.map(|one| one.standings()).unwrap_or_default().into(),
            games_in_play: bouts.filter(|bout| bout.winner.is_none()).count(),
            tournament: self.arena.as_ref().map(|arena| TournamentSeen {
                id: arena.tournament.id,
                is_closed: arena.tournament.schedule.is_closed,
                is_over: arena.is_over,
            }),
        }
    }

    /// Someone who is still at a finished game's table is reading its result, not watching.
    fn as_others_see(&self, member: &Member) -> Person {
        let mut person = person(member);
        let table = member.doing.table().and_then(|id| self.tables.get(&id));
        if table.is_some_and(ServedTable::is_over) {
            person.doing = Doing::Browsing;
        }
        person
    }

    /// The unfinished games of everyone who is here, newest first.
    fn listings(&self, people: &[Person]) -> Vec<Listing> {
        let here: HashSet<&str> = people.iter().map(|person| person.name.key()).collect();
        let played: BTreeSet<TableId> = people
            .iter()
            .filter(|person| matches!(person.doing, Doing::Playing(_)))
            .filter_map(|person| person.doing.table())
            .collect();
        let listing = |(id, table): (&TableId, &ServedTable)| {
            let has_someone_here = table.setup().people().any(|name| here.contains(name.key()));
            let place = table.place.filter(|place| place.file == self.file)?;
            (has_someone_here && !table.is_over()).then(|| Listing {
                id: place.id,
                setup: table.setup().clone(),
                is_being_played: played.contains(id),
            })
        };
        self.tables.iter().rev().filter_map(listing).collect()
    }

    pub(super) fn view(&self, client: ClientId) -> RoomView {
        let lists = &self.published.lists;
        let member = self.lobby.member(client);
        let is_host = self.clients.get(&client).is_some_and(|client| client.is_host);
        let tournament = self.arena.as_ref().map(|arena| Progress {
            variant: arena.tournament.schedule.variant,
            time_left: arena.time_left(self.now.instant),
            games_in_play: lists.games_in_play,
            is_over: arena.is_over,
            standings: Arc::clone(&lists.standings),
        });
        RoomView {
            me: member.map(person),
            account: member.map(|member| member.account.clone()),
            people: Arc::clone(&lists.people),
            listings: Arc::clone(&lists.games),
            removed: if is_host { Arc::clone(&lists.removed) } else { Arc::default() },
            tournament,
            table: self.table_view(client),
        }
    }

    fn table_view(&self, client: ClientId) -> Option<TableView> {
        let member = self.lobby.member(client)?;
        let (id, table) = self.table_of(client)?;
        let setup = table.setup();
        let is_away =
            |side| !table.is_over() && setup.person(side).is_some() && !table.present[side];
        let deadline = self.shown_deadline(table);
        Some(TableView {
            id,
            game: table.place?.id,
            session: table.session().without_dice(),
            seat: setup.side_of(member.name()),
            is_fresh: table.is_fresh,
            away: BySide::from_fn(is_away),
            series: table.series(),
            earlier_wins: table.served.series,
            is_in_tournament: table.served.tournament.is_some(),
            clock: deadline.map(|deadline| deadline.saturating_duration_since(self.now.instant)),
            standing: table.table.receipt().and_then(|receipt| receipt.standing.clone()),
        })
    }
}

fn person(member: &Member) -> Person {
    Person {
        name: member.name().clone(),
        doing: member.doing,
        offer: member.offer.clone(),
        sits_out: member.sits_out,
    }
}
