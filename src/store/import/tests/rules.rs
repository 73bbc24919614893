//! The rules in `docs/importing.md`, by example.

use super::*;

/// Reads flags as the command line does.
fn options(flags: &str) -> Options {
    let words: Vec<&str> = flags.split(' ').collect();
    let value = |flag| words.iter().position(|word| *word == flag).map(|place| words[place + 1]);
    let has_header = words.iter().find(|word| word.ends_with("header"));
    Options {
        columns: value("--columns").map(|list| list.parse().unwrap()),
        separator: value("--separator").map(|mark| mark.parse().unwrap()),
        table: value("--table").map(|table| table.parse().unwrap()),
        has_header: has_header.map(|word| *word == "--header"),
        ..Options::default()
    }
}

fn class_with(file: &str, flags: &str) -> Result<Import<Newcomer>, Refusal> {
    let options = options(flags);
    players::parse(Source::of(file.into(), &options, 1).unwrap(), &options)
}

fn scores_with(file: &str, flags: &str) -> Result<Import<Score>, Refusal> {
    let options = options(flags);
    scores::parse(Source::of(file.into(), &options, 1).unwrap(), &options)
}

fn assert_read(cases: &[(&str, &str)]) {
    for (file, expected) in cases {
        assert_eq!(players_in(file).as_deref().ok(), Some(*expected), "{file:?}");
    }
}

#[test]
fn headings_are_known_in_other_languages_and_with_notes() {
    assert_read(&[
        ("Familienname;Vorname;Klasse\nRoth;Ida;5a\n", "Ida Roth"),
        ("NOM;PRENOM\nLe Gall;Anne\n", "Anne Le Gall"),
        ("Nom Prénom\nLe Gall Anne\n", "Le Gall Anne"),
        ("Nombre,Apellidos,Contraseña\nEva,Gil Ruiz,x\n", "Eva Gil Ruiz*"),
        ("Nome\nIvo\n", "Ivo"),
        ("Nazwisko;Imię\nKot;Ola\n", "Ola Kot"),
        ("Фамилия;Имя\nПетрова;Вера\n", "Вера Петрова"),
        ("Given name (required),Surname [Required],Password*\nJo,Lee,x\n", "Jo Lee*"),
        ("No;Ad Soyad\n1;Işık Ateş\n", "Işık Ateş"),
        ("Ad,Soyad\nCan,Er\n", "Can Er"),
        ("Adi\nAd\nIme\n", "Adi|Ad|Ime"),
        ("ชื่อ,นามสกุล\nน้ำ,ใจดี\n", "น้ำ ใจดี"),
        ("name,longName,foreName\nLeeJo,Lee,Jo\n", "Jo Lee"),
        ("Students\nFirst name,Last name\nJo,Lee\n", "Jo Lee"),
    ]);
    assert_eq!(listed("Spieler;Punkte\nIda;5\n"), "Ida=5");
}

#[test]
fn a_name_is_preferred_to_a_login_or_an_address() {
    assert_read(&[
        ("Username,Name\njl,Jo Lee\n", "Jo Lee"),
        ("User name,Display name\njl@x.example,Jo Lee\n", "Jo Lee"),
        ("Student,username,givenName,familyName\n1001,jl,Jo,Lee\n", "Jo Lee"),
        ("Username,Team name\njl,Reds\n", "jl"),
        ("Login,Name\njl,\n", "jl"),
        ("Email,Password\njl@x.example,x\n", "jl@x.example*"),
    ]);
    assert!(players_in("Kid,Email\nJo,jl@x.example\n").is_err());
}

#[test]
fn a_column_headed_name_is_the_missing_half_unless_it_is_whole() {
    assert_read(&[
        ("Name;Vorname\nJansen;Jan\n", "Jan Jansen"),
        ("Name,Surname\nLeela,Lee\n", "Leela Lee"),
        ("Name,First name\nJo Lee,Jo\n", "Jo Lee"),
        ("Name,Surname\n\"Lee, Jo\",Lee\n", "Lee, Jo"),
    ]);
}

#[test]
fn a_summary_is_left_out_for_its_shape() {
    assert_read(&[
        ("Surname,Forename,Grade\nLee,Jo,5\nWhole cohort,,6\n", "Jo Lee"),
        ("Forename,Surname,Email,Grade\nJo,Lee,j@x,5\nOverall average,,,6\n", "Jo Lee"),
        ("Student,ID,Quiz\n,,Muted\nPoints Possible,,10\nJo,1,9\n", "Jo"),
        ("No,Name\n1,Jo\n2,Al\n3,\n", "Jo|Al"),
    ]);
    assert_eq!(listed("Name,Score\nJo,5\nAl,8\nHighest,8\nAverage,6.5\n"), "Jo=5|Al=8");
}

