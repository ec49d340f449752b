//! Everything that the operator stored, as one zip that either database can restore. It never holds
//! visitors' reports, the admin's password, second factor or sessions, or the outbox.
//! `docs/backup.md` gives the format.

mod restore;
pub(crate) mod routes;
mod write;

pub(crate) use {
    restore::{Mode, restore},
    write::write,
};

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MANIFEST: &str = "manifest.json";
const FORMAT: &str = "gutguide-backup";
/// Looking at a new site is enough to give it rows here.
const COUNTS: &str = "daily_counts";
/// Every earlier version must keep restoring.
const VERSION: u32 = 4;
/// The tables that version 1 lacks, each with the version that brought it.
const LATER_TABLES: [(&str, u32); 8] = [
    ("content_edits", 2),
    ("redirects", 3),
    ("imports", 3),
    ("missing_pictures", 3),
    ("daily_counts", 3),
    ("former_subscribers", 4),
    ("confirmations", 4),
    ("mailings", 4),
];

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
        for_each_table!($table => $step; blog_posts, post_revisions, post_redirects, images, subscribers, content_edits,
            redirects, imports, missing_pictures, daily_counts, former_subscribers, confirmations, mailings)
    };
    ($table:ident => $step:expr; $($module:ident),*) => {$({
        type $table = crate::db::tables::$module::Entity;
        $step;
    })*};
}
use for_each_table;

/// Whether a backup holds anything. `None` if the file is no backup.
pub(crate) fn holds_data(file: std::fs::File) -> Option<bool> {
    let manifest = restore::read_manifest(&mut zip::ZipArchive::new(file).ok()?).ok()?;
    let has_rows = manifest.rows.iter().any(|(table, rows)| *rows > 0 && table != COUNTS);
    // Not the overrides, which are there whichever database is named.
    Some(has_rows || manifest.settings != serde_json::json!({}))
}
