//! What each key does in the lab.

use super::{
    model::{LabModel, Question, Run},
    update::Msg,
};
use crate::{
    play::lab::{Guess, LARGER_ALLOWANCE},
    tui::{BACK, ButtonKind, Key, Keymap, SPACE},
};

/// From this many trials, the footer offers to multiply them in place of adding ten.
const MANY: u64 = 10_000;

pub(crate) fn keys(model: &LabModel) -> Keymap<Msg> {
    if let Some(chooser) = &model.chooser {
        let keys = chooser.keys().map(Msg::Choose);
        let has_trials = model.run.as_ref().is_some_and(|run| run.view.pool.results.trials > 0);
        let start = if has_trials { "start afresh" } else { "start" };
        return keys.go_on(&[Key::Enter], start, Msg::Start).back(BACK, "back", Msg::Cancel);
    }
    let Some(run) = &model.run else { return Keymap::new().back(BACK, "back", Msg::Leave) };
    match run.question {
        Some(Question::FairOrLoaded) => guesses(Keymap::new()).back(BACK, "not yet", Msg::Cancel),
        Some(Question::Reset) => {
            Keymap::confirm("begin again", |yes| if yes { Msg::Reset } else { Msg::Cancel })
        }
        Some(Question::End) => {
            Keymap::confirm("end it", |yes| if yes { Msg::Leave } else { Msg::Cancel })
        }
        None if run.left_to_roll > 0 => Keymap::new()
            .show(&[SPACE, Key::Esc], "stop rolling", Msg::Stop)
            .otherwise(Msg::Nothing),
        None if run.view.is_guest() => for_guest(run),
        None if run.view.pool.is_class => for_host(run),
        None => for_one(run),
    }
}

fn for_one(run: &Run) -> Keymap<Msg> {
    let trials = run.view.pool.results.trials;
    let has_many = trials >= MANY;
    let is_revealed = run.view.pool.theory.is_some();
    let keys = Keymap::new().when(run.is_predicting(), |keys| picking(keys, run));
    let keys = keys
        .go_on(&[SPACE], run.view.pool.experiment.kind().verb(), Msg::Roll(1))
        .bind_alike(&[Key::Char('t')], (!has_many).into(), "×10", Msg::Roll(10))
        .bind_alike(&[Key::Char('h')], (!has_many).into(), "×100", Msg::Roll(100))
        .show(&[Key::Char('m')], "×10,000", Msg::Roll(MANY))
        .bind_alike(&[Key::Char('x')], has_many.into(), "tenfold", Msg::Multiply);
    reveal(keys, run)
        .bind_alike(&[Key::Char('c')], is_revealed.into(), "change", Msg::OpenChooser)
        .when(!run.is_predicting(), |keys| picking(keys, run))
        .help(&[Key::Char('n')], "begin again", Msg::Reset)
        .back(BACK, "back", Msg::Leave)
}

fn for_guest(run: &Run) -> Keymap<Msg> {
    let view = &run.view;
    let verb = view.pool.experiment.kind().verb();
    let mut keys = Keymap::new().when(run.may_pick(), |keys| picking(keys, run));
    keys =
        if view.trials_left() == 0 {
            keys.unlisted([SPACE, Key::Char('t'), Key::Char('h')], Msg::Nothing)
                .resting("no trials left")
        } else if run.is_predicting() && !run.has_predicted() {
            // A thumb that was tapping the large button in a game must not skip the prediction.
            keys.show(&[SPACE], format!("skip and {verb}"), Msg::Roll(1))
                .unlisted([Key::Char('t')], Msg::Roll(10))
                .unlisted([Key::Char('h')], Msg::Roll(100))
                .resting("tap a column")
        } else {
            keys.go_on(&[SPACE], verb, Msg::Roll(1))
                .show(&[Key::Char('t')], "×10", Msg::Roll(10))
                .show(&[Key::Char('h')], "×100", Msg::Roll(100))
        };
    keys.when(view.may_guess(), guesses)
        .show(&[Key::Char('q')], "quit", Msg::Leave)
        .of_kind(ButtonKind::Costly)
}

fn for_host(run: &Run) -> Keymap<Msg> {
    let pool = &run.view.pool;
    let is_revealed = pool.theory.is_some();
    let keys = if pool.allowance < LARGER_ALLOWANCE {
        reveal(Keymap::new(), run).show(&[Key::Char('m')], "more trials", Msg::AllowMore)
    } else {
        reveal(Keymap::new(), run).unlisted([Key::Char('m')], Msg::Nothing)
    };
    picking(keys, run)
        .show(&[Key::Char('c')], "change", Msg::OpenChooser)
        .bind_alike(&[Key::Char('n')], is_revealed.into(), "again", Msg::Ask(Question::Reset))
        .show(&[Key::Char('e')], "end", Msg::Ask(Question::End))
}

fn reveal(keys: Keymap<Msg>, run: &Run) -> Keymap<Msg> {
    match run.view.pool.theory {
        None => keys.show(&[Key::Char('r')], "reveal", Msg::Reveal),
        Some(_) => keys.unlisted([Key::Char('r')], Msg::Nothing),
    }
}

fn picking(keys: Keymap<Msg>, run: &Run) -> Keymap<Msg> {
    let bindings = [
        (Key::Left, Msg::MoveCursor(-1)),
        (Key::Right, Msg::MoveCursor(1)),
        (Key::Enter, Msg::PickAtCursor),
    ];
    keys.bind(bindings, 3, if run.is_predicting() { "predict" } else { "pick" })
}

fn guesses(keys: Keymap<Msg>) -> Keymap<Msg> {
    keys.show(&[Key::Char('f')], "fair", Msg::Guess(Guess::Fair)).show(
        &[Key::Char('l')],
        "loaded",
        Msg::Guess(Guess::Loaded),
    )
}
