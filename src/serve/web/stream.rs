//! The body that carries a visit's updates.

use std::{
    io::{self, Write},
    mem,
    pin::Pin,
    task::{Context, Poll, ready},
};

use flate2::{Compression, write::GzEncoder};
use hyper::body::{Body, Bytes, Frame};
use tokio::sync::mpsc::Receiver;

/// A body that goes on for as long as its sender does.
pub(super) struct Stream {
    updates: Receiver<Bytes>,
    /// One compressor lasts the whole visit, because an animation mostly repeats earlier frames.
    gzip: Option<GzEncoder<Vec<u8>>>,
}

impl Stream {
    pub(super) fn new(updates: Receiver<Bytes>, compresses: bool) -> Self {
        let gzip = compresses.then(|| GzEncoder::new(Vec::new(), Compression::default()));
        Self { updates, gzip }
    }

    fn encode(&mut self, update: Bytes) -> io::Result<Bytes> {
        let Some(gzip) = &mut self.gzip else { return Ok(update) };
        gzip.write_all(&update)?;
        // The page must be able to draw this update before there is another.
        gzip.flush()?;
        Ok(mem::take(gzip.get_mut()).into())
    }
}

impl Body for Stream {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let bytes = match ready!(self.updates.poll_recv(cx)) {
            Some(update) => Some(self.encode(update)),
            None => self.gzip.take().map(|gzip| gzip.finish().map(Bytes::from)),
        };
        Poll::Ready(bytes.map(|bytes| bytes.map(Frame::data)))
    }
}
