//! Everything the site says, parsed and validated at start and again after each edit.

mod checklist;
mod details;
mod expand;
mod files;
mod foods;
mod hiding;
pub(crate) mod model;
pub(crate) mod offers;
mod overrides;
pub(crate) mod schema;
mod site_problems;
mod validate;

pub(crate) use {
    expand::is_markdown,
    files::{Changes, Sources, read_overrides, stem},
    validate::Fault,
};

use crate::site::SiteSettings;
use anyhow::Context;
use expand::Facts;
use files::Files;
use gutguide_labs::Catalogue;
use model::*;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};

/// In the order they are shown. Each has a route, a picture and a quiz rule.
const GUIDES: [&str; 6] = ["sibo", "ibs", "food-sensitivities", "parasites", "leaky-gut", "candida"];
const ANY_COUNTRY: &str = "other";

pub(crate) struct Content {
    pub facts: Facts,
    pub site: SiteSettings,
    pub papers: Vec<Paper>,
    pub grades: Vec<GradeMeaning>,
    pub tests: Vec<LabTest>,
    pub supplements: Supplements,
    pub guides: Vec<Guide>,
    pub protocols: BTreeMap<String, Protocol>,
    pub pages: BTreeMap<String, TextPage>,
    /// The pages that the operator has added.
    pub own_pages: BTreeMap<String, TextPage>,
    pub explainers: BTreeMap<String, TextPage>,
    pub symptoms: BTreeMap<String, TextPage>,
    /// What is mistaken for IBS. The six `guides` are apart.
    pub conditions: BTreeMap<String, TextPage>,
    pub articles: BTreeMap<String, Article>,
    pub countries: Vec<Country>,
    pub search: SearchWording,
    pub foods: foods::Foods,
    pub diary: DiaryLists,
    pub home: HomeWording,
    pub quiz: Quiz,
    pub alarms: Vec<Alarm>,
    /// Addresses. A hidden test or supplement keeps its entry, because its facts and cautions still count.
    pub hidden: BTreeSet<String>,
}

impl Content {
    pub(crate) fn load(sources: &Sources, changes: &Changes) -> anyhow::Result<Self> {
        let mut files = Files::new(sources, changes);
        let papers = parse::<Papers>("papers.toml", files.take("papers.toml")?)?.paper;
        let facts = Facts::gather(&files.take("tests.toml")?, &files.take("supplements.toml")?, &papers);
        let mut reader = Reader { files, facts: facts.clone(), hidden: &changes.hidden };
        let mut content = Self {
            facts,
            hidden: changes.hidden.clone(),
            site: parse("site.toml", reader.files.take("site.toml")?)?,
            papers,
            grades: reader.file::<Evidence>("evidence.toml")?.grade,
            tests: reader.file::<Tests>("tests.toml")?.test,
            supplements: reader.file("supplements.toml")?,
            guides: GUIDES.iter().map(|id| reader.file(&format!("guides/{id}.toml"))).collect::<Result<_, _>>()?,
            protocols: reader.folder("protocols")?,
            pages: reader.folder("pages")?,
            own_pages: reader.open_folder("own-pages", Reader::file)?,
            explainers: reader.folder("explainers")?,
            symptoms: reader.open_folder("symptoms", Reader::file)?,
            conditions: reader.open_folder("conditions", Reader::file)?,
            articles: reader.open_folder("articles", Reader::article)?,
            countries: reader.file::<Countries>("countries.toml")?.country,
            search: reader.file("search.toml")?,
            foods: foods::Foods::read(&mut reader)?,
            diary: reader.file("diary.toml")?,
            home: reader.file("home.toml")?,
            quiz: reader.file("quiz.toml")?,
            alarms: reader.file::<Alarms>("alarms.toml")?.alarm,
        };
        reader.files.finish()?;
        validate::references(&content)?;
        content.list_added_supplements(&changes.added_supplements);
        content.remove_hidden();
        Ok(content)
    }

    pub(crate) fn guide(&self, id: &str) -> Option<&Guide> {
        self.guides.iter().find(|guide| guide.id == id)
    }

    pub(crate) fn supplement(&self, id: &str) -> Option<&Supplement> {
        self.supplements.supplement.iter().find(|supplement| supplement.id == id)
    }

