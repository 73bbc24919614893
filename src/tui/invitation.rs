//! How to join a server.

use std::{fmt, net::IpAddr, str::FromStr};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// What people need in order to join.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    /// The likeliest first.
    pub(crate) addresses: Vec<Address>,
    /// Whether the server listens on every network that its machine is on.
    pub(crate) is_on_every_network: bool,
    pub(crate) port: u16,
    /// The port of the page, if one is served.
    pub(crate) web_port: Option<u16>,
    pub(crate) code: Option<String>,
    pub(crate) fingerprint: String,
}

/// Where guests find the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Address {
    Ip(IpAddr),
    /// A name in the network's DNS, in lower case.
    Name(String),
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(address) = text.parse() {
            return Ok(Self::Ip(address));
        }
        let is_label = |label: &str| {
            !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        };
        // Digits alone are a mistyped IP address.
        let has_letters = text.contains(|c: char| c.is_ascii_alphabetic());
        if has_letters && text.split('.').all(is_label) {
            return Ok(Self::Name(text.to_lowercase()));
        }
        Err("give an IP address, or a name such as maths.school.example, with no port")
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ip(address) => address.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// A code as it is shown and compared. It is copied from a wall, so case and accents do not matter.
pub(crate) fn in_capitals(code: &str) -> String {
    code.to_uppercase().nfd().filter(|&c| !is_combining_mark(c)).nfc().collect()
}

impl Invitation {
    pub(crate) fn ssh_lines(&self) -> impl Iterator<Item = String> {
        self.addresses.iter().map(|address| format!("ssh -p {} NAME@{address}", self.port))
    }

    /// The page's address and port.
    pub(crate) fn web_address(&self) -> Option<String> {
        let port = self.web_port?;
        Some(match self.addresses.first()? {
            Address::Ip(IpAddr::V6(address)) => format!("[{address}]:{port}"),
            address => format!("{address}:{port}"),
        })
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
