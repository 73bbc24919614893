//! A game being played.
//!
//! A key moves the session on and has it saved. The playback then catches up, a step at a time,
//! landing each only when it has been stored.

mod flow;

use std::time::Duration;

use ratatui::layout::Rect;

use crate::{
    play::{Session, narrate},
    rules::{Input, Need, Side},
    service::{self, ActiveGame},
    tui::{
        animation::FRAME,
        game_model::GameModel,
        game_view::scroll_keys,
        games::{Stage, scene},
        key::{GO, Key, SPACE},
        keymap::Keymap,
        list::Movement,
        local_table::{LocalTable, Saved},
        page::{Context, Page},
        painter::{Painter, fit},
        picking::{self, Pick, Pointer},
        screen::Dialog,
        shared::Shared,
    },
};

#[derive(Debug)]
pub(crate) struct GameScreen {
    playback: GameModel,
    saving: LocalTable,
    /// Steps up to here land without their animation.
    hurried: usize,
    /// How long the round has been playing itself out, in seconds.
    autoplay: Option<f32>,
    /// The step at which a round's card was turned up.
    card_at: Option<usize>,
    /// The step at which a hint was asked for.
    hint_at: Option<usize>,
    question: Option<Question>,
    pointer: Pointer,
    /// The step that was on screen before the keys now being handled were read.
    seen: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Stop,
    WhoGivesUp,
    Hint,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Next,
    /// Land what is in the air, and stop playing on.
    Land,
    FinishRound,
    Choose(Input),
    Pick(Pick),
    TooEarly,
    Remind,
    Hint,
    Scroll(Movement),
    Ask(Question),
    Dismiss,
    GiveUp(Side),
    Leave,
}

pub(crate) enum Reply {
    Solved,
    Saved(Saved),
}

impl GameScreen {
    pub(crate) fn new(game: ActiveGame) -> Self {
        Self::with(LocalTable::new(game))
    }

    /// Nothing is saved, and each decision is judged at once.
    pub(crate) fn practice(session: Session) -> Self {
        Self::with(LocalTable::practice(session))
    }

    fn with(saving: LocalTable) -> Self {
        let mut playing = Self {
            playback: GameModel::new(saving.table.session().clone()),
            saving,
            hurried: 0,
            autoplay: None,
            card_at: None,
            hint_at: None,
            question: None,
            pointer: Pointer::default(),
            seen: None,
        };
        playing.card_at = playing.opens_round().then_some(playing.head());
        playing
    }

    const fn session(&self) -> &Session {
        self.saving.table.session()
    }

    fn is_practice(&self) -> bool {
        self.saving.table.is_practice()
    }

    /// Whether leaving keeps the game.
    fn is_kept(&self) -> bool {
        !self.is_practice() && !self.saving.table.has_failed()
    }

    fn may_show_hint(&self) -> bool {
        self.saving.table.may_show_hint()
    }

    fn submit(&mut self, side: Side, input: Input, cx: &mut Context<'_, Self>) {
        if self.is_practice()
            && let Some(judgement) = narrate::judgement(input, self.playback.choices())
        {
            cx.inform(judgement);
        }
        if let Err(error) = self.saving.table.play(side, service::Move::Choose(input)) {
            cx.warn(error);
        }
    }

    fn question_keys(&self, question: Question) -> Keymap<Action> {
        let (keys, setup) = (Keymap::new(), self.session().setup());
        let keys = match question {
            Question::Stop => {
                let give_up = match setup.person(Side::Second) {
                    Some(_) => Action::Ask(Question::WhoGivesUp),
                    None => Action::GiveUp(Side::First),
                };
                let leave =
                    if !self.is_kept() { "leave, unsaved" } else { "leave and keep the game" };
                keys.show(&[Key::Char('g')], "give up", give_up).show(
                    &[Key::Char('l')],
                    leave,
                    Action::Leave,
                )
            }
            Question::WhoGivesUp => {
                Side::BOTH.into_iter().zip(['1', '2']).fold(keys, |keys, (side, key)| {
                    keys.show(&[Key::Char(key)], fit(setup.names()[side], 24), Action::GiveUp(side))
                })
            }
            Question::Hint => keys.show(
                &[Key::Char('h'), Key::Char('y'), Key::Enter],
                "show the hint",
                Action::Hint,
            ),
        };
        keys.show(&[Key::Esc, Key::Char('n')], "play on", Action::Dismiss)
    }

