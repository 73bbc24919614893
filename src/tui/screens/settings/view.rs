//! Drawing the settings, with a preview that follows them.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::Text,
    widgets::Widget,
};

use super::{
    SettingsForm,
    rows::{ABOUT_SIZE, FIRST_CHAIN_ROW, ROWS, SIZE_LABEL, picker_at},
};
use crate::{
    data::Settings,
    play::{Activity, COMPUTER, GameKind, Keyword, Measure, PlayerName, narrate},
    rules::{self, BySide},
    tui::{
        Painter, Shared, Theme, View, game, header_and_body, middle,
        widgets::{TitleBar, form},
        wrapped,
    },
};

/// The help's border, and the three lines that the longest help takes at the narrowest.
const HELP_HEIGHT: u16 = 5;

impl SettingsForm {
    fn form(&self, settings: &Settings, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let inside = area.inner(Margin::new(1, 1));
        // The pitch is the rows from one setting to the next.
        let gaps = ROWS as u16 - 1;
        let pitch = (inside.height.saturating_sub(1) / gaps).clamp(1, 3);
        let list = middle(inside, inside.width, gaps * pitch + 1);

        painter.draw(area, theme.panel(""));
        for (index, row) in list.rows().step_by(pitch.into()).enumerate() {
            let has_focus = index == self.row;
            if let Some(picker) = picker_at(index) {
                let value = form::label(painter, row, picker.label, index, has_focus);
                form::choice(painter, value, &(picker.value)(settings), has_focus);
            } else {
                let value = form::label(painter, row, SIZE_LABEL, index, has_focus);
                let field = form::stepper(painter, value, 7, has_focus);
                form::field(painter, field.inner(Margin::new(1, 0)), &self.spots, has_focus);
            }
        }
    }

    /// Draws the explanation in a panel of its own, under the focused setting's name.
    fn help(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let block = theme.panel(self.picker().map_or(SIZE_LABEL, |picker| picker.label));
        let inside = block.inner(area);
        block.render(area, buffer);
        self.explanation(inside.width, theme).render(inside, buffer);
    }

    /// What the focused setting does, or what is wrong with the typed size.
    fn explanation(&self, width: u16, theme: &Theme) -> Text<'static> {
        match (self.picker(), self.typed_size()) {
            (Some(picker), _) => wrapped(picker.about, width, theme.dim()),
            (None, Ok(_)) => wrapped(ABOUT_SIZE, width, theme.dim()),
            (None, Err(error)) => wrapped(&narrate::capitalised(error), width, theme.alarm()),
        }
    }

    fn preview(&self, shared: &Shared, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let settings = &shared.settings;
        let typed =
            Settings { spots: self.typed_size().unwrap_or(settings.spots), ..settings.clone() };
        let variant = typed.variant(self.colours(), None);
        let names = BySide([settings.player.as_ref().map_or("You", PlayerName::as_str), COMPUTER]);

        let title = format!("Preview · {}", variant.board().unwrap_or_default());
        theme.panel(title).render(area, buffer);
        if let Some(preview) = game::look(self.colours()).preview {
            preview(buffer, theme, area.inner(Margin::new(1, 1)), variant.size, names);
        }
    }
}

impl View for SettingsForm {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = header_and_body(area);
        let narrowest = if area.width < 70 { 32 } else { 34 };
        let form_width = (area.width * 2 / 5).clamp(narrowest, 50);
        let [left, preview] = body.layout(&Layout::horizontal([Length(form_width), Fill(1)]));
        let [form, help] = left.layout(&Layout::vertical([Fill(1), Length(HELP_HEIGHT)]));

        painter.draw(header, TitleBar::new("Settings", "saved as you change them", painter.theme));
        self.form(&shared.settings, form, painter);
        self.help(help, painter.buffer, painter.theme);
        self.preview(shared, preview, painter.buffer, painter.theme);
    }

    /// The game whose board is being set.
    fn colours(&self) -> GameKind {
        let measure = if self.row >= FIRST_CHAIN_ROW { Measure::Side } else { Measure::Spots };
        GameKind::ALL
            .iter()
            .copied()
            .find(|game| game.facts().measure == Some(measure))
            .unwrap_or_default()
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Settings)
    }
}
