//! A game's card, by which it is picked.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::Line,
    widgets::{Block, Widget},
};

use crate::{
    play::{GameKind, Keyword},
    rules::Side,
    tui::{Shared, Theme, middle, rows, wrapped},
};

/// A frame in the screen's colours, around a face in the game's own.
pub(crate) struct GameCard<'a> {
    pub(crate) game: GameKind,
    pub(crate) label: Line<'a>,
    pub(crate) is_chosen: bool,
    pub(crate) shared: &'a Shared,
    pub(crate) theme: &'a Theme,
}

impl Widget for GameCard<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { game, label, is_chosen, shared, theme } = self;
        let border = if is_chosen { theme.accent() } else { theme.line() };
        if label.width() + 3 <= area.width.into() {
            theme.panel(label).border_style(border).render(area, buffer);
        } else {
            // There is no room for the space that a panel leaves round its title.
            theme.panel("").border_style(border).render(area, buffer);
            label.render(area.inner(Margin::new(1, 0)), buffer);
        }
        card_face(buffer, area.inner(Margin::new(1, 1)), game, &super::theme(game, shared));
    }
}

/// Draws a game's emblem and blurb in `theme`, which has that game's colours.
fn card_face(buffer: &mut Buffer, area: Rect, game: GameKind, theme: &Theme) {
    let margin = Margin::new(if area.width > 18 { 1 } else { 0 }, 0);
    let blurb =
        |game: GameKind| wrapped(game.facts().blurb, area.inner(margin).width, theme.text());
    // Every card leaves room for the longest blurb, so that the emblems line up.
    let blurb_rows = GameKind::ALL.iter().map(|&game| rows(&blurb(game))).fold(2, u16::max);
    let padding = if area.height > blurb_rows + 5 { 1 } else { 0 };
    let [_, picture, words] =
        area.layout(&Layout::vertical([Length(padding), Fill(1), Length(blurb_rows)]));

    Block::new().style(theme.text().bg(theme.tints[Side::First])).render(area, buffer);
    blurb(game).centered().render(words.inner(margin), buffer);
    let emblem_rows = (picture.height - padding).min(picture.width / 5).max(4);
    (super::look(game).emblem)(buffer, middle(picture, picture.width, emblem_rows), theme);
}
