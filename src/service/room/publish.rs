//! Pushing views. After each command, every client whose view has changed is sent the new one.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
    time::Instant,
};

use super::{
    Applicant, Client, ClientId, Doing, Effect, HostView, Listing, OwnSeat, Person, Progress, Room,
    RoomView, games::ServedTable, lab::LabSeen, seats::Seat, timer::Timer,
};
use crate::{
    data::{TableId, TableView},
    play::{
        PlayerName, Renames,
        tournament::{Bout, Entrant, TournamentId},
    },
    rules::BySide,
    store::{Part, SeatState},
};

#[derive(Debug, Default)]
pub(super) struct Published {
    /// Whether anything but a move may have happened since the last views were sent.
    pub(super) lobby_may_have_changed: bool,
    pub(super) changed_tables: Vec<TableId>,
    /// Clients that have asked for a fresh view.
    pub(super) owed: Vec<ClientId>,
    lists: Lists,
    host: HostView,
    /// The revision goes up whenever `lists` changes.
    lists_revision: u64,
    withdrawn: Arc<[PlayerName]>,
    masks: Arc<Renames>,
    /// The revision goes up whenever `withdrawn` or `masks` changes.
    names_revision: u64,
}

/// The part of a view that is the same for everyone, and so is made once.
#[derive(Debug, Default, PartialEq)]
struct Lists {
    people: Arc<[Person]>,
    games: Arc<[Listing]>,
    hosts_names: Arc<[PlayerName]>,
    standings: Arc<[Entrant]>,
    tournament: Option<TournamentSeen>,
    games_in_play: usize,
    latest_result: Option<Bout>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TournamentSeen {
    id: TournamentId,
    has_bell_rung: bool,
    is_over: bool,
    timer: Timer,
}

/// What a client's view was made from. While this stays the same, so does the view.
#[derive(Debug, PartialEq)]
pub(super) struct Seen {
    member: Option<Seat>,
    table: Option<TableSeen>,
    featured: Option<TableSeen>,
    /// Every screen shows its clock.
    tournament: Option<TournamentSeen>,
    lab: Option<LabSeen>,
    host: Option<HostView>,
    awaits_approval: bool,
    is_paused: bool,
    names_revision: u64,
    /// `None` for a client that is not showing the lobby.
    lists_revision: Option<u64>,
}

#[derive(Debug, PartialEq)]
struct TableSeen {
    id: TableId,
    revision: u64,
    present: BySide<bool>,
    deadline: Option<Instant>,
}

impl Room {
    pub(super) const fn lobby_changed(&mut self) {
        self.published.lobby_may_have_changed = true;
    }

    /// Has a client sent a view at once, whether or not it seems to have changed.
    pub(super) fn owe_fresh_view(&mut self, id: ClientId) {
        if let Some(client) = self.clients.get_mut(&id) {
            client.seen = None;
            self.published.owed.push(id);
        }
    }

    /// Has every screen drop a name that has been removed or changed.
    pub(super) fn withdraw_name(&mut self, name: PlayerName) {
        let published = &mut self.published;
        published.withdrawn = published.withdrawn.iter().cloned().chain([name]).collect();
        published.names_revision += 1;
        self.lobby_changed();
    }

    /// A move concerns only those who see its table, which spares a large room most of this work.
    pub(super) fn publish(&mut self) {
        let mut clients = std::mem::take(&mut self.published.owed);
        for table in std::mem::take(&mut self.published.changed_tables) {
            clients.extend(self.seats.at_table(table));
            if self.featured.is_some_and(|featured| featured.table == table) {
                clients.extend(self.clients.keys().filter(|&&id| self.featured_for(id).is_some()));
            }
        }
        if std::mem::take(&mut self.published.lobby_may_have_changed) {
            self.clear_finished_tables();
            self.mark_who_is_present();
            self.update_tournament();
            self.update_featured();
            self.update_lists();
            clients = self.clients.keys().copied().collect();
        }
        for client in clients {
            self.show_if_changed(client);
        }
    }

    fn update_lists(&mut self) {
        let masks = self.masks();
        if masks != *self.published.masks {
            self.published.masks = Arc::new(masks);
            self.published.names_revision += 1;
        }
        let lists = self.lists();
        if lists != self.published.lists {
            self.published.lists = lists;
            self.published.lists_revision += 1;
        }
        let applicant = |seat: &Seat| Applicant {
            name: seat.name().clone(),
            is_handover: self.asks_for_handover(seat),
        };
        self.published.host = HostView {
            lesson: self.lesson.number,
            listed: Arc::clone(&self.players.names),
            removed: self.removed().cloned().collect(),
            applicants: self.seats.iter().filter(|seat| seat.is_waiting()).map(applicant).collect(),
            is_locked: self.lesson.is_locked,
            needs_approval: self.lesson.needs_approval,
            disk_trouble: self.disk_trouble.as_ref().map(|trouble| trouble.reason.clone()),
        };
    }

