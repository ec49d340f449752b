//! The admin's large files, which go to disk as they arrive.

use super::{ApiError, ApiResult};
use crate::scratch;
use axum::{
    extract::{DefaultBodyLimit, FromRequest, Multipart, Request, multipart::MultipartError},
    http::StatusCode,
};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};
use tokio::{io::AsyncWriteExt, time::timeout};

const MAX_BYTES: usize = 2 * 1024 * 1024 * 1024 - 1;
const MAX_FILES: usize = 20_000;
const SILENCE: Duration = Duration::from_secs(60);

pub(crate) struct Uploads {
    /// Each file's name as it was sent, and where it is.
    pub files: Vec<(String, PathBuf)>,
    /// Dropping it deletes them.
    _folder: scratch::Folder,
}

impl Uploads {
    /// Reads a form of files into a new folder under `parent`.
    pub(crate) async fn receive(mut request: Request, parent: &Path) -> ApiResult<Self> {
        DefaultBodyLimit::max(MAX_BYTES).apply(&mut request);
        let not_a_form =
            |_| ApiError::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "Send the files as multipart/form-data.");
        let mut form = Multipart::from_request(request, &()).await.map_err(not_a_form)?;
        let folder = scratch::Folder::new(parent).map_err(ApiError::no_room)?;
        let mut files = Vec::new();
        while let Some(mut part) = arriving(form.next_field()).await? {
            if files.len() == MAX_FILES {
                return Err(ApiError::new(
                    StatusCode::PAYLOAD_TOO_LARGE,
                    "That is over 20,000 files. Put them in a zip.",
                ));
            }
            let path = folder.path().join(files.len().to_string());
            let mut file = tokio::fs::File::create(&path).await.map_err(ApiError::no_room)?;
            files.push((part.file_name().unwrap_or("file").to_owned(), path));
            while let Some(chunk) = arriving(part.chunk()).await? {
                file.write_all(&chunk).await.map_err(ApiError::no_room)?;
            }
            file.flush().await.map_err(ApiError::no_room)?;
        }
        Ok(Self { files, _folder: folder })
    }
}

async fn arriving<T>(next: impl Future<Output = Result<T, MultipartError>>) -> ApiResult<T> {
    let silent = |_| ApiError::new(StatusCode::REQUEST_TIMEOUT, "The upload stopped, so nothing was changed.");
    timeout(SILENCE, next).await.map_err(silent)?.map_err(|error| match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => ApiError::new(
            error.status(),
            "That is over 2 GB. Send an import in parts, or restore a backup with `gutguide restore`.",
        ),
        _ => ApiError::new(StatusCode::BAD_REQUEST, "The upload was cut off, so nothing was changed."),
    })
}
