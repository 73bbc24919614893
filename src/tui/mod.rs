//! The full-screen app, in the Elm architecture.
//!
//! [`model`] is all the state, [`msg`] is all that can happen, [`update`] is the only thing that
//! changes the state, and [`view`] draws it. None of them does any I/O: `update` returns effects,
//! and the runtime carries them out.
//!
//! Each of the [`screens`] is the same four things in small, and so is a [`game`], with its board,
//! scores and log. A newcomer should start there.

mod animation;
mod buttons;
mod context;
mod field;
mod foot;
mod game;
mod geometry;
mod invitation;
pub(crate) mod key;
mod keymap;
mod lab;
mod list;
mod model;
mod moment;
mod msg;
mod names;
mod painter;
mod picking;
mod room;
mod route;
mod routing;
mod screen;
mod screens;
mod shared;
mod text;
pub(crate) mod theme;
pub(crate) mod update;
pub(crate) mod view;
mod widgets;

pub(crate) use animation::FRAME;
pub(crate) use buttons::{Button, ButtonKind};
pub(crate) use context::{Context, Lane, Navigation, ScreenEvent, SignedIn};
pub(crate) use field::{Edit, Field};
pub(crate) use geometry::{header_and_body, is_upright, middle};
pub(crate) use invitation::{Address, Invitation, in_capitals};
pub(crate) use key::{BACK, Key, LESSONS, SPACE, SPACE_OR_ENTER};
pub(crate) use keymap::{Hint, Keymap, Legend};
pub(crate) use list::{Cursor, Movement, PagedList};
pub(crate) use model::Model;
pub(crate) use moment::{Asking, READING_TIME, Sight, Tap};
pub(crate) use msg::{Effect, Msg, Query, Switch, Switched};
pub(crate) use names::{fit_name, fit_side, fit_sides, short_name};
pub(crate) use painter::{Focus, Painter, Target};
pub(crate) use picking::{Pick, Pointer};
pub(crate) use route::{Puzzles, Refusal, Route};
pub(crate) use screen::{Timer, Update, View};
pub(crate) use shared::{SMALLEST, Shared};
pub(crate) use text::{clip, columns, fit, line, rows, wrap, wrap_by_clause, wrapped};
pub(crate) use theme::{Abilities, Depth, Theme};

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
