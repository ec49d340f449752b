use crate::clock::Time;
use sea_orm::entity::prelude::*;

/// One address's interest in one topic; the empty topic is the newsletter as a whole.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "subscribers")]
pub struct Model {
    /// What the unsubscribe link carries.
    #[sea_orm(primary_key, auto_increment = false)]
    pub token: String,
    pub email: String,
    pub topic: String,
    pub consented_at: Time,
    #[serde(default)]
    pub state: State,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    EnumIter,
    DeriveActiveEnum,
    serde::Serialize,
    serde::Deserialize,
    utoipa::ToSchema,
)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[schema(as = SubscriberState)]
pub enum State {
    /// Signed up while the site could send no mail.
    #[default]
    Unasked,
    /// Was unasked, until the operator asked.
    Asked,
    /// Signed up, and is erased unless it is confirmed.
    Pending,
    /// By its link.
    Confirmed,
    /// On the operator's word.
    Accepted,
}

impl State {
    pub const GETS_MAIL: [Self; 2] = [Self::Confirmed, Self::Accepted];
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
