//! Reading the records of lessons.

use std::collections::{HashMap, HashSet};

use jiff::{Timestamp, tz::TimeZone};
use rusqlite::{Connection, Params};

use super::{
    attendance::PUPILS,
    columns::{required, skill, time},
    database::Store,
    experiments::{self, StoredLab},
    games, lesson, tournaments,
};
use crate::{
    data::{ClassFacts, Error, GameId, LessonNumber, LessonSummary, Summary},
    play::{
        PlayerName,
        skill::Skill,
        tournament::{Tournament, TournamentId},
    },
    rules::Side,
};

/// All that a lesson's workbook says.
pub(super) struct LessonReport {
    pub(super) summary: LessonSummary,
    /// In alphabetical order.
    pub(super) pupils: Vec<Pupil>,
    /// Oldest first. One that was finished only in a later lesson has no winner here.
    pub(super) games: Vec<Summary>,
    /// Those in which any game was finished, oldest first.
    pub(super) tournaments: Vec<Tournament>,
    /// Those in which anyone rolled, oldest first.
    pub(super) experiments: Vec<StoredLab>,
}

/// How one person did in a lesson.
pub(super) struct Pupil {
    pub(super) name: PlayerName,
    pub(super) is_present: bool,
    pub(super) is_host: bool,
    pub(super) is_removed: bool,
    pub(super) won: u32,
    pub(super) lost: u32,
    pub(super) skill: Skill,
}

impl Store {
    /// The lessons that have a record, newest first.
    pub(crate) fn lessons(&self, now: Timestamp) -> Result<Vec<LessonSummary>, Error> {
        self.read(|sql| summaries(sql, "ORDER BY number DESC", [], now))
    }

    pub(crate) fn class_facts(&self, now: Timestamp) -> Result<ClassFacts, Error> {
        self.read(|sql| {
            let count = format!("SELECT count(*) FROM ({PUPILS})");
            let pupils: u32 = sql.query_row(&count, [], |row| row.get(0))?;
            let last = last_attended(sql, now)?;
            Ok(ClassFacts {
                pupils: pupils as usize,
                last_met: last.map(|lesson| lesson.began.date()),
                is_in_lesson: last.is_some_and(|lesson| !lesson.is_over),
            })
        })
    }

    /// With no number, this is the last lesson that anyone came to.
    pub(super) fn lesson_report(
        &self,
        number: Option<LessonNumber>,
        now: Timestamp,
    ) -> Result<LessonReport, Error> {
        self.read(|sql| {
            let summary = match number {
                Some(number) => summaries(sql, "WHERE number = ?", [number], now)?.pop(),
                None => last_attended(sql, now)?,
            };
            let summary = summary.ok_or_else(|| no_such_lesson(number))?;
            let games = games_of(sql, summary.number)?;
            let pupils = pupils(sql, summary.number, &games)?;
            let mut experiments = experiments::of_lesson(sql, summary.number)?;
            experiments.retain(|stored| stored.lab.trials() > 0);
            Ok(LessonReport {
                experiments,
                summary,
                pupils,
                games,
                tournaments: tournaments_of(sql, summary.number)?,
            })
        })
    }
}

fn no_such_lesson(number: Option<LessonNumber>) -> Error {
    Error::Refused(match number {
        Some(number) => {
            format!("lesson {number} has no record; `namerace workbooks` lists those that do")
        }
        None => "nobody has come to a lesson yet".to_owned(),
    })
}

fn last_attended(sql: &Connection, now: Timestamp) -> Result<Option<LessonSummary>, Error> {
    let clause =
        "WHERE EXISTS (SELECT 1 FROM attendance WHERE lesson = number AND present AND NOT host)
                  ORDER BY number DESC LIMIT 1";
    Ok(summaries(sql, clause, [], now)?.pop())
}

