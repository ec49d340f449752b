//! The files in `foods/`.

use crate::content::schema::Choices;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

macro_rules! words {
    ($(enum $name:ident $variants:tt)*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, ToSchema)]
        #[serde(rename_all = "lowercase")]
        pub(crate) enum $name $variants
    )*};
}

// Levels are in order of concern: what is not known may be worse than moderate.
words! {
    enum FoodLevel { Low, Moderate, Unknown, High }
    enum Fodmap { Fructans, Gos, Lactose, Fructose, Sorbitol, Mannitol, Polyols }
    enum Basis { Published, Composition, Ingredients, None }
    enum FoodOrigin { Plant, Animal, Mixed, Other }
    enum Presence { Yes, No, Maybe }
    enum Histamine { High, Low }
    enum GroupColor { Leaf, Sage, Sand, Clay, Mist }
}

records! {
    struct FoodFile {
        pub food: Vec<Food>,
    }

    struct Food {
        pub id: String,
        pub name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub uk_name: Option<String>,
        #[serde(default)]
        #[schema(required)]
        pub aliases: Vec<String>,
        pub category: String,
        #[serde(skip_serializing)]
        pub origin: Option<FoodOrigin>,
        /// A dish is rated from its ingredients. A level of its own can only raise that.
        #[serde(default = "low")]
        #[schema(required)]
        pub level: FoodLevel,
        #[serde(default)]
        #[schema(required)]
        pub groups: Vec<Fodmap>,
        #[serde(default = "no_basis")]
        #[schema(required)]
        pub basis: Basis,
        #[serde(skip_serializing)]
        pub ciqual: Option<u32>,
        #[serde(default)]
        #[schema(required)]
        pub portion: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        serving: Option<Amount>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub limit: Option<Amount>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub swap: Option<String>,
        pub gluten: Option<Presence>,
        pub dairy: Option<Presence>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub histamine: Option<Histamine>,
        #[serde(skip_serializing_if = "Option::is_none")]
        cuisine: Option<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub ingredients: Vec<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub leave_out: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ask: Option<String>,
        /// A dish's level once `leave_out` is left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub as_asked: Option<FoodLevel>,
        /// One of a dish's ingredients has no rating, so it may hold more groups than it names.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub partly_unknown: bool,
    }

    struct Amount {
        measure: String,
        pub grams: f64,
        /// The USDA food whose weight this is, and by what it was multiplied.
        #[serde(skip_serializing)]
        #[expect(dead_code, reason = "it records the source")]
        usda: Option<String>,
        #[serde(skip_serializing)]
        #[expect(dead_code, reason = "it records the source")]
        times: Option<f64>,
    }

    struct Brands {
        pub makers: Vec<String>,
        pub brand: Vec<Brand>,
    }

    struct Brand {
        pub id: String,
        pub name: String,
        #[serde(default)]
        #[schema(required)]
        pub aliases: Vec<String>,
        pub food: String,
        note: Option<String>,
    }

    struct Cuisines {
        pub cuisine: Vec<Cuisine>,
    }

    struct Cuisine {
        pub id: String,
        name: String,
        tips: Vec<String>,
        pub order: Vec<String>,
    }

    struct Menu {
        pub day: Vec<MenuDay>,
    }

    struct LabelTerms {
        pub ingredient: Vec<LabelTerm>,
    }

    struct LabelTerm {
        id: String,
        name: String,
        aliases: Vec<String>,
        level: FoodLevel,
        groups: Vec<Fodmap>,
        gluten: Presence,
        note: String,
    }

    struct FoodGuide {
        pub group: Vec<FoodGroup>,
        phase: Vec<FodmapPhase>,
        pub challenge: Vec<Challenge>,
    }

    struct FoodGroup {
        id: String,
        name: String,
        description: String,
        color: GroupColor,
        pub guide: String,
        pub foods: Vec<GroupFood>,
    }

    struct GroupFood {
        pub food: String,
        serving: String,
        prep: String,
        benefits: String,
    }

    struct FodmapPhase {
        id: String,
        title: String,
        timing: String,
        summary: String,
        steps: Vec<String>,
    }

    struct Challenge {
        pub id: String,
        name: String,
        group: Fodmap,
        pub food: String,
        suggestion: String,
        #[schema(value_type = Vec<String>)]
        portions: [String; 3],
        #[serde(default)]
        #[schema(required)]
        pub other_foods: Vec<ChallengeFood>,
        #[serde(default)]
        #[schema(required)]
        alternate_days: bool,
    }

    struct ChallengeFood {
        pub food: String,
        suggestion: String,
        #[schema(value_type = Vec<String>)]
        portions: [String; 3],
    }

    struct Recipes {
        pub recipe: Vec<Recipe>,
    }
}

editable! {
    struct MenuDay {
        pub id: String,
        pub breakfast: String => "Breakfast".one_of(Choices::Recipe),
        pub lunch: String => "Lunch".one_of(Choices::Recipe),
        pub dinner: String => "Dinner".one_of(Choices::Recipe),
        pub snack: String => "Snack".one_of(Choices::Food),
    }

    struct Recipe {
        pub id: String,
        pub title: String => "Title",
        pub description: String => "Description".long(),
        condition: String => "Label".hint("The complaint that it suits, such as IBS."),
        pub guide: String => "Listed under".one_of(Choices::Guide),
        difficulty: String => "Difficulty".hint("Such as Easy or Medium."),
        pub servings: u32 => "Servings".number(1, 100, 0),
        prep_minutes: u32 => "Minutes to prepare",
        cook_minutes: u32 => "Minutes to cook",
        pub ingredients: Vec<RecipeIngredient> => "Ingredients".each("ingredient").required()
            .hint("Water may be left out. The food decides the recipe's FODMAP cautions."),
        pub low_fodmap: bool => "It is low FODMAP".hint("This is checked against the foods and their weights."),
        instructions: Vec<String> => "Instructions".long().each("step").required(),
        benefits: Vec<String> => "Benefits".each("benefit").required(),
        nutrition: String => "Nutrition".long().hint("Describe one serving. Give no figure that was not measured."),
    }

    struct RecipeIngredient {
        pub text: String => "Line to show",
        pub food: String => "Food".one_of(Choices::Food),
        pub grams: Option<f64> => "Grams in the whole recipe",
        count: Option<f64> => "How many to buy, if sold by the piece",
    }
}

fn low() -> FoodLevel {
    FoodLevel::Low
}

fn no_basis() -> Basis {
    Basis::None
}

impl Food {
    pub(crate) fn is_dish(&self) -> bool {
        !self.ingredients.is_empty()
    }
}

impl MenuDay {
    pub(crate) fn meals(&self) -> [&String; 3] {
        [&self.breakfast, &self.lunch, &self.dinner]
    }
}

impl Recipe {
    pub(crate) fn path(id: &str) -> String {
        format!("/recipes/{id}")
    }
}
