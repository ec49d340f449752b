//! Dates as blogs and people write them. What could mean two days is not read.

use crate::{
    clock::{Duration, Time, Zone},
    posts::is_storable,
    text::one_line,
};
use jiff::{
    civil::{self, Date},
    fmt::{rfc2822, strtime},
    tz::Offset,
};
use regex::Regex;
use std::sync::LazyLock;

/// A time without a zone is in the site's.
pub(crate) fn read(text: &str, zone: &Zone) -> Option<Time> {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        let time = r"(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?<fraction>\.\d+)?)?\s*(?<half>[ap]m)?";
        let zone = r"(?:(?<utc>z|utc|gmt)|(?<offset>[+-]\d\d(?::?\d\d)?)(?: [a-z]+)?)?";
        Regex::new(&format!(r"(?i-u)^(?<day>[[:print:]]+?)(?:(?:t|,? +(?:at )?){time}\s*{zone})?$"))
            .expect("a valid pattern")
    });
    let text = one_line(text);
    let written = || {
        let parts = PARTS.captures(&text)?;
        let number = |name| parts.name(name).map_or(Some(0), |digits| digits.as_str().parse::<i8>().ok());
        let hour = match (number("hour")?, parts.name("half").map(|half| half.as_str().eq_ignore_ascii_case("pm"))) {
            (hour, None) => hour,
            (hour @ 1..=12, Some(is_pm)) => hour % 12 + 12 * i8::from(is_pm),
            _ => return None,
        };
        let shown =
            day(&parts["day"])?.to_datetime(civil::Time::new(hour, number("minute")?, number("second")?, 0).ok()?);
        let time = match (parts.name("utc"), parts.name("offset")) {
            (Some(_), _) => Time::at(shown, Offset::UTC)?,
            (_, Some(offset)) => {
                let offset = strtime::parse("%z", format!("{:0<5}", offset.as_str().replace(':', ""))).ok()?.offset();
                Time::at(shown, offset?)?
            }
            _ => zone.moment(shown)?,
        };
        let fraction =
            parts.name("fraction").and_then(|digits| format!("{:0<6.6}", &digits.as_str()[1..]).parse().ok());
        Some(time + Duration::from_micros(fraction.unwrap_or(0)))
    };
    // jiff would take any other zone's name for UTC.
    static MAIL_ZONE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u):\d\d (?:[+-]\d{4}|z|ut|gmt|[ecmp][sd]t)(?: ?\(|$)").expect("a valid pattern")
    });
    let time = written()
        .or_else(|| Some(rfc2822::parse(&text).ok().filter(|_| MAIL_ZONE.is_match(&text))?.timestamp().into()));
    time.filter(|time| is_storable(*time))
}

fn day(text: &str) -> Option<Date> {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(\d)(?:st|nd|rd|th)\b|[-/.,]").expect("a valid pattern")
    });
    let text = NOISE.replace_all(text, "$1 ");
    let words: Vec<_> = text.split_whitespace().collect();
    let formats: &[&str] = match words[..] {
        [digits] if digits.len() == 8 => &["%Y%m%d"],
        [year, _, _] if year.len() == 4 && year.parse::<u16>().is_ok() => &["%Y %m %d", "%Y %B %d", "%Y %b %d"],
        [_, _, year] if year.len() == 4 => &["%d %m %Y", "%m %d %Y", "%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y"],
        _ => return None,
    };
    let mut days = formats.iter().filter_map(|format| Date::strptime(format, words.join(" ")).ok());
    days.next().filter(|first| days.all(|other| other == *first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_rightly_or_not_at_all() {
        let zone = Zone::named("America/New_York").unwrap();
        let read = |text| read(text, &zone).map(|time| time.to_rfc3339());
        for text in [
            "2024-03-21",
            "2024/3/21",
            "20240321",
            "21.03.2024",
            "3/21/2024",
            "March 21st, 2024",
            "Thursday, 21 Mar 2024",
            "21-Mar-2024",
            "2024-03-21 12:00 am",
        ] {
            assert_eq!(read(text).as_deref(), Some("2024-03-21T04:00:00+00:00"), "{text}");
        }
        for text in [
            "2024-01-04T19:15:00Z",
            "2024-01-04 20:15:00 +0100",
            "2024-01-04T20:15+01",
            "2024-01-04 20:15:00 +0100 CET",
            "2024-01-04T14:15:00",
            "Jan 4, 2024 at 2:15 PM",
            "Thu, 04 Jan 2024 14:15:00 EST",
        ] {
            assert_eq!(read(text).as_deref(), Some("2024-01-04T19:15:00+00:00"), "{text}");
        }
        for text in [
            "01/02/2024",
            "21/03/24",
            "2024-02-30",
            "2024-03",
            "45372",
            "yesterday",
            "2024-01-04 14:15 IST",
            "Thu, 04 Jan 2024 14:15:00 CET",
            "0000-00-00 00:00:00",
            "0001-01-01",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
