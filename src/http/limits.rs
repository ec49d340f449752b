//! How much one address may do. `docs/limits.md` lists the figures.

use super::{Address, ApiError, ApiResult};
use crate::settings::{self, Switch};
use axum::http::StatusCode;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter, clock::Clock};
use moka::{future::Cache, policy::EvictionPolicy};
use std::{hash::Hash, num::NonZeroU32, sync::Arc, time::Duration};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const MAX_TRACKED: u64 = 50_000;
const MAX_IN_LINE: usize = 64;
/// Long enough for any allowance to refill.
const FORGET_AFTER: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Limit {
    Login,
    Analysis,
    Listing,
    SignUp,
    PostList,
    AnalyzedKilobytes,
    StoredKilobytes,
    SealedKilobytes,
}

impl Limit {
    fn quota(self) -> Quota {
        let (at_once, then_one_every_ms) = match self {
            Self::Login => (10, 60_000),
            Self::Analysis => (60, 2_000),
            Self::Listing | Self::PostList => (120, 1_000),
            Self::SignUp => (10, 60_000),
            Self::AnalyzedKilobytes => (16 * 1024, 16),
            Self::StoredKilobytes => (12 * 1024, 290),
            Self::SealedKilobytes => (2 * 1024, 1_750),
        };
        let quota = Quota::with_period(Duration::from_millis(then_one_every_ms)).zip(NonZeroU32::new(at_once));
        quota.map(|(quota, at_once)| quota.allow_burst(at_once)).expect("the figures are not zero")
    }
}

pub(crate) struct Limits(Option<Tracked>);

struct Tracked {
    allowances: Cache<(Limit, Address), Arc<DefaultDirectRateLimiter>>,
    lines: Cache<Address, Line>,
}

/// One address's analyses, which wait for each other before they join everyone's queue.
#[derive(Clone)]
struct Line {
    waiting: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

fn tracked<K: Hash + Eq + Send + Sync + 'static, V: Clone + Send + Sync + 'static>() -> Cache<K, V> {
    Cache::builder().max_capacity(MAX_TRACKED).time_to_idle(FORGET_AFTER).eviction_policy(EvictionPolicy::lru()).build()
}

impl Limits {
    pub(crate) fn new(switch: Switch) -> Self {
        Self((switch == Switch::On).then(|| Tracked { allowances: tracked(), lines: tracked() }))
    }

    pub(crate) async fn admit(&self, limit: Limit, address: Address) -> ApiResult<()> {
        self.spend(limit, address, 1).await
    }

    /// Waits until the address has less than half of the cores. It has one of them for as long as the result is kept.
    pub(crate) async fn take_turn(&self, address: Address) -> ApiResult<Option<OwnedSemaphorePermit>> {
        let Some(Tracked { lines, .. }) = &self.0 else { return Ok(None) };
        let places = |count| Arc::new(Semaphore::new(count));
        let line = lines
            .get_with(address, async {
                Line { waiting: places(MAX_IN_LINE), running: places((settings::cores() / 2).max(1)) }
            })
            .await;
        let _place = line.waiting.try_acquire().map_err(|_| too_many(1))?;
        Ok(line.running.clone().acquire_owned().await.ok())
    }

    pub(crate) async fn spend(&self, limit: Limit, address: Address, amount: usize) -> ApiResult<()> {
        let amount = NonZeroU32::new(amount.try_into().unwrap_or(u32::MAX));
        let (Some(Tracked { allowances, .. }), Some(amount)) = (&self.0, amount) else { return Ok(()) };
        let limiter =
            allowances.get_with((limit, address), async { Arc::new(RateLimiter::direct(limit.quota())) }).await;
        let wait = match limiter.check_n(amount) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(not_until)) => not_until.wait_time_from(limiter.clock().now()),
            Err(_) => FORGET_AFTER,
        };
        Err(too_many(wait.as_secs() + 1))
    }
}

fn too_many(seconds: u64) -> ApiError {
    let message = format!("There have been too many tries from your network. Please wait {seconds} seconds.");
    ApiError::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(seconds)
}
