//! Picking the file that a class list is in, or pasting the list.

use std::path::PathBuf;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    widgets::Paragraph,
};

use crate::{
    data::{Folder, FolderEntry},
    play::narrate,
    service::Picked,
    tui::{
        BACK, Context, Cursor, Edit, Field, Key, Keymap, Movement, Painter, Route, ScreenEvent,
        Shared, Update, View, fit, header_and_body,
        widgets::{
            Dialog, Thumb, TitleBar,
            table::{self, Column, Entry},
        },
        wrapped,
    },
};

const ABOUT: &str = "Pick the class list that you saved from your school's system or a spreadsheet. \
    It can be .xlsx, .ods, CSV or plain text.";
const PASTING: &str = "Or copy the names and paste them here, or drop the file on this window.";
const PROMISE: &str = "You will see the names before any is stored.";

#[derive(Debug)]
pub(crate) struct PickList {
    /// The folder to show first. With `None`, the service chooses.
    first_folder: Option<PathBuf>,
    folder: Folder,
    cursor: Cursor,
    /// The path that is being typed.
    field: Option<Field>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    Open(usize),
    Clicked(usize),
    BeginTyping,
    Type(Edit),
    Answer(bool),
    Pasted(String),
    Back,

    Shown,
    Picked(Picked),
}

type Cx<'a> = Context<'a, Msg>;

impl PickList {
    pub(crate) fn new(first_folder: Option<PathBuf>) -> Self {
        Self { first_folder, folder: Folder::default(), cursor: Cursor::default(), field: None }
    }

    fn open(&self, row: usize, cx: &mut Cx<'_>) {
        if let Some(FolderEntry { path, .. }) = self.folder.entries.get(row).cloned() {
            cx.ask(move |service| service.pick_path(Some(path)), Msg::Picked);
        }
    }

    fn draw_folder(&self, painter: &mut Painter<'_>, area: Rect) {
        let theme = painter.theme;
        let name = self.folder.path.file_name().unwrap_or(self.folder.path.as_os_str());
        let title = narrate::printable(name.display());
        let block = theme.panel(fit(&title, area.width.saturating_sub(6)).into_owned());
        let inside = block.inner(area);
        painter.draw(area, block);
        let total = self.folder.entries.len();
        let window = self.cursor.window(total, inside.height);
        painter.draw(area, Thumb { window: &window, total, theme });

        let entries = window.map(|index| {
            let entry = &self.folder.entries[index];
            let style = match entry.is_folder {
                _ if index == self.cursor.0 => theme.selected(),
                true => theme.text(),
                false => theme.accent(),
            };
            let cells = vec![entry.label.as_str().into(), entry.detail.as_str().into()];
            Entry { cells, style, item: Some(index) }
        });
        table::draw(
            painter,
            inside,
            &[Column::rest("").of_names(), Column::right("", 11)],
            1,
            entries,
        );
    }
}

impl Update for PickList {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        if self.field.is_some() {
            return Keymap::form("open", Msg::Answer, Msg::Type);
        }
        Keymap::new()
            .go_on(&[Key::Enter], "open", Msg::Open(self.cursor.0))
            .show(&[Key::Char('t')], "type a path", Msg::BeginTyping)
            .back(BACK, "back", Msg::Back)
            .list(Msg::Move)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::Pasted(text) => Some(Msg::Pasted(text)),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        match msg {
            Msg::Move(movement) => {
                self.cursor.go(movement, self.folder.entries.len(), cx.shared.area().height);
            }
            Msg::Clicked(row) if row != self.cursor.0 => self.cursor = Cursor(row),
            Msg::Open(row) | Msg::Clicked(row) => self.open(row, cx),
            Msg::BeginTyping => self.field = Some(Field::default()),
            Msg::Type(edit) => {
                if let Some(field) = &mut self.field {
                    field.edit(edit);
                }
            }
            Msg::Answer(false) => self.field = None,
            Msg::Answer(true) => {
                let typed =
                    self.field.as_ref().map(|field| field.text().to_owned()).unwrap_or_default();
                let folder = self.folder.path.clone();
                cx.ask(move |service| service.pick_typed(&folder, &typed), Msg::Picked);
            }
            Msg::Pasted(text) => cx.ask(move |service| service.pick_pasted(text), Msg::Picked),
            Msg::Back => cx.back(),

            Msg::Shown => {
                let folder = self.first_folder.take();
                cx.ask(move |service| service.pick_path(folder), Msg::Picked);
            }
            Msg::Picked(picked) => match picked {
                Picked::Folder(folder) => *self = Self { folder, ..Self::new(None) },
                Picked::List(list) => cx.replace(Route::PreviewList(list)),
            },
        }
    }
}

impl View for PickList {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let [header, body] = header_and_body(area);
        painter.draw(header, TitleBar::new("Import a list", shared.class_name(), theme));
        let [folder, about] =
            body.layout(&Layout::horizontal([Fill(1), Length((body.width * 2 / 5).min(48))]));
        self.draw_folder(painter, folder);
        let block = theme.panel("The list");
        let words = [ABOUT, PASTING, PROMISE].join("\n\n");
        let text = wrapped(&words, block.inner(about).width, theme.text());
        painter.draw(about, Paragraph::new(text).block(block));
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        Some(
            Dialog::new("Open", "The path of a file or a folder:").with_field(self.field.as_ref()?),
        )
    }
}
