//! The Name Chain board: rows of spots, each half a spot to the right of the row above.

use std::{fmt, str::FromStr};

use super::{BySide, Error, Side};

/// A place on the board, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

/// A set of spots, with a byte for each row.
type Set = u64;

const FIRST_COLUMN: Set = 0x0101_0101_0101_0101;
const LAST_COLUMN: Set = FIRST_COLUMN << 7;

impl Spot {
    pub(crate) const fn touches(self, other: Self) -> bool {
        spread(self.set()) & other.set() & !self.set() != 0
    }

    const fn set(self) -> Set {
        1 << (8 * self.row + self.column)
    }
}

/// Grows `set` by every spot that touches it.
const fn spread(set: Set) -> Set {
    let rightward = (set << 1 | set >> 7) & !FIRST_COLUMN;
    let leftward = (set >> 1 | set << 7) & !LAST_COLUMN;
    set | set << 8 | set >> 8 | rightward | leftward
}

/// Grows `set` by every spot that can be reached from it along spots in `through`.
const fn flood(mut set: Set, through: Set) -> Set {
    while spread(set) & through & !set != 0 {
        set |= spread(set) & through;
    }
    set
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    rows: u8,
    held: BySide<Set>,
}

impl Board {
    pub(crate) const FEWEST_ROWS: u8 = 4;
    pub(crate) const MOST_ROWS: u8 = 8;

    pub(crate) const fn new(rows: u8) -> Result<Self, Error> {
        match rows {
            Self::FEWEST_ROWS..=Self::MOST_ROWS => Ok(Self { rows, held: BySide([0; 2]) }),
            _ => Err(Error::ChainSide),
        }
    }

    /// An empty board whose size is checked when the code is compiled.
    pub(crate) const fn of_rows<const ROWS: u8>() -> Self {
        const { assert!(Self::FEWEST_ROWS <= ROWS && ROWS <= Self::MOST_ROWS) };
        Self { rows: ROWS, held: BySide([0; 2]) }
    }

    pub(crate) const fn rows(self) -> u8 {
        self.rows
    }

    pub(crate) const fn wiped(self) -> Self {
        Self { held: BySide([0; 2]), ..self }
    }

    /// Every spot, in reading order.
    pub(crate) fn spots(self) -> impl Iterator<Item = Spot> {
        (0..self.rows).flat_map(move |row| self.row(row))
    }

    pub(crate) fn row(self, row: u8) -> impl Iterator<Item = Spot> {
        (0..self.rows).map(move |column| Spot { row, column })
    }

    /// A spot's place in reading order.
    pub(crate) fn index(self, spot: Spot) -> usize {
        usize::from(spot.row * self.rows + spot.column)
    }

