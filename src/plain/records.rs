//! Statistics and stored games, in sentences rather than columns.

use super::{console::Console, failure::Failure};
use crate::{
    play::{PlayerName, narrate},
    service::Service,
};

/// How many games the history lists. `namerace games` lists the rest.
const LISTED: usize = 10;

pub(super) fn statistics(console: &mut Console<'_>, service: &Service) -> Result<(), Failure> {
    let (careers, _) = service.statistics()?;
    if careers.is_empty() {
        console.say("No finished games yet.")?;
    }
    for career in careers {
        let [name, played, won, rate, accuracy, grade] = career.summary();
        let skill =
            if accuracy.is_empty() { accuracy } else { format!(" Accuracy {accuracy}: {grade}.") };
        console.say(format_args!("{name}: won {won} of {played}, {rate}.{skill}"))?;
    }
    Ok(())
}

/// Lists one player's latest games, or everyone's. Returns whether there are any.
pub(super) fn history(
    console: &mut Console<'_>,
    service: &Service,
    player: Option<&PlayerName>,
) -> Result<bool, Failure> {
    let games = service.games(player, 0, LISTED)?.rows;
    if games.is_empty() {
        console.say("No games yet.")?;
    }
    for game in &games {
        let names = game.setup.names();
        let title = game.setup.variant.describe();
        let result =
            game.winner.map_or("unfinished".to_owned(), |side| format!("won by {}", names[side]));
        let players = names.0.join(" against ");
        let points = narrate::pair(game.points);
        console.say(format_args!(
            "Game {}, {}: {title}; {players}, {points}, {result}",
            game.id, game.day
        ))?;
    }
    Ok(!games.is_empty())
}
