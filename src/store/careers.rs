//! Everyone's record, added up once and then kept up to date. All of a server's guests share it.

use rusqlite::{Connection, Row, params};

use super::{
    columns::{integer, keyword, seat},
    database::{ROWS_AT_A_TIME, Store, lock},
    skill,
    watch::FileId,
};
use crate::{
    data::{Error, GameId},
    play::{
        COMPUTER, PlayerName,
        statistics::{Career, Finished, Statistics},
    },
    rules::BySide,
};

/// The finished games that have been added up so far.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    statistics: Statistics,
    /// The file that they were read from, and how many rewrites it had had.
    edition: (FileId, i64),
    games: i64,
    /// When the last of them ended, and its id.
    last: Option<(i64, GameId)>,
}

impl Store {
    /// People's careers in order of name, and then the computer's.
    pub(crate) fn careers(&self) -> Result<Vec<Career>, Error> {
        let mut ledger = lock(&self.ledger);
        loop {
            let is_up_to_date = self.read(|sql| ledger.read_on(sql, self.file()))?;
            if is_up_to_date {
                return Ok(ledger.statistics.careers());
            }
        }
    }
}

/// Says that finished games have been changed, so that every process adds them up afresh.
pub(super) fn note_rewrite(sql: &Connection) -> Result<(), Error> {
    sql.execute("UPDATE identity SET rewrites = rewrites + 1", [])?;
    Ok(())
}

impl Ledger {
    /// Adds some more games, and returns whether that was all of them.
    fn read_on(&mut self, sql: &Connection, file: FileId) -> Result<bool, Error> {
        let rewrites = sql.query_row("SELECT rewrites FROM identity", [], |row| row.get(0))?;
        let edition = (file, rewrites);
        if edition != self.edition {
            *self = Self { edition, ..Self::default() };
        }
        if self.add_next_games(sql)? == ROWS_AT_A_TIME {
            return Ok(false);
        }
        let count = "SELECT (SELECT count(*) FROM games)
                          - (SELECT count(*) FROM games WHERE winner IS NULL)";
        let finished: i64 = sql.query_row(count, [], |row| row.get(0))?;
        // After a clock has been set back, a new game belongs among those already added.
        if finished != self.games {
            *self = Self::default();
            return Ok(false);
        }
        Ok(true)
    }

    /// Returns how many games it has added.
    fn add_next_games(&mut self, sql: &Connection) -> Result<usize, Error> {
        let mut query = sql.prepare(
            "SELECT played_at, id, game, rules, first_name, first_key, second_name, second_key,
                 first_points, second_points, winner, lowest, level,
                 a.decisions, a.given, a.easy, a.normal, a.random,
                 b.decisions, b.given, b.easy, b.normal, b.random
             FROM games
             LEFT JOIN skill a ON NOT hinted AND games.decisions != ''
                 AND (a.game_id, a.seat) = (id, 1)
             LEFT JOIN skill b ON NOT hinted AND games.decisions != ''
                 AND (b.game_id, b.seat) = (id, 2)
             WHERE winner IS NOT NULL AND (played_at, id) > (?, ?)
             ORDER BY played_at, id LIMIT ?",
        )?;
        let (time, id) = self.last.unwrap_or((i64::MIN, i64::MIN));
        let mut rows = query.query(params![time, id, integer(ROWS_AT_A_TIME)])?;
        let computer_key = PlayerName::fold(COMPUTER);
        let mut added = 0;
        while let Some(row) = rows.next()? {
            let place = (row.get(0)?, row.get(1)?);
            if let Some(game) = finished(row, &computer_key)? {
                self.statistics.add(&game);
            }
            self.last = Some(place);
            self.games += 1;
            added += 1;
        }
        Ok(added)
    }
}

fn finished<'a>(row: &'a Row<'_>, computer_key: &'a str) -> rusqlite::Result<Option<Finished<'a>>> {
    let Some(winner) = seat(row, 10)? else { return Ok(None) };
    let text = |column| Ok::<_, rusqlite::Error>(row.get_ref(column)?.as_str_or_null()?);
    let second_name = text(6)?;
    Ok(Some(Finished {
        kind: keyword(row, 2)?,
        rules: keyword(row, 3)?,
        names: BySide([text(4)?.unwrap_or_default(), second_name.unwrap_or(COMPUTER)]),
        keys: BySide([text(5)?.unwrap_or_default(), text(7)?.unwrap_or(computer_key)]),
        points: BySide([row.get(8)?, row.get(9)?]),
        winner,
        lowest: row.get(11)?,
        level: second_name.is_none().then_some(keyword(row, 12)?),
        skill: BySide([skill::read(row, 13)?, skill::read(row, 18)?]),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        play::testing::{CHAIN, RACE, finished, name},
        store::Paths,
    };

    #[test]
    fn the_running_total_equals_a_fresh_one_whatever_another_program_does() {
        let home = tempfile::tempdir().unwrap();
        let fresh = || Store::new(Some(Paths::within(home.path(), home.path())));
        let kept = fresh();
        let check = |games: usize| {
            let careers = kept.careers().unwrap();
            assert_eq!(careers, fresh().careers().unwrap());
            assert_eq!(careers[0].win_rates.len(), games);
        };
        let run = |script: &str| fresh().write(|sql| Ok(sql.execute_batch(script)?)).unwrap();
        for seed in 1..4 {
            fresh().add_game(&finished(CHAIN, seed)).unwrap();
            check(seed as usize);
        }

        // This game ends after the clock has been set back.
        fresh().add_game(&finished(RACE, 1)).unwrap();
        run("UPDATE games SET played_at = 0 WHERE id = 4");
        check(4);

        // These are more than one read takes, and many end in the same millisecond.
        let double = "CREATE TEMP TABLE copies AS SELECT * FROM games; UPDATE copies SET id = NULL;
                      INSERT INTO games SELECT * FROM copies; DROP TABLE copies;";
        run(&double.repeat(10));
        check(4096);
        assert_eq!(kept.all_games().unwrap(), kept.games(0, 5000).unwrap().rows);

        run("INSERT INTO players (name_key, name) VALUES ('ann', 'Ann')");
        fresh().rename_player(&fresh().account(&name("Ann")).unwrap(), &name("Anna")).unwrap();
        check(4096);
        assert_eq!(kept.careers().unwrap()[0].name, "Anna");

        std::fs::remove_file(home.path().join("namerace.db")).unwrap();
        fresh().add_game(&finished(RACE, 1)).unwrap();
        check(1);
    }
}
