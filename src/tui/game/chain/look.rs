//! Name Chain's colours, pictures and pace.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::Color::*,
    widgets::Widget,
};

use super::{room_for_hexagons, tile::Picture};
use crate::{
    play::Names,
    rules::{
        BoardSize, Event, Side,
        hex::{Board, Spot},
    },
    tui::{
        Theme,
        animation::{Pace, scatter},
        game::look::Look,
        theme::{Ink, Palettes},
        widgets::{BOLD, Pixels, Stencil},
    },
};

#[rustfmt::skip]
const PALETTES: Palettes = Palettes {
    //         backgr.   text      dim       line      accent    alarm     coin      first     second    glow
    dark:     [0x16122e, 0xf1edff, 0xa79fd0, 0x6a5fa8, 0x8ff0c4, 0xff8585, 0xffe08a, 0xffc145, 0xf584d4, 0xffd873, 0xe0529f],
    light:    [0xf8f5ff, 0x211a40, 0x5f568a, 0x9f95cc, 0x0a6b48, 0xb3141e, 0xb8860b, 0x8f5400, 0xa3177d, 0xd98c10, 0x96146f],
    sixteen:  [Black, White, Gray, DarkGray, LightGreen, LightRed, LightYellow, LightYellow, LightMagenta, LightYellow, LightMagenta],
    terminal: [Reset, Reset, Reset, DarkGray, Green, Red, Yellow, Yellow, Magenta, Yellow, Magenta],
};

pub(crate) const LOOK: Look = Look {
    palettes: PALETTES,
    title,
    emblem,
    preview: Some(preview),
    // With two seconds' thought for each decision, a game takes about two minutes.
    pace: Pace {
        in_the_air: Pace::QUICK_THROW,
        lingers: |event, _| match event {
            Event::Flipped { .. } => Some(0.03),
            Event::RowRolled { empty: 0 | 1, .. } => Some(0.7),
            Event::RowRolled { .. } => Some(0.0),
            Event::Written { .. } => Some(0.35),
            Event::Chained { .. } => Some(1.4),
            _ => None,
        },
    },
};

fn title(space: Size, theme: &Theme) -> Pixels {
    let long = || Stencil::text(BOLD, "NAME CHAIN");
    let short = || Stencil::text(BOLD, "CHAIN");
    let fitting = [long().chained(), long(), short().chained()]
        .into_iter()
        .find(|title| title.scale_for(space) > 0);
    fitting.unwrap_or_else(short).glowing(space, theme)
}

/// Three rows of a honeycomb, with a chain running down them.
fn emblem(buffer: &mut Buffer, area: Rect, theme: &Theme) {
    const OWNERS: [[u8; 3]; 3] = [[0, 1, 2], [2, 1, 0], [1, 2, 0]];
    let size = ((2 * area.height + 1) / 3).min(area.width / 4).max(2);
    let pixels = Pixels::from_fn(4 * size, 3 * size - 1, |x, y| {
        let (row, down) = (y / size, y % size);
        let x = x.checked_sub(row * size / 2)?;
        let owner = OWNERS[usize::from(row)].get(usize::from(x / size))?;
        let across = x % size;
        let from_edge = |at: u16| at.min((size - 2).saturating_sub(at));
        let is_inside =
            down < size - 1 && across < size - 1 && from_edge(down) + from_edge(across) >= size / 4;
        let empty = if theme.has_shades() { Some(theme.wash(Ink::Line, 0.9)) } else { None };
        Side::numbered(*owner).map(|side| theme.colours.sides[side]).or(empty).filter(|_| is_inside)
    });
    pixels.render(area, buffer);
}

fn preview(buffer: &mut Buffer, theme: &Theme, area: Rect, side: BoardSize, names: Names<'_>) {
    let Ok(empty) = Board::new(side.get()) else { return };
    let write = |board: Board, spot: Spot| {
        Side::numbered(scatter(board.index(spot) + 7, 6) as u8)
            .map_or(board, |side| board.with(spot, side))
    };
    Picture::of(empty.spots().fold(empty, write), names).draw(buffer, theme, area);
}

/// The fewest rows that the illustration takes of a screen. It has hexagons wherever a game on the
/// usual board would.
pub(crate) const fn illustration_rows(screen: Rect) -> u16 {
    const IN_BRICKS: u16 = 9;
    // A game also has a header and a caption.
    let has_hexagons = screen.height >= room_for_hexagons(6).height + 2;
    if has_hexagons { room_for_hexagons(4).height } else { IN_BRICKS }
}

/// A small board, for the rules screen.
pub(crate) fn illustration(buffer: &mut Buffer, theme: &Theme, area: Rect, names: Names<'_>) {
    if let Ok(board) = ".x.o/oxx./o.xo/.x..".parse() {
        Picture::of(board, names).draw(buffer, theme, area);
    }
}
