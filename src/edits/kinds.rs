//! What the editor can change. A kind's form comes from its struct in `content::model`.

use crate::content::{
    model::*,
    schema::{Choices, Control, Shaped},
};
use std::sync::LazyLock;

pub(super) struct Kind {
    /// Stored with each edit, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub noun: &'static str,
    pub place: Place,
    pub form: Control,
    /// An item's address, by its id.
    pub path: fn(&str) -> String,
    pub can_add: bool,
    pub can_hide: bool,
    /// Its pages say when they were updated.
    pub is_dated: bool,
    /// How other content names an item: by choosing it, or by a placeholder around its id.
    pub chosen_as: Option<Choices>,
    pub placeholder: Option<(&'static str, &'static str)>,
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    /// A file, and the list in it whose entries are the items.
    List(&'static str, &'static str),
    /// A folder with a file for each item, and their extension.
    Folder(&'static str, &'static str),
    /// The one item is this file.
    File(&'static str),
}

pub(super) const SUPPLEMENT: &str = "supplement";
pub(super) const OWN_PAGE: &str = "own-page";
pub(super) const RECIPE: &str = "recipe";
pub(super) const PAPER: &str = "paper";

/// In the order they are listed.
pub(super) static KINDS: LazyLock<[Kind; 15]> = LazyLock::new(|| {
    use Place::*;
    [
        kind::<HomeWording>("home", "Home page", "home page", File("home.toml"), |_| "/".into()),
        kind::<LabTest>("test", "Tests and prices", "test", List("tests.toml", "test"), |id| LabTest::path(id))
            .hideable(),
        Kind {
            chosen_as: Some(Choices::Supplement),
            placeholder: Some(("{{dose:", "}}")),
            ..kind::<Supplement>(
                SUPPLEMENT,
                "Supplements",
                "supplement",
                List("supplements.toml", "supplement"),
                Supplement::path,
            )
            .open()
        },
        kind::<SupplementGroup>(
            "section",
            "Sections of the supplements page",
            "section",
            List("supplements.toml", "group"),
            |id| format!("/supplements#{id}"),
        ),
        kind::<Guide>("guide", "Guides", "guide", Folder("guides", "toml"), |id| format!("/{id}")).dated(),
        kind::<Protocol>("protocol", "Protocols", "protocol", Folder("protocols", "toml"), Protocol::path)
            .dated()
            .hideable(),
        Kind {
            chosen_as: Some(Choices::Recipe),
            ..kind::<Recipe>(RECIPE, "Recipes", "recipe", List("foods/recipes.toml", "recipe"), Recipe::path)
                .open()
                .literal()
        },
        kind::<MenuDay>("menu", "The two-week menu", "day", List("foods/menu.toml", "day"), |_| {
            "/low-fodmap-menu".into()
        }),
        kind::<Article>("article", "Built-in articles", "article", Folder("articles", "md"), Article::path)
            .hideable()
            .literal(),
        kind::<TextPage>(OWN_PAGE, "Your own pages", "page", Folder("own-pages", "md"), |id| format!("/pages/{id}"))
            .dated()
            .open(),
        page("page", "Help and legal pages", "page", "pages", |id| format!("/{id}")),
        page("symptom", "Symptom pages", "symptom page", "symptoms", |id| format!("/symptoms/{id}")).open(),
        page("condition", "Condition pages", "condition page", "conditions", |id| format!("/conditions/{id}")).open(),
        page("explainer", "Pages on lab findings", "page", "explainers", |id| format!("/results/{id}")),
        Kind {
            can_add: true,
            placeholder: Some(("[@", "]")),
            ..kind::<Paper>(PAPER, "Papers to cite", "paper", List("papers.toml", "paper"), |id| {
                format!("/research/{id}")
            })
            .literal()
        },
    ]
});

fn kind<T: Shaped>(
    id: &'static str,
    title: &'static str,
    noun: &'static str,
    place: Place,
    path: fn(&str) -> String,
) -> Kind {
    let form = T::control();
    Kind {
        id,
        title,
        noun,
        place,
        form,
        path,
        can_add: false,
        can_hide: false,
        is_dated: false,
        chosen_as: None,
        placeholder: None,
    }
}

fn page(
    id: &'static str,
    title: &'static str,
    noun: &'static str,
    folder: &'static str,
    path: fn(&str) -> String,
) -> Kind {
    let fields = TextPage::control().fields().iter().filter(|field| field.name != "unlisted").cloned().collect();
    Kind {
        form: Control::Group { fields },
        ..kind::<TextPage>(id, title, noun, Place::Folder(folder, "md"), path).dated()
    }
}

impl Kind {
    pub(super) fn named(id: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.id == id)
    }

    fn open(self) -> Self {
        Self { can_add: true, ..self.hideable() }
    }

    fn hideable(self) -> Self {
        Self { can_hide: true, ..self }
    }

    fn dated(self) -> Self {
        Self { is_dated: true, ..self }
    }

    fn literal(mut self) -> Self {
        self.form.make_literal();
        self
    }
}
