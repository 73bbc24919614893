//! The host's screen: how to join, who is here, and the tournament.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{
    Join,
    host_view::{self, Invitation},
};
use crate::{
    play::{GameKind, PlayerName, narrate, tournament::Tournament},
    service::{Service, room::RoomView},
    tui::{
        animation,
        field::{Edit, Field},
        key::{Key, SWITCH},
        keymap::Keymap,
        list::{Cursor, Movement},
        msg::Lane,
        page::{Context, Page},
        painter::Painter,
        screen::Dialog,
        shared::Shared,
        widgets::chrome,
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

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(Movement),
    Show { tournament: bool },
    Plan(usize),
    Begin(Task),
    Type(Edit),
    Answer(bool),
    RemoveOrLetBack,
    NextAddress,
    Play,
}

/// What to say, now that it is done.
pub(crate) struct Done(String);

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

    fn finish(&mut self, task: Task, cx: &mut Context<'_, Self>) {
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
                    let done = Done(format!(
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

impl Page for Host {
    type Action = Action;
    type Reply = Done;

    const IS_LIVE: bool = true;

    fn keys(&self, shared: &Shared) -> Keymap<Action> {
        let form = |done: &str| {
            Keymap::new()
                .show(&[Key::Enter], done, Action::Answer(true))
                .show(&[Key::Esc], "cancel", Action::Answer(false))
                .typing(Action::Type)
        };
        match self.task {
            Some(Task::Tournament(game, _)) => {
                let games = shared.settings.variants().len();
                form("start").bind(
                    [(Key::Up, games - 1), (Key::Down, 1)]
                        .map(|(key, step)| (key, Action::Plan((game + step) % games))),
                    2,
                    "another game",
                )
            }
            Some(Task::ResetPassword) => form("clear it"),
            Some(Task::EndTournament) => Keymap::confirm("end it", Action::Answer),
            Some(Task::Stop) => Keymap::confirm("stop it", Action::Answer),
            None => Keymap::new()
                .when(!self.is_running(), |keys| {
                    keys.show(&[Key::Char('t')], "tournament", Action::Plan(0))
                })
                .when(self.is_running(), |keys| {
                    keys.show(&[Key::Char('e')], "end early", Action::Begin(Task::EndTournament))
                })
                .show(&[Key::Char('p')], "play", Action::Play)
                .when(!self.shows_tournament && self.chosen().is_some(), |keys| {
                    let is_removed = self.chosen().is_some_and(|(_, is_removed)| is_removed);
                    keys.show(
                        &[Key::Char('x')],
                        if is_removed { "let back" } else { "remove" },
                        Action::RemoveOrLetBack,
                    )
                })
                .when(self.invitation.addresses.len() > 1, |keys| {
                    keys.help(&[Key::Char('a')], "show another address", Action::NextAddress)
                })
                .show(&[Key::Char('r')], "reset password", Action::Begin(Task::ResetPassword))
                .show(&[Key::Char('q')], "stop", Action::Begin(Task::Stop))
                .show(
                    SWITCH,
                    if self.shows_tournament { "joining" } else { "standings" },
                    Action::Show { tournament: !self.shows_tournament },
                )
                .list(Action::Move),
        }
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match action {
            Action::Move(movement) => {
                self.cursor.go(movement, host_view::names(&self.overview).count(), 10)
            }
            Action::Show { tournament } => self.shows_tournament = tournament,
            Action::Plan(game) => {
                if self
                    .task
                    .replace(Task::Tournament(game, cx.shared.settings.variants()[game]))
                    .is_none()
                {
                    self.field = Field::offering(10);
                }
            }
            Action::Begin(task) => {
                (self.task, self.field) = (
                    Some(task),
                    self.chosen().map(|(name, _)| Field::offering(name)).unwrap_or_default(),
                )
            }
            Action::Type(edit) => self.field.edit(edit),
            Action::Answer(agreed) => self
                .task
                .take()
                .filter(|_| agreed)
                .into_iter()
                .for_each(|task| self.finish(task, cx)),
            Action::RemoveOrLetBack => {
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
            Action::NextAddress => self.invitation.addresses.rotate_left(1),
            Action::Play => cx.open(Join::new(
                cx.shared.settings.player.as_ref().map_or("", PlayerName::as_str),
                None,
            )),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        self.changed(cx);
    }

    fn changed(&mut self, cx: &mut Context<'_, Self>) {
        let room = &cx.shared.room;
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

    fn reply(&mut self, Done(report): Done, cx: &mut Context<'_, Self>) {
        cx.inform(report);
    }

    fn next_tick(&self, shared: &Shared) -> Option<Duration> {
        animation::next_second(shared.room.tournament.as_ref()?.time_left)
    }

    fn click(&self, item: usize) -> Option<Action> {
        Some(
            chrome::clicked_tab(item).map_or(Action::Move(Movement::To(item)), |tab| {
                Action::Show { tournament: tab == 1 }
            }),
        )
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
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

    fn game(&self) -> GameKind {
        self.overview
            .tournament
            .as_ref()
            .filter(|_| self.shows_tournament)
            .map(|tournament| tournament.variant.kind)
            .unwrap_or_default()
    }

    fn view(&self, shared: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let row = chrome::header(
            painter,
            &mut area,
            "Host",
            &format!("{} here", self.overview.people.len()),
        );
        chrome::tabs(painter, row, &["Joining", "Tournament"], self.shows_tournament.into());
        if self.shows_tournament {
            host_view::tournament(painter, area, &self.invitation, shared.room.tournament.as_ref());
        } else {
            host_view::joining(painter, area, &self.invitation, &self.overview, self.cursor);
        }
    }
}
