//! A game on screen: the header, the game's own scene, and the log.

use ratatui::{
    layout::{Margin, Rect},
    style::Style,
};

use super::{
    game_model::GameModel,
    games::{Stage, scene},
    key::Key,
    keymap::Keymap,
    list::Movement,
    painter::{Painter, Target, columns, fit, line, take_right, take_top},
    shared::Shared,
    widgets::{EventLog, chrome},
};
use crate::{
    play::{Keyword, narrate},
    rules::{BySide, Side},
};

pub(crate) fn scroll_keys<A: Copy>(keys: Keymap<A>, action: fn(Movement) -> A) -> Keymap<A> {
    let moves = [
        (Key::PageUp, Movement::Pages(-1)),
        (Key::PageDown, Movement::Pages(1)),
        (Key::WheelUp, Movement::By(-3)),
        (Key::WheelDown, Movement::By(3)),
    ];
    keys.bind(moves.map(|(key, movement)| (key, action(movement))), 0, "scroll the log")
}

impl GameModel {
    /// Takes the top row for the title and the round, which make way for any status on the right.
    pub(crate) fn header(
        &self,
        painter: &mut Painter<'_>,
        area: &mut Rect,
        stage: &Stage,
        status: &str,
        style: Style,
    ) {
        let mut row = take_top(area, 1);
        if !status.is_empty() {
            let text = format!(" {} ", fit(status, row.width * 2 / 3));
            painter.draw(take_right(&mut row, columns(&text)), line(text, style));
        }
        let setup = self.session.setup();
        let mut detail = scene(self.game()).progress(self, stage);
        let level = setup.computer_level().map(|level| level.word().to_owned());
        let terms: Vec<String> = setup.variant.special_rules().into_iter().chain(level).collect();
        if !terms.is_empty() {
            detail += &format!(" · {}", terms.join(", "));
        }
        if self.session.earlier_wins() != BySide::default() {
            detail += &format!(" · series {}", narrate::pair(self.session.earlier_wins()));
        }
        chrome::header(painter, &mut row, self.kind().title(), &detail);
    }

    /// What each of a side's choices is worth, in the position on screen.
    pub(crate) fn hint(&self, side: Side) -> String {
        format!("To win: {}", narrate::hint(self.game(), side, self.choices()))
    }

    /// Draws everything below the header, and returns where the log went.
    pub(crate) fn view(
        &self,
        painter: &mut Painter<'_>,
        area: Rect,
        shared: &Shared,
        stage: &Stage,
    ) -> Rect {
        let panels = scene(self.game()).panels(area, shared.settings.odds);
        let odds = self.odds().filter(|_| shared.settings.odds);
        if let Some(key) = stage.click.filter(|_| !panels.log.is_empty()) {
            painter.clickable(panels.stage, Target::Key(key));
        }
        scene(self.game()).draw(self, painter, &panels, odds, stage);
        if panels.log.is_empty() {
            return panels.log;
        }

        let title = if self.log_end.is_some() { "Log ↓ pgdn for more" } else { "Log" };
        let inside = painter.panel(panels.log, title);
        if self.events().is_empty() {
            chrome::placeholder(painter, inside, "Every flip and roll will be listed here.");
        }
        painter.draw(log_text(panels.log), self.log().styled(painter.theme));
        panels.log
    }

    pub(crate) fn scroll_log(&mut self, movement: Movement, shared: &Shared) {
        let mut area = shared.area();
        take_top(&mut area, 1);
        let size = log_text(scene(self.game()).panels(area, shared.settings.odds).log).as_size();
        let lines = match movement {
            Movement::By(lines) => lines as i32,
            Movement::Pages(pages) => pages as i32 * i32::from(size.height.max(3) - 2),
            Movement::To(_) => return,
        };
        let end = self.log().scrolled(lines, size);
        self.log_end = (end < self.events().len()).then_some(end);
    }

    /// GameScreen on brings the newest lines back into view.
    pub(crate) const fn follow_log(&mut self) {
        self.log_end = None;
    }

    fn log(&self) -> EventLog<'_> {
        let (events, game) = (self.events(), self.kind());
        EventLog { game, events, names: self.names(), end: self.log_end.unwrap_or(events.len()) }
    }
}

/// The log's marks hang in its left margin.
fn log_text(panel: Rect) -> Rect {
    panel.inner(Margin::new(1, 1))
}
