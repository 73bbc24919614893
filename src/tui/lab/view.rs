//! Drawing the lab: the question, the bars, the dice, the graph and the summary.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    text::Text,
};

use super::{
    bars::{self, CLASS, OWN},
    grid::Grid,
    model::{LabModel, Run},
    summary::Summary,
    trial,
};
use crate::{
    play::{lab::Value, narrate},
    rules::Side,
    tui::{
        Painter, Shared, Theme, columns, is_upright, line, rows, text,
        widgets::{Confetti, FEWEST_ROWS, FrequencyGraph},
    },
};

/// The rows that the graph keeps from the dice, and the fewer that it keeps from their grid.
const GRAPH_ROWS: u16 = 8;
const FEWEST_GRAPH_ROWS: u16 = 6;

/// The width of the bars on a screen. `update` needs this too, to know which outcomes share a bar.
pub(super) const fn bars_width(screen: Rect) -> u16 {
    if is_upright(screen) { screen.width } else { (screen.width * 5).div_ceil(8) }
}

/// What the screen's title bar says of the lab.
pub(crate) fn title(model: &LabModel) -> String {
    match &model.run {
        Some(run) if !model.is_choosing() => run.view.pool.experiment.title(),
        _ => "predict, roll, and meet the exact answer".to_owned(),
    }
}

/// `area` is as wide as the screen.
pub(crate) fn view(model: &LabModel, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
    match (&model.chooser, &model.run) {
        (Some(chooser), _) => chooser.view(area, painter),
        (None, Some(run)) => draw_run(run, shared, area, painter),
        (None, None) => {}
    }
}

fn draw_run(run: &Run, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
    let theme = painter.theme;
    let question = question(run, area.width - 2, theme).centered();
    let summary = Summary::new(run, shared, area.inner(Margin::new(1, 0)), theme);
    let is_upright = is_upright(shared.area());
    let gap = u16::from(area.height >= if is_upright { 40 } else { 30 });
    let heights = [Length(0), Length(rows(&question)), Fill(1), Length(summary.rows())];
    let [_, question_area, charts, summary_area] =
        area.layout(&Layout::vertical(heights).spacing(gap));

    let bars_width = bars_width(shared.area());
    let [bars_area, dice, graph] = if is_upright {
        let lower_rows = (charts.height * 2 / 7).max(GRAPH_ROWS);
        let [upper, lower] =
            charts.layout(&Layout::vertical([Fill(1), Length(lower_rows)]).spacing(gap));
        let [dice, graph] =
            lower.layout(&Layout::horizontal([Fill(3), Fill(4)]).spacing(1).horizontal_margin(1));
        [upper, dice, graph]
    } else {
        let [left, _, right, _] =
            charts.layout(&Layout::horizontal([Length(bars_width), Length(1), Fill(1), Length(1)]));
        let [dice, graph] =
            right.layout(&Layout::vertical([Length(dice_rows(run, right)), Fill(1)]).spacing(gap));
        [left, dice, graph]
    };

    painter.draw(question_area, question);
    bars::draw(run, shared, bars_area, painter);
    draw_dice(run, dice, painter);
    draw_graph(run, graph, painter);
    painter.draw(summary_area.inner(Margin::new(1, 0)), summary);
    if let Some(fall) = run.motion.confetti() {
        painter.draw(charts, Confetti { fall: Some(fall), theme });
    }
}

/// The projector's title bar is the host's, so there the question says what the experiment is too.
fn question(run: &Run, width: u16, theme: &Theme) -> Text<'static> {
    let experiment = run.view.pool.experiment;
    let question = experiment.kind().question();
    if run.view.own.is_some() {
        return text::by_clause(question, width, theme.accent());
    }
    let title = narrate::capitalised(experiment.title());
    text::headed((&title, theme.text().bold()), (question, theme.accent()), width)
}

/// The colour of the pooled trials, which are one's own when there is no class.
fn pool_side(run: &Run) -> Side {
    if run.view.pool.is_class { CLASS } else { OWN }
}

/// The rows that the dice take from the graph's column, or more if their grid needs them.
fn dice_rows(run: &Run, column: Rect) -> u16 {
    let usual = (column.height * 2 / 5).min(column.height.saturating_sub(GRAPH_ROWS));
    let room = Size::new(column.width, column.height.saturating_sub(FEWEST_GRAPH_ROWS + 1));
    let grid = run.motion.landed.pool.grid();
    let for_grid = grid.and_then(|grid| Grid::rows(grid.len(), room));
    for_grid.map_or(usual, |rows| usual.max(rows + 1))
}

/// The last trial. Once the grid of two dice is revealed, it has their place between rolls, if
/// it fits.
fn draw_dice(run: &Run, area: Rect, painter: &mut Painter<'_>) {
    let theme = painter.theme;
    let pool = &run.motion.landed.pool;
    let tumble = run.motion.tumble();
    let [picture, caption_area] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
    let grid = pool.grid().filter(|grid| Grid::rows(grid.len(), picture.as_size()).is_some());
    let caption = if let Some(values) = grid.filter(|_| tumble.is_none()) {
        painter.draw(
            picture,
            Grid { values: &values, event: &pool.event, side: pool_side(run), theme },
        );
        ways_in_words(&values, &pool.event)
    } else {
        let trial = run.view.own_results().last.as_ref();
        // The dice keep off the question above them, if they have a row to spare.
        let gap = u16::from(picture.height > FEWEST_ROWS + 1);
        let picture = Rect { y: picture.y + gap, height: picture.height - gap, ..picture };
        trial::draw(painter.buffer, theme, picture, pool.experiment, trial, tumble);
        let landed = trial.filter(|_| tumble.is_none());
        let phrase = landed.map(|trial| pool.experiment.kind().phrase(trial.value));
        narrate::heading(phrase.unwrap_or_default())
    };
    painter.draw(caption_area, line(caption, theme.dim()).centered());
}

fn ways_in_words(grid: &[Vec<Value>], event: &[Value]) -> String {
    let ways = grid.iter().flatten().filter(|value| event.contains(value)).count();
    format!("{ways} of the {} pairs", grid.len().pow(2))
}

fn draw_graph(run: &Run, area: Rect, painter: &mut Painter<'_>) {
    let theme = painter.theme;
    let view = &run.view;
    let pool = &view.pool;
    // The event could sway a prediction, and so could the class's results.
    let is_predicting = run.is_predicting() || (pool.results.trials == 0 && pool.theory.is_none());
    let outcomes = pool.outcomes.in_words(&pool.event);
    let subjects = [pool.experiment.kind().phrase(&outcomes), outcomes];
    let mut titles = subjects.into_iter().map(|subject| format!("How often {subject}?"));
    let title = match titles.find(|title| columns(title) <= area.width) {
        _ if is_predicting => "As the trials grow".to_owned(),
        _ if pool.event.is_empty() => "No bar is picked".to_owned(),
        title => title.unwrap_or("How often these?".to_owned()),
    };
    let theory = pool.theory.as_ref().filter(|_| !pool.event.is_empty());
    let graph = FrequencyGraph {
        title: line(title, theme.text().bold()).centered(),
        path: if is_predicting { &[] } else { &pool.path },
        drawn_to: run.motion.pool_counts(view).iter().sum::<f64>().round() as u64,
        pupils: if is_predicting { &[] } else { &pool.pupils },
        chance: theory.map(|theory| theory.chance(&pool.event)),
        reveal: run.motion.reveal(),
        side: pool_side(run),
        theme,
    };
    painter.draw(area, graph);
}
