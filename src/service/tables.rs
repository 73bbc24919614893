//! The one way to play a game, for every front end and wherever the table is.
//!
//! A request returns once what it did is saved. It gives the table's new view, unless the table is
//! a server's, which sends its views by itself to everyone who is at it.

use super::{
    Proof, Service,
    local_table::{Disk, LocalTable},
    lock,
    room::MemberRequest,
    sign_in::accounts,
};
use crate::{
    data::{Error, GameId, Move, TableId, TableView},
    play::{Level, Seat, Seed, Session, Setup, Variant},
};

/// What a request to a table comes to.
pub(crate) type TableAnswer = Result<Option<TableView>, Error>;

/// The tables in this process: the latest, the last finished game, and any that owe a save.
#[derive(Debug, Default)]
pub(super) struct LocalTables {
    open: Vec<LocalTable>,
    last_number: u64,
}

impl Service {
    /// Makes a move in the position that `seen` shows. If the game has moved on from there, anything
    /// but giving up does nothing, so a repeated key is harmless.
    pub(crate) fn play(&self, seen: &TableView, wanted: Move) -> TableAnswer {
        let after = seen.session.history().len();
        if seen.is_served() {
            self.ask(MemberRequest::Play { table: seen.id, after, wanted })?;
            return Ok(None);
        }
        let view = self.at_local_table(seen.id, |table, disk| {
            let is_out_of_date = after != table.session.history().len();
            let is_over = table.session.is_over();
            if is_over || is_out_of_date && wanted.is_tied_to_position() {
                return Ok(());
            }
            table.play(wanted, disk)
        })?;
        view.ok_or_else(closed).map(Some)
    }

    /// The table as it may be shown now, unless this front end is no longer at it.
    pub(crate) fn table(&self, id: TableId) -> Option<TableView> {
        if let TableId::Served(_) = id {
            return self.view().table.as_ref().filter(|table| table.id == id).cloned();
        }
        lock(&self.tables).open.iter().find(|table| table.id == id).map(LocalTable::view)
    }

    /// Makes sure that a game is stored as it stands. A server's always is.
    pub(crate) fn keep_game(&self, id: TableId) -> TableAnswer {
        self.at_local_table(id, |table, disk| table.save_again(disk, false))
    }

    /// Leaves a table on purpose. Its game is kept.
    pub(crate) fn leave_table(&self, id: TableId) -> TableAnswer {
        if let TableId::Served(_) = id {
            self.ask(MemberRequest::StandUp(id))?;
        }
        self.at_local_table(id, |table, disk| table.save_again(disk, true))
    }

    /// Begins a new game between those who played at a table, at `level` or else at the same level.
    /// On a server it is only asked for, since the opponent has to agree.
    pub(crate) fn rematch(&self, id: TableId, level: Option<Level>) -> TableAnswer {
        if let TableId::Served(_) = id {
            return self.ask(MemberRequest::Rematch).map(|()| None);
        }
        self.retry_saves();
        let tables = lock(&self.tables);
        let last = tables.open.iter().find(|table| table.id == id).ok_or_else(closed)?;
        let session = last.session.rematch(level, lock(&self.seeds).fresh_seed())?;
        let proofs = last.proofs.clone();
        drop(tables);
        Ok(Some(self.open(TableId::Local, |id| LocalTable::new(id, session, proofs))))
    }

    /// Begins a game, and stores nothing yet. With no second person, the computer plays at `level`.
    pub(crate) fn begin(
        &self,
        variant: Variant,
        level: Level,
        first: Proof,
        second: Option<Proof>,
        seed: Option<u64>,
    ) -> Result<TableView, Error> {
        if let Some(second) = &second
            && second.passes_for(&first)
        {
            return Err(Error::BothSeats(second.name().to_string()));
        }
        let seat = match &second {
            Some(proof) => Seat::Person(proof.name().clone()),
            None => Seat::Computer(level),
        };
        let setup = Setup::new(variant, first.name().clone(), seat);
        // A guest's games are the server's, which keeps their dice.
        self.as_owner()?;
        let seed = match seed {
            Some(value) => Seed { value, chosen: true },
            None => lock(&self.seeds).fresh_seed(),
        };
        let session = Session::new(setup, seed)?;
        let proofs = [first].into_iter().chain(second).collect();
        Ok(self.open(TableId::Local, |id| LocalTable::new(id, session, proofs)))
    }

