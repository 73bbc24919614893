//! The lessons that a server has held.

use std::path::{Path, PathBuf};

use jiff::civil::DateTime;

use super::{Class, Error};

/// A lesson's number, which counts from 1 in each class.
pub(crate) type LessonNumber = i64;

/// A lesson as a list shows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LessonSummary {
    pub(crate) number: LessonNumber,
    /// In the user's time zone.
    pub(crate) began: DateTime,
    pub(crate) present: u32,
    pub(crate) listed: u32,
    /// How many games were finished in it.
    pub(crate) games: u32,
    pub(crate) is_over: bool,
}

impl LessonSummary {
    pub(crate) const HEADINGS: [&str; 4] = ["Lesson", "Began", "Present", "Games"];

    pub(crate) fn cells(&self) -> [String; 4] {
        let note = if self.is_over { "" } else { ", so far" };
        [
            self.number.to_string(),
            self.began.strftime("%a %Y-%m-%d %H:%M").to_string(),
            format!("{} of {}", self.present, self.listed),
            format!("{}{note}", self.games),
        ]
    }

    /// Such as `8-C 2027-01-05 lesson 3.xlsx`, which any system takes as a file's name.
    pub(crate) fn file_name(&self, class: Option<&Class>) -> String {
        let is_unsafe = |c: char| c.is_ascii_punctuation();
        let class = class.map_or("", |class| class.name.as_str()).replace(is_unsafe, "-");
        let class: String = class.trim_matches('-').chars().take(40).collect();
        let name = format!("{class} {} lesson {}.xlsx", self.began.date(), self.number);
        name.trim_start().to_owned()
    }
}

/// A lesson that its host has just ended.
#[derive(Clone, Debug)]
pub(crate) struct EndedLesson {
    pub(crate) number: LessonNumber,
    /// Where its workbook is, or why there is none yet.
    pub(crate) workbook: Result<PathBuf, Error>,
}

impl EndedLesson {
    /// Says where the workbook is, or else how to get it with a command.
    pub(crate) fn report(&self, class: Option<&Class>) -> Result<String, Error> {
        let error = match &self.workbook {
            Ok(file) => return Ok(format!("The lesson's workbook is {}", file.display())),
            Err(error) => error,
        };
        let quoted = class.and_then(|class| shlex::try_quote(class.name.as_str()).ok());
        let class = quoted.map(|name| format!(" --class={name}")).unwrap_or_default();
        Err(Error::Refused(format!(
            "the lesson is over, but its workbook was not written: {error}. The results are kept, \
             and `namerace workbooks save {}{class} --output FILE.xlsx` writes it",
            self.number
        )))
    }
}

/// Refuses a name that a spreadsheet would not open a workbook under.
pub(crate) fn check_workbook_name(file: &Path) -> Result<(), &'static str> {
    let is_xlsx = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx"));
    if is_xlsx { Ok(()) } else { Err("a workbook's name has to end in .xlsx") }
}
