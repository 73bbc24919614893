//! Where the app can go. A screen asks for a route, and so never has to import another screen.

use std::path::PathBuf;

use jiff::civil::Date;

use super::invitation::Invitation;
use crate::{
    data::{EndedLesson, GameId, OpenList, TableView},
    play::{
        Activity, Draft, GameKind, PlayerName, Session, Setup,
        games::chain::{lessons::LessonStep, run::Bookmark},
        lab::Experiment,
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
    /// The same form again after a refusal. If it `is_submitted`, the sign-in goes on without a key.
    ResumedSetup {
        refusal: Box<Refusal>,
        is_submitted: bool,
    },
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
    /// Picking a class list, starting from a folder or else from the usual one.
    PickList(Option<PathBuf>),
    PreviewList(Box<OpenList>),
    Classes,
    /// The lessons' workbooks, perhaps straight after a lesson.
    Workbooks(Option<EndedLesson>),
    Statistics,
    Settings,
    /// Asks who is solving puzzles, unless the name is given.
    PuzzleSignIn(Option<PlayerName>, Puzzles),
    Puzzles(Proof, Puzzles),
    /// A run of puzzles that a server's guest was cut off from.
    ResumedRun(Proof, Bookmark),
    /// The lessons, from the first that the learner has not done. With no name, that is whoever
    /// played last.
    Lessons(Option<PlayerName>),
    /// The place in the lessons that a server's guest was cut off from.
    ResumedLessons(LessonStep),
    /// The lab for one person. With no experiment, it opens at the list of them.
    Lab {
        experiment: Option<Experiment>,
        seed: Option<u64>,
    },
    /// A guest's part in the class's experiment.
    ClassLab,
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
    /// Unless it `is_from_menu`, the app ends with the lesson.
    Host {
        invitation: Invitation,
        is_from_menu: bool,
    },
    SignIn {
        names: Vec<PlayerName>,
        entry: Entry,
    },
}

/// A sign-in that was turned away, because its name is not on the list of players.
#[derive(Debug)]
pub(crate) struct Refusal {
    pub(crate) name: PlayerName,
    /// The listed name that may have been meant.
    pub(crate) nearest: Option<PlayerName>,
    /// The first seat's sign-in, if it is the second seat that was refused.
    pub(crate) first: Option<Proof>,
    /// The rest of the form.
    pub(crate) draft: Draft,
    pub(crate) two_people: bool,
}

/// The ways to Name Chain's puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Puzzles {
    /// An earlier day's, or with `None` today's.
    Daily(Option<Date>),
    Calendar,
    Run,
}

impl Route {
    /// The screen that a server's guest comes back to.
    pub(crate) fn back_to(activity: Activity, proof: Proof) -> Self {
        match activity {
            Activity::Daily(day) => Self::Puzzles(proof, Puzzles::Daily(day)),
            Activity::Calendar => Self::Puzzles(proof, Puzzles::Calendar),
            Activity::PuzzleRun(bookmark) => Self::ResumedRun(proof, bookmark),
            Activity::Lessons(step) => Self::ResumedLessons(step),
            Activity::Leaderboard => Self::Leaderboard,
            Activity::History => Self::History,
            Activity::Statistics => Self::Statistics,
            Activity::Settings => Self::Settings,
        }
    }

    /// The menu that a game has between the main menu and its setup, if it has one.
    pub(crate) const fn own_menu(game: GameKind, is_passed: bool) -> Option<Self> {
        match game {
            GameKind::Race | GameKind::Chain => None,
            GameKind::Diceicles => Some(Self::DiceMenu { is_passed }),
        }
    }

    /// The screens that lie under this one when the app opens at it, lowest first.
    pub(super) fn beneath(&self) -> Vec<Self> {
        match self {
            Self::Menu | Self::Join { .. } | Self::Lobby | Self::Host { .. } => Vec::new(),
            Self::GivenSetup(draft) => {
                [Self::Menu].into_iter().chain(Self::own_menu(draft.variant.kind, true)).collect()
            }
            _ => vec![Self::Menu],
        }
    }
}
