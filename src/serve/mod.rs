//! A server. One thread carries every connection's bytes, and each guest's app runs on threads of
//! its own, so nothing that is shared ever waits for a client.
//!
//! Only `ssh` and `web` know how guests connect. `guest` has what they all get: the join code, the limits
//! and an app.

mod addresses;
mod app;
mod awake;
mod client;
#[cfg(target_os = "linux")]
pub(crate) mod control;
mod guest;
mod headless;
mod host;
mod input;
mod limits;
mod listen;
mod order_words;
mod orders;
mod running;
mod server;
mod ssh;
mod switching;
mod typing;
mod web;

pub(crate) use app::Request;
pub(crate) use host::host;
pub(crate) use running::Options;
pub(crate) use switching::LocalSwitcher;

#[cfg(test)]
mod tests;
