//! The lobby's list: whoever challenges this guest, then everyone else, and then the games in play.

use std::time::Duration;

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Margin, Rect,
};

use crate::{
    data::GameId,
    play::PlayerName,
    service::{Listing, Person, RoomView},
    tui::{
        Cursor, Movement, Painter, READING_TIME, Target, columns, fit, line,
        widgets::{Placeholder, Slab, Thumb, slab},
    },
};

/// The width of "challenge", with a margin.
const BUTTON_WIDTH: u16 = 11;

#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    Challenger(&'a Person),
    Person(&'a Person),
    Game(&'a Listing),
}

/// What a row is of, which outlasts a view of the room.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Subject {
    Person(PlayerName),
    Game(GameId),
}

#[derive(Debug, Default)]
pub(super) struct List {
    cursor: Cursor,
    /// The rows as they were before they last moved, and how much longer a tap may be aimed at those.
    earlier: Vec<(Subject, &'static str)>,
    earlier_for: Duration,
}

fn rows(room: &RoomView) -> impl Iterator<Item = Row<'_>> {
    let is_other = |person: &&Person| {
        room.my_name().is_some_and(|me| *me != person.name && !person.challenges(me))
    };
    let challengers = room.challengers().map(Row::Challenger);
    let others = room.people.iter().filter(is_other).map(Row::Person);
    challengers.chain(others).chain(room.games().map(Row::Game))
}

impl Row<'_> {
    fn subject(self) -> Subject {
        match self {
            Self::Challenger(person) | Self::Person(person) => Subject::Person(person.name.clone()),
            Self::Game(game) => Subject::Game(game.id),
        }
    }

    /// What opening the row does.
    pub(super) fn action(self, room: &RoomView) -> &'static str {
        match self {
            Self::Challenger(_) => "accept",
            Self::Person(person) if room.my_name().is_some_and(|me| person.invites(me)) => "accept",
            Self::Person(_) => "challenge",
            Self::Game(game) if room.is_own(game) => "go back",
            Self::Game(_) => "watch",
        }
    }

    /// Its name, and a detail.
    fn words(self, room: &RoomView) -> (String, String) {
        match self {
            Self::Challenger(person) => {
                let title =
                    person.offer.as_ref().map(|offer| offer.variant.kind.facts().short_titles[0]);
                (person.name.to_string(), format!("wants {}", title.unwrap_or_default()))
            }
            Self::Person(person) => (person.name.to_string(), person.status(None)),
            Self::Game(game) => {
                let [title, _] = game.setup.variant.kind.facts().short_titles;
                let detail = if room.is_own(game) { "yours" } else { title };
                (game.setup.names().0.join(" v "), detail.to_owned())
            }
        }
    }
}

impl List {
    pub(super) fn chosen<'a>(&self, room: &'a RoomView) -> Option<Row<'a>> {
        rows(room).nth(self.cursor.0)
    }

    pub(super) const fn is_chosen(&self, index: usize) -> bool {
        self.cursor.0 == index
    }

    /// The challenger whom a key answers: the chosen one, or else the first.
    pub(super) fn challenger<'a>(&self, room: &'a RoomView) -> Option<&'a Person> {
        room.challengers().nth(self.cursor.0).or_else(|| room.challengers().next())
    }

    /// The row that has been clicked, unless it has only just come to that place.
    pub(super) fn clicked<'a>(&self, index: usize, room: &'a RoomView) -> Option<Row<'a>> {
        let row = rows(room).nth(index)?;
        let was_there = self.earlier.get(index) == Some(&(row.subject(), row.action(room)));
        (was_there || self.earlier_for.is_zero()).then_some(row)
    }

    pub(super) fn go(&mut self, movement: Movement, room: &RoomView, rows_in_view: u16) {
        self.cursor.go(movement, rows(room).count(), rows_in_view);
    }

    /// Moves the rows in view, which the cursor alone would do only from their middle.
    pub(super) fn scroll(&mut self, by: isize, room: &RoomView, rows_in_view: u16) {
        let window = self.cursor.window(rows(room).count(), rows_in_view);
        let centre = window.start + window.len() / 2;
        self.go(Movement::To(centre.saturating_add_signed(by)), room, rows_in_view);
    }

    pub(super) fn age(&mut self, elapsed: Duration) {
        self.earlier_for = self.earlier_for.saturating_sub(elapsed);
    }

    /// Stays on the same person or game while others come and go.
    pub(super) fn follow(&mut self, old: &RoomView, new: &RoomView) {
        if self.earlier_for.is_zero() && old.me.is_some() {
            self.earlier = rows(old).map(|row| (row.subject(), row.action(old))).collect();
            self.earlier_for = READING_TIME;
        }
        let chosen = self.chosen(old).map(Row::subject);
        let place = rows(new).position(|row| Some(row.subject()) == chosen);
        self.go(Movement::To(place.unwrap_or(self.cursor.0)), new, 0);
    }

    pub(super) const fn rows_in_view(panel: Rect, row_height: u16) -> u16 {
        panel.height.saturating_sub(2) / row_height
    }

    pub(super) fn draw(&self, room: &RoomView, panel: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let inside = panel.inner(Margin::new(1, 1));
        let total = rows(room).count();
        let title = if room.games().next().is_some() { "People and games" } else { "People" };
        painter.draw(panel, theme.panel(title));
        if total == 0 {
            return painter.draw(inside, Placeholder("Nobody else yet.", theme.dim()));
        }

        let height = painter.target_rows();
        let window = self.cursor.window(total, Self::rows_in_view(panel, height));
        painter.draw(panel, Thumb { window: &window, total, theme });
        let in_view = rows(room).enumerate().skip(window.start).take(window.len());
        for ((index, row), top) in in_view.zip(inside.rows().step_by(height.into())) {
            self.draw_row(index, row, room, Rect { height, ..top }, painter);
        }
    }

    fn draw_row(
        &self,
        index: usize,
        row: Row<'_>,
        room: &RoomView,
        area: Rect,
        painter: &mut Painter<'_>,
    ) {
        let theme = painter.theme;
        let is_challenger = matches!(row, Row::Challenger(_));
        let decline_width = if is_challenger { BUTTON_WIDTH - 1 } else { 0 };
        let [words, first, second] = area.layout(&Layout::horizontal([
            Fill(1),
            Length(BUTTON_WIDTH),
            Length(decline_width),
        ]));

        let (name, detail) = row.words(room);
        let most_for_detail = words.width.saturating_sub(columns(&name) + 3).max(words.width / 3);
        let detail_width = columns(&detail).min(most_for_detail) + 1;
        let [name_area, detail_area] =
            Slab::text_row(words).layout(&Layout::horizontal([Fill(1), Length(detail_width)]));
        let (pointer, style) = match self.is_chosen(index) {
            true if painter.is_page() => ("▸", theme.text().bold()),
            true => ("▸", theme.selected()),
            false => (" ", theme.text().bold()),
        };
        let name = fit(&name, name_area.width.saturating_sub(2));
        painter.draw(words, Slab(theme.surface));
        painter.draw(name_area, line(format!("{pointer}{name} "), style));
        painter.draw(detail_area, line(fit(&detail, detail_width - 1), theme.dim()));
        // A challenge has two answers, so a tap on its name could mean either.
        if !(is_challenger && painter.is_page()) {
            painter.clickable(words, Target::Row(index));
        }

        let action = row.action(room);
        let target = |is_second| Target::RowButton { row: index, is_second };
        slab::button(painter, first, action, action == "accept", target(false));
        if is_challenger {
            slab::button(painter, second, "decline", false, target(true));
        }
    }
}
