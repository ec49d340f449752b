//! Units: finding one in text, and converting between two of the same dimension.

use std::borrow::Cow;

/// What one side of a unit counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dimension {
    Mass,
    Volume,
    Moles,
    Cells,
    Length,
    /// Units of activity, whose size depends on the assay.
    Activity,
    Minute,
    Hour,
    Day,
    /// A microscope's field of view, which only stands under the line.
    Field,
    /// Anything that equals only itself, by its place in `OTHERS`.
    Other(u8),
}

const OTHERS: [&str; 14] =
    ["%", "ppm", "ppb", "org", "cfu", "copies", "hdu", "cu", "flu", "au", "eu", "meq", "ru", "mfi"];

fn other(name: &str) -> Option<Part> {
    OTHERS.iter().position(|known| *known == name).map(|at| (Dimension::Other(at as u8), 0))
}

/// A dimension with its power of ten.
type Part = (Dimension, i8);

/// A unit. One that is not understood converts to nothing, not even itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Unit {
    top: Option<Part>,
    bottom: Option<Part>,
}

impl Unit {
    pub(crate) const UNKNOWN: Self = Self { top: None, bottom: None };

    /// Reads a whole string, such as `µg/g` after normalizing or `ug/g_creatinine`.
    pub(crate) fn parse(text: &str) -> Self {
        let mut text = Cow::Borrowed(text.trim());
        if text.bytes().any(|byte| byte.is_ascii_uppercase() || byte == b'_') {
            text = text.to_ascii_lowercase().replace('_', " ").into();
        }
        match scan(&text) {
            Some((unit, length)) if length == text.len() => unit,
            _ => Self::UNKNOWN,
        }
    }

    /// What to multiply by to express a number of this unit in the other.
    pub(crate) fn factor_to(self, other: Self) -> Option<f64> {
        let (from, to) = (self.top?, other.top?);
        let bottom = |unit: Self| unit.bottom.map(|part| part.0);
        if from.0 != to.0 || bottom(self) != bottom(other) {
            return None;
        }
        let power = |unit: Self| unit.bottom.map_or(0, |part| part.1);
        let shift = (from.1 - power(self)) - (to.1 - power(other));
        // U/L and U/mL come from different assays, so a factor of 1,000 means nothing.
        (shift == 0 || from.0 != Dimension::Activity).then(|| 10f64.powi(shift.into()))
    }

    pub(crate) fn is(self, name: &str) -> bool {
        self.bottom.is_none() && self.top.is_some() && self.top == other(name)
    }

    /// A mass or an activity with nothing that it is measured in: a dose, or a unit cut short.
    pub(crate) fn is_amount(self) -> bool {
        self.bottom.is_none() && matches!(self.top, Some((Dimension::Mass | Dimension::Activity, _)))
    }

    /// Whether this is the other with its end cut off, as `mcg` is of `ug/g`.
    pub(crate) fn is_start_of(self, other: Self) -> bool {
        self.is_amount() && self.top == other.top
    }

    pub(crate) fn is_activity(self) -> bool {
        matches!(self.top, Some((Dimension::Activity, _)))
    }

    pub(crate) fn is_understood(self) -> bool {
        self.top.is_some()
    }

    /// It counts a mass or moles.
    pub(crate) fn is_of_substance(self) -> bool {
        matches!(self.top, Some((Dimension::Mass | Dimension::Moles, _)))
    }

    /// It counts femtograms.
    pub(crate) fn is_of_traces(self) -> bool {
        self.top == Some((Dimension::Mass, -15))
    }

    /// It could count organisms, or give their share.
    pub(crate) fn is_of_organisms(self) -> bool {
        self.is_of_traces() || !self.is_of_substance() && !self.is_activity()
    }

    /// It is per volume, as blood results are.
    pub(crate) fn is_concentration(self) -> bool {
        matches!(self.bottom, Some((Dimension::Volume, _)))
    }

    pub(crate) fn is_per_field(self) -> bool {
        matches!(self.bottom, Some((Dimension::Field, _)))
    }

    /// kU/L, the unit of allergen IgE.
    pub(crate) fn is_allergen_unit(self) -> bool {
        self.top == Some((Dimension::Activity, 3))
    }
}

