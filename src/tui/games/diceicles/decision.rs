//! A decision on thin ice: the pot, and what banking or a crack would leave.

use ratatui::{
    layout::{Rect, Size},
    text::Line,
};

use super::ice::Ice;
use crate::{
    play::games::diceicles::working,
    rules::{
        Choice, Event, Position, Side, Throw,
        diceicles::{Diceicles, THIN_ICE_THROWS},
    },
    tui::{
        game_model::GameModel,
        games::{
            Stage,
            cards::{self, Card},
            stage::captions,
        },
        geometry::middle,
        painter::{Painter, take_bottom, take_top},
        text::{fit, line, wrap},
        widgets::letters::{BOLD, Stencil},
    },
};

/// The pot stands on the ice, over the two choices.
pub(super) fn choose(
    game: &Diceicles,
    throw: Throw,
    painter: &mut Painter<'_>,
    mut area: Rect,
    stage: &Stage,
) {
    let (theme, Some(side)) = (painter.theme, game.mover()) else { return };
    let (pot, total) = (game.pot(), game.totals()[side]);
    area = middle(area, 100, 36);
    if let Some(prompt) = stage.prompt.clone() {
        let rows = wrap(&prompt, area.width).len() as u16;
        captions(painter, take_bottom(&mut area, rows), &[(prompt, theme.accent())]);
    }
    let is_last = game.potted() + 1 == THIN_ICE_THROWS;
    let gain = if is_last { "Even: adds, banks" } else { "Even: the pot grows" };
    let risk = if area.width < 44 {
        format!("1 in 2: lose {pot}")
    } else {
        format!("Odd, 1 in 2: lose {pot}")
    };
    let lead = match i32::from(total + pot) - i32::from(game.totals()[side.other()]) {
        0 => "Level".to_owned(),
        lead => format!("{} {}", lead.abs(), if lead > 0 { "ahead" } else { "behind" }),
    };
    let throw_again = Card {
        choice: Choice::Throw,
        figure: String::new(),
        lines: [if area.width < 44 { "Even: more" } else { gain }.to_owned(), risk],
        is_risky: true,
    };
    let bank = Card {
        choice: Choice::Bank,
        figure: String::new(),
        lines: [format!("{total} + {pot} = {}", total + pot), lead],
        is_risky: false,
    };
    let rows = cards::ROWS + 2 * u16::from(area.height >= 24);
    cards::draw(painter, take_bottom(&mut area, rows), side, [throw_again, bank], stage);

    area.height -= u16::from(area.height >= 12);
    let words = format!("{pot} in the pot, from {} of {THIN_ICE_THROWS} throws", game.potted());
    let rows = u16::from(area.height >= 14);
    painter.centre(take_top(&mut area, rows), line(working(throw), theme.dim()));
    painter.centre(take_top(&mut area, 2), line(words, theme.side(side).bold()));
    on_ice(game, pot, painter, area);
}

fn on_ice(game: &Diceicles, pot: u16, painter: &mut Painter<'_>, mut area: Rect) {
    let (theme, figure) = (painter.theme, Stencil::text(BOLD, &pot.to_string()));
    let least = (area.height / 4).max(1);
    let scale = figure.scale_for(Size::new(area.width, area.height.saturating_sub(least))).min(4);
    let pixels = figure.paint(scale, |_, _| game.mover().map(|side| theme.colours.sides[side]));
    let rows = area.height.saturating_sub(pixels.rows()).min(7);
    painter.draw(take_bottom(&mut area, rows), Ice { load: game.potted(), broken: 0.0, theme });
    painter.draw(take_bottom(&mut area, pixels.rows()), &pixels);
}

/// For the review.
pub(super) fn draw(model: &GameModel, game: &Diceicles, painter: &mut Painter<'_>, area: Rect) {
    let potted = |event: &Event| match *event {
        Event::Potted { pot, .. } => Some(pot),
        _ => None,
    };
    let (Some(side), Some(pot)) = (game.mover(), model.log.events.iter().rev().find_map(potted))
    else {
        return;
    };
    let (theme, totals) = (painter.theme, game.totals());
    let mut block = middle(area, area.width, 24);
    let rows = block.height.saturating_sub(6);
    on_ice(game, pot, painter, take_top(&mut block, rows));
    painter.centre(take_top(&mut block, 2), line(format!("{pot} in the pot"), theme.accent()));
    for side in Side::BOTH {
        let name = fit(model.names()[side], area.width.saturating_sub(12));
        painter.centre(
            take_top(&mut block, 1),
            theme.marked(side, format!("{name} has {}", totals[side])),
        );
    }
    take_top(&mut block, 1);
    painter.centre(block, Line::raw(format!("Banking makes it {}.", totals[side] + pot)));
}
