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
    Focus, Legend, Model, Painter, SMALLEST, Target, Theme, foot,
    shared::{Notice, NoticeKind},
    widgets::{Notices, PauseSign, Placeholder, ascii},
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
    if model.shared.is_paused_by_host() {
        return Legend { resting_label: Some("Paused"), ..Legend::default() };
    }
    model.focus().screen.keys(&model.shared).legend()
}

/// What is under the mouse. Asking the view itself means that clicks cannot drift from the layout.
pub(crate) fn target_at(model: &Model, position: Position) -> Option<Target> {
    let mut scratch = Buffer::empty(Rect::from((Position::ORIGIN, model.shared.size)));
    paint(model, &theme(model), &mut scratch).target_at(position)
}

pub(crate) fn theme(model: &Model) -> Theme {
    super::game::theme(model.current.screen.as_view().colours(), &model.shared)
}

fn paint<'a>(model: &Model, theme: &'a Theme, buffer: &'a mut Buffer) -> Painter<'a> {
    let whole = buffer.area;
    let mut painter = Painter::new(buffer, theme, model.shared.abilities);
    if model.shared.is_too_small() {
        let size = whole.as_size();
        let what = if model.shared.is_page() { "Window" } else { "Terminal" };
        let text = format!("{what} too small: {size}.\nIt needs {SMALLEST}. The game will wait.");
        painter.draw(whole, Placeholder(&text, theme.accent()));
        return painter;
    }
    let shared = &model.shared;
    if shared.is_paused_by_host() {
        painter.draw(whole, PauseSign { remark: "The host has paused everyone.", theme });
        return painter;
    }
    let [body, foot_area] =
        whole.layout(&Layout::vertical([Fill(1), Length(foot::height(shared))]));
    let focus = model.focus().screen.as_view();
    let legend = legend(model);

    model.current.screen.as_view().view(shared, room_for_screen(model, body), &mut painter);
    if let Some(overlay) = &model.overlay {
        overlay.screen.as_view().view(shared, body, &mut painter);
    }
    if let Some(dialog) = focus.dialog() {
        dialog.view(&legend, body, &mut painter);
    }
    let notice_area = if shared.is_page() {
        foot::draw_clock_row(shared, whole, &mut painter)
    } else {
        let offers_help = model.overlay.is_none() && !legend.takes_any_key;
        foot::draw_footer(shared, &legend, offers_help, foot_area, &mut painter);
        body
    };
    if model.waiting.is_overdue() && shared.notices.is_empty() {
        let text = "Waiting for the disk…".to_owned();
        painter.draw(
            notice_area,
            Notices { notices: &[Notice { text, kind: NoticeKind::Remark }], theme },
        );
    }
    painter.draw(notice_area, Notices { notices: &shared.notices, theme });
    // Only its own question leaves a game.
    if shared.has_news_from_server() && !model.current.screen.as_view().is_live() {
        let rows = Notices::height(&shared.notices, notice_area.width);
        let [_, band] = notice_area.layout(&Layout::vertical([Fill(1), Length(rows)]));
        painter.clickable(band, Target::Lobby);
    }
    painter
}

/// A terminal has no rows to keep for notices. One that answers a key lies over most screens, so that
/// a board stays still. A server's news comes unasked and must not hide a question, so every screen
/// makes way for that, as far as its smallest height.
fn room_for_screen(model: &Model, body: Rect) -> Rect {
    let makes_way = model.shared.has_news_from_server()
        || model.current.screen.as_view().makes_way_for_notices();
    if model.shared.is_page() || !makes_way {
        return body;
    }
    let notice_rows = Notices::height(&model.shared.notices, body.width);
    let height = body.height.saturating_sub(notice_rows).max(SMALLEST.height - 1);
    Rect { height, ..body }
}
