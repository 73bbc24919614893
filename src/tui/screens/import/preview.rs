//! A class list as a table, with the names that it would add. Whatever was guessed can be changed.

use std::{path::Path, time::Duration};

use super::selection::{Choices, Outcome, Verdict};
use crate::{
    data::{ListSource, ListTable, Newcomer, OpenList, Reading},
    play::narrate,
    tui::{
        Context, Cursor, Edit, Field, Key, Keymap, Movement, READING_TIME, Route, SPACE,
        ScreenEvent, Shared, Timer, Update,
    },
};

#[derive(Debug)]
pub(crate) struct PreviewList {
    pub(super) list: OpenList,
    pub(super) choices: Choices,
    /// One for each row. They are worked out again after each change.
    pub(super) outcomes: Vec<Outcome>,
    pub(super) cursor: Cursor,
    pub(super) column: usize,
    pub(super) question: Option<Question>,
    /// How long the table has been on show.
    age: Duration,
}

#[derive(Debug)]
pub(super) enum Question {
    /// The name for the chosen row.
    Name(Field),
    /// Whether to add the names in spite of a doubt, or of rows that cannot be added.
    AddAnyway,
}

/// What is different when a list is read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aspect {
    Encoding,
    Splitting,
    Sheet,
}

#[derive(Debug)]
pub(crate) enum Msg {
    Move(Movement),
    MoveAcross(isize),
    Tick(Duration),
    ToggleRow(usize),
    ToggleName(usize),
    TogglePassword,
    EditName,
    Type(Edit),
    Reread(Aspect, Reading),
    Add,
    Answer(bool),
    Back,

    Read(Aspect, Box<ListTable>),
    Added(usize),
}

type Cx<'a> = Context<'a, Msg>;

impl PreviewList {
    pub(crate) fn new(list: OpenList) -> Self {
        let mut preview = Self {
            list,
            choices: Choices::default(),
            outcomes: Vec::new(),
            cursor: Cursor::default(),
            column: 0,
            question: None,
            age: Duration::ZERO,
        };
        preview.start_afresh();
        preview
    }

    fn start_afresh(&mut self) {
        let table = &self.list.table;
        self.choices = Choices::default();
        self.cursor = Cursor(table.rows.iter().position(|row| row.left_out.is_none()).unwrap_or(0));
        self.column = table.name_columns.iter().copied().min().unwrap_or(0);
        self.refresh();
    }

    /// Ticks and typed names stay while the rows are the same, and columns while the cells are too.
    fn take_table(&mut self, aspect: Aspect, table: ListTable) {
        let has_same_rows = aspect != Aspect::Sheet && table.rows.len() == self.outcomes.len();
        self.list.table = table;
        if !has_same_rows {
            return self.start_afresh();
        }
        if aspect == Aspect::Splitting {
            self.choices.name_columns = None;
            self.choices.password_column = None;
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        self.outcomes = self.choices.outcomes(&self.list.table, &self.list.listed);
        self.cursor.go(Movement::By(0), self.outcomes.len(), 0);
        self.column = self.column.min(self.list.table.width() - 1);
    }

    pub(super) fn newcomers(&self) -> impl Iterator<Item = &Newcomer> {
        self.outcomes.iter().filter_map(|outcome| match &outcome.verdict {
            Verdict::New(newcomer) => Some(newcomer),
            _ => None,
        })
    }

    /// Why the guess may be wrong, unless the user has picked other columns for the name.
    pub(super) fn doubt(&self) -> Option<&str> {
        let table = &self.list.table;
        let is_as_guessed = self.choices.name_columns(table) == table.name_columns;
        table.doubt.as_deref().filter(|_| is_as_guessed)
    }

    fn add_or_ask(&mut self, cx: &mut Cx<'_>) {
        let first_problem = self.outcomes.iter().position(|outcome| outcome.verdict.is_problem());
        self.cursor = Cursor(first_problem.unwrap_or(self.cursor.0));
        if self.newcomers().next().is_none() {
            cx.inform("That has no new names in it.");
        } else if first_problem.is_some() || self.doubt().is_some() {
            self.question = Some(Question::AddAnyway);
        } else {
            self.add(cx);
        }
    }

    fn add(&self, cx: &mut Cx<'_>) {
        let newcomers: Vec<Newcomer> = self.newcomers().cloned().collect();
        cx.ask(move |service| service.add_players(&newcomers), Msg::Added);
    }

    fn answer(&mut self, is_yes: bool, cx: &mut Cx<'_>) {
        match self.question.take().filter(|_| is_yes) {
            Some(Question::AddAnyway) => self.add(cx),
            Some(Question::Name(field)) => {
                let row = self.cursor.0;
                match field.text().trim() {
                    "" => self.choices.names.remove(&row),
                    name => self.choices.names.insert(row, name.to_owned()),
                };
                self.choices.ticks.insert(row, true);
                self.refresh();
            }
            None => {}
        }
    }

    /// The keys that read the list in another way, where there is one.
    fn reading_keys(&self, mut keys: Keymap<Msg>) -> Keymap<Msg> {
        let table = &self.list.table;
        for (key, meaning, reading, aspect) in [
            ('t', "next encoding", &table.next_encoding, Aspect::Encoding),
            ('b', "the one before", &table.previous_encoding, Aspect::Encoding),
            ('s', "resplit", &table.next_splitting, Aspect::Splitting),
            ('w', "next sheet", &table.next_sheet, Aspect::Sheet),
        ] {
            if let Some(reading) = reading.clone() {
                keys = keys.help(&[Key::Char(key)], meaning, Msg::Reread(aspect, reading));
            }
        }
        keys
    }
}

impl Update for PreviewList {
    type Msg = Msg;