    fn show_if_changed(&mut self, id: ClientId) {
        let Some(client) = self.clients.get(&id) else { return };
        // A guest is shown what they have asked for once it is saved.
        if client.unsaved_requests > 0 && !client.is_host() {
            return;
        }
        let member = self.seats.member(id);
        let shows_lobby =
            client.is_host() || member.is_some_and(|member| member.doing == Doing::Waiting);
        let table_seen = |(id, table): (TableId, &ServedTable)| TableSeen {
            id,
            revision: table.revision,
            present: table.present,
            deadline: self.shown_deadline(table),
        };
        let seen = Seen {
            member: member.cloned(),
            table: self.table_of(id).map(table_seen),
            featured: self.featured_for(id).map(table_seen),
            tournament: self.published.lists.tournament,
            lab: self.lab_seen(id),
            host: client.is_host().then(|| self.published.host.clone()),
            awaits_approval: self.awaits_approval(client),
            is_paused: self.lesson.is_paused,
            names_revision: self.published.names_revision,
            lists_revision: shows_lobby.then_some(self.published.lists_revision),
        };
        if client.seen.as_ref() == Some(&seen) {
            return;
        }
        let concerns_them = client.seen.as_ref().is_none_or(|last| {
            last.member != seen.member
                || last.table != seen.table
                || last.lab.map(|lab| lab.stage) != seen.lab.map(|lab| lab.stage)
                || last.awaits_approval != seen.awaits_approval
                || last.is_paused != seen.is_paused
                || last.names_revision != seen.names_revision
        });
        let is_urgent = concerns_them || client.is_host();
        let view = Box::new(self.view(id));
        self.effects.push(Effect::Show { client: id, view, is_urgent });
        if let Some(client) = self.clients.get_mut(&id) {
            client.seen = Some(seen);
        }
    }

    /// The featured game, if a client is shown it.
    fn featured_for(&self, client: ClientId) -> Option<(TableId, &ServedTable)> {
        let is_waiting = |member: &Seat| member.doing == Doing::Waiting && member.part == Part::In;
        let waits_for_pairing =
            self.running_arena().is_some() && self.seats.member(client).is_some_and(is_waiting);
        let is_shown = waits_for_pairing || self.clients.get(&client)?.is_host();
        let id = self.featured.filter(|_| is_shown)?.table;
        Some((id, self.tables.get(&id)?))
    }

    /// The table that a client is at, once its game has been saved.
    fn table_of(&self, client: ClientId) -> Option<(TableId, &ServedTable)> {
        let id = self.seats.member(client)?.doing.table()?;
        let table = self.tables.get(&id).filter(|table| table.game.is_some())?;
        Some((id, table))
    }

    fn mark_who_is_present(&mut self) {
        for table in self.tables.values_mut() {
            table.present = BySide::default();
        }
        for (_, member) in self.seats.members() {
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
            self.seats.members().map(|(_, member)| self.as_others_see(member)).collect();
        people.sort_by(|a, b| a.name.key().cmp(b.name.key()));
        let bouts = self.arena.iter().flat_map(|arena| &arena.tournament.bouts);
        let hosts_seats = self.seats.iter().filter(|seat| seat.is_hosts());
        Lists {
            hosts_names: hosts_seats.map(|seat| seat.name().clone()).collect(),
            games: self.listings(&people).into(),
            people: people.into(),
            standings: self.standings().into(),
            latest_result: self.latest_result(),
            games_in_play: bouts.filter(|bout| bout.winner.is_none()).count(),
            tournament: self.arena.as_ref().map(|arena| TournamentSeen {
                id: arena.tournament.id,
                has_bell_rung: arena.tournament.schedule.has_bell_rung(),
                is_over: arena.is_over,
                timer: arena.timer,
            }),
        }
    }

    fn latest_result(&self) -> Option<Bout> {
        let bout = self.tables.get(&self.arena.as_ref()?.latest_result?)?.bout()?;
        let people = BySide::from_fn(|side| self.published.masks.apply(&bout.people[side]));
        Some(Bout { people, ..bout })
    }

    /// Someone who is still at a finished game's table is reading its result, not watching.
    fn as_others_see(&self, member: &Seat) -> Person {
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
            let game = table.game?;
            (has_someone_here && !table.is_over()).then(|| Listing {
                id: game,
                is_in_tournament: table.served.tournament.is_some(),
                setup: table.setup().renamed(&self.published.masks),
                is_being_played: played.contains(id),
            })
        };
        self.tables.iter().rev().filter_map(listing).collect()
    }

