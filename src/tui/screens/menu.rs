//! The main menu.

use ratatui::{
    layout::{Constraint, Flex, HorizontalAlignment, Layout, Margin, Rect, Size},
    text::{Line, Span},
};

use crate::{
    play::{GameKind, Keyword, cycle, games::chain::daily::PUZZLES, narrate},
    rules::Side,
    store::Summary,
    tui::{
        context::{Context, Lane, ScreenEvent},
        games,
        geometry::middle,
        key::{GO, Key},
        keymap::Keymap,
        painter::{Painter, Target, take_bottom, take_left, take_top},
        route::Route,
        shared::Shared,
        text::{columns, fit, wrap},
        theme::Theme,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Game(GameKind),
    Continue,
    Daily,
    Players,
    History,
    Statistics,
    Settings,
}

impl Default for Item {
    fn default() -> Self {
        Self::Game(GameKind::default())
    }
}

/// Every item, with its key and its label.
fn all_items() -> impl Iterator<Item = (Item, char, &'static str)> {
    let games = GameKind::ALL.iter().zip('1'..);
    games.map(|(&game, key)| (Item::Game(game), key, game.title())).chain(OTHERS)
}

fn place_of(item: Item) -> usize {
    all_items().position(|(other, ..)| other == item).unwrap_or(0)
}

const OTHERS: [(Item, char, &str); 6] = [
    (Item::Continue, 'c', "Continue"),
    (Item::Daily, 'd', "Daily puzzles"),
    (Item::Players, 'p', "Players"),
    (Item::History, 'r', "History"),
    (Item::Statistics, 't', "Statistics"),
    (Item::Settings, 's', "Settings"),
];

#[derive(Debug, Default)]
pub(crate) struct Menu {
    chosen: Item,
    unfinished: Option<Summary>,
    /// How many of today's puzzles the last player has answered, and their streak.
    daily: (usize, u32),
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(isize),
    Open(Item),
    Clicked(usize),
    Stay,
    Quit,
    Shown,
    Unfinished(Option<Box<Summary>>),
    Daily((usize, u32)),
}

impl Menu {
    fn items(&self) -> impl Iterator<Item = (Item, char, &'static str)> {
        all_items().filter(|&(item, ..)| item != Item::Continue || self.unfinished.is_some())
    }
}

impl Menu {
    pub(crate) fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let back = [Key::Up, Key::Left, Key::Char('k'), Key::Char('h')];
        let on = [Key::Down, Key::Right, Key::Char('j'), Key::Char('l')];
        let moves = back.into_iter().zip(on).flat_map(|(back, on)| [(back, -1), (on, 1)]);
        let keys = Keymap::new()
            .bind(moves.map(|(key, step)| (key, Msg::Move(step))), 2, "move")
            .show(&[GO[1], GO[0]], "open", Msg::Open(self.chosen))
            .show(&[Key::Char('q')], "quit", Msg::Quit)
            .help(&[Key::Esc], "stay: this is the first screen", Msg::Stay);
        self.items().fold(keys, |keys, (item, key, label)| {
            keys.help(&[Key::Char(key)], label, Msg::Open(item))
        })
    }

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(step) => {
                let items: Vec<Item> = self.items().map(|(item, ..)| item).collect();
                self.chosen = cycle(&items, self.chosen, step);
            }
            Msg::Open(item) => self.open(item, cx),
            Msg::Clicked(place) => {
                if let Some((item, ..)) = all_items().nth(place) {
                    self.open(item, cx);
                }
            }
            Msg::Stay => cx.inform("This is the main menu. Press q to quit."),
            Msg::Quit => cx.back(),
            Msg::Shown => Self::fetch(cx),
            Msg::Unfinished(game) => {
                self.unfinished = game.map(|game| *game);
                if self.unfinished.is_none() && self.chosen == Item::Continue {
                    self.chosen = Item::default();
                }
            }
            Msg::Daily(progress) => self.daily = progress,
        }
    }

    fn open(&mut self, item: Item, cx: &mut Context<'_, Msg>) {
        self.chosen = item;
        cx.open(match item {
            Item::Game(game) => {
                Route::own_menu(game, false).unwrap_or(Route::Setup { game, two_people: false })
            }
            Item::Continue => {
                let Some(game) = &self.unfinished else { return };
                Route::Resume(game.id, game.setup.clone())
            }
            Item::Daily => Route::Daily { name: None, day: None },
            Item::Players => Route::Players,
            Item::History => Route::History,
            Item::Statistics => Route::Statistics,
            Item::Settings => Route::Settings,
        });
    }

    fn fetch(cx: &mut Context<'_, Msg>) {
        let unusable = |error| format!("{error}. You can play without saving");
        cx.ask(
            move |service| service.latest_unfinished().map_err(unusable),
            |game| Msg::Unfinished(game.map(Box::new)),
        );
        if let Some(name) = cx.shared.settings.player.clone() {
            // The query above has told of any fault.
            cx.run(Lane::Awaited, move |service| {
                Msg::Daily(service.daily_progress(&name).unwrap_or_default())
            });
        }
    }

    pub(crate) fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let title = (games::look(GameKind::default()).title)(
            Size::new(area.width - 2, area.height / 4),
            theme,
        );
        let gap = (area.height / 18).min(2);
        let width = title.width.max(area.width * 3 / 4).min(area.width - 2);
        let card_height = (area.height * 3 / 8 + 2).min(width / 5).max(9);
        let mut block = middle(area, width, title.rows() + card_height + 4 + 2 * gap + gap / 2);

        painter.draw(take_top(&mut block, title.rows()), &title);
        let tagline = Span::styled("Three dice games, with exact odds", theme.dim());
        take_top(&mut block, gap / 2);
        painter.centre(take_top(&mut block, 1 + gap.div_ceil(2)), tagline);

        let widths = GameKind::ALL
            .iter()
            .map(|_| Constraint::Length(width / GameKind::ALL.len() as u16 - 1));
        let cards = Layout::horizontal(widths)
            .flex(Flex::SpaceBetween)
            .split(take_top(&mut block, card_height));
        for (&game, &card) in GameKind::ALL.iter().zip(cards.iter()) {
            self.card(painter, card, game, &games::theme(game, shared));
        }

        take_top(&mut block, gap / 2);
        let row = take_top(&mut block, 1 + gap / 2);
        if let Some(game) = &self.unfinished {
            let [first, second] = game.setup.names().0.map(|name| fit(name, width / 6));
            let (title, score) = (game.setup.variant.kind.title(), narrate::pair(game.points));
            let label = format!("Continue {title}: {first} v {second}, {score}");
            self.buttons(painter, row, &[(Item::Continue, &fit(&label, width - 4))]);
        }
        let daily = match self.daily {
            (PUZZLES.., streak) => format!("Today's puzzles: done · streak {streak}"),
            (0, 0) => "Today's puzzles: not done yet".to_owned(),
            (0, streak) => format!("Today's puzzles: not done yet · streak {streak}"),
            (answered, _) => format!("Today's puzzles: {answered} of {PUZZLES} answered"),
        };
        self.buttons(painter, take_top(&mut block, 1 + gap.div_ceil(2)), &[(Item::Daily, &daily)]);
        self.buttons(painter, block, &OTHERS.map(|(item, _, label)| (item, label))[2..]);
    }
}

