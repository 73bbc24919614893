//! Drawing the day's puzzles.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    text::{Line, Span, Text},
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
        painter::Painter,
        picking::Pointer,
        text::{self, line},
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
    /// The answer given to the puzzle on show.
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

pub(super) fn view(run: Option<(&PlayerName, &Progress)>, area: Rect, painter: &mut Painter<'_>) {
    let theme = painter.theme;
    let [header, body] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
    let Some((name, progress)) = run else {
        chrome::title_bar(painter, header, "Daily", "");
        let [_gap, title_area] =
            body.layout(&Layout::vertical([Length(1), Length(body.height / 5)]));
        let title = (look(GameKind::Chain).title)(title_area.as_size(), theme);
        return painter.draw(title_area, &title);
    };
    let puzzle = progress.puzzles.get(progress.shown);
    let day = progress.attempt.day;
    let detail = match puzzle {
        Some(_) => format!("{day} · puzzle {} of {PUZZLES}", progress.shown + 1),
        None => day.to_string(),
    };
    let beside_title = chrome::title_bar(painter, header, "Daily", &detail);
    painter.draw(beside_title, progress.marks(theme).right_aligned());
    match puzzle {
        Some(puzzle) => draw_puzzle(painter, body, name, progress, puzzle),
        None => draw_score(painter, body, progress),
    }
}

fn draw_puzzle(
    painter: &mut Painter<'_>,
    area: Rect,
    name: &PlayerName,
    progress: &Progress,
    puzzle: &Puzzle,
) {
    let theme = painter.theme;
    let caption = caption(puzzle, progress.answer(), area.width, theme);
    let caption_rows = text::rows(&caption).max(2 + area.height / 32);
    let [board, caption_area] = area.layout(&Layout::vertical([Fill(1), Length(caption_rows)]));

    let mut picture =
        Picture { lit: Some(puzzle.best.row), ..Picture::of(puzzle.board, names(name)) };
    if let Some(column) = progress.answer() {
        picture.pointed = Some(Input::Column(column));
        picture.swings = &puzzle.swings;
        picture.draw(painter, board);
    } else {
        picture.pointed = progress.pointer.0;
        picture.offer(painter, board);
    }
    painter.draw(caption_area, caption.centered());
}

/// The puzzle's question, or the verdict once it has an answer.
fn caption(puzzle: &Puzzle, answer: Option<u8>, width: u16, theme: &Theme) -> Text<'static> {
    let Some(column) = answer else {
        let row = puzzle.best.row + 1;
        let question =
            format!("You are ●, joining top to bottom. Which spot in row {row} is best?");
        return text::wrapped(&question, width, theme.accent());
    };
    let style = if puzzle.is_solved_by(column) { theme.accent() } else { theme.alarm() };
    text::wrapped(&puzzle.verdict(column), width, style)
}

fn draw_score(painter: &mut Painter<'_>, area: Rect, progress: &Progress) {
    let theme = painter.theme;
    let Progress { attempt, puzzles, .. } = progress;
    let score = attempt.score(puzzles);
    let space = Size::new(area.width * 3 / 4, area.height.saturating_sub(10).min(16));
    let figure = Stencil::text(BOLD, &format!("{score} OF {PUZZLES}")).glowing(space, theme);
    let content = middle(area, area.width, figure.rows() + 10);
    let [figure_area, summary_area, share_area, notes_area] = content.layout(&Layout::vertical([
        Length(figure.rows() + 1),
        Length(3),
        Length(3),
        Fill(1),
    ]));
    painter.draw(figure_area, &figure);

    let days = narrate::count(attempt.streak, "day");
    let summary = Text::from(vec![
        line(format!("{score} of {PUZZLES} right"), theme.text().bold()),
        line(format!("Streak: {days}. It counts puzzles begun on their own day."), theme.text()),
    ]);
    painter.draw(summary_area, summary.centered());

    let panel = middle(share_area, 56, 3);
    let block = theme.panel("To share, with no spoilers");
    let inside = block.inner(panel);
    painter.draw(panel, block);
    painter.draw(inside, line(attempt.line_to_share(puzzles), theme.accent()).centered());

    let notes = Text::from(vec![
        line("Hold Shift to select it with the mouse.", theme.dim()),
        Line::default(),
        line("There are five new puzzles every day.", theme.text()),
    ]);
    painter.draw(notes_area, notes.centered());
}
