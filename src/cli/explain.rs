//! `explain`.

use clap::{Args, ValueEnum};

use super::output;
use crate::{
    plain::Failure,
    play::{
        Keyword,
        games::chain::coach::{self, Explanation, Reason},
        narrate,
    },
    rules::{
        BySide, Side,
        hex::{Board, Spot},
    },
};

#[derive(Debug, Args)]
pub(super) struct Explain {
    /// Rows like x.../.o../..../.... with x joining top to bottom and o left to right
    #[arg(long, value_name = "ROWS")]
    board: Board,
    /// Whose turn it is
    #[arg(long, ignore_case = true)]
    mover: Mover,
    /// The rolled row, from 1
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    row: String,
    /// The chosen spot in that row, from 1
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    spot: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Mover {
    X,
    O,
}

pub(super) fn run(request: &Explain) -> Result<(), Failure> {
    let board = request.board;
    let mover = match request.mover {
        Mover::X => Side::First,
        Mover::O => Side::Second,
    };
    if board.joined().is_some() {
        return Err(Failure::usage("that board has a finished chain; give one still in play"));
    }
    let row = place("--row", &request.row, board)?;
    let spot = Spot { row, column: place("--spot", &request.spot, board)? };
    let explanation =
        Explanation::of(board, mover, row, Some(spot)).ok_or_else(|| taken(board, spot))?;

    let names = coach::to_mover(BySide(["your rival"; 2]), mover);
    let is_best = explanation.cost == 0.0;
    let text = if is_best { explanation.advice(names) } else { explanation.sentence(names) };
    if request.json {
        let reason = if is_best { Reason::Best } else { explanation.reason };
        return output::json(&serde_json::json!({
            "best": explanation.best.spot.column + 1,
            "cost": explanation.cost,
            "reason": reason.word(),
            "text": text,
        }));
    }
    let mut lines = vec![text];
    if explanation.reason != Reason::Best {
        lines.push(explanation.figures());
    }
    lines.extend(explanation.route_in_words(names));
    output::line(lines.join("\n"))
}

/// Reads a row or a column, counted from 1, and returns it counted from 0. What is allowed depends
/// on the board, so clap cannot check it.
fn place(flag: &str, text: &str, board: Board) -> Result<u8, Failure> {
    let rows = board.rows();
    match text.trim().parse::<u8>() {
        Ok(number) if (1..=rows).contains(&number) => Ok(number - 1),
        _ => Err(Failure::usage(format_args!(
            "{flag} must be a whole number from 1 to {rows} on that board"
        ))),
    }
}

fn taken(board: Board, spot: Spot) -> Failure {
    let row = spot.row + 1;
    let open: Vec<u8> = board.empty_in(spot.row).map(|spot| spot.column + 1).collect();
    if open.is_empty() {
        return Failure::usage(format_args!("row {row} is full; give a row with an empty spot"));
    }
    let column = spot.column + 1;
    let open = narrate::either(open);
    Failure::usage(format_args!("spot {column} of row {row} is taken; give spot {open}"))
}
