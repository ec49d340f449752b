//! The research library: built-in papers and articles together with the operator's public posts.

mod card;

pub(crate) use card::Card;

use crate::{content::Content, posts::PostSummary, site::SiteSettings};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
};

pub(crate) struct Library {
    /// Newest first.
    pub cards: Vec<Card>,
    /// Each topic's one spelling, by its lowercase form.
    pub topics: BTreeMap<String, String>,
}

impl Library {
    pub(crate) fn new(
        content: &Content,
        site: &SiteSettings,
        posts: Vec<PostSummary>,
        missing_pictures: &HashSet<String>,
    ) -> Self {
        let papers = content.papers.iter().filter(|paper| paper.in_library).map(Card::of_paper);
        let articles = content.articles.iter().map(|(slug, article)| Card::of_article(slug, article, site));
        let mut cards: Vec<_> = papers
            .chain(articles)
            .chain(posts.into_iter().map(|post| Card::of_post(post, site, missing_pictures)))
            .collect();
        let mut topics = BTreeMap::new();
        for card in &mut cards {
            card.tags = spelled_alike(std::mem::take(&mut card.tags), |tag| {
                topics.entry(tag.to_lowercase()).or_insert(tag).clone()
            });
        }
        cards.sort_by_key(|card| Reverse((card.time, card.post_id)));
        Self { cards, topics }
    }
}

/// Tags in the library's spelling, each once.
pub(crate) fn spelled_alike(tags: Vec<String>, spelling: impl FnMut(String) -> String) -> Vec<String> {
    let mut seen = HashSet::new();
    tags.into_iter().map(spelling).filter(|tag| seen.insert(tag.clone())).collect()
}
