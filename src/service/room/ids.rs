//! The numbers by which the room knows connections and requests.

/// Numbers each connection.
pub(crate) type ClientId = u64;
/// Numbers each request, so that its reply can find it.
pub(crate) type RequestId = u64;

/// Who made a request, and which one it was.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Asker {
    pub(crate) client: ClientId,
    pub(crate) request: RequestId,
}
