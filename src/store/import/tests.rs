use super::*;
use crate::play::Keyword;

fn scores_in(bytes: impl AsRef<[u8]>) -> Result<Vec<Score>, Refusal> {
    scores::parse(&text::decode(bytes.as_ref()).unwrap().content).map(|import| import.records)
}

fn listed(bytes: impl AsRef<[u8]>) -> String {
    let entry = |score: &Score| format!("{}={}", score.name, score.points());
    scores_in(bytes).unwrap().iter().map(entry).collect::<Vec<_>>().join("|")
}

fn players_in(content: &str) -> Result<String, Refusal> {
    let import = players::parse(&text::decode(content.as_bytes()).unwrap().content)?;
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
        ("Ada: 57\nBo: 8", "Ada=57|Bo=8"),
        ("Ada, 36\nBig Bo - 5\nC- = 7\nDi -> 8\n", "Ada=36|Big Bo=5|C-=7|Di=8"),
        ("36 - Ada\n5 = Big Bo\n", "Ada=36|Big Bo=5"),
        ("Score Name\n12 40\n", "40=12"),
        ("score,name\n12,40\n", "40=12"),
        ("Ada,3\nBo,4\nTotal,7\n", "Ada=3|Bo=4"),
        ("Ada,3\nBo,4\nTotal,8\n", "Ada=3|Bo=4|Total=8"),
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
        &utf16(b"", u16::to_le_bytes),
        &utf16(b"", u16::to_be_bytes),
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
        ("Ada,36,12\n", 1, "header such as"),
        ("Ada,36\nname,score\nBo,2\n", 1, "above the header"),
        ("name,score,score\nAda,1,2\n", 1, "two columns"),
        ("name,score\nComputer,3\n", 2, "reserved"),
        ("name,score\n\"Ada,3\nBo,4\n", 2, "control"),
        ("name,score,sudden_death\nAda,3,4\n", 2, "deciding face"),
        ("name,score,rules\nAda,3,wild\n", 2, "classic or tactics"),
        ("name,score,date\nAda,3,01/02/2026\n", 2, "day or the month"),
    ] {
        let refusal = scores_in(file).unwrap_err();
        assert!(refusal.line == line && refusal.reason.contains(words), "{file:?}: {refusal:?}");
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
        (["46095", ""], "2026-03-14"),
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
    ] {
        assert_eq!(players_in(file).unwrap(), expected, "{file:?}");
    }
}

#[test]
fn a_bad_class_list_is_refused_without_showing_a_password() {
    for (file, line, words) in [
        ("Ada,pw1\nBo,pw2\n", 1, "header settles it"),
        ("Ada:pw1\nBo:pw2\n", 1, "header settles it"),
        ("Name\nAda,pw1\n", 2, "more fields"),
        ("Password\npw1\n", 1, "none headed Name"),
        ("Name,Password\nAda,pw1\nADA,pw2\n", 3, "twice"),
    ] {
        let Refusal { line: found, reason } = players_in(file).unwrap_err();
        assert!(found == line && reason.contains(words) && !reason.contains("pw"), "{reason}");
    }
}
