//! Running a tournament: its start, its pauses, its hard stop and its end.

use std::time::{Duration, Instant};

use super::{
    Asker, Doing, Effect, Room, TableId,
    games::{Cause, ServedTable},
    messages::Handled,
    refusal,
    saves::{Purpose, RETRY},
    timer::{Timer, to_millisecond},
};
use crate::{
    play::tournament::{self, Entrant, Plan, Schedule, Tournament},
    rules::Side,
    service::{Error, Move, writer::Job},
};

#[derive(Debug)]
pub(super) struct Arena {
    /// The tournament's bouts are copied from the tables whenever they may have changed.
    pub(super) tournament: Tournament,
    /// The schedule as the database has it, if it has it.
    pub(super) stored: Option<Schedule>,
    pub(super) timer: Timer,
    /// When to pair people even if nothing else has happened.
    pub(super) next_pairing: Option<Instant>,
    /// After a failed save, nothing is paired or saved before this.
    retry_at: Option<Instant>,
    /// The game that ended last.
    pub(super) latest_result: Option<TableId>,
    pub(super) is_over: bool,
}

impl Room {
    pub(super) fn running_arena(&self) -> Option<&Arena> {
        self.arena.as_ref().filter(|arena| !arena.is_over)
    }

    pub(super) fn is_paused(&self) -> bool {
        self.running_arena().is_some_and(|arena| arena.timer.is_paused())
    }

    pub(super) fn start_tournament(&mut self, asker: Asker, plan: Plan) -> Result<Handled, Error> {
        let is_starting = self.jobs.iter().any(|job| matches!(job, Purpose::StartTournament(..)));
        if is_starting || self.running_arena().is_some() {
            return Err(refusal("a tournament is still in progress"));
        }
        plan.variant.start()?;
        let mut starts = to_millisecond(self.now.wall);
        // Tournaments are told apart by when they start.
        if self.arena.as_ref().is_some_and(|last| last.tournament.schedule.starts == starts) {
            starts = starts.checked_add(Duration::from_millis(1)).unwrap_or(starts);
        }
        let schedule = Schedule::new(plan, starts);
        self.write(Job::SaveTournament(schedule), Purpose::StartTournament(asker, schedule));
        Ok(Handled::Later)
    }

    /// For a new tournament that has been saved.
    pub(super) fn open_arena(&mut self, id: i64, schedule: Schedule) {
        let timer = Timer::starting(&schedule, self.now);
        self.take_up_arena(Tournament { id, schedule, bouts: Vec::new() }, timer);
        self.lobby.forgive_timeouts();
        for (client, member) in self.lobby.members() {
            if member.doing != Doing::Waiting {
                let news = "A tournament has begun. Go to the lobby to take part.";
                self.effects.push(Effect::Tell(client, news.to_owned()));
            }
        }
        self.log(format!("tournament {id} began: {}", schedule.variant.describe()));
    }

    pub(super) fn take_up_arena(&mut self, tournament: Tournament, timer: Timer) {
        self.arena = Some(Arena {
            stored: Some(tournament.schedule),
            tournament,
            timer,
            next_pairing: None,
            retry_at: None,
            latest_result: None,
            is_over: false,
        });
        self.lobby_changed();
    }

    /// Rings the bell now. A pause ends too, so that the games in play can be finished.
    pub(super) fn end_tournament(&mut self) -> Result<Handled, Error> {
        if self.is_paused() {
            self.pause_tournament(false)?;
        }
        let arena = self.arena.as_mut().ok_or_else(|| refusal("there is no tournament"))?;
        arena.timer.end(self.now.instant);
        Ok(Handled::Now)
    }

