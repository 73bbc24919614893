//! Shell completions and man pages.

use std::{fs, path::Path};

use clap::CommandFactory;

use super::{args::Cli, output};
use crate::plain::Failure;

pub(super) fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The script is written to memory first, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "namerace", &mut script);
    output::bytes(&script)
}

pub(super) fn man(folder: Option<&Path>) -> Result<(), Failure> {
    let command = Cli::command().disable_help_subcommand(true);
    let Some(folder) = folder else {
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page)?;
        return output::bytes(&page);
    };
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command, folder))
        .map_err(|error| Failure::refused(format_args!("{}: {error}", folder.display())))
}
