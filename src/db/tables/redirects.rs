use sea_orm::entity::prelude::*;

/// An old address, and where it leads.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "redirects")]
pub struct Model {
    /// In the spelling of `redirects::source_of`.
    #[sea_orm(primary_key, auto_increment = false)]
    pub source: String,
    /// The post that it leads to while that is public, whatever its slug has become.
    pub post_id: Option<i32>,
    /// Without a post, the address that it leads to.
    pub target: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
