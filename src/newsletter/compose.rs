//! The words and the look of what we mail. The plain text is made from the HTML, so the two say the same.

use super::plain_text;
use crate::{
    app::App,
    http::{ApiError, ApiResult},
    library::Card,
    live::Now,
    mail::{Letter, one_line},
    markdown::Rendered,
    posts::Post,
    routes::library,
    site::SiteSettings,
};
use dom_query::Document;
use html_escape::{encode_quoted_attribute as attribute, encode_text as text};
use url::Url;

const SMALL: &str = "font-size:14px;color:#4a5f56";
/// Inline, because many mail programs drop a style sheet. They are the site's colors.
const STYLES: [(&str, &str); 8] = [
    ("h1, h2, h3", "font-family:Georgia,serif;line-height:1.2"),
    ("a", "color:#2a6149"),
    ("img", "max-width:100%;height:auto"),
    ("table", "border-collapse:collapse;margin:16px 0"),
    ("th, td", "border:1px solid #e2dbc8;padding:6px 8px;text-align:left;vertical-align:top"),
    ("blockquote", "margin-left:0;padding-left:16px;border-left:3px solid #a9c4a6"),
    ("pre", "white-space:pre-wrap"),
    ("hr", "border:0;border-top:1px solid #e2dbc8;margin:28px 0"),
];

/// A post as mail, but for each reader's own link.
pub(super) struct Issue {
    pub subject: String,
    pub html: String,
    pub text: String,
}

impl Issue {
    pub(super) async fn of(app: &App, post: Post) -> ApiResult<Self> {
        let now = Now(app.live.now());
        let body = library::render(app, now.clone(), post.content).await?.body;
        let card = Card::of_post(post.about, &now.site, &now.missing_pictures);
        let page = Url::parse(&format!("{}{}", app.settings.origin(), card.path)).map_err(ApiError::internal)?;
        let compose = move || {
            let html = Document::fragment(article(&card, &body, &now.site, &page));
            spell_out_footnotes(&html);
            make_absolute(&html, &page);
            for (selector, style) in STYLES {
                html.select(selector).set_attr("style", style);
            }
            Ok(Self {
                subject: one_line(&card.title),
                html: html.html_root().inner_html().into(),
                text: plain_text::of(&html).map_err(ApiError::internal)?,
            })
        };
        app.pools.articles.run(compose).await?
    }

    pub(super) fn letter(self, app: &App, token: &str) -> Letter {
        let leave = unsubscribe_page(app, token);
        let link = format!(
            "<p style=\"{SMALL}\"><a href=\"{}\" style=\"color:#2a6149\">Unsubscribe</a></p>",
            attribute(&leave)
        );
        Letter {
            html: framed(&self.subject, &(self.html + &link)),
            text: format!("{}\nUnsubscribe: {leave}\n", self.text),
            subject: self.subject,
            one_click: Some(format!("{}/unsubscribe/{token}", app.settings.origin())),
        }
    }
}

/// The token is in the fragment, which no server or log sees.
pub(super) fn unsubscribe_page(app: &App, token: &str) -> String {
    format!("{}/unsubscribe#{token}", app.settings.origin())
}

/// It names no topic, which would tell the mail's carriers of a health interest.
pub(super) fn confirmation(app: &App, token: &str) -> Letter {
    let (site, link) = (app.site(), format!("{}/confirm-subscription#{token}", app.settings.origin()));
    let subject = format!("Confirm your subscription to {}", site.name);
    let before = format!(
        "This address was signed up for the newsletter of {}. To get it, open this link within a week and press Confirm.",
        site.name
    );
    let after = "If you do not want it, ignore this message and you will not get it.";
    let html = format!(
        "<p>{}</p><p><a href=\"{}\" style=\"color:#2a6149;font-weight:bold\">Confirm your subscription</a></p><p>{after}</p><p style=\"{SMALL}\">{}</p>",
        text(&before),
        attribute(&link),
        lines(&site.postal_address),
    );
    Letter {
        html: framed(&subject, &html),
        text: format!("{before}\n\n{link}\n\n{after}\n\n{}\n", site.postal_address),
        subject,
        one_click: None,
    }
}

fn article(card: &Card, body: &Rendered, site: &SiteSettings, page: &Url) -> String {
    let (name, page) = (text(&site.name), attribute(page.as_str()));
    let cover = card
        .cover
        .as_ref()
        .map(|cover| format!("<p><img src=\"{}\" alt=\"{}\"></p>", attribute(&cover.url), attribute(&cover.alt)));
    // Amazon requires these exact words of its associates.
    let amazon =
        if site.amazon_tag.is_empty() { "" } else { " As an Amazon Associate I earn from qualifying purchases." };
    let paid = body.has_paid_links.then(|| {
        format!(
            "<p style=\"{SMALL};background:#f3ead8;padding:12px\"><strong>Affiliate disclosure:</strong> we may earn a commission \
            if you buy through links marked as paid, at no extra cost to you.{amazon}</p>"
        )
    });
    let paper =
        card.link.as_ref().map(|link| format!("<p><a href=\"{}\">Read the full paper</a></p>", attribute(link)));
    [
        format!("<p style=\"{SMALL}\">{name} · <a href=\"{page}\">Read this on the site</a></p>"),
        format!("<h1>{}</h1><p>{}</p><p style=\"{SMALL}\">By {}</p>", text(&card.title), text(&card.summary), text(&card.authors)),
        cover.unwrap_or_default(),
        paid.unwrap_or_default(),
        body.html.clone(),
        paper.unwrap_or_default(),
        format!(
            "<hr><p style=\"{SMALL}\">This is for education only and is not medical advice or a diagnosis. Ask a qualified \
            healthcare professional before you start a diet or supplement or change a treatment.</p>\
            <p style=\"{SMALL}\">You get this because you subscribed to {name}.<br>{}</p>",
            lines(&site.postal_address)
        ),
    ]
    .concat()
}

fn lines(words: &str) -> String {
    words.lines().map(text).collect::<Vec<_>>().join("<br>")
}

fn framed(title: &str, html: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>{}</title></head>\n\
        <body style=\"margin:0;background:#fffdf8\"><div style=\"max-width:640px;margin:0 auto;padding:16px;color:#17352b;\
        font:17px/1.55 Helvetica,Arial,sans-serif;overflow-wrap:break-word\">\n{html}\n</div></body></html>\n",
        text(title)
    )
}

/// A link within a mail seldom works, and a raised mark after a figure would read as a power.
fn spell_out_footnotes(html: &Document) {
    for mark in html.select("sup.footnote-ref").iter() {
        mark.replace_with_html(format!(" (note {})", text(&mark.text())));
    }
    html.select("section.footnotes a[href^='#fnref-']").remove();
    html.select("section.footnotes").prepend_html("<h2>Notes</h2>");
}

fn make_absolute(html: &Document, page: &Url) {
    for name in ["href", "src"] {
        for element in html.select(&format!("[{name}]")).iter() {
            match page.join(&element.attr(name).unwrap_or_default()) {
                Ok(address) => element.set_attr(name, address.as_str()),
                Err(_) => element.remove_attr(name),
            }
        }
    }
    // Loading a picture from elsewhere would tell that host who read the mail.
    for picture in html.select("img[src]").iter() {
        if !Url::parse(&picture.attr("src").unwrap_or_default()).is_ok_and(|source| source.origin() == page.origin()) {
            picture.remove_attr("src");
        }
    }
    html.select("img").remove_attr("loading");
}
