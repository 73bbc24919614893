//! The list of players.

mod list;

use ratatui::{
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    widgets::Paragraph,
};

use crate::{
    data::{Password, Player},
    play::{PlayerName, narrate},
    service::{Entry, Picked, Proof, Service},
    tui::{
        BACK, Context, Cursor, Edit, Field, Key, Keymap, Movement, Painter, Route, ScreenEvent,
        Shared, SignedIn, Update, View, header_and_body,
        widgets::{Dialog, Placeholder, TitleBar},
        wrapped,
    },
};

const ABOUT: &str = "DICEICLES is played under a name from this list.\n\n\
    To add many, paste their names here, or press i to pick a file.\n\n\
    A password guards a name at these screens, but not from someone with a shell on this account.";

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

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    Add,
    Change(Change),
    Type(Edit),
    Answer(bool),
    Pasted(String),
    Import,
    Picked(Picked),
    Back,
    Shown,
    Players(Vec<Player>),
    SignedIn(SignedIn),
    /// A player has been changed, and this is what to say of it.
    Changed(PlayerName, String),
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

    fn submit(&mut self, task: Task, cx: &mut Context<'_, Msg>) {
        let name = self.field.text().parse::<PlayerName>();
        let password = Password::new(self.field.text());
        match (task, name) {
            (task @ (Task::Add | Task::Rename(_)), Err(error)) => {
                self.task = Some(task);
                cx.warn(error);
            }
            (Task::Add, Ok(name)) => add(name, cx),
            (Task::Rename(proof), Ok(name)) => rename(proof, name, cx),
            (Task::Password(proof), _) => match password {
                Some(first) => self.begin(Task::Repeat(proof, first)),
                None => set_password(proof, None, cx),
            },
            (Task::Repeat(proof, first), _) => {
                if password == Some(first) {
                    set_password(proof, password, cx);
                } else {
                    self.begin(Task::Password(proof));
                    cx.warn("the two passwords differ");
                }
            }
            (Task::Remove(proof), _) => remove(proof, cx),
        }
    }
}

impl Update for Players {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        match self.task {
            Some(Task::Remove(_)) => Keymap::confirm("remove", Msg::Answer),
            Some(_) => Keymap::form("done", Msg::Answer, Msg::Type),
            None => Keymap::new()
                .show(&[Key::Char('a')], "add", Msg::Add)
                .show(&[Key::Char('i')], "import", Msg::Import)
                .when(!self.list().is_empty(), |keys| {
                    keys.show(&[Key::Char('r'), Key::Enter], "rename", Msg::Change(Change::Rename))
                        .show(&[Key::Char('p')], "password", Msg::Change(Change::Password))
                        .show(&[Key::Char('d'), Key::Delete], "remove", Msg::Change(Change::Remove))
                })
                .back(BACK, "back", Msg::Back)
                .when(!self.list().is_empty(), |keys| keys.list(Msg::Move))
                .digits(self.list().len(), "go to one of the first", |row| {
                    Msg::Move(Movement::To(row))
                }),
        }
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::Pasted(text) => Some(Msg::Pasted(text)),
            ScreenEvent::RowClicked(row) => Some(Msg::Move(Movement::To(row))),
            ScreenEvent::SignedIn(outcome) => Some(Msg::SignedIn(outcome)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Context<'_, Msg>) {
        match msg {
            Msg::Move(movement) => {
                self.cursor.go(movement, self.list().len(), cx.shared.area().height)
            }
            Msg::Add => self.begin(Task::Add),
            Msg::Change(change) => {
                if let Some(player) = self.list().get(self.cursor.0) {
                    cx.sign_in(vec![player.name.clone()], Entry::Manage);
                    self.wanted = Some(change);
                }
            }
            Msg::Type(edit) => self.field.edit(edit),
            Msg::Answer(agreed) => {
                if let Some(task) = self.task.take()
                    && agreed
                {
                    self.submit(task, cx);
                }
            }
            Msg::Pasted(_) if !matches!(self.task, None | Some(Task::Add)) => {
                cx.warn("that cannot be pasted here");
            }
            Msg::Pasted(text) => {
                self.task = None;
                cx.ask(|service| service.pick_pasted(text), Msg::Picked);
            }
            Msg::Import => cx.open(Route::PickList(None)),
            Msg::Picked(picked) => cx.open(match picked {
                Picked::Folder(folder) => Route::PickList(Some(folder.path)),
                Picked::List(list) => Route::PreviewList(list),
            }),
            Msg::Back => cx.back(),
            Msg::Shown => cx.ask(Service::players, Msg::Players),
            Msg::Players(players) => {
                let changed = self.changed.take();
                let row = players.iter().position(|player| Some(&player.name) == changed.as_ref());
                self.cursor.go(Movement::To(row.unwrap_or(self.cursor.0)), players.len(), 0);
                self.players = Some(players);
            }
            Msg::SignedIn(SignedIn::All(mut proofs)) => {
                match self.wanted.take().zip(proofs.pop()) {
                    Some((Change::Rename, proof)) => self.begin(Task::Rename(proof)),
                    Some((Change::Password, proof)) => self.begin(Task::Password(proof)),
                    Some((Change::Remove, proof)) => self.begin(Task::Remove(proof)),
                    None => {}
                }
            }
            // The player may have been taken off the list meanwhile.
            Msg::SignedIn(_) => cx.ask(Service::players, Msg::Players),
            Msg::Changed(name, report) => {
                self.changed = Some(name);
                cx.inform(report);
                cx.ask(Service::players, Msg::Players);
            }
        }
    }
}

