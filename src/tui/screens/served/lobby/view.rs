//! Drawing the lobby, and the one cursor that runs through both of its lists.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    text::{Line, Span},
    widgets::Widget,
};

use crate::{
    data::Settings,
    play::{Keyword, Variant, narrate},
    service::{Listing, Person, Progress, RoomView},
    tui::{
        Cursor, Hint, Key, Movement, Painter, Shared, Target, Theme, fit,
        game::look,
        line, middle,
        screens::served::{live_game::LiveGame, standings},
        widgets::{
            Placeholder, Thumb, TitleBar, footer,
            table::{self, Column, Entry},
            tabs,
        },
        wrapped,
    },
};

/// The two rows of links at the foot of the lobby.
const LINKS: [&[(char, &str)]; 2] = [
    &[('i', "rules"), ('e', "lessons"), ('d', "daily puzzles"), ('z', "puzzle run")],
    &[('b', "leaders"), ('r', "history"), ('t', "stats"), ('s', "settings"), ('p', "password")],
];

#[derive(Debug, Default)]
pub(super) struct Choice {
    /// The chosen game's index in [`Settings::variants`].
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
    shared: &Shared,
    offers_lessons: bool,
    area: Rect,
    painter: &mut Painter<'_>,
) {
    let Some(me) = &overview.me else { return };
    let picker_height = match area.height {
        ..22 => 6,
        22..31 => 7,
        height => ((height - 1) / 3).min(area.width / 7),
    };
    let [header, picker, band, lists, links] = area.layout(&Layout::vertical([
        Length(1),
        Length(picker_height),
        Length(1),
        Fill(1),
        Length(2),
    ]));
    let people_width = (area.width * 2 / 5).min(50);
    let [people, right] = if painter.is_upright() {
        lists.layout(&Layout::vertical([Fill(1); 2]))
    } else {
        lists.layout(&Layout::horizontal([Length(people_width), Fill(1)]))
    };
    let standings_height = if overview.tournament.is_some() { right.height * 3 / 5 } else { 0 };
    let [standings, games] = right.layout(&Layout::vertical([Length(standings_height), Fill(1)]));

    title_bar(painter.buffer, painter.theme, header, overview, me, shared);
    game_picker(painter, picker, choice, &shared.settings);

    news_band(painter, band, overview, me, offers_lessons);
    people_list(overview, me, people.width).draw(painter, people, choice.cursor);
    if let Some(tournament) = &overview.tournament {
        standings_panel(painter, standings, tournament, me);
    }
    games_list(overview).draw(painter, games, choice.cursor);

    for (row, links) in links.rows().zip(LINKS) {
        let hints: Vec<Hint> =
            links.iter().map(|&(key, name)| Hint::of(Key::Char(key), name)).collect();
        footer::links(painter, row, &hints);
    }
}

/// The lobby of someone who waits to be paired: a live game, beside the standings.
pub(super) fn waiting(
    overview: &RoomView,
    game: &LiveGame,
    shared: &Shared,
    area: Rect,
    painter: &mut Painter<'_>,
) {
    let (Some(me), Some(tournament)) = (&overview.me, &overview.tournament) else { return };
    let [header, band, body] = area.layout(&Layout::vertical([Length(1), Length(1), Fill(1)]));
    let layout = if painter.is_upright() {
        Layout::vertical([Fill(3), Fill(2)])
    } else {
        Layout::horizontal([Fill(1), Length((area.width * 3 / 10).clamp(24, 44))])
    };
    let [board, standings] = body.layout(&layout);

    title_bar(painter.buffer, painter.theme, header, overview, me, shared);
    news_band(painter, band, overview, me, false);
    game.view(painter, board);
    standings::panel(painter, standings, "Standings", tournament, Some(&me.name));
}

fn title_bar(
    buffer: &mut Buffer,
    theme: &Theme,
    row: Rect,
    overview: &RoomView,
    me: &Person,
    shared: &Shared,
) {
    let detail = format!("you are {} · {} here", me.name, overview.people.len());
    let title_bar = TitleBar::new("Lobby", &detail, theme);
    title_bar.render(row, buffer);
    let rest = title_bar.rest(row);
    if let Some(time) = time_left(shared) {
        let clock = format!("{} left", narrate::clock(time));
        line(clock, theme.accent()).right_aligned().render(rest, buffer);
    }
}

/// How much longer a tournament will start new games for.
pub(super) fn time_left(shared: &Shared) -> Option<Duration> {
    let tournament = shared.room.running()?;
    Some(tournament.time_left).filter(|time| !time.is_zero())
}

fn standings_panel(painter: &mut Painter<'_>, area: Rect, tournament: &Progress, me: &Person) {
    let title = format!("Tournament · {}", tournament.variant.kind.title());
    standings::panel(painter, area, &title, tournament, Some(&me.name));
}

fn news_band(
    painter: &mut Painter<'_>,
    band: Rect,
    overview: &RoomView,
    me: &Person,
    offers_lessons: bool,
) {
    let (news, is_urgent) = news(overview, me, offers_lessons);
    let style = if is_urgent { painter.theme.selected() } else { painter.theme.accent() };
    painter.draw(band, Line::styled(fit(&news, band.width), style).centered());
    if overview.own_tournament_game().is_some() {
        painter.clickable(band, Target::Key(Key::Enter));
    } else if overview.challengers().next().is_some() {
        painter.clickable(band, Target::Key(Key::Char('a')));
    }
}

