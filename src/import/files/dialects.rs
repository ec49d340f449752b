//! Turns what only Hugo, Jekyll or Obsidian understands into plain Markdown. Code is left as it is.

use super::{Unconverted, path::Path, site::Generator};
use crate::import::{
    bundle::{Bundle, extension, is_picture},
    entry::Entry,
    html,
    pictures::plain_path,
};
use regex::{Captures, Regex};
use std::{collections::HashMap, sync::LazyLock};
use url::Url;

const CODE: &str = r"(?ms:^[ \t]*```.*?^[ \t]*```|^[ \t]*~~~.*?^[ \t]*~~~)|`[^`\n]+`";

/// Matches code first, so that nothing inside it is matched.
fn outside_code(pattern: &str) -> Regex {
    Regex::new(&format!("(?<code>{CODE})|{pattern}")).expect("a valid pattern")
}

static TEMPLATES: LazyLock<Regex> = LazyLock::new(|| {
    outside_code(concat!(
        r"(?s)\{%-?\s*raw\s*-?%\}(?<raw>.*?)\{%-?\s*endraw\s*-?%\}",
        r"|\{(?:%-?|\{<)\s*highlight\s+(?<language>\w+)[^}]*\}\}?\n?(?<source>.*?)\n?\{(?:%-?\s*end|\{<\s*/\s*)highlight[^}]*\}\}?",
        r"|(?<comment><!--.*?-->|%%.*?(?:%%|\z)|\{%-?\s*comment.*?endcomment\s*-?%\}",
        r"|\{::comment\}.*?\{:/(?:comment)?\}|\{\{[<%]\s*comment\b.*?/comment\s*[>%]\}\}",
        // Marks for the tool alone: a table of contents, attributes, abbreviations and ids.
        r"|(?m:^[*-] [^\n]*\n\{:toc\}|\{:[^}\n]*\}| \{#[\w-]+\}$|^\*\[[^\]\n]+\]:[^\n]*| \^[a-z0-9-]{6,}$))|\^\[(?<aside>[^\[\]\n]+)\]",
        r"|\{\{[<%]\s*(?<hugo>.*?)\s*[>%]\}\}|\{%-?\s*(?<liquid>.*?)\s*-?%\}|\{\{(?<value>[^{}\n]*)\}\}",
        r"|(?<embed>!)?\[\[(?<wiki>[^\[\]\n]+)\]\]|(?m:^(?<quote>>[ >]*)\[!(?<callout>\w+)\][-+]? ?(?<heading>[^\n]*))|==(?<marked>[^=\s](?:[^=\n]*[^=\s])?)==",
    ))
});

static ADDRESSES: LazyLock<Regex> = LazyLock::new(|| {
    outside_code(concat!(
        r"(?<start>(?<bang>!)?\[(?<words>(?:[^\[\]\\]|\\.)*)\]\(\s*)(?:<(?<spaced>[^>\n]*)>|(?<address>(?:[^\s()]|\([^\s()]*\))+))(?<end>(?:\s+[\x22'][^\n]*?[\x22'])?\s*\))",
        r#"|(?<tag><img\s[^>]*?\bsrc=["'])(?<src>[^"']+)|(?m:^(?<label>\[[^\]^\n]+\]:[ \t]*)(?<defined>\S+))"#,
    ))
});

pub(super) fn hashtags(text: &str) -> Vec<String> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| outside_code(r"(?s:%%.*?%%)|(?:^|\s)#(?<tag>\p{L}[\w/-]*)"));
    TAG.captures_iter(text).filter_map(|found| Some(found.name("tag")?.as_str().to_owned())).take(50).collect()
}

/// `targets` has the address of each file that can be linked to, by its name in lowercase.
pub(super) fn convert(file: &mut Unconverted, targets: &HashMap<String, Option<String>>, bundle: &Bundle) {
    let mut converter = Converter { entry: &mut file.entry, path: &file.path, targets, bundle };
    let mut text = std::mem::take(&mut converter.entry.post.content);
    if file.generator == Generator::Own {
        static SHOWN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"[("']/media/([\w-]{20})"#).expect("a valid pattern"));
        SHOWN.captures_iter(&text).for_each(|found| drop(converter.picture(&format!("/media/{}", &found[1]))));
    } else {
        text = TEMPLATES.replace_all(&text, |found: &Captures| converter.template(found)).into_owned();
        if extension(&file.path.whole) == "html" {
            text = html::to_markdown(&text, converter.entry, |_, _| {}).unwrap_or(text);
        } else if file.generator == Generator::Unknown {
            text = with_line_breaks(&text);
        }
        text = ADDRESSES.replace_all(&text, |found: &Captures| converter.address(found)).into_owned();
    }
    let cover = file.cover.as_ref().map(|cover| converter.picture(cover.trim_matches(['!', '[', ']'])));
    (file.entry.post.content, file.entry.post.cover) = (text, cover.filter(|cover| cover.starts_with("/media/")));
}

