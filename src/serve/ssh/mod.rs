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

use super::{listen, server::Server};
use crate::plain::Failure;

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

pub(super) async fn accept(listener: TcpListener, key: HostKey, server: Arc<Server>) {
    let config = Arc::new(config(key));
    loop {
        let (socket, peer) = listen::next(&listener, &server.room).await;
        tokio::spawn(connection::run(Arc::clone(&server), Arc::clone(&config), socket, peer));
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
