//! What changes the lab's model. Whether the dice are here or on a server is the business of
//! whatever carries out the effects.

use std::{ops::Range, time::Duration};

use super::{
    chooser::{self, Chooser},
    model::{LabModel, Question, Run},
    view,
};
use crate::{
    play::lab::{Action, Experiment, Guess, LabView, Value},
    tui::{FRAME, ScreenEvent, Shared, animation, widgets::outcomes_to_a_bar},
};

/// How long a guest who was busy when an experiment began cannot roll. Their next taps were meant for
/// what was there before, and would skip the prediction.
const GUARD: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(crate) enum Msg {
    Roll(u64),
    /// Rolls until there are ten times as many trials.
    Multiply,
    Stop,
    MoveCursor(isize),
    PickAtCursor,
    /// An experiment in the list, or the place of an outcome on the chart.
    Clicked(usize),
    Guess(Guess),
    Reveal,
    AllowMore,
    Ask(Question),
    Reset,
    Cancel,
    Leave,
    /// A key that has nothing to do just now, which is no mistake to point out.
    Nothing,

    OpenChooser,
    Choose(chooser::Msg),
    Start,

    /// The experiment as it now stands, or `None` if there is none.
    View(Option<LabView>),
    /// The same, after one part of a long roll.
    Rolled(Option<LabView>),
    Tick(Duration),
}

