//! The flags of `serve`.

use std::net::IpAddr;

use clap::Args;

#[derive(Debug, Args)]
pub(super) struct Serve {
    /// Listen on every interface, so that others on the network can join
    #[arg(long, conflicts_with = "listen")]
    pub(super) lan: bool,
    /// Listen on this address [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    pub(super) listen: Option<IpAddr>,
    /// Show guests this address, if the server's own pick is one that they cannot reach
    #[arg(long, value_name = "ADDRESS")]
    pub(super) show_address: Option<IpAddr>,
    /// 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 2222)]
    pub(super) port: u16,
    /// The code that guests must give [default: none on loopback, and a made-up one beyond it]
    #[arg(long, value_name = "TEXT", conflicts_with = "open", value_parser = code)]
    pub(super) code: Option<String>,
    /// Ask for no code
    #[arg(long)]
    pub(super) open: bool,
    /// Let in only names that are on the list of players
    #[arg(long)]
    pub(super) listed_only: bool,
    /// Print a line for each event instead of showing the host's screen
    #[arg(long)]
    pub(super) headless: bool,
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
