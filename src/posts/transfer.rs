//! Export and import of all posts as Markdown files.

use super::{front_matter, post::MAX_CONTENT_BYTES, store};
use crate::{
    admin::Admin,
    app::AppState,
    clock,
    db::tables::blog_posts::Model,
    http::{self, ApiError, ApiResult, ErrorBody, QueryParams},
    live,
};
use axum::{Json, extract::Request, http::StatusCode, response::Response};
use serde::{Deserialize, Serialize};
use std::io::{Cursor, Read, Write};
use utoipa::{IntoParams, ToSchema};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const MAX_UPLOAD_BYTES: usize = 64 * 1024 * 1024;
const MAX_UNPACKED_BYTES: usize = 256 * 1024 * 1024;
const MAX_FILE_BYTES: usize = MAX_CONTENT_BYTES + 64 * 1024;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Upload {
    name: String,
}

#[derive(Default, Serialize, ToSchema)]
pub(crate) struct ImportReport {
    imported: usize,
    refused: Vec<RefusedFile>,
}

#[derive(Serialize, ToSchema)]
struct RefusedFile {
    file: String,
    reason: String,
}

/// A file's name, and its bytes or why they cannot be had.
type Entry = (String, Result<Vec<u8>, String>);

#[utoipa::path(get, path = "/api/ui/admin/export", operation_id = "exportPosts", tag = "internal", security(("admin" = [])),
    responses((status = 200, content_type = "application/zip"), (status = "default", body = ErrorBody)))]
pub(crate) async fn export(app: AppState, _: Admin) -> ApiResult<Response> {
    let rows = store::existing().all(&app.db.site).await?;
    let archive = app.gates.files.run(|| pack(rows)).await?.map_err(ApiError::internal)?;
    Ok(http::attachment("posts.zip", "application/zip", archive))
}

fn pack(rows: Vec<Model>) -> anyhow::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for row in rows {
        archive.start_file(format!("{}.md", row.slug), SimpleFileOptions::default())?;
        archive.write_all(front_matter::write(row)?.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Takes one Markdown file or a zip of them. It only adds: a file whose slug is taken is refused.
#[utoipa::path(post, path = "/api/ui/admin/import", tag = "internal", security(("admin" = [])), params(Upload),
    request_body(content_type = "application/octet-stream"), responses((status = 200, body = ImportReport), (status = "default", body = ErrorBody)))]
pub(crate) async fn import(
    app: AppState,
    _: Admin,
    QueryParams(upload): QueryParams<Upload>,
    request: Request,
) -> ApiResult<Json<ImportReport>> {
    let bytes = http::read_body(request, MAX_UPLOAD_BYTES, "That file is over 64 MB. Import it in parts.").await?;
    let (site, now) = (app.site(), app.live.now());
    let parse = move |name: &str, bytes: Vec<u8>| {
        let (input, created_at) = front_matter::read(name, &bytes, &site.zone())?;
        let row =
            input.into_row(None, &site.default_author, clock::now()).map_err(|error| error.message().to_owned())?;
        Ok(Model { created_at: created_at.unwrap_or(row.created_at), ..row })
    };
    let parse_all = move || {
        let entries = unpack(upload.name, bytes).into_iter();
        entries.map(|(name, bytes)| (bytes.and_then(|bytes| parse(&name, bytes)), name)).collect::<Vec<_>>()
    };
    let files = app.gates.files.run(parse_all).await?;

    let mut report = ImportReport::default();
    let transaction = live::begin(&app.db.site).await?;
    for (row, file) in files {
        let outcome = match row {
            Ok(row) if let Some(title) = store::once_named(&transaction, &row).await? => {
                Err(format!("Its slug is an old address of \"{title}\". Choose a different one."))
            }
            Ok(row) => match store::insert(&transaction, &now.content, row).await {
                Err(error) if error.status() != StatusCode::CONFLICT => return Err(error),
                outcome => outcome.map_err(|error| error.message().to_owned()),
            },
            Err(reason) => Err(reason),
        };
        match outcome {
            Ok(_) => report.imported += 1,
            Err(reason) => report.refused.push(RefusedFile { file, reason }),
        }
    }
    live::commit(&app, transaction).await?;
    Ok(Json(report))
}

fn unpack(name: String, bytes: Vec<u8>) -> Vec<Entry> {
    if !bytes.starts_with(b"PK") {
        return vec![(name, Ok(bytes))];
    }
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return vec![(name, Err("This zip file is damaged.".into()))];
    };
    let (mut entries, mut unpacked) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let Ok(file) = archive.by_index(index) else {
            entries.push((format!("{name}, file {}", index + 1), Err("It is damaged or has a password.".into())));
            continue;
        };
        let path = String::from_utf8_lossy(file.name_raw()).into_owned();
        if file.is_dir() || path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX") {
            continue;
        }
        let mut bytes = Vec::new();
        let outcome = match file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(size) if size <= MAX_FILE_BYTES => Ok(bytes),
            Ok(_) => Err("A post can be at most 1 MB.".into()),
            Err(_) => Err("It is damaged.".into()),
        };
        unpacked += outcome.as_ref().map_or(MAX_FILE_BYTES, Vec::len);
        if unpacked > MAX_UNPACKED_BYTES {
            return vec![(name, Err("It unpacks to more than 256 MB. Import it in parts.".into()))];
        }
        entries.push((path, outcome));
    }
    entries
}
