//! What the page does, without a browser. The benchmark uses this too.

#![allow(dead_code, reason = "the tests and the benchmark each use only a part")]

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use flate2::read::GzDecoder;
use serde_json::{Value, json};

pub const PATIENCE: Duration = Duration::from_secs(60);

/// Sends bytes, and returns all that comes back before the server closes the connection.
pub fn exchange_bytes(address: SocketAddr, request: &[u8]) -> Vec<u8> {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    // The server may refuse a request before it is all sent, and then reset the connection.
    let _ = socket.write_all(request);
    let mut response = Vec::new();
    if let Err(error) = socket.read_to_end(&mut response) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    response
}

pub fn exchange(address: SocketAddr, request: &[u8]) -> String {
    String::from_utf8_lossy(&exchange_bytes(address, request)).into_owned()
}

/// HTTP/1.0 has the server close the connection when it has answered.
pub fn post_request(address: SocketAddr, path: &str, headers: &str, body: &Value) -> String {
    let body = body.to_string();
    let length = body.len();
    format!(
        "POST {path} HTTP/1.0\r\nHost: {address}\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
    )
}

pub fn post(address: SocketAddr, path: &str, body: &Value) -> String {
    exchange(address, post_request(address, path, "", body).as_bytes())
}

/// The token of the browser that is called `name`.
pub fn device(name: &str) -> String {
    format!("{name:-<32}")
}

/// A connection that is kept open from one request to the next, as a browser's is.
pub struct Line {
    address: SocketAddr,
    token: String,
    socket: Option<BufReader<TcpStream>>,
    bytes_received: Arc<AtomicUsize>,
}

impl Line {
    pub fn new(address: SocketAddr, token: &str) -> Self {
        Self { address, token: token.to_owned(), socket: None, bytes_received: Arc::default() }
    }

    /// Returns the status and the body. The server closes idle connections, so this tries twice.
    pub fn post(&mut self, path: &str, body: &Value) -> io::Result<(u16, String)> {
        self.post_once(path, body).or_else(|_| self.post_once(path, body))
    }

    fn post_once(&mut self, path: &str, body: &Value) -> io::Result<(u16, String)> {
        let mut socket = match self.socket.take() {
            Some(socket) => socket,
            None => BufReader::new(TcpStream::connect(self.address)?),
        };
        let headers = format!("Accept-Encoding: gzip\r\nAuthorization: Bearer {}\r\n", self.token);
        let request = post_request(self.address, path, &headers, body).replacen("/1.0", "/1.1", 1);
        socket.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if socket.read_line(&mut head)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let status = head[9..12].parse().unwrap();
        // WebKit, and a proxy that buffers, would hold back part of a response that had no end.
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        assert!(length.is_some() || status == 204, "this response has no length:\n{head}");
        let mut content = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        socket.read_exact(&mut content)?;
        self.socket = Some(socket);
        self.bytes_received.fetch_add(head.len() + content.len(), Relaxed);
        if head.contains("gzip") {
            return Ok((status, io::read_to_string(GzDecoder::new(&content[..]))?));
        }
        Ok((status, io::read_to_string(&content[..])?))
    }

    /// Passes on each update with its time of arrival, until the visit is over.
    fn poll(mut self, updates: &Sender<(Instant, Value)>) {
        let mut received = 0;
        while let Ok((200, body)) = self.post("/updates", &received.into()) {
            let arrived = Instant::now();
            for update in serde_json::from_str::<Vec<Value>>(&body).unwrap() {
                received += 1;
                let is_last = update.get("end").is_some();
                if updates.send((arrived, update)).is_err() || is_last {
                    return drop(self.post("/close", &Value::Null));
                }
            }
        }
    }
}

pub struct Page {
    /// The connection for inputs. Another thread polls on a second one.
    pub line: Line,
    inputs_sent: usize,
    updates: Receiver<(Instant, Value)>,
    pub seat: Value,
    columns: usize,
    cells: Vec<String>,
    /// The labels of the buttons.
    buttons: Vec<String>,
    /// Every update but the frames, as JSON.
    pub said: String,
    pub frames: usize,
}

