//! What the page and the server say to each other, as JSON. `assets/web/link.js` has the same types.

use std::time::Duration;

use ratatui::layout::{Position, Size};
use serde::{Deserialize, Serialize};

use crate::{
    serve::{app::screen_size, input::Event},
    store::SeatId,
    tui::{Button, Key, Msg, Sight, Tap},
};

/// What a browser says of itself in each request but an input.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Credentials {
    pub(super) code: String,
    /// The token that the browser keeps, and that its tabs share.
    pub(super) device: String,
}

#[derive(Deserialize)]
pub(super) struct Join {
    #[serde(flatten)]
    pub(super) credentials: Credentials,
    /// The seat to come back to. The name and the password matter only without one.
    pub(super) seat: Option<SeatId>,
    #[serde(default)]
    pub(super) name: String,
    /// Whether the guest wants this name even though it is nearly a listed one.
    #[serde(default)]
    pub(super) is_sure: bool,
    #[serde(default)]
    pub(super) password: String,
    /// This is `None` for plain mode.
    pub(super) size: Option<PageSize>,
}

/// The screen's columns and rows, and the rows that a finger needs.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct PageSize(u32, u32, u16);

impl PageSize {
    pub(super) fn cells(self) -> Size {
        screen_size(self.0, self.1)
    }

    /// The smallest screen has room for no more than five.
    pub(super) fn finger_rows(self) -> u16 {
        self.2.clamp(2, 5)
    }
}

/// What the join form offers.
#[derive(Serialize)]
pub(super) struct Choices<'a> {
    pub(super) has_code: bool,
    pub(super) seats: Vec<OfferedSeat<'a>>,
    pub(super) players: Vec<Listed<'a>>,
}

#[derive(Serialize)]
pub(super) struct OfferedSeat<'a> {
    pub(super) id: SeatId,
    pub(super) name: &'a str,
}

#[derive(Serialize)]
pub(super) struct Listed<'a> {
    pub(super) name: &'a str,
    pub(super) protected: bool,
    /// Whether another device has this name.
    pub(super) is_in_use: bool,
}

#[derive(Deserialize)]
pub(super) struct Inputs {
    /// How many inputs came before these.
    pub(super) after: usize,
    pub(super) inputs: Vec<Input>,
}

/// One thing that a guest has done.
#[derive(Deserialize)]
pub(super) struct Input {
    #[serde(flatten)]
    action: Action,
    /// The moment that was on show, unless that makes no difference.
    moment: Option<u64>,
    /// For a tap: how many milliseconds that had been on show, and whether the tap before it was in
    /// the same place.
    tap: Option<(u64, bool)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    /// A key, by the name that the footer gives it.
    Key(String),
    /// A tap on a column and a row.
    Click([u16; 2]),
    /// One notch of a wheel or a swipe, which is downwards if true.
    Scroll(bool),
    /// All that the text field now holds.
    Field(String),
    /// An answer in plain mode.
    Line(String),
    Size(PageSize),
}

impl Input {
    /// What this is to the app. A key that the app has no name for is nothing.
    pub(super) fn events(self) -> Vec<Event> {
        let messages = match self.action {
            Action::Key(name) => Vec::from_iter(Key::named(&name).map(Msg::Key)),
            Action::Click([x, y]) => vec![Msg::Click(Position { x, y })],
            Action::Scroll(true) => vec![Msg::Key(Key::WheelDown)],
            Action::Scroll(false) => vec![Msg::Key(Key::WheelUp)],
            Action::Field(text) => vec![Msg::Key(Key::ClearLine), Msg::Paste(text)],
            Action::Line(line) => vec![Msg::Paste(line.replace('\n', " ") + "\n")],
            Action::Size(size) => {
                return vec![
                    Event::Msg(Msg::FingerRows(size.finger_rows())),
                    Event::Resize(size.cells()),
                ];
            }
        };
        let tap = self.tap.map(|(milliseconds, is_repeat)| Tap {
            shown_for: Duration::from_millis(milliseconds),
            is_repeat,
        });
        let with_sight = |msg| match self.moment {
            Some(moment) => Msg::Seen(Sight { moment, tap }, Box::new(msg)),
            None => msg,
        };
        messages.into_iter().map(with_sight).map(Event::Msg).collect()
    }
}

/// One thing that the server tells the page.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Update<'a> {
    /// The guest has this seat, or waits for the host in it. It is what the page comes back to.
    Seat(SeatId),
    /// The name is protected, and its password is wanted.
    NeedsPassword(bool),
    /// The name is nearly one of these.
    DidYouMean(Vec<&'a str>),
    /// Whether the seat waits for the host.
    AwaitsApproval(bool),
    Frame(&'a Frame),
    /// Plain mode's text.
    Text(&'a str),
    /// Whether plain mode's next line is a password.
    Secret(bool),
    /// A warning, or the reason why the visit is ending.
    Message(&'a str),
    Copy(&'a str),
    /// The visit is over. If this is true, the page should keep trying to come back.
    End(bool),
}

impl Update<'_> {
    pub(super) fn encode(&self) -> Vec<u8> {
        // These types always serialize.
        serde_json::to_vec(self).unwrap_or_default()
    }
}

/// What has changed on the screen. Parts that have not are left out.
#[derive(Default, Serialize)]
pub(super) struct Frame {
    /// The columns and rows, when the screen starts afresh.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) size: Option<[u16; 2]>,
    /// Styles to add to the page's list, in which cells find theirs by number.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) styles: Vec<Style>,
    /// Runs of cells. Each begins with the index of its first cell, in reading order.
    pub(super) runs: Vec<Vec<Piece>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) controls: Option<Controls>,
}

/// The text colour and the background as CSS, whether it is bold, and whether it is underlined.
#[derive(Serialize)]
pub(super) struct Style(pub(super) String, pub(super) String, pub(super) bool, pub(super) bool);

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Piece {
    /// The run's first index, or after that the style of the cells that follow.
    Number(usize),
    /// A cell for each code point.
    Text(String),
    /// One character and its width in cells, if it is wide or has several code points.
    Cluster(String, usize),
}

#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Controls {
    /// The page sends this back with each input.
    pub(super) moment: u64,
    /// When this changes, the page closes whatever it has open.
    pub(super) screen: u64,
    /// The background, text and accent colours as CSS, so that the buttons match the game.
    pub(super) colours: [Option<String>; 3],
    pub(super) buttons: Vec<Button>,
    pub(super) resting_label: Option<&'static str>,
    pub(super) field: Option<Field>,
}

/// The text field that has the keyboard.
#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Field {
    /// Its column, row, width and height.
    pub(super) place: [u16; 4],
    /// This is `None` for a password.
    pub(super) text: Option<String>,
}
