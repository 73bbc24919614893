//! Every stored game: replay a finished one, or go on with or delete an unfinished one.

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    text::Span,
    widgets::Widget,
};

use crate::{
    data::{GameId, Paged, Summary},
    play::{Activity, Keyword, PlayerName, Session, Variant, narrate},
    rules::{BySide, Side},
    service::{Entry, Proof, Role},
    tui::{
        BACK, Context, Key, Keymap, Lane, Movement, PagedList, Painter, Route, ScreenEvent, Shared,
        SignedIn, Theme, Update, View, header_and_body, middle,
        widgets::{
            Dialog, EmptyState, OddsChart, Thumb, TitleBar,
            table::{self, Column},
            tabs,
        },
    },
};

/// Rows narrower than this have no columns for the id and the date.
const NARROW: u16 = 76;

#[derive(Debug, Default)]
pub(crate) struct History {
    games: PagedList<Summary>,
    /// Whether a guest has asked for everyone's games in place of their own.
    shows_everyone: bool,
    /// The odds through the game that was last chosen, with its id.
    chart: Option<(GameId, Vec<f64>)>,
    deleting: Option<Deletion>,
}

/// A game about to be deleted. Its players sign in, as they would to resume it, and then confirm.
#[derive(Debug)]
struct Deletion {
    id: GameId,
    proofs: Option<Vec<Proof>>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    Clicked(usize),
    ShowEveryone(bool),
    Open,
    AskDelete,
    Answer(bool),
    Back,
    /// The list is to be fetched, because the screen has been shown or a game has been deleted.
    Refresh,
    Games(Paged<Summary>),
    Chart(GameId, Vec<f64>),
    Loaded(Box<Session>),
    SignedIn(SignedIn),
}

impl History {
    /// The guest whose games are listed, unless everyone's are.
    fn player(&self, shared: &Shared) -> Option<PlayerName> {
        guest(shared).filter(|_| !self.shows_everyone)
    }

    fn fetch(&self, cx: &mut Context<'_, Msg>) {
        let (offset, limit) = self.games.wanted();
        let player = self.player(cx.shared);
        cx.ask(move |service| service.games(player.as_ref(), offset, limit), Msg::Games);
    }

    /// A game that cannot be read has no chart. Opening it says why.
    fn fetch_chart(&self, cx: &mut Context<'_, Msg>) {
        if let Some(&Summary { id, .. }) = self.games.chosen() {
            cx.run(Lane::Latest, move |service| {
                Msg::Chart(id, service.odds_through(id).unwrap_or_default())
            });
        }
    }

    fn move_cursor(&mut self, movement: Movement, cx: &mut Context<'_, Msg>) {
        if self.games.go(movement, cx.shared.area().height) {
            self.fetch(cx);
        }
        self.fetch_chart(cx);
    }

    /// Replays the chosen game if it is finished, or else goes on with it.
    fn open(&self, cx: &mut Context<'_, Msg>) {
        let Some(game) = self.games.chosen() else { return };
        let id = game.id;
        if game.winner.is_some() {
            cx.ask(move |service| service.game(id), |game| Msg::Loaded(Box::new(game.session)));
        } else if cx.shared.role == Role::Alone {
            cx.open(Route::Resume(id, game.setup.clone()));
        }
    }

    fn list_panel(&self, player: Option<&PlayerName>, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let block = theme.panel("Newest first");
        let inside = middle(block.inner(area), 112, area.height);
        painter.draw(area, block);

        let Some(total) = self.games.total() else { return };
        let window = self.games.cursor.window(total, (inside.height - 1) / painter.target_rows());
        painter.draw(area, Thumb { window: &window, total, theme });
        let ids = window.clone().filter_map(|index| Some(self.games.get(index)?.id));
        let columns = columns(inside.width, ids.max().unwrap_or_default());
        let entries = window.map(|index| self.entry(index, player, inside.width, theme));
        table::draw_tall(painter, inside, &columns, entries);
    }

