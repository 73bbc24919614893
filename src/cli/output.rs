//! Results go to standard output and messages to standard error. The `print!` family is not
//! used, because it panics on a closed pipe.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    path::PathBuf,
};

use clap::Args;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::{
    plain::Failure,
    store::{self, Store},
};

#[derive(Debug, Args)]
pub(super) struct CsvFlags {
    /// CSV with the byte-order mark and line ends that Excel needs for accents
    #[arg(long)]
    excel: bool,
    /// Write CSV to this file. In Windows PowerShell, > would change its encoding
    #[arg(long, short, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

pub(super) fn tell(message: impl Display) {
    // If standard error cannot be written, there is nowhere left to report that.
    let _ = writeln!(io::stderr(), "{}", crate::play::narrate::printable(message));
}

pub(super) fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}

/// Warns that `flag` has no effect here, if it was `given`.
pub(super) fn ignored(given: bool, flag: &str, condition: &str) {
    if given {
        warn(format_args!("{flag} has no effect except {condition}"));
    }
}

pub(super) fn bytes(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()?;
    Ok(())
}

pub(super) fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

pub(super) fn csv(store: &Store, csv: Vec<u8>, flags: &CsvFlags) -> Result<(), Failure> {
    csv_in_parts(store, flags, |emit| emit(&csv))
}

/// For CSV that may be too long to hold. `produce` emits it some whole rows at a time.
pub(super) fn csv_in_parts(
    store: &Store,
    flags: &CsvFlags,
    produce: impl FnOnce(&mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<()>,
) -> Result<(), Failure> {
    let write = |out: &mut dyn Write| {
        if flags.excel {
            let mut is_first = true;
            produce(&mut |rows| {
                out.write_all(&store::for_excel(rows, std::mem::take(&mut is_first)))
            })?;
        } else {
            produce(&mut |rows| out.write_all(rows))?;
        }
        out.flush()
    };
    let Some(path) = &flags.output else { return Ok(write(&mut io::stdout().lock())?) };
    store.export_to(path, write)?;
    tell(format_args!("Wrote {}.", path.display()));
    Ok(())
}

pub(super) fn line(text: impl Display) -> Result<(), Failure> {
    bytes(format!("{text}\n").as_bytes())
}

pub(super) fn json(value: &impl Serialize) -> Result<(), Failure> {
    line(serde_json::to_string(value).map_err(io::Error::from)?)
}

/// Prints rows in columns as wide as their contents. With no rows, it tells the user `empty`.
pub(super) fn table<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    empty: &str,
) -> Result<(), Failure> {
    let rows: Vec<[String; N]> = [headings.map(str::to_owned)].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        tell(empty);
        return Ok(());
    }
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let mut out = BufWriter::new(io::stdout().lock());
    for row in &rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(widths) {
            line += cell;
            line += &" ".repeat(width + 2 - cell.width());
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    out.flush()?;
    Ok(())
}
