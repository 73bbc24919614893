//! A guest on a page, who has only buttons and taps. `tests/binary/browser` has where the buttons go.

use super::{
    served::{challenge, in_lobby, take_turn},
    *,
};
use crate::{
    data::Move,
    play::testing::{CHAIN, DICEICLES, plan},
    service::HostRequest,
    tui::{Button, ButtonKind, Sight, Tap, Target, view},
};

const FINGER_ROWS: u16 = 4;

pub fn on_phone() -> App {
    let mut app = in_lobby();
    app.resize(60, 36).send(Msg::FingerRows(FINGER_ROWS));
    app
}

impl App {
    fn buttons(&self) -> Vec<Button> {
        view::legend(&self.model).buttons().cloned().collect()
    }

    fn sight(&self, milliseconds: u64, is_repeat: bool) -> Sight {
        let tap = Tap { shown_for: Duration::from_millis(milliseconds), is_repeat };
        Sight { moment: self.model.moment.number, tap: Some(tap) }
    }

    fn send_seen(&mut self, sight: Sight, input: Msg) -> &mut Self {
        self.wait(0).send(Msg::Seen(sight, Box::new(input)))
    }

    /// Taps a button, having read the screen.
    #[track_caller]
    pub fn tap(&mut self, label: &str) -> &mut Self {
        let button = self.buttons().into_iter().find(|button| button.label == label);
        let key = button.unwrap_or_else(|| panic!("no {label:?} under:\n{}", self.text())).key;
        self.send_seen(self.sight(1000, false), Msg::Key(key))
    }

    fn has_button(&self, label: &str) -> bool {
        self.buttons().iter().any(|button| button.label == label)
    }

    /// The first spot that is on offer.
    fn free_spot(&self) -> char {
        self.text().split_once('[').unwrap().1.chars().next().unwrap()
    }

    /// The most rows in one column that a target takes.
    pub fn height_of(&self, target: Target) -> usize {
        let size = self.model.shared.size;
        let is_hit = |x, y| view::target_at(&self.model, Position { x, y }) == Some(target);
        let height = |x| (0..size.height).filter(|&y| is_hit(x, y)).count();
        (1..size.width).step_by(6).map(height).max().unwrap()
    }
}

/// What holds on every screen of a page. The monkey checks it too.
#[track_caller]
pub fn check_page(app: &App) {
    let buttons = app.buttons();
    for kind in [ButtonKind::GoOn, ButtonKind::Back] {
        assert!(buttons.iter().filter(|button| button.kind == kind).count() <= 1, "{buttons:?}");
    }
    let is_result = app.model.overlay.is_none() && app.screen_name() == "Results";
    for Button { label, kind, starts_game, .. } in &buttons {
        let has_own_place = matches!(kind, ButtonKind::GoOn | ButtonKind::Back);
        let is_costly =
            ["give up", "quit", "sit out", "remove"].iter().any(|word| label.contains(word));
        assert!(!has_own_place || !(is_costly || is_result && *starts_game), "{label}");
        assert!(*starts_game || !["rematch", "play from here"].contains(&label.as_str()));
    }
}

#[test]
fn no_screen_of_a_page_names_a_key() {
    let key_words = ["Press", "press", "Enter", "enter", "pgdn", "Shift", "type a", " e ", " h "];
    for keys in [
        "", "3", "i", "d", "d⏎", "d⏎a", "z⏎", "e", "b", "b/", "r", "t", "s", "p", "c", "cq", "cqg",
        "3c", "3ch",
    ] {
        let mut app = on_phone();
        challenge(&app.server().guest("Bo"), "Ann", CHAIN);
        let text = app.hear().keys(keys).text();
        assert!(!key_words.iter().any(|word| text.contains(word)), "{text}");
        check_page(&app);
    }
}

#[test]
fn no_steady_tap_on_a_result_leaves_it_for_another_game_or_names_a_key() {
    let mut app = on_phone();
    let bo = app.server().guest("Bo");
    app.keys("3c");
    app.tap(&app.free_spot().to_string()).keys("qg");
    challenge(&bo, "Ann", CHAIN);
    for keys in ["", "⇥⇥", "v →"] {
        app.hear().keys(keys);
        for (x, y) in (0..36).step_by(2).flat_map(|y| [(5, y), (30, y)]) {
            app.send(Msg::Notice("Bo challenges you.".to_owned()));
            app.send_seen(app.sight(1000, true), Msg::Click(Position { x, y }));
            app.hides("LOBBY").hides("Press");
        }
    }
}

