//! Passing a call on to whichever screen is open. These are the lists that a new screen goes in.

use ratatui::layout::Rect;

use super::{
    context::{Context, ScreenEvent},
    keymap::Keymap,
    model::Screen,
    msg::Msg,
    painter::Painter,
    route::{Puzzles, Route},
    screens::{
        briefing::Briefing, calendar::Calendar, daily::Daily, dice_menu::DiceMenu,
        game::GameScreen, history::History, host::Host, join::Join, leaderboard::Leaderboard,
        lessons::Lessons, loading::Loading, lobby::Lobby, menu::Menu, password::NewPassword,
        players::Players, puzzle_run::PuzzleRun, puzzle_sign_in::PuzzleSignIn, replay::Replay,
        results::Results, resume::Resume, settings::SettingsForm, setup::SetupForm,
        sign_in::SignIn, statistics::Statistics,
    },
    shared::Shared,
    widgets::Dialog,
};
use crate::{data::Settings, play::GameKind};

impl Screen {
    /// The screen that a route leads to.
    pub(super) fn at(route: Route, settings: &Settings) -> Self {
        match route {
            Route::Menu => Self::Menu(Menu::default()),
            Route::Setup { game, two_people } => {
                Self::Setup(SetupForm::new(game, two_people, settings).into())
            }
            Route::GivenSetup(draft) => {
                Self::Setup(SetupForm::from_command(draft, settings).into())
            }
            Route::Briefing(setup, next) => Self::Briefing(Briefing::new(setup, next).into()),
            Route::Game(source) => Self::Game(GameScreen::new(source).into()),
            Route::Results(source) => Self::Results(Results::of_play(source).into()),
            Route::ReplayResults(session) => Self::Results(Results::of_replay(*session).into()),
            Route::Replay(session) => Self::Replay(Replay::whole(*session).into()),
            Route::Excerpt { session, step, seed } => {
                Self::Replay(Replay::excerpt(*session, step, seed).into())
            }
            Route::Resume(id, setup) => Self::Resume(Resume::new(id, setup)),
            Route::History => Self::History(History::default()),
            Route::Players => Self::Players(Players::default()),
            Route::Statistics => Self::Statistics(Statistics::default()),
            Route::Settings => Self::Settings(SettingsForm::new(settings)),
            Route::PuzzleSignIn(name, wanted) => {
                Self::PuzzleSignIn(PuzzleSignIn::new(name, wanted, settings))
            }
            Route::Puzzles(proof, Puzzles::Daily(day)) => {
                Self::Daily(Daily::new(proof, day).into())
            }
            Route::Puzzles(proof, Puzzles::Calendar) => Self::Calendar(Calendar::new(proof).into()),
            Route::Puzzles(proof, Puzzles::Run) => Self::PuzzleRun(PuzzleRun::new(proof).into()),
            Route::ResumedRun(proof, bookmark) => {
                Self::PuzzleRun(PuzzleRun::resumed(proof, &bookmark).into())
            }
            Route::Lessons(step) => Self::Lessons(Lessons::new(step).into()),
            Route::DiceMenu { is_passed } => Self::DiceMenu(DiceMenu::new(is_passed)),
            Route::Loading(next) => Self::Loading(Loading::new(next)),
            Route::Leaderboard => Self::Leaderboard(Leaderboard::new(settings.rules)),
            Route::Join { name, command } => Self::Join(Join::new(&name, command)),
            Route::NewPassword { is_offered } => Self::NewPassword(NewPassword::new(is_offered)),
            Route::Lobby => Self::Lobby(Lobby::default().into()),
            Route::Host(invitation) => Self::Host(Host::new(invitation).into()),
            Route::SignIn { names, entry } => Self::SignIn(SignIn::new(names, entry)),
        }
    }

