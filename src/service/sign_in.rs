//! Who may act under a name.

use super::{Role, Service};
use crate::{
    data::{Error, Password},
    play::{GameKind, PlayerName},
    store::Account,
};

/// What the host's screen has in the place of a name, in the line that guests copy.
const PLACEHOLDER: &str = "NAME";
const MOST_SUGGESTIONS: usize = 5;

/// What a sign-in is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A new game. One with a leaderboard is only for those on the list.
    Play(GameKind),
    /// A stored game, which someone who has since left the list may still finish or delete.
    Return,
    /// A change to a listed player.
    Manage,
    /// A server's lobby.
    Join,
}

#[derive(Clone, Debug)]
pub(crate) enum Admission {
    Admitted(Proof),
    Unlisted(PlayerName),
    /// No password was given, or the wrong one was.
    NeedsPassword(PlayerName),
}

/// Evidence of a sign-in. Only [`Service::sign_in`] can make one, and the transaction that acts on
/// it checks it again.
#[derive(Clone, Debug)]
pub(crate) struct Proof {
    name: PlayerName,
    /// The account, or the reason why the list could not be consulted. Nothing is ever stored on a
    /// proof without an account.
    account: Result<Account, String>,
}

impl Proof {
    pub(crate) const fn name(&self) -> &PlayerName {
        &self.name
    }

    pub(super) fn of(account: Account) -> Self {
        Self { name: account.name().clone(), account: Ok(account) }
    }

    /// Whether two proofs would be taken for one person. Two listed names are known to be two
    /// people, even if they look alike.
    pub(crate) fn passes_for(&self, other: &Self) -> bool {
        let are_listed =
            [self, other].iter().all(|proof| proof.account().is_ok_and(Account::is_listed));
        self.name == other.name || (!are_listed && self.name.look() == other.name.look())
    }

    pub(super) fn account(&self) -> Result<&Account, Error> {
        self.account.as_ref().map_err(|reason| Error::Unchecked(reason.clone()))
    }
}

pub(super) fn accounts(proofs: &[Proof]) -> Result<Vec<Account>, Error> {
    proofs.iter().map(|proof| proof.account().cloned()).collect()
}

impl Service {
    pub(crate) fn sign_in(
        &self,
        name: &PlayerName,
        password: Option<&Password>,
        entry: Entry,
    ) -> Result<Admission, Error> {
        // A guest acts under the one name that they joined with.
        if self.role() == Role::Guest && entry != Entry::Join {
            let own = self.own_proof()?;
            return if own.name == *name {
                Ok(Admission::Admitted(own))
            } else {
                Err(Error::Forbidden)
            };
        }
        let name = &match entry {
            Entry::Join => self.name_to_join_as(name)?,
            _ => name.clone(),
        };
        let must_be_listed = match entry {
            Entry::Join => self.visitor()?.connection.room.rules().listed_only,
            Entry::Play(game) => game.has_leaderboard(),
            Entry::Return => false,
            Entry::Manage => true,
        };
        let account = match self.look_up(name, entry, must_be_listed) {
            // With no usable database a game can still be played, unsaved.
            Err(error) if error.is_unusable() && matches!(entry, Entry::Play(_)) => {
                let proof = Proof { name: name.tidied()?, account: Err(error.to_string()) };
                return Ok(Admission::Admitted(proof));
            }
            account => account?,
        };
        let name = account.name().clone();
        if must_be_listed && !account.is_listed() {
            return Ok(Admission::Unlisted(name));
        }
        let is_opened = match self.visitor {
            Some(_) => self.visitor_opens(&account, password)?,
            None => account.opens_with(password),
        };
        Ok(if is_opened {
            Admission::Admitted(Proof::of(account))
        } else {
            Admission::NeedsPassword(name)
        })
    }

    /// The listed names that someone who joins as `typed` may have meant. If that name is itself
    /// on the list, or the list cannot be read, there are none.
    pub(crate) fn did_you_mean(&self, typed: &PlayerName) -> Vec<PlayerName> {
        let listed = self.visitor().and_then(|visitor| visitor.connection.class_list());
        let Ok(listed) = listed else { return Vec::new() };
        let Ok(typed) = self.name_to_join_as(typed).and_then(|name| Ok(name.tidied()?)) else {
            return Vec::new();
        };
        let names = listed.into_iter().map(|player| player.name);
        let near: Vec<PlayerName> =
            names.filter(|name| *name == typed || typed.could_mean(name)).collect();
        if near.contains(&typed) {
            return Vec::new();
        }
        near.into_iter().take(MOST_SUGGESTIONS).collect()
    }

    /// Whether someone has copied the line on the host's screen without putting in their name.
    pub(crate) fn is_placeholder(typed: &str) -> bool {
        typed == PLACEHOLDER
    }

    fn name_to_join_as(&self, typed: &PlayerName) -> Result<PlayerName, Error> {
        let is_in_other_case = typed.as_str().eq_ignore_ascii_case(PLACEHOLDER);
        if Self::is_placeholder(typed.as_str())
            || (is_in_other_case && !self.store.account(typed)?.is_listed())
        {
            return Err(Error::Refused(format!("put your own name in the place of {PLACEHOLDER}")));
        }
        self.as_listed(typed)
    }

    /// A dot or an underscore can stand for a space in a listed name, so that it needs no quoting.
    pub(super) fn as_listed(&self, typed: &PlayerName) -> Result<PlayerName, Error> {
        if let Some(spaced) = typed.spaced().filter(|spaced| spaced != typed)
            && !self.store.account(typed)?.is_listed()
            && self.store.account(&spaced)?.is_listed()
        {
            return Ok(spaced);
        }
        Ok(typed.clone())
    }

    /// Finds a name's account. The name exactly as typed comes first, so that listed names that
    /// look alike stay apart. Only a newcomer's name is tidied, because a change to one player must
    /// never fall on a lookalike.
    fn look_up(
        &self,
        typed: &PlayerName,
        entry: Entry,
        must_be_listed: bool,
    ) -> Result<Account, Error> {
        let exact = self.store.account(typed)?;
        if exact.is_listed() || matches!(entry, Entry::Return | Entry::Manage) {
            return Ok(exact);
        }
        let account = self.store.account(&typed.tidied()?)?;
        if !account.is_listed() {
            self.store.vet_name(typed)?;
            if must_be_listed && matches!(entry, Entry::Play(_)) {
                // A newcomer is sent to the list of players only if the list can be added to.
                self.store.check_writable()?;
            }
        }
        Ok(account)
    }
}
