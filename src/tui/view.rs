//! Drawing the model. Nothing here changes it.

use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Position, Rect,
    },
};

use super::{
    Focus, Legend, Model, Painter, SMALLEST, Target, Theme,
    shared::Notice,
    widgets::{Notices, Placeholder, ascii, footer},
};

pub(crate) fn view(model: &Model, frame: &mut Frame<'_>) {
    if let Some(focus) = render(model, frame.buffer_mut()) {
        frame.set_cursor_position(focus.cursor);
    }
}

/// Draws the model on a buffer, and returns the text field that has the keyboard, if one does.
pub(crate) fn render(model: &Model, buffer: &mut Buffer) -> Option<Focus> {
    let theme = theme(model);
    let focus = paint(model, &theme, buffer).focus;
    if theme.ascii {
        ascii::convert(buffer);
    }
    focus
}

/// The keys of the moment, which the footer names.
pub(crate) fn legend(model: &Model) -> Legend {
    model.focus().screen.keys(&model.shared).legend()
}

/// What is under the mouse. Asking the view itself means that clicks cannot drift from the layout.
pub(crate) fn target_at(model: &Model, position: Position) -> Option<Target> {
    let mut scratch = Buffer::empty(Rect::from((Position::ORIGIN, model.shared.size)));
    paint(model, &theme(model), &mut scratch).target_at(position)
}

fn theme(model: &Model) -> Theme {
    super::game::theme(model.current.screen.as_view().colours(), &model.shared)
}

fn paint<'a>(model: &Model, theme: &'a Theme, buffer: &'a mut Buffer) -> Painter<'a> {
    let whole = buffer.area;
    let mut painter = Painter::new(buffer, theme);
    if model.shared.is_too_small() {
        let size = whole.as_size();
        let text = format!("Terminal too small: {size}.\nIt needs {SMALLEST}. The game will wait.");
        painter.draw(whole, Placeholder(&text, theme.accent()));
        return painter;
    }
    let shared = &model.shared;
    let [body, footer_row] = whole.layout(&Layout::vertical([Fill(1), Length(1)]));
    let focus = model.focus().screen.as_view();
    let legend = legend(model);

    model.current.screen.as_view().view(shared, room_for_screen(model, body), &mut painter);
    if let Some(overlay) = &model.overlay {
        overlay.screen.as_view().view(shared, body, &mut painter);
    }
    if let Some(dialog) = focus.dialog() {
        dialog.view(&legend, body, &mut painter);
    }
    if model.waiting.is_overdue() && shared.notices.is_empty() {
        let text = "Waiting for the disk…".to_owned();
        painter.draw(body, Notices { notices: &[Notice { text, is_error: false }], theme });
    }
    painter.draw(body, Notices { notices: &shared.notices, theme });
    let offers_help = model.overlay.is_none() && !legend.takes_any_key;
    footer::draw(&mut painter, footer_row, &legend, offers_help);
    painter
}

/// Notices lie over most screens, so that a board stays still. The others make way, as far as
/// their smallest height.
fn room_for_screen(model: &Model, body: Rect) -> Rect {
    if !model.current.screen.as_view().makes_way_for_notices() {
        return body;
    }
    let notice_rows = Notices::height(&model.shared.notices, body.width);
    let height = body.height.saturating_sub(notice_rows).max(SMALLEST.height - 1);
    Rect { height, ..body }
}
