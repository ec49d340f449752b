//! Applies the visitor's corrections to what was read. A saved report may hold corrections to an older reading,
//! so one that names something that is no longer there is never an error.

use crate::{
    AnalysisError, Catalogue, Correction, TestType,
    identify::Entry,
    interpret, judge,
    read::{self, Doubt, Gas, GasReading, LONGEST_TEST_MINUTES, Printed, Reading, Row, Sample, Standing, Subject},
    value::{Expected, Value},
    when::When,
};

const LONGEST_FIELD: usize = 100;

/// The field at fault and what is wrong with it.
type Fault = (&'static str, String);

struct Corrector<'a> {
    entries: &'a mut Vec<Entry>,
    reading: &'a mut Reading,
    catalogue: &'a Catalogue,
    is_about_food: bool,
    added: usize,
    /// The key of each added result that stands for an unread line, with the line.
    typed: Vec<(String, u32)>,
    removed: Vec<String>,
}

/// Returns what the visitor took out, in words.
pub(crate) fn apply(
    corrections: &[Correction],
    entries: &mut Vec<Entry>,
    reading: &mut Reading,
    test_type: TestType,
    catalogue: &Catalogue,
) -> Result<Vec<String>, AnalysisError> {
    let mut corrector = Corrector {
        entries,
        reading,
        catalogue,
        is_about_food: test_type == TestType::FoodSensitivityIgg,
        added: 0,
        typed: Vec::new(),
        removed: Vec::new(),
    };
    for (index, correction) in corrections.iter().enumerate() {
        corrector.apply(correction).map_err(|(field, message)| AnalysisError::BadCorrection {
            index,
            field,
            message,
        })?;
    }
    for (key, line) in std::mem::take(&mut corrector.typed) {
        if let Some(at) = corrector.find(&key) {
            corrector.entries[at].row.lines = vec![line];
            corrector.dismiss(line);
        }
    }
    Ok(corrector.removed)
}

fn short<'a>(field: &'static str, text: &'a str) -> Result<&'a str, Fault> {
    if text.chars().count() > LONGEST_FIELD {
        return Err((field, format!("Use at most {LONGEST_FIELD} characters.")));
    }
    Ok(text.trim())
}

