//! Our own exports come back as they went out.

use proptest::prelude::*;

use super::*;
use crate::{
    data::Date,
    play::{Level, testing::seeded},
    rules::Rules,
    store::{Paths, Store, for_excel},
};

/// Any valid name, and often one that is made of what the rules for other files look for.
fn any_name() -> impl Strategy<Value = PlayerName> {
    let loaded = "(Test|Total|Average|Class average|name|score|#N/A|---|```|sep=|1\\.|007|pw1234|\
        [=+@'\",;:| \\-\\[\\]{}\\x{feff}\\x{200b}\\x{a0}＝]){1,4}";
    prop_oneof![3 => loaded, 1 => "\\PC{1,12}"].prop_filter_map("invalid", |text| text.parse().ok())
}

fn any_score() -> impl Strategy<Value = Score> {
    let moment = (0..4_000_000_000_000_i64).prop_map(Date::at);
    let date = prop::option::of(prop_oneof![moment, Just("2026-01-02".parse().unwrap())]);
    let level = prop::option::of(prop::sample::select(Level::ALL));
    let total = prop_oneof![0..3_u32, 0..999_000_u32];
    (any_name(), total, 0..=6_u8, prop::sample::select(Rules::ALL), level, date).prop_map(
        |(name, total, sudden_death, rules, level, date)| Score {
            name,
            total,
            sudden_death,
            rules,
            level,
            date,
        },
    )
}

/// Names are compared by their text, since equal names can differ in case.
fn described(scores: &[Score]) -> Vec<String> {
    let mut lines: Vec<String> = scores.iter().map(|score| format!("{score:?}")).collect();
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_scores_come_back_from_their_export(scores in prop::collection::vec(any_score(), 0..12)) {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(Some(Paths::within(folder.path(), folder.path())));
        store.import_scores(&scores, false).unwrap();
        let csv = store.export().unwrap();
        for file in [for_excel(&csv, true), csv] {
            prop_assert_eq!(described(&scores_in(file).unwrap()), described(&scores));
        }
    }

    #[test]
    fn any_names_come_back_from_json(names in prop::collection::vec(any_name(), 1..12)) {
        let entry = |name: &PlayerName| serde_json::json!({"name": name.as_str(), "score": 1});
        let json = serde_json::Value::from_iter(names.iter().map(entry)).to_string();
        let read = scores_in(json).unwrap();
        prop_assert!(read.iter().map(|score| score.name.as_str()).eq(names.iter().map(PlayerName::as_str)));
    }
}

#[test]
fn a_total_that_a_spreadsheet_has_added_to_an_export_is_left_out() {
    let export = "name,score,sudden_death,rules,level,date\nAda,3,0,classic,,\nBo,4,0,classic,,\n";
    assert_eq!(listed(format!("{export}Total,7,0,classic,,\n")), "Ada=3|Bo=4|Total=7");
    assert_eq!(listed(format!("{export}Total,7,,,,\n")), "Ada=3|Bo=4");
}
