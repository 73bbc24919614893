//! Running a tournament: its time limit, pairing people as they come free, and its end.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

use super::{
    Asker, Doing, Effect, Room,
    messages::Handled,
    pairing::{self, Candidate},
    refusal,
    saves::{Purpose, RETRY},
};
use crate::{
    play::{
        PlayerName, Seat, Setup, Variant,
        tournament::{Bout, Schedule, Tournament},
    },
    rules::{BySide, Side},
    service::{Error, writer::Job},
    store::Served,
};

/// When the stored end and the deadline differ by more than this, someone has set the clock.
const CLOCK_DRIFT: SignedDuration = SignedDuration::from_secs(2);

#[derive(Debug)]
pub(super) struct Arena {
    /// The tournament's bouts are copied from the tables whenever they may have changed.
    pub(super) tournament: Tournament,
    /// The schedule as the database has it, if it has it.
    pub(super) stored: Option<Schedule>,
    /// When the time runs out.
    deadline: Instant,
    /// When to pair people even if nothing else has happened.
    next_pairing: Option<Instant>,
    /// After a failed save, nothing is paired or saved before this.
    paused_until: Option<Instant>,
    pub(super) is_over: bool,
}

impl Arena {
    pub(super) fn time_left(&self, now: Instant) -> Duration {
        if self.tournament.schedule.is_closed {
            return Duration::ZERO;
        }
        self.deadline.saturating_duration_since(now)
    }

    /// Keeps the stored end true to the deadline. Returns whether the time has just run out.
    fn follow_deadline(&mut self, now: Instant, wall: Timestamp) -> bool {
        let time_left = self.time_left(now);
        let schedule = &mut self.tournament.schedule;
        if schedule.is_closed {
            return false;
        }
        let ends = to_millisecond(wall.checked_add(time_left).unwrap_or(wall));
        if time_left.is_zero() {
            schedule.is_closed = true;
            schedule.ends = schedule.ends.min(ends);
        } else if schedule.ends.duration_since(ends).abs() > CLOCK_DRIFT {
            schedule.ends = ends;
        }
        schedule.is_closed
    }
}

fn to_millisecond(time: Timestamp) -> Timestamp {
    Timestamp::from_millisecond(time.as_millisecond()).unwrap_or(time)
}

impl Room {
    pub(super) fn running_arena(&self) -> Option<&Arena> {
        self.arena.as_ref().filter(|arena| !arena.is_over)
    }

    pub(super) fn start_tournament(
        &mut self,
        asker: Asker,
        variant: Variant,
        length: Duration,
    ) -> Result<Handled, Error> {
        let is_starting = self.jobs.iter().any(|job| matches!(job, Purpose::StartTournament(..)));
        if is_starting || self.running_arena().is_some() {
            return Err(refusal("a tournament is still in progress"));
        }
        variant.start()?;
        let mut starts = to_millisecond(self.now.wall);
        // Tournaments are told apart by when they start.
        if self.arena.as_ref().is_some_and(|last| last.tournament.schedule.starts == starts) {
            starts = starts.checked_add(Duration::from_millis(1)).unwrap_or(starts);
        }
        let ends = starts.checked_add(length).unwrap_or(starts);
        let schedule = Schedule { variant, starts, ends, length, is_closed: false };
        self.write(Job::SaveTournament(schedule), Purpose::StartTournament(asker, schedule));
        Ok(Handled::Later)
    }

    /// For a new tournament that has been saved.
    pub(super) fn open_arena(&mut self, id: i64, schedule: Schedule) {
        self.take_up_arena(Tournament { id, schedule, bouts: Vec::new() }, schedule.length);
        for (client, member) in self.lobby.members() {
            if member.doing != Doing::Waiting {
                let news = "A tournament has begun. Go to the lobby to take part.";
                self.effects.push(Effect::Tell(client, news.to_owned()));
            }
        }
        self.log(format!("tournament {id} began: {}", schedule.variant.describe()));
    }

    pub(super) fn take_up_arena(&mut self, tournament: Tournament, time_left: Duration) {
        self.arena = Some(Arena {
            stored: Some(tournament.schedule),
            tournament,
            deadline: self.now.instant + time_left,
            next_pairing: None,
            paused_until: None,
            is_over: false,
        });
        self.lobby_changed();
    }

    /// No more games begin.
    pub(super) fn end_tournament(&mut self) -> Result<Handled, Error> {
        let arena = self.arena.as_mut().ok_or_else(|| refusal("there is no tournament"))?;
        arena.deadline = arena.deadline.min(self.now.instant);
        Ok(Handled::Now)
    }

