//! The games that a server holds. It owns their dice, and shows a step only once it is saved.

use std::{
    sync::{Arc, Mutex},
    time::Instant,
};

use super::{Doing, Room, State, lobby::Match};
use crate::{
    play::{Level, PlayerName, Seat, Seed, Session, Setup, narrate, tournament::Bout},
    rules::{BySide, Input, Side},
    service::{Error, lock},
    store::{Account, GameId, Place, Served, Stored},
};

/// For each person.
const MOST_UNFINISHED: usize = 10;
/// In a row. The last of them gives the game up.
const MOST_MISSED: u8 = 3;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) session: Session,
    place: Place,
    pub(super) served: Served,
    /// Whether nobody has moved yet.
    pub(super) is_fresh: bool,
    /// Who walked away on purpose, and so is not brought back on joining.
    left: BySide<bool>,
    /// When a tournament moves for whoever is awaited.
    pub(super) deadline: Option<Instant>,
    missed: BySide<u8>,
    /// Held while a move is saved, so that moves are made one at a time.
    turn: Arc<Mutex<()>>,
}

/// What a rematch takes from the game before it.
#[derive(Clone, Debug)]
pub(super) struct Sequel {
    game: GameId,
    side: Side,
    wins: u32,
    losses: u32,
    has_two_people: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Move {
    /// Each says how many steps it comes after, so that a repeated key does nothing.
    Roll(usize),
    Choose(usize, Input),
    Hint,
    GiveUp,
}

impl Table {
    fn new(Stored { place, session }: Stored, served: Served, deadline: Instant) -> Self {
        let deadline = served.tournament.map(|_| deadline);
        Self {
            session,
            place,
            served,
            is_fresh: false,
            left: BySide::default(),
            deadline,
            missed: BySide::default(),
            turn: Arc::default(),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.session.game().winner().is_some()
    }

    /// With this game, if it is over.
    pub(super) fn series(&self) -> BySide<u32> {
        BySide::from_fn(|side| {
            self.served.series[side] + u32::from(self.session.game().winner() == Some(side))
        })
    }
}

/// Takes every step that waits for nobody.
fn run_on(session: &mut Session) {
    while session.awaited().is_none() && session.advance() {}
}

/// False if the move comes too late to mean anything.
fn apply(session: &mut Session, side: Side, wanted: Move) -> Result<bool, Error> {
    match wanted {
        _ if session.game().winner().is_some() => return Ok(false),
        Move::Roll(after) | Move::Choose(after, _) if after != session.history().len() => {
            return Ok(false);
        }
        Move::Roll(_) if session.awaited() == Some(side) && session.advance() => {}
        Move::Roll(_) => return Err(Error::Refused("it is not your roll".to_owned())),
        Move::Choose(_, choice) => session.submit(side, choice)?,
        Move::Hint if session.setup().has_two_people() => {
            return Err(Error::Refused("there are no hints between people".to_owned()));
        }
        Move::Hint => session.mark_hinted(),
        Move::GiveUp => session.submit(side, Input::GiveUp(side))?,
    }
    run_on(session);
    Ok(true)
}

impl Room {
    pub(super) fn take_up_tables(&self) -> Result<(), Error> {
        let deadline = Instant::now() + self.rules.grace + self.rules.turn_clock;
        for (id, served) in self.store.unfinished_served()? {
            match self.store.load_game(id) {
                Ok(mut stored) => {
                    // A local copy may have left it where no person is awaited.
                    run_on(&mut stored.session);
                    self.store.save_game(Some(stored.place), &stored.session, &[])?;
                    self.state().tables.insert(id, Table::new(stored, served, deadline));
                }
                Err(error) => self.log(format!("warning: {error}")),
            }
        }
        Ok(())
    }

    pub(super) fn seat_matches(&self) {
        let next = || self.state().lobby.take_match(Instant::now());
        while let Some(Match { variant, people: [first, second] }) = next() {
            let _both_are_told =
                self.open_table(Setup::new(variant, first, Seat::Person(second)), None);
        }
    }

    pub(in crate::service) fn play_computer(&self, setup: Setup) -> Result<(), Error> {
        let mut state = self.state();
        if setup
            .people()
            .any(|name| state.lobby.named(name).is_none_or(|person| person.doing.is_seated()))
        {
            return Ok(());
        }
        setup.people().for_each(|name| state.lobby.set(name, Doing::Starting, Instant::now()));
        drop(state);
        self.open_table(setup, None)
    }

