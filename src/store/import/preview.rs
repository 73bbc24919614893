//! Reads a class list for the screen. Here nothing about its layout is refused: every row is shown,
//! and the rules for a file give only the first selection.

use std::{collections::HashSet, io, path::Path};

use encoding_rs::Encoding;

use super::{
    PLAYERS, encodings,
    layout::Layout,
    players,
    report::Refusal,
    roles::{Kind, Role},
    rows,
    separator::{self, MARKS, NONE, SPACES, Separator},
    source::{Options, Source},
    workbook,
};
use crate::{
    data::{Error, ListRow, ListSource, ListTable, Reading, Splitting},
    store::{export::unguard, text},
};

/// The most rows that the screen takes. It looks at all of them again after each key.
const MAX_ROWS: usize = 5000;

pub(crate) fn class_table(list: &ListSource, reading: &Reading) -> Result<ListTable, Error> {
    match list {
        ListSource::Pasted(text) => {
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            let source = Source::typed(&text, None);
            table(source, reading).map_err(|refusal| Error::Refused(refusal.reason))
        }
        ListSource::File(path) => file_table(path, reading),
    }
}

fn file_table(path: &Path, reading: &Reading) -> Result<ListTable, Error> {
    // A pipe could not be read again for another encoding, and might never end.
    if path.metadata().is_ok_and(|file| !file.is_file()) {
        return Err(Error::file(path)(io::Error::other("this is not a file")));
    }
    let bytes = text::bytes(path, PLAYERS.megabytes).map_err(Error::file(path))?;
    let is_workbook = workbook::is_workbook(&bytes);
    let sheets = if is_workbook {
        workbook::sheet_names(&bytes, PLAYERS.megabytes).map_err(Error::file(path))?
    } else {
        Vec::new()
    };
    let is_known = is_workbook || text::decode(&bytes, None).is_ok_and(|text| text.is_certain());
    let encodings: Vec<&Encoding> = if is_known { Vec::new() } else { encodings::to_try(&bytes) };
    let sheet = reading.sheet.clone().or_else(|| sheets.first().cloned());
    let encoding = reading.encoding.or(encodings.first().copied());

    let options = Options { sheet: sheet.clone(), encoding, ..Options::default() };
    let source = Source::of(bytes, &options, PLAYERS.megabytes).map_err(Error::file(path))?;
    let table = table(source, reading).map_err(|refusal| refusal.bare().in_file(path))?;
    let with_encoding = |encoding| Reading { encoding: Some(encoding), ..reading.clone() };
    Ok(ListTable {
        is_encoding_guessed: !encodings.is_empty(),
        next_encoding: after(&encodings, encoding.as_ref()).map(with_encoding),
        previous_encoding: encodings
            .windows(2)
            .find(|pair| Some(pair[1]) == encoding)
            .map(|pair| with_encoding(pair[0])),
        next_sheet: after(&sheets, sheet.as_ref())
            .map(|sheet| Reading { sheet: Some(sheet), ..Reading::default() }),
        ..table
    })
}

/// The next of several choices, going round.
fn after<T: Clone + PartialEq>(choices: &[T], current: Option<&T>) -> Option<T> {
    let place = choices.iter().position(|choice| Some(choice) == current)?;
    (choices.len() > 1).then(|| choices[(place + 1) % choices.len()].clone())
}

