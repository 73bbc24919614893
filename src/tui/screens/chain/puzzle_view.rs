//! One puzzle on screen, for the daily, a run and the lessons alike.

use ratatui::{
    layout::{Rect, Size},
    text::Text,
};

use crate::{
    play::games::chain::{
        coach::Route,
        goal,
        puzzle::{Puzzle, Verdict},
    },
    rules::Input,
    tui::{
        Context, Painter, Pick, Pointer, Theme,
        game::chain::{Picture, with_legend},
        geometry::board_and_caption,
        text,
        theme::mark,
        wrapped,
    },
};

pub(super) struct PuzzleView<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) player: &'a str,
    pub(super) question: &'a str,
    /// What the question picks out on the board.
    pub(super) example: Option<&'a Route>,
    pub(super) pointer: Pointer,
    /// The verdict replaces the question, and shows the answer on the board.
    pub(super) verdict: Option<&'a Verdict>,
}

/// What a puzzle asks, unless it has a question of its own.
pub(super) fn question(puzzle: &Puzzle) -> String {
    let side = puzzle.mover;
    let row = puzzle.row + 1;
    format!("You are {}, joining {}. Which spot in row {row} is best?", mark(side), goal(side))
}

/// Returns the column that a key or a click has chosen, if it has chosen one.
pub(super) fn pick<M: Send + 'static>(
    pointer: &mut Pointer,
    pick: Pick,
    puzzle: &Puzzle,
    player: &str,
    cx: &mut Context<'_, M>,
) -> Option<u8> {
    match pointer.apply(pick, &puzzle.game(), puzzle.names(player)) {
        Ok(choice) => choice?.decision_code(),
        Err(advice) => {
            cx.inform(advice);
            None
        }
    }
}

impl PuzzleView<'_> {
    pub(super) fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let caption = self.caption(Size::new(area.width.min(110), area.height), painter.theme);
        let [board, words] = board_and_caption(area, text::rows(&caption));
        painter.draw(words, caption.centered());

        let Puzzle { board: grid, row, .. } = *self.puzzle;
        let picture =
            Picture { lit: Some(row), ..Picture::of(grid, self.puzzle.names(self.player)) };
        let Some(verdict) = self.verdict else {
            return Picture { pointed: self.pointer.0, route: self.example, ..picture }
                .offer(painter, board);
        };
        let answer = Picture {
            pointed: Some(Input::Column(verdict.column)),
            values: &self.puzzle.values(),
            route: verdict.explanation.route.as_ref(),
            ..picture
        };
        // A tap here does nothing, so that steady taps on the board cannot run through the puzzles.
        answer.draw(painter.buffer, painter.theme, board);
    }

    fn caption(&self, room: Size, theme: &Theme) -> Text<'static> {
        let Some(Verdict { is_right, headline, why, explanation, .. }) = self.verdict else {
            return wrapped(self.question, room.width, theme.text().bold());
        };
        let style = if *is_right { theme.accent() } else { theme.alarm() };
        let words = text::headed((headline, style), (why, theme.text()), room.width);
        with_legend(words, explanation, room, theme)
    }
}
