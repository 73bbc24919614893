//! The part of a server that every connection sees.

use std::sync::Arc;

use super::{
    app::Request,
    limits::{Limits, Occupancy},
};
use crate::{runtime::Crowd, service::RoomHandle};

/// What every guest is told when the server stops.
pub(super) const STOPPED: &str = "The server has stopped. Your games are kept.";

/// Reads a guest's command. An error comes with its exit status.
pub(super) type Parse = fn(&str) -> Result<Request, (u8, String)>;

/// What all connections share.
pub(super) struct Server {
    pub(super) room: RoomHandle,
    pub(super) code: Option<String>,
    pub(super) limits: Limits,
    pub(super) occupancy: Arc<Occupancy>,
    pub(super) crowd: Crowd,
    pub(super) parse: Parse,
}
