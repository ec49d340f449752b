//! The story, testimonials and profiles that ship with the site. An entry counts as an example for as long as its
//! words are the shipped ones.

use super::settings::{SHIPPED, SiteSettings, Story, TeamMember, Testimonial};

/// The examples of earlier releases. A list is stored whole when one entry changes, so settings may still hold them.
const RETIRED: [&str; 7] = [
    "This is a placeholder for the operator's own story.\n\nSay who runs the site, why you started it and how it is paid for. If you describe your own health, keep to what happened, and do not suggest that others will get the same result.",
    "A real visitor's words belong here, shared with their written permission. They might describe how a guide helped them prepare for an appointment.",
    "Replace this with a true account and the rating that person gave. If they were paid, received a gift or know you personally, say so here.",
    "Use this space for a typical experience, with no claim of a cure. If you have no real stories yet, remove these examples.",
    "Introduce the person responsible for this site. Give their real name and background, and any financial ties to the labs or stores it links to.",
    "If a licensed clinician reviews your pages, give their name, their license and what they reviewed. Until then, this profile does not mean that any review has taken place.",
    "Say who writes and updates the articles, how they choose sources and how readers can report a mistake.",
];

impl SiteSettings {
    pub(super) fn with_current_examples(mut self) -> Self {
        let renew = |text: &mut String, shipped: &String| {
            if RETIRED.contains(&text.trim()) {
                text.clone_from(shipped);
            }
        };
        renew(&mut self.story.body, &SHIPPED.story.body);
        for shipped in &SHIPPED.testimonial {
            let kept = self.testimonial.iter_mut().filter(|entry| entry.id == shipped.id);
            kept.for_each(|entry| renew(&mut entry.text, &shipped.text));
        }
        for shipped in &SHIPPED.team {
            let kept = self.team.iter_mut().filter(|member| member.id == shipped.id);
            kept.for_each(|member| renew(&mut member.bio, &shipped.bio));
        }
        self
    }
}

impl Story {
    pub(crate) fn is_example(&self) -> bool {
        self.body.trim() == SHIPPED.story.body.trim()
    }
}

impl Testimonial {
    pub(crate) fn is_example(&self) -> bool {
        SHIPPED.testimonial.iter().any(|shipped| shipped.text == self.text || shipped.name == self.name)
    }
}

impl TeamMember {
    pub(crate) fn is_example(&self) -> bool {
        SHIPPED.team.iter().any(|shipped| shipped.bio == self.bio || shipped.name == self.name)
    }
}
