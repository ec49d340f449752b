//! All posts as Markdown files with front matter, and the pictures that they show.

use crate::{
    admin::Admin,
    app::{App, AppState},
    db::tables::{
        blog_posts::{Column, Model},
        images,
    },
    http::{self, ApiError, ApiResult, ErrorBody},
    posts::{split_tags, store},
};
use axum::{body::Body, response::Response};
use regex::Regex;
use sea_orm::prelude::*;
use serde::Serialize;
use std::{
    collections::BTreeSet,
    io::{Seek, Write},
};
use tempfile::SpooledData;
use tokio_util::io::ReaderStream;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

const BATCH: u64 = 50;
/// Up to this size, an export works on a full disk.
const IN_MEMORY: usize = 64 * 1024 * 1024;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrontMatter<'a> {
    title: &'a str,
    slug: &'a str,
    summary: &'a str,
    authors: &'a str,
    tags: Vec<&'a str>,
    meta_description: &'a str,
    content_type: &'a str,
    link: &'a str,
    cover_picture: &'a str,
    cover_alt: &'a str,
    published: bool,
    publish_at: Option<String>,
    created_at: String,
}

#[utoipa::path(get, path = "/api/ui/admin/export", operation_id = "exportPosts", tag = "internal", security(("admin" = [])),
    responses((status = 200, content_type = "application/zip"), (status = "default", body = ErrorBody)))]
pub(crate) async fn export(app: AppState, _: Admin) -> ApiResult<Response> {
    let site = app.clone();
    let archive = app.pools.files.run_async(async move || pack(&site).await).await?.map_err(|cause| {
        tracing::error!("cannot export: {cause:#}");
        ApiError::unavailable("The export could not be made. The server's disk may be full, or its database away.")
    })?;
    Ok(http::attachment("posts.zip", "application/zip", archive))
}

async fn pack(app: &App) -> anyhow::Result<Body> {
    let shown = Regex::new(r"/media/([\w-]+)")?;
    let (mut archive, mut pictures) = (
        ZipWriter::new(tempfile::spooled_tempfile_in(IN_MEMORY, &app.settings.storage.data_dir.path)),
        BTreeSet::new(),
    );
    let mut cursor = store::existing().cursor_by(Column::Id);
    loop {
        let rows = cursor.first(BATCH).all(&app.db.site).await?;
        let Some(last) = rows.last() else { break };
        cursor.after(last.id);
        for row in &rows {
            let text = as_file(row)?;
            pictures.extend(shown.captures_iter(&text).map(|found| found[1].to_owned()));
            archive.start_file(format!("{}.md", row.slug), SimpleFileOptions::default())?;
            archive.write_all(text.as_bytes())?;
        }
    }
    for id in pictures {
        if let Some(picture) = images::Entity::find_by_id(&id).one(&app.db.site).await? {
            let extension = if picture.content_type == "image/png" { "png" } else { "jpg" };
            let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            archive.start_file(format!("media/{id}.{extension}"), stored)?;
            archive.write_all(&picture.bytes)?;
        }
    }
    let mut file = archive.finish()?;
    file.rewind()?;
    Ok(match file.into_inner() {
        SpooledData::InMemory(bytes) => bytes.into_inner().into(),
        SpooledData::OnDisk(file) => Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file))),
    })
}

fn as_file(row: &Model) -> Result<String, serde_norway::Error> {
    let fields = FrontMatter {
        title: &row.title,
        slug: &row.slug,
        summary: &row.summary,
        authors: &row.authors,
        tags: split_tags(&row.tags).collect(),
        meta_description: &row.meta_description,
        content_type: &row.content_type,
        link: &row.link,
        cover_picture: &row.cover,
        cover_alt: &row.cover_alt,
        published: row.published,
        publish_at: row.publish_at.map(|time| time.to_rfc3339()),
        created_at: row.created_at.to_rfc3339(),
    };
    Ok(format!("---\n{}---\n{}", serde_norway::to_string(&fields)?, row.content))
}
