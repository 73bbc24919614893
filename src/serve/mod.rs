//! Playing over SSH. One thread carries every connection's bytes, and each guest's app runs on
//! threads of its own, so nothing that is shared ever waits for a client.

mod client;
mod connection;
mod guest;
mod handler;
mod headless;
mod host;
mod limits;
mod listener;
mod typing;

pub(crate) use guest::Request;
pub(crate) use host::host;
pub(crate) use listener::Options;

#[cfg(test)]
mod tests;
