//! What a save does that its author may not mean. None of it is an error.

use crate::{
    clock,
    db::tables::blog_posts::Model,
    http::{ApiError, ApiResult},
    live::Snapshot,
    posts::{Post, store},
};
use axum::http::StatusCode;
use sea_orm::DatabaseTransaction;
use serde::Serialize;
use std::collections::BTreeMap;
use utoipa::ToSchema;

/// A sentence for each field, by its name.
pub(super) type Notes = BTreeMap<&'static str, String>;

#[derive(Serialize, ToSchema)]
pub(crate) struct SavedPost {
    #[serde(flatten)]
    pub(super) post: Post,
    /// What the save did that may be unexpected, by field. Absent if there is nothing.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schema(required = false, value_type = BTreeMap<String, String>)]
    pub(super) notes: Notes,
}

pub(super) async fn of_saving(
    transaction: &DatabaseTransaction,
    now: &Snapshot,
    old: Option<&Model>,
    new: &Model,
) -> ApiResult<Notes> {
    let mut notes = Notes::new();
    if old.is_none_or(|old| old.slug != new.slug)
        && let Some(title) = store::once_named(transaction, new).await?
    {
        notes.insert(
            "slug",
            format!(
                "This is an old address of \"{title}\". While this post is public, old links to that one lead here."
            ),
        );
    }
    let time = clock::now();
    let was_public = old.is_some_and(|old| old.published && old.publish_at <= Some(time));
    if was_public && new.published && new.publish_at > Some(time) {
        notes.insert("publishAt", "A time to come takes this public post off the site until then.".into());
    }
    for (field, text) in [("title", &new.title), ("summary", &new.summary), ("metaDescription", &new.meta_description)]
    {
        if new.published && ["{{price:", "{{dose:", "{{site.", "[@"].iter().any(|start| text.contains(start)) {
            notes.insert(
                field,
                "Placeholders and citations work only in a post's text. Here readers see them as typed.".into(),
            );
        }
    }
    // Other text in double braces may be meant as it is.
    let is_ours =
        |text: &&String| ["price", "dose", "site.", "[@"].iter().any(|word| text.to_lowercase().contains(word));
    if let Some(unknown) =
        now.content.facts.in_markdown(&new.content).unknown.iter().find(is_ours).filter(|_| new.published)
    {
        notes.insert("content", format!("{unknown} refers to nothing, so readers see it as it is typed."));
    }
    Ok(notes)
}

pub(super) fn ask(notes: &Notes) -> ApiResult<()> {
    if notes.is_empty() {
        return Ok(());
    }
    let message = notes.values().cloned().collect::<Vec<_>>().join(" ");
    let refusal = ApiError::new(StatusCode::PRECONDITION_REQUIRED, format!("Nothing was saved. {message}"));
    Err(notes.iter().fold(refusal, |refusal, (field, note)| refusal.with(*field, note)))
}
