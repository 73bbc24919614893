//! The flags of `serve`.

use std::net::IpAddr;

use clap::Args;

use crate::tui::Address;

const SSH_PORT: u16 = 2222;
const WEB_PORT: &str = "8080";

#[derive(Debug, Default, Args)]
pub(super) struct Serve {
    /// Listen on every interface, so that others on the network can join
    #[arg(long, conflicts_with = "listen")]
    pub(super) lan: bool,
    /// Listen on this address [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    pub(super) listen: Option<IpAddr>,
    /// Show guests this IP address or DNS name, if the server's own pick is one that they cannot reach
    #[arg(long, value_name = "ADDRESS")]
    pub(super) show_address: Option<Address>,
    /// 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = SSH_PORT)]
    pub(super) port: u16,
    /// Also serve a page, for guests with only a browser. 0 takes a free port
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = WEB_PORT)]
    #[arg(value_parser = web_port)]
    pub(super) web: Option<u16>,
    /// The code that guests must give [default: none on loopback, and a made-up one beyond it]
    #[arg(long, value_name = "TEXT", conflicts_with = "open", value_parser = code)]
    pub(super) code: Option<String>,
    /// Ask for no code
    #[arg(long)]
    pub(super) open: bool,
    /// Let in only names that are on the list of players
    #[arg(long)]
    pub(super) listed_only: bool,
    /// Have a name that is not on the list wait for the host's approval
    #[arg(long, conflicts_with = "listed_only")]
    pub(super) approve: bool,
    /// Print a line for each event instead of showing the host's screen
    #[arg(long)]
    pub(super) headless: bool,
}

impl Serve {
    /// `--lan --web`, and for a class `--approve`.
    pub(super) fn from_menu(is_for_class: bool) -> Self {
        let web = WEB_PORT.parse().ok();
        Self { lan: true, port: SSH_PORT, web, approve: is_for_class, ..Self::default() }
    }
}

fn code(text: &str) -> Result<String, &'static str> {
    let is_valid = !text.trim().is_empty()
        && text.chars().count() <= 40
        && !text.chars().any(crate::play::PlayerName::forbids);
    if !is_valid {
        return Err("a code has 1 to 40 printable characters");
    }
    Ok(text.trim().to_owned())
}

/// The ports that browsers refuse to connect to, from the Fetch standard.
const BLOCKED_PORTS: [u16; 82] = [
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
    103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
    512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
    995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
    6669, 6679, 6697, 10080,
];

fn web_port(text: &str) -> Result<u16, &'static str> {
    match text.parse() {
        Ok(port) if BLOCKED_PORTS.contains(&port) => {
            Err("browsers block that port; choose another, such as 8080")
        }
        Ok(port) => Ok(port),
        Err(_) => Err("a port is a whole number from 0 to 65535"),
    }
}
