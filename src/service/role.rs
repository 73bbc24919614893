//! Who an app is run for, which decides what its service allows.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// There is no server.
    #[default]
    Alone,
    Host,
    Guest,
}
