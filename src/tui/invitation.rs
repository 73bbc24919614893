//! How to join a server.

use std::net::{IpAddr, SocketAddr};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// What people need in order to join.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    /// The likeliest first.
    pub(crate) addresses: Vec<IpAddr>,
    pub(crate) port: u16,
    /// The port of the page, if one is served.
    pub(crate) web_port: Option<u16>,
    pub(crate) code: Option<String>,
    pub(crate) fingerprint: String,
}

/// A code as it is shown and compared. It is copied from a wall, so case and accents do not matter.
pub(crate) fn in_capitals(code: &str) -> String {
    code.to_uppercase().nfd().filter(|&c| !is_combining_mark(c)).nfc().collect()
}

impl Invitation {
    pub(crate) fn ssh_lines(&self) -> impl Iterator<Item = String> {
        self.addresses.iter().map(|address| format!("ssh -p {} NAME@{address}", self.port))
    }

    pub(crate) fn web_address(&self) -> Option<SocketAddr> {
        Some(SocketAddr::new(*self.addresses.first()?, self.web_port?))
    }

    /// The page's address in full, since a browser would try HTTPS if the scheme were left out.
    pub(crate) fn page(&self) -> Option<String> {
        Some(format!("http://{}/", self.web_address()?))
    }

    /// The page's address with the code after a `#`, where a browser does not send it on. The code's
    /// spaces do not matter, and without them the QR code is smaller.
    pub(crate) fn link(&self) -> Option<String> {
        let page = self.page()?;
        let Some(code) = &self.code else { return Some(page) };
        let code: String = code.split_whitespace().collect();
        Some(format!("{page}#{}", utf8_percent_encode(&code, NON_ALPHANUMERIC)))
    }

    /// The page or else the ssh command, and the code.
    pub(crate) fn in_brief(&self) -> String {
        let code = self.code.as_ref().map(|code| format!("    code {code}"));
        let way_in = self.page().or_else(|| self.ssh_lines().next());
        way_in.unwrap_or_default() + &code.unwrap_or_default()
    }
}
