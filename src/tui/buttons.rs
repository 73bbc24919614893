//! The buttons that stand in for the footer on a page.
//!
//! Each kind of button has a place of its own there. A thumb that stays in one place therefore keeps
//! doing the same kind of thing, whatever screen comes under it.

use serde::Serialize;

use super::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ButtonKind {
    /// The one large button, such as "roll". It must be safe to tap without looking.
    GoOn,
    /// One of a row of choices.
    Choice,
    /// A numbered spot, in that same row.
    Spot,
    /// Help with a turn, such as a hint, at the end of that row.
    Aside,
    /// The one small button that leaves a screen and loses nothing.
    Back,
    /// Anything else that is safe, under More.
    Extra,
    /// Also under More. The page has it confirmed in another place.
    Costly,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Button {
    pub(crate) key: Key,
    pub(crate) label: String,
    pub(crate) kind: ButtonKind,
    /// The page has such a button confirmed if the last tap was in its place too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) starts_game: bool,
}

impl Button {
    pub(super) const fn new(key: Key, label: String, kind: ButtonKind) -> Self {
        Self { key, label, kind, starts_game: false }
    }
}
