//! The encodings that a person can try on a list, when the guess has made wrong letters of it.

use encoding_rs::Encoding;

use crate::store::text;

/// What older spreadsheets save text in, the commonest first, each with what people know it as.
static OFFERED: [(&Encoding, &str); 22] = [
    (encoding_rs::WINDOWS_1252, "Western European"),
    (encoding_rs::WINDOWS_1250, "Central European"),
    (encoding_rs::WINDOWS_1251, "Cyrillic"),
    (encoding_rs::WINDOWS_1254, "Turkish"),
    (encoding_rs::WINDOWS_1253, "Greek"),
    (encoding_rs::WINDOWS_1257, "Baltic"),
    (encoding_rs::MACINTOSH, "Western, Mac"),
    (encoding_rs::ISO_8859_2, "Central European, ISO"),
    (encoding_rs::WINDOWS_1255, "Hebrew"),
    (encoding_rs::WINDOWS_1256, "Arabic"),
    (encoding_rs::WINDOWS_1258, "Vietnamese"),
    (encoding_rs::WINDOWS_874, "Thai"),
    (encoding_rs::SHIFT_JIS, "Japanese"),
    (encoding_rs::GBK, "Simplified Chinese"),
    (encoding_rs::BIG5, "Traditional Chinese"),
    (encoding_rs::EUC_KR, "Korean"),
    (encoding_rs::EUC_JP, "Japanese, Unix"),
    (encoding_rs::KOI8_U, "Cyrillic, Unix"),
    (encoding_rs::IBM866, "Cyrillic, DOS"),
    (encoding_rs::X_MAC_CYRILLIC, "Cyrillic, Mac"),
    (encoding_rs::UTF_16LE, "Unicode"),
    (encoding_rs::UTF_16BE, "Unicode, big-endian"),
];

/// The guess, and then each encoding that makes some other text of the bytes.
pub(super) fn to_try(bytes: &[u8]) -> Vec<&'static Encoding> {
    let given = [None].into_iter().chain(OFFERED.iter().map(|&(encoding, _)| Some(encoding)));
    let mut texts: Vec<text::Text> = Vec::new();
    for text in given.filter_map(|encoding| text::decode(bytes, encoding).ok()) {
        if texts.iter().all(|earlier| earlier.content != text.content) {
            texts.push(text);
        }
    }
    texts.iter().map(|text| text.encoding).collect()
}

/// Such as "windows-1250 (Central European)".
pub(super) fn describe(encoding: &'static Encoding) -> String {
    match OFFERED.iter().find(|(offered, _)| *offered == encoding) {
        Some((_, known_as)) => format!("{} ({known_as})", encoding.name()),
        None => encoding.name().to_owned(),
    }
}

/// A few encodings to suggest in place of one.
pub(crate) fn commonest_but(encoding: &'static Encoding) -> Vec<String> {
    let others = OFFERED.iter().map(|&(offered, _)| offered).filter(|&other| other != encoding);
    others.take(6).map(describe).collect()
}
