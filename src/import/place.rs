//! Stores what was read: each entry once, under a free name, with its old addresses.

use super::{Destination, Line, Outcome, Report, entry::Entry};
use crate::{
    clock,
    content::model::Article,
    db::tables::{blog_posts, images, imports, missing_pictures, post_redirects, redirects},
    edits::pages::{self, MAX_PAGE_CHARS, NewPage},
    http::{ApiError, ApiResult},
    markdown, posts,
    redirects::source_of,
    secret,
};
use sea_orm::{DatabaseTransaction, IntoActiveModel, QuerySelect, prelude::*, sea_query::OnConflict};
use std::collections::{HashMap, HashSet};

/// What the site holds, kept in step with what is added.
struct Placer<'a> {
    transaction: &'a DatabaseTransaction,
    site: &'a Destination<'a>,
    /// The address of what each origin became.
    origins: HashMap<String, String>,
    /// The titles of the posts that were here before, by slug.
    titles: HashMap<String, String>,
    slugs: HashSet<String>,
    pages: HashSet<String>,
    sources: HashSet<String>,
    pictures: HashSet<String>,
    /// The last number that each name was tried with.
    numbers: HashMap<String, usize>,
}

pub(super) async fn all(
    transaction: &DatabaseTransaction,
    site: &Destination<'_>,
    entries: Vec<Entry>,
    report: &mut Report,
) -> ApiResult<()> {
    let mut placer = Placer::new(transaction, site).await?;
    for mut entry in entries {
        if let Some((path, notes)) = placer.present(&entry) {
            report.items.push(Line { file: entry.file, outcome: Outcome::Present, path: Some(path), notes });
            continue;
        }
        match placer.add(&mut entry).await {
            Ok((outcome, path)) => {
                *if entry.is_page { &mut report.pages } else { &mut report.posts } += 1;
                report.items.push(Line { file: entry.file, outcome, path: Some(path), notes: entry.notes });
            }
            Err(error) if error.status().is_client_error() => {
                report.leave_out(&entry.file, Outcome::Refused, error.message())
            }
            Err(error) => return Err(error),
        }
    }
    if report.pages > 0 {
        report
            .notes
            .push("Pages are under Content, in Your own pages. None is in the footer until you put it there.".into());
    }
    Ok(())
}

async fn column<E: EntityTrait>(
    transaction: &DatabaseTransaction,
    _: E,
    column: E::Column,
) -> Result<Vec<String>, DbErr> {
    E::find().select_only().column(column).into_tuple().all(transaction).await
}

impl<'a> Placer<'a> {
    async fn new(transaction: &'a DatabaseTransaction, site: &'a Destination<'a>) -> Result<Self, DbErr> {
        use blog_posts::Column::{Id, Slug, Title};
        let posts =
            posts::store::existing().select_only().columns([Id, Slug, Title]).into_tuple::<(i32, String, String)>();
        let posts = posts.all(transaction).await?;
        let slug_of: HashMap<_, _> = posts.iter().map(|(id, slug, _)| (*id, slug)).collect();
        let pages = pages::taken(transaction, &site.now.content).await?;
        // What has been deleted since can be imported again.
        let still_here = |imports::Model { origin, post_id, page }| match post_id {
            Some(id) => Some((origin, Article::path(slug_of.get(&id)?))),
            None => pages.contains(&page).then(|| (origin, format!("/pages/{page}"))),
        };
        let origins = imports::Entity::find().all(transaction).await?.into_iter().filter_map(still_here).collect();
        let redirects = redirects::Entity::find().all(transaction).await?.into_iter();
        let leads_somewhere =
            |redirect: &redirects::Model| match (redirect.post_id, redirect.target.strip_prefix("/pages/")) {
                (Some(id), _) => slug_of.contains_key(&id),
                (None, page) => page.is_none_or(|page| pages.contains(page)),
            };
        let sources = redirects.filter(leads_somewhere).map(|redirect| redirect.source).collect();
        let renamed = post_redirects::Entity::find()
            .all(transaction)
            .await?
            .into_iter()
            .filter(|old| slug_of.contains_key(&old.post_id));
        let slugs = renamed.map(|old| old.slug).chain(posts.iter().map(|(_, slug, _)| slug.clone())).collect();
        let stored = column(transaction, images::Entity, images::Column::Id).await?;
        let waiting = column(transaction, missing_pictures::Entity, missing_pictures::Column::Id).await?;
        let (pictures, titles) = (
            stored.into_iter().chain(waiting).collect(),
            posts.into_iter().map(|(_, slug, title)| (slug, title)).collect(),
        );
        Ok(Self { transaction, site, origins, titles, slugs, pages, sources, pictures, numbers: HashMap::new() })
    }

    /// Where it is, if it was imported before or is this site's own export.
    fn present(&self, entry: &Entry) -> Option<(String, Vec<String>)> {
        let find = |origin: &str| self.origins.get(&secret::fingerprint(origin)).cloned();
        let is_own = entry.origin.starts_with("own:") && self.titles.get(&entry.post.slug) == Some(&entry.post.title);
        let differs = "Its text is not the text that was imported, and that was left as it is. To import this one, delete that one first.";
        let same = find(&entry.version).or_else(|| is_own.then(|| Article::path(&entry.post.slug)));
        same.map(|path| (path, Vec::new())).or_else(|| Some((find(&entry.origin)?, vec![differs.into()])))
    }