impl Corrector<'_> {
    fn apply(&mut self, correction: &Correction) -> Result<(), Fault> {
        match correction {
            Correction::Replace { key, value, unit, range } => {
                let value = value.as_deref().map(|text| self.value(text)).transpose()?;
                match (self.find(key), value) {
                    (Some(at), value) => self.change(at, value, unit.as_deref(), range.as_deref())?,
                    (None, Some(value)) => {
                        let id = key.rsplit_once('-').map_or(&**key, |(id, _)| id);
                        let name = self
                            .catalogue
                            .index_of(id)
                            .map_or_else(|| id.trim_start_matches("other_").replace('_', " "), |_| id.to_owned());
                        self.add(key.clone(), ("key", &name), value, unit.as_deref(), range.as_deref())?;
                    }
                    (None, None) => {}
                }
            }
            Correction::Drop { key } => match (self.find(key), Gas::of_marker(key)) {
                (Some(at), _) => {
                    let entry = self.entries.remove(at);
                    // A result that they added themselves was never the lab's.
                    if entry.row.place.0 > 0 {
                        let result = judge::judge(entry, &[], self.catalogue);
                        self.removed.push(format!("{} {}", result.marker.label, interpret::with_unit(&result)));
                    }
                }
                (None, Some(gas)) => {
                    self.reading.samples.iter_mut().for_each(|sample| sample.gases[gas as usize] = None);
                    self.removed.push(format!("the {} readings", gas.label().to_lowercase()));
                }
                (None, None) => {}
            },
            Correction::Add { name, value, unit, range } => {
                self.added += 1;
                self.add(
                    format!("added-{}", self.added),
                    ("name", name),
                    self.value(value)?,
                    unit.as_deref(),
                    range.as_deref(),
                )?;
            }
            Correction::Confirm { key, printed } => match (self.find(key), Gas::of_marker(key)) {
                (Some(at), _) if printed.as_ref().is_none_or(|printed| *printed == self.entries[at].row.value.text) => {
                    self.entries[at].standing = Standing::Confirmed
                }
                (None, Some(gas)) => self.reading.gases[gas as usize] = Standing::Confirmed,
                _ => {}
            },
            Correction::FromPicture { first_line, last_line } => self.doubt_pictures(*first_line..=*last_line),
            Correction::SetSample { minutes, hydrogen, methane, hydrogen_sulfide } => {
                self.set_sample(
                    *minutes,
                    [("hydrogen", hydrogen), ("methane", methane), ("hydrogenSulfide", hydrogen_sulfide)],
                )?;
            }
            Correction::DropSample { minutes } => {
                for sample in self.reading.samples.extract_if(.., |sample| sample.minutes == *minutes) {
                    if sample.gases.iter().flatten().any(|reading| reading.place.0 > 0) {
                        self.removed.push(format!("the sample at {minutes} minutes"));
                    }
                }
            }
            Correction::SetSubstrate { substrate } => self.reading.substrate = Some(*substrate),
            Correction::ClearSubstrate => self.reading.substrate = None,
            Correction::SetDate { date } => self.set_date(date)?,
            Correction::DismissLine { line } => {
                if self.dismiss(*line) {
                    self.removed.push(format!("line {line}, as holding no further result"));
                }
            }
            Correction::TypedLine { line } => self.typed.push((format!("added-{}", self.added), *line)),
        }
        Ok(())
    }

    /// A line that was unread when the visitor dismissed it may now give a doubtful result. Their word still holds.
    /// Returns whether there was anything to dismiss.
    fn dismiss(&mut self, line: u32) -> bool {
        let count = self.entries.len();
        self.reading.dismiss(line) || {
            self.entries.retain(|entry| entry.row.lines != [line] || !matches!(entry.standing, Standing::Check(_)));
            self.entries.len() < count
        }
    }

    /// Results that the report gives an earlier day of their own keep it.
    fn set_date(&mut self, date: &str) -> Result<(), Fault> {
        let when = When::parse(date);
        if when.is_none() && !date.is_empty() {
            return Err(("date", "Enter a day from 1900 on, such as 2026-03-04.".to_owned()));
        }
        let before = std::mem::replace(&mut self.reading.when, when);
        let rows = self.entries.iter_mut().map(|entry| &mut entry.row);
        rows.filter(|row| row.when.is_none() || row.when == before).for_each(|row| row.when = when);
        Ok(())
    }

    fn find(&self, key: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.key == key)
    }

    /// The visitor's result takes the place of the same test if that is now read with the same value.
    fn add(
        &mut self,
        key: String,
        (field, name): (&'static str, &str),
        value: Printed<Value>,
        unit: Option<&str>,
        range: Option<&str>,
    ) -> Result<(), Fault> {
        let subject = read::typed_subject(short(field, name)?, self.is_about_food, self.catalogue)
            .ok_or((field, "Enter the name of the test.".to_owned()))?;
        let subject = match subject {
            Subject::Marker(marker) => {
                let unit = unit.filter(|text| !text.trim().is_empty()).map(|text| read::typed_unit(text).read);
                let range = range.and_then(|text| read::typed_range(text, self.catalogue)).map(|range| range.read);
                Subject::Marker(read::by_unit(marker, unit, range, self.catalogue))
            }
            other => other,
        };
        let row = Row { when: self.reading.when, ..Row::new(subject, value) };
        let added = Entry { key, ..Entry::new(row, Standing::Confirmed, self.catalogue) };
        self.entries
            .retain(|entry| entry.id != added.id || entry.is_corrected || entry.row.value.read != added.row.value.read);
        self.entries.push(added);
        self.change(self.entries.len() - 1, None, unit, range)
    }

    fn doubt_pictures(&mut self, lines: std::ops::RangeInclusive<u32>) {
        let samples = &self.reading.samples;
        let is_pictured = |gas: usize| {
            samples
                .iter()
                .filter_map(|sample| sample.gases[gas].as_ref())
                .any(|reading| lines.contains(&reading.place.0))
        };
        let gases = self
            .reading
            .gases
            .iter_mut()
            .enumerate()
            .filter(|(gas, _)| is_pictured(*gas))
            .map(|(_, standing)| standing);
        let entries = self.entries.iter_mut().filter(|entry| entry.row.lines.iter().any(|line| lines.contains(line)));
        for standing in entries
            .map(|entry| &mut entry.standing)
            .chain(gases)
            .filter(|standing| matches!(standing, Standing::Sure(_)))
        {
            *standing = Standing::Check(Doubt::Picture);
        }
    }

    fn value(&self, text: &str) -> Result<Printed<Value>, Fault> {
        read::typed_value(short("value", text)?, self.catalogue)
            .ok_or(("value", "Enter a result such as 85, <2, 3.4e5, 2+ or Not Detected, without its unit.".to_owned()))
    }

    fn range(&self, text: &str) -> Result<Printed<Expected>, Fault> {
        read::typed_range(text, self.catalogue)
            .ok_or(("range", "Enter a range such as 0-3, <50, >200 or Negative, without its unit.".to_owned()))
    }

    fn change(
        &mut self,
        at: usize,
        value: Option<Printed<Value>>,
        unit: Option<&str>,
        range: Option<&str>,
    ) -> Result<(), Fault> {
        let unit = unit.map(|text| short("unit", text)).transpose()?;
        let range = range.map(|text| short("range", text)).transpose()?;
        let expected = range.filter(|text| !text.is_empty()).map(|text| self.range(text)).transpose()?;
        let entry = &mut self.entries[at];
        let row = &mut entry.row;
        // The lab's flag was about the old figures, unless it is all there is to judge by.
        if value.as_ref().is_some_and(|value| value.read != row.value.read)
            || expected.is_some() && expected != row.expected
        {
            let is_only_guide = row.expected.is_none() && expected.is_none() && row.is_food();
            row.flag = row.flag.filter(|flag| is_only_guide || flag.is_critical());
        }
        if let Some(value) = value {
            row.value = value;
        }
        if let Some(text) = unit {
            row.unit = (!text.is_empty()).then(|| read::typed_unit(text));
            row.range_unit = None;
        }
        if range.is_some() && expected != row.expected {
            entry.has_visitor_range = expected.is_some();
            (row.expected, row.range_unit) = (expected, None);
            row.bands.clear();
        }
        (entry.is_corrected, entry.standing) = (true, Standing::Confirmed);
        Ok(())
    }

    fn set_sample(&mut self, minutes: u32, gases: [(&'static str, &Option<String>); 3]) -> Result<(), Fault> {
        if minutes > LONGEST_TEST_MINUTES {
            return Err(("minutes", format!("Enter a time from 0 to {LONGEST_TEST_MINUTES} minutes.")));
        }
        // Samples that the visitor typed outrank a summary that was read.
        let is_typed = |gas: Gas| gases[gas as usize].1.as_deref().is_some_and(|text| !text.trim().is_empty());
        self.entries.retain(|entry| entry.is_corrected || !Gas::of_marker(&entry.id).is_some_and(is_typed));
        let samples = &mut self.reading.samples;
        let at = Sample::place_in(samples, minutes);
        for ((field, text), reading) in gases.into_iter().zip(&mut samples[at].gases) {
            let Some(text) = text.as_deref().map(|text| short(field, text)).transpose()? else { continue };
            let value = read::typed_value(text, self.catalogue).filter(|value| value.read.magnitude().is_some());
            if value.is_none() && !text.is_empty() {
                return Err((field, "Enter the reading in ppm, such as 12 or <2.".to_owned()));
            }
            *reading = value.map(|value| GasReading { value, place: (0, 0) });
        }
        (samples[at].is_invalid, samples[at].is_corrected) = (false, true);
        if samples[at].gases.iter().all(Option::is_none) {
            return Err(("hydrogen", "Enter at least one reading for this sample.".to_owned()));
        }
        Ok(())
    }
}