impl View for Players {
    fn view(&self, shared: &Shared, area: Rect, painter: &mut Painter<'_>) {
        let theme = painter.theme;
        let [header, body] = header_and_body(area);
        let [list_area, about_area] =
            body.layout(&Layout::horizontal([Fill(1), Length(body.width * 2 / 5)]));

        let count = narrate::count(self.list().len(), "name");
        let detail = shared
            .class
            .as_ref()
            .map_or(count.clone(), |class| format!("{} · {count}", class.name));
        painter.draw(header, TitleBar::new("Players", &detail, theme));

        let rows = self.list().iter().map(|player| (&player.name, player.has_password));
        list::view("The list", &Vec::from_iter(rows), self.cursor, list_area, painter);
        if self.players.as_ref().is_some_and(Vec::is_empty) {
            let inside = list_area.inner(Margin::new(2, 1));
            painter.draw(inside, Placeholder("Nobody yet. Press a, or i for a list.", theme.dim()));
        }
        let block = theme.panel("About");
        let text = wrapped(ABOUT, block.inner(about_area).width, theme.dim());
        painter.draw(about_area, Paragraph::new(text).block(block));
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
}

fn add(name: PlayerName, cx: &mut Context<'_, Msg>) {
    cx.ask(
        move |service| service.add_player(&name),
        |name| Msg::Changed(name.clone(), format!("Added {name}.")),
    );
}

fn rename(proof: Proof, new: PlayerName, cx: &mut Context<'_, Msg>) {
    let old = proof.name().clone();
    cx.ask(
        move |service| service.rename_player(&proof, &new),
        move |new| Msg::Changed(new.clone(), format!("{old} is now {new}.")),
    );
}

fn set_password(proof: Proof, password: Option<Password>, cx: &mut Context<'_, Msg>) {
    let name = proof.name();
    let report = match password {
        Some(_) => format!("{name} has a new password."),
        None => format!("{name} has no password."),
    };
    let changed = Msg::Changed(name.clone(), report);
    cx.ask(move |service| service.set_password(&proof, password.as_ref()), |()| changed);
}

fn remove(proof: Proof, cx: &mut Context<'_, Msg>) {
    let name = proof.name();
    let changed = Msg::Changed(name.clone(), format!("Removed {name}."));
    cx.ask(move |service| service.remove_player(&proof), |()| changed);
}
