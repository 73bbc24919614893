//! The host's screen: how to join, who is here, and the tournament.

mod joining;

use std::time::Duration;

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use self::joining::Guest;
use crate::{
    play::{GameKind, PlayerName, Variant, narrate, tournament::Tournament},
    service::{Service, room::RoomView},
    tui::{
        animation,
        context::{Context, Lane, ScreenEvent},
        field::{Edit, Field},
        invitation::Invitation,
        key::{Key, SWITCH},
        keymap::Keymap,
        list::{Cursor, Movement},
        painter::Painter,
        route::Route,
        shared::Shared,
        widgets::{Dialog, chrome},
    },
};

#[derive(Debug)]
pub(crate) struct Host {
    invitation: Invitation,
    overview: RoomView,
    cursor: Cursor,
    shows_tournament: bool,
    task: Option<Task>,
    field: Field,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    /// `index` is the variant's position among the settings' variants.
    Tournament {
        index: usize,
        variant: Variant,
    },
    EndTournament,
    ResetPassword,
    Stop,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    Show {
        tournament: bool,
    },
    /// Opens the tournament dialog on the variant with this index.
    PlanTournament(usize),
    Begin(Task),
    Type(Edit),
    Answer(bool),
    RemoveOrLetBack,
    NextAddress,
    Play,
    RoomChanged,
    /// A task is done, and this is what to say of it.
    Done(String),
}

impl Host {
    pub(crate) fn new(invitation: Invitation) -> Self {
        Self {
            invitation,
            overview: RoomView::default(),
            cursor: Cursor::default(),
            shows_tournament: false,
            task: None,
            field: Field::default(),
        }
    }

