//! A line between one client and the server, which a test can watch and stall.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::Notify,
};

use super::RUNTIME;

pub struct Relay {
    pub address: SocketAddr,
    bytes_to_client: Arc<AtomicUsize>,
    stall: Arc<Notify>,
}

impl Relay {
    pub fn to(server: SocketAddr) -> Self {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let relay = Self { address, bytes_to_client: Arc::default(), stall: Arc::default() };
        let count = Arc::clone(&relay.bytes_to_client);
        let stall = Arc::clone(&relay.stall);
        RUNTIME.spawn(async move {
            let (mut from_client, mut to_client) = listener.accept().await.unwrap().0.into_split();
            let (mut from_server, mut to_server) =
                TcpStream::connect(server).await.unwrap().into_split();
            let to_the_client = async {
                let mut bytes = [0; 4096];
                while let Ok(length @ 1..) = from_server.read(&mut bytes).await {
                    count.fetch_add(length, Ordering::SeqCst);
                    let _may_have_gone = to_client.write_all(&bytes[..length]).await;
                }
            };
            tokio::select! {
                biased;
                () = stall.notified() => std::future::pending().await,
                _ = tokio::io::copy(&mut from_client, &mut to_server) => {}
                () = to_the_client => {}
            }
        });
        relay
    }

    pub fn bytes_to_client(&self) -> usize {
        self.bytes_to_client.load(Ordering::SeqCst)
    }

    /// Passes nothing more on, but leaves both ends open.
    pub fn stall(&self) {
        self.stall.notify_one();
    }
}
