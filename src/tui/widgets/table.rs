//! ratatui's `Table`, with text that is cut to its column with an ellipsis, and rows that can be
//! clicked.

use ratatui::{
    layout::{Constraint, HorizontalAlignment, Layout, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Row, Table},
};

use super::ColourBlock;
use crate::tui::{Painter, Target, fit_name};

pub(crate) struct Column {
    heading: String,
    width: Constraint,
    alignment: HorizontalAlignment,
    holds_names: bool,
}

impl Column {
    /// A column that ends with a space. A width of 0 hides a column.
    pub(crate) fn left(heading: impl Into<String>, width: u16) -> Self {
        Self {
            heading: heading.into(),
            width: Constraint::Length(width),
            alignment: HorizontalAlignment::Left,
            holds_names: false,
        }
    }

    pub(crate) fn right(heading: impl Into<String>, width: u16) -> Self {
        Self { alignment: HorizontalAlignment::Right, ..Self::left(heading, width) }
    }

    /// A column that takes what the others leave.
    pub(crate) fn rest(heading: impl Into<String>) -> Self {
        Self { width: Constraint::Fill(1), ..Self::left(heading, 0) }
    }

    /// Says that the column holds people's names, which are cut so that they still differ.
    pub(crate) fn of_names(self) -> Self {
        Self { holds_names: true, ..self }
    }

    /// Text that is aligned and cut to this column, once its width is known. `names` are all that
    /// the table shows.
    fn cell(&self, span: &Span<'_>, width: u16, names: &[String]) -> Line<'static> {
        let gap = if self.alignment == HorizontalAlignment::Left { 1 } else { 0 };
        let others = names.iter().map(String::as_str).filter(|_| self.holds_names);
        let text = fit_name(&span.content, width.saturating_sub(gap), others).into_owned();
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
    let entries: Vec<Entry<'_>> = entries.into_iter().take(area.height.into()).collect();
    let names = names_in(columns, &entries);
    draw_rows(painter, area, columns, pitch, entries, &names);
}

fn names_in(columns: &[Column], entries: &[Entry<'_>]) -> Vec<String> {
    let cells = entries.iter().flat_map(|entry| entry.cells.iter().zip(columns));
    cells.filter(|(_, column)| column.holds_names).map(|(cell, _)| cell.to_string()).collect()
}

fn draw_rows(
    painter: &mut Painter<'_>,
    area: Rect,
    columns: &[Column],
    pitch: u16,
    entries: Vec<Entry<'_>>,
    names: &[String],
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
        let cells = cells.map(|((span, column), &width)| column.cell(span, width, names));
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
    let entries: Vec<Entry<'_>> = entries.into_iter().take(area.height.into()).collect();
    let names = names_in(columns, &entries);
    for (entry, top) in entries.into_iter().zip(area.rows().skip(1).step_by(height.into())) {
        let place = Rect { height, ..top };
        painter.draw(place, ColourBlock(painter.theme.surface));
        if let Some(item) = entry.item {
            painter.clickable(place, Target::Row(item));
        }
        draw_rows(painter, ColourBlock::text_row(place), &unheaded, 1, vec![entry], &names);
    }
}
