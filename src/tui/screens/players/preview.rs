//! What a pasted list will add, shown before anything is stored.

use ratatui::{layout::Rect, widgets::Paragraph};

use super::{Msg, list};
use crate::{
    play::narrate,
    service::PastedList,
    tui::{Cursor, Key, Keymap, Painter, wrapped},
};

/// The most remarks that are shown, which is what a small screen has room for.
const MAX_REMARKS: usize = 2;

#[derive(Debug)]
pub(super) struct Preview {
    pub(super) pasted: PastedList,
    pub(super) cursor: Cursor,
}

impl Preview {
    pub(super) fn keys(&self) -> Keymap<Msg> {
        let add = format!("add {}", narrate::count(self.pasted.newcomers.len(), "name"));
        Keymap::new()
            .show(&[Key::Enter, Key::Char('y')], add, Msg::AddPasted(true))
            .show(&[Key::Esc, Key::Char('n')], "cancel", Msg::AddPasted(false))
            .show(&[Key::Char('d'), Key::Delete], "leave out", Msg::LeaveOut)
            .list(Msg::Move)
    }

    /// Leaves the chosen name out. Without any names, there is no preview.
    pub(super) fn without_chosen(mut self) -> Option<Self> {
        let newcomers = &mut self.pasted.newcomers;
        newcomers.remove(self.cursor.0);
        self.cursor.0 = self.cursor.0.min(newcomers.len().checked_sub(1)?);
        Some(self)
    }

    pub(super) fn view(&self, [list_area, about_area]: [Rect; 2], painter: &mut Painter<'_>) {
        let rows = self.pasted.newcomers.iter().map(|(name, password)| (name, password.is_some()));
        list::view("To be added", &Vec::from_iter(rows), self.cursor, list_area, painter);

        let block = painter.theme.panel("Pasted");
        let text = wrapped(&self.about(), block.inner(about_area).width, painter.theme.text());
        painter.draw(about_area, Paragraph::new(text).block(block));
    }

    fn about(&self) -> String {
        let PastedList { already_listed, remarks, .. } = &self.pasted;
        let mut paragraphs = vec!["Nothing has been added yet.".to_owned()];
        if *already_listed > 0 {
            paragraphs.push(format!("Already on the list: {already_listed}."));
        }
        if remarks.len() > MAX_REMARKS {
            paragraphs.push(format!("There are notes on {} lines. The first are:", remarks.len()));
        }
        paragraphs.extend(remarks.iter().take(MAX_REMARKS).cloned());
        paragraphs.join("\n\n")
    }
}
