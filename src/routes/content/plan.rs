//! What the plan across a visitor's reports draws on. It is the same for everyone: the browser
//! picks from it, so no request says what a visitor's results are.

use super::reply;
use crate::{
    content::model::{Diet, GuideProtocol, TextPage},
    live::Now,
};
use axum::Json;
use gutguide_labs::ConditionId;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
struct PlanContent {
    leads: Vec<Lead>,
    normal_results: Option<TextPage>,
}

/// Where a condition leads: an explainer, which sells nothing, and a guide for when self-care is safe.
#[derive(Serialize, ToSchema)]
struct Lead {
    id: ConditionId,
    path: String,
    title: String,
    self_care: Option<SelfCare>,
}

#[derive(Serialize, ToSchema)]
struct SelfCare {
    /// The guide's id.
    id: String,
    title: String,
    diet: Diet,
    protocol: GuideProtocol,
}

/// The guide whose diet and protocol fit a condition.
fn guide_for(condition: ConditionId) -> Option<&'static str> {
    match condition {
        ConditionId::Sibo | ConditionId::MethaneOvergrowth => Some("sibo"),
        ConditionId::YeastOvergrowth => Some("candida"),
        ConditionId::IntestinalPermeability => Some("leaky-gut"),
        ConditionId::FoodReactivity => Some("food-sensitivities"),
        _ => None,
    }
}

#[utoipa::path(get, path = "/api/ui/plan", tag = "internal", responses((status = 200, body = PlanContent)))]
pub(crate) async fn plan(now: Now) -> Json<Value> {
    let content = &now.content;
    let lead = |id: ConditionId| {
        // An explainer has its condition's id, with hyphens.
        let name = serde_json::to_value(id).ok()?.as_str()?.replace('_', "-");
        let (path, title) = (format!("/results/{name}"), content.explainers.get(&name)?.title.clone());
        let guide = guide_for(id).and_then(|guide| content.guide(guide));
        let self_care = guide.cloned().map(|guide| SelfCare {
            id: guide.id,
            title: guide.title,
            diet: guide.diet,
            protocol: guide.protocol,
        });
        Some(Lead { id, path, title, self_care })
    };
    let leads = ConditionId::ALL.into_iter().filter_map(lead).collect();
    reply(&now, PlanContent { leads, normal_results: content.explainers.get("normal-results").cloned() })
}
