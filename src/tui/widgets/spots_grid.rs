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
    play::Names,
    rules::Side,
    tui::{
        geometry::middle,
        text::{clip, columns, fit, line},
        theme::{Theme, mark},
    },
};

/// The room for a row's first number, on a board of bare marks.
const LABEL: u16 = 4;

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
    fn choose(spots: u16, space: Size) -> Self {
        let share = |columns: u16| (space.width / columns, space.height / spots.div_ceil(columns));
        let ragged = |columns: u16| (columns - spots % columns) % columns;
        let best = |form, least: (u16, u16), merit: &dyn Fn(u16, u16) -> u16| {
            let fits = |&columns: &u16| share(columns).0 >= least.0 && share(columns).1 >= least.1;
            let rank = |&columns: &u16| {
                let (width, height) = share(columns);
                (
                    merit(width, height) * if ragged(columns) == 0 { 5 } else { 4 },
                    spots - ragged(columns),
                )
            };
            let columns = (1..=spots).filter(fits).max_by_key(rank)?;
            let (width, height) = share(columns);
            let pitch = match form {
                Form::Boxes => {
                    let height = height.min(width / 2).clamp(3, 17);
                    Size::new(width.min(6 * height + 4), height - (1 - height % 2))
                }
                _ => Size::new(width.min(18), height.min(2)),
            };
            Some(Self { form, columns, pitch })
        };
        let marks = || {
            let room = space.width.saturating_sub(LABEL).max(1);
            let fits = |&(columns, width): &(u16, u16)| {
                columns * width <= room && spots.div_ceil(columns) <= space.height
            };
            let tidy = [(10, 3), (20, 3), (10, 2), (20, 2), (25, 2), (20, 1), (25, 1)];
            let (columns, width) = tidy.into_iter().find(fits).unwrap_or((room, 1));
            Self {
                form: Form::Marks,
                columns,
                pitch: Size::new(width, share(columns).1.clamp(1, 2)),
            }
        };
        best(Form::Boxes, (9, 3), &|width, height| width.min(4 * height))
            .or_else(|| {
                best(Form::Tiles, (4, 1), &|width, height| width.min(14) + 2 * height.min(2))
            })
            .unwrap_or_else(marks)
    }
}

impl Widget for SpotsGrid<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let spots = self.board.len() as u16;
        let Plan { form, columns, pitch } = Plan::choose(spots, area.as_size());
        let label = if form == Form::Marks { LABEL } else { 0 };
        let gap = Size::new(
            u16::from(pitch.width > 1),
            if form == Form::Boxes { 0 } else { pitch.height - 1 },
        );
        let width = label + columns.min(spots) * pitch.width - gap.width;
        let height = spots.div_ceil(columns) * pitch.height - gap.height;
        let [labels, grid] =
            middle(area, width, height).layout(&Layout::horizontal([Length(label), Fill(1)]));
        for (index, &owner) in (0..spots).zip(self.board) {
            let (x, y) = (index % columns * pitch.width, index / columns * pitch.height);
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

    /// The mark and as much of the name as fits, part written or part rubbed out.
    fn signature(&self, side: Side, width: u16) -> (String, Style) {
        let whole = |side: Side| match (self.grid.names[side], width) {
            (name, 0..=5) => {
                format!("{}{}", mark(side), clip(name, width.saturating_sub(1).min(2)))
            }
            (name, _) => format!("{} {}", mark(side), fit(name, width - 2)),
        };
        let (side, share, filler) = match self.highlight().map(|h| (h.stroke, h.progress)) {
            Some((Stroke::Write, progress)) => (side, progress, " "),
            Some((Stroke::Erase, progress @ ..0.5)) => (side.other(), 1.0 - 2.0 * progress, "░"),
            Some((Stroke::Erase, progress)) => (side, 2.0 * progress - 1.0, " "),
            _ => (side, 1.0, " "),
        };
        let text = whole(side);
        let written = clip(&text, (f32::from(columns(&text)) * share).ceil() as u16);
        let rest = filler.repeat((columns(&text) - columns(written)).into());
        (format!("{written}{rest}"), self.style(side))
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
        let (text, style) = self.signature(side, inside.width);
        buffer.set_style(inside, if self.is_flashing() { style.reversed() } else { style });
        Line::raw(text).centered().render(middle(inside, inside.width, 1), buffer);
    }

    fn tile(&self, cell: Rect, buffer: &mut Buffer) {
        let theme = self.grid.theme;
        let number = format!("{:>3}", self.number);
        let (line, style) = match self.owner {
            None => (Line::raw(number), theme.dim().bg(theme.surface)),
            Some(side) if cell.width >= 9 => {
                let (text, style) = self.signature(side, cell.width - 4);
                (Line::from_iter([number.not_bold(), " ".into(), text.into()]), style)
            }
            Some(side) => {
                let (text, style) = self.signature(side, cell.width);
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
