//! Queries on posts. Writes take the transaction of `changes::begin`, so they run one at a time.

use super::post::{Post, PostSummary};
use crate::{
    clock::{self, Duration},
    content::Content,
    db::tables::{
        blog_posts::{Column, Entity, Model},
        post_redirects as redirects, post_revisions as revisions,
    },
    http::{ApiError, ApiResult},
};
use axum::http::StatusCode;
use sea_orm::{
    DatabaseTransaction, IntoActiveModel, NotSet, QueryOrder, QuerySelect, QueryTrait, Select,
    prelude::*,
    sea_query::{OnConflict, SelectStatement},
};
use std::{collections::HashMap, sync::Arc};

pub(crate) const TRASH_TIME: Duration = clock::days(30);
const REVISIONS_KEPT: u64 = 200;

pub(crate) fn existing() -> Select<Entity> {
    Entity::find().filter(Column::DeletedAt.is_null())
}

pub(crate) fn public() -> Select<Entity> {
    existing().filter(Column::Published.eq(true)).filter(Column::PublishAt.lte(clock::now()))
}

pub(crate) fn in_trash() -> Select<Entity> {
    Entity::find().filter(Column::DeletedAt.gt(clock::now() - TRASH_TIME))
}

/// Public and scheduled posts. Only those that are not as `known` has them are read.
pub(crate) async fn published(
    db: &DatabaseConnection,
    known: &[Arc<PostSummary>],
) -> Result<Vec<Arc<PostSummary>>, DbErr> {
    let published = || existing().filter(Column::Published.eq(true));
    // Coming back from the trash can change a slug, and is no new version.
    let known: HashMap<_, _> =
        known.iter().map(|post| ((post.id, post.updated_at, post.slug.as_str()), post)).collect();
    let versions = published().select_only().columns([Column::Id, Column::UpdatedAt, Column::Slug]);
    let (mut posts, mut changed) = (Vec::new(), Vec::new());
    for (id, updated_at, slug) in versions.into_tuple::<(i32, clock::Time, String)>().all(db).await? {
        match known.get(&(id, updated_at, &slug)) {
            Some(post) => posts.push(Arc::clone(post)),
            None => changed.push(id),
        }
    }
    for ids in changed.chunks(crate::db::ROWS_A_STATEMENT) {
        let read: Vec<PostSummary> =
            published().filter(Column::Id.is_in(ids.to_vec())).into_partial_model().all(db).await?;
        posts.extend(read.into_iter().map(Arc::new));
    }
    // A topic is spelled as its first post has it.
    posts.sort_by_key(|post| post.id);
    Ok(posts)
}

/// The Markdown of those of these posts that are public, by id.
pub(crate) async fn public_texts(db: &DatabaseConnection, ids: Vec<i32>) -> Result<Vec<(i32, String)>, DbErr> {
    public()
        .filter(Column::Id.is_in(ids))
        .select_only()
        .columns([Column::Id, Column::Content])
        .into_tuple()
        .all(db)
        .await
}

pub(crate) async fn find(db: &impl ConnectionTrait, id: i32) -> ApiResult<Model> {
    let gone = || {
        ApiError::not_found(
            "There is no such post. If it was deleted, it can be brought back from the dashboard for 30 days.",
        )
    };
    existing().filter(Column::Id.eq(id)).one(db).await?.ok_or_else(gone)
}

/// The public post that has this slug, or else the one that once had it.
pub(crate) async fn find_public(db: &DatabaseConnection, slug: &str) -> Result<Option<Post>, DbErr> {
    let mut row = public().filter(Column::Slug.eq(slug)).one(db).await?;
    if row.is_none() {
        row = public().filter(Column::Id.in_subquery(redirected_from(slug))).one(db).await?;
    }
    Ok(row.map(Post::from))
}

pub(crate) async fn insert(transaction: &DatabaseTransaction, content: &Content, row: Model) -> ApiResult<Model> {
    require_free_slug(transaction, content, &row).await?;
    let mut row = row.into_active_model().reset_all();
    row.id = NotSet;
    Ok(row.insert(transaction).await?)
}

