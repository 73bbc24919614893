//! A decision with an eraser: how the spots would stand after each choice.

use std::cmp::Ordering;

use ratatui::layout::{
    Constraint::{Fill, Length, Max},
    Layout, Rect,
};

use crate::{
    play::narrate,
    rules::{BySide, Choice, Event, Side, race::Race},
    tui::{
        Painter,
        game::{
            GameModel, Stage,
            cards::{self, Card},
            stage::wrapped_prompt,
        },
        rows, wrapped,
    },
};

pub(super) fn draw(
    model: &GameModel,
    race: &Race,
    side: Side,
    painter: &mut Painter<'_>,
    area: Rect,
    stage: &Stage,
) {
    let Some(&Event::Rolled { spot, .. }) = model.log.latest().first() else { return };
    let theme = painter.theme;
    let prompt = wrapped_prompt(stage, area.width, theme);
    let [heading_area, cards_area, prompt_area] =
        area.layout(&Layout::vertical([Length(1), Fill(1), Max(rows(&prompt))]));

    let heading = model.briefly(area.width, |names| {
        format!("{} rolls {spot}, which is {}'s.", names[side], names[side.other()])
    });
    painter.draw(heading_area, wrapped(&heading, area.width, theme.side(side).bold()).centered());

    let erasers = race.erasers()[side];
    let mine = race.held()[side];
    let theirs = race.held()[side.other()];
    let erase = card(Choice::Erase, mine + 1, theirs.saturating_sub(1), erasers.saturating_sub(1));
    let pass = card(Choice::Pass, mine, theirs, erasers);
    cards::draw(painter, cards_area, side, [erase, pass], stage);

    painter.draw(prompt_area, prompt);
}

/// A card with the spots that each side would hold after a choice, and the erasers left.
fn card(choice: Choice, mine: u8, theirs: u8, erasers: u8) -> Card {
    let figure = narrate::pair(BySide([mine, theirs]));
    let standing = match mine.cmp(&theirs) {
        Ordering::Less => "Behind",
        Ordering::Equal => "Level",
        Ordering::Greater => "Ahead",
    };
    let lines =
        [format!("{standing}, {figure}"), format!("{} left", narrate::count(erasers, "eraser"))];
    Card { choice, figure, lines, is_risky: false }
}
