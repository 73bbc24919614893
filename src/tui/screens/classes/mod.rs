//! The way to hosting from the menu: the classes, and what can be done with each.

mod task;
mod view;

use self::task::Task;
use crate::{
    data::Class,
    service::{ListedClass, Role, Service},
    tui::{
        BACK, Context, Cursor, Edit, Field, Invitation, Key, Keymap, Movement, Route, ScreenEvent,
        Shared, Switch, Update,
    },
};

#[derive(Debug, Default)]
pub(crate) struct Classes {
    /// This is `None` until the list has come.
    classes: Option<Vec<ListedClass>>,
    cursor: Cursor,
    task: Option<Task>,
    field: Field,
    /// The class that the app was started in, which it goes back to between visits to others.
    home: Option<Class>,
    /// The screen to open once the app has switched to a class.
    next: Option<Box<Route>>,
    /// The class to put the cursor on when the list next comes.
    wanted: Option<Class>,
}

#[derive(Clone, Copy, Debug)]
enum Row<'a> {
    Class(&'a ListedClass),
    New,
    NoClass,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    /// Goes to a row, and does what Enter does there.
    Choose(usize),
    Clicked(usize),
    Begin(Task),
    Visit(Option<Class>, Box<Route>),
    Type(Edit),
    Answer(bool),
    Back,

    Shown,
    Switched(Option<Box<Invitation>>),
    Listed(Vec<ListedClass>),
    Added(Class),
    Renamed(Class),
    Removed(Class),
}

type Cx<'a> = Context<'a, Msg>;

impl Classes {
    fn listed(&self) -> &[ListedClass] {
        self.classes.as_deref().unwrap_or_default()
    }

    fn rows(&self) -> Vec<Row<'_>> {
        self.listed().iter().map(Row::Class).chain([Row::New, Row::NoClass]).collect()
    }

    fn chosen(&self) -> Row<'_> {
        self.rows().get(self.cursor.0).copied().unwrap_or(Row::New)
    }

    fn choose(&mut self, row: usize) {
        self.cursor.go(Movement::To(row), self.rows().len(), 0);
        self.begin(match self.chosen() {
            Row::Class((class, facts)) => Task::Host(Some(class.clone()), facts.clone().ok()),
            Row::New => Task::Add,
            Row::NoClass => Task::Host(None, None),
        });
    }

    fn begin(&mut self, task: Task) {
        self.field = task.field();
        self.task = Some(task);
    }

    /// Opens a screen on a class's own players and games.
    fn visit(&mut self, class: Option<Class>, route: Box<Route>, cx: &mut Cx<'_>) {
        self.next = Some(route);
        cx.switch(Switch { class, is_hosting: false });
    }

    /// Goes back to the class that the app was started in, and then fetches the list.
    fn come_home(&mut self, cx: &mut Cx<'_>) {
        self.next = None;
        if cx.shared.class == self.home && cx.shared.role == Role::Alone {
            cx.ask(Service::classes, Msg::Listed);
        } else {
            cx.switch(Switch { class: self.home.clone(), is_hosting: false });
        }
    }

    /// A lesson that has been cut off is the likeliest to be wanted, unless a class is.
    fn fill(&mut self, classes: Vec<ListedClass>) {
        let wanted = self.wanted.take();
        let is_first_time = self.classes.is_none();
        let is_wanted = |(class, _): &ListedClass| Some(class) == wanted.as_ref();
        let is_cut_off = |(_, facts): &ListedClass| {
            is_first_time && facts.as_ref().is_ok_and(|facts| facts.is_in_lesson)
        };
        let row = classes.iter().position(is_wanted).or(classes.iter().position(is_cut_off));
        self.classes = Some(classes);
        self.cursor.go(Movement::To(row.unwrap_or(self.cursor.0)), self.rows().len(), 0);
    }

    /// The keys for the chosen row's players and lessons.
    fn visit_keys(keys: Keymap<Msg>, class: Option<&Class>) -> Keymap<Msg> {
        let visit = |route| Msg::Visit(class.cloned(), Box::new(route));
        let people = if class.is_some() { "pupils" } else { "players" };
        keys.help(&[Key::Char('i')], "import a list", visit(Route::PickList(None)))
            .help(&[Key::Char('p')], people, visit(Route::Players))
            .help(&[Key::Char('w')], "workbooks", visit(Route::Workbooks(None)))
    }
}

impl Update for Classes {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        if let Some(task) = &self.task {
            return task.keys();
        }
        let count = self.listed().len();
        let meaning = if matches!(self.chosen(), Row::New) { "make it" } else { "host" };
        let keys = Keymap::new()
            .go_on(&[Key::Enter], meaning, Msg::Choose(self.cursor.0))
            .show(&[Key::Char('n')], "new class", Msg::Choose(count))
            .show(&[Key::Char('f')], "with friends", Msg::Choose(count + 1))
            .digits(count, "host one of the first", Msg::Choose);
        let keys = match self.chosen() {
            Row::Class((class, facts)) => {
                let remove = Task::Remove(class.clone(), facts.clone().ok());
                Self::visit_keys(keys, Some(class))
                    .help(&[Key::Char('r')], "rename", Msg::Begin(Task::Rename(class.clone())))
                    .help(&[Key::Char('d'), Key::Delete], "delete", Msg::Begin(remove))
            }
            Row::NoClass => Self::visit_keys(keys, None),
            Row::New => keys,
        };
        keys.back(BACK, "back", Msg::Back).list(Msg::Move)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::Shown => Some(Msg::Shown),
            ScreenEvent::Switched(invitation) => Some(Msg::Switched(invitation)),
            ScreenEvent::RowClicked(row) => Some(Msg::Clicked(row)),
            _ => None,
        }
    }

    fn update(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        match msg {
            Msg::Move(movement) => self.cursor.go(movement, self.rows().len(), 5),
            Msg::Clicked(row) if row != self.cursor.0 => self.cursor = Cursor(row),
            Msg::Choose(row) | Msg::Clicked(row) => self.choose(row),
            Msg::Begin(task) => self.begin(task),
            Msg::Visit(class, route) => self.visit(class, route, cx),
            Msg::Type(edit) => self.field.edit(edit),
            Msg::Answer(is_yes) => {
                let Some(task) = self.task.take().filter(|_| is_yes) else { return };
                if let Err(error) = task.carry_out(self.field.text(), cx) {
                    cx.warn(error);
                    self.task = Some(task);
                }
            }
            Msg::Back => cx.back(),

            Msg::Shown => {
                if self.classes.is_none() && self.next.is_none() {
                    self.home.clone_from(&cx.shared.class);
                }
                self.wanted.clone_from(&cx.shared.class);
                self.come_home(cx);
            }
            Msg::Switched(Some(invitation)) => {
                cx.open(Route::Host { invitation: *invitation, is_from_menu: true });
            }
            Msg::Switched(None) => match self.next.take() {
                Some(route) => cx.open(*route),
                None => self.come_home(cx),
            },
            Msg::Listed(classes) => self.fill(classes),
            Msg::Added(class) => self.visit(Some(class), Box::new(Route::PickList(None)), cx),
            Msg::Renamed(class) => {
                self.wanted = Some(class.clone());
                if self.home.as_ref() == Some(&class) {
                    self.home = Some(class);
                }
                cx.switch(Switch { class: self.home.clone(), is_hosting: false });
            }
            Msg::Removed(class) => {
                cx.inform(format!("Deleted {}, and all its data.", class.name));
                self.home.take_if(|home| *home == class);
                self.come_home(cx);
            }
        }
    }
}