    fn decision_keys(&self) -> Keymap<Action> {
        // Not named until the roll behind the decision is on show.
        let named = usize::from(self.playback.shown() == self.head());
        let hint = if !self.is_practice() && self.session().hint_has_a_price() {
            Action::Ask(Question::Hint)
        } else {
            Action::Hint
        };
        let choose = |keys: Keymap<Action>, choice| {
            let (word, key) = narrate::choice(choice);
            keys.bind([(Key::Char(key), Action::Choose(choice))], named, word)
        };
        if picking::is_numbered(self.session().game()) {
            return self.pointer.keys(self.session().game(), Action::Pick).show(
                &[Key::Char('h')],
                "hint",
                hint,
            );
        }
        let keys = self.session().game().legal_inputs().into_iter().fold(Keymap::new(), choose);
        keys.bind([(Key::Char('h'), hint)], named, "hint").help(
            GO,
            "never decides for you",
            Action::Remind,
        )
    }

    /// What Space does next, judged from what is on show.
    fn next_words(&self) -> &'static str {
        let stage = Stage { card: self.shows_card(), ..Stage::default() };
        scene(self.playback.game()).go_words(&self.playback, &stage)
    }

    fn shows_card(&self) -> bool {
        self.card_at == Some(self.playback.shown())
    }

    fn shows_hint(&self) -> bool {
        self.hint_at == Some(self.playback.shown())
            && self.may_show_hint()
            && self.playback.is_solved()
    }

    fn hint(&self) -> Option<String> {
        let Need::Decision(side) = self.playback.game().need() else { return None };
        if self.hint_at == Some(self.playback.shown()) && !self.is_kept() && !self.may_show_hint() {
            return Some("There is no hint until the game can be saved.".to_owned());
        }
        self.shows_hint().then(|| self.playback.hint(side))
    }
}

