//! A game on a server, for a player or a watcher.

use super::{
    Console, Failure,
    answers::{self, Answer},
    console::word,
    report,
};
use crate::{
    play::games::each,
    service::{
        Service,
        hall::{Move, TableView},
    },
};

/// Follows the game that this connection is at, to its end. False if they leave it first.
pub(super) fn run(
    console: &mut Console<'_>,
    service: &Service,
    show_odds: bool,
) -> Result<bool, Failure> {
    let look = || {
        service.table().ok_or_else(|| Failure::refused("that game has been played on elsewhere"))
    };
    let first = look()?;
    let mut told = if first.is_fresh { 0 } else { first.session.history().len() };
    report::introduction(console, first.session.setup())?;
    if !first.is_fresh {
        console.say(format_args!("Going on with game {}.", first.id))?;
        report::standing(console, first.session.game(), first.session.setup().names(), show_odds)?;
    }
    let (mut remarks, mut waited_at) = (Vec::new(), None);
    loop {
        let view = look()?;
        let (session, head) = (&view.session, view.session.history().len());
        for (step, game) in session.history().positions().skip(1).enumerate().skip(told) {
            report::step(console, session, step, &game, show_odds)?;
        }
        told = head;
        let Some(awaited) = session.awaited() else { return finish(console, &view).map(|()| true) };
        let before = std::mem::replace(&mut remarks, view.remarks());
        for remark in remarks.iter().filter(|remark| !before.contains(remark)) {
            console.say(crate::play::narrate::capitalised(remark))?;
        }
        let stays = if view.seat == Some(awaited) {
            take_turn(console, service, &view, show_odds)?
        } else {
            if waited_at.replace(head) != Some(head) {
                console.say(format_args!("Waiting for {}.", session.setup().names()[awaited]))?;
            }
            wait(console, &view)?
        };
        if !stays {
            service.stand_up()?;
            view.seat
                .map_or(Ok(()), |_| console.say("The game is kept. To go on with it: resume"))?;
            return Ok(false);
        }
    }
}

/// A script's answers are kept for its own turns. What a person types out of turn is dropped, so
/// that it cannot decide anything. False if they leave.
fn wait(console: &mut Console<'_>, view: &TableView) -> Result<bool, Failure> {
    let takes_any = console.echoes || view.seat.is_none();
    if !console.listen(|line| takes_any || word(line) == "leave")? {
        return Ok(true);
    }
    match console.answer()?.map(|answer| word(&answer)).as_deref() {
        None | Some("leave") => return Ok(false),
        Some("board") => {
            report::standing(console, view.session.game(), view.session.setup().names(), false)?
        }
        Some(_) => {
            console.say("It is not your turn. board reads the position out, and leave leaves.")?
        }
    }
    Ok(true)
}

/// Asks until the game has moved on, by their answer or without it. False if they leave.
fn take_turn(
    console: &mut Console<'_>,
    service: &Service,
    view: &TableView,
    show_odds: bool,
) -> Result<bool, Failure> {
    let (session, head) = (&view.session, view.session.history().len());
    let prompt = answers::prepare(console, session, show_odds, !session.setup().has_two_people())?;
    loop {
        console.prompt(&prompt)?;
        while !console.listen(|_| true)? {
            if service
                .table()
                .is_none_or(|now| now.session.history().len() != head || now.away != view.away)
            {
                return Ok(console.say("").map(|()| true)?);
            }
        }
        let answer = console.answer()?.map(|answer| word(&answer));
        let wanted = match answers::interpret(console, session, answer.as_deref(), show_odds)? {
            Some(Answer::PlayOn) => Move::Roll(head),
            Some(Answer::Choose(_, choice)) => Move::Choose(head, choice),
            Some(Answer::GiveUp) => Move::GiveUp,
            Some(Answer::Leave) => return Ok(false),
            Some(Answer::Hint(_))
                if session.setup().has_two_people() || answers::wants_hint(console, session)? =>
            {
                Move::Hint
            }
            Some(Answer::Hint(_)) | None => continue,
        };
        match (service.act(view.id, wanted), wanted, view.seat) {
            (Ok(()), Move::Hint, Some(side)) => answers::hint(console, session.game(), side)?,
            (Ok(()), ..) => return Ok(true),
            (Err(error), ..) => console.say(crate::play::narrate::capitalised(error))?,
        }
    }
}

fn finish(console: &mut Console<'_>, view: &TableView) -> Result<(), Failure> {
    let session = &view.session;
    report::ending(console, session, Some(session.seed().value))?;
    if let Some(standing) = &view.standing {
        report::top_five(console, session, standing)?;
    }
    if view.series.0.iter().sum::<u32>() > 1 {
        console.say(format_args!(
            "Series: {}",
            each(session.setup().names(), |side| view.series[side])
        ))?;
    }
    Ok(console.flush()?)
}
