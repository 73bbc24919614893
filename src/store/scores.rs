//! The DICEICLES leaderboards.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{
    columns::{integer, keyword, parsed, required},
    connect::ROWS_AT_A_TIME,
    database::Store,
};
use crate::{
    data::{Date, Error, Paged, Ranked, Score, ScoreId, Standing},
    play::{Keyword, Level, PlayerName},
    rules::Rules,
};

const COLUMNS: &str = "name, total, sudden_death, rules, level, date, id";
/// The order of a leaderboard. Sudden Death never lifts a score, and null dates sort first.
const RANKING: &str = "ORDER BY total DESC, sudden_death > 0, date, id";

impl Score {
    /// Returns a key that is equal for two records that are copies of each other.
    fn identity(&self) -> impl std::hash::Hash + Eq + use<> {
        let key = self.name.key().to_owned();
        (key, self.total, self.sudden_death, self.rules, self.level, self.date)
    }
}

impl Store {
    /// Returns a page of a leaderboard, narrowed to names that contain `filter`. Each score keeps
    /// its rank on the whole board.
    pub(crate) fn scores(
        &self,
        rules: Rules,
        filter: &str,
        offset: usize,
        limit: usize,
    ) -> Result<Paged<Ranked>, Error> {
        let filter = PlayerName::fold(filter.trim());
        self.read(|sql| {
            if !filter.is_empty() {
                return search(sql, rules, &filter, offset, limit);
            }
            let count = "SELECT count(*) FROM scores WHERE rules = ?";
            let total: u32 = sql.query_row(count, [rules.word()], |row| row.get(0))?;
            Ok(Paged { offset, rows: page(sql, rules, offset, limit)?, total: total as usize })
        })
    }

    /// Visits both boards, Classic first, each in rank order.
    pub(super) fn each_score(&self, mut visit: impl FnMut(Score)) -> Result<(), Error> {
        for &rules in Rules::ALL {
            let mut next = Some(i64::MAX);
            while let Some(below) = next {
                next = self.read(|sql| visit_some(sql, rules, below, &mut visit))?;
            }
        }
        Ok(())
    }

    pub(crate) fn standing(&self, rules: Rules, game: i64) -> Result<Standing, Error> {
        self.read(|sql| standing(sql, rules, game))
    }

    /// Adds the scores that are not stored yet, and returns how many. Of several equal records,
    /// only those beyond the number already stored are added.
    pub(crate) fn import_scores(&self, scores: &[Score], dry_run: bool) -> Result<usize, Error> {
        let import = |sql: &Connection| {
            let mut stored = HashMap::<_, usize>::new();
            let mut query = sql.prepare(&format!("SELECT {COLUMNS} FROM scores"))?;
            for score in query.query_map([], score)? {
                *stored.entry(score?.identity()).or_default() += 1;
            }
            let mut added = 0;
            for score in scores {
                match stored.get_mut(&score.identity()) {
                    Some(copies @ 1..) => *copies -= 1,
                    _ if dry_run => added += 1,
                    _ => added += insert(sql, score, None)?,
                }
            }

            if added > 0 && !dry_run {
                note_change(sql)?;
            }
            Ok(added)
        };
        if dry_run { self.read(import) } else { self.write(import) }
    }

    pub(crate) fn delete_score(&self, id: ScoreId) -> Result<(), Error> {
        self.write(|sql| {
            sql.execute("DELETE FROM scores WHERE id = ?", [id])?;
            note_change(sql)
        })
    }

    pub(crate) fn clear_board(&self, rules: Rules) -> Result<(), Error> {
        self.write(|sql| {
            sql.execute("DELETE FROM scores WHERE rules = ?", [rules.word()])?;
            note_change(sql)
        })
    }
}

pub(super) fn standing(sql: &Connection, rules: Rules, game: i64) -> Result<Standing, Error> {
    let query = format!("SELECT {COLUMNS} FROM scores WHERE game_id = ?");
    let mut own = sql.query_row(&query, [game], |row| ranked(row, 0)).optional()?;
    if let Some(own) = &mut own {
        own.rank = rank(sql, own)?;
    }
    Ok(Standing { top: page(sql, rules, 0, 5)?, own })
}

/// Marks `leaderboard.csv` as out of date. A trigger would make a large import three times slower.
pub(super) fn note_change(sql: &Connection) -> Result<(), Error> {
    sql.execute("UPDATE leaderboard_csv SET changes = changes + 1", [])?;
    Ok(())
}

