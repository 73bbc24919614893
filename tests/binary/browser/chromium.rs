//! Headless Chromium, driven by its DevTools protocol over a pipe.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(90);
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server \
    --disable-dev-shm-usage --use-mock-keychain";
/// Chrome comes first, because Ubuntu denies its sandbox to a Chromium that is not a snap.
const PROGRAMS: [&str; 4] = [
    "google-chrome",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

pub struct Chromium {
    child: Child,
    replies: Receiver<Vec<u8>>,
    session: Value,
    last_id: u64,
    last_tap: Value,
    _profile: tempfile::TempDir,
}

impl Chromium {
    /// `None`, with a note, on a machine without Chromium. In CI that is a failure.
    ///
    /// Every name leads to 127.0.0.1 if it is `host`, and nowhere otherwise.
    pub fn start(host: &str) -> Option<Self> {
        let is_installed = |name: &&str| {
            Command::new(name).arg("--version").output().is_ok_and(|output| output.status.success())
        };
        let Some(program) = PROGRAMS.into_iter().find(is_installed) else {
            let need = "this test needs Chromium or Chrome on the PATH (Debian's chromium)";
            assert!(std::env::var_os("CI").is_none(), "{need}");
            writeln!(std::io::stderr(), "skipped: {need}").unwrap();
            return None;
        };
        let profile = tempfile::tempdir().unwrap();
        // Chromium reads its commands from descriptor 3, and replies on 4.
        let mut command = Command::new("sh");
        command
            .args(["-c", "exec \"$@\" 3<&0 4>&1 >/dev/null", "sh", program])
            .args(FLAGS.split_whitespace());
        command.arg(format!("--user-data-dir={}", profile.path().display()));
        command.arg(format!("--host-resolver-rules=MAP {host} 127.0.0.1, MAP * ~NOTFOUND"));
        // Chromium will not start as root with its sandbox.
        if rustix::process::geteuid().is_root() {
            command.arg("--no-sandbox");
        }
        command
            .env("HOME", profile.path())
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_CACHE_HOME");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            output.split(0).map_while(Result::ok).try_for_each(|reply| sender.send(reply))
        });

        let mut browser = Self {
            child,
            replies,
            session: Value::Null,
            last_id: 0,
            last_tap: Value::Null,
            _profile: profile,
        };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].clone();
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        Some(browser)
    }

    /// Returns the result, which is null if the call failed, as it can while a page is loading.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": params });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        self.child.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let bytes = self.replies.recv_timeout(PATIENCE).expect("Chromium has stopped");
            let reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.last_id {
                return reply["result"].clone();
            }
        }
    }

    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let reply = self.call("Runtime.evaluate", params);
        if reply["exceptionDetails"].is_null() {
            reply["result"]["value"].clone()
        } else {
            Value::Null
        }
    }

    /// Waits until a script gives something other than false or nothing, and returns that.
    #[track_caller]
    pub fn until(&mut self, script: &str) -> Value {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.eval(script) {
                Value::Null | Value::Bool(false) => {}
                value => return value,
            }
            assert!(
                Instant::now() < deadline,
                "never: {script}\n{}\n{}",
                self.eval("document.body.innerText"),
                self.screen()
            );
            thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn screen(&mut self) -> String {
        self.eval("document.getElementById('screen').textContent")
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        self.until(&format!(
            "document.getElementById('screen').textContent.includes({})",
            json!(words)
        ));
        self
    }

    /// Waits for words outside the game's picture.
    #[track_caller]
    pub fn read(&mut self, words: &str) -> &mut Self {
        self.until(&format!("document.body.innerText.includes({})", json!(words)));
        self
    }

    pub fn open(&mut self, url: &str) -> &mut Self {
        self.call("Page.navigate", json!({ "url": url }));
        self
    }

    pub fn reload(&mut self) -> &mut Self {
        self.eval("window.isOld = true");
        self.call("Page.reload", json!({}));
        self.until("!window.isOld");
        self
    }

    /// A device with a touch screen has three pixels to each of these.
    pub fn device(&mut self, width: u32, height: u32, has_touch: bool) -> &mut Self {
        let scale = if has_touch { 3 } else { 1 };
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": scale, "mobile": has_touch });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": has_touch }));
        self
    }

    /// Puts a finger down at the first point, moves it through the others, and lifts it.
    pub fn touch(&mut self, points: &[Value]) -> &mut Self {
        for (index, point) in points.iter().enumerate() {
            let kind = if index == 0 { "touchStart" } else { "touchMove" };
            self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": [point] }));
        }
        self.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
        self
    }

    pub fn outlast_double_tap(&mut self) {
        self.eval("new Promise((done) => setTimeout(done, 520))");
    }

    /// Taps a place. Where the last tap was, it first gives the page the time to tell this from a
    /// double tap.
    pub fn tap_at(&mut self, point: Value) -> &mut Self {
        let is_near = |axis: &str| {
            let apart = point[axis].as_f64().zip(self.last_tap[axis].as_f64());
            apart.is_some_and(|(now, last)| {
                (now - last).abs() < if axis == "x" { 200.0 } else { 70.0 }
            })
        };
        if is_near("x") && is_near("y") {
            self.outlast_double_tap();
        }
        self.last_tap = point.clone();
        self.touch(&[point])
    }

    /// Taps the button or the label that has these words, once there is one.
    #[track_caller]
    pub fn tap(&mut self, words: &str) -> &mut Self {
        let point = self.place_of(words);
        self.tap_at(point)
    }

    /// The middle of the live button or the label that has these words, once there is one.
    #[track_caller]
    pub fn place_of(&mut self, words: &str) -> Value {
        self.until(&format!(
            "(() => {{
                const found = [...document.querySelectorAll('button:not([aria-disabled=true]), label')].find((one) => one.innerText.trim() === {} && one.checkVisibility());
                found.scrollIntoView({{ block: 'nearest' }});
                const box = found.getBoundingClientRect();
                return {{ x: box.x + box.width / 2, y: box.y + box.height / 2 }};
            }})()",
            json!(words)
        ))
    }

    /// Taps the game's picture where it has these words, if it has them.
    pub fn tap_picture(&mut self, words: &str) -> &mut Self {
        let point = self.eval(&format!(
            "(() => {{
                const rows = document.getElementById('screen').textContent.split('\\n');
                const row = rows.findIndex((row) => row.includes({words}));
                const box = document.getElementById('canvas').getBoundingClientRect();
                const height = box.height / (rows.length - 1);
                return {{ x: box.x + (rows[row].indexOf({words}) + 1.5) * height / 2, y: box.y + (row + 0.5) * height }};
            }})()",
            words = json!(words)
        ));
        if point.is_null() { self } else { self.tap_at(point) }
    }

    /// Presses a key, by the name that browsers give it.
    pub fn press(&mut self, key: &str) -> &mut Self {
        let text = match key {
            "Enter" => "\r",
            _ if key.chars().count() == 1 => key,
            _ => "",
        };
        let code = if key == "Tab" { 9 } else { 0 };
        let down =
            json!({ "type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": code });
        self.call("Input.dispatchKeyEvent", down);
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyUp", "key": key }));
        self
    }

    /// Enters text as a phone's keyboard does: composing a word letter by letter, and then committing it.
    pub fn compose(&mut self, text: &str) -> &mut Self {
        for (end, _) in text.char_indices().skip(1) {
            let part = json!({ "text": text[..end], "selectionStart": 0, "selectionEnd": 0 });
            self.call("Input.imeSetComposition", part);
        }
        self.call("Input.insertText", json!({ "text": text }));
        self
    }
}

impl Drop for Chromium {
    /// Chromium ends, with all its processes, when its pipe closes.
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
