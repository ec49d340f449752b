//! The front end's route table, read once at start so that matching an address needs no JavaScript.

use anyhow::Context;
use axum::http::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde::Deserialize;
use std::collections::HashSet;
use url::form_urlencoded;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RouteTable {
    /// What the header and footer need.
    pub shared_reads: Vec<String>,
    routes: Vec<Route>,
    #[serde(skip)]
    matcher: matchit::Router<usize>,
}

#[derive(Deserialize)]
pub(super) struct Route {
    /// With `{name}` for a variable segment.
    path: String,
    /// API addresses, with `{name}` for a segment of the path or one of `query`.
    reads: Vec<String>,
    /// The query parameters that change the page. Others are ignored.
    query: Vec<String>,
    /// Which not-found page to show when a read finds nothing.
    pub missing: Option<String>,
    /// Its HTML is the same whatever the variable segments are, so it is rendered once.
    shared: bool,
    noindex: bool,
    /// Its views and paid clicks are counted.
    #[serde(default)]
    pub counted: bool,
}

pub(super) struct Found<'a> {
    pub route: &'a Route,
    /// The address with only the parameters that matter: the cache key.
    pub address: String,
    shared_reads: &'a [String],
    values: Vec<(String, String)>,
}

impl RouteTable {
    pub(super) fn parse(json: &str) -> anyhow::Result<Self> {
        let mut table: Self = serde_json::from_str(json).context("the route table is malformed")?;
        for (index, route) in table.routes.iter().enumerate() {
            table.matcher.insert(&route.path, index)?;
        }
        Ok(table)
    }

    /// The pages for search engines that have no variable segment.
    pub(super) fn indexable_paths(&self) -> Vec<String> {
        self.routes
            .iter()
            .filter(|route| !route.noindex && !route.path.contains('{'))
            .map(|route| route.path.clone())
            .collect()
    }

    /// The addresses that always have a page.
    pub(super) fn fixed_paths(&self) -> HashSet<String> {
        self.routes.iter().map(|route| route.path.clone()).filter(|path| !path.contains('{')).collect()
    }

    pub(super) fn find(&self, uri: &Uri) -> Option<Found<'_>> {
        let matched = self.matcher.at(uri.path()).ok()?;
        let route = &self.routes[*matched.value];
        // However a segment is escaped, it is the same page.
        let plain = |value| percent_encode(&percent_decode_str(value).collect::<Vec<_>>(), ESCAPED).to_string();
        let mut values: Vec<_> = matched.params.iter().map(|(name, value)| (name.into(), plain(value))).collect();
        let mut address = if route.shared { route.path.clone() } else { fill(&route.path, &values) };
        let mut separator = '?';
        for name in &route.query {
            let mut pairs = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
            let value = pairs.find(|(key, _)| key == name).unwrap_or_default().1;
            let value: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
            if !value.is_empty() {
                address = format!("{address}{separator}{name}={value}");
                separator = '&';
            }
            values.push((name.clone(), value));
        }
        Some(Found { route, address, shared_reads: &self.shared_reads, values })
    }
}

impl Found<'_> {
    pub(super) fn reads(&self) -> Vec<String> {
        self.shared_reads.iter().chain(&self.route.reads).map(|read| fill(read, &self.values)).collect()
    }
}

fn fill(template: &str, values: &[(String, String)]) -> String {
    values.iter().fold(template.to_owned(), |url, (name, value)| url.replace(&format!("{{{name}}}"), value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_keeps_only_the_parameters_its_route_reads() {
        let table = RouteTable::parse(
            r#"{"sharedReads": ["/site"], "routes": [
                {"path": "/list/{kind}", "reads": ["/api/{kind}?tag={tag}"], "query": ["tag"], "shared": false, "noindex": false}]}"#,
        )
        .unwrap();
        let found = table.find(&"/list/a?utm=1&tag=Leaky%20Gut%26x".parse().unwrap()).unwrap();
        assert_eq!(found.address, "/list/a?tag=Leaky+Gut%26x");
        assert_eq!(found.reads(), ["/site", "/api/a?tag=Leaky+Gut%26x"]);
        assert_eq!(table.find(&"/list/%61?utm=1".parse().unwrap()).unwrap().address, "/list/a");
        assert!(table.find(&"/list/a/b".parse().unwrap()).is_none());
    }
}