#[test]
fn lines_are_not_paired_into_a_name_that_holds_a_password() {
    assert!(class_with("Jo tulip42\nAl\nMo\n", "--columns name,password").is_err());
    assert_eq!(players_as("jo tulip\nal\n", Some("name,password")).unwrap(), "jo*|al");
}

#[test]
fn nobody_is_left_out_for_their_name() {
    assert_read(&[
        ("Test\nDate\nMean\nTotal\nAverage\n", "Test|Date|Mean|Total|Average"),
        ("Name,Class\nTest Student,7B\nJo,7B\nClass Average,7B\n", "Test Student|Jo|Class Average"),
        ("Name,Email\nJo,j@x\nAl,a@x\nMean,\n", "Jo|Al|Mean"),
        ("Ada Register\nJo\n", "Ada Register|Jo"),
        ("Surname,Forename,Email,Year\nLee,Jo,j@x,7\nSukarno,,s@x,7\n", "Jo Lee|Sukarno"),
        ("Surname,Forename\nLee,Jo\nSukarno,\n", "Jo Lee|Sukarno"),
        ("Surname,Forename,Year\nLee,Jo,7\nSukarno,,7\nFox,Al,7\n", "Jo Lee|Sukarno|Al Fox"),
    ]);
    assert_eq!(listed("name,score\nJo,86\nAl,54\nAverage,61\n"), "Jo=86|Al=54|Average=61");
    let scores = scores_with("Mark,5\nJo,6\n", "--columns name,score").unwrap().records;
    assert_eq!(scores.len(), 2);
    let class = class_with("Jo,Lee,student\nAl,Fox,student\n", "--columns name,surname").unwrap();
    assert_eq!(class.records.len(), 2);
}

#[test]
fn a_title_needs_two_signs_or_a_mark() {
    for title in ["Class 7B\n", "Class list\n", "Chess club register\n", "Room 4\n\n", "Mine:\n"] {
        assert_eq!(players_in(format!("{title}Jo\nAl\n")).unwrap(), "Jo|Al", "{title}");
    }
    assert_read(&[("Agent 47\nJo\n", "Agent 47|Jo"), ("Jo\n\nAl\nMo\n", "Jo|Al|Mo")]);
}

#[test]
fn a_line_that_ends_in_a_colon_is_a_heading_wherever_it_stands() {
    assert_read(&[
        ("Reds:\nJo\nAl\n\nBlues:\nMo\nEd\n", "Jo|Al|Mo|Ed"),
        ("Reds:\n1. Jo\n2. Al\nBlues:\n1. Mo\n2. Ed\n", "Jo|Al|Mo|Ed"),
        ("Jo\nBlues\nMo\n", "Jo|Blues|Mo"),
    ]);
    assert_eq!(listed("Week 1:\nJo 5\nAl 6\nWeek 2:\nJo 7\n"), "Jo=5|Al=6|Jo=7");
    let import = class_with("jo,x\nal,y:\n", "--columns name,password").unwrap();
    assert_eq!(import.records.len(), 2);
}

#[test]
fn a_flag_settles_the_first_line_and_the_report_says_when_it_was_a_person() {
    for (file, flags, first, is_reported) in [
        ("Kid\nJo\n", "", "Kid", true),
        ("Kid\nJo\n", "--header", "Jo", false),
        ("Kid;Kin\nJo;Lee\n", "--columns name,surname", "Kid Kin", true),
        ("Ours\nKid;Kin\nJo;Lee\n", "--header --columns name,surname", "Jo Lee", false),
        ("Cognome;Nome\nLee;Jo\n", "--columns surname,name", "Jo Lee", false),
        ("Nimi\nJo\n", "--no-header", "Nimi", false),
        ("Class 7B\nJo\n", "--no-header", "Class 7B", false),
    ] {
        let import = class_with(file, flags).unwrap();
        let is_said = import.remarks.iter().any(|remark| remark.reason.contains("as a person"));
        assert_eq!((import.records[0].0.as_str(), is_said), (first, is_reported), "{file:?}");
    }
}

