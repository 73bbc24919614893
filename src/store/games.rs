//! Stored games.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{
    account::Account,
    columns::{digits, from_digits, integer, keyword, parsed, required, seat},
    connect::ROWS_AT_A_TIME,
    database::Store,
    draws, scores, skill,
    watch::FileId,
};
use crate::{
    data::{Date, Error, GameId, Paged, Score, Standing, Stored, Summary},
    play::{
        Finish, Keyword, Level, PlayerName, Record, Renames, Seat, Seed, Session, Setup, Story,
    },
    rules::{BySide, Side},
};

const SETUP: &str = "game, rules, spots, rounds, level, first_name, second_name";

/// Where a game is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) id: GameId,
    /// The database file that the id belongs to. The id means nothing in any other file.
    pub(crate) file: FileId,
}

/// What a save reports.
#[derive(Clone, Debug)]
pub(crate) struct Receipt {
    pub(crate) place: Place,
    /// Whether any copy of the game has taken a hint.
    pub(crate) hinted: bool,
    /// The leaderboard, if the caller has looked it up after the save.
    pub(crate) standing: Option<Standing>,
}

impl Store {
    /// Saves a game. It is stored as a new game if it has no place yet, or if the file has been
    /// replaced by one that lacks it.
    ///
    /// Two processes may hold the same game. The stored game only ever moves forward along one line
    /// of play, and the transaction that ends it also records its score, so the score is recorded
    /// exactly once.
    pub(crate) fn save_game(
        &self,
        place: Option<Place>,
        session: &Session,
        accounts: &[Account],
    ) -> Result<Receipt, Error> {
        // The review takes a while, so it is worked out before the lock is taken.
        let story = Story::if_over(session);
        self.write(|sql| {
            for account in accounts {
                account.confirm(sql)?;
            }
            let file = self.file();
            let id = match place {
                Some(place) if place.file == file || is_same_game(sql, place.id, session)? => {
                    place.id
                }
                _ => insert(sql, session, accounts)?,
            };
            play_on(sql, Place { id, file }, session, story.as_ref())
        })
    }

    pub(crate) fn load_game(&self, id: GameId) -> Result<Stored, Error> {
        self.read(|sql| Ok(Stored { id, session: load(sql, id)? }))
    }

    /// Loads an unfinished game. Fails unless all of its players are among `accounts`.
    pub(crate) fn take_up_game(
        &self,
        id: GameId,
        accounts: &[Account],
    ) -> Result<(Place, Session), Error> {
        self.read(|sql| {
            check_owners(sql, id, accounts)?;
            Ok((Place { id, file: self.file() }, load(sql, id)?))
        })
    }

    /// The unfinished game that was played most recently.
    pub(crate) fn latest_unfinished(&self) -> Result<Option<Summary>, Error> {
        let clause = "WHERE winner IS NULL ORDER BY played_at DESC, id DESC";
        Ok(self.read(|sql| summaries(sql, clause, [], 0, 1))?.pop())
    }

    /// Returns a page of the stored games, newest first.
    pub(crate) fn games(&self, offset: usize, limit: usize) -> Result<Paged<Summary>, Error> {
        self.read(|sql| {
            let total: u32 = sql.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?;
            let rows = summaries(sql, "ORDER BY id DESC", [], offset, limit)?;
            Ok(Paged { offset, rows, total: total as usize })
        })
    }

    /// Returns a page of one player's games, newest first.
    pub(crate) fn games_of(
        &self,
        name: &PlayerName,
        offset: usize,
        limit: usize,
    ) -> Result<Paged<Summary>, Error> {
        const OWN: &str = "SELECT id FROM games WHERE first_key = ?1
                           UNION ALL SELECT id FROM games WHERE second_key = ?1";
        self.read(|sql| {
            let count = format!("SELECT count(*) FROM ({OWN})");
            let total: u32 = sql.query_row(&count, [name.key()], |row| row.get(0))?;
            let clause = format!("WHERE id IN ({OWN}) ORDER BY id DESC");
            let rows = summaries(sql, &clause, [name.key()], offset, limit)?;
            Ok(Paged { offset, rows, total: total as usize })
        })
    }

    /// One of a player's finished games for each game and set of rules.
    pub(crate) fn one_of_each_kind(&self, name: &PlayerName) -> Result<Vec<Summary>, Error> {
        let clause =
            "WHERE (first_key = ?1 OR second_key = ?1) AND winner NOT NULL GROUP BY game, rules";
        self.read(|sql| summaries(sql, clause, [name.key()], 0, usize::MAX))
    }

