//! Guests who come by SSH: the host key, and a task for each connection.

mod connection;
mod handler;
mod session;

use std::{io, sync::Arc, time::Duration};

use rand::{TryRng, rngs::SysRng};
use russh::{
    MethodKind,
    keys::{
        HashAlg, PrivateKey,
        ssh_key::{LineEnding, private::Ed25519Keypair},
    },
    server::Config,
};
use tokio::net::TcpListener;

use super::server::Server;
use crate::plain::Failure;

/// How long to wait after failing to accept a connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(200);

pub(super) struct HostKey(PrivateKey);

impl HostKey {
    /// A new key, as the text of its file.
    pub(super) fn generate() -> io::Result<String> {
        let mut seed = [0; 32];
        SysRng.try_fill_bytes(&mut seed).map_err(io::Error::other)?;
        let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
        Ok(key.to_openssh(LineEnding::LF).map_err(io::Error::other)?.to_string())
    }

    pub(super) fn parse(text: &str) -> Result<Self, Failure> {
        PrivateKey::from_openssh(text).map(Self).map_err(|error| {
            Failure::refused(format_args!(
                "the file host_key cannot be read ({error}); move it away to get a new key"
            ))
        })
    }

    pub(super) fn fingerprint(&self) -> String {
        self.0.public_key().fingerprint(HashAlg::Sha256).to_string()
    }
}

/// An error in accepting, such as too many open files, is no reason to stop.
pub(super) async fn accept(listener: TcpListener, key: HostKey, server: Arc<Server>) {
    let config = Arc::new(config(key));
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                let server = Arc::clone(&server);
                let config = Arc::clone(&config);
                tokio::spawn(connection::run(server, config, socket, peer.ip()));
            }
            Err(error) => {
                server.room.log(format!("warning: cannot accept a connection: {error}"));
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

fn config(HostKey(key): HostKey) -> Config {
    Config {
        keys: vec![key],
        methods: [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into(),
        // Clients are turned away from one method only to try the next. Wrong codes have a throttle.
        auth_rejection_time: Duration::ZERO,
        auth_rejection_time_initial: Some(Duration::ZERO),
        max_auth_attempts: 20,
        // russh's timeout would leave the guest's terminal raw, so `Guest::attend` has its own.
        inactivity_timeout: None,
        // russh sends keepalives during sign-in too, and clients hang up on them there.
        keepalive_interval: None,
        ..Config::default()
    }
}
