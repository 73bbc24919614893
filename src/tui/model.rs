//! All of the app's state.

use std::{collections::VecDeque, time::Duration};

use super::{
    game::model::GameModel,
    msg::{Msg, ScreenId},
    screens::{
        briefing::Briefing, calendar::Calendar, daily::Daily, dice_menu::DiceMenu,
        game::GameScreen, help::Help, history::History, host::Host, join::Join,
        leaderboard::Leaderboard, lessons::Lessons, loading::Loading, lobby::Lobby, menu::Menu,
        password::NewPassword, players::Players, puzzle_run::PuzzleRun,
        puzzle_sign_in::PuzzleSignIn, replay::Replay, results::Results, resume::Resume,
        settings::SettingsForm, setup::SetupForm, sign_in::SignIn, statistics::Statistics,
    },
    shared::Shared,
};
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
    /// What a server has been told that its guest is doing.
    pub(super) bookmark: Option<Activity>,
    pub(super) last_id: ScreenId,
}

#[derive(Debug)]
pub(crate) enum Screen {
    Menu(Menu),
    Setup(Box<SetupForm>),
    Briefing(Box<Briefing>),
    Game(Box<GameScreen>),
    Results(Box<Results>),
    Replay(Box<Replay>),
    Resume(Resume),
    History(History),
    Players(Players),
    Statistics(Statistics),
    Settings(SettingsForm),
    PuzzleSignIn(PuzzleSignIn),
    Daily(Box<Daily>),
    Calendar(Box<Calendar>),
    PuzzleRun(Box<PuzzleRun>),
    Lessons(Box<Lessons>),
    DiceMenu(DiceMenu),
    Loading(Loading),
    Leaderboard(Leaderboard),
    Join(Join),
    NewPassword(NewPassword),
    Lobby(Box<Lobby>),
    Host(Box<Host>),
    Help(Help),
    SignIn(SignIn),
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
        match &self.current.screen {
            Screen::Game(screen) => Some(&screen.game),
            Screen::Results(screen) => Some(&screen.game),
            Screen::Replay(screen) => Some(&screen.game),
            _ => None,
        }
    }

    /// The screen or overlay that has the keyboard.
    pub(super) fn focus(&self) -> &OpenScreen {
        self.overlay.as_ref().unwrap_or(&self.current)
    }

    /// Whether time stands still for the current screen. A server's clocks never do.
    pub(super) fn is_paused(&self) -> bool {
        let is_live = match &self.current.screen {
            Screen::Game(screen) => screen.is_served(),
            Screen::Host(_) => true,
            _ => false,
        };
        let is_hidden = self.overlay.is_some() || self.shared.is_too_small();
        is_hidden && !is_live
    }

    /// When the model next wants a tick. With `None`, the process can sleep.
    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let for_screen = match &self.current.screen {
            _ if self.is_paused() => None,
            Screen::Game(screen) => screen.next_tick(&self.shared),
            Screen::Results(screen) => screen.next_tick(),
            Screen::Replay(screen) => screen.next_tick(),
            Screen::Loading(screen) => Some(screen.next_tick(&self.shared)),
            Screen::Daily(screen) => screen.next_tick(&self.shared),
            Screen::Lobby(_) => Lobby::next_tick(&self.shared),
            Screen::Host(screen) => screen.next_tick(&self.shared),
            _ => None,
        };
        let for_held_keys = self.waiting.holds_input().then(|| TYPE_AHEAD - self.waiting.elapsed);
        for_screen.into_iter().chain(for_held_keys).min()
    }
}

impl Waiting {
    pub(crate) fn holds_input(&self) -> bool {
        self.replies > 0 && self.elapsed < TYPE_AHEAD
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.replies > 0 && !self.holds_input()
    }
}
