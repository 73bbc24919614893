mod exact;
mod rules;
mod written;

use super::{report::Refusal, *};
use crate::{
    data::Password,
    play::{Keyword, PlayerName},
};

fn source(bytes: &[u8]) -> Source {
    Source::of(bytes.to_vec(), &Options::default(), 1).unwrap()
}

fn scores_in(bytes: impl AsRef<[u8]>) -> Result<Vec<Score>, Refusal> {
    scores::parse(source(bytes.as_ref()), &Options::default()).map(|import| import.records)
}

fn listed(bytes: impl AsRef<[u8]>) -> String {
    let entry = |score: &Score| format!("{}={}", score.name, score.points());
    scores_in(bytes).unwrap().iter().map(entry).collect::<Vec<_>>().join("|")
}

fn players_in(content: impl AsRef<[u8]>) -> Result<String, Refusal> {
    players_as(content, None)
}

fn players_as(content: impl AsRef<[u8]>, columns: Option<&str>) -> Result<String, Refusal> {
    let import = players::parse(
        source(content.as_ref()),
        &Options { columns: columns.map(|list| list.parse().unwrap()), ..Options::default() },
    )?;
    let entry = |(name, password): &(PlayerName, Option<Password>)| {
        format!("{name}{}", if password.is_some() { "*" } else { "" })
    };
    Ok(import.records.iter().map(entry).collect::<Vec<_>>().join("|"))
}

#[test]
fn score_files_from_other_implementations_are_read() {
    for (file, expected) in [
        ("Ada,36\nBig Bo,59\n4242,10\n", "Ada=36|Big Bo=59|4242=10"),
        ("Name:Score\r\r\nADA:111\r\r\nBO:91\r\r\n", "ADA=111|BO=91"),
        ("93 Ada\n08 Bo \n00 Cy\n", "Ada=93|Bo=8|Cy=0"),
        ("Ada 57\nBig Bo 78\n", "Ada=57|Big Bo=78"),
        ("Ada,9\nBo,100\nCy,85\nCy,85\n", "Ada=9|Bo=100|Cy=85|Cy=85"),
        ("name,score\n\"Lee, Jo\",40\n", "Lee, Jo=40"),
        ("\r\n", ""),
        ("Lee, Jo 40\n", "Lee, Jo=40"),
        ("Scores 2026\nAda 3\n", "Ada=3"),
        ("Class A,30\n\nAda,4\nBo,3\n", "Class A=30|Ada=4|Bo=3"),
        ("Ada: 57\nBo: 8", "Ada=57|Bo=8"),
        ("Ada, 36\nBig Bo - 5\nC- = 7\nDi -> 8\n", "Ada=36|Big Bo=5|C-=7|Di=8"),
        ("36 - Ada\n5 = Big Bo\n", "Ada=36|Big Bo=5"),
        ("Score Name\n12 40\n", "40=12"),
        ("score,name\n12,40\n", "40=12"),
        ("Ada / 6\nBig Bo / 7\n", "Ada=6|Big Bo=7"),
        ("1. Bo - 83\n2) Ada - 57\n2nd Cy - 57\n", "Bo=83|Ada=57|Cy=57"),
        ("1,Bo,83\n2,Ada,57\n", "Bo=83|Ada=57"),
        ("1 Bo\n2 Ada\n", "Bo=1|Ada=2"),
        ("Dice, autumn\n\nAda,5\nBo,8\n", "Ada=5|Bo=8"),
        ("High scores 2026\n\nAda 5\nBo 8\n", "Ada=5|Bo=8"),
        ("Cy,1\n\nAda,5\nBo,8\n", "Cy=1|Ada=5|Bo=8"),
        ("Player 1 5\nPlayer 2 8\n", "Player 1=5|Player 2=8"),
        ("Pupil Name,Dice Score (of 100)\nAda,5\nBo,\nCy,absent\nClass average,5\n", "Ada=5"),
        ("name,score,note\nAda,3,\"good,\nvery good\"\nBo,4,\n", "Ada=3|Bo=4"),
        ("[{\"name\":\"Ada\",\"score\":57,\"level\":null}]", "Ada=57"),
        ("Ada,3\nBo,4\nTotal,7\n", "Ada=3|Bo=4"),
        ("Ada,3\nBo,4\nTotal,2\n", "Ada=3|Bo=4|Total=2"),
        ("name,score\nAda,3\nBo,4\nTotal,7\nMean,3.5\n", "Ada=3|Bo=4"),
        ("1. Bo 83\n2. Ada 57\n4. Cy 9\n", "Bo=83|Ada=57|Cy=9"),
        ("```csv\nAda,8.3E+01\nBo,３６\n```\n", "Ada=83|Bo=36"),
    ] {
        assert_eq!(listed(file), expected, "{file:?}");
    }
}

