//! A game on a server, for a player or a watcher.
//!
//! The server's game may be ahead. This screen catches up at its own user's speed, and sends a
//! move only for the position that is on show.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::{
    play::{Session, narrate},
    rules::{Break, Input, Side},
    service::{Move, Service, room::TableView},
    tui::{
        animation::{self, FRAME},
        game_model::GameModel,
        game_view::scroll_keys,
        games::{Stage, look},
        key::{BACK, GO, Key, SPACE},
        keymap::Keymap,
        list,
        msg::Lane,
        page::{Context, Page},
        painter::{Painter, fit},
        picking::{self, Pick, Pointer},
        screen::Dialog,
        screens::Results,
        shared::Shared,
    },
};

/// Further behind than this many steps, as after a help screen, the rest is skipped.
const BACKLOG: usize = 40;
/// How long a finished round stays on show, in seconds.
const ROUND_PAUSE: f32 = 2.0;

#[derive(Debug)]
pub(super) struct Table {
    view: TableView,
    playback: GameModel,
    pointer: Pointer,
    /// The step that was on screen before the keys now being handled were read.
    seen: Option<usize>,
    /// How long a finished round has been on show.
    rested: f32,
    /// The round for the rest of which rolls are made without a key.
    rolls_itself: Option<u16>,
    /// The step after which a roll was last sent without a key.
    rolled: Option<usize>,
    hint_at: Option<usize>,
    question: Option<Question>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    Stop,
    Hint,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Land,
    Wait,
    Roll,
    RollOn,
    Choose(Input),
    Pick(Pick),
    Hint,
    Scroll(list::Movement),
    Ask(Option<Question>),
    GiveUp,
    Leave,
}

pub(super) struct Solved;

fn turn_clock(shared: &Shared) -> Option<Duration> {
    shared.room.table.as_ref()?.clock
}

impl Table {
    pub(super) fn new(view: TableView) -> Self {
        let mut playback = GameModel::new(view.session.clone());
        if view.is_fresh {
            playback.seek(0);
        }
        Self {
            view,
            playback,
            pointer: Pointer::default(),
            seen: None,
            rested: 0.0,
            rolls_itself: None,
            rolled: None,
            hint_at: None,
            question: None,
        }
    }

    const fn session(&self) -> &Session {
        &self.playback.session
    }

    const fn head(&self) -> usize {
        self.session().history().len()
    }

    const fn has_caught_up(&self) -> bool {
        self.playback.shown() == self.head() && self.playback.is_still()
    }

    fn is_my_turn(&self) -> bool {
        self.has_caught_up()
            && self.view.seat.is_some()
            && self.session().awaited() == self.view.seat
    }

    fn send(&self, wanted: Move, cx: &mut Context<'_, Self>) {
        let seen = self.view.clone();
        cx.tell(Lane::Awaited, move |service| service.play(&seen, wanted));
    }

    /// The step to move towards: the end of a round comes first, and is rested on.
    fn next_stop(&self) -> usize {
        let (mut step, mut game) = (self.playback.shown(), self.playback.game().clone());
        if step > 0 && game.at_break() == Break::Round && self.rested < ROUND_PAUSE {
            return step;
        }
        while let Some(input) = self.session().history().input(step) {
            game = game.after(input);
            step += 1;
            if game.at_break() == Break::Round {
                break;
            }
        }
        step
    }

