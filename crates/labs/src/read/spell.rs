//! Turns a proposal's tokens into a row.

use super::{
    name::Meaning,
    page::Page,
    proposal::{Limits, Proposal},
    row::{Printed, Row, Subject, squeeze},
    token::{Kind, Token},
};
use crate::{
    Catalogue,
    catalogue::MarkerKind,
    lexicon::{Role, Tag},
    unit::Unit,
    value::{Expected, Range, Sign, Value, Verdict, number_text},
};

const MOST_LINES: usize = 20;

/// A row for each test that the proposal names. There are several only when a list is said to be negative.
pub(super) fn rows(proposal: &Proposal, page: &Page) -> Vec<Row> {
    let (token, text) = (&page.tokens[proposal.value], |at: usize| page.text(at..at + 1));
    let value = match (proposal.implied, token.value()) {
        (Some(Value::Number(number)), _) => Printed::new(Value::Number(number), &number_text(number)),
        (Some(value @ Value::Word(Verdict::Negative)), _) => Printed::new(value, "Not Detected"),
        (Some(value @ Value::Word(verdict)), _) => {
            Printed::new(value, if verdict == Verdict::Positive { "Detected" } else { verdict.word() })
        }
        // "Detected? No".
        (_, Some(value @ Value::Word(Verdict::Negative))) if text(proposal.value).contains([':', '?']) => {
            Printed::new(value, "Not Detected")
        }
        (_, Some(value)) => Printed::new(value, text(proposal.value)),
        (_, None) => return Vec::new(),
    };
    let name: Vec<&Token> = proposal
        .name
        .span()
        .chain(proposal.name_rest.clone().into_iter().flatten())
        .map(|at| &page.tokens[at])
        .collect();
    let mut lines: Vec<u32> = proposal.tokens().map(|at| page.tokens[at].line).collect();
    lines.sort_unstable();
    lines.dedup();
    lines.truncate(MOST_LINES);
    let unit = proposal.unit.and_then(|at| Some(Printed::new(page.tokens[at].unit()?, text(at))));
    let row = |subject: Subject| Row {
        expected: expected(proposal.limits, &subject, page),
        unit: unit.clone(),
        range_unit: proposal.range_unit.and_then(|at| page.tokens[at].unit()),
        flag: proposal.flag.and_then(|at| page.tokens[at].verdict()),
        grade: proposal.grade.and_then(|at| grade(&page.tokens[at])),
        bands: proposal.bands.clone(),
        specimen: name
            .iter()
            .find_map(|word| if let Role::Specimen(specimen) = word.role() { Some(specimen) } else { None }),
        lines: lines.clone(),
        place: (token.line, token.cell.into()),
        ..Row::new(subject, value.clone())
    };
    let printed = || squeeze(page.text(proposal.name.span()));
    let food = || Subject::Food {
        name: food_name(proposal, page),
        is_ige: name.iter().any(|word| word.text(&page.document.lower) == "ige"),
    };
    let subjects = match proposal.name.meaning {
        Meaning::Marker(marker) if is_of_urine(marker as usize, proposal, unit.as_ref(), page) => {
            return vec![as_dipstick(row(Subject::Other { name: format!("{} (urine)", printed()) }))];
        }
        Meaning::Marker(marker) => {
            // A unit from a line above may be that of other rows.
            let own = proposal.unit.map(|at| &page.tokens[at]).filter(|unit| unit.line >= name[0].line.min(token.line));
            let marker = by_specimen(marker as usize, value.read, own.and_then(Token::unit), page);
            let range = expected(proposal.limits, &Subject::Marker(marker), page).map(|expected| expected.read);
            vec![Subject::Marker(by_unit(marker, unit.as_ref().map(|unit| unit.read), range, page.catalogue))]
        }
        Meaning::Species(genus) => vec![Subject::Species { genus: genus as usize, name: printed() }],
        Meaning::Several
            if proposal.name.is_exact && token.verdict().is_some() || value.read == Value::Word(Verdict::Negative) =>
        {
            page.markers(&proposal.name).into_iter().map(Subject::Marker).collect()
        }
        Meaning::Several | Meaning::Partial | Meaning::Noise => Vec::new(),
        Meaning::Food => vec![food()],
        Meaning::Unknown if page.namer.is_about_food && !page.namer.is_stool => vec![food()],
        Meaning::Unknown | Meaning::Paperwork => vec![Subject::Other { name: printed() }],
    };
    subjects.into_iter().map(row).collect()
}

fn grade(token: &Token) -> Option<u8> {
    match token.kind {
        Kind::Value(Value::Grade(grade)) => Some(grade),
        _ => token.count().filter(|&grade| grade <= 6).map(|grade| grade as u8),
    }
}

/// What a token says is expected, if it can say that.
pub(super) fn expectation(token: &Token) -> Option<Expected> {
    match token.kind {
        Kind::UpToWord(verdict) => Some(Expected::Word(verdict)),
        _ => token.range().map(Expected::Range).or(token.verdict().map(Expected::Word)),
    }
}

