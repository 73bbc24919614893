//! Drawing the settings, with a preview that follows them.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length, Max},
        Layout, Margin, Rect, Size,
    },
    text::Text,
    widgets::Widget,
};

use super::{
    SettingsForm,
    rows::{ABOUT_SIZE, FIRST_CHAIN_ROW, ROWS, SIZE_LABEL, picker_at},
    tiles,
};
use crate::{
    data::Settings,
    play::{Activity, COMPUTER, GameKind, Keyword, Measure, PlayerName, narrate},
    rules::BySide,
    tui::{
        Painter, Shared, Theme, View, game, header_and_body, is_upright, middle,
        widgets::{TitleBar, form},
        wrapped,
    },
};

/// The help's border, and the four lines that the longest help takes at the narrowest.
const HELP_HEIGHT: u16 = 6;
/// A label and the longest value.
const FORM_WIDTH: u16 = 30;
/// A small phone has no room for the preview.
const LEAST_PREVIEW: Size = Size::new(26, 14);

/// Where the form, the help and the preview go.
fn places(shared: &Shared, body: Rect) -> [Rect; 3] {
    if shared.is_page() && (is_upright(shared.area()) || body.width < 80) {
        let form_height = tiles::height(shared);
        return body.layout(&Layout::vertical([
            Length(form_height),
            Max(HELP_HEIGHT - 1),
            Fill(1),
        ]));
    }
    if shared.is_page() {
        let [form, right] =
            body.layout(&Layout::horizontal([Length((body.width / 2).max(54)), Fill(1)]));
        let [help, preview] = right.layout(&Layout::vertical([Length(HELP_HEIGHT), Fill(1)]));
        return [form, help, preview];
    }
    // The form takes the log's share, which leaves the preview as wide as a game's board.
    let form_width = game::log_width(body).max(FORM_WIDTH);
    let [left, preview] = body.layout(&Layout::horizontal([Length(form_width), Fill(1)]));
    let [form, help] = left.layout(&Layout::vertical([Fill(1), Length(HELP_HEIGHT)]));
    [form, help, preview]
}

impl SettingsForm {
    fn form(&self, settings: &Settings, area: Rect, painter: &mut Painter<'_>) {
        let inside = area.inner(Margin::new(if area.width > FORM_WIDTH + 2 { 1 } else { 0 }, 1));
        // The pitch is the rows from one setting to the next.
        let gaps = ROWS as u16 - 1;
        let pitch = (inside.height.saturating_sub(1) / gaps).clamp(1, 3);
        let list = middle(inside, inside.width, gaps * pitch + 1);

        for (index, row) in list.rows().step_by(pitch.into()).enumerate() {
            let has_focus = index == self.row;
            if let Some(picker) = picker_at(index) {
                let value = form::label(painter, row, picker.label, index, has_focus);
                form::choice(painter, value, &(picker.value)(settings), has_focus);
            } else {
                let value = form::label(painter, row, SIZE_LABEL, index, has_focus);
                form::number(painter, value, &self.spots, has_focus);
            }
        }
    }

    /// Draws the explanation in a panel of its own, under the focused setting's name.
    fn help(&self, shared: &Shared, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let block = theme.panel(self.picker().map_or(SIZE_LABEL, |picker| picker.label));
        let inside = block.inner(area);
        block.render(area, buffer);
        self.explanation(shared, inside.width, theme).render(inside, buffer);
    }

    /// What the focused setting does, or what is wrong with the typed size.
    fn explanation(&self, shared: &Shared, width: u16, theme: &Theme) -> Text<'static> {
        match (self.picker(), self.typed_size()) {
            (Some(picker), _) => wrapped(picker.about, width, theme.dim()),
            (None, Ok(_)) if shared.is_page() => wrapped(ABOUT_SIZE, width, theme.dim()),
            (None, Ok(_)) => wrapped(
                &format!("{ABOUT_SIZE} Use the arrows or type a number."),
                width,
                theme.dim(),
            ),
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
        let Some(preview) = game::look(self.colours()).preview else { return };
        let Ok(position) = variant.playable().start() else { return };
        // A board's form follows from its room, so it gets no more room than a game gives it.
        let room = game::view::board_size(&position, shared);
        let place = middle(area.inner(Margin::new(1, 1)), room.width, room.height);
        preview(buffer, theme, place, variant.size, names);
    }
}

impl View for SettingsForm {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = header_and_body(area);
        let [form, help, preview] = places(shared, body);

        painter.draw(header, TitleBar::new("Settings", "saved as you change them", painter.theme));
        if shared.is_page() {
            self.draw_tiles(shared, form, painter);
        } else {
            self.form(&shared.settings, form, painter);
        }
        self.help(shared, help, painter.buffer, painter.theme);
        if preview.height >= LEAST_PREVIEW.height && preview.width >= LEAST_PREVIEW.width {
            self.preview(shared, preview, painter.buffer, painter.theme);
        }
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
