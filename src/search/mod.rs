//! Everything that site search can find. The browser fetches the whole list and searches it there,
//! because what someone looks for is health data.

mod words;

use crate::{
    app::{App, AppState},
    content::{
        Content,
        model::{LabTest, Protocol, Recipe},
    },
    http::ApiResult,
    library::Card,
    live::Now,
    posts::{self, ContentType},
    routes::content::reply,
};
use axum::Json;
use gutguide_labs::Catalogue;
use serde::Serialize;
use serde_json::Value;
use std::collections::HashMap;
use utoipa::ToSchema;

const MAX_POSTS: usize = 1000;
/// The bytes of words that are sent for one post, and for all of them. The newest come first.
const POST_WORDS: usize = 20_000;
const ALL_POST_WORDS: usize = 1_000_000;
/// The bytes of posts that are read to find those words.
const ALL_POST_TEXT: usize = 16_000_000;
const POSTS_A_QUERY: usize = 20;

#[derive(Serialize, ToSchema)]
struct SearchIndex {
    ignored: Vec<String>,
    same: Vec<Vec<String>>,
    entries: Vec<SearchEntry>,
}

#[derive(Serialize, ToSchema)]
struct SearchEntry {
    kind: &'static str,
    title: String,
    /// Other names and related words.
    keywords: Vec<String>,
    summary: String,
    /// The words of its text.
    words: String,
    path: String,
}

fn entry(kind: &'static str, title: &str, keywords: &[String], summary: &str, path: String) -> SearchEntry {
    let (title, keywords, summary) = (title.into(), keywords.into(), summary.into());
    SearchEntry { kind, title, keywords, summary, words: String::new(), path }
}

impl SearchEntry {
    fn with_text(self, record: &impl Serialize) -> Self {
        Self { words: words::of_record(record), ..self }
    }
}

#[utoipa::path(get, path = "/api/ui/search-index", tag = "internal", responses((status = 200, body = SearchIndex)))]
pub(crate) async fn index(app: AppState, now: Now) -> ApiResult<Json<Value>> {
    let (posts, built_in): (Vec<_>, Vec<_>) = now.library.cards.iter().partition(|card| card.post_id.is_some());
    let posts = post_entries(&app, &posts[..posts.len().min(MAX_POSTS)]).await?;
    let built_in: Vec<Card> = built_in.into_iter().cloned().collect();
    let shared = app.clone();
    let gather = move || {
        let content = &now.content;
        let text = |card: &Card| content.articles.get(&card.id).map(|article| &article.markdown);
        let library = built_in.iter().map(|card| card_entry(card).with_text(&text(card)));
        let entries = pages(content).chain(catalogs(content, &shared.labs)).chain(library).chain(posts).collect();
        reply(&now, SearchIndex { ignored: content.search.ignored.clone(), same: content.search.same.clone(), entries })
    };
    app.pools.articles.run(gather).await
}

fn pages(content: &Content) -> impl Iterator<Item = SearchEntry> {
    let tools = content
        .search
        .tool
        .iter()
        .map(|tool| entry("Tool", &tool.title, &tool.keywords, &tool.summary, tool.id.clone()));
    let guides = content.guides.iter().map(|guide| {
        let names = [guide.full_title.clone()];
        entry("Guide", &guide.title, &names, &guide.description, format!("/{}", guide.id)).with_text(guide)
    });
    let protocols = content.protocols.values().map(|protocol| {
        let names = [format!("{} protocol", protocol.id)];
        entry("Protocol", &protocol.title, &names, &protocol.description, Protocol::path(&protocol.id))
            .with_text(protocol)
    });
    let texts = content.text_pages().map(|(path, kind, page)| {
        entry(kind, &page.title, &page.keywords, &page.description, path).with_text(&page.body)
    });
    tools.chain(guides).chain(protocols).chain(texts)
}

fn catalogs(content: &Content, labs: &Catalogue) -> impl Iterator<Item = SearchEntry> {
    let tests = content
        .shown_tests()
        .map(|test| entry("Test", &test.name, &[], &test.description, LabTest::path(test.id)).with_text(test));
    let supplements = content.supplements.supplement.iter().filter_map(|one| {
        let path = content.supplement_card(&one.id)?;
        Some(entry("Supplement", &one.name, std::slice::from_ref(&one.id), &one.description, path).with_text(one))
    });
    let markers = labs.markers().into_iter().map(|marker| {
        entry("Lab marker", &marker.label, &marker.aliases, &marker.about, format!("/lab-markers#marker-{}", marker.id))
    });
    let foods = content.foods.items.iter().map(|food| {
        let names = [food.uk_name.as_slice(), &food.aliases].concat();
        entry(
            "Food",
            &food.name,
            &names,
            food.ask.as_ref().unwrap_or(&food.portion),
            format!("/food-database#food-{}", food.id),
        )
    });
    let recipes = content.foods.recipes.iter().map(|recipe| {
        entry("Recipe", &recipe.title, &[], &recipe.description, Recipe::path(&recipe.id)).with_text(recipe)
    });
    tests.chain(supplements).chain(markers).chain(foods).chain(recipes)
}

fn card_entry(card: &Card) -> SearchEntry {
    let kind = if card.kind == ContentType::BlogPost { "Article" } else { "Research paper" };
    entry(kind, &card.title, &card.tags, &card.summary, card.path.clone())
}

async fn post_entries(app: &App, cards: &[&Card]) -> ApiResult<Vec<SearchEntry>> {
    let (mut found, mut sent, mut read) = (HashMap::new(), 0, 0);
    for batch in cards.chunks(POSTS_A_QUERY) {
        if sent >= ALL_POST_WORDS || read >= ALL_POST_TEXT {
            break;
        }
        let ids = batch.iter().filter_map(|card| card.post_id).collect();
        let texts = posts::store::public_texts(&app.db.site, ids).await?;
        read += texts.iter().map(|(_, text)| text.len()).sum::<usize>();
        let boil = move || texts.iter().map(|(id, text)| (Some(*id), words::of_text(text, POST_WORDS))).collect();
        let words: Vec<_> = app.pools.articles.run(boil).await?;
        sent += words.iter().map(|(_, words)| words.len()).sum::<usize>();
        found.extend(words);
    }
    let entry =
        |card: &&Card| SearchEntry { words: found.remove(&card.post_id).unwrap_or_default(), ..card_entry(card) };
    Ok(cards.iter().map(entry).collect())
}
