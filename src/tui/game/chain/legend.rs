//! The words that say what the figures and the marks on an answered board mean.

use ratatui::{
    layout::Size,
    text::{Span, Text},
};

use super::{room_for_hexagons, tile::hollow_mark};
use crate::{
    play::{GameKind, games::chain::coach::Explanation},
    tui::{Theme, columns, line, rows},
};

/// Adds the legend to the coach's words, which share `room` with the board. Where a line of its own
/// would cost the board its hexagons, as much of it as fits goes on their last line.
pub(crate) fn with_legend(
    mut words: Text<'static>,
    explanation: &Explanation,
    room: Size,
    theme: &Theme,
) -> Text<'static> {
    let unit = GameKind::Chain.unit_of_cost();
    let marks = explanation.marks().map(|(side, what)| format!(" {}: {what}.", hollow_mark(side)));
    let marks = marks.unwrap_or_default();
    let forms = [
        format!("Figures: {unit} lost against the best spot.{marks}"),
        format!("Figures: {unit} lost.{marks}"),
        format!("Figures: {unit} lost."),
    ];
    let fitting = |width: u16| forms.iter().find(|form| columns(form) <= width);

    let board_rows = room_for_hexagons(explanation.board.rows()).height;
    let has_no_row_to_spare = board_rows + rows(&words) == room.height;
    if has_no_row_to_spare
        && let Some(last) = words.lines.last_mut()
        && let Some(legend) = fitting(room.width.saturating_sub(last.width() as u16 + 1))
    {
        last.push_span(Span::styled(format!(" {legend}"), theme.dim()));
    } else if let Some(legend) = fitting(room.width) {
        words.push_line(line(legend.clone(), theme.dim()));
    }
    words
}
