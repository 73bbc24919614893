//! Guests who come by browser. The page in `assets/web` draws the cells that the app sends it, and
//! sends back keys and taps. `docs/web.md` describes the requests.

mod display;
mod http;
mod pool;
mod program;
mod protocol;
mod routes;
mod token;
mod visit;

use std::{
    collections::HashMap,
    convert::Infallible,
    net::IpAddr,
    sync::{Arc, Mutex},
};

use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};

use self::{
    pool::{Place, Pool},
    token::VisitToken,
    visit::Visit,
};
use super::{listen, server::Server};
use crate::tui::Address;

/// What all of the page's connections share.
pub(super) struct Site {
    server: Arc<Server>,
    /// The addresses that guests have been shown.
    addresses: Vec<Address>,
    machine_name: String,
    pool: Arc<Pool>,
    /// The visits in progress.
    visits: Mutex<HashMap<VisitToken, Arc<Visit>>>,
}

/// One connection from a browser.
struct Caller {
    address: IpAddr,
    /// The address of this machine that it has connected to.
    called: Option<IpAddr>,
    place: Place,
}

impl Site {
    pub(super) fn new(server: Arc<Server>, addresses: Vec<Address>) -> Arc<Self> {
        Arc::new(Self {
            pool: Pool::new(server.limits.connections),
            server,
            addresses,
            machine_name: gethostname::gethostname().to_string_lossy().to_lowercase(),
            visits: Mutex::default(),
        })
    }
}

pub(super) async fn accept(listener: TcpListener, site: Arc<Site>) {
    loop {
        let (socket, peer) = listen::next(&listener, &site.server.room).await;
        tokio::spawn(serve(Arc::clone(&site), socket, peer));
    }
}

async fn serve(site: Arc<Site>, socket: TcpStream, address: IpAddr) {
    // Without this, frames are only slower.
    let _ = socket.set_nodelay(true);
    let called = socket.local_addr().ok().map(|local| local.ip().to_canonical());
    let caller = Caller { address, called, place: site.pool.enter() };
    let answer = service_fn(|request| async {
        caller.place.renew();
        Ok::<_, Infallible>(routes::answer(&site, &caller, request).await)
    });
    let limits = site.server.limits;
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .auto_date_header(false)
        .header_read_timeout(limits.request_time)
        .max_buf_size(limits.request_bytes)
        .serve_connection(TokioIo::new(socket), answer);
    // hyper has answered any malformed request already, so its errors need nothing more.
    tokio::select! {
        _ = connection => {}
        () = caller.place.evicted() => {}
    }
}
