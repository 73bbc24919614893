//! Where the app can go. A screen asks for a route, and so never has to import another screen.

use jiff::civil::Date;

use super::invitation::Invitation;
use crate::{
    data::{GameId, Settings, Stored, TableView},
    play::{
        Activity, Draft, GameKind, PlayerName, Session, Setup,
        games::chain::{lessons::LessonStep, run::Bookmark},
    },
    service::{Entry, GuestCommand, Proof},
};

/// A screen to open, with what it needs.
#[derive(Debug)]
pub(crate) enum Route {
    Menu,
    /// The form before a game.
    Setup {
        game: GameKind,
        two_people: bool,
    },
    /// The same form, filled in from the command line.
    GivenSetup(Draft),
    /// The rules, and then any route that follows them.
    Briefing(Setup, Option<Box<Route>>),
    Game(Box<TableView>),
    Results(Box<TableView>),
    /// A finished game from its start.
    Replay(Box<Session>),
    /// A replay that the result opens: paused before a step, or else playing from the start.
    Excerpt {
        table: Box<TableView>,
        step: Option<usize>,
    },
    Resume(GameId, Setup),
    History,
    Players,
    Statistics,
    Settings,
    /// Asks who is solving puzzles, unless the name is given.
    PuzzleSignIn(Option<PlayerName>, Puzzles),
    Puzzles(Proof, Puzzles),
    /// A run of puzzles that a server's guest was cut off from.
    ResumedRun(Proof, Bookmark),
    Lessons(LessonStep),
    /// `is_passed` is true if the app opens beyond this menu.
    DiceMenu {
        is_passed: bool,
    },
    /// The transition to another route, or with `None` back to the last screen.
    Loading(Option<Box<Route>>),
    Leaderboard,
    Join {
        name: String,
        command: Option<GuestCommand>,
    },
    /// `is_offered` is true for a newcomer, who did not ask for it.
    NewPassword {
        is_offered: bool,
    },
    Lobby,
    Host(Invitation),
    SignIn {
        names: Vec<PlayerName>,
        entry: Entry,
    },
}

/// The ways to Name Chain's puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Puzzles {
    /// An earlier day's, or with `None` today's.
    Daily(Option<Date>),
    Calendar,
    Run,
}

/// Where the app opens.
#[derive(Debug)]
pub(crate) enum Start {
    Menu,
    Play(Draft),
    Resume(Box<Stored>),
    Replay(Box<Stored>),
    /// A server's first screen for a guest, with the name that they connected under.
    Join(String, Option<GuestCommand>),
    /// The lobby, for a guest who has joined already, with their settings.
    Lobby(Settings),
    Host(Invitation),
    /// The daily puzzles, with the player and the day if they were given.
    Daily(Option<PlayerName>, Option<Date>),
    Puzzles(Option<PlayerName>),
    Lessons,
}

impl Route {
    pub(crate) const FIRST_LESSON: Self = Self::Lessons(LessonStep { lesson: 0, step: 0 });

    /// The screen that a server's guest comes back to.
    pub(crate) fn back_to(activity: Activity, proof: Proof) -> Self {
        match activity {
            Activity::Daily(day) => Self::Puzzles(proof, Puzzles::Daily(day)),
            Activity::Calendar => Self::Puzzles(proof, Puzzles::Calendar),
            Activity::PuzzleRun(bookmark) => Self::ResumedRun(proof, bookmark),
            Activity::Lessons(step) => Self::Lessons(step),
            Activity::Leaderboard => Self::Leaderboard,
            Activity::History => Self::History,
            Activity::Statistics => Self::Statistics,
            Activity::Settings => Self::Settings,
        }
    }

    /// A game's lessons, if it has any.
    pub(crate) const fn lessons(game: GameKind) -> Option<Self> {
        match game {
            GameKind::Race | GameKind::Diceicles => None,
            GameKind::Chain => Some(Self::FIRST_LESSON),
        }
    }

    /// The menu that a game has between the main menu and its setup, if it has one.
    pub(crate) const fn own_menu(game: GameKind, is_passed: bool) -> Option<Self> {
        match game {
            GameKind::Race | GameKind::Chain => None,
            GameKind::Diceicles => Some(Self::DiceMenu { is_passed }),
        }
    }
}

impl Start {
    /// The first screen, and those to stack on it. The last of them is the one to show.
    pub(super) fn routes(self) -> (Route, Vec<Route>) {
        let above_menu = match self {
            Self::Join(name, command) => return (Route::Join { name, command }, Vec::new()),
            Self::Lobby(_) => return (Route::Lobby, Vec::new()),
            Self::Host(invitation) => return (Route::Host(invitation), Vec::new()),
            Self::Menu => Vec::new(),
            Self::Play(draft) => {
                let own_menu = Route::own_menu(draft.variant.kind, true);
                own_menu.into_iter().chain([Route::GivenSetup(draft)]).collect()
            }
            Self::Resume(stored) => {
                vec![Route::Resume(stored.id, stored.session.setup().clone())]
            }
            Self::Replay(stored) => vec![Route::Replay(Box::new(stored.session))],
            Self::Daily(name, day) => vec![Route::PuzzleSignIn(name, Puzzles::Daily(day))],
            Self::Puzzles(name) => vec![Route::PuzzleSignIn(name, Puzzles::Run)],
            Self::Lessons => vec![Route::FIRST_LESSON],
        };
        (Route::Menu, above_menu)
    }
}
