//! A game in progress: its seats, its dice and its history.

use super::{Chance, GameKind, History, Keyword, Level, Seat, Seed, Setup, keywords};
use crate::rules::{self, Break, BySide, Game, Input, Need, Side};

/// All that is needed to rebuild a game. Saving, resuming and replaying all use it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) setup: Setup,
    pub(crate) seed: Seed,
    /// How many coins, dice and decisions there have been.
    pub(crate) steps: usize,
    /// Both sides' decisions in order, by their codes.
    pub(crate) decisions: Vec<u8>,
    /// Who gave up after the last step.
    pub(crate) gave_up: Option<Side>,
    pub(crate) hinted: bool,
    /// The steps at which a server decided for a person.
    pub(crate) server_steps: Vec<usize>,
    pub(crate) is_played_out: bool,
}

/// How a game came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Played,
    /// The loser gave up, missed too many turns, or was removed.
    Forfeit,
    /// A server finished the game for both players.
    PlayedOut,
}

keywords!(Finish { Played => "played", Forfeit => "forfeit", PlayedOut => "played out" });

impl Finish {
    pub(crate) const fn of(is_given_up: bool, is_played_out: bool) -> Self {
        if is_given_up {
            Self::Forfeit
        } else if is_played_out {
            Self::PlayedOut
        } else {
            Self::Played
        }
    }

    /// What to put after a result, such as " (forfeit)". An ordinary finish has no mark.
    pub(crate) fn mark(self) -> String {
        if self == Self::Played { String::new() } else { format!(" ({})", self.word()) }
    }
}

impl Record {
    /// Whether this is `earlier`, or `earlier` played on.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        let same_ending = self.steps == earlier.steps && self.gave_up == earlier.gave_up;
        self.seed == earlier.seed
            && self.steps >= earlier.steps
            && self.decisions.starts_with(&earlier.decisions)
            && (earlier.gave_up.is_none() || same_ending)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    setup: Setup,
    seed: Seed,
    dice: Chance,
    history: History,
    hinted: bool,
    server_steps: Vec<usize>,
    is_played_out: bool,
    /// The wins in the games that this is a rematch of. They are not stored.
    earlier: BySide<u32>,
}

impl Session {
    pub(crate) fn new(setup: Setup, seed: Seed) -> Result<Self, rules::Error> {
        let history = History::new(setup.variant.start()?);
        Ok(Self {
            setup,
            seed,
            dice: Chance::new(seed.value),
            history,
            hinted: false,
            server_steps: Vec::new(),
            is_played_out: false,
            earlier: BySide::default(),
        })
    }

    /// The next game of a series. Two people change seats, and a new level begins a new series.
    pub(crate) fn rematch(&self, level: Option<Level>, seed: Seed) -> Result<Self, rules::Error> {
        let BySide([first, second]) = self.series();
        let (setup, earlier) = if let Some(level) = level {
            (self.setup.against(level), [0, 0])
        } else if let Some(swapped) = self.setup.swapped() {
            (swapped, [second, first])
        } else {
            (self.setup.clone(), [first, second])
        };
        Ok(Self::new(setup, seed)?.after_wins(BySide(earlier)))
    }

    /// The same game, as part of a series that stood at `earlier` before it.
    pub(crate) fn after_wins(self, earlier: BySide<u32>) -> Self {
        Self { earlier, ..self }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game().winner().is_some()
    }

    /// The wins in the games before this one.
    pub(crate) const fn earlier_wins(&self) -> BySide<u32> {
        self.earlier
    }

    /// The wins in the series so far, this game included.
    pub(crate) fn series(&self) -> BySide<u32> {
        BySide::from_fn(|side| self.earlier[side] + u32::from(self.game().winner() == Some(side)))
    }

    /// Plays a record through the rules, which refuse one that no game could have left.
    pub(crate) fn restore(record: &Record) -> Result<Self, rules::Error> {
        let mut session = Self::new(record.setup.clone(), record.seed)?;
        let mut codes = record.decisions.iter().copied();
        for _ in 0..record.steps {
            let input = session.dice.draw(session.game().need()).or_else(|| {
                let code = codes.next()?;
                let choices = session.game().legal_inputs();
                choices.into_iter().find(|choice| choice.decision_code() == Some(code))
            });
            session.history.push(input.ok_or(rules::Error::Unexpected)?)?;
        }
        if let Some(side) = record.gave_up {
            session.history.push(Input::GiveUp(side))?;
        }
        session.hinted = record.hinted;
        session.server_steps.clone_from(&record.server_steps);
        session.is_played_out = record.is_played_out;
        if session.record() != *record {
            return Err(rules::Error::Unexpected);
        }
        Ok(session)
    }

