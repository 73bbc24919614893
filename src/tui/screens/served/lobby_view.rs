//! Drawing the lobby, and the one cursor that runs through both of its lists.

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        HorizontalAlignment, Layout, Margin, Rect,
    },
    text::{Line, Span},
};

use super::standings;
use crate::{
    play::{Keyword, Variant, narrate},
    service::room::{Listing, Person, RoomView},
    store::Settings,
    tui::{
        games::look,
        geometry::middle,
        list::{Cursor, Movement},
        painter::{Painter, take_bottom, take_left, take_top},
        text::line,
        widgets::{
            chrome,
            table::{self, Column, Entry},
        },
    },
};

#[derive(Debug, Default)]
pub(super) struct Choice {
    /// Among [`Settings::variants`].
    pub(super) game: usize,
    pub(super) cursor: Cursor,
}

#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    Person(&'a Person),
    Game(&'a Listing),
}

fn others(overview: &RoomView) -> impl Iterator<Item = &Person> {
    overview
        .people
        .iter()
        .filter(|person| overview.me.as_ref().is_none_or(|me| me.name != person.name))
}

fn rows(overview: &RoomView) -> impl Iterator<Item = Row<'_>> {
    others(overview).map(Row::Person).chain(overview.games().map(Row::Game))
}

impl Choice {
    pub(super) fn variant(&self, settings: &Settings) -> Variant {
        settings.variants()[self.game]
    }

    pub(super) fn row<'a>(&self, overview: &'a RoomView) -> Option<Row<'a>> {
        rows(overview).nth(self.cursor.0)
    }

    pub(super) fn go(&mut self, movement: Movement, overview: &RoomView) {
        self.cursor.go(movement, rows(overview).count(), 10);
    }

    /// Stays on the same person or game while others come and go.
    pub(super) fn follow(&mut self, old: &RoomView, new: &RoomView) {
        let chosen = self.row(old);
        let is_same = |row: Row<'_>| match (row, chosen) {
            (Row::Person(a), Some(Row::Person(b))) => a.name == b.name,
            (Row::Game(a), Some(Row::Game(b))) => a.id == b.id,
            _ => false,
        };
        self.go(Movement::To(rows(new).position(is_same).unwrap_or(self.cursor.0)), new);
    }
}

pub(super) fn view(
    overview: &RoomView,
    choice: &Choice,
    settings: &Settings,
    mut area: Rect,
    painter: &mut Painter<'_>,
) {
    let (theme, Some(me)) = (painter.theme, &overview.me) else { return };
    chrome::header(
        painter,
        &mut area,
        "Lobby",
        &format!("you are {} · {} here", me.name, overview.people.len()),
    );
    let rows = if area.height >= 30 { area.height / 3 } else { 6 + u16::from(area.height > 20) };
    games_to_pick(painter, take_top(&mut area, rows), choice, settings);
    let links = "i rules  d daily  b leaderboard  r history  t statistics  s settings  p password";
    painter.centre(
        take_bottom(&mut area, 1),
        line(
            if area.width >= 80 { links } else { "? lists the rules, boards and settings" },
            theme.dim(),
        ),
    );
    let (news, is_urgent) = news(overview, me);
    let band = take_top(&mut area, 1);
    painter.fill(band, if is_urgent { theme.selected() } else { theme.accent() });
    painter.centre(band, crate::tui::text::fit(&news, band.width).into_owned());

    let [left, mut right] =
        area.layout(&Layout::horizontal([Length((area.width * 2 / 5).min(50)), Fill(1)]));
    let count = others(overview).count();
    let people = others(overview)
        .map(|person| vec![person.name.as_str().into(), person.status(Some(&me.name)).into()]);
    let columns = [Column::rest(""), Column::right("", 14.min(left.width / 2))];
    list(
        painter,
        left,
        ("Who is here", "Nobody else yet."),
        &columns,
        (choice.cursor.0, 0, count),
        people,
    );
    if let Some(tournament) = &overview.tournament {
        let rows = right.height * 3 / 5;
        let inside = painter.panel(
            take_top(&mut right, rows),
            format!("Tournament · {}", tournament.variant.kind.title()),
        );
        standings::table(painter, inside, &tournament.standings, Some(&me.name), 1);
    }
    let games = overview.games().map(|game| {
        let title = if overview.is_own(game) {
            "yours"
        } else {
            game.setup.variant.kind.facts().short_titles[0]
        };
        vec![game.setup.names().0.join(" v ").into(), title.into()]
    });
    let columns = [Column::rest(""), Column::right("", 10)];
    list(
        painter,
        right,
        ("Games in progress", "None just now."),
        &columns,
        (choice.cursor.0, count, overview.games().count()),
        games,
    );
}

