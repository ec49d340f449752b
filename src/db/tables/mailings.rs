use crate::clock::Time;
use sea_orm::entity::prelude::*;

/// A post as it was mailed.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "mailings")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: String,
    pub post_id: i32,
    /// Empty for everyone.
    pub topic: String,
    pub subject: String,
    pub html: String,
    pub text: String,
    pub created_at: Time,
    pub recipients: i64,
    pub sent: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
