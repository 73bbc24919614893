//! The connections that no poll is waiting on. When there are too many, the one that has been quiet
//! longest is closed, so slow or idle connections never keep a new one out.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use tokio::sync::Notify;

use crate::service::lock;

#[derive(Debug)]
pub(super) struct Pool {
    capacity: usize,
    queue: Mutex<Queue>,
}

#[derive(Debug, Default)]
struct Queue {
    last_ticket: u64,
    /// The way to close each connection, by its ticket. The lowest has been quiet longest.
    connections: BTreeMap<u64, Arc<Notify>>,
}

/// One connection's place in the pool, which it leaves when this is dropped.
#[derive(Debug)]
pub(super) struct Place {
    pool: Arc<Pool>,
    ticket: Mutex<u64>,
    eviction: Arc<Notify>,
}

impl Pool {
    pub(super) fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { capacity, queue: Mutex::default() })
    }

    pub(super) fn enter(self: &Arc<Self>) -> Place {
        let place =
            Place { pool: Arc::clone(self), ticket: Mutex::new(0), eviction: Arc::default() };
        place.renew();
        place
    }
}

impl Place {
    /// Goes to the back of the queue, even after leaving it.
    pub(super) fn renew(&self) {
        self.leave();
        let mut queue = lock(&self.pool.queue);
        queue.last_ticket += 1;
        let ticket = queue.last_ticket;
        queue.connections.insert(ticket, Arc::clone(&self.eviction));
        *lock(&self.ticket) = ticket;
        if queue.connections.len() > self.pool.capacity
            && let Some((_, quietest)) = queue.connections.pop_first()
        {
            quietest.notify_one();
        }
    }

    pub(super) fn leave(&self) {
        let ticket = *lock(&self.ticket);
        lock(&self.pool.queue).connections.remove(&ticket);
    }

    /// Returns when the connection has to close, to make room.
    pub(super) async fn evicted(&self) {
        self.eviction.notified().await;
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.leave();
    }
}
