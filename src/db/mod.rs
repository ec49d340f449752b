//! Connections to SQLite or PostgreSQL.

pub(crate) mod changes;
mod migrations;
pub(crate) mod restored_content;
pub(crate) mod tables;

use crate::{scratch, settings::Storage};
use anyhow::Context;
use sea_orm::{
    ConnectOptions, ConnectionTrait, Database, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, EntityTrait,
    IntoActiveModel, IsolationLevel, RuntimeErr, Statement, TransactionTrait,
    sqlx::{
        Executor,
        sqlite::{SqliteJournalMode, SqliteSynchronous},
    },
};
use sea_orm_migration::SchemaManager;
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

const SITE_FILE: &str = "site.sqlite";
const REPORTS_FILE: &str = "reports.sqlite";
pub(crate) const ROWS_A_STATEMENT: usize = 500;

pub(crate) struct Databases {
    /// What the operator stores.
    pub site: DatabaseConnection,
    /// Visitors' encrypted reports. On SQLite a file of their own, so that no backup holds them
    /// and erasing them never blocks a post.
    pub reports: DatabaseConnection,
    /// The file that a move to PostgreSQL left behind. Its reports must still be erased on time.
    pub reports_before_postgres: Option<DatabaseConnection>,
}

impl Databases {
    /// Connects, migrates, and finishes or clears away whatever a killed process left.
    pub(crate) async fn open(storage: &Storage) -> anyhow::Result<Self> {
        let (postgres, data_dir) = (storage.postgres_url()?, &storage.data_dir);
        data_dir.prepare()?;
        scratch::sweep(&data_dir.path);
        let open = async {
            let db = Self::connect(postgres, &data_dir.path).await?;
            migrations::run(&db).await?;
            restored_content::settle(&db.site, data_dir).await?;
            Ok(db)
        };
        // SQLite says only "disk I/O error" or "readonly database".
        open.await.map_err(|error: anyhow::Error| match data_dir.ownership_problem() {
            _ if data_dir.is_full() => {
                error.context(format!("the disk that holds {} is full", data_dir.path.display()))
            }
            Some(problem) => error.context(problem),
            None => error,
        })
    }

    async fn connect(postgres: Option<&str>, folder: &Path) -> anyhow::Result<Self> {
        // With one connection no reader of ours can hold up erasure. A power cut may lose
        // the last few reports, which is worth not syncing the disk for each.
        let reports = sqlite(folder.join(REPORTS_FILE), 1, SqliteSynchronous::Normal);
        let Some(url) = postgres else {
            let site = sqlite(folder.join(SITE_FILE), 4, SqliteSynchronous::Full).await?;
            return Ok(Self { site, reports: reports.await?, reports_before_postgres: None });
        };
        let site = postgres_at(url).await?;
        let reports_before_postgres = if folder.join(REPORTS_FILE).exists() { reports.await.ok() } else { None };
        Ok(Self { reports: site.clone(), site, reports_before_postgres })
    }

    /// For commands that would otherwise quietly work on a new, empty site in the wrong place.
    pub(crate) async fn open_existing(storage: &Storage) -> anyhow::Result<Self> {
        let (exists, place) = match storage.postgres_url()? {
            Some(url) => {
                let db = postgres_at(url).await?;
                let exists = SchemaManager::new(&db).has_table("site_migrations").await?;
                db.close().await?;
                (exists, "that PostgreSQL database".into())
            }
            None => (storage.data_dir.path.join(SITE_FILE).exists(), storage.data_dir.path.display().to_string()),
        };
        anyhow::ensure!(exists, "there is no site in {place}; name yours with --data-dir or --database-url");
        Self::open(storage).await
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        self.site.get_database_backend() == DbBackend::Sqlite
    }

    pub(crate) async fn close(&self) {
        for connection in [&self.site, &self.reports].into_iter().chain(&self.reports_before_postgres) {
            connection.close_by_ref().await.ok();
        }
    }
}

