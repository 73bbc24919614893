//! Name Chain on screen. The score and the dice go in the corners that the board's slant leaves.

mod board;
mod bricks;
mod grid;
mod hexagons;
mod legend;
mod look;
mod tile;

use grid::Grid;
use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    style::Style,
    text::{Line, Text},
    widgets::Widget,
};

use super::{
    GameModel, Scene,
    stage::{Panels, Stage, captions},
    toss,
};
use crate::{
    odds::Odds,
    play::{Names, games::chain::goal, narrate},
    rules::{
        Event, Position, Side,
        chain::{Chain, Rounds},
        hex::Spot,
    },
    tui::{
        Painter, Theme, fit_side, is_upright, line, middle, rows, text::by_clause, widgets::OddsBar,
    },
};

pub(crate) use grid::room_for_hexagons;
pub(crate) use legend::with_legend;
pub(super) use look::LOOK;
pub(crate) use look::{illustration, illustration_rows};
pub(crate) use tile::Picture;

/// A screen narrower than this has no log, because the board needs the room.
const WIDE: u16 = 118;
/// This is wide enough for each of the computer's moves to take one line.
const LOG_WIDTH: u16 = 34;

impl Scene for Chain {
    fn panels(&self, area: Rect, _: bool) -> Panels {
        if is_upright(area) {
            return upright_panels(self.grid().rows(), area);
        }
        let log = if area.width >= WIDE { (area.width / 5).clamp(LOG_WIDTH, 44) } else { 0 };
        let [board, log] = area.layout(&Layout::horizontal([Fill(1), Length(log)]));
        Panels { board, score: Rect::ZERO, stage: Rect::ZERO, log }
    }

    fn progress(&self, model: &GameModel) -> String {
        let round = if model.is_opening_round() { self.round() + 1 } else { self.round() };
        match self.rounds() {
            Rounds::One => "one round".to_owned(),
            rounds => format!("round {round} · first to {}", rounds.target()),
        }
    }

    fn diagram(&self, model: &GameModel, stage: &Stage, painter: &mut Painter<'_>, area: Rect) {
        let picture = Picture {
            latest: Vec::new(),
            is_mistake: stage.is_mistake,
            ..picture(model, self, stage)
        };
        match stage.click {
            Some(_) => picture.offer(painter, area),
            None => picture.draw(painter.buffer, painter.theme, area),
        }
    }

    fn overview(&self, model: &GameModel, painter: &mut Painter<'_>, area: Rect) {
        let picture = picture(model, self, &Stage::default());
        picture.draw(painter.buffer, painter.theme, area);
        if self.rounds() != Rounds::One {
            let score = format!("{} ", narrate::pair(model.scores.points));
            painter.draw(area, line(score, painter.theme.text().bold()).right_aligned());
        }
    }
}

/// On an upright screen the score and the dice go above the board, and the log gets what it leaves.
fn upright_panels(rows: u8, area: Rect) -> Panels {
    const CAPTION_ROWS: u16 = 3;
    const LEAST_LOG: u16 = 4;
    let [top, rest] =
        area.layout(&Layout::vertical([Length((area.height / 7).clamp(4, 8)), Fill(1)]));
    let [score, stage] = top.layout(&Layout::horizontal([Fill(1); 2]).horizontal_margin(1));
    let room = Rect { height: rest.height - CAPTION_ROWS, ..rest };
    let spare = room.height.saturating_sub(Grid::fit(rows, room, true, true).frame.height);
    let log_rows = if spare >= LEAST_LOG { spare } else { 0 };
    let [board, log] = rest.layout(&Layout::vertical([Fill(1), Length(log_rows)]));
    Panels { board, score, stage, log }
}

