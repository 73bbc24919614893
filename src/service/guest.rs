//! What someone on a server may do. The host's own screen is a visitor too.

use std::{
    sync::{Arc, Mutex},
    thread,
    time::Instant,
};

use super::{
    Error, Proof, Service, lock,
    room::{Connection, Doing, Move, Offer, Overview, Room, TableView},
};
use crate::{
    play::{GameKind, Level, PlayerName, Seat, Setup, Variant},
    rules::{BoardSize, Rules},
    store::{Account, GameId, Password, Settings},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// There is no server.
    #[default]
    Alone,
    Host,
    Guest,
}

/// Where a guest comes from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub(crate) address: String,
    /// The fingerprint of an SSH key that they have shown to be theirs.
    pub(crate) key: Option<String>,
}

#[derive(Debug)]
pub(super) struct Visitor {
    pub(super) room: Arc<Room>,
    pub(super) connection: Connection,
    pub(super) role: Role,
    pub(super) origin: Origin,
    pub(super) proof: Mutex<Option<Proof>>,
}

/// What a guest asked for on the ssh command line.
#[derive(Clone, Debug)]
pub(crate) enum GuestCommand {
    /// What is not given comes from their settings.
    Play {
        game: GameKind,
        rules: Option<Rules>,
        size: Option<BoardSize>,
        level: Option<Level>,
        against: Option<PlayerName>,
    },
    Resume,
}

#[derive(Debug)]
pub(crate) struct Welcome {
    pub(crate) name: PlayerName,
    pub(crate) settings: Settings,
    /// Whether they have no password, and have never been offered one.
    pub(crate) is_newcomer: bool,
}

impl Visitor {
    /// By a key that has been used with the password, or else by the password.
    pub(super) fn opens(
        &self,
        account: &Account,
        password: Option<&Password>,
    ) -> Result<bool, Error> {
        let (room, key) = (&self.room, self.origin.key.as_deref());
        if !account.is_protected()
            || key.map_or(Ok(false), |key| room.store.knows_key(account, key))?
        {
            return Ok(true);
        } else if password.is_none() {
            return Ok(false);
        }
        let guesser = format!("{} {}", self.origin.address, account.name().key());
        let wait = lock(&room.passwords).wait(&guesser, Instant::now());
        thread::sleep(wait);
        let is_right = self.hashing(|| account.opens_with(password));
        if is_right {
            self.remember_key(account);
        } else {
            lock(&room.passwords).note_wrong(&guesser, Instant::now());
            room.log(format!("wrong password for {} from {}", account.name(), self.origin.address));
        }
        Ok(is_right)
    }

    pub(super) fn hashing<T>(&self, hash: impl FnOnce() -> T) -> T {
        let _one_at_a_time = lock(&self.room.hashing);
        hash()
    }

    pub(super) fn remember_key(&self, account: &Account) {
        let _the_password_still_works =
            self.origin.key.as_ref().map(|key| self.room.store.remember_key(account, key));
    }
}

impl Service {
    pub(crate) fn role(&self) -> Role {
        self.visitor.as_ref().map_or(Role::Alone, |visitor| visitor.role)
    }

    /// Fails for a guest.
    pub(super) fn as_owner(&self) -> Result<(), Error> {
        if self.role() == Role::Guest { Err(Error::Forbidden) } else { Ok(()) }
    }

    pub(super) fn visitor(&self) -> Result<&Visitor, Error> {
        self.visitor.as_ref().ok_or_else(|| Error::Refused("there is no server".to_owned()))
    }

    /// The sign-in of whoever has joined, for as long as this connection holds the name.
    pub(crate) fn own_proof(&self) -> Result<Proof, Error> {
        let visitor = self.visitor()?;
        let proof =
            lock(&visitor.proof).clone().filter(|_| visitor.room.has_joined(visitor.connection));
        proof.ok_or_else(|| Error::Refused("join under a name first".to_owned()))
    }

    fn member(&self) -> Result<(&Room, PlayerName), Error> {
        Ok((&self.visitor()?.room, self.own_proof()?.name().clone()))
    }

