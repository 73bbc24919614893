//! Runs of puzzles, and what else the coach knows of a player.

use super::{Proof, Role, Service, lock};
use crate::{
    data::{Error, GameId},
    play::{
        PlayerName, Setup,
        games::chain::{
            lessons::{self, LessonsDone},
            run::{Progress, Run},
        },
        skill::Skill,
    },
    rules::BySide,
};

impl Service {
    /// Begins a run of puzzles. With no usable database it is played, but nothing is kept.
    pub(crate) fn begin_run(&self, proof: &Proof) -> Result<Run, Error> {
        let seed = lock(&self.seeds).fresh_seed().value;
        let Ok(account) = proof.account() else { return Ok(Run::new(seed, 0, Vec::new())) };
        self.catch_up_on_skill();
        let best = self.store.best_run(account.name())?;
        Ok(Run::new(seed, best, self.store.waiting_mistakes(account.name())?))
    }

    pub(crate) fn note_progress(&self, proof: &Proof, progress: Progress) -> Result<(), Error> {
        self.store.note_progress(proof.account()?, progress)
    }

    /// The most puzzles that a player has solved in a row.
    pub(crate) fn best_run(&self, name: &PlayerName) -> Result<u32, Error> {
        self.store.best_run(name)
    }

    /// Whether to offer someone the lessons: they have not played, and have some left to do. If that
    /// cannot be looked up, they are offered.
    pub(crate) fn needs_lessons(&self, name: &PlayerName) -> bool {
        self.store.is_new_to_chain(name).unwrap_or(true)
            && self.lessons_done(Some(name)).len() < lessons::COUNT
    }

    /// The lessons that someone has finished. If that cannot be looked up, there are none.
    pub(crate) fn lessons_done(&self, learner: Option<&PlayerName>) -> LessonsDone {
        let done = self.learner(learner).and_then(|name| self.store.lessons_done(name.as_ref()));
        done.unwrap_or_default()
    }

    /// The lessons have no sign-in, and so this takes no proof.
    pub(crate) fn note_lesson_done(
        &self,
        learner: Option<&PlayerName>,
        lesson: usize,
    ) -> Result<(), Error> {
        self.store.note_lesson_done(self.learner(learner)?.as_ref(), lesson)
    }

    /// A guest learns under their own name, whichever is given.
    fn learner(&self, given: Option<&PlayerName>) -> Result<Option<PlayerName>, Error> {
        match self.role() {
            Role::Guest => Ok(Some(self.own_proof()?.name().clone())),
            Role::Alone | Role::Host => Ok(given.cloned()),
        }
    }

    /// How well each person in a stored game chose in their games before it. Nothing is known of a
    /// game that cannot be looked up, nor of a guest's classmate.
    pub(crate) fn earlier_skill(&self, game: GameId, setup: &Setup) -> BySide<Skill> {
        if !setup.variant.has_decisions() {
            return BySide::default();
        }
        self.catch_up_on_skill();
        let reader = self.reader();
        BySide::from_fn(|side| match setup.person(side) {
            Some(name) if reader.sees_skill_of(name.key()) => {
                self.store.earlier_skill(game, side).unwrap_or_default()
            }
            _ => Skill::default(),
        })
    }

    /// If the figures that older games lack cannot be stored now, the next call tries again.
    pub(super) fn catch_up_on_skill(&self) {
        let _ = self.store.catch_up_on_skill();
    }
}
