//! Asking an address whether it wants the newsletter.

use super::{address, begin, list, new_token, outbox};
use crate::{
    clock::{self, Duration},
    db::{
        self,
        tables::{
            self,
            confirmations::{Column, Entity, Model},
            former_subscribers as former,
            subscribers::{self, State},
        },
    },
};
use sea_orm::{DatabaseTransaction, ExprTrait, QueryOrder, QuerySelect, QueryTrait, prelude::*};

const GOOD_FOR: Duration = clock::days(7);
/// Between two unanswered requests to one address.
const QUIET_TIME: Duration = Duration::from_hours(1);
/// To one inbox, in `GOOD_FOR`.
const MAX_UNANSWERED: u64 = 3;

fn current() -> Select<Entity> {
    Entity::find().filter(Column::AskedAt.gt(clock::now() - GOOD_FOR))
}

/// Asks after a sign-up, unless that would pester the inbox. Any link that the address has then serves for this too.
pub(super) async fn ask(transaction: &DatabaseTransaction, email: &str) -> Result<(), DbErr> {
    let unanswered = || current().filter(Column::Inbox.eq(address::inbox(email))).filter(Column::Answered.eq(false));
    let recent = unanswered().filter(Column::Email.eq(email)).filter(Column::AskedAt.gt(clock::now() - QUIET_TIME));
    if recent.count(transaction).await? > 0 {
        return Ok(());
    }
    // One that never arrived has pestered nobody, and the new one takes its place.
    let never_arrived = || unsent().filter(tables::outbox::Column::Email.eq(email));
    let tokens = never_arrived().select_only().column(tables::outbox::Column::Token).into_query();
    // Tagged spellings are counted apart, so that a stranger's cannot shut out the plain one.
    let is_tagged = Column::Email.contains("+").eq(email.contains('+'));
    if unanswered().filter(is_tagged).filter(Column::Token.not_in_subquery(tokens.clone())).count(transaction).await?
        >= MAX_UNANSWERED
    {
        return Ok(());
    }
    Entity::delete_many().filter(Column::Token.in_subquery(tokens)).exec(transaction).await?;
    take_back(transaction, never_arrived()).await?;
    keep_pending(transaction, email).await?;
    queue(transaction, vec![email.to_owned()], false).await
}

/// For a week from now.
async fn keep_pending(transaction: &DatabaseTransaction, email: &str) -> Result<(), DbErr> {
    subscribers::Entity::update_many()
        .col_expr(subscribers::Column::ConsentedAt, Expr::value(clock::now()))
        .filter(subscribers::Column::Email.eq(email))
        .filter(subscribers::Column::State.eq(State::Pending))
        .exec(transaction)
        .await
        .map(drop)
}

/// Once a request has been sent, however long it waited.
pub(super) async fn start_its_week(
    transaction: &DatabaseTransaction,
    request: &tables::outbox::Model,
) -> Result<(), DbErr> {
    let sent = Entity::update_many().col_expr(Column::AskedAt, Expr::value(clock::now()));
    sent.filter(Column::Token.eq(&request.token)).exec(transaction).await?;
    keep_pending(transaction, &request.email).await
}

/// Asks every address that signed up while there was no mail.
pub(super) async fn ask_the_unasked(transaction: &DatabaseTransaction) -> Result<(), DbErr> {
    let unasked = || subscribers::Column::State.eq(State::Unasked);
    let emails =
        subscribers::Entity::find().select_only().column(subscribers::Column::Email).distinct().filter(unasked());
    queue(transaction, emails.into_tuple().all(transaction).await?, true).await?;
    list::set_state(State::Asked).filter(unasked()).exec(transaction).await.map(drop)
}

async fn queue(transaction: &DatabaseTransaction, emails: Vec<String>, in_bulk: bool) -> Result<(), DbErr> {
    let links: Vec<_> = emails.into_iter().map(|email| (email, new_token())).collect();
    let asked_at = clock::now();
    let request = |(email, token): (String, String)| Model {
        token,
        inbox: address::inbox(&email),
        email,
        asked_at,
        answered: false,
    };
    db::insert_all::<Entity>(transaction, links.clone().into_iter().map(request)).await?;
    outbox::add(transaction, outbox::CONFIRMATIONS, in_bulk, links).await
}

/// The sign-ups of a link's address. None if the link has expired or is not ours.
pub(super) async fn sign_ups(db: &impl ConnectionTrait, token: &str) -> Result<Vec<subscribers::Model>, DbErr> {
    let email = current().filter(Column::Token.eq(token)).select_only().column(Column::Email).into_query();
    let rows = subscribers::Entity::find().filter(subscribers::Column::Email.in_subquery(email));
    rows.order_by_asc(subscribers::Column::Topic).all(db).await
}

pub(super) async fn confirm(transaction: &DatabaseTransaction, email: &str) -> Result<(), DbErr> {
    list::set_state(State::Confirmed)
        .col_expr(subscribers::Column::ConsentedAt, Expr::value(clock::now()))
        .filter(subscribers::Column::Email.eq(email))
        .filter(subscribers::Column::State.ne(State::Confirmed))
        .exec(transaction)
        .await?;
    Entity::update_many()
        .col_expr(Column::Answered, Expr::value(true))
        .filter(Column::Email.eq(email))
        .exec(transaction)
        .await?;
    take_back(transaction, unsent().filter(tables::outbox::Column::Email.eq(email))).await
}

pub(super) fn unsent() -> Select<tables::outbox::Entity> {
    tables::outbox::Entity::find().filter(tables::outbox::Column::Batch.eq(outbox::CONFIRMATIONS))
}

/// Takes requests out of the outbox. A stored address that was thus never asked is the operator's to decide on again.
pub(super) async fn take_back(
    transaction: &DatabaseTransaction,
    requests: Select<tables::outbox::Entity>,
) -> Result<(), DbErr> {
    use tables::outbox::{Column, Entity};
    let emails = requests.clone().filter(Column::InBulk.eq(true)).select_only().column(Column::Email).into_query();
    let never_asked = list::set_state(State::Unasked).filter(subscribers::Column::State.eq(State::Asked));
    never_asked.filter(subscribers::Column::Email.in_subquery(emails)).exec(transaction).await?;
    let ids = requests.select_only().column(Column::Id).into_query();
    Entity::delete_many().filter(Column::Id.in_subquery(ids)).exec(transaction).await.map(drop)
}

/// Erases the sign-ups that nobody confirmed, and every trace of their addresses.
pub(super) async fn erase_expired(db: &DatabaseConnection) -> Result<(), DbErr> {
    let (transaction, limit) = (begin(db).await?, clock::now() - GOOD_FOR);
    subscribers::Entity::delete_many()
        .filter(subscribers::Column::State.eq(State::Pending))
        .filter(subscribers::Column::ConsentedAt.lte(limit))
        .exec(&transaction)
        .await?;
    let expired = Entity::find().filter(Column::AskedAt.lte(limit)).select_only().column(Column::Token).into_query();
    take_back(&transaction, unsent().filter(tables::outbox::Column::Token.in_subquery(expired))).await?;
    Entity::delete_many().filter(Column::AskedAt.lte(limit)).exec(&transaction).await?;
    let same_address =
        Expr::col((subscribers::Entity, subscribers::Column::Email)).equals((former::Entity, former::Column::Email));
    let listed = Expr::exists(subscribers::Entity::find().filter(same_address).into_query());
    list::forget_addresses()
        .filter(former::Column::Email.is_not_null())
        .filter(listed.not())
        .exec(&transaction)
        .await?;
    transaction.commit().await
}
