import { memo, type ReactNode } from "react";
import { Link } from "react-router";
import type { Schema } from "@/api/client";
import { capitalize } from "@/lib/words";
import { Badge } from "@/ui/Badge";
import { fodmapNames, LevelBadge, levels, PresenceBadge, StandingBadge } from "../badges";
import { type Food, isFullyRated } from "../filters";
import type { Standing } from "../ownGroups";
import { amountInWords, basisMarks } from "../wording";
import type { Entry, Lead } from "./answer";

type ById = Map<string, Food>;

function Card({ title, badges, children }: { title: ReactNode; badges: ReactNode; children: ReactNode }) {
  return (
    <li className="card flex min-w-0 flex-col gap-2 p-4 text-sm [contain-intrinsic-height:auto_12rem] [content-visibility:auto] sm:p-5">
      <h2 className="text-lg leading-tight text-wrap wrap-anywhere">{title}</h2>
      <p className="flex flex-wrap gap-1.5">{badges}</p>
      {children}
    </li>
  );
}

function CheckLabel() {
  return (
    <Link to="#label-checker" className="link">
      Check its label
    </Link>
  );
}

const shortLevel = (level: Schema<"FoodLevel">) => (level === "unknown" ? "not known" : level);

interface Props {
  entry: Entry;
  byId: ById;
  standing: (groups: Food["groups"]) => Standing | undefined;
}

export const EntryCard = memo(function EntryCard({ entry: { food, brand }, byId, standing }: Props) {
  const own = standing(food.groups);
  return brand ? <BrandCard brand={brand} food={food} own={own} /> : <FoodCard food={food} byId={byId} own={own} />;
});

function FoodCard({ food, byId, own }: { food: Food; byId: ById; own?: Standing }) {
  const swap = byId.get(food.swap ?? "");
  return (
    <Card
      title={
        <>
          {capitalize(food.name)}
          {food.uk_name && <span className="font-sans text-sm font-normal text-muted">{` (UK: ${food.uk_name})`}</span>}
        </>
      }
      badges={
        <>
          <LevelBadge level={food.level} />
          <StandingBadge standing={own} isUnsure={!isFullyRated(food)} />
          <PresenceBadge what="gluten" presence={food.gluten} />
          <PresenceBadge what="dairy" presence={food.dairy} />
          {food.histamine && <Badge>{food.histamine === "high" ? "High histamine" : "Low histamine when fresh"}</Badge>}
        </>
      }
    >
      {food.portion && <p>{food.portion}</p>}
      {food.limit && food.level !== "low" && (
        <p className="font-semibold">{`Our estimate: keep to ${amountInWords(food.limit)}.`}</p>
      )}
      {food.serving && <p>{`A usual serving: ${amountInWords(food.serving)}.`}</p>}
      {food.ingredients && <Dish dish={food} byId={byId} />}
      {food.groups.length > 0 && <p>{`FODMAP groups: ${fodmapNames(food.groups)}`}</p>}
      {swap && (
        <p className="font-semibold">
          {swap.level === "low" ? `Low-FODMAP swap: ${swap.name}` : `A moderate swap: ${swap.name}`}
        </p>
      )}
      <p className="mt-auto text-xs text-muted">{`Basis: ${basisMarks[food.basis].mark}`}</p>
    </Card>
  );
}

function Dish({ dish: { ingredients = [], leave_out = [], ask, as_asked }, byId }: { dish: Food; byId: ById }) {
  const name = (id: string) => byId.get(id)?.name.toLowerCase();
  const rated = (id: string) => {
    const level = byId.get(id)?.level ?? "unknown";
    return level === "low" ? name(id) : `${name(id)} (${shortLevel(level)})`;
  };
  return (
    <>
      <p className="font-semibold">{ask}</p>
      {as_asked && as_asked !== "unknown" && (
        <p>{`With no ${leave_out.map(name).join(" or ")}, it rates ${as_asked}.`}</p>
      )}
      <p className="text-muted">{`Usually made with ${ingredients.map(rated).join(", ")}.`}</p>
    </>
  );
}

/** A name can warn, and never clears. */
function BrandCard({ brand, food, own }: Required<Entry> & { own?: Standing }) {
  const isWarning = food.level === "high" || food.level === "moderate";
  // A figure from a food table is not this product's.
  const general =
    food.level === "low"
      ? "The plain kind is low, but a product may add to it."
      : food.basis === "published" && `Of that kind: ${food.portion}`;
  const { tone, icon, label } = levels[isWarning ? food.level : "unknown"];
  return (
    <Card
      title={capitalize(brand.name)}
      badges={
        <>
          <Badge tone={tone} icon={icon}>
            {isWarning ? `Its kind is ${label}` : "Depends on the label"}
          </Badge>
          <StandingBadge standing={own} isUnsure />
          <PresenceBadge what="gluten" presence={food.gluten === "yes" ? "maybe" : null} />
        </>
      }
    >
      <p>
        <strong>{`Kind of food: ${food.name}.`}</strong> {brand.note ?? general}
      </p>
      {food.groups.length > 0 && <p>{`FODMAP groups: ${fodmapNames(food.groups)}`}</p>}
      <p>
        Recipes vary by flavor and country, and they change. <CheckLabel />
      </p>
    </Card>
  );
}

export function LeadCard({ lead, query }: { lead: Lead; query: string }) {
  const unrated = <Badge icon={levels.unknown.icon}>Not rated</Badge>;
  if (lead.kind === "parts") {
    const { parts, unknown, level } = lead;
    const rating = ({ food, brand }: Entry) =>
      brand && food.level === "low" ? "depends on the label" : shortLevel(food.level);
    return (
      <Card title={capitalize(query)} badges={level ? <LevelBadge level={level} /> : unrated}>
        <p>{`Part by part: ${parts.map((part) => `${(part.brand ?? part.food).name.toLowerCase()} (${rating(part)})`).join(", ")}.`}</p>
        {unknown.length > 0 && (
          <p className="wrap-anywhere">{`We do not know "${unknown.join(" ")}", and it could change the answer.`}</p>
        )}
        <p>
          {level === "low" || level === "moderate"
            ? "That holds only with nothing added. "
            : "We have no entry for it as a whole. "}
          Sauces, coatings and seasoning often bring in onion, garlic or wheat.
        </p>
      </Card>
    );
  }
  const text = {
    "another-kind": "We have no entry for that version, and the ordinary one's rating may not fit it.",
    depends: "It depends on which you mean. See whether yours is among these.",
    maker: "A maker's name says nothing about FODMAPs. Type what the food is.",
  };
  return (
    <Card title={capitalize(query)} badges={unrated}>
      <p>
        {text[lead.kind]} {lead.kind !== "depends" && <CheckLabel />}
      </p>
    </Card>
  );
}