    /// During a pause every clock waits, and nobody moves or is paired.
    pub(super) fn pause_tournament(&mut self, is_paused: bool) -> Result<Handled, Error> {
        let arena = self.arena.as_mut().filter(|arena| !arena.is_over);
        let Arena { tournament, timer, .. } =
            arena.ok_or_else(|| refusal("no tournament is in progress"))?;
        let id = tournament.id;
        if is_paused == timer.is_paused() {
            return Ok(Handled::Now);
        }
        if is_paused {
            timer.pause(&mut tournament.schedule, self.now);
            self.log(format!("tournament {id} paused"));
        } else {
            timer.resume(&mut tournament.schedule, self.now);
            self.restart_turn_clocks();
            self.log(format!("tournament {id} resumed"));
        }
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

    pub(super) fn put_off_arena(&mut self) {
        if let Some(arena) = &mut self.arena {
            arena.retry_at = Some(self.now.instant + RETRY);
        }
    }

    pub(super) fn next_arena_deadline(&self) -> Option<Instant> {
        let arena = self.running_arena()?;
        let deadline = arena.timer.next_deadline(self.now.instant);
        [deadline, arena.next_pairing, arena.retry_at].into_iter().flatten().min()
    }

    pub(super) fn run_arena(&mut self) {
        let now = self.now;
        let Some(arena) = self.arena.as_mut().filter(|arena| !arena.is_over) else { return };
        let time_is_up = arena.timer.update_schedule(&mut arena.tournament.schedule, now);
        let pairing_is_due = arena.next_pairing.take_if(|due| *due <= now.instant).is_some();
        let retry_is_due = arena.retry_at.take_if(|due| *due <= now.instant).is_some();
        let may_write = arena.retry_at.is_none() && self.disk_trouble.is_none();
        let has_stopped = arena.timer.time_to_stop(now.instant) == Some(Duration::ZERO);
        let schedule = arena.tournament.schedule;
        let is_stored = arena.stored == Some(schedule);
        if time_is_up || pairing_is_due || retry_is_due {
            self.lobby_changed();
        }

        let is_saving = self.jobs.iter().any(|job| matches!(job, Purpose::SaveTournament(_)));
        if may_write && !is_stored && !is_saving {
            self.write(Job::SaveTournament(schedule), Purpose::SaveTournament(schedule));
        }
        if may_write {
            self.end_games_that_cannot_go_on(&schedule, has_stopped);
        }
        if !self.published.lobby_may_have_changed {
            return;
        }
        self.copy_bouts();
        let are_games_over =
            self.tables.values().all(|table| table.is_over() || !table.belongs_to(&schedule));
        if !schedule.is_closed && may_write && !self.is_paused() {
            self.pair(schedule);
        } else if schedule.is_closed && is_stored && are_games_over {
            self.close_arena();
        }
    }

    /// Someone who has been removed forfeits at once. After a hard stop, the rest is played out.
    fn end_games_that_cannot_go_on(&mut self, schedule: &Schedule, has_stopped: bool) {
        let mut ended = Vec::new();
        for (&id, table) in &mut self.tables {
            if !table.belongs_to(schedule) || table.is_over() || table.saving.is_some() {
                continue;
            }
            let is_removed = |&side: &Side| {
                table.setup().person(side).is_some_and(|name| self.removals.contains(name))
            };
            if let Some(side) = Side::BOTH.into_iter().find(is_removed) {
                if table.table.play(side, Move::GiveUp).is_ok() {
                    ended.push(id);
                }
            } else if has_stopped {
                table.table.play_out();
                ended.push(id);
            }
        }
        for id in ended {
            self.save_table(id, Cause::Ending);
        }
    }

    /// The tables are where the room keeps a tournament's games and their names.
    pub(super) fn copy_bouts(&mut self) {
        let Some(Arena { tournament, .. }) = &mut self.arena else { return };
        let own = self.tables.values().filter(|table| table.belongs_to(&tournament.schedule));
        tournament.bouts = own.filter_map(ServedTable::bout).collect();
    }

    /// The standings as the room shows them, without anyone who has been removed.
    pub(super) fn standings(&self) -> Vec<Entrant> {
        let Some(arena) = &self.arena else { return Vec::new() };
        arena.tournament.standings_without(|name| self.removals.contains(name))
    }

    fn close_arena(&mut self) {
        let leaders = tournament::leaders(&self.standings());
        let Some(arena) = &mut self.arena else { return };
        arena.is_over = true;
        let id = arena.tournament.id;
        let winners = if leaders.is_empty() { "nobody" } else { &leaders };
        for (client, _) in self.lobby.members() {
            let news = format!("The tournament is over, and was won by {winners}.");
            self.effects.push(Effect::Tell(client, news));
        }
        self.log(format!("tournament {id} ended: won by {winners}"));
    }
}
