//! A class's lessons, and saving the workbook of any of them. A lesson that has just ended leads here.

use std::path::{Path, PathBuf};

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::{Span, Text},
    widgets::Paragraph,
};

use crate::{
    data::{EndedLesson, Error, LessonSummary, check_workbook_name},
    play::narrate,
    service::{Role, Service, typed_path},
    tui::{
        BACK, Context, Cursor, Edit, Field, Key, Keymap, Lane, Movement, Painter, ScreenEvent,
        Shared, Switch, Update, View, header_and_body, middle, rows,
        widgets::{
            Dialog, EmptyState, Sign, Thumb, TitleBar,
            table::{self, Column, Entry},
        },
        wrapped,
    },
};

#[derive(Debug)]
pub(crate) struct Workbooks {
    /// Newest first. This is `None` until they have come.
    lessons: Option<Vec<LessonSummary>>,
    cursor: Cursor,
    /// Where the last workbook was saved, or why it was not.
    saved: Option<Result<PathBuf, Error>>,
    has_just_ended: bool,
    /// The folder that a copy goes in, and the name that is being typed for it.
    copy: Option<(PathBuf, Field)>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    Save,
    NameCopy,
    Type(Edit),
    Answer(bool),
    Open(PathBuf),
    Back,

    Shown,
    Lessons(Vec<LessonSummary>),
    CopyFolder(PathBuf),
    Saved(Result<PathBuf, Error>),
}

type Cx<'a> = Context<'a, Msg>;

impl Workbooks {
    pub(crate) fn new(ended: Option<EndedLesson>) -> Self {
        Self {
            lessons: None,
            cursor: Cursor::default(),
            has_just_ended: ended.is_some(),
            saved: ended.map(|ended| ended.workbook),
            copy: None,
        }
    }

    fn lessons(&self) -> &[LessonSummary] {
        self.lessons.as_deref().unwrap_or_default()
    }

    fn chosen(&self) -> Option<&LessonSummary> {
        self.lessons().get(self.cursor.0)
    }

    /// With no `file`, the workbook goes in the data folder.
    fn save(&self, file: Option<PathBuf>, cx: &mut Cx<'_>) {
        let Some(&LessonSummary { number, .. }) = self.chosen() else { return };
        cx.run(Lane::Awaited, move |service| {
            Msg::Saved(service.save_workbook(number, file.as_deref()))
        });
    }

