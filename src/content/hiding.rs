//! Takes what the operator has hidden off the site, with the links to it.

use super::{Content, expand::is_markdown, model::*};
use regex::{Captures, Regex};
use std::{collections::BTreeSet, sync::LazyLock};
use toml::{Table, Value};

impl Content {
    /// It runs after validation, so hiding can never make content invalid.
    pub(super) fn remove_hidden(&mut self) {
        let shown = |path: String| !self.hidden.contains(&path);
        self.articles.retain(|slug, _| shown(Article::path(slug)));
        self.protocols.retain(|id, _| shown(Protocol::path(id)));
        self.symptoms.retain(|id, _| shown(format!("/symptoms/{id}")));
        self.conditions.retain(|id, _| shown(format!("/conditions/{id}")));
        self.own_pages.retain(|id, _| shown(format!("/pages/{id}")));
        // A later release's menu may serve a recipe that was hidden before it did.
        let menu = &self.foods.menu;
        let is_served = |id: &String| menu.iter().any(|day| day.meals().contains(&id));
        self.foods.recipes.retain(|recipe| shown(Recipe::path(&recipe.id)) || is_served(&recipe.id));
        for guide in &mut self.guides {
            guide.protocol_pages.retain(|link| shown(link.path.clone()));
        }
        for group in &mut self.supplements.group {
            group.supplements.retain(|id| shown(Supplement::path(id)));
        }
        self.supplements.group.retain(|group| !group.supplements.is_empty());
    }
}

/// In a file's Markdown, turns each link to a hidden page into its words.
pub(super) fn unlink(file: &mut Table, hidden: &BTreeSet<String>) {
    if !hidden.is_empty() {
        file.iter_mut().for_each(|(key, value)| unlink_value(key, value, hidden));
    }
}

fn unlink_value(key: &str, value: &mut Value, hidden: &BTreeSet<String>) {
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\[([^\[\]]*)\]\((/[^\s#)]*)(?:#[^\s)]*)?\)").expect("a valid pattern"));
    match value {
        Value::Table(table) => unlink(table, hidden),
        Value::Array(items) => items.iter_mut().for_each(|item| unlink_value(key, item, hidden)),
        Value::String(text) if is_markdown(key) => {
            let kept = |link: &Captures| link[usize::from(hidden.contains(&link[2]))].to_owned();
            *text = LINK.replace_all(text, kept).into_owned();
        }
        _ => {}
    }
}
