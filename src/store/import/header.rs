//! Finds a file's header, and works out from its headings what each column holds.

use std::cmp::Reverse;

use super::{
    roles::{Candidates, Kind, Role},
    rows::Row,
    separator::SPACES,
    source::{Options, Source},
    vocabulary::{self, Meaning, Term},
};

const NAME: Term = Term::Is(Role::Name);
const SURNAME: Term = Term::Is(Role::Surname);

/// The header is the row near the top that has most known headings.
pub(super) fn find(source: &Source, options: &Options, kind: Kind) -> Option<Row> {
    let sample = source.sample();
    let columns = options.columns.as_ref();
    if let Some(columns) = columns.filter(|columns| columns.name_a_heading()) {
        return sample.into_iter().find(|row| columns.locate(Some(row)).is_some());
    }
    if options.has_header == Some(false) || columns.is_some_and(|columns| columns.repeats) {
        return None;
    }
    let known = |row: &Row| row.fields.iter().filter(|field| vocabulary::is_known(field)).count();
    let is_header = |&(place, row): &(usize, &Row)| {
        let found = candidates(row, &sample, kind);
        let has = |role: Role| found.iter().any(|(known, _)| *known == role);
        let has_enough = match columns {
            Some(columns) => {
                has(Role::Name) || found.iter().any(|(role, at)| columns.puts(*role, at[0]))
            }
            None => has(Role::Name) && (kind == Kind::Players || has(Role::Score)),
        };
        // Sentences have spaces and colons too, so there every field has to be a heading.
        let is_whole =
            ![SPACES, b':'].contains(&source.separator()) || known(row) == row.fields.len();
        has_enough && is_whole && (known(row) > 1 || stands_out(&sample, place))
    };
    let headers = sample.iter().enumerate().filter(is_header).map(|(_, row)| row);
    let found = headers.min_by_key(|row| Reverse(known(row)));

    // `--header` can settle a table whose headings are all unknown. A title is narrower than they are.
    let is_table = columns.is_some_and(|columns| columns.width > 1) && source.separator() != SPACES;
    let is_settled =
        |row: &&Row| options.has_header == Some(true) && is_table && row.filled().len() > 1;
    found.or_else(|| sample.iter().find(is_settled)).cloned()
}

/// Whether a row with one known heading is a header. Someone can really be called Username, and a
/// column of roles can say Student all the way down.
fn stands_out(sample: &[Row], place: usize) -> bool {
    let row = &sample[place];
    let next = sample.get(place + 1);
    let repeats =
        |(field, below): (&String, &String)| field == below && vocabulary::is_known(field);
    let below = next.filter(|next| next.fields != row.fields).map_or(&[][..], |next| &next.fields);
    if row.fields.iter().zip(below).any(repeats) {
        return false;
    }
    let Some(previous) = sample[..place].last() else { return true };
    let is_wider = sample[..place].iter().all(|above| above.filled().len() < row.filled().len());
    let is_set_off = previous.line + 1 < row.line;
    let is_under_title = vocabulary::count(&sample[0].fields.join(" "), Term::Title) > 0;
    next.is_some() && (is_wider || (place <= 3 && (is_set_off || is_under_title)))
}

pub(super) fn candidates(header: &Row, sample: &[Row], kind: Kind) -> Candidates {
    let below: Vec<&Row> = sample.iter().filter(|row| row.line > header.line).collect();
    let meanings: Vec<Option<Meaning>> =
        header.fields.iter().map(|field| vocabulary::meaning(field)).collect();
    let mut found = name_columns(&meanings, header, &below);
    for &role in kind.other_roles() {
        found.extend(best(&meanings, Term::Is(role)).map(|columns| (role, columns)));
    }
    found
}

/// The columns whose headings are the most preferred for a term.
fn best(meanings: &[Option<Meaning>], term: Term) -> Option<Vec<usize>> {
    let best = meanings.iter().flatten().filter(|meaning| meaning.term == term).min()?;
    Some((0..meanings.len()).filter(|&column| meanings[column] == Some(*best)).collect())
}

/// Picks the two halves of a name if there are any, or else the column that is most like a name.
fn name_columns(meanings: &[Option<Meaning>], header: &Row, below: &[&Row]) -> Candidates {
    let is_used = |columns: &Vec<usize>| {
        below.is_empty() || below.iter().any(|row| !row.field(columns[0]).is_empty())
    };
    let columns = |term| best(meanings, term).filter(is_used);
    // Beside one half, a column headed Name is the other, unless it already holds that half.
    let other_half = |half: &[usize]| {
        let name = columns(NAME)?;
        let holds_half = |row: &&&Row| {
            row.field(name[0]).split([' ', ',']).any(|word| word == row.field(half[0]))
        };
        (2 * below.iter().filter(holds_half).count() <= below.len()).then_some(name)
    };
    let halves = match (columns(Term::Forename), columns(SURNAME)) {
        (Some(forename), Some(surname)) => Some((forename, surname)),
        (Some(forename), None) => {
            let surname = columns(Term::Last).or_else(|| other_half(&forename));
            surname.map(|surname| (forename, surname))
        }
        (None, Some(surname)) => {
            let forename = columns(Term::First).or_else(|| other_half(&surname));
            forename.map(|forename| (forename, surname))
        }
        (None, None) => columns(Term::First).zip(columns(Term::Last)),
    };
    if let Some((forename, surname)) = halves {
        return vec![(Role::Name, forename), (Role::Surname, surname)];
    }

    let mut terms = vec![NAME, Term::Whole, Term::Forename, Term::Login];
    // An unknown heading could be over a better name than these.
    if header.filled().into_iter().all(vocabulary::is_known) {
        terms.extend([SURNAME, Term::Address]);
    }
    let name = terms.into_iter().find_map(columns).or_else(|| best(meanings, NAME));
    Vec::from_iter(name.map(|columns| (Role::Name, columns)))
}
