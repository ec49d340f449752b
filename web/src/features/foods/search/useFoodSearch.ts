import { useCallback, useDeferredValue, useMemo } from "react";
import { useLateRead, useRead } from "@/api/reads";
import { namesOf } from "@/lib/foodNames";
import { createSearch } from "@/lib/search";
import { type Filters, type Food, foodFilter, isFullyRated, type Recipe, recipeFilter } from "../filters";
import { useOwnGroups } from "../ownGroups";
import { type Answer, createAnswerer, type Entry } from "./answer";

/** The foods and recipes that a query and filters leave. The full list loads once it is `wanted`. */
export function useFoodSearch(query: string, filters: Filters, wanted: boolean) {
  const { guide, recipes } = useRead("/api/ui/food-page");
  const { data, error, refetch } = useLateRead("/api/ui/foods", wanted);
  const index = useMemo(() => {
    if (!data) return undefined;
    const byId = new Map(data.foods.map((food) => [food.id, food]));
    const foodsOf = (recipe: Recipe) => recipe.ingredients.flatMap(({ food }) => byId.get(food) ?? []);
    const searchRecipes = createSearch(recipes, (recipe) => ({
      names: [recipe.title],
      text: [recipe.condition, ...foodsOf(recipe).flatMap(namesOf)].join(" "),
    }));
    const everything: Answer = { entries: data.foods.map((food) => ({ food })), suggestions: [], isExact: true };
    return { byId, foodsOf, searchRecipes, answer: createAnswerer(data), everything };
  }, [data, recipes]);

  const { standing } = useOwnGroups();
  const suitsOwn = useCallback(
    (food: Food) => isFullyRated(food) && standing(food.groups)?.kind === "tolerated",
    [standing],
  );
  const results = useMemo(() => {
    if (!index) return undefined;
    const isAsked = query.trim() !== "";
    const fits = foodFilter(filters, guide.group, suitsOwn);
    const isClearing = filters.condition !== "" || filters.level === "low" || filters.group.startsWith("without");
    const isShown = ({ food, brand }: Entry) => fits(food) && !(brand && isClearing);
    const answer = isAsked ? index.answer(query) : index.everything;
    const entries = answer.entries.filter(isShown);
    const [first] = answer.entries;
    return {
      ...answer,
      entries,
      filteredOut: isAsked ? answer.entries.length - entries.length : 0,
      /** What was asked for, when the filters hide it. */
      hidden: isAsked && answer.isExact && first && !isShown(first) ? (first.brand ?? first.food).name : undefined,
      byId: index.byId,
      standing,
    };
  }, [index, query, filters, guide, suitsOwn, standing]);

  // Recipes follow just after the keystroke.
  const settled = useDeferredValue(query);
  const matching = useMemo(() => {
    if (!index) return undefined;
    const named = settled.trim() ? index.searchRecipes(settled) : { items: recipes, approximate: false };
    return (named.approximate ? [] : named.items).filter(recipeFilter(filters, index.foodsOf, suitsOwn));
  }, [index, settled, filters, recipes, suitsOwn]);
  return { results, recipes: matching, error, refetch };
}

export type FoodResults = NonNullable<ReturnType<typeof useFoodSearch>["results"]>;
