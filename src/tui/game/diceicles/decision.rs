//! A decision on thin ice: the pot, and what banking or a crack would leave.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length, Max},
        Layout, Rect, Size,
    },
    text::{Line, Text},
    widgets::Widget,
};

use super::ice::Ice;
use crate::{
    play::games::diceicles::working,
    rules::{
        Choice, Event, Position, Side, Throw,
        diceicles::{Diceicles, THIN_ICE_THROWS},
    },
    tui::{
        Painter, Theme, fit_side,
        game::{
            GameModel, Stage,
            cards::{self, Card},
            stage::wrapped_prompt,
        },
        line, middle, rows,
        widgets::{BOLD, Stencil},
    },
};

/// The pot stands on the ice, over the two choices.
pub(super) fn choose(
    game: &Diceicles,
    throw: Throw,
    painter: &mut Painter<'_>,
    area: Rect,
    stage: &Stage,
) {
    let Some(side) = game.mover() else { return };
    let theme = painter.theme;
    let area = middle(area, 100, 36);
    let prompt = wrapped_prompt(stage, area.width, theme);
    let prompt_rows = rows(&prompt);

    // Taller screens get roomier cards, a gap above them, and the throw's arithmetic.
    let spare_rows = area.height.saturating_sub(prompt_rows);
    let card_rows = if spare_rows >= 24 { cards::ROWS + 2 } else { cards::ROWS };
    let above_cards = spare_rows.saturating_sub(card_rows);
    let gap_rows = if above_cards >= 12 { 1 } else { 0 };
    let working_rows = if above_cards >= 15 { 1 } else { 0 };
    let [working_area, pot_area, ice_area, _, cards_area, prompt_area] =
        area.layout(&Layout::vertical([
            Length(working_rows),
            Max(2),
            Fill(1),
            Length(gap_rows),
            Length(card_rows.min(spare_rows)),
            Length(prompt_rows),
        ]));

    let pot = game.pot();
    let words = format!("{pot} in the pot, from {} of {THIN_ICE_THROWS} throws", game.potted());
    painter.draw(working_area, line(working(throw), theme.dim()).centered());
    painter.draw(pot_area, line(words, theme.side(side).bold()).centered());
    pot_on_ice(game, pot, painter.buffer, theme, ice_area);
    let choices = [throw_card(game, area.width), bank_card(game, side)];
    cards::draw(painter, cards_area, side, choices, stage);
    painter.draw(prompt_area, prompt);
}

fn throw_card(game: &Diceicles, width: u16) -> Card {
    let pot = game.pot();
    let lines = if width < 44 {
        ["Even: more".to_owned(), format!("1 in 2: lose {pot}")]
    } else {
        let is_last = game.potted() + 1 == THIN_ICE_THROWS;
        let gain = if is_last { "Even: adds, banks" } else { "Even: the pot grows" };
        [gain.to_owned(), format!("Odd, 1 in 2: lose {pot}")]
    };
    Card { choice: Choice::Throw, figure: String::new(), lines, is_risky: true }
}

fn bank_card(game: &Diceicles, side: Side) -> Card {
    let pot = game.pot();
    let total = game.totals()[side];
    let standing = match i32::from(total + pot) - i32::from(game.totals()[side.other()]) {
        0 => "Level".to_owned(),
        lead @ 1.. => format!("{lead} ahead"),
        lead => format!("{} behind", -lead),
    };
    let lines = [format!("{total} + {pot} = {}", total + pot), standing];
    Card { choice: Choice::Bank, figure: String::new(), lines, is_risky: false }
}

/// Draws the pot in large figures, standing on the ice.
fn pot_on_ice(game: &Diceicles, pot: u16, buffer: &mut Buffer, theme: &Theme, area: Rect) {
    let least_ice_rows = (area.height / 4).max(1);
    let room = Size::new(area.width, area.height.saturating_sub(least_ice_rows));
    let stencil = Stencil::text(BOLD, &pot.to_string());
    let colour = game.mover().map(|side| theme.colours.sides[side]);
    let figure = stencil.paint(stencil.scale_for(room).min(4), |_, _| colour);

    let ice_rows = area.height.saturating_sub(figure.rows()).min(7);
    let [_, figure_area, ice_area] =
        area.layout(&Layout::vertical([Fill(1), Length(figure.rows()), Length(ice_rows)]));
    figure.render(figure_area, buffer);
    Ice { load: game.potted(), broken: 0.0, theme }.render(ice_area, buffer);
}

/// Draws a past decision for the review: the pot on the ice, over both totals.
pub(super) fn draw(
    model: &GameModel,
    game: &Diceicles,
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
) {
    let potted = |event: &Event| match *event {
        Event::Potted { pot, .. } => Some(pot),
        _ => None,
    };
    let Some(side) = game.mover() else { return };
    let Some(pot) = model.log.events.iter().rev().find_map(potted) else { return };
    let totals = game.totals();
    let total_line = |side: Side| {
        let name = fit_side(model.names(), side, area.width.saturating_sub(12));
        Line::from(theme.marked(side, format!("{name} has {}", totals[side])))
    };
    let words = Text::from_iter([
        line(format!("{pot} in the pot"), theme.accent()),
        Line::default(),
        total_line(Side::First),
        total_line(Side::Second),
        Line::default(),
        Line::raw(format!("Banking makes it {}.", totals[side] + pot)),
    ]);

    let [ice_area, text_area] =
        middle(area, area.width, 24).layout(&Layout::vertical([Fill(1), Length(rows(&words))]));
    pot_on_ice(game, pot, buffer, theme, ice_area);
    words.centered().render(text_area, buffer);
}
