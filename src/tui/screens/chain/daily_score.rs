//! Drawing the score of a day's puzzles.

use std::time::Duration;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Rect, Size,
    },
    text::{Line, Span},
    widgets::Block,
};

use crate::{
    play::{
        games::chain::{
            daily::{self, Attempt, PUZZLES},
            puzzle::Puzzle,
        },
        narrate,
    },
    tui::{
        Key, Painter, Target, Theme, line, middle,
        widgets::{BOLD, Confetti, Stencil},
    },
};

/// A sign for each puzzle: right, wrong or still to come. `gap` goes between them.
pub(super) fn strip(marks: &[bool], gap: &'static str, theme: &Theme) -> Line<'static> {
    let mut line = Line::default();
    for index in 0..PUZZLES {
        if index > 0 {
            line.push_span(gap);
        }
        line.push_span(match marks.get(index) {
            Some(true) => Span::styled("■", theme.accent()),
            Some(false) => Span::styled("x", theme.alarm()),
            None => Span::styled("·", theme.dim()),
        });
    }
    line
}

fn countdown(left: Duration) -> String {
    let minutes = left.as_secs().div_ceil(60);
    match minutes / 60 {
        0 => format!("New puzzles in {}.", narrate::count(minutes, "minute")),
        hours => format!("New puzzles in {hours} h {} min.", minutes % 60),
    }
}

/// `time_to_next` is `None` once the next puzzles are out.
pub(super) fn page(
    painter: &mut Painter<'_>,
    area: Rect,
    attempt: &Attempt,
    puzzles: &[Puzzle],
    time_to_next: Option<Duration>,
) {
    let theme = painter.theme;
    let score = attempt.score(puzzles);
    let grid_rows = (area.height / 5 + 1).min(area.width / 14) | 1;
    let gap = (area.height / 20).min(2);
    let room =
        Size::new(area.width * 3 / 4, area.height.saturating_sub(grid_rows + 8 + 3 * gap).min(14));
    let figure = Stencil::text(BOLD, &format!("{score}  OF  {PUZZLES}")).glowing(room, theme);
    let parts =
        Layout::vertical([figure.rows(), grid_rows, 2, 3]).spacing(gap.max(1)).flex(Flex::Center);
    let [figure_area, grid_area, summary_area, share_area] = area.layout(&parts);

    if score == PUZZLES {
        painter.draw(figure_area, Confetti { fall: None, theme });
    }
    painter.draw(figure_area, &figure);
    grid(painter, grid_area, &daily::marks(puzzles, &attempt.answers));

    let [streak_row, next_row] = summary_area.layout(&Layout::vertical([Length(1), Fill(1)]));
    let streak =
        format!("{score} of {PUZZLES} right. Streak: {}.", narrate::count(attempt.streak, "day"));
    painter.draw(streak_row, line(streak, theme.text().bold()).centered());
    let next = match time_to_next {
        Some(left) => countdown(left),
        None if painter.is_page() => "Today's puzzles are out.".to_owned(),
        None => "Today's puzzles are out. Press d for them.".to_owned(),
    };
    painter.draw(next_row, line(next, theme.text()).centered());
    if time_to_next.is_none() {
        painter.clickable(next_row, Target::Key(Key::Char('d')));
    }

    let panel = middle(share_area, 56, 3);
    let how = if painter.is_page() { "tap" } else { "press c" };
    let block = theme.panel(format!("To share, with no spoilers: {how} to copy"));
    let inside = block.inner(panel);
    painter.draw(panel, block);
    painter.draw(inside, line(attempt.line_to_share(puzzles, ['+', '-']), theme.dim()).centered());
    painter.clickable(panel, Target::Key(Key::Char('c')));
}

/// Draws a coloured square for each puzzle. A click on one opens that puzzle again.
fn grid(painter: &mut Painter<'_>, area: Rect, marks: &[bool]) {
    let theme = painter.theme;
    let width = (2 * area.height + 1).max(8);
    let squares: [Rect; PUZZLES] =
        area.layout(&Layout::horizontal([width; PUZZLES]).spacing(2).flex(Flex::Center));
    for ((digit, &is_right), square) in ('1'..).zip(marks).zip(squares) {
        let (style, word) =
            if is_right { (theme.accent(), "right") } else { (theme.alarm(), "missed") };
        painter.draw(square, Block::new().style(style.reversed()));
        painter.draw(square, Line::raw(format!(" {digit}")));
        painter.draw(middle(square, square.width, 1), Line::raw(word).centered());
        painter.clickable(square, Target::Key(Key::Char(digit)));
    }
}
