//! Changes to what the operator stores, and the one row that tells every instance of them.

use super::{begin_exclusive, tables::site_state};
use sea_orm::{DatabaseTransaction, ExprTrait, prelude::*};

pub(crate) async fn state(db: &impl ConnectionTrait) -> Result<site_state::Model, DbErr> {
    site_state::Entity::find().one(db).await?.ok_or_else(|| DbErr::RecordNotFound("site_state is empty".into()))
}

/// Changes run one at a time, across instances.
pub(crate) async fn begin(db: &DatabaseConnection) -> Result<DatabaseTransaction, DbErr> {
    begin_exclusive(db, "site").await
}

/// Commits a change and tells every instance of it.
pub(crate) async fn announce(transaction: DatabaseTransaction) -> Result<(), DbErr> {
    let generation = site_state::Column::Generation;
    site_state::Entity::update_many().col_expr(generation, Expr::col(generation).add(1)).exec(&transaction).await?;
    transaction.commit().await
}
