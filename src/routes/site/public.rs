//! What public pages read of the site settings.

use crate::{
    app::AppState,
    clock,
    content::model::GradeMeaning,
    live::Now,
    site::{Story, TeamMember, Testimonial},
};
use axum::{Json, http::header, response::IntoResponse};
use serde::Serialize;
use utoipa::ToSchema;

/// What every page needs.
#[derive(Serialize, ToSchema)]
pub(crate) struct Site {
    name: String,
    logo: String,
    default_author: String,
    origin: String,
    year: i16,
    /// Completes "call ...".
    emergency: String,
    sibo_guide_url: String,
    amazon_associate: bool,
    count_visits: bool,
    grades: Vec<GradeMeaning>,
    /// The operator's own pages that the footer lists.
    pages: Vec<FooterPage>,
}

#[derive(Serialize, ToSchema)]
struct FooterPage {
    title: String,
    path: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct People {
    story: Marked<Story>,
    testimonials: Vec<Marked<Testimonial>>,
    team: Vec<Marked<TeamMember>>,
}

#[derive(Serialize, ToSchema)]
struct Marked<T> {
    entry: T,
    example: bool,
}

#[utoipa::path(get, path = "/api/ui/site", tag = "internal", responses((status = 200, body = Site)))]
pub(crate) async fn site(app: AppState, now: Now) -> Json<Site> {
    let (site, content) = (&now.site, &now.content);
    let country = content.country(site);
    let pages = content.own_pages.iter().filter(|(_, page)| !page.unlisted);
    let pages = pages.map(|(id, page)| FooterPage {
        title: content.with_details(site, &page.title, false),
        path: format!("/pages/{id}"),
    });
    Json(Site {
        name: site.name.clone(),
        logo: site.logo.clone(),
        default_author: site.default_author.clone(),
        origin: app.settings.origin(),
        year: site.zone().day_of(clock::now()).year(),
        emergency: country.emergency.clone(),
        sibo_guide_url: site.links.sibo_guide.clone(),
        amazon_associate: !site.amazon_tag.is_empty(),
        count_visits: site.count_visits,
        grades: content.grades.clone(),
        pages: pages.collect(),
    })
}

#[utoipa::path(get, path = "/api/ui/people", tag = "internal", responses((status = 200, body = People)))]
pub(crate) async fn people(app: AppState) -> Json<People> {
    let site = app.site();
    Json(People {
        story: Marked { example: site.story.is_example(), entry: site.story.clone() },
        testimonials: site
            .testimonial
            .iter()
            .map(|entry| Marked { example: entry.is_example(), entry: entry.clone() })
            .collect(),
        team: site.team.iter().map(|entry| Marked { example: entry.is_example(), entry: entry.clone() }).collect(),
    })
}

/// What a phone needs to install the diary. Its icon is the site's logo.
pub(crate) async fn manifest(now: Now) -> impl IntoResponse {
    let mut manifest: serde_json::Value = serde_json::from_str(include_str!("diary.webmanifest")).expect("it is JSON");
    if !now.site.logo.is_empty() {
        manifest["icons"] = serde_json::json!([{"src": now.site.logo, "sizes": "any"}]);
    }
    ([(header::CONTENT_TYPE, "application/manifest+json")], manifest.to_string())
}
