//! A workbook's sheet for one experiment: each pupil's tallies, the class's, and the theory.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::{
    experiments::StoredLab,
    workbook_cells::{Cell, number, optional, sheet_with_summary, text},
};
use crate::play::{
    Keyword,
    lab::{Kind, Own, Results, Theory, words},
    narrate,
};

/// The sheet has a column for each outcome. `nth` counts the lesson's experiments from 1.
pub(super) fn experiment(nth: usize, stored: &StoredLab) -> Result<Worksheet, XlsxError> {
    let StoredLab { lab, names } = stored;
    let experiment = lab.apparatus.experiment;
    let theory = Theory::of(lab.apparatus);
    let class = lab.pool().results;
    let trials = class.trials as f64;

    let mut headings = ["Name", "Prediction", "Trials", "Mean"].map(str::to_owned).to_vec();
    let heading = |&value| experiment.kind().phrase(theory.outcomes.in_words(&[value]));
    headings.extend(theory.outcomes.values.iter().map(heading).map(narrate::heading));

    let exact = |name: &str, trials: Option<f64>| {
        let start =
            [text(name), Cell::Empty, optional(trials, number), Cell::Decimal(theory.expected)];
        let scaled = |chance: &f64| Cell::Decimal(chance * trials.unwrap_or(1.0));
        start.into_iter().chain(theory.chances.iter().map(scaled)).collect()
    };
    let share = |&count: &u64| Cell::Decimal(count as f64 / trials);
    let shares = [text("Relative frequency"), Cell::Empty, Cell::Empty, Cell::Empty];
    let mut about = narrate::capitalised(experiment.title());
    if experiment.kind() == Kind::Mystery {
        about = format!("{about} {}", narrate::capitalised(words::secret(&theory)));
    }
    let summary = vec![
        row(text("The class"), Cell::Empty, &class),
        exact("Expected", Some(trials)),
        shares.into_iter().chain(class.counts.iter().map(share)).collect(),
        exact("Probability", None),
        Vec::new(),
        vec![Cell::Note(about)],
    ];

    let mut pupils: Vec<_> = names.iter().collect();
    pupils.sort_by_cached_key(|(_, name)| name.alphabetical());
    let pupils = pupils.into_iter().map(|(&who, name)| {
        let Own { results, prediction, guess } = lab.own(who);
        let guess = guess.map(|guess| text(guess.word()));
        row(text(name), guess.unwrap_or(optional(prediction, number)), &results)
    });

    let name = format!("Lab {nth} {}", experiment.kind().word());
    let mut sheet = sheet_with_summary(&name, &headings, pupils, summary)?;
    // Fitting would make room for all of a decimal's digits, and not just for those on show.
    for (column, heading) in (0..).zip(&headings).skip(1) {
        sheet.set_column_width(column, (heading.len() as u32 + 3).max(11))?;
    }
    Ok(sheet)
}

fn row(name: Cell, prediction: Cell, results: &Results) -> Vec<Cell> {
    let start =
        [name, prediction, number(results.trials as f64), optional(results.mean, Cell::Decimal)];
    start.into_iter().chain(results.counts.iter().map(|&count| number(count as f64))).collect()
}
