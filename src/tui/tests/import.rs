//! Picking or pasting a class list, and putting its preview right.

use super::{screens::golden, *};

fn pasted(list: &str) -> App {
    let mut app = App::start(INSTANT, Route::Players, &["Ann", "Bo"]);
    app.send(Msg::Paste(list.into())).wait(500);
    app
}

fn picked(file: impl AsRef<[u8]>) -> App {
    let mut app = App::start(INSTANT, Route::Players, &[]);
    std::fs::write(app.home.path().join("class.csv"), file).unwrap();
    app.keys("it").send(Msg::Paste("class.csv".into())).keys("⏎").wait(500);
    app
}

fn stored(app: &mut App) -> String {
    let players = app.db().players().unwrap();
    let entry = |player: &crate::data::Player| {
        format!("{}{}", player.name, if player.has_password { "*" } else { "" })
    };
    players.iter().map(entry).collect::<Vec<_>>().join("|")
}

#[test]
fn a_pasted_list_is_shown_before_it_is_added() {
    let mut app = pasted("Class 7B\r\r1. Amara Okafor\r2. bo\r3. Oops\r4. Zoe\r");
    golden("import_pasted", app.shows("3 new names · 1 listed already"));
    assert_eq!(stored(&mut app), "Ann|Bo");
    app.keys("↓↓ ⏎").shows("Added 2 names");
    app.send(Msg::Paste("Cy, Di Fox, Ed".into())).wait(500).keys("⏎");
    app.keys("a").send(Msg::Paste("Flo".into())).keys("⏎");
    assert_eq!(stored(&mut app), "Amara Okafor|Ann|Bo|Cy|Di Fox|Ed|Flo|Zoe");
}

#[test]
fn a_double_press_on_a_file_does_not_store_it_unseen() {
    let mut app = picked("Name\nJo\n");
    assert_eq!(stored(app.keys("⎋").shows("class.csv").keys("⏎⏎")), "");
    assert_eq!(stored(app.wait(500).keys("⏎")), "Jo");
}

#[test]
fn any_columns_make_the_name_in_the_order_that_they_are_picked() {
    let mut app = picked("id;fam;giv\n17;Roth;Ida\n4;Vogt;Tim\n");
    golden("import_unknown", app.shows("no known heading"));
    assert_eq!(stored(app.keys(" 132").shows("Ida Roth").keys("⏎")), "Ida Roth|Tim Vogt");
}

#[test]
fn a_doubt_outlasts_a_double_press_that_leaves_the_guess_as_it_was() {
    for keys in ["nn", "11", "22"] {
        let mut app = picked("id;fam;giv\n17;Roth;Ida\n4;Vogt;Tim\n");
        app.keys(keys).shows("no known heading");
        assert_eq!(stored(app.keys("⏎")), "", "{keys}");
    }
}

#[test]
fn another_encoding_changes_the_names_and_keeps_the_ticks() {
    let mut app =
        picked(encoding_rs::WINDOWS_1250.encode("Name\nJo Lee\nMichał Rak\nEwa Mąka\n").0);
    app.shows("The encoding is a guess").keys(" ").until("Ewa Mąka", "t").keys("tb");
    assert_eq!(stored(app.keys("⏎")), "Ewa Mąka|Michał Rak");

    let wide: Vec<u8> = "Jo\nZoë\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(stored(picked(wide).until("Zoë", "t").keys("⏎")), "Jo|Zoë");
}

#[test]
fn namesakes_are_pointed_out_and_can_be_told_apart() {
    let mut app = pasted("Name,Form\nMohammed Khan,9A\nComputer,9A\nmohammed khan,9A\n");
    golden("import_namesakes", app.keys("↓↓").shows("A row above has this name too"));
    app.keys("⏎").shows("would share the name").shows("1 row cannot be added").keys("⏎n");
    app.keys(" ↓e B⏎⏎");
    assert_eq!(stored(&mut app), "Ann|Bo|Mohammed Khan|mohammed khan B");
}

#[test]
fn a_second_table_starts_unticked_and_any_of_it_can_be_ticked() {
    let mut app = picked("Name,Form\nIda,9A\n\nLate\nName,Minutes\nJo,5\n");
    assert_eq!(stored(app.shows("another table").keys("⤓ ⏎")), "Ida|Jo");
}

#[test]
fn a_password_is_hidden_and_never_becomes_part_of_a_name_unasked() {
    let mut app = pasted("Name\tPassword\njo\ttulip");
    assert_eq!(stored(app.hides("tulip").shows("1 with a password").keys("⏎")), "Ann|Bo|jo*");
    pasted("Name,Password\nZed Ash,tiger").keys("s⏎").shows("Add them anyway?");

    let mut app = pasted("jo lee tulip42\nal rose77");
    app.keys("⏎").shows("followed by a password").keys("n").until("last word apart", "s");
    assert_eq!(stored(app.keys("→p").hides("tulip").keys("⏎")), "al*|Ann|Bo|jo lee*");

    let mut app = pasted(&format!("Name,Password\nJo,{}", "a".repeat(32)));
    assert_eq!(stored(app.shows("hashes").keys("→p⏎")), "Ann|Bo|Jo");
}

#[test]
fn a_dropped_file_is_opened_and_a_paste_that_was_cut_short_is_refused() {
    let mut app = pasted(&"Jo\n".repeat(20_000));
    let file = app.shows("too long").home.path().join("my class.txt");
    std::fs::write(&file, "Jo\nAl\n").unwrap();
    app.send(Msg::Paste(format!("'{}' ", file.display()))).shows("2 new names").keys("⎋⎋");
    app.send(Msg::Paste("ann\nBO".into())).wait(500).keys("⏎").shows("no new names");
}

#[test]
fn splitting_again_changes_the_cells_and_keeps_what_was_typed_and_ticked() {
    let mut app = pasted("Sam Lee\nSam Lee\nOops\nLi, Wei");
    app.keys("↓e B⏎↓ s").shows("Whole lines");
    assert_eq!(stored(app.keys("⏎")), "Ann|Bo|Li, Wei|Sam Lee|Sam Lee B");
}