    /// Takes a name for this connection, and puts it on the list if it is not there.
    pub(crate) fn join(&self, proof: Proof) -> Result<Welcome, Error> {
        let (visitor, account, name) = (self.visitor()?, proof.account()?, proof.name().clone());
        let stored = self.store.guest_settings(account)?;
        let is_newcomer =
            visitor.role == Role::Guest && !account.is_protected() && stored.player.is_none();
        visitor.room.arrive(visitor.connection, &name, account.is_protected())?;
        match (!account.is_listed()).then(|| self.store.add_player(&name, None)) {
            None | Some(Ok(_) | Err(Error::AlreadyListed(_))) => {
                *lock(&visitor.proof) = Some(proof)
            }
            Some(Err(error)) => return self.part().and(Err(error)),
        }
        let settings = if visitor.role == Role::Guest { stored } else { self.settings().0 };
        Ok(Welcome { name, settings, is_newcomer })
    }

    /// Gives the name up. Any game waits.
    pub(crate) fn part(&self) -> Result<(), Error> {
        self.visitor().map(|visitor| visitor.room.depart(visitor.connection))
    }

    pub(crate) fn overview(&self) -> Result<Overview, Error> {
        self.visitor().map(|visitor| visitor.room.overview(visitor.connection))
    }

    /// Says whether this person is in the lobby, and so free to be seated.
    pub(crate) fn be_in_lobby(&self, is_there: bool) -> Result<(), Error> {
        self.member().map(|(room, name)| {
            room.go(&name, if is_there { Doing::Waiting } else { Doing::Browsing })
        })
    }

    /// Makes an offer, or withdraws one. To answer an offer with one's own is to accept it.
    pub(crate) fn offer(&self, offer: Option<Offer>) -> Result<(), Error> {
        let (room, name) = self.member()?;
        if let Some(offer) = &offer {
            offer.variant.start()?;
            if offer.to.as_ref() == Some(&name) {
                return Err(Error::BothSeats(name.to_string()));
            }
        }
        room.offer(&name, offer);
        Ok(())
    }

    pub(crate) fn decline(&self, challenger: &PlayerName) -> Result<(), Error> {
        self.member().map(|(room, name)| room.decline(&name, challenger))
    }

    pub(crate) fn sit_out(&self, sits_out: bool) -> Result<(), Error> {
        self.member().map(|(room, name)| room.sit_out(&name, sits_out))
    }

    pub(crate) fn play_computer(&self, variant: Variant, level: Level) -> Result<(), Error> {
        let (room, name) = self.member()?;
        room.play_computer(Setup::new(variant, name, Seat::Computer(level)))
    }

    /// Goes back to a game of one's own, or watches another.
    pub(crate) fn visit_table(&self, id: GameId) -> Result<(), Error> {
        self.member().and_then(|(room, name)| room.visit_table(&name, id))
    }

    pub(crate) fn stand_up(&self) -> Result<(), Error> {
        self.member().map(|(room, name)| room.stand_up(&name))
    }

    pub(crate) fn table(&self) -> Option<TableView> {
        self.visitor.as_ref().and_then(|visitor| visitor.room.table(visitor.connection))
    }

    pub(crate) fn act(&self, table: GameId, wanted: Move) -> Result<(), Error> {
        self.visitor()?.room.act(self.own_proof()?.account()?, table, wanted)
    }

    /// Asks for the same game against the same opponent.
    pub(crate) fn ask_for_rematch(&self, setup: &Setup) -> Result<(), Error> {
        let (_, name) = self.member()?;
        match setup.people().find(|other| **other != name) {
            Some(other) => {
                self.offer(Some(Offer { to: Some(other.clone()), variant: setup.variant }))
            }
            None => self.play_computer(setup.variant, setup.computer_level().unwrap_or_default()),
        }
    }

    /// It ends with the guest seated, or waiting for the person they named. Naming someone with
    /// whom that game is unfinished goes back to it.
    pub(crate) fn run_command(
        &self,
        command: GuestCommand,
        settings: &Settings,
    ) -> Result<(), Error> {
        let mut own = self.overview()?.games.into_iter().filter(|game| game.is_own);
        let GuestCommand::Play { game, rules, size, level, against } = command else {
            let latest = own.next().ok_or_else(|| {
                Error::Refused("there is no unfinished game to resume".to_owned())
            })?;
            return self.visit_table(latest.id);
        };
        self.stand_up()?;
        let usual = settings.variant(game, rules);
        let variant = size.map_or(usual.playable(), |size| Variant { size, ..usual });
        let Some(other) = against else {
            return self.play_computer(variant, level.unwrap_or(settings.level));
        };
        match own.find(|own| own.setup.variant.kind == game && own.setup.side_of(&other).is_some())
        {
            Some(unfinished) => self.visit_table(unfinished.id),
            None => self
                .offer(Some(Offer { to: Some(other), variant }))
                .and_then(|()| self.be_in_lobby(true)),
        }
    }
}
