//! Turning the second factor on and off.

use super::{
    Admin,
    proof::{not_the_current_password, prove},
    second_factor,
};
use crate::{
    app::{App, AppState},
    clock,
    db::tables::second_factor::{Column, Entity, Model},
    http::{Address, ApiError, ApiResult, ErrorBody, JsonBody},
};
use axum::{Json, http::StatusCode};
use qrcode::{QrCode, render::svg};
use sea_orm::{DatabaseTransaction, IntoActiveModel, prelude::*};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(crate) struct SecondFactor {
    is_on: bool,
    recovery_codes_left: usize,
}

/// Nothing of it is stored until a code shows that the app has it.
#[derive(Serialize, ToSchema)]
pub(crate) struct ProposedFactor {
    secret: String,
    svg: String,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Credentials {
    password: String,
    /// From the factor that is on, if one is.
    code: String,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct NewFactor {
    password: String,
    /// From the factor that is on, if one is.
    code: String,
    secret: String,
    new_code: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct RecoveryCodes {
    codes: Vec<String>,
}

#[utoipa::path(get, path = "/api/ui/admin/second-factor", operation_id = "readSecondFactor", tag = "internal", security(("admin" = [])),
    responses((status = 200, body = SecondFactor), (status = "default", body = ErrorBody)))]
pub(crate) async fn status(app: AppState, _: Admin) -> ApiResult<Json<SecondFactor>> {
    let factor = Entity::find().one(&app.db.site).await?;
    let left = factor.as_ref().map_or(0, |factor| factor.recovery_hashes.split_whitespace().count());
    Ok(Json(SecondFactor { is_on: factor.is_some(), recovery_codes_left: left }))
}

#[utoipa::path(post, path = "/api/ui/admin/second-factor/proposal", tag = "internal", security(("admin" = [])),
    responses((status = 200, body = ProposedFactor), (status = "default", body = ErrorBody)))]
pub(crate) async fn propose(app: AppState, _: Admin) -> ApiResult<Json<ProposedFactor>> {
    let secret = second_factor::new_secret();
    let url =
        second_factor::authenticator(&secret, &app.site().name).and_then(|authenticator| authenticator.to_url().ok());
    let url = url.ok_or_else(|| ApiError::internal("cannot make an authenticator's address"))?;
    let svg = QrCode::new(url).map_err(ApiError::internal)?.render::<svg::Color>().build();
    Ok(Json(ProposedFactor { secret, svg }))
}

/// Turns the factor on, or moves it to another app, and ends every other session.
#[utoipa::path(put, path = "/api/ui/admin/second-factor", tag = "internal", security(("admin" = [])), request_body = NewFactor,
    responses((status = 200, body = RecoveryCodes), (status = "default", body = ErrorBody)))]
pub(crate) async fn turn_on(
    app: AppState,
    admin: Admin,
    address: Address,
    JsonBody(new): JsonBody<NewFactor>,
) -> ApiResult<Json<RecoveryCodes>> {
    let NewFactor { password, code, secret, new_code } = new;
    let wrong = || {
        ApiError::field(
            "new_code",
            "That is not the app's code for this key. Check that your phone's clock is set automatically.",
        )
    };
    let last_step = second_factor::step_of(&secret, &new_code).ok_or_else(wrong)?;
    let transaction = proven(&app, address, Credentials { password, code }).await?;
    let (codes, recovery_hashes) = second_factor::new_recovery_codes();
    second_factor::turn_off(&transaction).await?;
    let factor = Model { secret, last_step, recovery_hashes, wrong_codes: 0, last_wrong_at: clock::now() };
    Entity::insert(factor.into_active_model()).exec_without_returning(&transaction).await?;
    admin.end_other_sessions(&transaction).await?;
    transaction.commit().await?;
    Ok(Json(RecoveryCodes { codes }))
}

#[utoipa::path(post, path = "/api/ui/admin/second-factor/off", tag = "internal", security(("admin" = [])), request_body = Credentials,
    responses((status = 204, description = "Off"), (status = "default", body = ErrorBody)))]
pub(crate) async fn turn_off(
    app: AppState,
    _: Admin,
    address: Address,
    JsonBody(current): JsonBody<Credentials>,
) -> ApiResult<StatusCode> {
    let transaction = proven(&app, address, current).await?;
    second_factor::turn_off(&transaction).await?;
    transaction.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The earlier ones stop working.
#[utoipa::path(post, path = "/api/ui/admin/second-factor/recovery-codes", tag = "internal", security(("admin" = [])), request_body = Credentials,
    responses((status = 200, body = RecoveryCodes), (status = "default", body = ErrorBody)))]
pub(crate) async fn renew_recovery_codes(
    app: AppState,
    _: Admin,
    address: Address,
    JsonBody(current): JsonBody<Credentials>,
) -> ApiResult<Json<RecoveryCodes>> {
    let transaction = proven(&app, address, current).await?;
    let (codes, hashes) = second_factor::new_recovery_codes();
    if Entity::update_many()
        .col_expr(Column::RecoveryHashes, Expr::value(hashes))
        .exec(&transaction)
        .await?
        .rows_affected
        == 0
    {
        return Err(ApiError::new(StatusCode::CONFLICT, "Two-step login is off, so it has no recovery codes."));
    }
    transaction.commit().await?;
    Ok(Json(RecoveryCodes { codes }))
}

async fn proven(app: &App, address: Address, current: Credentials) -> ApiResult<DatabaseTransaction> {
    prove(app, address, current.password, &current.code, not_the_current_password("password")).await
}
