//! The real page in headless Chromium, against the real server and the real `ssh`.

mod chromium;
mod form;
mod thumbs;

use serde_json::json;

use self::chromium::Chromium;
use super::{serve::Server, *};

const PHONE: (u32, u32) = (390, 664);
const CHROMEBOOK: (u32, u32) = (1366, 650);

struct Party {
    home: Home,
    server: Server,
    port: String,
    browser: Chromium,
}

impl Party {
    /// The page is opened under this machine's name. Unlike 127.0.0.1, that is no secure context, so
    /// the page lacks there what it would lack on a school's network.
    fn start(flags: &str, (width, height): (u32, u32), link: &str) -> Option<Self> {
        let home = Home::with_players();
        home.sql(
            "INSERT INTO guest_settings VALUES ('ann', 'speed', 'instant'), ('ann', 'mouse', 'false')",
        );
        let host =
            gethostname::gethostname().into_string().unwrap().replace(".local", "") + ".local";
        let mut browser = Chromium::start(&host)?;
        let mut server = Server::start(&home, &format!("--web 0 {flags}"))?;
        let port = server.web_port();
        browser
            .device(width, height, (width, height) == PHONE)
            .open(&format!("http://{host}:{port}/{link}"));
        assert_eq!(browser.read("Join").eval("isSecureContext"), false);
        Some(Self { home, server, port, browser })
    }
}

/// Takes a spot of the rolled row, until the game has had this many
/// steps or is over.
fn tap_spots(browser: &mut Chromium, home: &Home, steps: u32) {
    let database = rusqlite::Connection::open(home.path("namerace.db")).unwrap();
    let has_enough =
        || database.query_row("SELECT steps >= ? FROM games", [steps], |row| row.get(0)).unwrap();
    let deadline = Instant::now() + LIMIT;
    loop {
        assert!(Instant::now() < deadline, "the game does not move on");
        browser
            .until("/your turn|wins the game/.test(document.getElementById('screen').textContent)");
        let screen = browser.screen();
        if screen.contains("wins the game") || has_enough() {
            return;
        }
        // Only the first few decisions are tapped, since a tap in the same place has to wait.
        match screen.find('[') {
            Some(start) if steps < 10 => browser.tap_picture(&screen[start..start + 3]),
            Some(start) => browser.press(&screen[start + 1..start + 2]),
            None => browser,
        };
    }
}

#[test]
fn a_phone_plays_an_ssh_guest_through_a_reload_and_a_killed_server() {
    const BO: &str = "Bo@127.0.0.1 play chain --rounds 1 --side 8 --against Ann --plain";
    let any_spot = "1\n2\n3\n4\n5\n6\n7\n8\n".repeat(100);
    let Some(Party { home, server, port, mut browser }) = Party::start("", PHONE, "") else {
        return;
    };
    browser.tap("Ann").see("LOBBY");
    let bo = server.ssh(BO, &any_spot);
    browser.see("Bo challenges you").tap_picture("Tap here").tap("start the game").see("your turn");
    let smallest = "Math.min(...[...bar.querySelectorAll('button')].map((one) => Math.min(one.offsetHeight, one.offsetWidth)))";
    assert!(browser.eval(smallest).as_u64().unwrap() >= 44);
    assert_eq!(browser.eval("bar.scrollWidth <= bar.clientWidth"), true);

    // No game on eight rows is over before its twenty-fourth step.
    tap_spots(&mut browser, &home, 3);
    browser.reload().see("NAME CHAIN").device(PHONE.1 + 180, PHONE.0 - 50, true);
    browser.until("canvas.width > canvas.height");
    drop(server);
    drop(Run::of(bo));
    browser.read("The server cannot be reached");

    let server = Server::start(&home, &format!("--web {port}")).unwrap();
    let bo = server.ssh("Bo@127.0.0.1 resume --plain", &any_spot);
    browser.until("document.getElementById('status').textContent === ''");
    tap_spots(&mut browser, &home, u32::MAX);
    assert!(Run::of(bo).ok().contains("wins the game"));
    browser
        .tap("lobby")
        .see("LOBBY")
        .tap("More")
        .tap("quit")
        .tap("yes, quit")
        .read("Continue as Ann");
    browser.tap("I am someone else").read("Or tap yours");
    assert_eq!(home.json("games").as_array().unwrap().len(), 1);
}

#[test]
fn a_chromebook_plays_an_ssh_guest_by_keys_through_a_sleep() {
    let Some(Party { server, mut browser, home: _home, .. }) = Party::start("", CHROMEBOOK, "")
    else {
        return;
    };
    browser.eval("document.getElementById('name').focus()");
    browser.press("A").press("n").press("n").press("Enter").see("LOBBY");
    let bo = server.ssh("Bo@127.0.0.1 play diceicles --against Ann --plain", &play_on());
    browser.see("Bo challenges you").press("a").see("How to play").press("Enter").see("your turn");

    let is_swallowed = |init: &str| {
        format!(
            "!document.dispatchEvent(new KeyboardEvent('keydown', {{ cancelable: true, {init} }}))"
        )
    };
    for init in [
        "key: 'F5'",
        "key: 'r', ctrlKey: true",
        "key: 'c', ctrlKey: true",
        "key: 'v', metaKey: true",
    ] {
        assert_eq!(browser.eval(&is_swallowed(init)), false, "{init}");
    }
    assert_eq!(browser.eval(&is_swallowed("key: 'PageDown'")), true);

    // A hidden tab stops polling, and its visit ends. Closing it here spares the wait.
    browser.eval(
        "const fetched = fetch;
         window.urls = [];
         window.fetch = (url, options) => {
             if (url === 'updates' && !urls.includes(url)) fetched('close', options);
             urls.push(url);
             return fetched(url, options);
         };",
    );
    browser.until("urls.includes('visit')");
    while !browser.screen().contains("wins the game") {
        browser
            .press(" ")
            .until("/your turn|wins the game/.test(document.getElementById('screen').textContent)");
    }
    assert!(Run::of(bo).ok().contains("wins the game"));
    assert_eq!(
        browser.eval("urls.every((url) => ['visit', 'updates', 'input', 'close'].includes(url)) && location.search"),
        ""
    );
}