pub(super) fn insert(sql: &Connection, score: &Score, game: Option<i64>) -> Result<usize, Error> {
    let mut insert = sql.prepare_cached(
        "INSERT INTO scores (name, name_key, total, sudden_death, rules, level, date, game_id)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    Ok(insert.execute(params![
        score.name.as_str(),
        score.name.key(),
        score.total,
        score.sudden_death,
        score.rules.word(),
        score.level.map(Keyword::word),
        score.date.map(|date| date.to_string()),
        game,
    ])?)
}

/// Visits a few thousand scores with totals under `below`, in rank order. Equal totals are never
/// parted. Returns the last total if there are more to come.
fn visit_some(
    sql: &Connection,
    rules: Rules,
    below: i64,
    visit: &mut impl FnMut(Score),
) -> Result<Option<i64>, Error> {
    let mut query = sql.prepare(&format!(
        "SELECT {COLUMNS} FROM scores WHERE rules = ? AND total < ? {RANKING}"
    ))?;
    let mut last_total = below;
    for (count, score) in query.query_map(params![rules.word(), below], score)?.enumerate() {
        let score = score?;
        if count >= ROWS_AT_A_TIME && i64::from(score.total) < last_total {
            return Ok(Some(last_total));
        }
        last_total = score.total.into();
        visit(score);
    }
    Ok(None)
}

fn page(sql: &Connection, rules: Rules, offset: usize, limit: usize) -> Result<Vec<Ranked>, Error> {
    let mut query = sql.prepare(&format!(
        "SELECT {COLUMNS} FROM scores WHERE rules = ? {RANKING} LIMIT ? OFFSET ?"
    ))?;
    let mut rank = offset;
    let rows = query.query_map(params![rules.word(), integer(limit), integer(offset)], |row| {
        rank += 1;
        ranked(row, rank)
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Returns a page of the scores whose names contain `filter`. Every rank has to be counted, so this
/// walks the index alone and fetches only the rows that are wanted.
fn search(
    sql: &Connection,
    rules: Rules,
    filter: &str,
    offset: usize,
    limit: usize,
) -> Result<Paged<Ranked>, Error> {
    let mut index = sql.prepare(&format!(
        "SELECT iif(instr(name_key, ?), id, NULL) FROM scores WHERE rules = ? {RANKING}"
    ))?;
    let mut fetch = sql.prepare(&format!("SELECT {COLUMNS} FROM scores WHERE id = ?"))?;
    let mut matches = Paged { offset, rows: Vec::new(), total: 0 };
    let ids = index.query_map([filter, rules.word()], |row| row.get::<_, Option<ScoreId>>(0))?;
    for (rank, id) in (1..).zip(ids) {
        let Some(id) = id? else { continue };
        if matches.total >= offset && matches.rows.len() < limit {
            matches.rows.push(fetch.query_row([id], |row| ranked(row, rank))?);
        }
        matches.total += 1;
    }
    Ok(matches)
}

fn rank(sql: &Connection, entry: &Ranked) -> Result<usize, Error> {
    let Score { rules, total, sudden_death, date, .. } = entry.score;
    let date = date.map(|date| date.to_string()).unwrap_or_default();
    let ahead: u32 = sql.query_row(
        "SELECT (SELECT count(*) FROM scores WHERE rules = ?1 AND total > ?2)
              + (SELECT count(*) FROM scores WHERE rules = ?1 AND total = ?2
                 AND (sudden_death > 0, ifnull(date, ''), id) < (?3, ?4, ?5))",
        params![rules.word(), total, sudden_death > 0, date, entry.id],
        |row| row.get(0),
    )?;
    Ok(ahead as usize + 1)
}

fn ranked(row: &Row<'_>, rank: usize) -> rusqlite::Result<Ranked> {
    let score = score(row)?;
    Ok(Ranked { id: row.get(6)?, rank, day: score.date.map(Date::local_day), score })
}

fn score(row: &Row<'_>) -> rusqlite::Result<Score> {
    Ok(Score {
        name: required(row, 0, str::parse)?,
        total: row.get(1)?,
        sudden_death: row.get(2)?,
        rules: keyword(row, 3)?,
        level: parsed(row, 4, Level::parse)?,
        date: parsed(row, 5, str::parse)?,
    })
}
