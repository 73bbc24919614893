//! Class lists.

use std::collections::HashMap;

use super::{
    checks,
    columns::{Columns, Role},
    layout::Layout,
    lists,
    records::Record,
    report::{Import, Refusal},
    rows::{self, NONE, Row, SEPARATORS},
    source::Source,
};
use crate::{play::PlayerName, store::password::Password};

const ROLES: [Role; 3] = [Role::Name, Role::Surname, Role::Password];
/// The most passwords in one file. Each takes a noticeable time to hash, on purpose.
const MAX_PASSWORDS: usize = 5000;

type Entry = (PlayerName, Option<Password>);

pub(super) fn parse(
    mut source: Source,
    columns: Option<&Columns>,
) -> Result<Import<Entry>, Refusal> {
    let found = match columns {
        Some(columns) => Some(Layout::given(&source, columns, &ROLES)?),
        None => Layout::from_header(&source, &ROLES, is_header)?,
    };
    let mut titles = Vec::new();
    let mut is_ranked = false;
    if found.as_ref().is_none_or(|layout| layout.header.is_none()) {
        let is_name = |line: &str| {
            !line.contains(' ') || !line.contains(|c: char| c.is_ascii_digit() || c == ':')
        };
        titles = lists::take_title(&mut source, is_name);
        lists::take_bullets(&mut source);
        if found.is_none() {
            is_ranked =
                lists::take_ranks(&mut source, |rest| rest.starts_with(char::is_alphabetic));
        }
    }
    let layout = found.unwrap_or_else(|| Layout::of(separator(&source), &[Role::Name]));
    let is_guessed =
        !layout.is_given && layout.header.as_ref().is_none_or(|header| header.filled().len() < 2);
    if is_guessed {
        check_list(&source, &layout)?;
    }
    let mut list = List::default();
    let mut import = layout.read(&source, |record| list.add(record, layout.is_given))?;
    import.remarks.splice(..0, titles);
    if is_ranked {
        import.columns += ", after a number";
    }
    Ok(Import { records: list.entries, ..import })
}

/// Refuses a list whose guessed layout may be wrong. Passwords must never be taken for names, which
/// everyone can see.
fn check_list(source: &Source, layout: &Layout) -> Result<(), Refusal> {
    let rows =
        || rows::read(&source.text, layout.separator).filter(|row| row.line >= layout.first_line());
    let names_password =
        |row: &Row| row.fields.iter().any(|field| field.eq_ignore_ascii_case("password"));
    if let Some(row) = rows().take(2).find(names_password) {
        return Err(row.remark(
            "there is a Password column, but none headed Name: say which is with --columns \
             name=HEADING,password=Password",
        ));
    }
    let lines: Vec<(usize, String)> =
        rows().map(|row| (row.line, row.filled().join(" "))).collect();
    let names: Vec<(usize, &str)> =
        lines.iter().map(|(line, name)| (*line, name.as_str())).collect();
    checks::check(&names, Role::Password)?;
    if layout.header.is_none()
        && let Some(row) = rows().find(|row| row.filled().len() > 1)
    {
        return Err(row.remark(
            "the second column could be a surname, a password or another name. A header settles it, or \
             --columns name,surname or name,password or name,... For whole lines, use --separator none",
        ));
    }
    Ok(())
}

/// Whether the layout's header row really is a header. Someone can really be called Username, so a
/// lone heading below the first row counts only if names follow it, and it is either set off by an
/// empty line or under a line that says it is a title.
fn is_header(layout: &Layout, sample: &[Row]) -> bool {
    let place = sample.iter().position(|row| row.line + 1 == layout.first_line()).unwrap_or(0);
    let header = &sample[place];
    let width = header.filled().len();
    if place == 0 || (width > 1 && layout.column(Role::Password).is_some()) {
        return true;
    }
    let titles_above = sample[..place].iter().all(|row| row.filled().len() < width.max(2));
    let set_off = sample[place - 1].line + 1 < header.line;
    let is_titled = lists::title_signs(&sample[0].fields.join(" ")) > 0;
    titles_above && place <= 3 && place + 1 < sample.len() && (set_off || width > 1 || is_titled)
}

/// Picks the separator of a list with no header. A colon or a bar may be part of a name, so it
/// separates only if every line has one.
fn separator(source: &Source) -> u8 {
    let splits = |&separator: &u8| {
        let mut rows = rows::read(&source.text, separator);
        let is_split = |row: Row| row.fields.len() > 1;
        if b":|".contains(&separator) { rows.all(is_split) } else { rows.any(is_split) }
    };
    source.separator.or_else(|| SEPARATORS.into_iter().find(splits)).unwrap_or(NONE)
}

#[derive(Default)]
struct List {
    entries: Vec<Entry>,
    /// Each name's place in the entries, and its line.
    places: HashMap<String, (usize, usize)>,
    passwords: usize,
}

impl List {
    /// Adds a record to the list. Returns a remark if the name has come before.
    fn add(&mut self, record: &Record<'_>, is_given: bool) -> Result<Option<String>, Refusal> {
        let row = &record.row;
        let name = record.name()?;
        let text = record.field(Role::Password);
        let password = Password::new(text);
        self.passwords += usize::from(password.is_some());
        if self.passwords > MAX_PASSWORDS {
            return Err(row.remark(format!(
                "the file is over the limit of {MAX_PASSWORDS} passwords: split it"
            )));
        }
        if !is_given
            && record.lacks(Role::Password)
            && checks::surely_ends_in_password(name.as_str())
        {
            return Err(row.remark(
                "this name seems to end in a password. Put that in its own column, or name \
                 the columns with --columns to take it as it is",
            ));
        }
        if !is_given && looks_like_hash(text) {
            return Err(row.remark(
                "the passwords look like another program's hashes, which nobody could type. \
                 To take the names alone, use --columns name=HEADING",
            ));
        }
        let key = name.tidied().map_err(|error| row.remark(error))?.key().to_owned();
        let &mut (place, line) = self.places.entry(key).or_insert((self.entries.len(), row.line));
        let remark = format!(
            "merged: {name} is on line {line} too. If these are two people, add one under another name"
        );
        match self.entries.get_mut(place) {
            None => {
                self.entries.push((name, password));
                return Ok(None);
            }
            Some((_, known @ None)) => *known = password,
            Some((_, known)) if password.is_none() || *known == password => {}
            Some(_) => return Err(row.remark(format!("{name} is here twice, with two passwords"))),
        }
        Ok(Some(remark))
    }
}

fn looks_like_hash(text: &str) -> bool {
    text.len() >= 32 && (text.starts_with('$') || text.chars().all(|c| c.is_ascii_hexdigit()))
}
