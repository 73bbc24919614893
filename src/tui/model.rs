//! All of the app's state.

use std::{collections::VecDeque, time::Duration};

use super::{
    game_model::GameModel,
    msg::{Msg, ScreenId},
    screen::Screen,
    shared::{SMALLEST, Shared},
};

/// How long keys are kept waiting for the store before they go through regardless.
pub(crate) const TYPE_AHEAD: Duration = Duration::from_millis(300);

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) current: OpenScreen,
    /// The screens to go back to, ending with the nearest.
    pub(crate) behind: Vec<OpenScreen>,
    pub(crate) overlay: Option<OpenScreen>,
    pub(crate) shared: Shared,
    pub(crate) last_id: ScreenId,
    pub(crate) waiting: Waiting,
}

#[derive(Debug)]
pub(crate) struct OpenScreen {
    pub(crate) screen_id: ScreenId,
    pub(crate) screen: Box<dyn Screen>,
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
    pub(crate) fn new(shared: Shared, screen: Box<dyn Screen>) -> Self {
        let (current, waiting) = (OpenScreen { screen_id: 0, screen }, Waiting::default());
        Self { current, behind: Vec::new(), overlay: None, shared, last_id: 0, waiting }
    }

    /// The game on screen: its board and scores are [`GameModel::game`], and its log is
    /// [`GameModel::events`].
    pub(crate) fn playback(&self) -> Option<&GameModel> {
        self.current.screen.shown_game()
    }

    /// Whatever has the keyboard.
    pub(crate) fn focus(&self) -> &OpenScreen {
        self.overlay.as_ref().unwrap_or(&self.current)
    }

    pub(crate) const fn is_too_small(&self) -> bool {
        self.shared.size.width < SMALLEST.width || self.shared.size.height < SMALLEST.height
    }

    pub(crate) fn is_paused(&self) -> bool {
        let is_hidden = self.overlay.is_some() || self.is_too_small();
        is_hidden && !self.current.screen.is_live()
    }

    /// When the model next wants a tick: Elm's subscription. `None` lets the process sleep.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let screen = self.current.screen.wakes_in(&self.shared);
        let release = self.waiting.holds_input().then(|| TYPE_AHEAD - self.waiting.elapsed);
        screen.filter(|_| !self.is_paused()).into_iter().chain(release).min()
    }
}