    fn keys(&self, _: &Shared) -> Keymap<Msg> {
        let add = format!("add {}", self.newcomers().count());
        match self.question {
            Some(Question::AddAnyway) => return Keymap::confirm(&add, Msg::Answer),
            Some(Question::Name(_)) => {
                return Keymap::form("done", Msg::Answer, Msg::Type);
            }
            None => {}
        }
        let across = [(Key::Left, Msg::MoveAcross(-1)), (Key::Right, Msg::MoveAcross(1))];
        let is_name = self.choices.name_columns(&self.list.table).contains(&self.column);
        let name = if is_name { "take out of name" } else { "put in name" };
        let keys = Keymap::new()
            .go_on(&[Key::Enter], add, Msg::Add)
            .show(&[SPACE], "tick", Msg::ToggleRow(self.cursor.0))
            .bind(across, 2, "column")
            .show(&[Key::Char('n')], name, Msg::ToggleName(self.column))
            .back(&[Key::Esc], "cancel", Msg::Back)
            .help(&[Key::Char('e')], "edit name", Msg::EditName)
            .help(&[Key::Char('p')], "passwords", Msg::TogglePassword)
            .digits(
                self.list.table.width(),
                "put a column in the name, or take it out",
                Msg::ToggleName,
            );
        self.reading_keys(keys).list(Msg::Move)
    }

    fn subscribe(event: ScreenEvent) -> Option<Msg> {
        match event {
            ScreenEvent::RowClicked(row) => Some(Msg::ToggleRow(row)),
            ScreenEvent::TabClicked(column) => Some(Msg::ToggleName(column)),
            _ => None,
        }
    }

    fn timer(&self, _: &Shared) -> Timer<Msg> {
        Timer::new(None).sending(Msg::Tick)
    }

    fn update(&mut self, msg: Msg, cx: &mut Cx<'_>) {
        let table = &self.list.table;
        match msg {
            Msg::Move(movement) => self.cursor.go(movement, table.rows.len(), 10),
            Msg::MoveAcross(step) => {
                self.column = self.column.saturating_add_signed(step).min(table.width() - 1);
            }
            Msg::Tick(elapsed) => self.age += elapsed,
            Msg::ToggleRow(row) if row < table.rows.len() => {
                self.cursor = Cursor(row);
                self.choices.ticks.insert(row, !self.choices.is_ticked(table, row));
                self.refresh();
            }
            Msg::ToggleRow(_) => {}
            Msg::ToggleName(column) => {
                self.column = column;
                self.choices.toggle_name_column(table, column);
                self.refresh();
            }
            Msg::TogglePassword => match &table.password_fault {
                Some(fault) if table.password_column == Some(self.column) => cx.warn(fault),
                _ => {
                    self.choices.toggle_password_column(table, self.column);
                    self.refresh();
                }
            },
            Msg::EditName => {
                let chosen = self.outcomes.get(self.cursor.0);
                self.question = chosen.map(|outcome| {
                    Question::Name(Field::holding(narrate::printable(&outcome.name)))
                });
            }
            Msg::Type(edit) => {
                if let Some(Question::Name(field)) = &mut self.question {
                    field.edit(edit);
                }
            }
            Msg::Reread(aspect, reading) => {
                let source = self.list.source.clone();
                cx.ask(
                    move |service| service.read_list(&source, &reading),
                    move |table| Msg::Read(aspect, Box::new(table)),
                );
            }
            // This is the second half of the double press that opened the file.
            Msg::Add if self.age < READING_TIME => {}
            Msg::Add => self.add_or_ask(cx),
            Msg::Answer(is_yes) => self.answer(is_yes, cx),
            Msg::Back => match &self.list.source {
                ListSource::File(file) => {
                    cx.replace(Route::PickList(file.parent().map(Path::to_owned)));
                }
                ListSource::Pasted(_) => cx.back(),
            },

            Msg::Read(aspect, table) => self.take_table(aspect, *table),
            Msg::Added(count) => {
                cx.inform(format!("Added {}.", narrate::count(count, "name")));
                cx.back();
            }
        }
    }
}
