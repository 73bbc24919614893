//! Catching up with a database that someone else has changed or replaced.
//!
//! The database is right about names, passwords and games. There is one exception: when it is
//! replaced, whatever is live is carried over into the new file. That means the people who are
//! here, their games, the opponents in those games, and a running tournament.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::{
    Doing, Effect, Room, TableId,
    games::{Cause, ServedTable},
    saves::Purpose,
    timer::Timer,
};
use crate::{
    play::{PlayerName, Renames, Session, Setup, narrate, tournament::Tournament},
    service::{Error, Receipt, SavePolicy, Table, writer::Job},
    store::{Account, PlayerId, ServedRecord, Snapshot},
};

/// The list of players, as of the last snapshot.
#[derive(Debug, Default)]
pub(super) struct Players {
    by_id: HashMap<PlayerId, Account>,
    /// Each name's id, by its key.
    ids: HashMap<String, PlayerId>,
    /// The names in order, for the host's register.
    pub(super) names: Arc<[PlayerName]>,
    /// Those from a replaced file who have yet to be listed in this one. They count as listed.
    carried: Vec<Account>,
    /// Guests who were taken off the list while they were here. The host can still remove them.
    former: Vec<Account>,
}

impl Players {
    fn insert(&mut self, account: Account) {
        if let Some(id) = account.id() {
            self.ids.insert(account.name().key().to_owned(), id);
            self.by_id.insert(id, account);
        }
    }

    pub(super) fn named(&self, name: &PlayerName) -> Option<&Account> {
        self.by_id.get(self.ids.get(name.key())?)
    }

    fn same_player(&self, account: &Account) -> Option<&Account> {
        self.by_id.get(&account.id()?)
    }

    /// The same player as they are listed now, or else whoever now has the name.
    pub(super) fn current(&self, account: &Account) -> Option<&Account> {
        self.same_player(account).or_else(|| self.named(account.name()))
    }

    pub(super) fn former(&self, name: &PlayerName) -> Option<&Account> {
        self.former.iter().find(|account| account.name() == name)
    }

    pub(super) fn stop_carrying(&mut self, account: &Account) {
        self.carried.retain(|carried| carried != account);
    }

    /// Takes in a new list, and returns each changed name with what it has become.
    fn replace(&mut self, accounts: Vec<Account>) -> Vec<[PlayerName; 2]> {
        let old = std::mem::take(&mut self.by_id);
        self.ids.clear();
        self.names = accounts.iter().map(|account| account.name().clone()).collect();
        for account in accounts {
            self.insert(account);
        }
        for account in std::mem::take(&mut self.carried) {
            if self.current(&account).is_none() {
                self.insert(account.clone());
                self.carried.push(account);
            }
        }
        let change = |account: &Account| {
            let name = self.same_player(account)?.name();
            (name.as_str() != account.name().as_str())
                .then(|| [account.name().clone(), name.clone()])
        };
        old.values().filter_map(change).collect()
    }
}

impl Room {
    pub(super) fn reload(&mut self, snapshot: Snapshot) {
        if snapshot.file != self.file || !self.has_loaded {
            self.removals.take_up(&snapshot.removed);
        }
        self.has_loaded = true;
        if snapshot.file != self.file {
            self.file = snapshot.file;
            self.note_new_file();
        }
        let mut renames = Renames::default();
        for [old, new] in self.players.replace(snapshot.accounts) {
            renames.add(&old, &new);
            self.withdraw_name(old);
            self.effects.push(Effect::RefreshLeaderboardCsv);
        }
        self.removals.follow_renames(&self.players);
        self.save_removals_unless(&snapshot.removed);
        self.reload_members();
        self.lobby.rename_in_offers(&renames);
        self.carry_players_over();
        self.reload_tournament(snapshot.tournament);
        self.reload_tables(snapshot.games, &renames);
        self.reload_seats();
        self.lobby_changed();
    }

    fn note_new_file(&mut self) {
        self.unplayable.clear();
        self.effects.push(Effect::RefreshLeaderboardCsv);
        self.arena.take_if(|arena| arena.is_over);
        if let Some(arena) = &mut self.arena {
            arena.stored = None;
        }
        let here = self.lobby.members().map(|(_, member)| member.name());
        let live = self.tables.iter().filter(|(id, table)| self.is_live(**id, table));
        let seated = live.flat_map(|(_, table)| table.setup().people());
        let accounts = here.chain(seated).filter_map(|name| self.players.named(name));
        self.players.carried = accounts.cloned().collect();
    }

    /// Whether a game would be missed if it vanished with its file.
    fn is_live(&self, id: TableId, table: &ServedTable) -> bool {
        let is_in_tournament =
            self.running_arena().is_some_and(|arena| table.belongs_to(&arena.tournament.schedule));
        let has_someone_here = !self.lobby.at_table(id).is_empty()
            || table.setup().people().any(|name| self.lobby.holder(name).is_some());
        is_in_tournament || has_someone_here && !table.is_over()
    }

    fn carry_players_over(&mut self) {
        let is_under_way = self.jobs.iter().any(|job| matches!(job, Purpose::CarryOver(_)));
        if is_under_way || self.disk_trouble.is_some() {
            return;
        }
        for account in self.players.carried.clone() {
            self.write(Job::Enrol(account.clone()), Purpose::CarryOver(account));
        }
    }

