//! What surrounds and covers a screen: header, footer, notices, dialogs and help.

use std::ops::Range;

use ratatui::{
    layout::{HorizontalAlignment, Margin, Rect, Size},
    text::{Line, Span},
    widgets::{Scrollbar, ScrollbarState},
};

use super::{dialog::Dialog, form};
use crate::tui::{
    geometry::middle,
    key::Key,
    keymap::{Hint, Legend},
    painter::{Painter, Target, take_bottom, take_left, take_right, take_top},
    shared::Notice,
    text::{columns, fit, wrap},
    theme::Theme,
};

/// Takes the top row for a title and a detail, and returns what is left of that row.
pub(crate) fn header(
    painter: &mut Painter<'_>,
    area: &mut Rect,
    title: &str,
    detail: &str,
) -> Rect {
    title_bar(painter, take_top(area, 1), title, detail)
}

/// Draws a screen's title and a detail in a row, and returns what is left of the row.
pub(crate) fn title_bar(painter: &mut Painter<'_>, row: Rect, title: &str, detail: &str) -> Rect {
    let theme = painter.theme;
    painter.fill(row, theme.text().bg(theme.surface));
    let mut row = row.inner(Margin::new(1, 0));
    let title = title.to_uppercase();
    painter.draw(take_left(&mut row, columns(&title) + 2), Span::styled(title, theme.accent()));
    let detail = fit(detail, row.width);
    painter.draw(take_left(&mut row, columns(&detail)), Span::styled(detail, theme.dim()));
    row
}

/// Tabs at the right of a row.
pub(crate) fn tabs(painter: &mut Painter<'_>, mut row: Rect, labels: &[&str], open: usize) {
    for (index, label) in labels.iter().enumerate().rev() {
        let style = if index == open { painter.theme.selected() } else { painter.theme.dim() };
        let place = take_right(&mut row, columns(label) + 2);
        painter.draw(place, Span::styled(format!(" {label} "), style));
        painter.clickable(place, Target::Tab(index));
    }
}

fn hint_line<'a>(hint: &'a Hint, theme: &Theme) -> Line<'a> {
    let keys = hint.keys.iter().take(hint.named).map(Key::to_string).collect::<Vec<_>>();
    let joint = if keys.iter().all(|key| !key.is_ascii()) { "" } else { "/" };
    Line::from_iter([
        Span::styled(hint.digits().unwrap_or_else(|| keys.join(joint)), theme.accent()),
        " ".into(),
        hint.meaning.as_str().into(),
    ])
}

fn button(painter: &mut Painter<'_>, place: Rect, hint: &Hint) {
    painter.draw(place, hint_line(hint, painter.theme));
    // Each named key is its own button, and the words press the last of them.
    let mut rest = place;
    for &key in hint.keys.iter().take(hint.named).filter(|_| hint.digits().is_none()) {
        painter.clickable(rest, Target::Key(key));
        take_left(&mut rest, columns(&key.to_string()));
    }
}

/// As many hints as fit, in order. The help key always has its place.
pub(crate) fn footer(painter: &mut Painter<'_>, row: Rect, legend: &Legend, offers_help: bool) {
    let theme = painter.theme;
    painter.fill(row, theme.text().bg(theme.surface));
    let mut row = row.inner(Margin::new(1, 0));
    let named = || legend.hints.iter().filter(|hint| hint.named > 0);
    let width = |hint: &Hint| hint_line(hint, theme).width() as u16;
    if offers_help {
        let has_room = named().map(|hint| width(hint) + 2).sum::<u16>() + 6 < row.width;
        let meaning = if has_room { "help" } else { "" }.to_owned();
        let help = Hint { keys: vec![legend.help_key()], named: 1, meaning };
        button(painter, take_right(&mut row, width(&help) - u16::from(!has_room)), &help);
    }
    let gap = if named().map(|hint| width(hint) + 3).sum::<u16>() <= row.width { 3 } else { 2 };
    for hint in named() {
        if width(hint) < row.width {
            button(painter, take_left(&mut row, width(hint)), hint);
            take_left(&mut row, gap);
        }
    }
}

/// A band across the bottom of the screen.
pub(crate) fn notices(painter: &mut Painter<'_>, mut area: Rect, notices: &[Notice]) {
    for notice in notices.iter().rev().take(3) {
        let style = if notice.is_error { painter.theme.alarm() } else { painter.theme.accent() };
        let rows = wrap(&notice.text, area.width.saturating_sub(2)).len().min(5);
        let band = take_bottom(&mut area, rows as u16);
        painter.clear(band);
        painter.fill(band, style.reversed());
        painter.prose(
            band.inner(Margin::new(1, 0)),
            &notice.text,
            style,
            HorizontalAlignment::Left,
        );
    }
}

fn popup(painter: &mut Painter<'_>, area: Rect, size: Size, title: &str) -> Rect {
    painter.cover();
    let frame = middle(area, size.width, size.height);
    painter.clear(frame);
    painter.frame(frame, title, painter.theme.accent())
}

