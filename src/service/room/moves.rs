//! Moves at the room's tables. A move is made, saved, and only then shown.

use std::time::{Duration, Instant};

use super::{
    Asker, Doing, Room,
    games::{Cause, QueuedMove, ServedTable},
    messages::Handled,
    pause, refusal,
    saves::Purpose,
};
use crate::{
    data::{Error, GameId, Move, TableId},
    play::PlayerName,
    service::writer::Job,
    store::{Account, Part, Receipt, ServedGame},
};

/// A player who misses this many turns in a row forfeits.
const MOST_MISSED: u8 = 3;

impl Room {
    /// A move acts only for the mover's own side.
    pub(super) fn play(
        &mut self,
        asker: Asker,
        id: TableId,
        after: usize,
        wanted: Move,
    ) -> Result<Handled, Error> {
        let no_seat = || refusal("you have no seat in that game");
        let member = self.seats.member(asker.client).ok_or_else(no_seat)?;
        let is_paused = self.lesson.is_paused;
        let table = self.tables.get_mut(&id).ok_or_else(no_seat)?;
        let side = table.setup().side_of(member.name()).ok_or_else(no_seat)?;
        if table.saving.is_some() {
            table.queue.push_back(QueuedMove { asker, after, wanted });
            return Ok(Handled::Later);
        }
        let is_out_of_date = after != table.session().history().len();
        match wanted {
            _ if table.is_over() => return Ok(Handled::Now),
            _ if wanted.is_tied_to_position() && is_out_of_date => return Ok(Handled::Now),
            _ if wanted.is_tied_to_position() && is_paused => return Err(pause::refused()),
            Move::Hint if !table.setup().has_hints_on_a_server() => {
                return Err(refusal("there are no hints between people"));
            }
            _ => table.table.play(side, wanted)?,
        }
        self.save_table(id, Cause::Move(asker, side));
        Ok(Handled::Later)
    }

    pub(super) fn next_turn_deadline(&self) -> Option<Instant> {
        self.tables.values().filter_map(|table| self.running_deadline(table)).min()
    }

    /// A turn clock does not run out while a move is being saved, or while none can be.
    fn running_deadline(&self, table: &ServedTable) -> Option<Instant> {
        self.shown_deadline(table).filter(|_| table.saving.is_none())
    }

    pub(super) fn shown_deadline(&self, table: &ServedTable) -> Option<Instant> {
        table.deadline.filter(|_| self.are_clocks_running())
    }

