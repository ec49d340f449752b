//! The server's lower modules stand in one order, so no cycle can pass through them.

use regex::Regex;
use std::{fs, path::Path};

/// Each may use only those before it.
const LAYERS: &str =
    "text clock secret scratch data_dir markdown mail settings db http pool site content posts library";

#[test]
fn a_lower_module_uses_only_those_below_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layers: Vec<_> = LAYERS.split(' ').collect();
    let path = Regex::new(r"crate::(?:(\w+)|\{([^;]+)\};)").unwrap();
    let inner_path = Regex::new(r"::(?:\w+|\{[^{}]*\})").unwrap();
    let mut seen = 0;
    for file in walkdir::WalkDir::new(&source).into_iter().flatten().filter(|file| file.file_type().is_file()) {
        let module = file.path().strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let Some(rank) = layers.iter().position(|layer| *layer == module.trim_end_matches(".rs")) else { continue };
        for found in path.captures_iter(&fs::read_to_string(file.path()).unwrap()) {
            let mut names = found.get(1).or(found.get(2)).unwrap().as_str().to_owned();
            while inner_path.is_match(&names) {
                names = inner_path.replace_all(&names, "").into_owned();
            }
            for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
                assert!(layers[..=rank].contains(&name), "{} uses {name}", file.path().display());
                seen += 1;
            }
        }
    }
    assert!(seen > layers.len());
}
