//! Fills content's `{{site.*}}` placeholders from the current settings.

use super::Content;
use crate::site::SiteSettings;
use html_escape::encode_quoted_attribute;

/// The first stands for whole paragraphs, which may hold the others.
pub(super) const DETAILS: [&str; 8] = [
    "{{site.routes_to_care}}",
    "{{site.emergency}}",
    "{{site.same_day}}",
    "{{site.poison}}",
    "{{site.crisis}}",
    "{{site.name}}",
    "{{site.operator}}",
    "{{site.contact}}",
];

impl Content {
    pub(crate) fn with_details(&self, site: &SiteSettings, text: &str, is_html: bool) -> String {
        let country = self.country(site);
        let [routes, phrases @ ..] = DETAILS;
        let details: [&str; 7] = [
            &country.emergency,
            &country.same_day,
            &country.poison,
            &country.crisis,
            &site.name,
            if site.operator.is_empty() { "its operator" } else { &site.operator },
            if site.contact.is_empty() { "the site's operator" } else { &site.contact },
        ];
        let text = text.replace(&format!("<p>{routes}</p>"), routes).replace(routes, &country.routes_md);
        phrases.into_iter().zip(details).fold(text, |text, (placeholder, detail)| {
            text.replace(placeholder, &if is_html { encode_quoted_attribute(detail) } else { detail.into() })
        })
    }
}
