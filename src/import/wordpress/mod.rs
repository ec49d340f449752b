//! A WordPress export.

mod addresses;
mod gates;
mod shortcodes;
mod xml;

use super::{Outcome, Report, dates, entry::Entry, html, words};
use crate::{clock::Zone, posts::MAX_CONTENT_BYTES, redirects::source_of, secret};
use percent_encoding::percent_decode_str;
use std::collections::{BTreeMap, HashMap, HashSet};
use url::Url;
use xml::Element;

/// Block markup is several times the size of its text.
const MAX_HTML_BYTES: usize = 4 * MAX_CONTENT_BYTES;

/// What a post may refer to in the rest of the export.
struct Blog<'a> {
    url: Url,
    /// Display names, by login.
    authors: HashMap<&'a str, &'a str>,
    /// Attachments and reusable blocks, by id.
    parts: HashMap<&'a str, &'a Element>,
    /// Attachments, by their post's id.
    attached: HashMap<&'a str, Vec<&'a Element>>,
    /// The hosts of the blog and its uploads.
    hosts: HashSet<String>,
    /// The old addresses of its posts and pages.
    addresses: HashSet<String>,
    /// Where each of its own addresses for an affiliate link led.
    cloaked: HashMap<String, &'a str>,
}

/// `None` for XML of another kind.
pub(super) fn read(bytes: &[u8], zone: &Zone, report: &mut Report) -> Result<Option<Vec<Entry>>, String> {
    let root = xml::parse(bytes)?;
    let Some(channel) = root.all("channel").find(|channel| !channel.get("wp:wxr_version").is_empty()) else {
        return Ok(None);
    };
    let blog = Blog::of(channel);
    let (mut entries, mut others, mut comments) = (Vec::new(), BTreeMap::<_, usize>::new(), 0);
    for item in channel.all("item") {
        comments += item.all("wp:comment").count();
        let name = || {
            format!(
                "\"{}\" ({} {})",
                words::shortened(&words::of_html(item.get("title")), 80),
                item.get("wp:post_type"),
                item.get("wp:post_id")
            )
        };
        match (item.get("wp:post_type"), item.get("wp:status")) {
            ("post" | "page", "trash" | "auto-draft") => {
                report.leave_out(&name(), Outcome::Skipped, "It was in the trash, or never saved.")
            }
            ("post" | "page", _) => match blog.entry(item, name(), zone) {
                Ok(entry) => entries.push(entry),
                Err(why) => report.leave_out(&name(), Outcome::Refused, why),
            },
            ("attachment" | "wp_block", _) => {}
            (kind, _) => *others.entry(kind).or_default() += 1,
        }
    }
    let is_on_another_day = |item: &Element| {
        let time = dates::read(item.get("wp:post_date_gmt"), &Zone::UTC);
        time.is_some_and(|time| !item.get("wp:post_date").starts_with(&zone.day_of(time).to_string()))
    };
    if channel.all("item").any(|item| item.get("wp:post_type") == "post" && is_on_another_day(item)) {
        report.notes.push(
            "Some posts show another day than in the old blog, until the time zone under Site is the same.".into(),
        );
    }
    others.extend((comments > 0).then_some(("comment", comments)));
    if !others.is_empty() {
        let counts: Vec<_> = others.iter().take(30).map(|(kind, count)| format!("{kind:.40} ({count})")).collect();
        report.notes.push(format!("Only posts and pages are imported. These were left out: {}.", counts.join(", ")));
    }
    Ok(Some(entries))
}

fn host_of(url: &Url) -> String {
    url.host_str().unwrap_or_default().trim_start_matches("www.").to_owned()
}

impl<'a> Blog<'a> {
    fn of(channel: &'a Element) -> Self {
        let addresses = ["wp:base_blog_url", "link"].map(|name| channel.get(name));
        let url = addresses
            .into_iter()
            .chain(["http://blog.invalid"])
            .find_map(|address| Url::parse(address).ok())
            .expect("the last is an address");
        let of_kind = |kinds: [&'static str; 2]| {
            channel.all("item").filter(move |item| kinds.contains(&item.get("wp:post_type")))
        };
        let mut attached = HashMap::<_, Vec<_>>::new();
        let mut hosts = HashSet::from([host_of(&url)]);
        for file in of_kind(["attachment"; 2]) {
            attached.entry(file.get("wp:post_parent")).or_default().push(file);
            hosts.extend(Url::parse(file.get("wp:attachment_url")).as_ref().map(host_of));
        }
        Self {
            authors: channel
                .all("wp:author")
                .map(|author| (author.get("wp:author_login"), author.get("wp:author_display_name")))
                .collect(),
            parts: of_kind(["attachment", "wp_block"]).map(|part| (part.get("wp:post_id"), part)).collect(),
            addresses: of_kind(["post", "page"]).filter_map(|item| source_of(item.get("link"))).collect(),
            cloaked: of_kind(["thirstylink"; 2])
                .filter_map(|link| {
                    Some((
                        source_of(link.get("link"))?,
                        link.meta("_ta_destination_url").find(|to| to.starts_with("http"))?,
                    ))
                })
                .collect(),
            url,
            attached,
            hosts,
        }
    }

