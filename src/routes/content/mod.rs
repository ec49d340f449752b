//! The reads that public pages make of the content.

pub(crate) mod catalog;
pub(crate) mod foods;
pub(crate) mod guides;
pub(crate) mod plan;
pub(crate) mod text;

use crate::{content::is_markdown, http::ApiError, live::Snapshot, markdown};
use axum::Json;
use serde::Serialize;
use serde_json::Value;

/// Answers with content, the operator's current details filled in and their paid links marked.
pub(crate) fn reply(now: &Snapshot, content: impl Serialize) -> Json<Value> {
    let mut value = serde_json::json!(content);
    finish(now, "", &mut value);
    Json(value)
}

fn finish(now: &Snapshot, key: &str, value: &mut Value) {
    match value {
        Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| finish(now, key, value)),
        Value::Array(items) => items.iter_mut().for_each(|item| finish(now, key, item)),
        Value::String(text) => {
            let is_html = is_markdown(key);
            if text.contains("{{site.") {
                *text = now.content.with_details(&now.site, text, is_html);
            }
            if is_html {
                markdown::mark_paid_links(text, |url| now.site.paid_link(url));
                markdown::leave_out_pictures(text, &now.missing_pictures);
            }
        }
        _ => {}
    }
}

fn missing() -> ApiError {
    ApiError::not_found("There is no such page.")
}

fn as_text(content: &impl Serialize) -> String {
    serde_json::json!(content).to_string()
}
