//! Who an app is run for, which decides what its service allows.

use super::room::RoomView;
use crate::play::Reader;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// There is no server.
    #[default]
    Alone,
    Host,
    Guest,
}

impl Role {
    pub(crate) fn reader(self, room: &RoomView) -> Reader {
        match self {
            Self::Guest => Reader::Guest(room.my_name().cloned()),
            Self::Alone | Self::Host => Reader::Owner,
        }
    }
}
