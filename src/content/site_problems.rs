//! What is wrong with a set of site settings, by field.

use super::Content;
use crate::{clock::Zone, http::Problems, site::SiteSettings};
use std::collections::BTreeMap;

const LINE: usize = 200;
const PARAGRAPH: usize = 5000;
const MAX_ENTRIES: usize = 50;

impl Content {
    pub(crate) fn site_problems(&self, site: &SiteSettings) -> Problems {
        let mut found = Problems::default();
        found.required("name", &site.name, 60);
        found.required("default_author", &site.default_author, LINE);
        found.text("operator", &site.operator, LINE);
        found.text("contact", &site.contact, LINE);
        found.text("postal_address", &site.postal_address, 2 * LINE);
        let ids: Vec<_> = self.countries.iter().map(|country| country.id.as_str()).collect();
        found.check("country", ids.contains(&site.country.as_str()), &format!("Choose one of {}.", ids.join(", ")));
        found.check(
            "time_zone",
            Zone::named(&site.time_zone).is_some(),
            "Choose a time zone, such as America/New_York.",
        );
        let word =
            |text: &str| text.len() <= 64 && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        found.picture("logo", &site.logo);
        found.check(
            "amazon_tag",
            word(&site.amazon_tag),
            "A tag has only letters, digits, dots, hyphens and underscores, such as mysite-20.",
        );
        let suffix = &site.tracking_suffix;
        let is_query = suffix.is_empty() || (suffix.contains('=') && !suffix.contains([' ', '#']));
        found.check("tracking_suffix", is_query, "Write it as name=value, joined by &, with no spaces.");
        found.text("tracking_suffix", suffix, LINE);

        let links = &site.links;
        for (field, url) in [("sibo_guide", &links.sibo_guide), ("store", &links.store), ("lab", &links.lab)] {
            found.required(&format!("links.{field}"), url, PARAGRAPH);
            found.link(&format!("links.{field}"), url);
        }
        found.link("links.booking", &links.booking);
        check_links(&mut found, "bundles", &links.bundles, |id| self.guide(id).is_some());
        check_links(&mut found, "tests", &links.tests, |id| id.parse::<gutguide_labs::TestType>().is_ok());
        check_links(&mut found, "supplements", &links.supplements, |id| self.supplement(id).is_some());

        found.text("story.title", &site.story.title, LINE);
        found.text("story.body", &site.story.body, PARAGRAPH);
        found.check("testimonial", site.testimonial.len() <= MAX_ENTRIES, "There is room for 50 testimonials.");
        for (index, entry) in site.testimonial.iter().enumerate() {
            let field = |name: &str| format!("testimonial.{index}.{name}");
            found.required(&field("name"), &entry.name, LINE);
            found.required(&field("text"), &entry.text, PARAGRAPH);
            found.text(&field("condition"), &entry.condition, LINE);
            found.text(&field("timeframe"), &entry.timeframe, LINE);
            found.check(&field("rating"), (1..=5).contains(&entry.rating), "A rating is from 1 to 5.");
        }
        found.check("team", site.team.len() <= MAX_ENTRIES, "There is room for 50 profiles.");
        for (index, member) in site.team.iter().enumerate() {
            found.required(&format!("team.{index}.name"), &member.name, LINE);
            found.text(&format!("team.{index}.role"), &member.role, LINE);
            found.text(&format!("team.{index}.bio"), &member.bio, PARAGRAPH);
        }
        found
    }
}

fn check_links(found: &mut Problems, group: &str, links: &BTreeMap<String, String>, exists: impl Fn(&str) -> bool) {
    for (id, url) in links {
        let field = format!("links.{group}.{id}");
        found.check(&field, exists(id), "Nothing has this id.");
        found.link(&field, url);
    }
}