    /// Every stored game, newest first.
    pub(crate) fn all_games(&self) -> Result<Vec<Summary>, Error> {
        let mut games: Vec<Summary> = Vec::new();
        loop {
            let before = games.last().map_or(GameId::MAX, |game| game.id);
            let clause = "WHERE id < ? ORDER BY id DESC";
            let more = self.read(|sql| summaries(sql, clause, [before], 0, ROWS_AT_A_TIME))?;
            let is_all = more.len() < ROWS_AT_A_TIME;
            games.extend(more);
            if is_all {
                return Ok(games);
            }
        }
    }

    /// Deletes an unfinished game. A finished game is refused, because it is part of both players'
    /// records.
    pub(crate) fn delete_unfinished(&self, id: GameId, accounts: &[Account]) -> Result<(), Error> {
        self.write(|sql| {
            check_owners(sql, id, accounts)?;
            sql.execute("DELETE FROM games WHERE id = ?", [id])?;
            Ok(())
        })
    }

    #[cfg(test)]
    pub(crate) fn add_game(&self, session: &Session) -> Result<Place, Error> {
        self.save_game(None, session, &[]).map(|saved| saved.place)
    }
}

pub(super) fn load(sql: &Connection, id: GameId) -> Result<Session, Error> {
    let (record, _) = fetch(sql, id)?.ok_or(Error::NoSuchGame(id))?;
    Session::restore(&record).map_err(|_| Error::BadGame(id))
}

/// Fails unless the game is unfinished and all of its people are among those signed in.
fn check_owners(sql: &Connection, id: GameId, accounts: &[Account]) -> Result<(), Error> {
    let (record, finished) = fetch(sql, id)?.ok_or(Error::NoSuchGame(id))?;
    if finished {
        return Err(Error::Finished(id));
    }
    let owners = accounts.iter().map(|account| account.confirm(sql));
    let owners = owners.collect::<Result<Vec<_>, _>>()?;
    let is_missing = |name: &&PlayerName| !owners.iter().any(|owner| owner.name() == *name);
    match record.setup.people().find(is_missing) {
        Some(name) => Err(Error::Lapsed(name.to_string())),
        None => Ok(()),
    }
}

/// Whether the row with that id holds the session's game.
fn is_same_game(sql: &Connection, id: GameId, session: &Session) -> Result<bool, Error> {
    Ok(fetch(sql, id)?.is_some_and(|(stored, _)| stored.seed == session.seed()))
}

/// Moves a stored game forward to where the session is. `story` is given if the game is over.
pub(super) fn play_on(
    sql: &Connection,
    place: Place,
    session: &Session,
    story: Option<&Story>,
) -> Result<Receipt, Error> {
    let id = place.id;
    let record = session.record();
    let (stored, is_finished) = fetch(sql, id)?.ok_or(Error::Superseded)?;
    if record.hinted && !is_finished && record.seed == stored.seed {
        sql.execute("UPDATE games SET hinted = 1 WHERE id = ?", [id])?;
    }
    let saved = Receipt { place, hinted: stored.hinted || record.hinted, standing: None };
    if stored.continues(&record) {
        return Ok(saved);
    }
    if is_finished || !record.continues(&stored) {
        return Err(Error::Superseded);
    }
    let now = Timestamp::now().as_millisecond();
    let lowest = story.and_then(|story| story.lowest).map(|(_, chance)| chance);
    update(sql, id, session, lowest, now)?;
    draws::count_draws(sql, session, stored.steps)?;
    if let Some(story) = story
        && session.setup().variant.has_decisions()
    {
        skill::note(sql, id, story)?;
    }
    if let Some(score) = score(session, &stored, now) {
        scores::insert(sql, &score, Some(id))?;
        scores::note_change(sql)?;
    }
    Ok(saved)
}

