//! The calls behind `/admin/redirects`.

use super::source_of;
use crate::{
    admin::Admin,
    app::AppState,
    content::model::Article,
    db::{
        changes,
        tables::{
            blog_posts, post_redirects,
            redirects::{Entity, Model},
        },
    },
    http::{ApiResult, ErrorBody, JsonBody, Problems, QueryParams},
    live::{self, Now},
    pages::Pages,
    posts,
};
use axum::{Extension, Json, http::StatusCode};
use sea_orm::{IntoActiveModel, QuerySelect, prelude::*};
use serde::{Deserialize, Serialize};
use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};
use url::{Position, Url};
use utoipa::{IntoParams, ToSchema};

#[derive(Serialize, ToSchema)]
pub(crate) struct RedirectRow {
    source: String,
    target: String,
    /// It leads to a post that is not public, so for now it leads nowhere.
    waits: bool,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewRedirect {
    source: String,
    target: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Chosen {
    source: String,
}

/// Those that were imported or added, and the old slugs of posts.
#[utoipa::path(get, path = "/api/ui/admin/redirects", operation_id = "listRedirects", tag = "internal", security(("admin" = [])),
    responses((status = 200, body = Vec<RedirectRow>), (status = "default", body = ErrorBody)))]
pub(crate) async fn list(app: AppState, now: Now, _: Admin) -> ApiResult<Json<Vec<RedirectRow>>> {
    let db = &app.db.site;
    let slugs = posts::store::existing().select_only().columns([blog_posts::Column::Id, blog_posts::Column::Slug]);
    let slugs: HashMap<i32, String> = slugs.into_tuple().all(db).await?.into_iter().collect();
    let public: HashSet<_> = now.library.cards.iter().filter_map(|card| card.post_id).collect();
    let renamed = post_redirects::Entity::find().all(db).await?.into_iter();
    let renamed = renamed.map(|old| Model {
        source: Article::path(&old.slug),
        post_id: Some(old.post_id),
        target: String::new(),
    });
    let row = |Model { source, post_id, target }| match post_id {
        Some(id) => Some(RedirectRow { source, target: Article::path(slugs.get(&id)?), waits: !public.contains(&id) }),
        None => Some(RedirectRow { source, waits: now.content.hidden.contains(&target), target }),
    };
    let mut rows: Vec<_> = Entity::find().all(db).await?.into_iter().chain(renamed).filter_map(row).collect();
    rows.retain(|row| row.source != row.target);
    rows.sort_by_cached_key(|row| (row.source.starts_with("/?"), row.source.clone()));
    Ok(Json(rows))
}

#[utoipa::path(post, path = "/api/ui/admin/redirects", operation_id = "addRedirect", tag = "internal", security(("admin" = [])),
    request_body = NewRedirect, responses((status = 204, description = "Added"), (status = "default", body = ErrorBody)))]
pub(crate) async fn add(
    app: AppState,
    Extension(pages): Extension<Arc<Pages>>,
    _: Admin,
    JsonBody(new): JsonBody<NewRedirect>,
) -> ApiResult<StatusCode> {
    let mut found = Problems::default();
    let source = source_of(&new.source).unwrap_or_default();
    found.check(
        "source",
        !source.is_empty(),
        "Enter the old address, such as /2019/05/oats. The home page cannot be redirected.",
    );
    let is_served = ["/api/", "/media/", "/assets/"].iter().any(|start| source.starts_with(start));
    found.check(
        "source",
        !is_served && pages.page_at(&source).await?.is_none_or(|_| source.starts_with("/?")),
        "The site has a page at this address.",
    );

    let (origin, typed) = (app.settings.origin(), new.target.trim());
    let url = Url::parse(&origin).and_then(|site| site.join(typed)).ok().filter(|url| url.scheme().starts_with("http"));
    let url = url.filter(|_| typed.starts_with('/') || typed.contains("://"));
    found.check(
        "target",
        url.is_some(),
        "Enter an address on this site, such as /ibs, or a full one that starts with https://.",
    );
    found.text("target", typed, 2000);
    let mut target = url.as_ref().map(Url::to_string).unwrap_or_default();
    if let Some(url) = url.filter(|url| Url::parse(&origin).is_ok_and(|site| site.origin() == url.origin())) {
        // So no redirect leads to another, and there can be no loop.
        let is_there = url.path() == "/rss.xml" || pages.page_at(url.path()).await?.is_some();
        found.check("target", is_there, "The site has no page at this address.");
        target = url[Position::BeforePath..].to_owned();
    }
    found.check(
        "source",
        Entity::find_by_id(&source).count(&app.db.site).await? == 0,
        "This address already redirects. Remove that one first.",
    );
    found.into_result()?;
    Entity::insert(Model { source, post_id: None, target }.into_active_model())
        .exec_without_returning(&app.db.site)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[utoipa::path(delete, path = "/api/ui/admin/redirects", operation_id = "removeRedirect", tag = "internal", security(("admin" = [])),
    params(Chosen), responses((status = 204, description = "Removed"), (status = "default", body = ErrorBody)))]
pub(crate) async fn remove(
    app: AppState,
    _: Admin,
    QueryParams(Chosen { source }): QueryParams<Chosen>,
) -> ApiResult<StatusCode> {
    let mut found = Problems::default();
    found.text("source", &source, 2000);
    found.into_result()?;
    let transaction = changes::begin(&app.db.site).await?;
    if let Some(slug) = source.strip_prefix(&Article::path("")) {
        post_redirects::Entity::delete_by_id(slug).exec(&transaction).await?;
    }
    Entity::delete_by_id(source).exec(&transaction).await?;
    live::commit(&app, transaction).await?;
    Ok(StatusCode::NO_CONTENT)
}
