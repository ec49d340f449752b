//! Plain text out of files and markup.

use crate::{markdown, text::one_line};
use encoding_rs::Encoding;

const SUMMARY_CHARS: usize = 200;

/// A byte order mark overrides `encoding`. Guessing another could turn "½ tsp" into something else.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<std::borrow::Cow<'a, str>, &'static str> {
    match encoding.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err("It is not UTF-8 text. Save it again with the encoding UTF-8."),
    }
}

/// The words of some HTML, on one line.
pub(super) fn of_html(html: &str) -> String {
    let Ok(page) = markdown::parse_html(html) else { return String::new() };
    page.select("script, style, del, s, strike, .footnote-ref, sup.fn").remove();
    // Otherwise ten to the ninth would read as 109, and one and a half as 11/2.
    for raised in
        page.select("sup").iter().filter(|raised| raised.text().starts_with(|c: char| c.is_numeric() || c == '-'))
    {
        let is_fraction = raised.nodes()[0].next_sibling().is_some_and(|next| next.text().starts_with(['/', '⁄']));
        raised.prepend_html(if is_fraction { " " } else { "^" });
    }
    page.select("br, p, li, td, th, div").after_html(" ");
    one_line(&page.html_root().text())
}

pub(super) fn of_markdown(text: &str) -> String {
    of_html(&markdown::render(text, |_| None).html)
}

/// The start of a text's first paragraph.
pub(super) fn opening(text: &str) -> String {
    let is_heading =
        |block: &str| block.starts_with(['#', '|', '`']) || (block.starts_with("**") && block.ends_with("**"));
    let is_prose = |block: &&str| !is_heading(block.trim()) && !block.contains("{{dose:");
    let blocks = text
        .split("\n\n")
        .filter(is_prose)
        .take(20)
        .map(|block| of_markdown(&block[..block.floor_char_boundary(4000)]));
    shortened(
        &blocks.into_iter().find(|words| !words.is_empty() && !words.starts_with("http")).unwrap_or_default(),
        SUMMARY_CHARS,
    )
}

/// Cut between words, and not just after a figure, which would lose its unit.
pub(super) fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    let cut: String = text.chars().take(most).collect();
    let mut words: Vec<_> = cut.split(' ').collect();
    if words.len() == 1 {
        return cut;
    }
    words.pop();
    while words.len() > 1 && words.pop_if(|word| word.ends_with(char::is_numeric)).is_some() {}
    format!("{}…", words.join(" "))
}
