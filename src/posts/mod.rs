//! The operator's posts. No save loses words: a stale one is refused, the version it replaces is
//! kept, and a deleted post waits in the trash.

mod post;
pub(crate) mod store;

pub(crate) use post::{ContentType, MAX_CONTENT_BYTES, Post, PostInput, PostSummary, is_storable, split_tags};

use crate::clock::{self, Duration};
use sea_orm::DatabaseConnection;

pub(crate) async fn empty_trash_forever(db: DatabaseConnection) {
    loop {
        let next = clock::now() + Duration::from_hours(1);
        if let Err(cause) = store::empty_trash(&db).await {
            tracing::error!(%cause, "cannot empty the trash");
        }
        clock::sleep_until(next).await;
    }
}
