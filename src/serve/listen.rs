//! Taking connections, for SSH and for the page alike.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use tokio::net::{TcpListener, TcpStream};

use crate::{plain::Failure, service::RoomHandle};

/// How long to wait after failing to accept a connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(200);

/// `flag` is what the host can give to choose another port.
pub(super) async fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener, Failure> {
    TcpListener::bind(address).await.map_err(|error| {
        Failure::refused(format_args!(
            "cannot listen on {address}: {error}. {flag} chooses another port"
        ))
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