#[test]
fn the_advice_in_a_refusal_works() {
    let hash = format!("First,Last,Password\nJo,Lee,{}\n", "a".repeat(32));
    for (file, flags, expected) in [
        ("Kid;Kin\nJo;Lee\n", "--header --columns name,surname", "Jo Lee"),
        ("jo,x\n", "--no-header --columns name,password", "jo"),
        ("Jo,Al\n", "--columns name,...", "Jo|Al"),
        ("Lee, Jo\n", "--separator none", "Lee, Jo"),
        ("Name\nLee, Jo\n", "--separator none", "Lee, Jo"),
        ("jo=x\nal=y\n", "--columns name,password", "jo|al"),
        ("jo lee tulip42\n", "--columns name,password", "jo lee"),
        ("Jo 1\nAl 2\n", "--columns name --separator none", "Jo 1|Al 2"),
        ("Name,Name\nJo,Al\n", "--columns name=1", "Jo"),
        ("Name,Class\nJo,7\n,7\nAl,7\n", "--columns name=1", "Jo|Al"),
        (&hash, "--columns name=1,surname=2", "Jo Lee"),
    ] {
        let advice = class_with(file, "").unwrap_err().advice;
        let class = class_with(file, flags).unwrap().records;
        let names: Vec<&str> = class.iter().map(|(name, _)| name.as_str()).collect();
        assert!(advice.contains(flags) && names.join("|") == expected, "{advice}: {names:?}");
    }
    for (file, flags) in [
        ("Kid,Pts\nJo,5\n", "--header"),
        ("Jo scored 5\n", "--columns name,-,score"),
        ("Name,Dice score,Maths score\nJo,5,6\n", "--columns name=1,score=2"),
        ("name,score,date\nJo,5,01/02/2026\n", "--columns name=1,score=2"),
    ] {
        assert!(scores_with(file, "").unwrap_err().advice.contains(flags), "{file:?}");
        let [score] = &scores_with(file, flags).unwrap().records[..] else { panic!("{file:?}") };
        assert_eq!((score.name.as_str(), score.total), ("Jo", 5));
    }
}

#[test]
fn stars_and_errors_are_neither_passwords_nor_names() {
    assert_read(&[("Name,Password\nJo,****\n#REF!,x\n#1!,x\n", "Jo|#1!*")]);
    assert_eq!(class_with("Name,Password\nJo,***\nAl,***\n", "").unwrap().remarks.len(), 1);
    assert!(players_in("Name,Password\nJo,#N/A\n").unwrap_err().reason.contains("error"));
}

#[test]
fn no_heading_has_two_meanings() {
    let table: toml_edit::DocumentMut =
        include_str!("../../../../assets/headings.toml").parse().unwrap();
    let mut checked = 0;
    for (list, entries) in table.iter().flat_map(|(_, language)| language.as_table().unwrap()) {
        let term = serde_json::from_value(list.into()).unwrap();
        for entry in entries.as_array().unwrap().iter().map(|entry| entry.as_str().unwrap()) {
            let heading = entry.replace('*', "Legal extra");
            let meaning = vocabulary::meaning(&heading).map(|meaning| meaning.term);
            assert!(meaning == Some(term) || vocabulary::count(entry, term) == 1, "{entry}");
            checked += 1;
        }
    }
    assert!(checked > 300);
}

#[test]
fn the_advice_for_scores_that_run_on_works_however_they_are_joined() {
    const FLAGS: &str = "--columns name,score,...";
    for file in [
        "Jo Lee = 5 , Al = 16 , Jo Lee = 7 , ",
        "Jo Lee=5;Al=16;Jo Lee=7",
        "Jo Lee: 5, Al: 16,\nJo Lee: 7\n",
        "Jo Lee 5, Al 16, Jo Lee 7\n",
        "Jo Lee - 5, Al - 16, Jo Lee - 7\n",
        "Jo Lee,5,Al,16,Jo Lee,7\n",
    ] {
        assert!(scores_with(file, "").unwrap_err().advice.contains(FLAGS), "{file:?}");
        let scores = scores_with(file, FLAGS).unwrap().records;
        let read: Vec<_> = scores.iter().map(|score| (score.name.as_str(), score.total)).collect();
        assert_eq!(read, [("Jo Lee", 5), ("Al", 16), ("Jo Lee", 7)], "{file:?}");
    }
}

fn names_of(import: &Import<Newcomer>) -> String {
    import.records.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join("|")
}

