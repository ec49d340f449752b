//! The operator's site: its name, its people and its outside links.

mod examples;
mod links;
mod settings;

pub(crate) use {
    links::own,
    settings::{SiteSettings, Story, TeamMember, Testimonial},
};
