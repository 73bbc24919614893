//! Keeping `leaderboard.csv` up to date.

use super::console::Console;
use crate::service::Service;

/// Rewrites the leaderboard's CSV copy, if a change has made that due.
pub(super) fn refresh_if_due(console: &mut Console<'_>, service: &Service) -> std::io::Result<()> {
    let warnings = service.take_chore().map(|chore| chore()).unwrap_or_default();
    warnings.into_iter().try_for_each(|warning| console.warn(warning))
}
