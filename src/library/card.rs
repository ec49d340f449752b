//! What the library shows of an item without opening it.

use crate::{
    clock::Time,
    content::model::{Article, Paper},
    posts::{ContentType, PostSummary, split_tags},
    site::SiteSettings,
};
use jiff::civil::Date;
use serde::Serialize;
use std::collections::HashSet;
use utoipa::ToSchema;

#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Card {
    /// A built-in item's id, or `blog-` and a stored post's.
    pub id: String,
    pub kind: ContentType,
    pub title: String,
    pub authors: String,
    pub source: String,
    /// A day, or for a paper only its year.
    pub date: String,
    pub summary: String,
    pub tags: Vec<String>,
    /// Its canonical address.
    pub path: String,
    /// Where the full paper is.
    pub link: Option<String>,
    pub art: Option<String>,
    pub cover: Option<Cover>,
    #[serde(skip)]
    pub time: Time,
    #[serde(skip)]
    pub post_id: Option<i32>,
}

#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct Cover {
    pub url: String,
    pub alt: String,
}

impl Card {
    pub(super) fn of_paper(paper: &Paper) -> Self {
        let link = Some(paper.url());
        let Paper { id, title, authors, journal, year, tags, summary, .. } = paper.clone();
        let time = Time::midnight(year.try_into().ok().and_then(|year| Date::new(year, 1, 1).ok()).unwrap_or_default());
        let (path, date, kind) = (format!("/research/{id}"), year.to_string(), ContentType::ResearchPaper);
        Self {
            id,
            kind,
            title,
            authors,
            source: journal,
            date,
            summary,
            tags,
            path,
            link,
            art: None,
            cover: None,
            time,
            post_id: None,
        }
    }

    pub(super) fn of_article(slug: &str, article: &Article, site: &SiteSettings) -> Self {
        Self {
            id: slug.to_owned(),
            kind: ContentType::BlogPost,
            title: article.title.clone(),
            authors: site.default_author.clone(),
            source: site.name.clone(),
            date: article.date.0.to_string(),
            summary: article.summary.clone(),
            tags: article.tags.clone(),
            path: Article::path(slug),
            link: None,
            art: Some(article.art.clone()),
            cover: None,
            time: Time::midnight(article.date.0),
            post_id: None,
        }
    }

    pub(crate) fn of_post(post: PostSummary, site: &SiteSettings, missing_pictures: &HashSet<String>) -> Self {
        let time = post.publish_at.unwrap_or(post.created_at);
        Self {
            id: format!("blog-{}", post.id),
            kind: ContentType::parse(&post.content_type).unwrap_or(ContentType::BlogPost),
            title: post.title,
            authors: post.authors,
            source: site.name.clone(),
            date: site.zone().day_of(time).to_string(),
            summary: post.summary,
            tags: split_tags(&post.tags).map(String::from).collect(),
            path: Article::path(&post.slug),
            link: Some(post.link).filter(|link| !link.is_empty()),
            art: None,
            cover: Some(Cover { url: post.cover, alt: post.cover_alt })
                .filter(|cover| !cover.url.is_empty() && !missing_pictures.contains(&cover.url)),
            time,
            post_id: Some(post.id),
        }
    }
}