    fn flow(&mut self, seconds: f32, cx: &mut Context<'_, Self>) {
        let before = self.playback.shown();
        match animation::rate(cx.shared.settings.speed).filter(|_| self.head() - before <= BACKLOG)
        {
            _ if self.has_caught_up() => {}
            Some(rate) => {
                self.rested += if self.playback.is_still() { seconds * rate } else { 0.0 };
                let seconds = if self.playback.is_still() { 0.0 } else { seconds };
                let rate = rate * if self.rolls_itself.is_some() { 3.0 } else { 1.0 };
                self.playback.run(
                    seconds * rate,
                    self.next_stop(),
                    usize::MAX,
                    look(self.playback.kind()).pace,
                );
            }
            None => self.playback.seek(self.head()),
        }
        if self.playback.shown() != before {
            (self.rested, self.pointer) = (0.0, Pointer::default());
        }
        let round = self.session().game().round();
        self.rolls_itself.take_if(|begun_in| *begun_in != round);
        if self.rolls_itself.is_some()
            && self.is_my_turn()
            && self.session().decider().is_none()
            && self.rolled.replace(self.head()) != self.rolled
        {
            self.send(Move::Roll, cx);
        } else if self.has_caught_up() && self.session().game().winner().is_some() {
            cx.replace(Results::of_table(self.view.clone()));
        }
    }

    fn turn_keys(&self) -> Keymap<Action> {
        let (game, keys) = (self.session().game(), Keymap::new());
        let choose = |keys: Keymap<Action>, choice| {
            let (word, key) = narrate::choice(choice);
            keys.show(&[Key::Char(key)], word, Action::Choose(choice))
        };
        let hint = if self.session().hint_has_a_price() {
            Action::Ask(Some(Question::Hint))
        } else {
            Action::Hint
        };
        let keys = match self.session().decider() {
            None => return keys.show(GO, "roll", Action::Roll),
            Some(_) if picking::is_numbered(game) => self.pointer.keys(game, Action::Pick),
            Some(_) => game
                .legal_inputs()
                .into_iter()
                .fold(keys, choose)
                .unlisted(GO.iter().map(|&key| (key, Action::Wait))),
        };
        keys.when(!self.session().setup().has_two_people(), |keys| {
            keys.show(&[Key::Char('h')], "hint", hint)
        })
    }

    fn shows_hint(&self) -> bool {
        self.hint_at == Some(self.playback.shown())
            && self.session().is_hinted()
            && self.playback.is_solved()
    }

    fn prompt(&self, width: u16) -> Option<String> {
        let side = self.session().awaited().filter(|_| self.has_caught_up())?;
        let name = fit(self.playback.names()[side], width / 5);
        match self.view.seat {
            _ if self.shows_hint() => Some(self.playback.hint(side)),
            _ if self.view.away[side] => Some(format!("{name} is away. The game waits for them.")),
            Some(own) if own == side => None,
            _ => Some(format!("Waiting for {name}.")),
        }
    }
}

impl Page for Table {
    type Action = Action;
    type Reply = Solved;

