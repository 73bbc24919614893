//! The review: what each decision gave away, and the position at one of them. Where the best choice
//! has to be found, it stays hidden until the player has tried again or asked for it.

use crate::{
    data::TableView,
    play::{Decision, Story},
    rules::{Input, Side},
    tui::{Cursor, Key, Keymap, Movement, Pick, Pointer, SPACE, Shared, game::GameModel, picking},
};

#[derive(Debug)]
pub(super) struct Review {
    pub(super) story: Story,
    /// The sides whose decisions are the player's own.
    own_sides: Vec<Side>,
    pub(super) shows_everyone: bool,
    pub(super) cursor: Cursor,
    /// The game, held at the chosen decision.
    pub(super) position: GameModel,
    /// The steps of the mistakes whose answers have been shown.
    revealed: Vec<usize>,
    /// The player's second try at the chosen decision.
    pub(super) second_try: Option<Input>,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    NextWorst,
    ToggleEveryone,
    Try(u8),
    Reveal,
}

impl Review {
    /// The review opens at the player's worst mistake.
    pub(super) fn new(table: TableView, story: Story, own_sides: Vec<Side>) -> Self {
        let mut review = Self {
            story,
            own_sides,
            shows_everyone: false,
            cursor: Cursor::default(),
            position: GameModel::new(table),
            revealed: Vec::new(),
            second_try: None,
        };
        review.position.mark_solved();
        review.go_to_step(review.mistakes().first().copied().unwrap_or(0));
        review
    }

    pub(super) fn is_own(&self, decision: &Decision) -> bool {
        self.own_sides.contains(&decision.side)
    }

    pub(super) fn has_others_choices(&self) -> bool {
        self.story.decisions.iter().any(|decision| !self.is_own(decision))
    }

    /// The decisions in the list.
    pub(super) fn listed(&self) -> Vec<&Decision> {
        let is_listed = |decision: &&Decision| self.shows_everyone || self.is_own(decision);
        self.story.decisions.iter().filter(is_listed).collect()
    }

    pub(super) fn chosen(&self) -> Option<&Decision> {
        self.listed().get(self.cursor.0).copied()
    }

    /// The steps of the player's own mistakes, the worst first.
    pub(super) fn mistakes(&self) -> Vec<usize> {
        let is_mistake = |decision: &&Decision| decision.cost > 0.0 && self.is_own(decision);
        let mut mistakes: Vec<&Decision> = self.story.decisions.iter().filter(is_mistake).collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        mistakes.iter().map(|decision| decision.step).collect()
    }

    /// Whether the best choice in the position on show is still for the player to find.
    pub(super) fn hides_answer(&self) -> bool {
        let is_unseen_mistake = |decision: &Decision| {
            self.is_own(decision) && decision.cost > 0.0 && !self.revealed.contains(&decision.step)
        };
        picking::is_numbered(&self.position.board.position)
            && self.chosen().is_some_and(is_unseen_mistake)
    }

    pub(super) fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let everyone = if self.shows_everyone { "own choices only" } else { "all choices" };
        let keys = if self.hides_answer() {
            picking::spot_keys(&self.position.board.position, "try again", Msg::Try).go_on(
                &[SPACE],
                "answer",
                Msg::Reveal,
            )
        } else {
            Keymap::new()
        };
        keys.when(self.chosen().is_some(), |keys| keys.tall_list(shared, Msg::Move))
            .when(self.has_others_choices(), |keys| {
                keys.help(&[Key::Char('a')], everyone, Msg::ToggleEveryone)
            })
    }

    pub(super) fn update(&mut self, msg: Msg, shared: &mut Shared) {
        let step = self.position.board.steps;
        match msg {
            Msg::Move(movement) => self.go(movement, shared.area().height / 2),
            Msg::NextWorst => {
                let mistakes = self.mistakes();
                let next = mistakes.iter().skip_while(|&&mistake| mistake != step).nth(1);
                self.go_to_step(next.or(mistakes.first()).copied().unwrap_or(step));
            }
            Msg::ToggleEveryone => {
                self.shows_everyone = !self.shows_everyone;
                self.go_to_step(step);
            }
            Msg::Try(spot) => {
                let position = &self.position.board.position;
                match Pointer::default().apply(Pick::Number(spot), position, self.position.names())
                {
                    Ok(choice) => {
                        self.second_try = choice;
                        self.revealed.push(step);
                        self.explain_second_try();
                    }
                    Err(advice) => shared.inform(advice),
                }
            }
            Msg::Reveal => self.revealed.push(step),
        }
    }

    /// A second try that is still wrong is what the best choice is set against.
    fn explain_second_try(&mut self) {
        let explanation = self.position.board.position.explain(self.second_try);
        if explanation.as_ref().is_some_and(|explanation| explanation.cost > 0.0) {
            self.position.scores.explanation = explanation;
        }
    }

    /// Goes to the first listed decision from this step on, or else to the last.
    fn go_to_step(&mut self, step: usize) {
        let row = self.listed().partition_point(|decision| decision.step < step);
        self.go(Movement::To(row), 0);
    }

    fn go(&mut self, movement: Movement, page: u16) {
        self.cursor.go(movement, self.listed().len(), page);
        self.second_try = None;
        if let Some(step) = self.chosen().map(|decision| decision.step) {
            self.position.jump_to(step);
        }
    }
}
