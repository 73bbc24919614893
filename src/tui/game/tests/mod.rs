//! A game driven through `update` and `view` alone, with no store, no service and no clock.

mod chain;
mod diceicles;
mod effects;
mod race;
mod tactics;

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
};

use super::{
    GameModel,
    keys::keys,
    pacing,
    update::{Effect, Msg, init, update},
    view::view,
    words,
};
use crate::{
    data::{Move, Settings, Speed, TableId, TableView},
    play::{Level, Seat, Seed, Session, Setup, Variant, testing::name},
    tui::{
        Abilities, Depth, Key, Painter, Shared,
        keymap::Press,
        testing::UnderTest,
        widgets::{ascii, footer},
    },
};

struct Game {
    model: GameModel,
    shared: Shared,
    /// The table's own game, with its dice.
    session: Session,
    /// Every effect so far that a test has not taken.
    effects: Vec<Effect>,
    /// While set, the test answers for the table.
    is_unanswered: bool,
}

impl Game {
    /// A game at one keyboard. One person plays the perfect computer.
    fn playing(speed: Speed, variant: Variant, people: &[&str], seed: u64) -> Self {
        let second =
            people.get(1).map_or(Seat::Computer(Level::Perfect), |who| Seat::Person(name(who)));
        let setup = Setup::new(variant, name(people[0]), second);
        let session = Session::new(setup, Seed { value: seed, chosen: true }).unwrap();
        let mut game = Self::at(speed, TableView::new(TableId::Local(1), &session), session);
        game.is_unanswered = false;
        game.send(Msg::Solved);
        game
    }

    /// A game whose table answers nothing by itself.
    fn at(speed: Speed, table: TableView, session: Session) -> Self {
        let settings = Settings { speed, ..Settings::default() };
        let abilities = Abilities { depth: Depth::True, unicode: true, finger_rows: None };
        let shared = Shared::new((settings, None), abilities, Size::new(80, 24));
        Self { model: init(table), shared, session, effects: Vec::new(), is_unanswered: true }
    }

    fn send(&mut self, msg: Msg) -> &mut Self {
        for effect in update(&mut self.model, msg, &self.shared) {
            let wanted = if let Effect::Move(wanted) = effect { Some(wanted) } else { None };
            self.effects.push(effect);
            if let Some(wanted) = wanted.filter(|_| !self.is_unanswered) {
                self.answer(wanted);
            }
        }
        self
    }

    /// Makes a move at the table, and sends the game the table's new view.
    fn answer(&mut self, wanted: Move) -> &mut Self {
        wanted.make_at_one_keyboard(&mut self.session).unwrap();
        let table = TableView { session: self.session.without_dice(), ..self.model.table.clone() };
        self.send(Msg::Table(Box::new(table)))
    }

    /// Checks the effects since the last check.
    #[track_caller]
    fn asks(&mut self, expected: &[Effect]) -> &mut Self {
        assert_eq!(std::mem::take(&mut self.effects), expected);
        self
    }

    fn forget_effects(&mut self) -> &mut Self {
        self.effects.clear();
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.shared.size = Size::new(width, height);
        self
    }
}

impl UnderTest for Game {
    fn press(&mut self, key: Key) {
        if let Press::Send(msg) = keys(&self.model).press(key) {
            self.send(msg);
        }
    }

    fn tick(&mut self, elapsed: Duration) {
        self.send(Msg::Tick(elapsed));
    }

    fn next_tick(&self) -> Option<Duration> {
        pacing::next_tick(&self.model)
    }

    fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty((Position::ORIGIN, self.shared.size).into());
        let theme = super::theme(self.model.kind(), &self.shared);
        let mut painter = Painter::new(&mut buffer, &theme, self.shared.abilities);
        let body = self.shared.area();
        let legend = keys(&self.model).legend();
        view(&self.model, &self.shared, body, &mut painter);
        if let Some(dialog) = words::dialog(&self.model) {
            dialog.view(&legend, body, &mut painter);
        }
        footer::draw(&mut painter, Rect { y: body.height, height: 1, ..body }, &legend, true);
        if theme.ascii {
            ascii::convert(&mut buffer);
        }
        buffer
    }
}
