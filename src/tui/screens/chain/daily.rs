//! A day's puzzles: each with its answer, and then the score.

use std::time::Duration;

use jiff::civil::Date;
use ratatui::layout::Rect;

use super::{
    daily_score,
    puzzle_view::{self, PuzzleView},
};
use crate::{
    data::Error,
    play::{
        Activity, GameKind,
        games::chain::{
            daily::{self, Attempt, PUZZLES},
            puzzle::{Puzzle, Verdict},
        },
    },
    service::Proof,
    tui::{
        Asking, BACK, ButtonKind, Context, Key, Keymap, Lane, Painter, Pick, Pointer, Puzzles,
        Route, SPACE, ScreenEvent, Shared, Timer, Update, View, game, header_and_body,
        widgets::TitleBar,
    },
};

#[derive(Debug)]
pub(crate) struct Daily {
    proof: Proof,
    /// The day that was asked for, or `None` for today.
    pub(crate) day: Option<Date>,
    /// The player's answers so far, once they have been fetched.
    attempt: Option<Attempt>,
    puzzles: Vec<Puzzle>,
    /// The puzzle on show, or one past the last for the score.
    shown: usize,
    /// The verdict on the puzzle on show, if it has been answered.
    verdict: Option<Verdict>,
    pointer: Pointer,
    /// An answer is on its way to the store, and is not judged until it is there.
    is_saving: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Pick(Pick),
    Show(usize),
    Copy,
    GoTo(Puzzles),
    Back,
    Shown,
    Ready(Attempt, Vec<Puzzle>),
    /// An answer has been to the store, and this is how that went.
    Answered {
        sent: Attempt,
        stored: Result<Attempt, Error>,
    },
}

impl Daily {
    pub(crate) fn new(proof: Proof, day: Option<Date>) -> Self {
        Self {
            proof,
            day,
            attempt: None,
            puzzles: Vec::new(),
            shown: 0,
            verdict: None,
            pointer: Pointer::default(),
            is_saving: false,
        }
    }

    /// Whether these were today's puzzles when they were opened, and midnight has passed since.
    fn is_stale(&self, shared: &Shared) -> bool {
        let days = self.attempt.as_ref().zip(shared.today);
        self.day.is_none() && days.is_some_and(|(attempt, today)| attempt.day != today.date)
    }

    fn show(&mut self, index: usize) {
        let answer = self.attempt.as_ref().and_then(|attempt| attempt.answers.get(index));
        let answered = self.puzzles.get(index).zip(answer);
        self.verdict = answered.and_then(|(puzzle, &column)| puzzle.judge(column));
        self.shown = index;
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_, Msg>) {
        let player = self.proof.name().as_str();
        if !self.is_saving
            && let Some(puzzle) = self.puzzles.get(self.shown)
            && let Some(column) = puzzle_view::pick(&mut self.pointer, pick, puzzle, player, cx)
            && let Some(mut attempt) = self.attempt.clone()
        {
            let proof = self.proof.clone();
            attempt.answers.push(column);
            self.is_saving = true;
            cx.run(Lane::Awaited, move |service| Msg::Answered {
                stored: service.answer(&proof, &attempt),
                sent: attempt,
            });
        }
    }

    fn copy(&self, cx: &mut Context<'_, Msg>) {
        let Some(attempt) = &self.attempt else { return };
        let is_ascii = game::theme(daily::GAME, cx.shared).ascii;
        let symbols = if is_ascii { ['+', '-'] } else { ['🟩', '🟥'] };
        cx.copy(attempt.line_to_share(&self.puzzles, symbols));
        // A page says for itself what came of it. A terminal never tells.
        if !cx.shared.is_page() {
            cx.inform("Your terminal was asked to copy it. If it has not, select the line with Shift held.");
        }
    }

    /// The score page counts down the minutes to the next puzzles.
    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        let left = shared.today.filter(|_| self.shown == PUZZLES)?.left;
        Some(Duration::from_secs(left.as_secs() % 60 + 1))
    }
}

