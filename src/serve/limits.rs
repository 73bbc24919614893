//! What connections may take.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Condvar, Mutex},
    time::{Duration, Instant},
};

use crate::service::lock;

/// The files that the server keeps for its database, its log and the like.
const RESERVED_FILES: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Guests with a running app.
    pub(super) guests: usize,
    /// Connections from one address that have not got that far.
    pub(super) arriving: usize,
    /// All connections together. It follows from how many files the process may open.
    pub(super) connections: usize,
    /// From connecting to having a name.
    pub(super) sign_in: Duration,
    pub(super) idle: Duration,
    /// For a client to take one write, or to answer one heartbeat.
    pub(super) stall: Duration,
    /// How often a client that has signed in is asked whether it is still there.
    pub(super) heartbeat: Duration,
    /// A page that has not polled for this long has gone.
    pub(super) absence: Duration,
    pub(super) input_burst: usize,
    pub(super) input_a_second: usize,
    /// Of a command, or of a line in plain mode.
    pub(super) line_bytes: usize,
    /// Of an HTTP request's head, and of its body.
    pub(super) request_bytes: usize,
    /// For an HTTP request's head to arrive, and then for its body.
    pub(super) request_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            guests: 600,
            arriving: 100,
            connections: usize::MAX,
            sign_in: Duration::from_secs(120),
            idle: Duration::from_secs(3600),
            stall: Duration::from_secs(30),
            heartbeat: Duration::from_secs(15),
            absence: Duration::from_secs(10),
            input_burst: 65_536,
            input_a_second: 2048,
            line_bytes: 4096,
            request_bytes: 16_384,
            request_time: Duration::from_secs(5),
        }
    }
}

impl Limits {
    /// Keeps a crowd from taking the files that saving a move needs. A connection takes a socket,
    /// and at times one file more. With a page, there may be as many sockets again for its requests.
    pub(super) fn within_open_files(self, has_page: bool) -> Self {
        let files_each = if has_page { 3 } else { 2 };
        let connections = raise_file_limit().saturating_sub(RESERVED_FILES) / files_each;
        Self { connections: self.connections.min(connections.max(2)), ..self }
    }
}

/// Some systems start a process with only 256. Returns how many it may then open.
#[cfg(unix)]
fn raise_file_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    const ENOUGH: u64 = 4096;
    let old = getrlimit(Resource::Nofile);
    let wanted = old.maximum.unwrap_or(ENOUGH).min(ENOUGH);
    let raised = Rlimit { current: old.current.map(|current| current.max(wanted)), ..old };
    let limit = if setrlimit(Resource::Nofile, raised).is_ok() { raised } else { old };
    limit.current.and_then(|files| files.try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn raise_file_limit() -> usize {
    usize::MAX
}

/// The count of connections, which the limits are checked against.
#[derive(Debug, Default)]
pub(super) struct Occupancy {
    counts: Mutex<Counts>,
    guest_left: Condvar,
}

#[derive(Debug, Default)]
struct Counts {
    connections: usize,
    guests: usize,
    arriving: HashMap<IpAddr, usize>,
}

/// One connection's part in the counts, which it gives back when dropped.
#[derive(Debug)]
pub(super) struct Slot {
    occupancy: Arc<Occupancy>,
    address: IpAddr,
    is_guest: bool,
}

impl Occupancy {
    /// Counts a new connection, or says why it is turned away.
    pub(super) fn admit(
        self: &Arc<Self>,
        address: IpAddr,
        limits: &Limits,
    ) -> Result<Slot, &'static str> {
        let mut counts = lock(&self.counts);
        if counts.connections >= limits.connections {
            return Err("the server has as many connections as its limit on open files allows");
        }
        if counts.arriving.get(&address).is_some_and(|&count| count >= limits.arriving) {
            return Err("too many of its connections are signing in");
        }
        *counts.arriving.entry(address).or_default() += 1;
        counts.connections += 1;
        Ok(Slot { occupancy: Arc::clone(self), address, is_guest: false })
    }

    #[cfg(test)]
    pub(super) fn connections(&self) -> usize {
        lock(&self.counts).connections
    }

    pub(super) fn wait_for_guests_to_leave(&self, patience: Duration) {
        let has_guests = |counts: &mut Counts| counts.guests > 0;
        drop(self.guest_left.wait_timeout_while(lock(&self.counts), patience, has_guests));
    }
}

impl Counts {
    fn stop_arriving(&mut self, address: IpAddr) {
        if let Some(count) = self.arriving.remove(&address).filter(|&count| count > 1) {
            self.arriving.insert(address, count - 1);
        }
    }
}

impl Slot {
    /// Counts the connection as a guest, and returns how many guests there then are.
    pub(super) fn become_guest(&mut self) -> usize {
        let mut counts = lock(&self.occupancy.counts);
        counts.stop_arriving(self.address);
        counts.guests += 1;
        self.is_guest = true;
        counts.guests
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = lock(&self.occupancy.counts);
        counts.connections -= 1;
        if self.is_guest {
            counts.guests -= 1;
            self.occupancy.guest_left.notify_all();
        } else {
            counts.stop_arriving(self.address);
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
        let seconds = std::mem::replace(&mut self.counted, Instant::now()).elapsed().as_secs_f64();
        let earned = seconds * self.limits.input_a_second as f64;
        self.left = (self.left + earned).min(self.limits.input_burst as f64) - bytes as f64;
        self.left >= 0.0
    }
}
