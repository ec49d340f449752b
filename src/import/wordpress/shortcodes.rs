//! What WordPress fills in when it shows a post: shortcodes, blocks without markup, and a classic post's paragraphs.

use super::{Blog, xml::Element};
use crate::import::{bundle::is_picture, entry::Entry, pictures::plain_path};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use regex::{Captures, Regex};
use std::{collections::HashSet, sync::LazyLock};

const KNOWN: [&str; 16] = [
    "audio",
    "caption",
    "embed",
    "gallery",
    "playlist",
    "video",
    "videopress",
    "vimeo",
    "wpvideo",
    "youtube",
    "soundcloud",
    "tweet",
    "instagram",
    "toc",
    "more",
    "ad",
];
/// Those that make a footnote.
const NOTES: [&str; 7] = ["efn_note", "mfn", "note", "ref", "footnote", "fn", "cite"];
const MAX_GALLERY: usize = 200;
const MAX_REUSED_BYTES: usize = 1024 * 1024;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// Reusable blocks and footnotes are put in. Others that have no markup, such as a list of recent posts, are noted.
pub(super) fn blocks(html: &str, item: &Element, blog: &Blog, entry: &mut Entry) -> String {
    static EMPTY: LazyLock<Regex> = LazyLock::new(|| pattern(r"<!--\s*wp:([\w/-]+)\s*(\{.*?\})?\s*/-->"));
    let (mut dropped, mut room) = (Vec::new(), MAX_REUSED_BYTES);
    let html = EMPTY.replace_all(html, |found: &Captures| {
        let settings = found
            .get(2)
            .and_then(|json| serde_json::from_str::<serde_json::Value>(json.as_str()).ok())
            .unwrap_or_default();
        let reused = blog
            .parts
            .get(settings["ref"].to_string().as_str())
            .filter(|block| block.get("wp:status") == "publish")
            .map(|block| block.get("content:encoded").to_owned());
        let filled = match &found[1] {
            "block" => reused,
            "footnotes" => {
                let notes: Vec<serde_json::Value> =
                    item.meta("footnotes").find_map(|json| serde_json::from_str(json).ok()).unwrap_or_default();
                let items: String = notes
                    .iter()
                    .filter_map(|note| note["content"].as_str())
                    .map(|note| format!("<li>{note}</li>"))
                    .collect();
                Some(format!("<ol>{items}</ol>"))
            }
            _ => None,
        };
        filled.filter(|html| html.len() <= room).inspect(|html| room -= html.len()).unwrap_or_else(|| {
            if dropped.len() < 20 && !dropped.contains(&found[1].to_owned()) {
                dropped.push(found[1].to_owned());
            }
            String::new()
        })
    });
    if !dropped.is_empty() {
        entry.note(format!("Blocks whose content is not in the export were left out: {}.", dropped.join(", ")));
    }
    html.into_owned()
}

/// In a classic post, an empty line starts a paragraph and a line end is a break.
pub(super) fn paragraphs(html: &str) -> String {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| {
        let block = "address|blockquote|caption|dd|div|dl|dt|figcaption|figure|h[1-6]|hr|li|ol|p|section|table|tbody|td|tfoot|th|thead|tr|ul";
        pattern(&format!(
            r"(?si)\s*<pre\b.*?</pre>\s*|<script\b.*?</script>|<style\b.*?</style>|(<!--(?:nextpage|more)-->|\n\s*\n)|<!--.*?-->|\s*</?(?:{block})\b[^>]*>\s*|<br\b[^>]*>[ \t]*\n?|</?[a-z][^>]*>|(\n)"
        ))
    });
    let part = |found: &Captures| {
        if found.get(1).is_some() {
            "<p>"
        } else if found.get(2).is_some() {
            "<br>"
        } else {
            &found[0]
        }
        .to_owned()
    };
    PARTS.replace_all(html.trim(), part).into_owned()
}