    pub(crate) fn owner(self, spot: Spot) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.held[side] & spot.set() != 0)
    }

    pub(crate) fn empty_in(self, row: u8) -> impl Iterator<Item = Spot> {
        self.row(row).filter(move |&spot| self.owner(spot).is_none())
    }

    pub(crate) fn with(mut self, spot: Spot, side: Side) -> Self {
        self.held[side] |= spot.set();
        self
    }

    pub(crate) fn with_all(self, spots: &[Spot], side: Side) -> Self {
        spots.iter().fold(self, |board, &spot| board.with(spot, side))
    }

    /// The fewest empty spots that would finish a side's chain, or `None` if the side is cut off.
    pub(crate) fn distance(self, side: Side) -> Option<u8> {
        let [start, end] = self.edges(side);
        let own = self.held[side];
        let open = self.all() & !self.held[side.other()];
        let mut reached = flood(start & own, own);
        let mut steps = 0;
        while reached & end == 0 {
            let further = flood((spread(reached) | start) & open, own);
            if further == reached {
                return None;
            }
            reached = further;
            steps += 1;
        }
        Some(steps)
    }

    /// A side's routes: every set of [`distance`](Self::distance) empty spots that would finish its
    /// chain. The spots of each are in order from one edge to the other.
    pub(crate) fn routes(self, side: Side) -> Vec<Vec<Spot>> {
        self.routes_within(side, self.distance(side).unwrap_or(0))
    }

    /// Every set of at most `most` empty spots that would finish a side's chain, and has no spot to
    /// spare.
    pub(crate) fn routes_within(self, side: Side, most: u8) -> Vec<Vec<Spot>> {
        let [start, end] = self.edges(side);
        let own = self.held[side];
        let empty = self.all() & !own & !self.held[side.other()];
        let touching_edge = |edge: Set| (edge | spread(flood(edge & own, own))) & empty;
        // `near_end[n]` has the empty spots from which n more would reach the end edge.
        let mut near_end = vec![touching_edge(end)];
        for more in 1..usize::from(most) {
            near_end.push(spread(flood(near_end[more - 1], own)) & empty);
        }

        // Each route so far comes with the spots that could be its next, and with those that an
        // earlier spot touches. Taking one of the latter would leave a spot to spare.
        let mut growing = vec![(Vec::new(), touching_edge(start), 0)];
        let mut routes = Vec::new();
        for in_reach in near_end.iter().take(most.into()).rev() {
            let mut longer = Vec::new();
            for (route, next, passed) in &growing {
                let choices = next & in_reach & !passed;
                for spot in self.spots().filter(|spot| spot.set() & choices != 0) {
                    let route = [route.as_slice(), &[spot]].concat();
                    if spot.set() & near_end[0] != 0 {
                        routes.push(route);
                    } else {
                        longer.push((route, spread(flood(spot.set(), own)), passed | next));
                    }
                }
            }
            growing = longer;
        }
        routes
    }

    /// Who has a finished chain. Two chains would have to cross, so there is never more than one.
    pub(crate) fn joined(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| {
            let [start, end] = self.edges(side);
            let own = self.held[side];
            flood(start & own, own) & end != 0
        })
    }

    /// The spots of a shortest finished chain, from end to end, or no spots if nobody has a chain.
    pub(crate) fn chain(self) -> Vec<Spot> {
        let Some(side) = self.joined() else { return Vec::new() };
        let [start, end] = self.edges(side);
        let own = self.held[side];
        // Spread out from the end edge one step at a time, until the start edge is reached.
        let mut rings = Vec::new();
        let mut ring = end & own;
        while ring & start == 0 {
            rings.push(ring);
            ring = spread(ring) & own;
        }
        rings.push(ring);

        // Walk back through the rings, taking from each a spot that touches the previous spot.
        let mut chain = Vec::new();
        let mut candidates = start;
        for ring in rings.into_iter().rev() {
            if let Some(spot) = self.spots().find(|spot| spot.set() & ring & candidates != 0) {
                candidates = spread(spot.set());
                chain.push(spot);
            }
        }
        chain
    }

    fn all(self) -> Set {
        let first_column = FIRST_COLUMN >> (64 - 8 * self.rows);
        let first_row = (1 << self.rows) - 1;
        // The product has a copy of the first row in every row.
        first_column * first_row
    }

    /// The two edges that a side must join: the top and bottom rows for the first side, and the
    /// first and last columns for the second.
    fn edges(self, side: Side) -> [Set; 2] {
        let last = self.rows - 1;
        let edges = match side {
            Side::First => [0xff, 0xff << (8 * last)],
            Side::Second => [FIRST_COLUMN, FIRST_COLUMN << last],
        };
        edges.map(|edge| edge & self.all())
    }
}

/// Parses rows like `x.../.o../..../....`, with `x` the first side.
impl FromStr for Board {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a board is 4 to 8 rows of as many spots each, parted by /, with x for \
            the first player, o for the second and . for empty, as in x.../.o../..../....";
        let rows: Vec<&[u8]> = text.trim().split('/').map(str::as_bytes).collect();
        let row_count = u8::try_from(rows.len()).map_err(|_| FORM)?;
        let mut board = Self::new(row_count).map_err(|_| FORM)?;
        if rows.iter().any(|row| row.len() != rows.len()) {
            return Err(FORM);
        }
        for (spot, mark) in board.spots().zip(rows.concat()) {
            board = match mark.to_ascii_lowercase() {
                b'x' => board.with(spot, Side::First),
                b'o' => board.with(spot, Side::Second),
                b'.' => board,
                _ => return Err(FORM),
            };
        }
        Ok(board)
    }
}

