//! A result as the later stages take it, with no tokens left in it.

use crate::{
    Catalogue,
    catalogue::Specimen,
    unit::Unit,
    value::{Band, Expected, Place, Value, Verdict},
    when::When,
};

/// Something read, with its spelling on the report.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Printed<T> {
    pub(crate) read: T,
    pub(crate) text: String,
}

impl<T> Printed<T> {
    pub(crate) fn new(read: T, text: &str) -> Self {
        Self { read, text: squeeze(text) }
    }
}

/// The text with each run of white space as one space, cut to a length that fits a label.
pub(super) fn squeeze(text: &str) -> String {
    const LONGEST: usize = 80;
    if text.len() <= LONGEST && !text.contains(['\t', '\n']) && !text.contains("  ") {
        return text.to_owned();
    }
    text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1).take(LONGEST).collect()
}

/// What a row is a result of.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Subject {
    /// An index into the catalogue.
    Marker(usize),
    /// A species of a genus in the catalogue.
    Species {
        genus: usize,
        name: String,
    },
    Food {
        name: String,
        is_ige: bool,
    },
    Other {
        name: String,
    },
}

impl Subject {
    /// The catalogue's entry for it, or for its genus.
    pub(crate) fn marker(&self) -> Option<usize> {
        match *self {
            Self::Marker(marker) | Self::Species { genus: marker, .. } => Some(marker),
            Self::Food { .. } | Self::Other { .. } => None,
        }
    }

    pub(crate) fn id(&self, catalogue: &Catalogue) -> String {
        match self {
            Self::Marker(marker) => catalogue.definitions[*marker].id().to_owned(),
            Self::Species { name, .. } | Self::Food { name, .. } => snake_case(name),
            // It is not the catalogue's marker, so it must not pass for it.
            Self::Other { name } if catalogue.index_of(&snake_case(name)).is_some() => {
                format!("other_{}", snake_case(name))
            }
            Self::Other { name } => snake_case(name),
        }
    }
}

fn snake_case(name: &str) -> String {
    let lower = name.to_lowercase().replace('\'', "");
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !matches!(*word, "" | "spp" | "sp" | "acid"));
    words.collect::<Vec<_>>().join("_")
}

#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub(crate) subject: Subject,
    pub(crate) value: Printed<Value>,
    pub(crate) unit: Option<Printed<Unit>>,
    pub(crate) expected: Option<Printed<Expected>>,
    /// The range's unit, when it differs from the value's.
    pub(crate) range_unit: Option<Unit>,
    pub(crate) flag: Option<Verdict>,
    pub(crate) grade: Option<u8>,
    pub(crate) bands: Vec<Band>,
    pub(crate) specimen: Option<Specimen>,
    pub(crate) when: Option<When>,
    /// Sorted and counted from 1.
    pub(crate) lines: Vec<u32>,
    /// The line and cell of the value.
    pub(crate) place: (u32, u32),
}

impl Row {
    pub(crate) fn new(subject: Subject, value: Printed<Value>) -> Self {
        Self {
            subject,
            value,
            unit: None,
            expected: None,
            range_unit: None,
            flag: None,
            grade: None,
            bands: Vec::new(),
            specimen: None,
            when: None,
            lines: Vec::new(),
            place: (0, 0),
        }
    }

    pub(crate) fn is_food(&self) -> bool {
        matches!(self.subject, Subject::Food { .. })
    }

    /// Whether it is clear or not, as far as the report itself says.
    pub(crate) fn is_clear(&self) -> Option<bool> {
        let by_word = |verdict: Verdict| verdict.is_clear() || verdict == Verdict::VeryLow;
        let by_range = self.place_in_range().map(|place| place == Place::Inside);
        match self.value.read {
            Value::Word(verdict) => Some(by_word(verdict)),
            Value::Grade(grade) => Some(grade == 0),
            value => self.flag.map(by_word).or(by_range).or((value == Value::BelowDetection).then_some(true)),
        }
    }

    pub(crate) fn is_critical(&self) -> bool {
        self.flag.is_some_and(Verdict::is_critical)
            || matches!(self.value.read, Value::Word(word) if word.is_critical())
    }

    /// Where the value lies against the printed range.
    pub(crate) fn place_in_range(&self) -> Option<Place> {
        self.expected.as_ref().filter(|_| self.range_unit.is_none())?.read.place(self.value.read)
    }

    /// Whether the value, printed range and flag cannot all be right.
    pub(crate) fn contradicts_flag(&self, has_flags_elsewhere: bool) -> bool {
        let Some(place) = self.place_in_range() else { return false };
        match self.flag {
            None => has_flags_elsewhere && place != Place::Inside,
            Some(Verdict::High | Verdict::Positive) => place != Place::Above,
            Some(Verdict::Low | Verdict::CriticalLow) => place != Place::Below && !self.is_food(),
            Some(Verdict::Normal | Verdict::Negative) => place != Place::Inside,
            Some(Verdict::Abnormal | Verdict::Critical) => place == Place::Inside,
            // A lab's borderline band may lie just inside its range.
            Some(Verdict::Equivocal) => {
                place == Place::Inside
                    && self.expected.as_ref().is_some_and(|expected| {
                        expected.read.place(self.value.read.scaled(2.0)) == Some(Place::Inside)
                            && expected.read.place(self.value.read.scaled(0.5)) == Some(Place::Inside)
                    })
            }
            Some(_) => false,
        }
    }
}

/// No breath test runs longer.
pub(crate) const LONGEST_TEST_MINUTES: u32 = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gas {
    Hydrogen,
    Methane,
    Sulfide,
}

impl Gas {
    pub(crate) const ALL: [Self; 3] = [Self::Hydrogen, Self::Methane, Self::Sulfide];

    /// The id of the marker that sums up its readings.
    pub(crate) fn marker_id(self) -> &'static str {
        match self {
            Self::Hydrogen => "hydrogen_rise",
            Self::Methane => "methane_peak",
            Self::Sulfide => "hydrogen_sulfide_peak",
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Hydrogen => "Hydrogen",
            Self::Methane => "Methane",
            Self::Sulfide => "Hydrogen sulfide",
        }
    }

    pub(crate) fn of_marker(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|gas| gas.marker_id() == id)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct GasReading {
    /// A number or a bound.
    pub(crate) value: Printed<Value>,
    /// The line and cell; line 0 when the visitor typed it.
    pub(crate) place: (u32, u32),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Sample {
    pub(crate) minutes: u32,
    /// Indexed by `Gas`.
    pub(crate) gases: [Option<GasReading>; 3],
    pub(crate) is_invalid: bool,
    pub(crate) is_corrected: bool,
}

impl Sample {
    /// Where the sample of these minutes is among those in order. It is added if there is none.
    pub(crate) fn place_in(samples: &mut Vec<Self>, minutes: u32) -> usize {
        samples.binary_search_by_key(&minutes, |sample| sample.minutes).unwrap_or_else(|at| {
            samples.insert(at, Self { minutes, ..Self::default() });
            at
        })
    }
}