impl Menu {
    fn label(&self, item: Item, text: &str, theme: &Theme) -> Line<'static> {
        let key = all_items().nth(place_of(item)).map_or(' ', |(_, key, _)| key);
        if item == self.chosen {
            return Span::styled(format!(" {key} {text} "), theme.selected()).into();
        }
        let words = Span::styled(format!("{text} "), theme.text());
        Line::from_iter([Span::styled(format!(" {key} "), theme.accent()), words])
    }

    /// A game's card wears that game's colours.
    fn card(&self, painter: &mut Painter<'_>, area: Rect, game: GameKind, theme: &Theme) {
        let item = Item::Game(game);
        painter.clickable(area, Target::Row(place_of(item)));
        let border =
            if item == self.chosen { painter.theme.accent() } else { painter.theme.line() };
        let label = self.label(item, game.title(), painter.theme);
        if label.width() + 3 <= area.width.into() {
            painter.frame(area, label, border);
        } else {
            // There is no room for the space that a frame leaves round its title.
            painter.frame(area, "", border);
            painter.draw(area.inner(Margin::new(1, 0)), label);
        }
        let mut inside = area.inner(Margin::new(1, 1));
        painter.fill(inside, theme.text().bg(theme.tints[Side::First]));
        let blurb = game.facts().blurb;
        let margin = Margin::new(u16::from(inside.width > 18), 0);
        let rows =
            |game: &GameKind| wrap(game.facts().blurb, inside.inner(margin).width).len() as u16;
        let rows = GameKind::ALL.iter().map(rows).fold(2, u16::max);
        let words = take_bottom(&mut inside, rows).inner(margin);
        painter.prose(words, blurb, theme.text(), HorizontalAlignment::Center);

        let spare = u16::from(inside.height > 5);
        take_top(&mut inside, spare);
        let rows = (inside.height - spare).min(inside.width / 5).max(inside.height.min(4));
        (games::look(game).emblem)(painter, middle(inside, inside.width, rows), theme);
    }

    fn buttons(&self, painter: &mut Painter<'_>, row: Rect, items: &[(Item, &str)]) {
        let gap = row.width / 30;
        let total: u16 = items.iter().map(|(_, text)| columns(text) + 4 + gap).sum();
        let mut row = middle(Rect { height: row.height.min(1), ..row }, total - gap, 1);
        for &(item, text) in items {
            let place = take_left(&mut row, columns(text) + 4);
            painter.draw(place, self.label(item, text, painter.theme));
            painter.clickable(place, Target::Row(place_of(item)));
            take_left(&mut row, gap);
        }
    }
}
