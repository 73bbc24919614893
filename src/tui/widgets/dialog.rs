//! A question that is drawn over a screen. Its buttons are the keys of the moment, which a page
//! has under the screen instead.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    widgets::Paragraph,
};

use super::{Blank, footer, form};
use crate::tui::{Field, Hint, Legend, Painter, middle, rows, wrap, wrapped};

const WIDTH: u16 = 56;
/// The columns that a popup's border and padding take.
pub(crate) const FRAME_COLUMNS: u16 = 4;
/// The rows of a dialog's border and its padding.
const FRAME_ROWS: u16 = 4;

#[derive(Debug)]
pub(crate) struct Dialog<'a> {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    pub(crate) field: Option<&'a Field>,
}

impl<'a> Dialog<'a> {
    pub(crate) fn new(title: &'static str, text: impl Into<String>) -> Self {
        Self { title, text: text.into(), field: None }
    }

    pub(crate) const fn with_field(mut self, field: &'a Field) -> Self {
        self.field = Some(field);
        self
    }

    pub(crate) fn size(&self, legend: &Legend, painter: &Painter<'_>) -> Size {
        let text_rows = wrap(&self.text, WIDTH - FRAME_COLUMNS).len() as u16;
        let field_rows = if self.field.is_some() { painter.target_rows() } else { 0 };
        let button_rows = match buttons(legend, painter).len() as u16 {
            0 => 0,
            count => count + 1,
        };
        Size::new(WIDTH, text_rows + field_rows + button_rows + FRAME_ROWS)
    }

    pub(crate) fn view(&self, legend: &Legend, area: Rect, painter: &mut Painter<'_>) {
        let text = wrapped(&self.text, WIDTH - FRAME_COLUMNS, painter.theme.text());
        let buttons = buttons(legend, painter);
        let text_rows = rows(&text);
        let button_rows = buttons.len() as u16;

        let size = self.size(legend, painter);
        let inside = popup(painter, area, size, self.title).inner(Margin::new(0, 1));
        let [question, button_area] =
            inside.layout(&Layout::vertical([Fill(1), Length(button_rows)]));
        let [text_area, field_area] =
            question.layout(&Layout::vertical([Length(text_rows), Fill(1)]));

        painter.draw(text_area, Paragraph::new(text));
        if let Some(field) = self.field {
            form::field(painter, field_area, field, true);
        }
        for (hint, row) in buttons.into_iter().zip(button_area.rows()) {
            footer::button(painter, row, hint);
        }
    }
}

fn buttons<'a>(legend: &'a Legend, painter: &Painter<'_>) -> Vec<&'a Hint> {
    if painter.is_page() { Vec::new() } else { legend.named_hints() }
}

/// Draws an empty frame over the middle of a screen, and returns the space inside it.
pub(crate) fn popup(painter: &mut Painter<'_>, area: Rect, size: Size, title: &str) -> Rect {
    let theme = painter.theme;
    let place = middle(area, size.width, size.height);
    let block = theme.panel(title).border_style(theme.accent());
    let inside = block.inner(place);
    painter.cover();
    painter.draw(place, Blank(theme));
    painter.draw(place, block);
    inside
}
