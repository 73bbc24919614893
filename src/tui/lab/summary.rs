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
        Shared, Theme, is_upright, line, middle, rows,
        widgets::{SMALL, Stencil, compact},
        wrapped,
    },
};

/// The rows of the large figure at its smallest.
const FIGURE_ROWS: u16 = 3;
/// While the figure keeps changing, it has room for the widest, so that the words stay still.
const FIGURE_WIDTH: u16 = 24;

pub(super) struct Summary<'a> {
    figure: String,
    /// The columns that are kept for the figure.
    figure_width: u16,
    words: Text<'static>,
    /// How many times over the figure is enlarged.
    scale: u16,
    usual_rows: u16,
    theme: &'a Theme,
}

impl<'a> Summary<'a> {
    pub(super) fn new(run: &Run, shared: &Shared, area: Rect, theme: &'a Theme) -> Self {
        let is_upright = is_upright(shared.area());
        let scale = if is_upright { 1 } else { (area.height / 16).min(area.width / 56).max(1) };
        // A phone keeps rows for the longest words, so that its charts stay still.
        let usual_rows = if is_upright { 5 } else { FIGURE_ROWS * scale };
        let view = &run.motion.landed;
        let figure = figure(run);
        let own_width = Stencil::text(SMALL, &figure).width() + 2;
        let is_answer = view.pool.theory.is_some();
        let figure_width = scale * if is_answer { own_width } else { FIGURE_WIDTH };
        let width = area.width - figure_width - 1;
        let mut sentences = words::findings(view);
        if run.motion.reveal() < 1.0 {
            sentences = vec!["And the exact answer is…".to_owned()];
        } else if view.pool.theory.is_none() {
            sentences.extend(prompt(view, shared));
        }
        // A sentence has a line to itself, unless that takes too many.
        let mut words = wrapped(&sentences.join("\n"), width, theme.text());
        if rows(&words) > usual_rows {
            words = wrapped(&sentences.join(" "), width, theme.text());
        }
        Self { figure, figure_width, words, scale, usual_rows, theme }
    }

    pub(super) fn rows(&self) -> u16 {
        self.usual_rows.max(rows(&self.words))
    }
}

/// The large figure is the event's frequency so far, and after the reveal the answer.
fn figure(run: &Run) -> String {
    let pool = &run.motion.landed.pool;
    match &pool.theory {
        _ if run.motion.reveal() < 1.0 || run.motion.landed.may_predict() => "?".to_owned(),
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
        let layout = Layout::horizontal([Length(self.figure_width), Fill(1)]).spacing(1);
        let [figure, words] = area.layout(&layout);
        let room = middle(figure, figure.width, FIGURE_ROWS * self.scale);
        if self.theme.ascii {
            // Half blocks have no stand-in that would keep such small letters readable.
            line(self.figure, self.theme.selected())
                .centered()
                .render(middle(room, room.width, 1), buffer);
        } else {
            Stencil::text(SMALL, &self.figure)
                .glowing(room.as_size(), self.theme)
                .lowered()
                .render(room, buffer);
        }
        let words_area = middle(words, words.width, rows(&self.words));
        self.words.render(words_area, buffer);
    }
}
