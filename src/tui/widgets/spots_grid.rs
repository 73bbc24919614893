//! The Name Race board. As it grows, its spots shrink from boxes to tiles to single marks.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    style::{Style, Stylize},
    text::Line,
    widgets::{Block, BorderType, Widget},
};

use crate::{
    play::{COMPUTER, Names},
    rules::Side,
    tui::{Theme, clip, line, middle, short_name, text::part_written, theme::mark},
};

/// The room for a row's first number, on a board of bare marks.
const LABEL: u16 = 4;
/// The name that a spot is sized to hold whole, wherever the board allows.
const NAME: u16 = COMPUTER.len() as u16;
/// A mark, a space and the name.
const SIGNATURE: u16 = 2 + NAME;
/// A tile's number and a space, and then the signature.
const NUMBERED_SIGNATURE: u16 = 4 + SIGNATURE;
/// A mark and two letters.
const INITIALS: u16 = 3;

pub(crate) struct SpotsGrid<'a> {
    pub(crate) board: &'a [Option<Side>],
    pub(crate) names: Names<'a>,
    pub(crate) highlight: Option<Highlight>,
    pub(crate) theme: &'a Theme,
}

/// The spot that was just rolled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Highlight {
    pub(crate) spot: u8,
    pub(crate) stroke: Stroke,
    /// From 0 to 1, where it stays.
    pub(crate) progress: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Write,
    Flash,
    /// Rub out the other name, then write.
    Erase,
    Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Boxes,
    Tiles,
    Marks,
}

#[derive(Clone, Copy, Debug)]
struct Plan {
    form: Form,
    columns: u16,
    /// A spot with the gap after it.
    pitch: Size,
}

impl Plan {
    /// The largest form in which every spot fits, with room for a whole name if any form has it.
    fn choose(spots: u16, space: Size) -> Self {
        let tiles = |width| Self::tiles(spots, space, width);
        Self::boxes(spots, space)
            .or_else(|| [NUMBERED_SIGNATURE, SIGNATURE, INITIALS].into_iter().find_map(tiles))
            .unwrap_or_else(|| Self::marks(spots, space))
    }

    fn boxes(spots: u16, space: Size) -> Option<Self> {
        let merit = |room: Size| room.width.min(4 * room.height);
        // The name has a border on each side, and the gap after it.
        let columns = best_columns(spots, space, Size::new(NAME + 3, 3), merit)?;
        let room = room_per_spot(spots, space, columns);
        let height = room.height.min(room.width / 2).clamp(3, 17);
        // An odd height gives the name a middle row.
        let odd_height = if height % 2 == 1 { height } else { height - 1 };
        let pitch = Size::new(room.width.min(6 * height + 4), odd_height);
        Some(Self { form: Form::Boxes, columns, pitch })
    }

    /// Tiles that are at least `width` wide, not counting the gap.
    fn tiles(spots: u16, space: Size, width: u16) -> Option<Self> {
        let merit = |room: Size| room.width.min(14) + 2 * room.height.min(2);
        let columns = best_columns(spots, space, Size::new(width + 1, 1), merit)?;
        let room = room_per_spot(spots, space, columns);
        let pitch = Size::new(room.width.min(18), room.height.min(2));
        Some(Self { form: Form::Tiles, columns, pitch })
    }

    fn marks(spots: u16, space: Size) -> Self {
        let room = space.width.saturating_sub(LABEL).max(1);
        let fits = |&(columns, width): &(u16, u16)| {
            columns * width <= room && spots.div_ceil(columns) <= space.height
        };
        // Round numbers of columns, each with a width for its marks, in order of preference.
        let tidy = [(10, 3), (20, 3), (10, 2), (20, 2), (25, 2), (20, 1), (25, 1)];
        let (columns, width) = tidy.into_iter().find(fits).unwrap_or((room, 1));
        let height = room_per_spot(spots, space, columns).height.clamp(1, 2);
        Self { form: Form::Marks, columns, pitch: Size::new(width, height) }
    }

    /// The part of the pitch that is left blank between spots.
    fn gap(self) -> Size {
        let width = if self.pitch.width > 1 { 1 } else { 0 };
        let height = if self.form == Form::Boxes { 0 } else { self.pitch.height - 1 };
        Size::new(width, height)
    }
}