    /// A row of the list. The row is blank until its game has been fetched.
    fn entry(
        &self,
        index: usize,
        player: Option<&PlayerName>,
        width: u16,
        theme: &Theme,
    ) -> table::Entry<'static> {
        let game = self.games.get(index);
        let style = if index == self.games.cursor.0 {
            theme.selected()
        } else if game.is_some_and(|game| game.winner.is_some()) {
            theme.text()
        } else {
            theme.accent()
        };
        let cells = match game {
            Some(game) => cells(game, player, width).map(Span::raw).into(),
            None => Vec::new(),
        };
        table::Entry { cells, style, item: Some(index) }
    }

    fn chart_panel(&self, game: &Summary, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let setup = &game.setup;
        let mut title = format!("Game {} · {}", game.id, setup.variant.describe());
        if let Some(level) = setup.computer_level() {
            title += &format!(" · {} level", level.word());
        }
        title += &game.finish.mark();
        let block = theme.panel(title);
        let [legend, chart] = block.inner(area).layout(&Layout::vertical([Length(1), Fill(1)]));

        block.render(area, buffer);
        OddsChart::legend(setup.names(), legend.width, theme).centered().render(legend, buffer);
        if let Some((id, odds)) = &self.chart
            && *id == game.id
        {
            OddsChart::of_odds(odds, theme).render(chart, buffer);
        }
    }
}

impl Update for History {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        if self.dialog().is_some() {
            return Keymap::confirm("delete it", Msg::Answer);
        }
        let keys = match self.games.chosen() {
            None => Keymap::new(),
            Some(game) if game.winner.is_some() => {
                Keymap::new().go_on(&[Key::Enter], "replay", Msg::Open)
            }
            // On a server, the lobby has the unfinished games.
            Some(_) if shared.role != Role::Alone => Keymap::new(),
            Some(_) => Keymap::new().show(&[Key::Enter], "continue", Msg::Open).show(
                &[Key::Char('d'), Key::Delete],
                "delete",
                Msg::AskDelete,
            ),
        };
        let total = self.games.total().unwrap_or(0);
        let others = if self.shows_everyone { "yours" } else { "everyone's" };
        keys.when(total > 0, |keys| keys.tall_list(shared, Msg::Move))
            .when(guest(shared).is_some(), |keys| {
                keys.show(&[Key::Tab], others, Msg::ShowEveryone(!self.shows_everyone))
            })
            .digits(total, "go to one of the newest", |row| Msg::Move(Movement::To(row)))
            .back(BACK, "back", Msg::Back)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown | ScreenEvent::NamesChanged => Some(Msg::Refresh),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            ScreenEvent::TabClicked(tab) => Some(Msg::ShowEveryone(tab == 1)),
            ScreenEvent::SignedIn(outcome) => Some(Msg::SignedIn(outcome)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(movement) => self.move_cursor(movement, cx),
            Msg::Clicked(row) if row == self.games.cursor.0 => self.open(cx),
            Msg::Clicked(row) => self.move_cursor(Movement::To(row), cx),
            Msg::ShowEveryone(shows_everyone) => {
                *self = Self { shows_everyone, ..Self::default() };
                self.fetch(cx);
            }
            Msg::Open => self.open(cx),
            Msg::AskDelete => {
                if let Some(game) = self.games.chosen() {
                    self.deleting = Some(Deletion { id: game.id, proofs: None });
                    cx.sign_in(game.setup.people().cloned().collect(), Entry::Return);
                }
            }
            Msg::Answer(agreed) => {
                if let Some(Deletion { id, proofs: Some(proofs) }) = self.deleting.take()
                    && agreed
                {
                    cx.ask(move |service| service.delete_game(id, &proofs), |()| Msg::Refresh);
                }
            }
            Msg::Back => cx.back(),
            Msg::Refresh => self.fetch(cx),
            Msg::Games(page) => {
                self.games.fill(page);
                self.fetch_chart(cx);
            }
            Msg::Chart(id, odds) => self.chart = Some((id, odds)),
            Msg::Loaded(session) => cx.open(Route::Replay(session)),
            Msg::SignedIn(SignedIn::All(proofs)) => {
                if let Some(deletion) = &mut self.deleting {
                    deletion.proofs = Some(proofs);
                }
            }
            Msg::SignedIn(_) => self.deleting = None,
        }
    }
}