    /// Seats people who are starting, or else frees them and tells them why.
    pub(super) fn open_table(&self, setup: Setup, tournament: Option<i64>) -> Result<(), Error> {
        let (setup, series) = match tournament {
            Some(_) => (setup, BySide::default()),
            None => self.state().sequel(setup),
        };
        let (served, now) = (Served { tournament, series }, Instant::now());
        let stored = self.save_new(&setup, served).inspect_err(|error| {
            self.change(|state| {
                for name in setup.people() {
                    state.lobby.set(name, Doing::Waiting, now);
                    setup.has_two_people().then(|| state.tell(name, &narrate::capitalised(error)));
                }
            });
        })?;
        let id = stored.place.id;
        self.change(|state| {
            state.tables.insert(
                id,
                Table { is_fresh: true, ..Table::new(stored, served, now + self.rules.turn_clock) },
            );
            if let (Some(_), Some(arena), [Some(first), Some(second)]) =
                (tournament, &mut state.tournament, Side::BOTH.map(|side| setup.person(side)))
            {
                arena.bouts.push(Bout {
                    game: id,
                    people: BySide([first.clone(), second.clone()]),
                    winner: None,
                });
            }
            setup.people().for_each(|name| state.sit(name, id));
        });
        self.log(format!(
            "game {id} began: {}, {}",
            setup.variant.describe(),
            setup.names().0.join(" v ")
        ));
        Ok(())
    }

    fn save_new(&self, setup: &Setup, served: Served) -> Result<Stored, Error> {
        let is_hoarding =
            |name: &&PlayerName| self.state().unfinished_of(name).count() >= MOST_UNFINISHED;
        if let Some(name) = setup.people().find(is_hoarding).filter(|_| served.tournament.is_none())
        {
            return Err(Error::Refused(format!(
                "{name} has {MOST_UNFINISHED} unfinished games, and must finish one first"
            )));
        }
        let mut session = Session::new(setup.clone(), Seed::given_or_fresh(None))?;
        run_on(&mut session);
        let crate::store::SavedGame { place, .. } = self.store.save_game(None, &session, &[])?;
        self.store.mark_served(place.id, served).map(|()| Stored { place, session })
    }

    /// Back to a game of their own, or else as a watcher.
    pub(in crate::service) fn visit_table(
        &self,
        name: &PlayerName,
        id: GameId,
    ) -> Result<(), Error> {
        self.change(|state| {
            let table = state.tables.get(&id).ok_or(Error::Finished(id))?;
            match table.session.setup().side_of(name) {
                _ if state.lobby.named(name).is_some_and(|person| person.doing.is_seated()) => {}
                Some(_) if !table.is_over() => state.sit(name, id),
                _ => state.lobby.set(name, Doing::Watching(id), Instant::now()),
            }
            Ok(())
        })
    }

    /// The game is kept. In a tournament its clock runs on.
    pub(in crate::service) fn stand_up(&self, name: &PlayerName) {
        self.change(|state| {
            let Some(id) = state.lobby.named(name).and_then(|person| person.doing.table()) else {
                return;
            };
            if let Some(table) = state.tables.get_mut(&id)
                && let Some(side) = table.session.setup().side_of(name)
            {
                table.left[side] = table.served.tournament.is_none();
            }
            state.lobby.set(name, Doing::Browsing, Instant::now());
            state.wake_table(id);
        });
    }

    /// A move acts only for the mover's own seat.
    pub(in crate::service) fn act(
        &self,
        account: &Account,
        id: GameId,
        wanted: Move,
    ) -> Result<(), Error> {
        let side = self
            .state()
            .tables
            .get(&id)
            .and_then(|table| table.session.setup().side_of(account.name()));
        let side =
            side.ok_or_else(|| Error::Refused("you have no seat in that game".to_owned()))?;
        self.play(id, std::slice::from_ref(account), |table| {
            table.missed[side] = 0;
            Some((side, wanted))
        })
    }

    /// Moves for someone whose turn clock has run out, as the easy level would.
    pub(super) fn move_for_absentee(&self, id: GameId) -> Result<(), Error> {
        let mut absentee = None;
        self.play(id, &[], |table| {
            table.deadline.filter(|deadline| *deadline <= Instant::now())?;
            table.deadline = Some(Instant::now() + self.rules.turn_clock);
            let (side, after) = (table.session.awaited()?, table.session.history().len());
            table.missed[side] += 1;
            absentee = table.session.setup().person(side).cloned().zip(Some(table.missed[side]));
            let choice = table
                .session
                .decider()
                .and_then(|side| Level::Easy.choose(table.session.game(), side));
            let wanted = choice.map_or(Move::Roll(after), |choice| Move::Choose(after, choice));
            Some((side, if table.missed[side] >= MOST_MISSED { Move::GiveUp } else { wanted }))
        })?;
        if let Some((name, missed)) = absentee {
            let news = format!(
                "Your time ran out: miss {missed} of the {MOST_MISSED} that give the game up."
            );
            self.state().tell(&name, &news);
        }
        Ok(())
    }

