//! The shape of `content/site.toml`. An empty text means "not set".

use crate::clock::Zone;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::{collections::BTreeMap, sync::LazyLock};
use utoipa::ToSchema;

/// As shipped, to tell what the operator has yet to make their own.
pub(super) static SHIPPED: LazyLock<SiteSettings> =
    LazyLock::new(|| toml::from_str(include_str!("../../content/site.toml")).expect("the built-in settings are valid"));

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SiteSettings {
    pub name: String,
    pub operator: String,
    pub contact: String,
    /// For the foot of each mailing.
    pub postal_address: String,
    /// An id from `countries.toml`.
    pub country: String,
    /// A name from the IANA database, such as America/New_York.
    pub time_zone: String,
    pub default_author: String,
    pub logo: String,
    pub amazon_tag: String,
    pub tracking_suffix: String,
    pub count_visits: bool,
    pub links: Links,
    pub story: Story,
    pub testimonial: Vec<Testimonial>,
    pub team: Vec<TeamMember>,
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Links {
    pub sibo_guide: String,
    pub booking: String,
    pub store: String,
    pub lab: String,
    pub bundles: BTreeMap<String, String>,
    pub tests: BTreeMap<String, String>,
    pub supplements: BTreeMap<String, String>,
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Story {
    pub title: String,
    pub body: String,
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Testimonial {
    pub id: String,
    pub name: String,
    pub condition: String,
    pub text: String,
    pub rating: u8,
    pub timeframe: String,
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TeamMember {
    pub id: String,
    pub name: String,
    pub role: String,
    pub bio: String,
}

impl SiteSettings {
    pub(crate) fn shipped() -> &'static Self {
        &SHIPPED
    }

    /// UTC if the name has left the database since it was stored.
    pub(crate) fn zone(&self) -> Zone {
        Zone::named(&self.time_zone).unwrap_or(Zone::UTC)
    }

    /// These settings with stored changes laid over them.
    pub(crate) fn with_changes(&self, changes: &str) -> serde_json::Result<Self> {
        let mut fields = self.fields();
        fields.extend(serde_json::from_str::<Map<String, Value>>(changes)?);
        serde_json::from_value(fields.into()).map(Self::with_current_examples)
    }

    /// Only what differs is stored, so that the content file still decides the rest.
    pub(crate) fn changes_from(&self, defaults: &Self) -> String {
        let (mut fields, defaults) = (self.fields(), defaults.fields());
        fields.retain(|name, value| defaults.get(name) != Some(value));
        Value::from(fields).to_string()
    }

    fn fields(&self) -> Map<String, Value> {
        serde_json::json!(self).as_object().cloned().unwrap_or_default()
    }
}
