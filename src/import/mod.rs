//! Moves in another blog. Everything is read before anything is stored, and the texts are stored in one transaction,
//! which a preview rolls back. It only adds, and it fetches nothing.

mod bundle;
pub(crate) mod dates;
mod entry;
mod files;
mod html;
mod pictures;
mod place;
pub(crate) mod routes;
mod wordpress;
mod words;

pub(crate) use bundle::Bundle;

use crate::{
    db::changes,
    http::{ApiError, ApiResult},
    live::Snapshot,
};
use bundle::Kind;
use entry::Entry;
use sea_orm::DatabaseConnection;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use utoipa::{IntoParams, ToSchema};

#[derive(Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub(crate) struct Choices {
    pub dry_run: bool,
    /// Publish Markdown files that do not say whether they are public.
    pub publish_unmarked: bool,
}

pub(crate) struct Destination<'a> {
    pub db: &'a DatabaseConnection,
    pub now: &'a Snapshot,
    /// The addresses that always have a page, and so cannot redirect.
    pub fixed_paths: HashSet<String>,
}

#[derive(Default, Serialize, ToSchema)]
#[schema(as = ImportReport)]
pub(crate) struct Report {
    pub posts: usize,
    pub pages: usize,
    pub pictures: usize,
    pub items: Vec<Line>,
    /// About the import as a whole.
    pub notes: Vec<String>,
    /// Those of earlier imports too.
    pub missing_pictures: Vec<pictures::MissingPicture>,
}

/// What became of one file, or of one item of an export.
#[derive(Serialize, ToSchema)]
#[schema(as = ImportLine)]
pub(crate) struct Line {
    pub file: String,
    pub outcome: Outcome,
    /// Its address here.
    pub path: Option<String>,
    /// What was guessed or dropped, or why nothing was made.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = ImportOutcome)]
pub(crate) enum Outcome {
    Public,
    Scheduled,
    /// A draft post, or a hidden page.
    Draft,
    /// It is here already.
    Present,
    Skipped,
    Refused,
}

impl Outcome {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Public => "Public",
            Self::Scheduled => "Scheduled",
            Self::Draft => "Draft",
            Self::Present => "Already here",
            Self::Skipped => "Skipped",
            Self::Refused => "Refused",
        }
    }
}

impl Report {
    fn leave_out(&mut self, file: &str, outcome: Outcome, why: impl Into<String>) {
        self.items.push(Line { file: file.to_owned(), outcome, path: None, notes: vec![why.into()] });
    }
}

/// A fault that stops the whole import.
fn refusal(file: &str, why: impl std::fmt::Display) -> ApiError {
    ApiError::field("file", format!("{file}: {why} Nothing was imported."))
}

/// It blocks its thread.
pub(crate) async fn run(site: &Destination<'_>, mut bundle: Bundle, choices: Choices) -> ApiResult<Report> {
    let (mut report, zone) = (Report::default(), site.now.site.zone());
    let mut entries: Vec<Entry> = Vec::new();
    for member in bundle.members(Kind::Export) {
        let export = wordpress::read(&bundle.read(&member)?, &zone, &mut report);
        match export.map_err(|why| refusal(&member.path, why))? {
            Some(read) => entries.extend(read),
            None if member.is_alone => return Err(refusal(&member.path, "This is not a WordPress export.")),
            None => {}
        }
    }
    entries.extend(files::read(&mut bundle, &zone, choices, &mut report)?);
    bundle.verify_pictures()?;
    report.notes.extend(bundle.unused());

    let transaction = changes::begin(site.db).await?;
    place::all(&transaction, site, entries, &mut report).await?;
    let wanted = pictures::wanted(&transaction).await?;
    if choices.dry_run {
        transaction.rollback().await?;
    } else {
        changes::announce(transaction).await?;
    }
    // Apart from the texts, because it is slow. If it is cut short, the same import again does the rest.
    pictures::supply((!choices.dry_run).then_some(site.db), wanted, &mut bundle, &mut report).await?;
    Ok(report)
}
