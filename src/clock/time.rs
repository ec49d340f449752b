//! A moment, and how it is written in JSON and in the database.

use super::Duration;
use jiff::{
    Timestamp,
    civil::{Date, DateTime, datetime},
    fmt::strtime,
    tz::Offset,
};
use regex::Regex;
use sea_orm::{
    ColIdx, QueryResult, TryGetError, TryGetable, Value,
    prelude::DateTimeUtc,
    sea_query::{ArrayType, ColumnType, Nullable, ValueType, ValueTypeErr},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{
    ops::{Add, Sub},
    sync::LazyLock,
    time::SystemTime,
};

/// In UTC. It is no `Timestamp`, because those end a day before 9999-12-31, which a post may be scheduled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Time(DateTime);

const EPOCH: Time = Time(datetime(1970, 1, 1, 0, 0, 0, 0));

impl Time {
    pub(crate) fn midnight(day: Date) -> Self {
        Self(day.into())
    }

    /// When a clock with this offset shows this.
    pub(crate) fn at(shown: DateTime, offset: Offset) -> Option<Self> {
        shown.checked_sub(offset.duration_since(Offset::UTC)).ok().map(Self)
    }

    pub(crate) fn utc(self) -> DateTime {
        self.0
    }

    pub(crate) fn unix_seconds(self) -> i64 {
        (self - EPOCH).as_secs()
    }

    pub(crate) fn in_microseconds(self) -> Self {
        self - Duration::from_nanos(self.0.nanosecond().into())
    }

    pub(crate) fn to_rfc3339(self) -> String {
        self.written("+00:00")
    }

    pub(crate) fn to_rfc2822(self) -> String {
        self.0.strftime("%a, %-d %b %Y %T +0000").to_string()
    }

    /// A second's fraction has 0, 3, 6 or 9 digits.
    fn written(self, zone: &str) -> String {
        let digits = [0, 3, 6].into_iter().find(|digits| self.0.subsec_nanosecond() % 10_i32.pow(9 - digits) == 0);
        format!("{:.*}{zone}", digits.unwrap_or(9) as usize, self.0)
    }

    fn parse(text: &str) -> Option<Self> {
        // Programs also write a space for "T" or before the zone, "UTC" for "Z", single digits, and more than nine.
        static PARTS: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"(?i-u)^([\d-]+)[T ]([\d:]+(?:\.\d{1,9})?)\d* *(?:Z|UTC|([+-]\d\d):?(\d\d))$";
            Regex::new(pattern).expect("a valid pattern")
        });
        let parts = PARTS.captures(text.trim())?;
        let part = |number, otherwise| parts.get(number).map_or(otherwise, |part| part.as_str());
        let plain = format!("{} {} {}{}", &parts[1], &parts[2], part(3, "+00"), part(4, "00"));
        let read = strtime::parse("%Y-%m-%d %H:%M:%S%.f %z", plain).ok()?;
        Self::at(read.to_datetime().ok()?, read.offset()?)
    }
}

impl From<Timestamp> for Time {
    fn from(time: Timestamp) -> Self {
        Self(Offset::UTC.to_datetime(time))
    }
}

impl From<Time> for SystemTime {
    fn from(time: Time) -> Self {
        let span = (time - EPOCH).unsigned_abs();
        if time < EPOCH { Self::UNIX_EPOCH - span } else { Self::UNIX_EPOCH + span }
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(span))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(span))
    }
}

impl Sub for Time {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.duration_since(earlier.0)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.written("Z"))
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("not an RFC 3339 time"))
    }
}

// SeaORM takes no jiff type. Of those that it takes, only this one writes the text that SQLite files hold and sort by.

impl From<DateTimeUtc> for Time {
    fn from(stored: DateTimeUtc) -> Self {
        EPOCH + Duration::from_secs(stored.timestamp()) + Duration::from_nanos(stored.timestamp_subsec_nanos().into())
    }
}

impl From<Time> for Value {
    fn from(time: Time) -> Self {
        DateTimeUtc::from(SystemTime::from(time)).into()
    }
}

impl TryGetable for Time {
    fn try_get_by<I: ColIdx>(row: &QueryResult, index: I) -> Result<Self, TryGetError> {
        DateTimeUtc::try_get_by(row, index).map(Self::from)
    }
}

impl Nullable for Time {
    fn null() -> Value {
        DateTimeUtc::null()
    }
}

impl ValueType for Time {
    fn try_from(value: Value) -> Result<Self, ValueTypeErr> {
        <DateTimeUtc as ValueType>::try_from(value).map(Self::from)
    }

    fn type_name() -> String {
        "Time".into()
    }

    fn array_type() -> ArrayType {
        DateTimeUtc::array_type()
    }

    fn column_type() -> ColumnType {
        DateTimeUtc::column_type()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{from_value, json};

    /// `DateTimeUtc` is the type that wrote the times in format 5 and before.
    #[test]
    fn times_are_read_stored_and_served_as_they_always_were() {
        for text in [
            "2026-03-04T05:06:07Z",
            "2026-03-04T05:06:07.1Z",
            "2026-03-04T05:06:07.12345+05:30",
            "2026-03-04t05:06:07.1234567891z",
            "2026-03-04 05:06:07 UTC",
            "2026-3-4T5:6:7.15utc",
            "2026-03-04 05:06:07 -0800",
            "1900-01-01T00:00:00.000001Z",
            "1969-12-31T23:59:59.5Z",
            "9999-12-31T23:59:59.999999Z",
        ] {
            let (ours, theirs): (Time, DateTimeUtc) =
                (from_value(json!(text)).unwrap(), from_value(json!(text)).unwrap());
            assert_eq!(json!(ours), json!(theirs));
            assert_eq!((ours.to_rfc3339(), ours.to_rfc2822()), (theirs.to_rfc3339(), theirs.to_rfc2822()));
            assert_eq!((Value::from(ours), Time::from(theirs)), (Value::from(theirs), ours));
        }
        for text in ["2026-03-04", "2026-03-04T05:06:07", "2026-02-30T00:00:00Z", ""] {
            assert_eq!(Time::parse(text), None, "{text}");
        }
    }
}
