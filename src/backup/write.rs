use super::{FORMAT, MANIFEST, Manifest, VERSION, for_each_table};
use crate::{
    content,
    data_dir::DataDir,
    db::{self, changes, restored_content},
};
use futures_util::TryStreamExt;
use sea_orm::{DatabaseTransaction, Iterable, QueryOrder, prelude::*};
use serde::Serialize;
use std::{collections::BTreeMap, fs::File, io::Write};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Reads in one transaction, so the backup is of one moment even while the site takes writes.
pub(crate) async fn write(db: &DatabaseConnection, data_dir: &DataDir, file: &mut File) -> anyhow::Result<()> {
    restored_content::settle(db, data_dir).await?;
    let transaction = db::begin_reading(db).await?;
    let settings = serde_json::from_str(&changes::state(&transaction).await?.settings)?;
    let mut archive = ZipWriter::new(file);
    let mut rows = BTreeMap::new();
    for_each_table!(Table => rows.insert(Table::default().table_name().to_owned(), write_table::<Table>(&transaction, &mut archive).await?));
    transaction.commit().await?;

    let overrides = content::read_overrides(&data_dir.overrides())?;
    for (name, text) in &overrides {
        archive.start_file(format!("content/{name}"), SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    let manifest =
        Manifest { format: FORMAT.into(), version: VERSION, settings, rows, content: overrides.into_keys().collect() };
    archive.start_file(MANIFEST, SimpleFileOptions::default())?;
    archive.write_all(&serde_json::to_vec_pretty(&manifest)?)?;
    Ok(archive.finish()?.sync_all()?)
}

async fn write_table<E>(transaction: &DatabaseTransaction, archive: &mut ZipWriter<&mut File>) -> anyhow::Result<u64>
where
    E: EntityTrait<Model: Serialize + Send>,
{
    archive
        .start_file(format!("{}.jsonl", E::default().table_name()), SimpleFileOptions::default().large_file(true))?;
    let in_order = E::PrimaryKey::iter().fold(E::find(), |select, key| select.order_by_asc(key.into_column()));
    let (mut rows, mut written) = (in_order.stream(transaction).await?, 0);
    while let Some(row) = rows.try_next().await? {
        writeln!(archive, "{}", serde_json::to_string(&row)?)?;
        written += 1;
    }
    Ok(written)
}
