//! Drawing the lobby: the games' cards beside the list, or else a tournament's standings.

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use super::Lobby;
use crate::{
    play::{GameKind, Keyword},
    tui::{
        Asking, Hint, Key, LESSONS, Painter, Shared, Target, View, fit,
        game::GameCard,
        is_upright, line,
        screens::served::standings,
        widgets::{TitleBar, footer},
    },
};

/// The two rows of links at the foot of a terminal's lobby.
const LINKS: [&[(char, &str)]; 2] = [
    &[('i', "how to play"), (LESSONS, "lessons"), ('d', "daily puzzles"), ('z', "puzzle run")],
    &[('b', "leaders"), ('r', "history"), ('t', "stats"), ('s', "settings"), ('p', "password")],
];

/// Where the parts go. `update` needs this too, to know how far the lists scroll.
pub(super) struct Places {
    header: Rect,
    news: Rect,
    cards: Rect,
    /// The row that says what a new game would be.
    terms: Rect,
    pub(super) list: Rect,
    links: Rect,
    live_game: Rect,
    pub(super) standings: Rect,
}

impl Lobby {
    pub(super) fn places(&self, shared: &Shared, area: Rect) -> Places {
        let news_rows = (shared.target_rows() - 1).max(if shared.is_page() { 2 } else { 1 });
        let [header, news, body] =
            area.layout(&Layout::vertical([Length(1), Length(news_rows), Fill(1)]));

        let [live_game, standings] = body.layout(&match self.featured {
            None => Layout::vertical([Length(0), Fill(1)]),
            Some(_) if is_upright(area) => Layout::vertical([Fill(1); 2]),
            Some(_) => Layout::horizontal([Fill(1), Length((area.width * 3 / 10).clamp(24, 44))]),
        });

        let link_rows = if shared.is_page() { 0 } else { 2 };
        let [body, links] = body.layout(&Layout::vertical([Fill(1), Length(link_rows)]));
        let [cards, terms, list] = if is_upright(area) {
            let card_rows = (area.height / 4).clamp(9, 13);
            body.layout(&Layout::vertical([Length(card_rows), Length(1), Fill(1)]))
        } else {
            let card_width = (area.width * 9 / 20).min(area.width - 40).min(60);
            let [cards, right] = body.layout(&Layout::horizontal([Length(card_width), Fill(1)]));
            let [terms, list] = right.layout(&Layout::vertical([Length(1), Fill(1)]));
            [cards, terms, list]
        };
        Places { header, news, cards, terms, list, links, live_game, standings }
    }

    fn draw_cards(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let shares = [Fill(1); GameKind::ALL.len()];
        let layout = if is_upright(shared.area()) {
            Layout::horizontal(shares)
        } else {
            Layout::vertical(shares)
        };
        for ((index, &game), place) in
            GameKind::ALL.iter().enumerate().zip(area.layout_vec(&layout))
        {
            let is_chosen = game == self.kind;
            let key = if shared.is_page() { String::new() } else { format!(" {}", index + 1) };
            let style = if is_chosen { theme.selected() } else { theme.text() };
            let label = line(format!("{key} {} ", game.title()), style);
            painter.draw(place, GameCard { game, label, is_chosen, shared, theme });
            painter.clickable(place, Target::Tab(index));
        }
    }

    /// A page has the rules and the level on its buttons, and so says what the game is instead.
    fn draw_terms(&self, shared: &Shared, row: Rect, painter: &mut Painter<'_>) {
        let variant = self.variant(shared);
        if shared.is_page() {
            let words = variant.describe();
            return painter
                .draw(row, line(fit(&words, row.width), painter.theme.text()).centered());
        }
        let board = variant.board().map(|board| Hint::of(Key::Char('s'), &board));
        let mut hints = Vec::from_iter(board);
        if self.kind != GameKind::Chain {
            hints.push(Hint::of(Key::Char('u'), &variant.rules.label()));
        }
        if variant.has_decisions() {
            hints.push(Hint::of(
                Key::Char('l'),
                &format!("{} computer", shared.settings.level.word()),
            ));
        }
        footer::links(painter, row, &hints);
    }
}

impl View for Lobby {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let room = &self.overview;
        let Some(me) = room.my_name() else { return };
        let places = self.places(shared, area);
        let detail = format!("you are {me} · {} here", room.people.len());
        painter.draw(places.header, TitleBar::new("Lobby", &detail, painter.theme));
        self.draw_news(places.news, painter);

        if let Some(tournament) = room.tournament.as_ref().filter(|_| self.is_at_standings()) {
            if let Some(game) = &self.featured {
                game.view(painter, places.live_game);
            }
            return standings::own_panel(
                painter,
                places.standings,
                tournament,
                me,
                self.first_entrant.0,
            );
        }
        self.draw_cards(shared, places.cards, painter);
        self.draw_terms(shared, places.terms, painter);
        self.list.draw(room, places.list, painter);
        for (row, links) in places.links.rows().zip(LINKS) {
            let hints: Vec<Hint> =
                links.iter().map(|&(key, name)| Hint::of(Key::Char(key), name)).collect();
            footer::links(painter, row, &hints);
        }
    }

    fn asking(&self) -> Asking {
        let room = &self.overview;
        let challenger = self.list.challenger(room).map(|person| person.name.key());
        let sits_out = room.me.as_ref().map(|me| me.sits_out);
        let has_game_waiting = room.own_tournament_game().is_some();
        Asking::about((
            self.is_at_standings(),
            room.own_offer().is_some(),
            challenger,
            sits_out,
            has_game_waiting,
        ))
    }

    fn colours(&self) -> GameKind {
        self.featured.as_ref().map_or(self.kind, |game| game.kind())
    }
}