    const IS_LIVE: bool = true;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        let play_on = |keys: Keymap<Action>| {
            keys.show(&[Key::Esc, Key::Char('n')], "play on", Action::Ask(None))
        };
        let keys = match self.question {
            Some(Question::Stop) => {
                return play_on(
                    Keymap::new().show(&[Key::Char('g')], "give up", Action::GiveUp).show(
                        &[Key::Char('l')],
                        if self.view.is_in_tournament {
                            "leave"
                        } else {
                            "leave and keep the game"
                        },
                        Action::Leave,
                    ),
                );
            }
            Some(Question::Hint) => {
                return play_on(Keymap::new().show(
                    &[Key::Char('h'), Key::Char('y'), Key::Enter],
                    "show the hint",
                    Action::Hint,
                ));
            }
            None if self.is_my_turn() => self.turn_keys(),
            None if self.has_caught_up() => {
                Keymap::new().unlisted(GO.iter().map(|&key| (key, Action::Wait)))
            }
            None => Keymap::new().show(GO, "land it now", Action::Land),
        };
        let (is_seated, flows) = (self.view.seat.is_some(), self.session().kind().facts().flows);
        let keys = keys
            .unlisted(('0'..='9').map(|digit| (Key::Char(digit), Action::Wait)))
            .when(is_seated && !flows, |keys| {
                keys.show(
                    &[Key::Char('f')],
                    if self.rolls_itself.is_some() { "stop rolling" } else { "roll for me" },
                    Action::RollOn,
                )
            })
            .when(is_seated, |keys| {
                keys.show(
                    &[Key::Char('q'), Key::Esc],
                    "give up or leave",
                    Action::Ask(Some(Question::Stop)),
                )
            })
            .when(!is_seated, |keys| keys.show(BACK, "lobby", Action::Leave));
        scroll_keys(keys, Action::Scroll)
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        self.question = None;
        match action {
            Action::Land => self.playback.seek(self.head()),
            Action::Wait => {}
            Action::Roll => self.send(Move::Roll, cx),
            Action::RollOn => {
                self.rolls_itself = self.rolls_itself.xor(Some(self.session().game().round()))
            }
            Action::Choose(_) | Action::Pick(Pick::Number(_) | Pick::Confirm)
                if self.seen != Some(self.head()) => {}
            Action::Choose(choice) => self.send(Move::Choose(choice), cx),
            Action::Pick(pick) => match self.pointer.apply(
                pick,
                self.view.session.game(),
                self.view.session.setup().names(),
            ) {
                Ok(choice) => {
                    choice.into_iter().for_each(|choice| self.send(Move::Choose(choice), cx))
                }
                Err(advice) => cx.inform(advice),
            },
            Action::Hint => {
                self.hint_at = Some(self.head());
                self.send(Move::Hint, cx);
            }
            Action::Scroll(movement) => return self.playback.scroll_log(movement, cx.shared),
            Action::Ask(question) => self.question = question,
            Action::GiveUp => self.send(Move::GiveUp, cx),
            Action::Leave => {
                cx.tell(Lane::Awaited, Service::stand_up);
                return cx.back();
            }
        }
        self.playback.follow_log();
        self.flow(0.0, cx);
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        cx.solve(&self.playback, Solved);
        self.changed(cx);
    }

    fn changed(&mut self, cx: &mut Context<'_, Self>) {
        let Some(view) = cx.shared.room.table.as_ref().filter(|view| view.id == self.view.id)
        else {
            return cx.back();
        };
        self.playback.follow(&view.session);
        self.view = view.clone();
        self.flow(0.0, cx);
    }

    fn reply(&mut self, Solved: Solved, cx: &mut Context<'_, Self>) {
        self.playback.mark_solved();
        self.flow(0.0, cx);
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context<'_, Self>) {
        self.seen = Some(self.playback.shown());
        self.flow(elapsed.as_secs_f32(), cx);
    }

    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        if self.has_caught_up() { animation::next_second(turn_clock(shared)?) } else { Some(FRAME) }
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let leaving = if self.view.is_in_tournament {
            "If you leave, the turn clock runs on, and three missed turns give the game up."
        } else {
            "Leaving keeps it for later."
        };
        Some(match self.question? {
            Question::Stop => Dialog::new(
                "Stop playing?",
                format!("Giving up {}. {leaving}", self.session().setup().forfeit()),
            ),
            Question::Hint => {
                Dialog::new("Hint", "A hinted game stays off the leaderboard.".to_owned())
            }
        })
    }

    fn playback(&self) -> Option<&GameModel> {
        Some(&self.playback)
    }

    fn view(&self, shared: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let roller: Option<Side> =
            self.view.seat.filter(|_| self.is_my_turn() && self.session().decider().is_none());
        let stage = Stage {
            prompt: self.prompt(area.width),
            roller,
            click: Some(SPACE),
            is_shaded: self.shows_hint(),
            pointed: self.pointer.0,
            ..Stage::default()
        };

        let mut remarks = self.view.remarks();
        remarks.extend(turn_clock(shared).map(|clock| format!("{} s", clock.as_secs())));
        remarks.extend(
            self.view
                .seat
                .map_or(Some("watching"), |_| self.is_my_turn().then_some("your turn"))
                .map(String::from),
        );
        let theme = painter.theme;
        let style = if self.is_my_turn() { theme.selected() } else { theme.text().reversed() };
        self.playback.header(painter, &mut area, &stage, &remarks.join(" · "), style);
        self.playback.view(painter, area, shared, &stage);
    }
}
