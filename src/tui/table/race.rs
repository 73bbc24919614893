//! The Name Race on the table.

use ratatui::layout::{Margin, Rect};

use super::{
    Stage, Table,
    view::{Panels, captions},
};
use crate::{
    odds::Odds,
    play::narrate,
    rules::{
        Event, Found, Need, Side,
        race::{Race, TARGET},
    },
    tui::{
        canvas::{Canvas, middle, take_bottom, take_left, take_right, take_top},
        widgets::{Coin, Die, Highlight, ScorePanel, SpotsGrid, Stroke},
    },
};

const CAPTION_ROWS: u16 = 3;

pub(super) fn panels(race: &Race, mut area: Rect, log_width: u16, with_odds: bool) -> Panels {
    let mut log = take_right(&mut area, log_width);
    let score = take_top(&mut log, ScorePanel::height(race.rules(), with_odds) + 2);
    let art = match area.height {
        ..22 => 4,
        rows @ 22..30 => rows / 3 - 1,
        rows => (rows / 4 + 2).min(area.width / 6).clamp(6, 18),
    };
    let stage = take_bottom(&mut area, art + CAPTION_ROWS + 2 * u16::from(art > 8));
    Panels { board: area, score, stage, log }
}

pub(super) fn progress(table: &Table, race: &Race) -> String {
    let round = race.round() + u16::from(is_wiped(table, race));
    format!("round {round} · first to {TARGET}")
}

/// The full board stays up between rounds, and goes as the next coin is tossed.
fn is_wiped(table: &Table, race: &Race) -> bool {
    race.between_rounds() && table.rolling().is_some()
}

pub(super) fn view(
    table: &Table,
    race: &Race,
    canvas: &mut Canvas<'_>,
    panels: &Panels,
    odds: Option<Odds>,
    stage: &Stage,
) {
    let (theme, names) = (canvas.theme, table.names());
    let blank = vec![None; race.board().len()];
    let board = if is_wiped(table, race) { &blank } else { race.board() };
    let empty = board.iter().filter(|owner| owner.is_none()).count();
    let title = match table.turns {
        0 => format!("Spots · {empty} empty"),
        turns => format!("Spots · {empty} empty · turn {turns}"),
    };
    canvas.panel(panels.board, title);
    let grid = SpotsGrid { board, names, highlight: highlight(table), theme };
    canvas.draw(panels.board.inner(Margin::new(1, 1)), grid);

    let inside = canvas.panel(panels.score, "Score");
    canvas.draw(inside, ScorePanel { race, names, odds, theme });

    let mut area = panels.stage.inner(Margin::new(1, u16::from(panels.stage.height > 12)));
    if let Some(line) = &stage.banner {
        return table.banner(canvas, area, line);
    }
    let words = take_bottom(&mut area, CAPTION_ROWS);
    coin_and_die(table, race, canvas, area);
    caption(table, canvas, words, stage);
}

fn highlight(table: &Table) -> Option<Highlight> {
    let (spot, stroke) = match *table.last_events().first()? {
        _ if matches!(table.rolling(), Some((Need::Coin, _))) => return None,
        Event::Rolled { spot, found: Found::Empty, .. } => (spot, Stroke::Write),
        Event::Rolled { spot, .. } => (spot, Stroke::Flash),
        Event::Erased { spot, .. } => (spot, Stroke::Erase),
        Event::Passed { spot, .. } => (spot, Stroke::Point),
        _ => return None,
    };
    // The game's last step lingers, but the name is written at the usual pace.
    let pace = if table.game.winner().is_some() { 4.0 } else { 1.0 };
    Some(Highlight { spot, stroke, progress: (table.settling() * pace).min(1.0) })
}

/// Whose turn is on show, and what they rolled.
fn last_turn(table: &Table) -> Option<(Side, Option<u8>)> {
    table.events().iter().rev().find_map(|event| match *event {
        Event::Rolled { side, spot, .. } => Some((side, Some(spot))),
        Event::Flipped { side } => Some((side, None)),
        _ => None,
    })
}

fn coin_and_die(table: &Table, race: &Race, canvas: &mut Canvas<'_>, area: Rect) {
    let theme = canvas.theme;
    let (spin, tumble) = match table.rolling() {
        Some((Need::Coin, progress)) => (Some(progress), None),
        Some((Need::Die(_), progress)) => (None, Some((progress, table.shown))),
        _ => (None, None),
    };
    let turn = last_turn(table).filter(|_| spin.is_none());
    let (sides, rows) = (race.size().get(), area.height);
    let (coin_width, die_width) = (2 * rows, Die::width(sides, rows));
    let mut both = middle(area, coin_width + rows + die_width, rows);

    let coin = Coin { face: turn.map(|(side, _)| side), spin, theme };
    canvas.draw(take_left(&mut both, coin_width), coin);
    let colour = turn.map_or(theme.colours.line, |(side, _)| theme.colours.sides[side]);
    let face = turn.and_then(|(_, face)| face);
    canvas.draw(take_right(&mut both, die_width), Die { sides, face, tumble, colour, theme });
}

fn caption(table: &Table, canvas: &mut Canvas<'_>, area: Rect, stage: &Stage) {
    let theme = canvas.theme;
    let mut lines = Vec::new();
    if matches!(table.rolling(), Some((Need::Coin, _))) {
        lines.push(("The coin spins…".to_owned(), theme.dim()));
    } else if table.shown == 0 {
        lines.push(("The coin picks who plays.".to_owned(), theme.text()));
    } else {
        for &event in table.last_events().iter().take(2) {
            let sentence = table.briefly(area.width, |names| narrate::sentence(event, names));
            let style = match (event, sentence.side) {
                (Event::RoundScored { .. }, _) | (_, None) => theme.selected(),
                (_, Some(side)) => theme.side(side).bold(),
            };
            lines.push((sentence.text, style));
        }
    }
    lines.extend(table.prompt(stage, area.width).map(|prompt| (prompt, theme.accent())));
    captions(canvas, area, &lines);
}
