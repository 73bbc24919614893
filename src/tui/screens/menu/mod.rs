//! The main menu.

mod items;
mod view;

use self::items::Item;
use crate::{
    data::Summary,
    play::cycle,
    tui::{
        Context, Key, Keymap, Lane, Puzzles, Route, SPACE_OR_ENTER, ScreenEvent, Shared, Update,
    },
};

#[derive(Debug, Default)]
pub(crate) struct Menu {
    chosen: Item,
    unfinished: Option<Summary>,
    progress: Progress,
}

/// How the last player stands in the lessons and the puzzles.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    /// How many lessons are done.
    lessons: usize,
    /// How many of today's puzzles are answered.
    answered: usize,
    streak: u32,
    best_run: u32,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Choose(Item),
    Open(Item),
    Clicked(usize),
    Stay,
    Quit,
    Shown,
    Unfinished(Option<Box<Summary>>),
    Progress(Progress),
}

impl Menu {
    fn items(&self) -> Vec<Item> {
        let mut items = Item::all();
        items.retain(|&item| item != Item::Continue || self.unfinished.is_some());
        items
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
        let player = cx.shared.settings.player.clone();
        // An error is dropped, because the query above reports an unusable database.
        cx.run(Lane::Awaited, move |service| {
            let lessons = service.lessons_done(player.as_ref()).len();
            let Some(name) = player else {
                return Msg::Progress(Progress { lessons, ..Progress::default() });
            };
            let (answered, streak) = service.daily_progress(&name).unwrap_or_default();
            let best_run = service.best_run(&name).unwrap_or_default();
            Msg::Progress(Progress { lessons, answered, streak, best_run })
        });
    }
}

impl Update for Menu {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let in_order = |step| cycle(&self.items(), self.chosen, step);
        let moves = [
            (Key::Left, self.chosen.beside(-1)),
            (Key::Right, self.chosen.beside(1)),
            (Key::Up, in_order(-1)),
            (Key::Down, in_order(1)),
            (Key::Char('k'), in_order(-1)),
            (Key::Char('j'), in_order(1)),
        ];
        let mut keys = Keymap::new()
            .bind(moves.map(|(key, item)| (key, Msg::Choose(item))), 4, "move")
            .show(&[SPACE_OR_ENTER[1], SPACE_OR_ENTER[0]], "open", Msg::Open(self.chosen))
            .show(&[Key::Char('q')], "quit", Msg::Quit)
            .help(&[Key::Esc], "stay: this is the first screen", Msg::Stay);
        for item in self.items() {
            let (key, label) = item.key_and_label();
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
            Msg::Choose(item) => self.chosen = item,
            Msg::Open(item) => self.open(item, cx),
            Msg::Clicked(index) => {
                if let Some(&item) = Item::all().get(index) {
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
            Msg::Progress(progress) => self.progress = progress,
        }
    }
}
