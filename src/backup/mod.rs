//! Everything that the operator stored, as one zip that either database can restore. It never holds
//! visitors' reports, the admin password or sessions. `docs/backup.md` gives the format.

mod restore;
mod write;

pub(crate) use {restore::restore, write::write};

use crate::{
    admin::Admin,
    app::AppState,
    http::{self, ApiError, ApiResult, ErrorBody},
};
use axum::{body::Body, response::Response};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, io::Seek};
use tokio_util::io::ReaderStream;

const MANIFEST: &str = "manifest.json";
const FORMAT: &str = "gutguide-backup";
/// Every earlier version must keep restoring.
const VERSION: u32 = 2;
/// The tables that version 1 lacks, each with the version that brought it.
const LATER_TABLES: [(&str, u32); 1] = [("content_edits", 2)];

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: String,
    version: u32,
    settings: serde_json::Value,
    /// How many rows each table's file has.
    rows: BTreeMap<String, u64>,
    /// The paths of the content overrides.
    content: Vec<String>,
}

/// Runs `$step` with `$table` naming each backed-up table's entity in turn, parents first.
macro_rules! for_each_table {
    ($table:ident => $step:expr) => {
        for_each_table!($table => $step; blog_posts, post_revisions, post_redirects, images, subscribers, content_edits)
    };
    ($table:ident => $step:expr; $($module:ident),*) => {$({
        type $table = crate::db::tables::$module::Entity;
        $step;
    })*};
}
use for_each_table;

pub(crate) fn is_backup(file: std::fs::File) -> bool {
    zip::ZipArchive::new(file).is_ok_and(|mut archive| restore::read_manifest(&mut archive).is_ok())
}

#[utoipa::path(get, path = "/api/ui/admin/backup", tag = "internal", security(("admin" = [])),
    responses((status = 200, content_type = "application/zip"), (status = "default", body = ErrorBody)))]
pub(crate) async fn download(app: AppState, _: Admin) -> ApiResult<Response> {
    let (source, runtime) = (app.clone(), tokio::runtime::Handle::current());
    let to_disk = move || {
        let storage = &source.settings.storage;
        let mut file = tempfile::tempfile_in(&storage.data_dir.path)?;
        runtime.block_on(write(&source.db.site, &storage.data_dir.overrides(), &mut file))?;
        file.rewind()?;
        anyhow::Ok(file)
    };
    let file = app.gates.files.run(to_disk).await?.map_err(|cause| {
        tracing::error!("cannot make a backup: {cause:#}");
        ApiError::unavailable("The backup could not be made. The server's disk may be full, or its database away.")
    })?;
    let body = Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file)));
    Ok(http::attachment("gutguide-backup.zip", "application/zip", body))
}
