//! Starting and stopping a server.

use std::{
    io,
    net::SocketAddr,
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use tokio::{net::TcpListener, runtime::Runtime, sync::oneshot};

use super::{
    addresses,
    client::HostClient,
    limits::Limits,
    listen,
    server::{Parse, STOPPED, Server},
    ssh::{self, HostKey},
    web::{self, Site},
};
use crate::{
    plain::Failure,
    runtime::{Crowd, GUEST_THREAD},
    service::{RoomSetup, RunningRoom, Service, clock::Clock, room::RoomRules},
    store::{Paths, Store},
    tui::{Address, Invitation},
};

/// How long guests get to hear that the server is stopping.
const GOODBYE: Duration = Duration::from_secs(3);
/// How many events are kept for a log that is slow to be read.
const LOG_LINES: usize = 4096;

pub(crate) struct Options {
    pub(crate) address: SocketAddr,
    /// The address to show guests first, if the host has picked one.
    pub(crate) shown_address: Option<Address>,
    /// The port for the page, if one is to be served.
    pub(crate) web_port: Option<u16>,
    /// Whether a port that is in use gives way to a free one.
    pub(crate) may_move_ports: bool,
    pub(crate) code: Option<String>,
    /// Whether the server made the code up, so that a lesson in progress keeps its own instead.
    pub(crate) is_code_made_up: bool,
    pub(crate) rules: RoomRules,
    pub(crate) limits: Limits,
    pub(crate) clock: Clock,
    /// Every game's own seed is drawn from this.
    pub(crate) seed: u64,
    pub(crate) parse: Parse,
}

/// Dropping this tells every guest, restores their terminals, and saves the last moves.
pub(super) struct RunningServer {
    pub(super) shared: Arc<Server>,
    pub(super) address: SocketAddr,
    pub(super) invitation: Invitation,
    #[cfg_attr(all(unix, not(target_os = "linux"), not(test)), expect(dead_code))]
    pub(super) runtime: tokio::runtime::Handle,
    paths: Option<Paths>,
    _room: RunningRoom,
    _connections: ConnectionThread,
}

/// The thread that carries every connection. Dropping this stops the thread and waits for it,
/// because the thread holds the port and the folder's socket, which the next server will want.
struct ConnectionThread {
    /// The thread runs until this is dropped.
    running: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl ConnectionThread {
    fn start(runtime: Runtime) -> io::Result<Self> {
        let (running, stopped) = oneshot::channel();
        // Under that name, a panic in one connection's task does not end the process.
        let thread = thread::Builder::new().name(GUEST_THREAD.to_owned()).spawn(move || {
            // The only thing that ever happens to the channel is that it closes.
            let _ = runtime.block_on(stopped);
            // A host's command that is still being read must not hold up the stop.
            runtime.shutdown_background();
        })?;
        Ok(Self { running: Some(running), thread: Some(thread) })
    }
}

impl Drop for ConnectionThread {
    fn drop(&mut self) {
        self.running = None;
        if let Some(thread) = self.thread.take() {
            // A thread that panicked has said so already.
            let _ = thread.join();
        }
    }
}

impl RunningServer {
    /// Starts a server. The receiver gets a line for each event.
    pub(super) fn start(
        options: Options,
        paths: Option<Paths>,
    ) -> Result<(Self, Receiver<String>), Failure> {
        let Options {
            address,
            shown_address,
            web_port,
            may_move_ports,
            code,
            is_code_made_up,
            rules,
            limits,
            clock,
            seed,
            parse,
        } = options;
        let limits = limits.within_open_files(web_port.is_some());
        let store = Store::new(paths.clone());
        let claim = store.claim_for_server(HostKey::generate)?;
        let key = HostKey::parse(claim.host_key())?;
        #[cfg(target_os = "linux")]
        let control_socket = claim.control_socket();

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let bind = |port, flag| {
            let address = SocketAddr::new(address.ip(), port);
            runtime.block_on(listen::bind(address, may_move_ports, flag))
        };
        let listener = bind(address.port(), "--port")?;
        let address = listener.local_addr()?;
        let page_listener = web_port.map(|port| bind(port, "--web PORT")).transpose()?;
        let page_address = page_listener.as_ref().map(TcpListener::local_addr).transpose()?;
        let (log, events) = mpsc::sync_channel(LOG_LINES);
        let made_up_code = code.clone().filter(|_| is_code_made_up);
        let room =
            RunningRoom::open(RoomSetup { store, claim, rules, made_up_code, clock, seed, log })?;
        let code = room.made_up_code.clone().or(code);
        let invitation = Invitation {
            addresses: addresses::to_show(address.ip(), shown_address),
            is_on_every_network: address.ip().is_unspecified(),
            port: address.port(),
            web_port: page_address.map(|address| address.port()),
            code: code.clone(),
            fingerprint: key.fingerprint(),
        };
        let shared = Arc::new(Server {
            room: room.handle.clone(),
            code,
            limits,
            occupancy: Arc::default(),
            crowd: Crowd::default(),
            parse,
        });
        runtime.spawn(ssh::accept(listener, key, Arc::clone(&shared)));
        if let Some(listener) = page_listener {
            let site = Site::new(Arc::clone(&shared), invitation.addresses.clone());
            runtime.spawn(web::accept(listener, site));
        }

        let handle = runtime.handle().clone();
        let server = Self {
            shared,
            address,
            invitation,
            runtime: handle,
            paths,
            _room: room,
            _connections: ConnectionThread::start(runtime)?,
        };
        #[cfg(target_os = "linux")]
        if let Some(socket) = control_socket {
            server.runtime.spawn(super::control::listen(socket, server.host_without_screen()));
        }
        Ok((server, events))
    }

    pub(super) fn host(&self, client: HostClient) -> Service {
        Service::for_host(self.shared.room.connect(Arc::new(client)), self.paths.as_ref())
    }

    pub(super) fn host_without_screen(&self) -> Service {
        self.host(HostClient::without_screen())
    }
}

impl Drop for RunningServer {
    fn drop(&mut self) {
        self.shared.room.close(STOPPED);
        self.shared.occupancy.wait_for_guests_to_leave(GOODBYE);
    }
}