fn summaries(
    sql: &Connection,
    clause: &str,
    values: impl Params,
    now: Timestamp,
) -> Result<Vec<LessonSummary>, Error> {
    let has_lapsed = lesson::has_lapsed(sql, now)?;
    let mut query = sql.prepare(&format!(
        "SELECT number, began_at,
             (SELECT count(*) FROM attendance WHERE lesson = number AND present AND NOT host),
             (SELECT count(*) FROM attendance WHERE lesson = number AND NOT host),
             (SELECT count(*) FROM lesson_games WHERE lesson = number AND finished),
             number < (SELECT number FROM lesson)
         FROM lesson_records {clause}"
    ))?;
    let rows = query.query_map(values, |row| {
        Ok(LessonSummary {
            number: row.get(0)?,
            began: TimeZone::system().to_datetime(time(row.get(1)?)),
            present: row.get(2)?,
            listed: row.get(3)?,
            games: row.get(4)?,
            is_over: has_lapsed || row.get(5)?,
        })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

fn games_of(sql: &Connection, lesson: LessonNumber) -> Result<Vec<Summary>, Error> {
    let mut query =
        sql.prepare("SELECT game_id FROM lesson_games WHERE lesson = ? AND finished")?;
    let finished: HashSet<GameId> =
        query.query_map([lesson], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let clause = "WHERE id IN (SELECT game_id FROM lesson_games WHERE lesson = ?) ORDER BY id";
    let mut games = games::summaries(sql, clause, [lesson], 0, usize::MAX)?;
    for game in games.iter_mut().filter(|game| !finished.contains(&game.id)) {
        game.winner = None;
    }
    Ok(games)
}

fn pupils(sql: &Connection, lesson: LessonNumber, games: &[Summary]) -> Result<Vec<Pupil>, Error> {
    let mut query = sql.prepare(
        "SELECT name, present, host,
             removed OR (lesson, name_key) IN (SELECT number, name_key FROM lesson, removed)
         FROM attendance WHERE lesson = ?",
    )?;
    let mut by_key = HashMap::new();
    let mut rows = query.query([lesson])?;
    while let Some(row) = rows.next()? {
        let name: PlayerName = required(row, 0, str::parse)?;
        let pupil = Pupil {
            name: name.clone(),
            is_present: row.get(1)?,
            is_host: row.get(2)?,
            is_removed: row.get(3)?,
            won: 0,
            lost: 0,
            skill: Skill::default(),
        };
        by_key.insert(name.key().to_owned(), pupil);
    }

    // A game with hints says nothing of skill, here as in the statistics.
    let mut skill_in = sql.prepare(
        "SELECT skill.decisions, given, random
         FROM games LEFT JOIN skill ON NOT hinted AND (game_id, seat) = (id, ?2) WHERE id = ?1",
    )?;
    for game in games {
        let Some(winner) = game.winner else { continue };
        for side in Side::BOTH {
            let pupil = game.setup.person(side).and_then(|name| by_key.get_mut(name.key()));
            let Some(pupil) = pupil else { continue };
            pupil.won += u32::from(side == winner);
            pupil.lost += u32::from(side != winner);
            let own = skill_in.query_row((game.id, side.number()), |row| skill(row, 0))?;
            pupil.skill = pupil.skill + own;
        }
    }
    let mut pupils: Vec<Pupil> = by_key.into_values().collect();
    pupils.sort_by_cached_key(|pupil| pupil.name.alphabetical());
    Ok(pupils)
}

fn tournaments_of(sql: &Connection, lesson: LessonNumber) -> Result<Vec<Tournament>, Error> {
    let mut query = sql.prepare("SELECT id FROM tournaments WHERE lesson = ? ORDER BY id")?;
    let ids: Vec<TournamentId> =
        query.query_map([lesson], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let mut played = Vec::new();
    for id in ids {
        let Some(mut tournament) = tournaments::fetch(sql, id)? else { continue };
        tournament.bouts.retain(|bout| bout.winner.is_some());
        if !tournament.bouts.is_empty() {
            played.push(tournament);
        }
    }
    Ok(played)
}
