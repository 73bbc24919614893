//! A class's experiments in the lab, each stored as its steps.

use std::collections::BTreeMap;

use rusqlite::{Connection, Params, params};

use super::{
    account::{Account, PlayerId},
    columns::parsed,
};
use crate::{
    data::{Error, LessonNumber},
    play::{
        PlayerName,
        lab::{Apparatus, Experiment, Lab, LabNumber, NO_PLAYER, Step},
    },
};

pub(super) struct StoredLab {
    pub(super) lab: Lab,
    /// Everyone who took a step.
    pub(super) names: BTreeMap<PlayerId, PlayerName>,
}

/// Opens an experiment in the lesson, in place of any other.
pub(super) fn start(sql: &Connection, apparatus: Apparatus) -> Result<LabNumber, Error> {
    close(sql)?;
    sql.execute(
        "INSERT INTO experiments (lesson, experiment, loaded_face) SELECT number, ?, ? FROM lesson",
        params![apparatus.experiment.to_string(), apparatus.loaded_face],
    )?;
    Ok(sql.last_insert_rowid())
}

pub(super) fn close(sql: &Connection) -> Result<(), Error> {
    sql.execute("UPDATE experiments SET is_open = 0 WHERE is_open", [])?;
    Ok(())
}

/// `pupil` is `None` for the host. A pupil's sign-in must still hold.
pub(super) fn add_step(
    sql: &Connection,
    lab: LabNumber,
    pupil: Option<&Account>,
    step: &Step,
) -> Result<(), Error> {
    let pupil = pupil.map(|account| account.confirm(sql)).transpose()?;
    let name = pupil.as_ref().map(Account::name);
    let json = serde_json::to_string(step).map_err(|error| Error::Refused(error.to_string()))?;
    let mut insert =
        sql.prepare_cached("INSERT INTO experiment_steps VALUES (NULL, ?, ?, ?, ?, ?)")?;
    insert.execute(params![
        lab,
        pupil.as_ref().and_then(Account::id),
        name.map(PlayerName::key),
        name.map(PlayerName::as_str),
        json
    ])?;
    Ok(())
}

/// The experiment that the class is in the middle of.
pub(super) fn open(sql: &Connection) -> Result<Option<Lab>, Error> {
    Ok(fetch(sql, "is_open", [])?.pop().map(|stored| stored.lab))
}

/// Oldest first.
pub(super) fn of_lesson(sql: &Connection, lesson: LessonNumber) -> Result<Vec<StoredLab>, Error> {
    fetch(sql, "lesson = ?", [lesson])
}

/// An experiment or a step that cannot be read is left out, so that it does not stop the lesson.
fn fetch(sql: &Connection, condition: &str, values: impl Params) -> Result<Vec<StoredLab>, Error> {
    let mut query = sql.prepare(&format!(
        "SELECT id, experiment, loaded_face FROM experiments WHERE {condition} ORDER BY id"
    ))?;
    let mut rows = query.query(values)?;
    let mut found = Vec::new();
    while let Some(row) = rows.next()? {
        let Ok(Some(experiment)) = parsed(row, 1, str::parse::<Experiment>) else { continue };
        let faces = 1..=experiment.sides();
        let loaded_face = row.get::<_, u8>(2).ok().filter(|face| faces.contains(face));
        let lab = Lab::for_class(row.get(0)?, Apparatus { experiment, loaded_face });
        found.push(replay(sql, lab)?);
    }
    Ok(found)
}

fn replay(sql: &Connection, mut lab: Lab) -> Result<StoredLab, Error> {
    let mut query = sql.prepare_cached(
        "SELECT player_id, name, step FROM experiment_steps WHERE experiment_id = ? ORDER BY id",
    )?;
    let mut rows = query.query([lab.number])?;
    let mut names = BTreeMap::new();
    while let Some(row) = rows.next()? {
        let Ok(Some(step)) = parsed(row, 2, |json| serde_json::from_str(json)) else { continue };
        let who = row.get::<_, Option<PlayerId>>(0)?.unwrap_or(NO_PLAYER);
        lab.apply(who, step);
        if !names.contains_key(&who)
            && let Ok(Some(name)) = parsed(row, 1, str::parse)
        {
            names.insert(who, name);
        }
    }
    Ok(StoredLab { lab, names })
}
