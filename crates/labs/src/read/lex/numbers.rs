//! Tokens that start with a digit: values, dates, times and the digits of names.

use super::scanner::{Scanner, is_letter};
use crate::{
    lexicon::{Cue, Duration, Role, Tag},
    normalize::DecimalMark,
    read::{
        date::Date,
        token::{Gap, Kind},
    },
    unit,
    value::Value,
};

/// No result has more digits; longer runs are record numbers.
const LONGEST_NUMBER: usize = 19;
/// As in `1-23456-7`.
const SHORTEST_RECORD_NUMBER: usize = 9;
const LONGEST_ROW: usize = 200;
const HOURS: [&str; 11] = ["0", "0.5", "1", "1.5", "2", "2.5", "3", "4", "5", "6", "24"];

fn digit_count(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the `-1312` that gives the time after a date.
fn stamp_length(text: &str) -> usize {
    let is_time = |time: &str| digit_count(time) == 4 && time < "24" && !time[4..].starts_with(['-', '/', '.']);
    if text.strip_prefix(['-', '@', ':']).is_some_and(is_time) { 5 } else { 0 }
}

/// A signed exponent of up to three digits, and its length.
pub(super) fn exponent(text: &str) -> Option<(i32, usize)> {
    let sign = usize::from(text.starts_with(['+', '-']));
    let count = digit_count(&text[sign..]);
    (1..=3).contains(&count).then(|| Some((text[..sign + count].parse().ok()?, sign + count)))?
}

impl Scanner<'_> {
    pub(super) fn digits(&mut self) {
        let count = digit_count(self.rest());
        if self.is_damaged() {
            return self.push(Kind::Garbled, self.glued_length());
        }
        if let Some(length) = self.record_number() {
            return self.push(Kind::Code, length);
        }
        if let Some(kind) = self.part_of_name(count) {
            let is_subtype = self.lower[..self.at].ends_with("dq") && self.peek(count) == b'.';
            return self.push(kind, if kind == Kind::Garbled || is_subtype { self.glued_length() } else { count });
        }
        if let Some((date, length)) = Date::scan(self.rest()) {
            return self.push(Kind::Date(date), length + stamp_length(&self.rest()[length..]));
        }
        if let Some((unit, length)) = unit::cell_count(self.rest()) {
            return self.push(Kind::Unit(unit), length);
        }
        let (kind, length) = self.clock_or_titer(count).unwrap_or_else(|| self.number());
        self.push(kind, length);
    }

    /// The length of `26-5519027-FCP-0`, whose pieces are neither names nor results.
    fn record_number(&self) -> Option<usize> {
        let length = (0..40).take_while(|&at| self.peek(at).is_ascii_alphanumeric() || self.peek(at) == b'-').count();
        let pieces = || self.rest()[..length].split('-');
        let is_record = length >= SHORTEST_RECORD_NUMBER
            && pieces().count() > 2
            && pieces().any(|piece| digit_count(piece) > 4)
            && pieces().all(|piece| !piece.is_empty() && piece.len() - digit_count(piece) < 4);
        let has_letter_inside = !self.rest()[..length].contains('-')
            && self.rest()[..length]
                .get(digit_count(&self.rest()[..length]) + 1..)
                .is_some_and(|tail| digit_count(tail) > 4);
        let is_phone = length == 8
            && digit_count(self.rest()) == 3
            && self.rest()[3..].starts_with("-0")
            && digit_count(&self.rest()[4..]) == 4;
        (is_record || has_letter_inside || is_phone).then_some(length)
    }

    /// A lost character, or a letter that looks like a digit, is part of this number: `1O5`, `l.5`.
    fn is_damaged(&self) -> bool {
        const STRAYS: [char; 5] = ['\u{fffd}', 'O', 'o', 'I', 'l'];
        let (before, rest) = self.document.text[..self.lower.len()].split_at(self.at);
        let stem = before.strip_suffix('.').and_then(|before| before.strip_suffix(STRAYS));
        let tail = rest[DecimalMark::number_length(rest.as_bytes())..].strip_prefix(STRAYS);
        before.ends_with('\u{fffd}')
            || stem.is_some_and(|stem| !stem.ends_with(char::is_alphabetic))
            || tail.is_some_and(|tail| {
                digit_count(tail.strip_prefix('.').unwrap_or(tail)) > 0
                    || !tail.starts_with(|c: char| c.is_alphabetic() || c == '/')
                        && !rest[..rest.len() - tail.len()].ends_with('l')
            })
    }

    /// The length of these digits and all that is glued to them, so that no number starts in their middle.
    fn glued_length(&self) -> usize {
        let is_inside = |at: usize| match self.peek(at) {
            b'.' | b',' | b'^' => self.peek(at + 1).is_ascii_digit(),
            b'+' | b'-' => at > 0 && self.peek(at - 1) == b'e' && self.peek(at + 1).is_ascii_digit(),
            byte => byte.is_ascii_digit() || is_letter(byte),
        };
        (0..).take_while(|&at| is_inside(at)).count().max(1)
    }

    /// Digits such as those of `4-Cresol`, `O157` and `Elastase 1`.
    fn part_of_name(&self, count: usize) -> Option<Kind> {
        if count == 0 {
            return None;
        }
        let digits = &self.rest()[..count];
        let word = self.lexicon.word(digits);
        let is_whole = !(matches!(self.peek(count), b'.' | b',') && self.peek(count + 1).is_ascii_digit());
        let is_grade = self.peek(count) == b'+' && !self.peek(count + 1).is_ascii_alphanumeric();
        if let Some((before, token)) = self.word_before() {
            let is_attached = self.gap == Gap::Glued && self.tokens.last().is_some_and(|last| last.start <= token.end);
            let is_paired = self.lexicon.are_paired(before, word);
            let has_unit = || unit::scan(self.rest()[count..].trim_start_matches(' ')).is_some();
            let is_first_part = || self.peek(count) == b',' && self.starts_prefixed_word(count);
            // The 25 of "Vitamin D 25 Hydroxy" is part of the name; that of "Vitamin D 25 Low" is not.
            let is_in_place = || {
                let is_last = self.lexicon.end_a_name(before, word) && (token.width() > 1 || count > 1);
                let next = self.near(count).split(' ').nth(1).and_then(|next| self.lexicon.word(next));
                is_last
                    || matches!(self.peek(count), b'-' | b'/' | b',')
                    || self.lexicon.are_paired(word, self.word_after(count).or(next))
            };
            let is_allele = token.text(self.lower) == "dq";
            if is_paired
                && !is_grade
                && (is_whole || is_first_part() || is_allele)
                && (is_attached || !has_unit() && is_in_place())
            {
                return Some(Kind::Word(word));
            }
            if is_attached {
                let extends_name =
                    (1..count.min(3)).any(|end| self.lexicon.are_paired(before, self.lexicon.word(&digits[..end])));
                let ends_name = before.is_some_and(|before| token.width() > 2 && before.role != Role::Paperwork)
                    && !token.is_bracketed;
                if extends_name && ends_name {
                    return Some(Kind::Garbled);
                }
                if !ends_name {
                    let has_power = self.power_of_ten(count).is_some_and(|(_, end)| end > count);
                    let is_label = is_whole && !has_power || self.starts_prefixed_word(count);
                    return Some(if is_label { Kind::Word(word) } else { Kind::Garbled });
                }
            }
        }
        // The 2 of "Shiga toxin 1 and 2".
        if let [.., first, and] = self.tokens[..]
            && and.is(Cue::And)
            && matches!(first.kind, Kind::Word(_))
            && first.text(self.lower) == "1"
            && digits == "2"
        {
            return Some(Kind::Word(word));
        }
        let next = self.word_after(count);
        let is_spaced_prefix = is_whole
            && self.lexicon.are_paired(word, next)
            && self.tokens.last().is_none_or(|last| {
                !matches!(last.kind, Kind::Word(_))
                    || next.is_some_and(|next| next.role == Role::Plain && !next.has(Tag::Food))
            })
            && unit::scan(self.rest()[count..].trim_start_matches(' ')).is_none()
            && self.duration(count).is_none()
            && !matches!(
                self.near(count).trim_start_matches(' ').split(' ').next(),
                Some("and" | "or" | "h" | "l" | "a")
            );
        (is_spaced_prefix || (count <= 2 && self.starts_prefixed_word(count))).then_some(Kind::Word(word))
    }

    /// Whether `-cresol` or `,5-furan` follows the digits.
    fn starts_prefixed_word(&self, count: usize) -> bool {
        let hyphen = if self.peek(count) == b',' && self.peek(count + 1).is_ascii_digit() { count + 2 } else { count };
        let is_term = || {
            let letters = (hyphen + 1..hyphen + 24).take_while(|&at| self.peek(at).is_ascii_alphabetic()).count();
            let entry = self.lexicon.entry(&self.rest()[hyphen + 1..hyphen + 1 + letters]);
            entry.is_some_and(|entry| entry.terms.iter().any(|(rest, _)| rest.is_empty()))
        };
        // The rest of "Furan-2,5-" is on the next line.
        let is_wrapped = self.gap == Gap::Glued
            && self.word_before().is_some()
            && matches!(self.peek(hyphen + 1), b' ' | b'\t' | b'\n');
        self.peek(hyphen) == b'-'
            && (is_wrapped || is_letter(self.peek(hyphen + 1)) || self.peek(hyphen + 1) == b'(')
            && self.duration(count).is_none()
            && !is_term()
            && Date::scan(self.rest()).is_none()
    }

    fn clock_or_titer(&self, count: usize) -> Option<(Kind, usize)> {
        let after = self.rest()[count..].strip_prefix(':').filter(|_| (1..=2).contains(&count))?;
        let second_count = digit_count(after);
        let (first, second): (u32, u32) = (self.rest()[..count].parse().ok()?, after[..second_count].parse().ok()?);
        let mut length = count + 1 + second_count;
        if self.peek(length) == b':' && self.peek(length + 1).is_ascii_digit() && self.peek(length + 2).is_ascii_digit()
        {
            length += 3;
        }
        let half_day = [" am", " pm", "am", "pm", " a.m.", " p.m."]
            .into_iter()
            .find(|mark| self.rest()[length..].starts_with(mark) && !is_letter(self.peek(length + mark.len())));
        let follows_date = self.tokens.last().is_some_and(|token| matches!(token.kind, Kind::Date(_)));
        if first == 1 && count == 1 && half_day.is_none() && !follows_date {
            return Some((Kind::Value(Value::Titer(None, second.into())), length));
        }
        let hour = half_day.map_or(first, |mark| first % 12 + if mark.contains('p') { 12 } else { 0 });
        (second_count == 2 && second < 60 && hour < 24)
            .then(|| (Kind::Clock(hour * 60 + second), length + half_day.map_or(0, str::len)))
    }

    fn number(&self) -> (Kind, usize) {
        let length = DecimalMark::number_length(self.rest().as_bytes());
        let digits = &self.rest()[..length];
        if self.peek(length) == b'\'' && self.peek(length + 1).is_ascii_digit() {
            return (Kind::Garbled, length + 1 + digit_count(&self.rest()[length + 1..]));
        }
        // A portal's gauge doubles every character of its labels: 33..99.
        let is_doubled =
            |text: &str| text.len().is_multiple_of(2) && text.as_bytes().chunks(2).all(|pair| pair[0] == pair[1]);
        if let Some(fraction) =
            self.rest()[length..].strip_prefix("..").filter(|tail| digit_count(tail) > 0 && is_doubled(digits))
        {
            return (Kind::Code, length + 2 + digit_count(fraction));
        }
        let is_integer = digit_count(digits) == length;
        let is_padded = is_integer && length > 1 && digits.starts_with('0');
        let is_price = ["$", "$ "].iter().any(|sign| self.lower[..self.at].ends_with(sign))
            || self.rest()[length..].starts_with('$')
            || self.rest()[length..].starts_with(" $");
        let is_billing_code = is_integer && length == 5 && self.rest().bytes().take(40).any(|byte| byte == b'$');
        if is_price
            || is_billing_code
            || length > LONGEST_NUMBER
            || (is_padded && digits != "00" && self.duration(length).is_none())
        {
            return (Kind::Code, length);
        }
        let Some((power, end)) = self.power_of_ten(length) else {
            let times_ten = self.rest()[length..].bytes().take(6).position(|byte| byte == b'0');
            let has_lost_power = self.peek(length) != b'^';
            return (Kind::Garbled, length + times_ten.filter(|_| has_lost_power).map_or(0, |at| at + 1));
        };
        let is_spelled_as_float =
            if end == length { is_integer } else { self.peek(length) == b'e' && !digits.contains(',') };
        let number = if is_spelled_as_float {
            self.rest()[..end].parse().ok()
        } else {
            // A mantissa has no thousands, whatever the document's decimal mark.
            let plain =
                if end > length { Some(digits.replace(',', ".")) } else { self.document.decimal_mark.plain(digits) };
            let is_bare_power = digits == "10" && self.peek(length) == b'^';
            let mantissa = if is_bare_power { Some("1".to_owned()) } else { plain };
            mantissa
                .and_then(|plain| if power == 0 { plain.parse().ok() } else { format!("{plain}e{power}").parse().ok() })
        };
        let Some(number) = number.filter(|number: &f64| *number < 1e20 && power.abs() < 20) else {
            return (Kind::Garbled, end);
        };
        if let Some((duration, word_length)) = self.duration(end) {
            return self.span_of_time(number, duration, end + word_length);
        }
        if is_integer && end == 1 && number <= 6.0 && self.peek(1) == b'+' && !self.peek(2).is_ascii_digit() {
            return (Kind::Value(Value::Grade(number as u8)), 2);
        }
        (Kind::Value(Value::Number(number)), end)
    }

    /// The power of ten after a number and where it ends. `None` when `x 10` has lost its exponent.
    fn power_of_ten(&self, length: usize) -> Option<(i32, usize)> {
        let rest = &self.rest()[length..];
        let end = |tail: &str, used: usize| self.rest().len() - tail.len() + used;
        let after_e =
            rest.strip_prefix('e').or_else(|| rest.strip_prefix(" e").filter(|tail| tail.starts_with(['+', '-'])));
        let after_caret = rest.strip_prefix('^').filter(|_| self.rest().starts_with("10^"));
        if let Some((tail, (power, used))) = after_e.or(after_caret).and_then(|tail| Some((tail, exponent(tail)?))) {
            return Some((power, end(tail, used)));
        }
        // In `3.2  x10^3  <5.0  x10^2` each number has a power of its own.
        let spaced = rest.trim_start_matches([' ', '\t']);
        let has_own = spaced.starts_with("x10^") && self.has_two_powers();
        let times = if has_own { spaced } else { rest.strip_prefix(' ').unwrap_or(rest) }.strip_prefix(['x', '*']);
        let Some(tail) = times.and_then(|tail| tail.strip_prefix(' ').unwrap_or(tail).strip_prefix("10")) else {
            return (!rest.starts_with('^')).then_some((0, length));
        };
        if unit::cell_count(&self.rest()[self.rest().len() - tail.len() - 2..]).is_some() {
            return Some((0, length));
        }
        let tail = ["^", "**", "e", "*"].iter().find_map(|mark| tail.strip_prefix(mark))?;
        exponent(tail).map(|(power, used)| (power, end(tail, used)))
    }

    fn has_two_powers(&self) -> bool {
        let line = &self.lower.as_bytes()[self.line_start..];
        line.iter().take(LONGEST_ROW).filter(|&&byte| byte == b'^').count() > 1
    }

    /// A word of time or dose after a number, and its length.
    fn duration(&self, length: usize) -> Option<(Duration, usize)> {
        if self.peek(length) == b'\'' {
            return Some((Duration::Minutes, 1));
        }
        let plus = usize::from(self.rest()[length..].starts_with("+ y"));
        let start = length + plus + usize::from(matches!(self.peek(length + plus), b' ' | b'-'));
        let count = (start..start + 10).take_while(|&at| self.peek(at).is_ascii_alphabetic()).count();
        let (word, after) = self.rest().get(start..)?.split_at(count);
        let is_lower_case = || self.document.text.as_bytes()[self.at + start].is_ascii_lowercase();
        let duration = match word {
            "m" if start == length => Duration::Minutes,
            "nd" if start == length => Duration::Count,
            // "64 h" after a name is a flag; "1 h" and "24 h" are times.
            "h" if is_lower_case() && !after.starts_with('2') && HOURS.contains(&&self.rest()[..length]) => {
                Duration::Hours
            }
            // "10x the limit", but not "5 x 10^9/L".
            "x" if !after.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit()) => Duration::Count,
            _ => self.lexicon.entry(word)?.duration?,
        };
        let is_other_word = match duration {
            Duration::Amount => after.trim_start_matches(' ').starts_with(['/', 'p']),
            Duration::Days if count == 1 => !after.starts_with(" ago"),
            _ => false,
        };
        (!is_other_word).then_some((duration, start + count - length))
    }

    /// The token for so many minutes, weeks or tablets, which end at `length`.
    fn span_of_time(&self, number: f64, duration: Duration, length: usize) -> (Kind, usize) {
        let days = match duration {
            Duration::Minutes => return (Kind::Minutes(number), length),
            Duration::Hours => return (Kind::Minutes(number * 60.0), length),
            Duration::Years => return (Kind::Ages(number, number), length),
            Duration::Count | Duration::Amount => return (Kind::Code, length),
            Duration::Days => number,
            Duration::Weeks => number * 7.0,
            Duration::Months => number * 30.0,
        };
        match self.rest()[length..].starts_with(" ago") {
            true => (Kind::Date(Date::ago(days)), length + " ago".len()),
            false => (Kind::Code, length),
        }
    }
}
