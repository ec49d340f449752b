import { useDeferredValue } from "react";
import { Link } from "react-router";
import { count } from "@/lib/words";
import { Button } from "@/ui/Button";
import { usePaged } from "@/ui/Pager";
import { EntryCard, LeadCard } from "./cards";
import type { FoodResults as Results } from "./useFoodSearch";

const PAGE_SIZE = 12;
/** As many as fit under the search box on a phone. These are drawn with the keystroke, and the rest just after it. */
const AT_ONCE = 2;

interface Props {
  results: Results;
  query: string;
  /** Names the query and the filters. */
  asked: string;
  onSearch: (query: string) => void;
}

export function FoodResults({ results, query, asked, onSearch }: Props) {
  const { lead, entries, suggestions, isExact, filteredOut, hidden, byId, standing } = results;
  const { shown, pager, list } = usePaged(entries, PAGE_SIZE, asked);
  const hasLead = lead && shown[0] === entries[0];
  const atOnce = hasLead ? AT_ONCE - 1 : AT_ONCE;
  const cards = [...shown.slice(0, atOnce), ...useDeferredValue(shown).slice(atOnce, shown.length)];
  const status = [
    entries.length > 0 && `${count(entries.length, "food")}.`,
    !lead && entries.length + filteredOut === 0 && "No food matches. That does not mean it is low in FODMAPs.",
    !isExact && (lead || entries.length > 0) && "There is no exact match, so check that these are what you meant.",
    hidden && `${hidden} does not pass your filters.`,
    filteredOut > 0 && `Your filters hide ${filteredOut} more.`,
  ];
  return (
    <section aria-label="Matching foods" className="space-y-4">
      <p role="status" className="text-sm font-semibold">
        {status.filter(Boolean).join(" ")}
      </p>
      {suggestions.length > 0 && (
        <p className="flex flex-wrap items-center gap-2">
          Did you mean:{" "}
          {suggestions.map((name) => (
            <Button key={name} variant="secondary" size="small" onClick={() => onSearch(name)}>
              {name}
            </Button>
          ))}
        </p>
      )}
      <ul {...list} className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {hasLead && <LeadCard lead={lead} query={query} />}
        {cards.map((entry, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: reusing each place's elements keeps typing quick on a phone
          <EntryCard key={place} entry={entry} byId={byId} standing={standing} />
        ))}
      </ul>
      {pager}
      {entries.length > 0 && (
        <Link to="#rating-sources" className="link inline-block text-sm">
          What the ratings and portions rest on
        </Link>
      )}
    </section>
  );
}
