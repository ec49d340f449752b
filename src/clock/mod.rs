//! The one source of the time of day.

mod time;

pub(crate) use {jiff::SignedDuration as Duration, time::Time};

use jiff::{
    Timestamp,
    civil::{Date, DateTime},
    tz::{Offset, TimeZone},
};

/// The time now, cut to the microseconds that both databases keep.
pub(crate) fn now() -> Time {
    (Time::from(Timestamp::now()) + test_offset()).in_microseconds()
}

pub(crate) const fn days(count: i64) -> Duration {
    Duration::from_hours(24 * count)
}

/// Reads `2026-03-04` or `2026-3-4`.
pub(crate) fn read_day(text: &str) -> Option<Date> {
    Date::strptime("%Y-%m-%d", text.trim()).ok()
}

/// Tests move a debug build's clock by writing seconds into the file that `GUTGUIDE_TEST_CLOCK` names.
fn test_offset() -> Duration {
    if !cfg!(debug_assertions) {
        return Duration::ZERO;
    }
    std::env::var_os("GUTGUIDE_TEST_CLOCK")
        .and_then(|path| std::fs::read_to_string(path).ok())
        .and_then(|seconds| seconds.trim().parse().ok())
        .map_or(Duration::ZERO, Duration::from_secs)
}

/// A place's clock, by the rules built into the binary.
#[derive(Clone)]
pub(crate) struct Zone(TimeZone);

impl Zone {
    pub(crate) const UTC: Self = Self(TimeZone::UTC);

    pub(crate) fn named(name: &str) -> Option<Self> {
        TimeZone::get(name).ok().filter(|zone| !zone.is_unknown()).map(Self)
    }

    pub(crate) fn local(&self, time: Time) -> DateTime {
        let offset = Offset::UTC.to_timestamp(time.utc()).map_or(Offset::UTC, |time| self.0.to_offset(time));
        time.utc().saturating_add(offset.duration_since(Offset::UTC))
    }

    pub(crate) fn day_of(&self, time: Time) -> Date {
        self.local(time).date()
    }

    /// When its clocks show this.
    pub(crate) fn moment(&self, shown: DateTime) -> Option<Time> {
        self.0.to_timestamp(shown).ok().map(Time::from)
    }
}

pub(crate) fn zone_names() -> Vec<String> {
    let mut names: Vec<_> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    names.sort();
    names
}

/// Waits until this clock, rather than the runtime's, has reached `time`.
pub(crate) async fn sleep_until(time: Time) {
    while now() < time {
        tokio::time::sleep(std::time::Duration::from_millis(250)).await;
    }
}
