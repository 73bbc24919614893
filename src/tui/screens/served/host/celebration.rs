//! The end of a tournament: the podium, and each name on it in turn for the back of the room.

use std::time::Duration;

use ratatui::{
    buffer::Buffer,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    widgets::Widget,
};

use crate::{
    data::Speed,
    play::{narrate, tournament::Entrant},
    tui::{
        Theme,
        animation::{self, FRAME},
        short_name,
        widgets::{Confetti, Podium, Sign, podium::Step},
    },
};

/// How long each name is shown in large letters.
const TURN: Duration = Duration::from_secs(4);
/// How long confetti falls.
const SHOWER: Duration = Duration::from_secs(3);

/// Everyone in the first three places, however many tie.
pub(super) fn placed(standings: &[Entrant]) -> &[Entrant] {
    &standings[..standings.partition_point(Entrant::is_placed)]
}

/// How far the confetti has fallen after some time, while it is falling.
fn shower(time: Duration, speed: Speed) -> Option<f32> {
    (time < SHOWER && animation::rate(speed).is_some()).then(|| time.div_duration_f32(SHOWER))
}

pub(super) fn next_tick(standings: &[Entrant], time: Duration, speed: Speed) -> Option<Duration> {
    if shower(time, speed).is_some() {
        return Some(FRAME);
    }
    let into_turn = Duration::from_millis((time.as_millis() % TURN.as_millis()) as u64);
    (placed(standings).len() > 1).then(|| TURN - into_turn)
}

/// `time` is how long the celebration has been on show.
pub(super) fn view(
    buffer: &mut Buffer,
    theme: &Theme,
    area: Rect,
    standings: &[Entrant],
    time: Duration,
    speed: Speed,
) {
    let placed = placed(standings);
    let turn = (time.as_millis() / TURN.as_millis()) as usize;
    let Some(entrant) = placed.get(turn % placed.len().max(1)) else { return };
    let place_rows = if area.height >= 36 { 6 } else { 3 };
    let name_rows = area.height * 3 / 10 / 3 * 3;
    let [place_area, name_area, podium_area] =
        area.layout(&Layout::vertical([Length(place_rows + 1), Length(name_rows.max(6)), Fill(1)]));

    let [left, words, right] =
        place_area.layout(&Layout::horizontal([Fill(1), Length(17 * place_rows), Fill(1)]));
    Confetti { fall: None, theme }.render(left, buffer);
    Confetti { fall: None, theme }.render(right, buffer);
    Sign(&[(place(entrant, placed), theme.colours.text)]).render(words, buffer);
    // The large letters are Latin capitals. The podium has the name as it is written.
    let others = placed.iter().map(|other| other.name.as_str());
    let name = short_name(entrant.name.as_str(), area.width / 3, others);
    let name = deunicode::deunicode(&name).to_uppercase();
    Sign(&[(name, theme.colours.accent)]).render(name_area, buffer);

    let step = |tied: &'_ [Entrant]| Step {
        rank: tied[0].rank.unwrap_or_default(),
        names: tied.iter().map(|entrant| entrant.name.to_string()).collect(),
        feat: format!("{}, {} lost", narrate::count(tied[0].won, "win"), tied[0].lost),
    };
    let steps: Vec<Step> = placed.chunk_by(|a, b| a.rank == b.rank).map(step).collect();
    Podium { steps, theme }.render(podium_area, buffer);
    if let Some(fall) = shower(time, speed) {
        Confetti { fall: Some(fall), theme }.render(area, buffer);
    }
}

/// Such as "WINNER" or "JOINT 2ND".
fn place(entrant: &Entrant, placed: &[Entrant]) -> String {
    let is_tied = placed.iter().filter(|other| other.rank == entrant.rank).count() > 1;
    let ordinal = match entrant.rank {
        Some(1) if !is_tied => return "WINNER".to_owned(),
        Some(1) => "1ST",
        Some(2) => "2ND",
        _ => "3RD",
    };
    if is_tied { format!("JOINT {ordinal}") } else { format!("{ordinal} PLACE") }
}
