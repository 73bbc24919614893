//! Keys and ticks in, effects out. A key asks the table for a move, and ticks spin the coin and
//! tumble the die. Once the table has answered with its new view, each step lands.

use std::time::Duration;

use super::{GameModel, model::Question, pacing, view};
use crate::{
    data::{Move, TableView},
    play::{GameKind, Level, games::chain::coach, narrate},
    rules::Input,
    tui::{Movement, Pick, Pointer, Shared, fit_side},
};

#[derive(Debug)]
pub(crate) enum Msg {
    /// Flips the coin or rolls the die, whichever is next.
    Roll,
    TurnUpCard,
    /// Lands what is in the air at once.
    Land,
    /// Starts or stops rolling for the rest of the round without a key.
    Autoplay,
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
    /// Answers a question by giving up.
    GiveUp(Move),
    Leave,

    /// The game has come on screen.
    Shown,
    /// The time since the last tick.
    Tick(Duration),
    /// The table as it is now, after anyone's move.
    Table(Box<TableView>),
    /// The table has refused the last move.
    Refused,
    /// The solver is ready, so there can be odds.
    Solved,
}

/// What the game wants done.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// Asks the table for a move. While the game goes on, it answers with [`Msg::Table`] or
    /// [`Msg::Refused`].
    Move(Move),
    Inform(String),
    ShowResult,
    Leave,
}

/// The model of a game that is about to be played or watched.
pub(crate) fn init(table: TableView) -> GameModel {
    // A server has already made a new game's first steps, and they are shown from the start.
    let steps = if table.is_fresh { 0 } else { usize::MAX };
    let mut model = GameModel::at_start(table);
    model.jump_to(steps);
    if model.has_card_to_turn_up() {
        model.turn_up_card();
    }
    model
}

pub(crate) fn update(model: &mut GameModel, msg: Msg, shared: &Shared) -> Vec<Effect> {
    if msg.is_play() {
        // Playing on brings the newest lines of the log back into view.
        model.log.scrolled_to = None;
    }
    let steps_before = model.board.steps;
    let mut effects = Vec::new();
    let mut elapsed = Duration::ZERO;
    match msg {
        Msg::Roll => {
            model.expect_roll();
            effects.push(Effect::Move(Move::Roll));
        }
        Msg::Table(table) => model.table = *table,
        Msg::Tick(time) => {
            elapsed = time;
            model.table.age(time);
            model.controls.seen = Some(model.board.steps);
        }
        Msg::Shown => {}
        Msg::TurnUpCard => model.turn_up_card(),
        Msg::Land => model.land(),
        Msg::Autoplay => model.toggle_autoplay(),
        Msg::Refused => model.call_off_roll(),
        Msg::Solved => model.mark_solved(),
        Msg::Scroll(movement) => scroll_log(model, movement, shared),

        // A key that was pressed before a position was on show must not decide anything in it.
        Msg::Choose(_) | Msg::Pick(Pick::Number(_) | Pick::Confirm)
            if model.controls.seen != Some(model.total_steps()) => {}
        // A notice about the key would still be there when the player's turn came.
        Msg::TooEarly => {}
        Msg::Choose(choice) => effects = choose(model, choice),
        Msg::Pick(pick) => effects = pick_spot(model, pick),
        Msg::Remind if shared.is_page() => {
            effects.push(Effect::Inform("Pick one of the two cards.".to_owned()));
        }
        Msg::Remind => {
            let keys = narrate::keys(model.session().game());
            effects.push(Effect::Inform(format!("Your choice: {}.", keys.join(", or "))));
        }
        Msg::Hint => {
            model.controls.question = None;
            model.controls.hint_at = Some(model.total_steps());
            effects.push(Effect::Move(Move::Hint));
        }

        Msg::Ask(question) => ask(model, question),
        Msg::PlayOn => model.controls.question = None,
        Msg::GiveUp(giving_up) => {
            model.controls.question = None;
            effects.push(Effect::Move(giving_up));
        }
        Msg::Leave => return vec![Effect::Leave],
    }

    // Each step that lands here goes on the board, into the scores and into the log.
    let next_roll = pacing::advance(model, elapsed, shared.settings.speed);
    effects.extend(next_roll.map(Effect::Move));
    if model.board.steps != steps_before {
        forget_last_position(model);
    }
    if model.has_caught_up() && model.table.is_over() {
        effects.push(Effect::ShowResult);
    }
    effects.extend(take_free_choice(model).map(Effect::Move));
    effects
}

