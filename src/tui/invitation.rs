//! How to join a server.

use std::net::IpAddr;

/// What people need in order to join.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    /// The likeliest first.
    pub(crate) addresses: Vec<IpAddr>,
    pub(crate) port: u16,
    pub(crate) code: Option<String>,
    pub(crate) fingerprint: String,
}

impl Invitation {
    pub(crate) fn ssh_lines(&self) -> impl Iterator<Item = String> {
        self.addresses.iter().map(|address| format!("ssh -p {} NAME@{address}", self.port))
    }

    pub(crate) fn in_brief(&self) -> String {
        let code = self.code.as_ref().map(|code| format!("    code {code}"));
        self.ssh_lines().next().unwrap_or_default() + &code.unwrap_or_default()
    }
}
