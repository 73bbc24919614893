//! Drawing the host's screen, large enough for the back of a room.

use std::net::IpAddr;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    style::Color,
    text::Text,
    widgets::Block,
};

use crate::tui::screens::served::standings;
use crate::{
    play::{PlayerName, narrate},
    service::room::{Progress, RoomView},
    tui::{
        geometry::middle,
        invitation::{Invitation, in_capitals},
        list::Cursor,
        painter::{Painter, Target},
        text::{columns, fit, line, rows, wrapped},
        theme::Theme,
        widgets::{
            Qr, Sign, chrome,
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
    let qr = invitation.link().and_then(|link| Qr::new(&link, theme));
    let details = details(invitation, area.width, theme);
    let [top, details_area] = area.layout(&Layout::vertical([Fill(1), Length(rows(&details))]));
    painter.draw(details_area, details.centered());

    // The QR code comes first, and then the large letters. The people get what is left.
    let qr_room = Size::new(top.width * 3 / 5, top.height);
    let qr_width = qr.as_ref().map_or(0, |qr| qr.size_in(qr_room).width);
    let margins = if qr_width > 0 { 2 } else { 0 };
    let [qr_area, rest] = top.layout(&Layout::horizontal([Length(qr_width + margins), Fill(1)]));
    let people_height = (rest.height / 4).max(rest.height.saturating_sub(12).clamp(3, 6));
    let [sign_area, people_area] = rest.layout(&Layout::vertical([Fill(1), Length(people_height)]));

    painter.draw(sign_area, Sign(&large_lines(invitation, theme)));
    people(painter, people_area, overview, cursor);
    match qr {
        Some(qr) if qr_width > 0 => painter.draw(qr_area, &qr),
        Some(_) => {
            let advice = line(" A larger window has a QR code ", theme.dim()).right_aligned();
            painter.draw(people_area.inner(Margin::new(1, 0)), advice);
        }
        None => {}
    }
}

/// The ways to join in ordinary text, with the host key.
fn details(invitation: &Invitation, width: u16, theme: &Theme) -> Text<'static> {
    let mut text = wrapped(&invitation.in_brief(), width, theme.accent());
    let mut advice = advice(invitation);
    if invitation.web_port.is_some() {
        let ssh = invitation.ssh_lines().next().unwrap_or_default();
        advice = format!("Or {ssh}  {advice}");
    }
    text.push_line(line(fit(&advice, width).into_owned(), theme.text()));
    text.push_line(line(format!("Key {}", invitation.fingerprint), theme.dim()));
    text
}

/// Where to go, and the code.
fn large_lines(invitation: &Invitation, theme: &Theme) -> Vec<(String, Color)> {
    let place = match (invitation.web_address(), invitation.addresses.first()) {
        (Some(address), _) => vec![address.to_string().to_uppercase()],
        (None, Some(address)) => {
            vec![format!("ssh -p {}", invitation.port), format!("NAME@{address}").to_uppercase()]
        }
        (None, None) => Vec::new(),
    };
    let mut lines: Vec<_> = place.into_iter().map(|text| (text, theme.colours.text)).collect();
    if let Some(code) = &invitation.code {
        let label = if invitation.web_port.is_some() { "" } else { "code " };
        lines.push((format!("{label}{}", in_capitals(code)), theme.colours.accent));
    }
    lines
}

/// What a guest needs to know besides the command.
fn advice(invitation: &Invitation) -> String {
    if invitation.addresses.first().is_some_and(IpAddr::is_loopback) {
        return "Only this machine can join, without --lan.".to_owned();
    }
    let others: Vec<String> = invitation.addresses.iter().skip(1).map(IpAddr::to_string).collect();
    if others.is_empty() {
        "Put your own name for NAME.".to_owned()
    } else {
        format!("Press a for {}", others.join(", "))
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

    let column_count = usize::from(inside.width / PERSON_WIDTH).max(1);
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
