//! Two savings in the time and the memory that it takes to open the menu.

use std::{env, fs, io, path::Path};

use unicode_normalization::UnicodeNormalization;

fn main() -> io::Result<()> {
    order_functions();
    list_confusables()
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// Has a Linux release put the menu's functions side by side, which spares it 2 MB.
fn order_functions() {
    const SCRIPT: &str = "scripts/startup.ld";
    println!("cargo::rerun-if-changed={SCRIPT}");
    // Only GNU ld and lld, which are the usual ones, read such a script.
    let is_usual_linker = variable("RUSTC_LINKER").is_empty()
        && !variable("CARGO_ENCODED_RUSTFLAGS").contains("link");
    if variable("CARGO_CFG_TARGET_OS") == "linux"
        && variable("PROFILE") == "release"
        && is_usual_linker
    {
        println!("cargo::rustc-link-arg-bins=-T{}/{SCRIPT}", variable("CARGO_MANIFEST_DIR"));
    }
}

/// Writes a line for each confusable character: itself, then what it looks like. The crate's own
/// table holds thousands of pointers, which the loader would have to set at every launch.
fn list_confusables() -> io::Result<()> {
    let line = |c: char| {
        let text = c.to_string();
        let twin: String = unicode_security::skeleton(&text).collect();
        (twin != text && text.nfkd().eq([c])).then(|| format!("{c}{twin}\n"))
    };
    // The planes beyond these hold none.
    let lines: String = ('\u{80}'..'\u{40000}').filter_map(line).collect();
    fs::write(Path::new(&variable("OUT_DIR")).join("confusables.txt"), lines)
}
