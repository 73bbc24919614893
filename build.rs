//! Has a Linux release put the menu's functions side by side, which spares it 2 MB of memory.

use std::env;

fn main() {
    const SCRIPT: &str = "scripts/startup.ld";
    println!("cargo::rerun-if-changed={SCRIPT}");
    let variable = |name: &str| env::var(name).unwrap_or_default();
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
