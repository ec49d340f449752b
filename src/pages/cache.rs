//! Answers that are the same for everyone, kept ready to send until the operator changes something.

use super::encoded::Encoded;
use crate::{
    app::{App, AppState},
    http::ApiError,
    routes::library,
};
use axum::{
    body::{Bytes, to_bytes},
    extract::Request,
    http::{HeaderMap, Method, StatusCode, Uri},
    middleware::Next,
    response::{IntoResponse, Response},
};
use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

const CACHE_BYTES: u64 = 48 * 1024 * 1024;
/// Bounds how long the copyright year can lag.
const CACHE_TIME: Duration = Duration::from_secs(3600);

pub(crate) struct Cache {
    /// By edition and address, so that a render in flight cannot bring back an unpublished post.
    answers: moka::future::Cache<(u64, String), Arc<Encoded>>,
    edition: AtomicU64,
}

impl Cache {
    pub(crate) fn new() -> Self {
        let answers = moka::future::Cache::builder()
            .max_capacity(CACHE_BYTES)
            .weigher(|(_, key): &(u64, String), answer: &Arc<Encoded>| (key.len() + answer.size()) as u32)
            .time_to_live(CACHE_TIME)
            .build();
        Self { answers, edition: AtomicU64::new(0) }
    }
}

/// Makes it once, however many ask at the same time. An error is shared with them, and not kept.
pub(super) async fn cached_or<E: Clone + Send + Sync + 'static>(
    app: &App,
    address: &str,
    make: impl Future<Output = Result<Encoded, E>>,
) -> Result<Arc<Encoded>, E> {
    let (cache, edition) = (&app.cache, app.live.now().edition);
    if cache.edition.load(Ordering::Relaxed) < edition && cache.edition.fetch_max(edition, Ordering::Relaxed) < edition
    {
        cache.answers.invalidate_all();
    }
    let key = (edition, address.to_owned());
    if let Some(answer) = cache.answers.get(&key).await {
        return Ok(answer);
    }
    Box::pin(cache.answers.try_get_with(key, async { make.await.map(Arc::new) })).await.map_err(Arc::unwrap_or_clone)
}

/// An answer that is passed on as it is.
#[derive(Clone)]
enum Unkept {
    Answer(StatusCode, HeaderMap, Bytes),
    Failed(ApiError),
}

/// One spelling for all the addresses that have one answer. `None` if the query is refused.
fn canonical(uri: &Uri) -> Option<String> {
    let path = percent_encoding::percent_decode_str(uri.path()).decode_utf8().ok()?;
    if path == library::LISTING {
        return Some(format!("{path}?{:?}", axum::extract::Query::<library::Filter>::try_from_uri(uri).ok()?.0));
    }
    Some(path.into_owned())
}

/// A layer for routes whose answer depends on their address alone. They are asked as nobody.
pub(crate) async fn shared(app: AppState, mut request: Request, next: Next) -> Response {
    let Some(address) = canonical(request.uri()).filter(|_| request.method() == Method::GET) else {
        return next.run(request).await;
    };
    let asked = std::mem::take(request.headers_mut());
    let make = async {
        let (answer, body) = next.run(request).await.into_parts();
        let body = to_bytes(body, usize::MAX).await.map_err(|cause| Unkept::Failed(ApiError::internal(cause)))?;
        if answer.status != StatusCode::OK {
            return Err(Unkept::Answer(answer.status, answer.headers, body));
        }
        let encoded = app.pools.articles.run(move || Encoded::of_answer(&answer.headers, body)).await;
        encoded.and_then(|encoded| encoded.map_err(ApiError::internal)).map_err(Unkept::Failed)
    };
    match cached_or(&app, &address, make).await {
        Ok(answer) => answer.respond(&asked),
        Err(Unkept::Answer(status, headers, body)) => (status, headers, body).into_response(),
        Err(Unkept::Failed(error)) => error.into_response(),
    }
}
