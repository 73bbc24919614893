//! The part of the model that every screen can see.

use ratatui::layout::{Rect, Size};

use super::theme::Abilities;
use crate::{play::Chance, store::Settings};

/// Below this a notice is shown, and the game waits.
pub(crate) const SMALLEST: Size = Size::new(60, 20);

/// What every screen can see.
#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) settings: Settings,
    /// What is wrong with the settings file.
    pub(crate) settings_warning: Option<String>,
    pub(crate) abilities: Abilities,
    pub(crate) size: Size,
    /// Shown until the next key, which spares an idle app a timer.
    pub(crate) notices: Vec<Notice>,
    /// The source of fresh seeds. It is seeded once from outside, so `update` stays pure.
    pub(crate) seeds: Chance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) is_error: bool,
}

impl Shared {
    pub(crate) fn new(
        (settings, settings_warning): (Settings, Option<String>),
        abilities: Abilities,
        size: Size,
        seed: u64,
    ) -> Self {
        let (notices, seeds) = (Vec::new(), Chance::new(seed));
        Self { settings, settings_warning, abilities, size, notices, seeds }
    }

    /// What a screen lays itself out in: all but the footer, and never less than the smallest.
    pub(crate) fn area(&self) -> Rect {
        Rect::new(
            0,
            0,
            self.size.width.max(SMALLEST.width),
            self.size.height.max(SMALLEST.height) - 1,
        )
    }
}
