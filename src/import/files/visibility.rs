//! Whether a file is public, and from when. Anything unclear makes a draft.

use super::{front_matter::FrontMatter, path::Path};
use crate::{
    clock::Zone,
    import::{dates, entry::Entry},
};

const SHOWS: [&str; 6] = ["published", "publish", "public", "dgpublish", "status", "visibility"];
const HIDES: [&str; 6] = ["draft", "private", "hidden", "unlisted", "unpublished", "headless"];
/// Fields that we cannot obey.
const LIMITS: [&str; 4] = ["password", "expirydate", "unpublishdate", "build"];

pub(super) fn is_field(key: &str) -> bool {
    SHOWS.iter().chain(&HIDES).chain(&LIMITS).any(|field| *field == key)
}

/// Returns its date as it is written.
pub(super) fn read<'a>(
    fields: &'a FrontMatter,
    path: &'a Path,
    shows_unmarked: bool,
    zone: &Zone,
    entry: &mut Entry,
) -> Option<&'a str> {
    // In Hugo, `published` is a date.
    let published_on = fields.text(&["published"]).filter(|text| dates::read(text, zone).is_some());
    let mut is_marked = false;
    entry.post.published = Some(true);
    for key in
        SHOWS.iter().chain(&HIDES).filter(|key| fields.has(key) && (**key != "published" || published_on.is_none()))
    {
        let value = fields.text(&[key]).unwrap_or("empty");
        let is_true = match value.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" | "publish" | "published" | "public" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        };
        // Not being hidden or private does not make it published.
        is_marked |= SHOWS.contains(key) || *key == "draft";
        if is_true != Some(SHOWS.contains(key)) {
            entry.hold_back(format!("its field \"{key}\" is {value:.40}"));
        }
    }
    for key in LIMITS.iter().filter(|key| fields.text(&[key]).is_some() || (**key == "build" && fields.has(key))) {
        entry.hold_back(format!("it has the field \"{key}\", which this site cannot obey"));
    }
    if ["_drafts", "drafts", "private", "templates"].iter().any(|folder| path.is_in(folder)) {
        entry.hold_back("of the folder that it is in");
    } else if !is_marked && !shows_unmarked && entry.post.published == Some(true) {
        entry.hold_back("it does not say that it is published");
    }

    let keys = ["publishat", "publishdate", "pubdate", "date"];
    if let Some(key) =
        keys.iter().find(|key| fields.text(&[key]).is_none() && !fields.list(key).concat().trim().is_empty())
    {
        entry.hold_back(format!("its field \"{key}\" is a list"));
    }
    let date = fields.text(&keys[..3]).or(published_on).or(fields.text(&["date", "created"])).or(path.date());
    entry.post.publish_at = Some(date.and_then(|date| entry.date(date, zone)));
    entry.created_at = fields.text(&["createdat", "created", "date"]).or(date).and_then(|date| dates::read(date, zone));
    if date.is_none() && entry.post.published == Some(true) {
        entry.note("It has no date, so it is dated today.");
    }
    date
}