    /// A stored setting may name a country that the operator's files have since removed.
    pub(crate) fn country(&self, site: &SiteSettings) -> &Country {
        let find = |id: &str| self.countries.iter().find(|country| country.id == id);
        find(&site.country).or_else(|| find(ANY_COUNTRY)).expect("checked at start")
    }

    /// Each page that is one Markdown file, with its address and what kind of page it is.
    pub(crate) fn text_pages(&self) -> impl Iterator<Item = (String, &'static str, &TextPage)> {
        let folders = [
            ("/symptoms", "Symptom", &self.symptoms),
            ("/conditions", "Condition", &self.conditions),
            ("/results", "Lab finding", &self.explainers),
            ("", "Page", &self.pages),
            ("/pages", "Page", &self.own_pages),
        ];
        folders
            .into_iter()
            .flat_map(|(path, kind, pages)| pages.iter().map(move |(id, page)| (format!("{path}/{id}"), kind, page)))
    }

    /// Whether a built-in library item has this address, hidden or not.
    pub(crate) fn has_slug(&self, slug: &str) -> bool {
        self.articles.contains_key(slug)
            || self.hidden.contains(&Article::path(slug))
            || self.papers.iter().any(|paper| paper.in_library && paper.id == slug)
    }

    /// The papers that some rendered text links to, in the order it first does.
    pub(crate) fn cited_in(&self, text: &str) -> Vec<Paper> {
        let mut cited: Vec<_> =
            self.papers.iter().filter_map(|paper| Some((text.find(&paper.url())?, paper))).collect();
        cited.sort_by_key(|(position, _)| *position);
        cited.into_iter().map(|(_, paper)| paper.clone()).collect()
    }
}

struct Reader<'a> {
    files: Files<'a>,
    facts: Facts,
    hidden: &'a BTreeSet<String>,
}

impl Reader<'_> {
    fn file<T: DeserializeOwned>(&mut self, name: &str) -> anyhow::Result<T> {
        let mut table = self.files.take(name)?;
        hiding::unlink(&mut table, self.hidden);
        self.facts.expand_table(&mut table).with_context(|| format!("content/{name}"))?;
        parse(name, table)
    }

    fn article(&mut self, name: &str) -> anyhow::Result<Article> {
        let mut table = self.files.take(name)?;
        hiding::unlink(&mut table, self.hidden);
        if let Some(toml::Value::String(body)) = table.remove("body") {
            table.insert("markdown".into(), self.facts.fill(&body).with_context(|| format!("content/{name}"))?.into());
        }
        parse(name, table)
    }

    /// A folder that the operator may add files to, by slug.
    fn open_folder<T>(
        &mut self,
        folder: &str,
        read: fn(&mut Self, &str) -> anyhow::Result<T>,
    ) -> anyhow::Result<BTreeMap<String, T>> {
        let mut pages = BTreeMap::new();
        for name in self.files.list(folder) {
            let slug = files::stem(&name);
            anyhow::ensure!(is_slug(slug), "content/{name} must be named in lowercase letters, digits and hyphens");
            pages.insert(slug.to_owned(), read(self, &name)?);
        }
        Ok(pages)
    }

    /// The built-in files of a folder, by name without the extension.
    fn folder<T: DeserializeOwned>(&mut self, folder: &str) -> anyhow::Result<BTreeMap<String, T>> {
        files::built_in(folder).map(|name| Ok((files::stem(&name).to_owned(), self.file(&name)?))).collect()
    }
}

pub(crate) fn is_slug(text: &str) -> bool {
    text.split('-')
        .all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()))
}

fn parse<T: DeserializeOwned>(name: &str, table: toml::Table) -> anyhow::Result<T> {
    table.try_into().with_context(|| format!("content/{name}"))
}

/// Whether a site would start with these override files.
pub(crate) fn check_files(overrides_dir: &std::path::Path) -> anyhow::Result<()> {
    let sources = Sources::open(overrides_dir)?;
    load_labs(&sources)?;
    Content::load(&sources, &Changes::default()).map(drop)
}

/// The marker catalogue. Any file in `labs/` may change any marker, wherever the engine keeps it.
pub(crate) fn load_labs(sources: &Sources) -> anyhow::Result<Catalogue> {
    let mut all = toml::Table::new();
    for (_, text) in Catalogue::builtin_sources() {
        overrides::merge(&mut all, text.parse()?);
    }
    for name in sources.list("labs") {
        overrides::merge(&mut all, sources.file(&name)?);
    }
    Catalogue::from_tables([all]).context("content/labs")
}
