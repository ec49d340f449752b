//! The files of one import, with zips opened. Nothing is ever written under a name from them.

use super::refusal;
use crate::{http::ApiResult, images, posts::MAX_CONTENT_BYTES};
use std::{
    collections::{BTreeMap, HashSet},
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};
use zip::ZipArchive;

const MB: u64 = 1024 * 1024;
const MAX_FILES: usize = 200_000;
/// For all exports and Markdown together, and for all pictures, unpacked.
const MAX_TEXT: u64 = 256 * MB;
const MAX_PICTURES: u64 = 16 * 1024 * MB;
/// Where a site generator keeps what is not a post.
const MACHINERY: [&str; 10] = [
    "_site",
    "_includes",
    "_layouts",
    "archetypes",
    "layouts",
    "node_modules",
    "public",
    "resources",
    "themes",
    "vendor",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Export,
    Markdown,
    Picture,
    /// A site generator's settings.
    Config,
    Other,
}

#[derive(Clone)]
pub(super) struct Member {
    /// With forward slashes.
    pub path: String,
    pub size: u64,
    /// It was chosen by itself, not as part of a zip or a folder.
    pub is_alone: bool,
    kind: Kind,
    at: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    Zip { archive: usize, index: usize },
}

pub(crate) struct Bundle {
    archives: Vec<ZipArchive<File>>,
    members: Vec<Member>,
    paths: HashSet<String>,
}

pub(super) fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn is_picture(path: &str) -> bool {
    ["jpg", "jpeg", "png", "gif", "webp"].contains(&extension(path).as_str())
}

impl Member {
    fn new(path: String, size: u64, at: Place) -> Self {
        let name = path.rsplit('/').next().unwrap_or_default();
        let kind = match extension(&path).as_str() {
            "xml" | "wxr" => Kind::Export,
            "md" | "markdown" | "mdown" | "mkd" | "mkdn" => Kind::Markdown,
            "html" if path.split('/').any(|folder| ["_posts", "_drafts"].contains(&folder)) => Kind::Markdown,
            "toml" | "yaml" | "yml" if ["hugo.", "config.", "_config."].iter().any(|start| name.starts_with(start)) => {
                Kind::Config
            }
            _ if is_picture(&path) => Kind::Picture,
            _ => Kind::Other,
        };
        Self { is_alone: matches!(at, Place::Disk(_)) && name == path, path, size, kind, at }
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.size > self.limit()
    }

    fn limit(&self) -> u64 {
        match self.kind {
            Kind::Export => MAX_TEXT,
            Kind::Picture => images::MAX_BYTES as u64,
            _ => (MAX_CONTENT_BYTES + 64 * 1024) as u64,
        }
    }
}

impl Bundle {
    pub(crate) fn open(files: &[(String, PathBuf)]) -> ApiResult<Self> {
        let (mut archives, mut members) = (Vec::new(), Vec::new());
        for (name, path) in files {
            let unreadable = |cause| refusal(name, format!("It cannot be read: {cause}."));
            let (mut file, mut start) = (File::open(path).map_err(unreadable)?, Vec::new());
            file.by_ref().take(64).read_to_end(&mut start).map_err(unreadable)?;
            let mut member = Member::new(
                name.replace('\\', "/"),
                file.metadata().map_err(unreadable)?.len(),
                Place::Disk(path.clone()),
            );
            if member.is_alone && (extension(name) == "zip" || start.starts_with(b"PK\x03\x04")) {
                let mut archive = ZipArchive::new(file).map_err(|_| refusal(name, "This zip file is damaged."))?;
                members.extend(list(name, &mut archive, archives.len())?);
                archives.push(archive);
                continue;
            }
            if member.is_alone && member.kind == Kind::Other {
                member.kind = match extension(name).as_str() {
                    _ if String::from_utf8_lossy(&start).contains("<?xml") && extension(name) != "svg" => Kind::Export,
                    "" | "txt" | "text" => Kind::Markdown,
                    _ => return Err(refusal(name, "This is not a WordPress export, Markdown, a picture or a zip.")),
                };
            }
            members.push(member);
        }

        let is_site = members.iter().any(|member| member.kind == Kind::Config);
        for member in members.iter_mut().filter(|member| is_site && member.kind != Kind::Picture) {
            let mut folders = member.path.split('/').take_while(|folder| !["content", "_posts"].contains(folder));
            if folders.any(|folder| MACHINERY.contains(&folder)) {
                member.kind = Kind::Other;
            }
        }
        let size = |kinds: &[Kind]| -> u64 {
            let counted = members.iter().filter(|member| {
                kinds.contains(&member.kind) && (member.kind == Kind::Export || !member.is_too_large())
            });
            counted.fold(0, |sum, member| sum.saturating_add(member.size))
        };
        if members.len() > MAX_FILES
            || size(&[Kind::Export, Kind::Markdown]) > MAX_TEXT
            || size(&[Kind::Picture]) > MAX_PICTURES
        {
            let limits =
                "One import takes 200,000 files, with 256 MB of text and 16 GB of pictures. Import it in parts.";
            return Err(refusal(files.first().map_or("", |(name, _)| name), limits));
        }
        Ok(Self { archives, paths: members.iter().map(|member| member.path.to_lowercase()).collect(), members })
    }

