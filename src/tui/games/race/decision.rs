//! A decision with an eraser: how the spots would stand after each choice.

use ratatui::layout::Rect;

use crate::{
    play::narrate,
    rules::{BySide, Choice, Event, Side, race::Race},
    tui::{
        game_model::GameModel,
        games::{
            Stage,
            cards::{self, Card},
            stage::captions,
        },
        painter::{Painter, take_bottom, take_top},
    },
};

pub(super) fn draw(
    model: &GameModel,
    race: &Race,
    side: Side,
    painter: &mut Painter<'_>,
    mut area: Rect,
    stage: &Stage,
) {
    let Some(&Event::Rolled { spot, .. }) = model.log.latest().first() else { return };
    let (theme, erasers) = (painter.theme, race.erasers()[side]);
    let (mine, theirs) = (race.held()[side], race.held()[side.other()]);
    let question = model.briefly(area.width, |names| {
        format!("{} rolls {spot}, which is {}'s.", names[side], names[side.other()])
    });
    captions(painter, take_top(&mut area, 1), &[(question, theme.side(side).bold())]);
    if let Some(prompt) = stage.prompt.clone() {
        let rows = crate::tui::text::wrap(&prompt, area.width).len() as u16;
        captions(painter, take_bottom(&mut area, rows), &[(prompt, theme.accent())]);
    }
    let card = |choice, held: [u8; 2], left: u8| {
        let figure = narrate::pair(BySide(held));
        let standing = ["Behind", "Level", "Ahead"][(held[0].cmp(&held[1]) as i8 + 1) as usize];
        Card {
            choice,
            lines: [
                format!("{standing}, {figure}"),
                format!("{} left", narrate::count(left, "eraser")),
            ],
            figure,
            is_risky: false,
        }
    };
    let erased =
        card(Choice::Erase, [mine + 1, theirs.saturating_sub(1)], erasers.saturating_sub(1));
    cards::draw(painter, area, side, [erased, card(Choice::Pass, [mine, theirs], erasers)], stage);
}
