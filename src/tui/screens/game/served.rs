//! The pace of play on a server, for a player or a watcher.
//!
//! The server's game may be ahead. The screen catches up at its own user's speed, and sends a move
//! only for the position that is on show.

use std::time::Duration;

use crate::{
    play::Finish,
    rules::Break,
    service::{
        Move,
        room::{RoomView, TableView},
    },
    tui::{
        animation::{self, FRAME},
        context::{Context, Lane},
        game::{
            look,
            model::{Board, GameModel},
        },
        shared::Shared,
    },
};

/// A screen that is further behind than this many steps skips to the present.
const BACKLOG: usize = 40;
/// How long a finished round stays on show, in seconds.
const ROUND_PAUSE: f32 = 2.0;
/// How many times the usual speed the rolls go at that are made without a key.
const ROLLING_SPEED: f32 = 3.0;

#[derive(Debug)]
pub(super) struct ServedPlay {
    /// The table as the server last showed it.
    pub(super) view: TableView,
    /// How long the screen has been still, in seconds at normal speed.
    rested: f32,
    /// The round for the rest of which rolls are made without a key.
    rolls_itself_in: Option<u16>,
    /// The step after which a roll was last sent without a key.
    rolled_after: Option<usize>,
}

impl ServedPlay {
    pub(super) const fn new(view: TableView) -> Self {
        Self { view, rested: 0.0, rolls_itself_in: None, rolled_after: None }
    }

    pub(super) fn is_my_turn(&self, game: &GameModel) -> bool {
        game.has_caught_up() && self.view.is_own_turn()
    }

    /// Whether the player is being waited for, and has only to roll.
    pub(super) fn is_my_roll(&self, game: &GameModel) -> bool {
        self.is_my_turn(game) && game.session.decider().is_none()
    }

    pub(super) const fn rolls_itself(&self) -> bool {
        self.rolls_itself_in.is_some()
    }

    pub(super) fn toggle_rolling(&mut self) {
        let round = self.view.session.game().round();
        self.rolls_itself_in = if self.rolls_itself() { None } else { Some(round) };
    }

    /// The move is shown when the server's next view has it.
    pub(super) fn send<M: Send + 'static>(&self, wanted: Move, cx: &mut Context<'_, M>) {
        let seen = self.view.clone();
        cx.tell(Lane::Awaited, move |service| service.play(&seen, wanted));
    }

    /// Takes in the server's latest view. Returns false if the user is no longer at this table.
    pub(super) fn follow_room(&mut self, game: &mut GameModel, room: &RoomView) -> bool {
        let Some(view) = room.table.as_ref().filter(|view| view.id == self.view.id) else {
            return false;
        };
        if view.is_paused {
            // A roll that was on its way has been refused.
            self.rolled_after = None;
        }
        self.view = view.clone();
        game.follow(&view.session);
        true
    }

    /// Moves everything on by `seconds` of real time.
    pub(super) fn animate<M: Send + 'static>(
        &mut self,
        game: &mut GameModel,
        seconds: f32,
        cx: &mut Context<'_, M>,
    ) {
        let steps_before = game.board.steps;
        let is_played_out = game.session.finish() == Finish::PlayedOut;
        let is_far_behind = is_played_out || game.total_steps() - steps_before > BACKLOG;
        match animation::rate(cx.shared.settings.speed) {
            _ if game.has_caught_up() => {}
            Some(rate) if !is_far_behind => self.catch_up(game, seconds * rate),
            _ => game.jump_to(usize::MAX),
        }
        if game.board.steps != steps_before {
            self.rested = 0.0;
        }

        if self.rolls_itself_in != Some(game.session.game().round()) {
            self.rolls_itself_in = None;
        }
        let steps = Some(game.total_steps());
        if self.rolls_itself() && self.is_my_roll(game) && self.rolled_after != steps {
            self.rolled_after = steps;
            self.send(Move::Roll, cx);
        }
    }

    /// Plays the steps that the server has made, and rests at the end of each round.
    fn catch_up(&mut self, game: &mut GameModel, mut seconds: f32) {
        if game.animation.is_still() {
            self.rested += seconds;
            seconds = 0.0;
        } else if self.rolls_itself() {
            seconds *= ROLLING_SPEED;
        }
        let rested_at = (self.rested >= ROUND_PAUSE).then_some(game.board.steps);
        let may_throw = |board: &Board| {
            let has_round_ended = board.steps > 0 && board.position.at_break() == Break::Round;
            !has_round_ended || rested_at == Some(board.steps)
        };
        game.animate(seconds, look(game.kind()).pace, usize::MAX, may_throw);
    }
}

pub(super) fn turn_clock(shared: &Shared) -> Option<Duration> {
    shared.room.table.as_ref()?.clock
}

pub(super) fn next_tick(game: &GameModel, shared: &Shared) -> Option<Duration> {
    if game.has_caught_up() { animation::next_second(turn_clock(shared)?) } else { Some(FRAME) }
}
