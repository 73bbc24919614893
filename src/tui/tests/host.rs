//! The host's screen, with a real room and no connections.

use super::{
    screens::{golden, golden_with_timer},
    served::{challenge, take_turn},
    *,
};
use crate::{
    data::{Move, Password, Speed},
    play::testing::{DICEICLES, RACE},
    service::{Admission, Entry, HostRequest, MemberRequest},
};

fn with_guests<const N: usize>(names: [&str; N]) -> (App, [Service; N]) {
    let mut app = App::host(Speed::Instant);
    let guests = names.map(|who| app.server().guest(who));
    app.hear();
    (app, guests)
}

fn give_up(guest: &Service) {
    guest.play(guest.look().unwrap().table.as_ref().unwrap(), Move::GiveUp).unwrap();
}

#[test]
fn the_host_sees_who_is_here_and_a_removed_name_leaves_the_wall() {
    let (mut app, [_ann, _bo, rude]) = with_guests(["Ann", "Bo", "Rude"]);
    golden("host", &mut app);
    app.keys("a").shows("NAME@10.0.0.7");
    app.keys("⤓x")
        .shows("Remove Rude?")
        .keys("x⏎n⤓xy")
        .hides("Rude")
        .shows("Removed 1")
        .shows("let back");
    assert!(rude.view().me.is_none());
    app.keys("x").hides("Rude").keys("y⇥").shows("Rude not here");
}

#[test]
fn the_register_shows_who_is_missing_and_renames_locks_and_gives_back() {
    let (mut app, [_ann, bo]) = with_guests(["Ann", "Bo"]);
    for who in ["Amara Okafor", "Zoe Adams"] {
        app.db().add_player(&name(who), None).unwrap();
    }
    golden("host_register", app.keys("⇥l").shows("2 of 4 here, locked"));
    app.keys("↓nBob⏎").shows("Bob free");
    assert_eq!(bo.look().unwrap().my_name(), Some(&name("Bob")));

    bo.set_password(&bo.own_proof().unwrap(), Password::new("stolen").as_ref()).unwrap();
    app.hear().keys("gy").shows("Bob not here");
    assert!(bo.view().me.is_none());
    app.server().guest("Bob");
}

#[test]
fn one_key_hands_a_name_over_and_a_double_press_hands_over_no_second() {
    let (mut app, [ann, bo]) = with_guests(["Ann", "Bo"]);
    ann.leave_room().unwrap();
    let [spare, thief] = [("Ann", "Spare"), ("Bo", "Thief")].map(|(who, device)| {
        let other = app.server().device(device);
        let Ok(Admission::Admitted(proof)) = other.sign_in(&name(who), None, Entry::Join) else {
            panic!()
        };
        assert!(other.join(&proof).is_err());
        other
    });
    golden("host_handover", app.hear().shows("asks for Ann, who is away"));
    app.keys("hh").wait(1500).shows("asks for Bo, who is here already").keys("d");
    spare.join_when_decided().unwrap();
    assert!(thief.join_when_decided().is_err() && bo.look().unwrap().me.is_some());
}

#[test]
fn stopping_from_the_screen_ends_the_lesson_and_the_next_opens_on_the_way_to_join() {
    let (mut app, [ann, _bo]) = with_guests(["Ann", "Bo"]);
    app.keys("t⏎l");
    app.server().host().order(HostRequest::FinishLesson).unwrap();
    app.hear().shows("Who is here").shows("0 of 2 here");
    assert!(ann.look().unwrap().me.is_none());

    let cy = app.server().guest("Cy");
    app.keys("q").shows("This ends the lesson").keys("y");
    assert!(app.exit == Some(0) && cy.look().unwrap().me.is_none());
    assert!(app.last_words.unwrap().unwrap().ends_with("lesson 2.xlsx"));
}

