//! The overlay that lists a screen's keys.

use ratatui::layout::Rect;

use super::{
    keymap::{Key, Keymap, Legend},
    page::{Context, Page},
    painter::Painter,
    shared::Shared,
    widgets::chrome,
};

#[derive(Debug)]
pub(crate) struct Help(pub(crate) Legend);

impl Page for Help {
    type Action = ();
    type Reply = ();

    fn keys(&self, _: &Shared) -> Keymap<()> {
        Keymap::new().show(&[Key::Esc, Key::Char('?'), Key::F1], "close", ()).any_key(())
    }

    fn update(&mut self, (): (), cx: &mut Context<'_, Self>) {
        cx.back();
    }

    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        chrome::help(
            painter,
            area,
            &self.0,
            cfg!(unix) && shared.role == crate::service::Role::Alone,
        );
    }
}
