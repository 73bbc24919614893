//! Name Chain on screen. The score and the dice go in the corners that the board's slant leaves.

mod board;
mod bricks;
mod grid;
mod hexagons;
mod look;
mod tile;

pub(super) use look::LOOK;
use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Line,
};
pub(crate) use tile::Picture;

use super::{
    look::Scene,
    stage::{Panels, Stage, captions},
    toss,
};
use crate::{
    odds::Odds,
    play::{games::chain::goal, narrate},
    rules::{Break, Event, Need, Position, Side, chain::Chain, hex::Spot, race::TARGET},
    tui::{
        game_model::GameModel,
        geometry::middle,
        painter::{Painter, take_bottom, take_top},
        text::{fit, line},
        widgets::OddsBar,
    },
};

/// Narrower than this, the board needs the log's room.
const WIDE: u16 = 118;

impl Scene for Chain {
    fn panels(&self, area: Rect, _: bool) -> Panels {
        let log = if area.width >= WIDE { (area.width / 5).clamp(30, 44) } else { 0 };
        let [board, log] = area.layout(&Layout::horizontal([Fill(1), Length(log)]));
        Panels { board, score: Rect::ZERO, stage: Rect::ZERO, log }
    }

    fn progress(&self, model: &GameModel, _: &Stage) -> String {
        format!("round {} · first to {TARGET}", self.round() + u16::from(is_wiped(model)))
    }

    fn go_words(&self, _: &GameModel, _: &Stage) -> &'static str {
        if self.at_break() == Break::Round { "next round" } else { "go on" }
    }

    fn diagram(&self, model: &GameModel, painter: &mut Painter<'_>, area: Rect) {
        let pointed = model.session.history().input(model.board.steps);
        let picture = Picture::of(self.grid(), model.names());
        Picture { lit: self.rolled_row(), pointed, swings: &model.scores.swings, ..picture }
            .draw(painter, area);
    }
}

pub(crate) fn view(
    model: &GameModel,
    chain: &Chain,
    painter: &mut Painter<'_>,
    panels: &Panels,
    odds: Option<Odds>,
    stage: &Stage,
) {
    let (picture, mut area) = (picture(model, chain, stage), panels.board);
    let least = 1 + area.height / 16;
    let is_tight = picture.grid(painter, Rect { height: area.height - 1, ..area }).pitch
        != picture.grid(painter, Rect { height: area.height - least, ..area }).pitch;
    let words = take_bottom(&mut area, if is_tight { 1 } else { least });
    picture.offer(painter, area);

    let grid = picture.grid(painter, area);
    score(model, painter, grid.top_right(area, 4), odds);
    let corners = (4..=12).rev().map(|rows| grid.bottom_left(area, rows));
    if let Some(corner) = corners.into_iter().find(|corner| corner.width >= 9 * corner.height / 2) {
        toss::draw(model, painter, corner, chain.grid().rows(), corner.height / 2);
    } else {
        let corner = grid.bottom_left(area, 4);
        toss::draw_die(
            model,
            painter,
            Rect { height: if corner.width >= 8 { 4 } else { 0 }, ..corner },
            chain.grid().rows(),
        );
    }
    caption(model, chain, painter, words, stage);
}

/// A finished chain stays up between rounds, and goes as the next coin is tossed.
fn is_wiped(model: &GameModel) -> bool {
    model.board.position.at_break() == Break::Round && model.rolling().is_some()
}

fn picture<'a>(model: &'a GameModel, chain: &Chain, stage: &Stage) -> Picture<'a> {
    if is_wiped(model) {
        return Picture::of(chain.grid().wiped(), model.names());
    }
    let written = |event: &Event| match *event {
        Event::Written { row, column, .. } => Some(Spot { row: row - 1, column: column - 1 }),
        _ => None,
    };
    // A round's last name is written at the usual pace, and the rest of its time goes on the chain.
    let (is_finished, progress) = (chain.grid().joined().is_some(), model.animation.settling());
    let is_new = model.log.latest().iter().any(|event| written(event).is_some());
    let share =
        if is_new { (progress * if is_finished { 4.0 } else { 1.5 }).min(1.0) } else { 1.0 };
    let passing_row = match model.log.latest().first() {
        Some(&Event::RowRolled { row, empty: 0 | 1, .. }) if progress < 1.0 => Some(row - 1),
        _ => None,
    };
    Picture {
        lit: chain.rolled_row().or(passing_row),
        pointed: stage.pointed,
        latest: model
            .log
            .events
            .iter()
            .rev()
            .find_map(written)
            .filter(|&spot| chain.grid().owner(spot).is_some())
            .map(|spot| (spot, share)),
        traced: (2.0 * progress - 0.5).clamp(0.0, 1.0),
        swings: if stage.is_shaded { &model.scores.swings } else { &[] },
        ..Picture::of(chain.grid(), model.names())
    }
}

fn score(model: &GameModel, painter: &mut Painter<'_>, area: Rect, odds: Option<Odds>) {
    let (theme, mut area) = (painter.theme, middle(area, 30, area.height));
    for (side, arrow) in Side::BOTH.into_iter().zip(["↕", "↔"]) {
        let row = take_top(&mut area, 1);
        let name = theme.marked(
            side,
            format!("{} {arrow}", fit(model.names()[side], row.width.saturating_sub(7))),
        );
        painter.draw(row, name);
        painter.draw(
            row,
            line(model.scores.points[side].to_string(), theme.side(side).bold()).right_aligned(),
        );
    }
    if let Some(odds) = odds {
        let (row, [first, second]) =
            (take_top(&mut area, 1), Side::BOTH.map(|side| theme.marked(side, odds.percent(side))));
        painter.centre(
            row,
            line(if row.width >= 19 && !odds.certain { "to win" } else { "" }, theme.dim()),
        );
        painter.draw(row, first);
        painter.draw(row, Line::from(second).right_aligned());
        painter.draw(area, OddsBar { odds, theme });
    }
}

fn caption(model: &GameModel, chain: &Chain, painter: &mut Painter<'_>, area: Rect, stage: &Stage) {
    let theme = painter.theme;
    let lines = model.briefly(area.width, |names| {
        let told = model
            .log
            .events
            .iter()
            .rev()
            .find(|event| !matches!(event, Event::Flipped { .. } | Event::Won { .. }));
        let told =
            told.filter(|_| !is_wiped(model)).map(|&event| model.kind().sentence(event, names));
        let told = told.map(|told| {
            (told.text, told.side.map_or(theme.text(), |side| theme.side(side).bold()))
        });
        let last = match (&stage.banner, chain.winner(), chain.need(), chain.rolled_row()) {
            (Some(rest), Some(winner), ..) => {
                Some(format!("{}! {rest}", narrate::victory(names[winner])))
            }
            (.., Some(_)) if stage.is_shaded => {
                Some("Each spot shows what it adds to the chance of this round.".to_owned())
            }
            (.., Need::Decision(side), Some(row))
                if model.session.setup().person(side).is_some() =>
            {
                stage.prompt.clone().or(Some(format!(
                    "{}: pick a spot in row {}, to join {}.",
                    names[side],
                    row + 1,
                    goal(side)
                )))
            }
            _ => None,
        };
        Vec::from_iter(told.into_iter().chain(last.map(|text| (text, theme.accent()))))
    });
    captions(painter, area, &lines);
}
