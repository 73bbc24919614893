//! A teacher's week from the menu: classes, hosting and workbooks.

use super::{screens::golden, *};
use crate::service::Role;

/// At the classes, of which there are these, each with one pupil.
fn with_classes(names: &[&str]) -> App {
    let mut app = App::at_menu(INSTANT);
    for class in names {
        let class = app.db().add_class(&class.parse().unwrap()).unwrap();
        app.db().of_class(Some(&class)).add_player(&name("Mohammed Khan"), None).unwrap();
    }
    app.keys("h");
    app
}

#[test]
fn two_classes_are_brought_in_and_taught_and_the_first_meets_again() {
    let mut app = with_classes(&[]);
    golden("classes_none", &mut app);
    for (class, list) in
        [("9A", "Mohammed Khan\nAda Lee\nBo Fox"), ("8/C", "Mohammed Khan\nCy Roy")]
    {
        app.keys("n").keys(class).keys("⏎").send(Msg::Paste(list.into())).wait(500).keys("⏎");
        app.keys("⏎").shows("Other devices on this network").keys("⏎").shows("Who is here");
        let khan = app.server().guest("Mohammed Khan");
        assert_eq!(khan.players().unwrap().len(), list.lines().count());
        let password = crate::data::Password::new(class);
        khan.set_password(&khan.own_proof().unwrap(), password.as_ref()).unwrap();

        app.hear().keys("qy").shows("The lesson is over").keys("o");
        assert!(app.opened.take().unwrap().is_file() && app.server.is_none());
        app.keys("⎋");
    }
    app.shows("3 pupils · met").shows("2 pupils · met");
    assert!(app.db().players().unwrap().is_empty());

    app.clock.advance(Duration::from_secs(7 * 24 * 3600));
    app.keys("⎋h2⏎").shows("0 of 3 here");
    app.keys("qy").shows("lesson 2.xlsx").keys("↓⏎").shows("lesson 1.xlsx").shows("1 of 3");
    app.keys("⎋⎋");
    assert!(app.model.shared.class.is_none() && app.model.shared.role == Role::Alone);
}

#[test]
fn a_class_is_renamed_and_deleted_only_after_a_yes() {
    let mut app = with_classes(&["10B", "9A"]);
    golden("classes", &mut app);
    app.keys("r10b⏎").shows("There is a class 10B already").keys("r11A⏎").shows("2 11A");
    app.keys("d").shows("Delete 11A for good, with its 1 pupil").keys("d⏎⎋").shows("2 11A");
    app.keys("dy").hides("2 11A");
    assert_eq!(app.db().classes().unwrap().len(), 1);
}

#[test]
fn a_workbook_that_cannot_be_written_is_saved_somewhere_else() {
    let mut app = with_classes(&[]);
    std::fs::write(app.home.path().join("workbooks"), "in the way").unwrap();
    app.keys("f⏎");
    let _ann = app.server().guest("Ann");
    app.hear().keys("qy").shows("not saved").shows("Nothing is lost").keys("cmarks⏎");
    app.shows("marks.xlsx");
    assert!(app.home.path().join("marks.xlsx").is_file());
}

#[test]
fn a_server_that_cannot_start_says_why_and_keys_still_work() {
    let mut app = with_classes(&["9A"]);
    let class = app.db().classes().unwrap().remove(0);
    let _other = app.db().of_class(Some(&class)).claim_for_server(|| Ok(String::new())).unwrap();
    app.keys("⏎⏎").shows("another server is using").keys("dy").shows("is being hosted");
    assert_eq!(app.keys("⎋").screen_name(), "Menu");
}

#[test]
fn a_class_that_has_not_met_has_no_workbooks() {
    golden("workbooks_none", with_classes(&["9A"]).keys("w").shows("No lessons yet"));
}
