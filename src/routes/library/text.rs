//! An article's Markdown, as its readers get it.

use crate::{
    app::App,
    content::model::Paper,
    http::ApiResult,
    live::Now,
    markdown::{self, Rendered},
};
use serde::Serialize;

#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = RenderedText)]
pub(crate) struct Text {
    pub body: Rendered,
    /// The papers that it cites.
    pub(super) references: Vec<Paper>,
}

/// Renders an article, a post or the editor's preview, with the facts filled in and the operator's paid links marked.
pub(crate) async fn render(app: &App, now: Now, markdown: String) -> ApiResult<Text> {
    let render = move || {
        let (content, site) = (&now.content, &now.site);
        let filled = content.with_details(site, &content.facts.in_markdown(&markdown).text, true);
        let mut body = markdown::render(&filled, |url| site.paid_link(url));
        markdown::leave_out_pictures(&mut body.html, &now.missing_pictures);
        Text { body, references: content.cited_in(&filled) }
    };
    app.pools.articles.run(render).await
}
