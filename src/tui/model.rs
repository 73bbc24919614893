//! All of the app's state.

use std::{collections::VecDeque, time::Duration};

use super::{Msg, Shared, foot, game::GameModel, moment::Moment, msg::ScreenId, screens::Screen};
use crate::play::Activity;

/// How long keys are kept waiting for the store before they go through regardless.
pub(super) const TYPE_AHEAD: Duration = Duration::from_millis(300);

#[derive(Debug)]
pub(crate) struct Model {
    /// The screen on show. In a game it holds the board, the scores and the log.
    pub(crate) current: OpenScreen,
    /// The screens to go back to, ending with the nearest.
    pub(super) behind: Vec<OpenScreen>,
    /// The help or a sign-in, over the current screen.
    pub(super) overlay: Option<OpenScreen>,
    /// The settings, the terminal's size, and the rest of what every screen can see.
    pub(crate) shared: Shared,
    pub(crate) waiting: Waiting,
    pub(crate) moment: Moment,
    /// What a server has been told that its guest is doing.
    pub(super) bookmark: Option<Activity>,
    pub(super) last_id: ScreenId,
}

#[derive(Debug)]
pub(crate) struct OpenScreen {
    pub(super) id: ScreenId,
    pub(crate) screen: Screen,
}

/// Keys typed ahead of the store's answer, kept so that they reach the screen they were meant for.
#[derive(Debug, Default)]
pub(crate) struct Waiting {
    /// How many awaited queries have yet to be answered.
    pub(crate) replies: usize,
    /// The time since the store last answered.
    pub(crate) elapsed: Duration,
    pub(super) input: VecDeque<Msg>,
}

impl Model {
    /// The board, scores, log and animation of the game on show, if there is one.
    pub(crate) fn game(&self) -> Option<&GameModel> {
        self.current.screen.as_view().game()
    }

    /// A number that changes whenever another screen or overlay has the keyboard.
    pub(crate) fn screen_number(&self) -> ScreenId {
        self.focus().id
    }

    /// The screen or overlay that has the keyboard.
    pub(super) fn focus(&self) -> &OpenScreen {
        self.overlay.as_ref().unwrap_or(&self.current)
    }

    /// Whether time stands still for the current screen. A server's clocks never do.
    pub(super) fn is_paused(&self) -> bool {
        let is_hidden =
            self.overlay.is_some() || self.shared.is_too_small() || self.shared.is_paused_by_host();
        is_hidden && !self.current.screen.as_view().is_live()
    }

    /// When the model next wants a tick. With `None`, the process can sleep.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let for_screen = self.current.screen.timer(&self.shared).next.filter(|_| !self.is_paused());
        let for_held_keys = self.waiting.holds_input().then(|| TYPE_AHEAD - self.waiting.elapsed);
        [for_screen, for_held_keys, foot::next_tick(&self.shared)].into_iter().flatten().min()
    }
}

impl Waiting {
    pub(crate) fn holds_input(&self) -> bool {
        self.replies > 0 && self.elapsed < TYPE_AHEAD
    }

    pub(super) const fn note_reply(&mut self) {
        self.replies = self.replies.saturating_sub(1);
        self.elapsed = Duration::ZERO;
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.replies > 0 && !self.holds_input()
    }
}
