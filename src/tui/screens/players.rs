//! The list of players.

use ratatui::{
    layout::{HorizontalAlignment, Rect},
    text::Span,
};

use crate::{
    play::{PlayerName, narrate},
    store::{Admission, Password, Player},
    tui::{
        field::{Edit, Field},
        keymap::{BACK, Key, Keymap},
        list::{Cursor, Move},
        message::{Reply, Request},
        page::{Context, Dialog, Page},
        painter::{Painter, Target, fit, line, take_right},
        shared::Shared,
        widgets::chrome,
    },
};

const ABOUT: &str = "DICEICLES is played under a name from this list.\n\n\
    A password keeps others at these screens from playing under a name, or changing it. It does \
    not stop anyone who has a shell on this account.\n\n\
    A class list can be brought in with `namerace players import FILE`.";

#[derive(Debug, Default)]
pub(crate) struct Players {
    players: Option<Vec<Player>>,
    cursor: Cursor,
    task: Option<Task>,
    field: Field,
    /// What to do once the chosen player has signed in.
    wanted: Option<Change>,
    /// The player to put the cursor on, and what to say, once the store has made a change.
    pending: Option<(PlayerName, String)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Rename,
    Password,
    Remove,
}

#[derive(Debug)]
enum Task {
    Add,
    Rename(PlayerName),
    Password(PlayerName),
    Repeat(PlayerName, Password),
    Remove(PlayerName),
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(Move),
    Add,
    Change(Change),
    Type(Edit),
    Answer(bool),
    Back,
}

impl Players {
    fn list(&self) -> &[Player] {
        self.players.as_deref().unwrap_or_default()
    }

    fn begin(&mut self, task: Task) {
        self.field = match &task {
            Task::Rename(name) => Field::offering(name),
            Task::Password(_) | Task::Repeat(..) => Field::masked(),
            Task::Add | Task::Remove(_) => Field::default(),
        };
        self.task = Some(task);
    }

    fn submit(&mut self, task: Task, cx: &mut Context<'_>) {
        let (typed, password) =
            (self.field.text().parse::<PlayerName>(), Password::new(self.field.text()));
        let (name, report, request) = match (task, typed, password) {
            (task @ (Task::Add | Task::Rename(_)), Err(error), _) => {
                self.task = Some(task);
                return cx.warn(error);
            }
            (Task::Add, Ok(name), _) => {
                (name.clone(), format!("Added {name}."), Request::AddPlayer(name))
            }
            (Task::Rename(old), Ok(new), _) => {
                (new.clone(), format!("{old} is now {new}."), Request::RenamePlayer { old, new })
            }
            (Task::Password(name), _, Some(first)) => return self.begin(Task::Repeat(name, first)),
            (Task::Password(name), _, None) => {
                (name.clone(), format!("{name} has no password."), Request::SetPassword(name, None))
            }
            (Task::Repeat(name, first), _, again) if again.as_ref() == Some(&first) => (
                name.clone(),
                format!("{name} has a new password."),
                Request::SetPassword(name, again),
            ),
            (Task::Repeat(name, _), ..) => {
                self.begin(Task::Password(name));
                return cx.warn("the two passwords differ");
            }
            (Task::Remove(name), ..) => {
                (name.clone(), format!("Removed {name}."), Request::RemovePlayer(name))
            }
        };
        self.pending = Some((name, report));
        cx.ask(request);
    }
}

impl Page for Players {
    type Action = Action;

