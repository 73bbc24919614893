//! The one list of screens. Each implements [`Update`] and [`View`].

mod briefing;
mod chain;
mod classes;
mod diceicles;
pub(crate) mod help;
mod history;
mod import;
mod lab;
mod menu;
mod opening;
mod play;
mod players;
mod replay;
mod results;
mod resume;
mod served;
mod settings;
mod setup;
mod sign_in;
mod statistics;
mod workbooks;

use chain::{calendar, daily, lessons, puzzle_run, puzzle_sign_in};
use diceicles::{dice_menu, leaderboard, loading};
use import::{pick, preview};
use served::{host, join, lobby, password};

use super::{Context, Keymap, ScreenEvent, Shared, Timer, Update, View};

/// Makes the two enums from the list below, and passes each call on to the screen that is open.
macro_rules! screens {
    ($($name:ident($state:ty),)*) => {
        #[derive(Debug)]
        pub(crate) enum Screen { $($name(Box<$state>),)* }

        /// One screen's own message.
        #[derive(Debug)]
        pub(crate) enum ScreenMsg { $($name(<$state as Update>::Msg),)* }

        $(impl From<$state> for Screen {
            fn from(screen: $state) -> Self { Self::$name(Box::new(screen)) }
        })*

        impl Screen {
            pub(crate) fn keys(&self, shared: &Shared) -> Keymap<ScreenMsg> {
                match self { $(Self::$name(screen) => screen.keys(shared).map(ScreenMsg::$name),)* }
            }

            pub(crate) fn subscribe(&self, event: ScreenEvent) -> Option<ScreenMsg> {
                match self { $(Self::$name(_) => <$state>::subscribe(event).map(ScreenMsg::$name),)* }
            }

            pub(crate) fn timer(&self, shared: &Shared) -> Timer<ScreenMsg> {
                match self { $(Self::$name(screen) => screen.timer(shared).map(ScreenMsg::$name),)* }
            }

            pub(crate) fn update(&mut self, msg: ScreenMsg, cx: &mut Context<'_, ScreenMsg>) {
                match msg {
                    $(ScreenMsg::$name(msg) => if let Self::$name(screen) = self {
                        cx.map(ScreenMsg::$name, |cx| screen.update(msg, cx));
                    })*
                }
            }

            pub(crate) fn as_view(&self) -> &dyn View {
                match self { $(Self::$name(screen) => screen.as_ref(),)* }
            }
        }
    };
}

screens! {
    Menu(menu::Menu),
    Setup(setup::SetupForm),
    Briefing(briefing::Briefing),
    Game(play::Play),
    Results(results::Results),
    Replay(replay::Replay),
    Resume(resume::Resume),
    History(history::History),
    Players(players::Players),
    PickList(pick::PickList),
    PreviewList(preview::PreviewList),
    Classes(classes::Classes),
    Workbooks(workbooks::Workbooks),
    Statistics(statistics::Statistics),
    Settings(settings::SettingsForm),
    PuzzleSignIn(puzzle_sign_in::PuzzleSignIn),
    Daily(daily::Daily),
    Calendar(calendar::Calendar),
    PuzzleRun(puzzle_run::PuzzleRun),
    Lessons(lessons::Lessons),
    Lab(lab::Lab),
    DiceMenu(dice_menu::DiceMenu),
    Loading(loading::Loading),
    Leaderboard(leaderboard::Leaderboard),
    Join(join::Join),
    NewPassword(password::NewPassword),
    Lobby(lobby::Lobby),
    Host(host::Host),
    Help(help::Help),
    SignIn(sign_in::SignIn),
}