    fn chosen(&self) -> Option<Guest<'_>> {
        joining::guests(&self.overview).nth(self.cursor.0)
    }

    fn is_running(&self) -> bool {
        self.overview.running().is_some()
    }

    fn finish(&mut self, task: Task, cx: &mut Context<'_, Msg>) {
        match task {
            Task::Tournament { variant, .. } => match Tournament::parse_length(self.field.text()) {
                Ok(length) => {
                    self.shows_tournament = true;
                    cx.tell(Lane::Awaited, move |service| {
                        service.start_tournament(variant, length)
                    });
                }
                Err(error) => {
                    self.task = Some(task);
                    cx.warn(error);
                }
            },
            Task::EndTournament => cx.tell(Lane::Awaited, Service::end_tournament),
            Task::ResetPassword => match self.field.text().parse::<PlayerName>() {
                Ok(name) => {
                    let done = Msg::Done(format!(
                        "{name} has no password now, and can set a new one in the lobby."
                    ));
                    cx.ask(move |service| service.reset_password(&name), |()| done);
                }
                Err(error) => cx.warn(error),
            },
            Task::Stop => cx.back(),
        }
    }

    pub(crate) fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let form = |done: &str| {
            Keymap::new()
                .show(&[Key::Enter], done, Msg::Answer(true))
                .show(&[Key::Esc], "cancel", Msg::Answer(false))
                .typing(Msg::Type)
        };
        match self.task {
            Some(Task::Tournament { index, .. }) => {
                let count = shared.settings.variants().len();
                let previous = Msg::PlanTournament((index + count - 1) % count);
                let next = Msg::PlanTournament((index + 1) % count);
                form("start").bind([(Key::Up, previous), (Key::Down, next)], 2, "another game")
            }
            Some(Task::ResetPassword) => form("clear it"),
            Some(Task::EndTournament) => Keymap::confirm("end it", Msg::Answer),
            Some(Task::Stop) => Keymap::confirm("stop it", Msg::Answer),
            None => self.main_keys(),
        }
    }

    /// The keys while no dialog is open.
    fn main_keys(&self) -> Keymap<Msg> {
        let mut keys = if self.is_running() {
            Keymap::new().show(&[Key::Char('e')], "end early", Msg::Begin(Task::EndTournament))
        } else {
            Keymap::new().show(&[Key::Char('t')], "tournament", Msg::PlanTournament(0))
        };
        keys = keys.show(&[Key::Char('p')], "play", Msg::Play);
        if !self.shows_tournament
            && let Some(guest) = self.chosen()
        {
            let meaning = if guest.is_removed { "let back" } else { "remove" };
            keys = keys.show(&[Key::Char('x')], meaning, Msg::RemoveOrLetBack);
        }
        if self.invitation.addresses.len() > 1 {
            keys = keys.help(&[Key::Char('a')], "show another address", Msg::NextAddress);
        }
        let other_tab = if self.shows_tournament { "joining" } else { "standings" };
        keys.show(&[Key::Char('r')], "reset password", Msg::Begin(Task::ResetPassword))
            .show(&[Key::Char('q')], "stop", Msg::Begin(Task::Stop))
            .show(SWITCH, other_tab, Msg::Show { tournament: !self.shows_tournament })
            .list(Msg::Move)
    }

    pub(crate) fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown | ScreenEvent::RoomChanged => Some(Msg::RoomChanged),
            ScreenEvent::RowClicked(row) => Some(Msg::Move(Movement::To(row))),
            ScreenEvent::TabClicked(tab) => Some(Msg::Show { tournament: tab == 1 }),
            _ => None,
        }
    }

    pub(crate) fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(movement) => {
                self.cursor.go(movement, joining::guests(&self.overview).count(), 10)
            }
            Msg::Show { tournament } => self.shows_tournament = tournament,
            Msg::PlanTournament(index) => {
                // Changing the game keeps the minutes that have been typed.
                if self.task.is_none() {
                    self.field = Field::offering(10);
                }
                let variant = cx.shared.settings.variants()[index];
                self.task = Some(Task::Tournament { index, variant });
            }
            Msg::Begin(task) => {
                self.task = Some(task);
                self.field =
                    self.chosen().map(|guest| Field::offering(guest.name)).unwrap_or_default();
            }
            Msg::Type(edit) => self.field.edit(edit),
            Msg::Answer(agreed) => {
                if let Some(task) = self.task.take()
                    && agreed
                {
                    self.finish(task, cx);
                }
            }
            Msg::RemoveOrLetBack => self.remove_or_let_back(cx),
            Msg::NextAddress => self.invitation.addresses.rotate_left(1),
            Msg::Play => {
                let name = cx.shared.settings.player.as_ref().map(PlayerName::to_string);
                cx.open(Route::Join { name: name.unwrap_or_default(), command: None });
            }
            Msg::RoomChanged => self.follow_room(&cx.shared.room),
            Msg::Done(report) => cx.inform(report),
        }
    }

    fn remove_or_let_back(&self, cx: &mut Context<'_, Msg>) {
        let Some(guest) = self.chosen() else { return };
        let name = guest.name.clone();
        if guest.is_removed {
            cx.tell(Lane::Awaited, move |service| service.let_back(&name));
        } else {
            cx.tell(Lane::Awaited, move |service| service.remove_guest(&name));
        }
    }

    fn follow_room(&mut self, room: &RoomView) {
        // The cursor stays on its person, or the wrong one could be removed.
        let chosen = self.chosen().map(|guest| guest.name);
        let row = joining::guests(room).position(|guest| Some(guest.name) == chosen);
        let total = joining::guests(room).count();
        self.cursor.go(Movement::To(row.unwrap_or(self.cursor.0)), total, 0);
        self.overview = room.clone();
    }

    pub(crate) fn next_tick(shared: &Shared) -> Option<Duration> {
        animation::next_second(shared.room.tournament.as_ref()?.time_left)
    }

    pub(crate) fn dialog(&self) -> Option<Dialog<'_>> {
        Some(match self.task? {
            Task::Tournament { variant, .. } => {
                Dialog::new("Tournament", format!("Game: {}\n\nMinutes:", variant.describe()))
                    .with_field(&self.field)
            }
            Task::EndTournament => Dialog::new(
                "End the tournament?",
                "No more games begin. Those in play are finished, and count.".to_owned(),
            ),
            Task::ResetPassword => {
                Dialog::new("Reset a password", "Whose?".to_owned()).with_field(&self.field)
            }
            Task::Stop => {
                let here = narrate::count(self.overview.people.len(), "player");
                Dialog::new(
                    "Stop the server?",
                    format!("{here} will be told. Every game is kept for next time."),
                )
            }
        })
    }

    pub(crate) fn colours(&self) -> GameKind {
        match &self.overview.tournament {
            Some(tournament) if self.shows_tournament => tournament.variant.kind,
            _ => GameKind::default(),
        }
    }

    pub(crate) fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        let detail = format!("{} here", self.overview.people.len());
        let row = chrome::title_bar(painter, header, "Host", &detail);
        chrome::tabs(painter, row, &["Joining", "Tournament"], self.shows_tournament.into());
        if self.shows_tournament {
            joining::tournament(painter, body, &self.invitation, shared.room.tournament.as_ref());
        } else {
            joining::joining(painter, body, &self.invitation, &self.overview, self.cursor);
        }
    }
}
