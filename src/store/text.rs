//! Reading a text file, however an editor or a spreadsheet encoded it.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// How many bytes the detector is given from the first accent on. It reads only a few MB a second.
const SAMPLE: usize = 100_000;

pub(super) struct Text {
    /// The text, without a byte-order mark and with every line ending in a lone LF.
    pub(super) content: String,
    pub(super) encoding: &'static Encoding,
    pub(super) had_bom: bool,
    pub(super) had_crlf: bool,
}

impl Text {
    /// Whether the encoding is beyond doubt. Text in another is almost never valid UTF-8 by chance.
    pub(super) fn is_certain(&self) -> bool {
        self.had_bom || self.encoding == encoding_rs::UTF_8
    }
}

pub(super) fn read(path: &Path, megabytes: u64) -> io::Result<Text> {
    decode(&bytes(path, megabytes)?, None)
}

pub(super) fn bytes(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let limit = megabytes * 1_000_000;
    let too_large = || io::Error::other(format!("the file is over the limit of {megabytes} MB"));
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Decodes text in the `given` encoding, or else a guessed one. A byte-order mark overrules both.
pub(super) fn decode(bytes: &[u8], given: Option<&'static Encoding>) -> io::Result<Text> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(io::Error::other(
            "this is an old or locked workbook: save it as .xlsx or CSV first",
        ));
    }
    let (encoding, bom) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None => (given.unwrap_or_else(|| guess(bytes)), 0),
    };
    let (decoded, malformed) = encoding.decode_without_bom_handling(&bytes[bom..]);
    if malformed || decoded.contains('\0') {
        let name = encoding.name();
        return Err(io::Error::other(format!(
            "this is not {name} text: save it as UTF-8, or name its --encoding, such as utf-16le"
        )));
    }
    // Python's csv module on Windows ends lines with CR CR LF, and DOS ends files with Ctrl-Z.
    let mut content = decoded.trim_start_matches('\u{feff}').trim_end_matches('\x1a').to_owned();
    for (from, to) in [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")] {
        if content.contains(from) {
            content = content.replace(from, to);
        }
    }
    Ok(Text { content, encoding, had_bom: bom > 0, had_crlf: decoded.contains("\r\n") })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}
