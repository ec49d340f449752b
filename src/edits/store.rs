//! Queries on edits.

use super::{Edit, Edits, item::Item};
use crate::{
    clock,
    db::tables::content_edits::{Column, Entity, Model},
};
use sea_orm::{DatabaseTransaction, IntoActiveModel, NotSet, QueryOrder, QuerySelect, QueryTrait, Select, prelude::*};

const VERSIONS_KEPT: u64 = 200;

pub(crate) async fn current(db: &impl ConnectionTrait) -> Result<Edits, DbErr> {
    let newest = Entity::find().select_only().expr(Column::Id.max()).group_by(Column::Item).into_query();
    let rows = Entity::find().filter(Column::Id.in_subquery(newest)).all(db).await?;
    Ok(rows.into_iter().map(|row| (row.item, parse(&row.edit))).collect())
}

/// A damaged row counts as no edit. The item's earlier versions are still there.
pub(super) fn parse(edit: &str) -> Edit {
    serde_json::from_str(edit)
        .inspect_err(|_| tracing::error!("a stored edit is damaged, and is not in use"))
        .unwrap_or_default()
}

/// Newest first.
pub(super) fn history(item: &Item) -> Select<Entity> {
    Entity::find().filter(Column::Item.eq(item.to_string())).order_by_desc(Column::Id)
}

pub(super) async fn add(
    transaction: &DatabaseTransaction,
    item: &Item,
    edit: &Edit,
    note: String,
) -> Result<(), DbErr> {
    let edit = serde_json::json!(edit).to_string();
    let mut row = Model { id: 0, item: item.to_string(), saved_at: clock::now(), note, edit }.into_active_model();
    row.id = NotSet;
    Entity::insert(row).exec_without_returning(transaction).await?;
    let recent = history(item).select_only().column(Column::Id).limit(VERSIONS_KEPT).into_query();
    let older =
        Entity::delete_many().filter(Column::Item.eq(item.to_string())).filter(Column::Id.not_in_subquery(recent));
    older.exec(transaction).await.map(drop)
}
