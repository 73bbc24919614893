//! Going through the rows under a layout, and leaving out those that are not records.

use super::{
    layout::Layout,
    records::Record,
    report::{Import, Refusal, Remark},
    roles::Role,
    rows::Row,
    separator, summaries,
};

impl Layout {
    /// Calls `visit` with each record, and returns the report on the file, with no records in it
    /// yet. `visit` can return a remark on its row.
    pub(super) fn read<T>(
        &self,
        mut visit: impl FnMut(&Record<'_>) -> Result<Option<String>, Refusal>,
    ) -> Result<Import<T>, Refusal> {
        self.header.as_ref().map_or(Ok(()), Row::check_quotes)?;
        let mut remarks = self.remarks.clone();
        let summaries = if self.source.is_exact { Vec::new() } else { summaries::find(self) };
        for record in self.records() {
            self.check(&record.row)?;
            let line = record.row.line;
            let summary = summaries.contains(&line).then_some("it sums up the other rows");
            let reason = match record.reason_to_skip().or(summary) {
                Some(reason) => Some(format!("left out: {reason}")),
                None => visit(&record)?,
            };
            remarks.extend(reason.map(|reason| Remark { line, reason }));
        }
        remarks.sort_by_key(|remark| remark.line);
        Ok(Import {
            records: Vec::new(),
            layout: self.describe(),
            columns: self.describe_columns(),
            is_encoding_guessed: self.source.is_encoding_guessed,
            remarks,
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
    fn reason_to_skip(&self) -> Option<&'static str> {
        let Self { row, layout } = self;
        let is_header = |header: &Row| {
            let is_same =
                |(field, heading): (&String, &String)| field.eq_ignore_ascii_case(heading);
            row.filled().len() > 1 && row.fields.iter().zip(&header.fields).all(is_same)
        };
        if layout.repeats && row.fields.len() < layout.width {
            Some("it is only the start of a record")
        } else if layout.is_given && self.whole_name().is_empty() {
            Some("it has no name")
        } else if self.is_error(Role::Name) || self.is_error(Role::Surname) {
            Some("its name is a spreadsheet's error")
        } else if layout.header.as_ref().is_some_and(is_header) {
            Some("it repeats the header")
        } else {
            None
        }
    }
}
