//! Running a tournament: its start, its hard stop and its end.

use std::time::{Duration, Instant};

use super::{
    Asker, Doing, Effect, Room,
    games::{Cause, ServedTable},
    messages::Handled,
    refusal,
    saves::{Purpose, RETRY},
    timer::Timer,
};
use crate::{
    data::{Error, Move, TableId},
    play::tournament::{self, Entrant, Plan, Schedule, Tournament, TournamentId},
    rules::Side,
    service::writer::Job,
    store::Part,
};

/// A tournament's clock is saved whenever it has run this long, so a kill gives no more back.
const SAVED_EVERY: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(super) struct Arena {
    /// The tournament's bouts and removals are copied in whenever they may have changed.
    pub(super) tournament: Tournament,
    /// The schedule as the database has it.
    pub(super) stored: Schedule,
    pub(super) timer: Timer,
    /// When to pair people even if nothing else has happened.
    pub(super) next_pairing: Option<Instant>,
    /// After a failed save, nothing is paired or saved before this.
    retry_at: Option<Instant>,
    /// The game that ended last.
    pub(super) latest_result: Option<TableId>,
    pub(super) is_over: bool,
}

impl Arena {
    fn new(tournament: Tournament, timer: Timer) -> Self {
        Self {
            stored: tournament.schedule,
            is_over: tournament.is_over(),
            tournament,
            timer,
            next_pairing: None,
            retry_at: None,
            latest_result: None,
        }
    }

    fn is_clock_unsaved(&self) -> bool {
        let schedule = self.tournament.schedule;
        let left = |schedule: Schedule| schedule.time_left + schedule.overtime_left;
        left(self.stored).saturating_sub(left(schedule)) >= SAVED_EVERY
            || self.stored.has_bell_rung() != schedule.has_bell_rung()
    }
}

impl Room {
    pub(super) fn running_arena(&self) -> Option<&Arena> {
        self.arena.as_ref().filter(|arena| !arena.is_over)
    }

    pub(super) fn check_no_tournament(&self) -> Result<(), Error> {
        let is_starting =
            self.jobs.iter().any(|job| matches!(job, Purpose::StartTournament { .. }));
        if is_starting || self.running_arena().is_some() {
            return Err(refusal("a tournament is still in progress"));
        }
        Ok(())
    }

    pub(super) fn start_tournament(&mut self, asker: Asker, plan: Plan) -> Result<Handled, Error> {
        self.check_no_tournament()?;
        if self.disk_trouble.is_some() {
            return Err(Error::Unavailable);
        }
        plan.variant.start()?;
        let schedule = Schedule::new(plan, self.now.wall);
        let lesson = self.lesson.number;
        self.write(
            Job::AddTournament(schedule),
            Purpose::StartTournament { asker, schedule, lesson },
        );
        Ok(Handled::Later)
    }

    /// For a new tournament that has been saved.
    pub(super) fn open_arena(&mut self, id: TournamentId, schedule: Schedule) {
        let tournament = Tournament { id, schedule, bouts: Vec::new(), removed: Vec::new() };
        self.arena = Some(Arena::new(tournament, Timer::default()));
        self.seats.forgive_timeouts();
        self.pause(false);
        self.close_lab();
        for (client, member) in self.seats.members() {
            if member.part != Part::In && member.doing != Doing::Waiting {
                let news = "A tournament has begun, which you sit out.";
                self.effects.push(Effect::Tell(client, news.to_owned()));
            }
        }
        self.call_in(|seat| seat.part == Part::In, "A tournament has begun.");
        self.log(format!("tournament {id} began: {}", schedule.variant.describe()));
        self.lobby_changed();
    }

    /// For the tournament that the last server left.
    pub(super) fn take_up_arena(&mut self, tournament: Tournament) {
        let waits_until = Some(self.now.instant + self.rules.grace);
        self.arena = Some(Arena::new(tournament, Timer { is_running: false, waits_until }));
    }

    /// Rings the bell now. A pause ends too, so that the games in play can be finished.
    pub(super) fn end_tournament(&mut self) -> Result<Handled, Error> {
        let arena = self.arena.as_mut().ok_or_else(|| refusal("there is no tournament"))?;
        arena.tournament.schedule.ring_bell(self.now.wall);
        if !arena.is_over {
            self.pause(false);
        }
        Ok(self.save_clock_for_host())
    }