fn table(mut source: Source, reading: &Reading) -> Result<ListTable, Refusal> {
    rows::check_size(&source.text, PLAYERS.rows)?;
    let (usual, _) = Layout::guess(source.clone(), &Options::default(), Kind::Players)?;
    let splittings = splittings(&source, usual.source.separator());
    let splitting = reading.splitting.or(splittings[0]);
    let options = apply(splitting, &mut source);
    let (layout, _) = Layout::guess(source.clone(), &options, Kind::Players)?;
    source.separator = layout.source.separator;

    let rows = all_rows(&source, &layout);
    if rows.len() > MAX_ROWS {
        let reason =
            format!("the screen takes {MAX_ROWS} rows: use `namerace players import FILE`");
        return Err(Refusal::new(1, reason));
    }
    let has_lost_passwords =
        usual.column(Role::Password).is_some() && layout.column(Role::Password).is_none();
    let doubt = if has_lost_passwords {
        Some("the list has passwords, which could now be part of the names".to_owned())
    } else {
        players::doubt(&layout).map(|refusal| refusal.reason)
    };
    let name_roles = [Role::Name, Role::Surname];
    let next_splitting = after(&splittings, Some(&splitting));
    Ok(ListTable {
        rows,
        name_columns: name_roles.into_iter().filter_map(|role| layout.column(role)).collect(),
        password_column: layout.column(Role::Password),
        password_fault: layout
            .records()
            .find_map(|record| players::password_fault(&record))
            .map(str::to_owned),
        doubt,
        description: describe(&layout, splitting),
        is_encoding_guessed: false,
        next_encoding: None,
        previous_encoding: None,
        next_splitting: next_splitting.map(|splitting| Reading { splitting, ..reading.clone() }),
        next_sheet: None,
    })
}

/// The ways that a list could be split, with the guess first. That is at the `usual` separator.
fn splittings(source: &Source, usual: u8) -> Vec<Option<Splitting>> {
    let text = source.text.trim();
    let is_one_line = text.lines().count() == 1 && text.matches([',', ';', '\t']).count() > 1;
    let mut splittings = vec![None];
    if !source.is_converted {
        let marks = MARKS.into_iter().chain(*b"=/").filter(|&mark| text.contains(char::from(mark)));
        splittings.extend(marks.map(Splitting::At).map(Some));
        splittings.extend([Some(Splitting::WholeLines), Some(Splitting::LastWordApart)]);
    }
    if is_one_line {
        splittings[0] = Some(Splitting::EveryCell);
    } else {
        let guess = if usual == NONE { Splitting::WholeLines } else { Splitting::At(usual) };
        splittings.retain(|&splitting| splitting != Some(guess));
        splittings.push(Some(Splitting::EveryCell));
    }
    splittings
}

/// Has a source split in the user's way, and returns the flags that would ask for the rest.
fn apply(splitting: Option<Splitting>, source: &mut Source) -> Options {
    let (separator, columns) = match splitting {
        None => (source.separator, None),
        Some(Splitting::At(mark)) => (Some(mark), None),
        Some(Splitting::WholeLines) => (Some(NONE), None),
        Some(Splitting::LastWordApart) => (Some(SPACES), "name,-".parse().ok()),
        Some(Splitting::EveryCell) => (source.separator, "name,...".parse().ok()),
    };
    source.separator = separator;
    Options { columns, separator: separator.map(Separator), ..Options::default() }
}

/// The records, and among them the rows that the layout has passed over.
fn all_rows(source: &Source, layout: &Layout) -> Vec<ListRow> {
    let cell = |field: String| if source.is_guarded() { unguard(&field) } else { field };
    let list_row = |row: rows::Row, left_out| ListRow {
        line: row.line,
        cells: row.fields.into_iter().map(cell).collect(),
        left_out,
    };
    let records = layout.judged_records().take(MAX_ROWS + 1);
    let mut rows: Vec<ListRow> =
        records.map(|(record, skip)| list_row(record.row, skip.map(|skip| skip.noun()))).collect();
    let taken: HashSet<usize> = rows.iter().map(|row| row.line).collect();
    let second_table = layout.later_tables.first().map_or(usize::MAX, |table| table.line);
    for row in source.rows().take(MAX_ROWS + 1).filter(|row| !taken.contains(&row.line)) {
        let noun = match row.line {
            line if line >= second_table => "another table",
            line if line == layout.header_line() => ListRow::HEADINGS,
            _ => "a title",
        };
        rows.push(list_row(row, Some(noun)));
    }
    rows.sort_by_key(|row| row.line);
    rows
}

fn describe(layout: &Layout, splitting: Option<Splitting>) -> String {
    let source = &layout.source;
    let origin = source.encoding.map_or(source.origin.clone(), encodings::describe);
    let splitting = match splitting {
        Some(Splitting::EveryCell) => "every cell is a name".to_owned(),
        Some(Splitting::LastWordApart) => "the last word apart".to_owned(),
        _ if source.is_converted => String::new(),
        _ => separator::describe(source.separator()),
    };
    let parts = [origin, splitting];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}
