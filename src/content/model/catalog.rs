//! `evidence.toml`, `tests.toml` and `supplements.toml`.

use super::{GRADE, Price};
use crate::content::schema::Choices;
use gutguide_labs::TestType;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
pub(crate) enum Grade {
    A,
    B,
    C,
    D,
}

records! {
    struct Evidence {
        pub grade: Vec<GradeMeaning>,
    }

    struct GradeMeaning {
        pub id: Grade,
        pub label: String,
        supplements: String,
        tests: String,
    }

    struct Tests {
        pub test: Vec<LabTest>,
    }

    struct Supplements {
        pub general_cautions: Vec<String>,
        pub factor: Vec<Factor>,
        pub group: Vec<SupplementGroup>,
        pub supplement: Vec<Supplement>,
    }

    struct Factor {
        pub id: String,
        pub label: String,
        group: String,
        general: Option<String>,
        #[serde(default)]
        rules_out_all: bool,
    }
}

editable! {
    struct LabTest {
        pub id: TestType,
        pub name: String => "Name",
        pub price: Price => "Price".hint("In US dollars, such as 399 or 399.95. It changes on every page that gives it."),
        category: String => "Category",
        condition: String => "Sold for".hint("The complaint on its label."),
        pub description: String => "Description".long(),
        features: Vec<String> => "What the kit includes".each("feature").hint("Match these to the lab that you link to."),
        sample: String => "Sample".hint("What the visitor has to give."),
        grade: Grade => "Evidence grade".hint(GRADE),
        grade_reason_md: String => "Why it has that grade",
        standard_care_md: String => "What a doctor would do",
    }

    struct SupplementGroup {
        pub id: String,
        pub title: String => "Heading",
        pub intro: String => "Introduction",
        pub supplements: Vec<String> => "Supplements".one_of(Choices::Supplement).each("supplement"),
        pub primary: Vec<String> => "Marked as Primary".one_of(Choices::Supplement).each("primary supplement"),
    }

    struct Supplement {
        pub id: String,
        pub name: String => "Name".literal(),
        pub description: String => "What it is".long().hint("Safety statements belong under Warnings."),
        pub dose: String => "Dose".literal().hint("Never more than the limit. It changes on every page that gives it."),
        limit: String => "Limit".long().guarded().hint("The most to take, and for how long. It is always shown with the dose."),
        #[serde(default)]
        warnings: Vec<String> => "Warnings".long().each("warning").guarded()
            .hint("What anyone who takes it must know. They are always shown with the dose."),
        avoid: Vec<String> => "Who should avoid it, or ask a doctor first".each("group of people").guarded(),
        interactions: Vec<String> => "Medicines it can clash with".each("medicine").guarded(),
        pub cautions: Vec<Caution> => "What the safety check says".each("caution").guarded()
            .hint("A visitor who ticks the box sees the text. Keep these in step with the two lists above."),
        /// Apart from `cautions`, so that an override of their wording leaves it in force.
        #[serde(default)]
        pub ruled_out_by: Vec<String> => "Ticks that rule it out".one_of(Choices::Factor).each("tick").guarded()
            .hint("A visitor who ticks one of these sees \"Not for you\" in place of the buy button."),
        advised_against: bool => "We advise against it".guarded().hint("It has no buy button. Say why in the first warning."),
        benefits: Vec<String> => "What it is used for".each("use").required()
            .hint("Never claim that it treats or cures a disease."),
        grade: Grade => "Evidence grade".hint(GRADE),
        grade_reason_md: String => "Why it has that grade",
        #[serde(skip_serializing)]
        pub amazon_search: String => "Words to search Amazon for".literal()
            .hint("The buy button uses them until you give it a link of its own under Site."),
        #[serde(skip_serializing)]
        pub example_price: Option<f64> => "Example price".money().hint("Shown, marked as an example, if there is a rating too."),
        #[serde(skip_serializing)]
        pub example_rating: Option<f64> => "Example rating".number(1, 5, 1),
    }

    struct Caution {
        pub factor: String => "Box".one_of(Choices::Factor),
        text: String => "Text".long(),
    }
}

impl LabTest {
    pub(crate) fn path(id: impl std::fmt::Display) -> String {
        format!("/testing-options#{id}")
    }
}

impl Supplement {
    /// What stands for it among the addresses that are hidden.
    pub(crate) fn path(id: &str) -> String {
        format!("/supplements#{id}")
    }
}
