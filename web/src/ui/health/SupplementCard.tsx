import clsx from "clsx";
import { Ban, TriangleAlert } from "lucide-react";
import type { Schema } from "@/api/client";
import { Badge } from "../Badge";
import { Disclosure } from "../Disclosure";
import { BuySupplement, useFactors } from "./Buy";
import { cautionsFor } from "./cautions";
import { GradeLabel, GradeReason } from "./Grade";
import { TitledList } from "./TitledList";

export interface Listed {
  supplement: Schema<"SupplementOffer">;
  /** Its role on this page, shown in place of its general uses. */
  purpose?: string;
  primary?: boolean;
  id?: string;
}

type Heading = "h3" | "h4";

/** The dose, its warnings and the buy button are one fold, so that none shows without the others. */
function SupplementCard({ supplement, purpose, primary, id, heading: Heading }: Listed & { heading: Heading }) {
  const cautions = cautionsFor(supplement, useFactors());
  const stop = cautions.some(({ stop }) => stop);
  const summary = (
    <div className="space-y-1 py-1">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Heading className="font-serif text-xl font-semibold">{supplement.name}</Heading>
        {primary && <Badge tone="solid">Primary</Badge>}
        {supplement.advised_against && (
          <Badge tone="red" icon={Ban}>
            We advise against it
          </Badge>
        )}
        {cautions.length > 0 && (
          <Badge tone={stop ? "red" : "amber"} icon={stop ? Ban : TriangleAlert}>
            {stop ? "Not for you" : "Has cautions for you"}
          </Badge>
        )}
      </div>
      <GradeLabel grade={supplement.grade} />
      <p className="font-normal">{purpose ?? supplement.benefits.join(" · ")}</p>
    </div>
  );
  return (
    <div data-supplement={supplement.id} className="break-inside-avoid text-sm">
      <Disclosure
        id={id}
        summary={summary}
        className={clsx(
          "prints-open rounded-card bg-paper px-4 sm:px-6",
          primary ? "border-2 border-leaf" : "border border-line",
        )}
      >
        <p>{supplement.description}</p>
        <p>
          <span className="font-bold">Dose: </span>
          {supplement.dose}
        </p>
        <TitledList warns title="Warnings" items={[...(supplement.warnings ?? []), supplement.limit]} />
        <TitledList title="Avoid, or ask a doctor first" items={supplement.avoid} />
        <TitledList title="Can clash with" items={supplement.interactions} />
        <div className="space-y-2 border-y border-line py-3">
          <GradeReason html={supplement.grade_reason_md} />
        </div>
        <BuySupplement supplement={supplement} />
      </Disclosure>
    </div>
  );
}

interface Props {
  items: Listed[];
  heading?: Heading;
}

const isShown = ({ supplement }: Listed) => !supplement.hidden;

export function SupplementGrid({ items, heading = "h3" }: Props) {
  return (
    <div className="grid items-start gap-3 md:grid-cols-2 print:grid-cols-2">
      {items.filter(isShown).map((item) => (
        <SupplementCard key={item.supplement.id} {...item} heading={heading} />
      ))}
    </div>
  );
}

/** Those graded D fold into one closed section after the others. */
export function SupplementList({ items, heading }: Props) {
  const unproven = items.filter(isShown).filter(({ supplement }) => supplement.grade === "D");
  return (
    <div className="space-y-3">
      <SupplementGrid items={items.filter((item) => !unproven.includes(item))} heading={heading} />
      {unproven.length > 0 && (
        <Disclosure summary={`Not shown to work (${unproven.length})`} className="prints-open border-y border-line">
          <SupplementGrid items={unproven} heading={heading} />
        </Disclosure>
      )}
    </div>
  );
}
