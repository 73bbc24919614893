//! What every game's drawing shares: the prompt, the captions and the winner's banner.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
    text::Text,
    widgets::Widget,
};

use super::GameModel;
use crate::{
    play::{Names, narrate},
    rules::{BySide, Input, Need, Side},
    tui::{
        Key, Theme, fit_sides, line, middle, rows,
        widgets::{BOLD, OddsChart, Pixels, Stencil},
        wrapped,
    },
};

/// What the screen that owns the model adds to it.
#[derive(Debug, Default)]
pub(crate) struct Stage {
    /// Replaces the line that says what is at stake.
    pub(crate) prompt: Option<String>,
    /// Show the winner instead of the dice, with this line under the name.
    pub(crate) banner: Option<String>,
    /// The odds over a finished game, to chart under the winner.
    pub(crate) story: Vec<f64>,
    /// What a click on the coin or dice presses.
    pub(crate) click: Option<Key>,
    /// Show on the board what each choice is worth and why, in a game that has a coach.
    pub(crate) shows_answer: bool,
    /// The choice to pick out.
    pub(crate) pointed: Option<Input>,
    /// Whether that choice is to be shown as a mistake, though the answer is hidden.
    pub(crate) is_mistake: bool,
}

/// Where the panels go. `update` needs this too, to know how far a page of the log is.
pub(crate) struct Panels {
    pub(crate) board: Rect,
    pub(crate) score: Rect,
    pub(crate) stage: Rect,
    pub(crate) log: Rect,
}

impl GameModel {
    /// Runs `say` with the names cut short enough for a line of this width.
    pub(crate) fn briefly<T>(&self, width: u16, say: impl FnOnce(Names<'_>) -> T) -> T {
        let short = fit_sides(self.names(), (width / 4).max(8));
        say(BySide([&short[0], &short[1]]))
    }

    /// The owner's prompt, or else what the coming roll needs.
    pub(crate) fn prompt(&self, stage: &Stage, width: u16) -> Option<String> {
        if stage.prompt.is_some() {
            return stage.prompt.clone();
        }
        let position = &self.board.position;
        self.briefly(width, |names| match position.need() {
            Need::Decision(side) => {
                let choices = position.legal_inputs().into_iter();
                let words = narrate::either(choices.map(|choice| narrate::choice(choice).0));
                Some(format!("{}: {words}?", names[side]))
            }
            _ => {
                let waiting = || self.roller().map(|side| format!("{} to roll.", names[side]));
                position.outlook(names).or_else(waiting)
            }
        })
    }

    /// The final score in large figures, over the winner's name and, given room, the game's story.
    pub(crate) fn banner(
        &self,
        buffer: &mut Buffer,
        theme: &Theme,
        area: Rect,
        subtitle: &str,
        story: &[f64],
    ) {
        let Some(winner) = self.board.position.winner() else { return };
        if area.height < 14 || story.is_empty() {
            return self.draw_winner(buffer, theme, area, winner, subtitle);
        }
        let chart_rows = (area.height - 1) / 2;
        let [result, heading, chart] =
            area.layout(&Layout::vertical([Fill(1), Length(1), Length(chart_rows)]));
        self.draw_winner(buffer, theme, result, winner, subtitle);
        line("Chance to win", theme.dim()).centered().render(heading, buffer);
        OddsChart::of_odds(story, theme).render(chart, buffer);
    }

    fn draw_winner(
        &self,
        buffer: &mut Buffer,
        theme: &Theme,
        area: Rect,
        winner: Side,
        subtitle: &str,
    ) {
        let victory = format!("{}!", narrate::victory(self.names()[winner]));
        let mut words = wrapped(&victory, area.width, theme.side(winner).bold());
        words.extend(wrapped(subtitle, area.width, theme.dim()));
        let text_rows = rows(&words);

        let room = Size::new(area.width, area.height.saturating_sub(text_rows + 1));
        let score = large_score(self.board.position.points(), room, theme);
        let gap = if score.rows() > 4 { 1 } else { 0 };

        let both = middle(area, area.width, score.rows() + gap + text_rows);
        let [score_area, text_area] = both.layout(&Layout::vertical([Fill(1), Length(text_rows)]));
        score.render(score_area, buffer);
        words.centered().render(text_area, buffer);
    }
}

/// A score such as 21-13 in large figures, with each side's points in its colour.
pub(super) fn large_score(points: BySide<u16>, room: Size, theme: &Theme) -> Pixels {
    let score = narrate::pair(points);
    let figures = Stencil::text(BOLD, &score);
    // Leave a margin, unless even the smallest figures need the whole width.
    let width = (room.width * 4 / 5).max(room.width.min(figures.width()));
    let scale = figures.scale_for(Size { width, ..room }).min(3);
    let dash = Stencil::advance(BOLD, &score, score.find('-').unwrap_or(0));
    figures.paint(scale, |x, _| match x.checked_sub(dash) {
        None => Some(theme.colours.sides[Side::First]),
        Some(0..=5) => Some(theme.colours.dim),
        Some(_) => Some(theme.colours.sides[Side::Second]),
    })
}

/// The owner's prompt, wrapped and centred. It has no rows if there is no prompt.
pub(super) fn wrapped_prompt(stage: &Stage, width: u16, theme: &Theme) -> Text<'static> {
    match &stage.prompt {
        Some(prompt) => wrapped(prompt, width, theme.accent()).centered(),
        None => Text::default(),
    }
}

/// Draws centred texts, after a blank row if there is one to spare. Where rows run short, the first
/// texts are left out.
pub(crate) fn captions(buffer: &mut Buffer, area: Rect, texts: &[(String, Style)]) {
    let mut texts: Vec<Text<'_>> =
        texts.iter().map(|(text, style)| wrapped(text, area.width, *style)).collect();
    while texts.len() > 1 && texts.iter().map(Text::height).sum::<usize>() > area.height.into() {
        texts.remove(0);
    }
    let mut all: Text<'_> = texts.into_iter().flatten().collect();
    if rows(&all) < area.height {
        all.lines.insert(0, "".into());
    }
    all.centered().render(area, buffer);
}
