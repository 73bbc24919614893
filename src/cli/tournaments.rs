//! `tournaments`.

use jiff::{Timestamp, tz::TimeZone};
use serde_json::{Value, json};

use super::{args::Format, output};
use crate::{
    plain::Failure,
    play::{
        Keyword,
        tournament::{Entrant, Tournament},
    },
    store::{Sheet, Store},
};

pub(super) fn run(store: &Store, id: Option<i64>, format: &Format) -> Result<(), Failure> {
    let mut all = store.tournaments()?;
    all.retain(|tournament| id.is_none_or(|id| id == tournament.id));
    let Some(id) = id else { return list(&all, format) };
    let Some(tournament) = all.first() else {
        return Err(Failure::refused(format_args!(
            "there is no tournament {id}; `namerace tournaments` lists them"
        )));
    };
    if format.csv {
        return output::csv(csv(&all), &format.excel);
    }
    if format.json {
        return output::json(&as_json(tournament));
    }
    let headings = ["Rank", "Name", "Played", "Won", "Lost"];
    output::table(headings, tournament.standings().iter().map(cells), "No games yet.")
}

fn list(all: &[Tournament], format: &Format) -> Result<(), Failure> {
    if format.csv {
        return output::csv(csv(all), &format.excel);
    }
    if format.json {
        return output::json(&all.iter().map(as_json).collect::<Vec<_>>());
    }
    let headings = ["Id", "Date", "Game", "Players", "Games", "Winner"];
    output::table(headings, all.iter().map(summary), "No tournaments yet.")
}

fn day(tournament: &Tournament) -> String {
    TimeZone::system().to_datetime(tournament.schedule.starts).date().to_string()
}

fn cells(&Entrant { rank, ref name, won, lost }: &Entrant) -> [String; 5] {
    [
        rank.to_string(),
        name.to_string(),
        (won + lost).to_string(),
        won.to_string(),
        lost.to_string(),
    ]
}

fn summary(tournament: &Tournament) -> [String; 6] {
    let winners = if tournament.is_over(Timestamp::now()) {
        tournament.leaders()
    } else {
        "(unfinished)".to_owned()
    };
    [
        tournament.id.to_string(),
        day(tournament),
        tournament.schedule.variant.describe(),
        tournament.standings().len().to_string(),
        tournament.bouts.len().to_string(),
        winners,
    ]
}

fn as_json(tournament: &Tournament) -> Value {
    let entry = |Entrant { rank, name, won, lost }: Entrant| {
        let name = name.as_str();
        let played = won + lost;
        json!({ "rank": rank, "name": name, "played": played, "won": won, "lost": lost })
    };
    json!({
        "id": tournament.id,
        "game": tournament.schedule.variant.kind.word(),
        "rules": tournament.schedule.variant.rules.word(),
        "starts": format!("{:.0}", tournament.schedule.starts),
        "ends": format!("{:.0}", tournament.schedule.ends),
        "finished": tournament.is_over(Timestamp::now()),
        "games": tournament.bouts.iter().map(|bout| bout.game).collect::<Vec<_>>(),
        "standings": tournament.standings().into_iter().map(entry).collect::<Vec<_>>(),
    })
}

fn csv(tournaments: &[Tournament]) -> Vec<u8> {
    let mut sheet = Sheet::new(&[
        "tournament",
        "date",
        "game",
        "rules",
        "rank",
        "name",
        "played",
        "won",
        "lost",
    ]);
    for tournament in tournaments {
        let about = [
            tournament.id.to_string(),
            day(tournament),
            tournament.schedule.variant.kind.word().to_owned(),
            tournament.schedule.variant.rules.word().to_owned(),
        ];
        for entrant in &tournament.standings() {
            sheet.row(&[&about[..], &cells(entrant)].concat());
        }
    }
    sheet.finish()
}
