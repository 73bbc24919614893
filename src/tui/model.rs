//! All of the app's state.

use std::{collections::VecDeque, time::Duration};

use ratatui::layout::{Rect, Size};

use super::{
    message::{Msg, Visit},
    overlay::Overlay,
    page::Page,
    screens::{Menu, Screen, on_screen},
    theme::Abilities,
};
use crate::{play::Chance, store::Settings};

/// Below this a notice is shown, and the game waits.
pub(crate) const SMALLEST: Size = Size::new(60, 20);

/// How long keys are kept waiting for the store before they go through regardless.
pub(crate) const TYPE_AHEAD: Duration = Duration::from_millis(300);

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) current: Visited,
    /// The screens to go back to, ending with the nearest.
    pub(crate) behind: Vec<Visited>,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) shared: Shared,
    pub(crate) visits: Visit,
    pub(crate) waiting: Waiting,
}

#[derive(Debug)]
pub(crate) struct Visited {
    pub(crate) visit: Visit,
    pub(crate) screen: Screen,
}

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

/// Keys typed ahead of the store's answer, kept so that they reach the screen they were meant for.
#[derive(Debug, Default)]
pub(crate) struct Waiting {
    pub(crate) replies: usize,
    /// The time since the store last answered.
    pub(crate) elapsed: Duration,
    pub(crate) input: VecDeque<Msg>,
}

impl Waiting {
    pub(crate) fn holds_input(&self) -> bool {
        self.replies > 0 && self.elapsed < TYPE_AHEAD
    }

    pub(crate) fn is_overdue(&self) -> bool {
        self.replies > 0 && !self.holds_input()
    }
}

impl Model {
    pub(crate) fn new(shared: Shared) -> Self {
        Self {
            current: Visited { visit: 0, screen: Menu::default().into() },
            behind: Vec::new(),
            overlay: None,
            shared,
            visits: 0,
            waiting: Waiting::default(),
        }
    }

    pub(crate) const fn is_too_small(&self) -> bool {
        self.shared.size.width < SMALLEST.width || self.shared.size.height < SMALLEST.height
    }

    pub(crate) const fn is_paused(&self) -> bool {
        self.overlay.is_some() || self.is_too_small()
    }

    /// When the model next wants a tick: Elm's subscription. `None` lets the process sleep.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let screen = on_screen!(&self.current.screen, page => page.next_tick(&self.shared));
        let release = self.waiting.holds_input().then(|| TYPE_AHEAD - self.waiting.elapsed);
        screen.filter(|_| !self.is_paused()).into_iter().chain(release).min()
    }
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
