//! The screens. Each is a [`Page`](super::page::Page) that owns its state.

mod briefing;
mod dice_menu;
mod game;
mod history;
mod leaderboard;
mod loading;
mod menu;
mod players;
mod replay;
mod results;
mod resume;
mod settings;
mod setup;
mod statistics;

use self::{
    briefing::Briefing, dice_menu::DiceMenu, game::Playing, history::History,
    leaderboard::Leaderboard, players::Players, replay::Replay, results::Results, resume::Resume,
    settings::SettingsForm, setup::SetupForm, statistics::Statistics,
};
pub(crate) use self::{loading::Loading, menu::Menu};
use super::Start;
use crate::{play::GameKind, store::Settings};

/// Makes the `Screen` enum and its `on_screen!` from one list. `$d` stands for a dollar sign,
/// which a macro cannot otherwise write into another.
macro_rules! screens {
    ($d:tt $($page:ident),+ $(,)?) => {
        #[derive(Debug)]
        pub(crate) enum Screen {
            $($page($page)),+
        }

        $(impl From<$page> for Screen {
            fn from(page: $page) -> Self {
                Self::$page(page)
            }
        })+

        /// Runs an expression on the page in a screen, whichever it is.
        macro_rules! on_screen {
            ($d screen:expr, $d name:ident => $d body:expr) => {
                match $d screen {
                    $(crate::tui::screens::Screen::$page($d name) => $d body),+
                }
            };
        }
        pub(crate) use on_screen;
    };
}

screens!($
    Menu, DiceMenu, Loading, SetupForm, Briefing, Resume, Playing, Results, Replay, History,
    Leaderboard, Players, Statistics, SettingsForm,
);

/// The menu that a game has between the main one and its setup, if any.
fn own_menu(game: GameKind) -> Option<Screen> {
    match game {
        GameKind::Race => None,
        GameKind::Diceicles => Some(DiceMenu::default().into()),
    }
}

/// The screens to stack on the main menu at the start, ending with the one to show.
pub(crate) fn opening(start: Start, settings: &Settings) -> Vec<Screen> {
    match start {
        Start::Menu => Vec::new(),
        Start::Play(draft) => {
            let menu = own_menu(draft.variant.kind);
            menu.into_iter().chain([SetupForm::from_command(draft, settings).into()]).collect()
        }
        Start::Resume(stored) => vec![Resume::new(*stored).into()],
        Start::Replay(stored) => vec![Replay::whole(stored.session).into()],
    }
}