/// A plugin's shortcode loses its tags and keeps what stood between them. Other text in brackets stays.
pub(super) fn expand(html: &str, item: &Element, blog: &Blog, entry: &mut Entry) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?si)<pre\b.*?</pre>|<code\b.*?</code>|<!--.*?-->|</?[a-z][^>]*>|\[(?<escaped>\[[a-z][^\[\]]*\])\]",
            r"|\[(?:source)?code\b[^\]]*\](?<source>.*?)\[/(?:source)?code\]",
            r#"|\[(?<closes>/)?(?<name>[a-z][\w-]*)(?<arguments>(?:\s|=\s*"?http)(?:"[^"\]]*"|[^\[\]])*)?/?\]"#,
        ))
    });
    static CLOSER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[/([\w-]+)\]"));
    static SETTINGS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"\b(?:[\w-]+=(?:["'“”″]|&quot;|&#8221;|https?:)|ids?=)"#));
    let closed: HashSet<_> = CLOSER.captures_iter(html).map(|found| found.extract::<1>().1[0]).collect();
    let expand = |found: &Captures| {
        let part = |name| found.name(name).map(|part| part.as_str());
        if let Some(source) = part("source") {
            return format!(
                "<pre><code>{}</code></pre>",
                encode_text(&html_escape::decode_html_entities(source.trim_matches('\n')))
            );
        }
        let (Some(name), arguments) = (part("name"), part("arguments").unwrap_or_default()) else {
            return part("escaped").unwrap_or(&found[0]).to_owned();
        };
        let whole = found.get_match();
        let is_alone = name == name.to_lowercase() && arguments.is_empty() && {
            let (before, after) =
                (html[..whole.start()].trim_end_matches(' '), html[whole.end()..].trim_start_matches(' '));
            (before.is_empty() || ["\n", "<p>", "-->"].iter().any(|start| before.ends_with(start)))
                && (after.is_empty() || ["\n", "</p>", "<!--"].iter().any(|end| after.starts_with(end)))
        };
        if !(KNOWN.contains(&name)
            || name.contains('_')
            || closed.contains(name)
            || SETTINGS.is_match(arguments)
            || is_alone)
        {
            return found[0].to_owned();
        }
        match (name, part("closes").is_some()) {
            ("caption" | "wp_caption", false) => {
                format!("<figure data-caption=\"{}\">", attribute(argument(arguments, "caption").unwrap_or_default()))
            }
            ("caption" | "wp_caption", true) => "</figure>".into(),
            ("embed", _) => " ".into(),
            ("gallery", false) => gallery(arguments, item, blog, entry),
            (_, closes) if NOTES.contains(&name) => if closes { ")" } else { " (" }.into(),
            // A space, so that what stood on either side does not join into another figure.
            (_, true) => " ".into(),
            (_, false) => {
                let (html, outcome) = unknown(arguments);
                entry.note(format!("{outcome}: {:.160}", &found[0]));
                html
            }
        }
    };
    TAG.replace_all(html, expand).into_owned()
}

/// What can be kept of a plugin's shortcode: a tab's title says whom its dose is for.
fn unknown(arguments: &str) -> (String, &'static str) {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"https?://[^\s"'“”″<>\]]+"#));
    let label = ["button_text", "title", "heading", "label", "text", "alt"]
        .iter()
        .find_map(|name| argument(arguments, name).filter(|text| !text.is_empty()));
    let address = ["src", "button_url", "url", "link", "href"]
        .iter()
        .find_map(|name| argument(arguments, name))
        .unwrap_or(arguments);
    let address =
        ADDRESS.find(address).map(|address| address.as_str()).filter(|_| !address.contains("background_image"));
    match (address, label) {
        (Some(address), _) if is_picture(&plain_path(address)) => (
            format!("<p><img src=\"{address}\" alt=\"{}\"></p>", attribute(label.unwrap_or_default())),
            "This shortcode is now a picture",
        ),
        (Some(address), _) => {
            (format!(" <a href=\"{address}\">{}</a> ", label.unwrap_or(address)), "This shortcode is now a link")
        }
        (None, Some(label)) => {
            (format!("<p><strong>{label}</strong></p>"), "Only this shortcode's title, and any text inside it, is kept")
        }
        (None, None) => (" ".into(), "This shortcode is gone, and any text inside it is kept"),
    }
}

fn argument<'a>(arguments: &'a str, name: &str) -> Option<&'a str> {
    static PAIR: LazyLock<Regex> = LazyLock::new(|| pattern(r#"([\w-]+)=(?:"([^"]*)"|'([^']*)'|(\S+))"#));
    PAIR.captures_iter(arguments)
        .map(|pair| pair.extract::<2>().1)
        .find(|[key, _]| *key == name)
        .map(|[_, value]| value)
}

/// The pictures that it names, or else those attached to the post.
fn gallery(arguments: &str, item: &Element, blog: &Blog, entry: &mut Entry) -> String {
    let files: Vec<_> = match argument(arguments, "ids").or(argument(arguments, "include")) {
        Some(ids) => ids.split(',').map(|id| blog.parts.get(id.trim()).copied()).collect(),
        None => blog.attached.get(item.get("wp:post_id")).into_iter().flatten().copied().map(Some).collect(),
    };
    if files.is_empty() || files.len() > MAX_GALLERY || files.iter().any(Option::is_none) {
        entry.note("A gallery lacks pictures, because the export does not list them all.");
    }
    let figure = |file: &Element| {
        let alt = file.meta("_wp_attachment_image_alt").next().unwrap_or(file.get("title"));
        let (address, caption) = (attribute(file.get("wp:attachment_url")), file.get("excerpt:encoded"));
        format!("<figure><img src=\"{address}\" alt=\"{}\"><figcaption>{caption}</figcaption></figure>", attribute(alt))
    };
    files
        .into_iter()
        .flatten()
        .filter(|file| is_picture(&plain_path(file.get("wp:attachment_url"))))
        .take(MAX_GALLERY)
        .map(figure)
        .collect()
}
