//! ratatui's `Table`, with text that is cut to its column with an ellipsis, and rows that can be
//! clicked.

use ratatui::{
    layout::{Constraint, HorizontalAlignment, Layout, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Row, Table},
};

use crate::tui::{
    painter::{Painter, Target},
    text::fit,
};

pub(crate) struct Column {
    heading: String,
    width: Constraint,
    alignment: HorizontalAlignment,
}

impl Column {
    /// It ends with a space. A width of 0 hides it.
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

    /// It takes what the others leave.
    pub(crate) fn rest(heading: impl Into<String>) -> Self {
        Self { width: Constraint::Fill(1), ..Self::left(heading, 0) }
    }
}

pub(crate) struct Entry<'a> {
    pub(crate) cells: Vec<Span<'a>>,
    pub(crate) style: Style,
    /// The item that a click on it is.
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
    let row = |cells: Vec<Span<'_>>, style: Style| {
        let cell = |((span, column), place): ((Span<'_>, &Column), &Rect)| {
            let gap = u16::from(column.alignment == HorizontalAlignment::Left);
            let text = fit(&span.content, place.width.saturating_sub(gap)).into_owned();
            Line::from(Span::styled(text, span.style)).alignment(column.alignment)
        };
        Row::new(cells.into_iter().zip(columns).zip(places.iter()).map(cell))
            .style(style)
            .bottom_margin(pitch - 1)
    };
    let has_headings = columns.iter().any(|column| !column.heading.is_empty());
    let headings = has_headings.then(|| Entry {
        cells: columns.iter().map(|column| column.heading.clone().into()).collect(),
        style: painter.theme.dim(),
        item: None,
    });
    let mut rows = Vec::new();
    for (entry, place) in headings.into_iter().chain(entries).zip(area.rows().step_by(pitch.into()))
    {
        entry.item.into_iter().for_each(|item| painter.clickable(place, Target::Row(item)));
        rows.push(row(entry.cells, entry.style));
    }
    painter.draw(area, Table::new(rows, places.iter().map(|place| place.width)).column_spacing(0));
}
