//! Finds where a file's further tables begin, so that their titles and headings never become people.

use std::{ops::Range, str::FromStr};

use super::{
    header,
    lists::MAX_TITLE_LINES,
    report::{Refusal, Remark},
    roles::Kind,
    rows::Row,
    source::{Options, Source},
    vocabulary::{self, Term},
};

/// The value of `--table`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableChoice {
    /// One table, counted from 1.
    Only(usize),
    /// Every row, under the first table's header.
    All,
}

impl FromStr for TableChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(number @ 1..) => Ok(Self::Only(number)),
            _ if text == "all" => Ok(Self::All),
            _ => Err("expected a table's number from 1, or all"),
        }
    }
}

/// Where a table after the first begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LaterTable {
    /// The line of its title, or else of its first row.
    pub(crate) line: usize,
    /// The line of its header, if it has a known one.
    header_line: Option<usize>,
    /// Whether its rows can be read under the first table's header.
    pub(crate) fits_first: bool,
}

/// Blanks the lines that are not in the chosen table, and says so. Without a choice that is the
/// first table, and the others are returned for the user to be asked about.
pub(super) fn choose(
    source: &mut Source,
    options: &Options,
    kind: Kind,
) -> Result<(Vec<LaterTable>, Vec<Remark>), Refusal> {
    let later = if source.is_exact { Vec::new() } else { find(source, options, kind) };
    let left_out = match options.table.unwrap_or(TableChoice::Only(1)) {
        TableChoice::Only(number) => all_but(number, &later)?,
        TableChoice::All => later
            .iter()
            .filter(|table| table.fits_first)
            .flat_map(|table| table.opening())
            .collect(),
    };
    let (runs, remarks): (Vec<_>, Vec<_>) = left_out.into_iter().unzip();
    if !runs.is_empty() {
        source.blank(&runs);
    }
    Ok((if options.table.is_none() { later } else { Vec::new() }, remarks))
}

/// A run of lines that is left out, and what is said of it.
type LeftOut = (Range<usize>, Remark);

/// All the lines but one table's header and rows. The tables are counted from 1.
fn all_but(number: usize, later: &[LaterTable]) -> Result<Vec<LeftOut>, Refusal> {
    let starts: Vec<usize> = [1].into_iter().chain(later.iter().map(|table| table.line)).collect();
    if number > starts.len() {
        let reason = format!("there is no table {number}, as the file has {}", starts.len());
        return Err(Refusal::new(1, reason));
    }
    let lines = |(nth, &start): (usize, &usize)| {
        if nth == number {
            return later.get(nth.checked_sub(2)?)?.title();
        }
        let end = starts.get(nth).copied().unwrap_or(usize::MAX);
        Some((start..end, Remark::new(start, format!("begins table {nth}, which is left out"))))
    };
    Ok((1..).zip(&starts).filter_map(lines).collect())
}

impl LaterTable {
    fn title(self) -> Option<LeftOut> {
        let lines = Some(self.line..self.header_line?).filter(|lines| !lines.is_empty())?;
        let reason = match lines.len() {
            1 => "left out: it is a title".to_owned(),
            _ => format!("left out: it is a title, as far as line {}", lines.end - 1),
        };
        Some((lines, Remark::new(self.line, reason)))
    }

    /// Its title and its header.
    fn opening(self) -> impl Iterator<Item = LeftOut> {
        let header = |line| (line..line + 1, Remark::new(line, "left out: it repeats the header"));
        self.title().into_iter().chain(self.header_line.map(header))
    }
}

