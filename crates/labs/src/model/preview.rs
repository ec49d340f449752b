use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{TestType, UnreadLine};

/// What was read from a text, before any interpretation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Absent when no result points to a type and there was no hint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub detected_type: Option<TestType>,
    /// The day of the newest sample, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub collected_on: Option<String>,
    /// In the order of the text; at most 1,000.
    pub rows: Vec<PreviewRow>,
    /// At most 200.
    pub unread_lines: Vec<UnreadLine>,
}

/// One value and where it stands in the text. Each gas reading of a breath sample is a row.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PreviewRow {
    /// The marker's id, or `hydrogen`, `methane` or `hydrogen_sulfide` for a gas reading.
    pub name: String,
    pub label: String,
    /// The value as the text prints it.
    pub printed: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub unit: Option<String>,
    /// The printed range, never a fallback.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub range: Option<String>,
    /// The lab's flag in a word, such as "High".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub flag: Option<String>,
    /// The line that holds the value, counted from 1.
    pub line: u32,
    /// The tab-separated cell of that line that holds the value, counted from 0.
    pub cell: u32,
    /// The value, range and flag do not agree, which often means a misread digit.
    pub contradicts_flag: bool,
}
