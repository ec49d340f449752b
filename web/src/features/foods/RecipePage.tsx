import { useRead, useSite } from "@/api/reads";
import { Bullets } from "@/ui/Bullets";
import { Head } from "@/ui/Head";
import { Notice } from "@/ui/Notice";
import { Container, PageHeader } from "@/ui/Page";
import { PrintButton } from "@/ui/PrintButton";
import { fodmapNames, levels, OwnBadge } from "./badges";
import { isFullyRated } from "./filters";
import { RecipeBadges, RecipeSteps, timesOf } from "./recipes/parts";
import { amountInWords } from "./wording";

export default function RecipePage() {
  const { recipe, foods } = useRead("/api/ui/recipes/{id}");
  const { origin, logo } = useSite();
  const data = {
    "@type": "Recipe",
    name: recipe.title,
    description: recipe.description,
    url: `${origin}/recipes/${recipe.id}`,
    image: origin + (logo || "/og.png"),
    recipeYield: `${recipe.servings} servings`,
    prepTime: `PT${recipe.prep_minutes}M`,
    cookTime: `PT${recipe.cook_minutes}M`,
    recipeIngredient: recipe.ingredients.map(({ text }) => text),
    recipeInstructions: recipe.instructions.map((text) => ({ "@type": "HowToStep", text })),
  };
  const cautions = foods.map(({ name, level, limit, groups }) =>
    recipe.low_fodmap && limit
      ? `${name}: one serving is within our estimate of ${amountInWords(limit)}. More adds ${fodmapNames(groups)}.`
      : `${name}: ${levels[level].label}${groups.length > 0 ? ` (${fodmapNames(groups)})` : ""}.`,
  );
  return (
    <Container width="narrow">
      <Head title={recipe.title} description={recipe.description} structuredData={[data]} />
      <PageHeader title={recipe.title} back={{ to: "/food-database#recipes", label: "All recipes" }}>
        <p>{recipe.description}</p>
      </PageHeader>
      <div className="card space-y-4 print:border-0">
        <p className="flex flex-wrap gap-1.5">
          <RecipeBadges recipe={recipe} />
          {!recipe.low_fodmap && (
            <OwnBadge groups={foods.flatMap(({ groups }) => groups)} isUnsure={!foods.every(isFullyRated)} />
          )}
        </p>
        <p className="text-muted">{timesOf(recipe)}</p>
        {cautions.length > 0 && (
          <Notice title={recipe.low_fodmap ? "Keep to one serving" : "What is not low in it"}>
            <Bullets items={cautions} />
          </Notice>
        )}
        <RecipeSteps recipe={recipe} heading="h2" />
        <PrintButton>Print recipe</PrintButton>
      </div>
    </Container>
  );
}
