//! The numbers by which the room knows connections, requests and games.

/// Numbers each connection.
pub(crate) type ClientId = u64;
/// Numbers each request, so that its reply can find it.
pub(crate) type RequestId = u64;

/// The room's own number for a game. A game has it before it is stored, and it is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TableId(pub(super) u64);

/// Who made a request, and which one it was.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Asker {
    pub(crate) client: ClientId,
    pub(crate) request: RequestId,
}
