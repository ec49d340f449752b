//! Parses Markdown so that no sign beside a figure is taken for formatting. Dropping one would change a dose.

use comrak::{
    Arena, Options,
    nodes::{Node, NodeValue},
    parse_document,
};
use regex::Regex;
use std::{collections::HashSet, sync::LazyLock};

/// Expects the subscript extension, which it uses only to find single tildes.
pub(super) fn parse<'a>(arena: &'a Arena<'a>, markdown: &str, options: &Options) -> Node<'a> {
    // A line, or an item of a list, that opens with "more than".
    static MORE_THAN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^(?:[ \t]|> |[-*+] |[0-9]+[.)] )*(>)(?:=|[~≈$£€]?\.?[0-9¼-¾⅐-⅞])").expect("a valid pattern")
    });
    let mut root = parse_document(arena, markdown, options);
    if MORE_THAN.is_match(markdown) {
        let verbatim = verbatim_lines(root);
        let mut escaped = String::new();
        for (number, line) in (1..).zip(markdown.split_inclusive('\n')) {
            match MORE_THAN.captures(line).and_then(|found| found.get(1)).filter(|_| !verbatim.contains(&number)) {
                Some(sign) => escaped.extend([&line[..sign.start()], "\\", &line[sign.start()..]]),
                None => escaped += line,
            }
        }
        root = parse_document(arena, &escaped, options);
    }
    for node in root.descendants() {
        let value = &mut node.data_mut().value;
        if let NodeValue::HtmlInline(tag) = value
            && is_words(tag)
        {
            *value = NodeValue::Text(std::mem::take(tag).into());
        }
    }
    let spans: Vec<_> = root.descendants().filter_map(|node| Some((node, misread_sign(node)?))).collect();
    for (span, sign) in spans {
        let text = || arena.alloc(NodeValue::Text(sign.into()).into());
        span.insert_before(text());
        span.children().collect::<Vec<_>>().into_iter().for_each(|child| span.insert_before(child));
        span.insert_before(text());
        span.detach();
    }
    root
}

/// Plain text as Markdown that shows it as it is. A `{{placeholder}}` in it still works.
pub(crate) fn escape(text: &str) -> String {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)\{\{[A-Za-z0-9_.:-]+\}\}|()([\\`*_<>\[\]|~&#])|^()([-+=])|^([0-9]+)([.)])(?-u:\B)")
            .expect("a valid pattern")
    });
    let entity = |found: &regex::Captures| match found.iter().skip(1).flatten().collect::<Vec<_>>()[..] {
        [before, sign] => format!("{}&#{};", before.as_str(), sign.as_str().as_bytes()[0]),
        _ => found[0].to_owned(),
    };
    SIGNS.replace_all(text, entity).into_owned()
}

/// Whether what looks like a tag is "less than" and "more than" with words between them, which would all be dropped.
fn is_words(tag: &str) -> bool {
    static ELEMENTS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let removed =
            ["script", "style", "font", "big", "iframe", "video", "audio", "section", "svg", "button", "input"];
        ammonia::Builder::default().clone_tags().into_iter().chain(removed).collect()
    });
    let inside = tag.trim_start_matches('<').trim_end_matches(['>', '/', ' ']).to_lowercase();
    !inside.starts_with(['/', '!', '?']) && !inside.contains('=') && !ELEMENTS.contains(inside.as_str())
}

fn verbatim_lines(root: Node) -> HashSet<usize> {
    let lines = |node: Node| {
        let node = node.data();
        matches!(node.value, NodeValue::CodeBlock(_) | NodeValue::HtmlBlock(_))
            .then(|| node.sourcepos.start.line..=node.sourcepos.end.line)
    };
    root.descendants().filter_map(lines).flatten().collect()
}

/// The sign that made this span, if it is a lone tilde or stands inside a word and before a figure.
fn misread_sign(span: Node) -> Option<&'static str> {
    let sign = match span.data().value {
        NodeValue::Subscript => return Some("~"),
        NodeValue::Strikethrough(_) => "~~",
        NodeValue::Emph(_) => "*",
        NodeValue::Strong(_) => "**",
        _ => return None,
    };
    let joins = |before: Option<Node>, after: Option<Node>| {
        let has = |node: Option<Node>, edge: fn(&str) -> bool| {
            node.is_some_and(|node| node.data().value.text().is_some_and(edge))
        };
        has(before, |text| text.ends_with(char::is_alphanumeric))
            && has(after, |text| text.starts_with(char::is_numeric))
    };
    (joins(span.previous_sibling(), span.first_child()) || joins(span.last_child(), span.next_sibling()))
        .then_some(sign)
}
