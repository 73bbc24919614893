//! The main menu.

use ratatui::{
    layout::{Constraint::Length, Flex, Layout, Rect, Size},
    text::{Line, Span},
};

use crate::{
    data::Summary,
    play::{GameKind, Keyword, cycle, games::chain::daily::PUZZLES, narrate},
    tui::{
        Context, Key, Keymap, LESSONS, Lane, Painter, Puzzles, Route, SPACE_OR_ENTER, ScreenEvent,
        Shared, Target, Theme, Update, View, columns, fit, fit_sides,
        game::{self, GameCard},
        line, middle,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Game(GameKind),
    Continue,
    Daily,
    Run,
    Calendar,
    Lessons,
    Lab,
    Host,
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

/// An item's index in [`all_items`], which is the row that a click on it reports.
fn index_of(item: Item) -> usize {
    all_items().position(|(other, ..)| other == item).unwrap_or(0)
}

/// An item with its usual label.
fn label_of(item: Item) -> (Item, &'static str) {
    (item, all_items().nth(index_of(item)).map_or("", |(.., label)| label))
}

const OTHERS: [(Item, char, &str); 11] = [
    (Item::Continue, 'c', "Continue"),
    (Item::Daily, 'd', "Daily puzzles"),
    (Item::Run, 'z', "Puzzle run"),
    (Item::Calendar, 'a', "Earlier days"),
    (Item::Lessons, LESSONS, "Lessons"),
    (Item::Lab, 'l', "Lab"),
    (Item::Host, 'h', "Host"),
    (Item::Players, 'p', "Players"),
    (Item::History, 'r', "History"),
    (Item::Statistics, 't', "Statistics"),
    (Item::Settings, 's', "Settings"),
];

#[derive(Debug, Default)]
pub(crate) struct Menu {
    chosen: Item,
    unfinished: Option<Summary>,
    daily: PuzzleProgress,
}

/// How the last player stands in the puzzles.
#[derive(Debug, Default)]
pub(crate) struct PuzzleProgress {
    /// How many of today's puzzles are answered.
    answered: usize,
    streak: u32,
    best_run: u32,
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
    Daily(PuzzleProgress),
}

impl Menu {
    fn items(&self) -> impl Iterator<Item = (Item, char, &'static str)> {
        all_items().filter(|&(item, ..)| item != Item::Continue || self.unfinished.is_some())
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
            Item::Daily => Route::PuzzleSignIn(None, Puzzles::Daily(None)),
            Item::Run => Route::PuzzleSignIn(None, Puzzles::Run),
            Item::Calendar => Route::PuzzleSignIn(None, Puzzles::Calendar),
            Item::Lessons => Route::Lessons(None),
            Item::Lab => Route::Lab { experiment: None, seed: None },
            Item::Host => Route::Classes,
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
            // An error is dropped, because the query above reports an unusable database.
            cx.run(Lane::Awaited, move |service| {
                let (answered, streak) = service.daily_progress(&name).unwrap_or_default();
                let best_run = service.best_run(&name).unwrap_or_default();
                Msg::Daily(PuzzleProgress { answered, streak, best_run })
            });
        }
    }

    fn daily_label(&self) -> String {
        match (self.daily.answered, self.daily.streak) {
            (PUZZLES.., streak) => format!("Today's puzzles: done · streak {streak}"),
            (0, 0) => "Today's puzzles: not done yet".to_owned(),
            (0, streak) => format!("Today's puzzles: not done yet · streak {streak}"),
            (answered, _) => format!("Today's puzzles: {answered} of {PUZZLES} answered"),
        }
    }

    fn label(&self, item: Item, text: &str, theme: &Theme) -> Line<'static> {
        let key = all_items().nth(index_of(item)).map_or(' ', |(_, key, _)| key);
        if item == self.chosen {
            return Span::styled(format!(" {key} {text} "), theme.selected()).into();
        }
        let words = Span::styled(format!("{text} "), theme.text());
        Line::from_iter([Span::styled(format!(" {key} "), theme.accent()), words])
    }

    fn cards(&self, painter: &mut Painter<'_>, area: Rect, shared: &Shared) {
        let count = GameKind::ALL.len();
        let card_width = area.width / count as u16 - 1;
        let layout = Layout::horizontal(vec![Length(card_width); count]).flex(Flex::SpaceBetween);
        for (&game, card) in GameKind::ALL.iter().zip(area.layout_vec(&layout)) {
            let item = Item::Game(game);
            let label = self.label(item, game.title(), painter.theme);
            let is_chosen = item == self.chosen;
            painter.draw(card, GameCard { game, label, is_chosen, shared, theme: painter.theme });
            painter.clickable(card, Target::Row(index_of(item)));
        }
    }

    /// Draws buttons side by side in the middle of an area's first row.
    fn buttons(&self, painter: &mut Painter<'_>, area: Rect, items: &[(Item, &str)]) {
        let widths = items.iter().map(|(_, text)| columns(text) + 4);
        let spare = area.width.saturating_sub(widths.clone().sum());
        let gap = (area.width / 30).min(spare / items.len() as u16);
        let width = widths.clone().map(|width| width + gap).sum::<u16>().saturating_sub(gap);
        // The row keeps its full width, so that a narrow menu cuts off only the last button.
        let row = Rect { x: middle(area, width, 1).x, y: area.y, width, height: 1 };
        let places = row.layout_vec(&Layout::horizontal(widths.map(Length)).spacing(gap));
        for (&(item, text), place) in items.iter().zip(places) {
            let place = place.intersection(area);
            painter.draw(place, self.label(item, text, painter.theme));
            painter.clickable(place, Target::Row(index_of(item)));
        }
    }
}

