//! Drawing a game: the spots grid, the score panel, the coin and the die, and the event log.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    style::Style,
    widgets::Widget,
};

use super::{GameModel, Stage, chain, diceicles, race, scene, words};
use crate::{
    rules::{Game, State},
    tui::{
        Painter, Shared, Target, Theme, columns, fit, header_and_body, line,
        widgets::{EventLog, LogLines, Placeholder, ScorePanel, SpotsGrid, TitleBar},
    },
};

/// Draws a game that is being played or watched.
pub(crate) fn view(model: &GameModel, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
    let theme = painter.theme;
    let stage = words::stage(model, area.width);
    let (status, style) = match words::alert(model) {
        Some(alert) => (alert.to_owned(), theme.alarm().reversed()),
        None if model.is_own_turn() => (words::status(model), theme.selected()),
        None => (words::status(model), theme.text().reversed()),
    };
    let body = header(model, &status, style, area, painter.buffer, theme);
    panels(model, &stage, shared, body, painter);
}

/// Draws everything below the header, and returns where the log went.
pub(crate) fn panels(
    model: &GameModel,
    stage: &Stage,
    shared: &Shared,
    area: Rect,
    painter: &mut Painter<'_>,
) -> Rect {
    let theme = painter.theme;
    let names = model.names();
    let odds = model.scores.odds.filter(|_| shared.settings.odds);

    // Each game has its own `Layout` for the four panels.
    let panels = scene(&model.board.position).panels(area, shared.settings.odds);
    if let Some(key) = stage.click {
        painter.clickable(panels.stage, Target::Key(key));
    }

    match model.board.position.state() {
        State::Race(race) => {
            let highlight = race::highlight(model);
            let grid = SpotsGrid { board: &model.board.spots, names, highlight, theme };
            painter.draw(panels.board, theme.panel(race::board_title(&model.board)));
            painter.draw(inside_border(panels.board), grid);

            let score = ScorePanel { race, points: model.scores.points, names, odds, theme };
            let mut block = theme.panel("Score");
            if odds.is_some() {
                block = block.title_bottom(words::left_out_of_odds(model, theme));
            }
            let inside = block.inner(panels.score);
            painter.draw(panels.score, block);
            painter.draw(inside, score);

            race::coin_and_die(model, race, stage, panels.stage, painter);
        }
        State::Diceicles(dice) => diceicles::view(model, dice, painter, &panels, odds, stage),
        State::Chain(chain) => chain::view(model, chain, painter, &panels, odds, stage),
    }

    if !panels.log.is_empty() {
        let title = match model.log.scrolled_to {
            None => "Log",
            Some(_) if shared.is_page() => "Log ↓ more",
            Some(_) => "Log ↓ pgdn for more",
        };
        let block = theme.panel(title);
        let inside = block.inner(panels.log);
        painter.draw(panels.log, block);
        if model.log.events.is_empty() {
            painter
                .draw(inside, Placeholder("Every flip and roll will be listed here.", theme.dim()));
        }
        painter.draw(inside_border(panels.log), EventLog { lines: log_lines(model), theme });
    }
    panels.log
}

/// Draws the title and the round in the top row, and returns the area below it. They make way for
/// any status on the right.
pub(crate) fn header(
    model: &GameModel,
    status: &str,
    status_style: Style,
    area: Rect,
    buffer: &mut Buffer,
    theme: &Theme,
) -> Rect {
    let [row, body] = header_and_body(area);
    let status = match status {
        "" => String::new(),
        status => format!(" {} ", fit(status, row.width * 2 / 3)),
    };
    let [left, right] = row.layout(&Layout::horizontal([Fill(1), Length(columns(&status))]));
    TitleBar::new(model.kind().title(), &words::header_detail(model), theme).render(left, buffer);
    line(status, status_style).render(right, buffer);
    body
}

/// The room that a game's board has on this screen, inside any border.
pub(crate) fn board_size(position: &Game, shared: &Shared) -> Size {
    let [_, body] = header_and_body(shared.area());
    inside_border(scene(position).panels(body, shared.settings.odds).board).as_size()
}

/// The size of the log's text, which says how far a page of it is.
pub(super) fn log_size(model: &GameModel, shared: &Shared) -> Size {
    let [_, body] = header_and_body(shared.area());
    let panels = scene(&model.board.position).panels(body, shared.settings.odds);
    inside_border(panels.log).as_size()
}

pub(super) fn log_lines(model: &GameModel) -> LogLines<'_> {
    let events = &model.log.events;
    let end = model.log.scrolled_to.unwrap_or(events.len());
    LogLines { game: model.kind(), events, names: model.names(), end }
}

/// A panel's inside together with its padding, which the grid and the log's marks use.
fn inside_border(panel: Rect) -> Rect {
    panel.inner(Margin::new(1, 1))
}
