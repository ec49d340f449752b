//! Every route. Those under `/api/ui/` serve our own pages and may change in any release.
//!
//! The content, the site, posts and the library know nothing of the running app, so their handlers are here too.

pub(crate) mod content;
mod document;
pub(crate) mod library;
pub(crate) mod posts;
pub(crate) mod site;

use crate::{
    admin,
    app::{App, AppState},
    backup, counts, edits,
    http::{self, ApiError, ApiResult},
    images, import, newsletter,
    pages::{self, Pages},
    redirects, reports, search, sitemap,
};
use axum::{Extension, Json, Router, http::StatusCode, middleware, routing::get};
use content::{catalog, foods, guides, plan, text};
use std::sync::Arc;
use tower_http::{CompressionLevel, catch_panic::CatchPanicLayer, compression::CompressionLayer};
use utoipa_axum::{router::OpenApiRouter, routes};

/// What pages read. It is the same for everyone, so it is cached.
fn reads() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(reports::tools::test_types))
        .routes(routes!(reports::tools::markers))
        .routes(routes!(site::public::site))
        .routes(routes!(site::public::people))
        .routes(routes!(text::home))
        .routes(routes!(text::page))
        .routes(routes!(text::own_page))
        .routes(routes!(text::explainer))
        .routes(routes!(text::symptom))
        .routes(routes!(text::topics))
        .routes(routes!(guides::conditions))
        .routes(routes!(guides::condition))
        .routes(routes!(guides::guide))
        .routes(routes!(guides::protocol))
        .routes(routes!(plan::plan))
        .routes(routes!(foods::food_page))
        .routes(routes!(foods::food_list))
        .routes(routes!(foods::recipe))
        .routes(routes!(foods::menu))
        .routes(routes!(foods::diary))
        .routes(routes!(search::index))
        .routes(routes!(catalog::tests))
        .routes(routes!(catalog::supplements))
        .routes(routes!(catalog::safety))
        .routes(routes!(catalog::alarms))
        .routes(routes!(catalog::quiz))
        .routes(routes!(catalog::counts))
        .routes(routes!(library::listing))
        .routes(routes!(library::built_in))
        .routes(routes!(library::article))
}

fn api() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::with_openapi(document::begin())
        .routes(routes!(health))
        .routes(routes!(reports::routes::list))
        .routes(routes!(reports::routes::analyze))
        .routes(routes!(reports::routes::correct, reports::routes::delete))
        .routes(routes!(reports::tools::preview))
        .routes(routes!(reports::tools::analysis))
        .routes(routes!(reports::tools::picture))
        .routes(routes!(crate::ocr::routes::status))
        .routes(routes!(newsletter::public::subscribe))
        .routes(routes!(newsletter::public::subscription))
        .routes(routes!(newsletter::public::confirm))
        .routes(routes!(newsletter::public::unsubscribe))
        .routes(routes!(newsletter::public::unsubscribe_in_one_click, newsletter::public::open_unsubscribe_page))
        .routes(routes!(posts::all::list))
        .routes(routes!(posts::public::by_slug))
        .routes(routes!(admin::routes::login))
        .routes(routes!(admin::routes::logout))
        .routes(routes!(admin::routes::change_password))
        .routes(routes!(admin::enroll::status, admin::enroll::turn_on))
        .routes(routes!(admin::enroll::propose))
        .routes(routes!(admin::enroll::turn_off))
        .routes(routes!(admin::enroll::renew_recovery_codes))
        .routes(routes!(posts::admin::list, posts::admin::create))
        .routes(routes!(posts::admin::read, posts::admin::update, posts::admin::delete))
        .routes(routes!(posts::editing::render))
        .routes(routes!(posts::editing::revisions))
        .routes(routes!(posts::editing::revision))
        .routes(routes!(posts::editing::trash))
        .routes(routes!(posts::editing::bring_back))
        .routes(routes!(posts::export::export))
        .routes(routes!(import::routes::import))
        .routes(routes!(import::routes::missing_pictures))
        .routes(routes!(redirects::admin::list, redirects::admin::add, redirects::admin::remove))
        .routes(routes!(counts::count))
        .routes(routes!(counts::admin::read))
        .routes(routes!(images::upload))
        .routes(routes!(backup::routes::download))
        .routes(routes!(backup::routes::upload))
        .routes(routes!(site::admin::read, site::admin::update))
        .routes(routes!(edits::reading::index))
        .routes(routes!(edits::reading::item))
        .routes(routes!(edits::reading::version))
        .routes(routes!(edits::reading::facts))
        .routes(routes!(edits::writing::save))
        .routes(routes!(edits::writing::preview))
        .routes(routes!(edits::writing::hide))
        .routes(routes!(edits::writing::delete))
        .routes(routes!(newsletter::admin::list, newsletter::import::import))
        .routes(routes!(newsletter::admin::settle_unasked))
        .routes(routes!(newsletter::mailings::preview, newsletter::mailings::start))
        .routes(routes!(newsletter::mailings::test))
        .routes(routes!(newsletter::progress::status))
        .routes(routes!(newsletter::progress::failures, newsletter::progress::turn_over))
        .routes(routes!(newsletter::admin::export))
}

pub(crate) async fn router(app: Arc<App>) -> anyhow::Result<Router> {
    let cached = middleware::from_fn_with_state(app.clone(), pages::shared);
    let (api, mut document) = api().merge(reads().route_layer(cached.clone())).split_for_parts();
    document::finish(&mut document);
    let pages = Arc::new(Pages::start(app.clone(), Router::from(reads()).with_state(app.clone())).await?);
    let api = api.route("/api/openapi.json", get(move || async move { Json(document) }));
    let api = api.layer(Extension(pages.clone())).with_state(app.clone());
    let fixed_paths = pages.indexable_paths();
    let files = Router::new()
        .route("/sitemap.xml", get(move |app, now| sitemap::sitemap(app, now, fixed_paths)))
        .route("/rss.xml", get(library::feed))
        .route("/media/{id}", get(images::serve))
        .route("/diary.webmanifest", get(site::public::manifest))
        .route("/robots.txt", get(sitemap::robots))
        .route_layer(cached)
        .with_state(app.clone());
    Ok(api
        .merge(files)
        .method_not_allowed_fallback(async || ApiError::method_not_allowed())
        .layer(CompressionLayer::new().quality(CompressionLevel::Fastest))
        .layer(CatchPanicLayer::custom(|_| axum::response::IntoResponse::into_response(ApiError::internal("panic"))))
        // After the compression layer: the models are large and barely shrink.
        .route("/ocr-models/{name}", get(crate::ocr::routes::file).with_state(app.clone()))
        .fallback(move |request| pages.serve(request))
        .layer(middleware::from_fn_with_state((app.settings.clone(), app.metrics.clone()), http::around_request)))
}

/// Whether the server is ready, and its database answers and has room.
#[utoipa::path(get, path = "/healthz", tag = "operations", responses(
    (status = 200, body = String, content_type = "text/plain"),
    (status = 503, body = http::ErrorBody),
))]
async fn health(app: AppState) -> ApiResult<(StatusCode, &'static str)> {
    app.db.site.ping().await?;
    let is_full = move || app.db.is_sqlite() && app.settings.storage.data_dir.is_full();
    if tokio::task::spawn_blocking(is_full).await.map_err(ApiError::internal)? {
        return Err(ApiError::unavailable("The server's disk is full."));
    }
    Ok((StatusCode::OK, "ok"))
}
