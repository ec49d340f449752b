//! `gutguide backup` and `gutguide restore`

use crate::{
    backup::{self, Mode},
    content,
    db::Databases,
    settings::Storage,
};
use anyhow::{Context, ensure};
use clap::Args;
use std::{fs::File, path::PathBuf};

#[derive(Args)]
pub(super) struct BackupOptions {
    /// The file to write. An earlier backup there is replaced
    file: PathBuf,
    #[command(flatten)]
    storage: Storage,
}

#[derive(Args)]
pub(super) struct RestoreOptions {
    /// A backup
    file: PathBuf,
    /// Replace what the site already holds
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    storage: Storage,
}

pub(super) async fn backup(BackupOptions { file, storage }: BackupOptions) -> anyhow::Result<()> {
    let shown = file.display();
    let earlier = File::open(&file).map_or_else(|_| (!file.exists()).then_some(false), backup::holds_data);
    let earlier_holds_data = earlier.with_context(|| {
        format!("{shown} exists and is not a backup that this version can read, so it was left alone")
    })?;
    let db = Databases::open_existing(&storage).await?;
    // Written beside its place and then moved, so that a failure leaves an earlier backup whole.
    let folder = std::path::absolute(&file)?.parent().context("the backup needs a file name")?.to_owned();
    let mut partial = crate::scratch::file(&folder).with_context(|| format!("cannot write {shown}"))?;
    backup::write(&db.site, &storage.data_dir, partial.as_file_mut()).await.context("cannot make the backup")?;
    ensure!(
        !earlier_holds_data || backup::holds_data(partial.reopen()?) == Some(true),
        "the site in {} is empty and {shown} is not, so it was left alone; check --data-dir and --database-url, or delete that file",
        storage.describe()
    );
    partial.persist(&file).with_context(|| format!("cannot write {shown}"))?;
    db.close().await;
    println!("Wrote the site in {} to {shown}", storage.describe());
    Ok(())
}

pub(super) async fn restore(RestoreOptions { file, force, storage }: RestoreOptions) -> anyhow::Result<()> {
    let source = File::open(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let db = Databases::open(&storage).await?;
    let overrides =
        backup::restore(&db.site, &storage, source, if force { Mode::Replace } else { Mode::IntoEmpty }).await?;
    db.close().await;
    println!(
        "Restored {}, with {overrides} content overrides. Overrides take effect at the next start.",
        file.display()
    );
    if let Some(problem) = storage.data_dir.ownership_problem() {
        eprintln!("warning: the site will not start until this is fixed: {problem}");
    }
    // Not a reason to refuse: overrides that a later release has outdated must not lock away the posts.
    if let Err(problem) = content::check_files(&storage.data_dir.overrides()) {
        eprintln!("warning: the site will not start until this is fixed: {problem:#}");
    }
    Ok(())
}
