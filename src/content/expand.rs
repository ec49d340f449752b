//! Fills in the facts and citations that content refers to by id, and renders its Markdown.

use super::details::DETAILS;
use super::model::{Paper, Price};
use crate::markdown;
use anyhow::{Context, bail};
use std::collections::HashMap;
use toml::{Table, Value};

#[derive(Clone)]
pub(crate) struct Facts {
    plain: Wording,
    /// The same, written so that Markdown shows every sign in it.
    escaped: Wording,
    /// A Markdown link, by what stands in `[@id]`.
    citations: HashMap<String, String>,
}

#[derive(Clone)]
struct Wording {
    /// By what stands between the braces of `{{price:gi-stool}}`.
    values: HashMap<String, String>,
    /// Each `{{dose:id}}`, and what must be said wherever it stands: a title, then a line for each warning.
    warnings: Vec<(String, String)>,
}

impl Wording {
    /// The text, followed by the warnings for each dose that it gives.
    fn warned(&self, text: &str, before_title: &str, before_each: &str) -> String {
        let due = self.warnings.iter().filter(|(dose, _)| text.contains(dose));
        due.fold(text.to_owned(), |text, (_, warning)| text + before_title + &warning.replace('\n', before_each))
    }
}

impl Facts {
    pub(super) fn gather(tests: &Table, supplements: &Table, papers: &[Paper]) -> Self {
        let entries =
            |table: &Table, list: &str| table.get(list).and_then(Value::as_array).cloned().unwrap_or_default();
        let prices = entries(tests, "test").into_iter().filter_map(|test| {
            let price: Price = test.get("price")?.clone().try_into().ok()?;
            Some((format!("price:{}", test.get("id")?.as_str()?), price.to_string()))
        });
        let doses = entries(supplements, "supplement").into_iter().filter_map(|supplement| {
            Some((format!("dose:{}", supplement.get("id")?.as_str()?), supplement.get("dose")?.as_str()?.to_owned()))
        });
        let warnings = entries(supplements, "supplement").into_iter().filter_map(|supplement| {
            let own = supplement.get("warnings").and_then(Value::as_array).into_iter().flatten();
            let said: Vec<_> = own.chain(supplement.get("limit")).filter_map(Value::as_str).collect();
            let (id, name) = (supplement.get("id")?.as_str()?, supplement.get("name")?.as_str()?);
            Some((format!("{{{{dose:{id}}}}}"), format!("Warnings for {name}:\n{}", said.join("\n"))))
        });
        // These can change while the site runs, so they are filled in when a page is read.
        let site = DETAILS.map(|name| (name.trim_matches(['{', '}']).to_owned(), name.to_owned()));
        let plain = Wording { values: prices.chain(doses).chain(site).collect(), warnings: warnings.collect() };
        let escape = |(name, text): (&String, &String)| (name.clone(), markdown::escape(text));
        let warnings = plain.warnings.iter().map(|(dose, text)| escape((dose, text))).collect();
        Self {
            escaped: Wording { values: plain.values.iter().map(escape).collect(), warnings },
            plain,
            citations: papers.iter().map(|paper| (paper.id.clone(), paper.citation())).collect(),
        }
    }

    pub(super) fn expand_table(&self, table: &mut Table) -> anyhow::Result<()> {
        table.iter_mut().try_for_each(|(key, value)| self.expand(key, value).with_context(|| format!("in `{key}`")))
    }

    fn expand(&self, key: &str, value: &mut Value) -> anyhow::Result<()> {
        match value {
            Value::Table(table) => self.expand_table(table)?,
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.expand(key, item))?,
            Value::String(text) if is_markdown(key) => *text = markdown::render(&self.fill(text)?, |_| None).html,
            Value::String(text) => *text = self.in_plain_text(text).whole()?,
            _ => {}
        }
        Ok(())
    }

    /// Markdown with its facts and citations in place, all of which must exist.
    pub(super) fn fill(&self, markdown: &str) -> anyhow::Result<String> {
        self.in_markdown(markdown).whole()
    }

    pub(crate) fn in_markdown(&self, markdown: &str) -> Filled {
        let blocks: Vec<_> =
            markdown.split("\n\n").map(|block| self.escaped.warned(block, "\n\n> ", "\n> - ")).collect();
        Filled::of(blocks.join("\n\n")).with("{{", "}}", &self.escaped.values).with("[@", "]", &self.citations)
    }

    pub(crate) fn in_plain_text(&self, text: &str) -> Filled {
        Filled::of(self.plain.warned(text, "\n", "\n")).with("{{", "}}", &self.plain.values)
    }
}

/// Whether a field is written in Markdown, and so reaches pages as HTML.
pub(crate) fn is_markdown(key: &str) -> bool {
    matches!(key, "body" | "intro") || key.ends_with("_md")
}

pub(crate) struct Filled {
    pub text: String,
    /// The placeholders that refer to nothing. They stay in the text.
    pub unknown: Vec<String>,
}

impl Filled {
    fn of(text: String) -> Self {
        Self { text, unknown: Vec::new() }
    }

    fn with(mut self, open: &str, close: &str, values: &HashMap<String, String>) -> Self {
        let mut parts = self.text.split(open);
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let closed = part.split_once(close);
            if let Some((value, rest)) = closed.and_then(|(name, rest)| Some((values.get(name)?, rest))) {
                text.extend([value, rest]);
                continue;
            }
            text.extend([open, part]);
            let (name, end) = match closed {
                // A link whose words start with @.
                Some((_, rest)) if close == "]" && rest.starts_with('(') => continue,
                Some((name, _)) => (name, close),
                None => (part.split_whitespace().next().unwrap_or_default(), ""),
            };
            self.unknown.push(format!("{open}{name:.80}{end}"));
        }
        Self { text, unknown: self.unknown }
    }

    fn whole(self) -> anyhow::Result<String> {
        match self.unknown.first() {
            Some(placeholder) => bail!("{placeholder} refers to nothing"),
            None => Ok(self.text),
        }
    }
}
