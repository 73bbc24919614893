//! The history, the leaderboards and the statistics. On a server they have no removed name in them.

use std::{collections::BTreeMap, sync::Arc};

use super::Service;
use crate::{
    data::{Error, GameId, Paged, Ranked, ScoreId, Stored, Summary},
    play::{GameKind, PlayerName, fairness::Counts, statistics::Career},
    rules::{Need, Rules},
};

impl Service {
    /// Returns a page of one player's games or of everyone's, newest first.
    pub(crate) fn games(
        &self,
        player: Option<&PlayerName>,
        offset: usize,
        limit: usize,
    ) -> Result<Paged<Summary>, Error> {
        let masks = self.masks();
        let mut games = match player {
            Some(name) => self.store.games_of(name, offset, limit)?,
            None => self.store.games(offset, limit)?,
        };
        for game in &mut games.rows {
            game.setup = game.setup.renamed(&masks);
        }
        Ok(games)
    }

    /// The games that someone has finished at least once. If that cannot be looked up, there are none.
    pub(crate) fn known_games(&self, name: &PlayerName) -> Vec<(GameKind, Rules)> {
        let games = self.store.one_of_each_kind(name).unwrap_or_default();
        games.iter().map(|game| (game.setup.variant.kind, game.setup.variant.rules)).collect()
    }

    pub(crate) fn latest_unfinished(&self) -> Result<Option<Summary>, Error> {
        self.retry_saves();
        self.store.latest_unfinished()
    }

    /// Loads a game to look at. Playing it on takes [`resume`](Self::resume).
    pub(crate) fn game(&self, id: GameId) -> Result<Stored, Error> {
        let mut stored = self.store.load_game(id)?;
        let masked = stored.session.setup().renamed(&self.masks());
        stored.session.rename(&masked);
        // An unfinished game holds its future dice, so a guest may not load it.
        if !stored.session.is_over() {
            self.as_owner()?;
        }
        Ok(stored)
    }

    /// The first player's chance through a game, as far as it has been shown.
    pub(crate) fn odds_through(&self, id: GameId) -> Result<Vec<f64>, Error> {
        let session = self.game(id)?.session;
        let shown = session.history().positions().filter(|game| {
            !game.is_bound_for_decision() && !matches!(game.need(), Need::Decision(_))
        });
        Ok(shown.map(|game| crate::odds::win(&game)).collect())
    }

    pub(crate) fn scores(
        &self,
        rules: Rules,
        filter: &str,
        offset: usize,
        limit: usize,
    ) -> Result<Paged<Ranked>, Error> {
        let masks = self.masks();
        let mut scores = self.store.scores(rules, filter, offset, limit)?;
        for Ranked { score, .. } in &mut scores.rows {
            score.name = masks.apply(&score.name);
        }
        Ok(scores)
    }

    pub(crate) fn delete_score(&self, id: ScoreId) -> Result<(), Error> {
        self.as_owner()?;
        self.store.delete_score(id)?;
        self.note_board_changed();
        Ok(())
    }

    pub(crate) fn clear_board(&self, rules: Rules) -> Result<(), Error> {
        self.as_owner()?;
        self.store.clear_board(rules)?;
        self.note_board_changed();
        Ok(())
    }

    /// Everyone who has finished a game, and those on the list who have not, by name.
    pub(crate) fn everyone(&self) -> Result<Vec<Career>, Error> {
        let mut by_name = BTreeMap::new();
        for player in self.players()? {
            by_name.insert(player.name.key().to_owned(), Career::of(&player.name));
        }
        let (careers, _) = self.statistics()?;
        for career in careers {
            by_name.insert(career.key.clone(), career);
        }
        Ok(by_name.into_values().collect())
    }

    /// A guest is given no skill but their own.
    pub(crate) fn statistics(&self) -> Result<(Vec<Career>, Vec<Counts>), Error> {
        self.catch_up_on_skill();
        let mut careers = self.store.careers()?;
        let masks = self.masks();
        let reader = self.reader();
        careers.retain(|career| !masks.changes(&career.key));
        for career in &mut careers {
            if career.rivals.keys().any(|key| masks.changes(key)) {
                Arc::make_mut(&mut career.rivals).retain(|key, _| !masks.changes(key));
            }
            if !reader.sees_skill_of(&career.key) {
                career.skills = Arc::default();
            }
        }
        Ok((careers, self.store.draws()?))
    }
}
