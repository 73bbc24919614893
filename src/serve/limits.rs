//! What one connection may take.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Guests with a running app.
    pub(super) guests: usize,
    /// Connections from one address that have not got that far.
    pub(super) arriving: usize,
    /// From connecting to having a name.
    pub(super) sign_in: Duration,
    pub(super) idle: Duration,
    /// For a client to take one write, or to answer one heartbeat.
    pub(super) stall: Duration,
    /// How often a client that has signed in is asked whether it is still there.
    pub(super) heartbeat: Duration,
    pub(super) input_burst: usize,
    pub(super) input_a_second: usize,
    /// Of a command, or of a line in plain mode.
    pub(super) line_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let [sign_in, idle, stall] = [120, 3600, 30].map(Duration::from_secs);
        Self {
            guests: 600,
            arriving: 100,
            sign_in,
            idle,
            stall,
            heartbeat: Duration::from_secs(15),
            input_burst: 65_536,
            input_a_second: 2048,
            line_bytes: 4096,
        }
    }
}

/// The bytes that a client may still send.
pub(super) struct Allowance {
    limits: Limits,
    left: f64,
    counted: Instant,
}

impl Allowance {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, left: limits.input_burst as f64, counted: Instant::now() }
    }

    /// False if there are not that many.
    pub(super) fn spend(&mut self, bytes: usize) -> bool {
        let earned = std::mem::replace(&mut self.counted, Instant::now()).elapsed().as_secs_f64()
            * self.limits.input_a_second as f64;
        self.left = (self.left + earned).min(self.limits.input_burst as f64) - bytes as f64;
        self.left >= 0.0
    }
}
