//! A run of puzzles: first some of the player's own mistakes, and then fresh positions that get
//! harder until the first miss.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{
    coach::{Outcome, Reason},
    computer,
    puzzle::{Puzzle, Verdict},
};
use crate::{
    odds::chain::round_and_swings,
    play::Chance,
    rules::{
        Position, Side,
        chain::Chain,
        hex::{Board, Spot},
    },
};

/// A decision that gives away this much of a round is a big mistake.
const BIG_MISTAKE: f64 = 0.05;
/// The most mistakes that are kept from one player's game, and that open one run.
pub(crate) const MISTAKES_AT_A_TIME: usize = 3;
const ROWS: u8 = 6;

/// One of a player's big mistakes, as the position in which it was made.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    /// The step of the game at which it was made.
    pub(crate) step: usize,
    pub(crate) puzzle: Puzzle,
}

/// A person's decision in a game, which may have been a mistake.
pub(crate) struct Slip {
    pub(crate) step: usize,
    pub(crate) position: Chain,
    /// The chance of the round that it gave away.
    pub(crate) cost: f64,
}

/// The biggest mistakes among one person's decisions.
pub(crate) fn mistakes(mut slips: Vec<Slip>) -> Vec<Mistake> {
    slips.retain(|slip| slip.cost >= BIG_MISTAKE);
    slips.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let as_mistake = |Slip { step, position, .. }| {
        let puzzle = Puzzle::new(position.grid(), position.mover()?, position.rolled_row()?)?;
        Some(Mistake { step, puzzle })
    };
    slips.into_iter().filter_map(as_mistake).take(MISTAKES_AT_A_TIME).collect()
}

/// A mistake that is waiting to be solved.
#[derive(Debug)]
pub(crate) struct StoredMistake {
    /// The id of the game in which it was made.
    pub(crate) game: i64,
    pub(crate) mistake: Mistake,
}

/// What an answer has changed, that is worth storing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Retried { game: i64, step: usize, is_solved: bool },
    NewBest(u32),
}

/// How far a run has got. Its fresh puzzles follow from the seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    seed: u64,
    old_best: u32,
    /// How many fresh puzzles came before the one on show.
    passed: u32,
    mistakes: Vec<WrittenMistake>,
    /// The answer to the puzzle on show, once it has been given.
    answer: Option<u8>,
}

/// A mistake in the form in which it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WrittenMistake {
    pub(crate) game: i64,
    pub(crate) step: usize,
    /// The mover's seat, 1 or 2.
    pub(crate) seat: u8,
    pub(crate) board: String,
    pub(crate) row: u8,
}

impl WrittenMistake {
    fn of(StoredMistake { game, mistake }: &StoredMistake) -> Self {
        let Puzzle { board, mover, row, .. } = mistake.puzzle;
        let board = board.to_string();
        Self { game: *game, step: mistake.step, seat: mover.number(), board, row }
    }

    /// Returns `None` unless it holds a puzzle.
    pub(crate) fn read(&self) -> Option<StoredMistake> {
        let puzzle = Puzzle::new(self.board.parse().ok()?, Side::numbered(self.seat)?, self.row)?;
        Some(StoredMistake { game: self.game, mistake: Mistake { step: self.step, puzzle } })
    }
}

#[derive(Debug)]
pub(crate) struct Run {
    seed: u64,
    chance: Chance,
    /// The mistakes still to be tried. They do not count towards the run, and do not end it.
    mistakes: VecDeque<StoredMistake>,
    /// The fresh puzzle that comes next, or is on show.
    fresh: Puzzle,
    /// The verdict on the puzzle on show, once it has been answered.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) solved: u32,
    /// The player's best before this run.
    old_best: u32,
}

