//! What a server means for the app as a whole, whichever screen is open.

use super::{Effect, Lane, Model, Query, ScreenEvent, routing::Router};
use crate::{
    play::PlayerName,
    service::{RoomView, Service},
};

pub(super) fn follow(router: &mut Router<'_>, view: RoomView) {
    let old = std::mem::replace(&mut router.model.shared.room, view);
    let new = &router.model.shared.room;
    let withdrawn = new.withdrawn.get(old.withdrawn.len()..).unwrap_or_default().to_vec();

    let notices = &mut router.model.shared.notices;
    notices.retain(|notice| !withdrawn.iter().any(|name| notice.text.contains(name.as_str())));
    // The lobby opens a new game or the lab, waits for a tournament's, and keeps no names from before.
    if is_at_new_table(&old, &router.model.shared.room)
        || is_called_to_tournament(&old, &router.model.shared.room)
        || is_called_to_lab(&old, &router.model.shared.room)
        || withdrawn.iter().any(|name| keeps(router.model, name))
    {
        router.back_to_lobby();
    }
    if !withdrawn.is_empty() {
        router.notify_current(ScreenEvent::NamesChanged);
    }
    router.notify_current(ScreenEvent::RoomChanged);
}

fn is_at_new_table(old: &RoomView, new: &RoomView) -> bool {
    let old_table = old.table.as_ref().map(|table| table.id);
    new.table.as_ref().is_some_and(|table| Some(table.id) != old_table)
}

fn is_called_to_tournament(old: &RoomView, new: &RoomView) -> bool {
    old.me.is_some() && old.running().is_none() && new.may_pair_me()
}

fn is_called_to_lab(old: &RoomView, new: &RoomView) -> bool {
    old.me.is_some() && old.lab.is_none() && new.lab.is_some()
}

/// Whether an open screen has a copy of a name that it cannot bring up to date.
fn keeps(model: &Model, name: &PlayerName) -> bool {
    model.behind.iter().chain([&model.current]).any(|open| open.screen.as_view().keeps_name(name))
}

/// Tells the server what its guest is doing whenever that changes, so that they come back to it.
pub(super) fn keep_bookmark(router: &mut Router<'_>) {
    let model = &mut *router.model;
    if model.shared.room.me.is_none() {
        return;
    }
    let screens = model.behind.iter().chain([&model.current]);
    let current = screens.rev().find_map(|open| open.screen.as_view().activity());
    if current == model.bookmark {
        return;
    }
    model.bookmark.clone_from(&current);
    // The lobby and the games speak for themselves.
    let Some(activity) = current else { return };
    let work = Box::new(|service: &Service| {
        service.bookmark(activity);
        Ok(None)
    });
    model.waiting.replies += 1;
    router.effects.push(Effect::Run(Query {
        screen_id: model.current.id,
        lane: Lane::Awaited,
        work,
    }));
}