impl Update for Daily {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let Some(attempt) = &self.attempt else {
            return Keymap::new().back(BACK, "back", Msg::Back);
        };
        let shown = self.shown;
        let is_asking = shown < PUZZLES && self.verdict.is_none();
        let keys = match self.puzzles.get(shown) {
            Some(puzzle) if is_asking => self.pointer.keys(&puzzle.game()).map(Msg::Pick),
            Some(_) => {
                let next = if shown + 1 < PUZZLES { "next puzzle" } else { "your score" };
                Keymap::new().go_on(&[Key::Enter, SPACE, Key::Right], next, Msg::Show(shown + 1))
            }
            None => Keymap::new()
                .show(&[Key::Char('c')], "copy", Msg::Copy)
                .when(self.is_stale(shared), |keys| {
                    keys.go_on(&[Key::Char('d')], "today's", Msg::GoTo(Puzzles::Daily(None)))
                })
                .show(&[Key::Char('z')], "puzzle run", Msg::GoTo(Puzzles::Run))
                .digits(PUZZLES, "look at a puzzle again", Msg::Show),
        };
        let leave = if attempt.is_done() { "back" } else { "leave for now" };
        keys.when(self.day.is_none() && (is_asking || shown == PUZZLES), |keys| {
            keys.show(&[Key::Char('a')], "earlier days", Msg::GoTo(Puzzles::Calendar))
                .when(is_asking, |keys| keys.of_kind(ButtonKind::Extra))
        })
        .back(BACK, leave, Msg::Back)
        .when(shown > 0 && !is_asking, |keys| {
            keys.show(&[Key::Left], "look back", Msg::Show(shown - 1))
        })
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        matches!(event, ScreenEvent::Shown).then_some(Msg::Shown)
    }

    fn timer(&self, shared: &Shared) -> Timer<Msg> {
        Timer::new(self.next_tick(shared))
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Pick(pick) => self.pick(pick, cx),
            Msg::Show(puzzle) => self.show(puzzle),
            Msg::Copy => self.copy(cx),
            Msg::GoTo(puzzles) => cx.replace(Route::Puzzles(self.proof.clone(), puzzles)),
            Msg::Back => cx.back(),
            Msg::Shown => {
                let proof = self.proof.clone();
                let day = self.day;
                let with_puzzles = |attempt: Attempt| {
                    let puzzles = daily::puzzles(attempt.day);
                    Msg::Ready(attempt, puzzles)
                };
                cx.ask(move |service| service.attempt(&proof, day), with_puzzles);
            }
            Msg::Ready(attempt, puzzles) => {
                let answered = attempt.answers.len().min(PUZZLES);
                self.attempt = Some(attempt);
                self.puzzles = puzzles;
                self.show(answered);
            }
            Msg::Answered { sent, stored } => {
                self.is_saving = false;
                if let Err(error) = &stored {
                    cx.warn(format_args!("that answer is not saved: {error}"));
                }
                self.attempt = Some(stored.unwrap_or(sent));
                self.show(self.shown);
            }
        }
    }
}

impl View for Daily {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let Some(attempt) = &self.attempt else { return };
        let [header, body] = header_and_body(area);
        let marks = daily::marks(&self.puzzles, &attempt.answers);
        let Some(puzzle) = self.puzzles.get(self.shown) else {
            painter.draw(header, TitleBar::new("Daily", &attempt.day.to_string(), painter.theme));
            let time_to_next =
                shared.today.filter(|_| !self.is_stale(shared)).map(|today| today.left);
            return daily_score::page(painter, body, attempt, &self.puzzles, time_to_next);
        };
        let detail = format!("{} · puzzle {} of {PUZZLES}", attempt.day, self.shown + 1);
        let title_bar = TitleBar::new("Daily", &detail, painter.theme);
        painter.draw(header, title_bar);
        let beside_title = title_bar.rest(header);
        painter.draw(beside_title, daily_score::strip(&marks, " ", painter.theme).right_aligned());
        let view = PuzzleView {
            puzzle,
            player: self.proof.name().as_str(),
            question: &puzzle_view::question(puzzle),
            example: None,
            pointer: self.pointer,
            verdict: self.verdict.as_ref(),
        };
        view.draw(painter, body);
    }

    fn asking(&self) -> Asking {
        match self.puzzles.get(self.shown) {
            Some(_) if self.verdict.is_none() => Asking::puzzle(self.shown),
            _ => Asking::about(self.shown),
        }
    }

    fn colours(&self) -> GameKind {
        GameKind::Chain
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Daily(self.day))
    }
}
