//! `simulate`.

use std::fmt::Write as _;

use serde::Serialize;

use super::{args::Simulate, output, progress::Progress};
use crate::{
    plain::Failure,
    play::{
        GameKind, Keyword, Seed, Variant, narrate,
        simulate::{Simulation, confidence},
        tally::{Histogram, Tally},
    },
    rules::{Game, Input, Rules, Side},
};

const HISTOGRAM_ROWS: usize = 16;
const BAR_WIDTH: u64 = 44;

pub(super) fn run(request: &Simulate) -> Result<(), Failure> {
    let kind = request.game;
    let rules = request.rules.rules;
    let size = request.board.for_game(kind).unwrap_or_default();
    let rounds = request.length.for_game(kind).unwrap_or_default();
    let variant = Variant::new(kind, rules, size, rounds);
    output::ignored(variant.rules != rules, "--rules", "in a game that has them");
    output::ignored(
        request.levels.is_some() && !variant.has_decisions(),
        "--levels",
        "under Tactics or in Name Chain",
    );
    let simulation = Simulation {
        start: variant.start().map_err(Failure::usage)?,
        levels: request.levels.unwrap_or_default(),
        seed: Seed::given_or_fresh(request.seed).value,
        games: request.games,
    };
    if request.each {
        return simulation
            .each(|inputs, game, text| describe_game(variant, inputs, game, text), output::bytes);
    }
    let tally = tally_with_progress(&simulation);
    if !request.format.json {
        return output::bytes(report(variant, &simulation, &tally).as_bytes());
    }

    let mut json = serde_json::json!({
        "games": simulation.games,
        "wins": tally.wins.0,
        "seed": simulation.seed,
    });
    let findings = (kind.facts().findings)(&tally, simulation.games);
    for (field, mean) in findings.means {
        json[field] = mean.into();
    }
    for (field, count) in findings.counts {
        json[field] = count.into();
    }
    output::json(&json)
}

fn tally_with_progress(simulation: &Simulation) -> Tally {
    let progress = Progress::new("");
    simulation.tally(|games| progress.advance(games, simulation.games))
}

fn describe_game(variant: Variant, inputs: &[Input], game: &Game, text: &mut Vec<u8>) {
    #[derive(Serialize)]
    struct Line {
        draws: Vec<u8>,
        points: [u16; 2],
        winner: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        decisions: Option<Vec<serde_json::Value>>,
    }

    let mut draws = Vec::with_capacity(inputs.len());
    let mut decisions = Vec::new();
    for &input in inputs {
        match input {
            Input::Coin(side) => draws.push(side.number()),
            Input::Die(face) => draws.push(face),
            Input::Choice(_) => decisions.push((input.decision_code() == Some(1)).into()),
            Input::Column(column) => decisions.push(column.into()),
            Input::GiveUp(_) => {}
        }
    }
    let line = Line {
        draws,
        points: game.regular_points().0,
        winner: game.winner().map(Side::number),
        decisions: variant.has_decisions().then_some(decisions),
    };
    // Writing to memory cannot fail.
    let _ = serde_json::to_writer(&mut *text, &line);
    text.push(b'\n');
}

fn report(variant: Variant, simulation: &Simulation, tally: &Tally) -> String {
    let win_rate = |wins: u64| {
        let share = 100.0 * wins as f64 / simulation.games as f64;
        let (low, high) = confidence(wins, simulation.games);
        format!("{share:.2}% (95% confidence interval {:.2}% to {:.2}%)", 100.0 * low, 100.0 * high)
    };
    let games = narrate::count(simulation.games, "game");
    let mut lines = vec![format!("{}: {games}, seed {}\n", variant.describe(), simulation.seed)];
    for (side, seat) in Side::BOTH.into_iter().zip(["First", "Second"]) {
        let level = if variant.has_decisions() {
            format!(" ({})", simulation.levels[side].word())
        } else {
            String::new()
        };
        lines.push(format!("{seat} player{level} wins {}", win_rate(tally.wins[side])));
    }
    if variant.kind == GameKind::Diceicles && variant.rules == Rules::Tactics {
        lines.push("A coin picks which of them throws first in every round".to_owned());
        lines.push(format!("Whoever throws first wins {}", win_rate(tally.first_thrower_wins)));
    }
    lines.push((variant.kind.facts().findings)(tally, simulation.games).words);
    lines.join("\n") + "\n" + &bars(&tally.spread)
}

/// Draws a histogram. Its rows cover equal ranges, except that the last takes in the long tail.
fn bars(histogram: &Histogram) -> String {
    let least = histogram.quantile(0.0);
    let most = histogram.quantile(0.999);
    let width = (most - least + 1).div_ceil(HISTOGRAM_ROWS);
    let end = histogram.0.len();
    let mut rows = Vec::new();
    for from in (least..=most).step_by(width) {
        let is_last = from + width > most;
        let until = if is_last { end } else { from + width };
        let count: u64 = histogram.0[from..until].iter().sum();
        rows.push((from, until - 1, count));
    }
    let tallest = rows.iter().map(|&(_, _, count)| count).max().unwrap_or(1);
    let mut text = String::new();
    for (from, to, count) in rows {
        let range = if from == to { from.to_string() } else { format!("{from}-{to}") };
        let percent = 100.0 * count as f64 / histogram.total() as f64;
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(tallest) as usize);
        let row = format!("{range:>12} {percent:6.2}% {bar}");
        // Writing to memory cannot fail.
        let _ = writeln!(text, "{}", row.trim_end());
    }
    text
}
