//! The calls under `/api/test-reports`.

use super::{
    LIFETIME,
    report::{self, Report, Stored, Subject},
    room, store,
    visitor::Visitor,
    work_for,
};
use crate::{
    app::AppState,
    clock,
    db::tables::reports::Model,
    http::{Address, ApiError, ApiResult, ErrorBody, JsonBody, Limit, PathParam},
    secret,
};
use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use gutguide_labs::{Correction, TestType};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AnalyzeRequest {
    /// The report's text, up to 1 MB. It may be empty when corrections add every result.
    test_data: String,
    #[schema(value_type = TestType)]
    test_type: String,
    /// A name for the report.
    file_name: Option<String>,
    #[serde(default)]
    corrections: Vec<Correction>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CorrectRequest {
    /// Replaces the report's whole list of corrections.
    corrections: Vec<Correction>,
    /// The list that the caller started from. If the report has another by now, the answer is 409.
    based_on: Option<Vec<Correction>>,
    /// A new name for the report.
    file_name: Option<String>,
}

/// A new report.
#[derive(Serialize, ToSchema)]
struct Analyzed {
    #[serde(flatten)]
    report: Report,
    /// False when the site or this address has no room to keep it. Otherwise left out.
    kept: Option<bool>,
}

/// An `Analyzed` that was not kept, made from the bytes that would have been.
#[derive(Serialize)]
struct Unkept<'a> {
    kept: bool,
    #[serde(flatten)]
    report: BTreeMap<&'a str, &'a RawValue>,
}

/// The reports that this browser's cookie opens, newest first.
#[utoipa::path(get, path = "/api/test-reports", operation_id = "listReports", tag = "reports", responses(
    (status = 200, body = Vec<Report>),
    (status = "default", body = ErrorBody),
))]
pub(crate) async fn list(app: AppState, address: Address, visitor: Option<Visitor>) -> ApiResult<Response> {
    let Some(visitor) = visitor else { return Ok(json(to_json(&[(); 0])?)) };
    app.limits.admit(Limit::Listing, address).await?;
    let rows = store::list(&app.db.reports, &visitor.lookup_id()).await?;
    let list = work_for(&app, address, 0, move |_| {
        let as_stored = |row| serde_json::from_slice(&open(&visitor, row)?).map_err(|_| unreadable());
        to_json(&rows.iter().map(as_stored).collect::<ApiResult<Vec<Box<RawValue>>>>()?)
    });
    Ok(json(list.await??))
}

/// Analyzes a lab report and keeps it, encrypted, for 24 hours. Sets the cookie that opens it.
#[utoipa::path(post, path = "/api/test-reports/analyze", operation_id = "analyzeReport", tag = "reports",
    request_body = AnalyzeRequest, responses(
    (status = 200, body = Analyzed),
    (status = "default", body = ErrorBody),
))]
pub(crate) async fn analyze(
    app: AppState,
    address: Address,
    returning: Option<Visitor>,
    JsonBody(request): JsonBody<AnalyzeRequest>,
) -> ApiResult<Response> {
    app.limits.admit(Limit::Analysis, address).await?;
    report::check_size(&request.test_data)?;
    let test_type = report::parse_type(&request.test_type)?;
    let file_name = report::parse_name(request.file_name.as_deref(), test_type)?;
    if request.test_data.trim().is_empty() && request.corrections.is_empty() {
        return Err(ApiError::field("testData", "The text is empty. Paste your lab results first."));
    }
    let is_new = returning.is_none();
    let visitor = returning.unwrap_or_else(Visitor::new);
    let cookie = visitor.set_cookie(app.settings.is_https());

    let (plain, row) = work_for(&app, address, request.test_data.len(), move |labs| {
        let (id, created_at) = (secret::token::<15>(), clock::now());
        let expires_at = created_at + LIFETIME;
        let extracted_text = gutguide_labs::mask(&request.test_data);
        let subject =
            Subject { id: id.clone(), file_name, test_type, uploaded_at: created_at, expires_at, extracted_text };
        let report = subject.analyze(labs, request.corrections)?;
        // The same bytes are sealed and sent.
        let plain = to_json(&report)?;
        let sealed = visitor.seal(&id, &plain);
        let row = Model { id, owner: visitor.lookup_id(), created_at, expires_at, bytes: sealed.len() as i32, sealed };
        ApiResult::Ok((plain, row))
    })
    .await??;

    let Some(room) = room::claim(&app, address, plain.len(), row.sealed.len()).await else {
        let report: BTreeMap<&str, &RawValue> = serde_json::from_slice(&plain).map_err(ApiError::internal)?;
        return Ok(json(to_json(&Unkept { kept: false, report })?));
    };
    if is_new {
        store::insert(&app.db.reports, row).await?;
    } else if !store::insert_within_limit(&app.db.reports, row).await? {
        let message = format!("You can keep at most {} reports. Delete one, then try again.", store::MAX_PER_VISITOR);
        return Err(ApiError::new(StatusCode::CONFLICT, message));
    }
    room.used();
    Ok(([(header::SET_COOKIE, cookie)], json(plain)).into_response())
}