#[test]
fn a_phone_joins_by_the_link_and_has_real_fields_swipes_and_plain_mode() {
    let Some(Party { home, server: _server, mut browser, .. }) =
        Party::start("--code t&ulip", PHONE, "#t%26ulip")
    else {
        return;
    };
    home.run("players add <img>&amp;").ok();
    browser.reload().tap("<img>&amp;").see("you are <img>&amp;");
    assert_eq!(browser.eval("document.images.length"), 0);
    assert_eq!(browser.eval("document.activeElement.tagName"), "BODY");

    // The keyboard takes half the page, which must not shrink the game.
    browser.tap("More").tap("password").until("document.activeElement === field");
    assert_eq!(
        browser.eval("field.type + parseInt(getComputedStyle(field).fontSize)"),
        "password17"
    );
    browser.device(PHONE.0, 300, true).compose("secret").see("••••••");
    assert!(!browser.screen().contains("•••••••") && browser.screen().lines().count() > 30);
    browser
        .press("Enter")
        .see("The same again")
        .compose("secret")
        .press("Enter")
        .see("has a new password");
    browser
        .device(PHONE.0, PHONE.1, true)
        .see("LOBBY")
        .tap("More")
        .tap("quit")
        .tap("yes, quit")
        .tap("<img>&amp;")
        .read("not encrypted");
    browser
        .compose("wrong")
        .tap("Join")
        .read("Wrong password")
        .compose("secret")
        .tap("Join")
        .see("LOBBY");
    assert_eq!(browser.eval("password.value"), "");

    // The history opens on the guest's own games. A swipe up everyone's goes to older ones.
    for _ in 0..5 {
        home.feed("play race --plain --player Bo", "n\n").ok();
    }
    browser.tap("More").tap("history").see("No games yet").tap("everyone's").see("Game 5");
    let swipe: Vec<Value> =
        (0..=10).map(|step| json!({ "x": 200, "y": 400 - 20 * step })).collect();
    browser.touch(&swipe).see("Game 1").tap("back").see("LOBBY");

    browser.tap("More").tap("plain text").read("Lobby: type a command");
    browser.compose("play race").press("Enter").read("<img>&amp; against Computer");
    assert_eq!(browser.eval("log.role + document.images.length"), "log0");
    browser.reload().read("Game 6: The Name Race").tap("Pictures").see("THE NAME RACE");
}

#[test]
fn a_wrong_code_shows_no_names_and_an_idle_page_draws_nothing() {
    let Some(Party { mut browser, server: _server, home: _home, .. }) =
        Party::start("--code tulip", PHONE, "#rose")
    else {
        return;
    };
    assert_eq!(browser.read("That is not the code").eval("names.childElementCount"), 0);
    browser.eval("document.getElementById('code').select()");
    browser.compose("TULIP").tap("Name").tap("Ann").see("Nobody else yet");
    browser.eval("draws = 0; CanvasRenderingContext2D.prototype.fillRect = () => draws++");
    let draws_in_twenty_frames = "new Promise((done) => {
        let frames = 20;
        const next = () => (frames-- ? requestAnimationFrame(next) : done(draws));
        next();
    })";
    assert_eq!(browser.eval(draws_in_twenty_frames), 0);
    // The count does see a frame that has something to draw.
    browser.tap("play the computer").until("draws > 0");
}

#[test]
fn a_tab_that_wakes_gives_way_to_a_later_one_and_learns_what_the_host_has_decided() {
    let Some(Party { home, mut browser, server: _server, .. }) = Party::start("", PHONE, "") else {
        return;
    };
    browser.tap("Ann").see("LOBBY");
    // Each tab has a `sessionStorage` of its own, so another tab is this one with an empty one.
    let first_tab = browser.eval("sessionStorage.getItem('namerace')");
    browser.eval("sessionStorage.setItem('namerace', '{}')");
    browser.reload().tap("Continue as Ann").see("LOBBY");
    browser.eval(&format!("sessionStorage.setItem('namerace', {first_tab})"));
    browser.reload().read("another tab").tap("Continue as Ann").see("LOBBY");

    home.run("players rename Ann Anna").ok();
    browser.reload().see("you are Anna");
}

#[test]
fn a_password_that_is_cut_off_in_plain_mode_is_never_shown() {
    let Some(Party { home, server, port, mut browser }) = Party::start("", PHONE, "") else {
        return;
    };
    browser.tap("Ann").see("LOBBY").tap("More").tap("plain text").read("Lobby: type a command");
    browser.compose("password").press("Enter").read("New password").compose("tul");
    drop(server);
    browser.read("The server cannot be reached");
    assert_eq!(browser.eval("answer.type"), "password");

    let _server = Server::start(&home, &format!("--web {port}")).unwrap();
    browser.read("has not been changed").press("i").press("p");
    assert_eq!(browser.eval("answer.type + answer.value"), "text");
}