#[test]
fn a_second_table_is_found_and_its_title_and_headings_are_nobody() {
    for (file, second) in [
        ("Name,Form\nJo,7\nAl,7\n\nLate\nName,Minutes\nMo,5\n", "Mo"),
        ("Name,Form\nJo,7\nAl,7\n,\nLate,\nName,Minutes\nMo,5\n", "Mo"),
        ("Name,Form\nJo,7\nAl,7\nLate\nPupil,Minutes\nMo,5\n", "Mo"),
        ("Name,Form\nJo,7\nAl,7\nName,Minutes\nMo,5\n", "Mo"),
        ("Name,Form\nJo,7\nAl,7\n\nClass 8C\n\nName,Form\nMo,8\n", "Mo"),
        ("Name,Room\nJo,7\nAl,7\n\nSurname,Forename,Class\nFox,Mo,8\n", "Mo Fox"),
        ("Name\nJo\nAl\n\nLate arrivals\nName\nMo\n", "Mo"),
    ] {
        let first = class_with(file, "").unwrap();
        assert_eq!((names_of(&first).as_str(), first.later_tables.len()), ("Jo|Al", 1), "{file:?}");
        assert!(class_with(file, "--table 1").unwrap().later_tables.is_empty());
        assert_eq!(names_of(&class_with(file, "--table 2").unwrap()), second, "{file:?}");
    }
    for file in [
        "Name,Form\nJo,7\nAl,7\n\nPrinted on Monday\n",
        "Name,Form\nJo,7\nAl,7\n\nWho,Late,Why\nMo,5,bus\n",
    ] {
        let first = class_with(file, "").unwrap();
        assert_eq!((names_of(&first).as_str(), first.later_tables.len()), ("Jo|Al", 1), "{file:?}");
    }
    for file in ["Name,Form\nJo,7\n\nClass 8C\nName,Form\nMo,8\n", "Name,Form\nJo,7\n\nMo\n"] {
        assert!(class_with(file, "").unwrap().later_tables[0].fits_first);
        assert_eq!(names_of(&class_with(file, "--table all").unwrap()), "Jo|Mo");
    }
    assert!(class_with("Name\nJo\n", "--table 2").unwrap_err().reason.contains("has 1"));
}

#[test]
fn empty_lines_pages_and_summaries_make_no_second_table() {
    for file in [
        "Name,Role\n\nJo,Student\n\nAl,Student\n",
        "Name,Form\nJo,7\nName,Form\nAl,7\n",
        "Name\nJo\n\nAl\n",
        "Name,Form,Mark\nJo,A,3\nAl,A,4\n\nTotal,,7\n",
        "Students\nYear 7\nFirst name,Class\nJo,7\nAl,7\n",
    ] {
        let import = class_with(file, "").unwrap();
        assert_eq!(
            (names_of(&import).as_str(), import.later_tables.len()),
            ("Jo|Al", 0),
            "{file:?}"
        );
    }
}

#[test]
fn only_a_file_that_leaves_nothing_to_a_guess_is_certain() {
    for (file, flags, is_certain) in [
        ("Forename,Surname,Class\nJo,Lee,7\n", "", true),
        ("Login,Name\njl,Jo Lee\n", "", false),
        ("Login,Name\njl,Jo Lee\n", "--columns name=2", true),
        ("Name,Kin\nJo,Lee\n", "", false),
        ("Name\nJo\nJo\n", "", false),
        ("Name,Class\nGirls\nJo,7\n", "", false),
        ("Jo\nAl\n", "", false),
    ] {
        assert_eq!(class_with(file, flags).unwrap().is_certain, is_certain, "{file:?}");
    }
}

#[test]
fn every_bad_line_is_reported_at_once() {
    let file = format!("Name,Class\nComputer,7\nJo,7\n{},7\n,7\n,7\nAl,7\n", "a".repeat(101));
    let errors = class_with(&file, "").unwrap_err().all_in_file(Path::new("f"));
    let starts: Vec<String> =
        errors.iter().map(|error| error.to_string()[..9].to_owned()).collect();
    assert_eq!(starts, ["f, line 2", "f, line 4", "f, line 5", "f, line 6"]);
    assert!(errors[2].to_string().contains("--columns") && !errors[3].to_string().contains("--"));
    assert_eq!(report::quoted("ชื่อ\x1b"), "\"ชื่อ\\u{1b}\"");
}
