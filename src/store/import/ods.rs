//! What calamine does not tell about an .ods file, read from its XML beforehand.

use std::collections::HashSet;

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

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
    pub(super) fn of(xml: &str) -> quick_xml::Result<Self> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut survey = Self::default();
        let [mut row, mut column, mut down, mut height, mut width] = [0_u64; 5];
        loop {
            match reader.read_event()? {
                Event::Start(tag) if tag.name().0 == "table:table-row" => {
                    down = repeats(&tag, "table:number-rows-repeated")?;
                    row = row.saturating_add(down);
                    column = 0;
                }
                Event::Start(tag) if tag.name().0.ends_with("table-cell") => {
                    let across = repeats(&tag, "table:number-columns-repeated")?;
                    column = column.saturating_add(across);
                    let content = reader.read_text(tag.name())?;
                    if is_filled(&tag) {
                        height = row;
                        width = width.max(column);
                        let size = (tag.len() + content.len()) as u64;
                        let copies = down.saturating_mul(across);
                        survey.bytes = survey.bytes.saturating_add(copies.saturating_mul(size));
                        survey.formatted.extend(formatted_number(&tag, &content)?);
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

/// A cell's number, if the cell has text and none of it is that number.
fn formatted_number(cell: &BytesStart<'_>, content: &str) -> quick_xml::Result<Option<String>> {
    let Some(number) = cell.try_get_attribute("office:value")? else { return Ok(None) };
    let mut reader = Reader::from_str(content);
    let mut has_text = false;
    loop {
        match reader.read_event()? {
            Event::Text(text) if *text == *number.value => return Ok(None),
            Event::Start(tag) | Event::Empty(tag) => has_text |= tag.name().0 == "text:p",
            Event::Eof => return Ok(has_text.then(|| number.value.into_owned())),
            _ => {}
        }
    }
}
