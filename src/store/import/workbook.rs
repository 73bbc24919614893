//! Reads a sheet of an .xlsx or .ods file as text with tabs.

use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use zip::ZipArchive;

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

/// Returns a sheet's text, and a description of which sheet it is.
pub(super) fn read(
    bytes: &[u8],
    wanted: Option<&str>,
    megabytes: u64,
) -> io::Result<(String, String)> {
    let mut filled = Vec::new();
    let mut keep = |name: String, sheet: Sheet| {
        if !sheet.text.trim().is_empty()
            && wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(&name))
        {
            // Only the first sheet can be used, so the text of the others is not held.
            let text = if filled.is_empty() { sheet.text } else { String::new() };
            filled.push((text, name));
        }
    };
    let is_ods = measure(bytes, megabytes)?;
    if is_ods {
        let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
        for name in book.sheet_names() {
            let range = book.worksheet_range(&name).map_err(unreadable)?;
            let mut sheet = Sheet::new(megabytes);
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                sheet.put((top + row as u32, left + column as u32), value)?;
            }
            keep(name, sheet);
        }
    } else {
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        for name in book.sheet_names() {
            // A chart has no cells.
            let Ok(mut cells) = book.worksheet_cells_reader(&name) else { continue };
            let mut sheet = Sheet::new(megabytes);
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                sheet.put(cell.get_position(), &cell.get_value().clone().into())?;
            }
            keep(name, sheet);
        }
    }
    if filled.len() > 1 {
        let names: Vec<String> = filled.iter().map(|(_, name)| format!("{name:?}")).collect();
        return Err(io::Error::other(format!(
            "the sheets {} all have something in them: pick one with --sheet",
            names.join(", ")
        )));
    }
    let Some((text, name)) = filled.pop() else {
        let named = wanted.map(|name| format!("{name:?} ")).unwrap_or_default();
        return Err(io::Error::other(format!("there is no sheet {named}with anything in it")));
    };
    Ok((text, format!("sheet {name:?}")))
}

/// Refuses a workbook that is too large, and returns whether it is an .ods file. Everything is
/// unpacked to be counted, since the sizes that a zip states can lie.
fn measure(bytes: &[u8], megabytes: u64) -> io::Result<bool> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut left = megabytes * 1_000_000;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut entry.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(|| too_large(megabytes))?;
    }
    let Ok(content) = archive.by_name("content.xml") else { return Ok(false) };
    let (cells, bytes) = ods_extent(&io::read_to_string(content).map_err(unreadable)?);
    if cells > MAX_ODS_CELLS || bytes > megabytes * 1_000_000 {
        Err(too_large(megabytes))
    } else {
        Ok(true)
    }
}

/// The cells that the sheets span, and their bytes, once repeated rows and cells are written out.
fn ods_extent(xml: &str) -> (u64, u64) {
    let repeats = |element: &str, attribute: &str| {
        let tag = element.split('>').next()?;
        let (_, after) = tag.split_once(attribute)?;
        let value = after.trim_start_matches(['=', '"', '\'', ' ']);
        let digits = value.split(|c: char| !c.is_ascii_digit()).next()?;
        Some(digits.parse().unwrap_or(u64::MAX))
    };
    let mut cells = 0_u64;
    let mut bytes = 0_u64;
    for sheet in xml.split("</table:table>") {
        let mut row = 0_u64;
        let mut height = 0;
        let mut width = 0;
        for element in sheet.split("<table:table-row").skip(1) {
            let times = repeats(element, "number-rows-repeated").unwrap_or(1);
            let mut column = 0_u64;
            row = row.saturating_add(times);
            for cell in element.split("<table:").skip(1) {
                let across = repeats(cell, "number-columns-repeated").unwrap_or(1);
                column = column.saturating_add(across);
                if cell.contains("value") || cell.contains("formula") {
                    height = row;
                    width = width.max(column);
                    let copies = times.saturating_mul(across);
                    bytes = bytes.saturating_add(copies.saturating_mul(cell.len() as u64));
                }
            }
        }
        cells = cells.saturating_add(width.saturating_mul(height));
    }
    (cells, bytes)
}

/// A sheet's text, built from cells that must be put in reading order.
struct Sheet {
    text: String,
    at: (u32, u32),
    megabytes: u64,
}

impl Sheet {
    const fn new(megabytes: u64) -> Self {
        Self { text: String::new(), at: (0, 0), megabytes }
    }

    fn put(&mut self, (row, column): (u32, u32), value: &Data) -> io::Result<()> {
        let cell = match value {
            Data::Empty => return Ok(()),
            Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
                (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                }
            },
            other => field(&other.to_string()),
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
        self.at = (row, column);
        Ok(())
    }
}
