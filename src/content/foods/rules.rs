use super::ById;
use crate::content::{Fault, model::*, validate::known};
use anyhow::ensure;
use std::collections::HashMap;

fn needs_care(food: &Food) -> bool {
    matches!(food.level, FoodLevel::Moderate | FoodLevel::High)
}

pub(super) fn plain_food(food: &Food) -> anyhow::Result<()> {
    ensure!(
        (food.basis == Basis::None) == (food.level == FoodLevel::Unknown) && food.basis != Basis::Ingredients,
        "a level needs a basis, and a basis a level"
    );
    if food.basis == Basis::Composition {
        ensure!(food.ciqual.is_some(), "a level from composition needs its Ciqual code");
        // The table has no fructans or GOS, so garlic looks harmless in it.
        ensure!(
            food.level != FoodLevel::Low || food.origin == Some(FoodOrigin::Animal),
            "composition can clear only animal foods"
        );
    }
    ensure!(
        needs_care(food) != food.groups.is_empty(),
        "moderate and high foods, and only those, name their FODMAP groups"
    );
    ensure!(food.as_asked.is_none(), "only a dish has a level as asked");
    ensure!(!food.portion.trim().is_empty(), "it needs a note on portion");
    Ok(())
}

/// A food's swap is low. A dish's is lower than the dish, and at most moderate.
pub(super) fn swap(food: &Food, levels: &HashMap<String, FoodLevel>) -> anyhow::Result<()> {
    if food.is_dish() {
        ensure!(food.level != FoodLevel::High || food.swap.is_some(), "it needs a swap");
        let is_lower =
            |id: &String| levels.get(id).is_some_and(|level| *level < food.level && *level <= FoodLevel::Moderate);
        return known("lower dish or food", &food.swap, is_lower);
    }
    ensure!(!needs_care(food) || food.swap.is_some(), "it needs a swap");
    known("low-FODMAP food", &food.swap, |id| levels.get(id) == Some(&FoodLevel::Low))
}

/// A low recipe may use a moderate food within its limit, but not two of one group, because they add up.
pub(super) fn recipe(recipe: &Recipe, foods: &ById) -> anyhow::Result<()> {
    ensure!(recipe.servings > 0, "it needs at least one serving");
    let used = || recipe.ingredients.iter().map(|ingredient| &ingredient.food);
    known("food", used(), |id| foods.contains_key(id.as_str()))?;
    if !recipe.low_fodmap {
        return Ok(());
    }
    let mut holders = HashMap::new();
    for (index, food) in used().map(|id| foods[id.as_str()]).enumerate() {
        let (name, at) = (&food.name, |part: &str| format!("ingredients.{index}.{part}"));
        let not_low = format!("{name} is not a low-FODMAP food, so the recipe cannot be marked as low.");
        Fault::unless(food.level <= FoodLevel::Moderate, at("food"), not_low)?;
        if food.level == FoodLevel::Low {
            continue;
        }
        let grams: Option<f64> =
            recipe.ingredients.iter().filter(|line| line.food == food.id).map(|line| line.grams).sum();
        let Some(limit) = food.limit.as_ref().map(|limit| limit.grams) else {
            return Fault::unless(
                false,
                at("food"),
                format!("{name} is moderate and has no known limit, so the recipe cannot be marked as low."),
            );
        };
        Fault::unless(
            grams.is_some_and(|grams| grams / f64::from(recipe.servings) <= limit),
            at("grams"),
            format!(
                "{name} is moderate, so a low recipe needs its grams, within that food's limit of {limit} g a serving."
            ),
        )?;
        for group in &food.groups {
            let first = *holders.entry(*group as u8).or_insert(name);
            Fault::unless(
                first == name,
                at("food"),
                format!("{first} and {name} are both moderate in one FODMAP group, and they add up."),
            )?;
        }
    }
    Ok(())
}

pub(super) fn menu_day(day: &MenuDay, recipes: &[Recipe], foods: &ById) -> anyhow::Result<()> {
    for (meal, id) in ["breakfast", "lunch", "dinner"].into_iter().zip(day.meals()) {
        let is_low = recipes.iter().any(|recipe| recipe.id == *id && recipe.low_fodmap);
        Fault::unless(is_low, meal, format!("The menu takes only a low-FODMAP recipe, and {id} is not one."))?;
    }
    let is_low = foods.get(day.snack.as_str()).is_some_and(|food| food.level == FoodLevel::Low);
    Fault::unless(is_low, "snack", format!("The menu takes only a low-FODMAP food, and {} is not one.", day.snack))
}