impl Run {
    pub(crate) fn new(seed: u64, old_best: u32, mistakes: Vec<StoredMistake>) -> Self {
        let mut chance = Chance::new(seed);
        let fresh = fresh_puzzle(&mut chance, 0);
        Self { seed, chance, mistakes: mistakes.into(), fresh, verdict: None, solved: 0, old_best }
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            seed: self.seed,
            old_best: self.old_best,
            passed: if self.mistakes.is_empty() { self.number() - 1 } else { 0 },
            mistakes: self.mistakes.iter().map(WrittenMistake::of).collect(),
            answer: self.verdict.as_ref().map(|verdict| verdict.column),
        }
    }

    /// The run as it stood at a bookmark.
    pub(crate) fn resume(bookmark: &Bookmark) -> Self {
        let mistakes = bookmark.mistakes.iter().filter_map(WrittenMistake::read).collect();
        let mut run = Self::new(bookmark.seed, bookmark.old_best, mistakes);
        while run.solved < bookmark.passed {
            run.solved += 1;
            run.fresh = fresh_puzzle(&mut run.chance, run.solved);
        }
        if let Some(column) = bookmark.answer {
            // What this answer changed has been stored already.
            run.answer(column);
        }
        run
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        self.mistakes.front().map_or(&self.fresh, |stored| &stored.mistake.puzzle)
    }

    /// The game that the puzzle on show comes from, if it is one of the player's mistakes.
    pub(crate) fn mistake_from(&self) -> Option<i64> {
        self.mistakes.front().map(|stored| stored.game)
    }

    /// The number of the fresh puzzle on show, from 1.
    pub(crate) fn number(&self) -> u32 {
        let has_solved_it = self.verdict.as_ref().is_some_and(|verdict| verdict.is_right);
        if has_solved_it { self.solved } else { self.solved + 1 }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.mistakes.is_empty() && self.verdict.as_ref().is_some_and(|verdict| !verdict.is_right)
    }

    pub(crate) fn best(&self) -> u32 {
        self.old_best.max(self.solved)
    }

    pub(crate) const fn is_new_best(&self) -> bool {
        self.solved > self.old_best
    }

    /// How the run compares with the player's best, as a sentence.
    pub(crate) fn against_best(&self) -> String {
        match self.old_best {
            0 if self.is_new_best() => "That is your first best to beat.".to_owned(),
            0 => "The lessons show how to find the best spot.".to_owned(),
            old if self.is_new_best() => format!("That is a new best! The old one was {old}."),
            old => format!("Your best is {old}."),
        }
    }

    /// Takes the first answer to the puzzle on show.
    pub(crate) fn answer(&mut self, column: u8) -> Option<Progress> {
        if self.verdict.is_some() {
            return None;
        }
        let verdict = self.puzzle().judge(column)?;
        let is_solved = verdict.is_right;
        self.verdict = Some(verdict);
        if let Some(StoredMistake { game, mistake }) = self.mistakes.front() {
            return Some(Progress::Retried { game: *game, step: mistake.step, is_solved });
        }
        self.solved += u32::from(is_solved);
        (is_solved && self.is_new_best()).then_some(Progress::NewBest(self.solved))
    }

    /// Goes on from an answered puzzle to the next, unless the run is over.
    pub(crate) fn go_on(&mut self) {
        if self.is_over() || self.verdict.take().is_none() {
            return;
        }
        if self.mistakes.pop_front().is_none() {
            self.fresh = fresh_puzzle(&mut self.chance, self.solved);
        }
    }

    pub(crate) fn skip_mistakes(&mut self) {
        if !self.mistakes.is_empty() {
            self.mistakes.clear();
            self.verdict = None;
        }
    }
}

/// A puzzle for someone who has solved this many in a row. Positions are taken from rounds in which
/// half the choices are the normal level's and half are random, so they look like real games.
fn fresh_puzzle(chance: &mut Chance, solved: u32) -> Puzzle {
    let empty = Board::of_rows::<ROWS>();
    let mut board = empty;
    loop {
        board = play_a_turn(board, chance);
        let held = |side| board.spots().filter(|&spot| board.owner(spot) == Some(side)).count();
        let [own, rivals] = Side::BOTH.map(held);
        let names = own + rivals;
        if board.joined().is_some() || names > 20 {
            board = empty;
        } else if names >= 7 && own.abs_diff(rivals) <= 3 {
            let (round, swings) = round_and_swings(board);
            let puzzle = Puzzle::with_swings(board, Side::First, chance.roll(ROWS) - 1, &swings);
            let is_open = (0.15..=0.85).contains(&round);
            if let Some(puzzle) = puzzle.filter(|puzzle| is_open && suits(puzzle, solved)) {
                return puzzle;
            }
        }
    }
}

fn play_a_turn(board: Board, chance: &mut Chance) -> Board {
    let side = chance.flip();
    let row = chance.roll(ROWS) - 1;
    let at_random = Spot { row, column: chance.roll(ROWS) - 1 };
    let chooses_at_random = chance.roll(2) == 1 && board.owner(at_random).is_none();
    let spot = if chooses_at_random { Some(at_random) } else { computer::normal(board, row, side) };
    spot.map_or(board, |spot| board.with(spot, side))
}

