//! The band under the charts: one figure for the back of a room, and what it means in words.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Text,
    widgets::Widget,
};

use super::model::Run;
use crate::{
    play::{
        lab::{LabView, words},
        narrate,
    },
    tui::{
        Shared, Theme, is_upright, middle, rows,
        widgets::{SMALL, Stencil, compact},
        wrapped,
    },
};

/// The rows of the large figure at its smallest.
const FIGURE_ROWS: u16 = 3;
/// The widest figure is "LOADED", and the words start in one place whatever the figure is.
const FIGURE_WIDTH: u16 = 24;

pub(super) struct Summary<'a> {
    figure: String,
    words: Text<'static>,
    /// How many times over the figure is enlarged.
    scale: u16,
    is_upright: bool,
    theme: &'a Theme,
}

impl<'a> Summary<'a> {
    pub(super) fn new(run: &Run, shared: &Shared, area: Rect, theme: &'a Theme) -> Self {
        let is_upright = is_upright(shared.area());
        let scale = if is_upright { 1 } else { (area.height / 16).min(area.width / 56).max(1) };
        let width = area.width - FIGURE_WIDTH * scale - 1;
        let view = &run.motion.landed;
        let mut sentences = words::findings(view);
        if run.motion.reveal() < 1.0 {
            sentences = vec!["And the exact answer is…".to_owned()];
        } else if view.pool.theory.is_none() {
            sentences.extend(prompt(view, shared));
        }
        // A sentence has a line to itself, unless that takes too many.
        let mut words = wrapped(&sentences.join("\n"), width, theme.text());
        if rows(&words) > FIGURE_ROWS * scale {
            words = wrapped(&sentences.join(" "), width, theme.text());
        }
        Self { figure: figure(run), words, scale, is_upright, theme }
    }

    /// A phone keeps rows for the longest words, so that its charts stay still.
    pub(super) fn rows(&self) -> u16 {
        let usual = if self.is_upright { 2 * FIGURE_ROWS - 1 } else { FIGURE_ROWS * self.scale };
        usual.max(rows(&self.words))
    }
}

/// The trials so far, and after the reveal the answer.
fn figure(run: &Run) -> String {
    let pool = &run.motion.landed.pool;
    match &pool.theory {
        _ if run.motion.reveal() < 1.0 => "?".to_owned(),
        Some(theory) if pool.is_mystery() => {
            if theory.loaded_face.is_some() { "LOADED" } else { "FAIR" }.to_owned()
        }
        Some(theory) if !pool.event.is_empty() => {
            let percent = || words::percent(theory.chance(&pool.event), 1);
            let is_short = |fraction: &String| fraction.len() <= "00/00".len();
            words::fraction(theory, &pool.event).filter(is_short).unwrap_or_else(percent)
        }
        _ => match pool.frequency_in(&pool.results) {
            Some(frequency) => words::percent(frequency.share(), 1),
            None if pool.results.trials > 0 => compact(pool.results.trials),
            None => "?".to_owned(),
        },
    }
}

/// What to do next, before the reveal.
fn prompt(view: &LabView, shared: &Shared) -> Option<String> {
    let pool = &view.pool;
    let verb = pool.experiment.kind().verb();
    let Some(own) = &view.own else {
        let predictions: u64 = pool.predictions.iter().sum();
        let allowance = words::trials(pool.allowance);
        return (pool.results.trials == 0).then(|| match predictions {
            _ if pool.is_mystery() => format!("Roll, and then guess. Each of you has {allowance}."),
            0 => "Which will come up most often? Predict on your own screen.".to_owned(),
            _ => format!(
                "{} so far. Then {verb}: each of you has {allowance}.",
                narrate::count(predictions, "prediction")
            ),
        });
    };
    let how = if shared.is_page() { "Tap its column" } else { "Pick its column" };
    match own.prediction {
        None if view.may_predict() => {
            Some(format!("Which outcome do you expect most often? {how}, or just {verb}."))
        }
        _ if own.results.trials == 0 => Some(format!("Now {verb}!")),
        _ if view.owes_guess() => Some("Fair, or loaded?".to_owned()),
        _ if view.trials_left() == 0 => {
            Some("Those are all your trials: watch the board.".to_owned())
        }
        _ => None,
    }
}

impl Widget for Summary<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let layout = Layout::horizontal([Length(FIGURE_WIDTH * self.scale), Fill(1)]).spacing(1);
        let [figure, words] = area.layout(&layout);
        let room = middle(figure, figure.width, FIGURE_ROWS * self.scale);
        Stencil::text(SMALL, &self.figure).glowing(room.as_size(), self.theme).render(room, buffer);
        let words_area = middle(words, words.width, rows(&self.words));
        self.words.render(words_area, buffer);
    }
}
