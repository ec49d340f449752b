//! `home.toml`.

use super::FOR_SEARCH;
use crate::content::schema::Choices;

editable! {
    struct HomeWording {
        hero: HomeHero => "Top of the page",
        upload: HomeSection => "Lab results",
        about: HomeSection => "About",
        explainer: HomeExplainer => "Gut health and the quiz",
        conditions: HomeSection => "Common gut issues".hint("Its cards come from the guides."),
        stories: HomeStories => "Testimonials".hint("The testimonials themselves are under Site."),
        story: HomeStory => "Your story".hint("Its text is under Site."),
        research: HomeSection => "Research",
        science: HomeSection => "Science",
        closing: HomeSection => "End of the page",
        description: String => "Description".long().hint(FOR_SEARCH),
    }

    struct HomeHero {
        title: String => "Headline",
        body: String => "Text",
        action: String => "Quiz button",
        second_action: String => "Second button",
        upload_action: String => "Upload link",
    }

    struct HomeSection {
        title: String => "Heading",
        body: String => "Text",
        action: String => "Button",
        items: Option<Vec<HomeItem>> => "Small cards".each("card").fixed(),
    }

    struct HomeItem {
        id: String => "".key(),
        title: String => "Heading",
        icon: String => "Icon".one_of(Choices::Icon),
        body: String => "Text",
    }

    struct HomeExplainer {
        title: String => "Heading",
        body: String => "Text",
        quiz_title: String => "Heading of the quiz card",
        quiz_body: String => "Text of the quiz card".long(),
        action: String => "Button",
        disclaimer: String => "Disclaimer".long().guarded(),
    }

    struct HomeStories {
        title: String => "Heading",
        note: String => "Note".long(),
    }

    struct HomeStory {
        title: String => "Heading",
    }
}
