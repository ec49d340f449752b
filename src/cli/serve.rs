//! `gutguide serve`

use crate::{
    admin,
    app::App,
    counts, http, live, newsletter, posts, reports, routes,
    settings::{LogFormat, Settings},
};
use anyhow::Context;
use std::{io::IsTerminal, sync::Arc};
use tokio::{net::TcpListener, task::JoinSet};
use tracing_subscriber::{filter::Targets, prelude::*};

pub(super) async fn run(mut settings: Settings) -> anyhow::Result<()> {
    start_logging(&settings);
    let listener = TcpListener::bind(settings.listen)
        .await
        .with_context(|| format!("cannot listen on {} (set another address with --listen)", settings.listen))?;
    settings.listen = listener.local_addr()?;
    let app = Arc::new(App::open(settings).await?);
    let router = routes::router(app.clone()).await?;
    let stop = stop_signal()?;
    let runtimes = http::start_runtimes()?;
    if let Some((metrics, address)) = app.metrics.as_ref().zip(app.settings.metrics_listen) {
        let listener =
            TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address} for metrics"))?;
        println!("Metrics are at http://{}/metrics", listener.local_addr()?);
        tokio::spawn(http::serve(listener, metrics.router(), runtimes.clone(), std::future::pending()));
    }

    // Last, so that a start that fails cannot use up the one showing of a first password.
    if let Some(password) = admin::password::ensure(&app.db.site).await.context("cannot write to the database")? {
        println!(
            "The admin password is {password}\nIt is shown only this once. Log in at {}/admin/login",
            app.settings.origin()
        );
    }
    app.settings.storage.data_dir.keep_reserve().ok();
    let mut chores = JoinSet::new();
    chores.spawn(live::follow_changes(app.clone()));
    chores.spawn(counts::store_forever(app.clone()));
    chores.spawn(counts::forget_forever(app.clone()));
    chores.spawn(posts::empty_trash_forever(app.db.site.clone()));
    chores.spawn(newsletter::send_forever(app.clone()));
    chores.spawn(newsletter::erase_unconfirmed_forever(app.clone()));
    chores.spawn(reports::sweep_forever(app.clone()));
    crate::ocr::fetch_in_background(&app.settings.models, &app.settings.storage);
    // The allocator would hold on to the 20 MB that parsing the content took.
    mimalloc::collect(true);
    println!("Gut Guide is running at http://{}", app.settings.listen);
    http::serve(listener, router, runtimes, stop).await;
    counts::store(&app).await.ok();
    let _no_more_mail = app.sender.finish().await;
    // First, or they would report the closing database as a fault.
    chores.shutdown().await;
    app.db.close().await;
    tracing::info!("stopped");
    Ok(())
}

/// Only our own lines are logged, at any level: a library's may hold a URL or a query's values.
fn start_logging(settings: &Settings) {
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let lines = match settings.log_format {
        LogFormat::Text => lines.with_ansi(std::io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), settings.log_level);
    tracing_subscriber::registry().with(lines).with(ours).init();
    // A panic's message may quote the text being worked on, so only its place is logged.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(ToString::to_string), "panicked");
    }));
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}
