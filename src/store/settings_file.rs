//! `settings.toml`, which people also edit by hand.

use std::{io::ErrorKind, ops::Range, path::PathBuf};

use toml_edit::{Document, DocumentMut, Item, Value};

use super::{atomic, paths::Paths, text};
use crate::data::{Error, Setting, Settings};

const TEMPLATE: &str = include_str!("../../assets/settings.toml");

/// The largest file that is read, which is thousands of times the size of the template.
const MAX_MEGABYTES: u64 = 1;

#[derive(Clone, Debug)]
pub(crate) struct SettingsFile(Option<PathBuf>);

struct Parsed {
    settings: Settings,
    document: DocumentMut,
    /// A warning about the first key that is not a setting, which may be a typing mistake.
    unknown_key: Option<Error>,
}

impl SettingsFile {
    pub(crate) fn new(paths: Option<&Paths>) -> Self {
        Self(paths.map(|paths| paths.settings.clone()))
    }

    /// The settings, and a warning if there is one. A broken file gives the defaults.
    pub(crate) fn load(&self) -> (Settings, Option<String>) {
        let parsed = self.read().and_then(|text| text.map(|t| self.parse(&t.content)).transpose());
        match parsed {
            Ok(Some(parsed)) => {
                (parsed.settings, parsed.unknown_key.map(|unknown_key| unknown_key.to_string()))
            }
            Ok(None) => (Settings::default(), None),
            Err(error) => {
                let warning = format!("{error}. Using the defaults; the file is left as it is");
                (Settings::default(), Some(warning))
            }
        }
    }

    /// Changes one key and keeps the rest, comments included. A broken file is left alone.
    pub(crate) fn save(&self, setting: &Setting) -> Result<(), Error> {
        // The file is read again, because an editor or another process may have changed it.
        let old = self.read()?;
        let old_content = old.as_ref().map_or(TEMPLATE, |old| &old.content);
        let mut document = self.parse(old_content)?.document;
        let (key, mut value) = setting.entry();
        let keys_in_file = document.iter().map(|(written, _)| written);
        let as_written = keys_in_file.filter(|written| normalise_key(written) == key).last();
        let key = as_written.unwrap_or(key).to_owned();
        if let Some(old) = document.get(&key).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        document[&key] = Item::Value(value);

        let mut content = document.to_string();
        if old.as_ref().is_some_and(|old| old.had_crlf) {
            content = content.replace('\n', "\r\n");
        }
        if old.is_some_and(|old| old.had_bom) {
            content.insert(0, '\u{feff}');
        }
        let path = self.0.as_ref().ok_or(Error::NoHome)?;
        atomic::write(path, content.as_bytes()).map_err(Error::file(path))
    }

    fn read(&self) -> Result<Option<text::Text>, Error> {
        let Some(path) = &self.0 else { return Ok(None) };
        match text::read(path, MAX_MEGABYTES) {
            Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(None)
            }
            other => other.map(Some).map_err(Error::file(path)),
        }
    }

    fn parse(&self, content: &str) -> Result<Parsed, Error> {
        let line_of = |span: Option<Range<usize>>| {
            let before = content.bytes().take(span.map_or(0, |span| span.start));
            1 + before.filter(|&byte| byte == b'\n').count()
        };
        let error_at = |line: usize, reason: String| Error::Line {
            path: self.0.clone().unwrap_or_default(),
            line,
            reason,
        };
        // Text pasted from a web page can have no-break spaces where TOML wants plain ones.
        let document = Document::parse(content.to_owned());
        let document = document
            .or_else(|error| Document::parse(content.replace('\u{a0}', "  ")).or(Err(error)));
        let document = document.map_err(|error| {
            let line = line_of(error.span());
            let text = content.lines().nth(line - 1).unwrap_or_default();
            error_at(line, explain(text).unwrap_or_else(|| error.message().trim().to_owned()))
        })?;
        let mut settings = Settings::default();
        let mut unknown_key = None;
        for (key, item) in document.iter() {
            let line = || line_of(document.key(key).and_then(toml_edit::Key::span));
            let value = match item.as_value() {
                Some(Value::String(text)) => text.value().clone(),
                Some(Value::Integer(number)) => number.value().to_string(),
                Some(Value::Float(number)) => number.value().to_string(),
                Some(Value::Boolean(switch)) => switch.value().to_string(),
                _ => String::new(),
            };
            match Setting::parse(&normalise_key(key), &value) {
                Some(Ok(setting)) => settings.apply(setting),
                // An empty name is how a person forgets a remembered one.
                Some(Err(_))
                    if normalise_key(key).ends_with("player") && value.trim().is_empty() => {}
                Some(Err(reason)) => return Err(error_at(line(), format!("{key}: {reason}"))),
                None if unknown_key.is_none() => {
                    let reason = format!("{key:?} is not a setting, and is ignored");
                    unknown_key = Some(error_at(line(), reason));
                }
                None => {}
            }
        }
        let document = document.into_mut();
        Ok(Parsed { settings, document, unknown_key })
    }
}

