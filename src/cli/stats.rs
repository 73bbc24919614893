//! `stats`.

use serde_json::{Map, Value, json};

use super::{
    args::{self, Format},
    output,
};
use crate::{
    plain::Failure,
    play::{COMPUTER, GameKind, Keyword, statistics::Career},
    service::Service,
    store::{Sheet, Store},
};

pub(super) fn run(
    store: &Store,
    service: &Service,
    name: Option<&str>,
    format: &Format,
) -> Result<(), Failure> {
    let mut careers = service.everyone()?;
    let key = name.map(args::name).transpose()?.map(|name| name.key().to_owned());
    careers.retain(|career| {
        career.name != COMPUTER && key.as_ref().is_none_or(|key| *key == career.key)
    });
    if let Some(name) = name
        && careers.is_empty()
    {
        return Err(Failure::refused(format_args!(
            "nobody called {name} is listed or has finished a game"
        )));
    }
    if format.json {
        let objects: Vec<_> = careers.iter().map(|career| Map::from_iter(fields(career))).collect();
        return output::json(&objects);
    }
    if format.csv {
        return output::csv(store, csv(&careers), &format.csv_flags);
    }
    output::table(Career::HEADINGS, careers.iter().map(Career::summary), "No players yet.")
}

fn csv(careers: &[Career]) -> Vec<u8> {
    let blank = fields(&Career::default());
    let headings: Vec<&str> = blank.iter().map(|(heading, _)| heading.as_str()).collect();
    let mut sheet = Sheet::new(&headings);
    for career in careers {
        let cells: Vec<String> = fields(career).into_iter().map(|(_, value)| cell(value)).collect();
        sheet.row(&cells);
    }
    sheet.finish()
}

fn cell(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

fn fields(career: &Career) -> Vec<(String, Value)> {
    let (played, won) = career.tally(None);
    let skill = career.skill();
    let rounded = |value: f64| (value * 10_000.0).round() / 10_000.0;
    let win_rate = (played > 0).then(|| rounded(f64::from(won) / f64::from(played)));
    let has_decided = skill.decisions > 0;
    let given_away = has_decided.then(|| rounded(skill.mean_given()));
    let grade = has_decided.then(|| skill.grade_word());
    let overall = [
        ("name", json!(career.name)),
        ("played", json!(played)),
        ("won", json!(won)),
        ("lost", json!(played - won)),
        ("win_rate", json!(win_rate)),
        ("decisions", json!(skill.decisions)),
        ("given_away", json!(given_away)),
        ("grade", json!(grade)),
    ];
    let mut fields = Vec::from(overall.map(|(key, value)| (key.to_owned(), value)));
    for &game in GameKind::ALL {
        let (played, won) = career.tally(Some(game));
        fields.extend([
            (format!("{}_played", game.word()), json!(played)),
            (format!("{}_won", game.word()), json!(won)),
        ]);
    }
    fields.push(("accuracy".to_owned(), json!(skill.accuracy())));
    fields
}
