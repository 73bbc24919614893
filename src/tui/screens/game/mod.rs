//! The game screen, for local, practice, served and watched games alike.
//!
//! A key makes a move at the table, which is here or on a server. The [`GameModel`] then catches
//! up a step at a time: the coin spins, the die tumbles, and the step lands once it is saved.

mod keys;
mod local;
mod served;
mod view;

use std::time::Duration;

use self::{local::LocalPlay, served::ServedPlay};
use crate::{
    play::{Level, Session, games::chain::coach, narrate},
    rules::{Break, Input, Side},
    service::{Move, Receipt, Unsaved},
    tui::{
        context::{Context, Lane, ScreenEvent},
        game::{self, model::GameModel},
        keymap::Keymap,
        list::Movement,
        local_table::{LocalTable, Saved},
        picking::{Pick, Pointer},
        route::{GameSource, Route},
        screen::Update,
        shared::Shared,
        text::fit,
    },
};

#[derive(Debug)]
pub(crate) struct GameScreen {
    /// The board, the scores, the log and the animation.
    pub(crate) game: GameModel,
    play: Play,
    question: Option<Question>,
    /// The spot that the arrow keys are on.
    pointer: Pointer,
    /// The step at which a hint was asked for.
    hint_at: Option<usize>,
    /// The step that was on screen when the keys now being handled were pressed.
    seen: Option<usize>,
    /// Says that the app has chosen for the player. It stays until they next choose for themselves.
    note: Option<String>,
}

/// Where the table is, and how play is paced there.
#[derive(Debug)]
enum Play {
    Local(Box<LocalPlay>),
    Served(Box<ServedPlay>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Stop,
    WhoGivesUp,
    Hint,
}

#[derive(Debug)]
pub(crate) enum Msg {
    /// Flips the coin or rolls the die, whichever is next.
    Roll,
    /// Lands what is in the air at once.
    Land,
    /// Rolls for the rest of the round without a key.
    RollOn,
    Choose(Input),
    Pick(Pick),
    /// Says what the keys of a decision are.
    Remind,
    /// A key has come that would only mean something on the player's own turn.
    TooEarly,
    Hint,
    Scroll(Movement),
    Ask(Question),
    PlayOn,
    GiveUp(Side),
    Leave,

    Shown,
    Closing,
    Tick(Duration),
    RoomChanged,
    Solved,
    Saved(Saved),
}

type Cx<'a> = Context<'a, Msg>;

impl GameScreen {
    pub(crate) fn new(source: GameSource) -> Self {
        let play = match source {
            GameSource::Local(game) => Play::Local(LocalPlay::new(LocalTable::new(*game)).into()),
            GameSource::Practice(session) => {
                Play::Local(LocalPlay::new(LocalTable::practice(*session)).into())
            }
            GameSource::Served(view) => Play::Served(ServedPlay::new(*view).into()),
        };
        let mut game = GameModel::new(play.session().clone());
        // The server has already made a new game's first steps, and they are shown from the start.
        if matches!(&play, Play::Served(served) if served.view.is_fresh) {
            game.jump_to(0);
        }
        Self {
            game,
            play,
            question: None,
            pointer: Pointer::default(),
            hint_at: None,
            seen: None,
            note: None,
        }
    }

    pub(crate) const fn is_served(&self) -> bool {
        matches!(self.play, Play::Served(_))
    }

    /// The game at the table, which may be ahead of the screen.
    const fn session(&self) -> &Session {
        self.play.session()
    }

    fn is_practice(&self) -> bool {
        matches!(&self.play, Play::Local(local) if local.table.table.is_practice())
    }

    /// A key that was pressed before a position was on show must not decide anything in it.
    fn has_seen_position(&self) -> bool {
        self.seen == Some(self.session().history().len())
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Cx<'_>) {
        self.seen = Some(self.game.board.steps);
        if let Play::Local(local) = &mut self.play
            && local.table.tick(elapsed)
        {
            return self.note_save(Err(Unsaved::timeout()), cx);
        }
        self.animate(elapsed.as_secs_f32(), cx);
    }

