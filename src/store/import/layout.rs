//! Which field of a row is what, from a header or from the user.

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
    /// The fields in a record, as far as is known.
    pub(super) width: usize,
    /// As [`Columns::repeats`].
    pub(super) repeats: bool,
    /// Whether the user gave it, so that nothing about it is in doubt.
    pub(super) is_given: bool,
}

impl Layout {
    /// For a list with no header.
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

    /// From the first row near the top that has a column of names and is `acceptable`.
    pub(super) fn from_header(
        source: &Source,
        wanted: &[Role],
        acceptable: impl Fn(&Self, &[Row]) -> bool,
    ) -> Result<Option<Self>, Refusal> {
        let under = |separator: u8| {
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
                    || layout.roles.len() == row.fields.len() && layout.roles.len() > 1;
                // Nor must labels with their values, as in "Name: Ada".
                let has_values = separator == b':'
                    && layout.roles.len() < row.fields.len()
                    && source
                        .text
                        .lines()
                        .nth(row.line - 1)
                        .is_some_and(|line| line.contains(": "));
                (layout.column(Role::Name).is_some()
                    && is_whole
                    && !has_values
                    && acceptable(&layout, &sample))
                .then_some((layout, found))
            })
        };
        let rank = |layout: &Self| {
            (layout.first_line(), usize::MAX - layout.width, layout.separator != b',')
        };
        let Some((layout, found)) = source
            .separators()
            .into_iter()
            .filter_map(under)
            .min_by_key(|(layout, _)| rank(layout))
        else {
            return Ok(None);
        };
        match (found.iter().find(|(_, columns)| columns.len() > 1), &layout.header) {
            (Some((role, columns)), Some(header)) => {
                let [first, second] = [0, 1].map(|nth| quoted(&header.fields[columns[nth]]));
                let (role, number) = (role.word(), columns[0] + 1);
                Err(header.remark(format!(
                    "two columns could be the {role}, {first} and {second}: say which with \
                     --columns, as in {role}={number}"
                )))
            }
            _ => Ok(Some(layout)),
        }
    }

    /// As the user says. A header is still looked for, so that it does not become a record.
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
                Some((*role, row?.fields.iter().position(|field| plain(field) == plain(heading))?))
            }
        };
        let by_heading = columns.places.iter().any(|(_, place)| matches!(place, Place::Heading(_)));
        let under = |separator: u8| {
            let sample: Vec<Row> = rows::read(&source.text, separator).take(SAMPLE).collect();
            let is_header = |row: &&Row| match by_heading {
                true => columns.places.iter().all(|place| locate(Some(row), place).is_some()),
                false => {
                    row.line <= sample[0].line + 3
                        && (row.line == sample[0].line || row.filled().len() > 1)
                        && !headings::recognise(row, wanted).is_empty()
                }
            };
            let header = sample.iter().find(is_header).filter(|_| !columns.repeats).cloned();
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
            let repeats = columns.repeats || !fits && width > 1;
            let layout = Self { separator, header, roles, width, repeats, is_given: true };
            (fits || is_last_resort).then_some(layout)
        };
        let found = source.separators().into_iter().chain([NONE]).find_map(under);
        found.ok_or_else(|| {
            refuse("no row near the top has all the headings that --columns names".to_owned())
        })
    }

    pub(super) fn column(&self, role: Role) -> Option<usize> {
        self.roles.iter().find(|(known, _)| *known == role).map(|&(_, column)| column)
    }

    /// Of the records.
    pub(super) fn first_line(&self) -> usize {
        self.header.as_ref().map_or(0, |header| header.line + 1)
    }

    pub(super) fn describe(&self, source: &Source) -> String {
        let header = self
            .header
            .as_ref()
            .map_or("no header".to_owned(), |header| format!("header on line {}", header.line));
        let separator = Some(rows::describe(self.separator))
            .filter(|_| source.is_text && (self.width > 1 || self.repeats));
        [Some(source.origin.clone()), separator, Some(header)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub(super) fn describe_columns(&self) -> String {
        let describe = |&(role, column): &(Role, usize)| {
            let heading = self
                .header
                .as_ref()
                .map(|header| format!(" {}", quoted(header.field(Some(column)))));
            format!("{} from column {}{}", role.word(), column + 1, heading.unwrap_or_default())
        };
        self.roles.iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}
