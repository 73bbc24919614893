//! The screen on which a [`game`] is played or watched. It carries the game's
//! effects to the table, and the table's answers back.

use ratatui::layout::Rect;

use crate::{
    data::{Error, TableView},
    play::PlayerName,
    service::TableAnswer,
    tui::{
        Asking, Context, Key, Keymap, Lane, Navigation, Painter, Route, ScreenEvent, Shared, Timer,
        Update, View,
        game::{self, GameModel, update::Effect},
        widgets::Dialog,
    },
};

#[derive(Debug)]
pub(crate) struct Play {
    game: GameModel,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Game(game::update::Msg),
    Answered(Box<TableAnswer>),
    Rules,
    RoomChanged,
    Shown,
    Closing,
}

impl Play {
    pub(crate) fn new(table: TableView) -> Self {
        Self { game: game::update::init(table) }
    }

    fn send(&mut self, msg: game::update::Msg, cx: &mut Context<'_, Msg>) {
        for effect in game::update::update(&mut self.game, msg, cx.shared) {
            let table = self.game.table.clone();
            match effect {
                Effect::Move(wanted) => cx.run(Lane::Awaited, move |service| {
                    Msg::Answered(Box::new(service.play(&table, wanted)))
                }),
                Effect::Inform(text) => cx.inform(text),
                Effect::ShowResult => cx.replace(Route::Results(Box::new(table))),
                Effect::Leave => {
                    cx.tell(Lane::Awaited, move |service| service.leave_table(table.id));
                    cx.back();
                }
            }
        }
    }
}

impl Update for Play {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        // In a terminal the help leads to the rules.
        let offers_rules = shared.is_page() && self.dialog().is_none();
        game::keys::keys(&self.game)
            .map(Msg::Game)
            .when(offers_rules, |keys| keys.help(&[Key::Char('i')], "how to play", Msg::Rules))
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::RoomChanged => Some(Msg::RoomChanged),
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::Closing => Some(Msg::Closing),
            _ => None,
        }
    }

    fn timer(&self, _: &Shared) -> Timer<Msg> {
        Timer::new(game::pacing::next_tick(&self.game))
            .sending(|elapsed| Msg::Game(game::update::Msg::Tick(elapsed)))
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        use game::update::Msg::{Refused, Shown, Solved, Table};
        let id = self.game.table.id;
        match msg {
            Msg::Game(msg) => self.send(msg, cx),
            Msg::Answered(answer) => match *answer {
                Ok(Some(table)) => self.send(Table(Box::new(table)), cx),
                Ok(None) => {}
                Err(error @ Error::CannotGoOn(_)) => {
                    cx.warn(error);
                    cx.back();
                }
                Err(error) => {
                    cx.warn(error);
                    self.send(Refused, cx);
                }
            },
            Msg::Rules => {
                let setup = self.game.session().setup().clone();
                cx.go(Navigation::Cover(Route::Briefing(setup, None)));
            }
            Msg::RoomChanged => match cx.shared.room.table.clone().filter(|table| table.id == id) {
                Some(table) => self.send(Table(Box::new(table)), cx),
                None if self.game.table.is_served() => cx.back(),
                None => {}
            },
            Msg::Shown => {
                cx.solve(&self.game, Msg::Game(Solved));
                cx.run(Lane::Latest, move |service| Msg::Answered(Box::new(service.keep_game(id))));
                self.send(Shown, cx);
                // A served game may have moved on while its rules were being read.
                self.update(Msg::RoomChanged, cx);
            }
            Msg::Closing => cx.tell(Lane::Latest, move |service| match service.keep_game(id)? {
                Some(table) if table.is_unsaved => {
                    Err(Error::Refused("the game is not saved so far".to_owned()))
                }
                _ => Ok(()),
            }),
        }
    }
}

impl View for Play {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        game::view::view(&self.game, shared, area, painter);
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        game::words::dialog(&self.game)
    }

    fn asking(&self) -> Asking {
        Asking::about(self.game.is_deciding().then(|| self.game.total_steps()))
    }

    fn game(&self) -> Option<&GameModel> {
        Some(&self.game)
    }

    fn is_live(&self) -> bool {
        self.game.table.is_served()
    }

    fn keeps_name(&self, name: &PlayerName) -> bool {
        !self.is_live() && self.game.has_player(name)
    }
}