fn options(url: &str, connections: u32) -> ConnectOptions {
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).acquire_timeout(Duration::from_secs(5)).sqlx_logging(false);
    options
}

async fn postgres_at(url: &str) -> anyhow::Result<DatabaseConnection> {
    let mut options = options(url, 10);
    // As long as SQLite waits. A pooler would refuse this as a parameter of the connection.
    options.map_sqlx_postgres_pool_opts(|pool| {
        pool.after_connect(|connection, _| {
            Box::pin(async { connection.execute("SET lock_timeout = '5s'").await.map(drop) })
        })
    });
    Database::connect(options).await.context("cannot connect to PostgreSQL")
}

async fn sqlite(path: PathBuf, connections: u32, sync: SqliteSynchronous) -> anyhow::Result<DatabaseConnection> {
    let context = format!("cannot open {}", path.display());
    let mut options = options("sqlite:", connections);
    options.test_before_acquire(false).map_sqlx_sqlite_opts(move |sqlite| {
        sqlite
            .filename(&path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(sync)
            .pragma("secure_delete", "ON")
    });
    Database::connect(options).await.context(context)
}

/// Begins a transaction that runs alone among those with the same `lock`, on every instance.
pub(crate) async fn begin_exclusive(db: &DatabaseConnection, lock: &str) -> Result<DatabaseTransaction, DbErr> {
    let options = sea_orm::TransactionOptions {
        sqlite_transaction_mode: Some(sea_orm::SqliteTransactionMode::Immediate),
        ..Default::default()
    };
    let transaction = db.begin_with_options(options).await?;
    if db.get_database_backend() == DbBackend::Postgres {
        if lock == migrations::LOCK {
            transaction.execute_unprepared("SET LOCAL lock_timeout = 0").await?;
        }
        let sql = "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))";
        transaction.execute_raw(Statement::from_sql_and_values(DbBackend::Postgres, sql, [lock.into()])).await?;
    }
    Ok(transaction)
}

/// Begins a transaction whose reads are all of one moment.
pub(crate) async fn begin_reading(db: &DatabaseConnection) -> Result<DatabaseTransaction, DbErr> {
    let isolation = (db.get_database_backend() == DbBackend::Postgres).then_some(IsolationLevel::RepeatableRead);
    db.begin_with_config(isolation, None).await
}

/// Inserts any number of rows, in statements of a size that both databases take.
pub(crate) async fn insert_all<E: EntityTrait<Model: IntoActiveModel<E::ActiveModel>>>(
    transaction: &DatabaseTransaction,
    rows: impl IntoIterator<Item = E::Model>,
) -> Result<(), DbErr> {
    let mut rows = rows.into_iter().peekable();
    while rows.peek().is_some() {
        let some: Vec<_> = rows.by_ref().take(ROWS_A_STATEMENT).map(IntoActiveModel::into_active_model).collect();
        E::insert_many(some).exec_without_returning(transaction).await?;
    }
    Ok(())
}

pub(crate) fn is_disk_full(error: &DbErr) -> bool {
    let (DbErr::Conn(RuntimeErr::SqlxError(cause))
    | DbErr::Exec(RuntimeErr::SqlxError(cause))
    | DbErr::Query(RuntimeErr::SqlxError(cause))) = error
    else {
        return false;
    };
    // SQLITE_FULL, and PostgreSQL's disk_full.
    cause.as_database_error().and_then(|cause| cause.code()).is_some_and(|code| code == "13" || code == "53100")
}

/// Makes deleted rows vanish from SQLite's write-ahead log too. False while a reader holds it open.
pub(crate) async fn scrub(db: &DatabaseConnection) -> Result<bool, DbErr> {
    if db.get_database_backend() != DbBackend::Sqlite {
        return Ok(true);
    }
    let row = db.query_one_raw(Statement::from_string(DbBackend::Sqlite, "PRAGMA wal_checkpoint(TRUNCATE)")).await?;
    Ok(row.map(|row| row.try_get_by_index::<i32>(0)).transpose()? == Some(0))
}
