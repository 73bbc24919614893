//! The lobby's list: whoever challenges this guest, then everyone else, and then the games in play.

use std::{collections::BTreeMap, time::Duration};

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Margin, Rect,
};

use crate::{
    service::{Listing, Offer, Person, RoomView},
    tui::{
        Cursor, Movement, Painter, READING_TIME, Target, columns, fit, fit_name, line,
        widgets::{ColourBlock, Placeholder, Thumb, colour_block},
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

#[derive(Debug, Default)]
pub(super) struct List {
    cursor: Cursor,
    /// For each place that another row has just taken, how much longer a tap may be meant for the old one.
    unsettled: BTreeMap<usize, Duration>,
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
    /// Whether two rows are of the same person or game, perhaps in different views of the room.
    fn is_same(self, other: Row<'_>) -> bool {
        match (self, other) {
            (Self::Challenger(a) | Self::Person(a), Row::Challenger(b) | Row::Person(b)) => {
                a.name == b.name
            }
            (Self::Game(a), Row::Game(b)) => a.id == b.id,
            _ => false,
        }
    }

    /// Whether opening the row takes up an offer.
    fn is_invitation(self, room: &RoomView) -> bool {
        match self {
            Self::Challenger(_) => true,
            Self::Person(person) => room.my_name().is_some_and(|me| person.invites(me)),
            Self::Game(_) => false,
        }
    }

    /// What opening the row does.
    pub(super) fn action(self, room: &RoomView) -> &'static str {
        match self {
            _ if self.is_invitation(room) => "accept",
            Self::Challenger(_) | Self::Person(_) => "challenge",
            Self::Game(game) if room.is_own(game) => "go back",
            Self::Game(_) => "watch",
        }
    }

    /// Its name, and a detail.
    fn words(self, room: &RoomView) -> (String, String) {
        match self {
            Self::Challenger(person) => {
                let status = person.offer.as_ref().map(Offer::as_status);
                (person.name.to_string(), status.unwrap_or_default())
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
        rows(room).nth(index).filter(|_| !self.unsettled.contains_key(&index))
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
        self.unsettled.retain(|_, left| {
            *left = left.saturating_sub(elapsed);
            !left.is_zero()
        });
    }

    /// Stays on the same person or game while others come and go.
    pub(super) fn follow(&mut self, old: &RoomView, new: &RoomView) {
        for (index, (before, now)) in rows(old).zip(rows(new)).enumerate() {
            if !before.is_same(now) {
                self.unsettled.insert(index, READING_TIME);
            }
        }
        let chosen = self.chosen(old);
        let place = rows(new).position(|row| chosen.is_some_and(|chosen| chosen.is_same(row)));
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
        // "accept" has the place that "challenge" had, since the two come to the same thing.
        let [words, decline, main] = area.layout(&Layout::horizontal([
            Fill(1),
            Length(decline_width),
            Length(BUTTON_WIDTH),
        ]));

        let (name, detail) = row.words(room);
        let most_for_detail = words.width.saturating_sub(columns(&name) + 3).max(words.width / 3);
        let detail_width = columns(&detail).min(most_for_detail) + 1;
        let [name_area, detail_area] = ColourBlock::text_row(words)
            .layout(&Layout::horizontal([Fill(1), Length(detail_width)]));
        let (pointer, style) = match self.is_chosen(index) {
            true if painter.is_page() => ("▸", theme.text().bold()),
            true => ("▸", theme.selected()),
            false => (" ", theme.text().bold()),
        };
        let others = room.people.iter().map(|person| person.name.as_str());
        let name = fit_name(&name, name_area.width.saturating_sub(2), others);
        painter.draw(area, ColourBlock(theme.surface));
        painter.draw(name_area, line(format!("{pointer}{name} "), style));
        painter.draw(detail_area, line(fit(&detail, detail_width - 1), theme.dim()));
        // A challenge has two answers, so a tap on its name could mean either.
        if !(is_challenger && painter.is_page()) {
            painter.clickable(area, Target::Row(index));
        }

        let action = row.action(room);
        let target = |is_second| Target::RowButton { row: index, is_second };
        let is_urgent = row.is_invitation(room);
        // A terminal has its cursor, and a button on every row would only crowd it.
        if is_urgent || self.is_chosen(index) || painter.is_page() {
            colour_block::button(painter, main, action, is_urgent, target(false));
        }
        if is_challenger {
            colour_block::button(painter, decline, "decline", false, target(true));
        }
    }
}
