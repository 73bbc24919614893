//! What the page does, without a browser. The benchmark uses this too.

#![allow(dead_code, reason = "the tests and the benchmark each use only a part")]

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    time::{Duration, Instant},
};

use flate2::write::GzDecoder;
use serde_json::{Value, json};

pub const PATIENCE: Duration = Duration::from_secs(60);

/// Sends bytes, and returns all that comes back before the server closes the connection.
pub fn exchange(address: SocketAddr, request: &[u8]) -> String {
    let mut socket = TcpStream::connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    // The server may refuse a request before it is all sent, and then reset the connection.
    let _ = socket.write_all(request);
    let mut response = Vec::new();
    if let Err(error) = socket.read_to_end(&mut response) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&response).into_owned()
}

/// HTTP/1.0 has the server send a stream as it is, and not in chunks.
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

pub struct Page {
    address: SocketAddr,
    stream: BufReader<TcpStream>,
    /// Holds the text that has come and has not been taken in yet.
    gzip: GzDecoder<Vec<u8>>,
    token: String,
    pub seat: Value,
    columns: usize,
    cells: Vec<String>,
    /// Every update but the frames, as JSON.
    pub said: String,
    pub bytes_received: usize,
    pub frames: usize,
    pub answers_pings: bool,
    /// Whether the server has ended the stream, as against saying nothing.
    pub is_closed: bool,
}

impl Page {
    /// Returns once the visit has begun, or else gives the refusal.
    pub fn visit(address: SocketAddr, request: &Value) -> Result<Self, String> {
        let mut socket = TcpStream::connect(address).unwrap();
        let request =
            post_request(address, "/visit", "Accept-Encoding: gzip, deflate\r\n", request);
        socket.write_all(request.as_bytes()).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut stream = BufReader::new(socket);
        let mut head = String::new();
        stream.read_line(&mut head).unwrap();
        if !head.contains(" 200 ") {
            stream.read_to_string(&mut head).unwrap();
            return Err(head);
        }
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(stream.read_line(&mut head).unwrap(), 0);
        }
        let mut page = Self {
            address,
            stream,
            gzip: GzDecoder::new(Vec::new()),
            token: String::new(),
            seat: Value::Null,
            columns: 1,
            cells: Vec::new(),
            said: String::new(),
            bytes_received: 0,
            frames: 0,
            answers_pings: true,
            is_closed: false,
        };
        page.hear("visit");
        Ok(page)
    }

    /// Returns the response.
    pub fn input(&self, inputs: &Value) -> String {
        let headers = format!("Authorization: Bearer {}\r\n", self.token);
        exchange(self.address, post_request(self.address, "/input", &headers, inputs).as_bytes())
    }

    /// Presses keys, whose names are parted by spaces.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        let inputs: Vec<Value> = names.split(' ').map(|name| json!({ "key": name })).collect();
        assert!(self.input(&inputs.into()).contains(" 204 "));
        self
    }

    /// Takes in the next update that is no ping. Returns `None` if none comes in time, or the stream ends.
    pub fn read(&mut self, patience: Duration) -> Option<Instant> {
        let deadline = Instant::now() + patience;
        loop {
            let line = self.read_line(deadline)?;
            let Some(json) = line.strip_prefix(b"data:") else { continue };
            let arrived = Instant::now();
            let update: Value = serde_json::from_slice(json).unwrap();
            if update["ping"].is_number() {
                if self.answers_pings {
                    self.input(&json!([{ "pong": update["ping"] }]));
                }
                continue;
            }
            if let Some(token) = update["visit"].as_str() {
                self.token = token.to_owned();
            }
            if let Some(seat) = update.get("seat") {
                self.seat = seat.clone();
            }
            match update.get("frame") {
                Some(frame) => self.draw(frame),
                None => self.said += &update.to_string(),
            }
            return Some(arrived);
        }
    }

    fn read_line(&mut self, deadline: Instant) -> Option<Vec<u8>> {
        loop {
            let text = self.gzip.get_mut();
            if let Some(end) = text.iter().position(|&byte| byte == b'\n') {
                return Some(text.drain(..=end).collect());
            }
            let left = deadline.checked_duration_since(Instant::now())?;
            self.stream.get_ref().set_read_timeout(Some(left)).ok()?;
            let bytes = self.stream.fill_buf().ok()?;
            if bytes.is_empty() {
                self.is_closed = true;
                return None;
            }
            let length = bytes.len();
            self.gzip.write_all(bytes).and_then(|()| self.gzip.flush()).unwrap();
            self.stream.consume(length);
            self.bytes_received += length;
        }
    }

    fn draw(&mut self, frame: &Value) {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        self.frames += 1;
        if let Some(size) = frame.get("size") {
            self.columns = number(&size[0]);
            self.cells = vec![String::new(); self.columns * number(&size[1])];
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
        self.cells.chunks(self.columns).map(|row| row.concat() + "\n").collect()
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
