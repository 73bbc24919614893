//! Drawing the setup form.

use ratatui::layout::{HorizontalAlignment, Margin, Rect, Size};

use super::{Row, SetupForm};
use crate::{
    play::{COMPUTER, Keyword, Level, narrate},
    rules::Side,
    tui::{
        games::look,
        geometry::middle,
        painter::{Painter, take_bottom, take_left, take_top},
        text::{columns, fit, line},
        widgets::form,
    },
};

pub(crate) fn view(setup: &SetupForm, area: Rect, painter: &mut Painter<'_>) {
    let (theme, kind, rows) = (painter.theme, setup.variant.kind, setup.rows());
    // Sized for the most rows there can be, so that the form does not jump as they come and go.
    let pitch = if area.height >= 22 { 2 } else { 1 };
    let most_rows = if setup.must_be_listed() { 3 } else { 5 };
    let height = most_rows * pitch + if area.height >= 30 { 7 } else { 5 + (2 - pitch) * 2 };
    let space = Size::new(area.width - 2, (area.height - height - 1).min(area.height / 3));
    let title = (look(kind).title)(space, theme);
    let gap = (area.height / 18).min(area.height - height - title.rows());
    let mut block = middle(area, area.width, title.rows() + gap + height);
    painter.draw(take_top(&mut block, title.rows()), &title);
    take_top(&mut block, gap);

    let heading = match setup.variant.board() {
        Some(board) => format!("Who is playing? · {board}"),
        None => format!("Sign in · {}", if setup.two_people { "PvP" } else { "PvC" }),
    };
    let width = (area.width * 2 / 3).clamp(64, 90);
    let mut inside = painter.panel(middle(block, width, height), heading);
    take_top(&mut inside, 1);
    inside = inside.inner(Margin::new(u16::from(width > 64), 0));
    let note = take_bottom(&mut inside, if area.height >= 30 { 3 } else { 2 + (2 - pitch) });
    for (index, &row) in rows.iter().enumerate() {
        let (place, has_focus) =
            (Rect { height: 1, ..take_top(&mut inside, pitch) }, row == setup.focus);
        let (label, value) = match row {
            Row::Name(Side::First) if setup.two_people => ("Player 1", None),
            Row::Name(Side::First) => ("Your name", None),
            Row::Name(Side::Second) => ("Player 2", None),
            Row::Opponent if setup.two_people => ("Opponent", Some("A second person".to_owned())),
            Row::Opponent => ("Opponent", Some(COMPUTER.to_owned())),
            Row::Rules => ("Rules", Some(setup.variant.rules.label())),
            Row::Level => ("Level", Some(setup.level.label())),
            Row::Spots => ("Board", Some(narrate::count(setup.offer, "spot"))),
        };
        let place = form::label(painter, place, label, index, has_focus);
        match (row, value) {
            (Row::Name(side), _) => {
                form::field(painter, place, &setup.names[side], has_focus);
                if let Some(name) = setup.completion().filter(|_| has_focus) {
                    let rest: String = name
                        .as_str()
                        .chars()
                        .skip(setup.names[side].text().chars().count())
                        .collect();
                    let mut place = place;
                    take_left(&mut place, columns(setup.names[side].text()));
                    painter.draw(place, line(rest, theme.dim()));
                }
            }
            (_, value) => form::choice(painter, place, &value.unwrap_or_default(), has_focus),
        }
    }
    let style = if setup.needs_offer() || setup.enrols() { theme.accent() } else { theme.dim() };
    painter.prose(note, &explanation(setup, note.width), style, HorizontalAlignment::Left);
}

fn explanation(setup: &SetupForm, width: u16) -> String {
    if let Err(error) = setup.variant.start() {
        let (spots, offer) = (setup.variant.size, setup.offer);
        return format!("{error}, and yours has {spots}. Enter plays this game on {offer}.");
    }
    let text = match (setup.focus, setup.listed.as_ref().filter(|_| setup.must_be_listed())) {
        (Row::Name(_), Some(listed)) if setup.enrols() => {
            let list = match listed.first() {
                Some(only) => format!("has only {}", fit(only.name.as_str(), 16)),
                None => "is empty".to_owned(),
            };
            return format!("The list of players {list}. Type a new name, and Enter adds it.");
        }
        (Row::Name(_), Some(listed)) => {
            let names: Vec<&str> =
                listed.iter().take(40).map(|player| player.name.as_str()).collect();
            return fit(&format!("On the list: {}", names.join(", ")), width * 3 / 2).into();
        }
        (Row::Name(_), None) => "Type a name, then press Enter.",
        (Row::Opponent, _) => "Play the computer, or share the keyboard with someone.",
        (Row::Level, _) => match setup.level {
            Level::Perfect => "It always makes the best choice, but never sees a roll coming.",
            level => setup.variant.kind.facts().levels[level as usize],
        },
        _ => setup.variant.rule_set().about,
    };
    text.to_owned()
}
