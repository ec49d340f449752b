//! What `/admin/content` reads.

use super::{
    Edit, Edited, Values,
    choices::{self, Named},
    item::{Item, Originals, missing},
    kinds::{KINDS, Kind},
    merge::Merged,
    store,
};
use crate::{
    admin::Admin,
    app::{App, AppState},
    clock::Time,
    content::schema::{Choices, Field},
    db::tables::content_edits::{Column, Entity},
    http::{ApiError, ApiResult, ErrorBody, PathParam},
    live::Now,
};
use axum::Json;
use sea_orm::{QuerySelect, prelude::*};
use serde::Serialize;
use std::collections::BTreeMap;
use utoipa::ToSchema;

/// The id that asks for an empty form. No item can have it.
pub(super) const NEW: &str = "new";

#[derive(Serialize, ToSchema)]
pub(crate) struct KindList {
    #[serde(flatten)]
    kind: KindView,
    items: Vec<ItemStatus>,
}

#[derive(Serialize, ToSchema)]
struct KindView {
    id: &'static str,
    title: &'static str,
    noun: &'static str,
    can_add: bool,
    can_hide: bool,
}

#[derive(Serialize, ToSchema)]
struct ItemStatus {
    id: String,
    title: String,
    state: ItemState,
    hidden: bool,
    /// Why its edit is not in use.
    set_aside: Option<String>,
    /// The paths of the fields in which the files have changed what its edit changes.
    outdated: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ItemState {
    Original,
    Changed,
    Added,
    /// It was deleted, or is yet to be added.
    Absent,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ItemForm {
    kind: KindView,
    status: ItemStatus,
    /// Where the public sees it.
    path: Option<String>,
    fields: Vec<Field>,
    #[schema(value_type = BTreeMap<String, Vec<Named>>)]
    choices: BTreeMap<Choices, Vec<Named>>,
    #[schema(value_type = BTreeMap<String, Value>)]
    values: Values,
    /// As the files have it.
    #[schema(value_type = Option<BTreeMap<String, Value>>)]
    original: Option<Values>,
    /// Newest first.
    history: Vec<Version>,
}

#[derive(Serialize, ToSchema)]
struct Version {
    id: i32,
    #[schema(value_type = String, format = DateTime)]
    saved_at: Time,
    note: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct FactGroup {
    title: &'static str,
    /// Whether they work only in Markdown.
    needs_markdown: bool,
    /// Each id is the text to insert.
    facts: Vec<Named>,
}

impl From<&Kind> for KindView {
    fn from(&Kind { id, title, noun, can_add, can_hide, .. }: &Kind) -> Self {
        Self { id, title, noun, can_add, can_hide }
    }
}

fn status(edited: &Edited, item: &Item, original: Option<&Values>) -> (ItemStatus, Values) {
    let edit = edited.edit_of(item);
    let Merged { values, conflicts } = item.with(&edit, original);
    let state = match (original.is_some(), edit.changes_text()) {
        (true, false) => ItemState::Original,
        (true, true) => ItemState::Changed,
        (false, true) => ItemState::Added,
        (false, false) => ItemState::Absent,
    };
    let (id, title, set_aside) =
        (item.id.clone(), item.title(&values), edited.set_aside.get(&item.to_string()).cloned());
    (ItemStatus { id, title, state, hidden: edit.hidden, set_aside, outdated: conflicts }, values)
}

/// Runs work that parses content files.
pub(super) async fn with_originals<T: Send + 'static>(
    app: &App,
    work: impl FnOnce(&mut Originals) -> anyhow::Result<T> + Send + 'static,
) -> ApiResult<T> {
    let sources = app.sources.clone();
    app.pools.content.run(move || work(&mut Originals::of(&sources))).await?.map_err(ApiError::internal)
}

pub(super) async fn original(app: &App, item: &Item) -> ApiResult<Option<Values>> {
    let item = item.clone();
    with_originals(app, move |originals| originals.values(&item)).await
}

#[utoipa::path(get, path = "/api/ui/admin/content", operation_id = "listContent", tag = "internal", security(("admin" = [])),
    responses((status = 200, body = Vec<KindList>), (status = "default", body = ErrorBody)))]
