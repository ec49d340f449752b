//! What the operator can change while the site runs, kept in memory as one snapshot.
//!
//! Every change raises a generation in the database. The instance that made it takes a new
//! snapshot before it answers; the others notice within a quarter of a second.

use crate::{
    app::App,
    clock::{self, Time},
    content::{Content, Sources},
    db::{changes, tables::site_state},
    edits::{self, Edited},
    images,
    library::Library,
    pool::Pool,
    posts,
    site::SiteSettings,
};
use axum::{extract::FromRequestParts, http::request::Parts};
use sea_orm::{DatabaseTransaction, QuerySelect, prelude::*};
use std::{
    collections::HashSet,
    convert::Infallible,
    ops::Deref,
    sync::{Arc, PoisonError, RwLock},
    time::Duration,
};

const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) struct Snapshot {
    /// Counts this instance's snapshots. Cached pages are keyed by it.
    pub edition: u64,
    generation: i64,
    /// When the next scheduled post goes public.
    good_until: Option<Time>,
    pub site: Arc<SiteSettings>,
    pub content: Arc<Content>,
    pub edited: Arc<Edited>,
    pub library: Library,
    /// Public and scheduled. The next snapshot starts from them.
    posts: Vec<Arc<posts::PostSummary>>,
    /// The addresses of imported pictures that have yet to arrive.
    pub missing_pictures: HashSet<String>,
}

impl Snapshot {
    /// The site as it would be with this content, for a preview. It has no posts.
    pub(crate) fn with_content(&self, content: Arc<Content>) -> Self {
        let library = Library::new(&content, &self.site, Vec::new(), &self.missing_pictures);
        Self {
            site: self.site.clone(),
            edited: self.edited.clone(),
            missing_pictures: self.missing_pictures.clone(),
            posts: Vec::new(),
            content,
            library,
            ..*self
        }
    }
}

/// The snapshot that a request is answered from: the current one, or the one that a preview attached to it.
#[derive(Clone)]
pub(crate) struct Now(pub Arc<Snapshot>);

impl FromRequestParts<Arc<App>> for Now {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        Ok(request.extensions.get().cloned().unwrap_or_else(|| Self(app.live.now())))
    }
}

impl Deref for Now {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.0
    }
}

pub(crate) struct Live {
    current: RwLock<Arc<Snapshot>>,
    refreshing: tokio::sync::Mutex<()>,
}

impl Live {
    pub(crate) async fn load(
        db: &DatabaseConnection,
        sources: &Arc<Sources>,
        pool: &Pool,
        unedited: Edited,
    ) -> anyhow::Result<Self> {
        let first = take_snapshot(db, sources, pool, Arc::new(unedited), &[], 0).await?;
        Ok(Self { current: RwLock::new(first), refreshing: Default::default() })
    }

    pub(crate) fn now(&self) -> Arc<Snapshot> {
        self.current.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

async fn take_snapshot(
    db: &DatabaseConnection,
    sources: &Arc<Sources>,
    pool: &Pool,
    before: Arc<Edited>,
    known_posts: &[Arc<posts::PostSummary>],
    edition: u64,
) -> anyhow::Result<Arc<Snapshot>> {
    // The generation is read first: a change that lands meanwhile is then seen as still to come.
    let state = changes::state(db).await?;
    let edited = before.brought_to(edits::store::current(db).await?, sources, pool).await;
    let edited = edited.map_err(|error| anyhow::anyhow!("{}", error.message()))?;
    let content = edited.content.clone();
    let site = content.site.with_changes(&state.settings)?;
    let missing_pictures = images::missing(db).await?;
    let now = clock::now();
    let posts = posts::store::published(db, known_posts).await?;
    let (public, scheduled): (Vec<_>, Vec<_>) = posts.iter().partition(|post| post.publish_at <= Some(now));
    let public = public.into_iter().map(|post| posts::PostSummary::clone(post)).collect();
    Ok(Arc::new(Snapshot {
        edition,
        generation: state.generation,
        good_until: scheduled.iter().filter_map(|post| post.publish_at).min(),
        library: Library::new(&content, &site, public, &missing_pictures),
        posts,
        missing_pictures,
        content,
        edited,
        site: Arc::new(site),
    }))
}

/// Takes a new snapshot if anything has changed.
pub(crate) async fn refresh(app: &App) -> anyhow::Result<()> {
    let _alone = app.live.refreshing.lock().await;
    let old = app.live.now();
    let stored = site_state::Entity::find().select_only().column(site_state::Column::Generation).into_tuple();
    if stored.one(&app.db.site).await? != Some(old.generation)
        || old.good_until.is_some_and(|time| time <= clock::now())
    {
        let new = take_snapshot(
            &app.db.site,
            &app.sources,
            &app.pools.content,
            old.edited.clone(),
            &old.posts,
            old.edition + 1,
        )
        .await?;
        *app.live.current.write().unwrap_or_else(PoisonError::into_inner) = new;
    }
    Ok(())
}

/// While the database is away, the last snapshot keeps serving.
pub(crate) async fn follow_changes(app: Arc<App>) {
    let mut failing = false;
    loop {
        tokio::time::sleep(POLL_INTERVAL).await;
        let outcome = refresh(&app).await;
        match &outcome {
            Err(cause) if !failing => tracing::error!(%cause, "the database is not answering"),
            Ok(()) if failing => tracing::info!("the database is answering again"),
            _ => {}
        }
        failing = outcome.is_err();
    }
}

/// Commits a change and shows it at once.
pub(crate) async fn commit(app: &App, transaction: DatabaseTransaction) -> Result<(), DbErr> {
    changes::announce(transaction).await?;
    // The change is safe whatever happens here, and `follow_changes` tries again.
    refresh(app).await.ok();
    Ok(())
}