    pub(super) fn note_tournament_saved(&mut self, id: i64, schedule: Schedule) {
        if let Some(arena) = &mut self.arena
            && arena.tournament.schedule.starts == schedule.starts
        {
            arena.tournament.id = id;
            arena.stored = Some(schedule);
            self.lobby_changed();
        }
    }

    pub(super) fn put_off_pairing(&mut self) {
        if let Some(arena) = &mut self.arena {
            arena.paused_until = Some(self.now.instant + RETRY);
        }
    }

    pub(super) fn next_arena_deadline(&self) -> Option<Instant> {
        let arena = self.running_arena()?;
        let deadline = (!arena.tournament.schedule.is_closed).then_some(arena.deadline);
        [deadline, arena.next_pairing, arena.paused_until].into_iter().flatten().min()
    }

    pub(super) fn run_arena(&mut self) {
        let now = self.now;
        let Some(arena) = self.arena.as_mut().filter(|arena| !arena.is_over) else { return };
        let time_is_up = arena.follow_deadline(now.instant, now.wall);
        let pairing_is_due = arena.next_pairing.take_if(|due| *due <= now.instant).is_some();
        let pause_is_over = arena.paused_until.take_if(|until| *until <= now.instant).is_some();
        let may_write = arena.paused_until.is_none() && self.disk_trouble.is_none();
        let schedule = arena.tournament.schedule;
        let is_stored = arena.stored == Some(schedule);
        if time_is_up || pairing_is_due || pause_is_over {
            self.lobby_changed();
        }

        let is_saving = self.jobs.iter().any(|job| matches!(job, Purpose::SaveTournament(_)));
        if may_write && !is_stored && !is_saving {
            self.write(Job::SaveTournament(schedule), Purpose::SaveTournament(schedule));
        }
        if !self.published.lobby_may_have_changed {
            return;
        }
        self.copy_bouts();
        let is_played_out =
            self.tables.values().all(|table| table.is_over() || !table.belongs_to(&schedule));
        if !schedule.is_closed && may_write {
            self.pair(schedule);
        } else if schedule.is_closed && is_stored && is_played_out {
            self.close_arena();
        }
    }

    /// The tables are where the room keeps a tournament's games and their names.
    pub(super) fn copy_bouts(&mut self) {
        let Some(Arena { tournament, .. }) = &mut self.arena else { return };
        let own = self.tables.values().filter(|table| table.belongs_to(&tournament.schedule));
        let bouts = own.filter_map(|table| {
            let [first, second] = Side::BOTH.map(|side| table.setup().person(side).cloned());
            Some(Bout {
                game: table.place?.id,
                people: BySide([first?, second?]),
                winner: table.session().game().winner(),
            })
        });
        tournament.bouts = bouts.collect();
    }

    fn pair(&mut self, schedule: Schedule) {
        let Some(arena) = &self.arena else { return };
        let now = self.now.instant;
        let patience = self.rules.repeat_after;
        // Someone who has walked out of a tournament game gets no other until it is over.
        let has_game = |name: &PlayerName| {
            self.unfinished_of(name).any(|(_, table)| table.served.tournament.is_some())
        };
        let entered = self.lobby.members().filter(|(_, member)| !member.sits_out);
        let candidates: Vec<Candidate<'_>> = entered
            .map(|(_, member)| {
                let is_free = member.doing == Doing::Waiting && !has_game(member.name());
                let waited = is_free.then(|| now.saturating_duration_since(member.since));
                Candidate { name: member.name(), waited }
            })
            .collect();
        let pairs = pairing::pair(&candidates, &arena.tournament.bouts, patience);

        // Whoever is holding out for a fresher opponent stops when their patience runs out.
        let waits = candidates.iter().filter_map(|candidate| candidate.waited);
        let longest_wait = waits.filter(|&waited| waited < patience).max();
        if let Some(arena) = &mut self.arena {
            arena.next_pairing = longest_wait.map(|waited| now + (patience - waited));
        }
        for [first, second] in pairs {
            let setup = Setup::new(schedule.variant, first, Seat::Person(second));
            let served = Served { tournament: Some(schedule), ..Served::default() };
            if let Err(error) = self.open_table(setup.clone(), served, None) {
                self.tell_people(&setup, &error);
            }
        }
    }

    fn close_arena(&mut self) {
        let Some(arena) = &mut self.arena else { return };
        arena.is_over = true;
        let id = arena.tournament.id;
        let leaders = arena.tournament.leaders();
        let winners = if leaders.is_empty() { "nobody" } else { &leaders };
        for (client, _) in self.lobby.members() {
            let news = format!("The tournament is over, and was won by {winners}.");
            self.effects.push(Effect::Tell(client, news));
        }
        self.log(format!("tournament {id} ended: won by {winners}"));
    }
}
