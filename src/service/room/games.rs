//! The room's games: opening a table, sitting at it, and closing it.

use std::{
    collections::{BTreeSet, VecDeque},
    time::Instant,
};

use super::{
    Asker, ClientId, Doing, Effect, Room, lobby::Match, messages::Handled, pause, refusal,
    table::Table,
};
use crate::{
    data::{Error, GameId, Move, TableId},
    play::{
        Level, PlayerName, Seat, Session, Setup, Variant, narrate,
        tournament::{Bout, TournamentId},
    },
    rules::{BySide, Side},
    store::Served,
};

/// How many unfinished games one person may have, outside tournaments.
const MOST_UNFINISHED: usize = 10;

/// A [`Table`], with what a server knows about it besides.
#[derive(Debug)]
pub(super) struct ServedTable {
    pub(super) table: Table,
    pub(super) served: Served,
    /// The stored game's id. Nobody is shown the table while this is `None`.
    pub(super) game: Option<GameId>,
    /// The row that saves go to. A game that is being taken up has one before it is shown.
    pub(super) stored_as: Option<GameId>,
    /// The game that this is a rematch of, whose watchers come over once this one is stored.
    pub(super) rematch_of: Option<TableId>,
    /// Why the game is with the writer, if it is. A table saves one move at a time.
    pub(super) saving: Option<Cause>,
    /// Moves that came during that save.
    pub(super) queue: VecDeque<QueuedMove>,
    /// The revision goes up whenever the game looks different.
    pub(super) revision: u64,
    /// Whether the game is new, and nobody has moved in it.
    pub(super) is_fresh: bool,
    /// Which players are at the table.
    pub(super) present: BySide<bool>,
    /// When a tournament moves for whoever is awaited.
    pub(super) deadline: Option<Instant>,
    /// How many turns in a row each side has let the clock take.
    pub(super) missed: BySide<u8>,
}

/// Why a table's game is being saved.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    /// The game is new. Someone who asked to play the computer is waiting for a reply.
    Opening(Option<Asker>),
    Move(Asker, Side),
    /// The server has moved for someone whose time ran out.
    Timeout(Side),
    /// The server has played the game out, or given it up for someone who has been removed.
    Ending,
    /// A stored game was found at a step that waits for nobody, and has been played on from it.
    TakingUp,
}

#[derive(Debug)]
pub(super) struct QueuedMove {
    pub(super) asker: Asker,
    pub(super) after: usize,
    pub(super) wanted: Move,
}

impl ServedTable {
    /// The game as players may see it, without a move that is still being saved.
    pub(super) fn session(&self) -> &Session {
        self.table.accepted()
    }

    pub(super) fn setup(&self) -> &Setup {
        self.session().setup()
    }

    pub(super) fn is_over(&self) -> bool {
        self.session().is_over()
    }

    /// A server draws each seed afresh, so a seed tells a game from every other.
    pub(super) fn seed(&self) -> u64 {
        self.session().seed().value
    }

    pub(super) fn belongs_to(&self, tournament: TournamentId) -> bool {
        self.served.tournament == Some(tournament)
    }

    /// The game as a tournament counts it, once it is stored.
    pub(super) fn bout(&self) -> Option<Bout> {
        let [first, second] = Side::BOTH.map(|side| self.setup().person(side).cloned());
        Some(Bout {
            game: self.game?,
            people: BySide([first?, second?]),
            winner: self.session().game().winner(),
            finish: self.session().finish(),
        })
    }
}

impl Room {
    pub(super) fn add_table(&mut self, table: Table, served: Served) -> TableId {
        self.last_table_id += 1;
        let id = TableId::Served(self.last_table_id);
        let table = ServedTable {
            table,
            served,
            game: None,
            stored_as: None,
            rematch_of: None,
            saving: None,
            queue: VecDeque::new(),
            revision: 0,
            is_fresh: false,
            present: BySide::default(),
            deadline: None,
            missed: BySide::default(),
        };
        self.tables.insert(id, table);
        self.lobby_changed();
        id
    }

    pub(super) fn seat_matches(&mut self) {
        while let Some(Match { variant, people: [first, second], rematch_of }) =
            self.seats.take_match()
        {
            let setup = Setup::new(variant, first, Seat::Person(second));
            if let Err(error) = self.open_friendly(setup.clone(), rematch_of, None) {
                self.tell_people(&setup, &error);
            }
        }
    }

    pub(super) fn play_computer(
        &mut self,
        asker: Asker,
        name: &PlayerName,
        variant: Variant,
        level: Level,
        rematch_of: Option<TableId>,
    ) -> Result<Handled, Error> {
        if self.seats.is_playing(asker.client) {
            return Ok(Handled::Now);
        }
        if self.lesson.is_paused {
            return Err(pause::refused());
        }
        let setup = Setup::new(variant, name.clone(), Seat::Computer(level));
        self.open_friendly(setup, rematch_of, Some(asker))?;
        Ok(Handled::Later)
    }

    /// Opens a game that is not part of a tournament.
    fn open_friendly(
        &mut self,
        setup: Setup,
        rematch_of: Option<TableId>,
        asker: Option<Asker>,
    ) -> Result<(), Error> {
        for name in setup.people() {
            self.check_room_for_game(name)?;
        }
        let rematch = rematch_of.and_then(|last| self.tables.get(&last)?.rematch(&setup));
        let rematch_of = rematch_of.filter(|_| rematch.is_some());
        let (setup, series) = rematch.unwrap_or((setup, BySide::default()));
        let id = self.open_table(setup, Served { tournament: None, series }, asker)?;
        if let Some(table) = self.tables.get_mut(&id) {
            table.rematch_of = rematch_of;
        }
        Ok(())
    }

