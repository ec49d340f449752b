//! The reads of the library's pages.

mod feed;
mod text;

pub(crate) use {
    feed::feed,
    text::{Text, render},
};

use super::{content::reply, posts};
use crate::{
    app::{App, AppState},
    content::model::Paper,
    http::{ApiError, ApiResult, ErrorBody, PathParam, QueryParams},
    library::{Card, spelled_alike},
    live::Now,
    markdown::Rendered,
    posts::ContentType,
};
use axum::{
    Json,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// The one cached read that takes a query.
pub(crate) const LISTING: &str = "/api/ui/library";
const PAGE_SIZE: usize = 48;
const MAX_RELATED: usize = 3;

/// An empty value is no filter.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub(crate) struct Filter {
    r#type: String,
    tag: String,
    offset: usize,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Listing {
    cards: Vec<Card>,
    total: usize,
    topics: Vec<String>,
    /// The chosen topic as `topics` spells it.
    topic: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ItemView {
    card: Card,
    description: String,
    /// Absent for an item that has no text of its own.
    body: Option<Rendered>,
    related: Vec<Card>,
    references: Vec<Paper>,
}

/// A filter that names nothing is a 404, which keeps made-up addresses out of the renderer.
#[utoipa::path(get, path = LISTING, tag = "internal", params(Filter),
    responses((status = 200, body = Listing), (status = "default", body = ErrorBody)))]
pub(crate) async fn listing(now: Now, QueryParams(filter): QueryParams<Filter>) -> ApiResult<Json<Listing>> {
    let library = &now.library;
    let kind = ContentType::parse(&filter.r#type);
    // In its own spelling or in lowercase: any mix of cases would be countless addresses for one page.
    let topic = library.topics.get(&filter.tag).or_else(|| library.topics.values().find(|topic| **topic == filter.tag));
    if (kind.is_none() && !filter.r#type.is_empty()) || (topic.is_none() && !filter.tag.is_empty()) {
        return Err(ApiError::not_found("The library has no such type or topic."));
    }
    let matches =
        |card: &&Card| kind.is_none_or(|kind| card.kind == kind) && topic.is_none_or(|topic| card.tags.contains(topic));
    let total = library.cards.iter().filter(matches).count();
    if filter.offset > total {
        return Err(ApiError::not_found("The library has no more items."));
    }
    Ok(Json(Listing {
        cards: library.cards.iter().filter(matches).skip(filter.offset).take(PAGE_SIZE).cloned().collect(),
        total,
        topics: library.topics.values().cloned().collect(),
        topic: topic.cloned(),
    }))
}

#[utoipa::path(get, path = "/api/ui/library/built-in/{id}", tag = "internal", params(("id" = String, Path)),
    responses((status = 200, body = ItemView), (status = "default", body = ErrorBody)))]
pub(crate) async fn built_in(app: AppState, now: Now, PathParam(id): PathParam<String>) -> ApiResult<Response> {
    built_in_view(&app, now, &id).await
}

/// A stored post or a built-in article. A post comes first, in case a later release adds an article with its slug.
#[utoipa::path(get, path = "/api/ui/library/articles/{slug}", tag = "internal", params(("slug" = String, Path)),
    responses((status = 200, body = ItemView), (status = 308, description = "Renamed"), (status = "default", body = ErrorBody)))]
pub(crate) async fn article(app: AppState, now: Now, PathParam(slug): PathParam<String>) -> ApiResult<Response> {
    let post = match posts::public::find(&app, &slug).await {
        Ok(Ok(post)) => post,
        _ if now.content.has_slug(&slug) => return built_in_view(&app, now, &slug).await,
        Ok(Err(renamed)) => return Ok(renamed.into_response()),
        Err(error) => return Err(error),
    };
    let about = &post.about;
    let description = if about.meta_description.is_empty() { &about.summary } else { &about.meta_description }.clone();
    let Text { body, references } = render(&app, now.clone(), post.content).await?;
    let mut card = Card::of_post(post.about, &now.site, &now.missing_pictures);
    let topics = &now.library.topics;
    card.tags = spelled_alike(card.tags, |tag| topics.get(&tag.to_lowercase()).cloned().unwrap_or(tag));
    Ok(Json(ItemView { card, description, body: Some(body), related: Vec::new(), references }).into_response())
}

async fn built_in_view(app: &App, now: Now, id: &str) -> ApiResult<Response> {
    let built_in = || now.library.cards.iter().filter(|card| card.post_id.is_none());
    let card = built_in()
        .find(|card| card.id == id)
        .ok_or_else(|| ApiError::not_found("The library has no such item."))?
        .clone();
    let shares_topic = |other: &&Card| other.id != id && card.tags.first().is_some_and(|tag| other.tags.contains(tag));
    let related = built_in().filter(shares_topic).take(MAX_RELATED).cloned().collect();
    let article = now.content.articles.get(id);
    let text = match article.filter(|article| !article.markdown.is_empty()) {
        Some(article) => Some(render(app, now.clone(), article.markdown.clone()).await?),
        None => None,
    };
    let (body, references) = text.map_or_else(Default::default, |text| (Some(text.body), text.references));
    let description = article.map_or(&card.summary, |article| &article.description).clone();
    Ok(reply(&now, ItemView { card, description, body, related, references }).into_response())
}
