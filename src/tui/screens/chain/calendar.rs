//! A month of daily puzzles, from which to open an earlier day.

use std::collections::BTreeMap;

use jiff::{Span, ToSpan, civil::Date};
use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Flex, Layout, Rect,
    },
    text::Line,
    widgets::Block,
};

use super::daily_score;
use crate::{
    play::{Activity, GameKind, narrate},
    service::Proof,
    tui::{
        BACK, ButtonKind, Context, Key, Keymap, Painter, Puzzles, Route, SPACE, ScreenEvent,
        Shared, Target, Update, View, line, middle, widgets::TitleBar,
    },
};

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const PREVIOUS_MONTH: Key = Key::Char('[');
const NEXT_MONTH: Key = Key::Char(']');

#[derive(Debug)]
pub(crate) struct Calendar {
    proof: Proof,
    /// The chosen day, or `None` until it is moved from today.
    chosen: Option<Date>,
    /// Which answers were right on each day played, in the months that have been looked at.
    marks: BTreeMap<Date, Vec<bool>>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Span),
    /// A day of the month on show has been clicked.
    Clicked(usize),
    Open,
    Back,
    Shown,
    Marks(BTreeMap<Date, Vec<bool>>),
}

impl Calendar {
    pub(crate) const fn new(proof: Proof) -> Self {
        Self { proof, chosen: None, marks: BTreeMap::new() }
    }

    fn open(&mut self, day: Date, cx: &mut Context<'_, Msg>) {
        self.chosen = Some(day);
        cx.open(Route::Puzzles(self.proof.clone(), Puzzles::Daily(Some(day))));
    }

    fn fetch(&self, day: Date, cx: &mut Context<'_, Msg>) {
        let proof = self.proof.clone();
        cx.ask(move |service| service.month_of_marks(&proof, day), Msg::Marks);
    }

    fn draw_day(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        day: Date,
        is_chosen: bool,
        is_today: bool,
    ) {
        let theme = painter.theme;
        let [top, rest] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        let label = if is_today && area.width >= 9 { " today" } else { "" };
        let style = if is_chosen { theme.selected() } else { theme.text().bold() };
        let marks = self.marks.get(&day).map_or(&[][..], Vec::as_slice);
        let gap = if area.width >= 11 { " " } else { "" };

        painter.draw(area, Block::new().style(theme.text().bg(theme.surface)));
        painter.draw(top, Line::styled(format!(" {}{label}", day.day()), style));
        painter.draw(middle(rest, rest.width, 1), daily_score::strip(marks, gap, theme).centered());
        painter.clickable(area, Target::Row(day.day() as usize));
    }
}

impl Update for Calendar {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let days = [
            (Key::Left, -1),
            (Key::Right, 1),
            (Key::Up, -7),
            (Key::Down, 7),
            (Key::Char('h'), -1),
            (Key::Char('l'), 1),
            (Key::Char('k'), -7),
            (Key::Char('j'), 7),
        ];
        let months = [(PREVIOUS_MONTH, -1), (NEXT_MONTH, 1), (Key::PageUp, -1), (Key::PageDown, 1)];
        Keymap::new()
            .show(&[Key::Enter, SPACE], "open", Msg::Open)
            .keyboard_only()
            .bind(days.map(|(key, step)| (key, Msg::Move(step.days()))), 4, "day")
            .bind(months.map(|(key, step)| (key, Msg::Move(step.months()))), 2, "month")
            .labelled(ButtonKind::Choice, ["earlier month", "later month"])
            .back(BACK, "back", Msg::Back)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(day) => Some(Msg::Clicked(day)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        let Some(today) = cx.shared.today.map(|today| today.date) else { return };
        let chosen = self.chosen.unwrap_or(today);
        match msg {
            Msg::Move(span) => {
                let day = chosen.saturating_add(span).min(today);
                self.chosen = Some(day);
                if day.first_of_month() != chosen.first_of_month() {
                    self.fetch(day, cx);
                }
            }
            Msg::Clicked(number) => {
                if let Ok(day) = chosen.with().day(number as i8).build() {
                    self.open(day, cx);
                }
            }
            Msg::Open => self.open(chosen, cx),
            Msg::Back => cx.back(),
            Msg::Shown => self.fetch(chosen, cx),
            Msg::Marks(marks) => self.marks.extend(marks),
        }
    }
}

impl View for Calendar {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let Some(today) = shared.today.map(|today| today.date) else { return };
        let theme = painter.theme;
        let chosen = self.chosen.unwrap_or(today);
        let first = chosen.first_of_month();
        let blanks = first.weekday().to_monday_zero_offset() as usize;
        let weeks = (blanks + first.days_in_month() as usize).div_ceil(7);

        let [header, month_row, weekday_row, days_area, note_row] =
            area.layout(&Layout::vertical([Length(1), Length(1), Length(1), Fill(1), Length(1)]));
        let played = self.marks.range(first..=chosen.last_of_month()).count();
        let detail = format!("{} played this month", narrate::count(played, "day"));
        painter.draw(header, TitleBar::new("Earlier days", &detail, theme));
        month_name(painter, month_row, chosen);
        let note = "Only a day begun on its own date counts towards a streak.";
        painter.draw(note_row, line(note, theme.dim()).centered());

        let day_width = ((area.width - 6) / 7).min(20);
        let week = Layout::horizontal([day_width; 7]).spacing(1).flex(Flex::Center);
        for (name, place) in WEEKDAYS.into_iter().zip(week.split(weekday_row).iter()) {
            painter.draw(*place, line(name, theme.dim()).centered());
        }
        let gap = if days_area.height >= 3 * weeks as u16 - 1 { 1 } else { 0 };
        let day_height = ((days_area.height + gap) / weeks as u16 - gap).min(8);
        let rows = Layout::vertical(vec![day_height; weeks]).spacing(gap).split(days_area);
        let places = rows.iter().flat_map(|&row| row.layout::<7>(&week)).skip(blanks);
        let days = first.series(1.day()).take_while(|day| day.month() == first.month());
        for (day, place) in days.zip(places) {
            if day > today {
                painter.draw(place, line(format!(" {}", day.day()), theme.line()));
            } else {
                self.draw_day(painter, place, day, day == chosen, day == today);
            }
        }
    }

    fn colours(&self) -> GameKind {
        GameKind::Chain
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::Calendar)
    }
}

/// Draws the month between arrows that turn to the one before and the one after.
fn month_name(painter: &mut Painter<'_>, row: Rect, day: Date) {
    let theme = painter.theme;
    let [previous, name, next] = row.layout(&Layout::horizontal([5, 16, 5]).flex(Flex::Center));
    painter.draw(name, line(day.strftime("%B %Y").to_string(), theme.accent()).centered());
    for (place, arrow, key) in [(previous, "‹", PREVIOUS_MONTH), (next, "›", NEXT_MONTH)] {
        painter.draw(place, line(arrow, theme.accent()).centered());
        painter.clickable(place, Target::Key(key));
    }
}