fn expected(limits: Limits, subject: &Subject, page: &Page) -> Option<Printed<Expected>> {
    let number = |at: Option<usize>| page.tokens[at?].number();
    let range = match limits {
        Limits::None => return None,
        Limits::Unclear => return Some(Printed::new(Expected::Unclear, "")),
        Limits::Token(at) => return Some(Printed::new(expectation(&page.tokens[at])?, page.text(at..at + 1))),
        Limits::Ends(low, high) => Range { low: number(low), high: number(high), ..Range::default() },
        Limits::Cutoff(at) => {
            let is_floor =
                subject.marker().is_some_and(|marker| page.catalogue.definitions[marker].only_low_is_abnormal());
            Range::from_bound(if is_floor { Sign::AtLeast } else { Sign::Below }, page.tokens[at].value()?.magnitude()?)
        }
    };
    Some(Printed::new(Expected::Range(range), &range.text()))
}

fn is_finding(value: Value) -> bool {
    matches!(value, Value::Word(verdict) if verdict.is_finding()) || matches!(value, Value::Grade(_))
}

/// A dipstick or a microscope gives words and counts per field, under the names of blood tests.
fn is_of_urine(marker: usize, proposal: &Proposal, unit: Option<&Printed<Unit>>, page: &Page) -> bool {
    let definition = &page.catalogue.definitions[marker];
    let mut printed = [proposal.value]
        .into_iter()
        .chain(proposal.limits.token())
        .chain(proposal.flag)
        .filter_map(|at| page.tokens[at].value());
    page.has_urine
        && definition.kind == MarkerKind::Blood
        && !definition.scales.is_empty()
        && (unit.is_some_and(|unit| unit.read.is_per_field())
            || printed.any(|value| is_finding(value) && value != Value::Word(Verdict::Equivocal))
                && !page.namer.is_stool)
}

/// A dipstick gives a figure only for what it finds, so "Negative" beside one is what was expected.
fn as_dipstick(row: Row) -> Row {
    let expected = row.expected.as_ref().map(|expected| expected.read).or(row.flag.map(Expected::Word));
    if !matches!(row.value.read, Value::Number(_)) || expected != Some(Expected::Word(Verdict::Negative)) {
        return row;
    }
    let none = Printed::new(Expected::Range(Range::from_bound(Sign::AtMost, 0.0)), "Negative");
    Row { expected: Some(none), flag: row.flag.filter(|&flag| flag != Verdict::Negative), ..row }
}

/// Some names mean one thing in blood and another in stool or urine.
fn by_specimen(marker: usize, value: Value, unit: Option<Unit>, page: &Page) -> usize {
    let is_seen = is_finding(value) || unit.is_some_and(Unit::is_per_field);
    let is_per_gram = || unit.is_some_and(|unit| unit.factor_to(Unit::parse("ug/g")).is_some());
    let id = match page.catalogue.definitions[marker].id() {
        "red_blood_cells" if is_seen => "fecal_red_blood_cells",
        "white_blood_cells" if is_seen => "fecal_leukocytes",
        "creatinine" if page.names_kind(MarkerKind::is_acid) => "urine_creatinine",
        "hemoglobin" if is_per_gram() => "occult_blood",
        "total_iga" if is_per_gram() => "secretory_iga",
        "histamine" if is_per_gram() && page.namer.is_stool => "stool_histamine",
        _ => return marker,
    };
    page.catalogue.index_of(id).unwrap_or(marker)
}

/// "Neutrophils" is a share in percent and a count in cells.
pub(crate) fn by_unit(marker: usize, unit: Option<Unit>, expected: Option<Expected>, catalogue: &Catalogue) -> usize {
    let namesake = catalogue.definitions[marker].namesake.as_ref().and_then(|namesake| {
        let other = catalogue.index_of(&namesake.id)?;
        let is_other = match (unit, expected) {
            (Some(unit), _) => catalogue.definitions[other].is_measured_in(unit),
            (None, Some(Expected::Range(range))) => range.high.is_some_and(|high| high < namesake.range_under),
            _ => false,
        };
        is_other.then_some(other)
    });
    namesake.unwrap_or(marker)
}

/// The name without its group heading, antibody class or allergen code.
fn food_name(proposal: &Proposal, page: &Page) -> String {
    let (mut span, tokens) = (proposal.name.span(), &page.tokens);
    let is_code = |at: usize| page.lower(at) == "f" || page.lower(at).starts_with(|first: char| first.is_ascii_digit());
    let is_trimming = |at: usize| {
        !tokens[at].is_word()
            || is_code(at)
            || tokens[at].role() == Role::Changer
            || matches!(page.lower(at), "specific" | "allergen" | "total")
    };
    let is_heading = |span: &std::ops::Range<usize>| {
        tokens[span.start].role() == Role::FoodGroup
            && !page.is_at(span.start + 1, Kind::Comma)
            && tokens[span.clone()][1..].iter().any(|word| word.has(Tag::Food))
    };
    while span.len() > 1 && (is_trimming(span.start) || is_heading(&span)) {
        span.start += 1;
    }
    while span.len() > 1 && is_trimming(span.end - 1) {
        span.end -= 1;
    }
    squeeze(page.text(span))
}
