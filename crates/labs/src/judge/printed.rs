//! Judges a result by what the report itself prints: its range, bands and flag.

use super::{Judgement, fallback};
use crate::{
    Status,
    catalogue::{Definition, MarkerKind},
    read::{Row, Subject},
    value::{Expected, Place, Range, Value, Verdict},
};

pub(super) fn status_of(place: Place) -> Status {
    match place {
        Place::Below => Status::Low,
        Place::Inside => Status::Normal,
        Place::Above => Status::High,
    }
}

pub(super) fn judge(row: &Row, range: Option<Range>, definition: Option<&Definition>) -> Judgement {
    let by_value = match (row.value.read, range) {
        (Value::Word(verdict), _) => by_word(verdict, row, range, definition),
        (value, Some(range)) => by_range(value, range, row, definition),
        (_, None) => without_range(row, definition),
    };
    match row.flag {
        Some(flag) => with_flag(flag, by_value, range.is_some(), definition),
        None => by_value,
    }
}

fn is_kind(definition: Option<&Definition>, kind: MarkerKind) -> bool {
    definition.is_some_and(|definition| definition.kind == kind)
}

fn expected_word(row: &Row) -> Option<Verdict> {
    match row.expected.as_ref()?.read {
        Expected::Word(verdict) => Some(verdict),
        Expected::Range(_) | Expected::Unclear => None,
    }
}

fn by_word(verdict: Verdict, row: &Row, range: Option<Range>, definition: Option<&Definition>) -> Judgement {
    let expected = expected_word(row);
    let is_commensal = is_kind(definition, MarkerKind::Commensal) && expected != Some(Verdict::Negative);
    let is_needed =
        range.is_some_and(|range| range.floor().is_some()) || definition.is_some_and(Definition::only_low_is_abnormal);
    let is_measured = definition.is_some_and(|definition| {
        matches!(definition.kind, MarkerKind::Chemistry | MarkerKind::Blood) || definition.id().starts_with("total_ig")
    });
    // "E. coli: not detected" with no range is more often about the harmful strains.
    let is_usual = definition.is_some_and(|definition| {
        definition.ranges.first().is_some_and(|known| known.range.floor().is_some())
            && !definition.id().starts_with("escherichia")
    });
    // "Epithelial cells: Occasional" only describes the sample.
    if definition.is_none() && row.expected.is_none() && verdict.amount() > Some(0) {
        return Judgement::noted(Status::Unknown, "The report does not say whether this amount is normal.");
    }
    let is_within = verdict.amount().zip(expected.and_then(Verdict::amount)).is_some_and(|(found, most)| found <= most);
    Judgement::plain(match verdict {
        Verdict::Negative if is_commensal && (is_needed || expected.is_some() || range.is_none() && is_usual) => {
            Status::Low
        }
        // Elastase that is "not detected" is very low, although "negative" may mean that the test was fine.
        Verdict::Negative if is_needed && is_measured && row.value.text.to_lowercase().contains("detect") => {
            Status::Low
        }
        Verdict::Negative | Verdict::Normal => Status::Normal,
        _ if is_within
            || expected == Some(verdict) && !definition.is_some_and(|definition| definition.kind.is_pathogen()) =>
        {
            Status::Normal
        }
        Verdict::Equivocal | Verdict::Mild => Status::Borderline,
        Verdict::Low | Verdict::VeryLow if definition.is_some_and(|definition| definition.kind.is_pathogen()) => {
            Status::High
        }
        Verdict::Low | Verdict::VeryLow
            if definition.is_some_and(|definition| definition.only_high_is_abnormal() && !is_commensal) =>
        {
            Status::Normal
        }
        Verdict::Low | Verdict::VeryLow | Verdict::CriticalLow => Status::Low,
        _ if is_commensal && verdict.is_finding() => Status::Normal,
        _ => abnormal_side(definition),
    })
}

fn abnormal_side(definition: Option<&Definition>) -> Status {
    if definition.is_some_and(Definition::only_low_is_abnormal) { Status::Low } else { Status::High }
}

