//! Writing a table into a sheet. Text is always written as text, so no name can run as a formula.

use jiff::civil::Date;
use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Worksheet, XlsxError};

pub(super) enum Cell {
    Empty,
    Text(String),
    /// A sentence, which runs on over the columns beside it and does not widen its own.
    Note(String),
    Number(f64),
    /// A number that is shown with four decimals, and stored with all of them.
    Decimal(f64),
    Day(Date),
}

/// How many columns a note has.
const NOTE_COLUMNS: u16 = 9;

pub(super) fn text(value: impl ToString) -> Cell {
    Cell::Text(value.to_string())
}

pub(super) fn number(value: impl Into<f64>) -> Cell {
    Cell::Number(value.into())
}

pub(super) fn optional<T>(value: Option<T>, cell: impl FnOnce(T) -> Cell) -> Cell {
    value.map_or(Cell::Empty, cell)
}

/// A table whose headings stay in view, sort its rows, and are on every printed page.
pub(super) fn sheet<const N: usize>(
    name: &str,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [Cell; N]>,
) -> Result<Worksheet, XlsxError> {
    let rows = rows.into_iter().map(Vec::from);
    sheet_with_summary(name, &headings.map(str::to_owned), rows, Vec::new())
}

/// The summary's rows come below the table and a blank row, so sorting leaves them alone.
pub(super) fn sheet_with_summary(
    name: &str,
    headings: &[String],
    rows: impl Iterator<Item = Vec<Cell>>,
    summary: Vec<Vec<Cell>>,
) -> Result<Worksheet, XlsxError> {
    let formats = Formats::new();
    let mut sheet = Worksheet::new();
    sheet.set_name(name)?;
    sheet.write_row_with_format(0, 0, headings, &Format::new().set_bold())?;
    let mut last_row = 0;
    for cells in rows {
        last_row += 1;
        formats.write_row(&mut sheet, last_row, cells)?;
    }
    for (row, cells) in (last_row + 2..).zip(summary) {
        formats.write_row(&mut sheet, row, cells)?;
    }
    sheet.autofilter(0, 0, last_row, headings.len() as u16 - 1)?;
    sheet.set_freeze_panes(1, 0)?;
    sheet.set_repeat_rows(0, 0)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0).autofit();
    Ok(sheet)
}

struct Formats {
    text: Format,
    number: Format,
    decimal: Format,
    day: Format,
}

impl Formats {
    fn new() -> Self {
        let number = Format::new().set_align(FormatAlign::Center);
        Self {
            text: Format::new().set_num_format("@"),
            decimal: number.clone().set_num_format("0.0000"),
            day: number.clone().set_num_format("yyyy-mm-dd"),
            number,
        }
    }

    fn write_row(
        &self,
        sheet: &mut Worksheet,
        row: u32,
        cells: Vec<Cell>,
    ) -> Result<(), XlsxError> {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Empty => continue,
                Cell::Text(text) => {
                    sheet.write_string_with_format(row, column, text, &self.text)?
                }
                Cell::Note(text) => {
                    sheet.merge_range(row, column, row, column + NOTE_COLUMNS, &text, &self.text)?
                }
                Cell::Number(number) => {
                    sheet.write_number_with_format(row, column, number, &self.number)?
                }
                Cell::Decimal(number) => {
                    sheet.write_number_with_format(row, column, number, &self.decimal)?
                }
                Cell::Day(day) => {
                    let day = ExcelDateTime::parse_from_str(&day.to_string())?;
                    sheet.write_datetime_with_format(row, column, day, &self.day)?
                }
            };
        }
        Ok(())
    }
}
