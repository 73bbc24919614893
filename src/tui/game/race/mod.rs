//! The Name Race on screen.

mod decision;
mod look;

pub(super) use look::LOOK;
use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
};

use super::{
    GameModel, cards,
    look::{Scene, log_width},
    model::Board,
    stage::{Panels, Stage, captions},
    toss,
};
use crate::{
    rules::{
        Event, Found, Need, Position,
        race::{Race, TARGET},
    },
    tui::{
        Painter, Theme, is_upright, middle,
        widgets::{Highlight, ScorePanel, SpotsGrid, Stroke},
    },
};

const CAPTION_ROWS: u16 = 3;

impl Scene for Race {
    fn panels(&self, area: Rect, with_odds: bool) -> Panels {
        let score_rows = ScorePanel::height(self.rules(), with_odds) + 2;
        if is_upright(area) {
            let stage_rows = (area.height / 6).min(area.width / 6) + CAPTION_ROWS;
            let [top, board, stage] =
                area.layout(&Layout::vertical([Length(score_rows), Fill(1), Length(stage_rows)]));
            let [score, log] = top.layout(&Layout::horizontal([Fill(1); 2]));
            return Panels { board, score, stage, log };
        }
        let [left, right] = area.layout(&Layout::horizontal([Fill(1), Length(log_width(area))]));
        let art_rows = match left.height {
            ..22 => 4,
            rows @ 22..30 => rows / 3 - 1,
            rows => (rows / 4 + 2).min(left.width / 6).clamp(6, 18),
        };
        let margin_rows = if art_rows > 8 { 2 } else { 0 };
        let stage_rows = art_rows + CAPTION_ROWS + margin_rows;
        let [board, stage] = left.layout(&Layout::vertical([Fill(1), Length(stage_rows)]));
        let [score, log] = right.layout(&Layout::vertical([Length(score_rows), Fill(1)]));
        Panels { board, score, stage, log }
    }

    fn progress(&self, model: &GameModel) -> String {
        let round = if model.is_opening_round() { self.round() + 1 } else { self.round() };
        format!("round {round} · first to {TARGET}")
    }

    fn diagram(&self, model: &GameModel, _: &Stage, painter: &mut Painter<'_>, area: Rect) {
        let score_rows = ScorePanel::height(self.rules(), false);
        let [board_area, score_area] =
            area.layout(&Layout::vertical([Fill(1), Length(score_rows)]));

        let theme = painter.theme;
        let names = model.names();
        let grid = SpotsGrid { board: self.board(), names, highlight: highlight(model), theme };
        let score =
            ScorePanel { race: self, points: model.scores.points, names, odds: None, theme };
        painter.draw(board_area, grid);
        painter.draw(middle(score_area, 40, score_area.height), score);
    }
}

pub(super) fn board_title(board: &Board) -> String {
    let empty = board.spots.iter().filter(|owner| owner.is_none()).count();
    match board.turns {
        0 => format!("Spots · {empty} empty"),
        turns => format!("Spots · {empty} empty · turn {turns}"),
    }
}

/// Draws the coin and the die with their caption, or else a decision or the winner in their place.
pub(crate) fn coin_and_die(
    model: &GameModel,
    race: &Race,
    stage: &Stage,
    area: Rect,
    painter: &mut Painter<'_>,
) {
    let margin_rows = if area.height > 12 { 1 } else { 0 };
    let area = area.inner(Margin::new(1, margin_rows));
    if let Some(subtitle) = &stage.banner {
        model.banner(painter.buffer, painter.theme, area, subtitle, &stage.story);
    } else if let Some(side) = cards::decider(model) {
        decision::draw(model, race, side, painter, area, stage);
    } else {
        let [art, words] = area.layout(&Layout::vertical([Fill(1), Length(CAPTION_ROWS)]));
        toss::draw(model, painter.buffer, painter.theme, art, race.size().get(), art.height);
        caption(model, painter.buffer, painter.theme, words, stage);
    }
}

fn is_coin_spinning(model: &GameModel) -> bool {
    matches!(model.rolling(), Some((Need::Coin, _)))
}

/// The spot that the last step touched, until the next coin is tossed.
pub(crate) fn highlight(model: &GameModel) -> Option<Highlight> {
    if is_coin_spinning(model) {
        return None;
    }
    let (spot, stroke) = match *model.log.latest().first()? {
        Event::Rolled { spot, found: Found::Empty, .. } => (spot, Stroke::Write),
        Event::Rolled { spot, .. } => (spot, Stroke::Flash),
        Event::Erased { spot, .. } => (spot, Stroke::Erase),
        Event::Passed { spot, .. } => (spot, Stroke::Point),
        _ => return None,
    };
    // The game's last step lingers, but the name is written at the usual pace.
    let pace = if model.board.position.winner().is_some() { 4.0 } else { 1.0 };
    Some(Highlight { spot, stroke, progress: (model.animation.settling() * pace).min(1.0) })
}

fn caption(model: &GameModel, buffer: &mut Buffer, theme: &Theme, area: Rect, stage: &Stage) {
    let mut lines = Vec::new();
    if is_coin_spinning(model) {
        lines.push(("The coin spins…".to_owned(), theme.dim()));
    } else if model.board.steps == 0 {
        lines.push(("The coin picks who plays.".to_owned(), theme.text()));
    } else {
        for &event in model.log.latest().iter().take(2) {
            let sentence = model.briefly(area.width, |names| model.kind().sentence(event, names));
            let style = match (event, sentence.side) {
                (Event::RoundScored { .. }, _) | (_, None) => theme.selected(),
                (_, Some(side)) => theme.side(side).bold(),
            };
            lines.push((sentence.text, style));
        }
    }
    if let Some(prompt) = model.prompt(stage, area.width) {
        lines.push((prompt, theme.accent()));
    }
    captions(buffer, area, &lines);
}
