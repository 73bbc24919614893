//! `tournaments`.

use jiff::{Timestamp, tz::TimeZone};
use serde_json::{Value, json};

use super::{args::Format, output};
use crate::{
    plain::Failure,
    play::{
        Keyword,
        tournament::{self, Bout, Entrant, Tournament},
    },
    store::{Sheet, Store},
};

pub(super) fn run(store: &Store, id: Option<i64>, format: &Format) -> Result<(), Failure> {
    let now = Timestamp::now();
    let Some(id) = id else { return list(store, &store.tournaments(now)?, format) };
    let Some(tournament) = &store.tournament(id, now)? else {
        return Err(Failure::refused(format_args!(
            "there is no tournament {id}; `namerace tournaments` lists them"
        )));
    };
    if format.csv {
        return output::csv(store, csv(std::slice::from_ref(tournament)), &format.csv_flags);
    }
    if format.json {
        return output::json(&as_json(tournament));
    }
    let headings = [
        "Rank",
        "Name",
        "Played",
        "Won",
        "Lost",
        "Won by forfeit",
        "Lost by forfeit",
        "Played out",
    ];
    let row = |entrant: &Entrant| {
        let mut row = cells(entrant);
        if entrant.rank.is_none() {
            row[0] = "removed".to_owned();
        }
        row
    };
    output::table(headings, tournament.standings().iter().map(row), "No games yet.")
}

fn list(store: &Store, all: &[Tournament], format: &Format) -> Result<(), Failure> {
    if format.csv {
        return output::csv(store, csv(all), &format.csv_flags);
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

fn cells(entrant: &Entrant) -> [String; 8] {
    [
        entrant.rank.map(|rank| rank.to_string()).unwrap_or_default(),
        entrant.name.to_string(),
        (entrant.won + entrant.lost).to_string(),
        entrant.won.to_string(),
        entrant.lost.to_string(),
        entrant.won_by_forfeit.to_string(),
        entrant.lost_by_forfeit.to_string(),
        entrant.played_out.to_string(),
    ]
}

fn summary(tournament: &Tournament) -> [String; 6] {
    let standings = tournament.standings();
    let winners = if tournament.is_over() {
        tournament::leaders(&standings)
    } else {
        "(unfinished)".to_owned()
    };
    [
        tournament.id.to_string(),
        day(tournament),
        tournament.schedule.variant.describe(),
        standings.len().to_string(),
        tournament.bouts.len().to_string(),
        winners,
    ]
}

fn as_json(tournament: &Tournament) -> Value {
    let schedule = tournament.schedule;
    let variant = schedule.variant;
    json!({
        "id": tournament.id,
        "game": variant.kind.word(),
        "rules": variant.rules.word(),
        "size": variant.board().map(|_| variant.size.get()),
        "rounds": variant.kind.has_one_round().then(|| variant.rounds.word()),
        "hard_stop": schedule.has_hard_stop,
        "starts": format!("{:.0}", schedule.starts),
        "ends": format!("{:.0}", schedule.ends),
        "finished": tournament.is_over(),
        "games": tournament.bouts.iter().map(|bout| bout.game).collect::<Vec<_>>(),
        "results": tournament.bouts.iter().map(result_as_json).collect::<Vec<_>>(),
        "standings": tournament.standings().iter().map(entrant_as_json).collect::<Vec<_>>(),
    })
}

fn result_as_json(bout: &Bout) -> Value {
    json!({
        "game": bout.game,
        "players": bout.people.0.each_ref().map(|name| name.as_str()),
        "winner": bout.winner.map(|side| bout.people[side].as_str()),
        "ending": bout.winner.map(|_| bout.finish.word()),
    })
}

fn entrant_as_json(entrant: &Entrant) -> Value {
    json!({
        "rank": entrant.rank,
        "name": entrant.name.as_str(),
        "played": entrant.won + entrant.lost,
        "won": entrant.won,
        "lost": entrant.lost,
        "won_by_forfeit": entrant.won_by_forfeit,
        "lost_by_forfeit": entrant.lost_by_forfeit,
        "played_out": entrant.played_out,
        "removed": entrant.rank.is_none(),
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
        "won_by_forfeit",
        "lost_by_forfeit",
        "played_out",
        "removed",
    ]);
    for tournament in tournaments {
        let about = [
            tournament.id.to_string(),
            day(tournament),
            tournament.schedule.variant.kind.word().to_owned(),
            tournament.schedule.variant.rules.word().to_owned(),
        ];
        for entrant in &tournament.standings() {
            let removed = if entrant.rank.is_none() { "yes" } else { "no" };
            sheet.row(&[&about[..], &cells(entrant), &[removed.to_owned()]].concat());
        }
    }
    sheet.finish()
}
