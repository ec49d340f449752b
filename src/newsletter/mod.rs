//! Newsletter sign-ups. The site only keeps the list; a mailing service sends the mail.

pub(crate) mod admin;

use crate::{
    app::AppState,
    clock,
    db::tables::subscribers::{Column, Entity, Model},
    http::{Address, ApiError, ApiResult, ErrorBody, JsonBody, Limit},
    secret,
};
use axum::http::StatusCode;
use email_address::{EmailAddress, Options};
use sea_orm::{IntoActiveModel, QuerySelect, QueryTrait, prelude::*, sea_query::OnConflict};
use serde::Deserialize;
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
pub(crate) struct SignUp {
    email: String,
    /// A guide's title.
    #[serde(default)]
    topic: String,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Leave {
    token: String,
}

/// The answer is the same for a known and a new address, so the list cannot be probed.
#[utoipa::path(post, path = "/api/ui/newsletter", tag = "internal", request_body = SignUp,
    responses((status = 204, description = "On the list"), (status = "default", body = ErrorBody)))]
pub(crate) async fn subscribe(
    app: AppState,
    address: Address,
    JsonBody(SignUp { email, topic }): JsonBody<SignUp>,
) -> ApiResult<StatusCode> {
    app.limits.admit(Limit::SignUp, address).await?;
    let email = parse_email(&email)
        .ok_or_else(|| ApiError::field("email", "Enter an email address, such as name@example.com."))?;
    if !topic.is_empty() && !app.live.now().content.guides.iter().any(|guide| guide.title == topic) {
        return Err(ApiError::field("topic", "Choose one of the listed topics."));
    }
    let row = Model { token: secret::encode(&secret::random::<18>()), email, topic, consented_at: clock::now() };
    let keep_first = OnConflict::columns([Column::Email, Column::Topic]).do_nothing().to_owned();
    Entity::insert(row.into_active_model()).on_conflict(keep_first).exec_without_returning(&app.db.site).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Deletes the token's address, under every topic. Doing so twice is no error.
#[utoipa::path(post, path = "/api/ui/newsletter/unsubscribe", tag = "internal", request_body = Leave,
    responses((status = 204, description = "Not on the list"), (status = "default", body = ErrorBody)))]
pub(crate) async fn unsubscribe(app: AppState, JsonBody(Leave { token }): JsonBody<Leave>) -> ApiResult<StatusCode> {
    if secret::decode::<18>(&token).is_none() {
        return Err(ApiError::field(
            "token",
            "This link is incomplete. Copy the whole link from the email and try again.",
        ));
    }
    let address = Entity::find_by_id(token).select_only().column(Column::Email).into_query();
    Entity::delete_many().filter(Column::Email.in_subquery(address)).exec(&app.db.site).await?;
    Ok(StatusCode::NO_CONTENT)
}

fn parse_email(text: &str) -> Option<String> {
    let email = text.trim().to_lowercase();
    let plain = Options::default().with_required_tld().without_display_text().without_domain_literal();
    let usable = !email.contains(|c: char| c.is_control() || c.is_whitespace() || c == '"');
    (usable && EmailAddress::parse_with_options(&email, plain).is_ok()).then_some(email)
}