fn part(word: &str) -> Option<Part> {
    use Dimension::{Activity, Day, Field, Hour, Length, Mass, Minute, Moles, Volume};
    Some(match word {
        "kg" => (Mass, 3),
        "g" | "gm" | "gr" | "gram" | "grams" => (Mass, 0),
        "mg" | "milligrams" => (Mass, -3),
        "ug" | "mcg" | "microg" | "microgram" | "micrograms" => (Mass, -6),
        "ng" | "nanograms" => (Mass, -9),
        "pg" => (Mass, -12),
        "l" | "liter" | "litre" => (Volume, 0),
        "dl" => (Volume, -1),
        "ml" | "milliliter" => (Volume, -3),
        "ul" | "mcl" | "microliter" | "microlitre" => (Volume, -6),
        "fl" => (Volume, -15),
        "mol" | "mole" | "molcr" => (Moles, 0),
        "mmol" => (Moles, -3),
        "umol" | "mcmol" | "micromol" => (Moles, -6),
        "nmol" => (Moles, -9),
        "pmol" => (Moles, -12),
        "u" | "iu" | "unit" | "units" => (Activity, 0),
        "ku" | "kiu" | "kua" => (Activity, 3),
        "mu" | "miu" => (Activity, -3),
        "uu" | "uiu" => (Activity, -6),
        "percent" => other("%")?,
        "orgs" | "organisms" => other("org")?,
        "fg" | "femtograms" => (Mass, -15),
        "min" => (Minute, 0),
        "h" | "hr" | "hrs" | "hour" => (Hour, 0),
        "d" | "day" => (Day, 0),
        "hpf" | "lpf" => (Field, 0),
        "mm" => (Length, -3),
        "cumm" => (Volume, -6),
        _ => other(word)?,
    })
}

fn word_at(text: &str, at: usize) -> &str {
    let rest = &text[at..];
    let length = match rest.as_bytes().first() {
        Some(b'%') => 1,
        _ => rest.bytes().take_while(|b| b.is_ascii_alphabetic() || !b.is_ascii()).count(),
    };
    &rest[..length]
}

/// The end of the first of `options` that stands at `at` and ends a word.
fn skip_any(text: &str, at: usize, options: &[&str]) -> Option<usize> {
    let ends_word = |end: usize| !text.as_bytes().get(end).is_some_and(u8::is_ascii_alphabetic);
    options
        .iter()
        .find(|option| text[at..].starts_with(**option) && ends_word(at + option.len()))
        .map(|option| at + option.len())
}

/// The cells per volume that lower-case `text` starts with, and its length: `x10E3/uL`, `10*9/L`, `K/uL`, `/cumm`.
pub(crate) fn cell_count(text: &str) -> Option<(Unit, usize)> {
    const WORDS: [(&[&str], i8); 4] = [
        (&["thousands", "thousand", "thous", "thou", "k", "1000"], 3),
        (&["lakhs", "lakh", "lacs"], 5),
        (&["millions", "million", "mill", "mil", "m"], 6),
        (&["cells", ""], 0),
    ];
    const VOLUMES: [(&[&str], i8); 3] =
        [(&["l"], 0), (&["ul", "mcl", "mm3", "mm^3", "cumm", "cmm", "cu mm", "cu.mm"], -6), (&["nl"], -9)];
    let start = ["x ", "x"].into_iter().find(|times| text.starts_with(times)).map_or(0, str::len);
    let power_of_ten = || {
        let rest = text[start..].strip_prefix("10").or_else(|| (start > 0).then(|| &text[start..]))?;
        let rest = ["**", "^", "e", "*", "("].into_iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
        let (power, rest) = rest.split_at(rest.bytes().take(2).take_while(u8::is_ascii_digit).count());
        Some((text.len() - rest.trim_start_matches(')').len(), power.parse().ok().filter(|&power| power > 0)?))
    };
    let (at, top) = power_of_ten()
        .or_else(|| WORDS.iter().find_map(|&(words, power)| Some((skip_any(text, start, words)?, power))))?;
    let at = skip_any(text, at, &[" cells"]).unwrap_or(at);
    let at = at + text[at..].starts_with('/').then_some(1)?;
    let (end, bottom) = VOLUMES.iter().find_map(|&(words, power)| Some((skip_any(text, at, words)?, power)))?;
    Some((Unit { top: Some((Dimension::Cells, top)), bottom: Some((Dimension::Volume, bottom)) }, end))
}

