//! The host's list of people: who is here, who is not, and who waits to be let in.

use ratatui::{layout::Rect, widgets::Block};

use crate::{
    play::PlayerName,
    service::{Attendance, RoomView},
    tui::{
        Cursor, Painter, Target, columns, fit_name, geometry::in_columns, line,
        widgets::Placeholder,
    },
};

/// The columns that one person takes in the list.
const PERSON_WIDTH: u16 = 24;

pub(super) struct Row<'a> {
    pub(super) name: &'a PlayerName,
    pub(super) attendance: Attendance<'a>,
    /// What the wall shows. A name that is unapproved or removed is not shown.
    label: String,
}

pub(super) fn rows(room: &RoomView, with_absent: bool) -> Vec<Row<'_>> {
    let row = |(name, attendance)| {
        let label = match attendance {
            Attendance::AwaitingApproval => "A new name".to_owned(),
            _ => room.shown_name(name).to_string(),
        };
        Row { name, attendance, label }
    };
    let is_shown = |row: &Row<'_>| {
        with_absent || !matches!(row.attendance, Attendance::Away | Attendance::Hosts)
    };
    room.register().map(row).filter(is_shown).collect()
}

/// Draws the people in columns, a page at a time.
pub(super) fn panel(
    painter: &mut Painter<'_>,
    area: Rect,
    title: &str,
    rows: &[Row<'_>],
    cursor: Cursor,
) {
    let theme = painter.theme;
    let inside = theme.panel("").inner(area);
    let places = in_columns(inside, PERSON_WIDTH, rows.len());
    let page_size = places.len().max(1);
    let page = cursor.0 / page_size;
    let title = match rows.len().div_ceil(page_size) {
        0 | 1 => title.to_owned(),
        pages => format!("{title} · page {} of {pages}", page + 1),
    };
    painter.draw(area, theme.panel(title));
    if rows.is_empty() {
        return painter.draw(inside, Placeholder("Nobody yet.", theme.dim()));
    }

    let shown = rows.iter().enumerate().skip(page * page_size);
    for ((index, row), place) in shown.zip(places) {
        let (status, name_style, status_style) = match row.attendance {
            Attendance::AwaitingApproval => ("waits".to_owned(), theme.accent(), theme.accent()),
            Attendance::AwaitingHandover => {
                ("asked for".to_owned(), theme.accent(), theme.accent())
            }
            Attendance::Hosts => (row.attendance.words(), theme.dim(), theme.dim()),
            Attendance::Here(person) => (person.status(None), theme.text().bold(), theme.dim()),
            Attendance::Away => (row.attendance.words(), theme.dim(), theme.alarm()),
            Attendance::Removed => (String::new(), theme.alarm(), theme.alarm()),
        };
        let name_width = place.width.saturating_sub(columns(&status) + 1);
        let name = fit_name(&row.label, name_width, rows.iter().map(|row| row.label.as_str()));
        painter.draw(place, line(name, name_style));
        painter.draw(place, line(status, status_style).right_aligned());
        if index == cursor.0 {
            painter.draw(place, Block::new().style(theme.selected()));
        }
        painter.clickable(place, Target::Row(index));
    }
}
