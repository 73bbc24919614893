//! Name Chain.

pub(crate) mod coach;
mod computer;
pub(crate) mod daily;
pub(crate) mod lessons;
pub(crate) mod puzzle;
pub(crate) mod run;

use self::coach::Explanation;
use super::playable::{Facts, Measure, Playable, RuleSet};
use crate::{
    play::{
        Names,
        narrate::{self, Sentence, Tone, each},
        tally::{Findings, Tally},
    },
    rules::{
        Event, Input, Position, Rules, Side,
        chain::Chain,
        race::{FORFEIT, ROUND_WIN},
    },
};

pub(super) const FACTS: Facts = Facts {
    title: "Name Chain",
    short_titles: ["Chain", "Chain"],
    blurb: "Pick your spots, and join your two edges.",
    instructions: include_str!("../../../../assets/rules/chain.txt"),
    rule_sets: &[RuleSet {
        rules: Rules::Classic,
        has_decisions: true,
        about: "The die picks the row, and you pick the spot.",
        instructions: "",
    }],
    measure: Some(Measure::Side),
    forfeit: FORFEIT,
    levels: [
        "It takes the spot nearest the centre of the row.",
        "It builds its own shortest chain, but never blocks yours.",
    ],
    sentence,
    findings,
};

/// The two edges that a side has to join.
pub(crate) const fn goal(side: Side) -> &'static str {
    match side {
        Side::First => "top to bottom",
        Side::Second => "left to right",
    }
}

impl Playable for Chain {
    fn easy_choice(&self, _: Side) -> Option<Input> {
        computer::easy(self.grid(), self.rolled_row()?).map(Input::from)
    }

    fn normal_choice(&self, side: Side) -> Option<Input> {
        computer::normal(self.grid(), self.rolled_row()?, side).map(Input::from)
    }

    /// Name Chain has no outlook: saying who is one spot from a chain would point at that spot.
    fn outlook(&self, _: Names<'_>) -> Option<String> {
        None
    }

    fn situation(&self, _: Side) -> String {
        format!("row {}", self.rolled_row().unwrap_or(0) + 1)
    }

    /// Shows each row as a picture, and then in words for a screen reader.
    fn standing(&self, names: Names<'_>) -> Vec<String> {
        let board = self.grid();
        let describe = |row: u8| {
            let mark = |spot| match board.owner(spot) {
                Some(Side::First) => "x ",
                Some(Side::Second) => "o ",
                None => ". ",
            };
            let marks: String = board.row(row).map(mark).collect();
            let picture = " ".repeat(row.into()) + &marks;
            let held = |side| {
                let own = board.row(row).filter(|&spot| board.owner(spot) == Some(side));
                let columns: Vec<String> = own.map(|spot| (spot.column + 1).to_string()).collect();
                (!columns.is_empty()).then(|| format!("{} {}", names[side], columns.join(", ")))
            };
            let words: Vec<String> = Side::BOTH.into_iter().filter_map(held).collect();
            let words = if words.is_empty() { "empty".to_owned() } else { words.join("; ") };
            let width = 3 * usize::from(board.rows());
            format!("Row {}: {picture:width$} {words}", row + 1)
        };
        let legend = each(names, |side| format!("({}) {}", ["x", "o"][side as usize], goal(side)));
        let mut lines = vec![format!("Board: {legend}")];
        lines.extend((0..board.rows()).map(describe));
        lines
    }

    fn tally(&self, coins: usize, tally: &mut Tally) {
        tally.spread.add(coins, 1);
        tally.rounds += u64::from(self.round());
    }
}

pub(super) fn explain(chain: &Chain, chosen: Option<Input>) -> Option<Explanation> {
    let chosen = chain.options().find(|&spot| Some(spot.into()) == chosen);
    Explanation::of(chain.grid(), chain.mover()?, chain.rolled_row()?, chosen)
}

/// The awaited choices in words, since they are too many to list with a key each.
pub(super) fn question(chain: &Chain) -> Option<String> {
    let columns = narrate::either(chain.options().map(|spot| spot.column + 1));
    Some(format!("in row {}, take spot {columns}", chain.rolled_row()? + 1))
}

pub(super) fn objection(chain: &Chain, number: u32, names: Names<'_>) -> Option<String> {
    let board = chain.grid();
    let row = chain.rolled_row()?;
    let spot = board.row(row).find(|spot| u32::from(spot.column) + 1 == number);
    let reason = match spot {
        Some(spot) => format!("Spot {number} is {}'s", names[board.owner(spot)?]),
        None => format!("There is no spot {number}"),
    };
    let columns = narrate::either(chain.options().map(|spot| spot.column + 1));
    Some(format!("{reason}: take {columns}."))
}

/// A roll's sentence also tells of its coin.
fn sentence(event: Event, names: Names<'_>) -> Option<Sentence> {
    Some(match event {
        Event::RowRolled { side, row, empty } => {
            let outcome = match empty {
                0 => ": that row is full",
                1 => ": one spot is left",
                _ => "",
            };
            let coin = narrate::coin(side);
            Tone::Quiet.about(side, format!("{coin}. {} rolls {row}{outcome}.", names[side]))
        }
        Event::Written { side, row, column } => {
            Tone::Plain.about(side, format!("{} takes row {row}, spot {column}.", names[side]))
        }
        Event::Chained { side, round, .. } => {
            let text = format!("Round {round} to {}, {}: +{ROUND_WIN}.", names[side], goal(side));
            Tone::Headline.about(side, text)
        }
        _ => return None,
    })
}

fn findings(tally: &Tally, games: u64) -> Findings {
    let turns = tally.spread.mean();
    let rounds = tally.rounds as f64 / games as f64;
    Findings {
        means: vec![("mean_turns", turns), ("mean_rounds", rounds)],
        counts: Vec::new(),
        words: format!("\nTurns a game (mean {turns:.2}, in {rounds:.2} rounds)"),
    }
}
