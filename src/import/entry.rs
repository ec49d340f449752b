//! A post or page as any reader gives it, and the filling in of what it lacks.

use super::{dates, pictures::Wanted, words};
use crate::{
    clock::{Time, Zone},
    content::is_slug,
    posts::PostInput,
    text::one_line,
};

const MAX_SLUG: usize = 90;
const MAX_TAGS_CHARS: usize = 500;
pub(super) const NO_TAG: &str = "General";

#[derive(Default)]
pub(super) struct Entry {
    /// What the report calls it.
    pub file: String,
    /// What names it in the old blog, and stays the same in its next export.
    pub origin: String,
    /// Names this very text. It matches though the title has changed.
    pub version: String,
    pub is_page: bool,
    /// Without its tags.
    pub post: PostInput,
    pub tags: Vec<String>,
    pub created_at: Option<Time>,
    pub old_addresses: Vec<String>,
    pub pictures: Vec<Wanted>,
    /// What was guessed or dropped.
    pub notes: Vec<String>,
}

impl Entry {
    pub(super) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if self.notes.len() < 30 && !self.notes.contains(&note) {
            self.notes.push(words::shortened(&note, 400));
        }
    }

    /// Whatever else is said of it.
    pub(super) fn hold_back(&mut self, why: impl std::fmt::Display) {
        self.post.published = Some(false);
        self.note(format!("Not public, because {why}."));
    }

    /// A date that cannot be read may be one that is still to come.
    pub(super) fn date(&mut self, text: &str, zone: &Zone) -> Option<Time> {
        let time = dates::read(text, zone);
        if time.is_none() {
            self.hold_back(format!("its date, {text:.60}, is unclear. Write dates like 2026-03-21"));
        }
        time
    }

    /// The first of these that has any letters in it.
    pub(super) fn name_after(&mut self, names: &[&str]) {
        let spelled = |name: &&str| if is_slug(name) { name.to_string() } else { slug::slugify(name) };
        let slug = names.iter().map(spelled).find(|slug| !slug.is_empty()).unwrap_or_else(|| "untitled".into());
        let most = if names.first() == Some(&slug.as_str()) && !self.is_page { 290 } else { MAX_SLUG };
        self.post.slug = slug[..slug.len().min(most)].trim_end_matches('-').to_owned();
    }

    pub(super) fn complete(&mut self) {
        let opening = if self.post.summary.trim().is_empty() || self.post.title.is_empty() {
            words::opening(&self.post.content)
        } else {
            String::new()
        };
        if self.post.title.is_empty() {
            self.post.title = if opening.is_empty() { "Untitled".into() } else { words::shortened(&opening, 60) };
            self.note(format!("It had no title, so it is called \"{}\".", self.post.title));
        }
        if self.post.summary.trim().is_empty() {
            self.note(if opening.is_empty() { "Its summary is its title." } else { "Its summary is its first words." });
            self.post.summary = if opening.is_empty() { self.post.title.clone() } else { opening };
        }
        if self.post.content.trim().is_empty() {
            self.post.content = "*This had no text.*".into();
            self.hold_back("it has no text");
        }
        self.post.title = self.fitted("title", self.post.title.clone(), 300);
        self.post.summary = self.fitted("summary", self.post.summary.clone(), 2000);
        self.post.meta_description =
            self.post.meta_description.clone().map(|text| self.fitted("description", text, 500));
        self.post.cover_alt = self.post.cover_alt.clone().map(|text| self.fitted("cover's alt text", text, 500));
        if !self.is_page {
            self.join_tags();
        }
    }

    fn fitted(&mut self, what: &str, text: String, most: usize) -> String {
        let short = words::shortened(&text, most);
        if short != text {
            self.note(format!("Its {what} was cut to {most} characters."));
        }
        short
    }

    fn join_tags(&mut self) {
        let (mut kept, mut length, mut dropped) = (Vec::<String>::new(), 0, Vec::new());
        for tag in std::mem::take(&mut self.tags) {
            let tag = one_line(&tag.replace(',', " "));
            if tag.is_empty() || kept.iter().any(|other| other.to_lowercase() == tag.to_lowercase()) {
                continue;
            }
            length += tag.chars().count() + 2;
            if length <= MAX_TAGS_CHARS + 2 { &mut kept } else { &mut dropped }.push(tag);
        }
        if !dropped.is_empty() {
            self.note(format!("There was no room for these tags: {}.", dropped.join(", ")));
        }
        if kept.is_empty() {
            self.note(format!("It had no tags, so it is filed under {NO_TAG}."));
            kept.push(NO_TAG.into());
        }
        self.post.tags = kept.join(", ");
    }
}
