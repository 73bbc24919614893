//! What the full-screen app needs of a game: its [`Look`], and a position that is a [`Scene`].

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};

use super::{
    model::GameModel,
    stage::{Panels, Stage},
};
use crate::{
    play::Names,
    rules::BoardSize,
    tui::{
        animation::Pace,
        painter::Painter,
        theme::{Palettes, Theme},
        widgets::Pixels,
    },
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

/// What Space does next at one keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NextStep {
    FlipCoin,
    /// A person throws their own die.
    Roll,
    Turn,
    Round,
    /// Play goes on with a step that is nobody's to take, such as the computer's.
    GoOn,
}

impl NextStep {
    pub(crate) const fn words(self) -> &'static str {
        match self {
            Self::FlipCoin => "flip the coin",
            Self::Roll => "roll",
            Self::Turn => "next turn",
            Self::Round => "next round",
            Self::GoOn => "go on",
        }
    }
}

/// A position that can be drawn. `model` is showing it.
pub(crate) trait Scene {
    fn panels(&self, area: Rect, with_odds: bool) -> Panels;

    /// How far the game has got, for the header.
    fn progress(&self, model: &GameModel, stage: &Stage) -> String;

    fn next_step(&self, model: &GameModel) -> NextStep;

    /// The position alone, with nothing moving, for the result's pages.
    fn diagram(&self, model: &GameModel, stage: &Stage, painter: &mut Painter<'_>, area: Rect);

    /// How the game stands, for someone who only glances at it.
    fn overview(&self, model: &GameModel, painter: &mut Painter<'_>, area: Rect) {
        self.diagram(model, &Stage::default(), painter, area);
    }
}

/// The log keeps the same share of the screen in every game.
pub(super) fn log_width(area: Rect) -> u16 {
    (area.width * 3 / 8).clamp(25, 60)
}
