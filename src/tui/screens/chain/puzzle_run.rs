//! A run of puzzles: each with its answer, and after the first miss the score.

use ratatui::{
    buffer::Buffer,
    layout::{Flex, Layout, Rect, Size},
    text::Text,
    widgets::Widget,
};

use super::puzzle_view::{self, PuzzleView};
use crate::{
    play::{
        Activity, GameKind,
        games::chain::run::{Bookmark, Run},
    },
    service::Proof,
    tui::{
        Asking, BACK, ButtonKind, Context, Key, Keymap, LESSONS, Lane, Painter, Pick, Pointer,
        Route, SPACE, ScreenEvent, Shared, Theme, Update, View, header_and_body, line,
        widgets::{BOLD, Confetti, Stencil, TitleBar},
    },
};

#[derive(Debug)]
pub(crate) struct PuzzleRun {
    proof: Proof,
    /// This is `None` until the run has been fetched.
    pub(crate) run: Option<Box<Run>>,
    pointer: Pointer,
    shows_score: bool,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Pick(Pick),
    GoOn,
    SkipMistakes,
    ShowScore(bool),
    Again,
    Lessons,
    Back,
    Shown,
    Ready(Box<Run>),
}

impl PuzzleRun {
    pub(crate) fn new(proof: Proof) -> Self {
        Self { proof, run: None, pointer: Pointer::default(), shows_score: false }
    }

    pub(crate) fn resumed(proof: Proof, bookmark: &Bookmark) -> Self {
        Self { run: Some(Box::new(Run::resume(bookmark))), ..Self::new(proof) }
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_, Msg>) {
        let player = self.proof.name().as_str();
        if let Some(run) = &mut self.run
            && let Some(column) =
                puzzle_view::pick(&mut self.pointer, pick, run.puzzle(), player, cx)
            && let Some(progress) = run.answer(column)
        {
            let proof = self.proof.clone();
            let unsaved = |error| format!("that answer is not saved: {error}");
            cx.tell(Lane::Awaited, move |service| {
                service.note_progress(&proof, progress).map_err(unsaved)
            });
        }
    }
}

impl Update for PuzzleRun {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let go = &[Key::Enter, SPACE, Key::Right];
        let keys = match &self.run {
            None => Keymap::new(),
            Some(_) if self.shows_score => Keymap::new()
                .show(&[Key::Char('r')], "run again", Msg::Again)
                .show(&[Key::Left], "look back", Msg::ShowScore(false))
                .show(&[Key::Char(LESSONS)], "lessons", Msg::Lessons),
            Some(run) if run.is_over() => {
                Keymap::new().go_on(go, "your score", Msg::ShowScore(true))
            }
            Some(run) if run.verdict.is_some() => Keymap::new().go_on(go, "next puzzle", Msg::GoOn),
            Some(run) => self.pointer.keys(&run.puzzle().game()).map(Msg::Pick),
        };
        let is_at_mistake = self.run.as_ref().is_some_and(|run| run.mistake_from().is_some());
        keys.when(is_at_mistake, |keys| {
            keys.show(&[Key::Char('s')], "skip", Msg::SkipMistakes).of_kind(ButtonKind::Aside)
        })
        .back(BACK, "back", Msg::Back)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        matches!(event, ScreenEvent::Shown).then_some(Msg::Shown)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match (msg, &mut self.run) {
            (Msg::Shown, None) | (Msg::Again, _) => {
                let proof = self.proof.clone();
                cx.ask(move |service| service.begin_run(&proof).map(Box::new), Msg::Ready);
            }
            (Msg::Ready(run), _) => {
                *self = Self { run: Some(run), ..Self::new(self.proof.clone()) }
            }
            (Msg::Pick(pick), _) => self.pick(pick, cx),
            (Msg::GoOn, Some(run)) => run.go_on(),
            (Msg::SkipMistakes, Some(run)) => {
                self.pointer = Pointer::default();
                run.skip_mistakes();
            }
            (Msg::ShowScore(shows_score), _) => self.shows_score = shows_score,
            (Msg::Lessons, _) => cx.open(Route::Lessons(Some(self.proof.name().clone()))),
            (Msg::Back, _) => cx.back(),
            (Msg::Shown | Msg::GoOn | Msg::SkipMistakes, _) => {}
        }
    }
}

impl View for PuzzleRun {
    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let Some(run) = &self.run else { return };
        let [header, body] = header_and_body(area);
        if self.shows_score {
            painter.draw(header, TitleBar::new("Puzzle run", "", painter.theme));
            return score_page(painter.buffer, painter.theme, body, run);
        }
        let mut question = puzzle_view::question(run.puzzle());
        let detail = match run.mistake_from() {
            Some(game) => {
                question =
                    format!("You missed this one in a game. It cannot end the run.\n{question}");
                format!("from your game {game}")
            }
            None => format!("puzzle {}", run.number()),
        };
        let title_bar = TitleBar::new("Puzzle run", &detail, painter.theme);
        painter.draw(header, title_bar);
        let beside_title = title_bar.rest(header);
        let tally = format!("{} in a row · best {}", run.solved, run.best());
        let style = if run.is_new_best() { painter.theme.accent() } else { painter.theme.text() };
        painter.draw(beside_title, line(tally, style).right_aligned());
        let view = PuzzleView {
            puzzle: run.puzzle(),
            player: self.proof.name().as_str(),
            question: &question,
            example: None,
            pointer: self.pointer,
            verdict: run.verdict.as_ref(),
        };
        view.draw(painter, body);
    }

    fn asking(&self) -> Asking {
        match &self.run {
            Some(run) if run.verdict.is_none() => {
                Asking::puzzle((run.number(), run.mistake_from()))
            }
            _ => Asking::about(self.shows_score),
        }
    }

    fn colours(&self) -> GameKind {
        GameKind::Chain
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::PuzzleRun(self.run.as_ref()?.bookmark()))
    }
}

fn score_page(buffer: &mut Buffer, theme: &Theme, area: Rect, run: &Run) {
    let large = |text: &str, rows: u16| {
        Stencil::text(BOLD, text).glowing(Size::new(area.width - 2, rows.max(4)), theme)
    };
    let figure = large(&run.solved.to_string(), area.height / 2);
    let heading =
        large(if run.is_new_best() { "NEW  BEST" } else { "IN  A  ROW" }, area.height / 5);
    let parts = Layout::vertical([figure.rows(), heading.rows(), 2]).spacing(1).flex(Flex::Center);
    let [figure_area, heading_area, words_area] = area.layout(&parts);

    if run.is_new_best() {
        Confetti { fall: None, theme }.render(figure_area, buffer);
    }
    figure.render(figure_area, buffer);
    heading.render(heading_area, buffer);
    let words = Text::from(vec![
        line(format!("You solved {} in a row.", run.solved), theme.text().bold()),
        line(run.against_best(), theme.text()),
    ]);
    words.centered().render(words_area, buffer);
}