    /// The host's answer waits for a save of the lesson, which is in the same transaction.
    pub(super) fn save_clock_for_host(&mut self) -> Handled {
        self.save_clock();
        self.lesson_saves.save_by(self.now.instant);
        Handled::WhenSaved
    }

    pub(super) fn save_clock(&mut self) {
        if let Some(Arena { tournament, .. }) = self.running_arena() {
            let Tournament { id, schedule, .. } = *tournament;
            self.write(Job::SaveClock(id, schedule), Purpose::SaveClock(id, schedule));
        }
    }

    pub(super) fn note_clock_saved(&mut self, id: TournamentId, schedule: Schedule) {
        if let Some(arena) = self.arena.as_mut().filter(|arena| arena.tournament.id == id) {
            arena.stored = schedule;
            // A tournament can end only once its bell has been stored.
            if schedule.has_bell_rung() {
                self.lobby_changed();
            }
        }
    }

    pub(super) fn put_off_arena(&mut self) {
        if let Some(arena) = &mut self.arena {
            arena.retry_at = Some(self.now.instant + RETRY);
        }
    }

    pub(super) fn next_arena_deadline(&self) -> Option<Instant> {
        let arena = self.running_arena()?;
        [self.next_pulse(), arena.next_pairing, arena.retry_at].into_iter().flatten().min()
    }

    pub(super) fn run_arena(&mut self) {
        let now = self.now;
        let Some(arena) = self.arena.as_mut().filter(|arena| !arena.is_over) else { return };
        let pairing_is_due = arena.next_pairing.take_if(|due| *due <= now.instant).is_some();
        let retry_is_due = arena.retry_at.take_if(|due| *due <= now.instant).is_some();
        let may_write = arena.retry_at.is_none() && self.disk_trouble.is_none();
        let Tournament { id, schedule, .. } = arena.tournament;
        let is_clock_unsaved = arena.is_clock_unsaved();
        let is_bell_stored = arena.stored.has_bell_rung();
        if pairing_is_due || retry_is_due {
            self.lobby_changed();
        }

        let is_saving = self.jobs.iter().any(|job| matches!(job, Purpose::SaveClock(..)));
        if may_write && is_clock_unsaved && !is_saving {
            self.save_clock();
        }
        if may_write {
            let has_stopped = schedule.time_to_stop() == Some(Duration::ZERO);
            self.end_games_that_cannot_go_on(id, has_stopped);
        }
        if !self.published.lobby_may_have_changed {
            return;
        }
        self.update_tournament();
        let are_games_over =
            self.tables.values().all(|table| table.is_over() || !table.belongs_to(id));
        if !schedule.has_bell_rung() && may_write && !self.lesson.is_paused {
            self.pair();
        } else if is_bell_stored && are_games_over {
            self.close_arena();
        }
    }

    /// Someone who has been removed forfeits at once. After a hard stop, the rest is played out.
    fn end_games_that_cannot_go_on(&mut self, tournament: TournamentId, has_stopped: bool) {
        let mut ended = Vec::new();
        for (&id, table) in &mut self.tables {
            if !table.belongs_to(tournament) || table.is_over() || table.saving.is_some() {
                continue;
            }
            let is_removed = |&side: &Side| {
                let name = table.setup().person(side);
                self.lesson.removed.iter().any(|removed| Some(removed.name()) == name)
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

    /// The tables are where the room keeps a tournament's games, and the lesson its removals.
    pub(super) fn update_tournament(&mut self) {
        let removed = self.removed().cloned().collect();
        let Some(Arena { tournament, .. }) = &mut self.arena else { return };
        let own = self.tables.values().filter(|table| table.belongs_to(tournament.id));
        tournament.bouts = own.filter_map(ServedTable::bout).collect();
        tournament.removed = removed;
    }

    /// The standings as the room shows them, without the rows of those who have been removed.
    pub(super) fn standings(&self) -> Vec<Entrant> {
        let standings = self.arena.iter().flat_map(|arena| arena.tournament.standings());
        standings.filter(|entrant| entrant.rank.is_some()).collect()
    }

    pub(super) fn close_arena(&mut self) {
        let standings = self.standings();
        let winners = tournament::winners(&standings);
        let news = tournament::outcome(&standings);
        let Some(arena) = &mut self.arena else { return };
        arena.is_over = true;
        let id = arena.tournament.id;
        for (client, _) in self.seats.members() {
            self.effects.push(Effect::Tell(client, news.clone()));
        }
        self.log(format!("tournament {id} ended: won by {winners}"));
    }
}
