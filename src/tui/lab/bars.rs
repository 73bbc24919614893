//! The lab's bar charts: one person's, a guest's beside the class's, or the projector's.

use ratatui::{
    layout::{Constraint::Fill, Layout, Rect},
    text::{Line, Span},
};

use super::{model::Run, motion::as_heights, update::bar_at};
use crate::{
    play::lab::{Results, words},
    rules::Side,
    tui::{
        Painter, Shared, Target, Theme, line,
        theme::mark,
        widgets::{BarChart, Outcome, Predictions, compact},
    },
};

/// The colour and mark of one's own trials, and of the class's.
pub(super) const OWN: Side = Side::First;
pub(super) const CLASS: Side = Side::Second;

/// With fewer rows than this, a chart has none to spare for a prediction.
const ROWS_FOR_PREDICTION: u16 = 8;

pub(super) fn draw(run: &Run, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
    let view = &run.view;
    let pool = &view.pool;
    if view.own.is_none() && pool.results.trials == 0 && pool.theory.is_none() && !pool.is_mystery()
    {
        draw_predictions(run, area, painter);
    } else if view.own.is_none() {
        draw_chart(run, shared, CLASS, area, painter);
    } else if !pool.is_class || run.is_predicting() {
        draw_chart(run, shared, OWN, area, painter);
    } else {
        let [own, class] = area.layout(&Layout::vertical([Fill(1); 2]));
        draw_chart(run, shared, OWN, own, painter);
        draw_chart(run, shared, CLASS, class, painter);
    }
}

/// The outcomes with these counts, and nothing else.
fn outcomes(run: &Run, counts: &[f64], final_counts: &[u64]) -> Vec<Outcome> {
    let outcomes = &run.view.pool.outcomes;
    let outcome = |(place, &value): (usize, _)| Outcome {
        value,
        label: outcomes.label(value),
        count: counts[place],
        final_count: final_counts[place] as f64,
        ..Outcome::default()
    };
    outcomes.values.iter().enumerate().map(outcome).collect()
}

/// Until someone rolls, the projector's chart is of what the class predicts.
fn draw_predictions(run: &Run, area: Rect, painter: &mut Painter<'_>) {
    let theme = painter.theme;
    let pool = &run.view.pool;
    let outcomes = outcomes(run, &as_heights(&pool.predictions), &pool.predictions);
    let measure = pool.experiment.kind().measure();
    let chart = BarChart {
        caption: line("What the class predicts", theme.text().bold()),
        count_name: "votes",
        cursor: run.cursor,
        ..BarChart::new(&outcomes, measure, OWN, theme)
    };
    painter.draw(area, &chart);
}

fn draw_chart(run: &Run, shared: &Shared, side: Side, area: Rect, painter: &mut Painter<'_>) {
    let theme = painter.theme;
    let view = &run.view;
    let pool = &view.pool;
    let (counts, results) = match side {
        OWN => (run.motion.own_counts(view), view.own_results()),
        CLASS => (run.motion.pool_counts(view), &pool.results),
    };
    let prediction = view.own.as_ref().and_then(|own| own.prediction);
    let predicted_place = prediction.and_then(|value| pool.outcomes.place_of(value));
    let mut outcomes = outcomes(run, &counts, &results.counts);
    for (place, outcome) in outcomes.iter_mut().enumerate() {
        // The event could sway a prediction, so it waits until that has been made.
        outcome.is_picked = !run.is_predicting() && pool.event.contains(&outcome.value);
        outcome.predictions = match side {
            OWN => (prediction == Some(outcome.value)).into(),
            CLASS => pool.predictions[place],
        };
        if let Some(theory) = &pool.theory {
            outcome.chance = Some(theory.chances[place]);
            outcome.fraction = words::fraction(theory, &[outcome.value]);
        }
    }
    let has_any = outcomes.iter().any(|outcome| outcome.predictions > 0);
    let predictions = match side {
        _ if area.height < ROWS_FOR_PREDICTION => Predictions::NoRow,
        OWN if has_any || run.is_predicting() => Predictions::Star,
        CLASS if has_any && view.own.is_none() => Predictions::Counts,
        _ => Predictions::NoRow,
    };
    let trials = counts.iter().sum::<f64>().round() as u64;
    let chart = BarChart {
        caption: match run.cursor {
            Some(place) => cursor_caption(run, place, shared, theme),
            None => caption(run, side, trials, BarChart::caption_width(area), theme),
        },
        reveal: run.motion.reveal(),
        // A finger has no cursor, so its prediction is pointed at instead.
        cursor: run.cursor.or(predicted_place.filter(|_| run.is_predicting())),
        predictions,
        shows_columns: run.is_predicting(),
        ..BarChart::new(&outcomes, pool.experiment.kind().measure(), side, theme)
    };
    painter.draw(area, &chart);
    if run.may_pick() {
        for (column, places) in chart.columns(area) {
            painter.clickable(column, Target::Row(places.start + places.len() / 2));
        }
    }
}

fn caption(run: &Run, side: Side, trials: u64, width: u16, theme: &Theme) -> Line<'static> {
    if run.is_predicting() {
        return line("Which will come up most often?", theme.text().bold());
    }
    let whose = if side == OWN { "Mine" } else { "The class" };
    let text = format!("{} {whose}: {}", mark(side), words::trials(trials));
    let mut caption = line(text, theme.side(side).bold());
    let key = Line::from_iter([
        Span::styled("  ━", theme.text()),
        Span::styled(" expected", theme.dim()),
    ]);
    if run.view.pool.theory.is_some() && caption.width() + key.width() <= width.into() {
        caption.extend(key);
    }
    caption
}

/// The figures of the bar at the cursor, which a crowded chart has no other room for.
fn cursor_caption(run: &Run, place: usize, shared: &Shared, theme: &Theme) -> Line<'static> {
    let pool = &run.motion.landed.pool;
    let places = bar_at(run, place, shared);
    let values = &pool.outcomes.values[places.clone()];
    let outcomes = pool.outcomes.in_words(values);
    if run.is_predicting() {
        let text = format!("Predict {}?", pool.experiment.kind().phrase(outcomes));
        return line(text, theme.text().bold());
    }
    let Results { counts, trials, .. } = &pool.results;
    let decimals = words::decimals(*trials);
    let share = counts[places].iter().sum::<u64>() as f64 / (*trials).max(1) as f64;
    let mut text =
        format!("{outcomes}: {} of {}", words::percent(share, decimals), compact(*trials));
    if let Some(theory) = &pool.theory {
        text += &format!(", chance {}", words::percent(theory.chance(values), decimals));
    }
    line(text, theme.text().bold())
}
