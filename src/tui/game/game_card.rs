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

/// The fewest rows that hold an emblem over a blurb.
const UPRIGHT_ROWS: u16 = 7;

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
        let face = area.inner(Margin::new(1, 1));
        let colours = super::theme(game, shared);
        Block::new().style(colours.text().bg(colours.tints[Side::First])).render(face, buffer);
        if face.height < UPRIGHT_ROWS || face.width > 4 * face.height {
            wide_face(buffer, face, game, &colours);
        } else {
            upright_face(buffer, face, game, &colours);
        }
    }
}

/// Draws a game's emblem beside its blurb. A small card has room only for the blurb.
fn wide_face(buffer: &mut Buffer, area: Rect, game: GameKind, theme: &Theme) {
    let has_room = area.height >= 4 && area.width >= 32;
    let emblem_width = if has_room { (area.width / 2).max(18) } else { 0 };
    let [picture, words] = area.layout(&Layout::horizontal([Length(emblem_width), Fill(1)]));
    let words = words.inner(Margin::new(1, 0));
    let blurb = wrapped(game.facts().blurb, words.width, theme.text());
    let words = middle(words, words.width, rows(&blurb));
    blurb.render(words, buffer);
    if has_room {
        let emblem_rows = (picture.width / 5).max(4);
        (super::look(game).emblem)(buffer, middle(picture, picture.width, emblem_rows), theme);
    }
}

/// Draws a game's emblem over its blurb.
fn upright_face(buffer: &mut Buffer, area: Rect, game: GameKind, theme: &Theme) {
    let margin = Margin::new(if area.width > 18 { 1 } else { 0 }, 0);
    let blurb =
        |game: GameKind| wrapped(game.facts().blurb, area.inner(margin).width, theme.text());
    // Every card leaves room for the longest blurb, so that the emblems line up.
    let blurb_rows = GameKind::ALL.iter().map(|&game| rows(&blurb(game))).fold(2, u16::max);
    let padding = if area.height > blurb_rows + 5 { 1 } else { 0 };
    let [_, picture, words] =
        area.layout(&Layout::vertical([Length(padding), Fill(1), Length(blurb_rows)]));

    blurb(game).centered().render(words.inner(margin), buffer);
    let emblem_rows = (picture.height - padding).min(picture.width / 5).max(4);
    (super::look(game).emblem)(buffer, middle(picture, picture.width, emblem_rows), theme);
}
