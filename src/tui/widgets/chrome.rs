//! What surrounds a screen's content: the title bar, tabs, notices and scrollbars.

use std::ops::Range;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Margin, Rect, Size,
    },
    style::Style,
    text::Span,
    widgets::{Block, Padding, Paragraph, Scrollbar, ScrollbarState, Tabs},
};

use super::Blank;
use crate::tui::{
    geometry::middle,
    painter::{Painter, Target},
    shared::Notice,
    text::{columns, fit, rows, wrapped},
};

const MOST_NOTICES: usize = 3;
const MOST_ROWS_OF_A_NOTICE: u16 = 5;
const WIDEST_PLACEHOLDER: u16 = 60;

/// Draws a screen's title and a detail in a row, and returns what is left of the row.
pub(crate) fn title_bar(painter: &mut Painter<'_>, row: Rect, title: &str, detail: &str) -> Rect {
    let theme = painter.theme;
    painter.draw(row, Block::new().style(theme.text().bg(theme.surface)));
    let row = row.inner(Margin::new(1, 0));

    let title = title.to_uppercase();
    let title_width = columns(&title) + 2;
    let detail = fit(detail, row.width.saturating_sub(title_width));
    let layout = Layout::horizontal([Length(title_width), Length(columns(&detail)), Fill(1)]);
    let [title_place, detail_place, rest] = row.layout(&layout);
    painter.draw(title_place, Span::styled(title, theme.accent()));
    painter.draw(detail_place, Span::styled(detail, theme.dim()));
    rest
}

/// Draws tabs at the right of a row. Where the row is too short, the first tabs are left out.
pub(crate) fn tabs(painter: &mut Painter<'_>, row: Rect, labels: &[&str], open: usize) {
    let theme = painter.theme;
    let titles: Vec<String> = labels.iter().map(|label| format!(" {label} ")).collect();
    let fits = |first: &usize| columns(&titles[*first..].concat()) <= row.width;
    let Some(first) = (0..titles.len()).find(fits) else { return };
    let titles = &titles[first..];

    let layout = Layout::horizontal(titles.iter().map(|title| columns(title))).flex(Flex::End);
    let places = layout.split(row);
    for (index, &place) in places.iter().enumerate() {
        painter.clickable(place, Target::Tab(first + index));
    }
    let tabs = Tabs::new(titles.iter().map(String::as_str))
        .select(open.checked_sub(first))
        .padding("", "")
        .divider("")
        .style(theme.dim())
        .highlight_style(theme.selected());
    painter.draw(places[0].union(places[places.len() - 1]), tabs);
}

/// Draws bands across the bottom of the screen, with the newest notice lowest.
pub(crate) fn notices(painter: &mut Painter<'_>, area: Rect, notices: &[Notice]) {
    let theme = painter.theme;
    let mut room = area;
    for notice in notices.iter().rev().take(MOST_NOTICES) {
        let style = if notice.is_error { theme.alarm() } else { theme.accent() };
        let text = wrapped(&notice.text, area.width.saturating_sub(2), style);
        let height = notice_rows(notice, area.width);
        let [above, band] = room.layout(&Layout::vertical([Fill(1), Length(height)]));
        let block = Block::new().padding(Padding::horizontal(1)).style(style.reversed());
        painter.draw(band, Blank(theme));
        painter.draw(band, Paragraph::new(text).block(block));
        room = above;
    }
}

/// The rows that [`notices`] takes on a screen of some width.
pub(crate) fn notices_height(notices: &[Notice], width: u16) -> u16 {
    notices.iter().rev().take(MOST_NOTICES).map(|notice| notice_rows(notice, width)).sum()
}

fn notice_rows(notice: &Notice, width: u16) -> u16 {
    let text = wrapped(&notice.text, width.saturating_sub(2), Style::new());
    rows(&text).min(MOST_ROWS_OF_A_NOTICE)
}

pub(crate) fn too_small(painter: &mut Painter<'_>, area: Rect, needed: Size) {
    let size = area.as_size();
    let text = format!("Terminal too small: {size}.\nIt needs {needed}. The game will wait.");
    message(painter, area, area.width, &text, painter.theme.accent());
}

/// Draws a short message in the middle of an area that would otherwise be empty.
pub(crate) fn placeholder(painter: &mut Painter<'_>, area: Rect, text: &str) {
    message(painter, area, area.width.min(WIDEST_PLACEHOLDER), text, painter.theme.dim());
}

fn message(painter: &mut Painter<'_>, area: Rect, width: u16, text: &str, style: Style) {
    let text = wrapped(text, width, style).centered();
    painter.draw(middle(area, width, rows(&text)), text);
}

/// Draws a thumb on a panel's right edge, if its list is longer than the rows in view.
pub(crate) fn scrollbar(
    painter: &mut Painter<'_>,
    panel: Rect,
    window: &Range<usize>,
    total: usize,
) {
    if window.len() >= total {
        return;
    }
    let mut state = ScrollbarState::new(total - window.len() + 1)
        .position(window.start)
        .viewport_content_length(window.len());
    let bar = Scrollbar::default()
        .begin_symbol(None)
        .end_symbol(None)
        .track_symbol(None)
        .thumb_style(painter.theme.dim());
    painter.draw_with(panel.inner(Margin::new(0, 1)), bar, &mut state);
}