pub(crate) fn dialog(painter: &mut Painter<'_>, area: Rect, dialog: &Dialog<'_>, legend: &Legend) {
    const WIDTH: u16 = 56;
    let buttons: Vec<&Hint> = legend.hints.iter().filter(|hint| hint.named > 0).collect();
    let text_rows = wrap(&dialog.text, WIDTH - 4).len() as u16;
    let rows = text_rows + u16::from(dialog.field.is_some()) + buttons.len() as u16 + 5;
    let mut inside =
        popup(painter, area, Size::new(WIDTH, rows), dialog.title).inner(Margin::new(0, 1));
    let mut button_rows = take_bottom(&mut inside, buttons.len() as u16);
    let rest = painter.prose(inside, &dialog.text, painter.theme.text(), HorizontalAlignment::Left);
    if let Some(field) = dialog.field {
        form::field(painter, rest, field, true);
    }
    for hint in buttons {
        button(painter, take_top(&mut button_rows, 1), hint);
    }
}

/// Under the keys go as many of a game's rules as fit.
pub(crate) fn help(
    painter: &mut Painter<'_>,
    area: Rect,
    legend: &Legend,
    can_suspend: bool,
    rules: Option<&str>,
) {
    let describe = |hint: &Hint| {
        let mut keys: Vec<String> = hint.keys.iter().map(Key::to_string).collect();
        keys.dedup();
        (hint.digits().unwrap_or_else(|| keys.join(" ")), hint.meaning.clone())
    };
    let mut rows: Vec<(String, String)> = legend.hints.iter().map(describe).collect();
    let always = [(Key::Interrupt, "exit; games are kept"), (Key::Suspend, "suspend")]
        .into_iter()
        .take(1 + usize::from(can_suspend));
    let editing = legend.takes_text.then_some((Key::ClearLine, "clear the field"));
    rows.extend(
        editing.into_iter().chain(always).map(|(key, text)| (key.to_string(), text.to_owned())),
    );

    let keys_width = rows.iter().map(|(keys, _)| columns(keys) + 2).fold(21, u16::max);
    let padding = u16::from(rows.len() as u16 + 4 <= area.height);
    let (width, height) = (
        if rules.is_some() { area.width.min(80) } else { 58 },
        rows.len() as u16 + 2 + 2 * padding,
    );
    let text =
        excerpt(rules.unwrap_or_default(), width - 4, area.height.saturating_sub(height + 1));
    let text_rows = text.len() as u16 + u16::from(!text.is_empty());
    let title = if text.is_empty() { "Keys" } else { "Keys and rules" };
    let mut inside = popup(painter, area, Size::new(width, height + text_rows), title)
        .inner(Margin::new(0, padding));
    painter.clickable(area, Target::Key(Key::Esc));
    for (line, row) in text.iter().zip(take_bottom(&mut inside, text.len() as u16).rows()) {
        painter.draw(row, Span::raw(line));
    }
    for ((keys, meaning), mut row) in rows.into_iter().zip(inside.rows()) {
        painter.draw(take_left(&mut row, keys_width), Span::styled(keys, painter.theme.accent()));
        painter.draw(row, Span::raw(meaning));
    }
}

/// The lines of whole paragraphs, less headings, ending with where the rest is if they do not all fit.
fn excerpt(text: &str, width: u16, rows: u16) -> Vec<String> {
    let paragraphs: Vec<_> =
        text.lines().filter(|line| !line.starts_with("# ")).map(|line| wrap(line, width)).collect();
    let fits = |count: &usize| {
        paragraphs[..*count].concat().len() + usize::from(*count < paragraphs.len()) <= rows.into()
    };
    let Some(count) = (1..=paragraphs.len()).rfind(fits) else { return Vec::new() };
    let more = (count < paragraphs.len()).then(|| "Press r for the rest.".into());
    paragraphs[..count].concat().into_iter().chain(more).map(String::from).collect()
}

pub(crate) fn too_small(painter: &mut Painter<'_>, area: Rect, needed: Size) {
    let (width, height) = (area.width, area.height);
    let text =
        format!("Terminal too small: {width}x{height}.\nIt needs {needed}. The game will wait.");
    let place = middle(area, area.width, wrap(&text, area.width).len() as u16);
    painter.prose(place, &text, painter.theme.accent(), HorizontalAlignment::Center);
}

/// A short message in the middle of an area that would otherwise be empty.
pub(crate) fn placeholder(painter: &mut Painter<'_>, area: Rect, text: &str) {
    let place = middle(area, area.width.min(60), wrap(text, area.width.min(60)).len() as u16);
    painter.prose(place, text, painter.theme.dim(), HorizontalAlignment::Center);
}

/// A thumb on a panel's right edge, if its list is longer than the rows in view.
pub(crate) fn scrollbar(
    painter: &mut Painter<'_>,
    panel: Rect,
    window: &Range<usize>,
    total: usize,
) {
    if window.len() < total {
        let mut state = ScrollbarState::new(total - window.len() + 1)
            .position(window.start)
            .viewport_content_length(window.len());
        let bar = Scrollbar::default().begin_symbol(None).end_symbol(None).track_symbol(None);
        painter.draw_with(
            panel.inner(Margin::new(0, 1)),
            bar.thumb_style(painter.theme.dim()),
            &mut state,
        );
    }
}
