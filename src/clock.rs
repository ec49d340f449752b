//! The one source of the time of day.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, SubsecRound, Timelike, Utc};
use jiff::{Timestamp, civil, tz::TimeZone};

pub(crate) type Time = DateTime<Utc>;

/// The time now, cut to the microseconds that both databases keep.
pub(crate) fn now() -> Time {
    (Utc::now() + test_offset()).trunc_subsecs(6)
}

/// Tests move a debug build's clock by writing seconds into the file that `GUTGUIDE_TEST_CLOCK` names.
fn test_offset() -> chrono::Duration {
    if !cfg!(debug_assertions) {
        return chrono::Duration::zero();
    }
    std::env::var_os("GUTGUIDE_TEST_CLOCK")
        .and_then(|path| std::fs::read_to_string(path).ok())
        .and_then(|seconds| seconds.trim().parse().ok())
        .map_or_else(chrono::Duration::zero, chrono::Duration::seconds)
}

/// A place's clock, by the rules built into the binary.
#[derive(Clone)]
pub(crate) struct Zone(TimeZone);

impl Zone {
    pub(crate) const UTC: Self = Self(TimeZone::UTC);

    pub(crate) fn named(name: &str) -> Option<Self> {
        TimeZone::get(name).ok().filter(|zone| !zone.is_unknown()).map(Self)
    }

    pub(crate) fn local(&self, time: Time) -> NaiveDateTime {
        let offset = Timestamp::from_second(time.timestamp()).map_or(0, |time| self.0.to_offset(time).seconds());
        time.naive_utc() + chrono::Duration::seconds(offset.into())
    }

    pub(crate) fn day_of(&self, time: Time) -> NaiveDate {
        self.local(time).date()
    }

    /// When its clocks show this.
    pub(crate) fn moment(&self, shown: NaiveDateTime) -> Option<Time> {
        let [month, day, hour, minute, second] =
            [shown.month(), shown.day(), shown.hour(), shown.minute(), shown.second()].map(|part| part as i8);
        let shown = civil::DateTime::new(shown.year().try_into().ok()?, month, day, hour, minute, second, 0).ok()?;
        Time::from_timestamp(self.0.to_timestamp(shown).ok()?.as_second(), 0)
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
