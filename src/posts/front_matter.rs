//! A post as a Markdown file with YAML front matter.

use super::post::{PostInput, is_storable, split_tags};
use crate::{
    clock::{Time, Zone},
    db::tables::blog_posts::Model,
};
use chrono::{NaiveDate, NaiveTime, SubsecRound};
use serde::{Deserialize, Serialize};

/// The aliases are what static site generators call the same things.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct FrontMatter {
    title: String,
    slug: Option<String>,
    #[serde(alias = "excerpt")]
    summary: Option<String>,
    #[serde(alias = "author")]
    authors: Option<Names>,
    tags: Option<Names>,
    #[serde(alias = "description")]
    meta_description: Option<String>,
    content_type: Option<String>,
    link: Option<String>,
    cover_picture: Option<String>,
    cover_alt: Option<String>,
    published: Option<bool>,
    #[serde(skip_serializing)]
    draft: Option<bool>,
    #[serde(alias = "date")]
    publish_at: Option<String>,
    created_at: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a list or a text with commas")]
enum Names {
    Text(String),
    List(Vec<String>),
}

impl From<Names> for String {
    fn from(names: Names) -> Self {
        match names {
            Names::Text(text) => text,
            Names::List(list) => list.join(", "),
        }
    }
}

pub(super) fn write(row: Model) -> Result<String, serde_norway::Error> {
    let fields = FrontMatter {
        title: row.title,
        slug: Some(row.slug),
        summary: Some(row.summary),
        authors: Some(Names::Text(row.authors)),
        tags: Some(Names::List(split_tags(&row.tags).map(String::from).collect())),
        meta_description: Some(row.meta_description),
        content_type: Some(row.content_type),
        link: Some(row.link),
        cover_picture: Some(row.cover),
        cover_alt: Some(row.cover_alt),
        published: Some(row.published),
        draft: None,
        publish_at: row.publish_at.map(|time| time.to_rfc3339()),
        created_at: Some(row.created_at.to_rfc3339()),
    };
    Ok(format!("---\n{}---\n{}", serde_norway::to_string(&fields)?, row.content))
}

/// The post, and when it was first written. A file that does not say it is published is a draft.
pub(super) fn read(name: &str, bytes: &[u8], zone: &Zone) -> Result<(PostInput, Option<Time>), String> {
    let text = str::from_utf8(bytes).map_err(|_| "This is not UTF-8 text.")?.trim_start_matches('\u{feff}');
    let (yaml, content) =
        split(text).ok_or("It has no front matter: the file must start with its fields between two lines of ---.")?;
    let fields: FrontMatter =
        serde_norway::from_str(yaml).map_err(|error| format!("Its front matter cannot be read: {error}"))?;
    let stem = std::path::Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let input = PostInput {
        title: fields.title,
        slug: fields.slug.unwrap_or_else(|| stem.into()),
        content: content.to_owned(),
        summary: fields.summary.or_else(|| fields.meta_description.clone()).unwrap_or_default(),
        tags: fields.tags.map(String::from).unwrap_or_default(),
        authors: fields.authors.map(String::from),
        meta_description: fields.meta_description,
        content_type: fields.content_type,
        link: fields.link,
        cover: fields.cover_picture,
        cover_alt: fields.cover_alt,
        ask_first: false,
        published: fields.published.or(fields.draft.map(|draft| !draft)),
        publish_at: Some(time(fields.publish_at, zone)?),
        updated_at: None,
    };
    Ok((input, time(fields.created_at, zone)?))
}

/// The YAML keeps its opening line, so that its errors' line numbers are the file's.
fn split(text: &str) -> Option<(&str, &str)> {
    let mut lines = text.split_inclusive('\n');
    let mut end = lines.next().filter(|line| line.trim_end() == "---")?.len();
    for line in lines {
        if line.trim_end() == "---" {
            return Some((&text[..end], &text[end + line.len()..]));
        }
        end += line.len();
    }
    None
}

fn time(text: Option<String>, zone: &Zone) -> Result<Option<Time>, String> {
    let Some(text) = text else { return Ok(None) };
    let day = || zone.moment(text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN));
    let time = text
        .parse::<Time>()
        .ok()
        .or_else(day)
        .filter(|time| is_storable(*time))
        .ok_or("Write dates like 2026-03-01 or 2026-03-01T09:00:00Z.")?;
    Ok(Some(time.trunc_subsecs(6)))
}
