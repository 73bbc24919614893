//! Name Chain.

mod computer;
pub(crate) mod daily;

use super::playable::{Facts, Measure, Playable, RuleSet, each};
use crate::{
    play::{
        Names,
        narrate::{self, Sentence, Tone},
        tally::{Findings, Tally},
    },
    rules::{
        Event, Game, Input, Rules, Side,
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
    start: |size, _| Game::chain(size.get()),
    has_leaderboard: false,
    flows: true,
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

    /// Saying who is one spot from a chain would point at that spot.
    fn outlook(&self, _: Names<'_>) -> Option<String> {
        None
    }

    fn situation(&self, _: Side) -> String {
        format!("row {}", self.rolled_row().unwrap_or(0) + 1)
    }

    fn question(&self) -> Option<String> {
        let columns = narrate::either(self.options().map(|spot| spot.column + 1));
        Some(format!("in row {}, take spot {columns}", self.rolled_row()? + 1))
    }

    fn objection(&self, number: u32, names: Names<'_>) -> Option<String> {
        let (board, row) = (self.grid(), self.rolled_row()?);
        let spot = board.row(row).find(|spot| u32::from(spot.column) + 1 == number);
        let fault = match spot {
            Some(spot) => format!("Spot {number} is {}'s", names[board.owner(spot)?]),
            None => format!("There is no spot {number}"),
        };
        Some(format!(
            "{fault}: take {}.",
            narrate::either(self.options().map(|spot| spot.column + 1))
        ))
    }

    /// Each row as a picture for the eye, and then in words for the ear.
    fn standing(&self, names: Names<'_>) -> Vec<String> {
        let board = self.grid();
        let describe = |row: u8| {
            let marks = board
                .row(row)
                .map(|spot| board.owner(spot).map_or(". ", |side| ["x ", "o "][side as usize]));
            let picture = " ".repeat(row.into()) + &marks.collect::<String>();
            let held = |side| {
                let own = board.row(row).filter(|&spot| board.owner(spot) == Some(side));
                let columns: Vec<String> = own.map(|spot| (spot.column + 1).to_string()).collect();
                (!columns.is_empty()).then(|| format!("{} {}", names[side], columns.join(", ")))
            };
            let words: Vec<String> = Side::BOTH.into_iter().filter_map(held).collect();
            let words = if words.is_empty() { "empty".to_owned() } else { words.join("; ") };
            format!(
                "Row {}: {picture:width$} {words}",
                row + 1,
                width = 3 * usize::from(board.rows())
            )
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

/// A roll's sentence also tells of its coin.
fn sentence(event: Event, names: Names<'_>) -> Option<Sentence> {
    Some(match event {
        Event::RowRolled { side, row, empty } => {
            let outcome = match empty {
                0 => ": that row is full",
                1 => ": one spot is left",
                _ => "",
            };
            Tone::Quiet.about(
                side,
                format!("{}. {} rolls {row}{outcome}.", narrate::coin(side), names[side]),
            )
        }
        Event::Written { side, row, column } => {
            Tone::Plain.about(side, format!("{} takes row {row}, spot {column}.", names[side]))
        }
        Event::Chained { side, round, .. } => Tone::Headline.about(
            side,
            format!("Round {round} to {}, {}: +{ROUND_WIN}.", names[side], goal(side)),
        ),
        _ => return None,
    })
}

fn findings(tally: &Tally, games: u64) -> Findings {
    let (turns, rounds) = (tally.spread.mean(), tally.rounds as f64 / games as f64);
    Findings {
        means: vec![("mean_turns", turns), ("mean_rounds", rounds)],
        counts: Vec::new(),
        words: format!("\nTurns a game (mean {turns:.2}, in {rounds:.2} rounds)"),
    }
}
