//! The calls under `/api/admin/blog-posts`.

use super::notes::{self, SavedPost};
use crate::{
    admin::Admin,
    app::{App, AppState},
    clock,
    db::{changes, tables::blog_posts::Column},
    http::{ApiError, ApiResult, ErrorBody, JsonBody, PathParam},
    live::{self, Now},
    markdown::{self, Excess},
    posts::{MAX_CONTENT_BYTES, Post, PostInput, PostSummary, store},
};
use axum::{Json, http::StatusCode};
use sea_orm::{DatabaseTransaction, DbErr, QueryOrder};

/// Every post, drafts too, newest first.
#[utoipa::path(get, path = "/api/admin/blog-posts", operation_id = "listPosts", tag = "admin", security(("admin" = [])),
    responses((status = 200, body = Vec<PostSummary>), (status = "default", body = ErrorBody)))]
pub(crate) async fn list(app: AppState, _: Admin) -> ApiResult<Json<Vec<PostSummary>>> {
    let newest_first = store::existing().order_by_desc(Column::CreatedAt).order_by_desc(Column::Id);
    Ok(Json(newest_first.into_partial_model().all(&app.db.site).await?))
}

/// One post.
#[utoipa::path(get, path = "/api/admin/blog-posts/{id}", operation_id = "readPost", tag = "admin", security(("admin" = [])),
    params(("id" = i32, Path)), responses((status = 200, body = Post), (status = "default", body = ErrorBody)))]
pub(crate) async fn read(app: AppState, _: Admin, PathParam(id): PathParam<i32>) -> ApiResult<Json<Post>> {
    Ok(Json(store::find(&app.db.site, id).await?.into()))
}

/// Creates a post. A taken slug is a 409.
#[utoipa::path(post, path = "/api/admin/blog-posts", operation_id = "createPost", tag = "admin", security(("admin" = [])),
    request_body = PostInput, responses((status = 201, body = SavedPost), (status = "default", body = ErrorBody)))]
pub(crate) async fn create(
    app: AppState,
    now: Now,
    _: Admin,
    JsonBody(input): JsonBody<PostInput>,
) -> ApiResult<(StatusCode, Json<SavedPost>)> {
    let ask_first = input.ask_first;
    require_within_bounds(past_bounds(&app, &input).await?)?;
    let row = input.into_row(None, &now.site.default_author, clock::now())?;
    let transaction = changes::begin(&app.db.site).await?;
    let row = store::insert(&transaction, &now.content, row).await?;
    let notes = notes::of_saving(&transaction, &now, None, &row).await?;
    if ask_first {
        notes::ask(&notes)?;
    }
    commit(&app, transaction, row.published).await?;
    Ok((StatusCode::CREATED, Json(SavedPost { post: row.into(), notes })))
}

/// Saves a post, keeping the version it replaces. A changed slug leaves a redirect.
#[utoipa::path(put, path = "/api/admin/blog-posts/{id}", operation_id = "updatePost", tag = "admin", security(("admin" = [])),
    params(("id" = i32, Path)), request_body = PostInput, responses((status = 200, body = SavedPost), (status = "default", body = ErrorBody)))]
pub(crate) async fn update(
    app: AppState,
    now: Now,
    _: Admin,
    PathParam(id): PathParam<i32>,
    JsonBody(input): JsonBody<PostInput>,
) -> ApiResult<Json<SavedPost>> {
    let excess = past_bounds(&app, &input).await?;
    let transaction = changes::begin(&app.db.site).await?;
    let old = store::find(&transaction, id).await?;
    // One that was stored before there were bounds can still be renamed or unpublished.
    require_within_bounds(excess.filter(|_| input.content != old.content))?;
    let was_published = old.published;
    if input.updated_at.is_some_and(|started_from| started_from != old.updated_at) {
        let message = "This post was saved somewhere else after you opened it, so your version was not saved.";
        return Err(ApiError::new(StatusCode::CONFLICT, message).at("updatedAt"));
    }
    let ask_first = input.ask_first;
    let new = input.into_row(Some(&old), &now.site.default_author, clock::now())?;
    let notes = notes::of_saving(&transaction, &now, Some(&old), &new).await?;
    let row = store::replace(&transaction, &now.content, old, new).await?;
    if ask_first {
        notes::ask(&notes)?;
    }
    commit(&app, transaction, was_published || row.published).await?;
    Ok(Json(SavedPost { post: row.into(), notes }))
}

/// Deletes a post. The admin area can bring it back for 30 days.
#[utoipa::path(delete, path = "/api/admin/blog-posts/{id}", operation_id = "deletePost", tag = "admin", security(("admin" = [])),
    params(("id" = i32, Path)), responses((status = 204, description = "Deleted"), (status = "default", body = ErrorBody)))]
pub(crate) async fn delete(app: AppState, _: Admin, PathParam(id): PathParam<i32>) -> ApiResult<StatusCode> {
    let transaction = changes::begin(&app.db.site).await?;
    let row = store::move_to_trash(&transaction, id).await?;
    commit(&app, transaction, row.published).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// A text that is too long is refused later, with the form's other problems.
async fn past_bounds(app: &App, input: &PostInput) -> ApiResult<Option<Excess>> {
    let text = Some(input.content.clone()).filter(|text| text.len() <= MAX_CONTENT_BYTES);
    app.pools.articles.run(move || markdown::check(&text?).err()).await
}

fn require_within_bounds(excess: Option<Excess>) -> ApiResult<()> {
    excess.map_or(Ok(()), |excess| Err(ApiError::field("content", excess)))
}

/// A draft is on no page, so saving one leaves the snapshot and the cache alone.
async fn commit(app: &App, transaction: DatabaseTransaction, is_seen: bool) -> Result<(), DbErr> {
    if is_seen { live::commit(app, transaction).await } else { transaction.commit().await }
}
