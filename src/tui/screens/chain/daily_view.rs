//! Drawing the day's puzzles.

use ratatui::{
    layout::{HorizontalAlignment, Rect, Size},
    text::{Line, Span},
};

use crate::{
    play::{
        GameKind, Names, PlayerName,
        games::chain::daily::{Attempt, PUZZLES, Puzzle, RIVAL},
        narrate,
    },
    rules::{BySide, Input},
    tui::{
        games::{chain::Picture, look},
        geometry::middle,
        painter::{Painter, take_bottom, take_top},
        picking::Pointer,
        text::{line, wrap},
        theme::Theme,
        widgets::{
            chrome,
            letters::{BOLD, Stencil},
        },
    },
};

#[derive(Debug)]
pub(super) struct Progress {
    pub(super) attempt: Attempt,
    pub(super) puzzles: Vec<Puzzle>,
    /// The puzzle on show, or one past the last for the score.
    pub(super) shown: usize,
    pub(super) pointer: Pointer,
}

impl Progress {
    /// To the puzzle on show.
    pub(super) fn answer(&self) -> Option<u8> {
        self.attempt.answers.get(self.shown).copied()
    }

    fn marks(&self, theme: &Theme) -> Line<'static> {
        let mark = |right| {
            if right {
                Span::styled("+ ", theme.accent())
            } else {
                Span::styled("- ", theme.alarm())
            }
        };
        let to_come = std::iter::repeat(Span::styled("· ", theme.dim()));
        self.attempt.marks(&self.puzzles).map(mark).chain(to_come).take(PUZZLES).collect()
    }
}

pub(super) fn names(player: &PlayerName) -> Names<'_> {
    BySide([player.as_str(), RIVAL])
}

pub(super) fn view(
    run: Option<(&PlayerName, &Progress)>,
    mut area: Rect,
    painter: &mut Painter<'_>,
) {
    let theme = painter.theme;
    let Some((name, progress)) = run else {
        chrome::header(painter, &mut area, "Daily", "");
        let space = Rect { y: area.y + 1, height: area.height / 5, ..area };
        return painter.draw(space, &(look(GameKind::Chain).title)(space.as_size(), theme));
    };
    let puzzle = progress.puzzles.get(progress.shown);
    let place = puzzle.map(|_| format!(" · puzzle {} of {PUZZLES}", progress.shown + 1));
    let row = chrome::header(
        painter,
        &mut area,
        "Daily",
        &format!("{}{}", progress.attempt.day, place.unwrap_or_default()),
    );
    painter.draw(row, progress.marks(theme).right_aligned());
    let Some(puzzle) = puzzle else { return score(progress, area, painter) };

    let picture = Picture { lit: Some(puzzle.best.row), ..Picture::of(puzzle.board, names(name)) };
    let (picture, text, style) = match progress.answer() {
        Some(column) => (
            Picture { pointed: Some(Input::Column(column)), swings: &puzzle.swings, ..picture },
            puzzle.verdict(column),
            if puzzle.is_solved_by(column) { theme.accent() } else { theme.alarm() },
        ),
        None => (
            Picture { pointed: progress.pointer.0, ..picture },
            format!(
                "You are ●, joining top to bottom. Which spot in row {} is best?",
                puzzle.best.row + 1
            ),
            theme.accent(),
        ),
    };
    let rows = (2 + area.height / 32).max(wrap(&text, area.width).len() as u16);
    let words = take_bottom(&mut area, rows);
    if progress.answer().is_some() {
        picture.draw(painter, area)
    } else {
        picture.offer(painter, area)
    }
    painter.prose(words, &text, style, HorizontalAlignment::Center);
}

fn score(progress: &Progress, area: Rect, painter: &mut Painter<'_>) {
    let (theme, Progress { attempt, puzzles, .. }) = (painter.theme, progress);
    let score = attempt.score(puzzles);
    let space = Size::new(area.width * 3 / 4, area.height.saturating_sub(10).min(16));
    let figure = Stencil::text(BOLD, &format!("{score} OF {PUZZLES}")).glowing(space, theme);
    let mut block = middle(area, area.width, figure.rows() + 10);
    painter.draw(take_top(&mut block, figure.rows() + 1), &figure);
    painter.centre(
        take_top(&mut block, 1),
        line(format!("{score} of {PUZZLES} right"), theme.text().bold()),
    );
    let streak = format!(
        "Streak: {}. It counts puzzles begun on their own day.",
        narrate::count(attempt.streak, "day")
    );
    painter.centre(take_top(&mut block, 2), line(streak, theme.text()));
    let inside =
        painter.panel(middle(take_top(&mut block, 3), 56, 3), "To share, with no spoilers");
    painter.centre(inside, line(attempt.line_to_share(puzzles), theme.accent()));
    painter.centre(
        take_top(&mut block, 2),
        line("Hold Shift to select it with the mouse.", theme.dim()),
    );
    painter.centre(block, line("There are five new puzzles every day.", theme.text()));
}
