//! All that a server needs to know of the database, read at one moment.

use jiff::Timestamp;
use rusqlite::Connection;

use super::{
    account::Account,
    database::Store,
    experiments, games,
    lesson::{self, Lesson},
    scores,
    seats::{self, SeatRecord},
    tournaments,
    watch::Revision,
};
use crate::{
    data::{Error, Fault, GameId, Standing},
    play::{
        Record,
        lab::Lab,
        tournament::{Tournament, TournamentId},
    },
    rules::BySide,
};

/// The ids of the games that a server has tables for. Both halves follow an index.
const OPEN_GAMES: &str = "SELECT id FROM games WHERE winner IS NULL
    UNION ALL SELECT game_id FROM served WHERE tournament_id = (SELECT tournament_id FROM lesson)";
/// The ids of the games that seats are at, or were last at.
const SEATS_GAMES: &str = "SELECT id FROM games
    WHERE seed IN (SELECT game FROM seats UNION SELECT last_game FROM seats)";

/// The part of the database that other programs may change while a server runs.
#[derive(Debug)]
pub(crate) struct Snapshot {
    /// The listed players, by name.
    pub(crate) accounts: Vec<Account>,
    /// A server's unfinished games, and all the games of the lesson's tournament.
    pub(crate) games: Vec<ServedRecord>,
}

/// What a server starts from.
#[derive(Debug)]
pub(crate) struct Opening {
    /// Its games include the finished ones that seats are at.
    pub(crate) snapshot: Snapshot,
    pub(crate) lesson: Lesson,
    pub(crate) seats: Vec<SeatRecord>,
    pub(crate) tournament: Option<Tournament>,
    pub(crate) lab: Option<Lab>,
}

/// What is stored about a game because a server began it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Served {
    pub(crate) tournament: Option<TournamentId>,
    /// Each seat's wins in the games before, if this is a rematch.
    pub(crate) series: BySide<u32>,
}

#[derive(Debug)]
pub(crate) struct ServedRecord {
    pub(crate) id: GameId,
    pub(crate) record: Record,
    pub(crate) served: Served,
    /// The leaderboard, for a game that has one and that a seat was at when the server started.
    pub(crate) standing: Option<Standing>,
}

impl Store {
    /// Takes up the lesson in progress, or begins one. From here on, this store and its clones
    /// refuse any other file.
    pub(crate) fn open_lesson(&self, now: Timestamp) -> Result<(Revision, Opening), Error> {
        self.write(|sql| lesson::take_up(sql, now))?;
        self.keep_to_this_file();
        self.read(|sql| {
            let seats = seats::all(sql)?;
            // Finding games by their seeds takes a pass over them all.
            let has_games = seats.iter().any(|seat| seat.game.or(seat.last_game).is_some());
            let ids = if has_games {
                &format!("{OPEN_GAMES} UNION ALL {SEATS_GAMES}")
            } else {
                OPEN_GAMES
            };
            let mut games = served_games(sql, ids)?;
            for game in &mut games {
                let variant = game.record.setup.variant;
                let is_on_show = seats.iter().any(|seat| seat.game == Some(game.record.seed.value));
                if is_on_show && variant.kind.has_leaderboard() {
                    game.standing = Some(scores::standing(sql, variant.rules, game.id)?);
                }
            }
            let tournament = lesson::tournament(sql)?.map(|id| tournaments::fetch(sql, id));
            let opening = Opening {
                snapshot: Snapshot { accounts: Account::all(sql)?, games },
                lesson: lesson::read(sql)?,
                seats,
                tournament: tournament.transpose()?.flatten(),
                lab: experiments::open(sql)?,
            };
            Ok((Revision::read(sql)?, opening))
        })
    }

    /// The database's revision, and a snapshot unless that is the revision already `known`.
    pub(crate) fn snapshot(&self, known: Revision) -> Result<(Revision, Option<Snapshot>), Error> {
        self.read(|sql| {
            let revision = Revision::read(sql)?;
            Ok((revision, (revision != known).then(|| Snapshot::read(sql)).transpose()?))
        })
    }
}

impl Snapshot {
    pub(super) fn read(sql: &Connection) -> Result<Self, Error> {
        Ok(Self { accounts: Account::all(sql)?, games: served_games(sql, OPEN_GAMES)? })
    }
}

/// The server's games among those that the query `ids` gives. One whose row cannot be read is left
/// out, so that it does not stop the others.
fn served_games(sql: &Connection, ids: &str) -> Result<Vec<ServedRecord>, Error> {
    let mut query = sql.prepare(&format!(
        "SELECT game_id, tournament_id, first_wins, second_wins FROM served
         WHERE game_id IN ({ids}) ORDER BY game_id"
    ))?;
    let mut rows = query.query([])?;
    let mut found = Vec::new();
    while let Some(row) = rows.next()? {
        let id = row.get(0)?;
        let served = Served { tournament: row.get(1)?, series: BySide([row.get(2)?, row.get(3)?]) };
        match games::fetch(sql, id) {
            Ok(Some((record, _))) => {
                found.push(ServedRecord { id, record, served, standing: None })
            }
            Err(error @ Error::Sql { fault, .. }) if fault != Fault::BadValue => return Err(error),
            Ok(None) | Err(_) => {}
        }
    }
    Ok(found)
}