impl Drop for Page {
    fn drop(&mut self) {
        let _may_have_stopped = self.line.post("/close", &Value::Null);
    }
}

impl Page {
    /// Returns once the visit has begun, or else gives the refusal's status.
    pub fn visit(address: SocketAddr, request: &Value) -> Result<Self, u16> {
        let mut poller = Line::new(address, "");
        poller.token = match poller.post("/visit", request).unwrap() {
            (200, token) => serde_json::from_str(&token).unwrap(),
            (status, _) => return Err(status),
        };
        let bytes_received = Arc::clone(&poller.bytes_received);
        let line = Line { bytes_received, ..Line::new(address, &poller.token) };
        let (sender, updates) = mpsc::channel();
        thread::spawn(move || poller.poll(&sender));
        Ok(Self {
            line,
            inputs_sent: 0,
            updates,
            seat: Value::Null,
            columns: 1,
            cells: Vec::new(),
            buttons: Vec::new(),
            said: String::new(),
            frames: 0,
        })
    }

    /// All the responses so far, with their headers.
    pub fn bytes_received(&self) -> usize {
        self.line.bytes_received.load(Relaxed)
    }

    /// Returns the response's status.
    pub fn input(&mut self, inputs: &[Value]) -> u16 {
        let request = json!({ "after": self.inputs_sent, "inputs": inputs });
        self.inputs_sent += inputs.len();
        self.line.post("/input", &request).unwrap().0
    }

    /// Presses keys, whose names are parted by spaces.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        let inputs: Vec<Value> = names.split(' ').map(|name| json!({ "key": name })).collect();
        assert_eq!(self.input(&inputs), 204);
        self
    }

    /// Takes in the next update, and returns when it came. Returns `None` if none comes in time, or
    /// the visit is over.
    pub fn read(&mut self, patience: Duration) -> Option<Instant> {
        let (arrived, update) = self.updates.recv_timeout(patience).ok()?;
        if let Some(seat) = update.get("seat") {
            self.seat = seat.clone();
        }
        match update.get("frame") {
            Some(frame) => self.draw(frame),
            None => self.said += &update.to_string(),
        }
        Some(arrived)
    }

    fn draw(&mut self, frame: &Value) {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        self.frames += 1;
        if let Some(size) = frame.get("size") {
            self.columns = number(&size[0]);
            self.cells = vec![String::new(); self.columns * number(&size[1])];
        }
        if let Some(buttons) = frame["controls"]["buttons"].as_array() {
            self.buttons = buttons.iter().map(|button| button["label"].to_string()).collect();
        }
        for run in frame["runs"].as_array().unwrap() {
            let mut index = number(&run[0]);
            for piece in &run.as_array().unwrap()[1..] {
                let symbols: Vec<String> = match piece {
                    Value::String(text) => text.chars().map(String::from).collect(),
                    Value::Array(cluster) => {
                        let mut cells = vec![String::new(); number(&cluster[1])];
                        cells[0] = cluster[0].as_str().unwrap().to_owned();
                        cells
                    }
                    _ => continue,
                };
                self.cells[index..index + symbols.len()].clone_from_slice(&symbols);
                index += symbols.len();
            }
        }
    }

    pub fn screen(&self) -> String {
        let rows = self.cells.chunks(self.columns).map(|row| row.concat() + "\n");
        rows.collect::<String>() + &self.buttons.join(" ")
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        while !self.screen().contains(words) {
            assert!(
                self.read(PATIENCE).is_some(),
                "no {words:?} in:\n{}{}",
                self.screen(),
                self.said
            );
        }
        self
    }

    /// Waits for an update that has these words in its JSON.
    #[track_caller]
    pub fn hear(&mut self, words: &str) -> &mut Self {
        while !self.said.contains(words) {
            assert!(self.read(PATIENCE).is_some(), "no {words:?} in: {}", self.said);
        }
        self
    }
}
