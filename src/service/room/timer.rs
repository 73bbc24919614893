//! When a tournament's clocks run. They count only time in which people can play, so they stop for
//! a pause, for a disk that cannot save, and while the server is down or suspended.

use std::time::{Duration, Instant};

use super::Room;

/// How often the room looks at the time during a tournament.
const PULSE: Duration = Duration::from_secs(1);
/// A room that has not looked for longer than this has been suspended.
const LONGEST_GAP: Duration = Duration::from_secs(3);
/// A writer that has not answered for longer than this is stuck, as behind another program's lock.
const LONGEST_WRITE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Timer {
    pub(super) is_running: bool,
    /// After the server has been away, the clocks wait until then for the first guest to be back.
    pub(super) waits_until: Option<Instant>,
}

impl Room {
    /// Counts the time since the last command.
    pub(super) fn spend_tournament_time(&mut self, elapsed: Duration) {
        let now = self.now;
        let Some(arena) = self.arena.as_mut().filter(|arena| !arena.is_over) else { return };
        let schedule = &mut arena.tournament.schedule;
        if elapsed > LONGEST_GAP && !self.lesson.is_paused {
            let grace = elapsed.min(self.rules.grace);
            arena.timer.waits_until = Some(now.instant + grace);
            self.restart_turn_clocks(grace);
            self.lobby_changed();
        } else if arena.timer.is_running {
            let had_bell_rung = schedule.has_bell_rung();
            schedule.spend(elapsed, now.wall);
            if schedule.has_bell_rung() != had_bell_rung {
                self.lobby_changed();
            }
        }
    }

    pub(super) fn start_or_stop_clocks(&mut self) {
        let now = self.now.instant;
        let is_writer_stuck = self.writing_since.is_some_and(|since| now - since > LONGEST_WRITE);
        let can_save = self.disk_trouble.is_none() && !is_writer_stuck;
        let is_anyone_here = self.seats.members().next().is_some();
        let Some(arena) = self.arena.as_mut().filter(|arena| !arena.is_over) else { return };
        let is_waiting =
            !is_anyone_here && arena.timer.waits_until.is_some_and(|until| now < until);
        let can_play = can_save && !is_waiting && !self.lesson.is_paused;
        if can_play == arena.timer.is_running {
            return;
        }
        arena.timer.is_running = can_play;
        if can_play {
            self.restart_turn_clocks(Duration::ZERO);
        }
        self.lobby_changed();
    }

    pub(super) fn are_clocks_running(&self) -> bool {
        self.running_arena().is_some_and(|arena| arena.timer.is_running)
    }

    /// The next look at the time, which comes early for the bell and for the hard stop.
    pub(super) fn next_pulse(&self) -> Option<Instant> {
        let schedule = self.running_arena()?.tournament.schedule;
        let waits = [PULSE, schedule.time_left, schedule.time_to_stop().unwrap_or(PULSE)];
        let is_to_come = |wait: &Duration| !wait.is_zero() && self.are_clocks_running();
        let wait = waits.into_iter().filter(is_to_come).min().unwrap_or(PULSE);
        (!self.lesson.is_paused).then(|| self.now.instant + wait)
    }
}
