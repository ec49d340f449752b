use sea_orm::entity::prelude::*;

/// What an import made, so that it is not made twice.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "imports")]
pub struct Model {
    /// A hash of what names it in the old blog.
    #[sea_orm(primary_key, auto_increment = false)]
    pub origin: String,
    pub post_id: Option<i32>,
    /// Without a post, the id of a page.
    pub page: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
