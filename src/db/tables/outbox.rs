use crate::clock::Time;
use sea_orm::entity::prelude::*;

/// A message that the mail server has not taken.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "outbox")]
pub struct Model {
    /// Also the start of its Message-ID, so that a second copy can be told for one.
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: String,
    /// A mailing's id, or `confirmations`.
    pub batch: String,
    pub email: String,
    /// For its link: to unsubscribe, or to confirm.
    pub token: String,
    pub state: State,
    /// These give way to a message that someone is waiting for.
    pub in_bulk: bool,
    /// Not to be sent before this. An instance that is sending it keeps moving it on.
    pub due_at: Time,
    pub tries: i32,
    /// Why the last try failed.
    pub problem: String,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, DeriveActiveEnum, serde::Deserialize, utoipa::ToSchema)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[schema(as = MessageState)]
pub enum State {
    Waiting,
    Stopped,
    Refused,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
