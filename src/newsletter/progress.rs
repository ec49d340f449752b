//! The admin's view of the outbox.

use super::outbox::{self, CONFIRMATIONS};
use crate::{
    admin::Admin,
    app::AppState,
    clock::Time,
    db::{
        self,
        tables::{
            mailings,
            outbox::{Column, Entity, State},
        },
    },
    http::{ApiError, ApiResult, ErrorBody, JsonBody, PathParam},
};
use axum::{Json, http::StatusCode};
use sea_orm::{QueryOrder, QuerySelect, prelude::*};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(crate) struct MailStatus {
    /// Absent while mail is off.
    setup: Option<MailSetup>,
    /// Why no message is getting through.
    problem: Option<String>,
    confirmations: Unsent,
    /// Newest first.
    mailings: Vec<Mailing>,
}

#[derive(Serialize, ToSchema)]
struct MailSetup {
    server: String,
    from: String,
    seconds_a_message: f64,
}

#[derive(Serialize, ToSchema)]
struct Mailing {
    subject: String,
    topic: String,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    recipients: i64,
    sent: i64,
    unsent: Unsent,
}

#[derive(Default, Serialize, ToSchema)]
struct Unsent {
    batch: String,
    waiting: i64,
    /// Waiting too, after a try that failed.
    put_off: i64,
    stopped: i64,
    refused: i64,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct FailedMessage {
    email: String,
    problem: String,
    /// Absent if there will be no more tries.
    #[schema(value_type = Option<String>, format = DateTime)]
    next_try: Option<Time>,
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct TurnOver {
    /// Waiting messages are stopped. Stopped or refused ones wait again.
    from: State,
}

#[utoipa::path(get, path = "/api/ui/admin/mail", operation_id = "readMailStatus", tag = "internal", security(("admin" = [])),
    responses((status = 200, body = MailStatus), (status = "default", body = ErrorBody)))]
pub(crate) async fn status(app: AppState, _: Admin) -> ApiResult<Json<MailStatus>> {
    // At one moment, so that the figures add up.
    let moment = db::begin_reading(&app.db.site).await?;
    let totals = Entity::find().select_only().columns([Column::Batch, Column::State, Column::Tries]);
    let totals = totals
        .column_as(Column::Id.count(), "total")
        .group_by(Column::Batch)
        .group_by(Column::State)
        .group_by(Column::Tries);
    let totals: Vec<(String, State, i32, i64)> = totals.into_tuple().all(&moment).await?;
    let unsent = |batch: String| {
        let mut unsent = Unsent::default();
        for (_, state, tries, total) in totals.iter().filter(|(of, ..)| *of == batch) {
            *match (state, tries) {
                (State::Waiting, 0) => &mut unsent.waiting,
                (State::Waiting, _) => &mut unsent.put_off,
                (State::Stopped, _) => &mut unsent.stopped,
                (State::Refused, _) => &mut unsent.refused,
            } += total;
        }
        Unsent { batch, ..unsent }
    };
    let mailings = {
        use mailings::Column::*;
        let columns = [Id, Subject, Topic, CreatedAt, Recipients, Sent];
        mailings::Entity::find()
            .select_only()
            .columns(columns)
            .order_by_desc(CreatedAt)
            .into_tuple()
            .all(&moment)
            .await?
    };
    let mailing = |(id, subject, topic, created_at, recipients, sent)| Mailing {
        subject,
        topic,
        created_at,
        recipients,
        sent,
        unsent: unsent(id),
    };
    Ok(Json(MailStatus {
        setup: app.mail.as_ref().map(|mail| MailSetup {
            server: mail.server(),
            from: mail.from.email.to_string(),
            seconds_a_message: mail.gap.as_secs_f64(),
        }),
        problem: app.sender.problem(),
        confirmations: unsent(CONFIRMATIONS.into()),
        mailings: mailings.into_iter().map(mailing).collect(),
    }))
}

#[utoipa::path(get, path = "/api/ui/admin/mail/{batch}", operation_id = "listFailedMessages", tag = "internal", security(("admin" = [])),
    params(("batch" = String, Path)), responses((status = 200, body = Vec<FailedMessage>), (status = "default", body = ErrorBody)))]
pub(crate) async fn failures(
    app: AppState,
    _: Admin,
    PathParam(batch): PathParam<String>,
) -> ApiResult<Json<Vec<FailedMessage>>> {
    let failed = Entity::find().filter(Column::Batch.eq(batch)).filter(Column::Tries.gt(0)).order_by_asc(Column::Email);
    let shown = failed.all(&app.db.site).await?.into_iter().map(|row| FailedMessage {
        next_try: (row.state == State::Waiting).then_some(row.due_at),
        email: row.email,
        problem: row.problem,
    });
    Ok(Json(shown.collect()))
}

#[utoipa::path(post, path = "/api/ui/admin/mail/{batch}", operation_id = "turnOverMessages", tag = "internal", security(("admin" = [])),
    params(("batch" = String, Path)), request_body = TurnOver, responses((status = 204, description = "Done"), (status = "default", body = ErrorBody)))]
pub(crate) async fn turn_over(
    app: AppState,
    _: Admin,
    PathParam(batch): PathParam<String>,
    JsonBody(change): JsonBody<TurnOver>,
) -> ApiResult<StatusCode> {
    if change.from != State::Waiting && outbox::is_withdrawn(&app.db.site, &batch).await? {
        return Err(ApiError::new(
            StatusCode::CONFLICT,
            "This post is no longer public, so no more of its mail can go.",
        ));
    }
    outbox::turn_over(&app.db.site, &batch, change.from).await?;
    app.sender.wake();
    Ok(StatusCode::NO_CONTENT)
}
