use crate::clock::Time;
use sea_orm::entity::prelude::*;

/// The admin's authenticator. With no row, the password alone logs in.
#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "second_factor")]
pub struct Model {
    /// In base 32.
    #[sea_orm(primary_key, auto_increment = false)]
    pub secret: String,
    /// The half minute of the last code that was accepted.
    pub last_step: i64,
    /// Of the unused recovery codes, separated by spaces.
    pub recovery_hashes: String,
    /// Since the last right one.
    pub wrong_codes: i32,
    pub last_wrong_at: Time,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
