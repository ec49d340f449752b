use super::reply;
use crate::{
    content::{
        model::{Alarm, Factor, FoodLevel, Protocol, Quiz, SupplementGroup},
        offers::{SupplementOffer, TestOffer},
    },
    live::Now,
};
use axum::Json;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
struct SupplementCatalog {
    groups: Vec<SupplementGroup>,
    bundles: Vec<Bundle>,
    supplements: Vec<SupplementOffer>,
}

#[derive(Serialize, ToSchema)]
struct Bundle {
    /// A guide's id.
    id: String,
    title: String,
    url: String,
    /// The address of its protocol's own page.
    protocol: Option<String>,
    supplements: Vec<String>,
    /// For this condition alone.
    advised_against: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct Safety {
    general_cautions: Vec<String>,
    factors: Vec<Factor>,
}

#[derive(Serialize, ToSchema)]
struct QuizView {
    quiz: Quiz,
    /// With the tracking suffix.
    tests: Vec<TestOffer>,
    booking_url: Option<String>,
}

#[utoipa::path(get, path = "/api/ui/tests", tag = "internal", responses((status = 200, body = Vec<TestOffer>)))]
pub(crate) async fn tests(now: Now) -> Json<Value> {
    reply(&now, now.content.test_offers(&now.site).collect::<Vec<_>>())
}

#[utoipa::path(get, path = "/api/ui/supplements", tag = "internal", responses((status = 200, body = SupplementCatalog)))]
pub(crate) async fn supplements(now: Now) -> Json<Value> {
    let (content, site) = (&now.content, &now.site);
    let bundles = content.guides.iter().map(|guide| Bundle {
        id: guide.id.clone(),
        title: guide.title.clone(),
        url: site.bundle_url(&guide.id).to_owned(),
        protocol: content.protocols.contains_key(&guide.id).then(|| Protocol::path(&guide.id)),
        supplements: guide.supplements.iter().map(|used| used.id.clone()).collect(),
        advised_against: guide.advised_against.clone(),
    });
    let is_listed = |id: &&String| {
        content.supplement_card(id).is_some()
            || content.guides.iter().flat_map(|guide| &guide.supplements).any(|used| used.id == **id)
    };
    let supplements =
        content.supplement_offers(site, content.supplements.supplement.iter().map(|one| &one.id).filter(is_listed));
    reply(
        &now,
        SupplementCatalog { groups: content.supplements.group.clone(), bundles: bundles.collect(), supplements },
    )
}

#[utoipa::path(get, path = "/api/ui/safety", tag = "internal", responses((status = 200, body = Safety)))]
pub(crate) async fn safety(now: Now) -> Json<Value> {
    let all = &now.content.supplements;
    reply(&now, Safety { general_cautions: all.general_cautions.clone(), factors: all.factor.clone() })
}

#[utoipa::path(get, path = "/api/ui/alarms", tag = "internal", responses((status = 200, body = Vec<Alarm>)))]
pub(crate) async fn alarms(now: Now) -> Json<Value> {
    reply(&now, &now.content.alarms)
}

#[utoipa::path(get, path = "/api/ui/quiz", tag = "internal", responses((status = 200, body = QuizView)))]
pub(crate) async fn quiz(now: Now) -> Json<Value> {
    let site = &now.site;
    let tracked = |offer: TestOffer| TestOffer { order_url: site.tracked(&offer.order_url), ..offer };
    let tests = now.content.test_offers(site).map(tracked).collect();
    let booking_url = Some(site.links.booking.clone()).filter(|url| !url.is_empty());
    reply(&now, QuizView { quiz: now.content.quiz.clone(), tests, booking_url })
}

/// Figures that pages quote, taken from the data.
#[derive(Serialize, ToSchema)]
pub(crate) struct Counts {
    questions: usize,
    test_kinds: usize,
    foods: usize,
    /// Those whose level is known.
    rated_foods: usize,
}

#[utoipa::path(get, path = "/api/ui/counts", tag = "internal", responses((status = 200, body = Counts)))]
pub(crate) async fn counts(now: Now) -> Json<Counts> {
    let foods = &now.content.foods.items;
    let rated_foods = foods.iter().filter(|food| food.level != FoodLevel::Unknown).count();
    Json(Counts {
        questions: now.content.quiz.question.len(),
        test_kinds: now.content.tests.len(),
        foods: foods.len(),
        rated_foods,
    })
}