fn room_per_spot(spots: u16, space: Size, columns: u16) -> Size {
    Size::new(space.width / columns, space.height / spots.div_ceil(columns))
}

/// The number of columns whose spots have the most `merit` and are no smaller than `least`.
/// A grid with a full last row is favoured.
fn best_columns(spots: u16, space: Size, least: Size, merit: impl Fn(Size) -> u16) -> Option<u16> {
    let fits = |&columns: &u16| {
        let room = room_per_spot(spots, space, columns);
        room.width >= least.width && room.height >= least.height
    };
    let rank = |&columns: &u16| {
        let unused_in_last_row = (columns - spots % columns) % columns;
        let weight = if unused_in_last_row == 0 { 5 } else { 4 };
        (weight * merit(room_per_spot(spots, space, columns)), spots - unused_in_last_row)
    };
    (1..=spots).filter(fits).max_by_key(rank)
}

impl Widget for SpotsGrid<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        let spots = self.board.len() as u16;
        let plan = Plan::choose(spots, area.as_size());
        let Plan { form, columns, pitch } = plan;
        let label = if form == Form::Marks { LABEL } else { 0 };
        let gap = plan.gap();
        let width = label + columns.min(spots) * pitch.width - gap.width;
        let height = spots.div_ceil(columns) * pitch.height - gap.height;
        let [labels, grid] =
            middle(area, width, height).layout(&Layout::horizontal([Length(label), Fill(1)]));
        for (index, &owner) in (0..spots).zip(self.board) {
            let x = index % columns * pitch.width;
            let y = index / columns * pitch.height;
            let cell = Rect::new(
                grid.x + x,
                grid.y + y,
                pitch.width - gap.width,
                pitch.height - gap.height,
            );
            let spot = Spot { grid: &self, number: index + 1, owner };
            let cell = cell.intersection(area);
            match form {
                Form::Boxes => spot.boxed(cell, buffer),
                Form::Tiles => spot.tile(cell, buffer),
                Form::Marks => spot.mark(cell, buffer),
            }
            if label > 0 && x == 0 {
                let place = Rect { y: grid.y + y, height: 1, ..labels }.intersection(area);
                line(format!("{:>3}", index + 1), self.theme.dim()).render(place, buffer);
            }
        }
    }
}

struct Spot<'a> {
    grid: &'a SpotsGrid<'a>,
    number: u16,
    owner: Option<Side>,
}

