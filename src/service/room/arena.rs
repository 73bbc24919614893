//! Running a tournament: pairing people as they come free, and keeping the turn clocks.

use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::{
    Doing, Room,
    pairing::{self, Candidate},
};
use crate::{
    play::{PlayerName, Seat, Setup, Variant},
    service::Error,
    store::GameId,
};

impl Room {
    pub(super) fn take_up_tournament(&self) -> Result<(), Error> {
        let latest = self.store.tournaments()?.into_iter().next();
        let mut state = self.state();
        state.tournament = latest.filter(|tournament| !tournament.is_over(Timestamp::now()));
        state.is_running = state.tournament.is_some();
        Ok(())
    }

    pub(in crate::service) fn start_tournament(
        &self,
        variant: Variant,
        length: Duration,
    ) -> Result<(), Error> {
        if self.state().is_running {
            return Err(Error::Refused("a tournament is still in progress".to_owned()));
        }
        variant.start()?;
        let now = Timestamp::now();
        let tournament =
            self.store.add_tournament(variant, now, now.checked_add(length).unwrap_or(now))?;
        let news = format!("tournament {} began: {}", tournament.id, variant.describe());
        self.change(|state| {
            (state.tournament, state.is_running) = (Some(tournament), true);
            let elsewhere =
                state.lobby.people().iter().filter(|person| person.doing != Doing::Waiting);
            elsewhere.for_each(|person| {
                state.tell(&person.name, "A tournament has begun. Go to the lobby to take part.")
            });
        });
        self.log(news);
        Ok(())
    }

    /// No more games begin.
    pub(in crate::service) fn end_tournament(&self) -> Result<(), Error> {
        let (id, now) =
            (self.state().tournament.as_ref().map(|tournament| tournament.id), Timestamp::now());
        self.store.end_tournament(
            id.ok_or_else(|| Error::Refused("there is no tournament".to_owned()))?,
            now,
        )?;
        self.change(|state| {
            state
                .tournament
                .iter_mut()
                .for_each(|tournament| tournament.ends = tournament.ends.min(now))
        });
        Ok(())
    }

    pub(super) fn run_arena(&self) {
        let (now, mut state) = (Instant::now(), self.state());
        let Some(tournament) = state.tournament.as_ref().filter(|_| state.is_running) else {
            return;
        };
        let (id, variant) = (tournament.id, tournament.variant);
        if tournament.is_over(Timestamp::now()) {
            let winners = tournament.leaders();
            (state.is_running, state.has_news) = (false, true);
            let winners = if winners.is_empty() { "nobody" } else { &winners };
            let news = format!("The tournament is over, and was won by {winners}.");
            state.lobby.people().iter().for_each(|person| state.tell(&person.name, &news));
            return self.log(format!("tournament {id} ended: won by {winners}"));
        }
        // Someone who has walked out of a game gets no other until it is over.
        let has_game = |name: &PlayerName| {
            state.unfinished_of(name).any(|(_, table)| table.served.tournament.is_some())
        };
        let entered = state
            .lobby
            .people()
            .iter()
            .filter(|person| !person.sits_out && Timestamp::now() < tournament.ends);
        let candidates = entered.map(|person| {
            let is_free = person.doing == Doing::Waiting && !has_game(&person.name);
            Candidate {
                name: &person.name,
                waited: is_free.then(|| now.saturating_duration_since(person.since)),
            }
        });
        let pairs = pairing::pair(
            &candidates.collect::<Vec<_>>(),
            &tournament.bouts,
            self.rules.repeat_after,
        );
        pairs.iter().flatten().for_each(|name| state.lobby.set(name, Doing::Starting, now));
        let overdue = state
            .tables
            .iter()
            .filter(|(_, table)| table.deadline.is_some_and(|deadline| deadline <= now));
        let overdue: Vec<GameId> = overdue.map(|(&id, _)| id).collect();
        drop(state);

        let opened = pairs.into_iter().map(|[first, second]| {
            self.open_table(Setup::new(variant, first, Seat::Person(second)), Some(id))
        });
        let failures: Vec<Error> = opened
            .chain(overdue.into_iter().map(|id| self.move_for_absentee(id)))
            .filter_map(Result::err)
            .collect();
        if let Some(error) = failures.first() {
            self.warn_host(&error.to_string());
            // A disk that has just failed is not tried again at once.
            std::thread::sleep(Duration::from_secs(1));
        }
    }
}
