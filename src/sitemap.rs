//! `/sitemap.xml` and `/robots.txt`.

use crate::{app::AppState, content::model::Recipe, live::Now};
use axum::{http::header, response::IntoResponse};
use html_escape::encode_text;

pub(crate) async fn sitemap(app: AppState, now: Now, mut paths: Vec<String>) -> impl IntoResponse {
    paths.retain(|path| !now.content.hidden.contains(path));
    let written: Vec<_> =
        now.content.text_pages().map(|(path, ..)| path).filter(|path| !paths.contains(path)).collect();
    paths.extend(written);
    paths.extend(now.content.foods.recipes.iter().map(|recipe| Recipe::path(&recipe.id)));
    paths.extend(now.library.cards.iter().map(|card| card.path.clone()));
    let origin = app.settings.origin();
    let urls: String = paths
        .iter()
        .map(|path| format!("<url><loc>{}</loc></url>\n", encode_text(&format!("{origin}{path}"))))
        .collect();
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{urls}</urlset>\n"
    );
    ([(header::CONTENT_TYPE, "application/xml")], xml)
}

pub(crate) async fn robots(app: AppState) -> String {
    format!("User-agent: *\nDisallow: /admin\nDisallow: /api/\n\nSitemap: {}/sitemap.xml\n", app.settings.origin())
}
