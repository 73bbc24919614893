//! What a server's new view means for the app as a whole, whichever screen is open.

use super::{
    context::ScreenEvent,
    model::{Model, Screen},
    routing::Router,
};
use crate::{play::PlayerName, service::room::RoomView};

pub(super) fn follow(router: &mut Router<'_>, view: RoomView) {
    let old = std::mem::replace(&mut router.model.shared.room, view);
    let new = &router.model.shared.room;
    let withdrawn = new.withdrawn.get(old.withdrawn.len()..).unwrap_or_default().to_vec();

    let notices = &mut router.model.shared.notices;
    notices.retain(|notice| !withdrawn.iter().any(|name| notice.text.contains(name.as_str())));
    // The lobby opens a new game, and it keeps no names from before.
    if has_been_seated(&old, &router.model.shared.room)
        || withdrawn.iter().any(|name| keeps(router.model, name))
    {
        router.back_to_lobby();
    }
    if !withdrawn.is_empty() {
        router.notify_current(ScreenEvent::NamesChanged);
    }
    router.notify_current(ScreenEvent::RoomChanged);
}

fn has_been_seated(old: &RoomView, new: &RoomView) -> bool {
    let old_table = old.table.as_ref().map(|table| table.id);
    new.table.as_ref().is_some_and(|table| table.seat.is_some() && Some(table.id) != old_table)
}

/// Whether an open screen has a copy of a name that it cannot bring up to date.
fn keeps(model: &Model, name: &PlayerName) -> bool {
    model.behind.iter().chain([&model.current]).any(|open| match &open.screen {
        Screen::Game(screen) => !screen.is_served() && screen.game.has_player(name),
        Screen::Results(screen) => screen.mentions(name),
        Screen::Replay(screen) => screen.game.has_player(name),
        _ => false,
    })
}
