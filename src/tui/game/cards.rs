//! The two choices of a decision, as cards side by side.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    text::Text,
};

use super::{GameModel, Stage};
use crate::{
    play::narrate,
    rules::{Choice, Input, Need, Side},
    tui::{
        Key, Painter, Target, line, middle,
        widgets::{BOLD, Pixels, Stencil},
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
            model.session().setup().person(side).map(|_| side)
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
        .layout(&Layout::horizontal([Fill(1); 2]).spacing(area.width / 40));
    let room = Size::new(places[1].width.saturating_sub(4), area.height.saturating_sub(ROWS));
    let figures = cards.each_ref().map(|card| Stencil::text(BOLD, &card.figure));
    let scale = figures.iter().map(|figure| figure.scale_for(room)).fold(2, u16::min);
    for ((card, figure), place) in cards.into_iter().zip(figures).zip(places) {
        let figure = figure.paint(scale, |_, _| Some(theme.colours.sides[side]));
        draw_card(painter, place, side, card, &figure, stage);
    }
}

fn draw_card(
    painter: &mut Painter<'_>,
    area: Rect,
    side: Side,
    card: Card,
    figure: &Pixels,
    stage: &Stage,
) {
    let theme = painter.theme;
    let inside = middle(area.inner(Margin::new(1, 1)), area.width, figure.rows() + 2);
    let [figure_area, text_area] =
        inside.layout(&Layout::vertical([Length(figure.rows()), Fill(1)]));

    let (words, key) = narrate::choice(Input::Choice(card.choice));
    let is_pointed = stage.pointed == Some(Input::Choice(card.choice));
    let title_style =
        if is_pointed { theme.selected() } else { theme.side(side).bold().reversed() };
    let key_name = if painter.is_page() { String::new() } else { format!(" {key}") };
    let title = line(format!("{key_name} {} ", words.to_uppercase()), title_style);
    painter.draw(area, theme.panel(title).border_style(theme.side(side)));
    if stage.click.is_some() {
        painter.clickable(area, Target::Key(Key::Char(key)));
    }

    let [first, second] = card.lines;
    let second_style = if card.is_risky { theme.alarm() } else { theme.text() };
    let text = Text::from_iter([line(first, theme.text().bold()), line(second, second_style)]);
    painter.draw(figure_area, figure);
    painter.draw(text_area, text.centered());
}
