//! How a user says which column is which.

use std::str::FromStr;

use super::{
    roles::{Candidates, Kind, Role},
    rows::Row,
    vocabulary::plain,
};
use crate::play::Keyword;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    /// A column's index, counted from 0.
    Position(usize),
    Heading(String),
}

impl Place {
    /// Reads what follows the `=` in `--columns`: a column's number from 1, or else a heading.
    fn parse(text: &str) -> Self {
        match text.trim().parse::<u16>() {
            Ok(number @ 1..) => Self::Position(usize::from(number - 1)),
            _ => Self::Heading(text.to_owned()),
        }
    }
}

/// The value of `--columns`, such as `name,-,score`, `name=2,score=Test 1` or `name,password,...`.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    places: Vec<(Role, Place)>,
    /// How many fields a record has, as far as the list says.
    pub(super) width: usize,
    /// Whether one record's fields simply follow the last's, wherever the lines break.
    pub(super) repeats: bool,
}

impl Columns {
    pub(super) fn name_a_heading(&self) -> bool {
        self.places.iter().any(|(_, place)| matches!(place, Place::Heading(_)))
    }

    pub(super) fn are_several(&self) -> bool {
        self.width > 1 || self.places.len() > 1 || self.repeats
    }

    pub(super) fn puts(&self, role: Role, column: usize) -> bool {
        self.places.contains(&(role, Place::Position(column)))
    }

    /// Refuses roles that do not suit the file.
    pub(super) fn check(&self, kind: Kind) -> Result<(), String> {
        let mut roles = self.places.iter().map(|(role, _)| role);
        if kind == Kind::Scores && !roles.clone().any(|role| *role == Role::Score) {
            return Err("--columns has to say which column is the score".to_owned());
        }
        let suits =
            |role| [Role::Name, Role::Surname].contains(role) || kind.other_roles().contains(role);
        let stray = roles.find(|role| !suits(role));
        stray.map_or(Ok(()), |role| Err(format!("this import takes no {} column", role.word())))
    }

    /// Finds each role's column. It gives `None` if the header lacks a heading that is named.
    pub(super) fn locate(&self, header: Option<&Row>) -> Option<Candidates> {
        let column = |place: &Place| match place {
            Place::Position(column) => Some(*column),
            Place::Heading(name) => {
                header?.fields.iter().position(|field| plain(field) == plain(name))
            }
        };
        self.places.iter().map(|(role, place)| Some((*role, vec![column(place)?]))).collect()
    }
}

impl FromStr for Columns {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (list, repeats) = text.strip_suffix(",...").map_or((text, false), |list| (list, true));
        let mut columns = Self { places: Vec::new(), width: 0, repeats };
        for (position, item) in list.split(',').map(str::trim).enumerate() {
            let (word, place) = match item.split_once('=') {
                Some((word, place)) => (word, Place::parse(place)),
                None => (item, Place::Position(position)),
            };
            if let Place::Position(position) = place {
                columns.width = columns.width.max(position + 1);
            }
            if ["", "-", "_", "skip", "rank"].contains(&word) {
                continue;
            }
            let role = if word == "forename" { Ok(Role::Name) } else { Role::parse(word) };
            let role = role.map_err(|reason| {
                format!(
                    "each column {reason}, or - for one to skip; or ROLE=HEADING, or ROLE=NUMBER"
                )
            })?;
            if columns.places.iter().any(|(known, _)| *known == role) {
                return Err(format!("{word} is given twice"));
            }
            columns.places.push((role, place));
        }
        if columns.places.iter().any(|(role, _)| *role == Role::Name) {
            Ok(columns)
        } else {
            Err("one of the columns must be name".to_owned())
        }
    }
}
