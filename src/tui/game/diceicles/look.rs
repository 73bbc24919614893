//! The colours, pictures and pace of DICEICLES.

use ratatui::{buffer::Buffer, layout::Rect, style::Color::*, widgets::Widget};

use crate::{
    rules::{Event, Need},
    tui::{
        Theme,
        animation::Pace,
        game::look::Look,
        geometry::pair,
        theme::Palettes,
        widgets::{Die, Stencil, letters},
    },
};

#[rustfmt::skip]
const PALETTES: Palettes = Palettes {
    //         backgr.   text      dim       line      accent    alarm     coin      first     second    glow
    dark:     [0x061a48, 0xe4f4ff, 0x93b4e0, 0x3865a8, 0x7fdcff, 0xff9aa8, 0xcfe9ff, 0x7fdcff, 0xdcc0ff, 0xdcf7ff, 0x3d8bff],
    light:    [0xf1f8ff, 0x0d2142, 0x4c6385, 0x8aa6c9, 0x0a55b0, 0xb3141e, 0x4a7fb8, 0x0a55b0, 0x7a2fa8, 0x3fa5ec, 0x0a3a94],
    sixteen:  [Blue, White, Gray, LightCyan, White, LightYellow, White, White, LightYellow, White, LightCyan],
    terminal: [Reset, Reset, Reset, DarkGray, Cyan, Red, Cyan, Cyan, Magenta, Cyan, Blue],
};

pub(crate) const LOOK: Look = Look {
    palettes: PALETTES,
    title: |space, theme| {
        let art = include_str!("../../../../assets/art/diceicles.txt");
        letters::title(art, "DICEICLES", Stencil::frozen, space, theme)
    },
    emblem,
    preview: None,
    pace: Pace {
        in_the_air: |need, by_computer| match need {
            Need::Coin => 0.7,
            _ if by_computer => 0.55,
            _ => 0.45,
        },
        lingers: |event, computer_is_next| match event {
            Event::Cracked { .. } => Some(1.0),
            // Long enough to read the scoring before the computer's dice replace it.
            Event::Thrown { .. } | Event::Banked { .. } | Event::Duelled { .. } => {
                computer_is_next.then_some(1.0)
            }
            _ => None,
        },
    },
};

fn emblem(buffer: &mut Buffer, area: Rect, theme: &Theme) {
    for ((place, face), colour) in pair(area).into_iter().zip([5, 6]).zip(theme.colours.sides.0) {
        Die::showing(face, colour, theme).render(place, buffer);
    }
}
