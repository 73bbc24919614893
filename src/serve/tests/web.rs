//! The page's requests, made by hand. `tests/binary/browser` has a real browser.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
};

use serde_json::{Value, json};

use super::{
    page::{Line, PATIENCE, Page, device, exchange, post, post_request},
    *,
};
use crate::{data::Password, service::HostRequest};

fn with_page(adjust: impl FnOnce(&mut Options)) -> Party {
    with_page_in(tempfile::tempdir().unwrap(), adjust)
}

fn with_page_in(home: TempDir, adjust: impl FnOnce(&mut Options)) -> Party {
    Party::within(home, |options| {
        options.web_port = Some(0);
        options.limits.absence = PATIENCE;
        adjust(options);
    })
}

impl Party {
    fn page_address(&self) -> SocketAddr {
        SocketAddr::new(self.server.address.ip(), self.server.invitation.web_port.unwrap())
    }

    /// A full-screen visit, with any other fields of the request. The browser is called after the
    /// guest, unless the request has a device.
    fn browse(&self, who: &str, mut request: Value) -> Result<Page, u16> {
        request["name"] = who.into();
        if request.get("device").is_none() {
            request["device"] = device(who).into();
        }
        request["size"] = json!([80, 24, 3]);
        Page::visit(self.page_address(), &request)
    }

