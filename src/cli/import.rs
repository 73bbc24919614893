//! What both imports share: their flags, and the report of what was read.

use std::path::PathBuf;

use clap::Args;

use crate::{
    data::Error,
    plain::Failure,
    play::narrate,
    store::import::{self, Columns, Separator},
};

#[derive(Debug, Args)]
pub(super) struct Import {
    /// A text, CSV, JSON, .xlsx or .ods file of up to 50 MB for scores, or 10 MB for players
    pub(super) file: PathBuf,
    /// Say what would be added, and add nothing
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Which column is what: in order (name,-,score), or by heading or number (name=Pupil,score=3)
    ///
    /// They are name, surname, password, score, sudden_death, rules, level and date, and - skips
    /// one. End the list with ,... if records follow each other across or within lines.
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    columns: Option<Columns>,
    /// The first line holds headings, even if none of them is known
    #[arg(long)]
    header: bool,
    /// The first line is a person, even if it looks like a heading or a title
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// Such as windows-1250 or shift_jis [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// What parts the fields: a mark, or tab, space or none [default: detected]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    separator: Option<Separator>,
    /// The sheet to read, if a workbook has several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl Import {
    pub(super) fn options(&self) -> import::Options {
        import::Options {
            columns: self.columns.clone(),
            encoding: self.encoding,
            has_header: (self.header || self.no_header).then_some(self.header),
            separator: self.separator,
            sheet: self.sheet.clone(),
        }
    }
}

fn encoding(label: &str) -> Result<&'static encoding_rs::Encoding, &'static str> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected a name such as utf-8, windows-1250, macintosh or shift_jis")
}

pub(super) fn nothing_imported(error: Error) -> Failure {
    Failure::refused(format_args!("{error}. Nothing was imported."))
}

pub(super) fn import_report<T>(
    request: &Import,
    file: &import::Import<T>,
    noun: &str,
    added: usize,
    describe: impl Fn(&T) -> String,
) -> String {
    const SHOWN: usize = 5;
    let read = narrate::count(file.records.len(), noun);
    let known = file.records.len() - added;
    let verb = if request.dry_run { "Dry run: would add" } else { "Added" };
    let mut lines = vec![
        format!("Read {read} from {} ({}).", request.file.display(), file.layout),
        format!("Took {}.", file.columns),
    ];
    let mut shown: Vec<String> = Vec::new();
    if file.is_encoding_guessed {
        lines.push(
            "The encoding was guessed. If these names look wrong, give the right --encoding."
                .to_owned(),
        );
        let accented = file.records.iter().map(&describe).filter(|text| !text.is_ascii());
        shown.extend(accented.take(SHOWN));
    }
    let others = file
        .records
        .iter()
        .map(&describe)
        .filter(|text| text.is_ascii() || !file.is_encoding_guessed);
    shown.extend(others.take(SHOWN - shown.len()));
    lines.extend(shown.iter().map(|text| format!("  {text}")));
    // A footer that has passed for a record is the last one.
    if let Some([.., last]) = file.records.get(SHOWN..) {
        let more = file.records.len() - SHOWN;
        lines.push(format!("  and {more} more. The last in the file is {}", describe(last)));
    }
    lines.extend(file.remarks.iter().map(ToString::to_string));
    lines.push(format!("{verb} {added}; {known} already stored."));
    lines.iter().map(narrate::printable).collect::<Vec<_>>().join("\n")
}