impl Page for GameScreen {
    type Action = Action;
    type Reply = Reply;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        if let Some(question) = self.question {
            return self.question_keys(question);
        }
        if self.autoplay.is_some() {
            return Keymap::new().show(GO, "or any key stops", Action::Land).any_key(Action::Land);
        }
        // Where play flows, a key that is meant for one turn must not spill into the next.
        let flows = self.session().kind().facts().flows;
        let digits =
            ('0'..='9').filter(|_| flows).map(|digit| (Key::Char(digit), Action::TooEarly));
        let is_flowing =
            flows && (self.playback.shown() < self.head() || !self.playback.is_still());
        let keys = if self.is_in_the_air() || is_flowing {
            Keymap::new().show(GO, "land it now", Action::Land).unlisted(digits)
        } else if self.session().decider().is_some() {
            self.decision_keys()
        } else {
            Keymap::new().show(GO, self.next_words(), Action::Next)
        };
        let may_finish = !flows && (self.is_in_the_air() || self.session().decider().is_none());
        let keys = keys
            .when(may_finish, |keys| {
                keys.show(&[Key::Char('f')], "finish round", Action::FinishRound)
            })
            .when(!self.is_practice(), |keys| {
                keys.show(
                    &[Key::Char('q'), Key::Esc],
                    "give up or leave",
                    Action::Ask(Question::Stop),
                )
            })
            .when(self.is_practice(), |keys| {
                keys.show(&[Key::Char('q'), Key::Esc], "back", Action::Leave)
            })
            .when(self.is_in_the_air(), |keys| keys.otherwise(Action::Land));
        scroll_keys(keys, Action::Scroll)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match action {
            Action::Next => self.next(),
            Action::Land => self.land(),
            Action::FinishRound => self.finish_round(),
            Action::Choose(choice) => {
                if let Some(side) = self.session().decider() {
                    self.submit(side, choice, cx);
                }
            }
            Action::Pick(Pick::Number(_) | Pick::Confirm) if self.seen != Some(self.head()) => {
                return;
            }
            Action::Pick(pick) => {
                let session = self.saving.table.session();
                match self.pointer.apply(pick, session.game(), session.setup().names()) {
                    Ok(Some(choice)) => return self.update(Action::Choose(choice), cx),
                    Ok(None) => {}
                    Err(advice) => cx.inform(advice),
                }
            }
            // A notice would still be there when the row is.
            Action::TooEarly => return,
            Action::Remind => {
                let keys = narrate::keys(self.session().game());
                cx.inform(format!("Your choice: {}.", keys.join(", or ")));
            }
            Action::Hint => {
                if let Some(side) = self.session().decider()
                    && let Err(error) = self.saving.table.play(side, service::Move::Hint)
                {
                    cx.warn(error);
                }
                (self.hint_at, self.question) = (Some(self.head()), None);
            }
            Action::Scroll(movement) => return self.playback.scroll_log(movement, cx.shared),
            Action::Ask(question) => {
                self.land();
                self.question = self.session().game().winner().is_none().then_some(question);
            }
            Action::Dismiss => self.question = None,
            Action::GiveUp(side) => {
                self.submit(side, Input::GiveUp(side), cx);
                self.question = None;
                self.land();
            }
            Action::Leave => return cx.back(),
        }
        self.playback.follow_log();
        self.flow(0.0, cx);
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        cx.solve(&self.playback, Reply::Solved);
        self.flow(0.0, cx);
    }

    fn leave(&mut self, cx: &mut Context<'_, Self>) {
        self.saving.leave(cx);
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Saved(outcome) => {
                if !self.saving.note(outcome, cx) {
                    self.saving.stop();
                    return cx.back();
                }
            }
            Reply::Solved => self.playback.mark_solved(),
        }
        self.flow(0.0, cx);
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context<'_, Self>) {
        self.seen = Some(self.playback.shown());
        if let Some(timeout) = self.saving.tick(elapsed) {
            return self.reply(Reply::Saved(Err(timeout)), cx);
        }
        self.flow(if self.question.is_some() { 0.0 } else { elapsed.as_secs_f32() }, cx);
    }

    fn next_tick(&self, _: &Shared) -> Option<Duration> {
        let frame = self.playback.next_frame().or(self.autoplay.map(|_| FRAME));
        frame.filter(|_| self.question.is_none()).or(self.saving.next_tick())
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let cost = format!("Giving up {}.", self.session().setup().forfeit());
        Some(match self.question? {
            Question::Stop if !self.is_kept() => Dialog::new("Stop playing?", cost),
            Question::Stop => Dialog::new("Stop playing?", cost + " Leaving keeps it for later."),
            Question::WhoGivesUp => Dialog::new("Who gives up?", cost),
            Question::Hint => {
                Dialog::new("Hint", "A hinted game stays off the leaderboard.".to_owned())
            }
        })
    }

    fn playback(&self) -> Option<&GameModel> {
        Some(&self.playback)
    }

    fn view(&self, shared: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let roller = self
            .playback
            .game()
            .mover()
            .filter(|_| self.has_caught_up() && self.next_words() == "roll");
        let stage = Stage {
            is_shaded: self.shows_hint(),
            pointed: self.pointer.0,
            prompt: self.hint(),
            roller,
            card: self.shows_card(),
            click: Some(SPACE),
            ..Stage::default()
        };
        let status = self.saving.status();
        let style = painter.theme.alarm().reversed();
        self.playback.header(painter, &mut area, &stage, status.unwrap_or_default(), style);
        self.playback.view(painter, area, shared, &stage);
    }
}