/// Analyzes a report again with corrections. It is still erased at the same time.
#[utoipa::path(put, path = "/api/test-reports/{id}", operation_id = "correctReport", tag = "reports",
    params(("id" = String, Path)), request_body = CorrectRequest, responses(
    (status = 200, body = Report),
    (status = "default", body = ErrorBody),
))]
pub(crate) async fn correct(
    app: AppState,
    address: Address,
    visitor: Option<Visitor>,
    PathParam(id): PathParam<String>,
    JsonBody(request): JsonBody<CorrectRequest>,
) -> ApiResult<Response> {
    app.limits.admit(Limit::Analysis, address).await?;
    let visitor = visitor.ok_or_else(no_such_report)?;
    let owner = visitor.lookup_id();
    let row = store::find(&app.db.reports, &owner, &id).await?.ok_or_else(no_such_report)?;
    let expected = request.based_on.is_some().then(|| row.sealed.clone());
    let sealed_before = row.sealed.len();
    let (visitor, plain_before, Stored { mut subject, corrections }) = work_for(&app, address, 0, move |_| {
        let plain = open(&visitor, &row)?;
        ApiResult::Ok((visitor, plain.len(), serde_json::from_slice(&plain).map_err(|_| unreadable())?))
    })
    .await??;
    if request.based_on.is_some_and(|based_on| based_on != corrections) {
        return Err(changed_elsewhere());
    }
    if let Some(name) = request.file_name {
        subject.file_name = report::parse_name(Some(&name), subject.test_type)?;
    }
    let (plain, sealed) = work_for(&app, address, subject.extracted_text.len(), move |labs| {
        let report = subject.analyze(labs, request.corrections)?;
        let plain = to_json(&report)?;
        let sealed = visitor.seal(&report.subject.id, &plain);
        ApiResult::Ok((plain, sealed))
    })
    .await??;
    let room = room::claim(
        &app,
        address,
        plain.len().saturating_sub(plain_before),
        sealed.len().saturating_sub(sealed_before),
    );
    let no_room = || ApiError::unavailable("There is no room to keep this change right now. Please try again later.");
    let room = room.await.ok_or_else(no_room)?;
    if !store::replace(&app.db.reports, &owner, &id, sealed, expected).await? {
        return Err(store::find(&app.db.reports, &owner, &id)
            .await?
            .map_or_else(no_such_report, |_| changed_elsewhere()));
    }
    room.used();
    Ok(json(plain))
}

/// Deletes a report.
#[utoipa::path(delete, path = "/api/test-reports/{id}", operation_id = "deleteReport", tag = "reports",
    params(("id" = String, Path)), responses(
    (status = 204, description = "Deleted"),
    (status = "default", body = ErrorBody),
))]
pub(crate) async fn delete(
    app: AppState,
    visitor: Option<Visitor>,
    PathParam(id): PathParam<String>,
) -> ApiResult<StatusCode> {
    let owner = visitor.ok_or_else(no_such_report)?.lookup_id();
    if store::delete(&app.db.reports, &owner, &id).await? { Ok(StatusCode::NO_CONTENT) } else { Err(no_such_report()) }
}

fn open(visitor: &Visitor, row: &Model) -> ApiResult<Vec<u8>> {
    visitor.open(&row.id, &row.sealed).ok_or_else(unreadable)
}

/// The same answer for someone else's report, so that ids cannot be probed.
fn no_such_report() -> ApiError {
    ApiError::not_found("That report is not here. It may have been deleted, or erased after 24 hours.")
}

fn changed_elsewhere() -> ApiError {
    let message = "This report was changed in another tab, so this change was not saved. Look it over, then try again.";
    ApiError::new(StatusCode::CONFLICT, message)
}

fn unreadable() -> ApiError {
    ApiError::internal("a stored report is damaged")
}

fn to_json(value: &impl Serialize) -> ApiResult<Vec<u8>> {
    serde_json::to_vec(value).map_err(ApiError::internal)
}

fn json(body: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body).into_response()
}
