//! What each key does in a game.

use super::{GameScreen, Msg, Play, Question, local::LocalPlay, served::ServedPlay};
use crate::{
    play::narrate,
    rules::Side,
    tui::{
        game::{NextStep, Stage, scene, view::scroll_keys},
        key::{BACK, GO, Key},
        keymap::Keymap,
        picking,
        shared::Shared,
        text::fit,
    },
};

const STOP: &[Key] = &[Key::Char('q'), Key::Esc];

fn digits() -> impl Iterator<Item = Key> {
    ('0'..='9').map(Key::Char)
}

impl GameScreen {
    pub(super) fn keymap(&self, _: &Shared) -> Keymap<Msg> {
        if let Some(question) = self.question {
            return self.question_keys(question);
        }
        let keys = match &self.play {
            Play::Local(local) if local.is_autoplaying() => {
                return Keymap::new().show(GO, "or any key stops", Msg::Land).any_key(Msg::Land);
            }
            Play::Local(local) => self.local_keys(local),
            Play::Served(served) => self.served_keys(served),
        };
        scroll_keys(keys, Msg::Scroll)
    }

    /// Whether coins and dice come by themselves between decisions, as they do in Name Chain.
    pub(super) const fn flows(&self) -> bool {
        self.game.kind().rolls_itself()
    }

    fn local_keys(&self, local: &LocalPlay) -> Keymap<Msg> {
        let is_in_the_air = local.is_in_the_air(&self.game);
        let is_deciding = self.session().decider().is_some();
        let keys = if is_in_the_air || self.flows() && !self.game.has_caught_up() {
            // Where play flows, a digit that is meant for one turn must not spill into the next.
            let keys = Keymap::new().show(GO, "land it now", Msg::Land);
            keys.when(self.flows(), |keys| keys.unlisted(digits(), Msg::TooEarly))
        } else if is_deciding {
            self.decision_keys()
        } else {
            Keymap::new().show(GO, self.next_step().words(), Msg::Roll)
        };
        let may_finish_round = !self.flows() && (is_in_the_air || !is_deciding);
        let keys = keys.when(may_finish_round, |keys| {
            keys.show(&[Key::Char('f')], "finish round", Msg::RollOn)
        });
        let keys = if self.is_practice() {
            keys.show(STOP, "back", Msg::Leave)
        } else {
            keys.show(STOP, "give up or leave", Msg::Ask(Question::Stop))
        };
        keys.when(is_in_the_air, |keys| keys.otherwise(Msg::Land))
    }

    fn served_keys(&self, served: &ServedPlay) -> Keymap<Msg> {
        let keys = if !self.game.has_caught_up() {
            Keymap::new().show(GO, "land it now", Msg::Land)
        } else if served.is_my_roll(&self.game) {
            Keymap::new().show(GO, "roll", Msg::Roll)
        } else if served.is_my_turn(&self.game) {
            self.decision_keys()
        } else {
            Keymap::new().unlisted(GO.iter().copied(), Msg::TooEarly)
        };
        let keys = keys.unlisted(digits(), Msg::TooEarly);
        if served.view.seat.is_none() {
            return keys.show(BACK, "lobby", Msg::Leave);
        }
        let roll_on = if served.rolls_itself() { "stop rolling" } else { "roll for me" };
        keys.when(!self.flows(), |keys| keys.show(&[Key::Char('f')], roll_on, Msg::RollOn)).show(
            STOP,
            "give up or leave",
            Msg::Ask(Question::Stop),
        )
    }

    fn decision_keys(&self) -> Keymap<Msg> {
        let session = self.session();
        let has_hints = !self.is_served() || session.setup().has_hints_on_a_server();
        let has_price = session.hint_has_a_price() && !self.is_practice();
        let hint = if has_price { Msg::Ask(Question::Hint) } else { Msg::Hint };
        if picking::is_numbered(session.game()) {
            let keys = self.pointer.keys(session.game()).map(Msg::Pick);
            return keys.when(has_hints, |keys| keys.show(&[Key::Char('h')], "hint", hint));
        }
        // The footer names the choices only once the roll behind them is on show.
        let named = usize::from(self.game.board.steps == self.game.total_steps());
        let mut keys = Keymap::new();
        for choice in session.game().legal_inputs() {
            let (words, key) = narrate::choice(choice);
            keys = keys.bind([(Key::Char(key), Msg::Choose(choice))], named, words);
        }
        keys.when(has_hints, |keys| keys.bind([(Key::Char('h'), hint)], named, "hint")).help(
            GO,
            "never decides for you",
            Msg::Remind,
        )
    }

    fn question_keys(&self, question: Question) -> Keymap<Msg> {
        let setup = self.session().setup();
        let keys = Keymap::new();
        let keys = match question {
            Question::Stop => {
                let give_up = match &self.play {
                    Play::Served(served) => Msg::GiveUp(served.view.seat.unwrap_or(Side::First)),
                    Play::Local(_) if setup.has_two_people() => Msg::Ask(Question::WhoGivesUp),
                    Play::Local(_) => Msg::GiveUp(Side::First),
                };
                let leave = self.leaving().label();
                keys.show(&[Key::Char('g')], "give up", give_up).show(
                    &[Key::Char('l')],
                    leave,
                    Msg::Leave,
                )
            }
            Question::WhoGivesUp => {
                let [first, second] = setup.names().0.map(|name| fit(name, 24));
                keys.show(&[Key::Char('1')], first, Msg::GiveUp(Side::First)).show(
                    &[Key::Char('2')],
                    second,
                    Msg::GiveUp(Side::Second),
                )
            }
            Question::Hint => {
                keys.show(&[Key::Char('h'), Key::Char('y'), Key::Enter], "show the hint", Msg::Hint)
            }
        };
        keys.show(&[Key::Esc, Key::Char('n')], "play on", Msg::PlayOn)
    }

    /// What Space does next at one keyboard, judged from what is on show.
    pub(super) fn next_step(&self) -> NextStep {
        let stage = Stage { card: self.shows_card(), ..Stage::default() };
        scene(&self.game.board.position).next_step(&self.game, &stage)
    }
}
