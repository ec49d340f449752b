//! Bearer tokens: random, stored hashed, and good for a limited time.

use crate::{
    app::App,
    clock::{self, Duration},
    db::tables::admin_sessions::{Column, Entity, Model},
    http::{ApiError, ApiResult},
    secret,
};
use axum::{
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
};
use sea_orm::{Condition, DatabaseTransaction, IntoActiveModel, prelude::*};
use sha2::{Digest, Sha256};
use std::sync::Arc;

const IDLE_LIMIT: Duration = Duration::from_hours(8);
const ABSOLUTE_LIMIT: Duration = clock::days(7);

/// A handler that takes this runs only for the logged-in administrator.
pub(crate) struct Admin {
    token_hash: String,
}

impl FromRequestParts<Arc<App>> for Admin {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ApiResult<Self> {
        let refusal = || ApiError::new(StatusCode::UNAUTHORIZED, "Please log in. Your session may have ended.");
        let header = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let bearer =
            header.and_then(|value| value.split_once(' ')).filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let token_hash = hash(bearer.ok_or_else(refusal)?.1);
        let session = Entity::find_by_id(&token_hash).filter(current()).one(&app.db.site).await?.ok_or_else(refusal)?;
        let now = clock::now();
        if now - session.used_at > Duration::from_mins(1) {
            // On a full disk this fails, and the admin must still be able to read and export.
            let touch = Entity::update_many()
                .col_expr(Column::UsedAt, Expr::value(now))
                .filter(Column::TokenHash.eq(&token_hash));
            touch.exec(&app.db.site).await.ok();
        }
        Ok(Self { token_hash })
    }
}

impl Admin {
    pub(super) async fn log_out(self, db: &DatabaseConnection) -> Result<(), DbErr> {
        Entity::delete_by_id(self.token_hash).exec(db).await.map(drop)
    }

    pub(super) async fn end_other_sessions(&self, transaction: &DatabaseTransaction) -> Result<(), DbErr> {
        Entity::delete_many().filter(Column::TokenHash.ne(&self.token_hash)).exec(transaction).await.map(drop)
    }
}

/// Returns a new token.
pub(super) async fn start(transaction: DatabaseTransaction) -> Result<String, DbErr> {
    let (token, now) = (secret::token::<32>(), clock::now());
    Entity::delete_many().filter(current().not()).exec(&transaction).await?;
    let session = Model { token_hash: hash(&token), created_at: now, used_at: now };
    Entity::insert(session.into_active_model()).exec_without_returning(&transaction).await?;
    transaction.commit().await?;
    Ok(token)
}

fn current() -> Condition {
    let now = clock::now();
    Condition::all().add(Column::UsedAt.gt(now - IDLE_LIMIT)).add(Column::CreatedAt.gt(now - ABSOLUTE_LIMIT))
}

fn hash(token: &str) -> String {
    secret::encode(&Sha256::digest(token))
}
