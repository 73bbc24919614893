//! The main menu.

use ratatui::{
    layout::{HorizontalAlignment, Margin, Rect, Size},
    text::{Line, Span},
};

use super::{DiceMenu, History, Players, Resume, SettingsForm, SetupForm, Statistics};
use crate::{
    play::{GameKind, cycle, narrate},
    rules::Side,
    store::Summary,
    tui::{
        keymap::{GO, Key, Keymap},
        message::{Reply, Request},
        model::Shared,
        page::{Context, Page},
        painter::{Painter, Target, columns, fit, middle, take_bottom, take_left, take_top},
        theme::Theme,
        widgets::{Coin, Die, letters},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Item {
    #[default]
    Race,
    Diceicles,
    Continue,
    Players,
    History,
    Statistics,
    Settings,
}

const ITEMS: [(Item, char, &str); 7] = [
    (Item::Race, '1', "The Name Race"),
    (Item::Diceicles, '2', "DICEICLES"),
    (Item::Continue, 'c', "Continue"),
    (Item::Players, 'p', "Players"),
    (Item::History, 'r', "History"),
    (Item::Statistics, 't', "Statistics"),
    (Item::Settings, 's', "Settings"),
];

#[derive(Debug, Default)]
pub(crate) struct Menu {
    chosen: Item,
    unfinished: Option<Summary>,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(isize),
    Open(Item),
    Stay,
    Quit,
}

impl Menu {
    fn items(&self) -> impl Iterator<Item = (Item, char, &'static str)> {
        ITEMS.into_iter().filter(|&(item, ..)| item != Item::Continue || self.unfinished.is_some())
    }
}

impl Page for Menu {
    type Action = Action;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        let back = [Key::Up, Key::Left, Key::Char('k'), Key::Char('h')];
        let on = [Key::Down, Key::Right, Key::Char('j'), Key::Char('l')];
        let moves = back.into_iter().zip(on).flat_map(|(back, on)| [(back, -1), (on, 1)]);
        let keys = Keymap::new()
            .bind(moves.map(|(key, step)| (key, Action::Move(step))), 2, "move")
            .show(&[GO[1], GO[0]], "open", Action::Open(self.chosen))
            .show(&[Key::Char('q')], "quit", Action::Quit)
            .help(&[Key::Esc], "stay: this is the first screen", Action::Stay);
        self.items().fold(keys, |keys, (item, key, label)| {
            keys.help(&[Key::Char(key)], label, Action::Open(item))
        })
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_>) {
        match action {
            Action::Move(step) => {
                let items: Vec<Item> = self.items().map(|(item, ..)| item).collect();
                self.chosen = cycle(&items, self.chosen, step);
            }
            Action::Open(item) => {
                self.chosen = item;
                match (item, &self.unfinished) {
                    (Item::Race, _) => {
                        cx.open(SetupForm::new(GameKind::Race, false, &cx.shared.settings))
                    }
                    (Item::Diceicles, _) => cx.open(DiceMenu::default()),
                    (Item::Continue, Some(game)) => cx.ask(Request::Load(game.id)),
                    (Item::Continue, None) => {}
                    (Item::Players, _) => cx.open(Players::default()),
                    (Item::History, _) => cx.open(History::default()),
                    (Item::Statistics, _) => cx.open(Statistics::default()),
                    (Item::Settings, _) => cx.open(SettingsForm::new(&cx.shared.settings)),
                }
            }
            Action::Stay => cx.inform("This is the main menu. Press q to quit."),
            Action::Quit => cx.back(),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_>) {
        cx.ask(Request::LatestUnfinished);
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_>) {
        match reply {
            Reply::LatestUnfinished(game) => {
                self.unfinished = game;
                if self.unfinished.is_none() && self.chosen == Item::Continue {
                    self.chosen = Item::default();
                }
            }
            Reply::Loaded(stored) => cx.open(Resume::new(*stored)),
            _ => {}
        }
    }

    fn click(&self, item: usize) -> Option<Action> {
        ITEMS.get(item).map(|&(item, ..)| Action::Open(item))
    }

    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let title =
            letters::title(GameKind::Race, Size::new(area.width - 2, area.height / 4), theme);
        let gap = (area.height / 18).min(2);
        let width = title.width.max(area.width * 3 / 4).min(area.width - 2);
        let card_height = (area.height * 3 / 8 + 3).min(width / 5).max(9);
        let mut block = middle(area, width, title.rows() + card_height + 3 + 2 * gap + gap / 2);

        painter.draw(take_top(&mut block, title.rows()), &title);
        let tagline = Span::styled("Two dice games, with exact odds", theme.dim());
        take_top(&mut block, gap / 2);
        painter.centre(take_top(&mut block, 1 + gap.div_ceil(2)), tagline);

        let mut cards = take_top(&mut block, card_height);
        let left = take_left(&mut cards, width / 2 - 1);
        take_left(&mut cards, 2 + width % 2);
        self.card(painter, left, Item::Race, theme);
        let ice = Theme::new(&shared.settings, shared.abilities, GameKind::Diceicles);
        self.card(painter, cards, Item::Diceicles, &ice);

        take_top(&mut block, gap / 2);
        let row = take_top(&mut block, 1 + gap);
        if let Some(game) = &self.unfinished {
            let [first, second] = game.setup.names().0.map(|name| fit(name, width / 6));
            let (title, score) = (game.setup.variant.kind.title(), narrate::pair(game.points));
            let label = format!("Continue {title}: {first} v {second}, {score}");
            self.buttons(painter, row, &[(Item::Continue, &fit(&label, width - 4))]);
        }
        self.buttons(painter, block, &ITEMS.map(|(item, _, label)| (item, label))[3..]);
    }
}

impl Menu {
    fn label(&self, item: Item, text: &str, theme: &Theme) -> Line<'static> {
        let key = ITEMS[item as usize].1;
        if item == self.chosen {
            return Span::styled(format!(" {key} {text} "), theme.selected()).into();
        }
        let words = Span::styled(format!("{text} "), theme.text());
        Line::from_iter([Span::styled(format!(" {key} "), theme.accent()), words])
    }

    /// A game's card wears that game's colours.
    fn card(&self, painter: &mut Painter<'_>, area: Rect, item: Item, theme: &Theme) {
        painter.clickable(area, Target::Item(item as usize));
        let border =
            if item == self.chosen { painter.theme.accent() } else { painter.theme.line() };
        painter.frame(area, self.label(item, ITEMS[item as usize].2, painter.theme), border);
        let mut inside = area.inner(Margin::new(1, 1));
        painter.fill(inside, theme.text().bg(theme.tints[Side::First]));
        let blurb = match item {
            Item::Race => "Flip, roll, and put your name in the most spots.",
            _ => "Five rounds of two dice, and a leaderboard.",
        };
        let words = take_bottom(&mut inside, 2).inner(Margin::new(1, 0));
        painter.prose(words, blurb, theme.text(), HorizontalAlignment::Center);

        let spare = u16::from(inside.height > 5);
        take_top(&mut inside, spare);
        let rows = (inside.height - spare).min(inside.width / 5).max(inside.height.min(5));
        let mut art = middle(inside, 4 * rows + rows / 2, rows);
        let left = take_left(&mut art, 2 * rows);
        take_left(&mut art, rows / 2);
        let [first, second] = theme.colours.sides.0;
        if item == Item::Race {
            painter.draw(left, Coin { face: Some(Side::First), spin: None, theme });
            painter.draw(art, Die::showing(3, first, theme));
        } else {
            painter.draw(left, Die::showing(5, first, theme));
            painter.draw(art, Die::showing(6, second, theme));
        }
    }

    fn buttons(&self, painter: &mut Painter<'_>, row: Rect, items: &[(Item, &str)]) {
        let gap = row.width / 30;
        let total: u16 = items.iter().map(|(_, text)| columns(text) + 4 + gap).sum();
        let mut row = middle(Rect { height: row.height.min(1), ..row }, total - gap, 1);
        for &(item, text) in items {
            let place = take_left(&mut row, columns(text) + 4);
            painter.draw(place, self.label(item, text, painter.theme));
            painter.clickable(place, Target::Item(item as usize));
            take_left(&mut row, gap);
        }
    }
}
