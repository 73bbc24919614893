//! The promises that the app makes to the terminal.

use rustix::process::Signal;

use super::{pty::Pty, *};

const MENU: &str = "Earlier days";

fn instant() -> Home {
    let home = Home::new();
    home.write("settings.toml", "speed = \"instant\"\n");
    home
}

fn in_a_game(home: &Home) -> Pty {
    let mut pty = Pty::app(home, "play race --player Ann --seed 1");
    pty.see("How to play").send("\r").see("next turn").send(" ").see("takes it");
    pty
}

#[test]
fn a_whole_game_from_the_menu() {
    let home = instant();
    let mut pty = Pty::app(&home, "");
    pty.see(MENU).send("1Ann\r").see("How to play").send("\r").see("next turn");
    pty.send(" ".repeat(2000)).see("wins the game").send("q").see(MENU).send("q");
    assert_eq!(pty.exit(), 0);
    assert!(home.json("games")[0]["winner"].is_string());
}

#[test]
fn both_front_ends_play_a_seed_alike() {
    let (full, plain) = (instant(), Home::new());
    in_a_game(&full).send("f".repeat(30)).see("wins the game").send("\x03").exit();
    plain.feed("play race --plain --player Ann --seed 1", &play_on()).ok();
    assert_eq!(full.run("replay 1 --plain").ok(), plain.run("replay 1 --plain").ok());
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_and_keep_the_game() {
    let home = instant();
    assert_eq!(in_a_game(&home).send("\x03").exit(), 130);
    for (signal, status) in [(Signal::TERM, 143), (Signal::INT, 130), (Signal::HUP, 129)] {
        assert_eq!(in_a_game(&home).signal(signal).exit(), status);
    }
    Pty::app(&home, "").see("Continue").send("c").see("turn 1").send("\x03").exit();
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_repaints() {
    let home = Home::new();
    let mut pty = Pty::shell(&home, "set -m; \"$0\"; echo stopped; read line; fg");
    pty.see(MENU).send("\x1a").see("stopped").assert_restored();
    pty.send("\n").see(MENU).send("s").see("Preview").send("\x03");
    assert_eq!(pty.exit(), 130);
}

#[test]
fn a_closed_window_ends_the_process_even_without_a_signal() {
    let home = Home::new();
    for script in ["exec \"$0\"", "trap '' HUP; \"$0\"; exit $?"] {
        let mut pty = Pty::shell(&home, script);
        pty.see(MENU);
        assert_eq!(pty.close(), 129, "{script}");
    }
}

#[test]
fn any_size_does_no_harm() {
    let home = instant();
    let mut pty = in_a_game(&home);
    pty.resize(1, 1).resize(40, 10).see("too small").resize(u16::MAX, u16::MAX).see("next turn");
    pty.resize(30, 12).see("30x12").resize(80, 24).see("takes it").send("\x03");
    assert_eq!(pty.exit(), 130);
}

#[test]
fn a_burst_of_keys_and_a_huge_paste_do_no_harm() {
    let home = Home::new();
    let mut pty = Pty::app(&home, "");
    let paste = format!("\x1b[200~{}\x1b[201~", "q".repeat(1 << 20));
    pty.see(MENU)
        .send(&paste)
        .see("too long to paste")
        .send("1")
        .send(&paste)
        .send("\r")
        .see("1 to 100");
    pty.send("\x1b").see(MENU).send("jk".repeat(5000) + "q");
    assert_eq!(pty.exit(), 0);
}

#[test]
fn an_unfinished_sequence_swallows_nothing_after_it() {
    let home = Home::new();
    for unfinished in ["\x1b[200~abc", "\x1b[1", "\x1b]"] {
        let mut pty = Pty::app(&home, "");
        assert_eq!(pty.see(MENU).send(unfinished).send("\x03").exit(), 130);
    }
    let mut pty = Pty::app(&home, "");
    pty.see(MENU).send("\x1b[200~abc").see("nowhere to paste").send("q");
    assert_eq!(pty.exit(), 0);
}

#[test]
fn strange_keys_are_understood_or_explained() {
    let home = Home::new();
    let mut pty = Pty::app(&home, "");
    pty.see(MENU).send("й").see("switch the keyboard's layout");
    pty.send("\x1b[99~").resize(40, 10).see("too small").resize(80, 24).see(MENU);
    // The keypad's 1, in application mode.
    pty.send("\x1bOq").see("Who is playing?").send("\x03").exit();
}

#[test]
fn the_mouse_clicks_and_can_be_turned_off() {
    let home = Home::new();
    let mouse = |pty: &Pty| pty.parser.screen().mouse_protocol_mode();
    let mut pty = Pty::app(&home, "");
    assert_eq!(mouse(pty.see(MENU)), vt100::MouseProtocolMode::PressRelease);
    pty.send("\x1b[<0;40;12M").see("PvC").send("qs\t6\r").see("Off");
    pty.until("no mouse", |pty| mouse(pty) == vt100::MouseProtocolMode::None).send("\x03").exit();
}

#[test]
fn a_modest_terminal_is_sent_only_what_it_can_show() {
    let home = Home::new();
    let output = |environment: &str| {
        let mut pty = Pty::shell(&home, &format!("{environment} exec \"$0\""));
        pty.see(MENU).send("q").exit();
        String::from_utf8(pty.raw).unwrap()
    };
    assert!(output("COLORTERM=truecolor").contains("38;2;"));
    assert!(!output("").contains("38;2;"));
    assert!(!output("TERM=xterm").contains("38;"));
    assert!(output("LANG=C").is_ascii());
    let plain = output("NO_COLOR=1");
    let is_style = |code: &&str| code.chars().all(|c| c.is_ascii_digit() || c == ';');
    let styles =
        plain.split("\x1b[").filter_map(|rest| Some(rest.split_once('m')?.0)).filter(is_style);
    let codes: std::collections::BTreeSet<&str> =
        styles.flat_map(|style| style.split(';')).collect();
    assert_eq!(Vec::from_iter(codes), ["0", "1", "7"]);
}

/// The prompt is printed just before echo is turned off, and what is typed in between is shown.
fn answer(pty: &mut Pty, prompt: &str, password: &str) {
    pty.see(prompt).await_no_echo().send(password);
}

#[test]
fn a_password_is_read_from_the_terminal_unseen() {
    let home = Home::new();
    home.write("namerace.db", include_bytes!("../fixtures/schema-1.db"));
    let mut pty = Pty::app(&home, "play race --plain --player zoë");
    answer(&mut pty, "Password for Zoë", "open sesame\n");
    assert_eq!(pty.see("Enter flips").send("\x03").exit(), 130);
    assert!(!pty.parser.screen().contents().contains("sesame"));

    let mut pty = Pty::app(&home, "players add Cy --password");
    answer(&mut pty, "New password", "half");
    assert_eq!(pty.signal(Signal::TERM).exit(), 143);
}

#[test]
fn the_daily_is_copied_by_osc_52() {
    let home = Home::new();
    let daily = "daily --player Ann --date 2026-03-14";
    home.feed(&format!("{daily} --plain"), &"1\n2\n3\n4\n5\n6\n".repeat(5)).ok();
    let mut pty = Pty::app(&home, daily);
    pty.see("press c to copy").send("c").see("asked to copy it").send("\x03").exit();
    // This is "Name Chain daily" in Base64.
    assert!(String::from_utf8_lossy(&pty.raw).contains("\x1b]52;c;TmFtZSBDaGFpbiBkYWls"));
}

#[test]
fn started_in_its_own_folder_the_game_looks_for_a_list_among_the_users_files() {
    let home = Home::new();
    home.write("year-nine.csv", "Ann\n");
    let script = "cd \"${0%/*}\"; HOME=$NAMERACE_HOME exec \"$0\"";
    let mut pty = Pty::shell(&home, script);
    pty.see(MENU).send("hn9A\r").see("year-nine.csv").send("\x03").exit();
}
