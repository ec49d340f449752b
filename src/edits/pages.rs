//! Adds pages for an import, as the editor would.

use super::{Edit, item::Item, kinds::OWN_PAGE, reading::NEW, store, values};
use crate::{
    content::Content,
    http::{ApiResult, Problems},
};
use jiff::civil::Date;
use sea_orm::{DatabaseTransaction, DbErr};
use serde_json::json;
use std::collections::HashSet;

pub(crate) use values::MARKDOWN as MAX_PAGE_CHARS;

pub(crate) struct NewPage<'a> {
    pub title: &'a str,
    pub description: &'a str,
    pub body: &'a str,
    pub day: Date,
    pub hidden: bool,
}

/// The ids that a new page cannot have.
pub(crate) async fn taken(transaction: &DatabaseTransaction, content: &Content) -> Result<HashSet<String>, DbErr> {
    let edits = store::current(transaction).await?.into_iter().filter(|(_, edit)| edit.changes_text() || edit.hidden);
    let edited = edits.filter_map(|(key, _)| Item::parse(&key)).filter(|item| item.kind.id == OWN_PAGE);
    Ok(edited.map(|item| item.id).chain(content.own_pages.keys().cloned()).chain([NEW.to_owned()]).collect())
}

/// Returns its address. It is left out of the footer.
pub(crate) async fn add(
    transaction: &DatabaseTransaction,
    content: &Content,
    id: &str,
    page: NewPage<'_>,
) -> ApiResult<String> {
    let item = Item::find(OWN_PAGE, id.to_owned())?;
    // Another blog's braces and brackets are only text.
    let plain = |text: &str| text.replace("{{", "{ {").replace("[@", "[ @");
    let body = match content.facts.in_markdown(page.body).unknown.is_empty() {
        true => page.body.to_owned(),
        false => page.body.replace('{', "&#123;").replace("[@", "[&#64;"),
    };
    let typed =
        json!({"title": plain(page.title), "description": plain(page.description), "body": body, "unlisted": true});
    let now = values::check(&item.kind.form, &typed, content, Problems::default())?;
    let edit = Edit { now, hidden: page.hidden, day: Some(page.day), ..Edit::default() };
    store::add(transaction, &item, &edit, "Imported".into()).await?;
    Ok(item.path())
}
