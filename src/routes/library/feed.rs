//! `/rss.xml`

use crate::{app::AppState, library::Card};
use axum::{http::header, response::IntoResponse};
use rss::{Channel, Guid, Item};

const ITEMS: usize = 50;

pub(crate) async fn feed(app: AppState) -> impl IntoResponse {
    let (snapshot, origin) = (app.live.now(), app.settings.origin());
    let item = |card: &Card| Item {
        title: Some(for_xml(&card.title)),
        link: Some(format!("{origin}{}", card.path)),
        // Readers take a description for HTML.
        description: Some(html_escape::encode_text(&for_xml(&card.summary)).into_owned()),
        // Not the address, so that a renamed post is not shown as new.
        guid: Some(Guid { value: format!("{origin}#{}", card.id), permalink: false }),
        pub_date: Some(card.time.to_rfc2822()),
        categories: card.tags.iter().map(|tag| for_xml(tag).into()).collect(),
        ..Item::default()
    };
    let channel = Channel {
        title: for_xml(&snapshot.site.name),
        link: format!("{origin}/research"),
        description: "Articles and research on digestive health".into(),
        items: snapshot.library.cards.iter().take(ITEMS).map(item).collect(),
        ..Channel::default()
    };
    ([(header::CONTENT_TYPE, "application/rss+xml; charset=utf-8")], channel.to_string())
}

/// XML has no way to write control characters.
fn for_xml(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
