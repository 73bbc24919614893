//! What a person has chosen from a list's table, and the names that follow from that.

use std::collections::{HashMap, HashSet};

use crate::{
    data::{Error, ListTable, Newcomer, Password, Roster},
    play::PlayerName,
};

/// The user's changes to the guess.
#[derive(Debug, Default)]
pub(super) struct Choices {
    pub(super) name_columns: Option<Vec<usize>>,
    /// `Some(None)` is a choice of no passwords.
    pub(super) password_column: Option<Option<usize>>,
    /// By row.
    pub(super) ticks: HashMap<usize, bool>,
    /// The names that have been typed over a row's own.
    pub(super) names: HashMap<usize, String>,
}

/// What becomes of a row.
#[derive(Debug)]
pub(super) enum Verdict {
    Unticked,
    New(Newcomer),
    AlreadyListed,
    /// A row above has the same name.
    Namesake,
    Bad(Error),
}

/// A row as the preview shows it.
#[derive(Debug)]
pub(super) struct Outcome {
    pub(super) name: String,
    pub(super) verdict: Verdict,
}

impl Verdict {
    /// Whether the row is ticked, and yet its person would be left without a name of their own.
    pub(super) const fn is_problem(&self) -> bool {
        matches!(self, Self::Namesake | Self::Bad(_))
    }
}

impl Choices {
    pub(super) fn name_columns<'a>(&'a self, table: &'a ListTable) -> &'a [usize] {
        self.name_columns.as_ref().unwrap_or(&table.name_columns)
    }

    pub(super) fn password_column(&self, table: &ListTable) -> Option<usize> {
        let guess = table.password_column.filter(|_| table.password_fault.is_none());
        let column = self.password_column.unwrap_or(guess);
        column.filter(|column| !self.name_columns(table).contains(column))
    }

    pub(super) fn is_ticked(&self, table: &ListTable, row: usize) -> bool {
        self.ticks.get(&row).copied().unwrap_or(table.rows[row].left_out.is_none())
    }

    /// Adds a column to the end of the name, or takes it out.
    pub(super) fn toggle_name_column(&mut self, table: &ListTable, column: usize) {
        let mut columns = self.name_columns(table).to_vec();
        match columns.iter().position(|&used| used == column) {
            Some(place) => _ = columns.remove(place),
            None => columns.push(column),
        }
        self.name_columns = Some(columns);
    }

    pub(super) fn toggle_password_column(&mut self, table: &ListTable, column: usize) {
        if self.name_columns(table).contains(&column) {
            self.toggle_name_column(table, column);
            self.password_column = Some(None);
        }
        let is_chosen = self.password_column(table) == Some(column);
        self.password_column = Some((!is_chosen).then_some(column));
    }

    fn name_of(&self, table: &ListTable, row: usize) -> String {
        if let Some(typed) = self.names.get(&row) {
            return typed.clone();
        }
        let cells = self.name_columns(table).iter().map(|&column| table.rows[row].cell(column));
        cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn password_of(&self, table: &ListTable, row: usize) -> Option<Password> {
        let text = table.rows[row].cell(self.password_column(table)?);
        Password::new(text).filter(|_| !Password::is_mask(text))
    }

    /// An outcome for each row. `listed` are the names that the class has already.
    pub(super) fn outcomes(&self, table: &ListTable, listed: &[PlayerName]) -> Vec<Outcome> {
        let mut roster: Roster = listed.iter().cloned().collect();
        let mut seen = HashSet::new();
        let mut judge = |row: usize, name: &str| {
            let name: PlayerName = name.parse()?;
            if !seen.insert(name.tidied()?.key().to_owned()) {
                return Ok(Verdict::Namesake);
            }
            match roster.admit(&name) {
                Ok(name) => Ok(Verdict::New((name, self.password_of(table, row)))),
                Err(Error::AlreadyListed(_)) => Ok(Verdict::AlreadyListed),
                Err(error) => Err(error),
            }
        };
        let outcome = |row| {
            let name = self.name_of(table, row);
            let verdict = if self.is_ticked(table, row) {
                judge(row, &name).unwrap_or_else(Verdict::Bad)
            } else {
                Verdict::Unticked
            };
            Outcome { name, verdict }
        };
        (0..table.rows.len()).map(outcome).collect()
    }
}
