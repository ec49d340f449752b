//! `/api/blog-posts`

use crate::{
    app::{App, AppState},
    db::tables::blog_posts::Column,
    http::{Address, ApiError, ApiResult, ErrorBody, Limit},
    live::Snapshot,
    pages::Tag,
    posts::{Post, store},
};
use axum::{
    body::Body,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use sea_orm::prelude::*;
use serde::{Serializer, ser::SerializeSeq};
use sha2::{Digest, Sha256};
use std::{
    io::{self, BufWriter, Read, Seek, SeekFrom},
    sync::{Arc, Mutex, PoisonError},
};
use tempfile::SpooledTempFile;

const IN_MEMORY: usize = 1024 * 1024;
const BATCH: usize = 50;
const CHUNK_BYTES: u64 = 64 * 1024;

/// The answer of `list` for one edition. A large one is in a file, so that memory grows with neither the blog nor its
/// readers. A small one needs no room on the disk.
#[derive(Default)]
pub(crate) struct KeptList(tokio::sync::Mutex<Option<Arc<List>>>);

struct List {
    edition: u64,
    file: Mutex<SpooledTempFile>,
    tag: Tag,
}

/// Every public post, newest first.
#[utoipa::path(get, path = "/api/blog-posts", operation_id = "listPublicPosts", tag = "posts",
    responses((status = 200, body = Vec<Post>), (status = 304, description = "As the ETag says"), (status = "default", body = ErrorBody)))]
pub(crate) async fn list(app: AppState, address: Address, asked: HeaderMap) -> ApiResult<Response> {
    app.limits.admit(Limit::PostList, address).await?;
    let list = current_list(&app).await?;
    let mut headers = HeaderMap::new();
    list.tag.put_in(&mut headers);
    let lasting = [(header::CACHE_CONTROL, "no-cache")];
    if list.tag.is_known_to(&asked) {
        return Ok((StatusCode::NOT_MODIFIED, headers, lasting).into_response());
    }
    let chunks = stream::try_unfold((list, 0), async |(list, offset)| {
        let source = list.clone();
        let chunk = tokio::task::spawn_blocking(move || chunk_at(&source.file, offset)).await??;
        io::Result::Ok((!chunk.is_empty()).then_some((chunk, (list, offset + CHUNK_BYTES))))
    });
    Ok((headers, lasting, [(header::CONTENT_TYPE, "application/json")], Body::from_stream(chunks)).into_response())
}

async fn current_list(app: &Arc<App>) -> ApiResult<Arc<List>> {
    let mut kept = app.post_list.0.lock().await;
    let (site, now) = (app.clone(), app.live.now());
    if let Some(list) = kept.as_ref().filter(|list| list.edition == now.edition) {
        return Ok(list.clone());
    }
    let list = app.pools.articles.run_async(async move || write_list(&site, &now).await).await?;
    let list = list.map_err(|cause| match cause.downcast::<DbErr>() {
        Ok(cause) => cause.into(),
        Err(cause) => ApiError::no_room(cause),
    })?;
    Ok(kept.insert(Arc::new(list)).clone())
}

async fn write_list(app: &App, now: &Snapshot) -> anyhow::Result<List> {
    let file = tempfile::spooled_tempfile_in(IN_MEMORY, &app.settings.storage.data_dir.path);
    let mut json = serde_json::Serializer::new(BufWriter::new(file));
    let mut posts = json.serialize_seq(None)?;
    let ids: Vec<_> = now.library.cards.iter().filter_map(|card| card.post_id).collect();
    for ids in ids.chunks(BATCH) {
        let mut rows = store::public().filter(Column::Id.is_in(ids.to_vec())).all(&app.db.site).await?;
        rows.sort_by_key(|row| ids.iter().position(|id| *id == row.id));
        rows.into_iter().try_for_each(|row| posts.serialize_element(&Post::from(row)))?;
    }
    posts.end()?;
    let mut file = json.into_inner().into_inner()?;
    let (length, file, mut hash) = (file.stream_position()?, Mutex::new(file), Sha256::new());
    for offset in (0..length).step_by(CHUNK_BYTES as usize) {
        hash.update(chunk_at(&file, offset)?);
    }
    Ok(List { edition: now.edition, file, tag: Tag::of_hash(&hash.finalize()) })
}

fn chunk_at(file: &Mutex<SpooledTempFile>, offset: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut chunk) =
        (file.lock().unwrap_or_else(PoisonError::into_inner), Vec::with_capacity(CHUNK_BYTES as usize));
    file.seek(SeekFrom::Start(offset))?;
    (&mut *file).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
    Ok(chunk)
}
