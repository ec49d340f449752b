use crate::clock::Time;
use sea_orm::entity::prelude::*;

/// A post. It is public when published, not deleted, and its time has come.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel, serde::Serialize, serde::Deserialize)]
#[sea_orm(table_name = "blog_posts")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i32,
    pub title: String,
    pub slug: String,
    pub summary: String,
    pub authors: String,
    pub tags: String,
    pub meta_description: String,
    pub content_type: String,
    pub link: String,
    pub published: bool,
    /// When it went, or will go, public. Always set once it has been published.
    pub publish_at: Option<Time>,
    pub created_at: Time,
    pub updated_at: Time,
    pub deleted_at: Option<Time>,
    pub content: String,
    #[serde(default)]
    pub cover: String,
    #[serde(default)]
    pub cover_alt: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
