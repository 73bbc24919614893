//! A screen as the router sees it. Screens are written as [`Page`](super::page::Page)s, whose
//! types this hides.

use std::{fmt::Debug, time::Duration};

use ratatui::layout::Rect;

use super::{
    field::Field,
    game_model::GameModel,
    key::Key,
    keymap::Legend,
    msg::{AnyReply, Query, ScreenId},
    painter::Painter,
    shared::Shared,
};
use crate::play::GameKind;

pub(crate) trait Screen: Debug {
    fn handle(&mut self, event: Event, shared: &mut Shared, screen_id: ScreenId) -> Commands;
    fn draw(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>);
    fn legend(&self, shared: &Shared) -> Legend;
    fn question(&self) -> Option<Dialog<'_>>;
    fn wakes_in(&self, shared: &Shared) -> Option<Duration>;
    fn is_live(&self) -> bool;
    fn colours(&self) -> GameKind;
    fn shown_game(&self) -> Option<&GameModel>;
}

pub(crate) enum Event {
    Enter,
    Leave,
    Changed,
    Key(Key),
    Paste(String),
    /// On something that the view marked as an item.
    Click(usize),
    Tick(Duration),
    Reply(AnyReply),
}

/// What a screen wants done beyond itself.
#[derive(Default)]
pub(crate) struct Commands {
    pub(crate) queries: Vec<Query>,
    pub(crate) navigation: Option<Navigation>,
}

pub(crate) enum Navigation {
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Lays an overlay over the screen, which stays in view but loses the keyboard.
    Cover(Box<dyn Screen>),
    /// Closes an overlay, with a reply for the screen below.
    Return(AnyReply),
    Back,
    Help,
}

#[derive(Debug)]
pub(crate) struct Dialog<'a> {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    pub(crate) field: Option<&'a Field>,
}

impl<'a> Dialog<'a> {
    pub(crate) const fn new(title: &'static str, text: String) -> Self {
        Self { title, text, field: None }
    }

    pub(crate) const fn with_field(mut self, field: &'a Field) -> Self {
        self.field = Some(field);
        self
    }
}
