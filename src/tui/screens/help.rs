//! The overlay that lists a screen's keys and, in a game, leads to its rules.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect, Size,
    },
    text::{Span, Text},
    widgets::{Paragraph, Row, Table},
};

use crate::{
    play::Setup,
    service::Role,
    tui::{
        Context, Hint, Key, Keymap, Legend, Navigation, Painter, Route, Shared, Target, Update,
        View, columns, rows,
        widgets::dialog::{FRAME_COLUMNS, popup},
        wrap,
    },
};

const WIDTH_FOR_KEYS: u16 = 58;
const WIDTH_FOR_RULES: u16 = 80;
const NARROWEST_KEY_COLUMN: u16 = 21;

#[derive(Debug)]
pub(crate) struct Help {
    legend: Legend,
    /// The setup of the game on show, whose rules the help gives.
    setup: Option<Setup>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Rules,
    Close,
}

impl Help {
    pub(crate) const fn new(legend: Legend, setup: Option<Setup>) -> Self {
        Self { legend, setup }
    }

    /// The names and the meaning of each binding, ending with those that every screen has.
    fn key_list(&self, shared: &Shared) -> Vec<(String, &str)> {
        let mut list = Vec::new();
        for hint in &self.legend.hints {
            let mut names: Vec<String> = hint.keys.iter().map(Key::to_string).collect();
            names.dedup();
            list.push((hint.digits().unwrap_or_else(|| names.join(" ")), hint.meaning.as_str()));
        }
        if self.legend.takes_text {
            list.push((Key::ClearLine.to_string(), "clear the field"));
        }
        list.push((Key::Interrupt.to_string(), "exit; games are kept"));
        if cfg!(unix) && shared.role == Role::Alone {
            list.push((Key::Suspend.to_string(), "suspend"));
        }
        list
    }
}

impl Update for Help {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        Keymap::new()
            .back(&[Key::Esc, Key::Char('?'), Key::F1], "close", Msg::Close)
            .when(self.setup.is_some(), |keys| {
                keys.show(&[Key::Char('r')], "all the rules", Msg::Rules)
            })
            .any_key(Msg::Close)
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match (msg, self.setup.take()) {
            (Msg::Rules, Some(setup)) => cx.go(Navigation::Cover(Route::Briefing(setup, None))),
            _ => cx.back(),
        }
    }
}

impl View for Help {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let keys = self.key_list(shared);
        let key_rows = keys.len() as u16;
        let padding = if key_rows + 4 <= area.height { 1 } else { 0 };
        let height_of_keys = key_rows + 2 + 2 * padding;

        // Under the keys, after an empty row, go as many of a game's rules as fit.
        let rules = self.setup.as_ref().map(|setup| setup.variant.instructions());
        let width = if rules.is_some() { area.width.min(WIDTH_FOR_RULES) } else { WIDTH_FOR_KEYS };
        let spare_rows = area.height.saturating_sub(height_of_keys + 1);
        let rules = excerpt(&rules.unwrap_or_default(), width - FRAME_COLUMNS, spare_rows);
        let (title, height) = match rows(&rules) {
            0 => ("Keys", height_of_keys),
            rule_rows => ("Keys and rules", height_of_keys + 1 + rule_rows),
        };

        let inside = popup(painter, area, Size::new(width, height), title);
        let layout = Layout::vertical([Fill(1), Length(rows(&rules))]);
        let [key_area, rule_area] = inside.inner(Margin::new(0, padding)).layout(&layout);

        let widest_keys = keys.iter().map(|(names, _)| columns(names) + 2).max().unwrap_or(0);
        let widths = [Length(widest_keys.max(NARROWEST_KEY_COLUMN)), Fill(1)];
        let table_rows = keys.into_iter().map(|(names, meaning)| {
            Row::new([Span::styled(names, theme.accent()), Span::raw(meaning)])
        });
        painter.draw(key_area, Table::new(table_rows, widths).column_spacing(0));
        painter.draw(rule_area, Paragraph::new(rules));
        painter.clickable(area, Target::Key(Key::Esc));
        for (hint, row) in self.legend.hints.iter().zip(key_area.rows()) {
            make_clickable(painter, row, hint);
        }
    }
}

/// A click on a key's name presses that key, and a click elsewhere in its row the first key.
fn make_clickable(painter: &mut Painter<'_>, row: Rect, hint: &Hint) {
    if hint.digits().is_some() {
        return;
    }
    if let Some(&first) = hint.keys.first() {
        painter.clickable(row, Target::KeyBehind(first));
    }
    let mut x = row.x;
    for &key in hint.keys.iter().filter(|key| !key.is_wheel()) {
        let width = columns(&key.to_string());
        painter.clickable(Rect { x, width, ..row }, Target::KeyBehind(key));
        x += width + 1;
    }
}

/// As many whole paragraphs of the rules as fit, without headings. If some are left out, the last
/// line says where they are.
fn excerpt(rules: &str, width: u16, height: u16) -> Text<'static> {
    let paragraphs = rules.lines().filter(|line| !line.starts_with("# "));
    let mut paragraphs: Vec<_> = paragraphs.map(|paragraph| wrap(paragraph, width)).collect();
    let mut ending = None;
    while !paragraphs.is_empty() {
        let mut lines = paragraphs.concat();
        lines.extend(ending.take());
        if lines.len() <= height.into() {
            return lines.into_iter().map(String::from).collect();
        }
        paragraphs.pop();
        ending = Some("Press r for the rest.".into());
    }
    Text::default()
}
