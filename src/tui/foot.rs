//! The rows under a screen. A terminal has the footer there. A page has buttons instead, and keeps
//! the rows for notices. Either shows a tournament's clock.

use std::time::Duration;

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use super::{
    Legend, Painter, SMALLEST, Shared, animation, columns, is_upright, line,
    widgets::{Notices, footer},
};
use crate::{
    play::narrate,
    service::{Progress, Role},
};

/// The running tournament. The host's screen has a clock of its own.
fn tournament(shared: &Shared) -> Option<&Progress> {
    shared.room.running().filter(|_| shared.role == Role::Guest)
}

/// Such as "4:05 left, hard stop in 5:05".
fn clock(shared: &Shared) -> Option<String> {
    let tournament = tournament(shared)?;
    let mut parts = Vec::new();
    parts.push(match tournament.time_left {
        Duration::ZERO => "time is up".to_owned(),
        time => format!("{} left", narrate::clock(time)),
    });
    if let Some(time) = tournament.time_to_stop {
        parts.push(format!("hard stop in {}", narrate::clock(time)));
    }
    Some(parts.join(", "))
}

/// When the clock will next show another second.
pub(super) fn next_tick(shared: &Shared) -> Option<Duration> {
    let tournament = tournament(shared).filter(|tournament| tournament.is_clock_running)?;
    animation::next_second(tournament.countdown()?)
}

pub(super) fn height(shared: &Shared) -> u16 {
    if !shared.is_page() {
        return 1;
    }
    // Rows are kept for the usual notice, so that a board stays still when one comes.
    let clock_rows = u16::from(tournament(shared).is_some());
    let kept_rows = if is_upright(shared.size.into()) { 2 + clock_rows } else { 1 };
    let needed_rows = Notices::height(&shared.notices, shared.size.width) + clock_rows;
    let most_rows = shared.size.height.saturating_sub(SMALLEST.height) + 1;
    kept_rows.max(needed_rows).min(most_rows)
}

/// Draws a terminal's footer, with any clock at its right end.
pub(super) fn draw_footer(
    shared: &Shared,
    legend: &Legend,
    offers_help: bool,
    row: Rect,
    painter: &mut Painter<'_>,
) {
    let clock = clock(shared).map(|clock| format!(" {clock} ")).unwrap_or_default();
    let [keys, clock_area] = row.layout(&Layout::horizontal([Fill(1), Length(columns(&clock))]));
    footer::draw(painter, keys, legend, offers_help);
    painter.draw(clock_area, line(clock, painter.theme.text().bold().reversed()));
}

/// Draws any clock in a page's last row, and returns the area above it.
pub(super) fn draw_clock_row(shared: &Shared, page: Rect, painter: &mut Painter<'_>) -> Rect {
    let Some(clock) = clock(shared) else { return page };
    let [above, row] = page.layout(&Layout::vertical([Fill(1), Length(1)]));
    let words = format!(" Tournament: {clock} ");
    painter.draw(row, line(words, painter.theme.text().bold().reversed()).centered());
    above
}
