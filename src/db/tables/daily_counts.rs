use sea_orm::entity::prelude::*;

/// One day's views of a page or, with a `link`, clicks on one of its paid links.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "daily_counts")]
pub struct Model {
    /// In the site's time zone, as in 2026-12-31.
    #[sea_orm(primary_key, auto_increment = false)]
    pub day: String,
    #[sea_orm(primary_key, auto_increment = false)]
    pub page: String,
    #[sea_orm(primary_key, auto_increment = false)]
    pub link: String,
    /// The link's words. Several products may share one address.
    #[sea_orm(primary_key, auto_increment = false)]
    pub words: String,
    pub total: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