    fn get(&self, path: &str, headers: &str) -> String {
        let request = format!("GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
        exchange(self.page_address(), request.as_bytes())
    }
}

fn status(response: &str) -> &str {
    response.get(9..12).unwrap_or_default()
}

#[test]
fn without_the_flag_there_is_no_page() {
    assert_eq!(Party::new().server.invitation.web_address(), None);
}

#[test]
fn only_the_pages_own_files_are_served_and_they_are_small() {
    let party = with_page(|_| {});
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/web")).unwrap();
    let mut bytes = 0;
    for file in files {
        let path = format!("/{}", file.unwrap().file_name().display()).replace("index.html", "");
        let response = party.get(&path, "Host: localhost");
        assert!(status(&response) == "200" && response.contains("nosniff"), "{path}");
        assert_eq!(response.contains("default-src 'none'"), path == "/");
        bytes += response.len();
    }
    assert!((10_000..50_000).contains(&bytes), "{bytes}");
    for path in ["/host_key", "/../host_key", "/%2e%2e/namerace.db", "//etc/passwd", "/visit"] {
        assert_eq!(status(&party.get(path, "Host: localhost")), "404", "{path}");
    }
}

#[test]
fn another_sites_name_or_page_is_refused() {
    let party = with_page(|options| options.shown_address = "maths.school.example".parse().ok());
    assert!(party.server.invitation.page().unwrap().starts_with("http://maths.school.example:"));
    for (headers, wanted) in [
        ("Host: Maths.school.example:80", "200"),
        ("Host: school.example", "403"),
        ("Host: 127.0.0.1:80\r\nOrigin: http://127.0.0.1:80", "200"),
        ("Host: rebound.example\r\nOrigin: http://rebound.example", "403"),
        ("Host: localhost.rebound.example", "403"),
        ("Host: 192.0.2.1", "403"),
        ("Host: localhost\r\nOrigin: http://other.example", "403"),
        ("Host: localhost\r\nOrigin: null", "403"),
        ("Accept: */*", "403"),
    ] {
        assert_eq!(status(&party.get("/", headers)), wanted, "{headers}");
    }
}

#[test]
fn a_large_malformed_or_slow_request_is_refused() {
    let party = with_page(|_| {});
    let _stopped = party.stop_connection_clock();
    let send = |bytes: &[u8]| exchange(party.page_address(), bytes);
    let posting =
        |rest: &str| send(format!("POST /visit HTTP/1.1\r\nHost: localhost\r\n{rest}").as_bytes());
    assert_eq!(status(&posting("Content-Length: 99999999\r\n\r\n")), "413");
    assert_eq!(status(&posting("Content-Length: 3\r\n\r\n{\u{7}[")), "400");
    let answer_when_stalled = |rest: &str, awaited: &[u8]| {
        let mut socket = TcpStream::connect(party.page_address()).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(socket, "POST /visit HTTP/1.1\r\nHost: localhost\r\n{rest}").unwrap();
        socket.read_exact(&mut awaited.to_vec()).unwrap();
        let reading = std::thread::spawn(|| std::io::read_to_string(socket).unwrap_or_default());
        party.skip_until(|| reading.is_finished());
        reading.join().unwrap()
    };
    // The server asks for the body once it has begun to wait for it.
    let bodiless = "Content-Length: 9\r\nExpect: 100-continue\r\n\r\n";
    assert_eq!(status(&answer_when_stalled(bodiless, b"HTTP/1.1 100 Continue\r\n\r\n")), "408");
    assert_eq!(answer_when_stalled("Never: ends", b""), "");
    // The reset that follows a refusal can overtake it.
    let chunked = format!("Transfer-Encoding: chunked\r\n\r\n5000\r\n{}", " ".repeat(0x5000));
    assert!(matches!(status(&posting(&chunked)), "413" | ""));
    assert!(matches!(status(&posting(&"Long: head\r\n".repeat(3000))), "431" | ""));
    // This is how a TLS handshake begins.
    assert_eq!(status(&send(b"\x16\x03\x01\x02\x00\x01")), "400");
}

#[test]
fn connections_that_say_nothing_keep_nobody_out() {
    let party = with_page(|options| {
        options.limits.connections = 20;
        options.limits.request_time = Duration::from_secs(600);
    });
    let mut ann = party.browse("Ann", json!({})).unwrap();
    let mut idle: Vec<TcpStream> =
        (0..60).map(|_| TcpStream::connect(party.page_address()).unwrap()).collect();
    party.browse("Bo", json!({})).unwrap().see("LOBBY");
    party.in_plain_lobby("Cy");
    ann.keys("r").see("HISTORY");
    idle[0].set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
}

#[test]
fn the_code_guards_the_class_list_and_the_lobby_with_the_same_throttle_as_ssh() {
    let party = with_page(|options| options.code = Some("Crème 1".to_owned()));
    party.store.add_player(&name("Ann"), Password::new("tulip").as_ref()).unwrap();
    let address = party.page_address();
    let names =
        |code: &str| post(address, "/names", &json!({ "code": code, "device": device("") }));
    assert!(
        names("creme1")
            .ends_with(r#""players":[{"name":"Ann","protected":true,"is_in_use":false}]}"#)
    );
    assert_eq!(status(&names("")), "401");
    assert_eq!(party.browse("Bo", json!({ "code": "rose", "seat": 1 })).err(), Some(403));
    for _ in 0..29 {
        assert_eq!(status(&names("rose")), "403");
    }

    // The next try has to wait for the room's clock, which is standing still.
    let mut socket = TcpStream::connect(address).unwrap();
    socket
        .write_all(
            post_request(address, "/names", "", &json!({ "code": "creme1", "device": device("") }))
                .as_bytes(),
        )
        .unwrap();
    socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    assert!(socket.read(&mut [0]).is_err());
    party.pass(1);
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    assert!(std::io::read_to_string(socket).unwrap().contains("Ann"));
}

#[test]
fn a_seat_outlasts_a_restart_but_not_a_new_password_and_never_stands_in_for_the_code() {
    let made_up = |code: &'static str| {
        move |options: &mut Options| {
            options.code = Some(code.to_owned());
            options.is_code_made_up = true;
        }
    };
    let party = with_page(made_up("1111"));
    party.store.add_player(&name("Ann"), Password::new("tulip").as_ref()).unwrap();
    party.browse("Ann", json!({ "code": "1111" })).unwrap().hear("needs_password");
    party
        .browse("Ann", json!({ "code": "1111", "password": "rose" }))
        .unwrap()
        .hear("Wrong password");
    let mut ann = party.browse("Ann", json!({ "code": "1111", "password": "tulip" })).unwrap();
    let back =
        json!({ "code": "1111", "seat": ann.see("LOBBY").keys("c").see("first to 10").seat });
    drop(party.server);
    ann.hear("The server has stopped");

    let party = with_page_in(party.home, made_up("2222"));
    party.browse("Ann", back.clone()).unwrap().see("first to 10");
    let account = party.store.account(&name("Ann")).unwrap();
    party.store.set_password(&account, Password::new("lily").as_ref()).unwrap();
    party.browse("Ann", back.clone()).unwrap().hear("has to sign in again");
    drop(party.server);

    let party = with_page_in(party.home, |options| options.code = Some("chosen".to_owned()));
    assert!(party.browse("Ann", back).is_err());
}

#[test]
fn a_browser_is_offered_its_own_seats_and_another_waits_for_the_host() {
    let party = with_page(|_| {});
    let mut old = party.browse("Ann", json!({})).unwrap();
    let seat = old.see("LOBBY").seat.clone();
    let names = |who| post(party.page_address(), "/names", &json!({ "device": device(who) }));
    assert!(names("Ann").contains(&format!(r#""seats":[{{"id":{seat},"name":"Ann"}}]"#)));
    assert!(names("Bo").contains(r#""seats":[]"#));
    assert!(names("Bo").contains(r#""is_in_use":true"#));
    assert!(names("Ann").contains(r#""is_in_use":false"#));
    party.browse("Ann", json!({ "seat": seat })).unwrap().see("LOBBY");
    old.hear("somewhere else").hear(r#""end":false"#);

    party.browse("Bo", json!({ "seat": seat })).unwrap().hear("no longer kept");
    let mut rival = party.browse("Ann", json!({ "device": device("Bo") })).unwrap();
    rival.hear(r#""awaits_approval":true"#);
    assert_eq!(party.browse("Cy", json!({ "device": "short" })).err(), Some(400));
}

#[test]
fn a_browser_guest_has_the_limits_and_the_rules_of_any_other() {
    let party = with_page(|options| {
        options.rules.listed_only = true;
        options.limits.input_burst = 2000;
    });
    party.store.add_player(&name("Ann"), None).unwrap();
    party.browse("Bo", json!({})).unwrap().hear("not on the list");
    party.browse("\u{1b}[2J", json!({})).unwrap().hear(r#""end":false"#);

    let mut ann = party.browse("Ann", json!({})).unwrap();
    ann.see("LOBBY").input(&[
        json!({ "size": [4_000_000_000_u32, 1, 65535] }),
        json!({ "click": [65535, 65535] }),
    ]);
    assert_eq!(ann.see("too small: 300x1").screen().lines().count(), 2);
    assert_eq!(ann.input(&[json!({ "field": "x".repeat(3000) })]), 429);
    ann.hear("too much input").hear(r#""end":false"#);
    wait_until(|| ann.input(&[]) == 410);

    let mut ann = party.browse("Ann", json!({})).unwrap();
    ann.see("LOBBY");
    party.host.order(HostRequest::Remove(name("Ann"))).unwrap();
    ann.hear("removed you");
    party.browse("Ann", json!({ "seat": ann.seat })).unwrap().hear("removed you");
}

/// Begins Ann's visit in plain mode, and polls no further than a test asks.
fn bare_visit(party: &Party) -> Line {
    let request = json!({ "name": "Ann", "device": device("Ann") });
    let (_, token) = Line::new(party.page_address(), "").post("/visit", &request).unwrap();
    party.hears("Ann joined");
    Line::new(party.page_address(), token.trim_matches('"'))
}

#[test]
fn a_page_that_stops_polling_is_dropped_and_one_that_closes_leaves_at_once() {
    let party = with_page(patient);
    bare_visit(&party).post("/close", &Value::Null).unwrap();
    party.hears("Ann left");

    let _stopped = party.stop_connection_clock();
    let mut line = bare_visit(&party);
    party.skip_until(|| party.has_logged("Ann left"));
    assert_eq!(line.post("/updates", &0.into()).unwrap().0, 410);
}

#[test]
fn a_request_that_is_made_again_loses_nothing_and_does_nothing_twice() {
    let party = with_page(|_| {});
    let mut line = bare_visit(&party);
    for (after, lines) in [(0, vec!["help"]), (0, vec!["help"]), (0, vec!["help", "quit"])] {
        let inputs: Vec<Value> = lines.iter().map(|line| json!({ "line": line })).collect();
        line.post("/input", &json!({ "after": after, "inputs": inputs })).unwrap();
    }
    let mut updates: Vec<Value> = Vec::new();
    while updates.last().is_none_or(|update| update.get("end").is_none()) {
        let (_, lost) = line.post("/updates", &updates.len().into()).unwrap();
        let (_, again) = line.post("/updates", &updates.len().into()).unwrap();
        assert!(lost == again || lost == "[]");
        updates.extend(serde_json::from_str::<Vec<Value>>(&again).unwrap());
    }
    assert_eq!(Value::from(updates).to_string().matches("who is here").count(), 1);
}

#[test]
fn wide_names_survive_being_drawn_over_and_a_rename_reaches_the_page() {
    let party = with_page(|_| {});
    let mut ann = party.browse("李小龍 e\u{301}", json!({})).unwrap();
    let lobby = ann.see("you are 李小龍 e\u{301}").screen();
    ann.keys("r").see("HISTORY").keys("esc").see(&lobby);
    let account = party.store.account(&name("李小龍 é")).unwrap();
    party.store.rename_player(&account, &name("Ann")).unwrap();
    ann.keys("n").see("you are Ann");
}

#[test]
fn a_near_name_gets_a_suggestion_and_a_new_one_waits_for_approval() {
    let party = with_page(|_| {});
    party.store.add_player(&name("Amara Okafor"), None).unwrap();
    party.browse("amara", json!({})).unwrap().hear(r#""did_you_mean":["Amara Okafor"]"#);

    party.host.order(HostRequest::RequireApproval(true)).unwrap();
    let mut page = party.browse("amara", json!({ "is_sure": true })).unwrap();
    page.hear("awaits_approval");
    party.host.order(HostRequest::Decide(name("amara"), true)).unwrap();
    page.see("LOBBY");
}

#[test]
fn a_client_that_does_not_accept_gzip_gets_plain_text() {
    let party = with_page(|_| {});
    for number in 0..20 {
        party.store.add_player(&name(&format!("Pupil {number}")), None).unwrap();
    }
    let response = post(party.page_address(), "/names", &json!({ "device": device("") }));
    assert!(response.contains("Pupil 19") && !response.contains("gzip"), "{response}");
}
