//! Throwing the table's steps, and landing them on the board, in the scores and in the log.

use super::{
    GameModel, look,
    model::{Animation, Board, Log, Scores},
};
use crate::{
    data::TableView,
    odds::{self, Odds},
    rules::{Event, Input, Need},
    tui::animation::Clock,
};

/// How long the computer seems to think, in seconds at normal speed.
const THINKING: f32 = 0.5;

/// How long a step stays on show before the computer's next, unless the game says otherwise.
const BEFORE_COMPUTER: f32 = 0.3;

/// How long the winning step stays on show.
const VICTORY: f32 = 1.0;

impl GameModel {
    /// Shows a table's game as it stands.
    pub(crate) fn new(table: TableView) -> Self {
        let mut model = Self::at_start(table);
        model.jump_to(usize::MAX);
        model
    }

    pub(crate) fn mark_solved(&mut self) {
        self.scores.is_solved = true;
        self.update_odds();
    }

    /// Shows the game after this many steps, with no animation.
    pub(crate) fn jump_to(&mut self, steps: usize) {
        if steps < self.board.steps {
            self.board = Board::at(self.session().history().position(0));
            self.scores = Scores { is_solved: self.scores.is_solved, ..Scores::default() };
            self.log = Log::default();
        }
        while self.board.steps < steps.min(self.total_steps()) {
            self.land_step();
        }
        self.board.position.board().clone_into(&mut self.board.spots);
        self.animation = Animation::Still;
        self.update_odds();
    }

    /// Plays `seconds` of animation. The next step is thrown whenever `may_throw` says so.
    pub(crate) fn animate(&mut self, mut seconds: f32, may_throw: impl Fn(&Board) -> bool) {
        loop {
            let is_due = self.has_step_to_land() && may_throw(&self.board);
            match &mut self.animation {
                Animation::Still if is_due => self.throw(),
                Animation::Still => return,
                Animation::Rolling(clock) => {
                    // A throw hangs in the air until the table has said how it lands.
                    if !clock.run(&mut seconds) || self.next_input().is_none() {
                        return;
                    }
                    self.land_step();
                    self.update_odds();
                    self.animation = Animation::Settling(Clock::new(self.time_to_settle()));
                }
                Animation::Settling(clock) => {
                    if !clock.run(&mut seconds) {
                        return;
                    }
                    self.animation = Animation::Still;
                }
            }
        }
    }

    fn throw(&mut self) {
        self.animation = Animation::Rolling(Clock::new(self.time_in_the_air()));
        if self.is_opening_round() {
            self.board.spots.fill(None);
        }
    }

    /// Puts the next step on the board, in the scores and in the log.
    fn land_step(&mut self) {
        let Some(input) = self.next_input() else { return };
        self.note_what_is_seen();
        let events = self.table.session.history().events_of(self.board.steps);
        self.board.apply(input);
        self.scores.points = self.board.position.points();
        for &event in events {
            self.scores.card.note(event);
        }
        self.log.last_step_from = self.log.events.len();
        self.log.events.extend(events);
    }

    /// A person who chooses has seen the board, and a new round leaves nothing of the old to see.
    fn note_what_is_seen(&mut self) {
        let setup = self.table.session.setup();
        let chooser = match self.board.position.need() {
            Need::Decision(side) if !self.is_taken_unasked() => setup.person(side).map(|_| side),
            _ => None,
        };
        if chooser.is_some() || self.board.is_between_rounds() {
            self.pacing.turn_of_last_choice = self.board.turns;
        }
        let is_again = setup.has_two_people() && chooser == self.log.chooser;
        if (chooser.is_some() && !is_again) || self.board.is_between_rounds() {
            self.log.chooser = chooser;
            self.log.unseen_from = self.log.events.len();
        }
    }

    fn update_odds(&mut self) {
        if !self.scores.is_solved {
            return;
        }
        let position = &self.board.position;
        self.scores.odds = self.board.settled.as_ref().map(Odds::of);
        if let Need::Decision(side) = position.need() {
            self.scores.choices = odds::shown_choices(position, side);
            self.scores.explanation = position.explain(self.next_input());
        } else {
            self.scores.choices.clear();
            self.scores.explanation = None;
        }
    }

    fn time_in_the_air(&self) -> f32 {
        match self.board.position.need() {
            _ if matches!(self.next_input(), Some(Input::GiveUp(_))) => 0.0,
            need @ (Need::Coin | Need::Die(_)) => {
                (look(self.kind()).pace.in_the_air)(need, self.computer_is_next())
            }
            Need::Decision(_) if self.computer_is_next() || self.is_taken_unasked() => THINKING,
            Need::Decision(_) | Need::Nothing => 0.0,
        }
    }

    fn time_to_settle(&self) -> f32 {
        let pace = look(self.kind()).pace;
        let computer_is_next = self.computer_is_next();
        let usual = if computer_is_next { BEFORE_COMPUTER } else { 0.0 };
        let time = |&event: &Event| match event {
            Event::Won { .. } => VICTORY,
            _ => (pace.lingers)(event, computer_is_next).unwrap_or(usual),
        };
        self.log.latest().iter().map(time).fold(0.0, f32::max)
    }

    fn computer_is_next(&self) -> bool {
        self.session().setup().computer_moves(&self.board.position)
    }
}