impl Spot<'_> {
    fn highlight(&self) -> Option<Highlight> {
        self.grid.highlight.filter(|highlight| u16::from(highlight.spot) == self.number)
    }

    fn is_flashing(&self) -> bool {
        let lit = |progress: f32| progress < 1.0 && ((progress * 3.0) as u8).is_multiple_of(2);
        self.highlight().is_some_and(|h| h.stroke == Stroke::Flash && lit(h.progress))
    }

    fn style(&self, side: Side) -> Style {
        self.grid.theme.side(side).bg(self.grid.theme.tints[side]).bold()
    }

    /// The mark and the name, which is abbreviated if it must be.
    fn marked_name(&self, side: Side, width: u16) -> String {
        let name = self.grid.names[side];
        match width {
            0..=5 => format!("{}{}", mark(side), clip(name, width.saturating_sub(1).min(2))),
            _ => format!("{} {}", mark(side), short_name(name, width - 2, self.grid.names.0)),
        }
    }

    /// A side's signature, part written or part rubbed out. `whole` gives each side's in full.
    fn signature(&self, side: Side, whole: impl Fn(Side) -> String) -> (String, Style) {
        let (side, share, filler) = match self.highlight().map(|h| (h.stroke, h.progress)) {
            Some((Stroke::Write, progress)) => (side, progress, " "),
            Some((Stroke::Erase, progress @ ..0.5)) => (side.other(), 1.0 - 2.0 * progress, "░"),
            Some((Stroke::Erase, progress)) => (side, 2.0 * progress - 1.0, " "),
            _ => (side, 1.0, " "),
        };
        (part_written(&whole(side), share, filler), self.style(side))
    }

    fn boxed(&self, cell: Rect, buffer: &mut Buffer) {
        let theme = self.grid.theme;
        let colour = self.owner.map_or(theme.line(), |side| theme.side(side));
        let (border, style) = match self.highlight() {
            Some(_) if self.is_flashing() => (BorderType::Thick, theme.alarm()),
            Some(_) => (BorderType::Thick, colour),
            None => (BorderType::Rounded, colour),
        };
        let number = line(format!(" {} ", self.number), theme.text().bold());
        Block::bordered()
            .border_type(border)
            .border_style(style)
            .title(number)
            .render(cell, buffer);
        let Some(side) = self.owner else { return };
        let inside = cell.inner(Margin::new(1, 1));
        let (text, style) = if inside.width >= SIGNATURE {
            self.signature(side, |side| self.marked_name(side, inside.width))
        } else {
            // The mark moves to the top border, which leaves the whole inside for the name.
            let top = Rect { y: cell.y, height: 1, ..inside };
            line(format!(" {} ", mark(side)), colour).right_aligned().render(top, buffer);
            let names = self.grid.names;
            self.signature(side, |side| short_name(names[side], inside.width, names.0).into_owned())
        };
        buffer.set_style(inside, if self.is_flashing() { style.reversed() } else { style });
        Line::raw(text).centered().render(middle(inside, inside.width, 1), buffer);
    }

    fn tile(&self, cell: Rect, buffer: &mut Buffer) {
        let theme = self.grid.theme;
        let number = format!("{:>3}", self.number);
        let (line, style) = match self.owner {
            None => (Line::raw(number), theme.dim().bg(theme.surface)),
            Some(side) if cell.width >= NUMBERED_SIGNATURE => {
                let (text, style) =
                    self.signature(side, |side| self.marked_name(side, cell.width - 4));
                (Line::from_iter([number.not_bold(), " ".into(), text.into()]), style)
            }
            Some(side) => {
                let (text, style) = self.signature(side, |side| self.marked_name(side, cell.width));
                (Line::raw(text), style)
            }
        };
        buffer.set_style(cell, self.picked_out(style));
        line.render(cell, buffer);
    }

    fn mark(&self, cell: Rect, buffer: &mut Buffer) {
        let theme = self.grid.theme;
        let (symbol, style) =
            self.owner.map_or(("·", theme.dim()), |side| (mark(side), theme.side(side)));
        buffer.set_stringn(cell.x, cell.y, symbol, cell.area() as usize, self.picked_out(style));
    }

    /// Small spots have no border to thicken, so the one just rolled is reversed.
    fn picked_out(&self, style: Style) -> Style {
        match self.highlight() {
            Some(_) if self.is_flashing() => self.grid.theme.alarm().reversed(),
            Some(_) => style.reversed(),
            None => style,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::BySide,
        tui::widgets::testing::{drawn, theme},
    };

    /// The room that the grid has on screens of 60x20, 80x24 and 120x40.
    const SPACES: [Size; 3] = [Size::new(33, 9), Size::new(48, 11), Size::new(73, 20)];

    fn board_full_of(name: &str, spots: usize, space: Size) -> String {
        let board = vec![Some(Side::Second); spots];
        let names = BySide(["Ann", name]);
        let grid = SpotsGrid { board: &board, names, highlight: None, theme: &theme() };
        drawn(grid, space.width, space.height).join("\n")
    }

    #[test]
    fn the_computer_is_named_in_full_wherever_that_many_names_fit() {
        for (space, most) in SPACES.into_iter().zip([27, 44, 120]) {
            for spots in 1..=most {
                let text = board_full_of(COMPUTER, spots, space);
                assert_eq!(text.matches(COMPUTER).count(), spots, "{text}");
            }
        }
    }

    #[test]
    fn every_spot_has_its_mark_and_no_name_trails_off() {
        for space in SPACES {
            for spots in 1..=200 {
                let text = board_full_of("Wilhelmina Montgomery-Featherstone", spots, space);
                assert_eq!(text.matches(mark(Side::Second)).count(), spots, "{text}");
                assert!(!text.contains('…'), "{text}");
            }
        }
    }
}
