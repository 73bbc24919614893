//! The lessons, each a few positions to play on the board.

use ratatui::layout::Rect;

use super::puzzle_view::{self, PuzzleView};
use crate::{
    play::{
        Activity, GameKind, PlayerName,
        games::chain::{
            lessons::{self, Lesson, LessonStep, LessonsDone, Step},
            puzzle::Verdict,
        },
    },
    tui::{
        Asking, BACK, ButtonKind, Context, Key, Keymap, Lane, Painter, Pick, Pointer, SPACE,
        ScreenEvent, Shared, Update, View, header_and_body,
        widgets::{TitleBar, tabs},
    },
};

const LEARNER: &str = "You";

#[derive(Debug)]
pub(crate) struct Lessons {
    lessons: Vec<Lesson>,
    learner: Option<PlayerName>,
    done: LessonsDone,
    /// Whether the place has been settled. Until then it waits for the lessons that are done.
    has_place: bool,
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
    Shown,
    Done(LessonsDone),
}

impl Lessons {
    pub(crate) fn new(learner: Option<PlayerName>) -> Self {
        Self {
            lessons: lessons::all(),
            learner,
            done: LessonsDone::new(),
            has_place: false,
            lesson: 0,
            step: 0,
            pointer: Pointer::default(),
            verdict: None,
        }
    }

    pub(crate) fn resumed(LessonStep { lesson, step }: LessonStep) -> Self {
        let mut lessons = Self::new(None);
        lessons.open(lesson, step);
        lessons
    }

    pub(crate) const fn place(&self) -> LessonStep {
        LessonStep { lesson: self.lesson, step: self.step }
    }

    fn current(&self) -> Option<(&Lesson, &Step)> {
        let lesson = self.lessons.get(self.lesson)?;
        Some((lesson, lesson.steps.get(self.step)?))
    }

    fn open(&mut self, lesson: usize, step: usize) {
        self.has_place = true;
        self.lesson = lesson;
        self.step = step;
        self.pointer = Pointer::default();
        self.verdict = None;
    }

    fn is_at_last_step(&self) -> bool {
        self.current().is_none_or(|(lesson, _)| self.step + 1 == lesson.steps.len())
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_, Msg>) {
        let mut pointer = self.pointer;
        let Some((_, step)) = self.current() else { return };
        let column = puzzle_view::pick(&mut pointer, pick, &step.puzzle, "the learner", cx);
        self.verdict = column.and_then(|column| step.judge(column));
        self.pointer = pointer;
        self.has_place = true;

        let is_right = self.verdict.as_ref().is_some_and(|verdict| verdict.is_right);
        if is_right && self.is_at_last_step() && self.done.insert(self.lesson) {
            let learner = self.learner.clone();
            let lesson = self.lesson;
            let unsaved = |error| format!("that lesson is not saved as done: {error}");
            cx.tell(Lane::Awaited, move |service| {
                service.note_lesson_done(learner.as_ref(), lesson).map_err(unsaved)
            });
        }
    }

    fn receive_done(&mut self, done: LessonsDone) {
        self.done.extend(done);
        if !self.has_place {
            let first_to_do = (0..self.lessons.len()).find(|lesson| !self.done.contains(lesson));
            self.open(first_to_do.unwrap_or(0), 0);
        }
    }

    fn go_on(&mut self, cx: &mut Context<'_, Msg>) {
        if !self.is_at_last_step() {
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
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::TabClicked(lesson) => Some(Msg::Open(lesson)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Pick(pick) => self.pick(pick, cx),
            Msg::GoOn => self.go_on(cx),
            Msg::TryAgain => self.verdict = None,
            Msg::Open(lesson) => self.open(lesson, 0),
            Msg::Back => cx.back(),
            Msg::Shown => {
                let learner = self.learner.clone();
                cx.run(Lane::Awaited, move |service| {
                    Msg::Done(service.lessons_done(learner.as_ref()))
                });
            }
            Msg::Done(done) => self.receive_done(done),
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
        let star = |lesson| if self.done.contains(&lesson) { "★" } else { "" };
        let numbers: Vec<String> = (0..self.lessons.len())
            .map(|lesson| format!("{}{}", lesson + 1, star(lesson)))
            .collect();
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
