//! Reads a sheet of an .xlsx or .ods file as text with tabs.

use std::{
    collections::HashSet,
    io::{self, Cursor, Read},
};

use calamine::{Data, Ods, Reader, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{ods::Survey, report::quoted};

/// calamine lays an .ods sheet out in full, empty cells and all, at 32 bytes each.
const MAX_ODS_CELLS: u64 = 4_000_000;

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Writes one row. A line break in a cell becomes a space, so that lines are the sheet's own rows.
pub(super) fn line(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| field(&cell)).collect::<Vec<_>>().join("\t") + "\n"
}

fn field(text: &str) -> String {
    let text = text.replace(['\t', '\r', '\n'], " ");
    if text.starts_with('"') { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

fn unreadable(error: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("this is not an .xlsx or .ods workbook that can be read ({error})"))
}

fn too_large(megabytes: u64) -> io::Error {
    io::Error::other(format!("unpacked, the workbook is over the limit of {megabytes} MB"))
}

/// Reads the sheet that is `wanted`, or else the only visible one that has something in it.
pub(super) fn read(bytes: &[u8], wanted: Option<&str>, megabytes: u64) -> io::Result<Sheet> {
    let (first, names) = read_first(bytes, wanted, megabytes)?;
    if names.len() > 1 {
        let names = names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        let reason =
            format!("the sheets {names} all have something in them: pick one with --sheet");
        return Err(io::Error::other(reason));
    }
    let named = wanted.map(|name| format!("{} ", quoted(name))).unwrap_or_default();
    first.ok_or_else(|| io::Error::other(format!("there is no sheet {named}with anything in it")))
}

/// The visible sheets that have something in them.
pub(super) fn sheet_names(bytes: &[u8], megabytes: u64) -> io::Result<Vec<String>> {
    Ok(read_first(bytes, None, megabytes)?.1)
}

/// Returns the first sheet that could be meant, and the names of all that could.
fn read_first(
    bytes: &[u8],
    wanted: Option<&str>,
    megabytes: u64,
) -> io::Result<(Option<Sheet>, Vec<String>)> {
    let is_chosen = |sheet: &calamine::Sheet| match wanted {
        Some(wanted) => wanted.eq_ignore_ascii_case(&sheet.name),
        None => sheet.visible == SheetVisible::Visible,
    };
    let empty = |sheet: calamine::Sheet| Sheet { name: sheet.name, megabytes, ..Sheet::default() };
    let chosen = |sheets: Vec<calamine::Sheet>| sheets.into_iter().filter(is_chosen).map(empty);
    let mut first = None;
    let mut names = Vec::new();
    // Only one sheet can be used, so the text of the others is not held.
    let mut keep = |sheet: Sheet| {
        if !sheet.text.trim().is_empty() {
            names.push(sheet.name.clone());
            first.get_or_insert(sheet);
        }
    };
    if let Some(Survey { formatted, .. }) = measure(bytes, megabytes)? {
        let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
        for mut sheet in chosen(book.sheets_metadata().to_vec()) {
            let range = book.worksheet_range(&sheet.name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                let digits = (!formatted.contains(value.to_string().as_str())).then_some(1);
                sheet.put((top + row as u32, left + column as u32), value, digits)?;
            }
            keep(sheet);
        }
    } else {
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        for mut sheet in chosen(book.sheets_metadata().to_vec()) {
            // A chart has no cells.
            let Ok(mut cells) = book.worksheet_cells_reader(&sheet.name) else { continue };
            while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
                let format =
                    cells.styles().get(style).and_then(|style| style.number_format.as_ref());
                let digits = format.map_or(Some(1), |format| least_digits(&format.format_code));
                sheet.put(cell.get_position(), &cell.get_value().clone().into(), digits)?;
            }
            keep(sheet);
        }
    }
    Ok((first, names))
}

/// The number of digits that a format pads a whole number to, if that is all it does.
fn least_digits(format: &str) -> Option<usize> {
    if format.eq_ignore_ascii_case("General") || format == "@" {
        return Some(1);
    }
    (format.len() <= 40 && format.bytes().all(|digit| digit == b'0')).then_some(format.len())
}

/// Refuses a workbook that is too large, and surveys it if it is an .ods file. Everything is
/// unpacked to be counted, since the sizes that a zip states can lie.
fn measure(bytes: &[u8], megabytes: u64) -> io::Result<Option<Survey>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut left = megabytes * 1_000_000;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut entry.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(|| too_large(megabytes))?;
    }
    let Ok(content) = archive.by_name("content.xml") else { return Ok(None) };
    let content = io::read_to_string(content).map_err(unreadable)?;
    let survey = Survey::of(&content).map_err(unreadable)?;
    if survey.cells > MAX_ODS_CELLS || survey.bytes > megabytes * 1_000_000 {
        return Err(too_large(megabytes));
    }
    Ok(Some(survey))
}

/// A sheet's text, built from cells that must be put in reading order.
#[derive(Default)]
pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) text: String,
    /// The line and column of each cell that may be shown otherwise than it is in the text.
    pub(super) formatted: HashSet<(usize, usize)>,
    at: (u32, u32),
    megabytes: u64,
}

impl Sheet {
    /// `digits` is how many a whole number is padded to, or `None` if it has some other format.
    fn put(&mut self, at: (u32, u32), value: &Data, digits: Option<usize>) -> io::Result<()> {
        let (row, column) = at;
        let cell = match (value, digits) {
            (Data::Empty, _) => return Ok(()),
            (Data::String(text), _) => field(text),
            // Each program has errors of its own, and this one is known to all.
            (Data::Error(_), _) => "#N/A".to_owned(),
            (Data::Float(number), Some(digits)) if number.fract() == 0.0 => {
                format!("{number:0digits$}")
            }
            _ => {
                self.formatted.insert((row as usize + 1, column as usize));
                unformatted(value)
            }
        };
        let disorder = || unreadable("its cells are out of order");
        let (last_row, last_column) = self.at;
        let down = row.checked_sub(last_row).ok_or_else(disorder)?;
        let from_column = if down > 0 { 0 } else { last_column };
        let across = column.checked_sub(from_column).ok_or_else(disorder)?;
        let new_size = (self.text.len() + cell.len()) as u64 + u64::from(down) + u64::from(across);
        if new_size > self.megabytes * 1_000_000 {
            return Err(too_large(self.megabytes));
        }
        self.text.extend(["\n".repeat(down as usize), "\t".repeat(across as usize), cell]);
        self.at = at;
        Ok(())
    }
}

fn unformatted(value: &Data) -> String {
    let Data::DateTime(time) = value else { return field(&value.to_string()) };
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
    text.trim_end_matches(" 00:00:00").to_owned()
}
