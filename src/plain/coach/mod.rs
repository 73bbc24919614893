//! Name Chain's coach in plain mode: the daily puzzles, a run of puzzles and the lessons.

mod ask;
mod daily;
mod lessons;
mod run;

pub(crate) use daily::daily;
pub(crate) use lessons::lessons;
pub(super) use lessons::lessons_from;
pub(crate) use run::puzzles;
pub(super) use run::solve_run;

use super::{console::Console, failure::Failure, sign_in};
use crate::{
    data::Settings,
    play::{PlayerName, games::chain},
    service::{Proof, Service},
};

/// Signs in the person who was named, or else whoever played last or gives a name now. Returns
/// `None` if the input ends first.
fn solver(
    console: &mut Console<'_>,
    service: &Service,
    settings: &Settings,
    name: Option<PlayerName>,
) -> Result<Option<Proof>, Failure> {
    let is_given = name.is_some();
    let names = Vec::from_iter(name);
    let proof = sign_in::seat(console, service, settings, names, chain::daily::GAME)?.pop();
    // The menu shows the progress of whoever is remembered.
    if let Some(proof) = &proof
        && is_given
        && settings.player.is_none()
    {
        sign_in::remember(console, service, proof)?;
    }
    Ok(proof)
}
