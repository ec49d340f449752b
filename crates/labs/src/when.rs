//! The day on which a sample was taken.

use jiff::civil::Date;

/// One day, or either of two where day and month could be swapped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct When {
    earliest: Date,
    latest: Date,
    /// Nothing on the report says what the date is of.
    pub(crate) is_unlabeled: bool,
}

impl When {
    pub(crate) fn either(one: Date, other: Date) -> Self {
        Self { earliest: one.min(other), latest: one.max(other), is_unlabeled: false }
    }

    /// Reads `2026-03-04`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let day = text.parse().ok().filter(|_| ("1900".."2100").contains(&text) && text.len() == 10)?;
        Some(Self::either(day, day))
    }

    /// Whichever way the two are read.
    pub(crate) fn is_before(self, other: Self) -> bool {
        self.latest < other.earliest && !self.is_unlabeled && !other.is_unlabeled
    }

    /// In some way of reading the two.
    pub(crate) fn may_be_within(self, days: i64, other: Self) -> bool {
        let ends = |when: Self| [when.earliest, when.latest];
        self.is_unlabeled
            || other.is_unlabeled
            || ends(self)
                .iter()
                .any(|ours| ends(other).iter().any(|theirs| ours.duration_since(*theirs).as_hours().abs() <= 24 * days))
    }

    fn days(self) -> impl Iterator<Item = Date> {
        [self.earliest].into_iter().chain((self.latest > self.earliest).then_some(self.latest))
    }

    /// As `2026-03-04`.
    pub(crate) fn dates(when: Option<Self>) -> Vec<String> {
        when.into_iter().flat_map(Self::days).map(|day| day.to_string()).collect()
    }

    pub(crate) fn words(self) -> String {
        self.days().map(|day| day.strftime("%B %-d, %Y").to_string()).collect::<Vec<_>>().join(" or ")
    }
}
