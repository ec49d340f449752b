//! Collects what is wrong with a form, one message for each field.

use super::{ApiError, ApiResult};
use std::collections::BTreeMap;
use url::Url;

#[derive(Default)]
pub(crate) struct Problems(pub BTreeMap<String, String>);

impl Problems {
    pub(crate) fn into_result(self) -> ApiResult<()> {
        if self.0.is_empty() { Ok(()) } else { Err(ApiError::form(self.0)) }
    }

    pub(crate) fn check(&mut self, field: &str, holds: bool, otherwise: &str) {
        if !holds {
            self.0.entry(field.to_owned()).or_insert_with(|| otherwise.to_owned());
        }
    }

    pub(crate) fn text(&mut self, field: &str, text: &str, limit: usize) {
        self.check(field, !text.contains('\0'), "This has a NUL character, which cannot be stored.");
        self.check(field, text.chars().count() <= limit, &format!("Use at most {limit} characters."));
    }

    pub(crate) fn required(&mut self, field: &str, text: &str, limit: usize) {
        self.check(field, !text.trim().is_empty(), "This is required.");
        self.text(field, text, limit);
    }

    /// Empty, or the address of an uploaded picture.
    pub(crate) fn picture(&mut self, field: &str, address: &str) {
        let is_id = |id: &str| id.len() <= 64 && id.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let is_ours = address.is_empty() || address.strip_prefix("/media/").is_some_and(is_id);
        self.check(field, is_ours, "Upload the picture. It cannot be loaded from another site.");
    }

    pub(crate) fn link(&mut self, field: &str, text: &str) {
        self.text(field, text, 2000);
        self.check(
            field,
            text.is_empty() || is_web_address(text),
            "Enter a full address that starts with http:// or https://.",
        );
    }
}

fn is_web_address(text: &str) -> bool {
    let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
        && !text.contains(char::is_whitespace)
        && Url::parse(text).is_ok()
}
