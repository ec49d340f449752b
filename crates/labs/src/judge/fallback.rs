//! The catalogue's ranges, for reports that print none.

use super::{Judgement, printed::status_of};
use crate::{
    Status,
    catalogue::{Definition, KnownRange, MarkerKind, Specimen},
    read::Row,
    value::{Place, Range, Value},
};

pub(super) const EITHER_SIDE: &str =
    "The result is given only as a limit, and it could lie on either side of the range.";
pub(super) const NO_RANGE: &str =
    "The report gives no range for this, and we have none that fits. Add the range from your report to have it judged.";

/// The ranges that could apply to the row, in the row's unit.
fn candidates<'a>(row: &Row, known: &'a [KnownRange]) -> Vec<(Range, &'a KnownRange)> {
    let is_blood = |specimen| matches!(specimen, Specimen::Serum | Specimen::Plasma);
    let in_unit = |known: &'a KnownRange| {
        let factor = match (&row.unit, known.unit) {
            (Some(own), Some(unit)) => unit.factor_to(own.read)?,
            (Some(_), None) => return None,
            (None, _) => 1.0,
        };
        let is_other_specimen = row
            .specimen
            .zip(known.specimen)
            .is_some_and(|(own, theirs)| own != theirs && !(is_blood(own) && is_blood(theirs)));
        (!is_other_specimen).then(|| (known.range.scaled(factor), known))
    };
    known.iter().filter_map(in_unit).collect()
}

pub(super) fn judge(row: &Row, definition: &Definition) -> Judgement {
    let value = row.value.read;
    let is_undetected = value == Value::BelowDetection;
    if row.unit.is_none() && !is_undetected {
        // A count is written as a power of ten; a small bare number could be a grade or a cycle.
        let is_count = !definition.kind.is_organism()
            || value.magnitude().is_some_and(|count| count >= 100.0)
            || definition.id().ends_with("ratio");
        // Total IgA in g/L is a single digit, so a number in the tens or hundreds is in mg/dL.
        let is_plain_iga =
            definition.id() == "total_iga" && value.magnitude().is_some_and(|amount| (20.0..=600.0).contains(&amount));
        if definition.scale_varies || !is_count || definition.kind == MarkerKind::Antibody && !is_plain_iga {
            return Judgement::noted(
                Status::Unknown,
                "Labs measure this on different scales, so a number with no unit and no range cannot be judged. Add them from your report.",
            );
        }
    }
    let candidates = candidates(row, &definition.ranges);
    let Some(&(range, known)) = candidates.iter().find(|(_, known)| known.verified).or(candidates.first()) else {
        return Judgement::noted(Status::Unknown, NO_RANGE);
    };
    let place = range.place(value);
    if candidates.iter().any(|(other, _)| other.place(value) != place) {
        return Judgement::noted(
            Status::Unknown,
            "The report gives no range, and the ranges we know disagree about this value. Add the range from your report.",
        );
    }
    let (status, note) = match place {
        None => (Status::Unknown, Some(EITHER_SIDE.to_owned())),
        Some(Place::Inside) if !known.verified => (Status::Unknown, Some("This is inside a range that we could not confirm, so we do not call it normal. Add the range from your report.".to_owned())),
        Some(place) => {
            let assumes_unit = row.unit.is_none() && known.unit.is_some() && !is_undetected && !definition.kind.is_organism();
            (status_of(place), assumes_unit.then(|| format!("No unit was given, so we assumed {}.", known.unit_text)))
        }
    };
    let source = known
        .applies_to
        .as_ref()
        .map_or_else(|| known.source.clone(), |group| format!("{} (for {group})", known.source));
    Judgement { status, note, fallback: Some((range, source)) }
}

/// The functional range, when it is surely on the same scale as the result.
pub(super) fn functional(row: &Row, printed: Option<Range>, definition: &Definition) -> Option<Range> {
    if definition.functional.is_empty()
        || row.value.read.magnitude().is_none()
        || (row.unit.is_none() && definition.scale_varies)
    {
        return None;
    }
    let is_same_scale = |(range, known): &(Range, &KnownRange)| {
        let is_near =
            |ours: Option<f64>, theirs: Option<f64>| ours.zip(theirs).is_none_or(|(ours, theirs)| ours < theirs * 5.0);
        let is_sure_specimen = known.specimen.is_none() || row.specimen == known.specimen;
        is_sure_specimen
            && printed
                .is_none_or(|printed| is_near(printed.high, range.high) && is_near(printed.floor(), range.floor()))
    };
    candidates(row, &definition.functional).into_iter().find(is_same_scale).map(|(range, _)| range)
}
