//! `lab`.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use clap::Args;
use serde::Serialize;

use super::{
    args::{Format, Mode, keyword},
    console, games, output,
    progress::Progress,
};
use crate::{
    plain::{self, Failure},
    play::{
        Keyword, Seed,
        lab::{
            Apparatus, Experiment, Kind, Parameter, Results, Theory, Trial, Value, tables, typed,
            words,
        },
        narrate,
    },
    service::Service,
    store::{Paths, Store},
    tui::Route,
};

#[derive(Debug, Args)]
pub(super) struct Lab {
    /// Which experiment [default: a list to choose from, or with any flag dice]
    #[arg(value_parser = keyword::<Kind>(), ignore_case = true)]
    experiment: Option<Kind>,
    /// How many coins (1 to 50) or dice (1 to 10) [default: 1 coin, or 2 dice]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    count: Option<String>,
    /// The sides of a die in dice, difference and mystery: 2 to 20 [default: 6]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    sides: Option<String>,
    /// What an even sum adds to a turn: -50 to 50 [default: 10]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    even: Option<String>,
    /// What an odd sum adds to a turn: -50 to 50 [default: -5]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    odd: Option<String>,
    /// The spots to fill: 1 to 20 [default: 6]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    spots: Option<String>,
    /// Print the result of this many trials, in place of opening the lab
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = typed::trials)]
    pub(super) trials: Option<u64>,
    /// Fix the coins and dice, to get the same result again
    #[arg(long, value_name = "U64", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    format: Format,
    /// Print a row of CSV for each trial, with every coin and die
    #[arg(long, conflicts_with = "json")]
    each: bool,
    #[command(flatten)]
    pub(super) mode: Mode,
}

impl Lab {
    /// Returns `None` if nothing at all has been said about the experiment.
    fn experiment(&self) -> Result<Option<Experiment>, Failure> {
        let flags = [
            (Parameter::Count, &self.count),
            (Parameter::Sides, &self.sides),
            (Parameter::Even, &self.even),
            (Parameter::Odd, &self.odd),
            (Parameter::Spots, &self.spots),
        ];
        let mut chosen = self.experiment.map(Experiment::usual);
        for (parameter, typed) in flags {
            let Some(typed) = typed else { continue };
            let experiment = chosen.get_or_insert_default();
            if experiment.kind().limits_of(parameter).is_some() {
                *experiment = experiment.with(parameter, typed).map_err(Failure::usage)?;
            } else {
                let users = Kind::ALL.iter().filter(|kind| kind.limits_of(parameter).is_some());
                let users = narrate::either(users.map(|kind| kind.word()));
                output::ignored(true, &parameter.flag(), &format!("in {users}"));
            }
        }
        Ok(chosen)
    }
}

pub(super) fn run(
    request: &Lab,
    store: &Store,
    service: &Service,
    paths: Option<Paths>,
) -> Result<(), Failure> {
    let experiment = request.experiment()?;
    let Some(trials) = request.trials else {
        if request.format.json || request.format.csv || request.each {
            return Err(Failure::usage("a result is printed only with --trials N"));
        }
        if request.mode.plain {
            return plain::lab(&mut console::standard(), service, experiment, request.seed);
        }
        return games::full_screen(paths, Route::Lab { experiment, seed: request.seed });
    };

    let seed = Seed::given_or_fresh(request.seed).value;
    let apparatus = Apparatus::new(experiment.unwrap_or_default(), seed);
    if request.each {
        return print_each(request, store, apparatus, seed, trials);
    }
    let theory = Theory::of(apparatus);
    let progress = Progress::new("");
    let tally =
        apparatus.tally(&theory.outcomes, seed, trials, |done| progress.advance(done, trials));
    drop(progress);
    let results = Results::of(&tally, &theory.outcomes);
    let report = Report::new(apparatus.experiment, seed, &results, &theory);
    if request.format.json {
        output::json(&report)
    } else if request.format.csv {
        output::csv(store, report.csv().into_bytes(), &request.format.csv_flags)
    } else {
        output::line(in_words(apparatus.experiment, seed, &results, &theory))
    }
}

#[derive(Serialize)]
struct Report {
    experiment: &'static str,
    parameters: BTreeMap<&'static str, i16>,
    trials: u64,
    seed: u64,
    mean: Option<f64>,
    expected: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    loaded_face: Option<u8>,
    outcomes: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    value: Value,
    count: u64,
    probability: f64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    or_more: bool,
}

impl Report {
    fn new(experiment: Experiment, seed: u64, results: &Results, theory: &Theory) -> Self {
        let outcome = |(place, &value): (usize, &Value)| Outcome {
            value,
            count: results.counts[place],
            probability: theory.chances[place],
            or_more: theory.outcomes.is_tail(value),
        };
        Self {
            experiment: experiment.kind().word(),
            parameters: experiment.parameters().map(|(name, value)| (name.word(), value)).collect(),
            trials: results.trials,
            seed,
            mean: results.mean,
            expected: theory.expected,
            loaded_face: theory.loaded_face,
            outcomes: theory.outcomes.values.iter().enumerate().map(outcome).collect(),
        }
    }

    /// No field is anyone's text, so none is guarded, and a negative value stays a number.
    fn csv(&self) -> String {
        let row = |&Outcome { value, count, probability, or_more }: &Outcome| {
            let frequency = count as f64 / self.trials as f64;
            format!("{value},{count},{frequency},{probability},{or_more}\n")
        };
        let rows: String = self.outcomes.iter().map(row).collect();
        format!("value,count,frequency,probability,or_more\n{rows}")
    }
}

fn in_words(experiment: Experiment, seed: u64, results: &Results, theory: &Theory) -> String {
    let title = narrate::heading(experiment.title());
    let mut lines = vec![format!("{title}: {}, seed {seed}\n", words::trials(results.trials))];
    lines.extend(tables::of_run(experiment, results, theory));
    let mean = results.mean.unwrap_or_default();
    lines.push(format!("\nMean {mean:.4}, expected {:.4}.", theory.expected));
    if experiment.kind() == Kind::Mystery {
        lines.push(narrate::capitalised(words::secret(theory)));
    }
    lines.join("\n")
}

fn print_each(
    request: &Lab,
    store: &Store,
    apparatus: Apparatus,
    seed: u64,
    trials: u64,
) -> Result<(), Failure> {
    let progress = Progress::new("");
    // Rows that go to the terminal are their own sign of progress.
    let shows_progress = request.format.csv_flags.output.is_some() || !output::is_terminal();
    output::csv_in_parts(store, &request.format.csv_flags, |emit| {
        emit(b"trial,value,draws\n")?;
        apparatus.each(seed, trials, describe_trial, |rows| -> io::Result<()> {
            if shows_progress {
                progress.advance(rows.iter().filter(|&&byte| byte == b'\n').count() as u64, trials);
            }
            emit(rows)
        })
    })
}

fn describe_trial(number: u64, trial: &Trial, text: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let _ = write!(text, "{number},{}", trial.value);
    for (nth, face) in trial.faces.iter().enumerate() {
        let _ = write!(text, "{}{face}", if nth == 0 { ',' } else { ' ' });
    }
    text.push(b'\n');
}
