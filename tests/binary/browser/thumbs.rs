//! Where the buttons go, and what browsers do to the picture and the connection.

use super::*;

/// Taps a place quickly, and then slowly enough for each tap to count.
fn drum(browser: &mut Chromium, place: &Value) {
    for _ in 0..4 {
        browser.touch(std::slice::from_ref(place));
    }
    for _ in 0..2 {
        browser.tap_at(place.clone());
    }
}

#[test]
fn no_one_place_gives_up_or_starts_another_game() {
    let Some(Party { home, mut browser, server: _server, .. }) = Party::start("", PHONE, "") else {
        return;
    };
    let games = || home.json("games").as_array().unwrap().len();
    browser.tap("Ann").see("LOBBY").tap_picture("DICEICLES").tap("play the computer");
    browser.tap("start the game").see("your turn");
    let [large, more] = ["roll", "More"].map(|label| browser.place_of(label));
    let in_sheet = browser.tap("More").place_of("give up or leave");
    drum(&mut browser, &in_sheet);
    let give_up = browser.see("Stop playing?").place_of("give up");
    assert_eq!(browser.place_of("play on"), large);

    // The thumb stays where "give up" was, while the keyboard plays the game out.
    browser.press("Escape").see("roll for me").tap_at(give_up.clone());
    while !browser.screen().contains("wins the game") {
        browser.press(" ");
    }
    assert!(!browser.screen().contains("gave up"));
    let under_thumb =
        format!("document.elementFromPoint({}, {}).textContent", give_up["x"], give_up["y"]);
    assert_eq!(browser.eval(&under_thumb), "rematch");
    drum(&mut browser, &give_up);
    drum(&mut browser, &large);
    assert_eq!((games(), browser.place_of("More")), (1, more));
    browser.tap_picture("Story").see("Biggest swing").tap("rematch").see("your turn");
    assert_eq!(games(), 2);
}

#[test]
fn the_page_outlasts_a_stall_a_lost_canvas_and_another_pixel_ratio() {
    let Some(Party { mut browser, server, home: _home, .. }) = Party::start("", PHONE, "") else {
        return;
    };
    browser.tap("Ann").see("LOBBY");
    let picture = browser.see("Nobody else yet").eval("canvas.toDataURL()");
    browser.eval("canvas.width += 0; canvas.dispatchEvent(new Event('contextrestored'))");
    assert_eq!(browser.eval("canvas.toDataURL()"), picture);
    browser.eval("devicePixelRatio = 1");
    browser.tap_picture("Name Chain").see("Name Chain, 6 rows");

    // A request that is never answered is what a stalled network gives.
    browser.eval("fetched = fetch; fetch = (_, { signal }) => new Promise((_, fail) => (signal.onabort = fail))");
    browser.read("The server cannot be reached").eval("fetch = fetched");
    browser.until("!document.getElementById('status').textContent");

    // An open More gives way to a game.
    browser.tap("play anyone").see("Waiting for anyone").tap("More").read("history");
    let bo = server.ssh("Bo@127.0.0.1 play chain --against Ann --plain", "");
    assert_eq!(browser.see("How to play").eval("sheet.hidden"), true);
    drop(server);
    drop(Run::of(bo));
}

#[test]
fn a_keyboard_reaches_more_and_a_hidden_tab_makes_no_requests() {
    let Some(Party { mut browser, server: _server, home: _home, .. }) =
        Party::start("", CHROMEBOOK, "")
    else {
        return;
    };
    browser.eval("document.getElementById('name').focus()");
    browser.press("A").press("n").press("n").press("Enter").see("LOBBY");
    for wanted in ["More", "plain text"] {
        for _ in 0..30 {
            if browser.eval("document.activeElement.textContent") != wanted {
                browser.press("Tab");
            }
        }
        browser.press("Enter");
    }
    browser.read("Lobby: type a command");

    let requests_while_hidden = "new Promise((done) => {
        let requests = 0;
        const fetched = fetch;
        Object.defineProperty(document, 'hidden', { value: true, configurable: true });
        window.fetch = (...request) => (requests++, fetched(...request));
        setTimeout(() => done(requests), 1500);
    })";
    assert_eq!(browser.eval(requests_while_hidden), 0);
    browser.eval("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))");
    browser.compose("history").press("Enter").read("No games yet");
}
