//! The room's games: opening a table, sitting at it, and closing it.

use std::{
    collections::{BTreeSet, VecDeque},
    time::Instant,
};

use super::{
    Asker, ClientId, Doing, Effect, Room, TableId, lobby::Match, messages::Handled, refusal,
};
use crate::{
    play::{
        Level, PlayerName, Seat, Session, Setup, Variant, narrate,
        tournament::{Bout, Schedule},
    },
    rules::{BySide, Side},
    service::{Error, Move, SavePolicy, Table},
    store::{GameId, Place, Served},
};

/// How many unfinished games one person may have, outside tournaments.
const MOST_UNFINISHED: usize = 10;

/// A [`Table`], with what a server knows about it besides.
#[derive(Debug)]
pub(super) struct ServedTable {
    pub(super) table: Table,
    pub(super) served: Served,
    /// Where the game is stored. Nobody is shown the table while this is `None`.
    pub(super) place: Option<Place>,
    /// Why the game is with the writer, if it is. A table saves one move at a time.
    pub(super) saving: Option<Cause>,
    /// Moves that came during that save.
    pub(super) queue: VecDeque<QueuedMove>,
    /// The revision goes up whenever the game looks different.
    pub(super) revision: u64,
    /// Whether the game is new, and nobody has moved in it.
    pub(super) is_fresh: bool,
    /// Who is at their seat.
    pub(super) present: BySide<bool>,
    /// Who walked away on purpose, and so is not brought back on joining.
    walked_away: BySide<bool>,
    /// When a tournament moves for whoever is awaited.
    pub(super) deadline: Option<Instant>,
    /// How many turns in a row each side has let the clock take.
    pub(super) missed: BySide<u8>,
}

/// What a rematch takes from a player's last game.
#[derive(Clone, Debug)]
pub(super) struct LastGame {
    table: TableId,
    side: Side,
    wins: u32,
    losses: u32,
    has_two_people: bool,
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
    /// The database has been replaced by one that lacks the game, or its latest moves.
    CarryingOver,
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
        self.session().game().winner().is_some()
    }

    pub(super) fn belongs_to(&self, tournament: &Schedule) -> bool {
        self.served.tournament.is_some_and(|own| own.starts == tournament.starts)
    }

    /// The game as a tournament counts it, once it is stored.
    pub(super) fn bout(&self) -> Option<Bout> {
        let [first, second] = Side::BOTH.map(|side| self.setup().person(side).cloned());
        Some(Bout {
            game: self.place?.id,
            people: BySide([first?, second?]),
            winner: self.session().game().winner(),
            finish: self.session().finish(),
        })
    }

    /// The series with this game, if it is over.
    pub(super) fn series(&self) -> BySide<u32> {
        let winner = self.session().game().winner();
        BySide::from_fn(|side| self.served.series[side] + u32::from(winner == Some(side)))
    }
}

impl Room {
    pub(super) fn add_table(&mut self, table: Table, served: Served) -> TableId {
        self.last_table_id += 1;
        let id = TableId(self.last_table_id);
        let table = ServedTable {
            table,
            served,
            place: None,
            saving: None,
            queue: VecDeque::new(),
            revision: 0,
            is_fresh: false,
            present: BySide::default(),
            walked_away: BySide::default(),
            deadline: None,
            missed: BySide::default(),
        };
        self.tables.insert(id, table);
        self.lobby_changed();
        id
    }

