//! An old blog's pictures. Each gets its address here as soon as a text shows it, so a file that comes later only has
//! to be stored.

use super::{
    Report,
    bundle::{Bundle, Kind, Member, is_picture},
    entry::Entry,
};
use crate::{
    db::{
        changes,
        tables::{
            images,
            missing_pictures::{Column, Entity, Model},
        },
    },
    http::ApiResult,
    secret,
};
use percent_encoding::percent_decode_str;
use regex::Regex;
use sea_orm::{IntoActiveModel, QueryOrder, TransactionTrait, prelude::*};
use serde::Serialize;
use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};
use url::Url;
use utoipa::ToSchema;

pub(super) struct Wanted {
    pub id: String,
    /// The end of its file's path.
    pub name: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct MissingPicture {
    pub name: String,
    pub used_in: String,
}

impl From<Model> for MissingPicture {
    fn from(Model { name, used_in, .. }: Model) -> Self {
        Self { name, used_in }
    }
}

/// A path without its query, escapes or dots.
pub(super) fn plain_path(address: &str) -> String {
    let decoded = percent_decode_str(address.split(['?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
    let mut parts = Vec::new();
    for part in decoded.split(['/', '\\']).filter(|part| !["", "."].contains(part)) {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/").replace(char::is_control, "")
}

impl Entry {
    /// The address here for the picture with this path. `scope` tells it from others of the same path.
    pub(super) fn picture(&mut self, scope: &str, name: String) -> String {
        if !is_picture(&name) {
            self.note(format!("{name} is not a JPEG, PNG, WebP or GIF, so it cannot be shown."));
        }
        self.want(secret::fingerprint(&format!("{scope}\n{}", name.to_lowercase())), name)
    }

    pub(super) fn want(&mut self, id: String, name: String) -> String {
        let address = crate::images::address(&id);
        self.pictures.push(Wanted { id, name: name[..name.floor_char_boundary(1000)].to_owned() });
        address
    }

    /// For a picture's full address. One that was not the blog's own upload stays where it is.
    pub(super) fn picture_at(&mut self, url: &Url, is_own_host: bool) -> String {
        let (host, path) = (url.host_str().unwrap_or_default(), plain_path(url.path()));
        match path.split_once("wp-content/uploads/") {
            Some((_, name)) => {
                if !is_own_host {
                    self.note(format!("Pictures from {host} are taken to be the blog's own uploads."));
                }
                self.picture(host, name.to_owned())
            }
            None if is_own_host || host.ends_with(".files.wordpress.com") => self.picture(host, path),
            None => {
                self.note(format!(
                    "A picture from {host} shows as a link, because readers load nothing from other sites."
                ));
                url.to_string()
            }
        }
    }
}

pub(super) async fn wanted(db: &impl ConnectionTrait) -> Result<Vec<Model>, DbErr> {
    Entity::find().order_by_asc(Column::Name).order_by_asc(Column::Id).all(db).await
}

/// Stores the bundle's file for each picture that has one. Without `db`, only counts them.
pub(super) async fn supply(
    db: Option<&DatabaseConnection>,
    wanted: Vec<Model>,
    bundle: &mut Bundle,
    report: &mut Report,
) -> ApiResult<()> {
    let files = bundle.members(Kind::Picture);
    let finder = Finder::new(&files, &wanted);
    let mut used = HashSet::new();
    for picture in &wanted {
        let outcome = match finder.find(&picture.name).inspect(|file| _ = used.insert(&file.path)) {
            None => Err(None),
            Some(file) if file.is_too_large() => Err(Some(format!("{}: That picture is over 10 MB.", file.path))),
            Some(file) => match db {
                None => Ok(()),
                Some(db) => store(db, &picture.id, &bundle.read(file)?)
                    .await?
                    .map_err(|why| Some(format!("{}: {why}", file.path))),
            },
        };
        match outcome {
            Ok(()) => report.pictures += 1,
            Err(why) => {
                report.notes.extend(why);
                report.missing_pictures.push(picture.clone().into());
            }
        }
    }
    if files.len() > used.len() {
        report.notes.push(format!("Pictures that no post is waiting for were left out: {}.", files.len() - used.len()));
    }
    if let Some(db) = db.filter(|_| report.pictures > 0) {
        changes::announce(changes::begin(db).await?).await?;
    }
    Ok(())
}

async fn store(db: &DatabaseConnection, id: &str, bytes: &[u8]) -> Result<Result<(), String>, DbErr> {
    let row = match crate::images::prepare(id.to_owned(), bytes) {
        Ok(row) => row,
        Err(refusal) => return Ok(Err(refusal.message().to_owned())),
    };
    let transaction = db.begin().await?;
    Entity::delete_by_id(id).exec(&transaction).await?;
    images::Entity::insert(row.into_active_model())
        .on_conflict_do_nothing()
        .exec_without_returning(&transaction)
        .await?;
    transaction.commit().await.map(Ok)
}

/// Matches names to files by the ends of their paths, since a zip may start in any folder.
struct Finder<'a> {
    /// By each ending of a path: "a/b.png" is under that and under "b.png".
    files: HashMap<String, Vec<&'a Member>>,
    names: HashMap<String, HashSet<String>>,
}

fn endings(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once(path).chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]))
}

/// Our own export's addresses have no extension.
fn key(path: &str) -> String {
    static OURS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:^|/)(media/[\w-]{20})\.(?:png|jpg)$").expect("a valid pattern"));
    OURS.captures(path).map_or(path, |found| found.extract::<1>().1[0]).to_lowercase()
}

impl<'a> Finder<'a> {
    fn new(files: &'a [Member], wanted: &[Model]) -> Self {
        let mut finder = Self { files: HashMap::new(), names: HashMap::new() };
        // Another blog of a WordPress network may have a picture of the same path.
        static NETWORK: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bsites/(?:\d+/)?$").expect("a valid pattern"));
        for file in files {
            let path = key(&file.path);
            for ending in endings(&path).take_while(|ending| !NETWORK.is_match(&path[..path.len() - ending.len()])) {
                finder.files.entry(ending.to_owned()).or_default().push(file);
            }
        }
        for name in wanted.iter().map(|picture| key(&picture.name)) {
            for ending in endings(&name) {
                finder.names.entry(ending.to_owned()).or_default().insert(name.clone());
            }
        }
        finder
    }

    /// WordPress shows copies in other sizes, which a zip may lack.
    fn find(&self, name: &str) -> Option<&'a Member> {
        static SIZE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"-(?:\d+x\d+|scaled)(\.\w+)$").expect("a valid pattern"));
        let name = key(name);
        let found =
            [name.as_str(), &SIZE.replace(&name, "$1"), &SIZE.replace(&name, "-scaled$1")].map(|name| self.only(name));
        found.iter().flatten().find(|file| !file.is_too_large()).or(found.iter().flatten().next()).copied()
    }

    /// The one file that it can be. A wrong picture is worse than none.
    fn only(&self, name: &str) -> Option<&'a Member> {
        if let Some(files) = self.files.get(name) {
            let is_copy = |file: &&Member| file.size == files[0].size;
            return files
                .iter()
                .find(|file| key(&file.path) == name)
                .or_else(|| files.iter().all(is_copy).then(|| &files[0]))
                .copied();
        }
        let is_unshared = |ending: &&str| self.names.get(*ending).is_none_or(|names| names.len() == 1);
        endings(name)
            .filter(is_unshared)
            .find_map(|ending| self.files.get(ending)?.iter().find(|file| key(&file.path) == ending))
            .copied()
    }
}
