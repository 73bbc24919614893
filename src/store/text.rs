//! Reading a text file, however an editor or a spreadsheet encoded it.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(super) struct Text {
    /// Without a byte-order mark, and with every line ending in a lone LF.
    pub(super) content: String,
    pub(super) encoding: &'static Encoding,
    pub(super) had_bom: bool,
    pub(super) had_crlf: bool,
}

pub(super) fn read(path: &Path, megabytes: u64) -> io::Result<Text> {
    let limit = megabytes * 1_000_000;
    let too_large = || io::Error::other(format!("the file is over the limit of {megabytes} MB"));
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large());
    }
    decode(&bytes)
}

pub(super) fn decode(bytes: &[u8]) -> io::Result<Text> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(io::Error::other("this is a workbook, not text: save it as CSV first"));
    }
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (decoded, malformed) = encoding.decode_without_bom_handling(&bytes[bom..]);
    if malformed || decoded.contains('\0') {
        let name = encoding.name();
        return Err(io::Error::other(format!("this is not {name} text: save it as UTF-8 first")));
    }
    // Python's csv module on Windows ends lines with CR CR LF, and DOS ends files with Ctrl-Z.
    let mut content = decoded.trim_end_matches('\x1a').to_owned();
    for (from, to) in [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", "")] {
        if content.contains(from) {
            content = content.replace(from, to);
        }
    }
    Ok(Text { content, encoding, had_bom: bom > 0, had_crlf: decoded.contains("\r\n") })
}

/// In UTF-16 every separator and line end has a zero byte, on the same side of its pair.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let zeros = |side: usize| bytes.iter().skip(side).step_by(2).filter(|&&b| b == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even && odd * 16 > bytes.len() => UTF_16LE,
        (even, odd) if even > odd && even * 16 > bytes.len() => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