#[test]
fn steady_taps_on_the_large_button_end_at_the_result() {
    for milliseconds in [50, 600, 5000] {
        let mut app = on_phone();
        app.keys("2c");
        for _ in 0..60 {
            if let Some(button) = app.buttons().into_iter().find(|one| one.kind == ButtonKind::GoOn)
            {
                let shown_for = app.model.moment.age.as_millis() as u64;
                app.send_seen(app.sight(shown_for, true), Msg::Key(button.key));
            }
            app.wait(milliseconds);
        }
        app.shows("wins the game");
        assert_eq!(app.db().games(0, 9).unwrap().total, 1);
    }
}

#[test]
fn a_puzzle_takes_no_tap_for_half_a_second_and_no_input_that_was_made_on_another() {
    let mut app = on_phone();
    app.keys("d⏎");
    let on_the_first = app.sight(9000, false);
    app.tap(&app.free_spot().to_string()).tap("next puzzle").shows("puzzle 2 of");
    let spot = Key::Char(app.free_spot());
    for sight in [
        app.sight(499, false),
        app.sight(499, true),
        on_the_first,
        Sight { tap: None, ..on_the_first },
    ] {
        assert!(!app.send_seen(sight, Msg::Key(spot)).has_button("next puzzle"));
    }
    assert!(app.send_seen(app.sight(500, true), Msg::Key(spot)).has_button("next puzzle"));
}

#[test]
fn a_choice_that_the_network_has_held_up_decides_nothing() {
    let mut app = on_phone();
    app.keys("3c");
    let earlier = app.sight(9000, false);
    app.tap(&app.free_spot().to_string());
    let steps = app.record(1).steps;
    app.send_seen(earlier, Msg::Key(Key::Char(app.free_spot())));
    assert_eq!(app.record(1).steps, steps);
}

#[test]
fn a_double_click_in_a_terminal_does_not_reach_the_next_screen() {
    let mut app = App::at_menu(INSTANT);
    app.keys("1Ann").click("start").shows("How to play").click("start").shows("How to play");
    app.wait(500).click("start").hides("How to play");
}

#[test]
fn an_azerty_keyboards_top_row_picks_spots() {
    for number in 1..=6 {
        let typed = |keys: &str| {
            in_lobby().keys("d⏎").keys(&keys.chars().nth(number - 1).unwrap().to_string()).text()
        };
        assert_eq!(typed("&é\"'(-"), typed("123456"));
    }
}

#[test]
fn a_notice_and_a_field_cover_nothing() {
    let news = Msg::Notice("Bo challenges you.".to_owned());
    in_lobby().keys("e").send(news).shows("Bo challenges you.").shows("finishes your chain?");

    let mut app = on_phone();
    for (columns, rows) in [(60, 36), (96, 24)] {
        app.resize(columns, rows).keys("e");
        let news = "Something has happened on the server that takes many words to tell. ".repeat(2);
        app.send(Msg::Notice(news.clone())).shows(&news).shows("finishes your chain?");
        app.wait(500).click("Something").shows("LOBBY");
    }
    for keys in ["p", "⎋b/"] {
        let mut buffer = app.keys(keys).buffer();
        let focus = render(&app.model, &mut buffer).unwrap();
        assert_eq!(focus.area.height, FINGER_ROWS);
        assert!(focus.area.positions().all(|place| buffer[place].symbol() == " "));
    }
}

#[test]
fn settings_have_targets_for_a_finger_and_no_mouse() {
    let mut app = on_phone();
    app.tap("settings").hides("Mouse").shows("Chain game");
    for is_second in [false, true] {
        assert_eq!(app.height_of(Target::RowButton { row: 0, is_second }), 4);
    }
    assert_eq!(app.click("▶").model.shared.settings.rounds.target(), 5);
}

#[test]
fn a_guests_first_game_opens_with_its_rules_and_goes_on_behind_them() {
    let mut app = App::guest(crate::data::Speed::Instant);
    let bo = app.server().guest("Bo");
    challenge(&bo, "Ann", DICEICLES);
    app.keys("⏎⏎").hear().keys("a").shows("Five rounds of two dice");
    take_turn(&bo);
    bo.play(bo.look().unwrap().table.as_ref().unwrap(), Move::GiveUp).unwrap();
    app.hear().shows("How to play").keys("⏎").shows("Ann wins the game").keys("q");
    app.reconnect().keys("2c").hides("How to play").keys("ql");
    app.keys("uc").shows("thin ice");
}

#[test]
fn a_tournaments_rules_make_way_before_a_turn_is_lost() {
    let mut app = App::guest(crate::data::Speed::Instant);
    app.keys("⏎⏎");
    let _bo = app.server().guest("Bo");
    let tournament = plan(DICEICLES, Duration::from_secs(600));
    app.server().host().order(HostRequest::StartTournament(tournament)).unwrap();
    app.hear().pass(10).shows("How to play").shows("Your turn, with 10 s left");
    app.pass(6).shows("4 s · your turn");
}
