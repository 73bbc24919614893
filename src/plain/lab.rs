//! The lab in words and tables, alone or as a server's guest.

use std::{
    io,
    time::{Duration, Instant},
};

use super::{console::Console, failure::Failure};
use crate::{
    play::{
        Keyword,
        lab::{Action, Experiment, Guess, Kind, LabView, tables, typed, words},
        narrate::{self, grouped},
    },
    service::Service,
};

const COMMANDS: &str = "\
predict 7                name the outcome that you expect most often, before you roll
an empty line, roll      one trial
roll 100                 that many trials
fair, loaded             guess what the mystery die is
table, graph, grid       each outcome's count; the event's share over time; two dice's outcomes";
const COMMANDS_ALONE: &str = "\
event 0 1 2              pick the outcomes to follow. A range is like 6 to 12
reveal                   show the exact answer
reset                    begin again
dice --count 3           begin another experiment. list shows them all";
/// How often a long roll says how far it has got.
const PROGRESS_GAP: Duration = Duration::from_secs(2);

/// Runs the lab for one person. With no experiment, it lists them first.
pub(crate) fn alone(
    console: &mut Console<'_>,
    service: &Service,
    experiment: Option<Experiment>,
    seed: Option<u64>,
) -> Result<(), Failure> {
    let experiment = if experiment.is_some() { experiment } else { ask_for_experiment(console)? };
    let Some(experiment) = experiment else { return Ok(()) };
    service.start_lab(experiment, seed)?;
    run(console, service)?;
    Ok(console.flush()?)
}

/// Returns `None` if the person quits instead.
fn ask_for_experiment(console: &mut Console<'_>) -> Result<Option<Experiment>, Failure> {
    console.say(words::list_of_experiments().join("\n"))?;
    loop {
        let answer = console.ask("Lab: name an experiment, or quit")?;
        let Some(answer) = answer.filter(|answer| !is_quit(answer)) else { return Ok(None) };
        match answer.parse() {
            Ok(experiment) => return Ok(Some(experiment)),
            Err(reason) => console.say(narrate::capitalised(reason))?,
        }
    }
}

/// Why someone is no longer in the lab.
#[derive(PartialEq, Eq)]
pub(super) enum Ending {
    Quit,
    EndedByHost,
}

/// Takes commands for the experiment in progress, and says what the host has done meanwhile.
pub(super) fn run(console: &mut Console<'_>, service: &Service) -> Result<Ending, Failure> {
    let mut told: Option<LabView> = None;
    while let Some(view) = service.lab() {
        say_news(console, told.as_ref(), &view)?;
        console.prompt("Lab: Enter rolls, or type a command or help")?;
        let has_line = wait_for_line(console, service, &view)?;
        told = Some(view);
        if !has_line {
            console.say("")?;
            continue;
        }
        let Some(line) = console.answer()?.filter(|line| !is_quit(line)) else {
            return Ok(Ending::Quit);
        };
        if let Err(failure) = run_command(console, service, &line) {
            console.report_and_continue(failure)?;
        }
    }
    console.say("The experiment is over.")?;
    Ok(Ending::EndedByHost)
}

fn is_quit(line: &str) -> bool {
    matches!(line.to_lowercase().as_str(), "q" | "quit" | "leave" | "back")
}

/// Returns false if the host has done something first. Classmates' rolls interrupt nobody.
fn wait_for_line(console: &mut Console<'_>, service: &Service, told: &LabView) -> io::Result<bool> {
    loop {
        // A script's lines are kept for after a pause, and a person's are refused.
        let takes_line = console.echoes || !service.view().is_paused;
        if console.listen(|_| takes_line)? {
            return Ok(true);
        }
        let is_unchanged = |now: LabView| {
            now.pool.stage() == told.pool.stage() && now.pool.event == told.pool.event
        };
        if !service.lab().is_some_and(is_unchanged) {
            return Ok(false);
        }
    }
}

fn say_news(console: &mut Console<'_>, told: Option<&LabView>, view: &LabView) -> io::Result<()> {
    let pool = &view.pool;
    let Some(told) = told.filter(|told| told.pool.number == pool.number) else {
        return introduce(console, view);
    };
    if pool.allowance != told.pool.allowance {
        console.say(format_args!("You may now have {}.", words::trials(pool.allowance)))?;
    }
    if pool.theory.is_some() != told.pool.theory.is_some() {
        console.say("The exact answer is revealed.")?;
        console.say(tables::of_bars(view).join("\n"))?;
        say_findings(console, view)?;
    } else if pool.event != told.pool.event && !pool.event.is_empty() {
        console.say(format_args!("The event is now {}.", words::event(pool)))?;
        say_findings(console, view)?;
    }
    Ok(())
}

