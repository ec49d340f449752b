//! Which tool wrote a file, and the address that it gave it.

use super::front_matter::FrontMatter;
use crate::{
    http::ApiResult,
    import::bundle::{Bundle, Kind},
};
use chrono::NaiveDate;
use regex::Regex;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Generator {
    /// Our export.
    Own,
    Hugo,
    Jekyll,
    /// Obsidian's notes bear no mark of their own.
    Unknown,
}

pub(super) struct Path {
    pub whole: String,
    /// Without its extension. For a bundle's `index.md`, its folder's.
    pub name: String,
    /// Those above `name`.
    folders: Vec<String>,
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

/// What the settings files among the others say.
pub(super) struct Site {
    is_hugo: bool,
    is_jekyll: bool,
    jekyll_permalink: String,
}

impl Site {
    pub(super) fn of(bundle: &mut Bundle) -> ApiResult<Self> {
        let mut site =
            Self { is_hugo: false, is_jekyll: false, jekyll_permalink: "/:categories/:year/:month/:day/:title".into() };
        for config in bundle.members(Kind::Config).iter().filter(|config| !config.is_too_large()) {
            let text = String::from_utf8_lossy(&bundle.read(config)?).into_owned();
            site.is_hugo |= text.to_lowercase().contains("baseurl") && !config.path.contains("_config.");
            if config.path.contains("_config.") {
                site.is_jekyll = true;
                let settings = serde_norway::from_str::<serde_norway::Value>(&text).unwrap_or_default();
                match settings["permalink"].as_str() {
                    Some("none") => site.jekyll_permalink = "/:categories/:title".into(),
                    Some(pattern) if pattern.contains(':') => site.jekyll_permalink = pattern.into(),
                    _ => {}
                }
            }
        }
        Ok(site)
    }

    pub(super) fn leaves_out(&self, path: &Path) -> Option<&'static str> {
        let is_about_code =
            ["readme", "license", "changelog", "contributing"].contains(&path.name.to_lowercase().as_str());
        match path.name.as_str() {
            "_index" => Some("It heads a list of posts, and is not one."),
            _ if is_about_code && (self.is_hugo || self.is_jekyll) => Some("It is about the old site's code."),
            _ => None,
        }
    }

    pub(super) fn generator_of(&self, path: &Path, fields: &FrontMatter) -> Generator {
        if fields.has("createdat") && fields.has("metadescription") && fields.has("contenttype") {
            Generator::Own
        } else if path.is_in("_posts") || path.is_in("_drafts") || (path.date().is_some() && fields.has("layout")) {
            Generator::Jekyll
        } else if fields.is_toml
            || path.is_bundle
            || fields.has("draft")
            || fields.has("publishdate")
            || self.is_hugos(path)
        {
            Generator::Hugo
        } else {
            Generator::Unknown
        }
    }

    fn is_hugos(&self, path: &Path) -> bool {
        self.is_hugo && path.is_in("content")
    }

    /// Whether its tool shows a file that says nothing either way.
    pub(super) fn shows_unmarked(&self, path: &Path, generator: Generator) -> bool {
        generator == Generator::Jekyll || self.is_hugos(path)
    }

    /// Those that it names, or else its tool's usual one.
    pub(super) fn addresses_of(
        &self,
        path: &Path,
        fields: &FrontMatter,
        generator: Generator,
        categories: &[String],
        day: Option<NaiveDate>,
    ) -> Vec<String> {
        let slug = fields.text(&["slug"]);
        let usual = || match generator {
            Generator::Own => None,
            Generator::Jekyll => {
                // Jekyll takes the day as it is written, whatever its zone.
                let written = fields.text(&["date"]).and_then(|date| date.get(..10)?.parse().ok());
                let day: NaiveDate = written.or(day)?;
                let title = slug.unwrap_or(path.undated_name());
                let parts = [
                    (":categories", categories.join("/")),
                    (":title", title.into()),
                    (":slug", title.into()),
                    (":output_ext", String::new()),
                ];
                let dated = [(":year", "%Y"), (":month", "%m"), (":day", "%d")]
                    .map(|(name, format)| (name, day.format(format).to_string()));
                let address = parts
                    .into_iter()
                    .chain(dated)
                    .fold(self.jekyll_permalink.clone(), |address, (name, value)| address.replace(name, &value));
                Some(format!("/{}", address.trim_start_matches('/'))).filter(|address| !address.contains(':'))
            }
            _ => {
                let is_section = |folder: &String| ["posts", "post", "blog", "articles"].contains(&folder.as_str());
                let start = path
                    .folders
                    .iter()
                    .position(|folder| folder == "content")
                    .map(|at| at + 1)
                    .or_else(|| path.folders.iter().position(is_section))?;
                let parts = path.folders[start..].iter().map(String::as_str).chain([slug.unwrap_or(&path.name)]);
                Some(parts.fold(String::new(), |address, part| format!("{address}/{}", part.replace(' ', "-"))))
            }
        };
        let own = fields.text(&["url", "permalink"]).filter(|address| !address.contains("://")).map(String::from);
        // Obsidian's aliases are other titles.
        let others = fields
            .list("aliases")
            .into_iter()
            .filter(|alias| alias.starts_with('/'))
            .chain(fields.list("redirectfrom"));
        own.or_else(usual).into_iter().chain(others.map(String::from)).collect()
    }
}
