//! Daily totals of page views and paid clicks. Nothing about a visitor is read or kept.

pub(crate) mod admin;

use crate::{
    app::{App, AppState},
    clock,
    db::tables::daily_counts::{Column, Entity, Model},
    http::{ApiResult, ErrorBody, JsonBody},
    live::Now,
    pages::Pages,
};
use axum::{Extension, http::StatusCode};
use dom_query::Document;
use sea_orm::{ExprTrait, IntoActiveModel, TransactionTrait, prelude::*, sea_query::OnConflict};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};
use utoipa::ToSchema;

const STORE_EVERY: Duration = Duration::from_secs(10);
const DAYS_KEPT: i64 = 731;
/// PostgreSQL indexes only short rows.
const MAX_BYTES: usize = 700;

/// A day, a page, and for a click the link and its words.
type Key = [String; 4];

/// What has been counted since the last store. Only real pages and their own links get in, so it is bounded.
#[derive(Default)]
pub(crate) struct Counts {
    waiting: Mutex<BTreeMap<Key, i64>>,
    storing: tokio::sync::Mutex<()>,
}

impl Counts {
    fn waiting(&self) -> MutexGuard<'_, BTreeMap<Key, i64>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, key: Key, count: i64) {
        *self.waiting().entry(key).or_default() += count;
    }
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Visit {
    page: String,
    /// Absent for a view.
    click: Option<Click>,
}

#[derive(Deserialize, ToSchema)]
struct Click {
    link: String,
    words: String,
}

/// Ignores a page that is private or not there, and a link that is not a paid link on that page.
#[utoipa::path(post, path = "/api/ui/count", tag = "internal", request_body = Visit,
    responses((status = 204, description = "Heard"), (status = "default", body = ErrorBody)))]
pub(crate) async fn count(
    app: AppState,
    now: Now,
    Extension(pages): Extension<Arc<Pages>>,
    JsonBody(visit): JsonBody<Visit>,
) -> ApiResult<StatusCode> {
    let path = visit.page.split('?').next().unwrap_or_default();
    if now.site.count_visits
        && let Some(page) = pages.page_at(path).await?.filter(|page| page.counted)
    {
        let click = match visit.click {
            Some(click) => app.pools.articles.run(move || on_page(click, &page.html)).await?,
            None => Some(Default::default()),
        };
        if let Some((link, words)) = click {
            let key = [now.site.zone().day_of(clock::now()).to_string(), page.address, link, words];
            app.counts.add(key.map(|part| part[..part.floor_char_boundary(MAX_BYTES)].to_owned()), 1);
        }
    }
    Ok(StatusCode::NO_CONTENT)
}

/// The link and its words as the page has them. A browser may have translated the words.
fn on_page(click: Click, html: &[u8]) -> Option<(String, String)> {
    let page = Document::from(&*String::from_utf8_lossy(html));
    let links = page.select("a[rel~=sponsored]");
    let same = links.iter().filter(|link| link.attr("href").is_some_and(|href| *href == click.link));
    let words = same.map(|link| link.text()).min_by_key(|words| **words != click.words)?;
    Some((click.link, words.replace("(opens in a new tab)", "").trim().to_owned()))
}

/// Adds what is waiting to the totals. If that fails, it goes on waiting.
pub(crate) async fn store(app: &App) -> Result<(), DbErr> {
    let _alone = app.counts.storing.lock().await;
    let waiting = std::mem::take(&mut *app.counts.waiting());
    if waiting.is_empty() {
        return Ok(());
    }
    let outcome = write(&app.db.site, &waiting).await;
    if outcome.is_err() {
        waiting.into_iter().for_each(|(key, count)| app.counts.add(key, count));
    }
    outcome
}

/// In the order of the keys, so that two instances cannot deadlock.
async fn write(db: &DatabaseConnection, counts: &BTreeMap<Key, i64>) -> Result<(), DbErr> {
    let transaction = db.begin().await?;
    for (key, &total) in counts {
        let [day, page, link, words] = key.clone();
        let mut add = OnConflict::columns([Column::Day, Column::Page, Column::Link, Column::Words]);
        add.value(Column::Total, Expr::col((Entity, Column::Total)).add(total));
        let row = Model { day, page, link, words, total }.into_active_model();
        Entity::insert(row).on_conflict(add).exec_without_returning(&transaction).await?;
    }
    transaction.commit().await
}

/// Also while nothing is counted.
pub(crate) async fn forget_forever(app: Arc<App>) {
    loop {
        let now = clock::now();
        let oldest = (now - clock::days(DAYS_KEPT)).utc().date();
        if let Err(cause) = Entity::delete_many().filter(Column::Day.lt(oldest.to_string())).exec(&app.db.site).await {
            tracing::error!(%cause, "cannot erase old counts");
        }
        clock::sleep_until(now + clock::days(1)).await;
    }
}

pub(crate) async fn store_forever(app: Arc<App>) {
    loop {
        tokio::time::sleep(STORE_EVERY).await;
        if let Err(cause) = store(&app).await {
            tracing::debug!(%cause, "cannot store the counts yet");
        }
    }
}