impl View for History {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = header_and_body(area);
        let total = self.games.total();
        let detail = total.map(|total| narrate::count(total, "game")).unwrap_or_default();
        let title_bar = TitleBar::new("History and replays", &detail, painter.theme);
        painter.draw(header, title_bar);
        let beside_title = title_bar.rest(header);
        if guest(shared).is_some() {
            tabs::draw(painter, beside_title, &["Yours", "Everyone's"], self.shows_everyone.into());
        }

        if total == Some(0) {
            let text = "Every game that you play is kept here. Replay a finished one move by \
                        move, or go on with one that you left.";
            let theme = painter.theme;
            return painter.draw(body, EmptyState { heading: "No games yet", text, theme });
        }
        let player = self.player(shared);
        let Some(game) = self.games.chosen() else { return self.list_panel(None, body, painter) };
        // A short list leaves the rest to the chart. Its border and headings take three rows.
        let games = u16::try_from(total.unwrap_or(0)).unwrap_or(u16::MAX);
        let wanted = games.saturating_mul(shared.target_rows()).saturating_add(3);
        let list_height = wanted.min(body.height * 3 / 5);
        let [list, chart] = body.layout(&Layout::vertical([Length(list_height), Fill(1)]));
        self.list_panel(player.as_ref(), list, painter);
        self.chart_panel(game, chart, painter.buffer, painter.theme);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let id = self.deleting.as_ref().filter(|deletion| deletion.proofs.is_some())?.id;
        let text = format!("Delete unfinished game {id}? It cannot be brought back.");
        Some(Dialog::new("Delete a game", text))
    }

    fn activity(&self) -> Option<Activity> {
        Some(Activity::History)
    }
}

/// The name of the server's guest whose screen this is.
fn guest(shared: &Shared) -> Option<PlayerName> {
    shared.room.my_name().filter(|_| shared.role == Role::Guest).cloned()
}

fn columns(width: u16, highest_id: GameId) -> [Column; 6] {
    let id = highest_id.to_string().len().max(2) as u16 + 1;
    let (id, date, game, opponent) = match width {
        ..NARROW => (0, 0, 18, 18),
        NARROW..100 => (id, 11, 18, 18),
        _ => (id + 2, 13, 21, width / 4),
    };
    [
        Column::left("Id", id),
        Column::left("Date", date),
        Column::left("Game", game),
        Column::rest("Player").of_names(),
        Column::left("Opponent", opponent).of_names(),
        Column::right("Result", result_width(width)),
    ]
}

const fn result_width(row_width: u16) -> u16 {
    match row_width {
        ..NARROW => 12,
        NARROW..100 => 14,
        _ => 18,
    }
}

/// A game as it went for `player`, or else for its first player.
fn cells(game: &Summary, player: Option<&PlayerName>, width: u16) -> [String; 6] {
    let side = player.and_then(|name| game.setup.side_of(name)).unwrap_or(Side::First);
    let names = game.setup.names();
    let opponent = match game.setup.computer_level() {
        Some(level) => format!("{}, {}", names[side.other()], level.word()),
        None => names[side.other()].to_owned(),
    };
    [
        game.id.to_string(),
        game.day.to_string(),
        short_title(game.setup.variant),
        names[side].to_owned(),
        opponent,
        result(game, side, result_width(width)),
    ]
}

/// A variant in few words, such as "Race 6 Tactics" or "Chain 6 one round".
fn short_title(variant: Variant) -> String {
    let facts = variant.kind.facts();
    let parts = [
        Some(facts.short_titles[0].to_owned()),
        facts.measure.map(|_| variant.size.to_string()),
        variant.special_rules(),
        variant.special_length(),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// How the game went for one side, with the points if they fit.
fn result(game: &Summary, side: Side, width: u16) -> String {
    let outcome = match game.winner {
        Some(winner) if winner == side => "won",
        Some(_) => "lost",
        None => "unfinished",
    };
    let points = BySide([game.points[side], game.points[side.other()]]);
    let with_points = format!("{outcome} {}", narrate::pair(points));
    if with_points.len() <= width.into() { with_points } else { outcome.to_owned() }
}
