//! The commands, and what becomes of their errors.

mod args;
mod backup;
mod games;
mod manual;
mod odds;
mod output;
mod plain;
mod players;
mod scores;
mod signals;
mod simulate;

use std::{fmt::Display, io, process::ExitCode};

use args::{Cli, Command};
use clap::Parser;

use crate::{
    play::narrate,
    store::{self, Paths, Store},
    tui::Start,
};

/// Runs the `namerace` command with this process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let _another_hook_will_do = color_eyre::install();
    // Building the parser is a good part of the time to the first frame, and the menu needs none.
    let command = match std::env::args_os().len() {
        ..=1 => Ok(None),
        _ => Cli::try_parse().map(|cli| cli.command),
    };
    let outcome = match command {
        Ok(command) => dispatch(command),
        Err(error) => {
            // The error quotes the arguments, so it is made again from ones that are safe to show.
            let shown = std::env::args_os().map(|word| narrate::printable(word.display()));
            let again = Cli::try_parse_from(shown).err();
            let _nowhere_to_say_so = again.as_ref().unwrap_or(&error).print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Stopped(status)) => return ExitCode::from(status),
        Err(Failure::Usage(message)) => (2, message),
        Err(failure) => (1, failure.to_string()),
    };
    output::tell(format_args!("error: {message}"));
    ExitCode::from(status)
}

fn dispatch(command: Option<Command>) -> Result<(), Failure> {
    let paths = Paths::find();
    let store = Store::new(paths.clone());
    let Some(command) = command else {
        return games::full_screen(paths, Start::Menu);
    };
    if !command.is_full_screen() {
        signals::exit_on_signal();
    }
    match command {
        Command::Play(play) => games::play(play, store, paths),
        Command::Resume { id, mode } => games::resume(id, &mode, store, paths),
        Command::Replay { id, mode } => games::replay(id, &mode, store, paths),
        Command::Games(format) => games::list(&store, &format),
        Command::Players { format, change: None } => players::list(&store, &format),
        Command::Players { change: Some(change), .. } => players::change(&store, change),
        Command::Scores { transfer: Some(transfer), .. } => scores::transfer(&store, transfer),
        Command::Scores { top, rules, format, .. } => {
            scores::list(&store, rules.rules, top, &format)
        }
        Command::Backup { file } => backup::back_up(&store, &file),
        Command::Restore { file } => backup::restore(&store, &file),
        Command::Odds(position) => odds::run(position),
        Command::Simulate(simulate) => simulate::run(&simulate),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { folder } => manual::man(folder.as_deref()),
    }
}

impl Command {
    const fn is_full_screen(&self) -> bool {
        match self {
            Self::Play(args::Play { mode, .. })
            | Self::Resume { mode, .. }
            | Self::Replay { mode, .. } => !mode.plain,
            _ => false,
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Ctrl-C or a signal, with its exit status. There is nothing to say.
    #[error("stopped")]
    Stopped(u8),
}

impl Failure {
    fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    fn refused(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }
}