fn ask(model: &mut GameModel, question: Question) {
    // At one keyboard the game waits for the answer, with nothing left in the air.
    if !model.table.is_served() {
        model.land();
    }
    model.controls.question = Some(question).filter(|_| !model.table.is_over());
}

fn pick_spot(model: &mut GameModel, pick: Pick) -> Vec<Effect> {
    let session = &model.table.session;
    match model.controls.pointer.apply(pick, session.game(), session.setup().names()) {
        Ok(Some(choice)) => choose(model, choice),
        Ok(None) => Vec::new(),
        Err(advice) => vec![Effect::Inform(advice)],
    }
}

fn choose(model: &mut GameModel, choice: Input) -> Vec<Effect> {
    model.controls.note = None;
    let mut effects = vec![Effect::Move(Move::Choose(choice))];
    // In practice, each decision is judged at once.
    if model.table.is_practice() {
        effects.extend(judgement(model, choice).map(Effect::Inform));
    }
    effects
}

fn judgement(model: &GameModel, choice: Input) -> Option<String> {
    let judgement = narrate::judgement(choice, &model.scores.choices, model.kind())?;
    let names = coach::to_mover(model.names(), model.session().decider()?);
    Some(match model.session().game().explain(Some(choice)) {
        Some(why) => format!("{judgement} {}", why.sentence(names)),
        None => judgement,
    })
}

/// In Name Chain, nobody is asked to choose between spots that are all worth the same.
fn take_free_choice(model: &mut GameModel) -> Option<Move> {
    let is_asked = model.is_own_turn() && model.controls.question.is_none();
    let is_free = model.kind() == GameKind::Chain && model.is_free_choice();
    if !is_asked || !is_free || model.is_taken_unasked() {
        return None;
    }
    let side = model.session().decider()?;
    let position = &model.board.position;
    let choice = Level::Normal.choose(position, side)?;
    let row = position.situation(side);
    let (spot, _) = narrate::choice(choice);
    let name = fit_side(model.names(), side, 12);
    let note = format!("All of {row} was worth the same: {spot} was taken for {name}.");
    model.controls.note = Some(note);
    model.controls.unasked.push(model.board.steps);
    Some(Move::Choose(choice))
}

fn forget_last_position(model: &mut GameModel) {
    model.controls.pointer = Pointer::default();
    if model.board.is_between_rounds() || model.board.position.winner().is_some() {
        model.controls.note = None;
    }
}

pub(crate) fn scroll_log(model: &mut GameModel, movement: Movement, shared: &Shared) {
    let size = view::log_size(model, shared);
    let lines = match movement {
        Movement::By(lines) => lines as i32,
        Movement::Pages(pages) => pages as i32 * i32::from(size.height.max(3) - 2),
        Movement::To(_) => return,
    };
    let end = view::log_lines(model).scrolled(lines, size);
    model.log.scrolled_to = (end < model.log.events.len()).then_some(end);
}

impl Msg {
    /// Whether this is the user playing, and not scrolling or something happening by itself.
    const fn is_play(&self) -> bool {
        !matches!(
            self,
            Self::Scroll(_)
                | Self::TooEarly
                | Self::Shown
                | Self::Tick(_)
                | Self::Table(_)
                | Self::Refused
                | Self::Solved
        )
    }
}
