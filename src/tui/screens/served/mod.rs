//! The screens of a server: a guest's, and the host's.

mod host;
mod host_view;
mod join;
mod lobby;
mod lobby_view;
mod password;
mod standings;
mod table;

pub(super) use host::Host;
pub(crate) use host_view::Invitation;
pub(super) use join::Join;
