//! The markers that the engine knows: names, ranges, sources and explanations.

mod limits;
mod schema;

use std::collections::HashMap;

use serde::de::DeserializeOwned;

pub(crate) use limits::Limit;
use limits::Scale;
use schema::{MarkerEntry, Namesake, PlausibleEntry, RangeEntry, SourceEntry, Trivial};
pub(crate) use schema::{MarkerKind, Specimen};

use crate::{MarkerInfo, TestType, lexicon::Lexicon, unit::Unit, value::Range};

macro_rules! data_files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../data/", $name)))),*] };
}

const BUILTIN: &[(&str, &str)] = data_files![
    "sources.toml",
    "markers/breath.toml",
    "markers/stool-chemistry.toml",
    "markers/stool-pathogens.toml",
    "markers/stool-microbiome.toml",
    "markers/parasites.toml",
    "markers/permeability.toml",
    "markers/organic-acids.toml",
    "markers/celiac.toml",
    "markers/histamine.toml",
    "markers/blood.toml",
];

/// The markers that the engine knows. Build it once and share it.
#[derive(Debug, Clone)]
pub struct Catalogue {
    pub(crate) definitions: Vec<Definition>,
    pub(crate) lexicon: Lexicon,
    by_id: HashMap<String, usize>,
}

/// The marker data is not valid. The message names the entry at fault.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CatalogueError(pub(crate) String);

#[derive(Debug, Clone)]
pub(crate) struct Definition {
    pub(crate) info: MarkerInfo,
    pub(crate) kind: MarkerKind,
    /// Labs measure it on different scales, so a bare number means nothing.
    pub(crate) scale_varies: bool,
    pub(crate) ranges: Vec<KnownRange>,
    pub(crate) functional: Vec<KnownRange>,
    /// The units that labs use for it, each with the figures that a sample can give at all.
    pub(crate) plausible: Vec<(Option<Unit>, Range)>,
    /// The first of those units, in which the limits are given.
    pub(crate) first_unit: String,
    /// The units that can be turned into the first, starting with itself.
    pub(crate) scales: Vec<Scale>,
    pub(crate) limits: Vec<Limit>,
    pub(crate) trivial: Option<Trivial>,
    pub(crate) namesake: Option<Namesake>,
}

#[derive(Debug, Clone)]
pub(crate) struct KnownRange {
    pub(crate) range: Range,
    /// `None` for a ratio or index.
    pub(crate) unit: Option<Unit>,
    pub(crate) unit_text: String,
    pub(crate) specimen: Option<Specimen>,
    pub(crate) applies_to: Option<String>,
    pub(crate) source: String,
    pub(crate) verified: bool,
}

impl Catalogue {
    /// The built-in data files as (name, TOML). Each holds `[[marker]]` or `[[source]]` entries
    /// that have an `id`.
    pub fn builtin_sources() -> &'static [(&'static str, &'static str)] {
        BUILTIN
    }

    /// The catalogue of the built-in data files.
    pub fn builtin() -> Self {
        let tables = BUILTIN.iter().map(|(_, text)| text.parse().expect("built-in data is TOML"));
        Self::from_tables(tables).expect("built-in data is valid")
    }

    /// Builds a catalogue from tables shaped like the built-in files.
    pub fn from_tables(tables: impl IntoIterator<Item = toml::Table>) -> Result<Self, CatalogueError> {
        let (mut markers, mut sources) = (Vec::<MarkerEntry>::new(), Vec::<SourceEntry>::new());
        for (key, value) in tables.into_iter().flatten() {
            match key.as_str() {
                "marker" => markers.extend(entries(&key, value)?),
                "source" => sources.extend(entries(&key, value)?),
                _ => return Err(CatalogueError(format!("unknown key `{key}`, expected `marker` or `source`"))),
            }
        }
        let labels = source_labels(sources)?;
        let mut by_id = HashMap::new();
        let mut definitions = Vec::new();
        for entry in markers {
            let id = entry.id.clone();
            let fault = |problem: &str| CatalogueError(format!("marker `{id}`: {problem}"));
            if by_id.insert(id.clone(), definitions.len()).is_some() {
                return Err(fault("is defined twice"));
            }
            definitions.push(Definition::new(entry, &labels).map_err(|problem| fault(&problem))?);
        }
        for definition in &definitions {
            let partner = definition.trivial.as_ref().and_then(|trivial| trivial.if_normal.as_ref());
            let mut others = partner.into_iter().chain(definition.namesake.as_ref().map(|namesake| &namesake.id));
            if let Some(other) = others.find(|other| !by_id.contains_key(*other)) {
                return Err(CatalogueError(format!("marker `{}`: unknown marker `{other}`", definition.id())));
            }
        }
        Ok(Self { lexicon: Lexicon::new(&definitions)?, definitions, by_id })
    }

    /// Every marker, for people to choose from. Foods are an open list and are not among them.
    pub fn markers(&self) -> Vec<MarkerInfo> {
        self.definitions.iter().map(|definition| definition.info.clone()).collect()
    }

    /// The level or rise of a breath gas from which it is high.
    pub(crate) fn gas_limit(&self, id: &str) -> Option<f64> {
        self.definitions[self.index_of(id)?].ranges.first()?.range.high
    }

    pub(crate) fn index_of(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }
}

