//! The Name Race on screen.

mod decision;
mod look;

pub(super) use look::LOOK;
use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Margin, Rect,
};

use super::{
    look::{Scene, log_width},
    stage::{Panels, Stage, captions},
};
use crate::{
    odds::Odds,
    rules::{
        Event, Found, Need, Position,
        race::{Race, TARGET},
    },
    tui::{
        game_model::GameModel,
        painter::{Painter, middle, take_bottom},
        widgets::{Highlight, ScorePanel, SpotsGrid, Stroke},
    },
};

const CAPTION_ROWS: u16 = 3;

impl Scene for Race {
    fn panels(&self, area: Rect, with_odds: bool) -> Panels {
        let [left, right] = area.layout(&Layout::horizontal([Fill(1), Length(log_width(area))]));
        let art = match left.height {
            ..22 => 4,
            rows @ 22..30 => rows / 3 - 1,
            rows => (rows / 4 + 2).min(left.width / 6).clamp(6, 18),
        };
        let stage = art + CAPTION_ROWS + 2 * u16::from(art > 8);
        let score = ScorePanel::height(self.rules(), with_odds) + 2;
        let [board, stage] = left.layout(&Layout::vertical([Fill(1), Length(stage)]));
        let [score, log] = right.layout(&Layout::vertical([Length(score), Fill(1)]));
        Panels { board, score, stage, log }
    }

    fn progress(&self, playback: &GameModel, _: &Stage) -> String {
        let round = self.round() + u16::from(is_wiped(playback, self));
        format!("round {round} · first to {TARGET}")
    }

    fn go_words(&self, _: &GameModel, _: &Stage) -> &'static str {
        if self.between_rounds() { "next round" } else { "next turn" }
    }

    fn draw(
        &self,
        playback: &GameModel,
        painter: &mut Painter<'_>,
        panels: &Panels,
        odds: Option<Odds>,
        stage: &Stage,
    ) {
        view(playback, self, painter, panels, odds, stage);
    }

    fn diagram(&self, playback: &GameModel, painter: &mut Painter<'_>, mut area: Rect) {
        let (theme, names) = (painter.theme, playback.names());
        let score = take_bottom(&mut area, ScorePanel::height(self.rules(), false));
        painter.draw(
            middle(score, 40, score.height),
            ScorePanel { race: self, names, odds: None, theme },
        );
        painter.draw(
            area,
            SpotsGrid { board: self.board(), names, highlight: highlight(playback), theme },
        );
    }
}

/// The full board stays up between rounds, and goes as the next coin is tossed.
fn is_wiped(playback: &GameModel, race: &Race) -> bool {
    race.between_rounds() && playback.rolling().is_some()
}

fn view(
    playback: &GameModel,
    race: &Race,
    painter: &mut Painter<'_>,
    panels: &Panels,
    odds: Option<Odds>,
    stage: &Stage,
) {
    let (theme, names) = (painter.theme, playback.names());
    let blank = vec![None; race.board().len()];
    let board = if is_wiped(playback, race) { &blank } else { race.board() };
    let empty = board.iter().filter(|owner| owner.is_none()).count();
    let title = match playback.turns() {
        0 => format!("Spots · {empty} empty"),
        turns => format!("Spots · {empty} empty · turn {turns}"),
    };
    painter.panel(panels.board, title);
    let grid = SpotsGrid { board, names, highlight: highlight(playback), theme };
    painter.draw(panels.board.inner(Margin::new(1, 1)), grid);

    let inside = painter.panel(panels.score, "Score");
    painter.draw(inside, ScorePanel { race, names, odds, theme });

    let mut area = panels.stage.inner(Margin::new(1, u16::from(panels.stage.height > 12)));
    if let Some(line) = &stage.banner {
        return playback.banner(painter, area, line, &stage.story);
    } else if let Some(side) = super::cards::decider(playback) {
        return decision::draw(playback, race, side, painter, area, stage);
    }
    let words = take_bottom(&mut area, CAPTION_ROWS);
    super::toss::draw(playback, painter, area, race.size().get(), area.height);
    caption(playback, painter, words, stage);
}

fn highlight(playback: &GameModel) -> Option<Highlight> {
    let (spot, stroke) = match *playback.last_events().first()? {
        _ if matches!(playback.rolling(), Some((Need::Coin, _))) => return None,
        Event::Rolled { spot, found: Found::Empty, .. } => (spot, Stroke::Write),
        Event::Rolled { spot, .. } => (spot, Stroke::Flash),
        Event::Erased { spot, .. } => (spot, Stroke::Erase),
        Event::Passed { spot, .. } => (spot, Stroke::Point),
        _ => return None,
    };
    // The game's last step lingers, but the name is written at the usual pace.
    let pace = if playback.game().winner().is_some() { 4.0 } else { 1.0 };
    Some(Highlight { spot, stroke, progress: (playback.settling() * pace).min(1.0) })
}

fn caption(playback: &GameModel, painter: &mut Painter<'_>, area: Rect, stage: &Stage) {
    let theme = painter.theme;
    let mut lines = Vec::new();
    if matches!(playback.rolling(), Some((Need::Coin, _))) {
        lines.push(("The coin spins…".to_owned(), theme.dim()));
    } else if playback.shown() == 0 {
        lines.push(("The coin picks who plays.".to_owned(), theme.text()));
    } else {
        for &event in playback.last_events().iter().take(2) {
            let sentence =
                playback.briefly(area.width, |names| playback.kind().sentence(event, names));
            let style = match (event, sentence.side) {
                (Event::RoundScored { .. }, _) | (_, None) => theme.selected(),
                (_, Some(side)) => theme.side(side).bold(),
            };
            lines.push((sentence.text, style));
        }
    }
    lines.extend(playback.prompt(stage, area.width).map(|prompt| (prompt, theme.accent())));
    captions(painter, area, &lines);
}
