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
pub(super) const SMALLEST: Size = Size::new(60, 20);

/// How long keys are kept waiting for the store before they go through regardless.
pub(super) const TYPE_AHEAD: Duration = Duration::from_millis(300);

#[derive(Debug)]
pub(super) struct Model {
    pub(super) current: Visited,
    /// The screens to go back to, ending with the nearest.
    pub(super) behind: Vec<Visited>,
    pub(super) overlay: Option<Overlay>,
    pub(super) shared: Shared,
    pub(super) visits: Visit,
    pub(super) waiting: Waiting,
}

#[derive(Debug)]
pub(super) struct Visited {
    pub(super) visit: Visit,
    pub(super) screen: Screen,
}

/// What every screen can see.
#[derive(Debug)]
pub(super) struct Shared {
    pub(super) settings: Settings,
    /// What is wrong with the settings file.
    pub(super) settings_warning: Option<String>,
    pub(super) abilities: Abilities,
    pub(super) size: Size,
    /// Shown until the next key, which spares an idle app a timer.
    pub(super) notices: Vec<Notice>,
    /// The source of fresh seeds. It is seeded once from outside, so `update` stays pure.
    pub(super) seeds: Chance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Notice {
    pub(super) text: String,
    pub(super) is_error: bool,
}

/// Keys typed ahead of the store's answer, kept so that they reach the screen they were meant for.
#[derive(Debug, Default)]
pub(super) struct Waiting {
    pub(super) replies: usize,
    /// The time since the store last answered.
    pub(super) elapsed: Duration,
    pub(super) input: VecDeque<Msg>,
}

impl Waiting {
    pub(super) fn holds_input(&self) -> bool {
        self.replies > 0 && self.elapsed < TYPE_AHEAD
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.replies > 0 && !self.holds_input()
    }
}

impl Model {
    pub(super) fn new(shared: Shared) -> Self {
        Self {
            current: Visited { visit: 0, screen: Menu::default().into() },
            behind: Vec::new(),
            overlay: None,
            shared,
            visits: 0,
            waiting: Waiting::default(),
        }
    }

    pub(super) const fn is_too_small(&self) -> bool {
        self.shared.size.width < SMALLEST.width || self.shared.size.height < SMALLEST.height
    }

    pub(super) const fn is_paused(&self) -> bool {
        self.overlay.is_some() || self.is_too_small()
    }

    /// When the model next wants a tick: Elm's subscription. `None` lets the process sleep.
    pub(super) fn next_tick(&self) -> Option<Duration> {
        let screen = on_screen!(&self.current.screen, page => page.next_tick(&self.shared));
        let release = self.waiting.holds_input().then(|| TYPE_AHEAD - self.waiting.elapsed);
        screen.filter(|_| !self.is_paused()).into_iter().chain(release).min()
    }
}

impl Shared {
    pub(super) fn new(
        (settings, settings_warning): (Settings, Option<String>),
        abilities: Abilities,
        size: Size,
        seed: u64,
    ) -> Self {
        let (notices, seeds) = (Vec::new(), Chance::new(seed));
        Self { settings, settings_warning, abilities, size, notices, seeds }
    }

    /// What a screen lays itself out in: all but the footer, and never less than the smallest.
    pub(super) fn area(&self) -> Rect {
        Rect::new(
            0,
            0,
            self.size.width.max(SMALLEST.width),
            self.size.height.max(SMALLEST.height) - 1,
        )
    }
}