fn entries<T: DeserializeOwned>(key: &str, value: toml::Value) -> Result<Vec<T>, CatalogueError> {
    let toml::Value::Array(items) = value else {
        return Err(CatalogueError(format!("`{key}` must be written as [[{key}]] entries")));
    };
    let parse = |item: toml::Value| {
        let id = item.get("id").and_then(toml::Value::as_str).unwrap_or("without an id").to_owned();
        item.try_into().map_err(|error: toml::de::Error| {
            CatalogueError(format!("{key} `{id}`: {}", error.to_string().trim().replace('\n', " ")))
        })
    };
    items.into_iter().map(parse).collect()
}

fn source_labels(sources: Vec<SourceEntry>) -> Result<HashMap<String, String>, CatalogueError> {
    let mut labels = HashMap::new();
    for SourceEntry { id, label, url } in sources {
        if url.is_some_and(|url| !url.starts_with("https://") && !url.starts_with("http://")) {
            return Err(CatalogueError(format!("source `{id}`: `url` must start with http:// or https://")));
        }
        if labels.insert(id.clone(), label).is_some() {
            return Err(CatalogueError(format!("source `{id}`: is defined twice")));
        }
    }
    Ok(labels)
}

impl Definition {
    fn new(entry: MarkerEntry, sources: &HashMap<String, String>) -> Result<Self, String> {
        if entry.id.is_empty() || !entry.id.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_')) {
            return Err("`id` must be lower-case letters, digits and underscores".into());
        }
        if [&entry.label, &entry.group, &entry.about].iter().any(|text| text.trim().is_empty()) {
            return Err("`label`, `group` and `about` must not be empty".into());
        }
        let known = |entries: Vec<RangeEntry>| -> Result<Vec<_>, String> {
            entries.into_iter().map(|range| KnownRange::new(range, sources)).collect()
        };
        let ranges = known(entry.range)?;
        let mut plausible: Vec<_> = entry.plausible.iter().map(plausible).collect::<Result<_, _>>()?;
        let mut scales: Vec<Scale> = plausible.first().map(|first| Scale::first(first.0)).into_iter().collect();
        for scale in entry.convert.iter().map(Scale::new) {
            let (scale, &(_, first)) = (scale?, plausible.first().ok_or("`convert` needs `plausible`")?);
            let [low, high] = [first.low, first.high].map(|end| end.map(|end| scale.undo(end)));
            plausible.push((scale.unit, Range { low, high, ..first }));
            scales.push(scale);
        }
        let first_unit = entry.plausible.first().map_or(String::new(), |first| first.unit.clone());
        let scaled = [&first_unit].into_iter().chain(entry.convert.iter().map(|other| &other.unit));
        let mut units: Vec<String> = Vec::new();
        for unit in ranges.iter().map(|range| &range.unit_text).chain(scaled.filter(|_| ranges.is_empty())) {
            if !unit.is_empty() && !units.contains(unit) {
                units.push(unit.clone());
            }
        }
        let MarkerEntry { id, label, aliases, group, test_types, about, high, low, .. } = entry;
        Ok(Self {
            info: MarkerInfo { id, label, aliases, group, test_types, units, about, high, low },
            kind: entry.kind,
            scale_varies: entry.scale_varies,
            ranges,
            functional: known(entry.functional)?,
            plausible,
            first_unit,
            scales,
            limits: entry.limits.into_iter().map(|limit| Limit::new(limit, sources)).collect::<Result<_, _>>()?,
            trivial: entry.trivial,
            namesake: entry.namesake,
        })
    }

    pub(crate) fn id(&self) -> &str {
        &self.info.id
    }

    pub(crate) fn belongs_to(&self, test_type: TestType) -> bool {
        self.info.test_types.contains(&test_type)
    }

    pub(crate) fn is_measured_in(&self, unit: Unit) -> bool {
        self.plausible.iter().any(|(known, _)| known.is_some_and(|known| known.factor_to(unit).is_some()))
    }

    /// Food panels list it among the foods.
    pub(crate) fn is_on_food_panels(&self) -> bool {
        self.kind == MarkerKind::Yeast || matches!(self.id(), "candida_igg" | "anti_gliadin_igg")
    }

    /// Whether it cannot be this marker's normal range: "Calprotectin >120" is where abnormal starts.
    pub(crate) fn is_backward(&self, range: Range) -> bool {
        let is_raised_when_ill = self.only_high_is_abnormal() && self.kind != MarkerKind::Commensal;
        (is_raised_when_ill && range.high.is_none()) || (self.only_low_is_abnormal() && range.floor().is_none())
    }

    /// Every known range has only a lower limit, as for elastase.
    pub(crate) fn only_low_is_abnormal(&self) -> bool {
        !self.ranges.is_empty() && self.ranges.iter().all(|known| known.range.high.is_none())
    }

    /// Every known range has only an upper limit, as for calprotectin.
    pub(crate) fn only_high_is_abnormal(&self) -> bool {
        !self.ranges.is_empty() && self.ranges.iter().all(|known| known.range.floor().is_none())
    }
}

