//! Turns the settings into the address of each outside link.

use super::SiteSettings;
use gutguide_labs::TestType;
use std::collections::BTreeMap;
use url::{Url, form_urlencoded};

impl SiteSettings {
    pub(crate) fn test_url(&self, test: TestType) -> &str {
        own(&self.links.tests, &test.to_string()).unwrap_or(&self.links.lab)
    }

    pub(crate) fn bundle_url(&self, guide: &str) -> &str {
        own(&self.links.bundles, guide).unwrap_or(&self.links.store)
    }

    pub(crate) fn supplement_url(&self, id: &str, search: &str) -> String {
        let words: String = form_urlencoded::byte_serialize(search.as_bytes()).collect();
        let address = own(&self.links.supplements, id)
            .map_or_else(|| format!("https://www.amazon.com/s?k={words}"), str::to_owned);
        Url::parse(&address).map_or(address, |url| self.tagged(url))
    }

    /// The address with the quiz's tracking suffix.
    pub(crate) fn tracked(&self, address: &str) -> String {
        let suffix = self.tracking_suffix.trim_start_matches(['?', '&']);
        match Url::parse(address) {
            Ok(mut url) if !suffix.is_empty() => {
                url.query_pairs_mut().extend_pairs(form_urlencoded::parse(suffix.as_bytes()));
                url.into()
            }
            _ => address.to_owned(),
        }
    }

    /// The address to use for a link in a post that may earn a commission: one to Amazon, or to a
    /// shop or lab that the site's own buttons lead to.
    pub(crate) fn paid_link(&self, url: &Url) -> Option<String> {
        let domain = |url: &Url| url.host_str().unwrap_or_default().trim_start_matches("www.").to_owned();
        let links = &self.links;
        let ours = [&links.store, &links.lab]
            .into_iter()
            .chain(links.bundles.values())
            .chain(links.tests.values())
            .chain(links.supplements.values());
        let shops =
            ours.filter_map(|link| Url::parse(link).ok()).filter(|link| !is_amazon(link)).map(|link| domain(&link));
        let host = format!(".{}", domain(url));
        let is_paid = is_amazon(url)
            || shops.chain(["amzn.to", "a.co"].map(String::from)).any(|shop| host.ends_with(&format!(".{shop}")));
        is_paid.then(|| self.tagged(url.clone()))
    }

    /// An Amazon address gets the operator's tag in place of any other.
    fn tagged(&self, mut url: Url) -> String {
        if is_amazon(&url) && !self.amazon_tag.is_empty() {
            let others: Vec<_> = url.query_pairs().into_owned().filter(|(name, _)| name != "tag").collect();
            url.query_pairs_mut().clear().extend_pairs(others).append_pair("tag", &self.amazon_tag);
        }
        url.into()
    }
}

pub(crate) fn own<'a>(links: &'a BTreeMap<String, String>, id: &str) -> Option<&'a str> {
    links.get(id).map(String::as_str).filter(|url| !url.is_empty())
}

/// One of Amazon's shops. Its other hosts, such as aws.amazon.com, pay no commission.
fn is_amazon(url: &Url) -> bool {
    const ENDINGS: &str =
        "com ca com.mx com.br co.uk ie de fr it es nl se pl com.be com.tr ae sa eg co.za in cn co.jp sg com.au";
    let parts = url.host_str().and_then(|host| host.split_once("amazon."));
    parts.is_some_and(|(start, end)| {
        ["", "www.", "m.", "smile."].contains(&start) && ENDINGS.split(' ').any(|shop| shop == end)
    })
}
