//! The Name Race.

mod outlook;

use super::playable::{Facts, Measure, Playable, RuleSet};
use crate::{
    play::{
        Chance, Names,
        narrate::{self, Sentence, Tone, each},
        tally::{Findings, Tally},
    },
    rules::{
        BySide, Choice, Event, Found, Input, Need, Position, Rules, Side,
        race::{FORFEIT, ROUND_TIE, ROUND_WIN, Race, TARGET},
    },
};

/// A larger board is read out by owner rather than spot by spot.
const SMALL_BOARD: usize = 12;

pub(super) const FACTS: Facts = Facts {
    title: "The Name Race",
    short_titles: ["Race", "Race"],
    blurb: "Flip, roll, and put your name in the most spots.",
    instructions: include_str!("../../../../assets/rules/race.txt"),
    rule_sets: &[
        RuleSet::PURE_LUCK,
        RuleSet {
            rules: Rules::Tactics,
            has_decisions: true,
            about: "Erasers: twice a game, you may rub out your opponent's name.",
            instructions: include_str!("../../../../assets/rules/erasers.txt"),
        },
    ],
    measure: Some(Measure::Spots),
    forfeit: FORFEIT,
    levels: ["It never erases.", "It erases unless it holds more spots than you."],
    sentence,
    findings,
};

impl Playable for Race {
    fn easy_choice(&self, _: Side) -> Option<Input> {
        Some(Input::Choice(Choice::Pass))
    }

    fn normal_choice(&self, side: Side) -> Option<Input> {
        let is_ahead = self.held().leader() == Some(side);
        Some(Input::Choice(if is_ahead { Choice::Pass } else { Choice::Erase }))
    }

    fn outlook(&self, names: Names<'_>) -> Option<String> {
        if self.between_rounds() { None } else { outlook::of(self, names) }
    }

    fn situation(&self, side: Side) -> String {
        let own_first = BySide([self.held()[side], self.held()[side.other()]]);
        format!("spots {}", narrate::pair(own_first))
    }

    fn standing(&self, names: Names<'_>) -> Vec<String> {
        let who = |owner: Option<Side>| owner.map_or("empty", |side| names[side]);
        let spots = || (1_u16..).zip(self.board().iter().copied());
        let mut lines = Vec::new();
        if self.board().len() <= SMALL_BOARD {
            let spots = spots().map(|(number, owner)| format!(" [{number} {}]", who(owner)));
            lines.push(format!("Board:{}", spots.collect::<String>()));
        } else {
            lines.push("Board:".to_owned());
            for owner in [Some(Side::First), Some(Side::Second), None] {
                let held: Vec<u16> = spots()
                    .filter(|&(_, holder)| holder == owner)
                    .map(|(number, _)| number)
                    .collect();
                lines.push(format!("  {} ({}): {}", who(owner), held.len(), ranges(&held)));
            }
        }
        lines
    }

    fn scoring(&self, names: Names<'_>) -> Vec<String> {
        let mut lines = vec![format!("Points: {}", each(names, |side| self.points()[side]))];
        if self.rules() == Rules::Tactics {
            lines.push(format!("Erasers: {}", each(names, |side| self.erasers()[side])));
        }
        lines
    }

    fn tally(&self, coins: usize, tally: &mut Tally) {
        tally.spread.add(coins, 1);
        tally.rounds += u64::from(self.round());
        let both_reached_target = self.points().0.iter().all(|&points| points >= TARGET);
        tally.level += u64::from(both_reached_target);
    }
}

/// Takes the same steps as the simulation's general loop. Knowing that a die follows every
/// coin lets the compiler drop most of the rules' checks.
#[inline(never)]
pub(in crate::play) fn fast_forward(
    race: &mut Race,
    chance: &mut Chance,
    mut observe: impl FnMut(Input),
) {
    let sides = race.size().get();
    while race.need() == Need::Coin {
        let coin = Input::Coin(chance.flip());
        let Ok(()) = race.step(coin, |_| {}) else { return };
        let die = Input::Die(chance.roll(sides));
        let Ok(()) = race.step(die, |_| {}) else { return };
        observe(coin);
        observe(die);
    }
}

/// Ascending numbers written as ranges, such as "1-4, 7".
fn ranges(numbers: &[u16]) -> String {
    let range = |run: &[u16]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(u16::to_string).collect(),
    };
    let runs: Vec<String> = numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    if runs.is_empty() { "none".to_owned() } else { runs.join(", ") }
}

/// A roll's sentence also tells of its coin, so that a turn takes one line.
fn sentence(event: Event, names: Names<'_>) -> Option<Sentence> {
    Some(match event {
        Event::Rolled { side, spot, found } => {
            let (tone, outcome) = match found {
                Found::Empty => (Tone::Plain, " and takes it".to_owned()),
                Found::Own => (Tone::Quiet, format!(": already {}'s", names[side])),
                Found::Opponent => (Tone::Quiet, format!(": already {}'s", names[side.other()])),
            };
            let coin = narrate::coin(side);
            let who = names[side];
            tone.about(side, format!("{coin}. {who} rolls {spot}{outcome}."))
        }
        Event::Erased { side, spot, left } => {
            let who = names[side];
            let rival = names[side.other()];
            let left = narrate::count(left, "eraser");
            Tone::Plain.about(side, format!("{who} erases {rival} from spot {spot} ({left} left)."))
        }
        Event::Passed { side, spot } => {
            Tone::Quiet.about(side, format!("{} passes on spot {spot}.", names[side]))
        }
        Event::RoundScored { round, held, .. } => {
            let text = match held.leader() {
                Some(side) => {
                    let who = names[side];
                    let won = held[side];
                    let lost = held[side.other()];
                    format!("Round {round} to {who}, {won}-{lost}: +{ROUND_WIN}.")
                }
                None => {
                    format!("Round {round} is tied, {}: +{ROUND_TIE} each.", narrate::pair(held))
                }
            };
            Tone::Headline.about(held.leader(), text)
        }
        _ => return None,
    })
}

fn findings(tally: &Tally, games: u64) -> Findings {
    let turns = tally.spread.mean();
    let rounds = tally.rounds as f64 / games as f64;
    let level = 100.0 * tally.level as f64 / games as f64;
    Findings {
        means: vec![("mean_turns", turns), ("mean_rounds", rounds)],
        counts: vec![("level_at_ten", tally.level)],
        words: format!(
            "Both reach 10 together in {level:.2}% of games\n\n\
             Turns a game (mean {turns:.2}, in {rounds:.2} rounds)"
        ),
    }
}
