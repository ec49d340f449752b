//! A post as the API gives and takes it.

use crate::{
    clock::{Duration, Time},
    content::is_slug,
    db::tables::blog_posts::{self, Model},
    http::{ApiResult, Problems},
};
use sea_orm::DerivePartialModel;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

pub(crate) const MAX_CONTENT_BYTES: usize = 1024 * 1024;

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ContentType {
    BlogPost,
    ResearchPaper,
}

impl ContentType {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        match text {
            "blog-post" => Some(Self::BlogPost),
            "research-paper" => Some(Self::ResearchPaper),
            _ => None,
        }
    }
}

/// A post without its content.
#[derive(Clone, DerivePartialModel, Serialize, Deserialize, ToSchema)]
#[sea_orm(entity = "blog_posts::Entity")]
#[serde(rename_all = "camelCase")]
pub(crate) struct PostSummary {
    pub id: i32,
    pub title: String,
    pub slug: String,
    pub summary: String,
    pub authors: String,
    /// Separated by commas.
    pub tags: String,
    pub meta_description: String,
    #[schema(value_type = ContentType)]
    pub content_type: String,
    /// Where the full paper is, or empty.
    pub link: String,
    /// The address of an uploaded picture, or empty.
    #[serde(default)]
    #[schema(required)]
    pub cover: String,
    /// What the cover shows, for people who cannot see it.
    #[serde(default)]
    #[schema(required)]
    pub cover_alt: String,
    pub published: bool,
    /// When it went, or will go, public.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub publish_at: Option<Time>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    pub updated_at: Time,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Post {
    #[serde(flatten)]
    pub about: PostSummary,
    /// Markdown.
    pub content: String,
}

impl From<Model> for Post {
    fn from(row: Model) -> Self {
        let Model {
            id,
            title,
            slug,
            summary,
            authors,
            tags,
            meta_description,
            content_type,
            link,
            published,
            publish_at,
            created_at,
            updated_at,
            content,
            cover,
            cover_alt,
            ..
        } = row;
        let about = PostSummary {
            id,
            title,
            slug,
            summary,
            authors,
            tags,
            meta_description,
            content_type,
            link,
            published,
            publish_at,
            created_at,
            updated_at,
            cover,
            cover_alt,
        };
        Self { about, content }
    }
}

/// `title`, `slug`, `content`, `summary` and `tags` are required. In a PUT, any other field left out keeps its value.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct PostInput {
    pub title: String,
    pub slug: String,
    pub content: String,
    pub summary: String,
    pub tags: String,
    /// Empty for the site's default author.
    pub authors: Option<String>,
    pub meta_description: Option<String>,
    #[schema(value_type = Option<ContentType>)]
    pub content_type: Option<String>,
    pub link: Option<String>,
    pub cover: Option<String>,
    pub cover_alt: Option<String>,
    pub published: Option<bool>,
    /// A time to come schedules a published post. Null means "when it is published".
    #[serde(deserialize_with = "present")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub publish_at: Option<Option<Time>>,
    /// In a PUT: the version that this edit started from. If the post has changed since, the answer is 409.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub updated_at: Option<Time>,
    /// Answer 428, and save nothing, if the save would have `notes`.
    pub ask_first: bool,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<Time>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl PostInput {
    /// The row that saving this over `old`, or as a new post, makes.
    pub(crate) fn into_row(self, old: Option<&Model>, default_author: &str, now: Time) -> ApiResult<Model> {
        let kept = |new: Option<String>, field: fn(&Model) -> &String| {
            new.or_else(|| old.map(field).cloned()).unwrap_or_default().trim().to_owned()
        };
        let authors = Some(kept(self.authors, |old| &old.authors)).filter(|authors| !authors.is_empty());
        let published = self.published.or(old.map(|old| old.published)).unwrap_or(false);
        let publish_at = self.publish_at.unwrap_or(old.and_then(|old| old.publish_at));
        let row = Model {
            id: old.map_or(0, |old| old.id),
            title: self.title.trim().to_owned(),
            slug: self.slug.trim().to_owned(),
            summary: self.summary.trim().to_owned(),
            authors: authors.unwrap_or_else(|| default_author.to_owned()),
            tags: self.tags.trim().to_owned(),
            meta_description: kept(self.meta_description, |old| &old.meta_description),
            content_type: self
                .content_type
                .or_else(|| old.map(|old| old.content_type.clone()))
                .unwrap_or_else(|| "blog-post".into()),
            link: kept(self.link, |old| &old.link),
            cover: kept(self.cover, |old| &old.cover),
            cover_alt: kept(self.cover_alt, |old| &old.cover_alt),
            published,
            publish_at: publish_at.map(Time::in_microseconds).or(published.then_some(now)),
            created_at: old.map_or(now, |old| old.created_at),
            // Always later than before, even if clocks differ, so that it tells versions apart.
            updated_at: old.map_or(now, |old| now.max(old.updated_at + Duration::from_micros(1))),
            deleted_at: None,
            content: self.content,
        };
        problems(&row).into_result().map(|()| row)
    }
}

fn problems(row: &Model) -> Problems {
    let mut found = Problems::default();
    found.required("title", &row.title, 300);
    found.required("slug", &row.slug, 300);
    found.check(
        "slug",
        is_slug(&row.slug),
        "Use only lowercase letters, digits and single hyphens, such as my-first-post.",
    );
    found.required("summary", &row.summary, 2000);
    found.check("content", row.content.len() <= MAX_CONTENT_BYTES, "A post can be at most 1 MB.");
    found.required("content", &row.content, MAX_CONTENT_BYTES);
    found.text("authors", &row.authors, 1000);
    found.check("tags", split_tags(&row.tags).next().is_some(), "At least one tag is required");
    found.text("tags", &row.tags, 500);
    found.text("metaDescription", &row.meta_description, 500);
    found.check("contentType", ContentType::parse(&row.content_type).is_some(), "Choose blog-post or research-paper.");
    found.link("link", &row.link);
    found.picture("cover", &row.cover);
    found.text("coverAlt", &row.cover_alt, 500);
    found.check("publishAt", row.publish_at.is_none_or(is_storable), "Choose a year from 1900 to 9999.");
    found
}

pub(crate) fn is_storable(time: Time) -> bool {
    (1900..=9999).contains(&time.utc().year())
}

pub(crate) fn split_tags(tags: &str) -> impl Iterator<Item = &str> {
    tags.split(',').map(str::trim).filter(|tag| !tag.is_empty())
}
