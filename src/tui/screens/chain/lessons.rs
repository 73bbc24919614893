//! The lessons, each a few positions to play on the board.

use ratatui::layout::Rect;

use super::puzzle_view::{self, PuzzleView};
use crate::{
    play::{
        Activity, GameKind,
        games::chain::{
            lessons::{self, Lesson, LessonStep, Step},
            puzzle::Verdict,
        },
    },
    tui::{
        Asking, BACK, ButtonKind, Context, Key, Keymap, Painter, Pick, Pointer, SPACE, ScreenEvent,
        Shared, Update, View, header_and_body,
        widgets::{TitleBar, tabs},
    },
};

const LEARNER: &str = "You";

#[derive(Debug)]
pub(crate) struct Lessons {
    lessons: Vec<Lesson>,
    /// The lesson on show, and the step within it.
    lesson: usize,
    step: usize,
    pointer: Pointer,
    verdict: Option<Verdict>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Pick(Pick),
    GoOn,
    TryAgain,
    Open(usize),
    Back,
}

impl Lessons {
    pub(crate) fn new(LessonStep { lesson, step }: LessonStep) -> Self {
        Self { lessons: lessons::all(), lesson, step, pointer: Pointer::default(), verdict: None }
    }

    pub(crate) const fn place(&self) -> LessonStep {
        LessonStep { lesson: self.lesson, step: self.step }
    }

    fn current(&self) -> Option<(&Lesson, &Step)> {
        let lesson = self.lessons.get(self.lesson)?;
        Some((lesson, lesson.steps.get(self.step)?))
    }

    fn open(&mut self, lesson: usize, step: usize) {
        self.lesson = lesson;
        self.step = step;
        self.pointer = Pointer::default();
        self.verdict = None;
    }

    fn go_on(&mut self, cx: &mut Context<'_, Msg>) {
        let steps = self.current().map_or(0, |(lesson, _)| lesson.steps.len());
        if self.step + 1 < steps {
            self.open(self.lesson, self.step + 1);
        } else if self.lesson + 1 < self.lessons.len() {
            self.open(self.lesson + 1, 0);
        } else {
            let hint = if cx.shared.is_page() { "a hint" } else { "h" };
            cx.inform(format!(
                "That was the last lesson. In a game, {hint} asks the coach about any move."
            ));
            cx.back();
        }
    }
}

impl Update for Lessons {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let Some((_, step)) = self.current() else {
            return Keymap::new().back(BACK, "back", Msg::Back);
        };
        let go = &[Key::Enter, SPACE];
        let keys = match &self.verdict {
            Some(verdict) if verdict.is_right => Keymap::new().go_on(go, "go on", Msg::GoOn),
            Some(_) => Keymap::new().go_on(go, "try again", Msg::TryAgain),
            None => self.pointer.keys(&step.puzzle.game()).map(Msg::Pick),
        };
        let count = self.lessons.len();
        keys.back(BACK, "leave", Msg::Back)
            .show(&[Key::Tab], "next lesson", Msg::Open((self.lesson + 1) % count))
            .of_kind(ButtonKind::Extra)
            .help(&[Key::BackTab], "previous lesson", Msg::Open((self.lesson + count - 1) % count))
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::TabClicked(lesson) => Some(Msg::Open(lesson)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Pick(pick) => {
                let mut pointer = self.pointer;
                let Some((_, step)) = self.current() else { return };
                let column = puzzle_view::pick(&mut pointer, pick, &step.puzzle, "the learner", cx);
                self.verdict = column.and_then(|column| step.judge(column));
                self.pointer = pointer;
            }
            Msg::GoOn => self.go_on(cx),
            Msg::TryAgain => self.verdict = None,
            Msg::Open(lesson) => self.open(lesson, 0),
            Msg::Back => cx.back(),
        }
    }
}

impl View for Lessons {
    fn view(&self, _: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let Some((lesson, step)) = self.current() else { return };
        let [header, body] = header_and_body(area);
        let detail = format!("{} of {}", self.step + 1, lesson.steps.len());
        let title_bar = TitleBar::new(&lesson.title, &detail, painter.theme);
        painter.draw(header, title_bar);
        let beside_title = title_bar.rest(header);
        let numbers: Vec<String> =
            (1..=self.lessons.len()).map(|number| number.to_string()).collect();
        let numbers: Vec<&str> = numbers.iter().map(String::as_str).collect();
        tabs::draw(painter, beside_title, &numbers, self.lesson);

        let view = PuzzleView {
            puzzle: &step.puzzle,
            player: LEARNER,
            question: &step.ask,
            example: step.bridge.as_ref(),
            pointer: self.pointer,
            verdict: self.verdict.as_ref(),
        };
        view.draw(painter, body);
    }

    fn asking(&self) -> Asking {
        let step = (self.lesson, self.step);
        if self.verdict.is_none() { Asking::puzzle(step) } else { Asking::about(step) }
    }

    fn colours(&self) -> GameKind {
        GameKind::Chain
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Lessons(self.place()))
    }
}
