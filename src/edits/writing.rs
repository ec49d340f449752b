//! What `/admin/content` changes. Nothing is stored unless the whole content loads with it.

use super::{
    Edit, Edited, Values,
    item::{Item, Originals, missing},
    kinds::{KINDS, PAPER, RECIPE},
    merge::{self, Merged},
    reading::{self, ItemForm, NEW},
    store, values,
};
use crate::{
    admin::Admin,
    app::{App, AppState},
    clock,
    content::{Content, Fault},
    db::changes,
    http::{ApiError, ApiResult, ErrorBody, JsonBody, PathParam, Problems},
    live::{self, Now},
    pages::Pages,
    posts,
};
use axum::{Extension, Json, http::StatusCode};
use sea_orm::{ConnectionTrait, DatabaseTransaction};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;
use utoipa::ToSchema;

const MAX_ID: usize = 100;

#[derive(Deserialize, ToSchema)]
#[schema(as = ContentDraft)]
pub(crate) struct Draft {
    id: String,
    /// The values that the form was opened with. Absent for a new item.
    base: Option<Value>,
    values: Value,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Visibility {
    hidden: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct PagePreview {
    html: String,
    /// The id of the item's part of the page, or empty.
    anchor: String,
}

/// An item as it stands in the database.
struct Standing {
    item: Item,
    edited: Arc<Edited>,
    edit: Edit,
    original: Option<Values>,
}

impl Standing {
    async fn read(app: &App, db: &impl ConnectionTrait, item: Item) -> ApiResult<Self> {
        let known = app.live.now().edited.clone();
        let edited = known.brought_to(store::current(db).await?, &app.sources, &app.pools.content).await?;
        Ok(Self { edit: edited.edit_of(&item), original: reading::original(app, &item).await?, edited, item })
    }

    fn exists(&self) -> bool {
        self.original.is_some() || self.edit.changes_text()
    }

    fn is_in_force(&self, edit: &Edit) -> bool {
        self.edit == Edit { day: self.edit.day, ..edit.clone() }
            && !self.edited.set_aside.contains_key(&self.item.to_string())
    }

    fn values(&self) -> Values {
        self.item.with(&self.edit, self.original.as_ref()).values
    }

    /// The draft's values, checked, with whatever was saved elsewhere since its form was opened.
    fn read_draft(&self, draft: &Draft) -> ApiResult<Values> {
        let (Item { kind, id }, content) = (&self.item, &self.edited.content);
        let mut found = Problems::default();
        if !self.exists() {
            if !kind.can_add {
                return Err(missing());
            }
            found.required("id", id, MAX_ID);
            found.check("id", crate::content::is_slug(id), "Use only lowercase letters, digits and single hyphens.");
            found.check(
                "id",
                id != NEW && !(kind.id == PAPER && content.has_slug(id)),
                "This is taken. Choose a different one.",
            );
        }
        let (mine, current) = (values::check(&kind.form, &draft.values, content, found)?, self.values());
        let Some(base) = draft.base.as_ref().filter(|_| self.exists()) else {
            // The same values again are a save whose answer was lost.
            let is_free = !self.exists() || mine == current;
            let taken = format!("Another {} already has this. Choose a different one.", kind.noun);
            return if is_free { Ok(mine) } else { Err(ApiError::field("id", taken)) };
        };
        let Merged { values, conflicts } = merge::merge(&kind.form, &values::tidy(&kind.form, base), &mine, &current);
        if conflicts.is_empty() {
            return Ok(values);
        }
        let stale = ApiError::new(
            StatusCode::CONFLICT,
            "This was saved somewhere else after you opened it, so yours was not saved.",
        );
        Err(conflicts.into_iter().fold(stale, |stale, path| stale.with(path, "This was changed somewhere else too.")))
    }

    fn edit_to(&self, app: &App, values: &Values) -> Edit {
        let (was, now) = merge::difference(self.original.as_ref().unwrap_or(&Values::new()), values);
        let edit = Edit { was, now, ..self.edit.without_text() };
        Edit { day: edit.changes_text().then(|| app.site().zone().day_of(clock::now())), ..edit }
    }

    /// The content with this edit, or why there can be none.
    async fn try_out(&self, app: &App, edit: Edit) -> ApiResult<Content> {
        let (edited, sources, item) = (self.edited.clone(), app.sources.clone(), self.item.clone());
        let loaded = app.pools.content.run(move || edited.trying(&sources, &item, edit)).await?;
        loaded.map_err(|error| match error.downcast_ref::<Fault>() {
            Some(fault) => ApiError::field(&fault.field, fault.to_string()),
            None => ApiError::new(
                StatusCode::UNPROCESSABLE_ENTITY,
                format!("The site cannot use this: {}", error.root_cause()),
            ),
        })
    }

    /// A day of the menu must not lose a meal.
    fn require_off_the_menu(&self) -> Result<(), String> {
        let menu = self.edited.content.foods.menu.iter().filter(|_| self.item.kind.id == RECIPE);
        let days: Vec<_> = menu.filter(|day| day.meals().contains(&&self.item.id)).map(|day| day.id.as_str()).collect();
        match days.is_empty() {
            true => Ok(()),
            false => Err(format!(
                "The low-FODMAP menu serves this recipe on day {}. Change the menu first.",
                days.join(" and day ")
            )),
        }
    }

    /// The title of another item that refers to this one.
    fn user(&self) -> impl FnOnce(&mut Originals) -> anyhow::Result<Option<String>> + use<> {
        let (item, edited, placeholder) = (self.item.clone(), self.edited.clone(), self.placeholder());
        move |originals| {
            for kind in KINDS.iter() {
                for other in
                    originals.items(kind, &edited.stored)?.iter().filter(|other| other.to_string() != item.to_string())
                {
                    let values = other.with(&edited.edit_of(other), originals.values(other)?.as_ref()).values;
                    let (title, values) = (other.title(&values), Value::from(values));
                    if item.kind.chosen_as.is_some_and(|source| values::chooses(&kind.form, &values, source, &item.id))
                        || values.to_string().contains(&placeholder)
                    {
                        return Ok(Some(format!("The {} \"{title}\"", kind.noun)));
                    }
                }
            }
            Ok(None)
        }
    }

    /// What stands for it in a text: its placeholder, or a link to it.
    fn placeholder(&self) -> String {
        let link = || format!("]({})", self.item.path());
        self.item.kind.placeholder.map_or_else(link, |(open, close)| format!("{open}{}{close}", self.item.id))
    }

    async fn store(
        self,
        app: &App,
        transaction: DatabaseTransaction,
        edit: Edit,
        note: String,
    ) -> ApiResult<Json<ItemForm>> {
        if self.is_in_force(&edit) {
            transaction.rollback().await?;
        } else {
            store::add(&transaction, &self.item, &edit, note).await?;
            live::commit(app, transaction).await?;
        }
        reading::form(app, &self.item).await
    }
}

fn conflict(message: String) -> ApiError {
    ApiError::new(StatusCode::CONFLICT, message)
}

/// Changes to other parts since `base` are kept. One to the same part is a 409 at its field.
#[utoipa::path(put, path = "/api/ui/admin/content/{kind}", operation_id = "saveContent", tag = "internal", security(("admin" = [])),
    params(("kind" = String, Path)), request_body = Draft, responses((status = 200, body = ItemForm), (status = "default", body = ErrorBody)))]