#[test]
#[cfg_attr(windows, ignore = "only Unix can move a file while a server has it open")]
fn a_missing_file_stays_on_the_hosts_screen_until_it_is_put_back() {
    let (mut app, [ann]) = with_guests(["Ann"]);
    let [file, away] = ["namerace.db", "away.db"].map(|name| app.home.path().join(name));
    std::fs::rename(&file, &away).unwrap();
    assert!(ann.ask(MemberRequest::PlayComputer(RACE, Level::Easy)).is_err());
    app.hear().wait(60_000).keys("⇥⇥").shows("NOT SAVING").shows("deleted or replaced");
    std::fs::rename(&away, &file).unwrap();
    ann.ask(MemberRequest::PlayComputer(RACE, Level::Easy)).unwrap();
    app.hear().hides("NOT SAVING");
}

#[test]
fn a_new_name_is_shown_only_when_the_host_asks_to_see_it() {
    let (mut app, [guest]) = with_guests(["Ann"]);
    guest.leave_room().unwrap();
    app.keys("o");
    let Ok(Admission::Admitted(proof)) = guest.sign_in(&name("Newt"), None, Entry::Join) else {
        panic!()
    };
    assert!(guest.join(&proof).is_err());
    app.hear().shows("1 to approve").hides("Newt").keys("⏎").shows("join as Newt").keys("y");
    guest.join(&proof).unwrap();
    app.hear().shows("Newt");
}

#[test]
fn a_new_name_is_refused_unseen_and_a_double_press_refuses_no_second() {
    let mut app = App::host(Speed::Instant);
    app.keys("o");
    let _waiting = ["Rude", "Newt"].map(|who| {
        let guest = app.server().device(who);
        let Ok(Admission::Admitted(proof)) = guest.sign_in(&name(who), None, Entry::Join) else {
            panic!()
        };
        guest.join(&proof).unwrap_err();
        guest
    });
    app.hear().keys("uu").hides("Rude").shows("1 to approve").keys("⏎").shows("join as Newt");
}

#[test]
fn the_form_offers_one_round_with_a_hard_stop_and_takes_any_board() {
    let mut app = App::host(Speed::Instant);
    golden("host_plan", app.keys("t"));
    app.keys("0⏎").shows("from 1 to 180 minutes");
    app.keys("5↑→↑→→→→→→↓↓↓→⏎").shows("Time left");
    let schedule = app.db().tournaments(jiff::Timestamp::UNIX_EPOCH).unwrap()[0].schedule;
    assert_eq!(schedule.variant.describe(), "Name Chain, 8 rows");
    assert_eq!((schedule.time_left.as_secs(), schedule.has_hard_stop), (300, false));
}

#[test]
fn the_projector_follows_a_tournament_to_a_podium_with_everyone_who_ties() {
    let names = ["Amara Okafor", "Ben Ito", "Ciara O'Neill", "Dev Shah", "Eli Novak", "Zoe Adams"];
    let (mut app, guests) = with_guests(names);
    app.keys("t⏎");
    // The room answers this once the new games have been saved.
    app.server().host().register().unwrap();
    // Left alone, the screen features whichever game was saved first.
    app.server().host().feature_game(1).unwrap();
    app.hear().shows("3 games in play").shows("to win").shows("code 1234 5678");
    for _ in 0..3 {
        guests.iter().for_each(take_turn);
    }
    give_up(&guests[0]);
    golden_with_timer(
        "host_games",
        app.pass(5).hear().shows("Ben Ito beat Amara Okafor (forfeit)"),
    );
    golden("host_paused", app.keys(" ").shows("Eyes on the board"));
    app.keys("x⇥").hides("Remove").shows("Paused").shows("in play");
    assert_eq!(app.model.next_tick(), None);
    app.keys(" ").shows("Time left");

    give_up(&guests[2]);
    app.keys("ey").shows("Finish your games").pass(60);
    crate::play::testing::wait_until(|| guests[0].look().unwrap().running().is_none());
    golden_with_timer("host_podium", app.hear().shows("Ben Ito").shows("Dev Shah").hides("Amara"));
    let first_name = app.text();
    assert_ne!(app.wait(4000).text(), first_name);
    golden("host_standings", app.keys("s").shows("Final standings").shows("Amara"));
}

