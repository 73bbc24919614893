//! Tables written out in every supported form, workbooks included.

use super::*;

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn xlsx_of(rows: &str) -> Vec<u8> {
    let relationship = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id=\"r1\" Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}\" Target=\"{target}\"/></Relationships>"
        )
    };
    zipped(&[
        ("_rels/.rels", &relationship("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name=\"A\" sheetId=\"1\" r:id=\"r1\"/></sheets></workbook>",
        ),
        ("xl/_rels/workbook.xml.rels", &relationship("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

fn ods_of(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"A\">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

#[test]
fn a_small_workbook_cannot_unpack_into_a_huge_one() {
    let cell = "<table:table-cell table:number-columns-repeated=\"9000\" office:value-type=\"float\" office:value=\"1\"/>";
    for bomb in [
        xlsx_of(&" ".repeat(1_100_000)),
        xlsx_of("<row r=\"1040000\"><c r=\"XFD1040000\"><v>1</v></c></row>"),
        ods_of(&format!(
            "<table:table-row table:number-rows-repeated=\"9000\">{cell}</table:table-row>"
        )),
    ] {
        assert!(
            Source::of(bomb, &Options::default(), 1)
                .unwrap_err()
                .to_string()
                .contains("limit of 1 MB")
        );
    }
}

/// A table in one of the supported forms.
fn written(rows: &[[String; 2]], form: usize, encoding: usize) -> Vec<u8> {
    let marked_up = |row: &str, cell: fn(&str) -> String| {
        rows.iter()
            .map(|fields| {
                format!(
                    "<{row}>{}</{row}>",
                    fields.each_ref().map(|field| cell(&xml(field))).concat()
                )
            })
            .collect::<String>()
    };
    let text = match form {
        0 => {
            return xlsx_of(&marked_up("row", |text| {
                format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>")
            }));
        }
        1 => {
            return ods_of(&marked_up("table:table-row", |text| {
                format!(
                    "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
                )
            }));
        }
        2 => rows.iter().map(|fields| fields.join(" ") + "\n").collect(),
        _ => {
            let mut writer = csv::WriterBuilder::new()
                .delimiter(rows::SEPARATORS[form - 3])
                .from_writer(Vec::new());
            for fields in rows {
                writer.write_record(fields).unwrap();
            }
            String::from_utf8(writer.into_inner().unwrap()).unwrap()
        }
    };
    match encoding {
        0 => text.into_bytes(),
        1 => crate::store::for_excel(text.as_bytes()),
        _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

proptest::proptest! {
    #![proptest_config(crate::play::testing::seeded(1500))]

    #[test]
    fn any_table_written_in_any_way_reads_back_or_is_refused(
        records in proptest::collection::vec(("[A-ZÉŁ李][a-zë]{1,5}(( |, |-|'|; |: |\")[A-Z][a-z]{0,4}| [0-9])?", 0..500_u32), 1..6),
        (form, encoding, has_header, is_reversed) in (0..8_usize, 0..3_usize, proptest::bool::ANY, proptest::bool::ANY),
    ) {
        let header = has_header.then(|| ["Name".to_owned(), "Score".to_owned()]);
        let mut rows: Vec<[String; 2]> = header
            .into_iter()
            .chain(records.iter().map(|(name, score)| [name.clone(), score.to_string()]))
            .collect();
        if is_reversed {
            for row in &mut rows {
                row.reverse();
            }
        }
        match scores_in(written(&rows, form, encoding)) {
            Ok(scores) => {
                let read = scores.iter().map(|score| (score.name.to_string(), score.total));
                proptest::prop_assert_eq!(read.collect::<Vec<_>>(), records);
            }
            Err(refusal) => proptest::prop_assert!(!has_header, "{refusal:?}"),
        }
    }
}
