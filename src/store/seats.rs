//! Stored seats: which device holds which player, and where they are.

use std::{fmt, str::FromStr};

use jiff::Timestamp;
use rusqlite::{Connection, Row, params};

use super::{
    account::Account,
    columns::{keyword, required, time},
};
use crate::{
    data::Error,
    play::{Activity, Keyword, keywords},
};

/// A seat's number. A later seat has a higher one, and no other lesson has the same.
pub(crate) type SeatId = i64;

/// What a guest connects from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    /// The host's own screen.
    Host,
    /// A browser, by a digest of the token that it keeps.
    Browser(String),
    /// An SSH client, by the fingerprint of a key that it has shown to be its own.
    Key(String),
    /// An SSH client that has no key, by its address.
    Address(String),
}

/// A seat that has ended is kept until it lapses, so that its device can be told why on waking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SeatState {
    /// The host has yet to let the device have the name.
    Waiting,
    Held,
    Refused,
    /// The host has taken the name from the device.
    Released,
    Removed,
    /// The name's password has been given on another device.
    Moved,
    /// The player has left, and needs their password to come back.
    SignedOut,
    PasswordChanged,
    Delisted,
}

keywords!(SeatState {
    Waiting => "waiting",
    Held => "held",
    Refused => "refused",
    Released => "released",
    Removed => "removed",
    Moved => "moved",
    SignedOut => "signed-out",
    PasswordChanged => "password-changed",
    Delisted => "delisted",
});

/// Whether someone is to be paired in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    In,
    SittingOut,
    /// They have let the clock give a game up. They sit out this tournament, but not the next.
    TimedOut,
}

keywords!(Part { In => "in", SittingOut => "sitting-out", TimedOut => "timed-out" });

/// A seat as it is stored. Games are given by their seeds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatRecord {
    pub(crate) id: SeatId,
    pub(crate) device: Device,
    pub(crate) login: Option<String>,
    pub(crate) account: Account,
    pub(crate) state: SeatState,
    pub(crate) part: Part,
    pub(crate) game: Option<u64>,
    pub(crate) activity: Option<Activity>,
    pub(crate) last_game: Option<u64>,
    /// `None` while the device is connected.
    pub(crate) left_at: Option<Timestamp>,
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host => f.write_str("host"),
            Self::Browser(digest) => write!(f, "browser {digest}"),
            Self::Key(fingerprint) => write!(f, "key {fingerprint}"),
            Self::Address(address) => write!(f, "address {address}"),
        }
    }
}

impl FromStr for Device {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(' ') {
            Some(("browser", digest)) => Ok(Self::Browser(digest.to_owned())),
            Some(("key", fingerprint)) => Ok(Self::Key(fingerprint.to_owned())),
            Some(("address", address)) => Ok(Self::Address(address.to_owned())),
            None if text == "host" => Ok(Self::Host),
            _ => Err("this is not a device"),
        }
    }
}

/// Every seat, oldest first.
pub(super) fn all(sql: &Connection) -> Result<Vec<SeatRecord>, Error> {
    let mut query = sql.prepare(
        "SELECT player_id, name, password, id, device, login, state, part, game, activity,
             last_game, left_at
         FROM seats ORDER BY id",
    )?;
    Ok(query.query_map([], seat)?.collect::<Result<_, _>>()?)
}

fn seat(row: &Row<'_>) -> rusqlite::Result<SeatRecord> {
    let seed = |column| row.get(column).map(|bits: Option<i64>| bits.map(i64::cast_unsigned));
    let activity: Option<String> = row.get(9)?;
    Ok(SeatRecord {
        account: Account::from_row(row)?,
        id: row.get(3)?,
        device: required(row, 4, str::parse)?,
        login: row.get(5)?,
        state: keyword(row, 6)?,
        part: keyword(row, 7)?,
        game: seed(8)?,
        // An activity that this version does not know leads to the lobby.
        activity: activity.and_then(|json| serde_json::from_str(&json).ok()),
        last_game: seed(10)?,
        left_at: row.get::<_, Option<i64>>(11)?.map(time),
    })
}

pub(super) fn save(sql: &Connection, seat: &SeatRecord) -> Result<(), Error> {
    let mut insert = sql.prepare_cached(
        "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    insert.execute(params![
        seat.id,
        seat.device.to_string(),
        seat.login,
        seat.account.id(),
        seat.account.name().as_str(),
        seat.account.hash(),
        seat.state.word(),
        seat.part.word(),
        seat.game.map(u64::cast_signed),
        seat.activity.as_ref().and_then(|activity| serde_json::to_string(activity).ok()),
        seat.last_game.map(u64::cast_signed),
        seat.left_at.map(Timestamp::as_millisecond),
    ])?;
    Ok(())
}