pub(crate) async fn save(
    app: AppState,
    _: Admin,
    PathParam(kind): PathParam<String>,
    JsonBody(draft): JsonBody<Draft>,
) -> ApiResult<Json<ItemForm>> {
    let transaction = changes::begin(&app.db.site).await?;
    let standing = Standing::read(&app, &transaction, Item::find(&kind, draft.id.clone())?).await?;
    let values = standing.read_draft(&draft)?;
    if values.get("low_fodmap") == Some(&false.into()) {
        standing.require_off_the_menu().map_err(|why| ApiError::field("low_fodmap", why))?;
    }
    let edit = standing.edit_to(&app, &values);
    if !standing.is_in_force(&edit) {
        standing.try_out(&app, edit.clone()).await?;
    }

    let before = standing.values();
    let changed =
        standing.item.kind.form.fields().iter().filter(|field| before.get(field.name) != values.get(field.name));
    let note = match &changed.map(|field| field.label).collect::<Vec<_>>()[..] {
        _ if !standing.exists() => "Added".to_owned(),
        _ if !edit.changes_text() => "Back to the original".to_owned(),
        [] => "Kept as it was".to_owned(),
        labels => format!("Changed: {}", labels.join("; ")),
    };
    standing.store(&app, transaction, edit, note).await
}

