//! The join form, and the wait for the host.

use super::*;

/// Waits for the class list to have these names. It takes no tap for a moment after they have moved.
fn read_list(browser: &mut Chromium, wanted: &str) {
    let marked = "(one) => one.textContent + (one.className && `(${one.className})`)";
    browser.until(&format!("[...names.children].map({marked}).join() === '{wanted}'"));
    browser.outlast_double_tap();
}

#[test]
fn join_stays_where_it_is_through_a_wrong_code_and_a_suggestion() {
    let Some(Party { home, mut browser, server: _server, .. }) =
        Party::start("--code tulip", PHONE, "#rose")
    else {
        return;
    };
    home.run("players add Zoë").ok();
    let places =
        |browser: &mut Chromium| ["Code", "Name", "Join"].map(|label| browser.place_of(label));
    let at_first = places(browser.read("That is not the code"));
    browser.eval("document.getElementById('code').select()");
    browser.compose("tulip").tap("Name").compose("zoe").read("Or tap yours");
    assert_eq!(places(&mut browser), at_first);
    assert_eq!(places(browser.tap("Join").read("Did you mean Zoë?")), at_first);
    browser.tap("Yes, Zoë").see("you are Zoë");
}

#[test]
fn the_class_list_is_sorted_and_fresh_and_a_wait_can_be_cancelled() {
    let Some(Party { home, mut browser, server, .. }) = Party::start("", PHONE, "") else {
        return;
    };
    assert_eq!(browser.read("Or tap yours").eval("code.checkVisibility()"), false);
    home.run("players add Zoë").ok();
    home.run("players add Łukasz").ok();
    drop(Run::of(server.ssh("Bo@127.0.0.1 lobby --plain", "\n\nquit\n")));
    read_list(&mut browser, "Ann,Bo(in-use),Łukasz,Zoë");
    browser.tap("Bo").read("You have asked to join as Bo");
    assert_eq!(browser.eval("canvas.checkVisibility()"), false);
    browser.tap("Cancel").tap("Ann").see("you are Ann").tap("More").read("history");

    // More must not outlast the visit that it was opened in.
    home.run("players remove Ann").ok();
    drop(Run::of(server.ssh("Bo@127.0.0.1 lobby --plain", "\nquit\n")));
    read_list(browser.read("taken off the list"), "Bo(in-use),Łukasz,Zoë");
    browser.tap("Zoë").see("you are Zoë");
    assert_eq!(browser.eval("sheet.hidden"), true);
}