    /// The game as it stood after some steps, with other dice to come. A branch is only for
    /// practice, because its record would not replay.
    pub(crate) fn branch(&self, steps: usize, seed: Seed) -> Result<Self, rules::Error> {
        let mut branch = Self::new(self.setup.clone(), seed)?;
        for input in self.history.inputs().take(steps) {
            branch.history.push(input)?;
        }
        Ok(branch)
    }

    pub(crate) fn record(&self) -> Record {
        let gave_up = self.history.gave_up();
        Record {
            setup: self.setup.clone(),
            seed: self.seed,
            steps: self.history.len() - usize::from(gave_up.is_some()),
            decisions: self.history.inputs().filter_map(Input::decision_code).collect(),
            gave_up,
            hinted: self.hinted,
            server_steps: self.server_steps.clone(),
            is_played_out: self.is_played_out,
        }
    }

    /// Applies a person's input, which has no other way into the game. A person can submit only
    /// their own decision or their own giving up, never a coin or a die.
    pub(crate) fn submit(&mut self, side: Side, input: Input) -> Result<(), rules::Error> {
        let is_theirs = match input {
            Input::GiveUp(quitter) => quitter == side,
            _ => self.game().need() == Need::Decision(side),
        };
        if !is_theirs || self.setup.person(side).is_none() {
            return Err(rules::Error::Unexpected);
        }
        self.history.push(input)
    }

    /// Flips, rolls, or lets the computer decide. Returns false if the game is over or waits for a
    /// person.
    pub(crate) fn advance(&mut self) -> bool {
        let input = match self.game().need() {
            Need::Decision(side) => match self.setup.seat(side) {
                Seat::Computer(level) => level.choose(self.game(), side),
                Seat::Person(_) => None,
            },
            need => self.dice.draw(need),
        };
        let Some(input) = input else { return false };
        self.history.push(input).is_ok()
    }

    /// Takes the next step, whoever it waits for. A person's decision is made as `level` would make
    /// it, and is marked as the server's. Returns false if the game is over.
    pub(crate) fn stand_in(&mut self, level: Level) -> bool {
        let Some(side) = self.decider() else { return self.advance() };
        let Some(choice) = level.choose(self.game(), side) else { return false };
        self.server_steps.push(self.history.len());
        self.history.push(choice).is_ok()
    }

    /// Plays to the end, perfectly for both sides. Each then wins with exactly their present odds.
    pub(crate) fn play_out(&mut self) {
        while self.stand_in(Level::Perfect) {
            self.is_played_out = true;
        }
    }

    /// Whether a server made the decision at this step, so that it says nothing of anyone's skill.
    pub(crate) fn is_servers_step(&self, step: usize) -> bool {
        self.server_steps.contains(&step)
    }

    /// How the game ended. One that is not over counts as played.
    pub(crate) fn finish(&self) -> Finish {
        Finish::of(self.history.gave_up().is_some(), self.is_played_out)
    }

    /// Whether the next step comes without being asked for.
    pub(crate) fn moves_by_itself(&self) -> bool {
        let flows = self.kind().rolls_itself() && self.decider().is_none();
        flows || self.game().at_break() == Break::None || self.setup.computer_moves(self.game())
    }

    /// The person for whom a shared game waits: to decide, or to roll if the game does not roll by
    /// itself. A coin belongs to nobody, so the game never waits for one.
    pub(crate) fn awaited(&self) -> Option<Side> {
        if let Some(decider) = self.decider() {
            return Some(decider);
        }
        if self.kind().rolls_itself() {
            return None;
        }
        self.game().mover().filter(|&side| self.setup.person(side).is_some())
    }

