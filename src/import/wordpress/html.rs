//! A post's HTML as Markdown. What Markdown cannot say without changing the meaning stays HTML, which is sanitized when
//! it is shown, like any post's.

use super::{Blog, host_of, shortcodes, xml::Element};
use crate::{
    import::{bundle::is_picture, entry::Entry, pictures::plain_path},
    redirects::source_of,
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
use url::Position;

const MAX_DEPTH: usize = 100;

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
        let (name, inner) = (tag.node.tag_name()?, handlers.walk_children_content(tag.node, tag.context));
        Some(format!("<{name}>{inner}</{name}>").into())
    };
    let verbatim = |_: &dyn Handlers, tag: &Tag| Some(format!("\n\n{}\n\n", tag.node.attr("html")?).into());
    HtmlToMarkdown::builder()
        .options(options)
        .add_handler(vec!["sup", "sub", "del"], keep)
        .add_handler(vec!["as-html"], verbatim)
        .build()
});

pub(super) fn to_markdown(item: &Element, blog: &Blog, entry: &mut Entry) -> Result<String, String> {
    let source = item.get("content:encoded");
    let html = shortcodes::expand(&shortcodes::blocks(source, item, blog, entry), item, blog, entry);
    let page = Document::fragment(if source.contains("<!-- wp:") { html } else { shortcodes::paragraphs(&html) });
    replace_embeds(&page, entry);
    rewrite_addresses(&page, blog, entry);
    simplify(&page);
    page.select("table").iter().for_each(|table| fit_table(&table));
    // The converter would escape each dollar sign, as the start of a formula.
    let markdown = CONVERTER.convert(&page.html_root().inner_html().replace('$', "\u{fdd0}"));
    let markdown = markdown.map_err(|_| format!("Its HTML is nested more than {MAX_DEPTH} deep."))?;
    Ok(markdown.trim().replace('\u{fdd0}', "$") + "\n")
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

fn rewrite_addresses(page: &Document, blog: &Blog, entry: &mut Entry) {
    for link in page.select("a").iter() {
        let href = link.attr("href").unwrap_or_default();
        let url = blog.url.join(&href).ok().filter(|_| !href.starts_with('#') && !href.is_empty());
        let is_own = url.as_ref().is_some_and(|url| blog.hosts.contains(&host_of(url)));
        let is_post = is_own && source_of(&href).is_some_and(|source| blog.addresses.contains(&source));
        let (is_to_picture, holds_picture) = (is_picture(&plain_path(&href)), link.select("img").exists());
        match url {
            // The ids that a link within the text led to are gone.
            None => link.rename("span"),
            Some(_) if holds_picture && (is_to_picture || (is_own && !is_post)) => link.rename("span"),
            Some(url) if is_post => link.set_attr(
                "href",
                &format!("/{}", url[Position::BeforePath..Position::AfterQuery].trim_start_matches('/')),
            ),
            Some(_) if is_own && is_to_picture => {
                link.set_attr("href", &blog.picture(&href, entry).unwrap_or_default())
            }
            Some(url) => {
                if is_own && url.path() != "/" {
                    entry.note(format!("It links to something on the old site that is not imported: {url}"));
                }
                link.set_attr("href", url.as_str());
            }
        }
    }
    for picture in page.select("img").iter() {
        // A lazy loader keeps the real address aside.
        let address =
            ["data-lazy-src", "data-src", "src"].iter().find_map(|name| picture.attr(name)).unwrap_or_default();
        let is_counter = ["width", "height"].iter().all(|side| picture.attr(side).is_some_and(|size| &*size == "1"));
        match blog.picture(&address, entry).filter(|_| !is_counter) {
            Some(address) => picture.set_attr("src", &address),
            None => picture.remove(),
        }
        picture.remove_attr("title");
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
        let html = ammonia::Builder::default().link_rel(None).clean(&table.html()).to_string();
        let html = html.split_whitespace().collect::<Vec<_>>().join(" ");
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
