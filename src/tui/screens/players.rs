//! The list of players.

use ratatui::{
    layout::{HorizontalAlignment, Rect},
    text::Span,
};

use crate::{
    play::{PlayerName, narrate},
    service::{Entry, Proof, Service},
    store::{Password, Player},
    tui::{
        field::{Edit, Field},
        key::{BACK, Key},
        keymap::Keymap,
        list::{Cursor, Movement},
        page::{Context, Page},
        painter::{Painter, Target, fit, line, take_right},
        screen::Dialog,
        screens::sign_in::SignedIn,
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
    /// The player to put the cursor on when the list next comes.
    changed: Option<PlayerName>,
}

pub(crate) enum Reply {
    Players(Vec<Player>),
    SignedIn(SignedIn),
    /// Who, and what to say of it.
    Changed(PlayerName, String),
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
    Rename(Proof),
    Password(Proof),
    Repeat(Proof, Password),
    Remove(Proof),
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(Movement),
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
            Task::Rename(proof) => Field::offering(proof.name()),
            Task::Password(_) | Task::Repeat(..) => Field::masked(),
            Task::Add | Task::Remove(_) => Field::default(),
        };
        self.task = Some(task);
    }

    fn submit(&mut self, task: Task, cx: &mut Context<'_, Self>) {
        let (typed, password) =
            (self.field.text().parse::<PlayerName>(), Password::new(self.field.text()));
        match (task, typed, password) {
            (task @ (Task::Add | Task::Rename(_)), Err(error), _) => {
                self.task = Some(task);
                cx.warn(error);
            }
            (Task::Add, Ok(name), _) => cx.ask(
                move |service| service.add_player(&name),
                |name| Reply::Changed(name.clone(), format!("Added {name}.")),
            ),
            (Task::Rename(proof), Ok(new), _) => {
                let old = proof.name().clone();
                cx.ask(
                    move |service| service.rename_player(&proof, &new),
                    move |new| Reply::Changed(new.clone(), format!("{old} is now {new}.")),
                );
            }
            (Task::Password(proof), _, Some(first)) => self.begin(Task::Repeat(proof, first)),
            (Task::Repeat(proof, first), _, again) if again.as_ref() != Some(&first) => {
                self.begin(Task::Password(proof));
                cx.warn("the two passwords differ");
            }
            (Task::Password(proof) | Task::Repeat(proof, _), _, new) => {
                let (name, which) =
                    (proof.name().clone(), if new.is_some() { "a new" } else { "no" });
                let changed = Reply::Changed(name.clone(), format!("{name} has {which} password."));
                cx.ask(move |service| service.set_password(&proof, new.as_ref()), |()| changed);
            }
            (Task::Remove(proof), ..) => {
                let changed =
                    Reply::Changed(proof.name().clone(), format!("Removed {}.", proof.name()));
                cx.ask(move |service| service.remove_player(&proof), |()| changed);
            }
        }
    }
}

impl Page for Players {
    type Action = Action;
    type Reply = Reply;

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
                    Action::Move(Movement::To(row))
                }),
        }
    }

    fn update(&mut self, action: Action, cx: &mut Context<'_, Self>) {
        match action {
            Action::Move(movement) => {
                let total = self.list().len();
                self.cursor.go(movement, total, cx.shared.area().height);
            }
            Action::Add => self.begin(Task::Add),
            Action::Change(change) => {
                if let Some(player) = self.list().get(self.cursor.0) {
                    cx.sign_in(vec![player.name.clone()], Entry::Manage, Reply::SignedIn);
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

    fn enter(&mut self, cx: &mut Context<'_, Self>) {
        cx.ask(Service::players, Reply::Players);
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context<'_, Self>) {
        match reply {
            Reply::Players(players) => {
                let changed = self.changed.take();
                let row = players.iter().position(|player| Some(&player.name) == changed.as_ref());
                self.cursor.go(Movement::To(row.unwrap_or(self.cursor.0)), players.len(), 0);
                self.players = Some(players);
            }
            Reply::SignedIn(SignedIn::All(mut proofs)) => {
                match self.wanted.take().zip(proofs.pop()) {
                    Some((Change::Rename, proof)) => self.begin(Task::Rename(proof)),
                    Some((Change::Password, proof)) => self.begin(Task::Password(proof)),
                    Some((Change::Remove, proof)) => self.begin(Task::Remove(proof)),
                    None => {}
                }
            }
            Reply::SignedIn(_) => self.enter(cx),
            Reply::Changed(name, report) => {
                self.changed = Some(name);
                cx.inform(report);
                self.enter(cx);
            }
        }
    }

    fn click(&self, row: usize) -> Option<Action> {
        Some(Action::Move(Movement::To(row)))
    }

    fn dialog(&self) -> Option<Dialog<'_>> {
        let (title, text) = match self.task.as_ref()? {
            Task::Add => ("Add a player", "Name:".to_owned()),
            Task::Rename(proof) => {
                ("Rename", format!("Scores and games follow. New name for {}:", proof.name()))
            }
            Task::Password(proof) => {
                ("Password", format!("New password for {}, or nothing for none:", proof.name()))
            }
            Task::Repeat(..) => ("Password", "The same again:".to_owned()),
            Task::Remove(proof) => {
                return Some(Dialog::new(
                    "Remove",
                    format!("Remove {}? Their scores and games stay.", proof.name()),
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
