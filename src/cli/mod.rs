//! Runs the command that the arguments name, and turns its outcome into an exit status.

mod args;
mod backup;
mod classes;
mod console;
mod explain;
mod games;
mod import;
mod lab;
mod manual;
mod odds;
mod output;
mod players;
mod progress;
mod scores;
pub(crate) mod serve;
mod serve_flags;
mod signals;
mod simulate;
mod stats;
mod tournaments;
mod workbooks;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;

use crate::{
    plain::Failure, play::narrate, runtime::window, service::Service, store::Store, tui::Route,
};

/// Runs the `namerace` command with this process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    // Installing fails only if there is a hook already, and that one will do.
    let _ = color_eyre::install();
    // Building the parser is a good part of the time to the first frame, and the menu needs none.
    let mut command = match std::env::args_os().len() {
        ..=1 => Ok(Cli { command: None, plain: false, class: None }),
        _ => Cli::try_parse(),
    };
    // A command that a scheduler runs has a window of its own too, but nobody to read it.
    let is_watched = match &mut command {
        Ok(command) => command.is_for_a_person(),
        Err(error) => error.use_stderr(),
    };
    if is_watched {
        window::note_if_ours();
    }
    let status = carry_out(command);
    window::keep_until_read();
    status
}

fn carry_out(command: Result<Cli, clap::Error>) -> ExitCode {
    let outcome = match command {
        Ok(command) => dispatch(command),
        Err(error) => {
            // The error quotes the arguments, so they are parsed again in a form that is safe to
            // show.
            let safe_args = std::env::args_os().map(|word| narrate::printable(word.display()));
            let safe_error = Cli::try_parse_from(safe_args).err();
            // If printing fails, there is nowhere left to report that.
            let _ = safe_error.as_ref().unwrap_or(&error).print();
            return ExitCode::from(if error.use_stderr() { 2 } else { 0 });
        }
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    let (status, message) = failure.ending();
    if let Some(message) = message {
        output::tell(message);
    }
    ExitCode::from(status)
}

fn dispatch(Cli { mut command, plain, mut class }: Cli) -> Result<(), Failure> {
    if let Some(command) = &mut command {
        command.check_flags()?;
        command.settle_class(&mut class)?;
    }
    // A restore can bring back a class that is gone, so it looks the name up by itself.
    let is_restore = matches!(command, Some(Command::Restore { .. }));
    let paths = classes::paths_of(class.as_deref().filter(|_| !is_restore))?;
    let mut command = match command {
        None if plain => return games::plain_menu(paths),
        None => return games::full_screen(paths, Route::Menu),
        Some(command) => command,
    };
    if let Some(mode) = command.mode() {
        mode.plain |= plain;
    }
    let store = Store::new(paths.clone());
    let service = Service::new(paths.clone(), Store::PATIENCE);
    if !command.handles_signals() {
        signals::exit_on_signal();
    }
    match command {
        Command::Play(play) => games::play(play, &service, paths),
        Command::Resume { id, mode } => games::resume(id, &mode, &service, paths),
        Command::Replay { id, mode } => games::replay(id, &mode, &service, paths),
        Command::Daily { player, date, mode } => {
            games::daily(player.as_deref(), date, &mode, &service, paths)
        }
        Command::Puzzles { player, mode } => {
            games::puzzles(player.as_deref(), &mode, &service, paths)
        }
        Command::Lessons(mode) => games::lessons(&mode, &service, paths),
        Command::Lab(request) => lab::run(&request, &store, &service, paths),
        Command::Explain(request) => explain::run(&request),
        Command::Stats { name, format } => stats::run(&store, &service, name.as_deref(), &format),
        Command::Games(format) => games::list(&store, &format),
        Command::Players { format, change: None } => players::list(&store, &format),
        Command::Players { change: Some(change), .. } => players::change(&store, &service, change),
        Command::Scores { transfer: Some(transfer), .. } => scores::transfer(&store, transfer),
        Command::Scores { top, rules, format, .. } => {
            scores::list(&store, rules.unwrap_or_default(), top, &format)
        }
        Command::Backup { file } => backup::back_up(&store, &file),
        Command::Restore { file } => backup::restore(&store, &file, class.as_deref()),
        Command::Serve(flags) => serve::run(flags, paths),
        #[cfg(target_os = "linux")]
        Command::Host { command } => serve::command(&store, &command),
        Command::Tournaments { id, format } => tournaments::run(&store, id, &format),
        Command::Workbooks { format, save: None } => workbooks::list(&store, &format),
        Command::Workbooks { save: Some(save), .. } => workbooks::save(&store, save),
        Command::Classes { format, change: None } => classes::list(&service, &format),
        Command::Classes { change: Some(change), .. } => classes::change(&store, change),
        Command::Odds(position) => odds::run(position),
        Command::Simulate(simulate) => simulate::run(&simulate),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { folder } => manual::man(folder.as_deref()),
    }
}

impl Cli {
    /// Whether this opens a screen or asks questions, and does not just print a result.
    fn is_for_a_person(&mut self) -> bool {
        match &mut self.command {
            None => true,
            Some(Command::Serve(flags)) => !flags.headless,
            Some(command) => command.mode().is_some(),
        }
    }
}

impl Command {
    /// Refuses a list's flags beside a subcommand. clap's own check would refuse `--class` too.
    fn check_flags(&self) -> Result<(), Failure> {
        let has_stray_flag = match self {
            Self::Players { format, change: Some(_) }
            | Self::Classes { format, change: Some(_) }
            | Self::Workbooks { format, save: Some(_) } => format.json,
            Self::Scores { top, rules, format, transfer: Some(_) } => {
                top.is_some() || rules.is_some() || format.json
            }
            _ => false,
        };
        if has_stray_flag {
            return Err(Failure::usage("the flags of a list cannot be used with a subcommand"));
        }
        Ok(())
    }

    /// Finds a `--class` that clap has not, and drops one that has no bearing.
    fn settle_class(&mut self, class: &mut Option<String>) -> Result<(), Failure> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Host { command } => *class = serve::take_class(command)?.or(class.take()),
            Self::Lab(lab::Lab { trials: Some(_), .. })
            | Self::Explain(_)
            | Self::Odds(_)
            | Self::Simulate(_)
            | Self::Classes { .. }
            | Self::Completions { .. }
            | Self::Man { .. } => {
                let condition = "in a command that uses players, games or scores";
                output::ignored(class.take().is_some(), "--class", condition);
            }
            _ => {}
        }
        Ok(())
    }

    const fn mode(&mut self) -> Option<&mut args::Mode> {
        match self {
            Self::Play(args::Play { mode, .. })
            | Self::Resume { mode, .. }
            | Self::Daily { mode, .. }
            | Self::Puzzles { mode, .. }
            | Self::Lessons(mode)
            | Self::Lab(lab::Lab { mode, trials: None, .. })
            | Self::Replay { mode, .. } => Some(mode),
            _ => None,
        }
    }

    fn handles_signals(&mut self) -> bool {
        match self {
            Self::Serve(_) => true,
            _ => self.mode().is_some_and(|mode| !mode.plain),
        }
    }
}