fn by_range(value: Value, range: Range, row: &Row, definition: Option<&Definition>) -> Judgement {
    let band = row.bands.iter().find(|band| band.range.place(value) == Some(Place::Inside)).map(|band| band.verdict);
    let is_pathogen = definition.is_some_and(|definition| definition.kind.is_pathogen());
    match (range.place(value), band) {
        (_, Some(Verdict::Equivocal)) => {
            Judgement::noted(Status::Borderline, "This is in the lab's own borderline band.")
        }
        (Some(Place::Inside), Some(Verdict::Positive | Verdict::High)) if range.high != value.magnitude() => {
            Judgement::plain(Status::High)
        }
        (Some(Place::Inside), _)
            if is_pathogen
                && matches!(value, Value::Number(count) if count > 0.0)
                && range.high.is_some_and(|high| high >= 100.0) =>
        {
            Judgement::noted(
                Status::Normal,
                "A small amount was found, below the level that this lab counts as positive.",
            )
        }
        (Some(place), _) => Judgement::plain(status_of(place)),
        (None, _) => Judgement::noted(Status::Unknown, fallback::EITHER_SIDE),
    }
}

fn without_range(row: &Row, definition: Option<&Definition>) -> Judgement {
    let is_commensal = is_kind(definition, MarkerKind::Commensal);
    let is_unwanted = expected_word(row) == Some(Verdict::Negative)
        || definition.is_some_and(|definition| {
            definition.kind.is_organism() && !is_commensal || definition.kind == MarkerKind::Exam
        });
    let band = row.bands.iter().find(|band| band.range.place(row.value.read) == Some(Place::Inside));
    match (row.value.read, definition, band) {
        (.., Some(band)) => by_word(band.verdict, row, None, definition),
        (Value::Grade(0), ..) => by_word(Verdict::Negative, row, None, definition),
        (Value::Grade(_), ..) if is_commensal => {
            Judgement::noted(Status::Normal, "This is a normal resident of the gut, so growth is expected.")
        }
        (Value::Grade(_), ..) if is_unwanted => Judgement::plain(Status::High),
        (Value::BelowDetection, ..) | (Value::Number(0.0), ..) if is_unwanted => Judgement::plain(Status::Normal),
        (Value::Titer(Some(sign), _), ..) if sign.is_upper() => Judgement::plain(Status::Normal),
        (Value::Titer(..), ..) if is_unwanted => Judgement::plain(Status::High),
        _ if row.expected.as_ref().is_some_and(|expected| expected.read == Expected::Unclear) => Judgement::noted(
            Status::Unknown,
            "We could not tell which range applies to this result. Add the range from your report to have it judged.",
        ),
        (_, Some(definition), _) if matches!(row.subject, Subject::Marker(_)) => fallback::judge(row, definition),
        _ => Judgement::noted(Status::Unknown, fallback::NO_RANGE),
    }
}

fn flag_status(flag: Verdict, by_value: Status, definition: Option<&Definition>) -> Status {
    match flag {
        Verdict::Normal => Status::Normal,
        // A commensal that is "not detected" is low, and one that is "detected" may be anything.
        Verdict::Negative if by_value == Status::Low => Status::Low,
        Verdict::Negative => Status::Normal,
        Verdict::Positive if is_kind(definition, MarkerKind::Commensal) => by_value,
        Verdict::Equivocal => Status::Borderline,
        Verdict::Low | Verdict::VeryLow | Verdict::CriticalLow => Status::Low,
        Verdict::High => Status::High,
        _ if matches!(by_value, Status::Low | Status::High | Status::Borderline) => by_value,
        Verdict::Mild => Status::Borderline,
        _ => abnormal_side(definition),
    }
}

fn with_flag(
    flag: Verdict,
    by_value: Judgement,
    has_printed_range: bool,
    definition: Option<&Definition>,
) -> Judgement {
    let status = flag_status(flag, by_value.status, definition);
    let is_word = !has_printed_range && by_value.fallback.is_none();
    match (by_value.status, status) {
        (own, flagged) if own == flagged => by_value,
        (Status::Borderline, Status::High | Status::Low) if !flag.is_critical() => by_value,
        // "3+ NP": the lab grew it, and says that it does no harm.
        (Status::High, Status::Normal)
            if is_word
                && definition.is_some_and(|definition| definition.kind == MarkerKind::Opportunist)
                && flag == Verdict::Normal =>
        {
            Judgement::plain(status)
        }
        // "Detected, low" gives an amount; it does not take the finding back.
        (Status::High | Status::Borderline, Status::Low | Status::Normal) if is_word => by_value,
        (_, Status::Borderline) => {
            Judgement { fallback: by_value.fallback, ..Judgement::noted(status, "The lab marked this as borderline.") }
        }
        (Status::Unknown, _) => Judgement::noted(status, "This goes by the lab's flag."),
        _ if !has_printed_range => Judgement::noted(status, "This goes by the lab's flag."),
        _ => Judgement::noted(
            status,
            "The lab's flag and its printed range disagree. We kept the flag, so check the value against your report.",
        ),
    }
}
