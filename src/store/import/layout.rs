//! Works out what each field of a row holds: from `--columns`, from a header, or by the rules for
//! a bare list.

use super::{
    header, lists,
    numbers::is_numeric,
    report::{Refusal, Remark, quoted},
    roles::{Candidates, Kind, Role},
    rows::{self, Row},
    separator::{self, NONE, SPACES},
    source::{Options, SAMPLE, Source},
    splitting::choose_separator,
    tables::{self, LaterTable},
    vocabulary::{self, Meaning},
};
use crate::play::Keyword;

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) source: Source,
    pub(super) header: Option<Row>,
    roles: Vec<(Role, usize)>,
    /// The number of fields in a record, as far as is known.
    pub(super) width: usize,
    /// Whether records follow each other wherever the lines break.
    pub(super) repeats: bool,
    /// Whether the user gave the columns, so that they are not a guess.
    pub(super) is_given: bool,
    /// What became of any title or headings.
    pub(super) remarks: Vec<Remark>,
    /// The tables that are left out, though the user has not said which to read.
    pub(super) later_tables: Vec<LaterTable>,
}

impl Layout {
    /// Refuses a file in which two columns could have one role.
    pub(super) fn find(source: Source, options: &Options, kind: Kind) -> Result<Self, Refusal> {
        let (layout, candidates) = Self::guess(source, options, kind)?;
        let Some((role, columns)) = candidates.iter().find(|(_, columns)| columns.len() > 1) else {
            return Ok(layout);
        };
        let reason = format!(
            "two columns could be the {}, {} and {}",
            role.word(),
            layout.column_name(columns[0]),
            layout.column_name(columns[1])
        );
        let advice = format!("For the first, use {}", layout.flags(None));
        Err(Refusal::new(layout.header_line(), reason).advise(advice))
    }

    /// Gives each role the first of the columns that could have it, and returns them all too.
    pub(super) fn guess(
        mut source: Source,
        options: &Options,
        kind: Kind,
    ) -> Result<(Self, Candidates), Refusal> {
        let columns = options.columns.as_ref();
        if let Some(columns) = columns {
            columns.check(kind).map_err(|reason| Refusal::new(1, reason))?;
        }
        let repeats = columns.is_some_and(|columns| columns.repeats);
        source.has_rows_within_lines =
            repeats && kind == Kind::Scores && lists_whole_records(&source);
        if source.separator.is_none() {
            source.separator = Some(choose_separator(&source, kind, columns));
        }
        let (later_tables, table_remarks) = tables::choose(&mut source, options, kind)?;
        let header = header::find(&source, options, kind);
        let mut remarks: Vec<Remark> = match &header {
            Some(header) => {
                let above = source.rows().take_while(|row| row.line < header.line);
                above.map(|row| Remark::new(row.line, "left out: it is above the header")).collect()
            }
            None => lists::tidy(&mut source, options, kind),
        };
        remarks.extend(table_remarks);
        let no_heading = || Refusal::new(1, "no row near the top has the headings in --columns");
        let candidates = match (columns, &header) {
            (Some(columns), _) => columns.locate(header.as_ref()).ok_or_else(no_heading)?,
            (None, Some(header)) => header::candidates(header, &source.sample(), kind),
            (None, None) => bare_columns(&source, kind)?,
        };

        let roles: Vec<(Role, usize)> =
            candidates.iter().map(|(role, columns)| (*role, columns[0])).collect();
        let listed = columns.map_or(roles.len(), |columns| columns.width);
        let width = header.as_ref().map_or(0, |header| header.fields.len()).max(listed);
        let is_given = columns.is_some();
        let has_field_to_a_line = is_given && width > 1 && source.separator() == NONE;
        let repeats = (repeats && !source.has_rows_within_lines) || has_field_to_a_line;
        let layout =
            Self { source, header, roles, width, repeats, is_given, remarks, later_tables };
        Ok((layout, candidates))
    }

