//! Going through the rows under a layout, and leaving out those that are not records.

use super::{
    columns::Role,
    headings::{self, plain},
    layout::Layout,
    report::{Import, Refusal, Remark},
    rows::{self, Row, SPACES},
    source::Source,
};
use crate::{play::PlayerName, store::export::unguard};

/// The words that the rows a gradebook adds for itself are made of.
const BOOKKEEPING: &[&str] = &[
    "points", "possible", "date", "class", "mean", "test", "student", "muted", "manual", "posting",
];
/// More words from a gradebook's own rows. These are nobody's name even when they stand alone.
const STATISTICS: &[&str] = &["average", "median", "highest", "lowest", "maximum", "minimum"];

/// A row, with the layout that says what its fields hold.
pub(super) struct Record<'a> {
    pub(super) row: Row,
    layout: &'a Layout,
}

impl Record<'_> {
    pub(super) fn field(&self, role: Role) -> &str {
        self.row.field(self.layout.column(role))
    }

    /// Whether the file has such a column, and this row has nothing in it.
    pub(super) fn lacks(&self, role: Role) -> bool {
        self.layout.column(role).is_some() && self.field(role).is_empty()
    }

    fn whole_name(&self) -> String {
        format!("{} {}", self.field(Role::Name), self.field(Role::Surname)).trim().to_owned()
    }

    pub(super) fn name(&self) -> Result<PlayerName, Refusal> {
        let name = self.whole_name();
        if name.is_empty() {
            return Err(self.row.remark(
                "the name is empty here. If the names are in another column, say which with \
                 --columns name=HEADING",
            ));
        }
        unguard(&name).parse().map_err(|error| self.row.remark(error))
    }
}

impl Layout {
    /// Calls `visit` with each record, and returns the report on the file, with no records in it
    /// yet. `visit` can return a remark on its row.
    pub(super) fn read<T>(
        &self,
        source: &Source,
        mut visit: impl FnMut(&Record<'_>) -> Result<Option<String>, Refusal>,
    ) -> Result<Import<T>, Refusal> {
        let mut remarks = Vec::new();
        for row in self.rows(&source.text) {
            let remark = |reason: &str| Remark { line: row.line, reason: reason.to_owned() };
            if row.has_open_quote {
                return Err(remark(
                    "a quote is left open here, and would swallow the rows after it: close it or remove it",
                ));
            }
            if row.line < self.first_line() {
                let is_above_header = row.line + 1 < self.first_line();
                if is_above_header {
                    remarks.push(remark("left out: it is above the header"));
                }
                continue;
            }
            let record = Record { row: self.gather(row), layout: self };
            let reason = match self.reason_to_skip(&record)? {
                Some(reason) => Some(format!("left out: {reason}")),
                None => visit(&record)?,
            };
            if let Some(reason) = reason {
                remarks.push(record.row.remark(reason));
            }
        }
        Ok(Import {
            records: Vec::new(),
            layout: self.describe(source),
            columns: self.describe_columns(),
            remarks,
        })
    }

    fn rows<'a>(&'a self, text: &'a str) -> Box<dyn Iterator<Item = Row> + 'a> {
        let rows = rows::read(text, self.separator);
        if !self.repeats {
            return rows;
        }
        let mut fields = rows.filter(|row| row.line >= self.first_line()).flat_map(|row| {
            row.fields
                .into_iter()
                .filter(|field| !field.is_empty())
                .map(move |field| (row.line, field, row.has_open_quote))
        });
        Box::new(std::iter::from_fn(move || {
            let next: Vec<_> = fields.by_ref().take(self.width).collect();
            let &(line, _, _) = next.first()?;
            let has_open_quote = next.iter().any(|&(_, _, has_open_quote)| has_open_quote);
            let fields = next.into_iter().map(|(_, field, _)| field).collect();
            Some(Row { line, has_open_quote, fields })
        }))
    }

    /// Fits a row's fields to the layout. If spaces separate the fields, the name takes whatever
    /// words the other columns leave, less any mark that joins it to them, as in `Ada - 36` or
    /// `Ada: 36`.
    pub(super) fn gather(&self, mut row: Row) -> Row {
        if self.separator != SPACES {
            // With no header to say otherwise, an empty column is only a margin.
            if self.header.is_none() && !self.is_given && row.fields.len() > self.width {
                row.fields.retain(|field| !field.is_empty());
            }
            return row;
        }
        let Some(first) = self.column(Role::Name) else { return row };
        let Some(spare) = row.fields.len().checked_sub(self.width) else { return row };
        let mut words: Vec<String> = row.fields.drain(first..=first + spare).collect();
        let is_joiner =
            |word: &String| word.chars().all(|c| c.is_ascii_punctuation() || "–—→…".contains(c));
        let has_column_after = first + 1 < self.width;
        if has_column_after && words.len() > 1 && words.last().is_some_and(is_joiner) {
            words.pop();
        }
        if first > 0 && words.len() > 1 && is_joiner(&words[0]) {
            words.remove(0);
        }
        let mut name = words.join(" ");
        if has_column_after {
            name = name.trim_end_matches([':', ',', ';']).to_owned();
        }
        row.fields.insert(first, name);
        row
    }

    fn reason_to_skip(&self, record: &Record<'_>) -> Result<Option<&'static str>, Refusal> {
        let row = &record.row;
        let name = record.whole_name();
        if self.repeats && row.fields.len() < self.width {
            return Ok(Some("it is only the start of a record"));
        }
        if self.is_given && name.is_empty() {
            return Ok(Some("it has no name"));
        }
        if is_count(&name) {
            return Ok(Some("it is a count, not a name"));
        }
        let Some(header) = &self.header else { return Ok(None) };
        if !self.is_given && row.fields.iter().skip(self.width).any(|field| !field.is_empty()) {
            let separator = rows::describe(self.separator);
            return Err(row.remark(format!(
                "there are more fields than headings: quote a name that holds {separator}, or \
                 use --separator none"
            )));
        }
        if header.filled().len() < 2 {
            return Ok(None);
        }
        if repeats_header(row, header) {
            return Ok(Some("it repeats the header"));
        }
        let label = if name.is_empty() { row.fields.join(" ") } else { name };
        let words: Vec<String> = headings::words(&label).collect();
        // A pupil's row is filled in. A gradebook's own row has gaps, or a name that nobody has.
        let is_nobody = (words.len() > 1 && self.column(Role::Password).is_none())
            || row.filled().len() + 1 < header.filled().len()
            || words.iter().any(|word| STATISTICS.contains(&word.as_str()));
        let is_bookkeeping = !words.is_empty()
            && words
                .iter()
                .all(|word| BOOKKEEPING.iter().chain(STATISTICS).any(|known| known == word));
        Ok((is_bookkeeping && is_nobody).then_some("it is the gradebook's own row, not a pupil's"))
    }
}

/// Whether a name is really a count, such as `Total pupils: 28`.
fn is_count(name: &str) -> bool {
    let Some((label, count)) = name.split_once(':') else { return false };
    plain(label).starts_with("total") && count.trim().parse::<u32>().is_ok()
}

fn repeats_header(row: &Row, header: &Row) -> bool {
    row.fields.len() == header.fields.len()
        && row
            .fields
            .iter()
            .zip(&header.fields)
            .all(|(field, heading)| plain(field) == plain(heading))
}