    pub(super) fn seat_matches(&mut self) {
        while let Some(Match { variant, people: [first, second] }) = self.lobby.take_match() {
            let setup = Setup::new(variant, first, Seat::Person(second));
            if let Err(error) = self.open_friendly(setup.clone(), None) {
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
    ) -> Result<Handled, Error> {
        if self.lobby.is_playing(asker.client) {
            return Ok(Handled::Now);
        }
        self.open_friendly(Setup::new(variant, name.clone(), Seat::Computer(level)), Some(asker))?;
        Ok(Handled::Later)
    }

    /// Opens a game that is not part of a tournament.
    fn open_friendly(&mut self, setup: Setup, asker: Option<Asker>) -> Result<(), Error> {
        for name in setup.people() {
            self.check_room_for_game(name)?;
        }
        let (setup, series) = self.as_rematch(setup);
        self.open_table(setup, Served { tournament: None, series }, asker)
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
    ) -> Result<(), Error> {
        let session = Session::new(setup.clone(), self.seeds.fresh_seed())?;
        let mut table = Table::new(session, SavePolicy::RefuseMove);
        table.run_on();
        let id = self.add_table(table, served);
        for name in setup.people() {
            self.sit(name, id);
        }
        self.save_table(id, Cause::Opening(asker));
        Ok(())
    }

    /// If the same players last played each other, the series goes on and people change seats.
    fn as_rematch(&self, setup: Setup) -> (Setup, BySide<u32>) {
        let last_game = |side| {
            let account = self.players.named(setup.person(side)?)?;
            self.last_games.get(&account.id()?)
        };
        match (last_game(Side::First), last_game(Side::Second), setup.swapped()) {
            (Some(first), Some(second), Some(swapped)) if first.table == second.table => {
                if first.side == Side::First {
                    (swapped, BySide([second.wins, first.wins]))
                } else {
                    (setup, BySide([first.wins, second.wins]))
                }
            }
            (Some(own), _, None) if !own.has_two_people => (setup, BySide([own.wins, own.losses])),
            _ => (setup, BySide::default()),
        }
    }

    /// Whether a client has been seated at a game that has yet to be saved.
    pub(super) fn is_starting(&self, client: ClientId) -> bool {
        let table = self.lobby.member(client).and_then(|member| member.doing.table());
        table.and_then(|id| self.tables.get(&id)).is_some_and(|table| table.place.is_none())
    }

    pub(super) fn unfinished_of<'a>(
        &'a self,
        name: &'a PlayerName,
    ) -> impl Iterator<Item = (TableId, &'a ServedTable)> {
        let tables = self.tables.iter().map(|(&id, table)| (id, table));
        tables.filter(|(_, table)| !table.is_over() && table.setup().side_of(name).is_some())
    }

    /// The latest game that someone was cut off from.
    pub(super) fn table_to_return_to(&self, name: &PlayerName) -> Option<TableId> {
        let was_cut_off = |table: &ServedTable| {
            table.setup().side_of(name).is_some_and(|side| !table.walked_away[side])
        };
        self.unfinished_of(name).filter(|(_, table)| was_cut_off(table)).last().map(|(id, _)| id)
    }

    pub(super) fn sit(&mut self, name: &PlayerName, id: TableId) {
        if let Some(table) = self.tables.get_mut(&id)
            && let Some(side) = table.setup().side_of(name)
            && let Some(client) = self.lobby.holder(name)
        {
            table.walked_away[side] = false;
            self.lobby.set(client, Doing::Playing(id), self.now.instant);
        }
    }

    pub(super) fn table_with(&self, game: GameId) -> Result<(TableId, &ServedTable), Error> {
        let place = Some(Place { id: game, file: self.file });
        let found = self.tables.iter().find(|(_, table)| table.place == place);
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
        if self.lobby.is_playing(client) {
            return Ok(());
        }
        if table.is_over() {
            return Err(Error::Finished(game));
        }
        if table.setup().side_of(name).is_some() {
            self.sit(name, id);
        } else {
            self.lobby.set(client, Doing::Watching(id), self.now.instant);
        }
        Ok(())
    }

    /// The game is kept. In a tournament its clock runs on.
    pub(super) fn stand_up(&mut self, client: ClientId, name: &PlayerName, id: TableId) {
        if self.lobby.member(client).and_then(|member| member.doing.table()) != Some(id) {
            return;
        }
        if let Some(table) = self.tables.get_mut(&id)
            && let Some(side) = table.setup().side_of(name)
        {
            table.walked_away[side] = table.served.tournament.is_none();
        }
        self.lobby.set(client, Doing::Browsing, self.now.instant);
    }

    /// For a game whose last move has just been saved.
    pub(super) fn finish(&mut self, id: TableId, game: GameId) {
        let Some(table) = self.tables.get(&id) else { return };
        let Some(winner) = table.session().game().winner() else { return };
        let setup = table.setup();
        let series = table.series();
        for (side, name) in Side::BOTH.into_iter().zip(setup.people()) {
            let last_game = LastGame {
                table: id,
                side,
                wins: series[side],
                losses: series[side.other()],
                has_two_people: setup.has_two_people(),
            };
            if let Some(player) = self.players.named(name).and_then(|account| account.id()) {
                self.last_games.insert(player, last_game);
            }
        }
        for client in self.lobby.at_table(id) {
            self.lobby.set(client, Doing::Watching(id), self.now.instant);
        }
        if table.session().ends_with_leaderboard() {
            self.effects.push(Effect::RefreshLeaderboardCsv);
        }
        let points = narrate::pair(table.session().game().points());
        if let Some(arena) = &mut self.arena
            && table.belongs_to(&arena.tournament.schedule)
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
        for client in self.lobby.at_table(id) {
            self.lobby.set(client, doing, self.now.instant);
        }
        self.lobby_changed();
        Some(table)
    }

    /// A finished game stays while someone reads its result, or it counts in the standings.
    pub(super) fn clear_finished_tables(&mut self) {
        let mut occupied: BTreeSet<TableId> =
            self.lobby.members().filter_map(|(_, member)| member.doing.table()).collect();
        occupied.extend(self.featured.map(|featured| featured.table));
        let tournament = self.arena.as_ref().map(|arena| arena.tournament.schedule);
        self.tables.retain(|id, table| {
            let counts = tournament.is_some_and(|tournament| table.belongs_to(&tournament));
            !table.is_over() || table.saving.is_some() || occupied.contains(id) || counts
        });
    }

    pub(super) fn tell_people(&mut self, setup: &Setup, error: &Error) {
        for name in setup.people() {
            self.tell(name, narrate::capitalised(error));
        }
    }
}
