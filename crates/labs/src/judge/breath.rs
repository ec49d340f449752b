//! Turns breath samples into the hydrogen rise and the methane and sulfide peaks.

use std::collections::BTreeSet;

use super::Judged;
use crate::{
    Breath, BreathSample, BreathThresholds, Catalogue, Status, Substrate,
    identify::Entry,
    read::{Gas, GasReading, Printed, Reading, Row, Sample, Standing, Subject},
    unit::Unit,
    value::{Value, number_text, tidy},
};

/// The North American Consensus window for a hydrogen rise.
const WINDOW: u32 = 90;
/// Kits that sample every 20 minutes have their next sample here.
const JUST_AFTER_WINDOW: u32 = 100;
/// A sugar that is absorbed poorly can take this long to show.
const SHORTEST_SUGAR_TEST: u32 = 120;
const HIGH_BASELINE: f64 = 20.0;
const FLAT_HYDROGEN: f64 = 6.0;
const FLAT_METHANE: f64 = 3.0;

/// The samples, and what is worth saying about their shape.
#[derive(Debug, Clone)]
pub(crate) struct BreathTest {
    pub(crate) breath: Breath,
    /// The time of the last usable sample, when the test needed more.
    pub(crate) stops_at: Option<u32>,
    /// When hydrogen first rose enough, if that was after the window.
    pub(crate) late_rise_at: Option<u32>,
    pub(crate) high_baseline: Option<f64>,
    pub(crate) is_flat: bool,
    /// The times of usable samples that lack a gas which others have.
    pub(crate) partial_at: Vec<u32>,
}

impl Substrate {
    /// The test asks whether this sugar is absorbed, not whether there is overgrowth.
    pub(crate) fn tests_absorption(self) -> bool {
        !matches!(self, Self::Lactulose | Self::Glucose)
    }

    /// The minutes in which a rise of hydrogen counts.
    pub(crate) fn window(substrate: Option<Self>) -> f64 {
        if substrate.is_some_and(Self::tests_absorption) { f64::INFINITY } else { WINDOW.into() }
    }
}

struct Point<'a> {
    minutes: u32,
    level: f64,
    reading: &'a GasReading,
}

fn series(samples: &[Sample], gas: Gas) -> Vec<Point<'_>> {
    let valid = samples.iter().filter(|sample| !sample.is_invalid);
    let readings = valid.filter_map(|sample| Some((sample.minutes, sample.gases[gas as usize].as_ref()?)));
    readings
        .filter_map(|(minutes, reading)| Some(Point { minutes, level: reading.value.read.magnitude()?, reading }))
        .collect()
}

pub(crate) fn judge_breath<'a>(reading: &Reading, catalogue: &'a Catalogue) -> Option<(BreathTest, Vec<Judged<'a>>)> {
    let (samples, substrate) = (&reading.samples[..], reading.substrate);
    let [hydrogen, methane, sulfide] = Gas::ALL.map(|gas| series(samples, gas));
    let last =
        [&hydrogen, &methane, &sulfide].iter().filter_map(|points| points.last()).map(|point| point.minutes).max()?;
    let is_sugar_test = substrate.is_some_and(Substrate::tests_absorption);
    let baseline = hydrogen.first().filter(|point| point.minutes == 0).map(|point| point.level);
    let rise = catalogue.gas_limit(Gas::Hydrogen.marker_id())?;
    let thresholds = BreathThresholds {
        hydrogen_rise: rise,
        hydrogen_level: baseline.map(|level| tidy(level + rise)),
        window_minutes: (!is_sugar_test).then_some(WINDOW),
        methane: catalogue.gas_limit(Gas::Methane.marker_id())?,
        hydrogen_sulfide: catalogue.gas_limit(Gas::Sulfide.marker_id())?,
    };
    let first_rise =
        hydrogen.iter().find(|point| tidy(point.level - hydrogen[0].level) >= rise).map(|point| point.minutes);
    let last = hydrogen.last().map_or(last, |point| point.minutes);
    let stays_under =
        |points: &[Point], limit: f64| points.len() > 3 && points.iter().all(|point| point.level <= limit);
    let is_partial = |sample: &&Sample| {
        let mut gases = sample.gases.iter().zip([&hydrogen, &methane, &sulfide]);
        !sample.is_invalid && gases.any(|(reading, points)| reading.is_none() && !points.is_empty())
    };
    let test = BreathTest {
        partial_at: samples.iter().filter(is_partial).map(|sample| sample.minutes).collect(),
        stops_at: (last < if is_sugar_test { SHORTEST_SUGAR_TEST } else { WINDOW }).then_some(last),
        late_rise_at: first_rise.filter(|&minutes| minutes > WINDOW && !is_sugar_test),
        high_baseline: baseline.filter(|&level| level > HIGH_BASELINE),
        is_flat: substrate != Some(Substrate::Glucose)
            && !is_sugar_test
            && stays_under(&hydrogen, FLAT_HYDROGEN)
            && (methane.is_empty() || stays_under(&methane, FLAT_METHANE)),
        breath: Breath { substrate, samples: samples.iter().map(public_sample).collect(), thresholds },
    };
    let is_corrected = samples.iter().any(|sample| sample.is_corrected);
    let marker = |gas: Gas, value: Printed<Value>, points: &[&Point]| {
        let lines = lines_of(points.iter().map(|point| point.reading));
        let unit = Some(Printed::new(Unit::parse("ppm"), "ppm"));
        let row = Row { unit, lines, ..Row::new(Subject::Marker(catalogue.index_of(gas.marker_id())?), value) };
        let is_typed = samples.iter().all(|sample| sample.is_corrected || sample.gases[gas as usize].is_none());
        let standing = if is_typed { Standing::Confirmed } else { reading.gases[gas as usize].clone() };
        Some(super::judge(Entry { is_corrected, ..Entry::new(row, standing, catalogue) }, &[], catalogue))
    };
    let mut markers = Vec::new();
    let in_window = hydrogen.iter().filter(|point| is_sugar_test || point.minutes <= WINDOW);
    let is_measurable = in_window.clone().count() > 1;
    if let Some(top) = highest(in_window).filter(|_| is_measurable) {
        let rise = tidy(top.level - hydrogen[0].level);
        let mut judged =
            marker(Gas::Hydrogen, Printed::new(Value::Number(rise), &number_text(rise)), &[&hydrogen[0], top])?;
        qualify_rise(&mut judged, &hydrogen, &test);
        qualify_bounds(&mut judged, &hydrogen[0], top, thresholds.hydrogen_rise);
        markers.push(judged);
    }
    for (gas, points) in [(Gas::Methane, &methane), (Gas::Sulfide, &sulfide)] {
        let Some(mut judged) = highest(points.iter()).and_then(|top| marker(gas, top.reading.value.clone(), &[top]))
        else {
            continue;
        };
        if points.len() < 3 && points.iter().all(|point| point.minutes < WINDOW) {
            withhold(&mut judged, "There are too few samples of this gas to rule out a higher level.");
        }
        markers.push(judged);
    }
    Some((test, markers))
}

