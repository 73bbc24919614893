//! Each player's best run of puzzles, and the mistakes that come back to them.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{account::Account, columns::integer, database::Store};
use crate::{
    data::{Error, GameId},
    play::{
        PlayerName, Story,
        games::chain::run::{MISTAKES_AT_A_TIME, Mistake, Progress, StoredMistake, WrittenMistake},
    },
};

/// The mistakes of the player whose key is `?1`. They follow a rename because their games do.
const OWN_MISTAKES: &str = "mistakes JOIN games ON id = game_id
    WHERE game = 'chain' AND (first_key = ?1 OR second_key = ?1)
    AND iif(seat = 1, first_key, second_key) = ?1";

pub(super) fn note_mistakes(sql: &Connection, game: GameId, story: &Story) -> Result<(), Error> {
    let mut insert = sql.prepare_cached(
        "INSERT OR IGNORE INTO mistakes (game_id, step, seat, board, row) VALUES (?, ?, ?, ?, ?)",
    )?;
    for Mistake { step, puzzle } in story.mistakes.0.iter().flatten() {
        let board = puzzle.board.to_string();
        insert.execute(params![game, integer(*step), puzzle.mover.number(), board, puzzle.row])?;
    }
    Ok(())
}

impl Store {
    pub(crate) fn best_run(&self, name: &PlayerName) -> Result<u32, Error> {
        let query = "SELECT best FROM puzzle_runs WHERE name_key = ?";
        let best = self
            .read(|sql| Ok(sql.query_row(query, [name.key()], |row| row.get(0)).optional()?))?;
        Ok(best.unwrap_or(0))
    }

    /// The unsolved mistakes that open a player's next run: the least tried, and then the newest.
    pub(crate) fn waiting_mistakes(&self, name: &PlayerName) -> Result<Vec<StoredMistake>, Error> {
        self.read(|sql| {
            let mut query = sql.prepare(&format!(
                "SELECT game_id, step, seat, board, row FROM {OWN_MISTAKES} AND NOT solved
                 ORDER BY tries, game_id DESC, step LIMIT ?2"
            ))?;
            let written = |row: &Row<'_>| {
                Ok(WrittenMistake {
                    game: row.get(0)?,
                    step: row.get::<_, u32>(1)? as usize,
                    seat: row.get(2)?,
                    board: row.get(3)?,
                    row: row.get(4)?,
                })
            };
            let rows =
                query.query_map(params![name.key(), integer(MISTAKES_AT_A_TIME)], written)?;
            let rows: Vec<WrittenMistake> = rows.collect::<Result<_, _>>()?;
            Ok(rows.iter().filter_map(WrittenMistake::read).collect())
        })
    }

    pub(crate) fn note_progress(&self, account: &Account, progress: Progress) -> Result<(), Error> {
        self.write(|sql| {
            let account = account.confirm(sql)?;
            let key = account.name().key();
            match progress {
                Progress::NewBest(best) => sql.execute(
                    "INSERT INTO puzzle_runs VALUES (?1, ?2)
                     ON CONFLICT DO UPDATE SET best = max(best, ?2)",
                    params![key, best],
                )?,
                Progress::Retried { game, step, is_solved } => sql.execute(
                    &format!(
                        "UPDATE mistakes SET tries = tries + 1, solved = solved OR ?4
                         WHERE (game_id, step) IN
                             (SELECT game_id, step FROM {OWN_MISTAKES} AND id = ?2 AND step = ?3)"
                    ),
                    params![key, game, integer(step), is_solved],
                )?,
            };
            Ok(())
        })
    }

    /// Whether a player has yet to play a game or answer a puzzle of Name Chain.
    pub(crate) fn is_new_to_chain(&self, name: &PlayerName) -> Result<bool, Error> {
        let query = "SELECT NOT EXISTS (SELECT 1 FROM daily WHERE name_key = ?1)
            AND NOT EXISTS (SELECT 1 FROM puzzle_runs WHERE name_key = ?1)
            AND NOT EXISTS (SELECT 1 FROM games
                            WHERE game = 'chain' AND (first_key = ?1 OR second_key = ?1))";
        self.read(|sql| Ok(sql.query_row(query, [name.key()], |row| row.get(0))?))
    }
}