pub(crate) fn view(
    model: &GameModel,
    chain: &Chain,
    painter: &mut Painter<'_>,
    panels: &Panels,
    odds: Option<Odds>,
    stage: &Stage,
) {
    let picture = picture(model, chain, stage);
    let answer = answer(model, stage, panels.board.as_size(), painter.theme);
    let mut caption_rows = caption_rows(&picture, painter.buffer, painter.theme, panels.board);
    // The coach's words are never cut short, even if the board has to shrink for them.
    if let Some(answer) = &answer {
        caption_rows = caption_rows.max(rows(answer));
    }
    let [board_area, caption_area] =
        panels.board.layout(&Layout::vertical([Fill(1), Length(caption_rows)]));

    picture.offer(painter, board_area);
    let sides = chain.grid().rows();
    if panels.score.is_empty() {
        let grid = picture.grid(painter.buffer, painter.theme, board_area);
        score(model, painter.buffer, painter.theme, grid.top_right(board_area, 4), odds);
        coin_and_die(model, painter.buffer, painter.theme, grid, board_area, sides);
    } else {
        score(
            model,
            painter.buffer,
            painter.theme,
            middle(panels.score, panels.score.width, 4),
            odds,
        );
        toss::draw(model, painter.buffer, painter.theme, panels.stage, sides, 2);
    }
    match answer {
        Some(answer) => {
            painter.draw(middle(caption_area, caption_area.width, rows(&answer)), answer.centered())
        }
        None => {
            let caption = caption(model, chain, stage, panels.board.width, painter.theme);
            captions(painter.buffer, caption_area, &caption);
        }
    }
}

/// The coach's words, while the board shows what each spot is worth.
fn answer(model: &GameModel, stage: &Stage, room: Size, theme: &Theme) -> Option<Text<'static>> {
    let explanation = model.scores.explanation.as_ref().filter(|_| stage.shows_answer)?;
    let words = by_clause(stage.prompt.as_ref()?, room.width, theme.accent());
    Some(with_legend(words, explanation, room, theme))
}

/// The caption gets more rows on a taller screen, unless that would shrink the board's tiles.
fn caption_rows(picture: &Picture<'_>, buffer: &Buffer, theme: &Theme, area: Rect) -> u16 {
    let tile_size_with = |caption_rows: u16| {
        let height = area.height.saturating_sub(caption_rows);
        picture.grid(buffer, theme, Rect { height, ..area }).pitch
    };
    let wanted = 1 + area.height / 16;
    if tile_size_with(wanted) == tile_size_with(1) { wanted } else { 1 }
}

/// Draws the coin and the die in the bottom left corner, or the die alone if both do not fit.
fn coin_and_die(
    model: &GameModel,
    buffer: &mut Buffer,
    theme: &Theme,
    grid: Grid,
    area: Rect,
    sides: u8,
) {
    let mut corners = (4..=12).rev().map(|rows| grid.bottom_left(area, rows));
    let smallest = grid.bottom_left(area, 4);
    if let Some(corner) = corners.find(|corner| corner.width > 4 * corner.height) {
        toss::draw(model, buffer, theme, corner, sides, corner.height / 2);
    } else if smallest.width >= 8 {
        toss::draw_die(model, buffer, theme, smallest, sides);
    }
}

fn picture<'a>(model: &'a GameModel, chain: &Chain, stage: &Stage) -> Picture<'a> {
    if model.is_opening_round() {
        return Picture::of(chain.grid().wiped(), model.names());
    }
    let written = |event: &Event| match *event {
        Event::Written { row, column, .. } => Some(Spot { row: row - 1, column: column - 1 }),
        _ => None,
    };
    // A round's last name is written at the usual pace, and the rest of its time goes on the chain.
    let speed = if chain.grid().joined().is_some() { 4.0 } else { 1.5 };
    let progress = model.animation.settling();
    let is_new = model.log.latest().iter().any(|event| written(event).is_some());
    let share = if is_new { (progress * speed).min(1.0) } else { 1.0 };
    let passing_row = match model.log.latest().first() {
        Some(&Event::RowRolled { row, empty: 0 | 1, .. }) if progress < 1.0 => Some(row - 1),
        _ => None,
    };
    let explanation = model.scores.explanation.as_ref().filter(|_| stage.shows_answer);
    let mut latest: Vec<Spot> = model.log.unseen().iter().filter_map(written).collect();
    // A player needs no reminder of their own move once the opponent has answered it.
    let is_opponents = |spot: &Spot| chain.grid().owner(*spot) != model.log.chooser;
    if latest.iter().any(is_opponents) {
        let last = latest.last().copied();
        latest.retain(|spot| is_opponents(spot) || Some(*spot) == last);
    }
    Picture {
        lit: chain.rolled_row().or(passing_row),
        pointed: stage.pointed,
        latest,
        written: share,
        traced: (2.0 * progress - 0.5).clamp(0.0, 1.0),
        values: if stage.shows_answer { &model.scores.choices } else { &[] },
        route: explanation.and_then(|explanation| explanation.route.as_ref()),
        ..Picture::of(chain.grid(), model.names())
    }
}

