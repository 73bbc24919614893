//! A game on screen: its board, its scores and its log. Live play, replays and the result all show
//! one of these.
//!
//! The table may be ahead of the screen. A step reaches the board, the scores and the log only
//! when its animation lands, so nothing that a view draws can give a result away.

use crate::{
    data::TableView,
    odds::{self, Odds},
    play::{
        GameKind, Names, PlayerName, Session,
        games::{chain::coach::Explanation, diceicles::Scorecard},
    },
    rules::{Break, BySide, Event, Game, Input, Need, Side},
    tui::{Pointer, animation::Clock},
};

const ROLL: &str = "roll";

#[derive(Debug)]
pub(crate) struct GameModel {
    pub(crate) board: Board,
    pub(crate) scores: Scores,
    pub(crate) log: Log,
    pub(crate) animation: Animation,
    /// The table as it was last seen, with any steps that have yet to land.
    pub(crate) table: TableView,
    pub(super) controls: Controls,
    pub(super) pacing: Pacing,
}

#[derive(Debug)]
pub(crate) struct Board {
    /// Whose name is in each spot, in reading order. DICEICLES has no spots.
    pub(crate) spots: Vec<Option<Side>>,
    /// The whole position on show, as the rules know it.
    pub(crate) position: Game,
    /// The position before the last step.
    pub(crate) before: Game,
    /// How many steps have landed.
    pub(crate) steps: usize,
    /// How many of the landed steps were coins. This tells two like rolls apart when nothing moves.
    pub(crate) turns: usize,
    /// The latest position whose odds may be shown, because they give no choice away.
    pub(super) settled: Option<Game>,
    /// How many steps have landed since then, and so are left out of the odds.
    pub(super) unsettled_steps: usize,
}

/// The points and the odds. They are worked out as each step lands, so drawing never asks a solver.
#[derive(Debug, Default)]
pub(crate) struct Scores {
    pub(crate) points: BySide<u16>,
    /// What each round added, in a game that has a scorecard.
    pub(crate) card: Scorecard,
    pub(crate) odds: Option<Odds>,
    /// At a decision, what each choice is worth, in the game's unit of cost.
    pub(crate) choices: Vec<(Input, f64)>,
    /// At a decision, why the best choice is best, against the choice that was made if there is one.
    pub(crate) explanation: Option<Explanation>,
    /// Whether the solver is ready. Until it is, there are no odds.
    pub(crate) is_solved: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Log {
    /// All that has happened up to the position on show.
    pub(crate) events: Vec<Event>,
    /// Where the last step's events begin.
    pub(super) last_step_from: usize,
    /// The person who chose last.
    pub(crate) chooser: Option<Side>,
    /// Where the events begin that the next person to choose may not have taken in.
    pub(super) unseen_from: usize,
    /// One past the last event in view, while the log is scrolled back.
    pub(crate) scrolled_to: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Animation {
    Still,
    /// The coin is spinning, or the die is tumbling.
    Rolling(Clock),
    /// The last step has landed, and what it did is being drawn.
    Settling(Clock),
}

/// What the player is in the middle of.
#[derive(Debug, Default)]
pub(super) struct Controls {
    pub(super) question: Option<Question>,
    /// The spot that the arrow keys are on.
    pub(super) pointer: Pointer,
    /// The step at which a hint was asked for.
    pub(super) hint_at: Option<usize>,
    /// The step that was on screen when the keys now being handled were pressed.
    pub(super) seen: Option<usize>,
    /// The steps at which every choice was worth the same, and the app chose without asking.
    pub(super) unasked: Vec<usize>,
    /// Says that the app has chosen for the player. It stays until they next choose for themselves.
    pub(super) note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Stop,
    WhoGivesUp,
    Hint,
}

/// What decides when the next step is asked for, and when it is shown.
#[derive(Debug, Default)]
pub(super) struct Pacing {
    /// The step after which a roll was last asked for.
    pub(super) rolled_after: Option<usize>,
    pub(super) autoplay: Option<Autoplay>,
    /// The step at which a round's card was turned up.
    pub(super) card_at: Option<usize>,
    /// The turn in which a person last chose, or the last round ended.
    pub(super) turn_of_last_choice: usize,
    /// How long the screen has been still, in seconds at normal speed.
    pub(super) rested: f32,
}

/// The rest of a round is being rolled without a key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Autoplay {
    pub(super) round: u16,
    /// How long this has been going on.
    pub(super) seconds: f32,
}

impl Board {
    pub(super) fn at(start: Game) -> Self {
        Self {
            spots: start.board().to_vec(),
            settled: (!start.is_bound_for_decision()).then(|| start.clone()),
            unsettled_steps: 0,
            before: start.clone(),
            position: start,
            steps: 0,
            turns: 0,
        }
    }

    pub(super) fn apply(&mut self, input: Input) {
        let next = self.position.after(input);
        self.before = std::mem::replace(&mut self.position, next);
        self.position.board().clone_into(&mut self.spots);
        self.steps += 1;
        if matches!(input, Input::Coin(_)) {
            self.turns += 1;
        }
        if self.position.is_bound_for_decision() {
            self.unsettled_steps += 1;
        } else {
            self.settled = Some(self.position.clone());
            self.unsettled_steps = 0;
        }
    }

    pub(super) fn is_between_rounds(&self) -> bool {
        self.position.at_break() == Break::Round
    }
}

impl Log {
    /// The events of the step that landed last.
    pub(crate) fn latest(&self) -> &[Event] {
        &self.events[self.last_step_from..]
    }

