//! Runs the React bundle in QuickJS, on threads of its own behind a bounded queue.

use super::encoded::Encoded;
use crate::{
    http::{ApiError, ApiResult},
    pool::Pool,
    settings,
};
use anyhow::{Context as _, anyhow};
use axum::http::StatusCode;
use rquickjs::{CatchResultExt, Context, Function, Object, Runtime, function::IntoArgs};
use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

const BUNDLE: &str = include_str!(concat!(env!("GUTGUIDE_WEB"), "/server/render.js"));
const QUEUE_LENGTH: usize = 64;
const TIME_LIMIT: Duration = Duration::from_secs(10);
const MEMORY_LIMIT: usize = 128 * 1024 * 1024;
const STACK_BYTES: usize = 8 * 1024 * 1024;

pub(super) struct Job {
    pub address: String,
    /// A JSON array with the answer to each of the route's reads.
    pub data: String,
    /// Draw this kind of not-found page instead of the address's own.
    pub missing: Option<String>,
}

thread_local! {
    /// Made on first use, and again after a failure, which may have left it in any state.
    static CONTEXT: RefCell<Option<Context>> = const { RefCell::new(None) };
}

pub(super) struct Renderer {
    pool: Pool,
    bundle: &'static str,
}

impl Renderer {
    /// Returns the renderer and the bundle's route table as JSON.
    pub(super) async fn start() -> anyhow::Result<(Self, String)> {
        Self::start_with(BUNDLE).await
    }

    async fn start_with(bundle: &'static str) -> anyhow::Result<(Self, String)> {
        // Half the cores at most, so that cached pages are served while others are drawn.
        let pool = Pool::with_stack("render", (settings::cores() / 2).clamp(1, 4), QUEUE_LENGTH, 2 * STACK_BYTES)?;
        let routes = pool.run(move || call(bundle, "routeTable", ())).await;
        let routes = routes.unwrap_or_else(|error| Err(anyhow!("{}", error.message())));
        Ok((Self { pool, bundle }, routes.context("cannot start the page renderer")?))
    }

    pub(super) async fn render(&self, job: Job) -> ApiResult<Encoded> {
        let (bundle, status) =
            (self.bundle, if job.missing.is_some() { StatusCode::NOT_FOUND } else { StatusCode::OK });
        let draw = move || {
            let page = Encoded::page(status, call(bundle, "render", (job.address, job.data, job.missing))?)?;
            // An idle thread would hold on to the compressors' buffers.
            mimalloc::collect(true);
            anyhow::Ok(page)
        };
        self.pool.run(draw).await?.map_err(ApiError::internal)
    }
}

fn call(bundle: &str, name: &str, args: impl for<'js> IntoArgs<'js>) -> anyhow::Result<String> {
    let context = CONTEXT.take().map_or_else(|| load(bundle), Ok)?;
    let deadline = Instant::now() + TIME_LIMIT;
    context.runtime().set_interrupt_handler(Some(Box::new(move || Instant::now() > deadline)));
    let text = context.with(|js| {
        let function = js.globals().get::<_, Object>("gutguide").and_then(|exports| exports.get::<_, Function>(name));
        function.and_then(|function| function.call(args)).catch(&js).map_err(|error| anyhow!("{error}"))
    })?;
    // Drawing is synchronous; promises left over would otherwise pile up.
    context.with(|js| js.drain_jobs().is_ok());
    CONTEXT.set(Some(context));
    Ok(text)
}

fn load(bundle: &str) -> anyhow::Result<Context> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_LIMIT);
    runtime.set_max_stack_size(STACK_BYTES);
    let context = Context::full(&runtime)?;
    context.with(|js| js.eval::<(), _>(bundle).catch(&js).map_err(|error| anyhow!("{error}")))?;
    Ok(context)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAULTY: &str = r#"globalThis.gutguide = {
        routeTable: () => "{}",
        render(address) {
            if (address === "/throws") { globalThis.broken = true; throw new Error("no"); }
            if (address === "/recurses") return gutguide.render(address) + "!";
            if (address === "/hoards") { const all = []; for (;;) all.push(new ArrayBuffer(1 << 24)); }
            return globalThis.broken ? "damaged" : "fine";
        },
    }"#;

    #[tokio::test]
    async fn a_failing_render_affects_only_its_own_request() {
        let (renderer, _) = Renderer::start_with(FAULTY).await.unwrap();
        let job = |address: &str| Job { address: address.into(), data: "[]".into(), missing: None };
        for address in ["/throws", "/recurses", "/hoards"] {
            let (failed, other) = tokio::join!(renderer.render(job(address)), renderer.render(job("/")));
            assert!(failed.is_err(), "{address}");
            assert_eq!(other.unwrap().plain, "fine");
        }
    }
}
