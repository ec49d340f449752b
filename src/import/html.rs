//! A post's HTML as Markdown. What Markdown cannot say without changing the meaning stays HTML, which is sanitized when
//! it is shown, like any post's.

use super::{entry::Entry, words};
use crate::{
    markdown::{self, MAX_DEPTH},
    text::one_line,
};
use dom_query::{Document, NodeRef, Selection};
use htmd::{
    HtmlToMarkdown,
    element_handler::{Element as Tag, Handlers},
    options::{BulletListMarker, NestingDepthLimit, Options},
};
use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use regex::Regex;
use std::sync::LazyLock;

static CONVERTER: LazyLock<HtmlToMarkdown> = LazyLock::new(|| {
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        pad_table_cells: false,
        bare_pre_as_code_block: true,
        nesting_depth_limit: NestingDepthLimit::Error(MAX_DEPTH),
        ..Options::default()
    };
    // Without their tags, a power would join its figure, and a dose that was struck out would stand.
    let keep = |handlers: &dyn Handlers, tag: &Tag| {
        let (name, inner) =
            (tag.node.tag_name()?.trim_start_matches("keep-"), handlers.walk_children_content(tag.node, tag.context));
        Some(format!("<{name}>{inner}</{name}>").into())
    };
    let paid = |handlers: &dyn Handlers, tag: &Tag| {
        let (href, inner) =
            (attribute(&*tag.node.attr("href")?).into_owned(), handlers.walk_children_content(tag.node, tag.context));
        Some(format!("<a href=\"{href}\" rel=\"sponsored\">{}</a>", one_line(&inner)).into())
    };
    let verbatim = |_: &dyn Handlers, tag: &Tag| Some(format!("\n\n{}\n\n", tag.node.attr("html")?).into());
    HtmlToMarkdown::builder()
        .options(options)
        .add_handler(vec!["sup", "sub", "del", "keep-strong", "keep-em"], keep)
        .add_handler(vec!["paid-link"], paid)
        .add_handler(vec!["as-html"], verbatim)
        .build()
});

/// `readdress` may change the page's links and pictures.
pub(super) fn to_markdown(
    html: &str,
    entry: &mut Entry,
    readdress: impl FnOnce(&Document, &mut Entry),
) -> Result<String, String> {
    // The converter would escape each dollar sign, as the start of a formula.
    const DOLLAR: &str = "\u{fdd0}";
    let page = markdown::parse_html(html)?;
    read_styles(&page, entry);
    replace_embeds(&page, entry);
    readdress(&page, entry);
    simplify(&page);
    page.select("table").iter().for_each(|table| fit_table(&table));
    keep_as_html(&page);
    let markdown = CONVERTER.convert(page.html_root().inner_html().replace('$', DOLLAR));
    let markdown = markdown.map_err(|_| markdown::TOO_DEEP)?;
    Ok(markdown.trim().replace(DOLLAR, "$") + "\n")
}

/// Styles are dropped, so those that carry meaning become tags first.
fn read_styles(page: &Document, entry: &mut Entry) {
    for element in page.select("[style], [hidden], font[face]").iter() {
        let style = element.attr("style").or(element.attr("face")).unwrap_or_default().to_lowercase().replace(' ', "");
        let has = |rules: &[&str]| rules.iter().any(|rule| style.contains(rule));
        if element.has_attr("hidden") || has(&["display:none", "visibility:hidden"]) {
            if !element.text().trim().is_empty() {
                entry.note(format!(
                    "Hidden text was left out: {}",
                    words::shortened(&words::of_html(&element.inner_html()), 120)
                ));
            }
            element.remove();
        } else if style == "symbol" || has(&["font-family:symbol", "font-family:'symbol", "font-family:\"symbol"]) {
            entry.hold_back("it uses the Symbol font, in which an m means µ. Check its units");
        } else if element.is("span, em, i, strong, b, small, font, p, li, td") {
            let tags = [("line-through", "del"), ("vertical-align:super", "sup"), ("vertical-align:sub", "sub")];
            for (_, tag) in tags.iter().filter(|(rule, _)| has(&[rule])) {
                element.set_html(format!("<{tag}>{}</{tag}>", element.inner_html()));
            }
        }
    }
    // As in 1<small>1/2</small>.
    for small in page.select("small").iter().filter(|small| small.text().starts_with(char::is_numeric)) {
        small.prepend_html(" ");
    }
    if page.select("ol[reversed], li[value]").exists() {
        entry.note("A list that counted down or skipped numbers now counts up by one.");
    }
}

/// Markdown's signs for emphasis do not work against a letter or figure, and its links cannot be marked as paid.
fn keep_as_html(page: &Document) {
    for element in page.select("strong, b, em, i").nodes() {
        let touches =
            |neighbor: Option<NodeRef>, edge: fn(&str) -> bool| neighbor.is_some_and(|node| edge(&node.text()));
        let text = element.text();
        if (!text.starts_with(char::is_whitespace)
            && touches(element.prev_sibling(), |text| text.ends_with(char::is_alphanumeric)))
            || (!text.ends_with(char::is_whitespace)
                && touches(element.next_sibling(), |text| text.starts_with(char::is_alphanumeric)))
        {
            element.rename(if element.is("strong, b") { "keep-strong" } else { "keep-em" });
        }
    }
    page.select("a[rel~=sponsored]").rename("paid-link");
}