    pub(super) fn check_room_for_game(&self, name: &PlayerName) -> Result<(), Error> {
        if self.unfinished_of(name).count() >= MOST_UNFINISHED {
            return Err(refusal(format!(
                "{name} has {MOST_UNFINISHED} unfinished games, and must finish or give up one first"
            )));
        }
        Ok(())
    }

    /// Seats the people at once. They see the game when it has been saved.
    pub(super) fn open_table(
        &mut self,
        setup: Setup,
        served: Served,
        asker: Option<Asker>,
    ) -> Result<TableId, Error> {
        let session = Session::new(setup.clone(), self.seeds.fresh_seed())?;
        let id = self.add_table(Table::new(session.after_wins(served.series), None), served);
        for name in setup.people() {
            self.sit(name, id);
        }
        self.save_table(id, Cause::Opening(asker));
        Ok(id)
    }

    /// Whether a client has been seated at a game that has yet to be saved.
    pub(super) fn is_starting(&self, client: ClientId) -> bool {
        let table = self.seats.member(client).and_then(|member| member.doing.table());
        table.and_then(|id| self.tables.get(&id)).is_some_and(|table| table.game.is_none())
    }

    pub(super) fn unfinished_of<'a>(
        &'a self,
        name: &'a PlayerName,
    ) -> impl Iterator<Item = (TableId, &'a ServedTable)> {
        let tables = self.tables.iter().map(|(&id, table)| (id, table));
        tables.filter(|(_, table)| !table.is_over() && table.setup().side_of(name).is_some())
    }

    fn sit(&mut self, name: &PlayerName, id: TableId) {
        if let Some(client) = self.seats.client_of(name) {
            self.seats.set(client, Doing::Playing(id), self.now.instant);
        }
    }

    pub(super) fn table_with(&self, game: GameId) -> Result<(TableId, &ServedTable), Error> {
        let found = self.tables.iter().find(|(_, table)| table.game == Some(game));
        found.map(|(&id, table)| (id, table)).ok_or(Error::NoSuchGame(game))
    }

    /// Goes back to a game of their own, or else watches it.
    pub(super) fn visit(
        &mut self,
        client: ClientId,
        name: &PlayerName,
        game: GameId,
    ) -> Result<(), Error> {
        let (id, table) = self.table_with(game)?;
        if self.seats.is_playing(client) {
            return Ok(());
        }
        if table.is_over() {
            return Err(Error::Finished(game));
        }
        if table.setup().side_of(name).is_some() {
            self.sit(name, id);
        } else {
            self.seats.set(client, Doing::Watching(id), self.now.instant);
        }
        Ok(())
    }

    /// The game is kept. In a tournament its clock runs on.
    pub(super) fn stand_up(&mut self, client: ClientId, id: TableId) {
        if self.seats.member(client).and_then(|member| member.doing.table()) == Some(id) {
            self.seats.set(client, Doing::Browsing, self.now.instant);
        }
    }

    /// For a game whose last move has just been saved.
    pub(super) fn finish(&mut self, id: TableId, game: GameId) {
        let Some(table) = self.tables.get(&id) else { return };
        let Some(winner) = table.session().game().winner() else { return };
        let setup = table.setup();
        for client in self.seats.at_table(id) {
            self.seats.set(client, Doing::Watching(id), self.now.instant);
        }
        if table.session().ends_with_leaderboard() {
            self.effects.push(Effect::RefreshLeaderboardCsv);
        }
        let points = narrate::pair(table.session().game().points());
        if let Some(arena) = &mut self.arena
            && table.belongs_to(arena.tournament.id)
        {
            arena.latest_result = Some(id);
        }
        let mark = table.session().finish().mark();
        self.log(format!("game {game} ended: {} won, {points}{mark}", setup.names()[winner]));
        self.lobby_changed();
    }

    /// Takes a table away, and leaves those who were at it `doing` something else.
    pub(super) fn close_table(&mut self, id: TableId, doing: Doing) -> Option<ServedTable> {
        let mut table = self.tables.remove(&id)?;
        for QueuedMove { asker, .. } in table.queue.drain(..) {
            self.reply(asker, Err(Error::Superseded));
        }
        for client in self.seats.at_table(id) {
            self.seats.set(client, doing, self.now.instant);
        }
        self.lobby_changed();
        Some(table)
    }

    /// A finished game stays while a seat may come back to it, or it counts in the standings.
    pub(super) fn clear_finished_tables(&mut self) {
        let seats_tables = self.seats.iter().flat_map(|seat| [seat.place.table(), seat.last_game]);
        let mut occupied: BTreeSet<TableId> = seats_tables.flatten().collect();
        occupied.extend(self.featured.map(|featured| featured.table));
        let tournament = self.arena.as_ref().map(|arena| arena.tournament.id);
        self.tables.retain(|id, table| {
            let counts = tournament.is_some_and(|tournament| table.belongs_to(tournament));
            !table.is_over() || table.saving.is_some() || occupied.contains(id) || counts
        });
    }

    pub(super) fn tell_people(&mut self, setup: &Setup, error: &Error) {
        for name in setup.people() {
            self.tell(name, narrate::capitalised(error));
        }
    }
}
