use super::missing;
use crate::{
    content::model::{Brand, Challenge, Cuisine, DiaryLists, Food, FoodGuide, FoodLevel, LabelTerm, MenuDay, Recipe},
    http::{ApiResult, ErrorBody, PathParam},
    live::Now,
};
use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;

/// What is in the page's HTML. The full list is fetched only when it is used.
#[derive(Serialize, ToSchema)]
pub(crate) struct FoodPage {
    guide: FoodGuide,
    /// The foods that the groups and cuisines name.
    featured: Vec<Food>,
    cuisines: Vec<Cuisine>,
    recipes: Vec<Recipe>,
    categories: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct FoodList {
    foods: Vec<Food>,
    label_terms: Vec<LabelTerm>,
    brands: Vec<Brand>,
    makers: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct RecipeView {
    recipe: Recipe,
    /// Its ingredients that are not low.
    foods: Vec<Food>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct MenuView {
    days: Vec<MenuDay>,
    recipes: Vec<Recipe>,
    foods: Vec<Food>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct DiaryContent {
    #[serde(flatten)]
    lists: DiaryLists,
    challenges: Vec<Challenge>,
}

#[utoipa::path(get, path = "/api/ui/diary", tag = "internal", responses((status = 200, body = DiaryContent)))]
pub(crate) async fn diary(now: Now) -> Json<DiaryContent> {
    Json(DiaryContent { lists: now.content.diary.clone(), challenges: now.content.foods.guide.challenge.clone() })
}

#[utoipa::path(get, path = "/api/ui/food-page", tag = "internal", responses((status = 200, body = FoodPage)))]
pub(crate) async fn food_page(now: Now) -> Json<FoodPage> {
    let foods = &now.content.foods;
    let in_groups = foods.guide.group.iter().flat_map(|group| &group.foods).map(|entry| &entry.food);
    let categories: std::collections::BTreeSet<_> = foods.items.iter().map(|food| food.category.clone()).collect();
    Json(FoodPage {
        guide: foods.guide.clone(),
        featured: foods.among(in_groups.chain(foods.cuisines.iter().flat_map(|cuisine| &cuisine.order))),
        cuisines: foods.cuisines.clone(),
        recipes: foods.recipes.clone(),
        categories: categories.into_iter().collect(),
    })
}

#[utoipa::path(get, path = "/api/ui/foods", tag = "internal", responses((status = 200, body = FoodList)))]
pub(crate) async fn food_list(now: Now) -> Json<FoodList> {
    let foods = &now.content.foods;
    Json(FoodList {
        foods: foods.items.clone(),
        label_terms: foods.label_terms.clone(),
        brands: foods.brands.brand.clone(),
        makers: foods.brands.makers.clone(),
    })
}

#[utoipa::path(get, path = "/api/ui/recipes/{id}", tag = "internal", params(("id" = String, Path)),
    responses((status = 200, body = RecipeView), (status = "default", body = ErrorBody)))]
pub(crate) async fn recipe(now: Now, PathParam(id): PathParam<String>) -> ApiResult<Json<RecipeView>> {
    let recipe = now.content.foods.recipes.iter().find(|recipe| recipe.id == id).ok_or_else(missing)?;
    let mut foods = now.content.foods.among(recipe.ingredients.iter().map(|line| &line.food));
    foods.retain(|food| food.level != FoodLevel::Low);
    Ok(Json(RecipeView { recipe: recipe.clone(), foods }))
}

#[utoipa::path(get, path = "/api/ui/menu", tag = "internal", responses((status = 200, body = MenuView)))]
pub(crate) async fn menu(now: Now) -> Json<MenuView> {
    let foods = &now.content.foods;
    let is_served = |recipe: &&Recipe| foods.menu.iter().any(|day| day.meals().contains(&&recipe.id));
    let recipes: Vec<_> = foods.recipes.iter().filter(is_served).cloned().collect();
    let bought = recipes.iter().flat_map(|recipe| &recipe.ingredients).map(|line| &line.food);
    let bought = foods.among(bought.chain(foods.menu.iter().map(|day| &day.snack)));
    Json(MenuView { days: foods.menu.clone(), recipes, foods: bought })
}
