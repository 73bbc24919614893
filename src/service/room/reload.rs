//! Catching up with a database that another program has changed. The database is right about
//! names, passwords and games.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{Doing, Effect, Room, games::Cause, seats::Seat, table::Table};
use crate::{
    data::{Error, TableId},
    play::{PlayerName, Renames, Session, Setup},
    store::{Account, PlayerId, SeatId, SeatState, ServedRecord, Snapshot},
};

/// The list of players, as of the last snapshot.
#[derive(Debug, Default)]
pub(super) struct Players {
    by_id: HashMap<PlayerId, Account>,
    /// Each name's id, by its key.
    ids: HashMap<String, PlayerId>,
    /// The names in order, for the host's register.
    pub(super) names: Arc<[PlayerName]>,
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

    /// Takes in a new list, and returns each changed name with what it has become.
    fn replace(&mut self, accounts: Vec<Account>) -> Vec<[PlayerName; 2]> {
        let old = std::mem::take(&mut self.by_id);
        self.ids.clear();
        let mut names: Vec<_> = accounts.iter().map(|account| account.name().clone()).collect();
        names.sort_by_cached_key(PlayerName::alphabetical);
        self.names = names.into();
        for account in accounts {
            self.insert(account);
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
        let mut renames = Renames::default();
        for [old, new] in self.players.replace(snapshot.accounts) {
            renames.add(&old, &new);
            self.withdraw_name(old);
            self.effects.push(Effect::RefreshLeaderboardCsv);
        }
        self.follow_renames_of_removed();
        self.reload_seats();
        self.seats.rename_in_offers(&renames);
        self.reload_tables(snapshot.games, &renames);
        self.unseat_former_players();
        self.lobby_changed();
    }

    /// Every seat follows its player through a rename, or ends if its sign-in is no good.
    pub(super) fn reload_seats(&mut self) {
        let mut seats: Vec<Seat> = self.seats.iter().cloned().collect();
        // If two now lead to one player, the one who is that player keeps the name.
        seats.sort_by_key(|seat| self.players.same_player(&seat.account).is_none());
        let mut taken = HashSet::new();
        for seat in seats {
            let current = self.players.current(&seat.account).cloned();
            let is_same_player = self.players.same_player(&seat.account).is_some();
            let ending = match &current {
                _ if !seat.is_held() && !seat.is_waiting() => None,
                _ if seat.account.is_listed() && !is_same_player => Some(SeatState::Delisted),
                // The name has yet to be put on the list.
                None => None,
                Some(now) if seat.account.still_opens(now).is_err() => {
                    Some(SeatState::PasswordChanged)
                }
                Some(now) if self.is_removed(now.name()) => Some(SeatState::Removed),
                Some(now) if seat.is_held() && !taken.insert(now.id()) => Some(SeatState::Moved),
                Some(_) => None,
            };
            if let Some(ending) = ending {
                self.end_seat(seat.id, if seat.is_held() { ending } else { SeatState::Refused });
            }
            if let Some(current) = current.filter(|current| *current != seat.account) {
                self.update_account(seat.id, current);
            }
        }
    }

    fn update_account(&mut self, id: SeatId, account: Account) {
        let Some(seat) = self.seats.get_mut(id) else { return };
        let old = std::mem::replace(&mut seat.account, account.clone());
        let new = account.name();
        if seat.is_held() && old.name().as_str() != new.as_str() {
            let news = |client| Effect::Tell(client, format!("Your name is now {new}."));
            self.effects.extend(seat.client().map(news));
            self.log(format!("{} is now {new}", old.name()));
        }
    }

    fn reload_tables(&mut self, games: Vec<ServedRecord>, renames: &Renames) {
        let seed_of = |game: &ServedRecord| game.record.seed.value;
        let mut unclaimed: HashMap<u64, ServedRecord> =
            games.into_iter().map(|game| (seed_of(&game), game)).collect();
        for id in self.tables.keys().copied().collect::<Vec<_>>() {
            let Some(table) = self.tables.get_mut(&id) else { continue };
            if let Some(standing) = &mut table.table.standing {
                standing.rename(renames);
            }
            let seed = table.seed();
            let stored = unclaimed.get(&seed);
            let setup = match stored {
                Some(stored) => stored.record.setup.clone(),
                None => table.setup().renamed(renames),
            };
            self.rename_at_table(id, &setup);
            if self.agrees(id, stored) {
                unclaimed.remove(&seed);
            } else {
                self.close_table(id, Doing::Browsing);
            }
        }
        let mut unclaimed: Vec<ServedRecord> = unclaimed.into_values().collect();
        unclaimed.sort_by_key(|game| game.id);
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

    /// Whether a table agrees with its row, and so can stay.
    fn agrees(&self, id: TableId, stored: Option<&ServedRecord>) -> bool {
        let Some(table) = self.tables.get(&id) else { return false };
        let own = table.session().record();
        match stored {
            // The outcome of that save will settle it.
            _ if table.saving.is_some() => true,
            Some(stored) => own.continues(&stored.record) && stored.record.continues(&own),
            // A snapshot leaves finished games out, and someone may be reading the result.
            None => table.is_over(),
        }
    }

    fn take_up_table(&mut self, stored: ServedRecord) {
        let ServedRecord { id: game, record, served, standing } = stored;
        if self.unplayable.contains(&record.seed.value) {
            return;
        }
        let Ok(session) = Session::restore(&record) else {
            self.unplayable.insert(record.seed.value);
            return self.warn_host(&Error::BadGame(game).to_string());
        };
        let id = self.add_table(Table::new(session.after_wins(served.series), standing), served);
        let Some(table) = self.tables.get_mut(&id) else { return };
        table.stored_as = Some(game);
        // A local copy may have left the game where no person is awaited.
        if table.table.has_pending_steps() {
            return self.save_table(id, Cause::TakingUp);
        }
        table.game = Some(game);
        let is_on_clock = served.tournament.is_some() && !table.is_over();
        let deadline = self.now.instant + self.rules.grace + self.rules.turn_clock;
        table.deadline = is_on_clock.then_some(deadline);
    }

    /// Someone whose name is no longer on the game that they were playing can only watch it.
    fn unseat_former_players(&mut self) {
        let mut unseated = Vec::new();
        for (client, member) in self.seats.members() {
            if let Doing::Playing(id) = member.doing
                && let Some(table) = self.tables.get(&id)
                && table.setup().side_of(member.name()).is_none()
            {
                unseated.push((client, id));
            }
        }
        for (client, id) in unseated {
            self.seats.set(client, Doing::Watching(id), self.now.instant);
        }
    }
}