    /// Everyone here follows their player through a rename, or leaves if their sign-in is no good.
    fn reload_members(&mut self) {
        let mut members: Vec<_> =
            self.lobby.members().map(|(client, member)| (client, member.account.clone())).collect();
        // If two now lead to one player, the one who is that player stays.
        members.sort_by_key(|(_, account)| self.players.same_player(account).is_none());
        let mut taken = BTreeSet::new();
        for (client, account) in members {
            let current = self.players.current(&account).cloned();
            let Some(current) = current.filter(|current| taken.insert(current.id())) else {
                let reason = format!("{} has been taken off the list of players.", account.name());
                self.dismiss(client, reason);
                self.players.former.push(account);
                continue;
            };
            if let Err(lapsed) = account.still_opens(&current) {
                self.dismiss(client, narrate::capitalised(lapsed));
            } else if self.removals.contains(current.name()) {
                self.dismiss(client, "The host has removed you.");
            } else {
                if account.name().as_str() != current.name().as_str() {
                    let news = format!("Your name is now {}.", current.name());
                    self.effects.push(Effect::Tell(client, news));
                    self.log(format!("{} is now {}", account.name(), current.name()));
                }
                self.lobby.set_account(client, current);
            }
        }
    }

    /// Takes up a stored tournament that is not over, unless the room has one running.
    fn reload_tournament(&mut self, stored: Option<Tournament>) {
        let Some(stored) = stored else { return };
        let is_ours_to_run = self.arena.as_ref().is_none_or(|arena| {
            arena.is_over && arena.tournament.schedule.starts != stored.schedule.starts
        });
        if is_ours_to_run {
            let timer = Timer::new(&stored.schedule, self.now);
            self.take_up_arena(stored, timer);
        }
    }

    fn reload_tables(&mut self, games: Vec<ServedRecord>, renames: &Renames) {
        let seed_of = |game: &ServedRecord| game.record.seed.value;
        let mut unclaimed: HashMap<u64, ServedRecord> =
            games.into_iter().map(|game| (seed_of(&game), game)).collect();
        for id in self.tables.keys().copied().collect::<Vec<_>>() {
            let Some(table) = self.tables.get_mut(&id) else { continue };
            table.table.rename_in_standing(renames);
            let seed = table.session().seed().value;
            let stored = unclaimed.get(&seed);
            let setup = match stored {
                Some(stored) => stored.record.setup.clone(),
                None => table.setup().renamed(renames),
            };
            self.rename_at_table(id, &setup);
            if self.reconcile(id, stored) {
                unclaimed.remove(&seed);
            } else {
                self.close_table(id, Doing::Browsing);
            }
        }
        let mut unclaimed: Vec<ServedRecord> = unclaimed.into_values().collect();
        unclaimed.sort_by_key(|game| game.place.id);
        for game in unclaimed {
            self.take_up_table(game);
        }
    }

    fn rename_at_table(&mut self, id: TableId, setup: &Setup) {
        if let Some(table) = self.tables.get_mut(&id)
            && table.setup().names() != setup.names()
        {
            table.table.rename(setup);
            table.revision += 1;
        }
    }

    /// Brings a table and its row into line. Returns false if the table has to go.
    fn reconcile(&mut self, id: TableId, stored: Option<&ServedRecord>) -> bool {
        let Some(table) = self.tables.get(&id) else { return false };
        if table.saving.is_some() {
            // The outcome of that save will settle it.
            return true;
        }
        let own = table.session().record();
        let is_in_this_file = table.place.is_some_and(|place| place.file == self.file);
        let is_ahead = stored.is_none_or(|stored| own.continues(&stored.record));
        match stored {
            Some(stored) if is_ahead && stored.record.continues(&own) => {
                if let Some(table) = self.tables.get_mut(&id) {
                    table.place = Some(stored.place);
                }
                true
            }
            _ if !is_in_this_file && is_ahead && self.is_live(id, table) => {
                if self.disk_trouble.is_none() {
                    self.save_table(id, Cause::CarryingOver);
                }
                true
            }
            // A snapshot leaves finished games out, and someone may be reading the result.
            None => table.is_over(),
            Some(_) => false,
        }
    }

    fn take_up_table(&mut self, ServedRecord { place, record, served }: ServedRecord) {
        if self.unplayable.contains(&record.seed.value) {
            return;
        }
        let Ok(session) = Session::restore(&record) else {
            self.unplayable.insert(record.seed.value);
            return self.warn_host(&Error::BadGame(place.id).to_string());
        };
        let receipt = Receipt::of(place.id, &session);
        let mut table = Table::stored(session, SavePolicy::RefuseMove, receipt);
        // A local copy may have left the game where no person is awaited.
        table.run_on();
        let is_saved = table.is_saved();
        let id = self.add_table(table, served);
        if !is_saved {
            return self.save_table(id, Cause::TakingUp);
        }
        let deadline = self.now.instant + self.rules.grace + self.rules.turn_clock;
        if let Some(table) = self.tables.get_mut(&id) {
            table.place = Some(place);
            let is_on_clock = served.tournament.is_some() && !table.is_over();
            table.deadline = is_on_clock.then_some(deadline);
        }
    }

    /// Someone whose name is no longer on the game that they were playing can only watch it.
    fn reload_seats(&mut self) {
        let mut unseated = Vec::new();
        for (client, member) in self.lobby.members() {
            if let Doing::Playing(id) = member.doing
                && let Some(table) = self.tables.get(&id)
                && table.setup().side_of(member.name()).is_none()
            {
                unseated.push((client, id));
            }
        }
        for (client, id) in unseated {
            self.lobby.set(client, Doing::Watching(id), self.now.instant);
        }
    }
}