/// Obsidian shows a line end as a break. Long lines are left alone, because those were wrapped by an editor.
fn with_line_breaks(text: &str) -> String {
    static SHORT: LazyLock<Regex> = LazyLock::new(|| outside_code(r"(?m)^(?<line>[\p{L}\p{N}*][^\n|`]{0,58}[^\s\\])$"));
    let add_break = |found: &Captures| {
        let next = text[found.get_match().end()..].strip_prefix('\n').unwrap_or_default();
        let goes_on = found.name("line").is_some() && next.starts_with(|c: char| c.is_alphanumeric() || c == '*');
        format!("{}{}", &found[0], if goes_on { "  " } else { "" })
    };
    SHORT.replace_all(text, add_break).into_owned()
}

struct Converter<'a> {
    entry: &'a mut Entry,
    path: &'a Path,
    targets: &'a HashMap<String, Option<String>>,
    bundle: &'a Bundle,
}

impl Converter<'_> {
    fn template(&mut self, found: &Captures) -> String {
        let part = |name| found.name(name).map(|part| part.as_str());
        if let Some(text) = part("code").or(part("raw")) {
            if text.trim_start().starts_with("```dataview") {
                self.entry.note("A dataview query was left out.");
                " ".into()
            } else {
                text.into()
            }
        } else if let Some(aside) = part("aside") {
            format!(" ({aside})")
        } else if let Some(source) = part("source") {
            format!("```{}\n{source}\n```", &found["language"])
        } else if let Some(comment) = part("comment") {
            if comment.starts_with("%%") {
                self.entry.note("A private %% comment %% was left out.");
            }
            String::new()
        } else if let Some(tag) = part("hugo").or(part("liquid")) {
            self.shortcode(tag).unwrap_or_else(|| self.dropped(&found[0]))
        } else if let Some(value) = part("value") {
            self.value(value).unwrap_or_else(|| self.dropped(&found[0]))
        } else if let Some(link) = part("wiki") {
            self.wiki_link(link, part("embed").is_some())
        } else if let Some(kind) = part("callout") {
            let title = Some(found["heading"].trim().to_owned()).filter(|title| !title.is_empty());
            let title = title.unwrap_or_else(|| {
                kind.chars().take(1).flat_map(char::to_uppercase).chain(kind.to_lowercase().chars().skip(1)).collect()
            });
            format!("{0}**{title}**\n{0}", &found["quote"])
        } else {
            format!("<mark>{}</mark>", &found["marked"])
        }
    }

    fn dropped(&mut self, tag: &str) -> String {
        self.entry.note(format!("This template code is gone, and any text inside it is kept: {tag:.120}"));
        // So that what stood on either side does not join into another figure.
        " ".into()
    }

    fn shortcode(&mut self, tag: &str) -> Option<String> {
        static ARGUMENT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"(?:([\w-]+)=)?(?:"([^"]*)"|'([^']*)'|(\S+))"#).expect("a valid pattern"));
        let arguments: Vec<_> = ARGUMENT
            .captures_iter(tag)
            .map(|found| {
                let text = |group| found.get(group).map(|part| part.as_str());
                (text(1), text(2).or(text(3)).or(text(4)).unwrap_or_default())
            })
            .collect();
        let named = |name| arguments.iter().find(|(key, _)| *key == Some(name)).map(|(_, value)| *value);
        let first = named("id").or(arguments.get(1).map(|(_, value)| *value));
        let name = arguments.first()?.1;
        Some(match name {
            "figure" | "img" | "image" => {
                let caption = named("caption").or(named("title"));
                let alt = named("alt").or(caption).unwrap_or_default().replace(['[', ']'], "");
                let caption = caption.map_or(String::new(), |caption| format!("\n\n*{caption}*"));
                format!("\n\n![{alt}](<{}>){caption}\n\n", named("src").or(first)?)
            }
            "youtube" => format!("<https://www.youtube.com/watch?v={}>", first?),
            "vimeo" => format!("<https://vimeo.com/{}>", first?),
            "ref" | "relref" | "post_url" | "link" => {
                let target = first?.split('#').next()?.trim_end_matches('/').replace(' ', "%20");
                if extension(&target).is_empty() { format!("{target}.md") } else { target }
            }
            "if" | "unless" | "case" => {
                self.entry.hold_back("some of it was shown only on a condition. All of that is now in its text");
                return None;
            }
            _ if name.starts_with('/') || name.starts_with("end") => " ".into(),
            // A tab's title may say whom its dose is for.
            _ => {
                let title = ["title", "name", "label", "summary"]
                    .into_iter()
                    .find_map(named)
                    .or(first.filter(|_| ["tab", "details"].contains(&name)))?;
                self.dropped(tag);
                format!("\n\n**{title}**\n\n")
            }
        })
    }

    /// Liquid's addresses are filled in, and our own placeholders are kept.
    fn value(&self, value: &str) -> Option<String> {
        let (subject, filter) =
            value.split_once('|').map_or((value.trim(), ""), |(subject, filter)| (subject.trim(), filter));
        match subject {
            "site.baseurl" | "site.url" => Some(String::new()),
            "page.title" => Some(self.entry.post.title.clone()),
            _ if filter.contains("url") => Some(subject.trim_matches(['"', '\'']).to_owned()),
            _ if value.starts_with(' ')
                && ["site.", "page.", "include."].iter().any(|start| subject.starts_with(start)) =>
            {
                None
            }
            _ => Some(format!("{{{{{value}}}}}")),
        }
    }

    fn wiki_link(&mut self, link: &str, is_embed: bool) -> String {
        let (target, alias) =
            link.split_once('|').map_or((link, None), |(target, alias)| (target.trim_end_matches('\\'), Some(alias)));
        if is_embed && is_picture(target) {
            let alt = alias.filter(|alias| !alias.chars().all(|c| c.is_ascii_digit() || c == 'x'));
            return format!("![{}](<{}>)", alt.unwrap_or_default(), target.replace('%', "%25"));
        }
        if is_embed {
            self.entry.note(format!("{target} was shown inside it, and is now only named."));
        }
        let note = target.split('#').next().unwrap_or_default();
        self.link(alias.unwrap_or(target.trim_start_matches('#')), &format!("{}.md", note.trim_end_matches(".md")))
    }

    fn link(&mut self, words: &str, file: &str) -> String {
        match self.targets.get(&Path::new(file).name.to_lowercase()) {
            Some(Some(address)) => format!("[{words}]({address})"),
            _ => {
                self.entry.note(format!(
                    "A link to {file} is now plain words, because that is not among the public posts imported."
                ));
                words.to_owned()
            }
        }
    }

    fn address(&mut self, found: &Captures) -> String {
        let part = |name| found.name(name).map(|part| part.as_str());
        let Some(address) = part("spaced").or(part("address")).or(part("src")).or(part("defined")) else {
            return found[0].into();
        };
        let (file, is_local) = (plain_path(address), Url::parse(address).is_err() && !address.starts_with("//"));
        if part("bang").or(part("tag")).is_some() || (is_local && is_picture(&file)) {
            let start = part("start").or(part("tag")).or(part("label")).unwrap_or_default();
            return format!("{start}{}{}", self.picture(address), part("end").unwrap_or_default());
        }
        match part("words") {
            Some(words) if is_local && ["md", "markdown"].contains(&extension(&file).as_str()) => {
                self.link(words, &file)
            }
            _ => found[0].into(),
        }
    }

    fn picture(&mut self, address: &str) -> String {
        if let Some(id) = address.strip_prefix("/media/").filter(|id| id.len() == 20 && !id.contains(['/', '.'])) {
            return self.entry.want(id.to_owned(), format!("media/{id}"));
        }
        match Url::parse(&address.strip_prefix("//").map_or(address.to_owned(), |rest| format!("https://{rest}"))) {
            Ok(url) if url.scheme().starts_with("http") => self.entry.picture_at(&url, false),
            Ok(_) => {
                self.entry.note("A picture that is not a file of the blog's was left out.");
                String::new()
            }
            Err(_) if address.starts_with('/') => self.entry.picture("", plain_path(address)),
            Err(_) => {
                // Obsidian finds a picture by its name, anywhere in the vault.
                let beside = plain_path(&format!(
                    "{}/{address}",
                    self.path.folder().replace('%', "%25").replace('#', "%23").replace('?', "%3F")
                ));
                let name = if self.path.is_bundle || self.bundle.has(&beside) { beside } else { plain_path(address) };
                self.entry.picture(&self.entry.origin.clone(), name)
            }
        }
    }
}