#[test]
fn what_spreadsheets_save_is_read() {
    let utf16 = |bom: &[u8], unit: fn(u16) -> [u8; 2]| {
        let units = "Name\tScore\r\nZoë\t77\r\n".encode_utf16().flat_map(unit);
        bom.iter().copied().chain(units).collect::<Vec<u8>>()
    };
    for file in [
        &b"\xef\xbb\xbfname,score\r\nZo\xc3\xab,77\r\n"[..],
        &utf16(b"\xff\xfe", u16::to_le_bytes),
        &utf16(b"\xfe\xff", u16::to_be_bytes),
        b"NAME;SCORE\rZo\xeb;77,0\r",
        "sep=;\nname;score\nZoë;77.0\n".as_bytes(),
        "Player scores, class 7B,,\n,,\nRank,Score,Player name\n,,\n1,77,Zoë\n,,\n".as_bytes(),
        "name,score\nname,score\n Zoë , 77 \n\x1a".as_bytes(),
        "Zoë,77,,\n,,,\n".as_bytes(),
    ] {
        assert_eq!(listed(file), "Zoë=77", "{:?}", String::from_utf8_lossy(file));
    }
}

#[test]
fn a_bad_score_file_is_refused_with_its_line() {
    for (file, line, words) in [
        ("12,40\n7,55\n", 1, "header settles it"),
        ("12 40\n", 1, "header settles it"),
        ("Ada,36\nBo,lots\n", 2, "\"lots\""),
        ("Ada,36\r\r\n\r\r\n\r\r\nBo,-4\r\r\n", 4, "whole number"),
        ("name,score\n\nAda,36.5\n", 3, "whole number"),
        ("name;score\nAda;1.000\n", 2, "whole number"),
        ("name,score\nAda,36,5\n", 2, "more fields"),
        ("Ada,36,12\n", 1, "--columns"),
        ("Ada,36\nname,score\nBo,2\n", 1, "above the header"),
        ("name,score,score\nAda,1,2\n", 1, "two columns"),
        ("name,score\nComputer,3\n", 2, "reserved"),
        ("name,score\n\"Ada,3\nBo,4\n", 2, "quote is left open"),
        ("name,score,note\nAda,3,\"good\nBo,4,\nCy,5,", 2, "quote is left open"),
        ("name,score,note\nAda,3,\"good\nBo,4,bad\"\nCy,5,", 2, "quote is left open"),
        ("Ada scored 57\nBo scored 8\n", 1, "other words"),
        ("ada got 57\nbo got 8\n", 1, "other words"),
        ("Name: Ada Score: 57\n", 1, "--columns"),
        ("Ada - 5 Bo - 4\nCy - 3 Ada - 7\n", 1, "other words"),
        ("{'Ada': 57\n", 1, "other words"),
        ("Name,Dice score,Maths score\nAda,1,2\n", 1, "two columns"),
        ("name,score,sudden_death\nAda,3,4\n", 2, "deciding face"),
        ("name,score,rules\nAda,3,wild\n", 2, "classic or tactics"),
        ("name,score,date\nAda,3,01/02/2026\n", 2, "day or the month"),
    ] {
        let refusal = scores_in(file).unwrap_err();
        let said = format!("{}{}", refusal.reason, refusal.advice);
        assert!(refusal.line == line && said.contains(words), "{file:?}: {refusal:?}");
    }
}

#[test]
fn every_column_of_an_export_is_read() {
    let file =
        "name,score,sudden_death,rules,level,date\n'=1+1,83,6,Tactics,easy,2026-03-04T05:06:07Z";
    let [score] = &scores_in(file).unwrap()[..] else { panic!() };
    assert_eq!((score.name.as_str(), score.total, score.sudden_death), ("=1+1", 77, 6));
    assert_eq!((score.rules.word(), score.level.unwrap().word()), ("tactics", "easy"));
    assert_eq!(score.date.unwrap().to_string(), "2026-03-04T05:06:07Z");
}

