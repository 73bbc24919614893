//! What both imports share: their flags, the report of what was read, and asking before a guess
//! is stored.

use std::path::PathBuf;

use clap::Args;

use super::{console, output};
use crate::{
    data::Error,
    plain::Failure,
    play::narrate,
    store::import::{self, Columns, Separator, TableChoice},
};

/// How many records a report shows.
const SHOWN: usize = 5;
/// How many are shown to someone who has to accept them, which is a whole class.
const SHOWN_WHEN_ASKING: usize = 40;

#[derive(Debug, Args)]
pub(super) struct Import {
    /// A text, CSV, JSON, .xlsx or .ods file of up to 50 MB for scores, or 10 MB for players
    pub(super) file: PathBuf,
    /// Say what would be added, and add nothing
    #[arg(long)]
    dry_run: bool,
    /// Store what was read without asking, even if it rests on a guess
    #[arg(long, short)]
    yes: bool,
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
    /// Such as windows-1250 or shift_jis [default: UTF-8, or else a guess to confirm]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// What parts the fields: a mark, or tab, space or none [default: detected]
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    separator: Option<Separator>,
    /// The sheet to read, if a workbook has several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The table to read, if the file has several: its number from 1, or all
    #[arg(long, value_name = "N")]
    table: Option<TableChoice>,
}

impl Import {
    pub(super) fn options(&self) -> import::Options {
        import::Options {
            columns: self.columns.clone(),
            encoding: self.encoding,
            has_header: (self.header || self.no_header).then_some(self.header),
            separator: self.separator,
            sheet: self.sheet.clone(),
            table: self.table,
        }
    }
}

fn encoding(label: &str) -> Result<&'static encoding_rs::Encoding, &'static str> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected a name such as utf-8, windows-1250, macintosh or shift_jis")
}

/// Tells of every error, and returns the failure that ends with the last.
pub(super) fn nothing_imported(mut errors: Vec<Error>) -> Failure {
    let last = errors.pop().map(|error| format!("{error}. ")).unwrap_or_default();
    for error in errors {
        output::tell(format_args!("error: {error}."));
    }
    Failure::refused(format_args!("{last}Nothing was imported."))
}

/// A file that has been read, and is yet to be stored.
pub(super) struct Unstored<'a, T> {
    pub(super) request: &'a Import,
    pub(super) file: &'a import::Import<T>,
    /// What one record is called.
    pub(super) noun: &'static str,
    pub(super) describe: fn(&T) -> String,
}

impl<T> Unstored<'_, T> {
    /// Has `store` add the records, once any guess has been accepted, and reports it. `store` is
    /// told whether this is a dry run, and returns how many records are new.
    pub(super) fn store(
        &self,
        store: impl FnOnce(bool) -> Result<usize, Vec<Error>>,
    ) -> Result<(), Failure> {
        let Import { dry_run, yes, .. } = *self.request;
        let checks_guesses = !dry_run && !yes;
        let has_guessed_records = !self.file.is_certain && !self.file.records.is_empty();
        let is_asked = checks_guesses && has_guessed_records && console::is_attended();
        if is_asked {
            self.ask()?;
        } else if checks_guesses {
            self.refuse_guesses()?;
        }
        let added = store(dry_run).map_err(nothing_imported)?;
        let mut lines = if is_asked { Vec::new() } else { self.report(SHOWN) };
        if dry_run {
            lines.extend(self.ways_to_settle());
        }
        let verb = if dry_run { "Dry run: would add" } else { "Added" };
        lines.push(format!("{verb} {added}; {} already stored.", self.file.records.len() - added));
        output::line(lines.iter().map(narrate::printable).collect::<Vec<_>>().join("\n"))
    }

    fn ask(&self) -> Result<(), Failure> {
        self.show_guess();
        if console::confirm("Is that right, and to be stored?")? {
            return Ok(());
        }
        Err(Failure::refused(
            "nothing was imported. --help lists the flags that read a file otherwise",
        ))
    }

    /// With nobody to ask, the two guesses that are most often wrong are not made.
    fn refuse_guesses(&self) -> Result<(), Failure> {
        let mut causes = Vec::new();
        let mut flags = Vec::new();
        if let Some(encoding) = self.file.guessed_encoding {
            causes.push("its encoding is only a guess");
            flags.push(format!("--encoding {}", encoding.name()));
        }
        if !self.file.later_tables.is_empty() {
            causes.push("it seems to hold more than one table");
            flags.push("--table 1".to_owned());
        }
        if causes.is_empty() {
            return Ok(());
        }
        self.show_guess();
        Err(Failure::refused(format_args!(
            "{}: {}. If the names above are right, add {} to accept them. Nothing was imported.",
            self.request.file.display(),
            causes.join(", and "),
            flags.join(" ")
        )))
    }

    /// Tells what was read at length, for someone to accept or correct.
    fn show_guess(&self) {
        for line in self.report(SHOWN_WHEN_ASKING).into_iter().chain(self.ways_to_settle()) {
            output::tell(line);
        }
    }

    /// How to have the file read otherwise, where it could well be.
    fn ways_to_settle(&self) -> Vec<String> {
        let mut ways = Vec::new();
        if let Some(encoding) = self.file.guessed_encoding {
            let others = narrate::either(import::commonest_but(encoding));
            ways.push(format!("If any letter is wrong, try --encoding with {others}."));
        }
        let tables = &self.file.later_tables;
        if !tables.is_empty() {
            ways.push("To read the second table instead, use --table 2.".to_owned());
            if tables.iter().all(|table| table.fits_first) {
                ways.push("If it is all one table, use --table all.".to_owned());
            }
        }
        ways
    }

    /// What was read, with up to `most` of the records.
    fn report(&self, most: usize) -> Vec<String> {
        let Self { request, file, noun, describe } = self;
        let read = narrate::count(file.records.len(), noun);
        let mut lines = vec![
            format!("Read {read} from {} ({}).", request.file.display(), file.layout),
            format!("Took {}.", file.columns),
        ];
        let is_guessed = file.guessed_encoding.is_some();
        if is_guessed {
            lines.push("The encoding was guessed, so look at the accented names.".to_owned());
        }
        let described = || file.records.iter().map(describe);
        let doubtful = described().take_while(|_| is_guessed).filter(|text| !text.is_ascii());
        let others = described().filter(|text| !is_guessed || text.is_ascii());
        lines.extend(doubtful.chain(others).take(most).map(|text| format!("  {text}")));
        // A footer that has passed for a record is the last one.
        if let Some([.., last]) = file.records.get(most..) {
            let more = file.records.len() - most;
            lines.push(format!("  and {more} more. The last in the file is {}", describe(last)));
        }
        lines.extend(file.remarks.iter().map(ToString::to_string));
        lines
    }
}
