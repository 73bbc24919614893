//! Who is here, and who wants to play whom. It does no I/O and reads no clock.

use std::time::Instant;

use crate::{
    play::{PlayerName, Variant},
    store::GameId,
};

/// Numbers each connection.
pub(crate) type Connection = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doing {
    /// In the lobby, and so free to be seated.
    Waiting,
    /// On some other screen.
    Browsing,
    /// Matched, while the game is first saved.
    Starting,
    Playing(GameId),
    /// Someone else's game, or their own that has ended.
    Watching(GameId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    /// Or to whoever next wants the same game. They need not be here yet.
    pub(crate) to: Option<PlayerName>,
    pub(crate) variant: Variant,
}

#[derive(Clone, Debug)]
pub(crate) struct Person {
    pub(crate) name: PlayerName,
    pub(super) connection: Connection,
    pub(crate) doing: Doing,
    /// When they began doing that.
    pub(super) since: Instant,
    pub(crate) offer: Option<Offer>,
    /// Whether they would rather not be paired in a tournament.
    pub(crate) sits_out: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Match {
    pub(super) variant: Variant,
    pub(super) people: [PlayerName; 2],
}

/// People are kept in the order of their offers.
#[derive(Debug, Default)]
pub(super) struct Lobby(Vec<Person>);

impl Doing {
    pub(crate) const fn table(self) -> Option<GameId> {
        match self {
            Self::Playing(id) | Self::Watching(id) => Some(id),
            _ => None,
        }
    }

    pub(super) const fn is_seated(self) -> bool {
        matches!(self, Self::Starting | Self::Playing(_))
    }
}

impl Person {
    /// Whether their offer is one that `name` could take up.
    pub(crate) fn invites(&self, name: &PlayerName) -> bool {
        self.name != *name
            && self
                .offer
                .as_ref()
                .is_some_and(|offer| offer.to.as_ref().is_none_or(|to| to == name))
    }

    fn would_play(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.offer, &other.offer) else { return false };
        let is_same_game =
            (own.variant.kind, own.variant.rules) == (theirs.variant.kind, theirs.variant.rules);
        self.doing == Doing::Waiting
            && self.invites(&other.name)
            && (own.to.is_some() || is_same_game)
    }
}

impl Lobby {
    pub(super) fn people(&self) -> &[Person] {
        &self.0
    }

    pub(super) fn named(&self, name: &PlayerName) -> Option<&Person> {
        self.0.iter().find(|person| person.name == *name)
    }

    pub(super) fn on(&self, connection: Connection) -> Option<&Person> {
        self.0.iter().find(|person| person.connection == connection)
    }

    /// A name has one connection and a connection one name, so this replaces any other.
    pub(super) fn arrive(&mut self, name: PlayerName, connection: Connection, now: Instant) {
        self.0.retain(|person| person.name != name && person.connection != connection);
        self.0.push(Person {
            name,
            connection,
            doing: Doing::Browsing,
            since: now,
            offer: None,
            sits_out: false,
        });
    }

    pub(super) fn depart(&mut self, connection: Connection) -> Option<Person> {
        Some(self.0.remove(self.0.iter().position(|person| person.connection == connection)?))
    }

    /// ActiveGame down withdraws an offer.
    pub(super) fn set(&mut self, name: &PlayerName, doing: Doing, now: Instant) {
        if let Some(person) =
            self.0.iter_mut().find(|person| person.name == *name && person.doing != doing)
        {
            (person.doing, person.since) = (doing, now);
            person.offer.take_if(|_| doing.is_seated());
        }
    }

    pub(super) fn sit_out(&mut self, name: &PlayerName, sits_out: bool) {
        self.0
            .iter_mut()
            .filter(|person| person.name == *name)
            .for_each(|person| person.sits_out = sits_out);
    }

    pub(super) fn offer(&mut self, name: &PlayerName, offer: Option<Offer>) {
        if let Some(place) =
            self.0.iter().position(|person| person.name == *name && !person.doing.is_seated())
        {
            let person = self.0.remove(place);
            self.0.push(Person { offer, ..person });
        }
    }

    /// Two whose offers meet, who are then starting. The earlier offer picks the game.
    pub(super) fn take_match(&mut self, now: Instant) -> Option<Match> {
        let offering: Vec<&Person> =
            self.0.iter().filter(|person| person.offer.is_some()).collect();
        let found = offering.iter().find_map(|first| {
            let second =
                offering.iter().find(|other| first.would_play(other) && other.would_play(first))?;
            Some(Match {
                variant: first.offer.as_ref()?.variant,
                people: [first.name.clone(), second.name.clone()],
            })
        })?;
        found.people.iter().for_each(|name| self.set(name, Doing::Starting, now));
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::play::testing::{VARIANTS, name, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn only_willing_free_people_are_matched_and_none_is_left_waiting(
            steps in prop::collection::vec((0..7_u8, 0..5_u8, 0..7_u8, 0..3_usize), 0..80),
        ) {
            let (mut lobby, now, called) =
                (Lobby::default(), Instant::now(), |n: u8| name(&format!("P{n}")));
            for (action, who, other, game) in steps {
                match action {
                    0 => lobby.arrive(called(who), other.into(), now),
                    1 => drop(lobby.depart(other.into())),
                    2 | 3 => lobby.set(&called(who), Doing::Waiting, now),
                    4 => lobby.set(&called(who), Doing::Browsing, now),
                    _ => lobby.offer(
                        &called(who),
                        Some(Offer {
                            to: (other < 5).then(|| called(other)),
                            variant: VARIANTS[game],
                        }),
                    ),
                }
                let before = Lobby(lobby.0.clone());
                while let Some(Match { variant, people: [a, b] }) = lobby.take_match(now) {
                    for (own, other) in [(&a, &b), (&b, &a)] {
                        let (was, is) = (before.named(own).unwrap(), lobby.named(own).unwrap());
                        let offer = was.offer.clone().unwrap();
                        prop_assert!(own != other && was.doing == Doing::Waiting);
                        let is_open = offer.to.is_none() && offer.variant == variant;
                        prop_assert!(offer.to.as_ref() == Some(other) || is_open);
                        prop_assert!(is.doing == Doing::Starting && is.offer.is_none());
                    }
                }
                for (index, a) in lobby.0.iter().enumerate() {
                    for b in &lobby.0[..index] {
                        prop_assert!(a.name != b.name && a.connection != b.connection);
                        let both_wait = a.doing == Doing::Waiting && b.doing == Doing::Waiting;
                        let is_open = a.offer.as_ref().is_some_and(|offer| offer.to.is_none());
                        prop_assert!(!(both_wait && is_open && a.offer == b.offer));
                    }
                }
            }
        }
    }
}