fn score(model: &GameModel, buffer: &mut Buffer, theme: &Theme, area: Rect, odds: Option<Odds>) {
    let area = middle(area, 30, area.height);
    let [first_row, second_row, odds_row, bar_row] = area.layout(&Layout::vertical([Length(1); 4]));

    for (side, arrow, row) in [(Side::First, "↕", first_row), (Side::Second, "↔", second_row)] {
        let name = fit_side(model.names(), side, row.width.saturating_sub(7));
        let points = line(model.scores.points[side].to_string(), theme.side(side).bold());
        theme.marked(side, format!("{name} {arrow}")).render(row, buffer);
        points.right_aligned().render(row, buffer);
    }

    let Some(odds) = odds else { return };
    // In a narrow corner the words go below the bar.
    let below_bar = Rect { y: bar_row.bottom(), ..bar_row };
    match odds_row.width {
        _ if odds.certain => {}
        19.. => line("to win", theme.dim()).centered().render(odds_row, buffer),
        _ => line("to win", theme.dim()).centered().render(below_bar, buffer),
    }
    let [first, second] = Side::BOTH.map(|side| theme.marked(side, odds.percent(side)));
    first.render(odds_row, buffer);
    Line::from(second).right_aligned().render(odds_row, buffer);
    OddsBar { odds, theme }.render(bar_row, buffer);
}

/// What happened last, and then what to do next.
fn caption(
    model: &GameModel,
    chain: &Chain,
    stage: &Stage,
    width: u16,
    theme: &Theme,
) -> Vec<(String, Style)> {
    let is_worth_telling =
        |event: &&Event| !matches!(event, Event::Flipped { .. } | Event::Won { .. });
    let mut lines = Vec::new();
    if let Some(note) = &model.controls.note {
        lines.push((note.clone(), theme.text().bold()));
    } else if !model.is_opening_round()
        && let Some(&event) = model.log.events.iter().rfind(is_worth_telling)
    {
        let sentence = model.briefly(width, |names| model.kind().sentence(event, names));
        let style = sentence.side.map_or(theme.text(), |side| theme.side(side).bold());
        lines.push((sentence.text, style));
    }
    if let Some(prompt) = model.briefly(width, |names| prompt(model, chain, stage, names)) {
        lines.push((prompt, theme.accent()));
    }
    lines
}

/// The caption's last line: the winner, the owner's words, or a request to pick a spot.
fn prompt(model: &GameModel, chain: &Chain, stage: &Stage, names: Names<'_>) -> Option<String> {
    if let Some(subtitle) = &stage.banner
        && let Some(winner) = chain.winner()
    {
        return Some(format!("{}! {subtitle}", narrate::victory(names[winner])));
    }
    if stage.prompt.is_some() {
        return stage.prompt.clone();
    }
    let row = chain.rolled_row()? + 1;
    let side = chain.mover()?;
    let is_asked = model.session().setup().person(side).is_some() && !model.is_taken_unasked();
    is_asked.then(|| format!("{}: pick a spot in row {row}, to join {}.", names[side], goal(side)))
}
