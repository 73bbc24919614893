//! The settings on a page: a tile for each, with an arrow at either end that a finger can hit.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use super::{
    SettingsForm,
    rows::{self, SIZE_LABEL, picker_at},
};
use crate::tui::{Painter, Shared, Target, line};

const COLUMNS: usize = 2;
/// An arrow's share of its tile, which is as wide as a finger on any phone.
const ARROW_WIDTH: u16 = 8;

/// The rows that all the tiles take.
pub(super) fn height(shared: &Shared) -> u16 {
    rows::shown(shared).len().div_ceil(COLUMNS) as u16 * tile_height(shared)
}

/// A tile has a border around its value.
fn tile_height(shared: &Shared) -> u16 {
    shared.target_rows().max(3)
}

impl SettingsForm {
    pub(super) fn draw_tiles(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let height = tile_height(shared);
        let bands =
            area.rows().step_by(height.into()).map(|top| Rect { height, ..top }.intersection(area));
        let places =
            bands.flat_map(|band| band.layout::<COLUMNS>(&Layout::horizontal([Fill(1); COLUMNS])));
        for (row, place) in rows::shown(shared).into_iter().zip(places) {
            self.draw_tile(row, shared, place, painter);
        }
    }

    fn draw_tile(&self, row: usize, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let (label, value) = match picker_at(row) {
            Some(picker) => (picker.label, (picker.value)(&shared.settings)),
            None => (SIZE_LABEL, self.spots.text().to_owned()),
        };
        let border = if row == self.row { theme.accent() } else { theme.line() };
        let words = Rect { y: area.y + area.height / 2, height: 1, ..area };
        painter.draw(area, theme.panel(label).border_style(border));
        painter.draw(words, line(value, theme.text().bold()).centered());
        painter.clickable(area, Target::Row(row));

        let [less, _, more] =
            area.layout(&Layout::horizontal([Length(ARROW_WIDTH), Fill(1), Length(ARROW_WIDTH)]));
        for (place, arrow, is_second) in [(less, "◀", false), (more, "▶", true)] {
            painter.draw(
                Rect { y: words.y, height: 1, ..place },
                line(arrow, theme.accent()).centered(),
            );
            painter.clickable(place, Target::RowButton { row, is_second });
        }
    }
}
