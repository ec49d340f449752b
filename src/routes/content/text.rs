use super::{as_text, guides::ConditionCard, missing, reply};
use crate::{
    content::model::{HomeWording, Paper, TextPage},
    http::{ApiResult, ErrorBody, PathParam},
    live::{Now, Snapshot},
};
use axum::Json;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
struct HomeView {
    wording: HomeWording,
    references: Vec<Paper>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct TextView {
    page: TextPage,
    guide: Option<ConditionCard>,
    references: Vec<Paper>,
}

impl TextView {
    pub(super) fn of(now: &Snapshot, page: &TextPage) -> Self {
        let guide = page.guide.as_ref().and_then(|id| now.content.guide(id)).map(ConditionCard::from);
        Self { references: now.content.cited_in(&page.body), page: page.clone(), guide }
    }
}

/// The pages to start from.
#[derive(Serialize, ToSchema)]
struct Topics {
    symptoms: Vec<Topic>,
    conditions: Vec<Topic>,
}

#[derive(Serialize, ToSchema)]
struct Topic {
    id: String,
    title: String,
    description: String,
}

#[utoipa::path(get, path = "/api/ui/home", tag = "internal", responses((status = 200, body = HomeView)))]
pub(crate) async fn home(now: Now) -> Json<Value> {
    let wording = now.content.home.clone();
    reply(&now, HomeView { references: now.content.cited_in(&as_text(&wording)), wording })
}

#[utoipa::path(get, path = "/api/ui/pages/{id}", tag = "internal", params(("id" = String, Path)),
    responses((status = 200, body = TextView), (status = "default", body = ErrorBody)))]
pub(crate) async fn page(now: Now, PathParam(id): PathParam<String>) -> ApiResult<Json<Value>> {
    view(&now, now.content.pages.get(&id))
}

#[utoipa::path(get, path = "/api/ui/own-pages/{id}", tag = "internal", params(("id" = String, Path)),
    responses((status = 200, body = TextView), (status = "default", body = ErrorBody)))]
pub(crate) async fn own_page(now: Now, PathParam(id): PathParam<String>) -> ApiResult<Json<Value>> {
    view(&now, now.content.own_pages.get(&id))
}

#[utoipa::path(get, path = "/api/ui/explainers/{id}", tag = "internal", params(("id" = String, Path)),
    responses((status = 200, body = TextView), (status = "default", body = ErrorBody)))]
pub(crate) async fn explainer(now: Now, PathParam(id): PathParam<String>) -> ApiResult<Json<Value>> {
    view(&now, now.content.explainers.get(&id))
}

#[utoipa::path(get, path = "/api/ui/symptoms/{id}", tag = "internal", params(("id" = String, Path)),
    responses((status = 200, body = TextView), (status = "default", body = ErrorBody)))]
pub(crate) async fn symptom(now: Now, PathParam(id): PathParam<String>) -> ApiResult<Json<Value>> {
    view(&now, now.content.symptoms.get(&id))
}

#[utoipa::path(get, path = "/api/ui/topics", tag = "internal", responses((status = 200, body = Topics)))]
pub(crate) async fn topics(now: Now) -> Json<Value> {
    let topic = |(id, page): (&String, &TextPage)| Topic {
        id: id.clone(),
        title: page.title.clone(),
        description: page.description.clone(),
    };
    let list = |pages: &BTreeMap<String, TextPage>| pages.iter().map(topic).collect();
    reply(&now, Topics { symptoms: list(&now.content.symptoms), conditions: list(&now.content.conditions) })
}

fn view(now: &Snapshot, page: Option<&TextPage>) -> ApiResult<Json<Value>> {
    Ok(reply(now, TextView::of(now, page.ok_or_else(missing)?)))
}
