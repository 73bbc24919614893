//! Drawing the host's screen, large enough for the back of a room.

use std::net::IpAddr;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect, Size,
    },
    text::Text,
    widgets::Block,
};

use super::standings;
use crate::{
    play::{PlayerName, narrate},
    service::room::{Progress, RoomView},
    tui::{
        geometry::middle,
        invitation::Invitation,
        list::Cursor,
        painter::{Painter, Target},
        text::{columns, fit, line},
        widgets::{
            chrome,
            letters::{SMALL, Stencil},
        },
    },
};

/// The columns that one person takes in the list.
const PERSON_WIDTH: u16 = 24;

/// Someone on the host's list.
pub(super) struct Guest<'a> {
    pub(super) name: &'a PlayerName,
    pub(super) is_removed: bool,
}

/// Those who are here, and then those who have been removed.
pub(super) fn guests(overview: &RoomView) -> impl Iterator<Item = Guest<'_>> {
    let here = overview.people.iter().map(|person| Guest { name: &person.name, is_removed: false });
    let removed = overview.removed.iter().map(|name| Guest { name, is_removed: true });
    here.chain(removed)
}

pub(super) fn joining(
    painter: &mut Painter<'_>,
    area: Rect,
    invitation: &Invitation,
    overview: &RoomView,
    cursor: Cursor,
) {
    let theme = painter.theme;
    let people_height = (area.height / 4).max(5) + 1;
    let [_, command, details, people_area] =
        area.layout(&Layout::vertical([Length(1), Fill(1), Length(3), Length(people_height)]));

    large_command(painter, command, invitation);
    let advice = advice(invitation);
    let lines = vec![
        line(invitation.in_brief(), theme.accent()),
        line(fit(&advice, area.width), theme.text()),
        line(format!("Key {}", invitation.fingerprint), theme.dim()),
    ];
    painter.draw(details, Text::from(lines).centered());
    people(painter, people_area, overview, cursor);
}

/// What a guest needs to know besides the command.
fn advice(invitation: &Invitation) -> String {
    if invitation.addresses.first().is_some_and(IpAddr::is_loopback) {
        return "Only this machine can join. For others, use --lan.".to_owned();
    }
    let others: Vec<String> = invitation.addresses.iter().skip(1).map(IpAddr::to_string).collect();
    if others.is_empty() {
        "Put your own name for NAME.".to_owned()
    } else {
        format!("Your own name for NAME. Press a for {}", others.join(", "))
    }
}

/// Draws the command to join with in large letters. A line that does not fit is left out.
fn large_command(painter: &mut Painter<'_>, area: Rect, invitation: &Invitation) {
    let mut lines = vec![format!("ssh -p {}", invitation.port)];
    if let Some(address) = invitation.addresses.first() {
        lines.push(format!("NAME@{address}"));
    }
    if let Some(code) = &invitation.code {
        lines.push(format!("code {code}"));
    }
    lines.retain(|text| Stencil::can_spell(SMALL, text));
    let stencils: Vec<Stencil> = lines.iter().map(|text| Stencil::text(SMALL, text)).collect();

    // All the lines share the largest scale that suits each of them.
    let gap = if area.height > 11 { 1 } else { 0 };
    let line_height = area.height / stencils.len().max(1) as u16;
    let room = Size::new(area.width, line_height.saturating_sub(gap));
    let scales = stencils.iter().map(|stencil| stencil.scale_for(room));
    let Some(scale) = scales.filter(|&scale| scale > 0).min() else { return };

    let palette = &painter.theme.colours;
    let colours = [palette.text, palette.text, palette.accent];
    let places = area.layout_vec(&Layout::vertical(vec![Fill(1); stencils.len()]));
    for ((stencil, place), colour) in stencils.iter().zip(places).zip(colours) {
        if stencil.scale_for(room) > 0 {
            painter.draw(place, &stencil.paint(scale, |_, _| Some(colour)));
        }
    }
}

/// Draws the people in columns, a page at a time.
fn people(painter: &mut Painter<'_>, area: Rect, overview: &RoomView, cursor: Cursor) {
    let theme = painter.theme;
    let block = theme.panel("Who is here");
    let inside = block.inner(area);
    painter.draw(area, block);
    if guests(overview).next().is_none() {
        return chrome::placeholder(painter, inside, "Nobody yet.");
    }

    let column_count = usize::from(inside.width / PERSON_WIDTH);
    let layout = Layout::horizontal(vec![Fill(1); column_count]).spacing(2);
    let places: Vec<Rect> = inside.layout_vec(&layout).into_iter().flat_map(Rect::rows).collect();
    let page = cursor.0 / places.len().max(1);
    let shown = guests(overview).enumerate().skip(page * places.len());
    for ((index, guest), place) in shown.zip(places) {
        let (status, status_style) = match overview.people.get(index) {
            Some(person) => (person.status(None), theme.dim()),
            None => ("removed".to_owned(), theme.alarm()),
        };
        let name = fit(guest.name.as_str(), place.width.saturating_sub(columns(&status) + 1));
        painter.draw(place, line(name, theme.text().bold()));
        painter.draw(place, line(status, status_style).right_aligned());
        if index == cursor.0 {
            painter.draw(place, Block::new().style(theme.selected()));
        }
        painter.clickable(place, Target::Row(index));
    }
}

pub(super) fn tournament(
    painter: &mut Painter<'_>,
    area: Rect,
    invitation: &Invitation,
    progress: Option<&Progress>,
) {
    let [body, command] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
    painter.draw(command, line(invitation.in_brief(), painter.theme.accent()).centered());
    let Some(progress) = progress else {
        return chrome::placeholder(painter, body, "No tournament yet. Press t to start one.");
    };
    let standings_width = (body.width * 2 / 5).clamp(26, 60);
    let [left, right] = body.layout(&Layout::horizontal([Fill(1), Length(standings_width)]));
    clock_and_podium(painter, left, progress);
    standings_panel(painter, right, progress);
}

fn standings_panel(painter: &mut Painter<'_>, area: Rect, progress: &Progress) {
    let block = painter.theme.panel("Standings");
    let inside = block.inner(area);
    painter.draw(area, block);
    let pitch = if 2 * progress.standings.len() < inside.height.into() { 2 } else { 1 };
    standings::table(painter, inside, &progress.standings, None, pitch);
}

fn clock_and_podium(painter: &mut Painter<'_>, area: Rect, progress: &Progress) {
    let theme = painter.theme;
    let block = theme.panel(progress.variant.describe());
    let inside = block.inner(area);
    let phase = progress.phase();
    let time_left = phase.strip_suffix(" left");
    let clock_height = if time_left.is_some() { inside.height * 2 / 5 } else { 0 };
    let [clock, caption, podium] =
        inside.layout(&Layout::vertical([Length(clock_height), Length(2), Fill(1)]));

    painter.draw(area, block);
    if let Some(time) = time_left {
        painter.draw(clock, &Stencil::text(SMALL, time).glowing(clock.as_size(), theme));
    }
    painter.draw(caption, line(narrate::capitalised(&phase), theme.text().bold()).centered());
    let leaders: Vec<_> =
        progress.standings.iter().filter(|entrant| entrant.won > 0).cloned().collect();
    standings::podium(painter, middle(podium, podium.width, 24), &leaders);
}
