//! `classes`, `--class` and `workbooks`.

use serde_json::json;

use super::*;

/// Every file under a folder.
fn files_in(folder: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&folder) else { return vec![folder] };
    entries.flat_map(|entry| files_in(entry.unwrap().path())).collect()
}

#[test]
fn classes_share_nothing_and_the_flag_goes_anywhere() {
    let home = Home::with_players();
    for class in ["10A", "9A"] {
        home.run(&format!("classes add {class}")).ok();
    }
    home.run("--class 9A players add Khan").ok();
    home.run("players --class 9a add Lee").ok();
    home.run("players add Khan --class 10A").ok();
    home.feed("play race --plain --player Khan --class 9A", &play_on()).ok();

    assert_eq!(home.json("players"), json!([{"name": "Ann"}, {"name": "Bo"}]));
    assert_eq!(home.json("players --class 10A"), json!([{"name": "Khan"}]));
    assert_eq!([home.json("games"), home.json("games --class 10A")], [json!([]), json!([])]);
    assert_eq!(home.json("stats Khan --class 9A")[0]["played"], 1);
    let listed = |name, pupils| json!({"name": name, "pupils": pupils, "last_met": null});
    assert_eq!(home.json("classes"), json!([listed("9A", 2), listed("10A", 1)]));

    home.run("players add Cy --class 9B").fails(1, "no class \"9B\". Choose \"9A\" or \"10A\"");
    home.run("players --json add Cy").fails(2, "subcommand");
    home.run("classes add 9a").fails(1, "9A already");
    home.run("classes rename 9A 10a").fails(1, "10A already");
    home.run("classes rename 9A 10B").ok();
    assert_eq!(home.json("games --class 10B").as_array().unwrap().len(), 1);
}

#[test]
fn any_name_is_only_a_name() {
    let home = Home::new();
    for class in ["8/C", "../x", "CON", "..", "C:\\x", "八年级"] {
        home.run(&format!("classes add {class}")).ok();
        home.run(&format!("players add Ann --class {class}")).ok();
        assert_eq!(home.json("classes").as_array().unwrap().len(), 1);
        assert_eq!(home.json("classes")[0]["name"], class);
        assert!(files_in(home.path("")).iter().all(|file| file.starts_with(home.path("classes"))));
        home.run(&format!("classes remove {class} --yes")).ok();
    }
    home.run("classes add a\x1b[2J").fails(2, "printable");
}

#[test]
fn removing_a_class_asks_and_then_leaves_no_trace_of_its_pupils() {
    let home = Home::with_players();
    home.run("classes add 9A").ok();
    for player in ["Okafor", "Nakamura"] {
        home.run(&format!("players add {player} --class 9A")).ok();
    }
    let game = "play diceicles --plain --player Okafor --player Nakamura --class 9A";
    home.feed(game, &play_on()).ok();
    let has_trace = || {
        let mut texts = files_in(home.path("")).into_iter().map(|file| fs::read(file).unwrap());
        texts.any(|bytes| String::from_utf8_lossy(&bytes).contains("Okafor"))
    };
    home.run("classes remove 9A").fails(1, "--yes");
    home.feed("classes remove 9A", "n\n").fails(1, "with its 2 pupils");
    assert!(has_trace());
    home.feed("classes remove 9A", "y\n").ok();
    assert!(!has_trace());
    assert_eq!(home.json("players").as_array().unwrap().len(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn each_class_is_served_with_the_one_host_key_and_leaves_its_own_workbook() {
    let home = Home::new();
    let mut keys = Vec::new();
    for class in ["9A", "8/C"] {
        home.run(&format!("classes add {class}")).ok();
        home.run(&format!("players add Khan --class {class}")).ok();
        let Some(mut server) = serve::Server::start(&home, &format!("--class {class}")) else {
            return;
        };
        keys.push(server.hears("host key"));
        home.run(&format!("classes remove {class} --yes")).fails(1, "being hosted");
        let guest = server.ssh("-T Khan@127.0.0.1 play race --plain", &play_on());
        Run::of(guest).ok();

        home.run("host finish").fails(1, &format!("class {class} is being hosted"));
        assert!(
            home.run(&format!("host finish week.xlsx --class {class}")).ok().contains("week.xlsx")
        );
        let lesson = &home.json(&format!("workbooks --class {class}"))[0];
        assert_eq!([&lesson["present"], &lesson["games"]], [1, 1]);
    }
    assert_eq!(keys[0], keys[1]);
    assert!(home.path("week.xlsx").is_file() && home.json("classes")[0]["last_met"].is_string());

    let saved = home.run("workbooks save --class 8/C").ok();
    let file = saved.trim().strip_prefix("Saved ").unwrap();
    assert!(file.contains("/workbooks/8-C 20") && file.ends_with(" lesson 1.xlsx"), "{file}");
    fs::write(file, "with the teacher's own marks").unwrap();
    assert!(home.run("workbooks save 1 --class 8/C").ok().contains("copy-1.xlsx"));
    home.run("workbooks save 7 --class 9A").fails(1, "lesson 7 has no record");
    home.run("workbooks save").fails(1, "nobody has come");
}

#[test]
fn the_lab_keeps_its_class_unless_it_only_prints_a_result() {
    let home = Home::new();
    home.run("classes add 9A").ok();
    assert_eq!(home.feed("lab --plain --class 9A", "quit\n").err, "");
    home.run("lab --plain --class 9B").fails(1, "9B");
    assert!(home.run("lab --trials 1 --class 9A").err.contains("--class has no effect"));
}