/// Writes the form that [`FromStr`] reads.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for spot in self.spots() {
            if spot.row > 0 && spot.column == 0 {
                f.write_str("/")?;
            }
            f.write_str(match self.owner(spot) {
                Some(Side::First) => "x",
                Some(Side::Second) => "o",
                None => ".",
            })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(text: &str) -> Board {
        text.parse().unwrap()
    }

    #[test]
    fn only_one_diagonal_touches() {
        assert_eq!(board("...x/..x./.x../x...").joined(), Some(Side::First));
        assert_eq!(board("...o/..o./.o../o...").joined(), Some(Side::Second));
        assert_eq!(board("x.../.x../..x./...x").joined(), None);
    }

    #[test]
    fn the_ends_of_a_row_of_eight_do_not_touch() {
        let wrapped =
            board(".......x/x......./x......./x......./x......./x......./x......./x.......");
        assert_eq!((wrapped.joined(), wrapped.distance(Side::First)), (None, Some(1)));
    }

    #[test]
    fn every_full_board_holds_exactly_one_chain() {
        let empty = Board::new(4).unwrap();
        for bits in 0..=u16::MAX {
            let full = empty.spots().fold(empty, |board, spot| {
                board.with(spot, Side::BOTH[usize::from(bits >> empty.index(spot) & 1)])
            });
            let winner = full.joined().unwrap();
            assert_eq!((full.distance(winner), full.distance(winner.other())), (Some(0), None));
        }
    }

    #[test]
    fn an_empty_board_of_six_rows_has_112_routes() {
        let empty = Board::new(6).unwrap();
        assert_eq!(Side::BOTH.map(|side| empty.routes(side).len()), [112, 112]);
    }

    #[test]
    fn the_routes_are_all_the_sets_that_finish_a_chain_with_no_spot_to_spare() {
        let boards = [
            "x.../.o../..x./o...",
            ".o../x.x./.xo./....",
            "..x./oo.o/.x../x...",
            "..../.xx./..../o...",
        ];
        for text in boards {
            let board = board(text);
            assert_eq!(board.to_string(), text);
            let empty: Vec<Spot> = (0..4).flat_map(|row| board.empty_in(row)).collect();
            for side in Side::BOTH {
                let finishes = |bits: u32| {
                    let picked = (0..).zip(&empty).filter(|(place, _)| bits >> place & 1 == 1);
                    let spots: Vec<Spot> = picked.map(|(_, &spot)| spot).collect();
                    board.with_all(&spots, side).joined().is_some()
                };
                let has_spare = |bits: u32| {
                    (0..16).any(|place| bits >> place & 1 == 1 && finishes(bits ^ 1 << place))
                };
                let sets = (0..1 << empty.len()).filter(|&bits| finishes(bits) && !has_spare(bits));
                let sizes: Vec<u8> = sets.map(|bits: u32| bits.count_ones() as u8).collect();
                let within = |most| sizes.iter().filter(|&&size| size <= most).count();
                assert_eq!(board.routes(side).len(), within(board.distance(side).unwrap()));
                for most in 0..8 {
                    assert_eq!(board.routes_within(side, most).len(), within(most), "{text}");
                }
            }
        }
    }

    #[test]
    fn a_chain_is_traced_by_its_shortest_way() {
        let chain = board("xx.x/.xxx/.x../xx..").chain();
        let places: Vec<_> = chain.iter().map(|spot| (spot.row, spot.column)).collect();
        assert_eq!(places, [(0, 1), (1, 1), (2, 1), (3, 0)]);
    }
}