fn replace_embeds(page: &Document, entry: &mut Entry) {
    if page.select("script:not([type*=json]), form").exists() {
        entry.note("A script or form was left out.");
    }
    page.select("script, style, form, noscript, svg, template, button, input, select, textarea").remove();
    for embed in page.select("iframe, video, audio, embed, object").iter() {
        let address =
            embed.attr("src").or(embed.attr("data")).or(embed.select("source").attr("src")).unwrap_or_default();
        let address = address.strip_prefix("//").map_or(address.to_string(), |rest| format!("https://{rest}"));
        entry.note("Embedded video, sound or pages are now links.");
        let link = format!("<p><a href=\"{}\">{}</a></p>", attribute(&address), encode_text(&address));
        embed.replace_with_html(if address.starts_with("http") { link } else { String::new() });
    }
    // WordPress embeds an address that stands in the text. As plain text, its underscores would be escaped.
    static ADDRESS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"https?://[^\s<>"]*[^\s<>".,;:!?)]"#).expect("a valid pattern"));
    let is_plain = |node: &NodeRef| {
        !node.ancestors_it(None).any(|outer| ["a", "pre", "code"].iter().any(|name| outer.has_name(name)))
    };
    for text in
        page.root().descendants().iter().filter(|node| node.is_text() && node.text().contains("://") && is_plain(node))
    {
        text.replace_with_html(&*ADDRESS.replace_all(&encode_text(&text.text()), "<a href=\"$0\">$0</a>"));
    }
}

fn simplify<'a>(page: &'a Document) {
    page.select("pre br, code br").replace_with_html("\n");
    for line_break in page.select("br").nodes() {
        let is_blank = |node: &NodeRef| node.has_name("br") || (!node.is_element() && node.text().trim().is_empty());
        let is_at_edge = |step: fn(&NodeRef<'a>) -> Option<NodeRef<'a>>| {
            std::iter::successors(step(line_break), step).take(20).all(|node| is_blank(&node))
        };
        let in_block =
            line_break.parent().is_some_and(|parent| parent.is("p, li, td, th, div, figcaption, cite, blockquote"));
        if in_block && (is_at_edge(NodeRef::prev_sibling) || is_at_edge(NodeRef::next_sibling)) {
            line_break.remove_from_parent();
        }
    }
    page.select(":is(strong, b) :is(strong, b), :is(em, i) :is(em, i)").rename("span");
    for figure in page.select("figure[data-caption]").iter() {
        let pictures: String =
            figure.select("a:has(img), img:not(a img)").iter().map(|picture| picture.html().to_string()).collect();
        figure.select(":is(a, span):has(img), img").remove();
        let caption = format!("{}{}", figure.attr("data-caption").unwrap_or_default(), figure.inner_html());
        figure.set_html(format!("<p>{pictures}</p><figcaption>{caption}</figcaption>"));
    }
    for (selector, before, after) in
        [("figcaption", "<em>", "</em>"), ("dt, summary", "<strong>", "</strong>"), ("q", "“", "”")]
    {
        for element in page
            .select(selector)
            .iter()
            .filter(|element| !element.select("em, i, strong, b, p").exists() || selector == "q")
        {
            element.set_html(format!("{before}{}{after}", element.inner_html().trim()));
        }
    }
    page.select("s, strike").rename("del");
    page.select("h1").rename("h2");
    page.select("figcaption, dt, dd, summary, address, blockquote > cite").rename("p");
    page.select("figure, details").rename("div");
    // A footnote's mark after a figure would read as a power.
    page.select("sup.fn")
        .iter()
        .for_each(|mark| mark.replace_with_html(format!(" [{}]", encode_text(mark.text().trim()))));
}

/// Markdown's tables have one heading row, no merged cells and one line in each cell.
fn fit_table(table: &Selection) {
    let is_merged = |cell: Selection| {
        ["colspan", "rowspan"].iter().any(|span| cell.attr(span).is_some_and(|count| count.trim() != "1"))
    };
    if table.select("td, th").iter().any(is_merged) || table.select("ul, ol, pre, table, p + p, br").exists() {
        let html = ammonia::Builder::default()
            .link_rel(None)
            .add_tag_attributes("a", ["rel"])
            .clean(&table.html())
            .to_string();
        let html = one_line(&html);
        return table.replace_with_html(format!("<div><as-html html=\"{}\">table</as-html></div>", attribute(&html)));
    }
    let mut rows: Vec<Vec<_>> = table.select("tr").iter().map(|row| row.select("td, th").iter().collect()).collect();
    let is_heading =
        |cell: &Selection| cell.is("th, thead td") || cell.select("strong, b").text().trim() == cell.text().trim();
    let heading = if rows.len() > 1 && rows[0].iter().all(is_heading) { rows.remove(0) } else { Vec::new() };
    let cells = |tag: &str, row: &[Selection]| {
        row.iter().map(|cell| format!("<{tag}>{}</{tag}>", cell.inner_html())).collect::<String>()
    };
    let body: String = rows.iter().map(|row| format!("<tr>{}</tr>", cells("td", row))).collect();
    let heading = if heading.is_empty() { "<th></th>".to_owned() } else { cells("th", &heading) };
    let caption = table.select("caption").inner_html();
    table.replace_with_html(format!(
        "<p>{caption}</p><table><thead><tr>{heading}</tr></thead><tbody>{body}</tbody></table>"
    ));
}