fn introduce(console: &mut Console<'_>, view: &LabView) -> io::Result<()> {
    let pool = &view.pool;
    let outcomes = pool.outcomes.all_in_words();
    console.say(format_args!("The lab: {}, which can be {outcomes}.", pool.experiment.title()))?;
    console.say(pool.experiment.kind().question())?;
    if pool.is_class {
        console.say(format_args!("You have {} left.", words::trials(view.trials_left())))?;
    }
    if view.may_predict() {
        console.say(
            "Which outcome do you expect most often? Type predict and a number, or just roll.",
        )?;
    } else if view.may_guess() {
        console.say("Roll, and then type fair or loaded.")?;
    }
    say_findings(console, view)
}

fn say_findings(console: &mut Console<'_>, view: &LabView) -> io::Result<()> {
    words::findings(view).into_iter().try_for_each(|sentence| console.say(sentence))
}

fn run_command(console: &mut Console<'_>, service: &Service, line: &str) -> Result<(), Failure> {
    let Some(view) = service.lab() else { return Ok(()) };
    let is_alone = !view.pool.is_class;
    let (command, rest) = narrate::first_word(line);
    match command.to_lowercase().as_str() {
        "" | "roll" | "flip" if rest.is_empty() => roll(console, service, &view, 1)?,
        "roll" | "flip" => {
            roll(console, service, &view, typed::trials(rest).map_err(Failure::usage)?)?
        }
        "predict" => {
            let value = typed::value(rest).map_err(Failure::usage)?;
            service.act_in_lab(Action::Predict(value))?;
            // Until the first roll, the findings are the prediction as it was taken.
            if let Some(view) = service.lab() {
                say_findings(console, &view)?;
            }
        }
        "table" => {
            console.say(tables::of_bars(&view).join("\n"))?;
            say_findings(console, &view)?;
        }
        "graph" => console.say(tables::of_graph(&view.pool).join("\n"))?,
        "grid" => console.say(tables::of_grid(&view.pool).join("\n"))?,
        "help" | "?" if is_alone => {
            console.say(format_args!("{COMMANDS}\n{COMMANDS_ALONE}\nquit"))?
        }
        "help" | "?" => console.say(format_args!("{COMMANDS}\nquit"))?,
        word @ ("fair" | "loaded") => {
            service.act_in_lab(Action::Guess(Guess::parse(word).map_err(Failure::usage)?))?;
            console.say(format_args!("You guess {word}."))?;
        }
        "event" | "reveal" | "reset" if !is_alone => {
            return Err(Failure::refused("the host does that"));
        }
        "event" => {
            let event = typed::event(rest, &view.pool.outcomes).map_err(Failure::usage)?;
            service.act_in_lab(Action::Pick(event))?;
        }
        "reveal" => reveal(console, service, &view)?,
        "reset" => service.start_lab(view.pool.experiment, None)?,
        "list" if is_alone => console.say(words::list_of_experiments().join("\n"))?,
        word if is_alone && Kind::parse(word).is_ok() => {
            service.start_lab(line.parse().map_err(Failure::usage)?, None)?;
        }
        _ => console.say("That is not a command. help lists them.")?,
    }
    Ok(())
}

fn roll(
    console: &mut Console<'_>,
    service: &Service,
    before: &LabView,
    wanted: u64,
) -> Result<(), Failure> {
    let experiment = before.pool.experiment;
    // With none left, one is still asked for, so that the refusal says why.
    let trials = wanted.min(before.trials_left()).max(1);
    let at_a_time = experiment.trials_at_a_time();
    let mut done = 0;
    let mut last_said = Instant::now();
    while done < trials {
        let part = at_a_time.min(trials - done);
        service.act_in_lab(Action::Roll(part))?;
        done += part;
        if last_said.elapsed() >= PROGRESS_GAP && done < trials {
            console.tell(format_args!(
                "{} of {} rolled. Ctrl-C quits.",
                grouped(done),
                grouped(trials)
            ))?;
            last_said = Instant::now();
        }
    }

    let Some(view) = service.lab() else { return Ok(()) };
    let results = view.own_results();
    if let Some(last) = results.last.as_ref().filter(|_| trials == 1) {
        console.say(experiment.describe(last))?;
    }
    let own = words::trials(results.trials);
    if view.pool.is_class {
        let left = grouped(view.trials_left());
        let class = grouped(view.pool.results.trials);
        console.say(format_args!(
            "You have had {own}, with {left} left. The class has had {class}."
        ))?;
    } else {
        console.say(format_args!("That makes {own}."))?;
    }
    if trials > 1 {
        say_findings(console, &view)?;
    }
    Ok(())
}

/// A mystery die is guessed at first.
fn reveal(console: &mut Console<'_>, service: &Service, view: &LabView) -> Result<(), Failure> {
    if view.pool.theory.is_some() {
        return Ok(say_findings(console, view)?);
    }
    if view.owes_guess() {
        let Some(answer) = console.ask_word("First, your guess: fair or loaded?")? else {
            return Ok(());
        };
        let guess = Guess::parse(&answer).map_err(|reason| format!("a guess {reason}"));
        service.act_in_lab(Action::Guess(guess.map_err(Failure::usage)?))?;
    }
    Ok(service.act_in_lab(Action::Reveal)?)
}
