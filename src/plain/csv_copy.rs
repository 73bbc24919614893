//! Keeping `leaderboard.csv` up to date.

use std::io;

use super::console::Console;
use crate::service::Service;

/// Rewrites the leaderboard's CSV copy, if a change has made that due.
pub(super) fn refresh_if_due(console: &mut Console<'_>, service: &Service) -> io::Result<()> {
    let Some(refresh) = service.take_chore() else { return Ok(()) };
    for warning in refresh() {
        console.warn(warning)?;
    }
    Ok(())
}
