//! Request bodies: bounded in size and time, and refused in words that never repeat the input.

use super::{ApiError, ApiResult};
use axum::{
    extract::{FromRequest, Request},
    http::{StatusCode, header},
};
use futures_util::StreamExt;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::{collections::BTreeMap, time::Duration};
use tokio::{sync::Semaphore, time::timeout};
use utoipa::{
    PartialSchema,
    openapi::{RefOr, Schema},
};

/// Room for 1 MB of text made of nothing but line ends and tabs, which JSON doubles, and for the fields beside it.
const JSON_LIMIT: usize = 2 * 1024 * 1024 + 64 * 1024;
const READ_TIME: Duration = Duration::from_secs(60);
pub(crate) const TOO_MUCH_TEXT: &str = "That is too much text. The limit is 1 MB.";

/// All bodies still arriving share 128 MB. The first block of each is free, so ordinary requests always fit.
const BLOCK: usize = 64 * 1024;
static BLOCKS_ARRIVING: Semaphore = Semaphore::const_new(2048);

pub(crate) struct JsonBody<T>(pub T);

impl<T: DeserializeOwned + PartialSchema, S: Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> ApiResult<Self> {
        let kind = request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
        if !kind.is_some_and(|kind| kind.to_ascii_lowercase().starts_with("application/json")) {
            let message = "Send the request as JSON, with Content-Type: application/json.";
            return Err(ApiError::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
        }
        let bytes = read_body(request, JSON_LIMIT, TOO_MUCH_TEXT).await?;
        let mut json = serde_json::Deserializer::from_slice(&bytes);
        let value = serde_path_to_error::deserialize(&mut json)
            .map_err(|error| refusal::<T>(&bytes, error.inner(), &error.path().to_string()))?;
        json.end().map_err(|error| refusal::<T>(&bytes, &error, "."))?;
        Ok(Self(value))
    }
}

fn refusal<T: PartialSchema>(bytes: &[u8], error: &serde_json::Error, path: &str) -> ApiError {
    if !error.is_data() {
        let message = format!("The request is not valid JSON (line {}, column {}).", error.line(), error.column());
        return ApiError::new(StatusCode::BAD_REQUEST, message);
    }
    if path != "." {
        return ApiError::field(
            path,
            format!("The field {path} has the wrong type or an unknown value, or is incomplete."),
        );
    }
    match first_missing::<T>(bytes) {
        Some(name) => ApiError::field(&name, format!("The field {name} is required.")),
        None => ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, "The request must be a JSON object."),
    }
}

/// serde names a missing field only inside a sentence, so the route's schema is asked.
fn first_missing<T: PartialSchema>(bytes: &[u8]) -> Option<String> {
    let RefOr::T(Schema::Object(schema)) = T::schema() else { return None };
    let given: BTreeMap<String, IgnoredAny> = serde_json::from_slice(bytes).ok()?;
    schema.required.into_iter().find(|name| !given.contains_key(name))
}

pub(crate) async fn read_body(request: Request, limit: usize, too_large: &str) -> ApiResult<Vec<u8>> {
    let declared = axum::body::HttpBody::size_hint(request.body()).lower();
    let mut chunks = request.into_body().into_data_stream();
    let read = async {
        let (mut bytes, mut room) = (Vec::new(), Vec::new());
        while declared <= limit as u64 && bytes.len() <= limit {
            let Some(chunk) = chunks.next().await else { return Ok(bytes) };
            let chunk = chunk
                .map_err(|_| ApiError::new(StatusCode::BAD_REQUEST, "The request was cut off. Please try again."))?;
            bytes.extend_from_slice(&chunk);
            while bytes.len() > (room.len() + 1) * BLOCK {
                room.push(BLOCKS_ARRIVING.try_acquire().map_err(|_| ApiError::busy())?);
            }
        }
        Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, too_large))
    };
    let too_slow = |_| ApiError::new(StatusCode::REQUEST_TIMEOUT, "The request took too long to arrive.");
    timeout(READ_TIME, read).await.map_err(too_slow)?.inspect_err(|_| {
        // A browser reads no answer until it has sent everything, so let it finish.
        let rest = chunks.take_while(|chunk| std::future::ready(chunk.is_ok()));
        tokio::spawn(timeout(Duration::from_secs(10), rest.count()));
    })
}