    fn awaits_approval(&self, client: &Client) -> bool {
        client.asked_for.and_then(|id| self.seats.get(id)).is_some_and(Seat::is_waiting)
    }

    /// The seats that a client's device could come back to, the latest first.
    fn own_seats(&self, client: &Client) -> Vec<OwnSeat> {
        let own =
            self.seats.iter().rev().filter(|seat| client.device.as_ref() == Some(&seat.device));
        let offer = |seat: &Seat| {
            let has_login = seat.login.is_some() && seat.login == client.login;
            // A removed guest's login must not lead to their name from before a rename.
            let is_removed = seat.state == SeatState::Removed && self.is_removed(seat.name());
            (seat.is_held() || seat.is_waiting() || (is_removed && has_login)).then(|| OwnSeat {
                id: seat.id,
                name: seat.name().clone(),
                has_login,
                is_in_use: seat.client().is_some(),
            })
        };
        own.filter_map(offer).collect()
    }

    fn held_elsewhere(&self, client: &Client) -> Vec<PlayerName> {
        let is_others =
            |seat: &&Seat| seat.is_held() && client.device.as_ref() != Some(&seat.device);
        self.seats.iter().filter(is_others).map(|seat| seat.name().clone()).collect()
    }

    pub(super) fn view(&self, id: ClientId) -> RoomView {
        let Some(client) = self.clients.get(&id) else { return RoomView::default() };
        let lists = &self.published.lists;
        let member = self.seats.member(id);
        let tournament = self.arena.as_ref().map(|arena| Progress {
            variant: arena.tournament.schedule.variant,
            time_left: arena.tournament.schedule.time_left,
            time_to_stop: arena.tournament.schedule.time_to_stop(),
            is_paused: self.lesson.is_paused,
            is_clock_running: self.are_clocks_running(),
            latest_result: lists.latest_result.clone(),
            games_in_play: lists.games_in_play,
            is_over: arena.is_over,
            standings: Arc::clone(&lists.standings),
        });
        RoomView {
            me: member.map(person),
            account: member.map(|member| member.account.clone()),
            people: Arc::clone(&lists.people),
            listings: Arc::clone(&lists.games),
            host: if client.is_host() { self.published.host.clone() } else { HostView::default() },
            hosts_names: Arc::clone(&lists.hosts_names),
            seat: client.asked_for,
            own_seats: if member.is_none() { self.own_seats(client) } else { Vec::new() },
            held_elsewhere: if member.is_none() { self.held_elsewhere(client) } else { Vec::new() },
            activity: member.and_then(|member| member.place.activity().cloned()),
            awaits_approval: self.awaits_approval(client),
            is_paused: self.lesson.is_paused,
            withdrawn: Arc::clone(&self.published.withdrawn),
            masks: Arc::clone(&self.published.masks),
            tournament,
            lab: self.lab_view(id),
            table: self.table_of(id).and_then(|(id, table)| self.table_view(id, table, member)),
            featured: self
                .featured_for(id)
                .and_then(|(id, table)| self.table_view(id, table, None)),
        }
    }

    fn table_view(
        &self,
        id: TableId,
        table: &ServedTable,
        viewer: Option<&Seat>,
    ) -> Option<TableView> {
        let masks = &self.published.masks;
        let setup = table.setup();
        let mut view = TableView::new(id, table.session());
        view.session.rename(&setup.renamed(masks));
        let mut standing = table.table.standing.clone();
        if let Some(standing) = &mut standing {
            standing.rename(masks);
        }
        let is_away =
            |side| !table.is_over() && setup.person(side).is_some() && !table.present[side];
        let deadline = self.shown_deadline(table);
        Some(TableView {
            game: Some(table.game?),
            seat: viewer.and_then(|member| setup.side_of(member.name())),
            is_fresh: table.is_fresh,
            away: BySide::from_fn(is_away),
            is_in_tournament: table.served.tournament.is_some(),
            clock: deadline.map(|deadline| deadline.saturating_duration_since(self.now.instant)),
            is_paused: self.lesson.is_paused && !table.is_over(),
            standing,
            ..view
        })
    }
}

fn person(member: &Seat) -> Person {
    Person {
        name: member.name().clone(),
        doing: member.doing,
        offer: member.offer.clone(),
        sits_out: member.part != Part::In,
    }
}
