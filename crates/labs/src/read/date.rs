//! Dates, kept in both readings where `03/04` could be March or April.

use jiff::civil;

use crate::when::When;

/// Days in a sortable form, with day 0 for a month alone, for each order in which the date is valid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Date {
    month_first: Option<u32>,
    day_first: Option<u32>,
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

fn day_number(year: u32, month: u32, day: u32) -> Option<u32> {
    let year = if year < 100 { year + 2000 } else { year };
    ((1900..2100).contains(&year) && (1..=12).contains(&month) && day <= 31).then(|| (year * 12 + month - 1) * 32 + day)
}

/// `None` for a month alone, and for so many days ago.
fn on_calendar(number: u32) -> Option<civil::Date> {
    let (months, day) = (number / 32, number % 32);
    civil::Date::new((months / 12).try_into().ok()?, (months % 12 + 1) as i8, day as i8).ok()
}

impl Date {
    pub(super) fn exact(year: u32, month: u32, day: u32) -> Option<Self> {
        let day = day_number(year, month, day)?;
        Some(Self { month_first: Some(day), day_first: Some(day) })
    }

    /// So many days before the report was made. It is only ordered among its own kind.
    pub(super) fn ago(days: f64) -> Self {
        let day = Some(u32::MAX - days.min(1e6) as u32);
        Self { month_first: day, day_first: day }
    }

    /// Whether the month comes first, if only one order is valid.
    pub(super) fn only_order(self) -> Option<bool> {
        (self.month_first.is_some() != self.day_first.is_some()).then_some(self.month_first.is_some())
    }

    /// `None` unless it names a day of the calendar.
    pub(super) fn when(self, is_month_first: Option<bool>) -> Option<When> {
        let (month_first, day_first) = (self.month_first.and_then(on_calendar), self.day_first.and_then(on_calendar));
        let (one, other) = (month_first.or(day_first)?, day_first.or(month_first)?);
        Some(match is_month_first {
            Some(true) => When::either(one, one),
            Some(false) => When::either(other, other),
            None => When::either(one, other),
        })
    }

    fn is_relative(&self) -> bool {
        self.month_first > Some(u32::MAX / 2)
    }

    /// Which dates are the latest. `None` when that depends on the order of day and month.
    pub(super) fn latest(dates: &[Self]) -> Option<Vec<bool>> {
        if dates.iter().any(Self::is_relative) && !dates.iter().all(Self::is_relative) {
            return None;
        }
        let by = |day: fn(&Self) -> Option<u32>| {
            let days: Vec<u32> = dates.iter().map(day).collect::<Option<_>>()?;
            let last = days.iter().max()?;
            Some(days.iter().map(|day| day == last).collect::<Vec<_>>())
        };
        match (by(|date| date.month_first), by(|date| date.day_first)) {
            (Some(first), Some(second)) => (first == second).then_some(first),
            (first, second) => first.or(second),
        }
    }

    /// Whether, in either order of day and month, the dates span two weeks at most.
    pub(super) fn are_within_two_weeks(dates: &[Self]) -> bool {
        let by = |day: fn(&Self) -> Option<u32>| {
            let days: Vec<u32> = dates.iter().map(day).collect::<Option<_>>()?;
            let (first, last) = (*days.iter().min()?, *days.iter().max()?);
            Some(match on_calendar(first).zip(on_calendar(last)) {
                Some((first, last)) => last.duration_since(first).as_hours() <= 14 * 24,
                None => last - first <= 14,
            })
        };
        by(|date| date.month_first) == Some(true) || by(|date| date.day_first) == Some(true)
    }

    /// The date that lower-case `text` starts with, and its length.
    pub(super) fn scan(text: &str) -> Option<(Self, usize)> {
        let (date, rest) = numeric(text).or_else(|| day_then_month(text)).or_else(|| month_then_day(text))?;
        Some((date, text.len() - rest.len()))
    }
}

/// A number of at most four digits, how many digits it has, and what follows.
fn digits(text: &str) -> Option<(u32, usize, &str)> {
    let count = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
    (1..=4).contains(&count).then(|| Some((text[..count].parse().ok()?, count, &text[count..])))?
}

fn numeric(text: &str) -> Option<(Date, &str)> {
    let (first, first_digits, rest) = digits(text)?;
    let mark = rest.chars().next().filter(|mark| matches!(mark, '/' | '-' | '.'))?;
    let (second, second_digits, rest) = digits(&rest[1..])?;
    let Some((third, third_digits, rest)) = rest.strip_prefix(mark).and_then(digits) else {
        return (mark == '/' && second_digits == 4).then(|| Some((Date::exact(second, first, 0)?, rest)))?;
    };
    if first_digits == 4 {
        return Some((Date::exact(first, second, third)?, rest));
    }
    let day_first = day_number(third, second, first).filter(|_| first > 0);
    let month_first = day_number(third, first, second).filter(|_| mark != '.' && second > 0);
    (matches!(third_digits, 2 | 4) && day_first.or(month_first).is_some())
        .then_some((Date { month_first, day_first }, rest))
}

fn month(text: &str) -> Option<(u32, &str)> {
    let length = text.bytes().take(10).take_while(u8::is_ascii_lowercase).count();
    let index = MONTHS.iter().position(|name| length >= 3 && name.starts_with(&text[..length]))?;
    Some((index as u32 + 1, text[length..].strip_prefix('.').unwrap_or(&text[length..])))
}

fn after_day(text: &str) -> &str {
    let text = ["st", "nd", "rd", "th"].iter().find_map(|ending| text.strip_prefix(ending)).unwrap_or(text);
    text.strip_prefix(',').unwrap_or(text)
}

fn day_then_month(text: &str) -> Option<(Date, &str)> {
    let (day, _, rest) = digits(text)?;
    let (month, rest) = month(after_day(rest).strip_prefix([' ', '-', '/'])?)?;
    let (year, year_digits, rest) = digits(after_day(rest).strip_prefix([' ', '-', '/'])?)?;
    matches!(year_digits, 2 | 4).then(|| Some((Date::exact(year, month, day)?, rest)))?
}

fn month_then_day(text: &str) -> Option<(Date, &str)> {
    let (month, rest) = month(text)?;
    let (number, count, rest) = digits(rest.strip_prefix([' ', '-'])?)?;
    if count == 4 {
        return Some((Date::exact(number, month, 0)?, rest));
    }
    let (year, year_digits, rest) = digits(after_day(rest).strip_prefix([' ', '-'])?)?;
    (year_digits == 4).then(|| Some((Date::exact(year, month, number)?, rest)))?
}