    /// Opens a finished game's position, to play on from with fresh dice.
    pub(crate) fn practise(&self, session: &Session, step: usize) -> Result<TableView, Error> {
        let branch = session.branch(step, lock(&self.seeds).fresh_seed())?;
        Ok(self.open(TableId::Practice, |id| LocalTable::new(id, branch, Vec::new())))
    }

    /// Resumes a stored game. The game is loaded afresh, because it may have moved on while
    /// passwords were being typed.
    pub(crate) fn resume(&self, game: GameId, proofs: Vec<Proof>) -> Result<TableView, Error> {
        self.retry_saves();
        self.as_owner()?;
        let (place, session) = self.store.take_up_game(game, &accounts(&proofs)?)?;
        Ok(self.open(TableId::Local, |id| LocalTable::resumed(id, session, proofs, place)))
    }

    pub(crate) fn delete_game(&self, id: GameId, proofs: &[Proof]) -> Result<(), Error> {
        self.as_owner()?;
        self.store.delete_unfinished(id, &accounts(proofs)?)
    }

    /// Tries the failed saves again. Returns why any is still not saved.
    pub(crate) fn retry_saves(&self) -> Option<Error> {
        let mut first_failure = None;
        for table in lock(&self.tables).open.iter_mut().filter(|table| table.owes_a_save()) {
            // Any failure is kept as the table's trouble.
            let _ = table.save_again(self.disk(), false);
            self.note_result(table);
            first_failure = first_failure.or_else(|| table.trouble.clone());
        }
        first_failure
    }

    /// Opens a table, and closes the others, unless they owe a save or offer a rematch.
    fn open(&self, id: fn(u64) -> TableId, make: impl FnOnce(TableId) -> LocalTable) -> TableView {
        let mut tables = lock(&self.tables);
        tables.last_number += 1;
        let table = make(id(tables.last_number));
        let view = table.view();
        let last_result = tables.open.iter().rfind(|old| old.is_finished_game()).map(|old| old.id);
        tables.open.retain(|old| old.owes_a_save() || Some(old.id) == last_result);
        tables.open.push(table);
        view
    }

    /// Does something at a table, if it is one of this process's.
    fn at_local_table(
        &self,
        id: TableId,
        action: impl FnOnce(&mut LocalTable, Disk<'_>) -> Result<(), Error>,
    ) -> TableAnswer {
        let mut tables = lock(&self.tables);
        let Some(table) = tables.open.iter_mut().find(|table| table.id == id) else {
            return Ok(None);
        };
        let reason = |table: &LocalTable| table.trouble.as_ref().map(Error::to_string);
        let old_reason = reason(table);
        let outcome = action(table, self.disk()).map(|()| Some(table.view()));
        self.note_result(table);
        // The same warning is not repeated at every step.
        if let Some(reason) = reason(table).filter(|new| Some(new) != old_reason.as_ref())
            && !matches!(outcome, Err(Error::CannotGoOn(_)))
        {
            lock(&self.news).push(format!("playing without saving: {reason}"));
        }
        outcome
    }

    fn note_result(&self, table: &LocalTable) {
        if table.is_finished_game()
            && table.trouble.is_none()
            && table.session.ends_with_leaderboard()
        {
            self.note_board_changed();
        }
    }

    const fn disk(&self) -> Disk<'_> {
        Disk { store: &self.store, timeout: self.save_timeout }
    }
}

fn closed() -> Error {
    Error::CannotGoOn("another game has been opened since".to_owned())
}