    /// Moves the coin, the die and the rest on by some real time, and shows the result at the end.
    fn animate(&mut self, seconds: f32, cx: &mut Cx<'_>) {
        let steps_before = self.game.board.steps;
        match &mut self.play {
            Play::Local(local) => {
                local.animate(&mut self.game, seconds, self.question.is_some(), cx);
                local.table.save(cx, Msg::Saved);
            }
            Play::Served(served) => {
                served.animate(&mut self.game, seconds, cx);
            }
        }
        if self.game.board.steps != steps_before {
            self.pointer = Pointer::default();
            let has_won = self.game.board.position.winner().is_some();
            if has_won || self.game.board.position.at_break() == Break::Round {
                self.note = None;
            }
        }
        if self.game.has_caught_up() && self.session().game().winner().is_some() {
            cx.replace(Route::Results(self.play.source()));
        } else if self.take_free_choice(cx) {
            self.animate(0.0, cx);
        }
    }

    /// Where play flows, nobody is asked to choose between spots that are all worth the same.
    /// Returns whether a choice has been made for them.
    fn take_free_choice(&mut self, cx: &mut Cx<'_>) -> bool {
        let is_waiting = match &self.play {
            Play::Local(_) => self.game.has_caught_up(),
            Play::Served(served) => served.is_my_turn(&self.game),
        };
        let is_free = self.flows() && self.game.is_free_choice() && !self.game.is_taken_unasked();
        if !is_waiting || !is_free || self.question.is_some() {
            return false;
        }
        let position = self.session().game();
        let Some(side) = self.session().decider() else { return false };
        let Some(choice) = Level::Normal.choose(position, side) else { return false };
        let situation = position.situation(side);
        let (spot, _) = narrate::choice(choice);
        let name = fit(self.game.names()[side], 12);
        self.note =
            Some(format!("All of {situation} was worth the same: {spot} was taken for {name}."));
        self.game.unasked.push(self.game.board.steps);
        self.make_move(side, Move::Choose(choice), cx);
        true
    }

    fn note_save(&mut self, outcome: Result<Receipt, Unsaved>, cx: &mut Cx<'_>) {
        if let Play::Local(local) = &mut self.play
            && !local.table.note(outcome, cx)
        {
            local.table.stop();
            return cx.back();
        }
        self.animate(0.0, cx);
    }

    fn pick(&mut self, pick: Pick, cx: &mut Cx<'_>) {
        let session = self.play.session();
        match self.pointer.apply(pick, session.game(), session.setup().names()) {
            Ok(Some(choice)) => self.choose(choice, cx),
            Ok(None) => {}
            Err(advice) => cx.inform(advice),
        }
    }

    fn choose(&mut self, choice: Input, cx: &mut Cx<'_>) {
        let Some(side) = self.session().decider() else { return };
        // In practice, each decision is judged at once.
        if self.is_practice()
            && let Some(judgement) = narrate::judgement(choice, &self.game.scores.choices)
        {
            let names = coach::to_mover(self.game.names(), side);
            match self.session().game().explain(Some(choice)) {
                Some(why) => cx.inform(format!("{judgement} {}", why.sentence(names))),
                None => cx.inform(judgement),
            }
        }
        self.note = None;
        self.make_move(side, Move::Choose(choice), cx);
    }

    fn take_hint(&mut self, cx: &mut Cx<'_>) {
        self.question = None;
        self.hint_at = Some(self.session().history().len());
        if let Some(side) = self.session().decider() {
            self.make_move(side, Move::Hint, cx);
        }
    }

    fn ask(&mut self, question: Question) {
        if let Play::Local(local) = &mut self.play {
            local.land();
        }
        let is_over = self.session().game().winner().is_some();
        self.question = (!is_over).then_some(question);
    }

