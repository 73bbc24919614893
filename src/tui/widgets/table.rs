//! ratatui's `Table`, with text that is cut to its column with an ellipsis, and rows that can be
//! clicked.

use ratatui::{
    layout::{Constraint, HorizontalAlignment, Layout, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Row, Table},
};

use super::ColourBlock;
use crate::tui::{Painter, Target, fit};

pub(crate) struct Column {
    heading: String,
    width: Constraint,
    alignment: HorizontalAlignment,
}

impl Column {
    /// A column that ends with a space. A width of 0 hides a column.
    pub(crate) fn left(heading: impl Into<String>, width: u16) -> Self {
        Self {
            heading: heading.into(),
            width: Constraint::Length(width),
            alignment: HorizontalAlignment::Left,
        }
    }

    pub(crate) fn right(heading: impl Into<String>, width: u16) -> Self {
        Self { alignment: HorizontalAlignment::Right, ..Self::left(heading, width) }
    }

    /// A column that takes what the others leave.
    pub(crate) fn rest(heading: impl Into<String>) -> Self {
        Self { width: Constraint::Fill(1), ..Self::left(heading, 0) }
    }

    /// Text that is aligned and cut to this column, once its width is known.
    fn cell(&self, span: &Span<'_>, width: u16) -> Line<'static> {
        let gap = if self.alignment == HorizontalAlignment::Left { 1 } else { 0 };
        let text = fit(&span.content, width.saturating_sub(gap)).into_owned();
        Line::from(Span::styled(text, span.style)).alignment(self.alignment)
    }
}

pub(crate) struct Entry<'a> {
    pub(crate) cells: Vec<Span<'a>>,
    pub(crate) style: Style,
    /// The number that a click on this row reports, if it can be clicked.
    pub(crate) item: Option<usize>,
}

/// `pitch` is the rows from one entry to the next. Columns with no headings get no row for them.
pub(crate) fn draw<'a>(
    painter: &mut Painter<'_>,
    area: Rect,
    columns: &[Column],
    pitch: u16,
    entries: impl IntoIterator<Item = Entry<'a>>,
) {
    let places = Layout::horizontal(columns.iter().map(|column| column.width)).split(area);
    let widths: Vec<u16> = places.iter().map(|place| place.width).collect();
    let has_headings = columns.iter().any(|column| !column.heading.is_empty());
    let headings = has_headings.then(|| Entry {
        cells: columns.iter().map(|column| column.heading.clone().into()).collect(),
        style: painter.theme.dim(),
        item: None,
    });
    let mut rows = Vec::new();
    let entries = headings.into_iter().chain(entries);
    for (entry, place) in entries.zip(area.rows().step_by(pitch.into())) {
        if let Some(item) = entry.item {
            painter.clickable(place, Target::Row(item));
        }
        let cells = entry.cells.iter().zip(columns).zip(&widths);
        let cells = cells.map(|((span, column), &width)| column.cell(span, width));
        rows.push(Row::new(cells).style(entry.style).bottom_margin(pitch - 1));
    }
    painter.draw(area, Table::new(rows, widths).column_spacing(0));
}

/// Draws a row of headings, and then entries that are each high enough to be tapped.
pub(crate) fn draw_tall<'a>(
    painter: &mut Painter<'_>,
    area: Rect,
    columns: &[Column],
    entries: impl IntoIterator<Item = Entry<'a>>,
) {
    let height = painter.target_rows();
    if height == 1 {
        return draw(painter, area, columns, 1, entries);
    }
    draw(painter, area, columns, 1, []);
    let unheaded: Vec<Column> =
        columns.iter().map(|column| Column { heading: String::new(), ..*column }).collect();
    for (entry, top) in entries.into_iter().zip(area.rows().skip(1).step_by(height.into())) {
        let place = Rect { height, ..top };
        painter.draw(place, ColourBlock(painter.theme.surface));
        if let Some(item) = entry.item {
            painter.clickable(place, Target::Row(item));
        }
        draw(painter, ColourBlock::text_row(place), &unheaded, 1, [entry]);
    }
}