/// `None` for a ratio or index.
fn unit(text: &str) -> Result<Option<Unit>, String> {
    let unit = (!text.is_empty()).then(|| Unit::parse(&crate::normalize::fold(text)));
    if unit.is_some_and(|unit| unit.factor_to(unit).is_none()) {
        return Err(format!("unknown unit `{text}`"));
    }
    Ok(unit)
}

fn plausible(entry: &PlausibleEntry) -> Result<(Option<Unit>, Range), String> {
    if entry.low.partial_cmp(&entry.high) != Some(std::cmp::Ordering::Less) {
        return Err("`plausible` needs a `high` above its `low`".into());
    }
    Ok((unit(&entry.unit)?, Range::between(entry.low, entry.high)))
}

impl KnownRange {
    fn new(entry: RangeEntry, sources: &HashMap<String, String>) -> Result<Self, String> {
        let RangeEntry { low, high, low_exclusive, high_exclusive, .. } = entry;
        let mut ends = [low, high].into_iter().flatten().peekable();
        if ends.peek().is_none() || ends.any(|end| !end.is_finite() || end < 0.0) {
            return Err("a range needs a `low` or a `high` of zero or more".into());
        }
        if low.zip(high).is_some_and(|(low, high)| low > high) {
            return Err("a range has `low` above `high`".into());
        }
        let unit = unit(&entry.unit)?;
        let source = sources.get(&entry.source).ok_or_else(|| format!("unknown source `{}`", entry.source))?;
        Ok(Self {
            range: Range { low, high, low_exclusive, high_exclusive },
            unit,
            unit_text: entry.unit.replace('_', " "),
            specimen: entry.specimen,
            applies_to: entry.applies_to,
            source: source.clone(),
            verified: entry.verified,
        })
    }
}
