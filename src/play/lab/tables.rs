//! An experiment's results as tables of text, for plain mode and the commands.

use super::{
    Experiment, Frequency, LabView, Outcomes, Pool, Results, Theory, usual_range,
    words::{self, decimals, percent},
};
use crate::play::narrate::{self, grouped};

/// A heading, and then a cell for each row.
type Column = Vec<String>;

fn column(heading: &str, cells: impl Iterator<Item = String>) -> Column {
    [narrate::heading(heading)].into_iter().chain(cells).collect()
}

/// Lays columns side by side, aligned to the right.
fn lay_out(columns: &[Column]) -> Vec<String> {
    let mut lines = vec![String::new(); columns.first().map_or(0, Vec::len)];
    for (index, column) in columns.iter().enumerate() {
        let gap = if index == 0 { 0 } else { 2 };
        let width = column.iter().map(String::len).max().unwrap_or(0) + gap;
        for (line, cell) in lines.iter_mut().zip(column) {
            *line += &format!("{cell:>width$}");
        }
    }
    lines
}

fn labels(experiment: Experiment, outcomes: &Outcomes) -> Column {
    column(experiment.kind().measure(), outcomes.values.iter().map(|&value| outcomes.label(value)))
}

fn counts(heading: &str, counts: &[u64]) -> Column {
    column(heading, counts.iter().map(|&count| grouped(count)))
}

fn shares(results: &Results, decimals: usize) -> Column {
    let share = |&count: &u64| percent(count as f64 / results.trials.max(1) as f64, decimals);
    column("share", results.counts.iter().map(share))
}

fn theory_columns(theory: &Theory, decimals: usize) -> Vec<Column> {
    let chances = column("chance", theory.chances.iter().map(|&chance| percent(chance, decimals)));
    let fractions = theory.outcomes.values.iter().map(|&value| words::fraction(theory, &[value]));
    let fractions = fractions.collect::<Option<Vec<_>>>();
    let fractions = fractions.map(|fractions| column("exactly", fractions.into_iter()));
    [chances].into_iter().chain(fractions).collect()
}

/// A finished run beside its theory.
pub(crate) fn of_run(experiment: Experiment, results: &Results, theory: &Theory) -> Vec<String> {
    let decimals = decimals(results.trials) + 1;
    let mut columns = vec![
        labels(experiment, &theory.outcomes),
        counts("times", &results.counts),
        shares(results, decimals),
    ];
    columns.extend(theory_columns(theory, decimals));
    lay_out(&columns)
}

/// What the bars show.
pub(crate) fn of_bars(view: &LabView) -> Vec<String> {
    let pool = &view.pool;
    let decimals = decimals(pool.results.trials);
    let mut columns = vec![labels(pool.experiment, &pool.outcomes)];
    match &view.own {
        None if !pool.is_mystery() => columns.push(counts("predicted", &pool.predictions)),
        Some(own) if pool.is_class => {
            columns.push(counts("mine", &own.results.counts));
            columns.push(shares(&own.results, decimals));
        }
        _ => {}
    }
    columns.push(counts(if pool.is_class { "class" } else { "times" }, &pool.results.counts));
    columns.push(shares(&pool.results, decimals));
    columns.extend(pool.theory.iter().flat_map(|theory| theory_columns(theory, decimals)));
    lay_out(&columns)
}

/// What the graph shows: the event's frequency each time that the trials have about trebled.
pub(crate) fn of_graph(pool: &Pool) -> Vec<String> {
    let mut points: Vec<Frequency> = Vec::new();
    for &point in &pool.path {
        let is_last = point.trials == pool.results.trials;
        if is_last || points.last().is_none_or(|before| point.trials >= 3 * before.trials) {
            points.push(point);
        }
    }
    if points.is_empty() {
        return vec!["The graph needs an event and a trial.".to_owned()];
    }
    let decimals = decimals(pool.results.trials);
    let mut columns = vec![
        column("trials", points.iter().map(|point| grouped(point.trials))),
        column("times", points.iter().map(|point| grouped(point.hits))),
        column("share", points.iter().map(|point| percent(point.share(), decimals))),
    ];
    if let Some(theory) = &pool.theory {
        let range = |point: &Frequency| {
            let (low, high) = usual_range(theory.chance(&pool.event), point.trials);
            format!("{} to {}", percent(low, decimals), percent(high, decimals))
        };
        columns.push(column("95% of experiments", points.iter().map(range)));
    }
    [format!("How often {}?", words::event(pool))].into_iter().chain(lay_out(&columns)).collect()
}

/// The grid of two dice, once it has been revealed.
pub(crate) fn of_grid(pool: &Pool) -> Vec<String> {
    let Some(grid) = pool.grid() else {
        let has_grid = pool.experiment.grid().is_some();
        let reason =
            if has_grid { "The grid waits for the reveal." } else { "Only two dice have a grid." };
        return vec![reason.to_owned()];
    };
    let mut columns = vec![column("die", (1..=grid.len()).map(|face| format!("{face}:")))];
    for (face, values) in (1..).zip(&grid) {
        columns.push(column(&format!("{face}:"), values.iter().map(ToString::to_string)));
    }
    lay_out(&columns)
}

/// All that the screen has, for a host who has no screen.
pub(crate) fn of_everything(view: &LabView) -> Vec<String> {
    let pool = &view.pool;
    let title = narrate::heading(pool.experiment.title());
    let mut lines = vec![format!("{title}: {}", words::trials(pool.results.trials))];
    lines.push(pool.experiment.kind().question().to_owned());
    lines.extend(of_bars(view));
    if !pool.path.is_empty() {
        lines.extend(of_graph(pool));
    }
    if pool.grid().is_some() {
        lines.extend(of_grid(pool));
    }
    lines.extend(words::findings(view));
    lines
}
