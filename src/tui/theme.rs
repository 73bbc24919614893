//! Colours, and what the terminal can show of them.

use std::{cell::RefCell, collections::BTreeMap};

use anstyle::RgbColor;
use ratatui::{
    style::{Color, Style},
    text::{Line, Span},
    widgets::{Block, BorderType, Padding},
};

use crate::{
    data::{Settings, Symbols, ThemeName},
    rules::{BySide, Side},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Abilities {
    pub(crate) depth: Depth,
    pub(crate) unicode: bool,
    /// On a page, the rows that a finger needs. A terminal has `None`.
    pub(crate) finger_rows: Option<u16>,
}

impl Abilities {
    /// `variable` looks up the environment.
    pub(crate) fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name| variable(name).filter(|value| !value.is_empty()).map(|v| v.to_lowercase());
        let term = set("TERM").unwrap_or_default();
        let true_colour = set("COLORTERM").is_some_and(|v| v == "truecolor" || v == "24bit");
        let depth = if set("NO_COLOR").is_some()
            || term.strip_prefix("vt").is_some_and(|model| model.starts_with(char::is_numeric))
        {
            Depth::None
        } else if true_colour || term.contains("direct") {
            Depth::True
        } else if ["256", "kitty", "alacritty", "ghostty", "foot"].iter().any(|t| term.contains(t))
        {
            Depth::Indexed
        } else {
            Depth::Sixteen
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        // The Linux console's fonts lack the half blocks that every picture is made of.
        let unicode = locale.is_some_and(|locale| locale.replace('-', "").contains("utf8"))
            && !term.starts_with("linux");
        Self { depth, unicode, finger_rows: None }
    }
}

/// A colour for each role.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette<C> {
    pub(crate) background: C,
    pub(crate) text: C,
    pub(crate) dim: C,
    pub(crate) line: C,
    pub(crate) accent: C,
    pub(crate) alarm: C,
    pub(crate) coin: C,
    pub(crate) sides: BySide<C>,
    /// The top and the bottom of large letters.
    glow: [C; 2],
}

impl<C: Copy> Palette<C> {
    /// The roles in the order of the fields.
    const fn new(c: [C; 11]) -> Self {
        let [background, text, dim, line, accent, alarm, coin, first, second, top, bottom] = c;
        let sides = BySide([first, second]);
        let glow = [top, bottom];
        Self { background, text, dim, line, accent, alarm, coin, sides, glow }
    }
}

/// A game's own colours, each list in the order of [`Palette`]'s fields.
pub(crate) struct Palettes {
    pub(crate) dark: [u32; 11],
    pub(crate) light: [u32; 11],
    /// Sixteen colours are too few to match by nearness, so these are picked by eye.
    pub(crate) sixteen: [Color; 11],
    /// On the terminal's own background.
    pub(crate) terminal: [Color; 11],
}

#[rustfmt::skip]
const fn rgb(name: ThemeName, game: &Palettes) -> Option<[u32; 11]> {
    Some(match name {
        ThemeName::Game => game.dark,
        ThemeName::Light => game.light,
        ThemeName::HighContrast => [0x000000, 0xffffff, 0xe0e0e0, 0xffffff, 0xffff00, 0xff9090, 0xffffff, 0xffff00, 0x00ffff, 0xffffff, 0xffff00],
        // Okabe and Ito's orange, sky blue and yellow.
        ThemeName::ColourBlind => [0x14161a, 0xf0f0f0, 0xa8adb5, 0x646a73, 0xf0e442, 0xffffff, 0xf0e442, 0xe69f00, 0x56b4e9, 0xf0e442, 0xe69f00],
        ThemeName::Terminal => return None,
    })
}

#[rustfmt::skip]
const fn ansi(name: ThemeName, game: &Palettes) -> [Color; 11] {
    use Color::*;
    match name {
        ThemeName::Game => game.sixteen,
        ThemeName::Terminal => game.terminal,
        ThemeName::Light => [White, Black, DarkGray, DarkGray, Blue, Red, Magenta, Red, Blue, Magenta, Blue],
        _ => [Black, White, Gray, White, LightYellow, White, White, LightYellow, LightCyan, White, LightYellow],
    }
}