    fn make_move(&mut self, side: Side, wanted: Move, cx: &mut Cx<'_>) {
        match &mut self.play {
            Play::Local(local) => local.play(side, wanted, cx),
            Play::Served(served) => served.send(wanted, cx),
        }
    }
}

impl Update for GameScreen {
    type Msg = Msg;

    fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        self.keymap(shared)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::Closing => Some(Msg::Closing),
            ScreenEvent::Tick(elapsed) => Some(Msg::Tick(elapsed)),
            ScreenEvent::RoomChanged => Some(Msg::RoomChanged),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        if msg.is_play() {
            // Playing on brings the newest lines of the log back into view.
            self.game.log.scrolled_to = None;
        }
        match msg {
            Msg::Roll => match &mut self.play {
                Play::Local(local) => local.roll(&mut self.game),
                Play::Served(served) => served.send(Move::Roll, cx),
            },
            Msg::Land => match &mut self.play {
                Play::Local(local) => local.land(),
                Play::Served(_) => self.game.jump_to(usize::MAX),
            },
            Msg::RollOn => match &mut self.play {
                Play::Local(local) => local.finish_round(&self.game),
                Play::Served(served) => served.toggle_rolling(),
            },
            Msg::Choose(_) if self.is_served() && !self.has_seen_position() => return,
            Msg::Choose(choice) => self.choose(choice, cx),
            Msg::Pick(Pick::Number(_) | Pick::Confirm) if !self.has_seen_position() => return,
            Msg::Pick(pick) => self.pick(pick, cx),
            Msg::Remind => {
                let keys = narrate::keys(self.session().game());
                cx.inform(format!("Your choice: {}.", keys.join(", or ")));
            }
            // A notice about the key would still be there when the player's turn came.
            Msg::TooEarly => return,
            Msg::Hint => self.take_hint(cx),
            Msg::Scroll(movement) => {
                return game::view::scroll_log(&mut self.game, movement, cx.shared);
            }
            Msg::Ask(question) => self.ask(question),
            Msg::PlayOn => self.question = None,
            Msg::GiveUp(side) => {
                self.question = None;
                self.make_move(side, Move::GiveUp, cx);
            }
            Msg::Leave => {
                if let Play::Served(served) = &self.play {
                    let table = served.view.id;
                    cx.tell(Lane::Awaited, move |service| service.stand_up(table));
                }
                return cx.back();
            }

            Msg::Shown => self.game.start_solver(cx, Msg::Solved),
            Msg::Closing => {
                if let Play::Local(local) = &self.play {
                    local.table.save_on_leaving(cx);
                }
                return;
            }
            Msg::Tick(elapsed) => return self.tick(elapsed, cx),
            Msg::RoomChanged => {
                if let Play::Served(served) = &mut self.play
                    && !served.follow_room(&mut self.game, &cx.shared.room)
                {
                    return cx.back();
                }
            }
            Msg::Solved => self.game.mark_solved(),
            Msg::Saved(outcome) => return self.note_save(*outcome, cx),
        }
        self.animate(0.0, cx);
    }
}

impl Msg {
    /// Whether this is the user playing, and not scrolling or something happening by itself.
    const fn is_play(&self) -> bool {
        !matches!(
            self,
            Self::Scroll(_)
                | Self::TooEarly
                | Self::Shown
                | Self::Closing
                | Self::Tick(_)
                | Self::RoomChanged
                | Self::Solved
                | Self::Saved(_)
        )
    }
}

impl Play {
    const fn session(&self) -> &Session {
        match self {
            Self::Local(local) => local.session(),
            Self::Served(served) => &served.view.session,
        }
    }

    /// The same game, for the result screen.
    fn source(&self) -> GameSource {
        match self {
            Self::Local(local) => match local.table.active_game() {
                Some(game) => GameSource::Local(Box::new(game)),
                None => GameSource::Practice(Box::new(local.session().clone())),
            },
            Self::Served(served) => GameSource::Served(Box::new(served.view.clone())),
        }
    }
}