/// Whether a puzzle is as hard as it should be. The best spot's lead narrows with each one solved,
/// the reasons get subtler, and in the end the computer's rule of thumb points the wrong way.
fn suits(puzzle: &Puzzle, solved: u32) -> bool {
    let least_lead = (0.10 - 0.007 * f64::from(solved)).max(0.02);
    if puzzle.spots.len() < 3 || !(least_lead..2.0 * least_lead).contains(&puzzle.lead()) {
        return false;
    }
    let Puzzle { board, mover, row, .. } = *puzzle;
    let is_obvious = computer::normal(board, row, mover) == Some(puzzle.best());
    let outcome = |&spot: &(Spot, f64)| Outcome::of(board, mover, spot);
    let best = outcome(&puzzle.spots[0]);
    let reason = best.reason_over(&outcome(&puzzle.spots[1]), mover);
    let is_as_hard = match solved {
        0..3 => is_obvious && matches!(reason, Reason::Wins | Reason::Shorter),
        3..6 => matches!(reason, Reason::Shorter | Reason::Blocks),
        6..9 => matches!(reason, Reason::Blocks | Reason::MoreRoutes | Reason::CutsRoutes),
        9.. => !is_obvious,
    };
    // For every wrong answer, the coach must have a reason that can be checked by eye.
    is_as_hard && puzzle.spots[1..].iter().all(|spot| best.is_plainly_better(&outcome(spot), mover))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::{
        Level,
        testing::{CHAIN, session},
    };
    use crate::rules::Input;

    fn answer(run: &mut Run, rank: usize) -> Option<Progress> {
        run.answer(run.puzzle().spots[rank].0.column + 1)
    }

    #[test]
    fn a_run_gets_harder_until_the_first_miss() {
        let mut run = Run::new(1, 11, Vec::new());
        let mut leads = Vec::new();
        for solved in 0..14 {
            let puzzle = run.puzzle().clone();
            leads.push(puzzle.lead());
            let is_obvious =
                Level::Normal.choose(&puzzle.game(), Side::First) == Some(puzzle.best().into());
            assert!(if is_obvious { solved < 9 } else { solved >= 3 });
            assert_eq!(answer(&mut run, 0).is_some(), solved >= 11);
            run.go_on();
        }
        assert!(leads[0] >= 0.1 && (0.02..0.04).contains(&leads[13]), "{leads:?}");
        answer(&mut run, 1);
        answer(&mut run, 0);
        run.go_on();
        assert_eq!((run.is_over(), run.solved, run.best()), (true, 14, 14));
    }

    #[test]
    fn a_run_resumes_from_its_bookmark_at_every_moment() {
        let gist = |run: &Run| {
            let resumed = (run.puzzle().board, run.puzzle().row, run.solved, run.is_over());
            (resumed, run.bookmark())
        };
        let mistake = Mistake { step: 5, puzzle: Run::new(2, 0, Vec::new()).fresh };
        let mut run = Run::new(1, 2, vec![StoredMistake { game: 7, mistake }]);
        for rank in [0, 0, 0, 0, 1] {
            assert_eq!(gist(&Run::resume(&run.bookmark())), gist(&run));
            answer(&mut run, rank);
            assert_eq!(gist(&Run::resume(&run.bookmark())), gist(&run));
            run.go_on();
        }
        assert!(run.is_over() && run.solved == 3);
    }

    #[test]
    fn a_players_mistakes_come_first_and_cannot_end_the_run() {
        let mut game = session(CHAIN, 3);
        while !game.is_over() {
            if !game.advance() {
                game.submit(Side::First, game.game().legal_inputs()[0]).unwrap();
            }
        }
        let [own, computers] = crate::play::Story::of(&game).mistakes.0;
        assert!(computers.is_empty());
        let given_away = |mistake: &Mistake| {
            let values = mistake.puzzle.values();
            crate::odds::cost(&values, game.history().input(mistake.step).unwrap()).unwrap()
        };
        let costs: Vec<f64> = own.iter().map(given_away).collect();
        assert!(costs.is_sorted_by(|a, b| a >= b) && costs[costs.len() - 1] >= BIG_MISTAKE);
        let stored = own.iter().map(|mistake| StoredMistake { game: 7, mistake: mistake.clone() });
        let mut run = Run::new(1, 0, stored.collect());
        assert!((2..=MISTAKES_AT_A_TIME).contains(&own.len()));
        for mistake in own {
            let Some(Input::Column(made)) = game.history().input(mistake.step) else { panic!() };
            let progress = run.answer(made);
            assert!(matches!(progress, Some(Progress::Retried { game: 7, is_solved: false, .. })));
            run.go_on();
        }
        assert_eq!((run.mistake_from(), run.is_over(), run.number()), (None, false, 1));
    }
}
