//! A Unix terminal, which is read as a connection is: crossterm's parser would wait for ever for
//! the end of a sequence.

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

/// One thread blocks on the terminal and another keeps time, since macOS cannot poll every terminal.
pub(in crate::runtime) fn forward(sender: Sender<Wake>) -> io::Result<()> {
    let (chunks, received) = mpsc::sync_channel(16);
    thread::Builder::new().name("input".to_owned()).spawn(move || {
        while let Some(chunk) = next_chunk()
            && chunks.send(chunk).is_ok()
        {}
    })?;
    thread::Builder::new().name("keys".to_owned()).spawn(move || {
        parse(&received, &sender);
        // A window can close without a signal.
        signals::end(&sender, HUNG_UP);
    })?;
    Ok(())
}

/// `None` once the terminal has gone.
fn next_chunk() -> Option<Vec<u8>> {
    let (stdin, mut buffer) = (io::stdin(), [0; 1024]);
    loop {
        match read(&stdin, &mut buffer) {
            Ok(length @ 1..) => return Some(buffer[..length].to_vec()),
            Err(Errno::INTR) => {}
            // An earlier program has left the terminal non-blocking.
            Err(Errno::AGAIN) => drop(poll(&mut [PollFd::new(&stdin, PollFlags::IN)], None)),
            Ok(0) | Err(_) => return None,
        }
    }
}

fn parse(chunks: &Receiver<Vec<u8>>, sender: &Sender<Wake>) {
    let (mut reader, send) = (KeyReader::default(), |msg| drop(sender.send(Wake::Msg(msg))));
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
