//! Markdown files, as Hugo, Jekyll, Obsidian and our own export write them.

mod dialects;
mod front_matter;
mod path;
mod site;
mod visibility;

use super::{
    Choices, Outcome, Report,
    bundle::{Bundle, Kind},
    entry::Entry,
    words,
};
use crate::{clock::Zone, content::model::Article, http::ApiResult, secret};
use front_matter::FrontMatter;
use path::Path;
use regex::Regex;
use site::{Generator, Site};
use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

const COVER: [&str; 10] = [
    "coverpicture",
    "cover",
    "cover.image",
    "image",
    "image.path",
    "featuredimage",
    "featureimage",
    "coverimage",
    "banner",
    "header.image",
];
/// The fields that are read, besides the cover's and those of `visibility`, and those that say nothing of a post.
const KNOWN: &str = "title slug summary excerpt description metadescription author authors tags tag categories category date \
    publishat publishdate pubdate created createdat url permalink aliases redirectfrom contenttype link coveralt images layout";

/// A file whose fields have been read, and whose text is still as its tool wrote it.
struct Unconverted {
    entry: Entry,
    path: Path,
    generator: Generator,
    cover: Option<String>,
}

pub(super) fn read(bundle: &mut Bundle, zone: &Zone, choices: Choices, report: &mut Report) -> ApiResult<Vec<Entry>> {
    let site = Site::of(bundle)?;
    let (mut files, mut texts) = (Vec::new(), HashMap::new());
    for member in bundle.members(Kind::Markdown) {
        let path = Path::new(&member.path);
        let outcome = match site.leaves_out(&path) {
            Some(why) => Err((Outcome::Skipped, why.to_owned())),
            None if member.is_too_large() => Err((Outcome::Refused, "A post can be at most 1 MB.".into())),
            None => {
                read_fields(path, &bundle.read(&member)?, &site, zone, choices).map_err(|why| (Outcome::Refused, why))
            }
        };
        match outcome {
            Err((outcome, why)) => report.leave_out(&member.path, outcome, why),
            Ok(mut file) => {
                // Two files may share a name, a title and a date, and yet differ.
                let text = file.entry.version.clone();
                if *texts.entry(file.entry.origin.clone()).or_insert_with(|| text.clone()) != text {
                    file.entry.origin += &text;
                }
                files.push(file);
            }
        }
    }

    // A link to another file is kept only if readers can open that file, and it can be no other.
    let (mut targets, mut slugs) = (HashMap::new(), HashSet::new());
    for Unconverted { entry, path, .. } in &files {
        let is_reachable = slugs.insert(&entry.post.slug) && entry.post.published == Some(true);
        let address = is_reachable.then(|| Article::path(&entry.post.slug));
        targets.entry(path.name.to_lowercase()).and_modify(|other| *other = None).or_insert(address);
    }
    let convert = |mut file: Unconverted| {
        dialects::convert(&mut file, &targets, bundle);
        file.entry.complete();
        file.entry
    };
    Ok(files.into_iter().map(convert).collect())
}

