//! `odds`.

use super::{args, output};
use crate::{
    odds::{Odds, chain::round_and_swings},
    plain::Failure,
    rules::{
        BySide, Game, Rules, Side, State,
        chain::Chain,
        diceicles::{self, Diceicles},
        hex::Board,
        race::{ERASERS, Race},
    },
};

pub(super) fn run(request: args::Odds) -> Result<(), Failure> {
    let (game, position, who): (Game, _, _) = match request {
        args::Odds::Race { board, held, erasers, position } => {
            let spots = board.spots.unwrap_or_default();
            let rules = position.rules.rules;
            if erasers.is_some_and(|left| left.0.iter().any(|&left| left > ERASERS)) {
                return Err(Failure::usage(format_args!("a player has at most {ERASERS} erasers")));
            }
            output::ignored(
                erasers.is_some() && rules != Rules::Tactics,
                "--erasers",
                "under Tactics",
            );
            let start = Race::new(spots, rules).map_err(Failure::usage)?;
            let race = start.at(position.points, held, erasers.unwrap_or(BySide([ERASERS; 2])));
            let too_many =
                || Failure::usage(format_args!("more spots are held than the {spots} there are"));
            (race.ok_or_else(too_many)?.into(), position, "The first player")
        }
        args::Odds::Chain { empty, board, length, points, format } => {
            let empty = Board::new(empty.side.unwrap_or_default().get()).map_err(Failure::usage)?;
            let rounds = length.rounds.unwrap_or_default();
            return chain(Chain::at(board.unwrap_or(empty), points, rounds), &format);
        }
        args::Odds::Diceicles { turns, position } => {
            let rules = position.rules.rules;
            let totals = position.points;
            let highest = diceicles::highest_total(rules);
            if totals.0.iter().any(|&total| total > highest) {
                return Err(Failure::usage(format_args!(
                    "no game reaches a total above {highest}"
                )));
            }
            (Diceicles::at(rules, turns, totals).into(), position, "Whoever throws first")
        }
    };
    let odds = Odds::of(&game);
    if position.format.json {
        return output::json(&serde_json::json!({ "win": odds.win }));
    }
    let play =
        if game.rules() == Rules::Tactics { ", with perfect play on both sides" } else { "" };
    let percent = odds.percent(Side::First);
    let exact = odds.win;
    output::line(format_args!("{who} wins {percent} of the time ({exact:.12}){play}."))?;
    if matches!(game.0, State::Diceicles(_)) && game.rules() == Rules::Tactics {
        output::line(
            "A coin picks who throws first, so the game as a whole is fair to both players.",
        )?;
    }
    Ok(())
}

fn chain(position: Chain, format: &args::Json) -> Result<(), Failure> {
    let board = position.grid();
    let odds = Odds::of(&position.into());
    let (round, swings) = round_and_swings(board);
    let rows: Vec<&[Option<f64>]> = swings.chunks(board.rows().into()).collect();
    if format.json {
        return output::json(
            &serde_json::json!({ "win": odds.win, "round": round, "swing": rows }),
        );
    }
    let percent = odds.percent(Side::First);
    let exact = odds.win;
    let text = format!(
        "The first player wins {percent} of the time ({exact:.12}), with perfect play on both sides.\n\
         Their chance of this round is {round:.12}. What each spot adds to its taker's, in percent:"
    );
    output::line(format_args!("{text}\n{}", crate::play::narrate::swings(board, &swings)))
}
