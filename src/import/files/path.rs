//! What a file's place and name say about it.

use regex::Regex;
use std::sync::LazyLock;

pub(super) struct Path {
    pub whole: String,
    /// Without its extension. For a bundle's `index.md`, its folder's.
    pub name: String,
    /// Those above `name`.
    pub folders: Vec<String>,
    pub is_bundle: bool,
}

static DATED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([0-9]{4}-[0-9]{1,2}-[0-9]{1,2})(?:$|[-_ ]+(.*))").expect("a valid pattern"));

impl Path {
    pub(super) fn new(whole: &str) -> Self {
        let mut folders: Vec<_> = whole.split('/').map(String::from).collect();
        let file = folders.pop().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file.as_str(), |(stem, _)| stem);
        let is_bundle = stem == "index" || stem.starts_with("index.");
        let name = if is_bundle { folders.pop().unwrap_or_default() } else { stem.to_owned() };
        Self { whole: whole.to_owned(), name, folders, is_bundle }
    }

    pub(super) fn is_in(&self, folder: &str) -> bool {
        self.folders.iter().any(|name| name.eq_ignore_ascii_case(folder))
    }

    pub(super) fn folder(&self) -> &str {
        self.whole.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub(super) fn date(&self) -> Option<&str> {
        Some(DATED.captures(&self.name)?.get(1)?.as_str())
    }

    pub(super) fn undated_name(&self) -> &str {
        DATED.captures(&self.name).and_then(|found| found.get(2)).map_or(&self.name, |rest| rest.as_str())
    }

    /// Hyphens stand for spaces only in a name that has none, and never between figures.
    pub(super) fn as_title(&self) -> String {
        static JOIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\d-\d[\d-]*\b)|[-_]+").expect("a valid pattern"));
        let name = self.undated_name();
        let spaced = JOIN
            .replace_all(name, |found: &regex::Captures| found.get(1).map_or(" ", |range| range.as_str()).to_owned());
        let mut letters = if name.contains(' ') { name } else { spaced.trim() }.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}
