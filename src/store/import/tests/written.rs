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

/// A workbook whose cell styles 1 and 2 have the formats 0000 and 00-00. It has a hidden sheet too.
fn xlsx_of(rows: &str) -> Vec<u8> {
    let relationships = |links: &[(&str, &str)]| {
        let link = |(kind, target): &(&str, &str)| {
            format!(
                "<Relationship Id=\"{target}\" Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}\" Target=\"{target}\"/>"
            )
        };
        format!("<Relationships>{}</Relationships>", links.iter().map(link).collect::<String>())
    };
    let sheet = |rows: &str| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let sheets = r#"<workbook><sheets><sheet name="Lists" state="hidden" r:id="worksheets/b.xml"/>
        <sheet name="A" r:id="worksheets/a.xml"/></sheets></workbook>"#;
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/>
        <numFmt numFmtId="165" formatCode="00-00"/></numFmts><cellXfs><xf numFmtId="0"/>
        <xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>"#;
    let worksheets = [("worksheet", "worksheets/a.xml"), ("worksheet", "worksheets/b.xml")];
    zipped(&[
        ("_rels/.rels", &relationships(&[("officeDocument", "xl/workbook.xml")])),
        ("xl/workbook.xml", sheets),
        ("xl/styles.xml", styles),
        ("xl/_rels/workbook.xml.rels", &relationships(&worksheets)),
        ("xl/worksheets/a.xml", &sheet(rows)),
        ("xl/worksheets/b.xml", &sheet(&format!("<row>{}</row>", xlsx_text("Hidden")))),
    ])
}

fn xlsx_text(text: &str) -> String {
    format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>")
}

fn ods_text(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
    )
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
    let row =
        format!("<table:table-row table:number-rows-repeated=\"9000\">{cell}</table:table-row>");
    for (wrapper, words) in
        [("table:table-cell", "a table in it"), ("x:table-cell", "limit of 1 MB")]
    {
        let bomb = ods_of(&format!("<{wrapper}>{row}</{wrapper}>"));
        assert!(Source::of(bomb, &Options::default(), 1).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn a_hidden_sheet_is_read_only_by_name_and_an_error_is_nobody() {
    let book =
        xlsx_of(&format!("<row>{}</row><row><c t=\"e\"><v>#REF!</v></c></row>", xlsx_text("Jo")));
    assert_eq!(players_in(&book).unwrap(), "Jo");
    let options = Options { sheet: Some("lists".to_owned()), ..Options::default() };
    assert_eq!(Source::of(book, &options, 1).unwrap().text, "Hidden");
}

#[test]
fn a_password_is_stored_as_it_is_shown_or_refused() {
    let password = |book: Vec<u8>| {
        let class = players::parse(source(&book), &Options::default());
        class.map(|mut class| class.records.remove(0).1).ok()
    };
    let xlsx = |style: usize| {
        let [name, heading, jo] = ["Name", "Password", "Jo"].map(xlsx_text);
        xlsx_of(&format!(
            "<row>{name}{heading}</row><row>{jo}<c s=\"{style}\"><v>123</v></c></row>"
        ))
    };
    let ods = |shown: &str| {
        let [name, heading, jo] = ["Name", "Password", "Jo"].map(ods_text);
        let cell = ods_text(shown).replace("\"string\"", "\"float\" office:value=\"123\"");
        let rows = [name + &heading, jo + &cell]
            .map(|row| format!("<table:table-row>{row}</table:table-row>"));
        ods_of(&rows.concat())
    };
    assert_eq!(password(xlsx(0)), Some(Password::new("123")));
    assert_eq!(password(xlsx(1)), Some(Password::new("0123")));
    assert_eq!(password(xlsx(2)), None);
    assert_eq!(password(ods("123")), Some(Password::new("123")));
    assert_eq!(password(ods("0123")), None);
}

#[test]
fn conditional_formatting_does_not_make_a_sheet_large() {
    let rows = format!(
        r#"<table:table-row>{}</table:table-row>
        <table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="900"/></table:table-row>
        <calcext:conditional-formats><calcext:condition calcext:value="=0"/></calcext:conditional-formats>"#,
        ods_text("Jo")
    );
    assert_eq!(players_in(ods_of(&rows)).unwrap(), "Jo");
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
        0 => return xlsx_of(&marked_up("row", xlsx_text)),
        1 => return ods_of(&marked_up("table:table-row", ods_text)),
        2 => rows.iter().map(|fields| fields.join(" ") + "\n").collect(),
        _ => {
            let mut writer = csv::WriterBuilder::new()
                .delimiter(separator::MARKS[form - 3])
                .from_writer(Vec::new());
            for fields in rows {
                writer.write_record(fields).unwrap();
            }
            String::from_utf8(writer.into_inner().unwrap()).unwrap()
        }
    };
    match encoding {
        0 => text.into_bytes(),
        1 => crate::store::for_excel(text.as_bytes(), true),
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
