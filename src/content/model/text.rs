//! `papers.toml`, and the Markdown files in `articles/`, `pages/`, `own-pages/`, `explainers/`, `symptoms/` and
//! `conditions/`.

use super::{Day, FOR_SEARCH};
use crate::content::schema::Choices;

records! {
    struct Papers {
        pub paper: Vec<Paper>,
    }
}

editable! {
    struct Paper {
        pub id: String,
        pub title: String => "Title".long(),
        pub authors: String => "Authors".hint("Surname first, such as Surname AB, Other CD. A citation shows the first surname."),
        pub journal: String => "Journal",
        pub year: i32 => "Year".number(1800, 2200, 0),
        doi: String => "DOI".matches(r"^10\.\d+/[^\s<>]+$", "Enter only the DOI, which starts with 10. and has a slash.")
            .hint("Open it at doi.org first, to be sure that it is this paper."),
        pub summary: String => "Summary".long().hint("In your own words."),
        pub tags: Vec<String> => "Topics".each("topic"),
        pub in_library: bool => "Show it in the research library",
    }

    struct Article {
        pub title: String => "Title",
        pub summary: String => "Summary".long(),
        /// Still Markdown: it is rendered like a stored post, with the operator's current links.
        #[serde(default)]
        pub markdown: String => "Text".stored_as("body").optional(),
        pub description: String => "Description".long().hint(FOR_SEARCH),
        pub tags: Vec<String> => "Topics".each("topic").required(),
        pub date: Day => "Date",
        /// The name of its illustration.
        pub art: String => "Illustration".one_of(Choices::Art),
    }

    struct TextPage {
        updated: Day,
        pub title: String => "Title",
        pub description: String => "Description".long().hint(FOR_SEARCH),
        pub body: String => "Text".guarded(),
        /// The id of a related guide.
        pub guide: Option<String> => "Related guide".one_of(Choices::Guide),
        #[serde(default, skip_serializing)]
        pub keywords: Vec<String> => "Other words that search finds it by".each("search word"),
        /// Only for `own-pages/`.
        #[serde(default, skip_serializing)]
        pub unlisted: bool => "Leave it out of the footer",
    }
}

impl Article {
    pub(crate) fn path(slug: &str) -> String {
        format!("/research/blog/{slug}")
    }
}

impl Paper {
    pub(crate) fn url(&self) -> String {
        format!("https://doi.org/{}", self.doi)
    }

    pub(crate) fn first_surname(&self) -> &str {
        let first_author = self.authors.split(',').next().unwrap_or_default().trim();
        first_author.rsplit_once(' ').map_or(first_author, |(surname, _initials)| surname)
    }

    /// A Markdown link reading "(Surname Year)".
    pub(crate) fn citation(&self) -> String {
        format!("[({}\u{a0}{})](<{}>)", self.first_surname(), self.year, self.url())
    }
}
