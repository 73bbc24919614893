//! The two choices of a decision, as cards side by side.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};

use super::Stage;
use crate::{
    play::narrate,
    rules::{Choice, Input, Need, Side},
    tui::{
        game_model::GameModel,
        geometry::middle,
        key::Key,
        painter::{Painter, Target, take_top},
        text::line,
        widgets::letters::{BOLD, Stencil},
    },
};

/// The rows that a card needs, without its figure.
pub(super) const ROWS: u16 = 4;

pub(super) struct Card {
    pub(super) choice: Choice,
    /// Shown in large figures where there is room.
    pub(super) figure: String,
    pub(super) lines: [String; 2],
    /// Whether the second line is a warning.
    pub(super) is_risky: bool,
}

/// The person whose decision is on show. The computer's goes by too quickly for a picture.
pub(super) fn decider(model: &GameModel) -> Option<Side> {
    match model.board.position.need() {
        Need::Decision(side) if model.rolling().is_none() => {
            model.session.setup().person(side).map(|_| side)
        }
        _ => None,
    }
}

pub(super) fn draw(
    painter: &mut Painter<'_>,
    area: Rect,
    side: Side,
    cards: [Card; 2],
    stage: &Stage,
) {
    let theme = painter.theme;
    let places: [Rect; 2] = middle(area, 100, area.height)
        .layout(&Layout::horizontal([Constraint::Fill(1); 2]).spacing(area.width / 40));
    let room = Size::new(places[1].width.saturating_sub(4), area.height.saturating_sub(ROWS));
    let figures = cards.each_ref().map(|card| Stencil::text(BOLD, &card.figure));
    let scale = figures.iter().map(|figure| figure.scale_for(room)).fold(2, u16::min);
    for ((card, figure), place) in cards.into_iter().zip(figures).zip(places) {
        let (words, key) = narrate::choice(Input::Choice(card.choice));
        let is_pointed = stage.pointed == Some(Input::Choice(card.choice));
        let title = line(
            format!(" {key} {} ", words.to_uppercase()),
            if is_pointed { theme.selected() } else { theme.side(side).bold().reversed() },
        );
        painter.frame(place, title, theme.side(side));
        if stage.click.is_some() {
            painter.clickable(place, Target::Key(Key::Char(key)));
        }
        let pixels = figure.paint(scale, |_, _| Some(theme.colours.sides[side]));
        let mut inside = middle(place.inner(Margin::new(1, 1)), place.width, pixels.rows() + 2);
        painter.draw(take_top(&mut inside, pixels.rows()), &pixels);
        let [first, second] = card.lines;
        painter.centre(take_top(&mut inside, 1), line(first, theme.text().bold()));
        painter
            .centre(inside, line(second, if card.is_risky { theme.alarm() } else { theme.text() }));
    }
}
