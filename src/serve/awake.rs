//! Keeping the computer awake while it hosts, since a teacher seldom touches it during a lesson.

/// The computer does not go to sleep by itself until this is dropped. That holds on Windows and
/// macOS, and does not stop a closed lid.
pub(super) struct Awake {
    #[cfg(any(windows, target_os = "macos"))]
    _request: Option<keepawake::KeepAwake>,
}

impl Awake {
    /// With `keeps_display`, the screen stays on too, for a projector.
    #[cfg(any(windows, target_os = "macos"))]
    pub(super) fn keep(keeps_display: bool) -> Self {
        let mut request = keepawake::Builder::default();
        request.idle(true).display(keeps_display).reason("Hosting a game").app_name("namerace");
        // A lesson survives a sleep, so a refusal is no reason not to host.
        Self { _request: request.create().ok() }
    }

    #[cfg(not(any(windows, target_os = "macos")))]
    pub(super) const fn keep(_: bool) -> Self {
        Self {}
    }
}
