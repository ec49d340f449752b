//! Signs that a published post was not all shown to everyone.

use super::xml::Element;
use regex::Regex;
use std::sync::LazyLock;

/// The block, shortcode or setting that says so. Plugins name them as they like, so this goes by their words.
pub(super) fn find(item: &Element, with_reused_blocks: &str) -> Option<String> {
    static IN_TEXT: LazyLock<Regex> = LazyLock::new(|| {
        let words = "paywall|premium|private|restrict|member|mepr|pmpro|subscriber|logged|protect|passster|locker|s2if|hide|hidden";
        let pattern = format!(
            r#"(?i)<!--\s*(wp:[\w/-]*(?:{words})[\w/-]*)|\[/([\w-]*(?:{words})[\w-]*)\]|("blockVisibility"):\s*false|\[\w+ [^\]]*\b(disabled="on")"#
        );
        Regex::new(&pattern).expect("a valid pattern")
    });
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        let keys = "^_?(?:jetpack_newsletter_access|members_access_role|is_paid|rcp_subscription_level|rcp_access_level|wc_memberships_restrict)";
        Regex::new(keys).expect("a valid pattern")
    });
    let is_open = |value: &str| ["", "0", "no", "any", "everybody", "a:0:{}"].contains(&value);
    let setting = item
        .all("wp:postmeta")
        .filter(|meta| !is_open(meta.get("wp:meta_value")))
        .map(|meta| meta.get("wp:meta_key"))
        .find(|key| SETTING.is_match(key));
    let in_text = || {
        [item.get("content:encoded"), with_reused_blocks]
            .into_iter()
            .find_map(|text| IN_TEXT.captures(text))
            .map(|found| found.extract::<1>().1[0])
    };
    setting.or_else(in_text).map(String::from)
}
