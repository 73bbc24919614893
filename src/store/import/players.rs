//! Class lists.

use std::collections::HashMap;

use super::{
    guard,
    layout::Layout,
    records::Record,
    report::{Import, Refusal},
    roles::{Kind, Role},
    source::{Options, Source},
};
use crate::{
    data::{Newcomer, Password},
    play::PlayerName,
};

/// The most passwords in one file. Each takes a noticeable time to hash, on purpose.
const MAX_PASSWORDS: usize = 5000;

pub(super) fn parse(source: Source, options: &Options) -> Result<Import<Newcomer>, Refusal> {
    let layout = Layout::find(source, options, Kind::Players)?;
    if let Some(refusal) = doubt(&layout) {
        return Err(refusal);
    }
    let mut list = List::default();
    let import = layout.read(|record| list.add(record))?;
    if list.passwords > MAX_PASSWORDS {
        let reason = format!("the file is over the limit of {MAX_PASSWORDS} passwords: split it");
        return Err(Refusal::new(1, reason));
    }
    Ok(Import { records: list.entries, ..import })
}

/// Why a list with no headings to vouch for it may hold more than names.
pub(super) fn doubt(layout: &Layout) -> Option<Refusal> {
    let has_headings = layout.header.as_ref().is_some_and(|header| header.filled().len() > 1);
    let is_vouched_for = layout.is_given || has_headings || layout.source.is_exact;
    if is_vouched_for { None } else { check_bare_list(layout).err() }
}

fn check_bare_list(layout: &Layout) -> Result<(), Refusal> {
    let mut names = Vec::new();
    for Record { row, .. } in layout.records() {
        if layout.header.is_none() && row.filled().len() > 1 {
            return Err(row.refuse("there are several columns, and no known heading for the names").advise(
                "Say what they are, as in --header --columns name,surname if the top row holds headings, or \
                --no-header --columns name,password if it is a person. If every field is a name, use \
                --columns name,... and if every line is one, use --separator none. Columns can also go by \
                number, as in --columns name=3,surname=2, and --dry-run shows what any of these would read",
            ));
        }
        names.push((row.line, row.filled().join(" ")));
    }
    let as_they_are = "If they really are the names, use --columns name --separator none";
    guard::check_for_passwords(&names).map_err(|refusal| refusal.advise(as_they_are))?;
    let advice = "Say what each word is, as in --columns name,password or, to skip one, name,-";
    guard::check_for_extra_words(&names)
        .map_err(|refusal| refusal.advise(advice).advise(as_they_are))
}

#[derive(Default)]
struct List {
    entries: Vec<Newcomer>,
    /// Each name's place in the entries, and its line.
    places: HashMap<String, (usize, usize)>,
    passwords: usize,
    masks: usize,
}

impl List {
    /// Adds a record to the list, and returns any remark on it.
    fn add(&mut self, record: &Record<'_>) -> Result<Option<String>, Refusal> {
        let row = &record.row;
        let name = record.name()?;
        check_password(record, &name)?;
        let text = record.field(Role::Password);
        let is_mask = Password::is_mask(text);
        let password = Password::new(text).filter(|_| !is_mask);
        self.passwords += usize::from(password.is_some());
        let key = name.tidied().map_err(|error| row.refuse(error))?.key().to_owned();
        let &mut (place, line) = self.places.entry(key).or_insert((self.entries.len(), row.line));
        let remark = format!(
            "merged: {name} is on line {line} too. If these are two people, add one under another name"
        );
        match self.entries.get_mut(place) {
            None => {
                self.entries.push((name, password));
                self.masks += usize::from(is_mask);
                let remark = "has stars for a password. All such players are added without one";
                return Ok((is_mask && self.masks == 1).then(|| remark.to_owned()));
            }
            Some((_, known @ None)) => *known = password,
            Some((_, known)) if password.is_none() || *known == password => {}
            Some(_) => return Err(row.refuse(format!("{name} is here twice, with two passwords"))),
        }
        Ok(Some(remark))
    }
}

/// Refuses a password that would not be stored as its owner knows it.
fn check_password(record: &Record<'_>, name: &PlayerName) -> Result<(), Refusal> {
    let Record { row, layout } = record;
    let is_guess = !layout.is_given && !layout.source.is_exact;
    if guard::ends_in_password(name.as_str()) {
        let refusal = row.refuse("this name seems to end in a password: give that its own column");
        if layout.repeats && layout.column(Role::Password).is_some() {
            return Err(refusal);
        } else if is_guess && record.lacks(Role::Password) {
            return Err(refusal.advise(format!("If it is the name, use {}", layout.flags(None))));
        }
    }
    let Some(reason) = password_fault(record) else { return Ok(()) };
    let advice = format!("To take the names alone, use {}", layout.flags(Some(Role::Password)));
    Err(row.refuse(reason).advise(advice))
}

/// Why a record's password is not what its owner would type.
pub(super) fn password_fault(record: &Record<'_>) -> Option<&'static str> {
    let Record { row, layout } = record;
    let is_formatted = |column| layout.source.formatted.contains(&(row.line, column));
    if record.is_error(Role::Password) {
        Some("the password is a spreadsheet's error")
    } else if layout.column(Role::Password).is_some_and(is_formatted) {
        Some(
            "the sheet may show this password in a format that cannot be read: save the sheet as CSV",
        )
    } else if !layout.is_given && looks_like_hash(record.field(Role::Password)) {
        Some("the passwords look like another program's hashes, which nobody could type")
    } else {
        None
    }
}

fn looks_like_hash(text: &str) -> bool {
    text.len() >= 32 && (text.starts_with('$') || text.chars().all(|c| c.is_ascii_hexdigit()))
}
