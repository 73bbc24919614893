//! Who is solving the puzzles.

use crate::{
    data::Settings,
    plain::{console::Console, failure::Failure, sign_in},
    play::{PlayerName, games::chain},
    service::{Proof, Service},
};

/// Signs in the person who was named, or else whoever played last or gives a name now. Returns
/// `None` if the input ends first.
pub(super) fn solver(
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
