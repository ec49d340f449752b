use sea_orm::entity::prelude::*;

/// A picture that imported text shows, and that has yet to arrive.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "missing_pictures")]
pub struct Model {
    /// The id that it will have in `images`.
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: String,
    /// Its path in the old blog.
    pub name: String,
    /// The title of a post or page that shows it.
    pub used_in: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
