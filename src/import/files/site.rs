//! Which tool wrote a file, whether it showed it, and at what address.

use super::{front_matter::FrontMatter, path::Path};
use crate::{
    http::ApiResult,
    import::bundle::{Bundle, Kind},
};
use jiff::civil::Date;
use regex::Regex;
use serde_norway::Value as Yaml;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Generator {
    /// Our export.
    Own,
    Hugo,
    Jekyll,
    /// Obsidian's notes bear no mark of their own.
    Unknown,
}

/// What the settings files among the others say.
pub(super) struct Site {
    is_hugo: bool,
    is_jekyll: bool,
    jekyll_permalink: String,
    /// Paths that the settings, or a folder's own, keep from being shown.
    withheld: Vec<Regex>,
    /// The folders of page bundles. Only their `index.md` is a page.
    bundles: HashSet<String>,
}

/// Whether Hugo's `cascade` may pass on something that keeps pages from being shown.
fn hands_down_hiding(settings: &str) -> bool {
    let settings = settings.to_lowercase();
    settings.split_once("cascade").is_some_and(|(_, rest)| {
        ["draft", "build", "publishdate", "expirydate", "headless"].iter().any(|key| rest.contains(key))
    })
}

impl Site {
    pub(super) fn of(bundle: &mut Bundle) -> ApiResult<Self> {
        let jekyll_permalink = "/:categories/:year/:month/:day/:title".into();
        let mut site =
            Self { is_hugo: false, is_jekyll: false, jekyll_permalink, withheld: Vec::new(), bundles: HashSet::new() };
        for member in bundle.members(Kind::Markdown).iter().filter(|member| !member.is_too_large()) {
            let path = Path::new(&member.path);
            if path.is_bundle {
                site.bundles.insert(path.folder().to_owned());
            } else if path.name.starts_with("_index")
                && hands_down_hiding(&String::from_utf8_lossy(&bundle.read(member)?))
            {
                site.withheld.extend(Regex::new(&format!(
                    "^{}",
                    regex::escape(&member.path[..member.path.rfind('/').map_or(0, |at| at + 1)])
                )));
            }
        }
        for config in bundle.members(Kind::Config).iter().filter(|config| !config.is_too_large()) {
            let text = String::from_utf8_lossy(&bundle.read(config)?).into_owned();
            site.is_hugo |= text.to_lowercase().contains("baseurl") && !config.path.contains("_config.");
            if config.path.contains("_config.") {
                site.is_jekyll = true;
                let settings = serde_norway::from_str::<Yaml>(&text).unwrap_or_default();
                let list = |key: &str| settings[key].as_sequence().into_iter().flatten();
                let unpublished = list("defaults").filter(|default| default["values"]["published"] == false);
                let unpublished = unpublished.map(|default| default["scope"]["path"].as_str().unwrap_or_default());
                for path in list("exclude").filter_map(Yaml::as_str).chain(unpublished) {
                    let (start, rest) = (
                        config.path.rsplit_once('/').map_or("", |(folder, _)| folder),
                        regex::escape(path.trim_matches('/')),
                    );
                    site.withheld.extend(Regex::new(&format!(
                        "^{}/?{}",
                        regex::escape(start),
                        rest.replace(r"\*", ".*")
                    )));
                }
                match settings["permalink"].as_str() {
                    Some("none") => site.jekyll_permalink = "/:categories/:title".into(),
                    Some(pattern) if pattern.contains(':') => site.jekyll_permalink = pattern.into(),
                    _ => {}
                }
            } else {
                let settings = toml::from_str::<Yaml>(&text)
                    .ok()
                    .or_else(|| serde_norway::from_str(&text).ok())
                    .unwrap_or_default();
                let ignored = ["ignoreFiles", "ignorefiles"]
                    .into_iter()
                    .flat_map(|key| settings[key].as_sequence().into_iter().flatten());
                let patterns = ignored.filter_map(Yaml::as_str).chain(hands_down_hiding(&text).then_some(""));
                site.withheld.extend(patterns.filter_map(|pattern| Regex::new(pattern).ok()));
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

    /// Why the old site would not have shown it, whatever it says itself.
    pub(super) fn withholds(&self, path: &Path) -> Option<&'static str> {
        if self.withheld.iter().any(|pattern| pattern.is_match(&path.whole)) {
            Some("the old site's settings may have kept it back")
        } else if path.is_in("_posts") && path.date().is_none() {
            Some("Jekyll shows no post without a date in its name")
        } else {
            let is_resource = !path.is_bundle && self.is_hugos(path) && self.bundles.contains(path.folder());
            is_resource.then_some("it is part of another page's bundle")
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
        day: Option<Date>,
    ) -> Vec<String> {
        let slug = fields.text(&["slug"]);
        let usual = || match generator {
            Generator::Own => None,
            Generator::Jekyll => {
                // Jekyll takes the day as it is written, whatever its zone.
                let written =
                    fields.text(&["date"]).and_then(|date| crate::clock::read_day(date.split([' ', 'T', 't']).next()?));
                let day: Date = written.or(day)?;
                let title = slug.unwrap_or(path.undated_name());
                let parts = [
                    (":categories", categories.join("/")),
                    (":title", title.into()),
                    (":slug", title.into()),
                    (":output_ext", String::new()),
                ];
                let dated = [(":year", "%Y"), (":month", "%m"), (":day", "%d")]
                    .map(|(name, format)| (name, day.strftime(format).to_string()));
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
