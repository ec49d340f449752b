//! What the editor and dashboard need besides saving: the preview, earlier versions and the trash.

use super::notes::{self, SavedPost};
use crate::{
    admin::Admin,
    app::AppState,
    clock::Time,
    db::{
        changes,
        tables::{blog_posts::Column, post_revisions as revisions},
    },
    http::{ApiError, ApiResult, ErrorBody, JsonBody, PathParam},
    live::{self, Now},
    posts::{Post, store},
    routes::library::{self, Text},
};
use axum::Json;
use sea_orm::{QueryOrder, QuerySelect, prelude::*};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
pub(crate) struct Unsaved {
    content: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Revision {
    id: i32,
    #[schema(value_type = String, format = DateTime)]
    saved_at: Time,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct DeletedPost {
    id: i32,
    title: String,
    #[schema(value_type = String, format = DateTime)]
    kept_until: Time,
}

#[utoipa::path(post, path = "/api/ui/admin/render", tag = "internal", security(("admin" = [])), request_body = Unsaved,
    responses((status = 200, body = Text), (status = "default", body = ErrorBody)))]
pub(crate) async fn render(
    app: AppState,
    now: Now,
    _: Admin,
    JsonBody(unsaved): JsonBody<Unsaved>,
) -> ApiResult<Json<Text>> {
    library::render(&app, now, unsaved.content).await.map(Json)
}

#[utoipa::path(get, path = "/api/ui/admin/posts/{id}/revisions", tag = "internal", security(("admin" = [])), params(("id" = i32, Path)),
    responses((status = 200, body = Vec<Revision>), (status = "default", body = ErrorBody)))]
pub(crate) async fn revisions(
    app: AppState,
    _: Admin,
    PathParam(id): PathParam<i32>,
) -> ApiResult<Json<Vec<Revision>>> {
    let columns = store::revisions_of(id).select_only().columns([revisions::Column::Id, revisions::Column::SavedAt]);
    let rows = columns.into_tuple().all(&app.db.site).await?;
    Ok(Json(rows.into_iter().map(|(id, saved_at)| Revision { id, saved_at }).collect()))
}

#[utoipa::path(get, path = "/api/ui/admin/revisions/{id}", tag = "internal", security(("admin" = [])), params(("id" = i32, Path)),
    responses((status = 200, body = Post), (status = "default", body = ErrorBody)))]
pub(crate) async fn revision(app: AppState, _: Admin, PathParam(id): PathParam<i32>) -> ApiResult<Json<Post>> {
    let row = revisions::Entity::find_by_id(id)
        .one(&app.db.site)
        .await?
        .ok_or_else(|| ApiError::not_found("There is no such version."))?;
    serde_json::from_str(&row.post).map(Json).map_err(|_| ApiError::internal("a stored revision is damaged"))
}

#[utoipa::path(get, path = "/api/ui/admin/trash", tag = "internal", security(("admin" = [])),
    responses((status = 200, body = Vec<DeletedPost>), (status = "default", body = ErrorBody)))]
pub(crate) async fn trash(app: AppState, _: Admin) -> ApiResult<Json<Vec<DeletedPost>>> {
    let columns = store::in_trash().order_by_desc(Column::DeletedAt).select_only().columns([
        Column::Id,
        Column::Title,
        Column::DeletedAt,
    ]);
    let rows: Vec<(_, _, Time)> = columns.into_tuple().all(&app.db.site).await?;
    Ok(Json(
        rows.into_iter()
            .map(|(id, title, deleted)| DeletedPost { id, title, kept_until: deleted + store::TRASH_TIME })
            .collect(),
    ))
}

#[utoipa::path(post, path = "/api/ui/admin/trash/{id}/restore", tag = "internal", security(("admin" = [])), params(("id" = i32, Path)),
    responses((status = 200, body = SavedPost), (status = "default", body = ErrorBody)))]
pub(crate) async fn bring_back(
    app: AppState,
    now: Now,
    _: Admin,
    PathParam(id): PathParam<i32>,
) -> ApiResult<Json<SavedPost>> {
    let transaction = changes::begin(&app.db.site).await?;
    let (row, old_slug) = store::bring_back(&transaction, &now.content, id).await?;
    let mut notes = notes::of_saving(&transaction, &now, None, &row).await?;
    live::commit(&app, transaction).await?;
    if row.slug != old_slug {
        notes
            .insert("slug", format!("Its slug, {old_slug}, now leads to another post, so it has become {}.", row.slug));
    }
    Ok(Json(SavedPost { post: row.into(), notes }))
}
