//! A tournament's time: its bell, its hard stop and its pauses.
//!
//! The timer goes by the monotonic clock, which nobody can set. The schedule's times are only for
//! storing, and the timer keeps them true to itself.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

use crate::{
    play::tournament::{OVERTIME, Schedule},
    service::clock::Now,
};

/// When the stored end and the bell differ by more than this, someone has set the clock.
const CLOCK_DRIFT: SignedDuration = SignedDuration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Timer {
    /// No game begins after the bell.
    bell: Instant,
    hard_stop: Option<Instant>,
    paused_at: Option<Instant>,
}

impl Timer {
    pub(super) fn new(schedule: &Schedule, now: Now) -> Self {
        let hard_stop = now.instant + schedule.time_to_stop(now.wall);
        Self {
            bell: now.instant + schedule.time_left(now.wall),
            hard_stop: schedule.has_hard_stop.then_some(hard_stop),
            paused_at: schedule.paused_at.map(|_| now.instant),
        }
    }

    /// The timer of a tournament that begins now, with the whole of its length.
    pub(super) fn starting(schedule: &Schedule, now: Now) -> Self {
        Self::new(schedule, Now { wall: schedule.starts, ..now })
    }

    pub(super) const fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub(super) fn time_left(&self, now: Instant) -> Duration {
        self.bell.saturating_duration_since(self.paused_at.unwrap_or(now))
    }

    pub(super) fn time_to_stop(&self, now: Instant) -> Option<Duration> {
        Some(self.hard_stop?.saturating_duration_since(self.paused_at.unwrap_or(now)))
    }

    /// The bell or the hard stop, whichever is still to come.
    pub(super) fn next_deadline(&self, now: Instant) -> Option<Instant> {
        let mut deadlines = [Some(self.bell), self.hard_stop].into_iter().flatten();
        deadlines.find(|&due| due > now).filter(|_| !self.is_paused())
    }

    pub(super) fn pause(&mut self, schedule: &mut Schedule, now: Now) {
        self.paused_at.get_or_insert(now.instant);
        schedule.paused_at.get_or_insert(to_millisecond(now.wall));
    }

    pub(super) fn resume(&mut self, schedule: &mut Schedule, now: Now) {
        if let Some(paused_at) = self.paused_at.take() {
            let pause = now.instant.saturating_duration_since(paused_at);
            self.bell += pause;
            self.hard_stop = self.hard_stop.map(|stop| stop + pause);
        }
        if let Some(paused_at) = schedule.paused_at.take() {
            let pause = paused_at.duration_until(to_millisecond(now.wall));
            schedule.ends = schedule.ends.checked_add(pause).unwrap_or(schedule.ends);
        }
    }

    /// Rings the bell early.
    pub(super) fn end(&mut self, now: Instant) {
        self.bell = self.bell.min(now);
        self.hard_stop = self.hard_stop.map(|stop| stop.min(now + OVERTIME));
    }

    /// Keeps a schedule true to the timer. Returns whether the bell has just rung.
    pub(super) fn update_schedule(&self, schedule: &mut Schedule, now: Now) -> bool {
        if schedule.is_closed {
            return false;
        }
        let time_left = self.time_left(now.instant);
        let wall = schedule.paused_at.unwrap_or(now.wall);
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

pub(super) fn to_millisecond(time: Timestamp) -> Timestamp {
    Timestamp::from_millisecond(time.as_millisecond()).unwrap_or(time)
}
