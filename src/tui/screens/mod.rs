//! The screens. Each is a [`Page`](super::page::Page) that owns its state.

mod briefing;
mod chain;
mod diceicles;
mod game;
pub(crate) mod help;
mod history;
mod menu;
mod players;
mod replay;
mod results;
mod resume;
mod served;
mod settings;
mod setup;
pub(crate) mod sign_in;
mod statistics;

pub(crate) use self::{briefing::Briefing, menu::Menu};
use self::{
    chain::Daily, diceicles::DiceMenu, game::GameScreen, history::History, players::Players,
    replay::Replay, results::Results, resume::Resume, settings::SettingsForm, setup::SetupForm,
    statistics::Statistics,
};
use super::{Start, screen::Screen};
use crate::{play::GameKind, store::Settings};

/// The menu that a game has between the main one and its setup, if any. `is_passed` if the app
/// opens beyond it.
fn own_menu(game: GameKind, is_passed: bool) -> Option<Box<dyn Screen>> {
    match game {
        GameKind::Race | GameKind::Chain => None,
        GameKind::Diceicles => Some(Box::new(DiceMenu::new(is_passed))),
    }
}

pub(crate) use served::Invitation;

/// The first screen, and those to stack on it, ending with the one to show.
pub(crate) fn opening(
    start: Start,
    settings: &Settings,
) -> (Box<dyn Screen>, Vec<Box<dyn Screen>>) {
    let above: Vec<Box<dyn Screen>> = match start {
        Start::Join(name, command) => {
            return (Box::new(served::Join::new(&name, command)), Vec::new());
        }
        Start::Host(invitation) => return (Box::new(served::Host::new(invitation)), Vec::new()),
        Start::Menu => Vec::new(),
        Start::Play(draft) => {
            let mut screens = Vec::from_iter(own_menu(draft.variant.kind, true));
            screens.push(Box::new(SetupForm::from_command(draft, settings)));
            screens
        }
        Start::Resume(stored) => {
            vec![Box::new(Resume::new(stored.place.id, stored.session.setup().clone()))]
        }
        Start::Daily(name, day) => vec![Box::new(Daily::new(name, day, settings))],
        Start::Replay(stored) => vec![Box::new(Replay::whole(stored.session))],
    };
    (Box::new(Menu::default()), above)
}
