//! What the full-screen app needs of a game: its [`Look`], and a position that is a [`Scene`].

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};

use super::{
    GameModel,
    stage::{Panels, Stage},
};
use crate::{
    play::Names,
    rules::BoardSize,
    tui::{Painter, Theme, animation::Pace, theme::Palettes, widgets::Pixels},
};

pub(crate) struct Look {
    pub(crate) palettes: Palettes,
    /// The title in large letters, as large as fits.
    pub(crate) title: fn(Size, &Theme) -> Pixels,
    /// The picture on its card in the main menu.
    pub(crate) emblem: fn(&mut Buffer, Rect, &Theme),
    /// A board of some size, for the settings screen.
    pub(crate) preview: Option<Preview>,
    pub(crate) pace: Pace,
}

type Preview = fn(&mut Buffer, &Theme, Rect, BoardSize, Names<'_>);

/// A position that can be drawn. `model` is showing it.
pub(crate) trait Scene {
    fn panels(&self, area: Rect, with_odds: bool) -> Panels;

    /// How far the game has got, for the header.
    fn progress(&self, model: &GameModel) -> String;

    /// The position alone, with nothing moving, for the result's pages.
    fn diagram(&self, model: &GameModel, stage: &Stage, painter: &mut Painter<'_>, area: Rect);

    /// How the game stands, for someone who only glances at it.
    fn overview(&self, model: &GameModel, painter: &mut Painter<'_>, area: Rect) {
        self.diagram(model, &Stage::default(), painter, area);
    }
}

/// The log keeps the same share of the screen in every game.
pub(crate) fn log_width(area: Rect) -> u16 {
    (area.width * 3 / 8).clamp(25, 60)
}