/// The item's public page with a draft in it, drawn by the site's own renderer.
#[utoipa::path(post, path = "/api/ui/admin/content-preview/{kind}", operation_id = "previewContent", tag = "internal", security(("admin" = [])),
    params(("kind" = String, Path)), request_body = Draft, responses((status = 200, body = PagePreview), (status = "default", body = ErrorBody)))]
pub(crate) async fn preview(
    app: AppState,
    Extension(pages): Extension<Arc<Pages>>,
    _: Admin,
    PathParam(kind): PathParam<String>,
    JsonBody(draft): JsonBody<Draft>,
) -> ApiResult<Json<PagePreview>> {
    let standing = Standing::read(&app, &app.db.site, Item::find(&kind, draft.id.clone())?).await?;
    let edit = Edit { hidden: false, ..standing.edit_to(&app, &standing.read_draft(&draft)?) };
    let content = standing.try_out(&app, edit).await?;
    let address = standing
        .item
        .shown_at(&content)
        .ok_or_else(|| ApiError::not_found("No page of the site shows this by itself."))?;
    let (path, anchor) = address.split_once('#').unwrap_or((&address, ""));
    let html = pages.preview(path, Now(Arc::new(app.live.now().with_content(Arc::new(content))))).await?;
    Ok(Json(PagePreview { html, anchor: anchor.to_owned() }))
}

#[utoipa::path(put, path = "/api/ui/admin/content/{kind}/{id}/visibility", tag = "internal", security(("admin" = [])),
    params(("kind" = String, Path), ("id" = String, Path)), request_body = Visibility,
    responses((status = 200, body = ItemForm), (status = "default", body = ErrorBody)))]
pub(crate) async fn hide(
    app: AppState,
    _: Admin,
    PathParam((kind, id)): PathParam<(String, String)>,
    JsonBody(Visibility { hidden }): JsonBody<Visibility>,
) -> ApiResult<Json<ItemForm>> {
    let transaction = changes::begin(&app.db.site).await?;
    let standing = Standing::read(&app, &transaction, Item::find(&kind, id)?).await?;
    if !standing.exists() {
        return Err(missing());
    }
    if !standing.item.kind.can_hide {
        return Err(conflict(format!(
            "Other parts of the site lead to this {}, so it cannot be hidden.",
            standing.item.kind.noun
        )));
    }
    if hidden {
        standing.require_off_the_menu().map_err(conflict)?;
    }
    let edit = Edit { hidden, ..standing.edit.clone() };
    standing.store(&app, transaction, edit, if hidden { "Hidden" } else { "Shown again" }.into()).await
}

/// Deletes an item that only an edit has. Its history stays.
#[utoipa::path(delete, path = "/api/ui/admin/content/{kind}/{id}", operation_id = "deleteContent", tag = "internal", security(("admin" = [])),
    params(("kind" = String, Path), ("id" = String, Path)), responses((status = 200, body = ItemForm), (status = "default", body = ErrorBody)))]
pub(crate) async fn delete(
    app: AppState,
    _: Admin,
    PathParam((kind, id)): PathParam<(String, String)>,
) -> ApiResult<Json<ItemForm>> {
    let transaction = changes::begin(&app.db.site).await?;
    let standing = Standing::read(&app, &transaction, Item::find(&kind, id)?).await?;
    if standing.original.is_some() {
        return Err(conflict("Only what was added here can be deleted.".into()));
    }
    let mut user = reading::with_originals(&app, standing.user()).await?;
    if user.is_none() {
        user = posts::store::mentioning(&transaction, &standing.placeholder())
            .await?
            .map(|title| format!("The post \"{title}\""));
    }
    if let Some(user) = user {
        return Err(conflict(format!("{user} still uses it. Take it out there first.")));
    }
    standing.try_out(&app, Edit::default()).await?;
    standing.store(&app, transaction, Edit::default(), "Deleted".into()).await
}