    pub(super) fn members(&self, kind: Kind) -> Vec<Member> {
        self.members.iter().filter(|member| member.kind == kind).cloned().collect()
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.paths.contains(&path.to_lowercase())
    }

    /// Reading an entry to its end verifies its checksum.
    pub(super) fn read(&mut self, member: &Member) -> ApiResult<Vec<u8>> {
        let mut bytes = Vec::with_capacity(member.size.min(member.limit()) as usize + 1);
        let most = member.size.min(member.limit()) + 1;
        let outcome = match member.at {
            Place::Disk(ref path) => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
            Place::Zip { archive, index } => self.archives[archive]
                .by_index(index)
                .map_err(io::Error::other)
                .and_then(|file| file.take(most).read_to_end(&mut bytes)),
        };
        match outcome {
            Ok(size) if size as u64 == member.size => Ok(bytes),
            _ => Err(refusal(&member.path, "It is damaged, or has a password.")),
        }
    }

    pub(super) fn verify_pictures(&mut self) -> ApiResult<()> {
        let zipped = self.members(Kind::Picture).into_iter().filter(|member| matches!(member.at, Place::Zip { .. }));
        zipped.filter(|member| !member.is_too_large()).try_for_each(|member| self.read(&member).map(drop))
    }

    /// A sentence on the files that are of no use here.
    pub(super) fn unused(&self) -> Option<String> {
        let mut counts = BTreeMap::<_, usize>::new();
        for member in self.members.iter().filter(|member| member.kind == Kind::Other) {
            *counts.entry(extension(&member.path)).or_default() += 1;
        }
        let counts: Vec<_> = counts.iter().take(30).map(|(extension, count)| format!("{count} .{extension}")).collect();
        (!counts.is_empty())
            .then(|| format!("Files that are not posts or usable pictures were left out: {}.", counts.join(", ")))
    }
}

fn list(name: &str, zip: &mut ZipArchive<File>, archive: usize) -> ApiResult<Vec<Member>> {
    let mut members = Vec::new();
    for index in 0..zip.len().min(MAX_FILES + 1) {
        let file = zip.by_index_raw(index).map_err(|_| refusal(name, "This zip file is damaged."))?;
        let path = String::from_utf8_lossy(file.name_raw()).replace('\\', "/");
        let parts: Vec<_> = path.split('/').filter(|part| *part != ".").collect();
        if path.starts_with('/') || path.get(1..3) == Some(":/") || path.contains('\0') || parts.contains(&"..") {
            return Err(refusal(name, format!("It has a path that leads outside the zip: {path:.200}.")));
        }
        if path == "blog_posts.jsonl" {
            return Err(refusal(name, "This is a backup. Restore it instead."));
        }
        if !file.is_dir()
            && !file.is_symlink()
            && !parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX")
        {
            members.push(Member::new(parts.join("/"), file.size(), Place::Zip { archive, index }));
        }
    }
    Ok(members)
}
