//! The examples and default links that the operator has not yet replaced.

use super::{Content, validate::loose_ends};
use crate::site::{SiteSettings, own};

impl Content {
    pub(crate) fn still_to_do(&self, site: &SiteSettings) -> Vec<String> {
        let (links, shipped) = (&site.links, SiteSettings::shipped());
        let bundles = self.guides.iter().filter(|guide| site.bundle_url(&guide.id) == shipped.links.store).count();
        let tests = self.tests.iter().filter(|test| site.test_url(test.id) == shipped.links.lab).count();
        let searches =
            self.supplements.supplement.iter().filter(|one| own(&links.supplements, &one.id).is_none()).count();
        let testimonials = site.testimonial.iter().filter(|entry| entry.is_example()).count();
        let profiles = site.team.iter().filter(|member| member.is_example()).count();
        let items = [
            (site.operator.is_empty(), "The legal pages do not say who runs the site.".to_owned()),
            (site.contact.is_empty(), "The legal pages give no way to contact you.".to_owned()),
            (
                site.time_zone == shipped.time_zone,
                "There is no time zone of your own, so posts are dated in UTC.".to_owned(),
            ),
            (site.story.is_example(), "The story on the home page is an example.".to_owned()),
            (testimonials > 0, format!("Example testimonials are shown ({testimonials}).")),
            (profiles > 0, format!("Placeholder team profiles are shown ({profiles}).")),
            (site.amazon_tag.is_empty(), "There is no Amazon tag, so example prices and ratings are shown.".to_owned()),
            (tests > 0, format!("Tests link to the default lab's front page ({tests}).")),
            (bundles > 0, format!("Bundles link to the default store's front page ({bundles}).")),
            (searches > 0, format!("Supplements link to an Amazon search, not a product ({searches}).")),
            (
                links.booking.is_empty(),
                "There is no booking link, so the quiz offers advice on finding care.".to_owned(),
            ),
        ];
        items.into_iter().filter_map(|(applies, text)| applies.then_some(text)).chain(loose_ends(self)).collect()
    }
}
