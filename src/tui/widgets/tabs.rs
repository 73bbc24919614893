//! Tabs that can be clicked.

use ratatui::{
    layout::{Flex, Layout, Rect},
    widgets::Tabs,
};

use crate::tui::{Painter, Target, columns};

/// Draws tabs at the right of a row. Where the row is too short, the first tabs are left out.
pub(crate) fn draw(painter: &mut Painter<'_>, row: Rect, labels: &[&str], open: usize) {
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
