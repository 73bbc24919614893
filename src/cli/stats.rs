//! `stats`.

use serde_json::{Map, Value, json};

use super::{
    args::{self, Format},
    output,
};
use crate::{
    plain::Failure,
    play::{COMPUTER, GameKind, Keyword, PlayerName, statistics::Career},
    service::Service,
    store::Sheet,
};

pub(super) fn run(service: &Service, name: Option<&str>, format: &Format) -> Result<(), Failure> {
    let mut careers = service.everyone()?;
    let key = name.map(args::name).transpose()?.map(|name| name.key().to_owned());
    careers.retain(|career| {
        career.name != COMPUTER
            && key.as_ref().is_none_or(|key| *key == PlayerName::fold(&career.name))
    });
    if let (Some(name), []) = (name, &careers[..]) {
        return Err(Failure::refused(format_args!(
            "nobody called {name} is listed or has finished a game"
        )));
    } else if format.json {
        return output::json(
            &careers.iter().map(|career| Map::from_iter(fields(career))).collect::<Vec<_>>(),
        );
    }
    let text = |(_, value): (String, Value)| {
        value.as_str().map_or_else(
            || if value.is_null() { String::new() } else { value.to_string() },
            str::to_owned,
        )
    };
    if format.csv {
        let headings = fields(&Career::default());
        let mut sheet =
            Sheet::new(&headings.iter().map(|(heading, _)| heading.as_str()).collect::<Vec<_>>());
        careers.iter().for_each(|career| {
            sheet.row(&fields(career).into_iter().map(text).collect::<Vec<_>>())
        });
        return output::csv(sheet.finish(), &format.excel);
    }
    output::table(Career::HEADINGS, careers.iter().map(Career::summary), "No players yet.")
}

fn fields(career: &Career) -> Vec<(String, Value)> {
    let ((played, won), skill) = (career.tally(None), career.skill());
    let rounded = |value: f64| (value * 10_000.0).round() / 10_000.0;
    let mut fields = Vec::from(
        [
            ("name", json!(career.name)),
            ("played", json!(played)),
            ("won", json!(won)),
            ("lost", json!(played - won)),
            ("win_rate", json!((played > 0).then(|| rounded(f64::from(won) / f64::from(played))))),
            ("decisions", json!(skill.decisions)),
            (
                "given_away",
                json!((skill.decisions > 0).then(|| rounded(skill.mean(skill.given) / 100.0))),
            ),
            ("grade", json!((skill.decisions > 0).then(|| skill.grade().0))),
        ]
        .map(|(key, value)| (key.to_owned(), value)),
    );
    for &game in GameKind::ALL {
        let (played, won) = career.tally(Some(game));
        fields.extend([
            (format!("{}_played", game.word()), json!(played)),
            (format!("{}_won", game.word()), json!(won)),
        ]);
    }
    fields
}