    /// Whether the columns leave nothing to a guess: they were given, or else every heading is known
    /// and no other column could hold the names.
    pub(super) fn has_certain_columns(&self) -> bool {
        let is_settled = |(column, heading): (usize, &String)| {
            let is_used = self.roles.iter().any(|&(_, used)| used == column);
            let is_rival = vocabulary::meaning(heading).is_some_and(Meaning::is_of_names);
            is_used || heading.is_empty() || (vocabulary::is_known(heading) && !is_rival)
        };
        let is_clear = |header: &Row| header.fields.iter().enumerate().all(is_settled);
        self.is_given || self.source.is_exact || self.header.as_ref().is_some_and(is_clear)
    }

    pub(super) fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().find(|(known, _)| *known == role).map(|&(_, column)| column)
    }

    /// The header's line, or 0 if there is none.
    pub(super) fn header_line(&self) -> usize {
        self.header.as_ref().map_or(0, |header| header.line)
    }

    /// The flags that ask for this layout, perhaps `without` one of its columns.
    pub(super) fn flags(&self, without: Option<Role>) -> String {
        let roles = self.roles.iter().filter(|(role, _)| Some(*role) != without);
        let places: Vec<String> =
            roles.map(|(role, column)| format!("{}={}", role.word(), column + 1)).collect();
        let separator = if self.source.separator() == SPACES { " --separator space" } else { "" };
        format!("--columns {}{separator}", places.join(","))
    }

    pub(super) fn describe(&self) -> String {
        let mut parts = vec![self.source.origin.clone()];
        if !self.source.is_converted && (self.width > 1 || self.repeats) {
            parts.push(separator::describe(self.source.separator()));
        }
        parts.push(match &self.header {
            Some(header) => format!("header on line {}", header.line),
            None => "no known header".to_owned(),
        });
        parts.join(", ")
    }

    pub(super) fn describe_columns(&self) -> String {
        let describe = |&(role, column): &(Role, usize)| {
            format!("{} from {}", role.word(), self.column_name(column))
        };
        self.roles.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    fn column_name(&self, column: usize) -> String {
        match &self.header {
            Some(header) => format!("column {} {}", column + 1, quoted(header.field(column))),
            None => format!("column {}", column + 1),
        }
    }
}

/// Whether each item between commas is a whole record, as in `Ada = 5, Bo = 7`, and not one field.
pub(super) fn lists_whole_records(source: &Source) -> bool {
    let is_record = |item: &Row| {
        let text = item.field(0);
        text.contains(char::is_alphabetic) && text.contains(|c: char| c.is_ascii_digit())
    };
    let items = rows::read_within_lines(&source.text, NONE).filter_map(Row::without_markup);
    let has_items = !source.is_converted && source.text.contains([',', ';']);
    has_items && items.take(SAMPLE).all(|item| is_record(&item))
}

/// With no headings, a line is a name, or a name with a score at whichever end has more numbers.
fn bare_columns(source: &Source, kind: Kind) -> Result<Candidates, Refusal> {
    if kind == Kind::Players {
        return Ok(vec![(Role::Name, vec![0])]);
    }
    let mut numbers_first = 0;
    let mut numbers_last = 0;
    for row in source.rows().filter(|row| row.filled().len() > 1) {
        let fields = row.filled();
        numbers_first += usize::from(fields.first().is_some_and(|field| is_numeric(field)));
        numbers_last += usize::from(fields.last().is_some_and(|field| is_numeric(field)));
    }
    if numbers_first > 0 && numbers_first == numbers_last && numbers_last == source.rows().count() {
        let refusal = Refusal::new(1, "either column could be the name");
        return Err(refusal.advise("A header settles it, or --columns name,score or score,name"));
    }
    let score = usize::from(numbers_first <= numbers_last);
    Ok(vec![(Role::Name, vec![1 - score]), (Role::Score, vec![score])])
}