/// A colour that can be thinned with the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Line,
    Accent,
    Text,
    Coin,
    Side(Side),
}

const GLOW_STEPS: usize = 5;

#[derive(Debug)]
pub(crate) struct Theme {
    pub(crate) colours: Palette<Color>,
    /// A little off the background, for tiles and bands.
    pub(crate) surface: Color,
    /// The background with a hint of each side's colour.
    pub(crate) tints: BySide<Color>,
    glow: [Color; GLOW_STEPS],
    pub(crate) ascii: bool,
    /// What mixing starts from, if this theme's colours can be mixed.
    exact: Option<(Palette<u32>, Depth)>,
}

impl Theme {
    pub(crate) fn new(settings: &Settings, abilities: Abilities, game: &Palettes) -> Self {
        let ascii = match settings.symbols {
            Symbols::Auto => !abilities.unicode,
            symbols => symbols == Symbols::Ascii,
        };
        match (abilities.depth, rgb(settings.theme, game)) {
            (Depth::None, _) => Self::flat(Palette::new([Color::Reset; 11]), ascii),
            (Depth::Sixteen, _) | (_, None) => {
                Self::flat(Palette::new(ansi(settings.theme, game)), ascii)
            }
            (depth, Some(hex)) => {
                let exact = Palette::new(hex);
                let blend = |from, to, share| mix(from, to, share, depth);
                let glow = |step| step as f32 / (GLOW_STEPS - 1) as f32;
                Self {
                    colours: Palette::new(hex.map(|colour| blend(colour, colour, 0.0))),
                    surface: blend(exact.background, exact.line, 0.24),
                    tints: BySide(exact.sides.0.map(|side| blend(exact.background, side, 0.16))),
                    glow: std::array::from_fn(|step| {
                        blend(exact.glow[0], exact.glow[1], glow(step))
                    }),
                    ascii,
                    exact: Some((exact, depth)),
                }
            }
        }
    }

    /// A theme of colours that cannot be mixed.
    fn flat(colours: Palette<Color>, ascii: bool) -> Self {
        Self {
            colours,
            surface: colours.background,
            tints: BySide([colours.background; 2]),
            glow: std::array::from_fn(|step| colours.glow[2 * step / GLOW_STEPS]),
            ascii,
            exact: None,
        }
    }

    /// Whether pictures can be painted in half blocks and shades.
    pub(crate) const fn has_shades(&self) -> bool {
        self.exact.is_some() && !self.ascii
    }

    /// The background with a share of an ink, or with none if colours cannot be mixed.
    pub(crate) fn wash(&self, ink: Ink, share: f32) -> Color {
        let Some((exact, depth)) = self.exact else { return self.colours.background };
        let colour = match ink {
            Ink::Line => exact.line,
            Ink::Accent => exact.accent,
            Ink::Text => exact.text,
            Ink::Coin => exact.coin,
            Ink::Side(side) => exact.sides[side],
        };
        mix(exact.background, colour, share, depth)
    }

    /// The colour of large letters at one row of `rows`.
    pub(crate) fn glow(&self, row: u16, rows: u16) -> Color {
        self.glow[(usize::from(row) * GLOW_STEPS / usize::from(rows.max(1))).min(GLOW_STEPS - 1)]
    }

    pub(crate) const fn text(&self) -> Style {
        Style::new().fg(self.colours.text)
    }

    pub(crate) const fn dim(&self) -> Style {
        Style::new().fg(self.colours.dim)
    }

    pub(crate) const fn line(&self) -> Style {
        Style::new().fg(self.colours.line)
    }

    pub(crate) const fn accent(&self) -> Style {
        Style::new().fg(self.colours.accent).bold()
    }

    pub(crate) const fn alarm(&self) -> Style {
        Style::new().fg(self.colours.alarm).bold()
    }