#[test]
fn one_clear_date_settles_the_order_for_the_file() {
    for (dates, first) in [
        (["01/02/2026", "25/12/2026"], "2026-02-01"),
        (["01/02/2026", "12/25/2026"], "2026-01-02"),
        (["1.2.2026", ""], "2026-02-01"),
        (["46095", "46095.5"], "2026-03-14"),
        (["04/01/26", "03/14/26"], "2026-04-01"),
        (["1.2.26", ""], "2026-02-01"),
        (["1-Feb-26", "N/A"], "2026-02-01"),
        (["2026-02-01 10:00:00+01:00", "2026/2/1 9:30"], "2026-02-01T09:00:00Z"),
    ] {
        let file = format!("name,score,date\nA,1,{}\nB,2,{}\n", dates[0], dates[1]);
        assert_eq!(scores_in(file).unwrap()[0].date.unwrap().to_string(), first);
    }
}

#[test]
fn class_lists_are_read() {
    for (file, expected) in [
        ("ADA\r\nBO", "ADA|BO"),
        ("Ada Lee\nada lee\nUsername\n", "Ada Lee|Username"),
        ("Ada\nUsername\nBo\n", "Ada|Username|Bo"),
        ("Name,Password\nAda,pw1\nBo,\n", "Ada*|Bo"),
        ("Class 7B\n\nPASSWORD;Class;USERNAME\npw1;7B;Ada\n", "Ada*"),
        ("Class 7B\nName\nAda\n", "Ada"),
        ("Name,Surname\nAda,Lee\n", "Ada Lee"),
        ("Last name\tFirst name\nLee\tAda\n", "Ada Lee"),
        ("\"Lee, Jo\"\nDr: Who\n", "Lee, Jo|Dr: Who"),
        ("Ada,,\nBo,,\n", "Ada|Bo"),
        ("", ""),
        ("Player 1\nUser3\n4242\n", "Player 1|User3|4242"),
        ("Player 1\nPlayer 2\n", "Player 1|Player 2"),
        ("gamer42\nxX_99x\nace2026\nbo1234\n", "gamer42|xX_99x|ace2026|bo1234"),
        ("Ada Lee\n\nBo\nCy\n", "Ada Lee|Bo|Cy"),
        ("Year 8 register\n\nAda Lee\nBo\n", "Ada Lee|Bo"),
        ("1. Ada Lee\n2. Bo\n", "Ada Lee|Bo"),
        ("user password\nada pw1\n", "ada*"),
        ("sep=;\nName\nLee, Jo\n", "Lee, Jo"),
        ("Pupil Name\nAda\n", "Ada"),
        ("First,Last\nAda,Lee\n", "Ada Lee"),
        ("First name,Second name\nAda,Lee\n", "Ada Lee"),
        ("1. Ada\n2. Bo\n4. Cy\n", "Ada|Bo|Cy"),
        ("Ada\nBo\nCy\nDi\nTeam Blue42\n", "Ada|Bo|Cy|Di|Team Blue42"),
        ("Class Clown\nAda List\n", "Class Clown|Ada List"),
        ("Ada\nBig Name\nBo\n", "Ada|Big Name|Bo"),
        ("Max Score\nAda\n", "Max Score|Ada"),
        ("Computing register\n- Ada\n- Bo\n", "Ada|Bo"),
        ("Ada\nBo\nTotal pupils: 2\n", "Ada|Bo"),
        ("| Pupils |\n|---|\n| Ada |\n", "Ada"),
        ("Legal Surname,PreferredForename,Parent Surname\nLee,Ada,Fox\n", "Ada Lee"),
        ("Student,ID,Task\n Points Possible,,20\n\"Lee, Jo\",1,9\n", "Lee, Jo"),
        ("Last Name,First Name,Email,Task\nDate,,,May 1\nLee,Jo,,8\n", "Jo Lee"),
    ] {
        assert_eq!(players_in(file).unwrap(), expected, "{file:?}");
    }
}

