//! DICEICLES.

mod outlook;
mod scorecard;

pub(crate) use scorecard::Scorecard;

use super::playable::{Facts, Playable, RuleSet};
use crate::{
    play::{
        Names,
        narrate::{self, Sentence, Tone, each},
        tally::{Findings, Tally},
    },
    rules::{
        BySide, Choice, Event, Input, Position, Rules, Side, Throw,
        diceicles::{Diceicles, ROUNDS},
    },
};

pub(super) const FACTS: Facts = Facts {
    title: "DICEICLES",
    short_titles: ["DICEICLES", "Dice"],
    blurb: "Five rounds of two dice, and a leaderboard.",
    instructions: include_str!("../../../../assets/rules/diceicles.txt"),
    rule_sets: &[
        RuleSet::PURE_LUCK,
        RuleSet {
            rules: Rules::Tactics,
            has_decisions: true,
            about: "Thin ice: bank an even throw, or risk it on another.",
            instructions: include_str!("../../../../assets/rules/thin-ice.txt"),
        },
    ],
    measure: None,
    forfeit: 0,
    levels: ["It always throws again.", "It throws again unless banking would put it ahead."],
    sentence,
    findings,
};

impl Playable for Diceicles {
    fn easy_choice(&self, _: Side) -> Option<Input> {
        Some(Input::Choice(Choice::Throw))
    }

    fn normal_choice(&self, side: Side) -> Option<Input> {
        let would_lead = self.totals()[side] + self.pot() > self.totals()[side.other()];
        Some(Input::Choice(if would_lead { Choice::Bank } else { Choice::Throw }))
    }

    fn outlook(&self, names: Names<'_>) -> Option<String> {
        outlook::of(self, names)
    }

    fn situation(&self, side: Side) -> String {
        let totals = BySide([self.totals()[side], self.totals()[side.other()]]);
        format!("pot {} at {}", self.pot(), narrate::pair(totals))
    }

    fn standing(&self, names: Names<'_>) -> Vec<String> {
        let face = |side| if self.winner() == Some(side) { self.sudden_death() } else { 0 };
        let totals = each(names, |side| narrate::score(self.totals()[side].into(), face(side)));
        vec![format!("Totals: {totals}")]
    }

    fn scoring(&self, _: Names<'_>) -> Vec<String> {
        if self.winner().is_some() {
            return Vec::new();
        }
        let round = self.round();
        let pot = self.pot();
        let now = if round > ROUNDS {
            "Now: Sudden Death".to_owned()
        } else if pot == 0 {
            format!("Now: round {round} of {ROUNDS}")
        } else {
            format!("Now: round {round} of {ROUNDS}, pot {pot}")
        };
        vec![now]
    }

    fn tally(&self, _: usize, tally: &mut Tally) {
        for total in self.totals().0 {
            tally.spread.add(total.into(), 1);
        }
        tally.level += u64::from(self.sudden_death() > 0);
        tally.first_thrower_wins += u64::from(self.winner() == Some(self.leader()));
    }
}

fn sentence(event: Event, names: Names<'_>) -> Option<Sentence> {
    use Tone::{Headline, Plain, Quiet};
    let tell =
        |tone: Tone, side: Side, text: String| tone.about(side, names[side].to_owned() + &text);
    Some(match event {
        Event::Leads { side } => {
            let coin = narrate::coin(side);
            let who = names[side];
            Plain.about(side, format!("{coin}. {who} throws first in every round."))
        }
        Event::Landed { side, nth: 3, face } => {
            tell(Quiet, side, format!("'s third die is {face}."))
        }
        Event::Landed { side, face, .. } => tell(Quiet, side, format!(" rolls {face}.")),
        Event::Thrown { side, throw } => {
            Plain.about(side, format!("{}: {}.", working(throw), throw.worth()))
        }
        Event::Potted { side, pot } => tell(Plain, side, format!("'s pot holds {pot}.")),
        Event::Risked { side, pot } => tell(Plain, side, format!(" throws again, risking {pot}.")),
        Event::Banked { side, pot } => tell(Plain, side, format!(" banks {pot}.")),
        Event::Cracked { side, pot } => {
            Plain.about(side, format!("The ice cracks! {} loses the pot of {pot}.", names[side]))
        }
        Event::TurnScored { side, round, worth, before, .. } => {
            let who = names[side];
            let total = running_total(before, worth);
            Headline.about(side, format!("Round {round}, {who}: {total}."))
        }
        Event::SuddenDeath => {
            Headline.about(None, "Level after five rounds: Sudden Death!".to_owned())
        }
        Event::Duelled { side, face } => {
            Plain.about(side, format!("Sudden Death: {} rolls {face}.", names[side]))
        }
        Event::DuelTied { face } => Plain.about(None, format!("Both rolled {face}. Again!")),
        _ => return None,
    })
}

fn findings(tally: &Tally, games: u64) -> Findings {
    let mean = tally.spread.mean();
    let level = 100.0 * tally.level as f64 / games as f64;
    Findings {
        means: vec![("mean_total", mean)],
        counts: vec![
            ("sudden_deaths", tally.level),
            ("first_thrower_wins", tally.first_thrower_wins),
        ],
        words: format!(
            "Sudden Death is needed in {level:.2}% of games\n\nFive-round totals (mean {mean:.2})"
        ),
    }
}

/// The scoring as far as the dice go, such as "4 + 4 = 8, even +10, double +3".
pub(crate) fn working(throw: Throw) -> String {
    let (first, second, third) = match *throw.dice() {
        [] => return String::new(),
        [first] => return format!("{first} + ?"),
        [first, second, ref third @ ..] => (first, second, third.first()),
    };
    let bonus = if throw.is_even() {
        format!("even +{}", Throw::EVEN_BONUS)
    } else {
        format!("odd -{}", Throw::ODD_PENALTY)
    };
    let double = match third {
        Some(third) => format!(", double +{third}"),
        None if first == second => ", double +?".to_owned(),
        None => String::new(),
    };
    format!("{first} + {second} = {}, {bonus}{double}", throw.sum())
}

/// A turn's effect on a total, such as "20 + 21 = 41". The text says so if the floor at 0 applies.
pub(crate) fn running_total(before: u16, worth: i16) -> String {
    let sign = if worth < 0 { '-' } else { '+' };
    let sum = format!("{before} {sign} {}", worth.unsigned_abs());
    match before.checked_add_signed(worth) {
        Some(total) => format!("{sum} = {total}"),
        None => format!("{sum} stops at the floor, 0"),
    }
}