fn find(source: &Source, options: &Options, kind: Kind) -> Vec<LaterTable> {
    let Some(first) = first_header(source, options, kind) else { return Vec::new() };
    let mut later: Vec<LaterTable> = Vec::new();
    let mut table = Table::under(first.clone());
    // The lines of the rows that may be a title, if a header comes next.
    let mut title: Vec<usize> = Vec::new();
    let mut last_line = first.line;
    for row in source.rows().filter(|row| row.line > first.line) {
        let is_set_off = row.line > last_line + 1;
        last_line = row.line;
        let is_narrow = row.filled().len() == 1;
        if is_set_off && !table.is_wide() || title.len() > MAX_TITLE_LINES {
            title.clear();
        }

        if table.is_ended_by_header(&row, is_set_off || !title.is_empty()) {
            let line = title.first().copied().unwrap_or(row.line);
            // Its title may have been taken for the start of a table already.
            later.pop_if(|table| table.line >= line);
            let fits_first = row.has_same_fields(&first);
            later.push(LaterTable { line, header_line: Some(row.line), fits_first });
            table = Table::under(row);
            title.clear();
            continue;
        }
        if is_set_off && table.is_ended_by_shape(&row, source) {
            later.push(LaterTable { line: row.line, header_line: None, fits_first: true });
        }
        // In a table of one column every row is narrow, so only an empty line can begin a title.
        if is_narrow && (table.is_wide() || is_set_off || !title.is_empty()) {
            title.push(row.line);
        } else {
            title.clear();
        }
        table.add(row);
    }
    later
}

/// The header with most known headings may be a later table's.
fn first_header(source: &Source, options: &Options, kind: Kind) -> Option<Row> {
    let best = header::find(source, options, kind)?;
    let mut above = source.sample();
    above.retain(|row| row.line < best.line);
    let heads_table = |&place: &usize| {
        let width = above[place].filled().len();
        // A title and its subtitles also make a short table of one column.
        let least_rows = if width > 1 { 1 } else { MAX_TITLE_LINES };
        let is_under_it = |row: &&Row| row.filled().len() == width && !has_name_heading(row);
        let rows = above[place + 1..].iter().take_while(is_under_it).count();
        has_name_heading(&above[place]) && rows >= least_rows
    };
    Some((0..above.len()).find(heads_table).map_or(best, |place| above[place].clone()))
}

fn has_name_heading(row: &Row) -> bool {
    row.fields.iter().any(|field| vocabulary::is_name_heading(field))
}

/// What is known of the table that is being read.
struct Table {
    header: Row,
    /// The columns whose headings are of names.
    name_columns: Vec<usize>,
    first_row: Option<Row>,
    has_narrow_row: bool,
    /// Whether any row has had more or fewer fields than the header.
    is_ragged: bool,
}

impl Table {
    fn under(header: Row) -> Self {
        let is_of_names = |&column: &usize| vocabulary::is_name_heading(header.field(column));
        let name_columns = (0..header.fields.len()).filter(is_of_names).collect();
        Self { header, name_columns, first_row: None, has_narrow_row: false, is_ragged: false }
    }

    fn is_wide(&self) -> bool {
        self.header.filled().len() > 1
    }

    fn add(&mut self, row: Row) {
        self.has_narrow_row |= row.filled().len() == 1;
        self.is_ragged |= row.fields.len() != self.header.fields.len();
        self.first_row.get_or_insert(row);
    }

    /// Whether a row is another table's header. `stands_apart` is true below a title or an empty
    /// line. The same header without either is only the top of another page.
    fn is_ended_by_header(&self, row: &Row, stands_apart: bool) -> bool {
        let Some(first_row) = &self.first_row else { return false };
        if stands_apart {
            // A column of roles can say Student all the way down.
            let is_heading = |(column, field): (usize, &String)| {
                field != first_row.field(column) && vocabulary::is_name_heading(field)
            };
            return row.fields.iter().enumerate().any(is_heading);
        }
        let repeats =
            |&column: &usize| row.field(column).eq_ignore_ascii_case(self.header.field(column));
        self.is_wide()
            && self.name_columns.iter().any(repeats)
            && !row.has_same_fields(&self.header)
    }

    /// Whether a row below an empty line has a shape that no row of this table has had.
    fn is_ended_by_shape(&self, row: &Row, source: &Source) -> bool {
        if self.first_row.is_none() || !self.is_wide() || self.has_narrow_row {
            return false;
        }
        // A workbook's rows end at their last filled cell, so their lengths say nothing.
        let has_other_length =
            !source.is_converted && !self.is_ragged && row.fields.len() != self.header.fields.len();
        (row.filled().len() == 1 || has_other_length)
            && vocabulary::count(&row.fields.join(" "), Term::Summary) == 0
    }
}
