//! Visitors' lab reports: analyzed, encrypted with a key that only their cookie holds, and erased
//! after 24 hours.

mod report;
mod room;
pub(crate) mod routes;
mod store;
pub(crate) mod tools;
mod visitor;

pub(crate) use {report::MAX_TEXT_BYTES, room::StoredBytes};

use crate::{
    app::App,
    clock::{self, Duration},
    http::{Address, ApiResult, Limit},
};
use gutguide_labs::Catalogue;
use std::sync::Arc;

const LIFETIME: Duration = Duration::from_hours(24);
const SWEEP_INTERVAL: Duration = Duration::from_mins(1);

/// Runs work on this much of a visitor's text, in their address's turn and at its cost.
async fn work_for<T: Send + 'static>(
    app: &Arc<App>,
    address: Address,
    text_bytes: usize,
    work: impl FnOnce(&Catalogue) -> T + Send + 'static,
) -> ApiResult<T> {
    app.limits.spend(Limit::AnalyzedKilobytes, address, text_bytes.div_ceil(1024)).await?;
    let (turn, engine) = (app.limits.take_turn(address).await?, app.clone());
    // The turn goes with the work, which runs on even if its client leaves.
    app.pools.analysis.run(move || (work(&engine.labs), turn).0).await
}

/// Reads never return an expired report; this removes it from the disk as well.
pub(crate) async fn sweep_forever(app: Arc<App>) {
    loop {
        let next = clock::now() + SWEEP_INTERVAL;
        match store::erase_expired(&app.db.reports).await {
            Ok(erased) => tracing::debug!(erased, "swept reports"),
            Err(cause) => tracing::error!(%cause, "cannot erase expired reports"),
        }
        if let Some(left_behind) = &app.db.reports_before_postgres
            && let Err(cause) = store::erase_expired(left_behind).await
        {
            tracing::error!(%cause, "cannot erase the expired reports in reports.sqlite");
        }
        if let Ok(bytes) = store::total_bytes(&app.db.reports).await {
            app.stored_reports.set(bytes);
        }
        clock::sleep_until(next).await;
    }
}