    pub(super) fn move_for_absentees(&mut self) {
        let is_overdue =
            |table| self.running_deadline(table).is_some_and(|due| due <= self.now.instant);
        let overdue = self.tables.iter().filter(|(_, table)| is_overdue(table));
        for id in overdue.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.move_for_absentee(id);
        }
    }

    /// Moves as the easy level would, or gives the game up at the last miss.
    fn move_for_absentee(&mut self, id: TableId) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        table.deadline = Some(self.now.instant + self.rules.turn_clock);
        let Some(side) = table.session().awaited() else { return };
        if table.missed[side] + 1 < MOST_MISSED {
            table.table.stand_in();
        } else if table.table.play(side, Move::GiveUp).is_err() {
            return;
        }
        self.save_table(id, Cause::Timeout(side));
    }

    /// Someone who has stopped playing is not paired again, to keep another opponent waiting.
    fn note_miss(&mut self, name: &PlayerName, missed: u8) {
        let mut news =
            format!("Your time ran out: miss {missed} of the {MOST_MISSED} that give the game up.");
        if missed >= MOST_MISSED {
            self.seats.set_part(name, Part::TimedOut);
            news += " You sit out until you choose to take part again.";
        }
        self.tell(name, news);
    }

    /// Gives every player who is on the clock at least a whole turn, from `grace` after now.
    pub(super) fn restart_turn_clocks(&mut self, grace: Duration) {
        let whole_turn = self.now.instant + grace + self.rules.turn_clock;
        for deadline in self.tables.values_mut().filter_map(|table| table.deadline.as_mut()) {
            *deadline = whole_turn.max(*deadline);
        }
    }

    pub(super) fn save_table(&mut self, id: TableId, cause: Cause) {
        let Some(table) = self.tables.get(&id) else { return };
        let account_of = |name: &PlayerName| self.players.named(name).cloned();
        let people: Vec<Account> = table.setup().people().filter_map(account_of).collect();
        let signed_in = match cause {
            Cause::Opening(_) => self.seats.at_table(id),
            Cause::Move(asker, _) => vec![asker.client],
            Cause::Timeout(_) | Cause::Ending | Cause::TakingUp => Vec::new(),
        };
        let signed_in = signed_in.into_iter().filter_map(|client| self.seats.member(client));
        let game = ServedGame {
            id: table.stored_as,
            session: table.table.latest().clone(),
            served: table.served,
            people,
            signed_in: signed_in.map(|member| member.account.clone()).collect(),
        };
        self.write(Job::SaveGame(Box::new(game)), Purpose::Table(id));
        if let Some(table) = self.tables.get_mut(&id) {
            table.saving = Some(cause);
        }
    }

    /// Takes in the writer's answer about a table.
    pub(super) fn note_table_save(&mut self, id: TableId, outcome: Result<Receipt, Error>) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let Some(cause) = table.saving.take() else { return };
        match outcome {
            Ok(receipt) => {
                let game = receipt.place.id;
                table.table.accept(receipt.hinted);
                table.table.standing = receipt.standing;
                table.stored_as = Some(game);
                table.game = Some(game);
                table.revision += 1;
                self.show_saved(id, game, cause);
            }
            Err(error) => {
                table.table.take_back();
                self.refuse_unsaved(id, cause, error);
            }
        }
        self.published.changed_tables.push(id);
    }

    fn show_saved(&mut self, id: TableId, game: GameId, cause: Cause) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let is_on_clock = table.served.tournament.is_some() && !table.is_over();
        table.deadline = is_on_clock.then(|| self.now.instant + self.rules.turn_clock);
        table.is_fresh = matches!(cause, Cause::Opening(_));
        match cause {
            Cause::Opening(asker) => {
                let variant = table.setup().variant;
                let names = table.setup().names();
                let event =
                    format!("game {game} began: {}, {}", variant.describe(), names.0.join(" v "));
                self.log(event);
                self.bring_watchers_to(id);
                self.lobby_changed();
                if let Some(asker) = asker {
                    self.reply(asker, Ok(()));
                }
            }
            Cause::Move(asker, side) => {
                table.missed[side] = 0;
                self.reply(asker, Ok(()));
            }
            Cause::Timeout(side) => {
                table.missed[side] += 1;
                let missed = table.missed[side];
                if let Some(name) = table.setup().person(side).cloned() {
                    self.note_miss(&name, missed);
                }
            }
            Cause::Ending | Cause::TakingUp => self.lobby_changed(),
        }
        self.finish(id, game);
    }

    fn refuse_unsaved(&mut self, id: TableId, cause: Cause, error: Error) {
        let fails_alone = self.disk_trouble.is_none();
        match cause {
            Cause::Opening(asker) => {
                self.put_off_arena();
                let table = self.close_table(id, Doing::Waiting);
                match (asker, table) {
                    (Some(asker), _) => self.reply(asker, Err(error)),
                    (None, Some(table)) => self.tell_people(table.setup(), &error),
                    (None, None) => {}
                }
            }
            Cause::Move(asker, _) => {
                self.restart_turn_clock(id);
                self.reply(asker, Err(error));
            }
            Cause::Timeout(_) => self.restart_turn_clock(id),
            Cause::Ending => self.put_off_arena(),
            Cause::TakingUp => {
                if let Some(table) = self.close_table(id, Doing::Browsing)
                    && fails_alone
                {
                    self.unplayable.insert(table.seed());
                    let names = table.setup().names().0.join(" v ");
                    self.warn_host(&format!("the game {names} cannot go on: {error}"));
                }
            }
        }
    }

    fn restart_turn_clock(&mut self, id: TableId) {
        if let Some(deadline) = self.tables.get_mut(&id).and_then(|table| table.deadline.as_mut()) {
            *deadline = self.now.instant + self.rules.turn_clock;
        }
    }

    /// Goes on with the moves that came while a table was saving.
    pub(super) fn play_queued(&mut self, id: TableId) {
        while let Some(table) = self.tables.get_mut(&id)
            && table.saving.is_none()
            && let Some(QueuedMove { asker, after, wanted }) = table.queue.pop_front()
        {
            let outcome = self.play(asker, id, after, wanted);
            self.conclude(asker, outcome);
        }
    }
}