impl Msg {
    pub(crate) const fn of_click(event: &ScreenEvent) -> Option<Self> {
        match *event {
            ScreenEvent::RowClicked(row) => Some(Self::Clicked(row)),
            ScreenEvent::RowButtonClicked { row, is_second } => {
                Some(Self::Choose(chooser::Msg::Change(row, if is_second { 1 } else { -1 })))
            }
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Start(Experiment),
    Act(Action),
    /// One part of a long roll, which holds no keys and is answered by [`Msg::Rolled`].
    RollOn(u64),
    Leave,
}

pub(crate) fn next_tick(model: &LabModel) -> Option<Duration> {
    model.run.as_ref().filter(|run| run.motion.is_moving()).map(|_| FRAME)
}

pub(crate) fn update(model: &mut LabModel, msg: Msg, shared: &Shared) -> Vec<Effect> {
    let mut effects = Vec::new();
    let mut elapsed = Duration::ZERO;
    match msg {
        Msg::Tick(time) => elapsed = time,
        Msg::View(view) => follow(model, view, shared),
        Msg::Rolled(view) => {
            follow(model, view, shared);
            effects.extend(model.run.as_mut().and_then(roll_on));
        }
        Msg::OpenChooser => {
            let current = model.run.as_ref().map(|run| run.view.pool.experiment);
            model.chooser = Some(Chooser::new(current.unwrap_or_default()));
        }
        Msg::Leave if model.run.is_none() => effects.push(Effect::Leave),
        msg if model.is_choosing() => update_chooser(model, msg, &mut effects),
        msg => {
            if let Some(run) = &mut model.run {
                update_run(run, msg, shared, &mut effects);
            }
        }
    }
    if let Some(run) = &mut model.run {
        let rate = animation::rate(shared.settings.speed);
        let seconds = rate.map_or(f32::MAX, |rate| rate * elapsed.as_secs_f32());
        run.motion.advance(seconds, &run.view);
        run.guard = run.guard.saturating_sub(elapsed);
    }
    effects
}

fn follow(model: &mut LabModel, view: Option<LabView>, shared: &Shared) {
    match (&mut model.run, view) {
        (Some(run), Some(view)) if run.view.pool.number == view.pool.number => {
            run.motion.follow(&run.view, &view);
            if run.view.may_predict() != view.may_predict() {
                run.cursor = None;
            }
            run.view = view;
        }
        (last, Some(view)) => {
            // The server sends news only to a guest whom it takes from a game or a puzzle.
            let was_busy = last.as_ref().map_or(shared.has_news(), |last| last.motion.is_moving());
            let guard = if was_busy && view.is_guest() { GUARD } else { Duration::ZERO };
            *model = LabModel { chooser: None, run: Some(Run { guard, ..Run::new(view) }) };
        }
        (_, None) => model.run = None,
    }
}

fn update_chooser(model: &mut LabModel, msg: Msg, effects: &mut Vec<Effect>) {
    let Some(chooser) = &mut model.chooser else { return };
    match msg {
        Msg::Choose(msg) => chooser.update(msg),
        Msg::Clicked(row) if !chooser.is_chosen(row) => chooser.update(chooser::Msg::Pick(row)),
        Msg::Clicked(_) | Msg::Start => effects.push(Effect::Start(chooser.experiment())),
        Msg::Cancel => {
            model.chooser = None;
            if model.run.is_none() {
                effects.push(Effect::Leave);
            }
        }
        _ => {}
    }
}

/// Whatever the message is, it closes any question.
fn update_run(run: &mut Run, msg: Msg, shared: &Shared, effects: &mut Vec<Effect>) {
    let question = run.question.take();
    match msg {
        Msg::Roll(_) if run.is_guarded() => {}
        Msg::Roll(trials) => effects.push(Effect::Act(Action::Roll(trials))),
        Msg::Multiply => {
            let trials = run.view.pool.results.trials;
            let goal = 10 * trials.max(1);
            run.left_to_roll = (goal - trials).min(run.view.trials_left());
            effects.extend(roll_on(run));
        }
        Msg::Stop => run.left_to_roll = 0,
        Msg::MoveCursor(step) => move_cursor(run, step, shared),
        Msg::PickAtCursor => match run.cursor {
            Some(place) => effects.push(Effect::Act(pick(run, place, shared))),
            None => move_cursor(run, 1, shared),
        },
        Msg::Clicked(place) if run.may_pick() && place < run.view.pool.outcomes.values.len() => {
            run.cursor = Some(place).filter(|_| !shared.is_page());
            effects.push(Effect::Act(pick(run, place, shared)));
        }
        Msg::Guess(guess) => {
            effects.push(Effect::Act(Action::Guess(guess)));
            if question == Some(Question::FairOrLoaded) {
                effects.push(Effect::Act(Action::Reveal));
            }
        }
        Msg::Reveal if run.view.owes_guess() => run.question = Some(Question::FairOrLoaded),
        Msg::Reveal => effects.push(Effect::Act(Action::Reveal)),
        Msg::AllowMore => effects.push(Effect::Act(Action::AllowMore)),
        Msg::Ask(question) => run.question = Some(question),
        Msg::Reset => effects.push(Effect::Start(run.view.pool.experiment)),
        Msg::Leave => effects.push(Effect::Leave),
        _ => {}
    }
}

fn roll_on(run: &mut Run) -> Option<Effect> {
    let trials = run.left_to_roll.min(run.view.pool.experiment.trials_at_a_time());
    run.left_to_roll -= trials;
    (trials > 0).then_some(Effect::RollOn(trials))
}

/// The places of the outcomes that share a bar with this one. A prediction is of one outcome.
pub(super) fn bar_at(run: &Run, place: usize, shared: &Shared) -> Range<usize> {
    let outcomes = run.view.pool.outcomes.values.len();
    let width = view::bars_width(shared.area());
    let size = if run.is_predicting() { 1 } else { outcomes_to_a_bar(outcomes, width) };
    let first = place - place % size;
    first..outcomes.min(first + size)
}

/// The cursor comes in at one end, and wraps round.
fn move_cursor(run: &mut Run, step: isize, shared: &Shared) {
    let outcomes = run.view.pool.outcomes.values.len();
    let bar = run.cursor.map_or(0..0, |place| bar_at(run, place, shared));
    let next = if step > 0 { bar.end } else { bar.start + outcomes - 1 };
    run.cursor = Some(next % outcomes);
}

/// Predicts an outcome, or else adds its bar to the event or takes it out.
fn pick(run: &Run, place: usize, shared: &Shared) -> Action {
    let pool = &run.view.pool;
    if run.is_predicting() {
        return Action::Predict(pool.outcomes.values[place]);
    }
    let bar = &pool.outcomes.values[bar_at(run, place, shared)];
    let mut event: Vec<Value> =
        pool.event.iter().copied().filter(|one| !bar.contains(one)).collect();
    if event.len() == pool.event.len() {
        event.extend(bar);
    }
    Action::Pick(event)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ratatui::layout::Size;

    use super::*;
    use crate::{
        play::{
            Chance,
            lab::{Apparatus, Lab, NO_PLAYER},
        },
        tui::Abilities,
    };

    #[test]
    fn a_long_roll_goes_a_part_at_a_time_until_it_is_stopped() {
        let shared =
            Shared::new(Default::default(), Abilities::detect(|_| None), Size::new(80, 24));
        let experiment: Experiment = "fill --spots 20".parse().unwrap();
        let mut lab = Lab::alone(0, Apparatus::new(experiment, 1));
        lab.act_alone(Action::Roll(1), &mut Chance::new(1)).unwrap();
        let mut pool = lab.pool();
        pool.results.trials = 1_000_000;
        let view = LabView { pool: Arc::new(pool), own: Some(lab.own(NO_PLAYER)) };

        let mut model = LabModel::default();
        let mut send = |msg| update(&mut model, msg, &shared);
        send(Msg::View(Some(view.clone())));
        let part = [Effect::RollOn(experiment.trials_at_a_time())];
        assert_eq!(send(Msg::Multiply), part);
        assert_eq!(send(Msg::Rolled(Some(view.clone()))), part);
        send(Msg::Stop);
        assert_eq!(send(Msg::Rolled(Some(view))), []);
    }
}
