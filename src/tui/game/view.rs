//! Drawing a game: the spots grid, the score panel, the coin and the die, and the event log.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    style::Style,
};

use super::{Stage, chain, diceicles, model::GameModel, race, scene};
use crate::{
    play::{Keyword, games::chain::coach, narrate},
    rules::{BySide, Side, State},
    tui::{
        geometry::header_and_body,
        key::Key,
        keymap::Keymap,
        list::Movement,
        painter::{Painter, Target},
        shared::{SMALLEST, Shared},
        text::{columns, fit, line},
        widgets::{EventLog, LogLines, ScorePanel, SpotsGrid, chrome},
    },
};

/// Draws everything below the header, and returns where the log went.
pub(crate) fn view(
    game: &GameModel,
    stage: &Stage,
    shared: &Shared,
    area: Rect,
    painter: &mut Painter<'_>,
) -> Rect {
    let theme = painter.theme;
    let names = game.names();
    let odds = game.scores.odds.filter(|_| shared.settings.odds);

    // Each game has its own `Layout` for the four panels.
    let panels = scene(&game.board.position).panels(area, shared.settings.odds);
    if let Some(key) = stage.click {
        painter.clickable(panels.stage, Target::Key(key));
    }

    match &game.board.position.0 {
        State::Race(position) => {
            let board = race::board_on_show(game, position);
            let grid = SpotsGrid { board: &board, names, highlight: race::highlight(game), theme };
            painter.draw(panels.board, theme.panel(race::board_title(game, &board)));
            painter.draw(inside_border(panels.board), grid);

            let points = game.scores.points;
            let score = ScorePanel { race: position, points, names, odds, theme };
            let block = theme.panel("Score");
            let inside = block.inner(panels.score);
            painter.draw(panels.score, block);
            painter.draw(inside, score);

            race::coin_and_die(game, position, stage, panels.stage, painter);
        }
        State::Diceicles(position) => {
            diceicles::view(game, position, painter, &panels, odds, stage)
        }
        State::Chain(position) => chain::view(game, position, painter, &panels, odds, stage),
    }

    if !panels.log.is_empty() {
        let title = if game.log.scrolled_to.is_some() { "Log ↓ pgdn for more" } else { "Log" };
        let block = theme.panel(title);
        let inside = block.inner(panels.log);
        painter.draw(panels.log, block);
        if game.log.events.is_empty() {
            chrome::placeholder(painter, inside, "Every flip and roll will be listed here.");
        }
        painter.draw(inside_border(panels.log), EventLog { lines: log_lines(game), theme });
    }
    panels.log
}

/// Draws the title and the round in the top row, and returns the area below it. They make way for
/// any status on the right.
pub(crate) fn header(
    game: &GameModel,
    stage: &Stage,
    status: &str,
    status_style: Style,
    area: Rect,
    painter: &mut Painter<'_>,
) -> Rect {
    let [row, body] = header_and_body(area);
    let status = match status {
        "" => String::new(),
        status => format!(" {} ", fit(status, row.width * 2 / 3)),
    };
    let [left, right] = row.layout(&Layout::horizontal([Fill(1), Length(columns(&status))]));
    chrome::title_bar(painter, left, game.kind().title(), &header_detail(game, stage));
    painter.draw(right, line(status, status_style));
    body
}

/// The words after the title: the round, any special rules, the computer's level and the series.
fn header_detail(game: &GameModel, stage: &Stage) -> String {
    let setup = game.session.setup();
    let mut detail = scene(&game.board.position).progress(game, stage);
    let level = setup.computer_level().map(|level| level.word().to_owned());
    let terms: Vec<String> = setup.variant.special_rules().into_iter().chain(level).collect();
    if !terms.is_empty() {
        detail += &format!(" · {}", terms.join(", "));
    }
    if game.session.earlier_wins() != BySide::default() {
        detail += &format!(" · series {}", narrate::pair(game.session.earlier_wins()));
    }
    detail
}

/// Advice to a side on the decision on show: the coach's, or else what each choice is worth.
pub(crate) fn hint(game: &GameModel, side: Side) -> String {
    match &game.scores.explanation {
        Some(why) => game.briefly(SMALLEST.width, |names| why.advice(coach::to_mover(names, side))),
        None => chances(game, side),
    }
}

/// What each of a side's choices is worth, in the position on show.
pub(crate) fn chances(game: &GameModel, side: Side) -> String {
    format!("To win: {}", narrate::hint(&game.board.position, side, &game.scores.choices))
}

pub(crate) fn scroll_keys<M: 'static>(keys: Keymap<M>, to_msg: fn(Movement) -> M) -> Keymap<M> {
    let moves = [
        (Key::PageUp, Movement::Pages(-1)),
        (Key::PageDown, Movement::Pages(1)),
        (Key::WheelUp, Movement::By(-3)),
        (Key::WheelDown, Movement::By(3)),
    ];
    keys.bind(moves.map(|(key, movement)| (key, to_msg(movement))), 0, "scroll the log")
}

/// Scrolls the log. This is beside the view because the length of a page depends on the layout.
pub(crate) fn scroll_log(game: &mut GameModel, movement: Movement, shared: &Shared) {
    let [_, body] = header_and_body(shared.area());
    let panels = scene(&game.board.position).panels(body, shared.settings.odds);
    let size = inside_border(panels.log).as_size();
    let lines = match movement {
        Movement::By(lines) => lines as i32,
        Movement::Pages(pages) => pages as i32 * i32::from(size.height.max(3) - 2),
        Movement::To(_) => return,
    };
    let end = log_lines(game).scrolled(lines, size);
    game.log.scrolled_to = (end < game.log.events.len()).then_some(end);
}

fn log_lines(game: &GameModel) -> LogLines<'_> {
    let events = &game.log.events;
    let end = game.log.scrolled_to.unwrap_or(events.len());
    LogLines { game: game.kind(), events, names: game.names(), end }
}

/// A panel's inside together with its padding, which the grid and the log's marks use.
fn inside_border(panel: Rect) -> Rect {
    panel.inner(Margin::new(1, 1))
}
