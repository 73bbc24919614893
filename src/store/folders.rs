//! The user's own files and folders, as they name them.

use std::{env, path::PathBuf};

/// A path as it is typed or dropped on a terminal, where no shell reads it. Quotes round it are
/// dropped, and `~` is the home folder.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    let path = PathBuf::from(inside('"').or_else(|| inside('\'')).unwrap_or(text));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
