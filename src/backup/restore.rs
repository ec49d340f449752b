use super::{COUNTS, FORMAT, LATER_TABLES, MANIFEST, Manifest, VERSION, for_each_table};
use crate::{
    content,
    db::{
        changes,
        restored_content::{self, settle},
        tables::site_state,
    },
    newsletter::list::Departures,
    settings::Storage,
    site::SiteSettings,
};
use anyhow::{Context, ensure};
use sea_orm::{DatabaseTransaction, DbBackend, IntoActiveModel, prelude::*};
use serde::de::DeserializeOwned;
use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};
use zip::ZipArchive;

const DAMAGED: &str = "the file is damaged or is not a Gut Guide backup, so nothing was changed";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    IntoEmpty,
    Replace,
    /// Refuses override files that would stop the next start, for someone who has no shell to mend them with.
    ReplaceIfSound,
}

/// All or nothing, even if it is killed. Returns how many content overrides it held.
pub(crate) async fn restore(
    db: &DatabaseConnection,
    storage: &Storage,
    file: File,
    mode: Mode,
) -> anyhow::Result<usize> {
    settle(db, &storage.data_dir).await?;
    let loaded = load(db, storage, file, mode).await;
    restored_content::test_step();
    let settled = settle(db, &storage.data_dir).await;
    loaded.and_then(|overrides| settled.map(|()| overrides))
}

async fn load(db: &DatabaseConnection, storage: &Storage, file: File, mode: Mode) -> anyhow::Result<usize> {
    let mut archive = ZipArchive::new(file).context(DAMAGED)?;
    let manifest = read_manifest(&mut archive)?;
    let settings = manifest.settings.to_string();
    SiteSettings::shipped().with_changes(&settings).context(DAMAGED)?;

    let transaction = changes::begin(db).await?;
    let staged = restored_content::stage(&transaction, &storage.data_dir).await?;
    unpack_content(&mut archive, &manifest, &staged)?;
    if mode == Mode::ReplaceIfSound {
        content::check_files(&staged).context("its content files need mending, so nothing was changed")?;
    }
    if mode == Mode::IntoEmpty {
        let mut is_empty = changes::state(&transaction).await?.settings == "{}"
            && content::read_overrides(&storage.data_dir.overrides())?.is_empty();
        for_each_table!(Table => is_empty &= Table::default().table_name() == COUNTS || Table::find().count(&transaction).await? == 0);
        ensure!(is_empty, "this site already holds data; add --force to replace it with the backup's");
    }
    let departures = Departures::read(&transaction).await?;
    for_each_table!(Table => restore_table::<Table>(&transaction, &mut archive, &manifest).await?);
    departures.apply(&transaction).await?;
    continue_numbering(&transaction).await?;
    site_state::Entity::update_many()
        .col_expr(site_state::Column::Settings, Expr::value(settings))
        .exec(&transaction)
        .await?;
    restored_content::test_step();
    changes::announce(transaction).await?;
    Ok(manifest.content.len())
}

pub(super) fn read_manifest(archive: &mut ZipArchive<File>) -> anyhow::Result<Manifest> {
    let text = io::read_to_string(archive.by_name(MANIFEST).context(DAMAGED)?).context(DAMAGED)?;
    let fields: serde_json::Value = serde_json::from_str(&text).context(DAMAGED)?;
    ensure!(fields["format"] == FORMAT, DAMAGED);
    ensure!(
        fields["version"].as_u64() <= Some(VERSION.into()),
        "the backup was made by a newer version of Gut Guide; upgrade this one"
    );
    serde_json::from_value(fields).context(DAMAGED)
}

fn unpack_content(archive: &mut ZipArchive<File>, manifest: &Manifest, folder: &Path) -> anyhow::Result<()> {
    for name in &manifest.content {
        let entry = archive.by_name(&format!("content/{name}")).context(DAMAGED)?;
        let path = entry.enclosed_name().and_then(|path| Some(folder.join(path.strip_prefix("content").ok()?)));
        restored_content::write(&path.context(DAMAGED)?, &io::read_to_string(entry).context(DAMAGED)?)?;
    }
    Ok(())
}

async fn restore_table<E>(
    transaction: &DatabaseTransaction,
    archive: &mut ZipArchive<File>,
    manifest: &Manifest,
) -> anyhow::Result<()>
where
    E: EntityTrait<Model: DeserializeOwned + IntoActiveModel<E::ActiveModel>>,
{
    let table = E::default().table_name();
    E::delete_many().exec(transaction).await?;
    restored_content::test_step();
    if LATER_TABLES.iter().any(|(name, since)| *name == table && manifest.version < *since) {
        return Ok(());
    }
    let mut restored = 0;
    // Reading an entry to its end also verifies its checksum.
    for line in BufReader::new(archive.by_name(&format!("{table}.jsonl")).context(DAMAGED)?).lines() {
        // A parser's message could quote an address from the newsletter list.
        let row: E::Model = serde_json::from_str(&line.context(DAMAGED)?).ok().context(DAMAGED)?;
        let insert = E::insert(row.into_active_model()).exec_without_returning(transaction);
        insert.await.with_context(|| format!("cannot restore {table}, so nothing was changed"))?;
        restored += 1;
    }
    ensure!(manifest.rows.get(table) == Some(&restored), DAMAGED);
    Ok(())
}

/// PostgreSQL does not notice ids that it did not hand out itself.
async fn continue_numbering(transaction: &DatabaseTransaction) -> Result<(), DbErr> {
    if transaction.get_database_backend() == DbBackend::Postgres {
        for table in ["blog_posts", "post_revisions", "content_edits"] {
            let sql = format!(
                "SELECT setval(pg_get_serial_sequence('{table}', 'id'), COALESCE(MAX(id), 0) + 1, false) FROM {table}"
            );
            transaction.execute_unprepared(&sql).await?;
        }
    }
    Ok(())
}
