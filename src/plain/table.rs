//! A game on a server, for a player or a watcher.

use super::{
    Console, Failure,
    answers::{self, Answer, GIVE_UP, NO, Terms},
    commentary::Commentary,
    console::word,
    report,
};
use crate::{
    play::narrate,
    service::{Move, Service, room::TableView},
};

/// Follows the game that this connection is at, to its end. False if they leave it first.
pub(super) fn run(
    console: &mut Console<'_>,
    service: &Service,
    show_odds: bool,
) -> Result<bool, Failure> {
    let look = || {
        service
            .view()
            .table
            .clone()
            .ok_or_else(|| Failure::refused("that game has been played on elsewhere"))
    };
    let first = look()?;
    let mut commentary = Commentary::new(show_odds);
    let mut told = if first.is_fresh { 0 } else { first.session.history().len() };
    report::introduction(console, first.session.setup())?;
    if let Some(clock) = first.clock {
        let left = narrate::count(clock.as_secs_f64().ceil() as u64, "second");
        console
            .say(format_args!("This is a tournament game. Each turn has a clock: {left} now."))?;
    }
    if !first.is_fresh {
        console.say(format_args!("Going on with game {}.", first.game))?;
        commentary.standing(console, first.session.game(), first.session.setup().names())?;
    }
    let (mut remarks, mut waited_at) = (Vec::new(), None);
    let mut knows_way_out = false;
    loop {
        let view = look()?;
        let (session, head) = (&view.session, view.session.history().len());
        for (step, game) in session.history().positions().skip(1).enumerate().skip(told) {
            commentary.step(console, session, step, &game)?;
        }
        told = head;
        let Some(awaited) = session.awaited() else { return finish(console, &view).map(|()| true) };
        let before = std::mem::replace(&mut remarks, view.remarks());
        for remark in remarks.iter().filter(|remark| !before.contains(remark)) {
            console.say(narrate::capitalised(remark))?;
        }
        let stays = if view.seat == Some(awaited) {
            take_turn(console, service, &view, &mut commentary)?
        } else {
            if waited_at.replace(head) != Some(head) {
                console.say(format_args!("Waiting for {}.", session.setup().names()[awaited]))?;
            }
            if view.seat.is_some()
                && view.away[awaited]
                && !std::mem::replace(&mut knows_way_out, true)
            {
                console.say("You can wait, or type give up or leave.")?;
            }
            wait(console, service, &view, &mut commentary)?
        };
        if !stays {
            match view.seat {
                Some(_) if view.is_in_tournament => console.say(
                    "The turn clock runs on, and three missed turns give the game up. To go back: resume",
                )?,
                Some(_) => console.say("The game is kept. To go on with it: resume")?,
                None => {}
            }
            return Ok(false);
        }
    }
}

fn terms(view: &TableView) -> Terms {
    Terms { has_hints: !view.session.setup().has_two_people(), is_timed: view.is_in_tournament }
}

/// Without a terminal, answers may be a script's, and are kept for its own turns. On one, what is
/// typed out of turn is dropped, so that it cannot decide anything. False if they leave.
fn wait(
    console: &mut Console<'_>,
    service: &Service,
    view: &TableView,
    commentary: &mut Commentary,
) -> Result<bool, Failure> {
    let takes_any = console.echoes || view.seat.is_none();
    // With the opponent away, the player's own turn may never come.
    let gives_up = |word: &str| {
        view.seat.is_some_and(|own| {
            GIVE_UP.contains(&word) || view.away[own.other()] && NO.contains(&word)
        })
    };
    let needs_no_turn =
        |word: &str| word == "leave" || gives_up(word) || Commentary::QUESTIONS.contains(&word);
    if !console.listen(|line| takes_any || needs_no_turn(&word(line)))? {
        return Ok(true);
    }
    let setup = view.session.setup();
    let answers = match view.seat {
        Some(_) => format!("Typing give up {}; {}", setup.forfeit(), terms(view).leaving()),
        None => "leave leaves".to_owned(),
    };
    match console.answer()?.map(|answer| word(&answer)).as_deref() {
        None | Some("leave") => return Ok(false),
        Some(word) if gives_up(word) => {
            if let Err(error) = service.play(view, Move::GiveUp) {
                console.say(narrate::capitalised(error))?;
            }
        }
        Some(word)
            if commentary.explain(
                console,
                word,
                view.session.game(),
                setup.names(),
                &answers,
            )? => {}
        Some(_) => console.say("It is not your turn. help says what you can do.")?,
    }
    Ok(true)
}

/// Asks until the game has moved on, by their answer or without it. False if they leave.
fn take_turn(
    console: &mut Console<'_>,
    service: &Service,
    view: &TableView,
    commentary: &mut Commentary,
) -> Result<bool, Failure> {
    let (session, head) = (&view.session, view.session.history().len());
    let terms = terms(view);
    let prompt = commentary.prepare(console, session, terms)?;
    loop {
        console.prompt(&prompt)?;
        while !console.listen(|_| true)? {
            if service
                .view()
                .table
                .as_ref()
                .is_none_or(|now| now.session.history().len() != head || now.away != view.away)
            {
                return Ok(console.say("").map(|()| true)?);
            }
        }
        let answer = console.answer()?.map(|answer| word(&answer));
        let wanted =
            match answers::interpret(console, session, commentary, answer.as_deref(), terms)? {
                Some(Answer::PlayOn) => Move::Roll,
                Some(Answer::Choose(_, choice)) => Move::Choose(choice),
                Some(Answer::GiveUp) => Move::GiveUp,
                Some(Answer::Leave) => return Ok(false),
                Some(Answer::Hint(_))
                    if !terms.has_hints || answers::wants_hint(console, session, commentary)? =>
                {
                    Move::Hint
                }
                Some(Answer::Hint(_)) | None => continue,
            };
        match (service.play(view, wanted), wanted, view.seat) {
            (Ok(()), Move::Hint, Some(side)) => answers::hint(console, session.game(), side)?,
            (Ok(()), ..) => return Ok(true),
            (Err(error), ..) => console.say(narrate::capitalised(error))?,
        }
    }
}

fn finish(console: &mut Console<'_>, view: &TableView) -> Result<(), Failure> {
    let session = &view.session;
    report::ending(console, session, Some(session.seed().value))?;
    if let Some(standing) = &view.standing {
        report::top_five(console, session, standing)?;
    }
    report::series(console, session.setup().names(), view.series)?;
    Ok(console.flush()?)
}
