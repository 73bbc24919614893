//! What a server's guest may be doing away from the lobby and the games.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::games::chain::{lessons::LessonStep, run::Bookmark};

/// An activity holds enough to open its screen again where the guest left it. Seats store it as
/// JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Activity {
    /// An earlier day's puzzles, or with `None` today's.
    Daily(Option<Date>),
    Calendar,
    PuzzleRun(Bookmark),
    Lessons(LessonStep),
    Leaderboard,
    History,
    Statistics,
    Settings,
}