fn withhold(judged: &mut Judged, reason: &str) {
    if !judged.is_high() {
        (judged.marker.status, judged.marker.note) = (Status::Unknown, Some(reason.to_owned()));
    }
}

fn is_reached(point: &Point) -> bool {
    point.reading.value.read.is_surely_at_least(point.level)
}

/// The first of the highest points. A reading of 2 is higher than one of `<2`.
fn highest<'a, 'b>(points: impl DoubleEndedIterator<Item = &'a Point<'b>>) -> Option<&'a Point<'b>> {
    points.rev().max_by(|a, b| a.level.total_cmp(&b.level).then(is_reached(a).cmp(&is_reached(b))))
}

/// A rise under the threshold is normal only if the samples could have shown a larger one.
fn qualify_rise(judged: &mut Judged, hydrogen: &[Point], test: &BreathTest) {
    let has_sample = |from: u32, to: u32| hydrogen.iter().any(|point| (from..=to).contains(&point.minutes));
    let (status, note) = match (test.stops_at, test.late_rise_at) {
        _ if hydrogen[0].minutes > 0 => {
            let status = if judged.is_high() { Status::High } else { Status::Unknown };
            (
                status,
                format!(
                    "There is no usable baseline, so the rise is measured from the sample at {} minutes.",
                    hydrogen[0].minutes
                ),
            )
        }
        _ if judged.status() != Status::Normal => return,
        (Some(minutes), _) => {
            (Status::Unknown, format!("The samples stop at {minutes} minutes, too early to rule out a rise."))
        }
        (_, Some(minutes)) if minutes <= JUST_AFTER_WINDOW && !has_sample(WINDOW, WINDOW) => (
            Status::Borderline,
            format!(
                "Hydrogen had risen enough at {minutes} minutes, and no sample was taken at 90 to show whether it had by then."
            ),
        ),
        (_, Some(_)) if !has_sample(75, JUST_AFTER_WINDOW) => (
            Status::Unknown,
            "Hydrogen rose late in the test, but there is no usable sample near 90 minutes to show when.".to_owned(),
        ),
        _ => return,
    };
    (judged.marker.status, judged.marker.note) = (status, Some(note));
}

/// A rise worked out from a reading such as `<2` or `>100` is not exact.
fn qualify_bounds(judged: &mut Judged, baseline: &Point, top: &Point, threshold: f64) {
    let is_exact = |point: &Point| matches!(point.reading.value.read, Value::Number(_));
    if is_exact(baseline) && is_exact(top) {
        return;
    }
    let top_may_be_higher = !is_exact(top) && is_reached(top);
    let baseline_may_be_zero = !is_reached(baseline);
    if judged.status() == Status::Normal && (top_may_be_higher || (baseline_may_be_zero && top.level > threshold)) {
        judged.marker.status = Status::Unknown;
    }
    let caveat = "This rise is not exact: it is worked out from a reading that the lab printed only as a limit.";
    judged.marker.note = Some(judged.marker.note.take().map_or(caveat.to_owned(), |note| format!("{note} {caveat}")));
}

/// What the visitor typed has no line.
fn lines_of<'a>(readings: impl Iterator<Item = &'a GasReading>) -> Vec<u32> {
    let lines: BTreeSet<u32> = readings.map(|reading| reading.place.0).filter(|&line| line > 0).collect();
    lines.into_iter().collect()
}

fn public_sample(sample: &Sample) -> BreathSample {
    let [hydrogen, methane, hydrogen_sulfide] =
        sample.gases.each_ref().map(|reading| reading.as_ref()?.value.read.magnitude());
    let bound = |(field, reading): (&str, &Option<GasReading>)| match reading.as_ref()?.value.read {
        Value::Bound(sign, limit) => Some((field.to_owned(), format!("{}{}", sign.symbol(), number_text(limit)))),
        _ => None,
    };
    BreathSample {
        minutes: sample.minutes,
        bounds: ["hydrogen", "methane", "hydrogenSulfide"].into_iter().zip(&sample.gases).filter_map(bound).collect(),
        hydrogen,
        methane,
        hydrogen_sulfide,
        valid: !sample.is_invalid,
        corrected: sample.is_corrected,
        source_lines: lines_of(sample.gases.iter().flatten()),
    }
}
