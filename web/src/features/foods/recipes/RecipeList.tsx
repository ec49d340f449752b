import { memo } from "react";
import { Link } from "react-router";
import { useRead } from "@/api/reads";
import type { Recipe } from "../filters";
import { RecipeCard } from "./RecipeCard";

/** Every recipe, or only those `matching`. The others are hidden, so that an open one stays open. */
export const RecipeList = memo(function RecipeList({ matching, anchor }: { matching?: Recipe[]; anchor: string }) {
  const { recipes } = useRead("/api/ui/food-page");
  const shown = matching ?? recipes;
  return (
    <div className="grid items-start gap-5 md:grid-cols-2">
      <p className="col-span-full print:hidden">
        <Link to="/low-fodmap-menu" className="link">
          A two-week menu, with shopping lists
        </Link>
      </p>
      {shown.length === 0 && <p role="status">No recipe matches.</p>}
      {recipes.map((recipe) => (
        <div key={recipe.id} hidden={!shown.includes(recipe)} className="has-data-printing:col-span-full">
          <RecipeCard recipe={recipe} linked={`recipe-${recipe.id}` === anchor} />
        </div>
      ))}
    </div>
  );
});
