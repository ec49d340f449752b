use crate::clock::Time;
use sea_orm::entity::prelude::*;

/// The one row that holds what there is only one of.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "site_state")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: i32,
    /// Goes up with every change to what the public sees.
    pub generation: i64,
    /// The site settings that differ from the content file's, as a JSON object.
    pub settings: String,
    pub password_hash: Option<String>,
    /// No instance starts a message before this.
    pub next_mail_at: Option<Time>,
    /// The folder that the last restore unpacked its content overrides into.
    pub restored_content: String,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
