//! Writes invented WordPress exports.

/// A public post. The first element of a name counts, so `changes` replace the usual ones.
pub(crate) fn item(id: u32, slug: &str, html: &str, changes: &[(&str, &str)]) -> String {
    let changes: String =
        changes.iter().map(|(tag, inner)| format!("<{tag}>{inner}</{}>", tag.split(' ').next().unwrap())).collect();
    format!(
        "<item>{changes}<title>Title of {slug}</title><link>https://old.example/2020/05/{slug}/</link><dc:creator>writer</dc:creator>
        <content:encoded><![CDATA[{html}]]></content:encoded><wp:post_id>{id}</wp:post_id><wp:post_name>{slug}</wp:post_name>
        <wp:post_date>2020-05-01 06:00:00</wp:post_date><wp:post_date_gmt>2020-05-01 10:00:00</wp:post_date_gmt>
        <wp:status>publish</wp:status><wp:post_type>post</wp:post_type></item>\n"
    )
}

pub(crate) fn meta(key: &str, value: &str) -> String {
    format!("<wp:meta_key>{key}</wp:meta_key><wp:meta_value><![CDATA[{value}]]></wp:meta_value>")
}

pub(crate) fn export(items: &[String]) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n<rss><channel><link>https://old.example</link><wp:wxr_version>1.2</wp:wxr_version>
        <wp:author><wp:author_login>writer</wp:author_login><wp:author_display_name>The Writer</wp:author_display_name></wp:author>
        {}</channel></rss>",
        items.concat()
    )
}
