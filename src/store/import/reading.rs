//! Going through the rows under a layout, and leaving out those that are not records.

use super::{
    layout::Layout,
    records::Record,
    report::{Import, Refusal, Remark},
    roles::Role,
    rows::Row,
    separator, summaries,
};
use crate::data::ListRow;

/// The most bad lines that are reported. A file with more has been misread as a whole.
const MOST_BAD_LINES: usize = 200;

/// Why a row is not a record.
#[derive(Clone, Copy)]
pub(super) enum Skip {
    Unfinished,
    Nameless,
    Error,
    Header,
    Summary,
}

impl Skip {
    const fn reason(self) -> &'static str {
        match self {
            Self::Unfinished => "it is only the start of a record",
            Self::Nameless => "it has no name",
            Self::Error => "its name is a spreadsheet's error",
            Self::Header => "it repeats the header",
            Self::Summary => "it sums up the other rows",
        }
    }

    /// What the row is, for a narrow column.
    pub(super) const fn noun(self) -> &'static str {
        match self {
            Self::Unfinished | Self::Nameless => "no name",
            Self::Error => "an error",
            Self::Header => ListRow::HEADINGS,
            Self::Summary => "a summary",
        }
    }
}

impl Layout {
    /// Calls `visit` with each record, and returns the report on the file, with no records in it
    /// yet. `visit` can return a remark on its row. A refusal has every bad line in it.
    pub(super) fn read<T>(
        &self,
        mut visit: impl FnMut(&Record<'_>) -> Result<Option<String>, Refusal>,
    ) -> Result<Import<T>, Refusal> {
        self.header.as_ref().map_or(Ok(()), Row::check_quotes)?;
        let mut remarks = self.remarks.clone();
        let mut bad_lines = Vec::new();
        let mut has_accents = false;
        let mut has_narrow_row = false;
        for (record, skip) in self.judged_records() {
            let line = record.row.line;
            let outcome = self.check(&record.row).and_then(|()| match skip {
                Some(skip) => Ok(Some(format!("left out: {}", skip.reason()))),
                None => visit(&record),
            });
            match outcome {
                Ok(reason) => remarks.extend(reason.map(|reason| Remark { line, reason })),
                Err(_) if bad_lines.len() == MOST_BAD_LINES => {
                    bad_lines
                        .push(record.row.refuse("this line is bad too, and no more were read"));
                    break;
                }
                Err(refusal) => bad_lines.push(refusal),
            }
            let kept_text =
                [Role::Name, Role::Surname, Role::Password].map(|role| record.field(role));
            has_accents |= !kept_text.iter().all(|text| text.is_ascii());
            has_narrow_row |= self.width > 1 && record.row.filled().len() == 1;
        }
        if !bad_lines.is_empty() {
            let first = bad_lines.remove(0);
            return Err(Refusal { others: bad_lines, ..first });
        }

        remarks.sort_by_key(|remark| remark.line);
        let guessed_encoding =
            self.source.encoding.filter(|_| self.source.is_encoding_guessed && has_accents);
        let is_plain = remarks.is_empty() && !has_narrow_row && guessed_encoding.is_none();
        Ok(Import {
            records: Vec::new(),
            layout: self.describe(),
            columns: self.describe_columns(),
            guessed_encoding,
            later_tables: self.later_tables.clone(),
            is_certain: is_plain && self.has_certain_columns(),
            remarks,
        })
    }

    /// The rows below the header, each with any reason to leave it out.
    pub(super) fn judged_records(&self) -> impl Iterator<Item = (Record<'_>, Option<Skip>)> {
        let summaries = if self.source.is_exact { Vec::new() } else { summaries::find(self) };
        self.records().map(move |record| {
            let summary = summaries.contains(&record.row.line).then_some(Skip::Summary);
            let skip = record.reason_to_skip().or(summary);
            (record, skip)
        })
    }

    fn check(&self, row: &Row) -> Result<(), Refusal> {
        row.check_quotes()?;
        let has_extra = row.fields.iter().skip(self.width).any(|field| !field.is_empty());
        if has_extra && self.header.is_some() && !self.is_given {
            let separator = separator::describe(self.source.separator());
            let advice = match self.width {
                1 => format!("If the names hold {separator}, use --separator none"),
                _ => format!("Put quotes round a field that holds {separator}"),
            };
            return Err(row.refuse("there are more fields than headings").advise(advice));
        }
        Ok(())
    }
}

impl Record<'_> {
    fn reason_to_skip(&self) -> Option<Skip> {
        let Self { row, layout } = self;
        let is_header = |header: &Row| {
            let is_same =
                |(field, heading): (&String, &String)| field.eq_ignore_ascii_case(heading);
            row.filled().len() > 1 && row.fields.iter().zip(&header.fields).all(is_same)
        };
        if layout.repeats && row.fields.len() < layout.width {
            Some(Skip::Unfinished)
        } else if layout.is_given && self.whole_name().is_empty() {
            Some(Skip::Nameless)
        } else if self.is_error(Role::Name) || self.is_error(Role::Surname) {
            Some(Skip::Error)
        } else if layout.header.as_ref().is_some_and(is_header) {
            Some(Skip::Header)
        } else {
            None
        }
    }
}
