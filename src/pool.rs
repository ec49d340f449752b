//! Runs slow synchronous work on a few threads of its own, behind a bounded queue.
//!
//! Tokio's blocking pool would hand each job to another thread, whose caches and heap are cold.

use crate::http::{ApiError, ApiResult};
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, mpsc},
};
use tokio::sync::oneshot;

const STACK_BYTES: usize = 2 * 1024 * 1024;

type Job = Box<dyn FnOnce() + Send>;

pub(crate) struct Pool {
    queue: mpsc::SyncSender<Job>,
}

impl Pool {
    /// The threads end when the pool is dropped.
    pub(crate) fn new(name: &str, at_once: usize, waiting: usize) -> std::io::Result<Self> {
        Self::with_stack(name, at_once, waiting, STACK_BYTES)
    }

    pub(crate) fn with_stack(name: &str, at_once: usize, waiting: usize, stack_bytes: usize) -> std::io::Result<Self> {
        let (queue, jobs) = mpsc::sync_channel::<Job>(waiting);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..at_once {
            let jobs = jobs.clone();
            let next = move || jobs.lock().ok()?.recv().ok();
            std::thread::Builder::new()
                .name(name.into())
                .stack_size(stack_bytes)
                .spawn(move || std::iter::from_fn(next).for_each(|job| job()))?;
        }
        Ok(Self { queue })
    }

    /// For slow work that also waits on the database. Once started, it runs to its end.
    pub(crate) async fn run_async<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce() -> T + Send + 'static,
    ) -> ApiResult<T> {
        let runtime = tokio::runtime::Handle::current();
        self.run(move || runtime.block_on(work())).await
    }

    /// Answers 503 when the queue is full. Work whose client has left is not started.
    pub(crate) async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<T> {
        let (reply, answer) = oneshot::channel();
        let job = move || {
            if !reply.is_closed()
                && let Ok(done) = catch_unwind(AssertUnwindSafe(work))
            {
                reply.send(done).ok();
            }
        };
        self.queue.try_send(Box::new(job)).map_err(|_| ApiError::busy())?;
        answer.await.map_err(|_| ApiError::internal("a blocking task panicked"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::{http::StatusCode, response::IntoResponse};
    use std::time::Duration;

    fn status<T>(result: ApiResult<T>) -> Option<StatusCode> {
        result.err().map(|error| error.into_response().status())
    }

    #[tokio::test]
    async fn a_panic_fails_only_its_own_work() {
        let pool = Pool::new("test", 1, 1).unwrap();
        assert_eq!(status(pool.run(|| panic!("on purpose")).await), Some(StatusCode::INTERNAL_SERVER_ERROR));
        assert_eq!(pool.run(|| 7).await.ok(), Some(7));
    }

    #[tokio::test]
    async fn a_full_queue_refuses_and_abandoned_work_is_skipped() {
        let pool = Pool::new("test", 1, 1).unwrap();
        let ((started, has_started), (release, released)) = (oneshot::channel(), mpsc::channel::<()>());
        let (ran, has_run) = mpsc::channel();
        let first = pool.run(move || started.send(()).is_ok() && released.recv().is_ok());
        let others = async {
            has_started.await.unwrap();
            tokio::time::timeout(Duration::ZERO, pool.run(move || ran.send(()))).await.unwrap_err();
            assert_eq!(status(pool.run(|| ()).await), Some(StatusCode::SERVICE_UNAVAILABLE));
            release.send(()).unwrap();
        };
        assert_eq!(tokio::join!(first, others).0.ok(), Some(true));
        assert!(has_run.recv().is_err());
    }
}
