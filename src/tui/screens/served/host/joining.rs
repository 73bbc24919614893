//! How to join, large enough for the back of a room.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    style::Color,
    text::Text,
};

use super::register::{self, Row};
use crate::tui::{
    Address, Cursor, Painter, Theme, fit,
    invitation::{Invitation, in_capitals},
    line, rows,
    widgets::{Qr, QrCode, Sign},
    wrapped,
};

pub(super) fn view(
    painter: &mut Painter<'_>,
    area: Rect,
    invitation: &Invitation,
    qr_code: Option<&QrCode>,
    people: &[Row<'_>],
    cursor: Cursor,
) {
    let theme = painter.theme;
    let qr = qr_code.map(|code| Qr { code, theme });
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
    register::panel(painter, people_area, "Who is here", people, cursor);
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
        (Some(address), _) => vec![address.to_uppercase()],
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
    if matches!(invitation.addresses.first(), Some(Address::Ip(address)) if address.is_loopback()) {
        let cause = if invitation.is_on_every_network {
            "it is on no network"
        } else {
            "--lan was not given"
        };
        return format!("Only this machine can join, as {cause}.");
    }
    let others: Vec<String> = invitation.addresses.iter().skip(1).map(Address::to_string).collect();
    if others.is_empty() {
        "Put your own name for NAME.".to_owned()
    } else {
        format!("Press a for {}", others.join(", "))
    }
}