#[test]
fn a_bad_class_list_is_refused_without_showing_a_password() {
    for (file, line, words) in [
        ("Ada,pw1\nBo,pw2\n", 1, "several columns"),
        ("Ada,Lee\nBo,Fox\n", 1, "several columns"),
        ("ada pwtulip42\nbo pwrose!\ncy plain\n", 1, "--columns name,password"),
        ("ada 1234\nbo 9876\n", 1, "other words"),
        ("ada=pwa\nbo=pwb\n", 1, "other words"),
        ("ada pw1\nbo pw2\n", 1, "followed by a password"),
        ("Username: ada\nPassword: pw\n", 1, "several columns"),
        ("ada\npwtulip42\nbo\npwrose7\n", 2, "every second line"),
        ("{\n\"ada\": \"pw\",\n}\n", 1, "other words"),
        ("name,password\nAda,0123456789abcdef0123456789abcdef\n", 2, "hashes"),
        ("Ada:pw1\nBo:pw2\n", 1, "several columns"),
        ("Ada\nBo\nCy\nDi\ned pwtulip42\n", 5, "followed by a password"),
        ("Name,Password\nAda,x\nbo pwtulip42\n", 3, "end in a password"),
        ("Name\nAda,Lee\n", 2, "more fields"),
        ("Password\npw1\n", 1, "labels a password"),
        ("Name,Password\nAda,pw1\nADA,pw2\n", 3, "twice"),
    ] {
        let Refusal { line: found, reason, advice, .. } = players_in(file).unwrap_err();
        let reason = reason + &advice;
        assert!(
            found == line && reason.contains(words) && !reason.contains("pw"),
            "{file:?}: {reason}"
        );
    }
}

#[test]
fn columns_settle_any_file() {
    for (file, columns, expected) in [
        ("ada tulip42\nbig bo rose7\n", "name,password", "ada*|big bo*"),
        ("ada\ntulip42\nbo\nrose7\ndone\n", "name,password", "ada*|bo*"),
        ("Ada,Bo,Cy", "name,...", "Ada|Bo|Cy"),
        ("Team Blue42\nTeam Red777\n", "name", "Team Blue42|Team Red777"),
        ("7,Lee,Ada\n", "-,surname,name", "Ada Lee"),
        ("Name,Class\nAda,7B\n", "name", "Ada"),
        ("Klasse 7\nNr;Vorname;Kennwort\n1;Ada;x\n2;;\n", "name=vorname,password=3", "Ada*"),
    ] {
        assert_eq!(players_as(file, Some(columns)).unwrap(), expected, "{file:?}");
    }
    for (file, columns) in
        [("Big Bo scored 5\nAda scored 7\n", "name,-,score"), ("5,Big Bo,7,Ada", "score,name,...")]
    {
        let scores = scores::parse(
            source(file.as_bytes()),
            &Options { columns: Some(columns.parse().unwrap()), ..Options::default() },
        )
        .unwrap()
        .records;
        assert_eq!(
            scores.iter().map(|score| (score.name.as_str(), score.total)).collect::<Vec<_>>(),
            [("Big Bo", 5), ("Ada", 7)]
        );
    }
}

#[test]
fn code_pages_are_told_apart() {
    use encoding_rs::*;
    for (encoding, names) in [
        (WINDOWS_1252, "Zoë|José|Åsa|Jürgen Weiß|Núñez|Françoise"),
        (WINDOWS_1252, "Søren Ærø|Bjørn|Åse|Jørgen"),
        (WINDOWS_1250, "Bożena Wójcik|Sławek|Stanisław Zając"),
        (WINDOWS_1251, "Вера Петрова|Иван Смирнов"),
        (WINDOWS_1253, "Ελένη Παππά|Νίκος"),
        (SHIFT_JIS, "さくら|山田たろう"),
    ] {
        assert_eq!(players_in(encoding.encode(&names.replace('|', "\r\n")).0).unwrap(), names);
    }
}

#[test]
fn every_row_that_is_left_out_or_merged_is_reported() {
    let import = players::parse(
        source(b"Form 7\nName,Mail\nAda,a\nBo,b\nName,Mail\nada,c\n"),
        &Options::default(),
    )
    .unwrap();
    let lines: Vec<usize> = import.remarks.iter().map(|remark| remark.line).collect();
    assert_eq!((lines, import.columns.as_str()), (vec![1, 5, 6], "name from column 1 \"Name\""));
    assert!(import.remarks[2].reason.contains("ada is on line 3 too"));
}

#[test]
fn a_row_of_endless_fields_is_refused_before_it_is_split() {
    assert!(rows::check_size(&"a,".repeat(10_000), 9).is_ok());
    assert!(rows::check_size(&"a,".repeat(10_001), 9).unwrap_err().reason.contains("10000 words"));
}