    fn entry(&self, item: &Element, file: String, zone: &Zone) -> Result<Entry, String> {
        let (id, link, source) = (item.get("wp:post_id"), item.get("link"), item.get("content:encoded"));
        if source.len() > MAX_HTML_BYTES {
            return Err("A post can be at most 1 MB.".into());
        }
        let name = percent_decode_str(item.get("wp:post_name")).decode_utf8_lossy();
        // An id alone is not enough: exports that were merged or written by hand repeat them.
        let guid =
            Url::parse(item.get("guid")).map_or(name.to_string(), |guid| guid[url::Position::BeforePath..].to_owned());
        let origin = format!("wordpress:{}\n{id}\n{guid}", host_of(&self.url));
        let version = format!("{origin}\n{}", secret::fingerprint(source));
        let mut entry =
            Entry { file, origin, version, is_page: item.get("wp:post_type") == "page", ..Entry::default() };
        let title = words::of_html(item.get("title"));
        entry.name_after(&[&name, &title]);
        entry.post.title = title;
        entry.post.summary = words::of_html(&shortcodes::expand(item.get("excerpt:encoded"), item, self, &mut entry));
        let login = item.get("dc:creator");
        let author = self.authors.get(login).copied().filter(|name| !name.is_empty()).unwrap_or(login);
        // A login is often an email address.
        entry.post.authors = Some(words::of_html(author)).filter(|name| !name.contains('@'));
        let descriptions = ["_yoast_wpseo_metadesc", "rank_math_description", "_aioseo_description"]
            .into_iter()
            .flat_map(|key| item.meta(key));
        entry.post.meta_description = descriptions
            .filter(|text| !text.contains("%%") && !text.starts_with(['%', '#']))
            .map(words::of_html)
            .next();
        let topics = ["category", "post_tag", "tag"]
            .into_iter()
            .flat_map(|domain| item.all("category").filter(move |topic| topic.domain == domain));
        entry.tags = topics.map(|topic| words::of_html(&topic.text)).filter(|topic| topic != "Uncategorized").collect();

        entry.post.published = Some(true);
        match item.get("wp:status") {
            _ if !item.get("wp:post_password").is_empty() => entry.hold_back("it had a password"),
            "publish" | "future" => {}
            status => entry.hold_back(format!("its status was \"{status:.40}\"")),
        }
        let (universal, local) = (item.get("wp:post_date_gmt"), item.get("wp:post_date"));
        let date = match dates::read(universal, &Zone::UTC) {
            None if universal.is_empty() || universal.starts_with("0000") => entry.date(local, zone),
            None => entry.date(universal, &Zone::UTC),
            date => date,
        };
        entry.created_at = date;
        // A draft's date is when it was last saved.
        entry.post.publish_at = Some(date.filter(|_| !["draft", "pending"].contains(&item.get("wp:status"))));

        let renamed = item
            .meta("_wp_old_slug")
            .filter_map(|old| Some(format!("{}/{old}", link.trim_end_matches('/').rsplit_once('/')?.0)));
        entry.old_addresses =
            renamed.chain([link.to_owned()]).chain((!id.is_empty()).then(|| format!("/?p={id}"))).collect();
        if let Some(cover) = item.meta("_thumbnail_id").find_map(|id| self.parts.get(id)).filter(|_| !entry.is_page) {
            entry.post.cover =
                self.picture(cover.get("wp:attachment_url"), &mut entry).filter(|cover| cover.starts_with("/media/"));
            entry.post.cover_alt = cover.meta("_wp_attachment_image_alt").next().map(words::of_html);
        }
        let whole = shortcodes::blocks(source, item, self, &mut entry);
        if let Some(gate) = gates::find(item, &whole) {
            entry.hold_back(format!(
                "some of it was hidden or only for members ({gate}). All of that is now in its text"
            ));
        }
        let filled = shortcodes::expand(&whole, item, self, &mut entry);
        let filled = if source.contains("<!-- wp:") { filled } else { shortcodes::paragraphs(&filled) };
        entry.post.content =
            html::to_markdown(&filled, &mut entry, |page, entry| addresses::rewrite(page, self, entry))?;
        entry.complete();
        Ok(entry)
    }

    fn picture(&self, address: &str, entry: &mut Entry) -> Option<String> {
        let url = self.url.join(address).ok().filter(|url| url.scheme().starts_with("http") && !address.is_empty())?;
        Some(entry.picture_at(&url, self.hosts.contains(&host_of(&url))))
    }
}
