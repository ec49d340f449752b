use crate::clock::Time;
use sea_orm::entity::prelude::*;

/// One save in the content editor. An item's newest row is in force, and the others are its history.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "content_edits")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i32,
    /// Its kind and id, as in `supplement/nac`.
    pub item: String,
    pub saved_at: Time,
    /// What this save did, in words.
    pub note: String,
    /// JSON, in the shape of `edits::Edit`.
    pub edit: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
