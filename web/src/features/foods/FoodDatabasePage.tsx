import { useEffect, useState } from "react";
import { useLocation } from "react-router";
import { useRead } from "@/api/reads";
import { entryOf, useKept } from "@/lib/useKept";
import { ButtonLink } from "@/ui/Button";
import { Failure } from "@/ui/Failure";
import { Head } from "@/ui/Head";
import { Invitation } from "@/ui/Invitation";
import { Notice } from "@/ui/Notice";
import { Container, PageHeader } from "@/ui/Page";
import { Spinner } from "@/ui/Spinner";
import { Tabs } from "@/ui/Tabs";
import { TextField } from "@/ui/TextField";
import { EatingOut } from "./EatingOut";
import { FilterFields } from "./FilterFields";
import { FodmapGuide } from "./FodmapGuide";
import { FoodGroups } from "./FoodGroups";
import { NO_FILTERS } from "./filters";
import { LabelChecker } from "./label/LabelChecker";
import { RecipeList } from "./recipes/RecipeList";
import { FoodResults } from "./search/FoodResults";
import { useFoodSearch } from "./search/useFoodSearch";

const TITLE = "Food & Recipe Database";

// Made once, so that typing in the search box does not draw them again.
const labelChecker = <LabelChecker />;
const eatingOut = <EatingOut />;
const planner = (
  <Invitation
    title="Plan your reintroductions"
    text="The program in your diary checks that the diet is safe for you, then schedules each test with measured portions and a calendar file. It ends with your own list of groups, which this page then uses."
  >
    <ButtonLink to="/diary/program">Open the low-FODMAP program</ButtonLink>
  </Invitation>
);

export default function FoodDatabasePage() {
  const description = `Can I eat this? Look up ${useRead("/api/ui/counts").foods} foods and dishes, or a brand, or check a label. What you type stays in your browser.`;
  return (
    <Container>
      <Head title={TITLE} description={description} />
      <PageHeader title={TITLE}>
        <p>{description}</p>
      </PageHeader>
      <Finder />
      <FodmapGuide />
    </Container>
  );
}

function Finder() {
  const [tab, setTab] = useKept("tab", "foods");
  const [query, setQuery] = useKept("query", "");
  const [filters, setFilters] = useKept("filters", NO_FILTERS);
  const [touched, setTouched] = useState(false);
  const [linked, setLinked] = useState({ food: "", anchor: "" });
  const isNarrowed = query.trim() !== "" || Object.values(filters).some(Boolean);
  const { results, recipes, error, refetch } = useFoodSearch(
    query,
    filters,
    touched || isNarrowed || linked.food !== "",
  );
  const matching = isNarrowed ? recipes : undefined;

  // Site search leads here with #food-ID, #recipe-ID or a tool's tab. Coming Back follows it no second time.
  const location = useLocation();
  const [followed, setFollowed] = useKept("followed", "");
  useEffect(() => {
    const [anchor, kind, id] = /(food|recipe)-(.+)|recipes|eating-out|label-checker|planner/.exec(location.hash) ?? [];
    if (!anchor || followed === entryOf(location)) return;
    setFollowed(entryOf(location));
    setLinked({ food: (kind === "food" && id) || "", anchor });
    if (kind) {
      setQuery("");
      setFilters(NO_FILTERS);
    }
    setTab(kind ? `${kind}s` : anchor);
  }, [location, followed, setFollowed, setQuery, setFilters, setTab]);
  const linkedName = results?.byId.get(linked.food)?.name;
  useEffect(() => {
    if (linkedName) setQuery(linkedName);
    document.getElementById(linked.anchor)?.scrollIntoView();
  }, [linked, linkedName, setQuery]);

  function search(text: string) {
    setQuery(text);
    if (tab !== "recipes") setTab("foods");
  }

  const foods = (
    <>
      {isNarrowed && results && (
        <FoodResults results={results} query={query} onSearch={setQuery} asked={JSON.stringify([query, filters])} />
      )}
      <div hidden={isNarrowed}>
        <FoodGroups />
      </div>
    </>
  );
  return (
    <div className="space-y-5">
      <search className="block max-w-3xl print:hidden">
        <TextField
          label="Search"
          type="search"
          spellCheck={false}
          placeholder="Search foods, recipes, or ingredients..."
          value={query}
          onChange={search}
          onFocus={() => setTouched(true)}
        />
        <FilterFields filters={filters} onChange={setFilters} />
      </search>
      {filters.condition === "celiac" && (
        <Notice tone="caution" title="Watch for cross-contact">
          This filter keeps foods with no gluten of their own. They can still pick it up in a factory or a kitchen. With
          celiac disease, look for a gluten-free label on anything packaged.
        </Notice>
      )}
      {isNarrowed && !results && !error && <Spinner label="Loading foods..." />}
      {isNarrowed && <Failure title="The food list could not be loaded" error={error} onRetry={refetch} />}
      <Tabs
        label="Food tools"
        current={tab}
        onChange={setTab}
        tabs={[
          { id: "foods", title: "Foods by Condition", panel: foods },
          {
            id: "recipes",
            title: matching ? `Recipes (${matching.length})` : "Recipes",
            panel: <RecipeList matching={matching} anchor={linked.anchor} />,
          },
          { id: "eating-out", title: "What to Order", panel: eatingOut },
          { id: "label-checker", title: "Label Checker", panel: labelChecker },
          { id: "planner", title: "Reintroduction Planner", panel: planner },
        ]}
      />
    </div>
  );
}
