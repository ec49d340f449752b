use crate::clock::Time;
use sea_orm::entity::prelude::*;

/// A request that an address confirm its sign-ups.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "confirmations")]
pub struct Model {
    /// What the link carries.
    #[sea_orm(primary_key, auto_increment = false)]
    pub token: String,
    pub email: String,
    /// The same for every spelling that reaches one inbox.
    pub inbox: String,
    pub asked_at: Time,
    pub answered: bool,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