    /// What has come of the last save, or else how to make one.
    fn outcome(&self, width: u16, painter: &Painter<'_>) -> Text<'static> {
        let theme = painter.theme;
        let paragraphs = match &self.saved {
            Some(Ok(file)) => vec![
                ("The workbook is saved as".to_owned(), theme.text()),
                (narrate::printable(file.display()), theme.accent()),
            ],
            Some(Err(error)) => vec![
                (
                    narrate::capitalised(format!("the workbook is not saved: {error}")),
                    theme.alarm(),
                ),
                ("Nothing is lost. Press c to save it somewhere else.".to_owned(), theme.text()),
            ],
            None => vec![(
                "A lesson's workbook has each pupil's attendance and results, and every game. \
                 Press Enter to save the chosen lesson's."
                    .to_owned(),
                theme.text(),
            )],
        };
        paragraphs.iter().flat_map(|(text, style)| wrapped(text, width, *style)).collect()
    }

    fn draw_chosen(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let title = match self.chosen() {
            _ if self.has_just_ended => "The lesson is over".to_owned(),
            Some(lesson) => format!("Lesson {}", lesson.number),
            None => String::new(),
        };
        let block = theme.panel(title);
        let inside = block.inner(area);
        painter.draw(area, block);
        let outcome = self.outcome(inside.width, painter);
        let heights = [Length(1), Fill(1), Length(rows(&outcome)), Length(inside.height / 12)];
        let [_, sign, words, _] = inside.layout(&Layout::vertical(heights));
        painter.draw(words, Paragraph::new(outcome).centered());
        if let Some(lesson) = self.chosen() {
            let came = format!("{} OF {} CAME", lesson.present, lesson.listed);
            painter.draw(sign, Sign(&[(came, theme.colours.accent)]));
        }
    }

    fn draw_lessons(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let block = theme.panel("Lessons");
        let inside = middle(block.inner(area), 60, area.height);
        painter.draw(area, block);
        let total = self.lessons().len();
        let window = self.cursor.window(total, inside.height.saturating_sub(1));
        painter.draw(area, Thumb { window: &window, total, theme });

        let [number, began, present, games] = LessonSummary::HEADINGS;
        let columns = [
            Column::left(number, 8),
            Column::rest(began),
            Column::right(present, 12),
            Column::right(games, 12),
        ];
        let entries = window.map(|index| Entry {
            cells: self.lessons()[index].cells().map(Span::raw).into(),
            style: if index == self.cursor.0 { theme.selected() } else { theme.text() },
            item: Some(index),
        });
        table::draw(painter, inside, &columns, 1, entries);
    }
}

impl Update for Workbooks {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        if self.copy.is_some() {
            return Keymap::form("save", Msg::Answer, Msg::Type);
        }
        let has_lesson = self.chosen().is_some();
        let keys = match &self.saved {
            Some(Ok(file)) => {
                let folder = file.parent().map(Path::to_owned).unwrap_or_default();
                let keys =
                    Keymap::new().show(&[Key::Char('o')], "open it", Msg::Open(file.clone()));
                keys.show(&[Key::Char('f')], "open its folder", Msg::Open(folder))
            }
            _ => Keymap::new().when(has_lesson, |keys| keys.show(&[Key::Enter], "save", Msg::Save)),
        };
        keys.when(has_lesson, |keys| keys.show(&[Key::Char('c')], "save a copy", Msg::NameCopy))
            .back(BACK, "back", Msg::Back)
            .when(self.lessons().len() > 1, |keys| keys.list(Msg::Move))
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown | ScreenEvent::Switched(_) => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Move(Movement::To(row))),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        match msg {
            Msg::Move(movement) => {
                let before = self.cursor.0;
                self.cursor.go(movement, self.lessons().len(), 10);
                if self.cursor.0 != before {
                    self.saved = None;
                    self.has_just_ended = false;
                }
            }
            Msg::Save => self.save(None, cx),
            Msg::NameCopy => cx.ask(Service::folder_for_copies, Msg::CopyFolder),
            Msg::CopyFolder(folder) => {
                let name = self.chosen().map(|lesson| lesson.file_name(cx.shared.class.as_ref()));
                self.copy = name.map(|name| (folder, Field::offering(name)));
            }
            Msg::Type(edit) => {
                if let Some((_, field)) = &mut self.copy {
                    field.edit(edit);
                }
            }
            Msg::Answer(is_yes) => {
                if let Some((folder, field)) = self.copy.take().filter(|_| is_yes) {
                    let mut file = folder.join(typed_path(field.text())).into_os_string();
                    if check_workbook_name(file.as_ref()).is_err() {
                        file.push(".xlsx");
                    }
                    self.save(Some(file.into()), cx);
                }
            }
            Msg::Open(path) => {
                cx.inform("Asking your computer to open it.");
                cx.open_outside(path);
            }
            Msg::Back => cx.back(),

            // The server has done its work.
            Msg::Shown if cx.shared.role == Role::Host => {
                cx.switch(Switch { class: cx.shared.class.clone(), is_hosting: false });
            }
            Msg::Shown => cx.ask(Service::lessons, Msg::Lessons),
            Msg::Lessons(lessons) => self.lessons = Some(lessons),
            Msg::Saved(outcome) => self.saved = Some(outcome),
        }
    }
}

impl View for Workbooks {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let [header, body] = header_and_body(area);
        painter.draw(header, TitleBar::new("Workbooks", shared.class_name(), theme));
        if self.saved.is_none() && self.lessons.as_ref().is_some_and(Vec::is_empty) {
            let text = "Each lesson that you host will be listed here, with a workbook of who came \
                        and how they did.";
            return painter.draw(body, EmptyState { heading: "No lessons yet", text, theme });
        }
        let list_rows = (self.lessons().len().min(100) as u16 + 3).clamp(5, body.height / 2);
        let [chosen, list] = body.layout(&Layout::vertical([Fill(1), Length(list_rows)]));
        self.draw_chosen(painter, chosen);
        self.draw_lessons(painter, list);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let (folder, field) = self.copy.as_ref()?;
        let text =
            format!("Its name in {}, or a whole path:", narrate::printable(folder.display()));
        Some(Dialog::new("Save a copy", text).with_field(field))
    }
}