    /// The keys that mean something just now.
    pub(super) fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        match self {
            Self::Menu(screen) => screen.keys(shared).map(Msg::Menu),
            Self::Setup(screen) => screen.keys(shared).map(Msg::Setup),
            Self::Briefing(screen) => screen.keys(shared).map(Msg::Briefing),
            Self::Game(screen) => screen.keys(shared).map(Msg::Game),
            Self::Results(screen) => screen.keys(shared).map(Msg::Results),
            Self::Replay(screen) => screen.keys(shared).map(Msg::Replay),
            Self::Resume(screen) => screen.keys(shared).map(Msg::Resume),
            Self::History(screen) => screen.keys(shared).map(Msg::History),
            Self::Players(screen) => screen.keys(shared).map(Msg::Players),
            Self::Statistics(screen) => screen.keys(shared).map(Msg::Statistics),
            Self::Settings(screen) => screen.keys(shared).map(Msg::Settings),
            Self::PuzzleSignIn(screen) => screen.keys(shared).map(Msg::PuzzleSignIn),
            Self::Daily(screen) => screen.keys(shared).map(Msg::Daily),
            Self::Calendar(screen) => screen.keys(shared).map(Msg::Calendar),
            Self::PuzzleRun(screen) => screen.keys(shared).map(Msg::PuzzleRun),
            Self::Lessons(screen) => screen.keys(shared).map(Msg::Lessons),
            Self::DiceMenu(screen) => screen.keys(shared).map(Msg::DiceMenu),
            Self::Loading(screen) => screen.keys(shared).map(Msg::Loading),
            Self::Leaderboard(screen) => screen.keys(shared).map(Msg::Leaderboard),
            Self::Join(screen) => screen.keys(shared).map(Msg::Join),
            Self::NewPassword(screen) => screen.keys(shared).map(Msg::NewPassword),
            Self::Lobby(screen) => screen.keys(shared).map(Msg::Lobby),
            Self::Host(screen) => screen.keys(shared).map(Msg::Host),
            Self::Help(screen) => screen.keys(shared).map(Msg::Help),
            Self::SignIn(screen) => screen.keys(shared).map(Msg::SignIn),
        }
    }

    /// The message that an event means to this screen, if it means anything.
    pub(super) fn subscribe(&self, event: ScreenEvent) -> Option<Msg> {
        match self {
            Self::Menu(_) => Menu::subscribe(event).map(Msg::Menu),
            Self::Setup(_) => SetupForm::subscribe(event).map(Msg::Setup),
            Self::Game(_) => GameScreen::subscribe(event).map(Msg::Game),
            Self::Results(_) => Results::subscribe(event).map(Msg::Results),
            Self::Replay(_) => Replay::subscribe(event).map(Msg::Replay),
            Self::Resume(_) => Resume::subscribe(event).map(Msg::Resume),
            Self::History(_) => History::subscribe(event).map(Msg::History),
            Self::Players(_) => Players::subscribe(event).map(Msg::Players),
            Self::Statistics(_) => Statistics::subscribe(event).map(Msg::Statistics),
            Self::Settings(_) => SettingsForm::subscribe(event).map(Msg::Settings),
            Self::PuzzleSignIn(_) => PuzzleSignIn::subscribe(event).map(Msg::PuzzleSignIn),
            Self::Daily(_) => Daily::subscribe(event).map(Msg::Daily),
            Self::Calendar(_) => Calendar::subscribe(event).map(Msg::Calendar),
            Self::PuzzleRun(_) => PuzzleRun::subscribe(event).map(Msg::PuzzleRun),
            Self::Lessons(_) => Lessons::subscribe(event).map(Msg::Lessons),
            Self::DiceMenu(_) => DiceMenu::subscribe(event).map(Msg::DiceMenu),
            Self::Loading(_) => Loading::subscribe(event).map(Msg::Loading),
            Self::Leaderboard(_) => Leaderboard::subscribe(event).map(Msg::Leaderboard),
            Self::Join(_) => Join::subscribe(event).map(Msg::Join),
            Self::Lobby(_) => Lobby::subscribe(event).map(Msg::Lobby),
            Self::Host(_) => Host::subscribe(event).map(Msg::Host),
            Self::SignIn(_) => SignIn::subscribe(event).map(Msg::SignIn),
            Self::Briefing(_) => Briefing::subscribe(event).map(Msg::Briefing),
            Self::NewPassword(_) | Self::Help(_) => None,
        }
    }

    /// Hands a screen one of its own messages. It is never sent another screen's.
    pub(super) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match self {
            Self::Menu(screen) => {
                let Msg::Menu(msg) = msg else { return };
                cx.map(Msg::Menu, |cx| screen.update(msg, cx));
            }
            Self::Setup(screen) => {
                let Msg::Setup(msg) = msg else { return };
                cx.map(Msg::Setup, |cx| screen.update(msg, cx));
            }
            Self::Briefing(screen) => {
                let Msg::Briefing(msg) = msg else { return };
                cx.map(Msg::Briefing, |cx| screen.update(msg, cx));
            }
            Self::Game(screen) => {
                let Msg::Game(msg) = msg else { return };
                cx.map(Msg::Game, |cx| screen.update(msg, cx));
            }
            Self::Results(screen) => {
                let Msg::Results(msg) = msg else { return };
                cx.map(Msg::Results, |cx| screen.update(msg, cx));
            }
            Self::Replay(screen) => {
                let Msg::Replay(msg) = msg else { return };
                cx.map(Msg::Replay, |cx| screen.update(msg, cx));
            }
            Self::Resume(screen) => {
                let Msg::Resume(msg) = msg else { return };
                cx.map(Msg::Resume, |cx| screen.update(msg, cx));
            }
            Self::History(screen) => {
                let Msg::History(msg) = msg else { return };
                cx.map(Msg::History, |cx| screen.update(msg, cx));
            }
            Self::Players(screen) => {
                let Msg::Players(msg) = msg else { return };
                cx.map(Msg::Players, |cx| screen.update(msg, cx));
            }
            Self::Statistics(screen) => {
                let Msg::Statistics(msg) = msg else { return };
                cx.map(Msg::Statistics, |cx| screen.update(msg, cx));
            }
            Self::Settings(screen) => {
                let Msg::Settings(msg) = msg else { return };
                cx.map(Msg::Settings, |cx| screen.update(msg, cx));
            }
            Self::PuzzleSignIn(screen) => {
                let Msg::PuzzleSignIn(msg) = msg else { return };
                cx.map(Msg::PuzzleSignIn, |cx| screen.update(msg, cx));
            }
            Self::Daily(screen) => {
                let Msg::Daily(msg) = msg else { return };
                cx.map(Msg::Daily, |cx| screen.update(msg, cx));
            }
            Self::Calendar(screen) => {
                let Msg::Calendar(msg) = msg else { return };
                cx.map(Msg::Calendar, |cx| screen.update(msg, cx));
            }
            Self::PuzzleRun(screen) => {
                let Msg::PuzzleRun(msg) = msg else { return };
                cx.map(Msg::PuzzleRun, |cx| screen.update(msg, cx));
            }
            Self::Lessons(screen) => {
                let Msg::Lessons(msg) = msg else { return };
                cx.map(Msg::Lessons, |cx| screen.update(msg, cx));
            }
            Self::DiceMenu(screen) => {
                let Msg::DiceMenu(msg) = msg else { return };
                cx.map(Msg::DiceMenu, |cx| screen.update(msg, cx));
            }
            Self::Loading(screen) => {
                let Msg::Loading(msg) = msg else { return };
                cx.map(Msg::Loading, |cx| screen.update(msg, cx));
            }
            Self::Leaderboard(screen) => {
                let Msg::Leaderboard(msg) = msg else { return };
                cx.map(Msg::Leaderboard, |cx| screen.update(msg, cx));
            }
            Self::Join(screen) => {
                let Msg::Join(msg) = msg else { return };
                cx.map(Msg::Join, |cx| screen.update(msg, cx));
            }
            Self::NewPassword(screen) => {
                let Msg::NewPassword(msg) = msg else { return };
                cx.map(Msg::NewPassword, |cx| screen.update(msg, cx));
            }
            Self::Lobby(screen) => {
                let Msg::Lobby(msg) = msg else { return };
                cx.map(Msg::Lobby, |cx| screen.update(msg, cx));
            }
            Self::Host(screen) => {
                let Msg::Host(msg) = msg else { return };
                cx.map(Msg::Host, |cx| screen.update(msg, cx));
            }
            Self::Help(screen) => {
                let Msg::Help(msg) = msg else { return };
                cx.map(Msg::Help, |cx| screen.update(msg, cx));
            }
            Self::SignIn(screen) => {
                let Msg::SignIn(msg) = msg else { return };
                cx.map(Msg::SignIn, |cx| screen.update(msg, cx));
            }
        }
    }

    pub(super) fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        match self {
            Self::Menu(screen) => screen.view(shared, area, painter),
            Self::Setup(screen) => screen.view(shared, area, painter),
            Self::Briefing(screen) => screen.view(shared, area, painter),
            Self::Game(screen) => screen.view(shared, area, painter),
            Self::Results(screen) => screen.view(shared, area, painter),
            Self::Replay(screen) => screen.view(shared, area, painter),
            Self::Resume(screen) => screen.view(shared, area, painter),
            Self::History(screen) => screen.view(shared, area, painter),
            Self::Players(screen) => screen.view(shared, area, painter),
            Self::Statistics(screen) => screen.view(shared, area, painter),
            Self::Settings(screen) => screen.view(shared, area, painter),
            Self::PuzzleSignIn(screen) => screen.view(shared, area, painter),
            Self::Daily(screen) => screen.view(shared, area, painter),
            Self::Calendar(screen) => screen.view(shared, area, painter),
            Self::PuzzleRun(screen) => screen.view(shared, area, painter),
            Self::Lessons(screen) => screen.view(shared, area, painter),
            Self::DiceMenu(screen) => screen.view(shared, area, painter),
            Self::Loading(screen) => screen.view(shared, area, painter),
            Self::Leaderboard(screen) => screen.view(shared, area, painter),
            Self::Join(screen) => screen.view(shared, area, painter),
            Self::NewPassword(screen) => screen.view(shared, area, painter),
            Self::Lobby(screen) => screen.view(shared, area, painter),
            Self::Host(screen) => screen.view(shared, area, painter),
            Self::Help(screen) => screen.view(shared, area, painter),
            // A sign-in is only a dialog.
            Self::SignIn(_) => {}
        }
    }

    /// The question that is drawn over the screen, if it is asking one.
    pub(super) fn dialog(&self) -> Option<Dialog<'_>> {
        match self {
            Self::Game(screen) => screen.dialog(),
            Self::History(screen) => screen.dialog(),
            Self::Players(screen) => screen.dialog(),
            Self::PuzzleSignIn(screen) => Some(screen.dialog()),
            Self::Leaderboard(screen) => screen.dialog(),
            Self::Join(screen) => Some(screen.dialog()),
            Self::NewPassword(screen) => Some(screen.dialog()),
            Self::Host(screen) => screen.dialog(),
            Self::SignIn(screen) => screen.dialog(),
            _ => None,
        }
    }

    /// The game whose colours the screen wears.
    pub(super) fn colours(&self) -> GameKind {
        match self {
            Self::Game(screen) => screen.game.kind(),
            Self::Results(screen) => screen.game.kind(),
            Self::Replay(screen) => screen.game.kind(),
            Self::Setup(screen) => screen.colours(),
            Self::Briefing(screen) => screen.colours(),
            Self::Resume(screen) => screen.colours(),
            Self::Settings(screen) => screen.colours(),
            Self::Lobby(screen) => screen.colours(),
            Self::Host(screen) => screen.colours(),
            Self::PuzzleSignIn(_)
            | Self::Daily(_)
            | Self::Calendar(_)
            | Self::PuzzleRun(_)
            | Self::Lessons(_) => GameKind::Chain,
            Self::DiceMenu(_) | Self::Loading(_) | Self::Leaderboard(_) => GameKind::Diceicles,
            _ => GameKind::default(),
        }
    }
}
