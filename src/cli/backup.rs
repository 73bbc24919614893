//! `backup` and `restore`.

use std::path::Path;

use super::output;
use crate::{plain::Failure, store::Store};

pub(super) fn back_up(store: &Store, file: &Path) -> Result<(), Failure> {
    store.back_up(file)?;
    output::tell(format_args!("Wrote the players, games and scores to {}.", file.display()));
    Ok(())
}

pub(super) fn restore(store: &Store, file: &Path) -> Result<(), Failure> {
    let kept = store
        .restore(file)
        .map_err(|error| Failure::refused(format_args!("{error}. Nothing was restored.")))?;
    output::tell(format_args!("Restored the players, games and scores from {}.", file.display()));
    if let Some(kept) = kept {
        output::tell(format_args!("What they replaced is kept as {}.", kept.display()));
    }
    for warning in store.refresh_csv() {
        output::warn(warning);
    }
    Ok(())
}