    /// The events of this round since a person last chose. Between two people, it goes back to the
    /// first of that person's choices in a row.
    pub(crate) fn unseen(&self) -> &[Event] {
        &self.events[self.unseen_from..]
    }
}

impl Animation {
    pub(crate) const fn is_still(self) -> bool {
        matches!(self, Self::Still)
    }

    /// How far along the last step's consequences are, from 0 to 1.
    pub(crate) fn settling(self) -> f32 {
        match self {
            Self::Settling(clock) => clock.progress(),
            Self::Still | Self::Rolling(_) => 1.0,
        }
    }
}

impl GameModel {
    /// Shows a table's game from its start.
    pub(crate) fn at_start(table: TableView) -> Self {
        // A game with no decisions is solved in no time.
        let is_solved = !table.session.setup().variant.has_decisions();
        Self {
            board: Board::at(table.session.history().position(0)),
            scores: Scores { is_solved, ..Scores::default() },
            log: Log::default(),
            animation: Animation::Still,
            table,
            controls: Controls::default(),
            pacing: Pacing::default(),
        }
    }

    pub(crate) const fn session(&self) -> &Session {
        &self.table.session
    }

    pub(crate) fn names(&self) -> Names<'_> {
        self.session().setup().names()
    }

    pub(crate) fn has_player(&self, name: &PlayerName) -> bool {
        self.session().setup().side_of(name).is_some()
    }

    pub(crate) const fn kind(&self) -> GameKind {
        self.session().kind()
    }

    /// How many steps the game has had, whether or not they have landed.
    pub(crate) const fn total_steps(&self) -> usize {
        self.session().history().len()
    }

    /// The step that lands next.
    pub(crate) fn next_input(&self) -> Option<Input> {
        self.session().history().input(self.board.steps)
    }

    /// Whether the position on show is a decision in which every choice is worth the same.
    pub(crate) fn is_free_choice(&self) -> bool {
        let choices = &self.scores.choices;
        odds::best(choices)
            .is_some_and(|(_, best)| choices.iter().all(|(_, win)| best - win <= odds::TIE))
    }

    /// Whether the app has chosen for a person in the position on show.
    pub(crate) fn is_taken_unasked(&self) -> bool {
        self.controls.unasked.contains(&self.board.steps)
    }

    /// Whether every step has landed, and nothing is moving.
    pub(crate) const fn has_caught_up(&self) -> bool {
        self.board.steps == self.total_steps() && self.animation.is_still()
    }

    /// Whether a roll has been asked for, and the table has yet to answer.
    pub(super) fn awaits_roll(&self) -> bool {
        self.pacing.rolled_after == Some(self.total_steps())
    }

    /// Whether a step has yet to land. At one keyboard a throw begins as soon as it is asked for,
    /// so that a slow disk is not felt, and only its landing waits for the table.
    pub(super) fn has_step_to_land(&self) -> bool {
        self.board.steps < self.total_steps() || self.awaits_roll() && !self.table.is_served()
    }

    pub(super) fn is_own_turn(&self) -> bool {
        self.has_caught_up() && self.table.is_own_turn()
    }

    /// Where turns come by themselves, a key that is meant for one must not spill into the next.
    pub(super) fn turns_come_unasked(&self) -> bool {
        self.table.is_served() || self.kind().rolls_itself()
    }

    /// Whether a key would only land what is in the air.
    pub(super) fn is_moving(&self) -> bool {
        let may_cut_short = self.turns_come_unasked() || self.table.is_over();
        self.has_step_to_land() || may_cut_short && !self.has_caught_up()
    }

    /// Whether the player is being asked for a decision.
    pub(crate) fn is_deciding(&self) -> bool {
        !self.is_moving() && self.table.is_own_turn() && self.session().decider().is_some()
    }

    /// Whether the player is being waited for, and has only to roll.
    pub(super) fn is_own_roll(&self) -> bool {
        self.is_own_turn() && self.session().decider().is_none()
    }

    /// Whether a new round's first throw is in the air. The last round's board stays up until then.
    pub(super) fn is_opening_round(&self) -> bool {
        self.board.is_between_rounds() && self.rolling().is_some()
    }

    /// What Space does next, judged from what is on show. A server waits only for a roll.
    pub(super) fn next_step(&self) -> &'static str {
        match self.kind() {
            _ if self.table.is_served() => ROLL,
            _ if self.board.is_between_rounds() && !self.shows_card() => "next round",
            GameKind::Race => "next turn",
            GameKind::Diceicles if self.board.position.need() == Need::Coin => "flip the coin",
            GameKind::Diceicles if !self.table.needs_no_key() => ROLL,
            GameKind::Diceicles | GameKind::Chain => "go on",
        }
    }

    /// The person at this screen who is to roll now.
    pub(super) fn roller(&self) -> Option<Side> {
        self.board.position.mover().filter(|_| self.is_own_roll() && self.next_step() == ROLL)
    }

    pub(super) fn shows_card(&self) -> bool {
        self.pacing.card_at == Some(self.board.steps)
    }

    /// What is in the air, and how far along it is. This does not say what it will show.
    pub(crate) fn rolling(&self) -> Option<(Need, f32)> {
        let Animation::Rolling(clock) = self.animation else { return None };
        let is_giving_up = matches!(self.next_input(), Some(Input::GiveUp(_)));
        (!is_giving_up).then(|| (self.board.position.need(), clock.progress()))
    }
}
