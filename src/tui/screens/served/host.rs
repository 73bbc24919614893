//! The host's screen: how to join, who is here, and the tournament.

use std::time::Duration;

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use super::host_view;
use crate::{
    play::{GameKind, PlayerName, narrate, tournament::Tournament},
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
    /// Its game, as a place among the variants and as itself.
    Tournament(usize, crate::play::Variant),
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
    Plan(usize),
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

    /// With whether they have been removed.
    fn chosen(&self) -> Option<(&PlayerName, bool)> {
        host_view::names(&self.overview).nth(self.cursor.0)
    }

    fn is_running(&self) -> bool {
        self.overview.running().is_some()
    }

    fn finish(&mut self, task: Task, cx: &mut Context<'_, Msg>) {
        match task {
            Task::Tournament(_, variant) => match Tournament::parse_length(self.field.text()) {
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
}

impl Host {
    pub(crate) fn keys(&self, shared: &Shared) -> Keymap<Msg> {
        let form = |done: &str| {
            Keymap::new()
                .show(&[Key::Enter], done, Msg::Answer(true))
                .show(&[Key::Esc], "cancel", Msg::Answer(false))
                .typing(Msg::Type)
        };
        match self.task {
            Some(Task::Tournament(game, _)) => {
                let games = shared.settings.variants().len();
                form("start").bind(
                    [(Key::Up, games - 1), (Key::Down, 1)]
                        .map(|(key, step)| (key, Msg::Plan((game + step) % games))),
                    2,
                    "another game",
                )
            }
            Some(Task::ResetPassword) => form("clear it"),
            Some(Task::EndTournament) => Keymap::confirm("end it", Msg::Answer),
            Some(Task::Stop) => Keymap::confirm("stop it", Msg::Answer),
            None => Keymap::new()
                .when(!self.is_running(), |keys| {
                    keys.show(&[Key::Char('t')], "tournament", Msg::Plan(0))
                })
                .when(self.is_running(), |keys| {
                    keys.show(&[Key::Char('e')], "end early", Msg::Begin(Task::EndTournament))
                })
                .show(&[Key::Char('p')], "play", Msg::Play)
                .when(!self.shows_tournament && self.chosen().is_some(), |keys| {
                    let is_removed = self.chosen().is_some_and(|(_, is_removed)| is_removed);
                    keys.show(
                        &[Key::Char('x')],
                        if is_removed { "let back" } else { "remove" },
                        Msg::RemoveOrLetBack,
                    )
                })
                .when(self.invitation.addresses.len() > 1, |keys| {
                    keys.help(&[Key::Char('a')], "show another address", Msg::NextAddress)
                })
                .show(&[Key::Char('r')], "reset password", Msg::Begin(Task::ResetPassword))
                .show(&[Key::Char('q')], "stop", Msg::Begin(Task::Stop))
                .show(
                    SWITCH,
                    if self.shows_tournament { "joining" } else { "standings" },
                    Msg::Show { tournament: !self.shows_tournament },
                )
                .list(Msg::Move),
        }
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
                self.cursor.go(movement, host_view::names(&self.overview).count(), 10)
            }
            Msg::Show { tournament } => self.shows_tournament = tournament,
            Msg::Plan(game) => {
                if self
                    .task
                    .replace(Task::Tournament(game, cx.shared.settings.variants()[game]))
                    .is_none()
                {
                    self.field = Field::offering(10);
                }
            }
            Msg::Begin(task) => {
                (self.task, self.field) = (
                    Some(task),
                    self.chosen().map(|(name, _)| Field::offering(name)).unwrap_or_default(),
                )
            }
            Msg::Type(edit) => self.field.edit(edit),
            Msg::Answer(agreed) => self
                .task
                .take()
                .filter(|_| agreed)
                .into_iter()
                .for_each(|task| self.finish(task, cx)),
            Msg::RemoveOrLetBack => {
                if let Some((name, is_removed)) =
                    self.chosen().map(|(name, is_removed)| (name.clone(), is_removed))
                {
                    cx.tell(Lane::Awaited, move |service| {
                        if is_removed {
                            service.let_back(&name)
                        } else {
                            service.remove_guest(&name)
                        }
                    });
                }
            }
            Msg::NextAddress => self.invitation.addresses.rotate_left(1),
            Msg::Play => {
                let name = cx.shared.settings.player.as_ref().map(PlayerName::to_string);
                cx.open(Route::Join { name: name.unwrap_or_default(), command: None });
            }
            Msg::RoomChanged => self.follow_room(&cx.shared.room),
            Msg::Done(report) => cx.inform(report),
        }
    }

    fn follow_room(&mut self, room: &RoomView) {
        // The cursor stays on its person, or the wrong one could be removed.
        let chosen = self.chosen().map(|(name, _)| name);
        let row = host_view::names(room).position(|(name, _)| Some(name) == chosen);
        self.cursor.go(
            Movement::To(row.unwrap_or(self.cursor.0)),
            host_view::names(room).count(),
            0,
        );
        self.overview = room.clone();
    }

    pub(crate) fn next_tick(shared: &Shared) -> Option<Duration> {
        animation::next_second(shared.room.tournament.as_ref()?.time_left)
    }

    pub(crate) fn dialog(&self) -> Option<Dialog<'_>> {
        Some(match self.task? {
            Task::Tournament(_, variant) => {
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
        self.overview
            .tournament
            .as_ref()
            .filter(|_| self.shows_tournament)
            .map(|tournament| tournament.variant.kind)
            .unwrap_or_default()
    }

    pub(crate) fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let [header, body] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        let detail = format!("{} here", self.overview.people.len());
        let row = chrome::title_bar(painter, header, "Host", &detail);
        chrome::tabs(painter, row, &["Joining", "Tournament"], self.shows_tournament.into());
        if self.shows_tournament {
            host_view::tournament(painter, body, &self.invitation, shared.room.tournament.as_ref());
        } else {
            host_view::joining(painter, body, &self.invitation, &self.overview, self.cursor);
        }
    }
}