    async fn add(&mut self, entry: &mut Entry) -> ApiResult<(Outcome, String)> {
        markdown::check(&entry.post.content).map_err(|excess| ApiError::field("content", excess))?;
        if entry.is_page && entry.post.content.chars().count() > MAX_PAGE_CHARS {
            (entry.is_page, entry.post.tags) = (false, super::entry::NO_TAG.into());
            entry.hold_back("it is too long for a page, and has become a post");
        }
        let (now, time) = (self.site.now, clock::now());
        let slug = self.free_name(entry);
        let (title, date) = (entry.post.title.clone(), entry.post.publish_at.flatten());
        let is_to_come = date > Some(time);
        if entry.is_page && is_to_come && entry.post.published == Some(true) {
            entry.hold_back("its date is still to come, and a page cannot be scheduled");
        }
        let outcome = match entry.post.published {
            Some(true) if is_to_come => Outcome::Scheduled,
            Some(true) => Outcome::Public,
            _ => Outcome::Draft,
        };
        if let Some(date) = date.filter(|_| outcome == Outcome::Scheduled) {
            entry.note(format!(
                "It goes public on {}.",
                now.site.zone().local(date).strftime("%B %-d, %Y at %-I:%M %p")
            ));
        }

        let post = std::mem::take(&mut entry.post);
        let (post_id, path) = if entry.is_page {
            let day = now.site.zone().day_of(date.unwrap_or(time).min(time));
            let page = NewPage {
                title: &title,
                description: &post.summary,
                body: &post.content,
                day,
                hidden: outcome == Outcome::Draft,
            };
            (None, pages::add(self.transaction, &now.content, &slug, page).await?)
        } else {
            let mut row = post.into_row(None, &now.site.default_author, time)?;
            row.created_at = entry.created_at.unwrap_or(time);
            (Some(posts::store::insert(self.transaction, &now.content, row).await?.id), Article::path(&slug))
        };
        if entry.is_page { &mut self.pages } else { &mut self.slugs }.insert(slug.clone());

        for origin in [&entry.origin, &entry.version].map(|origin| secret::fingerprint(origin)) {
            self.origins.insert(origin.clone(), path.clone());
            let made =
                imports::Model { origin, post_id, page: if entry.is_page { slug.clone() } else { String::new() } };
            let mut renew = OnConflict::column(imports::Column::Origin);
            renew.update_columns([imports::Column::PostId, imports::Column::Page]);
            imports::Entity::insert(made.into_active_model())
                .on_conflict(renew)
                .exec_without_returning(self.transaction)
                .await?;
        }
        self.redirect(entry, post_id, &path).await?;
        for picture in
            entry.pictures.drain(..).filter(|picture| self.pictures.insert(picture.id.clone())).collect::<Vec<_>>()
        {
            let row = missing_pictures::Model { id: picture.id, name: picture.name, used_in: title.clone() };
            missing_pictures::Entity::insert(row.into_active_model()).exec_without_returning(self.transaction).await?;
        }
        Ok((outcome, path))
    }

    fn free_name(&mut self, entry: &mut Entry) -> String {
        let wanted = entry.post.slug.clone();
        let is_taken = |slug: &str| match entry.is_page {
            true => self.pages.contains(slug),
            false => self.slugs.contains(slug) || self.site.now.content.has_slug(slug),
        };
        if !is_taken(&wanted) {
            return wanted;
        }
        let number = self.numbers.entry(wanted.clone()).or_insert(1);
        while is_taken(&entry.post.slug) {
            *number += 1;
            entry.post.slug = format!("{wanted}-{number}");
        }
        entry.note(format!("The slug {wanted} is taken, so it has {}.", entry.post.slug));
        entry.post.slug.clone()
    }

    async fn redirect(&mut self, entry: &mut Entry, post_id: Option<i32>, path: &str) -> Result<(), DbErr> {
        let mut sources: Vec<_> = entry
            .old_addresses
            .iter()
            .filter_map(|address| source_of(address))
            .filter(|source| source != path)
            .collect();
        sources.sort();
        sources.dedup();
        for source in sources {
            let article = source
                .strip_prefix("/blog/")
                .filter(|slug| self.slugs.contains(*slug) || self.site.now.content.has_slug(slug));
            if article.is_some_and(|slug| Article::path(slug) == path) {
                continue;
            }
            if article.is_some() || self.site.fixed_paths.contains(&source) || !self.sources.insert(source.clone()) {
                entry.note(format!("Its old address, {source}, leads to something else here."));
                continue;
            }
            let row = redirects::Model {
                source,
                post_id,
                target: if post_id.is_some() { String::new() } else { path.to_owned() },
            };
            let renew = OnConflict::column(redirects::Column::Source)
                .update_columns([redirects::Column::PostId, redirects::Column::Target])
                .to_owned();
            redirects::Entity::insert(row.into_active_model())
                .on_conflict(renew)
                .exec_without_returning(self.transaction)
                .await?;
        }
        Ok(())
    }
}
