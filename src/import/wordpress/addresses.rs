//! A post's links and pictures, as they must be written here.

use super::{Blog, host_of};
use crate::{
    import::{bundle::is_picture, entry::Entry, pictures::plain_path},
    redirects::source_of,
};
use dom_query::Document;
use url::Position;

pub(super) fn rewrite(page: &Document, blog: &Blog, entry: &mut Entry) {
    for link in page.select("a").iter() {
        let href = link.attr("href").unwrap_or_default();
        let url = blog.url.join(&href).ok().filter(|_| !href.starts_with('#') && !href.is_empty());
        let is_own = url.as_ref().is_some_and(|url| blog.hosts.contains(&host_of(url)));
        let is_post = is_own && source_of(&href).is_some_and(|source| blog.addresses.contains(&source));
        let (is_to_picture, holds_picture) = (is_picture(&plain_path(&href)), link.select("img").exists());
        let shop = source_of(&href).filter(|_| is_own).and_then(|source| blog.cloaked.get(&source));
        let is_paid = shop.is_some() || link.is("[rel~=sponsored]");
        match url {
            _ if let Some(shop) = shop => {
                link.set_attr("href", shop);
                link.set_attr("rel", "sponsored");
            }
            // The ids that a link within the text led to are gone.
            None => link.rename("span"),
            Some(_) if holds_picture && !is_paid && (is_to_picture || (is_own && !is_post)) => link.rename("span"),
            Some(url) if is_post => link.set_attr(
                "href",
                &format!("/{}", url[Position::BeforePath..Position::AfterQuery].trim_start_matches('/')),
            ),
            Some(_) if is_own && is_to_picture => {
                link.set_attr("href", &blog.picture(&href, entry).unwrap_or_default())
            }
            Some(url) => {
                if is_own && url.path() != "/" {
                    entry.note(format!("It links to something on the old site that is not imported: {url}"));
                }
                link.set_attr("href", url.as_str());
            }
        }
    }
    for picture in page.select("img").iter() {
        // A lazy loader keeps the real address aside.
        let address =
            ["data-lazy-src", "data-src", "src"].iter().find_map(|name| picture.attr(name)).unwrap_or_default();
        let is_counter = ["width", "height"].iter().all(|side| picture.attr(side).is_some_and(|size| &*size == "1"));
        match blog.picture(&address, entry).filter(|_| !is_counter) {
            Some(address) => picture.set_attr("src", &address),
            None => picture.remove(),
        }
        picture.remove_attr("title");
    }
}
