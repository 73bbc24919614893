//! What someone on a server may do. The host's own screen is a visitor too.

use std::sync::Arc;

use super::{
    Connection, Proof, Role, Service,
    room::{Guesser, MemberRequest, Offer, Request, RoomView},
};
use crate::{
    data::{Error, GameId, Password, Settings},
    play::{Activity, GameKind, Level, PlayerName, Reader, Renames},
    rules::{BoardSize, Rules, chain::Rounds},
    store::{Account, Device},
};

/// Where a guest comes from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) address: String,
    pub(crate) device: Device,
    /// The name before the @, for a guest who comes by SSH.
    pub(crate) login: Option<String>,
}

#[cfg(test)]
impl Origin {
    pub(crate) fn of_browser(token: &str) -> Self {
        Self { address: String::new(), device: Device::Browser(token.to_owned()), login: None }
    }
}

#[derive(Debug)]
pub(super) struct Visitor {
    pub(super) connection: Connection,
    pub(super) role: Role,
    pub(super) origin: Origin,
}

/// What a guest asked for on connecting, in place of the lobby.
#[derive(Clone, Debug)]
pub(crate) enum GuestCommand {
    /// What is not given comes from their settings.
    Play {
        game: GameKind,
        rules: Option<Rules>,
        size: Option<BoardSize>,
        rounds: Option<Rounds>,
        level: Option<Level>,
        against: Option<PlayerName>,
    },
    Resume,
}

impl Service {
    pub(crate) fn role(&self) -> Role {
        self.visitor.as_ref().map_or(Role::Alone, |visitor| visitor.role)
    }

    pub(crate) fn reader(&self) -> Reader {
        self.role().reader(&self.view())
    }

    /// Fails for a guest.
    pub(super) fn as_owner(&self) -> Result<(), Error> {
        if self.role() == Role::Guest { Err(Error::Forbidden) } else { Ok(()) }
    }

    pub(super) fn visitor(&self) -> Result<&Visitor, Error> {
        self.visitor.as_ref().ok_or_else(|| Error::Refused("there is no server".to_owned()))
    }

    /// Whether a visitor may have an account: by a key that has been used with its password, or
    /// else by the password, which waits for its turn.
    pub(super) fn visitor_opens(
        &self,
        account: &Account,
        password: Option<&Password>,
    ) -> Result<bool, Error> {
        let Visitor { connection, origin, .. } = self.visitor()?;
        if !account.is_protected() {
            return Ok(true);
        }
        if let Device::Key(key) = &origin.device
            && self.store.knows_key(account, key)?
        {
            return Ok(true);
        }
        if password.is_none() {
            return Ok(false);
        }
        let name = account.name();
        let address = origin.address.clone();
        let guesser = Guesser::Password { address, name_key: name.key().to_owned() };
        connection.request(Request::TurnToGuess(guesser))?;
        let is_right = connection.room.hash_in_turn(|| account.opens_with(password));
        connection.report_guess(is_right);
        if is_right {
            self.remember_key(account);
        } else {
            connection.room.log(format!("wrong password for {name} from {}", origin.address));
        }
        Ok(is_right)
    }

    fn remember_key(&self, account: &Account) {
        if let Some(Device::Key(key)) = self.visitor.as_ref().map(|visitor| &visitor.origin.device)
        {
            // If this fails, the password still works.
            let _ = self.store.remember_key(account, key);
        }
    }

    /// The room's latest view, which it has pushed. Reading it asks the room nothing.
    pub(crate) fn view(&self) -> Arc<RoomView> {
        self.visitor.as_ref().map(|visitor| visitor.connection.view()).unwrap_or_default()
    }

    /// Has the room send a fresh view, with its clocks as they stand now.
    pub(crate) fn look(&self) -> Result<Arc<RoomView>, Error> {
        self.visitor()?.connection.request(Request::Look)?;
        Ok(self.view())
    }

    /// What stands in for each name that the host has removed. Off a server there are none.
    pub(super) fn masks(&self) -> Arc<Renames> {
        Arc::clone(&self.view().masks)
    }

    /// The sign-in of whoever has joined, for as long as this connection holds the name.
    pub(crate) fn own_proof(&self) -> Result<Proof, Error> {
        let account = self.view().account.clone();
        account.map(Proof::of).ok_or_else(|| Error::Refused("join under a name first".to_owned()))
    }

    /// Asks the room for something, as someone who has joined.
    pub(crate) fn ask(&self, request: MemberRequest) -> Result<(), Error> {
        self.visitor()?.connection.request(Request::Member(request))
    }

    /// The room makes the change, so that it does not take it for someone else's.
    pub(super) fn set_own_password(&self, new: Option<&Password>) -> Result<(), Error> {
        let room = &self.visitor()?.connection.room;
        let hash = room.hash_in_turn(|| new.map(Password::hash).transpose())?;
        self.ask(MemberRequest::SetPassword(hash))?;
        self.remember_key(self.own_proof()?.account()?);
        Ok(())
    }

    /// Has this person's seat remember what they are doing. Off a server it does nothing.
    pub(crate) fn bookmark(&self, activity: Activity) {
        // This fails only for someone who has no seat.
        let _ = self.ask(MemberRequest::Bookmark(activity));
    }

    /// Goes back to a game of one's own, or watches another.
    pub(crate) fn visit_table(&self, id: GameId) -> Result<(), Error> {
        self.ask(MemberRequest::Visit(id)).map_err(|error| self.explain_missing_game(error))
    }

    /// Says why the room does not have a game. Any other error is returned as it is.
    pub(super) fn explain_missing_game(&self, error: Error) -> Error {
        let Error::NoSuchGame(id) = error else { return error };
        match self.store.load_game(id) {
            Ok(stored) if stored.session.is_over() => Error::Finished(id),
            Ok(_) => Error::Refused(format!("game {id} is not being played on this server")),
            Err(Error::NoSuchGame(_)) => Error::Refused(format!("there is no game {id}")),
            Err(error) => error,
        }
    }

    /// A command ends with the guest seated, or waiting for the person they named. Naming someone
    /// with whom that game is unfinished goes back to it.
    pub(crate) fn run_command(
        &self,
        command: GuestCommand,
        settings: &Settings,
    ) -> Result<(), Error> {
        let view = self.look()?;
        let GuestCommand::Play { game, rules, size, rounds, level, against } = command else {
            // A seat comes back to the game that it was playing, even if that has ended since.
            if view.table.as_ref().is_some_and(|table| table.seat.is_some()) {
                return Ok(());
            }
            let none = || Error::Refused("there is no unfinished game to resume".to_owned());
            return self.visit_table(view.own_games().next().ok_or_else(none)?.id);
        };
        if let Some(table) = &view.table {
            self.leave_table(table.id)?;
        }
        let variant = settings.variant(game, rules).playable().with(size, rounds);
        let Some(other) = against else {
            return self.ask(MemberRequest::PlayComputer(variant, level.unwrap_or(settings.level)));
        };
        let other = self.as_listed(&other)?;
        let unfinished = view
            .own_games()
            .find(|own| own.setup.variant.kind == game && own.setup.side_of(&other).is_some());
        if let Some(unfinished) = unfinished {
            return self.visit_table(unfinished.id);
        }
        self.ask(MemberRequest::Offer(Some(Offer { to: Some(other), variant })))?;
        self.ask(MemberRequest::BeInLobby(true))
    }
}
