//! What plain mode says about a game.

use std::io;

use super::Console;
use crate::{
    odds::Odds,
    play::{Keyword, Names, Session, Setup, Story, narrate},
    rules::{
        Event, Game, Need, Rules, Side, State,
        diceicles::{Diceicles, ROUNDS},
        race::Race,
    },
    store::{Ranked, Standing},
};

const WIDTH: usize = 78;
/// A larger board is listed by owner rather than spot by spot.
const SMALL_BOARD: usize = 12;

pub(super) fn heading(console: &mut Console, setup: &Setup) -> io::Result<()> {
    let [first, second] = setup.names().0;
    let level = setup.computer_level().map(|level| format!(" ({})", level.word()));
    let level = level.unwrap_or_default();
    console.say(format_args!("{}: {first} against {second}{level}\n", setup.variant.describe()))
}

pub(super) fn introduction(console: &mut Console, setup: &Setup) -> io::Result<()> {
    heading(console, setup)?;
    for paragraph in setup.variant.instructions().lines() {
        match paragraph.strip_prefix("# ") {
            Some(heading) => console.say(format_args!("\n{heading}"))?,
            None => {
                let indent = if paragraph.starts_with("- ") { "  " } else { "" };
                let options = textwrap::Options::new(WIDTH).subsequent_indent(indent);
                console.say(textwrap::fill(paragraph, options))?;
            }
        }
    }
    console.say("")
}

/// Tells of one step, and of the standing if that ends a turn. `game` is the position after it.
pub(super) fn step(
    console: &mut Console,
    session: &Session,
    step: usize,
    game: &Game,
    show_odds: bool,
) -> io::Result<()> {
    let (names, events) = (session.setup().names(), session.events_of(step));
    // The roll's sentence tells of the coin too.
    for &event in events.iter().filter(|event| !matches!(event, Event::Flipped { .. })) {
        console.say(narrate::sentence(event, names).text)?;
    }
    let turn_is_over = match &game.0 {
        State::Race(_) => !matches!(game.need(), Need::Die(_)),
        State::Diceicles(_) => events.iter().any(|event| {
            matches!(event, Event::TurnScored { .. } | Event::Duelled { .. } | Event::Won { .. })
        }),
    };
    if turn_is_over { standing(console, game, names, show_odds) } else { Ok(()) }
}

pub(super) fn standing(
    console: &mut Console,
    game: &Game,
    names: Names<'_>,
    show_odds: bool,
) -> io::Result<()> {
    match &game.0 {
        State::Race(race) => race_standing(console, race, names)?,
        State::Diceicles(dice) => dice_standing(console, dice, names)?,
    }
    if show_odds && game.winner().is_none() && !game.is_bound_for_decision() {
        let odds = Odds::of(game);
        console.say(format_args!("  To win: {}", each(names, |side| odds.percent(side))))?;
    }
    console.say("")
}

fn race_standing(console: &mut Console, race: &Race, names: Names<'_>) -> io::Result<()> {
    let spots = || (1..).zip(race.board());
    if race.board().len() <= SMALL_BOARD {
        let spot = |(number, owner): (u16, &Option<Side>)| {
            format!("[{number} {}]", owner.map_or("empty", |side| names[side]))
        };
        console
            .say(format_args!("  Board: {}", spots().map(spot).collect::<Vec<_>>().join(" ")))?;
    } else {
        console.say("  Board:")?;
        for owner in [Some(Side::First), Some(Side::Second), None] {
            let held: Vec<u16> =
                spots().filter(|spot| *spot.1 == owner).map(|spot| spot.0).collect();
            let who = owner.map_or("empty", |side| names[side]);
            console.say(format_args!("    {who} ({}): {}", held.len(), ranges(&held)))?;
        }
    }
    console.say(format_args!("  Points: {}", each(names, |side| race.points()[side])))?;
    if race.rules() == Rules::Tactics {
        console.say(format_args!("  Erasers: {}", each(names, |side| race.erasers()[side])))?;
    }
    Ok(())
}

/// Such as "1-4, 7".
fn ranges(numbers: &[u16]) -> String {
    let range = |run: &[u16]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(u16::to_string).collect(),
    };
    let runs: Vec<String> = numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    if runs.is_empty() { "none".to_owned() } else { runs.join(", ") }
}

fn dice_standing(console: &mut Console, dice: &Diceicles, names: Names<'_>) -> io::Result<()> {
    let face = |side| if dice.winner() == Some(side) { dice.sudden_death() } else { 0 };
    let totals = each(names, |side| narrate::score(dice.totals()[side].into(), face(side)));
    console.say(format_args!("  Totals: {totals}"))?;
    match (dice.winner(), dice.round()) {
        (Some(_), _) => Ok(()),
        (None, round) if round > ROUNDS => console.say("  Now: Sudden Death"),
        (None, round) if dice.pot() > 0 => {
            console.say(format_args!("  Now: round {round} of {ROUNDS}, pot {}", dice.pot()))
        }
        (None, round) => console.say(format_args!("  Now: round {round} of {ROUNDS}")),
    }
}

fn each<T: std::fmt::Display>(names: Names<'_>, value: impl Fn(Side) -> T) -> String {
    Side::BOTH.map(|side| format!("{} {}", names[side], value(side))).join(", ")
}

pub(super) fn ending(console: &mut Console, session: &Session) -> io::Result<()> {
    let (story, names) = (Story::of(session), session.setup().names());
    if let Some(comeback) = story.comeback(names) {
        console.say(comeback)?;
    }
    if let Some(swing) = story.biggest_swing(names) {
        console.say(format_args!("Biggest swing: {swing}"))?;
    }
    console.say(format_args!("Seed: {}", session.record().seed.value))?;
    if story.decisions.is_empty() {
        return Ok(());
    }
    console.say("\nReview")?;
    let worst = story.worst();
    for decision in &story.decisions {
        let (name, choice) = (names[decision.side], narrate::choice(decision.choice).0);
        let (round, situation, verdict) = (decision.round, &decision.situation, decision.verdict());
        let mark = if worst.contains(&decision.step) { " (among the worst)" } else { "" };
        console
            .say(format_args!("  Round {round}, {name}, {situation}: {choice}, {verdict}{mark}"))?;
    }
    let given = story.given_away();
    let given = each(names, |side| format!("{:.1}%", 100.0 * given[side]));
    console.say(format_args!("  Given away: {given}"))?;
    console.say(format_args!("  For {}: {}", names[Side::First], story.account()))
}

pub(super) fn top_five(
    console: &mut Console,
    session: &Session,
    standing: &Standing,
) -> io::Result<()> {
    console.say(format_args!("\nTop 5, {}", session.game().rules().label()))?;
    if standing.top.is_empty() {
        console.say("  No scores yet.")?;
    }
    for entry @ Ranked { rank, score, .. } in standing.rows() {
        let points = narrate::score(score.total, score.sudden_death);
        let level = score.level.map(|level| format!(", against {}", level.word()));
        let mark = if standing.own.as_ref() == Some(entry) { " (new)" } else { "" };
        let level = level.unwrap_or_default();
        console.say(format_args!("  {rank}. {} {points}{level}{mark}", score.name))?;
    }
    match session.unranked_because() {
        Some(reason) => console.say(format_args!("This game stays off the board: {reason}.")),
        None => Ok(()),
    }
}
