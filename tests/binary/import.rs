//! Imports that rest on a guess.

use super::*;

const TWO_TABLES: &str = "Name,Form\nIda Roth,9A\n\nLate\nName,Minutes\nJo Lee,5\n";

/// The flags that a refusal says will accept the names.
fn advice(refusal: &Run) -> &str {
    let (_, rest) = refusal.err.rsplit_once(", add ").unwrap();
    rest.split_once(" to accept").unwrap().0
}

#[test]
fn with_no_terminal_a_guess_is_refused_with_the_names_and_the_flags_that_accept_them() {
    let home = Home::new();
    home.write("both.csv", b"Name,Form\nZo\xeb Lee,9A\n\nLate\nName,Minutes\nJo Lee,5\n");
    home.write("two.csv", TWO_TABLES);
    home.write("scores.csv", b"Name,Score\nJos\xe9,5\n");
    for (import, name) in [
        ("players import both.csv", "Zoë Lee"),
        ("players import two.csv", "Ida Roth"),
        ("scores import scores.csv", "José: 5"),
    ] {
        let stored = || [home.json("players"), home.json("scores")];
        let before = stored();
        let refusal = home.run(import);
        let flags = advice(&refusal).to_owned();
        refusal.fails(1, name);
        assert_eq!(stored(), before);
        assert!(home.run(&format!("{import} {flags}")).ok().contains("Added 1;"), "{flags}");
    }
}

#[test]
fn a_guess_that_no_name_rests_on_is_not_refused_and_yes_accepts_any() {
    let home = Home::new();
    home.write("plain.csv", b"Name,N\xfamero\nJo Lee,1\n");
    home.write("two.csv", TWO_TABLES);
    home.run("players import plain.csv").ok();
    home.run("players import two.csv --yes").ok();
    assert_eq!(home.json("players").as_array().unwrap().len(), 2);
}

#[test]
fn every_bad_line_has_a_line_of_its_own() {
    let home = Home::new();
    home.write("class.txt", format!("Name\nComputer\n{}\n{}\n", "a".repeat(100), "b".repeat(101)));
    let refusal = home.run("players import class.txt");
    let lines: Vec<&str> = refusal.err.lines().collect();
    assert!(
        matches!(lines[..], [a, b] if a.contains("line 2") && b.contains("line 4")),
        "{lines:?}"
    );

    // The second of each pair begins with a Cyrillic letter.
    home.write("class.txt", "Name\nAnn\n\u{410}nn\nBo\n\u{412}o\n");
    assert_eq!(home.run("players import class.txt").err.matches("looks too much like").count(), 2);
}

#[cfg(unix)]
#[test]
fn at_a_terminal_a_guess_is_asked_about_and_a_plain_file_is_not() {
    let home = Home::new();
    home.write("two.csv", TWO_TABLES);
    home.write("plain.csv", "Name\nAl\n");
    let import =
        |file| pty::Pty::app(&home, &format!("players import {}", home.path(file).display()));
    assert_eq!(import("two.csv").see("Ida Roth").see("y or n").send("\n").exit(), 1);
    assert_eq!(home.json("players").as_array().unwrap().len(), 0);
    assert_eq!(import("two.csv").see("y or n").send("y\n").see("Added 1").exit(), 0);
    assert_eq!(import("plain.csv").see("Added 1").exit(), 0);
}
