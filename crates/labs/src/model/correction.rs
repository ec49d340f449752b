use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Substrate;

/// A visitor's change to what was read. Corrections apply in order, and values are as typed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "camelCase", deny_unknown_fields)]
pub enum Correction {
    /// Changes a result. A field left out stays; an empty unit or range is removed.
    /// If the report no longer has the result, a value adds it under this key.
    Replace {
        key: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        value: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        unit: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        range: Option<String>,
    },
    /// Removes a result, if the report still has it.
    Drop { key: String },
    /// Adds a result. Its key is `added-N`, where N counts the `add` corrections from 1.
    Add {
        /// A catalogue id or any name.
        name: String,
        value: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        unit: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        range: Option<String>,
    },
    /// Adds or changes the breath sample at this time. A gas left out stays; an empty one is removed.
    #[serde(rename_all = "camelCase")]
    SetSample {
        minutes: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        hydrogen: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        methane: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        hydrogen_sulfide: Option<String>,
    },
    /// Removes the breath sample at this time.
    DropSample { minutes: u32 },
    /// Says which sugar the breath test used.
    SetSubstrate { substrate: Substrate },
    /// Says that the sugar is not known, whatever the report or an earlier correction says.
    ClearSubstrate,
    /// Says on which day the sample was taken, as `2026-03-04`. An empty date says that it is not known.
    SetDate { date: String },
    /// Says that an unread line holds no result.
    DismissLine { line: u32 },
    /// Says that the `add` just before it stands for this unread line. If that result is dropped, the line is unread again.
    TypedLine { line: u32 },
    /// Agrees with a result as it was read. For a gas, that is all of its samples.
    Confirm {
        key: String,
        /// The result's `printed` as the visitor saw it. If it is now read otherwise, it stays unconfirmed.
        /// It is not compared for a gas that is worked out from samples.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        printed: Option<String>,
    },
    /// Says that these lines were read from a picture, so that every result on them needs a check.
    #[serde(rename_all = "camelCase")]
    FromPicture { first_line: u32, last_line: u32 },
}