    fn keys(&self, _: &Shared) -> Keymap<Action> {
        match self.task {
            Some(Task::Remove(_)) => Keymap::confirm("remove", Action::Answer),
            Some(_) => Keymap::new()
                .show(&[Key::Enter], "done", Action::Answer(true))
                .show(&[Key::Esc], "cancel", Action::Answer(false))
                .typing(Action::Type),
            None => Keymap::new()
                .show(&[Key::Char('a')], "add", Action::Add)
                .when(!self.list().is_empty(), |keys| {
                    keys.show(
                        &[Key::Char('r'), Key::Enter],
                        "rename",
                        Action::Change(Change::Rename),
                    )
                    .show(&[Key::Char('p')], "password", Action::Change(Change::Password))
                    .show(
                        &[Key::Char('d'), Key::Delete],
                        "remove",
                        Action::Change(Change::Remove),
                    )
                })
                .show(BACK, "back", Action::Back)
                .when(!self.list().is_empty(), |keys| keys.list(Action::Move))
                .digits(self.list().len(), "go to one of the first", |row| {
                    Action::Move(Move::To(row))
                }),
        }
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_>) {
        match action {
            Action::Move(movement) => {
                let total = self.list().len();
                self.cursor.go(movement, total, cx.shared.area().height);
            }
            Action::Add => self.begin(Task::Add),
            Action::Change(change) => {
                if let Some(player) = self.list().get(self.cursor.0) {
                    cx.ask(Request::SignIn(player.name.clone(), None));
                    self.wanted = Some(change);
                }
            }
            Action::Type(edit) => self.field.edit(edit),
            Action::Answer(agreed) => {
                if let Some(task) = self.task.take().filter(|_| agreed) {
                    self.submit(task, cx);
                }
            }
            Action::Back => cx.back(),
        }
    }

    fn enter(&mut self, cx: &mut Context<'_>) {
        cx.ask(Request::Players);
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_>) {
        match reply {
            Reply::Players(players) => {
                let mut row = self.cursor.0;
                if let Some((name, report)) = self.pending.take() {
                    row = players.iter().position(|player| player.name == name).unwrap_or(row);
                    cx.inform(report);
                }
                self.cursor.go(Move::To(row), players.len(), 0);
                self.players = Some(players);
            }
            Reply::SignedIn(Admission::Admitted(name)) => match self.wanted.take() {
                Some(Change::Rename) => self.begin(Task::Rename(name)),
                Some(Change::Password) => self.begin(Task::Password(name)),
                Some(Change::Remove) => self.begin(Task::Remove(name)),
                None => {}
            },
            Reply::Done | Reply::SignedIn(_) => self.enter(cx),
            _ => (self.wanted, self.pending) = (None, None),
        }
    }

    fn click(&self, row: usize) -> Option<Action> {
        Some(Action::Move(Move::To(row)))
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let (title, text) = match self.task.as_ref()? {
            Task::Add => ("Add a player", "Name:".to_owned()),
            Task::Rename(name) => {
                ("Rename", format!("Scores and games follow. New name for {name}:"))
            }
            Task::Password(name) => {
                ("Password", format!("New password for {name}, or nothing for none:"))
            }
            Task::Repeat(..) => ("Password", "The same again:".to_owned()),
            Task::Remove(name) => {
                return Some(Dialog::new(
                    "Remove",
                    format!("Remove {name}? Their scores and games stay."),
                ));
            }
        };
        Some(Dialog::new(title, text).with_field(&self.field))
    }

    fn view(&self, _: &Shared, mut area: Rect, painter: &mut Painter<'_>) {
        let (theme, players) = (painter.theme, self.list());
        chrome::header(painter, &mut area, "Players", &narrate::count(players.len(), "name"));
        let width = area.width * 2 / 5;
        let about = take_right(&mut area, width);
        let inside = painter.panel(about, "About");
        painter.prose(inside, ABOUT, theme.dim(), HorizontalAlignment::Left);

        let inside = painter.panel(area, "The list");
        if self.players.as_ref().is_some_and(Vec::is_empty) {
            return chrome::placeholder(painter, inside, "Nobody yet. Press a to add a name.");
        }
        let window = self.cursor.window(players.len(), inside.height);
        chrome::scrollbar(painter, area, &window, players.len());
        for (index, row) in window.zip(inside.rows()) {
            let Player { name, has_password } = &players[index];
            let lock = if *has_password { "password " } else { "" };
            painter.draw(row, line(lock, theme.dim()).right_aligned());
            painter.draw(
                row,
                Span::styled(
                    format!(" {}", fit(name.as_str(), row.width - 2 - lock.len() as u16)),
                    theme.text(),
                ),
            );
            if index == self.cursor.0 {
                painter.fill(row, theme.selected());
            }
            painter.clickable(row, Target::Item(index));
        }
    }
}