/// What matters most just now, and whether it wants an answer.
fn news(overview: &RoomView, me: &Person, offers_lessons: bool) -> (String, bool) {
    if overview.own_tournament_game().is_some() {
        return ("Your tournament game is still on. Enter goes back to it.".to_owned(), true);
    }
    for person in overview.challengers() {
        if let Some(offer) = &person.offer {
            let challenge = offer.as_challenge(&person.name);
            return (format!("{challenge} Press a to accept."), true);
        }
    }
    let text = match (&me.offer, overview.running()) {
        (Some(offer), _) => format!(
            "Waiting for {}: {}.",
            offer.to.as_ref().map_or("anyone", |to| to.as_str()),
            offer.variant.describe()
        ),
        (None, Some(tournament)) if tournament.is_paused => {
            "The host has paused the tournament.".to_owned()
        }
        (None, Some(tournament)) if tournament.time_left.is_zero() => {
            format!(
                "Time is up, with {} to finish.",
                narrate::count(tournament.games_in_play, "game")
            )
        }
        (None, Some(_)) if me.sits_out => "You are sitting the tournament out.".to_owned(),
        (None, Some(_)) => "A tournament is on. Stay here, and you will be paired.".to_owned(),
        (None, None) if offers_lessons => {
            return ("New to this game? Press e for six one-minute lessons.".to_owned(), true);
        }
        (None, None) => "Pick a game, then an opponent.".to_owned(),
    };
    (text, false)
}

/// One of the lobby's two lists.
struct ListPanel<'a> {
    title: &'static str,
    when_empty: &'static str,
    columns: [Column; 2],
    rows: Vec<Vec<Span<'a>>>,
    /// The cursor's position when it is on this list's first row.
    first: usize,
}

impl ListPanel<'_> {
    fn draw(self, painter: &mut Painter<'_>, area: Rect, cursor: Cursor) {
        let theme = painter.theme;
        let block = theme.panel(self.title);
        let inside = block.inner(area);
        painter.draw(area, block);
        if self.rows.is_empty() {
            return painter.draw(inside, Placeholder(self.when_empty, theme.dim()));
        }

        let total = self.rows.len();
        let window = Cursor(cursor.0.saturating_sub(self.first)).window(total, inside.height);
        painter.draw(area, Thumb { window: &window, total, theme });
        let entries = (self.first..).zip(self.rows).skip(window.start).map(|(item, cells)| {
            let style = if item == cursor.0 { theme.selected() } else { theme.text() };
            Entry { cells, style, item: Some(item) }
        });
        table::draw(painter, inside, &self.columns, 1, entries);
    }
}

fn people_list<'a>(overview: &'a RoomView, me: &Person, width: u16) -> ListPanel<'a> {
    let rows = others(overview)
        .map(|person| vec![person.name.as_str().into(), person.status(Some(&me.name)).into()]);
    ListPanel {
        title: "Who is here",
        when_empty: "Nobody else yet.",
        columns: [Column::rest(""), Column::right("", 14.min(width / 2))],
        rows: rows.collect(),
        first: 0,
    }
}

fn games_list(overview: &RoomView) -> ListPanel<'_> {
    let rows = overview.games().map(|game| {
        let players = game.setup.names().0.join(" v ");
        let [short_title, _] = game.setup.variant.kind.facts().short_titles;
        let title = if overview.is_own(game) { "yours" } else { short_title };
        vec![players.into(), title.into()]
    });
    ListPanel {
        title: "Games in progress",
        when_empty: "None just now.",
        columns: [Column::rest(""), Column::right("", 10)],
        rows: rows.collect(),
        first: others(overview).count(),
    }
}

/// Draws a tab for each game, and under them the chosen game's emblem and description.
fn game_picker(painter: &mut Painter<'_>, area: Rect, choice: &Choice, settings: &Settings) {
    let theme = painter.theme;
    let variant = choice.variant(settings);
    let block = theme.panel("Game");
    let inside = block.inner(area);
    let top_border = Rect { y: area.y, height: 1, ..inside };
    let emblem_width = (5 * inside.height).min(inside.width / 3) + 2;
    let [emblem, words] = inside.layout(&Layout::horizontal([Length(emblem_width), Fill(1)]));
    let words = middle(words.inner(Margin::new(1, 0)), words.width, 4);
    let [name, about] = words.layout(&Layout::vertical([Length(1), Fill(1)]));

    painter.draw(area, block);
    let labels: Vec<String> =
        settings.variants().into_iter().map(|variant| tab_label(variant, area.width)).collect();
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    tabs::draw(painter, top_border, &labels, choice.game);
    (look(variant.kind).emblem)(painter.buffer, emblem, theme);
    painter.draw(name, line(variant.describe(), theme.accent()));
    painter.draw(about, wrapped(&description(variant, settings), about.width, theme.text()));
    if variant.has_decisions() {
        painter.clickable(about, Target::Key(Key::Char('l')));
    }
}

fn tab_label(variant: Variant, screen_width: u16) -> String {
    let [short, shortest] = variant.kind.facts().short_titles;
    let title = if screen_width < 70 { shortest } else { short };
    match variant.special_rules() {
        Some(rules) => format!("{shortest} {rules}"),
        None => title.to_owned(),
    }
}

fn description(variant: Variant, settings: &Settings) -> String {
    let about = match variant.special_rules() {
        Some(_) => variant.rule_set().about,
        None => variant.kind.facts().blurb,
    };
    if variant.has_decisions() {
        format!("{about} The computer plays at {} (l).", settings.level.word())
    } else {
        about.to_owned()
    }
}
