//! What each spot shows, whatever form its tile has.

use crate::{
    play::Names,
    rules::{
        Input, Side,
        hex::{Board, Spot},
    },
    tui::{
        text::{clip, columns, short_name},
        theme::mark,
    },
};

/// A board, and all that is picked out on it.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub(crate) board: Board,
    pub(crate) names: Names<'a>,
    /// The row that has been rolled.
    pub(crate) lit: Option<u8>,
    /// The choice that the arrows are on, or that was made.
    pub(crate) pointed: Option<Input>,
    /// The last name to be written, and how much of it is, from 0 to 1.
    pub(crate) latest: Option<(Spot, f32)>,
    /// How much of a finished chain has been traced, from 0 to 1.
    pub(crate) traced: f32,
    /// Empty unless the spots are to be shaded.
    pub(crate) swings: &'a [Option<f64>],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Face {
    Empty,
    /// Empty, and in the rolled row.
    Open,
    /// Empty, and shaded by its share of the largest swing.
    Shaded(f32),
    Taken(Side),
    /// Taken, and no part of the finished chain.
    Faded(Side),
    Traced(Side),
}

pub(super) struct Tile {
    pub(super) spot: Spot,
    pub(super) face: Face,
    pub(super) label: String,
    /// The spot's digit, where the label has something else to say.
    pub(super) tag: Option<String>,
    /// Pointed at, or just written.
    pub(super) is_marked: bool,
}

impl<'a> Picture<'a> {
    pub(crate) const fn of(board: Board, names: Names<'a>) -> Self {
        Self { board, names, lit: None, pointed: None, latest: None, traced: 1.0, swings: &[] }
    }

    /// Every tile in reading order, with labels for tiles of this width.
    pub(super) fn tiles(&self, width: u16) -> Vec<Tile> {
        let mut chain = self.board.chain();
        let is_finished = !chain.is_empty() && self.traced > 0.0;
        chain.truncate((chain.len() as f32 * self.traced).ceil() as usize);
        let swing = |spot| self.swings.get(self.board.index(spot)).copied().flatten();
        let largest = self.swings.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
        let best = match self.lit {
            Some(row) => self.board.row(row).filter_map(swing).fold(0.0, f64::max),
            None => 0.0,
        };

        let tile = |spot: Spot| {
            let is_lit = self.lit == Some(spot.row);
            let digit = spot.column + 1;
            let written = self.latest.filter(|latest| latest.0 == spot).map(|latest| latest.1);
            let (face, label, tag) = match (self.board.owner(spot), swing(spot)) {
                (Some(side), _) => {
                    let face = match chain.contains(&spot) {
                        true => Face::Traced(side),
                        false if is_finished => Face::Faded(side),
                        false => Face::Taken(side),
                    };
                    (face, self.signature(side, width, written.unwrap_or(1.0)), None)
                }
                (None, Some(swing)) => {
                    let star = if is_lit && swing + crate::odds::TIE >= best { "★" } else { "" };
                    let share = (swing / largest) as f32;
                    (
                        Face::Shaded(share),
                        worth(swing, share, star, width),
                        is_lit.then(|| format!("[{digit}]")),
                    )
                }
                (None, None) if is_lit && width >= 3 => (Face::Open, format!("[{digit}]"), None),
                (None, None) if is_lit => (Face::Open, digit.to_string(), None),
                (None, None) => (Face::Empty, String::new(), None),
            };
            let is_pointed = is_lit && self.pointed == Some(spot.into());
            Tile {
                spot,
                face,
                label,
                tag,
                is_marked: is_pointed || written.is_some() && !is_finished,
            }
        };
        self.board.spots().map(tile).collect()
    }

    /// The mark and as much of the name as fits, part written.
    fn signature(&self, side: Side, width: u16, share: f32) -> String {
        // The mark and its space take two columns, and a wide tile keeps a margin on each side.
        let margins = if width >= 5 { 2 } else { 0 };
        let name = short_name(self.names[side], width.saturating_sub(2 + margins));
        let text = format!("{} {name}", mark(side)).trim_end().to_owned();
        let written = clip(&text, (f32::from(columns(&text)) * share).ceil() as u16);
        format!("{written}{}", " ".repeat((columns(&text) - columns(written)).into()))
    }
}

/// A swing in points of percentage, or as a texture where no figure fits.
fn worth(swing: f64, share: f32, star: &str, width: u16) -> String {
    match width {
        ..3 if star.is_empty() => {
            ["·", "░", "▒", "█"][(share * 3.0).round() as usize % 4].to_owned()
        }
        ..3 => star.to_owned(),
        3..5 => format!("{star}{:.0}", 100.0 * swing),
        5..7 => format!("{star}+{:.0}", 100.0 * swing),
        _ => format!("{star}+{:.1}", 100.0 * swing),
    }
}
