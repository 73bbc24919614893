//! Works out what each field of a row holds, from a header or from `--columns`.

use std::cmp::Reverse;

use super::{
    columns::{Columns, Place, Role},
    headings::{self, plain},
    report::{Refusal, quoted},
    rows::{self, NONE, Row, SAMPLE, SPACES},
    source::Source,
};
use crate::play::Keyword;

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) separator: u8,
    pub(super) header: Option<Row>,
    roles: Vec<(Role, usize)>,
    /// The number of fields in a record, as far as is known.
    pub(super) width: usize,
    /// Whether records follow each other wherever the lines break, as in [`Columns::repeats`].
    pub(super) repeats: bool,
    /// Whether the user gave the layout, so that nothing about it is a guess.
    pub(super) is_given: bool,
}

impl Layout {
    /// Makes the layout of a list with no header, whose columns are `roles` in order.
    pub(super) fn of(separator: u8, roles: &[Role]) -> Self {
        Self {
            separator,
            header: None,
            roles: roles.iter().copied().zip(0..).collect(),
            width: roles.len(),
            repeats: false,
            is_given: false,
        }
    }

    /// Takes the layout from the first row near the top that has a column of names and is
    /// `acceptable`.
    pub(super) fn from_header(
        source: &Source,
        wanted: &[Role],
        acceptable: impl Fn(&Self, &[Row]) -> bool,
    ) -> Result<Option<Self>, Refusal> {
        let try_separator = |separator: u8| {
            let sample: Vec<Row> = rows::read(&source.text, separator).take(SAMPLE).collect();
            sample.iter().find_map(|row| {
                let found = headings::recognise(row, wanted);
                let roles = found.iter().map(|(role, columns)| (*role, columns[0])).collect();
                let layout = Self {
                    header: Some(row.clone()),
                    roles,
                    width: row.fields.len(),
                    ..Self::of(separator, &[])
                };
                // Between spaces, a title such as "Player scores for May" must not pass for a header.
                let is_whole = separator != SPACES
                    || (layout.roles.len() == row.fields.len() && layout.roles.len() > 1);
                // A label with its value, as in "Name: Ada", must not pass for a header either.
                let has_values = separator == b':'
                    && layout.roles.len() < row.fields.len()
                    && source
                        .text
                        .lines()
                        .nth(row.line - 1)
                        .is_some_and(|line| line.contains(": "));
                let is_header = layout.column(Role::Name).is_some()
                    && is_whole
                    && !has_values
                    && acceptable(&layout, &sample);
                is_header.then_some((layout, found))
            })
        };
        // The earliest header is preferred, then the widest, then one with commas.
        let rank =
            |layout: &Self| (layout.first_line(), Reverse(layout.width), layout.separator != b',');
        let candidates = source.separators().into_iter().filter_map(try_separator);
        let Some((layout, found)) = candidates.min_by_key(|(layout, _)| rank(layout)) else {
            return Ok(None);
        };
        if let Some(header) = &layout.header
            && let Some((role, columns)) = found.iter().find(|(_, columns)| columns.len() > 1)
        {
            let first = quoted(&header.fields[columns[0]]);
            let second = quoted(&header.fields[columns[1]]);
            let role = role.word();
            let number = columns[0] + 1;
            return Err(header.remark(format!(
                "two columns could be the {role}, {first} and {second}: say which with \
                 --columns, as in {role}={number}"
            )));
        }
        Ok(Some(layout))
    }

    /// Takes the layout from `--columns`. A header is still looked for, so that it does not become
    /// a record.
    pub(super) fn given(
        source: &Source,
        columns: &Columns,
        wanted: &[Role],
    ) -> Result<Self, Refusal> {
        let refuse = |reason: String| Refusal { line: 1, reason };
        if let Some((role, _)) = columns.places.iter().find(|(role, _)| !wanted.contains(role)) {
            return Err(refuse(format!(
                "--columns has {}, which this import does not take",
                role.word()
            )));
        }
        let locate = |row: Option<&Row>, (role, place): &(Role, Place)| match place {
            Place::Position(column) => Some((*role, *column)),
            Place::Heading(heading) => {
                let column = row?.fields.iter().position(|field| plain(field) == plain(heading))?;
                Some((*role, column))
            }
        };
        let by_heading = columns.places.iter().any(|(_, place)| matches!(place, Place::Heading(_)));
        let try_separator = |separator: u8| {
            let sample: Vec<Row> = rows::read(&source.text, separator).take(SAMPLE).collect();
            let is_header = |row: &&Row| {
                if by_heading {
                    return columns.places.iter().all(|place| locate(Some(row), place).is_some());
                }
                let top = sample[0].line;
                row.line <= top + 3
                    && (row.line == top || row.filled().len() > 1)
                    && !headings::recognise(row, wanted).is_empty()
            };
            let header =
                if columns.repeats { None } else { sample.iter().find(is_header).cloned() };
            let roles: Vec<_> = columns
                .places
                .iter()
                .map(|place| locate(header.as_ref(), place))
                .collect::<Option<_>>()?;
            let width = roles.iter().map(|(_, column)| column + 1).fold(columns.width, usize::max);
            let split = sample.iter().filter(|row| row.fields.len() >= width.max(2)).count();
            let fits =
                2 * split >= sample.len() && (separator != SPACES || width > 1 || columns.repeats);
            // If no separator fits, each line is one field.
            let is_last_resort = separator == NONE || source.separator.is_some();
            let repeats = columns.repeats || (!fits && width > 1);
            let layout = Self { separator, header, roles, width, repeats, is_given: true };
            (fits || is_last_resort).then_some(layout)
        };
        let found = source.separators().into_iter().chain([NONE]).find_map(try_separator);
        found.ok_or_else(|| {
            refuse("no row near the top has all the headings that --columns names".to_owned())
        })
    }

    pub(super) fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().find(|(known, _)| *known == role).map(|&(_, column)| column)
    }

    /// The first line on which a record can be.
    pub(super) fn first_line(&self) -> usize {
        self.header.as_ref().map_or(0, |header| header.line + 1)
    }

    pub(super) fn describe(&self, source: &Source) -> String {
        let mut parts = vec![source.origin.clone()];
        if source.is_text && (self.width > 1 || self.repeats) {
            parts.push(rows::describe(self.separator));
        }
        parts.push(match &self.header {
            Some(header) => format!("header on line {}", header.line),
            None => "no header".to_owned(),
        });
        parts.join(", ")
    }

    pub(super) fn describe_columns(&self) -> String {
        let describe = |&(role, column): &(Role, usize)| {
            let heading = match &self.header {
                Some(header) => format!(" {}", quoted(header.field(Some(column)))),
                None => String::new(),
            };
            format!("{} from column {}{heading}", role.word(), column + 1)
        };
        self.roles.iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}
