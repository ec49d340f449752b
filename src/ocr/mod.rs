//! The models that visitors' browsers read photos with. The server only keeps them and hands them out.

mod fetch;
pub(crate) mod routes;

use crate::settings::{Models, Storage, Switch};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

const DETECTOR: &str = "det.onnx";
const RECOGNIZER: &str = "rec.onnx";
const CHARACTERS: &str = "characters.txt";
const FILES: [&str; 3] = [DETECTOR, RECOGNIZER, CHARACTERS];

const HOW_TO_ADD: &str = "photos and scans cannot be read until you run `gutguide fetch-models`";

static FETCHING: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub(crate) struct FetchOptions {
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    models: Models,
}

/// The line for `gutguide check`.
pub(crate) fn describe(models: &Models, storage: &Storage) -> String {
    let folder = models.folder(storage);
    match missing(&folder).as_slice() {
        [] => format!("Photo models: installed in {}", folder.display()),
        names => format!("Photo models: {} lacks {}; {HOW_TO_ADD}", folder.display(), names.join(", ")),
    }
}

/// Downloads on a thread of its own, which holds up neither the start nor the stop.
pub(crate) fn fetch_in_background(models: &Models, storage: &Storage) {
    let (folder, hub) = (models.folder(storage), models.model_hub.clone());
    if missing(&folder).is_empty() {
        return;
    }
    if models.fetch_models == Switch::Off {
        tracing::info!(folder = %folder.display(), "the photo models are missing: {HOW_TO_ADD}");
        return;
    }
    tracing::info!(folder = %folder.display(), "downloading the photo models (31 MB) in the background");
    FETCHING.store(true, Ordering::Relaxed);
    std::thread::spawn(move || {
        match fetch::install(&hub, &folder, &ProgressBar::hidden()) {
            Ok(()) => tracing::info!("the photo models are installed, and their hashes match"),
            Err(cause) => tracing::warn!(cause = format!("{cause:#}"), "the download failed: {HOW_TO_ADD}"),
        }
        FETCHING.store(false, Ordering::Relaxed);
    });
}

/// `gutguide fetch-models`
pub(crate) fn fetch_now(FetchOptions { storage, models }: &FetchOptions) -> anyhow::Result<()> {
    let folder = models.folder(storage);
    if !missing(&folder).is_empty() {
        if models.ocr_models.is_none() {
            storage.data_dir.prepare()?;
        }
        let style = ProgressStyle::with_template("{msg:14} {wide_bar} {decimal_bytes} of {decimal_total_bytes}")?;
        let bar = ProgressBar::no_length().with_style(style);
        let outcome = fetch::install(&models.model_hub, &folder, &bar);
        bar.finish_and_clear();
        outcome?;
    }
    println!("{}", describe(models, storage));
    Ok(())
}

fn metadata(folder: &Path, name: &str) -> Option<std::fs::Metadata> {
    folder.join(name).metadata().ok().filter(|file| file.is_file() && file.len() > 0)
}

fn missing(folder: &Path) -> Vec<&'static str> {
    FILES.into_iter().filter(|name| metadata(folder, name).is_none()).collect()
}