    /// Reversed rather than coloured, so that it shows without colour too.
    pub(crate) const fn selected(&self) -> Style {
        self.accent().reversed()
    }

    pub(crate) fn side(&self, side: Side) -> Style {
        Style::new().fg(self.colours.sides[side])
    }

    /// A rounded frame with a title, which may be empty.
    pub(crate) fn panel<'t>(&self, title: impl Into<Line<'t>>) -> Block<'t> {
        let mut title = title.into();
        if title.width() > 0 {
            title.spans.insert(0, " ".into());
            title.spans.push(" ".into());
        }
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.line())
            .padding(Padding::horizontal(1))
            .title(title)
            .title_style(self.text().bold())
    }

    /// Text in a side's colour, after its mark.
    pub(crate) fn marked(&self, side: Side, text: impl std::fmt::Display) -> Span<'static> {
        Span::styled(format!("{} {text}", mark(side)), self.side(side).bold())
    }
}

/// Each side has a shape as well as a colour.
pub(crate) const fn mark(side: Side) -> &'static str {
    match side {
        Side::First => "●",
        Side::Second => "▲",
    }
}

fn mix(from: u32, to: u32, share: f32, depth: Depth) -> Color {
    let from = from.to_be_bytes();
    let to = to.to_be_bytes();
    let blend = |byte: usize| f32::from(from[byte]) * (1.0 - share) + f32::from(to[byte]) * share;
    let [r, g, b] = [1, 2, 3].map(|byte| blend(byte) as u8);
    match depth {
        Depth::True => Color::Rgb(r, g, b),
        _ => Color::Indexed(nearest_of_256(RgbColor(r, g, b))),
    }
}

/// The search goes through the whole palette, and every frame asks for the same few colours.
fn nearest_of_256(colour: RgbColor) -> u8 {
    thread_local! {
        static FOUND: RefCell<BTreeMap<RgbColor, u8>> = const { RefCell::new(BTreeMap::new()) };
    }
    FOUND.with_borrow_mut(|found| {
        *found.entry(colour).or_insert_with(|| anstyle_lossy::rgb_to_xterm(colour).index())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        play::{GameKind, Keyword},
        tui::game::look,
    };

    #[test]
    fn the_environment_says_what_can_be_shown() {
        for (environment, depth, unicode) in [
            ("TERM=xterm LANG=C", Depth::Sixteen, false),
            ("TERM=vt220", Depth::None, false),
            ("TERM=linux LANG=C.UTF-8", Depth::Sixteen, false),
            ("TERM=vte-256color", Depth::Indexed, false),
            ("TERM=tmux-256color LANG=en_GB.UTF-8", Depth::Indexed, true),
            ("TERM=xterm COLORTERM=truecolor LANG=C.utf8 LC_ALL=POSIX", Depth::True, false),
            ("COLORTERM=truecolor NO_COLOR=1 LC_ALL= LC_CTYPE=UTF-8", Depth::None, true),
        ] {
            let look_up = |name: &str| {
                let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|pair| pair.0 == name).map(|pair| pair.1.to_owned())
            };
            assert_eq!(Abilities::detect(look_up), Abilities { depth, unicode, finger_rows: None });
        }
    }

    #[test]
    fn all_text_meets_the_wcag_contrast_ratio() {
        let luminance = |hex: u32| {
            let linear = |byte: u8| ((f64::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4);
            let [_, r, g, b] = hex.to_be_bytes().map(linear);
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        };
        for &name in ThemeName::ALL {
            for palette in GameKind::ALL
                .iter()
                .filter_map(|&game| rgb(name, &look(game).palettes))
                .map(Palette::new)
            {
                let Palette { text, dim, accent, alarm, sides: BySide([a, b]), .. } = palette;
                for colour in [text, dim, accent, alarm, a, b] {
                    let ratio = luminance(colour) / luminance(palette.background);
                    assert!(ratio.max(ratio.recip()) >= 4.5, "{name:?} {colour:06x}");
                }
            }
        }
    }
}