impl Update for Menu {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let moves = [
            (Key::Left, -1),
            (Key::Right, 1),
            (Key::Up, -1),
            (Key::Down, 1),
            (Key::Char('k'), -1),
            (Key::Char('j'), 1),
        ];
        let mut keys = Keymap::new()
            .bind(moves.map(|(key, step)| (key, Msg::Move(step))), 2, "move")
            .show(&[SPACE_OR_ENTER[1], SPACE_OR_ENTER[0]], "open", Msg::Open(self.chosen))
            .show(&[Key::Char('q')], "quit", Msg::Quit)
            .help(&[Key::Esc], "stay: this is the first screen", Msg::Stay);
        for (item, key, label) in self.items() {
            keys = keys.help(&[Key::Char(key)], label, Msg::Open(item));
        }
        keys
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown | ScreenEvent::NewDay => Some(Msg::Shown),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(step) => {
                let items: Vec<Item> = self.items().map(|(item, ..)| item).collect();
                self.chosen = cycle(&items, self.chosen, step);
            }
            Msg::Open(item) => self.open(item, cx),
            Msg::Clicked(index) => {
                if let Some((item, ..)) = all_items().nth(index) {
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
}

impl View for Menu {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let title_room = Size::new(area.width - 2, area.height / 4);
        let title = (game::look(GameKind::default()).title)(title_room, theme);
        let width = title.width.max(area.width * 3 / 4).min(area.width - 2);
        let card_height = (area.height * 3 / 8 + 3).min(width / 5).max(9);
        let gap = if area.height >= 36 { 1 } else { 0 };
        // The rows are never more than the area has: the blank ones go first.
        let spare = area.height.saturating_sub(title.rows() + card_height + 5);
        let blank = |nth: u16| if spare >= nth { 1 } else { 0 };
        let heights = [
            blank(2),
            title.rows(),
            gap,
            1 + blank(1),
            card_height,
            gap,
            1 + gap,
            1 + gap,
            1 + blank(3),
            1,
        ];
        let menu = middle(area, width, heights.iter().sum());
        let [_, title_area, _, tagline, cards, _, unfinished, daily, coach, others] =
            menu.layout(&Layout::vertical(heights.map(Length)));

        painter.draw(title_area, &title);
        let class = shared.class.as_ref().map(|class| format!("In class {}", class.name));
        let words = class.as_deref().unwrap_or("Three dice games, with exact odds");
        painter.draw(tagline, line(words, theme.dim()).centered());
        self.cards(painter, cards, shared);
        if let Some(game) = &self.unfinished {
            self.buttons(painter, unfinished, &[(Item::Continue, &continue_label(game, width))]);
        }
        self.buttons(painter, daily, &[(Item::Daily, &self.daily_label())]);
        let run = match self.daily.best_run {
            0 => label_of(Item::Run).1.to_owned(),
            best => format!("Puzzle run · best {best}"),
        };
        self.buttons(
            painter,
            coach,
            &[
                (Item::Run, &run),
                label_of(Item::Calendar),
                label_of(Item::Lessons),
                label_of(Item::Lab),
            ],
        );
        let bottom_row =
            [Item::Host, Item::Players, Item::History, Item::Statistics, Item::Settings];
        self.buttons(painter, others, &bottom_row.map(label_of));
    }
}

fn continue_label(game: &Summary, width: u16) -> String {
    let [first, second] = fit_sides(game.setup.names(), width / 6);
    let title = game.setup.variant.kind.title();
    let score = narrate::pair(game.points);
    fit(&format!("Continue {title}: {first} v {second}, {score}"), width - 4).into_owned()
}
