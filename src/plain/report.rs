//! What plain mode says about a game.

use std::io;

use super::{console::Console, failure::Failure};
use crate::{
    data::{Ranked, Standing},
    play::{
        Decision, Finish, Keyword, Names, Session, Setup, Story, Variant,
        narrate::{self, each},
        skill::Skill,
    },
    rules::{BySide, Rules, Side},
    service::Service,
};

const WIDTH: usize = 78;

pub(super) fn heading(console: &mut Console<'_>, setup: &Setup) -> io::Result<()> {
    let [first, second] = setup.names().0;
    let level = setup.computer_level().map(|level| format!(" ({})", level.word()));
    let level = level.unwrap_or_default();
    console.say(format_args!("{}: {first} against {second}{level}\n", setup.variant.describe()))
}

pub(super) fn introduction(console: &mut Console<'_>, setup: &Setup) -> io::Result<()> {
    heading(console, setup)?;
    rules(console, setup.variant)
}

pub(super) fn rules(console: &mut Console<'_>, variant: Variant) -> io::Result<()> {
    for paragraph in variant.instructions().lines() {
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

pub(super) fn ending(
    console: &mut Console<'_>,
    session: &Session,
    story: &Story,
    seed: Option<u64>,
) -> io::Result<()> {
    let names = session.setup().names();
    if session.finish() == Finish::PlayedOut {
        console.say(narrate::PLAYED_OUT)?;
    }
    if let Some(comeback) = story.comeback(names) {
        console.say(comeback)?;
    }
    if let Some(swing) = story.biggest_swing(names) {
        console.say(format_args!("Biggest swing: {swing}"))?;
    }
    if let Some(seed) = seed {
        console.say(format_args!("Seed: {seed}"))?;
    }
    if story.decisions.is_empty() {
        return Ok(());
    }
    console.say("\nReview")?;
    console.say(format_args!(
        "  A cost is the {} that a choice gave away.",
        session.kind().unit_of_cost()
    ))?;
    let worst = story.worst();
    for decision in &story.decisions {
        let name = names[decision.side];
        let (choice, _) = narrate::choice(decision.choice);
        let round = decision.round;
        let situation = &decision.situation;
        let verdict = decision.verdict();
        let mark = if worst.contains(&decision.step) { " (among the worst)" } else { "" };
        console
            .say(format_args!("  Round {round}, {name}, {situation}: {choice}, {verdict}{mark}"))?;
        if decision.cost > 0.0 && session.setup().person(decision.side).is_some() {
            explain(console, session, decision, worst.contains(&decision.step))?;
        }
    }
    if !story.has_balance() {
        return Ok(());
    }
    let given = story.given_away();
    let given = each(names, |side| format!("{:.1}%", 100.0 * given[side]));
    console.say(format_args!("  Given away: {given}, of the whole game"))?;
    console.say(format_args!("  For {}: {}", names[Side::First], story.account()))?;
    console.say(format_args!("  {}", story.moral(names)))
}

/// Says why a decision was a mistake, in a game that has a coach. Routes take long to read out, so
/// only the worst mistakes get theirs.
fn explain(
    console: &mut Console<'_>,
    session: &Session,
    decision: &Decision,
    is_among_worst: bool,
) -> io::Result<()> {
    let position = session.history().position(decision.step);
    let Some(explanation) = position.explain(Some(decision.choice)) else { return Ok(()) };
    let names = session.setup().names();
    console.say(format_args!("    {}", explanation.sentence(names)))?;
    if is_among_worst && let Some(route) = explanation.route_in_words(names) {
        console.say(format_args!("    {route}"))?;
    }
    Ok(())
}

/// Gives each person's accuracy, and given their `earlier` games, how their overall accuracy stands
/// against the computer's level.
pub(super) fn accuracy(
    console: &mut Console<'_>,
    session: &Session,
    story: &Story,
    earlier: Option<BySide<Skill>>,
) -> io::Result<()> {
    for side in Side::BOTH {
        let Some(assessment) = story.assess(session, side, earlier.unwrap_or_default()[side])
        else {
            continue;
        };
        let name = session.setup().names()[side];
        let scale = "Choosing at random scores 0, and perfect play 100.";
        console.say(format_args!("  {name}: {}. {scale}", assessment.words()))?;
        let Some(level) = session.setup().computer_level().filter(|_| earlier.is_some()) else {
            continue;
        };
        console.say(format_args!("  {}", assessment.progress(level)))?;
        if let Some(next) = level.harder().filter(|_| assessment.overall.passes(level)) {
            console.say(format_args!("For a harder game, play the {} level.", next.word()))?;
        }
    }
    Ok(())
}

pub(super) fn series(
    console: &mut Console<'_>,
    names: Names<'_>,
    wins: BySide<u32>,
) -> io::Result<()> {
    if let Some(series) = narrate::series(names, wins) {
        console.say(series)?;
    }
    Ok(())
}

pub(super) fn leaders(console: &mut Console<'_>, service: &Service) -> Result<(), Failure> {
    for &rules in Rules::ALL {
        console.say(format_args!("Leaderboard, {}", rules.label()))?;
        let top = service.scores(rules, "", 0, 10)?.rows;
        ranking(console, &Standing { top, own: None })?;
    }
    Ok(())
}

fn ranking(console: &mut Console<'_>, standing: &Standing) -> io::Result<()> {
    if standing.top.is_empty() {
        console.say("  No scores yet.")?;
    }
    for entry @ Ranked { rank, score, .. } in standing.rows() {
        let points = narrate::score(score.total, score.sudden_death);
        let level = score.level.map(|level| format!(", against {}", level.word()));
        let level = level.unwrap_or_default();
        let mark = if standing.own.as_ref() == Some(entry) { " (new)" } else { "" };
        console.say(format_args!("  {rank}. {} {points}{level}{mark}", score.name))?;
    }
    Ok(())
}

pub(super) fn top_five(
    console: &mut Console<'_>,
    session: &Session,
    standing: &Standing,
) -> io::Result<()> {
    console.say(format_args!("\nTop 5, {}", session.game().rules().label()))?;
    ranking(console, standing)?;
    match session.unranked_because() {
        Some(reason) => console.say(format_args!("This game stays off the board: {reason}.")),
        None => Ok(()),
    }
}
