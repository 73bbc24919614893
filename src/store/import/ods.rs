//! What calamine does not tell about an .ods file, read from its XML beforehand.

use std::{collections::HashSet, error::Error};

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

const ROW: &str = "table:table-row";
const CELLS: [&str; 2] = ["table:table-cell", "table:covered-table-cell"];

#[derive(Default)]
pub(super) struct Survey {
    /// The cells that the sheets span, once repeated rows and cells are written out.
    pub(super) cells: u64,
    /// The bytes of the filled cells, written out likewise.
    pub(super) bytes: u64,
    /// The numbers that are shown in a form of their own, such as 0123.
    pub(super) formatted: HashSet<String>,
}

impl Survey {
    pub(super) fn of(xml: &str) -> Result<Self, Box<dyn Error>> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut survey = Self::default();
        let [mut row, mut column, mut down, mut height, mut width] = [0_u64; 5];
        loop {
            match reader.read_event()? {
                Event::Start(tag) if tag.name().0 == ROW => {
                    down = repeats(&tag, "table:number-rows-repeated")?;
                    row = row.saturating_add(down);
                    column = 0;
                }
                Event::Start(tag) if CELLS.contains(&tag.name().0) => {
                    let across = repeats(&tag, "table:number-columns-repeated")?;
                    column = column.saturating_add(across);
                    let content = reader.read_text(tag.name())?;
                    survey.formatted.extend(formatted_number(&tag, &content)?);
                    if is_filled(&tag) {
                        height = row;
                        width = width.max(column);
                        let size = (tag.len() + content.len()) as u64;
                        let copies = down.saturating_mul(across);
                        survey.bytes = survey.bytes.saturating_add(copies.saturating_mul(size));
                    }
                }
                Event::End(tag) if tag.name().0 == "table:table" => {
                    survey.cells = survey.cells.saturating_add(width.saturating_mul(height));
                    [row, height, width] = [0; 3];
                }
                Event::Eof => return Ok(survey),
                _ => {}
            }
        }
    }
}

fn repeats(tag: &BytesStart<'_>, attribute: &str) -> quick_xml::Result<u64> {
    let count = tag.try_get_attribute(attribute)?;
    Ok(count.map_or(1, |count| count.value.parse().unwrap_or(u64::MAX)))
}

fn is_filled(cell: &BytesStart<'_>) -> bool {
    let mut names = cell.attributes().flatten().map(|attribute| attribute.key.0);
    names.any(|name| name.contains("value") || name == "table:formula")
}

/// A cell's number, if the cell has text and none of it is that number. A cell with rows or cells in
/// it is refused, since calamine would lay out what the survey has not counted.
fn formatted_number(
    cell: &BytesStart<'_>,
    content: &str,
) -> Result<Option<String>, Box<dyn Error>> {
    let number = cell.try_get_attribute("office:value")?.map(|number| number.value.into_owned());
    let mut reader = Reader::from_str(content);
    let mut has_text = false;
    let mut shows_number = false;
    loop {
        match reader.read_event()? {
            Event::Text(text) => shows_number |= number.as_deref() == Some(&*text),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().0 {
                name if name == ROW || CELLS.contains(&name) => {
                    return Err("one of its cells has a table in it".into());
                }
                name => has_text |= name == "text:p",
            },
            Event::Eof => return Ok(number.filter(|_| has_text && !shows_number)),
            _ => {}
        }
    }
}
