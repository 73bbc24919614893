//! When to draw. What the user does is drawn at once; animation keeps to a budget.

use std::time::{Duration, Instant};

use crate::tui::{FRAME, Model};

/// Just under 60 frames a second.
const SHORTEST_FRAME: Duration = Duration::from_millis(17);
/// One large frame, such as a new screen, must not stall what follows it.
const LONGEST_FRAME: Duration = Duration::from_millis(200);
/// What animation may write at 120x40, so that it stays smooth over ssh.
const BYTES_A_SECOND: f64 = 26_000.0;
const REFERENCE_CELLS: f64 = 120.0 * 40.0;
/// The store nearly always answers within this, which spares the eye a frame of empty list.
const STORE_GRACE: Duration = Duration::from_millis(30);

pub(crate) struct Pacing {
    next_frame: Instant,
    /// When a frame that was put off is to be drawn.
    owed: Option<Instant>,
}

impl Pacing {
    pub(crate) fn new() -> Self {
        Self { next_frame: Instant::now(), owed: None }
    }

    /// How long the loop may sleep before it owes a frame.
    pub(crate) fn wait(&self) -> Option<Duration> {
        self.owed.map(|due| due.saturating_duration_since(Instant::now()))
    }

    /// `crowd_gap` is the least time between frames that a busy server allows.
    pub(crate) fn is_due(&mut self, model: &Model, by_user: bool, crowd_gap: Duration) -> bool {
        // When everyone moves at once, frames drawn while waiting would only delay the answers.
        let grace = STORE_GRACE.max(crowd_gap);
        let now = Instant::now();
        // A coin that is already in the air does not wait for its move to be saved.
        let is_moving = model.next_tick().is_some_and(|tick| tick <= FRAME);
        let due = if model.waiting.replies > 0 && model.waiting.elapsed < grace && !is_moving {
            now + (grace - model.waiting.elapsed)
        } else if by_user || model.next_tick().is_none() {
            // An animation's last frame is what the next key is an answer to.
            now
        } else {
            self.next_frame
        };
        self.owed = (due > now).then_some(due);
        self.owed.is_none()
    }

    pub(crate) fn drew(&mut self, model: &Model, bytes: usize) {
        // A distant tick is a time-out, such as for held keys, and the answer should be drawn at once.
        let is_animating = model.next_tick().is_some_and(|tick| tick <= LONGEST_FRAME);
        if bytes > 0 && is_animating {
            let size = model.shared.size;
            let cells = f64::from(size.width) * f64::from(size.height);
            let budget = BYTES_A_SECOND * (cells / REFERENCE_CELLS).max(1.0);
            let cost = Duration::from_secs_f64(bytes as f64 / budget);
            self.next_frame = Instant::now() + cost.clamp(SHORTEST_FRAME, LONGEST_FRAME);
        }
    }
}
