use std::time::Duration;

use super::{console::Console, start::play};
use crate::{
    data::{Password, Settings},
    play::{
        Draft, Level,
        testing::{RACE, name},
    },
    service::Service,
    store::{Paths, Store},
};

#[test]
fn a_game_is_played_over_any_reader_and_writer() {
    let home = tempfile::tempdir().unwrap();
    let paths = Some(Paths::within(home.path(), home.path()));
    Store::new(paths.clone()).add_player(&name("Ann"), Password::new("tulip").as_ref()).unwrap();
    let service = Service::seeded(paths, Duration::ZERO, 1);
    let answers = "\n".repeat(500);
    let mut output = Vec::new();
    let mut messages = Vec::new();
    let mut guesses = vec!["tulip", "rose"];
    let mut console = Console {
        input: Box::new(answers.as_bytes()),
        output: Box::new(&mut output),
        messages: Box::new(&mut messages),
        echoes: false,
        listen: None,
        guest: None,
        password: Box::new(move |_| Ok(guesses.pop().and_then(Password::new))),
    };
    let draft =
        Draft { variant: RACE, level: Level::Easy, people: vec![name("ann")], seed: Some(1) };
    play(&mut console, &service, &Settings::default(), draft).unwrap();
    drop(console);
    assert!(String::from_utf8(output).unwrap().contains("wins the game"));
    assert_eq!(messages, b"Wrong password.\n");
}
