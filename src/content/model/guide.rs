//! `guides/` and `protocols/`.

use super::{Day, FOR_SEARCH, GRADE, Grade};
use crate::content::schema::Choices;
use gutguide_labs::TestType;

const MAX_WEEKS: u16 = 520;
const DOSES: &str = "To give a dose, insert it from the list, so that its warnings come with it.";

editable! {
    struct Guide {
        pub id: String,
        updated: Day,
        pub full_title: String => "Title",
        pub title: String => "Short name".hint("On cards and buttons."),
        pub description: String => "Description".long().hint("On its card, and what search engines show."),
        intro: String => "Introduction",
        first_steps_md: Vec<String> => "What to do first".each("step").required()
            .hint("Open each step with a bold instruction. Free and standard care only."),
        see_doctor_if: Vec<String> => "See a doctor if".long().each("warning sign").required().guarded(),
        understanding_md: String => "Understanding it",
        digestive_symptoms: Vec<String> => "Digestive symptoms".each("digestive symptom"),
        systemic_symptoms: Vec<String> => "Whole-body symptoms".each("whole-body symptom"),
        standard_care_md: String => "Standard medical care",
        pub protocol: GuideProtocol => "Treatment protocol",
        pub protocol_pages: Vec<PageLink> => "Links under the protocol".each("link"),
        pub diet: Diet => "Diet strategy",
        pub supplements: Vec<SupplementUse> => "Supplements".each("supplement"),
        #[serde(default)]
        pub advised_against: Vec<String> => "Supplements we advise against for this condition"
            .one_of(Choices::Supplement).each("supplement to avoid").guarded(),
        pub tests: Vec<TestType> => "Tests you can pay for".each("test"),
        pub symptoms: Vec<String> => "Symptoms on its card".each("symptom"),
        pub highlights: Vec<Highlight> => "Highlights on its card".each("highlight"),
        pub image_alt: String => "Words for its illustration".hint("For people who cannot see it."),
    }

    struct Highlight {
        label: String => "Words",
        icon: String => "Icon".one_of(Choices::Icon),
    }

    struct SupplementUse {
        pub id: String => "Supplement".one_of(Choices::Supplement),
        purpose: String => "Its purpose here".long(),
    }

    struct PageLink {
        label: String => "Words",
        pub path: String => "Address".matches(r"^/([\w#?][\w#?=&/-]*)?$", "Enter an address on this site, such as /sibo-protocols."),
    }

    struct GuideProtocol {
        duration: String => "How long it takes",
        pub total_weeks: u32 => "Weeks on the timeline".number(1, MAX_WEEKS, 0),
        grade: Grade => "Evidence grade".hint(GRADE),
        grade_reason_md: String => "Why it has that grade",
        pub phases: Vec<Phase> => "Phases".each("phase").required(),
    }

    struct Phase {
        pub id: String => "".key(),
        title: String => "Name",
        timing: String => "When, in words",
        pub start_week: u32 => "First week".number(1, MAX_WEEKS, 0),
        pub end_week: Option<u32> => "Last week, unless it goes on".number(1, MAX_WEEKS, 0),
        summary: String => "Summary".long(),
        steps: Vec<String> => "Steps".long().each("step").hint(DOSES),
    }

    struct Diet {
        intro: String => "About the diet",
        phases: Vec<DietPhase> => "Stages".each("stage"),
        include: Vec<String> => "Foods to include".each("food to include"),
        avoid: Vec<String> => "Foods to avoid".each("food to avoid"),
        caution: String => "Cautions".long().guarded().hint("One to a line."),
    }

    struct DietPhase {
        title: String => "Name",
        timing: String => "How long",
        summary: String => "Summary".long(),
    }

    /// Each protocol page has the common fields and some of the optional parts.
    struct Protocol {
        pub id: String,
        updated: Day,
        pub title: String => "Title",
        pub description: String => "Description".long().hint(FOR_SEARCH),
        intro: String => "Introduction",
        duration: String => "How long it takes",
        pub total_weeks: u32 => "Weeks on the timeline".number(1, MAX_WEEKS, 0),
        pub cost: Option<String> => "Cost".hint("Shown as you write it."),
        cost_note: Option<String> => "Note on the cost".long(),
        grade: Grade => "Evidence grade".hint(GRADE),
        grade_reason_md: String => "Why it has that grade",
        standard_care_md: String => "Standard medical care",
        effectiveness_md: Option<String> => "How well does it work?",
        stop_if: Vec<String> => "Stop and see a doctor if".long().each("warning sign").required().guarded(),
        testing_options: Option<Vec<TestingOption>> => "Testing options".each("testing option"),
        pub plans: Option<Vec<ProtocolChoice>> => "Plans to choose from".each("plan").fixed(),
        items: Option<Vec<BudgetItem>> => "What to do".each("card"),
        pub phases: Vec<Phase> => "Week by week".each("phase").required(),
        sensitive_md: Option<String> => "If you are sensitive",
        arsenal: Option<Vec<Staple>> => "Kitchen staples".each("staple"),
        daily_schedule: Option<Vec<DayPart>> => "A sample day".each("part of the day"),
        pub supplements: Vec<SupplementUse> => "Supplements".each("supplement"),
        pub schedule: Option<Vec<DoseTime>> => "When to take them".each("time")
            .hint("If there is a schedule, only the supplements in it are shown."),
    }

    struct ProtocolChoice {
        pub id: String => "".key(),
        pub path: String => "".key(),
        summary: String => "Summary".long(),
    }

    struct TestingOption {
        id: String => "".key(),
        name: String => "Name",
        r#type: String => "Kind of test",
        cost: String => "Cost",
        description: String => "Description".long(),
        provider: String => "Who offers it",
        notes: String => "Notes".long(),
    }

    struct DoseTime {
        id: String => "".key(),
        title: String => "Heading",
        timing: String => "When",
        note: String => "Note".long(),
        pub supplements: Vec<String> => "Taken then".one_of(Choices::Supplement).each("supplement"),
    }

    struct BudgetItem {
        id: String => "".key(),
        title: String => "Heading",
        cost: String => "Cost",
        description: String => "Description".long(),
        details: Vec<String> => "Details".long().each("detail"),
        notes: String => "Notes".long(),
    }

    struct Staple {
        id: String => "".key(),
        name: String => "Name",
        cost: String => "Cost",
        usage: String => "How to use it".long(),
        benefit: String => "What it does".long(),
    }

    struct DayPart {
        id: String => "".key(),
        time: String => "Time",
        actions: Vec<String> => "Things to do".long().each("thing to do"),
    }
}

impl Protocol {
    pub(crate) fn path(id: &str) -> String {
        match id {
            "sibo" => "/sibo-protocols".into(),
            id => format!("/protocols/{}", id.replacen('-', "/", 1)),
        }
    }
}
