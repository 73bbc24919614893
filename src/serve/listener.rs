//! The server's thread: the host key, the socket, and a task for each connection.

use std::{
    collections::HashMap,
    fs::File,
    io,
    net::{IpAddr, SocketAddr},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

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

use super::{connection, guest::Request, handler::Server, limits::Limits};
use crate::{
    plain::Failure,
    runtime::GUEST_THREAD,
    service::room::{Room, RoomRules, Throttle},
    store::{Paths, Store},
    tui::Invitation,
};

/// How long guests get to hear that the server is stopping.
const LAST_ORDERS: Duration = Duration::from_secs(3);

pub(crate) struct Options {
    pub(crate) address: SocketAddr,
    pub(crate) code: Option<String>,
    pub(crate) rules: RoomRules,
    pub(crate) limits: Limits,
    /// Reads a guest's command. An error comes with its exit status.
    pub(crate) parse: fn(&str) -> Result<Request, (u8, String)>,
}

pub(super) struct RunningServer {
    pub(super) shared: Arc<Server>,
    pub(super) address: SocketAddr,
    pub(super) invitation: Invitation,
    pub(super) runtime: tokio::runtime::Handle,
    _stops_when_dropped: tokio::sync::oneshot::Sender<()>,
    _lock: File,
}

impl RunningServer {
    /// Also returns a line for each event.
    pub(super) fn start(
        options: Options,
        paths: Option<Paths>,
    ) -> Result<(Self, Receiver<String>), Failure> {
        let store = Store::new(paths);
        let (key, lock) = store.claim_for_server(new_key)?;
        let unreadable = |error| {
            Failure::refused(format_args!(
                "the file host_key cannot be read ({error}); move it away to get a new key"
            ))
        };
        let key = PrivateKey::from_openssh(key).map_err(unreadable)?;
        let cannot_listen =
            |error| Failure::refused(format_args!("cannot listen on {}: {error}", options.address));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener =
            runtime.block_on(TcpListener::bind(options.address)).map_err(cannot_listen)?;
        let address = listener.local_addr()?;
        let fingerprint = key.public_key().fingerprint(HashAlg::Sha256).to_string();
        let invitation = Invitation {
            addresses: addresses(address.ip()),
            port: address.port(),
            code: options.code.clone(),
            fingerprint,
        };

        allow_more_files();
        let (log, events) = mpsc::sync_channel(4096);
        let server = Arc::new(Server {
            room: Room::open(store, options.rules, log)?,
            config: Arc::new(config(key)),
            code: options.code,
            limits: options.limits,
            parse: options.parse,
            codes: Mutex::new(Throttle::new(30, Duration::from_secs(1))),
            arriving: Mutex::new(HashMap::new()),
            guests: AtomicUsize::new(0),
        });
        let (handle, accepting, (stop, stopped)) = (
            runtime.handle().clone(),
            accept(listener, Arc::clone(&server)),
            tokio::sync::oneshot::channel(),
        );
        // Under that name, a panic in one connection's task does not end the process.
        thread::Builder::new().name(GUEST_THREAD.to_owned()).spawn(move || {
            runtime.spawn(accepting);
            let _dropped = runtime.block_on(stopped);
        })?;
        Ok((
            Self {
                shared: server,
                address,
                invitation,
                runtime: handle,
                _stops_when_dropped: stop,
                _lock: lock,
            },
            events,
        ))
    }
}

/// Everyone is told, and has their terminal restored.
impl Drop for RunningServer {
    fn drop(&mut self) {
        self.shared.room.close("The server has stopped. Your games are kept.");
        let started = Instant::now();
        while self.shared.guests.load(Ordering::Relaxed) > 0 && started.elapsed() < LAST_ORDERS {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// An error in accepting, such as too many open files, is no reason to stop.
async fn accept(listener: TcpListener, server: Arc<Server>) {
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                drop(tokio::spawn(connection::run(Arc::clone(&server), socket, peer.ip())))
            }
            Err(error) => {
                server.room.log(format!("warning: cannot accept a connection: {error}"));
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
        }
    }
}

fn config(key: PrivateKey) -> Config {
    Config {
        keys: vec![key],
        methods: [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into(),
        // Clients are turned away from one method only to try the next. Wrong codes have a throttle.
        auth_rejection_time: Duration::ZERO,
        auth_rejection_time_initial: Some(Duration::ZERO),
        max_auth_attempts: 20,
        // russh's timeout would leave the guest's terminal raw, so `attend` has its own.
        inactivity_timeout: None,
        // russh sends keepalives during sign-in too, and clients hang up on them there.
        keepalive_interval: None,
        ..Config::default()
    }
}

fn new_key() -> io::Result<String> {
    let mut seed = [0; 32];
    SysRng.try_fill_bytes(&mut seed).map_err(io::Error::other)?;
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
    Ok(key.to_openssh(LineEnding::LF).map_err(io::Error::other)?.to_string())
}

/// Read from the interfaces, without sending anything. A home or school network's come first.
fn addresses(bound: IpAddr) -> Vec<IpAddr> {
    if !bound.is_unspecified() {
        return vec![bound];
    }
    let interfaces = if_addrs::get_if_addrs()
        .unwrap_or_default()
        .into_iter()
        .filter(if_addrs::Interface::is_oper_up);
    let is_usable =
        |address: &IpAddr| !address.is_loopback() && (address.is_ipv4() || bound.is_ipv6());
    let mut found: Vec<IpAddr> =
        interfaces.map(|interface| interface.ip()).filter(is_usable).collect();
    found.sort_by_key(|address| match address {
        IpAddr::V4(address) => {
            [192, 10].iter().position(|&first| address.octets()[0] == first).unwrap_or(2)
        }
        IpAddr::V6(_) => 3,
    });
    if found.is_empty() { vec![std::net::Ipv4Addr::LOCALHOST.into()] } else { found }
}

/// Each guest takes a socket, and at times the database. Some systems start with only 256.
fn allow_more_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let old = getrlimit(Resource::Nofile);
        let current =
            old.current.map(|current| current.max(old.maximum.unwrap_or(u64::MAX).min(4096)));
        let _then_fewer_can_join = setrlimit(Resource::Nofile, Rlimit { current, ..old });
    }
}