    /// A move that cannot be saved is not made.
    fn play(
        &self,
        id: GameId,
        accounts: &[Account],
        decide: impl FnOnce(&mut Table) -> Option<(Side, Move)>,
    ) -> Result<(), Error> {
        let Some(turn) = self.state().tables.get(&id).map(|table| Arc::clone(&table.turn)) else {
            return Ok(());
        };
        let _turn = lock(&turn);
        let taken = self.state().tables.get_mut(&id).and_then(|table| {
            Some((decide(table)?, table.session.clone(), table.place, table.served))
        });
        let Some(((side, wanted), mut session, old_place, served)) = taken else { return Ok(()) };
        if !apply(&mut session, side, wanted)? {
            return Ok(());
        }
        let crate::store::SavedGame { place, .. } =
            self.store.save_game(Some(old_place), &session, accounts).inspect_err(|error| {
                if let Error::Superseded = error {
                    self.change(|state| state.abandon(id));
                }
            })?;
        if place != old_place {
            // The file was replaced, and any tournament of that number in it is another.
            self.store.mark_served(place.id, Served { tournament: None, ..served })?;
        }
        let winner = session.game().winner();
        let result = winner.map(|side| {
            format!(
                "game {id} ended: {} won, {}",
                session.setup().names()[side],
                narrate::pair(session.game().points())
            )
        });
        let publish = |state: &mut State| {
            if let Some(table) = state.tables.get_mut(&id) {
                let deadline = table
                    .deadline
                    .filter(|_| winner.is_none())
                    .map(|_| Instant::now() + self.rules.turn_clock);
                (table.session, table.place, table.is_fresh, table.deadline) =
                    (session, place, false, deadline);
            }
            winner.into_iter().for_each(|winner| state.finish(id, winner));
            state.wake_table(id);
        };
        match result {
            Some(result) => {
                self.change(publish);
                self.log(result);
            }
            None => publish(&mut self.state()),
        }
        Ok(())
    }
}

impl State {
    pub(super) fn unfinished_of<'a>(
        &'a self,
        name: &'a PlayerName,
    ) -> impl Iterator<Item = (GameId, &'a Table)> {
        let is_theirs = |(_, table): &(GameId, &Table)| {
            !table.is_over() && table.session.setup().side_of(name).is_some()
        };
        self.tables.iter().map(|(&id, table)| (id, table)).filter(is_theirs)
    }

    pub(super) fn table_to_return_to(&self, name: &PlayerName) -> Option<GameId> {
        let was_cut_off = |(_, table): &(GameId, &Table)| {
            table.session.setup().side_of(name).is_some_and(|side| !table.left[side])
        };
        self.unfinished_of(name).filter(was_cut_off).last().map(|(id, _)| id)
    }

    pub(super) fn sit(&mut self, name: &PlayerName, id: GameId) {
        if let Some(table) = self.tables.get_mut(&id)
            && let Some(side) = table.session.setup().side_of(name)
        {
            table.left[side] = false;
        }
        self.lobby.set(name, Doing::Playing(id), Instant::now());
        self.wake_table(id);
    }

    /// If the same players last played each other, the series goes on and people change seats.
    fn sequel(&self, setup: Setup) -> (Setup, BySide<u32>) {
        let last = |side| self.last_tables.get(setup.person(side)?.key());
        match (
            last(Side::First),
            last(Side::Second),
            Side::BOTH.map(|side| setup.person(side).cloned()),
        ) {
            (Some(a), Some(b), [Some(first), Some(second)])
                if a.game == b.game && a.side == Side::First =>
            {
                (Setup::new(setup.variant, second, Seat::Person(first)), BySide([b.wins, a.wins]))
            }
            (Some(a), Some(b), _) if a.game == b.game => (setup, BySide([a.wins, b.wins])),
            (Some(a), _, [_, None]) if !a.has_two_people => (setup, BySide([a.wins, a.losses])),
            _ => (setup, BySide::default()),
        }
    }

    fn finish(&mut self, id: GameId, winner: Side) {
        let Some(table) = self.tables.get(&id) else { return };
        let (setup, series) = (table.session.setup().clone(), table.series());
        self.is_csv_due |= setup.variant.kind.facts().has_leaderboard;
        for (side, name) in Side::BOTH.into_iter().zip(setup.people()) {
            let sequel = Sequel {
                game: id,
                side,
                wins: series[side],
                losses: series[side.other()],
                has_two_people: setup.has_two_people(),
            };
            self.last_tables.insert(name.key().to_owned(), sequel);
            if self.lobby.named(name).is_some_and(|person| person.doing == Doing::Playing(id)) {
                self.lobby.set(name, Doing::Watching(id), Instant::now());
            }
        }
        let bouts = self.tournament.iter_mut().flat_map(|tournament| &mut tournament.bouts);
        bouts.filter(|bout| bout.game == id).for_each(|bout| bout.winner = Some(winner));
    }

    /// For a game that another program has played on or deleted.
    fn abandon(&mut self, id: GameId) {
        self.wake_table(id);
        self.tables.remove(&id);
        self.tournament
            .iter_mut()
            .for_each(|tournament| tournament.bouts.retain(|bout| bout.game != id));
        let present = self.lobby.people().iter().filter(|person| person.doing.table() == Some(id));
        for name in present.map(|person| person.name.clone()).collect::<Vec<_>>() {
            self.lobby.set(&name, Doing::Browsing, Instant::now());
        }
    }

    pub(super) fn clear_finished_tables(&mut self) {
        let people = self.lobby.people();
        self.tables.retain(|&id, table| {
            !table.is_over() || people.iter().any(|person| person.doing.table() == Some(id))
        });
    }
}
