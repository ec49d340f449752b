//! The queue of messages. One stays in it until the mail server has taken it.
//!
//! An instance claims a message by moving its due time on, and keeps doing so while it sends. If the instance
//! dies, the message falls due again.

use super::{begin, confirmation, new_token};
use crate::{
    clock::{self, Duration, Time},
    db::{
        self, changes,
        tables::{
            blog_posts, mailings,
            outbox::{Column, Entity, Model, State},
            site_state,
        },
    },
    mail::Failure,
    posts,
};
use sea_orm::{DatabaseTransaction, ExprTrait, QueryOrder, QuerySelect, QueryTrait, UpdateMany, prelude::*};

/// The batch of the messages that belong to no mailing.
pub(super) const CONFIRMATIONS: &str = "confirmations";
pub(super) const CLAIM_TIME: Duration = Duration::from_secs(30);
const FIRST_WAIT: Duration = Duration::from_mins(1);
const LONGEST_WAIT: Duration = Duration::from_hours(4);
/// Their waits add up to three days.
const MAX_TRIES: i32 = 26;

/// Each of `links` is an address and the token for its message.
pub(super) async fn add(
    transaction: &DatabaseTransaction,
    batch: &str,
    in_bulk: bool,
    links: Vec<(String, String)>,
) -> Result<(), DbErr> {
    let due_at = clock::now();
    let message = |(email, token)| Model {
        id: new_token(),
        batch: batch.into(),
        email,
        token,
        state: State::Waiting,
        in_bulk,
        due_at,
        tries: 0,
        problem: String::new(),
    };
    db::insert_all::<Entity>(transaction, links.into_iter().map(message)).await
}

pub(super) enum Turn {
    Of(Model),
    /// A message is due, but the pace holds it until then.
    At(Time),
    Nobody,
}

pub(super) async fn whose_turn(db: &impl ConnectionTrait) -> Result<Turn, DbErr> {
    let now = clock::now();
    let due = Entity::find().filter(Column::State.eq(State::Waiting)).filter(Column::DueAt.lte(now));
    let Some(message) = due.order_by_asc(Column::InBulk).order_by_asc(Column::DueAt).one(db).await? else {
        return Ok(Turn::Nobody);
    };
    Ok(changes::state(db).await?.next_mail_at.filter(|time| *time > now).map_or(Turn::Of(message), Turn::At))
}

/// Takes the message whose turn it is, and holds the next one back for `gap`.
pub(super) async fn claim(db: &DatabaseConnection, gap: Duration) -> Result<Option<Model>, DbErr> {
    let transaction = begin(db).await?;
    let Turn::Of(message) = whose_turn(&transaction).await? else { return Ok(None) };
    hold(&transaction, &message).await?;
    site_state::Entity::update_many()
        .col_expr(site_state::Column::NextMailAt, Expr::value(clock::now() + gap))
        .exec(&transaction)
        .await?;
    transaction.commit().await?;
    Ok(Some(message))
}

pub(super) async fn hold(db: &impl ConnectionTrait, message: &Model) -> Result<(), DbErr> {
    postpone(message, CLAIM_TIME).exec(db).await.map(drop)
}

fn postpone(message: &Model, by: Duration) -> UpdateMany<Entity> {
    Entity::update_many().filter(Column::Id.eq(&message.id)).col_expr(Column::DueAt, Expr::value(clock::now() + by))
}

pub(super) async fn record(
    db: &DatabaseConnection,
    message: &Model,
    outcome: &Result<(), Failure>,
) -> Result<(), DbErr> {
    let failed = |wait, reason: &str| {
        postpone(message, wait)
            .col_expr(Column::Tries, Expr::value(message.tries + 1))
            .col_expr(Column::Problem, Expr::value(reason))
    };
    let refused = |reason: &str| failed(Duration::ZERO, reason).col_expr(Column::State, Expr::value(State::Refused));
    let change = match outcome {
        Ok(()) => return mark_sent(db, message).await,
        Err(Failure::Server(_)) => postpone(message, Duration::ZERO),
        Err(Failure::ForNow(reason)) if message.tries + 1 < MAX_TRIES => {
            failed(std::cmp::min(FIRST_WAIT * (1 << message.tries), LONGEST_WAIT), reason)
        }
        Err(Failure::ForNow(reason)) => refused(&format!("Given up after three days. {reason}")),
        Err(Failure::ForGood(reason) | Failure::NoMailbox(reason)) => refused(reason),
    };
    change.exec(db).await.map(drop)
}

/// Only the total is kept, not who was sent what.
async fn mark_sent(db: &DatabaseConnection, message: &Model) -> Result<(), DbErr> {
    let transaction = begin(db).await?;
    Entity::delete_by_id(&message.id).exec(&transaction).await?;
    mailings::Entity::update_many()
        .col_expr(mailings::Column::Sent, Expr::col(mailings::Column::Sent).add(1))
        .filter(mailings::Column::Id.eq(&message.batch))
        .exec(&transaction)
        .await?;
    if message.batch == CONFIRMATIONS {
        confirmation::start_its_week(&transaction, message).await?;
    }
    transaction.commit().await
}

/// Whether this is a mailing whose post has been taken off the site.
pub(super) async fn is_withdrawn(db: &DatabaseConnection, batch: &str) -> Result<bool, DbErr> {
    let public = posts::store::public().select_only().column(blog_posts::Column::Id).filter(
        Expr::col((blog_posts::Entity, blog_posts::Column::Id)).equals((mailings::Entity, mailings::Column::PostId)),
    );
    let mailing = mailings::Entity::find_by_id(batch).select_only().column(mailings::Column::Id);
    Ok(mailing.filter(Expr::exists(public.into_query()).not()).count(db).await? > 0)
}

/// Stops a batch's waiting messages, or sets its stopped or refused ones waiting again.
pub(super) async fn turn_over(db: &DatabaseConnection, batch: &str, from: State) -> Result<(), DbErr> {
    let to = if from == State::Waiting { State::Stopped } else { State::Waiting };
    let mut change = Entity::update_many().col_expr(Column::State, Expr::value(to));
    if from == State::Refused {
        change = change.col_expr(Column::Tries, Expr::value(0)).col_expr(Column::Problem, Expr::value(""));
    }
    let transaction = begin(db).await?;
    change.filter(Column::Batch.eq(batch)).filter(Column::State.eq(from)).exec(&transaction).await?;
    transaction.commit().await
}
