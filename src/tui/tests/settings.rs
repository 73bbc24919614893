use ratatui::style::{Color, Modifier};

use super::*;
use crate::play::testing::{RACE, VARIANTS};

#[test]
fn a_size_is_previewed_as_typed_and_applies_to_the_next_game() {
    let mut app = App::at_menu("# mine\nspots = 6 # small\n");
    app.keys("s12").shows("Preview · 12 spots");
    assert!(app.file("settings.toml").contains("spots = 6"));
    app.keys("⏎→↓→⎋1Ann⏎⏎").shows("13 empty");
    assert!(
        app.file("settings.toml").starts_with("# mine\nspots = 13 # small\nspeed = \"fast\"\n")
    );
}

#[test]
fn a_bad_size_gets_the_allowed_range() {
    for bad in ["0", "201", "-3", "6.5", "abc", &"9".repeat(30)] {
        let mut app = App::at_menu("");
        app.keys("s").keys(bad).keys("⏎").shows("from 1 to 200, so it stays at 6");
        assert_eq!(app.file("settings.toml"), "");
    }
}

#[test]
fn a_broken_file_is_named_and_left_alone() {
    let broken = "spots = 9\nspeed = [";
    let mut app = App::at_menu(broken);
    app.shows("settings.toml, line 2")
        .keys("s→")
        .shows("not saved")
        .keys("⎋1Ann⏎⏎")
        .shows("7 empty");
    assert_eq!(app.file("settings.toml"), broken);
}

#[test]
fn the_odds_can_be_hidden() {
    for (variant, odds) in VARIANTS.into_iter().flat_map(|one| [(one, true), (one, false)]) {
        let settings = format!("{INSTANT}\nodds = {odds}");
        let text = App::playing(&settings, variant, &["Ann"], 1).keys("   ").shows("Ann").text();
        assert_eq!(text.contains('%'), odds, "{text}");
    }
}

#[test]
fn each_theme_is_previewed_at_once() {
    let mut app = App::at_menu("");
    app.keys("s↓↓");
    let mut backgrounds: Vec<String> =
        (0..5).map(|_| app.keys("→").buffer()[(1, 2)].bg.to_string()).collect();
    backgrounds.sort();
    backgrounds.dedup();
    assert_eq!(backgrounds.len(), 5);
}

#[test]
fn colours_keep_within_what_the_terminal_has() {
    let mut app = App::playing(INSTANT, RACE, &["Ann"], 1);
    // A cell that is full in two shades is a half block, and in one colour a whole block.
    let shapes = |app: &App| app.text().replace('▀', "█");
    let text = shapes(app.keys("f"));
    type Test = fn(Color) -> bool;
    let allowed: [(Depth, Test); 3] = [
        (Depth::Indexed, |colour| matches!(colour, Color::Indexed(16..))),
        (Depth::Sixteen, |colour| !matches!(colour, Color::Indexed(_) | Color::Rgb(..))),
        (Depth::None, |colour| colour == Color::Reset),
    ];
    for (depth, is_allowed) in allowed {
        app.model.shared.abilities.depth = depth;
        assert!(app.buffer().content.iter().all(|cell| is_allowed(cell.fg) && is_allowed(cell.bg)));
        assert_eq!(shapes(&app), text);
    }
    app.keys("ql");
    assert!(app.buffer().content.iter().any(|cell| cell.modifier.contains(Modifier::REVERSED)));
}

#[test]
fn the_mouse_works_menus_settings_hints_and_dice() {
    let mut app = App::at_menu(INSTANT);
    app.click("Settings")
        .send(Msg::Click(Position::new(20, 4)))
        .shows("7 spots")
        .click("Live odds")
        .click("Shown")
        .shows("Hidden");
    app.click("back")
        .click("Flip, roll")
        .keys("Ann")
        .click("start")
        .wait(500)
        .click("start the game");
    app.click("█").shows("turn 1").click("finish round").shows("0 empty");
    app.send(Msg::Key(Key::WheelUp)).shows("pgdn for more");
    app.click("give up or leave").click("play on").click("help").shows("Keys");
}

