//! What each spot shows, whatever form its tile has.

use crate::{
    odds,
    play::{Names, games::chain::coach::Route, narrate},
    rules::{
        Input, Side,
        hex::{Board, Spot},
    },
    tui::{columns, short_name, text::part_written, theme::mark},
};

/// A board, and all that is picked out on it.
#[derive(Clone)]
pub(crate) struct Picture<'a> {
    pub(crate) board: Board,
    pub(crate) names: Names<'a>,
    /// The row that has been rolled.
    pub(crate) lit: Option<u8>,
    /// The choice that the arrows are on, or that was made.
    pub(crate) pointed: Option<Input>,
    /// The names that are new to the player, in the order of their writing.
    pub(crate) latest: Vec<Spot>,
    /// How much of the last of those has been written, from 0 to 1.
    pub(crate) written: f32,
    /// How much of a finished chain has been traced, from 0 to 1.
    pub(crate) traced: f32,
    /// What each choice in the rolled row is worth. It is empty unless the answer is on show.
    pub(crate) values: &'a [(Input, f64)],
    /// The route that the best spot makes or cuts.
    pub(crate) route: Option<&'a Route>,
    /// Whether the pointed choice is known to be wrong.
    pub(crate) is_mistake: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Face {
    Empty,
    /// Empty, and in the rolled row.
    Open,
    /// In the rolled row, and as good as any there.
    Best,
    /// In the rolled row, and worse than the best.
    Worse,
    /// Empty, and on the route or on one of its side's other ways.
    Needed(Side),
    Taken(Side),
    /// Taken, and no part of the finished chain or of the route.
    Faded(Side),
}

pub(super) struct Tile {
    pub(super) spot: Spot,
    pub(super) face: Face,
    pub(super) label: String,
    /// What goes above the label: the spot's digit over its figure, or a word over a new name.
    pub(super) tag: Option<String>,
    pub(super) is_pointed: bool,
    /// Written since the player last chose.
    pub(super) is_new: bool,
    /// Part of the finished chain or of the route.
    pub(super) is_on_route: bool,
}

impl<'a> Picture<'a> {
    pub(crate) const fn of(board: Board, names: Names<'a>) -> Self {
        Self {
            board,
            names,
            lit: None,
            pointed: None,
            latest: Vec::new(),
            written: 1.0,
            traced: 1.0,
            values: &[],
            route: None,
            is_mistake: false,
        }
    }

    /// Every tile in reading order, with labels for tiles of this width.
    pub(super) fn tiles(&self, width: u16) -> Vec<Tile> {
        let mut chain = self.board.chain();
        chain.truncate((chain.len() as f32 * self.traced).ceil() as usize);
        self.board.spots().map(|spot| self.tile(spot, &chain, width)).collect()
    }

    /// `chain` is as much of a finished chain as has been traced.
    fn tile(&self, spot: Spot, chain: &[Spot], width: u16) -> Tile {
        let is_on_route =
            chain.contains(&spot) || self.route.is_some_and(|route| route.spots.contains(&spot));
        let is_lit = self.lit == Some(spot.row);
        let is_pointed = is_lit && self.pointed == Some(spot.into());
        // The route is all that should catch the eye while it is on show.
        let is_new = self.latest.contains(&spot) && chain.is_empty() && self.route.is_none();
        let needed_by = self.route.filter(|route| route.uses(spot)).map(|route| route.side);
        let digit = format!("[{}]", spot.column + 1);

        let mut tag = None;
        let (face, label) = if let Some(side) = self.board.owner(spot) {
            let is_beside_route = !is_on_route && (self.route.is_some() || !chain.is_empty());
            let face = if is_beside_route { Face::Faded(side) } else { Face::Taken(side) };
            tag = (is_new && width >= 5).then(|| "new".to_owned());
            let share = if self.latest.last() == Some(&spot) { self.written } else { 1.0 };
            (face, self.signature(side, width, share))
        } else if let Some(cost) = odds::cost(self.values, spot.into()).filter(|_| is_lit) {
            let mark = needed_by.filter(|_| width >= 5).map_or("", hollow_mark);
            tag = Some(digit + mark);
            (if cost > odds::TIE { Face::Worse } else { Face::Best }, figure(cost, width))
        } else if let Some(side) = needed_by {
            (Face::Needed(side), hollow_mark(side).to_owned())
        } else if is_lit {
            let face = if is_pointed && self.is_mistake { Face::Worse } else { Face::Open };
            (face, if width >= 3 { digit } else { (spot.column + 1).to_string() })
        } else {
            (Face::Empty, String::new())
        };
        Tile { spot, face, label, tag, is_pointed, is_new, is_on_route }
    }

    /// The mark and as much of the name as fits, part written.
    fn signature(&self, side: Side, width: u16, share: f32) -> String {
        // The mark and its space take two columns, and there is a margin on each side.
        let name = short_name(self.names[side], width.saturating_sub(4), self.names.0);
        let text = format!("{} {name}", mark(side)).trim_end().to_owned();
        part_written(&text, share, " ")
    }
}

/// A side's mark, for a spot that it has yet to take.
pub(super) const fn hollow_mark(side: Side) -> &'static str {
    match side {
        Side::First => "○",
        Side::Second => "△",
    }
}

/// What a spot gives away, in the longest form that fits.
fn figure(cost: f64, width: u16) -> String {
    let forms = if cost > odds::TIE {
        let whole = match 100.0 * cost {
            ..0.5 => "<1".to_owned(),
            percent => format!("-{percent:.0}"),
        };
        vec![narrate::cost(cost), format!("{whole}%"), whole, "-".to_owned()]
    } else {
        vec!["★best".to_owned(), "★".to_owned()]
    };
    forms.into_iter().find(|form| columns(form) <= width).unwrap_or_default()
}
