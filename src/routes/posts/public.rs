//! One public post, by its slug.

use crate::{
    app::{App, AppState},
    http::{ApiError, ApiResult, ErrorBody, PathParam},
    posts::{Post, store},
};
use axum::{
    Json,
    response::{IntoResponse, Redirect, Response},
};

/// One public post. A slug that it once had redirects to its current one.
#[utoipa::path(get, path = "/api/blog-posts/slug/{slug}", operation_id = "readPublicPost", tag = "posts", params(("slug" = String, Path)),
    responses((status = 200, body = Post), (status = 308, description = "Renamed"), (status = "default", body = ErrorBody)))]
pub(crate) async fn by_slug(app: AppState, PathParam(slug): PathParam<String>) -> ApiResult<Response> {
    Ok(match find(&app, &slug).await? {
        Ok(post) => Json(post).into_response(),
        Err(renamed) => renamed.into_response(),
    })
}

/// The post, or a redirect to the sibling address with its new slug.
pub(crate) async fn find(app: &App, slug: &str) -> ApiResult<Result<Post, Redirect>> {
    let post =
        store::find_public(&app.db.site, slug).await?.ok_or_else(|| ApiError::not_found("There is no such post."))?;
    Ok(if post.about.slug == slug { Ok(post) } else { Err(Redirect::permanent(&post.about.slug)) })
}
