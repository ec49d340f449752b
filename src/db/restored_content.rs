//! Replaces the content overrides together with the database, whenever the process is killed.
//!
//! A restore unpacks them into a folder of its own, and its transaction records that folder's name. Whoever next opens
//! the database puts that folder in place, and deletes any other. All of it happens under the site's lock.

use super::{changes, tables::site_state};
use crate::{clock, data_dir::DataDir, secret};
use anyhow::Context;
use sea_orm::{DatabaseTransaction, prelude::*};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering},
};

const PREFIX: &str = ".restored-content-";

/// Returns the folder to unpack into. It takes effect if the transaction commits, once `settle` has run.
pub(crate) async fn stage(transaction: &DatabaseTransaction, data_dir: &DataDir) -> anyhow::Result<PathBuf> {
    let name = format!("{PREFIX}{}", secret::token::<9>());
    let folder = data_dir.path.join(&name);
    fs::create_dir(&folder)?;
    test_step();
    site_state::Entity::update_many()
        .col_expr(site_state::Column::RestoredContent, Expr::value(name))
        .exec(transaction)
        .await?;
    Ok(folder)
}

/// It must be on the disk before the transaction is.
pub(crate) fn write(path: &Path, text: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::create(path)?;
    file.write_all(text.as_bytes())?;
    test_step();
    file.sync_all()
}

fn staged(data_dir: &DataDir) -> io::Result<Vec<String>> {
    let names = fs::read_dir(&data_dir.path)?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    Ok(names.filter(|name| name.starts_with(PREFIX)).collect())
}

pub(crate) async fn settle(db: &DatabaseConnection, data_dir: &DataDir) -> anyhow::Result<()> {
    if staged(data_dir)?.is_empty() {
        return Ok(());
    }
    let transaction = changes::begin(db).await?;
    let committed = changes::state(&transaction).await?.restored_content;
    for name in staged(data_dir)? {
        let folder = data_dir.path.join(&name);
        if name == committed {
            put_in_place(&folder, data_dir)
                .context("a backup was restored, but its content overrides cannot be put in place")?;
        } else {
            fs::remove_dir_all(folder).ok();
        }
    }
    test_step();
    Ok(transaction.rollback().await?)
}

fn put_in_place(folder: &Path, data_dir: &DataDir) -> io::Result<()> {
    let overrides = data_dir.overrides();
    // It may hold files that no backup does, such as a git history.
    if overrides.exists() && fs::remove_dir(&overrides).is_err() {
        let aside = format!("content.replaced-{}", clock::now().utc().strftime("%Y%m%d-%H%M%S%.3f"));
        fs::rename(&overrides, data_dir.path.join(aside))?;
    }
    test_step();
    fs::rename(folder, overrides)
}

/// Tests end a debug build without warning, at the step that `GUTGUIDE_TEST_DIE_AT` numbers.
pub(crate) fn test_step() {
    static STEPS: AtomicU32 = AtomicU32::new(0);
    if cfg!(debug_assertions)
        && std::env::var("GUTGUIDE_TEST_DIE_AT") == Ok(STEPS.fetch_add(1, Ordering::Relaxed).to_string())
    {
        std::process::exit(137);
    }
}
