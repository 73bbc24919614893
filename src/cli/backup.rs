//! `backup` and `restore`.

use std::path::Path;

use super::{classes, output};
use crate::{plain::Failure, store::Store};

pub(super) fn back_up(store: &Store, file: &Path) -> Result<(), Failure> {
    let classes = store.back_up(file)?;
    output::tell(format_args!("Wrote {} to {}.", contents(store), file.display()));
    if !classes.is_empty() {
        let names: Vec<String> = classes.iter().map(|class| class.name.to_string()).collect();
        output::tell(format_args!("It has every class: {}.", names.join(", ")));
    }
    Ok(())
}

pub(super) fn restore(store: &Store, file: &Path, class: Option<&str>) -> Result<(), Failure> {
    let only = class.map(classes::parse).transpose()?;
    let restores = store
        .prepare_restore(file, only.as_ref())
        .map_err(|error| Failure::refused(format_args!("{error}. Nothing was restored.")))?;
    for (done, restore) in restores.iter().enumerate() {
        let outcome = if done == 0 { "Nothing was restored" } else { "The rest was not restored" };
        let kept = restore
            .carry_out()
            .map_err(|error| Failure::refused(format_args!("{error}. {outcome}.")))?;
        output::tell(format_args!(
            "Restored {} from {}.",
            contents(&restore.store),
            file.display()
        ));
        if let Some(kept) = kept {
            output::tell(format_args!("What they replaced is kept as {}.", kept.display()));
        }
        for warning in restore.store.refresh_csv() {
            output::warn(warning);
        }
    }
    Ok(())
}

fn contents(store: &Store) -> String {
    let whose = store.class().map(|class| format!(" of {}", class.name)).unwrap_or_default();
    format!("the players, games and scores{whose}")
}
