//! The files of `content/`, embedded, with the operator's files of the same names laid over them.

use super::overrides::merge;
use anyhow::{Context, anyhow, bail};
use rust_embed::RustEmbed;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};
use toml::Table;

#[derive(RustEmbed)]
#[folder = "content"]
struct BuiltIn;

/// The built-in files and the operator's, which are read once, at start.
#[derive(PartialEq)]
pub(crate) struct Sources {
    overrides: BTreeMap<String, String>,
}

impl Sources {
    pub(crate) fn open(overrides_dir: &Path) -> anyhow::Result<Self> {
        Ok(Self { overrides: read_overrides(overrides_dir)? })
    }

    pub(crate) fn override_count(&self) -> usize {
        self.overrides.len()
    }

    /// The paths of the files in a folder, built in or the operator's.
    pub(crate) fn list(&self, folder: &str) -> BTreeSet<String> {
        built_in(folder).chain(self.overrides.keys().filter(|name| is_in(folder, name)).cloned()).collect()
    }

    /// A file with its override applied, or nothing in it if there is neither. A Markdown file is its front matter plus
    /// a `body` key.
    pub(crate) fn file(&self, name: &str) -> anyhow::Result<Table> {
        let mut table = match BuiltIn::get(name) {
            Some(file) => parse(name, str::from_utf8(&file.data)?)?,
            None => Table::new(),
        };
        if let Some(text) = self.overrides.get(name) {
            merge(&mut table, parse(name, text)?);
        }
        Ok(table)
    }
}

/// What the admin area has changed.
#[derive(Default)]
pub(crate) struct Changes {
    /// Whole files, in place of those of the sources.
    pub files: BTreeMap<String, Table>,
    /// The file and id of each changed entry of a list.
    pub entries: BTreeSet<(String, String)>,
    /// The addresses of what is hidden.
    pub hidden: BTreeSet<String>,
    pub added_supplements: Vec<String>,
}

/// One reading of the sources.
pub(super) struct Files<'a> {
    sources: &'a Sources,
    changes: &'a Changes,
    taken: BTreeSet<String>,
}

impl<'a> Files<'a> {
    pub(super) fn new(sources: &'a Sources, changes: &'a Changes) -> Self {
        Self { sources, changes, taken: sources.list("labs") }
    }

    pub(super) fn list(&self, folder: &str) -> BTreeSet<String> {
        let added = self.changes.files.keys().filter(|name| is_in(folder, name)).cloned();
        self.sources.list(folder).into_iter().chain(added).collect()
    }

    /// The ids of the entries that the operator has changed, in the files whose paths start with this.
    pub(super) fn overridden_ids(&self, start: &str) -> anyhow::Result<BTreeSet<String>> {
        let edited = self.changes.entries.iter().filter(|(name, _)| name.starts_with(start));
        let mut ids: BTreeSet<_> = edited.map(|(_, id)| id.clone()).collect();
        for (name, text) in self.sources.overrides.iter().filter(|(name, _)| name.starts_with(start)) {
            let table = parse(name, text)?;
            let entries = table.values().filter_map(toml::Value::as_array).flatten();
            ids.extend(entries.filter_map(|entry| entry.get("id")?.as_str()).map(String::from));
        }
        Ok(ids)
    }

    pub(super) fn take(&mut self, name: &str) -> anyhow::Result<Table> {
        self.taken.insert(name.to_owned());
        self.changes.files.get(name).map_or_else(|| self.sources.file(name), |table| Ok(table.clone()))
    }

    /// An override that nothing read has a misspelled name, and would otherwise be silently ignored.
    pub(super) fn finish(self) -> anyhow::Result<()> {
        match self.sources.overrides.keys().find(|name| !self.taken.contains(*name)) {
            Some(name) => bail!("content/{name} overrides nothing: there is no content file of that name"),
            None => Ok(()),
        }
    }
}

/// The operator's files, by path with forward slashes.
pub(crate) fn read_overrides(overrides_dir: &Path) -> anyhow::Result<BTreeMap<String, String>> {
    let mut overrides = BTreeMap::new();
    if overrides_dir.exists() {
        for entry in walkdir::WalkDir::new(overrides_dir).follow_links(true) {
            let path = entry?.into_path();
            let name = path.strip_prefix(overrides_dir)?.to_string_lossy().replace('\\', "/");
            let hidden = name.split('/').any(|part| part.starts_with('.'));
            if !hidden && (name.ends_with(".toml") || name.ends_with(".md")) {
                let text = std::fs::read_to_string(&path);
                overrides.insert(name, text.with_context(|| format!("cannot read {} as UTF-8", path.display()))?);
            }
        }
    }
    Ok(overrides)
}

pub(super) fn built_in(folder: &str) -> impl Iterator<Item = String> {
    BuiltIn::iter().map(String::from).filter(move |name| is_in(folder, name))
}

fn is_in(folder: &str, name: &str) -> bool {
    name.rsplit_once('/').is_some_and(|(parent, _)| parent == folder)
}

/// A file's name without its folder or extension.
pub(crate) fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
}

fn parse(name: &str, text: &str) -> anyhow::Result<Table> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let (fields, body) = match name.ends_with(".md") {
        true => text.strip_prefix("+++").and_then(|rest| rest.split_once("\n+++")).unwrap_or(("", &text)),
        false => (text.as_str(), ""),
    };
    let mut table: Table = fields.parse().map_err(|error: toml::de::Error| {
        let line = error.span().map_or(1, |span| fields[..span.start].matches('\n').count() + 1);
        anyhow!("content/{name}, line {line}: {}", error.message())
    })?;
    if !body.trim().is_empty() {
        table.insert("body".into(), body.into());
    }
    Ok(table)
}
