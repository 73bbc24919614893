//! What a game says around its picture: the header, the prompt and the questions.

use ratatui::text::Line;

use super::{GameModel, Stage, model::Question, scene};
use crate::{
    play::{Keyword, games::chain::coach, narrate},
    rules::{Need, Side},
    tui::{SMALLEST, SPACE, Theme, fit_side, line, widgets::Dialog},
};

/// What live play adds to the picture of a game.
pub(super) fn stage(model: &GameModel, width: u16) -> Stage {
    let has_asked_for_hint = model.controls.hint_at == Some(model.board.steps);
    // A hint is shown only once the table has marked the game as hinted.
    let shows_hint = has_asked_for_hint && model.session().is_hinted() && model.scores.is_solved;
    Stage {
        prompt: if shows_hint { hint(model) } else { waiting_for(model, width) },
        shows_answer: shows_hint,
        pointed: model.controls.pointer.0,
        click: Some(SPACE),
        ..Stage::default()
    }
}

/// What the odds on show leave out, in a game whose hint gives odds that do not.
pub(super) fn left_out_of_odds(model: &GameModel, theme: &Theme) -> Line<'static> {
    let words = match model.board.unsettled_steps {
        0 => "",
        1 => " odds before last die ",
        _ => " odds before last two dice ",
    };
    line(words, theme.dim().not_bold()).right_aligned()
}

/// A warning for the header, if this game does not count as others do.
pub(crate) fn alert(model: &GameModel) -> Option<&'static str> {
    if model.table.is_practice() {
        Some("PRACTICE")
    } else {
        model.table.is_unsaved.then_some("NOT SAVED")
    }
}

/// The words at the right of the header, on a server.
pub(super) fn status(model: &GameModel) -> String {
    let table = &model.table;
    let mut remarks = table.remarks();
    if let Some(clock) = table.clock {
        remarks.push(format!("{} s", clock.as_secs()));
    }
    if table.is_watched() {
        remarks.push("watching".to_owned());
    } else if table.is_served() && model.is_own_turn() {
        remarks.push("your turn".to_owned());
    }
    remarks.join(" · ")
}

/// The words after the title: the round, any special rules, the computer's level and the series.
pub(super) fn header_detail(model: &GameModel) -> String {
    let setup = model.session().setup();
    let mut detail = scene(&model.board.position).progress(model);
    let level = setup.computer_level().map(|level| level.word().to_owned());
    let terms: Vec<String> = setup.variant.special_rules().into_iter().chain(level).collect();
    if !terms.is_empty() {
        detail += &format!(" · {}", terms.join(", "));
    }
    if let Some(series) = model.table.earlier_series().filter(|_| !model.table.is_served()) {
        detail += &format!(" · {series}");
    }
    detail
}

/// The line that says whom the game is waiting for, if that is someone at another screen.
fn waiting_for(model: &GameModel, width: u16) -> Option<String> {
    let table = &model.table;
    let side = table.session.awaited().filter(|_| model.has_caught_up() && !table.is_own_turn())?;
    let name = fit_side(model.names(), side, width / 5);
    Some(if table.is_paused {
        "The host has paused everyone.".to_owned()
    } else if table.away[side] {
        format!("{name} is away. The game waits for them.")
    } else {
        format!("Waiting for {name}.")
    })
}

/// Advice on the decision on show: the coach's, or else what each choice is worth.
fn hint(model: &GameModel) -> Option<String> {
    let Need::Decision(side) = model.board.position.need() else { return None };
    let Some(why) = &model.scores.explanation else { return Some(chances(model, side)) };
    Some(model.briefly(SMALLEST.width, |names| why.advice(coach::to_mover(names, side))))
}

/// What each of a side's choices is worth, in the position on show.
pub(crate) fn chances(model: &GameModel, side: Side) -> String {
    format!("To win: {}", narrate::hint(&model.board.position, side, &model.scores.choices))
}

pub(crate) fn dialog(model: &GameModel) -> Option<Dialog<'_>> {
    let question = model.controls.question?;
    let cost = format!("Giving up {}.", model.session().setup().forfeit());
    let (_, if_left) = leaving(model);
    Some(match question {
        Question::Stop => Dialog::new("Stop playing?", cost + if_left),
        Question::WhoGivesUp => Dialog::new("Who gives up?", cost),
        Question::Hint => Dialog::new("Hint", model.session().hint_price()?),
    })
}

/// The label of the key that leaves, and what then becomes of the game.
pub(super) const fn leaving(model: &GameModel) -> (&'static str, &'static str) {
    if model.table.is_in_tournament {
        ("leave", " If you leave, the turn clock runs on, and three missed turns give the game up.")
    } else if model.table.is_unsaved {
        ("leave, unsaved", "")
    } else {
        ("leave and keep the game", " Leaving keeps it for later.")
    }
}
