//! Drawing the setup form.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Margin, Rect, Size,
};

use super::{Row, SetupForm};
use crate::{
    play::{COMPUTER, Keyword, Level, Measure, narrate},
    rules::Side,
    tui::{Painter, columns, fit, game::look, line, middle, widgets::form, wrapped},
};

/// The form's measurements, in rows.
struct Heights {
    /// From one question to the next.
    pitch: u16,
    /// The explanation under the questions.
    note: u16,
    panel: u16,
}

impl Heights {
    fn new(setup: &SetupForm, screen_height: u16) -> Self {
        // The panel fits the most questions there can be, so it does not jump as they come and go.
        let questions = if setup.must_be_listed() { 3 } else { 5 };
        match screen_height {
            ..22 => Self { pitch: 1, note: 3, panel: questions + 7 },
            22..30 => Self { pitch: 2, note: 2, panel: 2 * questions + 5 },
            30.. => Self { pitch: 2, note: 3, panel: 2 * questions + 7 },
        }
    }
}

pub(crate) fn view(setup: &SetupForm, area: Rect, painter: &mut Painter<'_>) {
    let heights = Heights::new(setup, area.height);
    let spare = area.height - heights.panel;
    let title_room = Size::new(area.width - 2, (spare - 1).min(area.height / 3));
    let title = (look(setup.variant.kind).title)(title_room, painter.theme);
    let gap = (area.height / 18).min(spare - title.rows());
    let parts = [title.rows(), gap, heights.panel];
    let page = middle(area, area.width, parts.iter().sum());
    let [title_area, _, form_area] = page.layout(&Layout::vertical(parts.map(Length)));

    painter.draw(title_area, &title);
    let width = (area.width * 2 / 3).clamp(64, 90);
    panel(setup, middle(form_area, width, heights.panel), &heights, painter);
}

fn panel(setup: &SetupForm, area: Rect, heights: &Heights, painter: &mut Painter<'_>) {
    let theme = painter.theme;
    let block = theme.panel(match (setup.must_be_listed(), setup.two_people) {
        (false, _) => "Who is playing?",
        (true, false) => "Sign in · PvC",
        (true, true) => "Sign in · PvP",
    });
    let margin = Margin::new(if area.width > 64 { 1 } else { 0 }, 0);
    let inside = block.inner(area).inner(margin);
    let [_, questions, note] =
        inside.layout(&Layout::vertical([Length(1), Fill(1), Length(heights.note)]));

    painter.draw(area, block);
    let places = questions.rows().step_by(heights.pitch.into());
    for (index, (row, place)) in setup.rows().into_iter().zip(places).enumerate() {
        let value = form::label(painter, place, label(setup, row), index, row == setup.focus);
        answer(setup, row, value, painter);
    }
    let style = if setup.size_error().is_some() {
        theme.alarm()
    } else if setup.needs_other_size() || setup.adds_new_names() {
        theme.accent()
    } else {
        theme.dim()
    };
    painter.draw(note, wrapped(&explanation(setup, note.width), note.width, style));
}

fn label(setup: &SetupForm, row: Row) -> &'static str {
    match row {
        Row::Name(Side::First) if setup.two_people => "Player 1",
        Row::Name(Side::First) => "Your name",
        Row::Name(Side::Second) => "Player 2",
        Row::Opponent => "Opponent",
        Row::Rules => "Rules",
        Row::Level => "Level",
        Row::Board => "Board",
        Row::Rounds => "Length",
    }
}

fn answer(setup: &SetupForm, row: Row, area: Rect, painter: &mut Painter<'_>) {
    let value = match row {
        Row::Name(side) => return name_field(setup, side, area, painter),
        Row::Opponent if setup.two_people => "A second person".to_owned(),
        Row::Opponent => COMPUTER.to_owned(),
        Row::Rules => setup.variant.rules.label(),
        Row::Level => setup.level.label(),
        Row::Board => return size_field(setup, area, painter),
        Row::Rounds => narrate::length(setup.variant.rounds).to_owned(),
    };
    form::choice(painter, area, &value, row == setup.focus);
}

/// Draws the board's size between arrows, and then what it counts.
fn size_field(setup: &SetupForm, area: Rect, painter: &mut Painter<'_>) {
    let Some(measure) = setup.measure() else { return };
    let rest = form::number(painter, area, &setup.size, setup.focus == Row::Board);
    let plural = if setup.variant.size.get() == 1 { "" } else { "s" };
    painter.draw(rest, line(format!(" {}{plural}", measure.noun()), painter.theme.text()));
}

/// Draws a name as typed, and after it the rest of a listed name that would complete it.
fn name_field(setup: &SetupForm, side: Side, area: Rect, painter: &mut Painter<'_>) {
    let field = &setup.names[side];
    let has_focus = setup.focus == Row::Name(side);
    form::field(painter, area, field, has_focus);
    if has_focus && let Some(name) = setup.completion() {
        let typed = field.text();
        let rest: String = name.as_str().chars().skip(typed.chars().count()).collect();
        let [_, after] = area.layout(&Layout::horizontal([Length(columns(typed)), Fill(1)]));
        painter.draw(after, line(rest, painter.theme.dim()));
    }
}

fn explanation(setup: &SetupForm, width: u16) -> String {
    if let Some(error) = setup.size_error() {
        return narrate::capitalised(error);
    }
    if let Err(error) = setup.variant.start() {
        let spots = setup.variant.size;
        let other = setup.variant.playable().size;
        return format!("{error}, and yours has {spots}. Enter plays this game on {other}.");
    }
    let text = match setup.focus {
        Row::Name(_) => return name_explanation(setup, width),
        Row::Opponent => "Play the computer, or share the keyboard with someone.",
        Row::Level => match setup.level {
            Level::Perfect => "It always makes the best choice, but never sees a roll coming.",
            level => setup.variant.kind.facts().levels[level as usize],
        },
        Row::Rules => setup.variant.rule_set().about,
        Row::Board if setup.measure() == Some(Measure::Side) => {
            "A board has 4 to 8 rows. More rows make a longer game."
        }
        Row::Board => "The die has a side for each spot. Use the arrows, or type 1 to 200.",
        Row::Rounds => "In one round, the first chain wins. The full game takes two chains.",
    };
    text.to_owned()
}

fn name_explanation(setup: &SetupForm, width: u16) -> String {
    let listed = match &setup.listed {
        Some(listed) if setup.must_be_listed() => listed,
        _ => return "Type a name, then press Enter.".to_owned(),
    };
    if setup.adds_new_names() {
        return "Nobody is on the list of players yet. Type a name, and Enter adds it.".to_owned();
    }
    let names: Vec<&str> = listed.iter().take(40).map(|player| player.name.as_str()).collect();
    fit(&format!("On the list: {}", names.join(", ")), width * 3 / 2).into()
}
