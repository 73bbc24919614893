//! What the host has to act on. It stays on every page until they have.

use ratatui::text::{Line, Text};

use crate::{
    play::{PlayerName, narrate},
    service::RoomView,
    tui::{Theme, fit_name, wrapped},
};

/// Why nothing can be saved. It is empty while the disk works.
pub(super) fn disk(room: &RoomView, width: u16, theme: &Theme) -> Text<'static> {
    let Some(reason) = &room.host.disk_trouble else { return Text::default() };
    let words = format!("NOT SAVING: {}", narrate::capitalised(reason));
    let style = theme.alarm().reversed();
    wrapped(&words, width, style).centered().style(style)
}

/// Says that another device asks for a name, and whether the device that has it is connected.
pub(super) fn handover(
    room: &RoomView,
    name: &PlayerName,
    width: u16,
    theme: &Theme,
) -> Line<'static> {
    let is_here = room.people.iter().any(|person| person.name == *name);
    let presence = if is_here { "who is here already" } else { "who is away" };
    let listed = room.host.listed.iter().map(PlayerName::as_str);
    let name = fit_name(name.as_str(), width.saturating_sub(46), listed);
    Line::styled(format!("Another device asks for {name}, {presence}."), theme.selected())
        .centered()
}
