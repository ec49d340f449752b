use super::{as_text, missing, reply, text::TextView};
use crate::{
    content::{
        model::{Guide, Highlight, Paper, Protocol, ProtocolChoice},
        offers::{SupplementOffer, TestOffer},
    },
    http::{ApiResult, ErrorBody, PathParam},
    live::Now,
};
use axum::Json;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
pub(crate) struct ConditionCard {
    id: String,
    title: String,
    description: String,
    image_alt: String,
    highlights: Vec<Highlight>,
    symptoms: Vec<String>,
}

impl From<&Guide> for ConditionCard {
    fn from(guide: &Guide) -> Self {
        let Guide { id, title, description, image_alt, highlights, symptoms, .. } = guide.clone();
        Self { id, title, description, image_alt, highlights, symptoms }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ConditionView {
    Written(Box<TextView>),
    /// For the title of one of the guides.
    Placeholder(ConditionCard),
}

#[derive(Serialize, ToSchema)]
struct GuideView {
    guide: Guide,
    tests: Vec<TestOffer>,
    supplements: Vec<SupplementOffer>,
    bundle_url: String,
    references: Vec<Paper>,
}

#[derive(Serialize, ToSchema)]
struct ProtocolView {
    protocol: Protocol,
    plans: Vec<PlanCard>,
    /// The page that offers this protocol as one of its plans.
    parent: Option<Parent>,
    supplements: Vec<SupplementOffer>,
    bundle_url: String,
    references: Vec<Paper>,
}

#[derive(Serialize, ToSchema)]
struct Parent {
    title: String,
    path: String,
}

#[derive(Serialize, ToSchema)]
struct PlanCard {
    #[serde(flatten)]
    choice: ProtocolChoice,
    title: String,
    cost: Option<String>,
}

#[utoipa::path(get, path = "/api/ui/conditions", tag = "internal", responses((status = 200, body = Vec<ConditionCard>)))]
pub(crate) async fn conditions(now: Now) -> Json<Value> {
    reply(&now, now.content.guides.iter().map(ConditionCard::from).collect::<Vec<_>>())
}

#[utoipa::path(get, path = "/api/ui/conditions/{title}", tag = "internal", params(("title" = String, Path)),
    responses((status = 200, body = ConditionView), (status = "default", body = ErrorBody)))]
pub(crate) async fn condition(now: Now, PathParam(title): PathParam<String>) -> ApiResult<Json<Value>> {
    if let Some(page) = now.content.conditions.get(&title) {
        return Ok(reply(&now, ConditionView::Written(Box::new(TextView::of(&now, page)))));
    }
    let named = |guide: &&Guide| [&guide.title, &guide.title.to_lowercase(), &guide.id].contains(&&title);
    Ok(reply(&now, ConditionView::Placeholder(now.content.guides.iter().find(named).ok_or_else(missing)?.into())))
}

#[utoipa::path(get, path = "/api/ui/guides/{id}", tag = "internal", params(("id" = String, Path)),
    responses((status = 200, body = GuideView), (status = "default", body = ErrorBody)))]
pub(crate) async fn guide(now: Now, PathParam(id): PathParam<String>) -> ApiResult<Json<Value>> {
    let (content, site) = (&now.content, &now.site);
    let guide = content.guide(&id).ok_or_else(missing)?.clone();
    let tests: Vec<_> = content.test_offers(site).filter(|offer| guide.tests.contains(&offer.test.id)).collect();
    let supplements = content.supplement_offers(site, guide.supplements.iter().map(|used| &used.id));
    let references = content.cited_in(&as_text(&(&guide, &tests, &supplements)));
    Ok(reply(&now, GuideView { guide, tests, supplements, bundle_url: site.bundle_url(&id).to_owned(), references }))
}

#[utoipa::path(get, path = "/api/ui/protocols/{id}", tag = "internal", params(("id" = String, Path)),
    responses((status = 200, body = ProtocolView), (status = "default", body = ErrorBody)))]
pub(crate) async fn protocol(now: Now, PathParam(id): PathParam<String>) -> ApiResult<Json<Value>> {
    let (content, site) = (&now.content, &now.site);
    let protocol = content.protocols.get(&id).ok_or_else(missing)?.clone();
    let card = |choice: &ProtocolChoice| {
        let Protocol { title, cost, .. } = content.protocols.get(&choice.id)?.clone();
        Some(PlanCard { choice: choice.clone(), title, cost })
    };
    let plans = protocol.plans.iter().flatten().filter_map(card).collect();
    let supplements = content.supplement_offers(site, protocol.supplements.iter().map(|used| &used.id));
    let references = content.cited_in(&as_text(&(&protocol, &supplements)));
    let parent = content.protocols.values().find(|other| other.plans.iter().flatten().any(|plan| plan.id == id));
    let parent = parent.map(|parent| Parent { title: parent.title.clone(), path: Protocol::path(&parent.id) });
    // A protocol's id begins with its guide's.
    let guide = content.guides.iter().find(|guide| id.starts_with(&guide.id));
    let bundle_url = site.bundle_url(guide.map_or("", |guide| &guide.id)).to_owned();
    Ok(reply(&now, ProtocolView { protocol, plans, parent, supplements, bundle_url, references }))
}