#[test]
fn the_host_watches_any_game_of_any_kind() {
    let (mut app, [ann, bo, cy]) = with_guests(["Ann", "Bo", "Cy"]);
    challenge(&ann, "Bo", DICEICLES);
    challenge(&bo, "Ann", DICEICLES);
    cy.ask(MemberRequest::PlayComputer(RACE, Level::Easy)).unwrap();
    for _ in 0..4 {
        [&ann, &bo, &cy].into_iter().for_each(take_turn);
    }
    golden("host_watching_dice", app.hear().keys("⇥⇥").shows("● Ann v"));
    golden("host_watching_race", app.keys("↓").shows("● Cy v"));
}

#[test]
fn news_leaves_the_join_line_in_view_and_goes_by_itself() {
    let mut app = App::host(Speed::Instant);
    app.send(Msg::Notice("Some news.".to_owned())).shows("Some news").shows("SHA256:key");
    app.settle();
    app.hides("Some news");
}

/// What a scanner reads from a picture of the screen, in which a cell is 4 by 8 dots.
fn scan(buffer: &Buffer) -> Option<String> {
    use ratatui::style::{Color, Modifier};
    let brightness = |colour: Color, usual: u8| match colour {
        Color::Reset => usual,
        Color::Rgb(red, green, blue) => red / 3 + green / 3 + blue / 3,
        Color::White | Color::Indexed(231) => 255,
        Color::Black | Color::Indexed(16) => 0,
        _ => 100,
    };
    let dot = |x: usize, y: usize| {
        let cell = &buffer[((x / 4) as u16, (y / 8) as u16)];
        let is_ink = match cell.symbol() {
            " " => false,
            "▀" => y % 8 < 4,
            "▄" => y % 8 >= 4,
            _ => true,
        };
        if is_ink != cell.modifier.contains(Modifier::REVERSED) {
            brightness(cell.fg, 220)
        } else {
            brightness(cell.bg, 20)
        }
    };
    let [width, height] = [4 * buffer.area.width, 8 * buffer.area.height].map(usize::from);
    let mut picture = rqrr::PreparedImage::prepare_from_greyscale(width, height, dot);
    picture.detect_grids().iter().find_map(|grid| Some(grid.decode().ok()?.1))
}

#[test]
fn the_qr_code_scans_in_every_theme_and_depth_of_colour() {
    use crate::{data::ThemeName, play::Keyword};
    let mut app = App::host_with(Speed::Instant, Some(8080), "1234 5678");
    golden("host_with_page", app.shows("http://192.168.1.20:8080/").shows("ssh -p 2222"));
    app.resize(80, 24);
    for &theme in ThemeName::ALL {
        for depth in [Depth::True, Depth::Indexed, Depth::Sixteen, Depth::None] {
            app.model.shared.settings.theme = theme;
            app.model.shared.abilities.depth = depth;
            let link = scan(&app.buffer());
            assert_eq!(
                link.as_deref(),
                Some("http://192.168.1.20:8080/#12345678"),
                "{theme:?} {depth:?}"
            );
        }
    }
    app.model.shared.abilities.unicode = false;
    app.shows("A larger window has a QR code").resize(120, 40).keys("a");
    assert_eq!(scan(&app.buffer()).unwrap(), "http://10.0.0.7:8080/#12345678");
}

#[test]
fn any_code_is_shown_large() {
    let mut app = App::host_with(Speed::Instant, Some(8080), "Crème & 李");
    assert_eq!(scan(&app.buffer()).unwrap(), "http://192.168.1.20:8080/#Cr%C3%A8me%26%E6%9D%8E");
    golden("host_with_words", &mut app);
}
