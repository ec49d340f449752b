//! Old addresses. One is looked up only where the site has no page, so it can never hide one.

pub(crate) mod admin;

use crate::{
    content::model::Article,
    db::tables::{blog_posts, redirects::Entity},
    posts,
};
use axum::http::Uri;
use percent_encoding::percent_decode_str;
use sea_orm::{QuerySelect, prelude::*};
use url::Url;

const MAX_BYTES: usize = 1000;

/// One spelling for all the ways to write an address: its path, decoded and in lowercase, without a final slash or
/// `.html`. Only WordPress's numbered addresses keep their query. `None` for the home page and for what is no address.
pub(crate) fn source_of(address: &str) -> Option<String> {
    let url = Url::parse("http://site.invalid")
        .ok()?
        .join(address.trim())
        .ok()
        .filter(|url| url.scheme().starts_with("http"))?;
    let decoded = percent_decode_str(url.path()).decode_utf8_lossy().to_lowercase();
    let mut parts: Vec<_> = decoded.trim_end_matches(".html").split('/').filter(|part| !part.is_empty()).collect();
    parts.pop_if(|last| ["index", "index.php"].contains(last));
    let source = match parts.is_empty() {
        true => url
            .query_pairs()
            .find(|(name, _)| name == "p" || name == "page_id")
            .map(|(_, number)| format!("/?p={number}"))?,
        false => format!("/{}", parts.join("/")),
    };
    (source.len() <= MAX_BYTES && !source.contains(char::is_control)).then_some(source)
}

/// Where an address leads now.
pub(crate) async fn find(db: &DatabaseConnection, uri: &Uri) -> Result<Option<String>, DbErr> {
    // A path that starts with two slashes would be read as a host.
    let address = format!("/{}", uri.path_and_query().map_or("", |address| address.as_str()).trim_start_matches('/'));
    let Some(source) = source_of(&address) else { return Ok(None) };
    let Some(redirect) = Entity::find_by_id(source).one(db).await? else { return Ok(None) };
    let target = match redirect.post_id {
        None => Some(redirect.target),
        Some(id) => {
            let post = posts::store::public()
                .filter(blog_posts::Column::Id.eq(id))
                .select_only()
                .column(blog_posts::Column::Slug);
            post.into_tuple::<String>().one(db).await?.map(|slug| Article::path(&slug))
        }
    };
    Ok(target.filter(|target| target != uri.path()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_has_one_spelling() {
        for (address, source) in [
            ("https://old.example/2013/01/Oats/?utm=1#top", Some("/2013/01/oats")),
            ("2013//oats/index.html", Some("/2013/oats")),
            ("/cr%C3%88me.html", Some("/crème")),
            ("/index.php?x=1&page_id=7", Some("/?p=7")),
            ("https://old.example/", None),
            ("mailto:a@old.example", None),
            ("/a%00", None),
        ] {
            assert_eq!(super::source_of(address).as_deref(), source, "{address}");
        }
    }
}
