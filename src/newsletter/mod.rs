//! The newsletter: its list, and the mail that goes to it. `docs/newsletter.md` gives the rules.

mod address;
pub(crate) mod admin;
mod compose;
mod confirmation;
pub(crate) mod import;
pub(crate) mod list;
pub(crate) mod mailings;
mod outbox;
mod plain_text;
pub(crate) mod progress;
pub(crate) mod public;
mod sender;

pub(crate) use sender::{Sender, send_forever};

use crate::{
    app::App,
    clock::{self, Duration},
    db,
    http::{ApiError, ApiResult},
    mail::Mail,
    secret,
};
use axum::http::StatusCode;
use sea_orm::{DatabaseConnection, DatabaseTransaction, DbErr};
use std::sync::Arc;

const TOKEN_BYTES: usize = 18;

/// Changes to the list and the outbox run one at a time, across instances.
async fn begin(db: &DatabaseConnection) -> Result<DatabaseTransaction, DbErr> {
    db::begin_exclusive(db, "newsletter").await
}

fn new_token() -> String {
    secret::token::<TOKEN_BYTES>()
}

fn require_mail(app: &App) -> ApiResult<&Mail> {
    let off = || ApiError::new(StatusCode::CONFLICT, "Mail is off. Start the server with --smtp-url and --mail-from.");
    app.mail.as_ref().ok_or_else(off)
}

pub(crate) async fn erase_unconfirmed_forever(app: Arc<App>) {
    loop {
        let next = clock::now() + Duration::from_mins(10);
        if let Err(cause) = confirmation::erase_expired(&app.db.site).await {
            tracing::error!(%cause, "cannot erase unconfirmed sign-ups");
        }
        clock::sleep_until(next).await;
    }
}
