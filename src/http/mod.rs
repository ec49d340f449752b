//! What all routes have in common: errors, request bodies, headers and connections.

mod address;
mod body;
mod error;
mod guard;
mod headers;
mod limits;
mod metrics;
mod params;
mod problems;
mod server;
mod uploads;

pub(crate) use address::Address;
pub(crate) use body::{JsonBody, TOO_MUCH_TEXT, read_body};
pub(crate) use error::{ApiError, ApiResult, ErrorBody};
pub(crate) use limits::{Limit, Limits};
pub(crate) use metrics::Metrics;
pub(crate) use params::{PathParam, QueryParams};
pub(crate) use problems::Problems;
pub(crate) use server::{serve, start_runtimes};
pub(crate) use uploads::Uploads;

use crate::settings::Settings;
use axum::{
    body::Body,
    extract::{MatchedPath, Request, State},
    http::{Method, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use std::{sync::Arc, time::Instant};

/// Guards, then the handler, then headers and the log line.
pub(crate) async fn around_request(
    State((settings, metrics)): State<(Arc<Settings>, Option<Arc<Metrics>>)>,
    request: Request,
    next: Next,
) -> Response {
    let started = Instant::now();
    let method = request.method().clone();
    // The pattern, never the URL: which guide someone reads is health data too.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let mut response =
        match guard::refuse_long_headers(&request).and_then(|()| guard::refuse_cross_site(&request, &settings)) {
            Ok(()) => next.run(request).await,
            Err(refusal) => refusal.into_response(),
        };
    headers::add(response.headers_mut(), settings.is_https());

    let (status, ms) = (response.status().as_u16(), started.elapsed().as_millis() as u64);
    let route = route.as_ref().map_or("page", MatchedPath::as_str);
    if let Some(metrics) = &metrics {
        metrics.record(&method, route, status, started.elapsed());
    }
    // A count stands for a page view, and is logged as seldom as one.
    if method.is_safe() || route == "/api/ui/count" {
        tracing::debug!(method = method_name(&method), route, status, ms, "request");
    } else {
        tracing::info!(method = method_name(&method), route, status, ms, "request");
    }
    response
}

/// A client can make a method up, so only known ones are named in logs and metrics.
fn method_name(method: &Method) -> &'static str {
    ["GET", "HEAD", "POST", "PUT", "DELETE"].into_iter().find(|name| *name == method.as_str()).unwrap_or("other")
}

/// A file for the browser to save. `name` is always our own, never a user's.
pub(crate) fn attachment(name: &str, content_type: &str, body: impl Into<Body>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, content_type), (header::CONTENT_DISPOSITION, &disposition)], body.into()).into_response()
}
