//! What a connection is shown of the room.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::{Connection, Doing, Person, Room, State, tables::Table};
use crate::{
    play::{PlayerName, Session, Setup, Variant, tournament::Entrant},
    rules::{BySide, Side},
    store::{GameId, Standing},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Overview {
    pub(crate) me: Option<Person>,
    /// By name.
    pub(crate) people: Vec<Person>,
    /// One's own unfinished games, then those at which someone is sitting.
    pub(crate) games: Vec<Listing>,
    pub(crate) tournament: Option<Progress>,
    pub(crate) removed: Vec<PlayerName>,
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub(crate) id: GameId,
    pub(crate) setup: Setup,
    pub(crate) is_own: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Progress {
    pub(crate) variant: Variant,
    pub(crate) time_left: Duration,
    pub(crate) games_in_play: usize,
    pub(crate) is_over: bool,
    pub(crate) standings: Vec<Entrant>,
}

#[derive(Clone, Debug)]
pub(crate) struct TableView {
    pub(crate) id: GameId,
    /// It has no seed until it is over.
    pub(crate) session: Session,
    /// `None` for a watcher.
    pub(crate) seat: Option<Side>,
    pub(crate) is_fresh: bool,
    pub(crate) away: BySide<bool>,
    /// The series, with this game if it is over.
    pub(crate) series: BySide<u32>,
    earlier_wins: BySide<u32>,
    pub(crate) is_in_tournament: bool,
    /// What is left of the turn clock.
    pub(crate) clock: Option<Duration>,
    /// The leaderboard, once a game that has one is over.
    pub(crate) standing: Option<Standing>,
}

impl Overview {
    /// The tournament, unless it is over.
    pub(crate) fn running(&self) -> Option<&Progress> {
        self.tournament.as_ref().filter(|tournament| !tournament.is_over)
    }
    /// Those whose offer is to this person by name.
    pub(crate) fn challengers(&self) -> impl Iterator<Item = &Person> {
        let me = self.me.as_ref().map(|me| &me.name);
        self.people.iter().filter(move |person| {
            me.is_some() && person.offer.as_ref().is_some_and(|offer| offer.to.as_ref() == me)
        })
    }
}

impl Person {
    /// What they are doing, as `viewer` should read it.
    pub(crate) fn status(&self, viewer: Option<&PlayerName>) -> String {
        match (self.doing, &self.offer) {
            (_, Some(offer)) if viewer.is_some() && offer.to.as_ref() == viewer => {
                "challenges you".to_owned()
            }
            (Doing::Waiting, Some(offer)) if offer.to.is_none() => {
                format!("wants {}", offer.variant.kind.facts().short_titles[0])
            }
            (Doing::Waiting, _) => "free".to_owned(),
            (Doing::Starting | Doing::Playing(_), _) => "playing".to_owned(),
            (Doing::Watching(_), _) => "watching".to_owned(),
            (Doing::Browsing, _) => "busy".to_owned(),
        }
    }
}

impl Progress {
    /// Such as "4:05 left".
    pub(crate) fn phase(&self) -> String {
        match self.time_left.as_secs() {
            _ if self.is_over => "final standings".to_owned(),
            0 => format!(
                "time is up, with {} to finish",
                crate::play::narrate::count(self.games_in_play, "game")
            ),
            seconds => format!("{}:{:02} left", seconds / 60, seconds % 60),
        }
    }
}

impl TableView {
    /// Who is away, and the series before this game, whose end may not be on screen yet.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let names = self.session.setup().names();
        let away = Side::BOTH
            .into_iter()
            .filter(|&side| self.away[side])
            .map(|side| format!("{} is away", names[side]));
        let series = (self.earlier_wins != BySide::default())
            .then(|| format!("series {}", crate::play::narrate::pair(self.earlier_wins)));
        away.chain(series).collect()
    }
}

impl Room {
    pub(in crate::service) fn overview(&self, connection: Connection) -> Overview {
        let state = self.state();
        let (me, mut people) = (state.lobby.on(connection).cloned(), state.lobby.people().to_vec());
        let live: Vec<GameId> = people
            .iter()
            .filter(|person| person.doing.is_seated())
            .filter_map(|person| person.doing.table())
            .collect();
        let list = |(&id, table): (&GameId, &Table)| {
            let is_own =
                me.as_ref().is_some_and(|me| table.session.setup().side_of(&me.name).is_some());
            (!table.is_over() && (is_own || live.contains(&id))).then(|| Listing {
                id,
                setup: table.session.setup().clone(),
                is_own,
            })
        };
        let mut games: Vec<Listing> = state.tables.iter().rev().filter_map(list).collect();
        let tournament = state.tournament.as_ref().map(|tournament| Progress {
            variant: tournament.variant,
            time_left: Timestamp::now()
                .duration_until(tournament.ends)
                .try_into()
                .unwrap_or_default(),
            games_in_play: tournament.bouts.iter().filter(|bout| bout.winner.is_none()).count(),
            is_over: !state.is_running,
            standings: tournament.standings(),
        });
        // Someone still at a finished game's table is reading its result.
        for person in &mut people {
            if person.doing.table().and_then(|id| state.tables.get(&id)).is_some_and(Table::is_over)
            {
                person.doing = Doing::Browsing;
            }
        }
        let removed = state.removed.clone();
        drop(state);
        games.sort_by_key(|game| !game.is_own);
        people.sort_by(|a, b| a.name.key().cmp(b.name.key()));
        Overview { me, people, games, tournament, removed }
    }

    /// The game that a connection is playing or watching.
    pub(in crate::service) fn table(&self, connection: Connection) -> Option<TableView> {
        let mut view = self.state().table_view(connection)?;
        if view.session.game().winner().is_some() && view.session.kind().facts().has_leaderboard {
            view.standing = self.store.standing(view.session.game().rules(), view.id).ok();
        }
        Some(view)
    }
}

impl State {
    fn table_view(&self, connection: Connection) -> Option<TableView> {
        let person = self.lobby.on(connection)?;
        let id = person.doing.table()?;
        let (table, is_here) = (self.tables.get(&id)?, |name| {
            self.lobby.named(name).is_some_and(|person| person.doing == Doing::Playing(id))
        });
        let setup = table.session.setup();
        Some(TableView {
            id,
            session: table.session.without_dice(),
            seat: setup.side_of(&person.name),
            is_fresh: table.is_fresh,
            away: BySide::from_fn(|side| {
                !table.is_over() && setup.person(side).is_some_and(|name| !is_here(name))
            }),
            series: table.series(),
            earlier_wins: table.served.series,
            is_in_tournament: table.served.tournament.is_some(),
            clock: table
                .deadline
                .map(|deadline| deadline.saturating_duration_since(Instant::now())),
            standing: None,
        })
    }
}
