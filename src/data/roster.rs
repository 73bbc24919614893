//! The rule for a new name: it must not pass for one that is listed.

use std::collections::{HashMap, HashSet};

use super::Error;
use crate::play::PlayerName;

/// The listed names. Names that were stored before this rule existed may look alike, and are kept.
#[derive(Default)]
pub(crate) struct Roster {
    keys: HashSet<String>,
    /// Maps each [`PlayerName::look`] to a listed name that looks that way.
    looks: HashMap<String, String>,
}

impl Roster {
    /// Adds a name, and returns it tidied.
    pub(crate) fn admit(&mut self, typed: &PlayerName) -> Result<PlayerName, Error> {
        if self.keys.contains(typed.key()) {
            return Err(Error::AlreadyListed(typed.to_string()));
        }
        let name = typed.tidied()?;
        if self.keys.contains(name.key()) {
            return Err(Error::AlreadyListed(name.to_string()));
        }
        if let Some(listed) = self.looks.get(&name.look()) {
            return Err(Error::LooksLike(name.to_string(), listed.clone()));
        }
        self.insert(&name);
        Ok(name)
    }

    fn insert(&mut self, name: &PlayerName) {
        self.keys.insert(name.key().to_owned());
        self.looks.insert(name.look(), name.to_string());
    }
}

impl FromIterator<PlayerName> for Roster {
    fn from_iter<I: IntoIterator<Item = PlayerName>>(names: I) -> Self {
        let mut roster = Self::default();
        for name in names {
            roster.insert(&name);
        }
        roster
    }
}