pub(crate) async fn replace(
    transaction: &DatabaseTransaction,
    content: &Content,
    old: Model,
    new: Model,
) -> ApiResult<Model> {
    if new.slug != old.slug {
        require_free_slug(transaction, content, &new).await?;
        if old.published || old.publish_at.is_some_and(|time| time <= clock::now()) {
            let redirect = redirects::Model { slug: old.slug.clone(), post_id: old.id };
            let latest_wins =
                OnConflict::column(redirects::Column::Slug).update_column(redirects::Column::PostId).to_owned();
            redirects::Entity::insert(redirect.into_active_model())
                .on_conflict(latest_wins)
                .exec_without_returning(transaction)
                .await?;
        }
    }
    keep_revision(transaction, old).await?;
    Ok(new.into_active_model().reset_all().update(transaction).await?)
}

async fn keep_revision(transaction: &DatabaseTransaction, old: Model) -> Result<(), DbErr> {
    let (post_id, saved_at) = (old.id, old.updated_at);
    let post = serde_json::json!(Post::from(old)).to_string();
    let mut revision = revisions::Model { id: 0, post_id, saved_at, post }.into_active_model();
    revision.id = NotSet;
    revisions::Entity::insert(revision).exec_without_returning(transaction).await?;
    let recent = revisions_of(post_id).select_only().column(revisions::Column::Id).limit(REVISIONS_KEPT).into_query();
    let older = revisions::Entity::delete_many().filter(revisions::Column::PostId.eq(post_id));
    older.filter(revisions::Column::Id.not_in_subquery(recent)).exec(transaction).await.map(drop)
}

/// Newest first.
pub(crate) fn revisions_of(post_id: i32) -> Select<revisions::Entity> {
    revisions::Entity::find().filter(revisions::Column::PostId.eq(post_id)).order_by_desc(revisions::Column::Id)
}

pub(crate) async fn move_to_trash(transaction: &DatabaseTransaction, id: i32) -> ApiResult<Model> {
    let row = Model { deleted_at: Some(clock::now()), ..find(transaction, id).await? };
    Ok(row.into_active_model().reset_all().update(transaction).await?)
}

/// If another post has or had its slug meanwhile, it comes back under a numbered one. Returns its old slug too.
pub(crate) async fn bring_back(
    transaction: &DatabaseTransaction,
    content: &Content,
    id: i32,
) -> ApiResult<(Model, String)> {
    let found = in_trash().filter(Column::Id.eq(id)).one(transaction).await?;
    let mut row =
        Model { deleted_at: None, ..found.ok_or_else(|| ApiError::not_found("That post is not in the trash."))? };
    let slug = row.slug.clone();
    for number in 2.. {
        if slug_holder(transaction, content, &row).await?.is_none() && once_named(transaction, &row).await?.is_none() {
            break;
        }
        row.slug = format!("{slug}-{number}");
    }
    Ok((row.into_active_model().reset_all().update(transaction).await?, slug))
}

pub(super) async fn empty_trash(db: &DatabaseConnection) -> Result<(), DbErr> {
    Entity::delete_many().filter(Column::DeletedAt.lte(clock::now() - TRASH_TIME)).exec(db).await.map(drop)
}

/// The title of another post that this one's slug redirects to.
pub(crate) async fn once_named(transaction: &DatabaseTransaction, row: &Model) -> Result<Option<String>, DbErr> {
    let others = existing().filter(Column::Id.in_subquery(redirected_from(&row.slug))).filter(Column::Id.ne(row.id));
    others.select_only().column(Column::Title).into_tuple().one(transaction).await
}

fn redirected_from(slug: &str) -> SelectStatement {
    redirects::Entity::find_by_id(slug).select_only().column(redirects::Column::PostId).into_query()
}

/// The title of a post whose text holds these words.
pub(crate) async fn mentioning(transaction: &DatabaseTransaction, words: &str) -> Result<Option<String>, DbErr> {
    existing()
        .filter(Column::Content.contains(words))
        .select_only()
        .column(Column::Title)
        .into_tuple()
        .one(transaction)
        .await
}

async fn slug_holder(
    transaction: &DatabaseTransaction,
    content: &Content,
    row: &Model,
) -> Result<Option<&'static str>, DbErr> {
    if content.has_slug(&row.slug) {
        return Ok(Some("A built-in article"));
    }
    let others = existing().filter(Column::Slug.eq(&row.slug)).filter(Column::Id.ne(row.id));
    Ok((others.count(transaction).await? > 0).then_some("Another post"))
}

async fn require_free_slug(transaction: &DatabaseTransaction, content: &Content, row: &Model) -> ApiResult<()> {
    match slug_holder(transaction, content, row).await? {
        Some(holder) => {
            Err(ApiError::new(StatusCode::CONFLICT, format!("{holder} already has this slug. Choose a different one."))
                .at("slug"))
        }
        None => Ok(()),
    }
}
