//! A sheet of an .xlsx or .ods file, as text with tabs.

use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use zip::ZipArchive;

/// calamine lays an .ods sheet out in full, empty cells and all, at 32 bytes each.
const MOST_ODS_CELLS: u64 = 4_000_000;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// One row. A line break in a cell becomes a space, so that lines are the sheet's own rows.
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

/// Returns the text, and which sheet it is.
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
            // Only the first can be used, so only its text is held.
            filled.push((if filled.is_empty() { sheet.text } else { String::new() }, name));
        }
    };
    if measure(bytes, megabytes)? {
        let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
        for name in book.sheet_names() {
            let (range, mut sheet) =
                (book.worksheet_range(&name).map_err(unreadable)?, Sheet::new(megabytes));
            let (top, left) = range.start().unwrap_or_default();
            range.used_cells().try_for_each(|(row, column, value)| {
                sheet.put((top + row as u32, left + column as u32), value)
            })?;
            keep(name, sheet);
        }
    } else {
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        for name in book.sheet_names() {
            // A chart has no cells.
            let (Ok(mut cells), mut sheet) =
                (book.worksheet_cells_reader(&name), Sheet::new(megabytes))
            else {
                continue;
            };
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                sheet.put(cell.get_position(), &cell.get_value().clone().into())?;
            }
            keep(name, sheet);
        }
    }
    let names: Vec<String> = filled.iter().map(|(_, name)| format!("{name:?}")).collect();
    match (filled.pop(), filled.is_empty()) {
        (Some((text, name)), true) => Ok((text, format!("sheet {name:?}"))),
        (Some(_), false) => Err(io::Error::other(format!(
            "the sheets {} all have something in them: pick one with --sheet",
            names.join(", ")
        ))),
        (None, _) => Err(io::Error::other(format!(
            "there is no sheet {}with anything in it",
            wanted.map(|name| format!("{name:?} ")).unwrap_or_default()
        ))),
    }
}

/// Unpacks everything to count it, since the sizes that a zip states can lie. True for .ods.
fn measure(bytes: &[u8], megabytes: u64) -> io::Result<bool> {
    let (mut archive, mut left) =
        (ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, megabytes * 1_000_000);
    for index in 0..archive.len() {
        let size = io::copy(
            &mut archive.by_index(index).map_err(unreadable)?.take(left + 1),
            &mut io::sink(),
        )
        .map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(|| too_large(megabytes))?;
    }
    let Ok(content) = archive.by_name("content.xml") else { return Ok(false) };
    let (cells, bytes) = ods_extent(&io::read_to_string(content).map_err(unreadable)?);
    if cells > MOST_ODS_CELLS || bytes > megabytes * 1_000_000 {
        Err(too_large(megabytes))
    } else {
        Ok(true)
    }
}

/// The cells that the sheets span, and their bytes, once repeated rows and cells are written out.
fn ods_extent(xml: &str) -> (u64, u64) {
    let repeats = |element: &str, attribute: &str| {
        let value = element
            .split('>')
            .next()?
            .split_once(attribute)?
            .1
            .trim_start_matches(['=', '"', '\'', ' ']);
        value.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok().or(Some(u64::MAX))
    };
    let (mut cells, mut bytes) = (0_u64, 0_u64);
    for sheet in xml.split("</table:table>") {
        let (mut row, mut height, mut width) = (0_u64, 0, 0);
        for element in sheet.split("<table:table-row").skip(1) {
            let (times, mut column) =
                (repeats(element, "number-rows-repeated").unwrap_or(1), 0_u64);
            row = row.saturating_add(times);
            for cell in element.split("<table:").skip(1) {
                let across = repeats(cell, "number-columns-repeated").unwrap_or(1);
                column = column.saturating_add(across);
                if cell.contains("value") || cell.contains("formula") {
                    (height, width) = (row, width.max(column));
                    bytes = bytes.saturating_add(
                        times.saturating_mul(across).saturating_mul(cell.len() as u64),
                    );
                }
            }
        }
        cells = cells.saturating_add(width.saturating_mul(height));
    }
    (cells, bytes)
}

/// Cells come in reading order.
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
        let down = row.checked_sub(self.at.0).ok_or_else(disorder)?;
        let across =
            column.checked_sub(if down > 0 { 0 } else { self.at.1 }).ok_or_else(disorder)?;
        if (self.text.len() + cell.len()) as u64 + u64::from(down) + u64::from(across)
            > self.megabytes * 1_000_000
        {
            return Err(too_large(self.megabytes));
        }
        self.text.extend(["\n".repeat(down as usize), "\t".repeat(across as usize), cell]);
        self.at = (row, column);
        Ok(())
    }
}