fn read_fields(path: Path, bytes: &[u8], site: &Site, zone: &Zone, choices: Choices) -> Result<Unconverted, String> {
    let mut text = words::decode(bytes, encoding_rs::UTF_8)?.into_owned();
    // Our own export keeps a post's line ends as they were typed.
    if !text.starts_with("---\ntitle: ") || !text.contains("\ncreatedAt: ") {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.trim().is_empty() {
        return Err("It is empty.".into());
    }
    let (fields, body) = FrontMatter::split(&text)?;
    if fields.keys().next().is_none() && FrontMatter::is_buried_in(body) {
        return Err("Its front matter must come first, with nothing above it.".into());
    }
    let generator = site.generator_of(&path, &fields);
    let mut entry = Entry { file: path.whole.clone(), ..Entry::default() };
    let field = |keys: &[&str]| fields.text(keys).map(String::from);

    let (title, body) = title_and_text(&fields, body, &path, generator, &mut entry);
    entry.name_after(&[fields.text(&["slug"]).unwrap_or_default(), path.undated_name(), &title]);
    let description = field(&["metadescription", "description"]);
    let summary = field(&["summary", "excerpt"]).or(description.clone()).unwrap_or_default();
    entry.post.summary = if generator == Generator::Own { summary } else { words::of_markdown(&summary) };
    (entry.post.title, entry.post.content, entry.post.meta_description) = (title, body.to_owned(), description);
    entry.post.authors = Some([fields.list("authors"), fields.list("author")].concat().join(", "));
    entry.post.content_type = field(&["contenttype"]).filter(|kind| crate::posts::ContentType::parse(kind).is_some());
    entry.post.link = field(&["link"]).filter(|link| link.starts_with("http"));
    entry.post.cover_alt = field(&["coveralt", "cover.alt", "image.alt"]);
    let categories = [
        names(&fields, "categories", generator, &mut entry),
        fields.list("category").into_iter().map(String::from).collect(),
    ]
    .concat();
    entry.tags = [
        names(&fields, "tags", generator, &mut entry),
        names(&fields, "tag", generator, &mut entry),
        categories.clone(),
    ]
    .concat();
    if entry.tags.is_empty() {
        entry.tags = dialects::hashtags(body);
        if !entry.tags.is_empty() {
            entry.note("Its tags are the #tags in its text.");
        }
    }

    let shows_unmarked = choices.publish_unmarked || site.shows_unmarked(&path, generator);
    let date = visibility::read(&fields, &path, shows_unmarked, zone, &mut entry);
    let own = if generator == Generator::Own { "own" } else { "file" };
    entry.origin = format!("{own}:{}\n{}\n{}", entry.post.slug, entry.post.title, date.unwrap_or_default());
    entry.version = format!("text:{}\n{}\n{}", entry.post.slug, date.unwrap_or_default(), secret::fingerprint(body));
    if let Some(why) = site.withholds(&path) {
        entry.hold_back(why);
    }
    entry.old_addresses = site.addresses_of(
        &path,
        &fields,
        generator,
        &categories,
        entry.post.publish_at.flatten().map(|time| zone.day_of(time)),
    );
    let is_read =
        |key: &&String| KNOWN.split_whitespace().chain(COVER).any(|known| known == *key) || visibility::is_field(key);
    let unread: Vec<_> = fields.keys().filter(|key| !is_read(key)).map(String::as_str).collect();
    if !unread.is_empty() {
        entry.note(format!("These fields were left out: {}.", unread.join(", ")));
    }
    let cover = fields.text(&COVER).or(fields.list("images").first().copied()).map(String::from);
    Ok(Unconverted { entry, path, generator, cover })
}

/// A heading that opens the text is its title if it has no other, and is not shown twice.
fn title_and_text<'a>(
    fields: &FrontMatter,
    text: &'a str,
    path: &Path,
    generator: Generator,
    entry: &mut Entry,
) -> (String, &'a str) {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\A\s*# +(.+)\n*").expect("a valid pattern"));
    let heading = HEADING.captures(text).filter(|_| generator != Generator::Own);
    let heading = heading.map(|found| (words::of_markdown(&format!("# {}", &found[1])), &text[found[0].len()..]));
    match (fields.text(&["title"]), heading) {
        (Some(title), Some((heading, rest))) if heading == title => (heading, rest),
        (Some(title), _) => (title.to_owned(), text),
        (None, Some(heading)) => {
            entry.note("Its title is its first heading.");
            heading
        }
        (None, None) => {
            entry.note("Its title is its file's name.");
            (path.as_title(), text)
        }
    }
}

/// A list, or a text with commas or, except in Hugo, with spaces.
fn names(fields: &FrontMatter, key: &str, generator: Generator, entry: &mut Entry) -> Vec<String> {
    let names = match fields.text(&[key]) {
        Some(text) if text.contains([',', ';']) => text.split([',', ';']).collect(),
        Some(text) if text.contains(' ') && generator != Generator::Hugo => {
            entry.note(format!("\"{text}\" was split at its spaces into tags."));
            text.split_whitespace().collect()
        }
        _ => fields.list(key),
    };
    names.into_iter().map(|name| name.trim().trim_start_matches('#').to_owned()).collect()
}
