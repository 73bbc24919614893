//! Taking connections, for SSH and for the page alike.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use tokio::net::{TcpListener, TcpStream};

use crate::{plain::Failure, service::RoomHandle};

/// How long to wait after failing to accept a connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(200);

/// How many of the ports after a busy one are tried, before the system is asked for any.
const NEARBY_PORTS: usize = 10;

/// If the port is in use and it `may_move`, the next free one is taken, so that a restart finds the
/// same one again. `flag` is what the host can give to choose another port.
pub(super) async fn bind(
    address: SocketAddr,
    may_move: bool,
    flag: &str,
) -> Result<TcpListener, Failure> {
    let nearby = (address.port()..=u16::MAX).skip(1).take(NEARBY_PORTS);
    let others = nearby.chain([0]).filter(|_| may_move);
    let ports = [address.port()].into_iter().chain(others);
    let addresses: Vec<SocketAddr> =
        ports.map(|port| SocketAddr::new(address.ip(), port)).collect();
    TcpListener::bind(&addresses[..]).await.map_err(|error| {
        let advice =
            if may_move { String::new() } else { format!(". {flag} chooses another port") };
        Failure::refused(format_args!("cannot listen on {address}: {error}{advice}"))
    })
}

/// An error in accepting, such as too many open files, is no reason to stop.
pub(super) async fn next(listener: &TcpListener, room: &RoomHandle) -> (TcpStream, IpAddr) {
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => return (socket, peer.ip()),
            Err(error) => {
                room.log(format!("warning: cannot accept a connection: {error}"));
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}