fn normalise_key(key: &str) -> String {
    key.to_ascii_lowercase().replace('-', "_")
}

/// Explains what is wrong with a line that is not TOML, in terms of the setting that it names.
fn explain(line: &str) -> Option<String> {
    let (key, value) = line.split_once('=')?;
    let key = key.trim();
    let value = value.split('#').next()?.trim();
    let bare = value.trim_matches(['"', '\'', '“', '”', '‘', '’']);
    match Setting::parse(&normalise_key(key), bare)? {
        Err(reason) => Some(format!("{key}: {reason}")),
        Ok(setting) => {
            let proper = setting.entry().1.to_string();
            (proper != value).then(|| format!("write this as {key} = {proper}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::data::Speed;

    fn file(content: &[u8]) -> (tempfile::TempDir, PathBuf, SettingsFile) {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.toml");
        fs::write(&path, content).unwrap();
        (home, path.clone(), SettingsFile(Some(path)))
    }

    #[test]
    fn the_template_holds_the_defaults() {
        assert_eq!(file(TEMPLATE.as_bytes()).2.load(), (Settings::default(), None));
    }

    #[test]
    fn a_windows_file_is_read_and_keeps_its_form() {
        let text = "\u{feff}# mine\r\nSpots = 9  # nine\r\nspeed = \"Fast\"\r\n";
        let (_home, path, file) = file(text.as_bytes());
        let (settings, warning) = file.load();
        assert_eq!((settings.spots.get(), settings.speed, warning), (9, Speed::Fast, None));
        file.save(&Setting::Spots("12".parse().unwrap())).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), text.replace('9', "12"));
    }

    #[test]
    fn a_bad_size_is_named_with_its_line_and_never_overwritten() {
        for bad in ["0", "201", "-3", "6.5", "abc", "\"abc\"", "[6]", &"9".repeat(30)] {
            let text = format!("speed = \"fast\"\n\nspots = {bad}\n");
            let (_home, path, file) = file(text.as_bytes());
            let (settings, warning) = file.load();
            assert_eq!(settings, Settings::default());
            let warning = warning.unwrap();
            assert!(warning.contains("settings.toml, line 3"), "{warning}");
            assert!(warning.contains("1 to 200"), "{warning}");
            assert!(file.save(&Setting::Odds(false)).is_err());
            assert_eq!(fs::read_to_string(path).unwrap(), text);
        }
    }

    #[test]
    fn an_empty_name_is_no_name_under_any_spelling() {
        for line in ["player = \"\"", "Player = \"\"", "SECOND-PLAYER = \" \""] {
            assert_eq!(file(line.as_bytes()).2.load(), (Settings::default(), None), "{line}");
        }
    }

    #[test]
    fn a_huge_file_is_refused() {
        let warning = file("#\n".repeat(500_001).as_bytes()).2.load().1.unwrap();
        assert!(warning.contains("limit of 1 MB"), "{warning}");
    }

    #[test]
    fn a_no_break_space_is_a_space() {
        assert_eq!(file("spots\u{a0}= 9".as_bytes()).2.load().0.spots.get(), 9);
    }

    #[test]
    fn a_missing_quote_and_a_stray_key_are_explained() {
        let warning = |text: &str| file(text.as_bytes()).2.load().1.unwrap();
        assert!(warning("speed = fast").contains("write this as speed = \"fast\""));
        assert!(warning("odds = true\nspot = 9").contains("line 2: \"spot\" is not a setting"));
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_file_stays_linked() {
        let (home, target, _) = file(b"");
        let link = home.path().join("link.toml");
        std::os::unix::fs::symlink(&target, &link).unwrap();
        SettingsFile(Some(link.clone())).save(&Setting::Odds(false)).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(target).unwrap(), "odds = false\n");
    }
}
