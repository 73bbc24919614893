//! What has happened in a game. A history holds nothing about the dice to come.

use crate::rules::{self, Event, Game, Input, Side};

#[derive(Clone, Debug)]
pub(crate) struct History {
    start: Game,
    game: Game,
    /// Every input, with the number of events up to the end of it.
    inputs: Vec<(Input, usize)>,
    events: Vec<Event>,
}

impl History {
    pub(super) fn new(start: Game) -> Self {
        Self { game: start.clone(), start, inputs: Vec::new(), events: Vec::new() }
    }

    pub(super) fn push(&mut self, input: Input) -> Result<(), rules::Error> {
        self.game.step(input, |event| self.events.push(event))?;
        self.inputs.push((input, self.events.len()));
        Ok(())
    }

    pub(crate) const fn game(&self) -> &Game {
        &self.game
    }

    /// The number of inputs so far, giving up included.
    pub(crate) const fn len(&self) -> usize {
        self.inputs.len()
    }

    pub(crate) fn input(&self, step: usize) -> Option<Input> {
        self.inputs.get(step).map(|&(input, _)| input)
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> {
        self.inputs.iter().map(|&(input, _)| input)
    }

    pub(crate) fn gave_up(&self) -> Option<Side> {
        match self.inputs.last() {
            Some(&(Input::GiveUp(side), _)) => Some(side),
            _ => None,
        }
    }

    /// The events of the first `steps` inputs.
    pub(crate) fn events(&self, steps: usize) -> &[Event] {
        let done = &self.inputs[..steps.min(self.len())];
        &self.events[..done.last().map_or(0, |&(_, end)| end)]
    }

    /// The events of one input.
    pub(crate) fn events_of(&self, step: usize) -> &[Event] {
        &self.events(step + 1)[self.events(step).len()..]
    }

    /// The position before each input, and then the present one.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Game> {
        let mut inputs = self.inputs();
        let next = move |game: &Game| inputs.next().map(|input| game.after(input));
        std::iter::successors(Some(self.start.clone()), next)
    }

    /// The latest position within `steps` whose odds may be shown, since they give no choice away.
    pub(crate) fn settled(&self, steps: usize) -> Option<Game> {
        self.positions().take(steps + 1).filter(|game| !game.is_bound_for_decision()).last()
    }

    /// The position after the first `steps` inputs.
    pub(crate) fn position(&self, steps: usize) -> Game {
        self.positions().nth(steps).unwrap_or_else(|| self.game.clone())
    }
}