/// The unit that lower-case `text` starts with, and its length.
pub(crate) fn scan(text: &str) -> Option<(Unit, usize)> {
    if let Some(count) = cell_count(text) {
        return Some(count);
    }
    if let Some(end) = skip_any(text, 0, &["/100 wbcs", "/100 wbc", "/100wbc"]) {
        return Some((Unit::UNKNOWN, end));
    }
    if let Some(rest) = text.strip_prefix("genome ").filter(|rest| rest.starts_with("copies")) {
        return scan(rest).map(|(unit, length)| (unit, length + "genome ".len()));
    }
    let first = word_at(text, 0);
    let top = part(first);
    let mut at = first.len();
    if top.is_some() {
        at = skip_any(text, at, &[" elast.", " elast", " hb", " e1"]).unwrap_or(at);
    } else if !text[at..].starts_with('/') {
        return None;
    }
    let divider = ["/", " / ", " per "].into_iter().find(|divider| text[at..].starts_with(divider));
    if let Some(divider) = divider {
        let start = at + divider.len();
        let is_day = text[start..].starts_with("24");
        let start =
            ["24 ", "24"].iter().find(|day| text[start..].starts_with(**day)).map_or(start, |day| start + day.len());
        let second = word_at(text, start);
        // A flag is glued between the unit and the range of `24.7 ng/mLL33.9 - 134.5`.
        let is_flagged =
            part(second).is_none() && text[start + second.len()..].starts_with(|c: char| c.is_ascii_digit());
        let second = second.strip_suffix(['h', 'l']).filter(|_| is_flagged).unwrap_or(second);
        // "H/L" heads a flag column, "IgA/G" is a name, and "ppm / H2" is not per hour.
        let is_name = matches!(first, "h" | "ppm" | "a")
            || first == "l" && second != "l"
            || (top.is_none() && first.starts_with("ig"));

        if let Some(bottom) = part(second).filter(|_| !is_name) {
            const OF: &[&str] = &[
                " creatinine",
                " creat",
                " crea",
                " crt",
                " cr",
                " stool",
                " feces",
                " faeces",
                "/1.73m2",
                "/1.73 m2",
                "/1.73m^2",
                "/1.73m*2",
                "/1.73 sq m",
                "/1.73sqm",
                "/1.73",
            ];
            let end = start + second.len();
            let bottom = if is_day && bottom.0 == Dimension::Hour { (Dimension::Day, 0) } else { bottom };
            let top = top.filter(|_| bottom.0 != Dimension::Field);
            return Some((Unit { top, bottom: Some(bottom) }, skip_any(text, end, OF).unwrap_or(end)));
        }
    }
    let stands_alone = matches!(first, "u" | "units" | "iu" | "pg" | "fl" | "mg" | "ug" | "mcg")
        || matches!(top, Some((Dimension::Other(_), _))) && top != other("org");
    let length = skip_any(text, first.len(), &[" x 1000", " x1000"]).unwrap_or(first.len());
    stands_alone.then_some((Unit { top, bottom: None }, length))
}

#[cfg(test)]
mod tests {
    use super::Unit;

    fn factor(from: &str, to: &str) -> Option<f64> {
        Unit::parse(from).factor_to(Unit::parse(to))
    }

    #[test]
    fn converts_within_a_dimension() {
        assert_eq!(factor("mg/kg", "ug/g"), Some(1.0));
        assert_eq!(factor("ug Elast./g", "mcg/g"), Some(1.0));
        assert_eq!(factor("g/L", "mg/dL"), Some(100.0));
        assert_eq!(factor("kU/L", "U/mL"), Some(1.0));
    }

    #[test]
    fn never_converts_across_dimensions_or_assays() {
        assert_eq!(factor("ug/mL", "ug/g"), None);
        assert_eq!(factor("U/L", "U/mL"), None);
        assert_eq!(factor("HDU/mL", "U/mL"), None);
        assert_eq!(factor("blobs/g", "blobs/g"), None);
    }
}