    /// The game so far with nothing of its dice to come, to be shown but not played on.
    pub(crate) fn without_dice(&self) -> Self {
        if self.is_over() {
            return self.clone();
        }
        let seed = Seed { value: 0, ..self.seed };
        Self { seed, dice: Chance::new(0), ..self.clone() }
    }

    /// The person whose decision the game is waiting for.
    pub(crate) fn decider(&self) -> Option<Side> {
        match self.game().need() {
            Need::Decision(side) if self.setup.person(side).is_some() => Some(side),
            _ => None,
        }
    }

    /// Whether a hint now would take the game off a leaderboard.
    pub(crate) const fn hint_costs_a_rank(&self) -> bool {
        self.kind().has_leaderboard() && !self.hinted && !self.seed.chosen
    }

    /// What a hint would cost, as a sentence. After the first, they cost nothing more.
    pub(crate) const fn hint_price(&self) -> Option<&'static str> {
        if self.hinted {
            None
        } else if self.hint_costs_a_rank() {
            Some(
                "A hinted game stays off the leaderboard, and does not count towards your accuracy.",
            )
        } else {
            Some("A hinted game does not count towards your accuracy.")
        }
    }

    /// Takes the names from another setup of the same game.
    pub(crate) fn rename(&mut self, setup: &Setup) {
        self.setup = setup.clone();
    }

    pub(crate) const fn mark_hinted(&mut self) {
        self.hinted = true;
    }

    /// Whether the game is over, and is of a kind that has a leaderboard.
    pub(crate) fn ends_with_leaderboard(&self) -> bool {
        self.kind().has_leaderboard() && self.is_over()
    }

    /// Why a finished game does not go on its leaderboard, if it does not.
    pub(crate) fn unranked_because(&self) -> Option<&'static str> {
        let won_by_person = self.game().winner().and_then(|side| self.setup.person(side));
        if self.history.gave_up().is_some() {
            Some("a player gave up")
        } else if self.is_played_out {
            Some("the server played it out")
        } else if won_by_person.is_none() {
            Some("the computer won")
        } else if self.seed.chosen {
            Some("the seed was chosen")
        } else if self.hinted {
            Some("a hint was used")
        } else {
            None
        }
    }

    pub(crate) const fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) const fn kind(&self) -> GameKind {
        self.setup.variant.kind
    }

    pub(crate) const fn seed(&self) -> Seed {
        self.seed
    }

    pub(crate) const fn is_hinted(&self) -> bool {
        self.hinted
    }

    pub(crate) const fn history(&self) -> &History {
        &self.history
    }

    pub(crate) const fn game(&self) -> &Game {
        self.history.game()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::testing::{VARIANTS, finished, play_one, session};

    #[test]
    fn a_game_restored_at_any_step_has_the_same_dice_to_come() {
        for variant in VARIANTS {
            let whole = finished(variant, 7);
            let mut live = session(variant, 7);
            while play_one(&mut live) {
                let mut restored = Session::restore(&live.record()).unwrap();
                assert_eq!(restored.game(), live.game());
                assert!(whole.record().continues(&restored.record()));
                while play_one(&mut restored) {}
                assert_eq!(restored.history.events(usize::MAX), whole.history.events(usize::MAX));
            }
        }
    }

    #[test]
    fn a_side_can_submit_only_its_own_input() {
        for variant in VARIANTS {
            let mut live = session(variant, 7);
            while !live.is_over() {
                for side in Side::BOTH {
                    let takes = |input| live.clone().submit(side, input).is_ok();
                    for input in live.game().legal_inputs() {
                        assert_eq!(takes(input), live.decider() == Some(side));
                    }
                    assert!(!takes(Input::GiveUp(side.other())));
                    assert_eq!(takes(Input::GiveUp(side)), side == Side::First);
                }
                play_one(&mut live);
            }
        }
    }

    #[test]
    fn an_impossible_record_is_refused() {
        let good = finished(VARIANTS[1], 3).record().clone();
        let spoil: [fn(&mut Record); 4] = [
            |record| record.steps += 1,
            |record| record.decisions.clear(),
            |record| record.decisions.push(1),
            |record| record.gave_up = Some(Side::First),
        ];
        for spoil in spoil {
            let mut record = good.clone();
            spoil(&mut record);
            assert!(Session::restore(&record).is_err(), "{record:?}");
        }
    }
}