/// What matters most just now, and whether it wants an answer.
fn news(overview: &RoomView, me: &Person) -> (String, bool) {
    if let Some((name, offer)) =
        overview.challengers().find_map(|person| Some((&person.name, person.offer.as_ref()?)))
    {
        return (
            format!("{name} challenges you to {}. Press a to accept.", offer.variant.describe()),
            true,
        );
    }
    let text = match (&me.offer, overview.running()) {
        (Some(offer), _) => format!(
            "Waiting for {}: {}.",
            offer.to.as_ref().map_or("anyone", |to| to.as_str()),
            offer.variant.describe()
        ),
        (None, Some(tournament)) if tournament.time_left.is_zero() => {
            narrate::capitalised(tournament.phase())
        }
        (None, Some(_)) if me.sits_out => "You are sitting the tournament out.".to_owned(),
        (None, Some(_)) => "A tournament is on. Stay here, and you will be paired.".to_owned(),
        (None, None) => "Pick a game, then an opponent.".to_owned(),
    };
    (text, false)
}

/// `place` is the cursor, the number of this list's first row, and its length.
fn list<'a>(
    painter: &mut Painter<'_>,
    area: Rect,
    (title, empty): (&str, &str),
    columns: &[Column],
    (cursor, first, total): (usize, usize, usize),
    rows: impl Iterator<Item = Vec<Span<'a>>>,
) {
    let (theme, inside) = (painter.theme, painter.panel(area, title));
    if total == 0 {
        return chrome::placeholder(painter, inside, empty);
    }
    let window = Cursor(cursor.saturating_sub(first)).window(total, inside.height);
    chrome::scrollbar(painter, area, &window, total);
    let entry = |(item, cells)| Entry {
        cells,
        style: if item == cursor { theme.selected() } else { theme.text() },
        item: Some(item),
    };
    table::draw(painter, inside, columns, 1, (first..).zip(rows).skip(window.start).map(entry));
}

fn games_to_pick(painter: &mut Painter<'_>, area: Rect, choice: &Choice, settings: &Settings) {
    let (theme, variant) = (painter.theme, choice.variant(settings));
    let labels = settings.variants().into_iter().map(|variant| {
        variant.special_rules().unwrap_or_else(|| {
            variant.kind.facts().short_titles[usize::from(area.width < 70)].to_owned()
        })
    });
    let labels: Vec<String> = labels.collect();
    painter.panel(area, "Game");
    chrome::tabs(
        painter,
        Rect { height: 1, ..area }.inner(Margin::new(2, 0)),
        &labels.iter().map(String::as_str).collect::<Vec<_>>(),
        choice.game,
    );
    let mut inside = area.inner(Margin::new(2, 1));
    let picture = (5 * inside.height).min(inside.width / 3) + 2;
    (look(variant.kind).emblem)(painter, take_left(&mut inside, picture), theme);
    let level = if variant.has_decisions() {
        format!(" The computer plays at {} (l).", settings.level.word())
    } else {
        String::new()
    };
    let mut words = middle(inside.inner(Margin::new(1, 0)), inside.width, 4);
    painter.draw(
        take_top(&mut words, 1),
        Line::from(Span::styled(variant.describe(), theme.accent())),
    );
    let about = if variant.special_rules().is_some() {
        variant.rule_set().about
    } else {
        variant.kind.facts().blurb
    };
    painter.prose(words, &format!("{about}{level}"), theme.text(), HorizontalAlignment::Left);
}