/// Adds a game with no step in it. Its people get the names that their accounts have now.
pub(super) fn insert(
    sql: &Connection,
    session: &Session,
    accounts: &[Account],
) -> Result<GameId, Error> {
    let mut renames = Renames::default();
    for account in accounts {
        renames.add(account.name(), account.current(sql)?.name());
    }
    let setup = session.setup().renamed(&renames);
    let variant = setup.variant;
    let seed = session.seed();
    let first = setup.person(Side::First);
    let second = setup.person(Side::Second);
    if let Some(name) = first
        && first == second
    {
        return Err(Error::BothSeats(name.to_string()));
    }
    let level = match setup.seat(Side::Second) {
        Seat::Computer(level) => *level,
        Seat::Person(_) => Level::default(),
    };
    sql.execute(
        &format!(
            "INSERT INTO games ({SETUP}, first_key, second_key, seed, seed_chosen, played_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        ),
        params![
            variant.kind.word(),
            variant.rules.word(),
            variant.size.get(),
            variant.rounds.word(),
            level.word(),
            first.map(|name| name.as_str()),
            second.as_ref().map(|name| name.as_str()),
            first.map(|name| name.key()),
            second.as_ref().map(|name| name.key()),
            seed.value.cast_signed(),
            seed.chosen,
            Timestamp::now().as_millisecond(),
        ],
    )?;
    Ok(sql.last_insert_rowid())
}

fn update(
    sql: &Connection,
    id: GameId,
    session: &Session,
    lowest: Option<f64>,
    now: i64,
) -> Result<(), Error> {
    let record = session.record();
    let game = session.game();
    let decisions = digits(&record.decisions);
    let server_steps: Vec<String> = record.server_steps.iter().map(usize::to_string).collect();
    let mut update = sql.prepare_cached(
        "UPDATE games SET steps = ?, decisions = ?, gave_up = ?, played_at = ?,
             first_points = ?, second_points = ?, winner = ?, lowest = ?,
             server_steps = ?, played_out = ? WHERE id = ?",
    )?;
    update.execute(params![
        integer(record.steps),
        decisions,
        record.gave_up.map(Side::number),
        now,
        game.points()[Side::First],
        game.points()[Side::Second],
        game.winner().map(Side::number),
        lowest,
        server_steps.join(" "),
        record.is_played_out,
        id,
    ])?;
    Ok(())
}

/// Returns the leaderboard entry that a game earns, if any. `stored` is consulted because it has
/// any rename or hint that another process made meanwhile.
fn score(session: &Session, stored: &Record, now: i64) -> Option<Score> {
    let game = session.game();
    if !session.kind().has_leaderboard() {
        return None;
    }
    let winner = game.winner()?;
    let name = stored.setup.person(winner)?.clone();
    if session.unranked_because().is_some() || stored.hinted {
        return None;
    }
    Some(Score {
        name,
        total: game.regular_points()[winner].into(),
        sudden_death: game.tie_break(winner),
        rules: game.rules(),
        level: stored.setup.computer_level(),
        date: Some(Date::at(now)),
    })
}

/// A game's record, and whether it is finished.
pub(super) fn fetch(sql: &Connection, id: GameId) -> Result<Option<(Record, bool)>, Error> {
    let mut query = sql.prepare_cached(&format!(
        "SELECT {SETUP}, seed, seed_chosen, steps, decisions, gave_up, hinted, winner,
             server_steps, played_out
         FROM games WHERE id = ?"
    ))?;
    let record = |row: &Row<'_>| {
        let record = Record {
            setup: setup(row)?,
            seed: Seed { value: row.get::<_, i64>(7)?.cast_unsigned(), chosen: row.get(8)? },
            steps: row.get::<_, u32>(9)? as usize,
            decisions: from_digits(&row.get::<_, String>(10)?),
            gave_up: seat(row, 11)?,
            hinted: row.get(12)?,
            server_steps: row.get::<_, String>(14)?.split(' ').flat_map(str::parse).collect(),
            is_played_out: row.get(15)?,
        };
        Ok((record, seat(row, 13)?.is_some()))
    };
    Ok(query.query_row([id], record).optional()?)
}

pub(super) fn summaries(
    sql: &Connection,
    clause: &str,
    values: impl rusqlite::Params,
    offset: usize,
    limit: usize,
) -> Result<Vec<Summary>, Error> {
    let mut query = sql.prepare(&format!(
        "SELECT {SETUP}, id, first_points, second_points, winner, played_at,
             gave_up NOT NULL, played_out
         FROM games {clause} LIMIT {} OFFSET {}",
        integer(limit),
        integer(offset),
    ))?;
    let rows = query.query_map(values, |row| {
        Ok(Summary {
            setup: setup(row)?,
            id: row.get(7)?,
            points: BySide([row.get(8)?, row.get(9)?]),
            winner: seat(row, 10)?,
            finish: Finish::of(row.get(12)?, row.get(13)?),
            day: Date::at(row.get(11)?).local_day(),
        })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Reads the columns of [`SETUP`], which come first.
fn setup(row: &Row<'_>) -> rusqlite::Result<Setup> {
    let variant = super::columns::variant(row)?;
    let second_name = parsed(row, 6, str::parse)?;
    let level = keyword(row, 4)?;
    let second = second_name.map_or(Seat::Computer(level), Seat::Person);
    Ok(Setup::new(variant, required(row, 5, str::parse)?, second))
}
