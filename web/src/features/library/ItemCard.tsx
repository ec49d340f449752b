import { Link } from "react-router";
import { art } from "@/art";
import { OutsideLink } from "@/ui/OutsideLink";
import { byline, type Card, Tags, TypeBadge } from "./parts";

export function ItemCard({ card, type }: { card: Card; type: string }) {
  const isPaper = card.kind === "research-paper";
  const picture = card.cover?.url ?? (card.art && art(card.art));
  return (
    <article className="flex min-w-0 flex-col overflow-hidden rounded-card border border-line bg-paper">
      {picture && (
        <img
          src={picture}
          alt=""
          width={480}
          height={300}
          loading="lazy"
          className="aspect-[2/1] w-full object-cover"
        />
      )}
      <div className="flex flex-1 flex-col gap-3 p-5 text-sm">
        <div className="flex flex-wrap gap-2">
          <TypeBadge kind={card.kind} />
          <Tags tags={card.tags} type={type} />
        </div>
        <h2 className="text-xl">
          <Link to={card.path} className="hover:underline">
            {card.title}
          </Link>
        </h2>
        <p className="text-muted">{byline(card)}</p>
        <p>{card.summary}</p>
        <p className="mt-auto">
          {isPaper && card.link ? (
            <OutsideLink href={card.link}>Read Full Paper</OutsideLink>
          ) : (
            <Link to={card.path} className="link">
              {isPaper ? "Read Full Paper" : "Read Full Article"}
            </Link>
          )}
        </p>
      </div>
    </article>
  );
}
