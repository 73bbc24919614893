//! How often each face of the coin and the dice has come up.

use rusqlite::{Connection, params};

use super::database::Store;
use crate::{
    data::Error,
    play::{
        Session,
        fairness::{Counts, Instrument},
    },
    rules::{Input, Need, Side},
};

/// Counts a game's coins and dice from step `from` on. A game with a chosen seed is left out,
/// because its draws repeat.
pub(super) fn count_draws(sql: &Connection, session: &Session, from: usize) -> Result<(), Error> {
    if session.seed().chosen {
        return Ok(());
    }
    let setup = session.setup();
    let mut add = sql.prepare_cached(
        "INSERT INTO draws VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
    )?;
    let history = session.history();
    for (game, input) in history.positions().zip(history.inputs()).skip(from) {
        let (sides, seat, face) = match (game.need(), game.mover(), input) {
            // A coin belongs to neither player. It counts as the computer's in a game against it.
            (_, _, Input::Coin(side)) => (0, Side::Second, side.number()),
            (Need::Die(sides), Some(side), Input::Die(face)) => (sides, side, face),
            _ => continue,
        };
        add.execute(params![sides, setup.person(seat).is_none(), face])?;
    }
    Ok(())
}

impl Store {
    /// Returns how often each face has come up, for the coin and then for the dice by size. A
    /// one-sided die is left out, because it has nothing to show.
    pub(crate) fn draws(&self) -> Result<Vec<Counts>, Error> {
        self.read(|sql| {
            let mut query = sql.prepare(
                "SELECT sides, computer, face, count FROM draws WHERE sides != 1 ORDER BY sides",
            )?;
            let mut rows = query.query([])?;
            let mut all: Vec<Counts> = Vec::new();
            while let Some(row) = rows.next()? {
                let instrument = match row.get(0)? {
                    0 => Instrument::Coin,
                    sides => Instrument::Die(sides),
                };
                if all.last().is_none_or(|counts| counts.instrument != instrument) {
                    let none = vec![0; instrument.faces().into()];
                    all.push(Counts { instrument, people: none.clone(), computer: none });
                }
                let is_computer: bool = row.get(1)?;
                let face: u8 = row.get(2)?;
                let Some(counts) = all.last_mut() else { continue };
                let by_face = if is_computer { &mut counts.computer } else { &mut counts.people };
                if let Some(index) = usize::from(face).checked_sub(1)
                    && let Some(count) = by_face.get_mut(index)
                {
                    *count = row.get::<_, i64>(3)?.unsigned_abs();
                }
            }
            Ok(all)
        })
    }
}
