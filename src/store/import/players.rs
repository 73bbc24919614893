//! Class lists.

use std::collections::HashMap;

use super::{
    outcome::{Import, Refusal},
    rows::{self, Header, Row, SEPARATORS},
};
use crate::{play::PlayerName, store::password::Password};

const PASSWORD: &[&str] = &["password", "passwords", "pass", "passwd", "pwd", "pw"];

/// Each takes a noticeable time to hash, on purpose.
const MOST_PASSWORDS: usize = 5000;

type Entry = (PlayerName, Option<Password>);

pub(super) fn parse(text: &str) -> Result<Import<Entry>, Refusal> {
    let mut list = List::default();
    let layout = match Header::find(text, &SEPARATORS, is_header) {
        Some(header) => {
            let password = header.column(PASSWORD);
            header.check_single(&[password])?;
            let mut passwords = 0;
            for row in header.records(text) {
                let row = row?;
                let password = Password::new(row.field(password));
                passwords += usize::from(password.is_some());
                if passwords > MOST_PASSWORDS {
                    let limit = format!("the limit of {MOST_PASSWORDS} passwords");
                    return Err(row.refuse(format!("the file is over {limit}: split it")));
                }
                list.add(&row, header.name(&row)?, password)?;
            }
            header.describe()
        }
        None => {
            // Passwords must never be taken for names, which everyone can see.
            let is_password =
                |row: &Row| row.fields.iter().any(|f| f.eq_ignore_ascii_case("password"));
            let mut rows = rows::read(text, separator(text)).peekable();
            if let Some(row) = rows.next_if(is_password) {
                return Err(row.refuse("there is a Password column, but none headed Name"));
            }
            for row in rows {
                let [name] = row.filled()[..] else {
                    return Err(row.refuse(
                        "the second column could be a surname or a password. A header settles \
                         it: start the file with Name,Password or Name,Surname, or put quotes \
                         round a whole name",
                    ));
                };
                list.add(&row, row.name(name)?, None)?;
            }
            "a name on each line".to_owned()
        }
    };
    Ok(Import { records: list.entries, layout })
}

/// Someone can really be called Username, so a lone heading below the first row counts only if
/// names follow it, and it is either set off by an empty line or is the very word "name".
fn is_header(header: &Header, sample: &[Row]) -> bool {
    let place = sample.iter().position(|row| row.line == header.line).unwrap_or(0);
    if place == 0 || header.width() > 1 && header.column(PASSWORD).is_some() {
        return true;
    }
    let titles_above = sample[..place].iter().all(|row| row.filled().len() < header.width().max(2));
    let set_off = sample[place - 1].line + 1 < header.line;
    let plain = header.column(&["name", "names"]).is_some() || header.width() > 1;
    titles_above && place <= 3 && place + 1 < sample.len() && (set_off || plain)
}

/// A colon or a bar may be part of a name, so it separates only if every line has one.
fn separator(text: &str) -> u8 {
    let splits = |&separator: &u8| {
        let mut split = rows::read(text, separator).map(|row| row.fields.len() > 1);
        if b":|".contains(&separator) { split.all(|s| s) } else { split.any(|s| s) }
    };
    SEPARATORS.into_iter().find(splits).unwrap_or(b',')
}

#[derive(Default)]
struct List {
    entries: Vec<Entry>,
    places: HashMap<String, usize>,
}

impl List {
    fn add(
        &mut self,
        row: &Row,
        name: PlayerName,
        password: Option<Password>,
    ) -> Result<(), Refusal> {
        let tidied = name.tidied().map_err(|error| row.refuse(error.to_string()))?;
        let place = *self.places.entry(tidied.key().to_owned()).or_insert(self.entries.len());
        match self.entries.get_mut(place) {
            None => self.entries.push((name, password)),
            Some((_, known @ None)) => *known = password,
            Some((_, known)) if password.is_none() || *known == password => {}
            Some(_) => return Err(row.refuse(format!("{name} is here twice, with two passwords"))),
        }
        Ok(())
    }
}