pub(crate) async fn index(app: AppState, now: Now, _: Admin) -> ApiResult<Json<Vec<KindList>>> {
    let list = move |originals: &mut Originals| {
        let of_kind = |kind: &'static Kind| {
            let items = originals.items(kind, &now.edited.stored)?.into_iter();
            let items = items.map(|item| Ok(status(&now.edited, &item, originals.values(&item)?.as_ref()).0));
            Ok(KindList { kind: kind.into(), items: items.collect::<anyhow::Result<_>>()? })
        };
        KINDS.iter().map(of_kind).collect()
    };
    with_originals(&app, list).await.map(Json)
}

#[utoipa::path(get, path = "/api/ui/admin/content/{kind}/{id}", operation_id = "readContent", tag = "internal", security(("admin" = [])),
    params(("kind" = String, Path), ("id" = String, Path)), responses((status = 200, body = ItemForm), (status = "default", body = ErrorBody)))]
pub(crate) async fn item(
    app: AppState,
    _: Admin,
    PathParam((kind, id)): PathParam<(String, String)>,
) -> ApiResult<Json<ItemForm>> {
    form(&app, &Item::find(&kind, id)?).await
}

pub(super) async fn form(app: &App, item: &Item) -> ApiResult<Json<ItemForm>> {
    // Another instance may have saved a moment ago.
    let edited = app
        .live
        .now()
        .edited
        .clone()
        .brought_to(store::current(&app.db.site).await?, &app.sources, &app.pools.content)
        .await?;
    let original = original(app, item).await?;
    let is_blank = item.id == NEW && item.kind.can_add;
    if original.is_none() && !is_blank && !edited.stored.contains_key(&item.to_string()) {
        return Err(missing());
    }
    let (status, values) = status(&edited, item, original.as_ref());
    let rows = store::history(item).select_only().columns([Column::Id, Column::SavedAt, Column::Note]).into_tuple();
    let history = rows.all(&app.db.site).await?.into_iter().map(|(id, saved_at, note)| Version { id, saved_at, note });
    Ok(Json(ItemForm {
        kind: item.kind.into(),
        path: item.shown_at(&edited.content).filter(|_| !status.hidden && status.state != ItemState::Absent),
        fields: item.kind.form.fields().to_vec(),
        choices: choices::for_form(&edited.content, &item.kind.form),
        history: history.collect(),
        status,
        values,
        original,
    }))
}

/// An item's values with an earlier edit.
#[utoipa::path(get, path = "/api/ui/admin/content-versions/{id}", tag = "internal", security(("admin" = [])), params(("id" = i32, Path)),
    responses((status = 200, body = BTreeMap<String, Value>), (status = "default", body = ErrorBody)))]
pub(crate) async fn version(app: AppState, _: Admin, PathParam(id): PathParam<i32>) -> ApiResult<Json<Values>> {
    let row = Entity::find_by_id(id).one(&app.db.site).await?.ok_or_else(missing)?;
    let (item, edit): (_, Edit) = (Item::parse(&row.item).ok_or_else(missing)?, store::parse(&row.edit));
    Ok(Json(item.with(&edit, original(&app, &item).await?.as_ref()).values))
}

/// What a text can refer to, so that it is stated once.
#[utoipa::path(get, path = "/api/ui/admin/facts", tag = "internal", security(("admin" = [])),
    responses((status = 200, body = Vec<FactGroup>), (status = "default", body = ErrorBody)))]
pub(crate) async fn facts(now: Now, _: Admin) -> Json<Vec<FactGroup>> {
    let content = &now.content;
    let prices = content
        .tests
        .iter()
        .map(|test| (format!("{{{{price:{}}}}}", test.id), format!("{} ({})", test.name, test.price)));
    let doses = content.supplements.supplement.iter().map(|one| (format!("{{{{dose:{}}}}}", one.id), one.name.clone()));
    let details =
        [("name", "The site's name"), ("contact", "Your contact address"), ("emergency", "The emergency number")];
    let details = details.map(|(name, words)| (format!("{{{{site.{name}}}}}"), words.to_owned()));
    let papers = content.papers.iter().map(|paper| {
        (format!("[@{}]", paper.id), format!("{} {}: {}", paper.first_surname(), paper.year, paper.title))
    });
    let group = |title, needs_markdown, mut facts: Vec<(String, String)>| {
        facts.sort_by_cached_key(|(_, name)| name.to_lowercase());
        FactGroup { title, needs_markdown, facts: facts.into_iter().map(|(id, name)| Named { id, name }).collect() }
    };
    Json(vec![
        group("A test's price", false, prices.collect()),
        group("A dose, with its warnings", false, doses.collect()),
        group("A site setting", false, details.into()),
        group("A citation", true, papers.collect()),
    ])
}