#[test]
fn an_unknown_key_does_not_stop_a_name_being_remembered() {
    let mut app = App::at_menu("sound = true\n");
    app.shows("not a setting").keys("1Ann⏎");
    assert_eq!(app.file("settings.toml"), "sound = true\nplayer = \"Ann\"\n");
}

#[test]
fn letters_keep_their_meanings_on_the_board_size() {
    let mut app = App::at_menu(INSTANT);
    app.keys("s?").shows("Keys").keys("⎋12j").shows("How fast").keys("kq").shows("Statistics");
    assert!(app.file("settings.toml").contains("spots = 12"));
}

#[test]
fn setup_remembers_the_rules_and_the_level() {
    let mut app = App::at_menu(INSTANT);
    app.keys("1Ann↓↓→↓→⏎⎋1").shows("Tactics").shows("Perfect");
}

#[test]
fn each_help_is_whole_in_a_panel_of_its_own_at_every_size() {
    let mut app = App::at_menu(INSTANT);
    app.keys("s");
    for _ in 0..10 {
        for (width, height) in [(60, 20), (69, 21), (70, 23), (80, 24), (90, 28), (120, 40)] {
            let text = app.resize(width, height).shows("Chain game").hides("DICEICLES").text();
            let panel = text.lines().skip(2).skip_while(|row| !row.starts_with('╭')).skip(1);
            let help: String = panel.filter_map(|row| row.split('│').nth(1)).collect();
            assert!(help.trim_end().ends_with('.'), "{text}");
        }
        app.keys("↓");
    }
}

#[test]
fn the_setup_changes_the_races_board_by_arrows_or_typing() {
    let mut app = App::at_menu(INSTANT);
    app.keys("1Ann↑→→⏎⏎").shows("8 empty");
    app.keys("ql1↑201⏎").shows("from 1 to 200").keys("150⏎⏎").shows("150 empty");
    assert!(app.file("settings.toml").contains("spots = 150"));
    // Tactics plays on the nearest board that it allows, and leaves the setting as it is.
    app.keys("ql1↓↓→").shows("Enter plays this game on 20").keys("⏎⏎").shows("20 empty");
    assert!(app.file("settings.toml").contains("spots = 150"));
    app.keys("ql1↑←←⏎⏎").shows("19 empty");
}

#[test]
fn the_preview_lays_the_spots_out_as_the_game_does() {
    // The columns of the figures in the board's panel, which in an empty board are the spots' numbers.
    let places = |app: &App, left: usize, width: usize| {
        let text = app.text();
        let rows = text.lines().skip(2).map(|row| row.chars().skip(left).take(width).collect());
        let first: String = rows.into_iter().find(|row: &String| row.contains(" 1 ")).unwrap();
        let figures = first.chars().enumerate().filter(|(_, c)| c.is_ascii_digit());
        figures.map(|(column, _)| column).collect::<Vec<_>>()
    };
    for (spots, width, height, form) in [(6, 80, 24, 30), (200, 80, 24, 30), (12, 120, 40, 45)] {
        let mut app = App::at_menu(&format!("{INSTANT}\nspots = {spots}"));
        let board = usize::from(width) - form;
        let previewed = places(app.resize(width, height).keys("s"), form, board);
        assert_eq!(previewed, places(app.keys("⎋1Ann⏎⏎"), 0, board), "{spots}");
    }
}

#[test]
fn the_largest_previews_keep_inside_their_border() {
    let mut app = App::at_menu("spots = 200\nside = 8");
    for keys in ["s", "↑"] {
        app.keys(keys);
        for width in 60..=100 {
            let buffer = app.resize(width, 20).buffer();
            let left = (0..width).find(|&x| buffer[(x, 1)].symbol() == "╭").unwrap();
            let is_whole = |x| (2..18).all(|y| buffer[(x, y)].symbol() == "│");
            assert!(is_whole(left) && is_whole(width - 1), "{}", app.text());
        }
    }
}

#[test]
fn a_size_from_the_command_line_is_not_remembered() {
    let variant = Variant { size: "12".parse().unwrap(), ..RACE };
    let draft = Draft { variant, level: Level::Easy, people: Vec::new(), seed: None };
    let mut app = App::start(INSTANT, Route::GivenSetup(draft), &[]);
    app.keys("Ann⏎⏎").shows("12 empty");
    assert!(!app.file("settings.toml").contains("spots"));
}
