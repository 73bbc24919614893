//! What each key does in a game.

use super::{GameModel, model::Question, update::Msg, words};
use crate::{
    data::Move,
    play::narrate,
    rules::Side,
    tui::{BACK, ButtonKind, Key, Keymap, Movement, SPACE, SPACE_OR_ENTER, fit_side, picking},
};

const Q_OR_ESC: &[Key] = &[Key::Char('q'), Key::Esc];

pub(crate) fn keys(model: &GameModel) -> Keymap<Msg> {
    if let Some(question) = model.controls.question {
        return question_keys(model, question);
    }
    let table = &model.table;
    let is_autoplaying = model.pacing.autoplay.is_some();
    if is_autoplaying && !table.is_served() {
        return Keymap::new()
            .go_on(SPACE_OR_ENTER, "or any key stops", Msg::Land)
            .any_key(Msg::Land);
    }

    let is_deciding = model.is_deciding();
    let mut keys = Keymap::new();
    if model.is_moving() {
        keys = keys.go_on(SPACE_OR_ENTER, "land it now", Msg::Land);
    } else if is_deciding {
        keys = decision_keys(model);
    } else if table.is_own_turn() {
        let next = if model.has_card_to_turn_up() { Msg::TurnUpCard } else { Msg::Roll };
        keys = keys.go_on(SPACE_OR_ENTER, model.next_step(), next);
    } else {
        keys = keys.unlisted([SPACE, Key::Enter], Msg::TooEarly);
    }
    if model.turns_come_unasked() {
        keys = keys.unlisted((0..=9).flat_map(picking::keys_of), Msg::TooEarly);
    }
    if !model.kind().rolls_itself() && !table.is_watched() {
        keys = keys.resting("roll");
    }

    let autoplay = match (table.is_served(), is_autoplaying) {
        _ if model.kind().rolls_itself() || table.is_watched() => None,
        (true, true) => Some("stop rolling"),
        (true, false) => Some("roll for me"),
        (false, _) => Some("finish round").filter(|_| !is_deciding),
    };
    if let Some(meaning) = autoplay {
        let kind = if is_deciding { ButtonKind::Extra } else { ButtonKind::Aside };
        keys = keys.show(&[Key::Char('f')], meaning, Msg::Autoplay).of_kind(kind);
    }

    keys = if table.is_watched() {
        keys.back(BACK, "lobby", Msg::Leave)
    } else if table.is_practice() {
        keys.back(Q_OR_ESC, "back", Msg::Leave)
    } else {
        keys.show(Q_OR_ESC, "give up or leave", Msg::Ask(Question::Stop)).of_kind(ButtonKind::Extra)
    };
    if model.has_step_to_land() && !table.is_served() {
        keys = keys.otherwise(Msg::Land);
    }
    scroll_keys(keys, Msg::Scroll)
}

fn decision_keys(model: &GameModel) -> Keymap<Msg> {
    let position = model.session().game();
    let has_price = model.session().hint_price().is_some() && !model.table.is_practice();
    let hint = if has_price { Msg::Ask(Question::Hint) } else { Msg::Hint };
    let mut keys = Keymap::new();
    if picking::is_numbered(position) {
        keys = model.controls.pointer.keys(position).map(Msg::Pick);
    } else {
        for choice in position.legal_inputs() {
            let (words, key) = narrate::choice(choice);
            keys = keys.show(&[Key::Char(key)], words, Msg::Choose(choice));
        }
    }
    keys.when(model.table.has_hints(), |keys| {
        keys.show(&[Key::Char('h')], "hint", hint).of_kind(ButtonKind::Aside)
    })
    .when(!picking::is_numbered(position), |keys| {
        keys.help(SPACE_OR_ENTER, "never decides for you", Msg::Remind).keyboard_only()
    })
}

fn question_keys(model: &GameModel, question: Question) -> Keymap<Msg> {
    let mut keys = Keymap::new();
    match question {
        Question::Stop => {
            let give_up = if model.table.is_shared() {
                Msg::Ask(Question::WhoGivesUp)
            } else {
                Msg::GiveUp(Move::GiveUp)
            };
            let (leave, _) = words::leaving(model);
            keys = keys.show(&[Key::Char('g')], "give up", give_up);
            keys = keys
                .show(&[Key::Char('l')], leave, Msg::Leave)
                .labelled(ButtonKind::Choice, ["leave"]);
        }
        Question::WhoGivesUp => {
            for (digit, side) in [('1', Side::First), ('2', Side::Second)] {
                let name = fit_side(model.names(), side, 24);
                keys = keys.show(&[Key::Char(digit)], name, Msg::GiveUp(Move::GiveUpFor(side)));
            }
        }
        Question::Hint => {
            let yes = [Key::Char('h'), Key::Char('y'), Key::Enter];
            keys = keys.show(&yes, "show the hint", Msg::Hint);
        }
    }
    keys.go_on(&[Key::Esc, Key::Char('n')], "play on", Msg::PlayOn)
}

pub(crate) fn scroll_keys<M: 'static>(keys: Keymap<M>, to_msg: fn(Movement) -> M) -> Keymap<M> {
    let moves = [
        (Key::PageUp, Movement::Pages(-1)),
        (Key::PageDown, Movement::Pages(1)),
        (Key::WheelUp, Movement::By(-3)),
        (Key::WheelDown, Movement::By(3)),
    ];
    keys.bind(moves.map(|(key, movement)| (key, to_msg(movement))), 0, "scroll the log")
}
