//! The list of players.

mod card;
mod list;

use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};

use crate::{
    data::{Password, Player},
    play::{PlayerName, narrate, statistics::Career},
    service::{Entry, Picked, Proof, Service},
    tui::{
        BACK, Context, Cursor, Edit, Field, Key, Keymap, Lane, Movement, Painter, Route,
        ScreenEvent, Shared, SignedIn, Update, View, header_and_body, rows,
        widgets::{Dialog, EmptyState, TitleBar},
        wrapped,
    },
};

const WHEN_EMPTY: &str = "DICEICLES is played under a name from this list. Press a to add one. For a \
    whole class, paste the names here, or press i to pick a file.";
const HOW_TO_ADD_MANY: &str = "To add a whole class, paste the names here.";

#[derive(Debug, Default)]
pub(crate) struct Players {
    players: Option<Vec<Player>>,
    /// Everyone's record, which comes after the list since it takes longer.
    careers: Option<Vec<Career>>,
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
    Careers(Option<Vec<Career>>),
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
                // The list has been read, so a failure here is not worth a second message.
                cx.run(Lane::Compute, |service| Msg::Careers(service.everyone().ok()));
            }
            Msg::Careers(careers) => self.careers = careers,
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

        let count = narrate::count(self.list().len(), "name");
        let detail = shared
            .class
            .as_ref()
            .map_or(count.clone(), |class| format!("{} · {count}", class.name));
        painter.draw(header, TitleBar::new("Players", &detail, theme));

        let Some(players) = &self.players else { return };
        let Some(chosen) = players.get(self.cursor.0) else {
            return painter.draw(
                body,
                EmptyState { heading: "Nobody is listed yet", text: WHEN_EMPTY, theme },
            );
        };
        let [list_area, right] =
            body.layout(&Layout::horizontal([Length((body.width / 3).clamp(24, 44)), Fill(1)]));
        let advice = wrapped(HOW_TO_ADD_MANY, right.width, theme.dim()).centered();
        let [card_area, advice_area] =
            right.layout(&Layout::vertical([Fill(1), Length(rows(&advice))]));

        let names = players.iter().map(|player| (&player.name, player.has_password));
        list::view("The list", &Vec::from_iter(names), self.cursor, list_area, painter);
        let careers = self.careers.as_deref().unwrap_or_default();
        let career = careers.iter().find(|career| career.key == chosen.name.key());
        card::draw(painter.buffer, theme, card_area, chosen, career);
        painter.draw(advice_area, advice);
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
