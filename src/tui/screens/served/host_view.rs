//! Drawing the host's screen, large enough for the back of a room.

use std::net::IpAddr;

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect, Size,
};

use super::standings;
use crate::{
    play::PlayerName,
    service::room::{Progress, RoomView},
    tui::{
        geometry::middle,
        invitation::Invitation,
        list::Cursor,
        painter::{Painter, Target, take_bottom, take_top},
        text::{fit, line},
        widgets::{
            chrome,
            letters::{SMALL, Stencil},
        },
    },
};

/// The columns that one person takes in the list.
const NAME: u16 = 24;

/// Those who are here, and then those who have been removed, who are marked true.
pub(super) fn names(overview: &RoomView) -> impl Iterator<Item = (&PlayerName, bool)> {
    overview
        .people
        .iter()
        .map(|person| (&person.name, false))
        .chain(overview.removed.iter().map(|name| (name, true)))
}

pub(super) fn joining(
    painter: &mut Painter<'_>,
    area: Rect,
    invitation: &Invitation,
    overview: &RoomView,
    cursor: Cursor,
) {
    let (theme, [mut top, below]) = (
        painter.theme,
        area.layout(&Layout::vertical([Fill(1), Length((area.height / 4).max(5) + 1)])),
    );
    let others: Vec<String> = invitation.addresses.iter().skip(1).map(IpAddr::to_string).collect();
    let others = match invitation.addresses.first() {
        Some(address) if address.is_loopback() => {
            "Only this machine can join. For others, use --lan.".to_owned()
        }
        _ if others.is_empty() => "Put your own name for NAME.".to_owned(),
        _ => format!("Your own name for NAME. Press a for {}", others.join(", ")),
    };
    painter.centre(
        take_bottom(&mut top, 1),
        line(format!("Key {}", invitation.fingerprint), theme.dim()),
    );
    painter.centre(take_bottom(&mut top, 1), line(fit(&others, area.width), theme.text()));
    painter.centre(take_bottom(&mut top, 1), line(invitation.in_brief(), theme.accent()));

    let address = invitation.addresses.first().map(|address| format!("NAME@{address}"));
    let lines = [
        Some(format!("ssh -p {}", invitation.port)),
        address,
        invitation.code.as_ref().map(|code| format!("code {code}")),
    ];
    let stencils: Vec<Stencil> = lines
        .into_iter()
        .flatten()
        .filter(|text| Stencil::can_spell(SMALL, text))
        .map(|text| Stencil::text(SMALL, &text))
        .collect();
    take_top(&mut top, 1);
    let room = Size::new(
        top.width,
        (top.height / stencils.len().max(1) as u16).saturating_sub(u16::from(top.height > 11)),
    );
    let scale = stencils
        .iter()
        .map(|stencil| stencil.scale_for(room))
        .filter(|&scale| scale > 0)
        .min()
        .unwrap_or(0);
    let places = Layout::vertical(stencils.iter().map(|_| Fill(1))).split(top);
    for ((stencil, &place), colour) in stencils.iter().zip(places.iter()).zip([
        theme.colours.text,
        theme.colours.text,
        theme.colours.accent,
    ]) {
        if stencil.scale_for(room) > 0 {
            painter.draw(place, &stencil.paint(scale, |_, _| Some(colour)));
        }
    }
    people(painter, below, overview, cursor);
}

/// In columns, a page at a time.
fn people(painter: &mut Painter<'_>, area: Rect, overview: &RoomView, cursor: Cursor) {
    let (theme, inside) = (painter.theme, painter.panel(area, "Who is here"));
    if names(overview).next().is_none() {
        return chrome::placeholder(painter, inside, "Nobody yet.");
    }
    let columns =
        Layout::horizontal((0..inside.width / NAME).map(|_| Fill(1))).spacing(2).split(inside);
    let places: Vec<Rect> = columns.iter().flat_map(|column| column.rows()).collect();
    let first = cursor.0 / places.len().max(1) * places.len();
    for ((index, (name, is_removed)), place) in names(overview).enumerate().skip(first).zip(places)
    {
        let status =
            overview.people.get(index).map_or("removed".to_owned(), |person| person.status(None));
        painter.draw(
            place,
            line(
                fit(name.as_str(), place.width.saturating_sub(status.len() as u16 + 1)),
                theme.text().bold(),
            ),
        );
        painter.draw(
            place,
            line(status, if is_removed { theme.alarm() } else { theme.dim() }).right_aligned(),
        );
        if index == cursor.0 {
            painter.fill(place, theme.selected());
        }
        painter.clickable(place, Target::Row(index));
    }
}

pub(super) fn tournament(
    painter: &mut Painter<'_>,
    mut area: Rect,
    invitation: &Invitation,
    progress: Option<&Progress>,
) {
    let theme = painter.theme;
    painter.centre(take_bottom(&mut area, 1), line(invitation.in_brief(), theme.accent()));
    let Some(progress) = progress else {
        return chrome::placeholder(painter, area, "No tournament yet. Press t to start one.");
    };
    let [left, right] =
        area.layout(&Layout::horizontal([Fill(1), Length((area.width * 2 / 5).clamp(26, 60))]));
    let inside = painter.panel(right, "Standings");
    let pitch = if 2 * progress.standings.len() < inside.height.into() { 2 } else { 1 };
    standings::table(painter, inside, &progress.standings, None, pitch);

    let mut inside = painter.panel(left, progress.variant.describe());
    let (phase, rows) = (progress.phase(), inside.height * 2 / 5);
    if let Some(clock) = phase.strip_suffix(" left") {
        let place = take_top(&mut inside, rows);
        painter.draw(place, &Stencil::text(SMALL, clock).glowing(place.as_size(), theme));
    }
    painter.centre(
        take_top(&mut inside, 2),
        line(crate::play::narrate::capitalised(&phase), theme.text().bold()),
    );
    let leaders: Vec<_> =
        progress.standings.iter().filter(|entrant| entrant.won > 0).cloned().collect();
    standings::podium(painter, middle(inside, inside.width, 24), &leaders);
}
