//! The Name Race's colours, pictures and pace.

use ratatui::{buffer::Buffer, layout::Rect, style::Color::*, widgets::Widget};

use crate::{
    play::Names,
    rules::{BoardSize, Event, Found, Side},
    tui::{
        Theme,
        animation::{Pace, scatter},
        game::look::Look,
        geometry::pair,
        theme::Palettes,
        widgets::{Coin, Die, SpotsGrid, letters},
    },
};

#[rustfmt::skip]
const PALETTES: Palettes = Palettes {
    //         backgr.   text      dim       line      accent    alarm     coin      first     second    glow
    dark:     [0x1d1412, 0xf6e9dc, 0xb49c8c, 0x74584a, 0xffb347, 0xff7070, 0xf5c542, 0xff9466, 0x6fd6c4, 0xffe38f, 0xf2542d],
    light:    [0xfbf7ef, 0x26201a, 0x665c50, 0xa89b85, 0x8f4400, 0xb3141e, 0xb8860b, 0xb23c0b, 0x0b6470, 0xe08a12, 0xa3201a],
    sixteen:  [Black, White, Gray, DarkGray, LightYellow, LightRed, LightYellow, LightRed, LightCyan, LightYellow, LightRed],
    terminal: [Reset, Reset, Reset, DarkGray, Magenta, Red, Yellow, Red, Cyan, Yellow, Red],
};

pub(crate) const LOOK: Look = Look {
    palettes: PALETTES,
    title: |space, theme| {
        let art = include_str!("../../../../assets/art/namerace.txt");
        letters::title(art, "NAME RACE", |plain| plain, space, theme)
    },
    emblem,
    preview: Some(preview),
    // A turn takes 0.88 s in all, and less when it writes nothing.
    pace: Pace {
        in_the_air: Pace::QUICK_THROW,
        lingers: |event, _| match event {
            Event::Flipped { .. } => Some(0.03),
            Event::Rolled { found: Found::Empty, .. } => Some(0.25),
            Event::Rolled { .. } => Some(0.2),
            Event::Erased { .. } => Some(0.8),
            _ => None,
        },
    },
};

fn emblem(buffer: &mut Buffer, area: Rect, theme: &Theme) {
    let [left, right] = pair(area);
    Coin { face: Some(Side::First), spin: None, theme }.render(left, buffer);
    Die::showing(3, theme.colours.sides[Side::First], theme).render(right, buffer);
}

fn preview(buffer: &mut Buffer, theme: &Theme, area: Rect, spots: BoardSize, names: Names<'_>) {
    let owner = |spot: u8| Side::numbered(scatter(usize::from(spot) + 7, 3) as u8);
    let board: Vec<Option<Side>> = (0..spots.get()).map(owner).collect();
    SpotsGrid { board: &board, names, highlight: None, theme }.render(area, buffer);
}
