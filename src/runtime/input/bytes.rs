//! Reads a Unix terminal with [`KeyReader`], as the server reads a connection. crossterm's parser
//! would wait for ever for the end of an unfinished sequence.

use std::{
    io,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    io::{Errno, read},
};

use crate::runtime::{HUNG_UP, KeyReader, Wake, signals};

/// Forwards input to the app. One thread blocks on the terminal and another handles timeouts, since
/// macOS cannot poll every terminal.
pub(in crate::runtime) fn forward(sender: Sender<Wake>) -> io::Result<()> {
    let (chunks, received) = mpsc::sync_channel(16);
    thread::Builder::new().name("input".to_owned()).spawn(move || {
        while let Some(chunk) = next_chunk() {
            if chunks.send(chunk).is_err() {
                break;
            }
        }
    })?;
    thread::Builder::new().name("keys".to_owned()).spawn(move || {
        parse(&received, &sender);
        // A window can close without a signal.
        signals::end(&sender, HUNG_UP);
    })?;
    Ok(())
}

/// Waits for the next bytes from the terminal. Returns `None` once the terminal has gone.
fn next_chunk() -> Option<Vec<u8>> {
    let stdin = io::stdin();
    let mut buffer = [0; 1024];
    loop {
        match read(&stdin, &mut buffer) {
            Ok(length @ 1..) => return Some(buffer[..length].to_vec()),
            Err(Errno::INTR) => {}
            // An earlier program has left the terminal non-blocking.
            Err(Errno::AGAIN) => {
                let _ = poll(&mut [PollFd::new(&stdin, PollFlags::IN)], None);
            }
            Ok(0) | Err(_) => return None,
        }
    }
}

fn parse(chunks: &Receiver<Vec<u8>>, sender: &Sender<Wake>) {
    let mut reader = KeyReader::default();
    let send = |msg| {
        // The send fails only if the app is already ending.
        let _ = sender.send(Wake::Msg(msg));
    };
    loop {
        let chunk = match reader.patience() {
            Some(patience) => chunks.recv_timeout(patience),
            None => chunks.recv().map_err(RecvTimeoutError::from),
        };
        match chunk {
            Ok(bytes) => reader.feed(&bytes, send),
            Err(RecvTimeoutError::Timeout) => reader.flush(send),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
