//! Reading this process's own keyboard and mouse.

#[cfg(any(not(unix), test))]
mod burst;
#[cfg(unix)]
mod bytes;
#[cfg(not(unix))]
mod console;
#[cfg(any(not(unix), test))]
mod presses;

#[cfg(unix)]
pub(super) use bytes::forward;
#[cfg(not(unix))]
pub(super) use console::forward;
