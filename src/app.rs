//! What every request shares.

use crate::{
    content::{self, Sources},
    counts::Counts,
    db::Databases,
    edits::Edited,
    http::{Limits, Metrics},
    live::Live,
    mail::Mail,
    newsletter::Sender,
    pages::Cache,
    pool::Pool,
    reports::StoredBytes,
    routes::posts::all::KeptList,
    settings::{self, Settings},
    site::SiteSettings,
};
use anyhow::Context;
use gutguide_labs::Catalogue;
use std::sync::Arc;

pub(crate) struct App {
    pub settings: Arc<Settings>,
    pub sources: Arc<Sources>,
    pub labs: Catalogue,
    pub db: Databases,
    pub live: Live,
    pub cache: Cache,
    pub post_list: KeptList,
    pub counts: Counts,
    /// Absent while mail is off.
    pub mail: Option<Mail>,
    pub sender: Sender,
    pub limits: Limits,
    pub pools: Pools,
    pub stored_reports: StoredBytes,
    pub metrics: Option<Arc<Metrics>>,
}

/// Each kind of slow work has its own queue, so a flood of one leaves the others, and pages, alone.
pub(crate) struct Pools {
    pub analysis: Pool,
    pub passwords: Pool,
    pub articles: Pool,
    /// The admin's pictures, imports and exports.
    pub files: Pool,
    /// Loading the content again, with an edit.
    pub content: Pool,
}

impl App {
    pub(crate) async fn open(settings: Settings) -> anyhow::Result<Self> {
        let mail = settings.mail.checked()?;
        // First, because it finishes an interrupted restore of the overrides.
        let db = Databases::open(&settings.storage).await?;
        let sources = Arc::new(Sources::open(&settings.storage.data_dir.overrides())?);
        let labs = content::load_labs(&sources)?;
        // The files must be sound by themselves, because any edit can be taken back.
        let unedited = Edited::none(&sources)?;
        let cores = settings::cores();
        let pools = Pools {
            analysis: Pool::new("analysis", cores, 128)?,
            passwords: Pool::new("passwords", 1, 16)?,
            articles: Pool::new("articles", cores, 64)?,
            files: Pool::new("files", 1, 16)?,
            content: Pool::new("content", 1, 64)?,
        };
        let live =
            Live::load(&db.site, &sources, &pools.content, unedited).await.context("cannot read the database")?;
        let metrics = settings.metrics_listen.map(|_| Arc::new(Metrics::new()));
        Ok(Self {
            metrics,
            mail,
            sender: Sender::default(),
            cache: Cache::new(),
            post_list: Default::default(),
            counts: Counts::default(),
            stored_reports: StoredBytes::default(),
            limits: Limits::new(settings.rate_limits),
            settings: Arc::new(settings),
            sources,
            labs,
            db,
            live,
            pools,
        })
    }

    pub(crate) fn site(&self) -> Arc<SiteSettings> {
        self.live.now().site.clone()
    }
}

impl AsRef<Settings> for App {
    fn as_ref(&self) -> &Settings {
        &self.settings
    }
}

pub(crate) type AppState = axum::extract::State<Arc<App>>;
