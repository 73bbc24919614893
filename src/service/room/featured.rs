//! The game that the host's screen shows, and that those who wait for an opponent watch.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use super::{Room, games::ServedTable, messages::Handled};
use crate::data::{Error, GameId, TableId};

/// How long a finished game stays on show.
const LINGERING: Duration = Duration::from_secs(6);

#[derive(Clone, Copy, Debug)]
pub(super) struct Featured {
    pub(super) table: TableId,
    /// When it makes way for another. This is set once the game is over.
    pub(super) until: Option<Instant>,
    /// The host's own choice stays even while nobody is at its table.
    is_chosen: bool,
}

impl Room {
    pub(super) fn feature(&mut self, game: GameId) -> Result<Handled, Error> {
        let (table, found) = self.table_with(game)?;
        if found.is_over() {
            return Err(Error::Finished(game));
        }
        self.featured = Some(Featured { table, until: None, is_chosen: true });
        Ok(Handled::Now)
    }

    pub(super) fn end_lingering_if_due(&mut self) {
        let is_due =
            |featured: &mut Featured| featured.until.is_some_and(|due| due <= self.now.instant);
        if self.featured.take_if(is_due).is_some() {
            self.lobby_changed();
        }
    }

    /// Stays with a game to its end, and then moves to the one whose players stand highest.
    pub(super) fn update_featured(&mut self) {
        let is_watchable = |table: &ServedTable| {
            let has_player = table.present.0.contains(&true);
            let is_wanted = self.running_arena().is_none() || table.served.tournament.is_some();
            table.game.is_some() && has_player && is_wanted && !table.is_over()
        };
        if let Some(featured) = self.featured
            && let Some(table) = self.tables.get(&featured.table)
        {
            if table.is_over() {
                let until = featured.until.or(Some(self.now.instant + LINGERING));
                self.featured = Some(Featured { until, ..featured });
                return;
            }
            if featured.is_chosen || is_watchable(table) {
                return;
            }
        }
        let standings = self.standings();
        let wins: HashMap<&str, u32> =
            standings.iter().map(|entrant| (entrant.name.key(), entrant.won)).collect();
        let interest = |table: &ServedTable| {
            let wins: u32 = table.setup().people().filter_map(|name| wins.get(name.key())).sum();
            (table.present.0 == [true; 2], wins)
        };
        // Of equal games this picks the newest, which has longest to run.
        let watchable = self.tables.iter().filter(|(_, table)| is_watchable(table));
        let best = watchable.max_by_key(|(_, table)| interest(table));
        self.featured = best.map(|(&table, _)| Featured { table, until: None, is_chosen: false });
    }
}
