//! The shape of the source, which the compiler does not check.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Each may use only those after it.
const LAYERS: [&str; 11] = [
    "cli", "serve", "runtime", "tui", "plain", "service", "store", "data", "play", "odds", "rules",
];

/// Each file under a folder of `src` and its code, leaving out tests.
fn sources(path: &Path) -> Vec<(String, String)> {
    let name = path.to_string_lossy().replace('\\', "/");
    let whole = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src").join(path);
    if name.contains("test") {
        Vec::new()
    } else if let Ok(entries) = fs::read_dir(&whole) {
        entries.flat_map(|entry| sources(&path.join(entry.unwrap().file_name()))).collect()
    } else {
        let code = fs::read_to_string(whole).unwrap();
        vec![(name, code.split("mod tests {").next().unwrap().to_owned())]
    }
}

/// The first word of every path that starts at `crate::`.
fn layers_used(code: &str) -> Vec<&str> {
    let word = |text: &str| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    let mut used = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let mut depth = 0;
        used.push(&rest[..word(rest)]);
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth == 0 {
                break;
            } else if depth == 1 && "{,".contains(c) {
                let item = rest[at + 1..].trim_start();
                used.push(&item[..word(item)]);
            }
        }
    }
    used
}

#[test]
fn imports_run_one_way() {
    assert_eq!(layers_used("use crate::{a::{b, c}, d};"), ["", "a", "d"]);
    for (depth, layer) in LAYERS.into_iter().enumerate() {
        for (file, code) in sources(Path::new(layer)) {
            let upward = layers_used(&code).into_iter().find(|used| LAYERS[..depth].contains(used));
            assert_eq!(upward, None, "{file}");
        }
    }
}

#[test]
fn a_front_end_knows_no_store_and_a_game_on_screen_no_service() {
    for (folder, hidden) in [("tui", "store"), ("plain", "store"), ("tui/game", "service")] {
        let files = sources(Path::new(folder));
        assert!(!files.is_empty());
        for (file, code) in files {
            assert!(!layers_used(&code).contains(&hidden), "{file} uses {hidden}");
        }
    }
}
