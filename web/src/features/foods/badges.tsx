import { Check, CircleHelp, Minus, TriangleAlert } from "lucide-react";
import type { Schema } from "@/api/client";
import { Badge } from "@/ui/Badge";
import { type Standing, useOwnGroups } from "./ownGroups";

export const levels = {
  low: { label: "Low FODMAP", tone: "green", icon: Check },
  moderate: { label: "Moderate FODMAP", tone: "amber", icon: Minus },
  high: { label: "High FODMAP", tone: "red", icon: TriangleAlert },
  unknown: { label: "FODMAPs not known", tone: "neutral", icon: CircleHelp },
} as const;

export function LevelBadge({ level }: { level: Schema<"FoodLevel"> }) {
  const { label, tone, icon } = levels[level];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

export function PresenceBadge({ what, presence }: { what: string; presence?: Schema<"Presence"> | null }) {
  return presence && <Badge>{`${{ yes: "Contains", maybe: "May contain", no: "No" }[presence]} ${what}`}</Badge>;
}

const standings = { reacted: "red", untested: "neutral", tolerated: "green" } as const;

/** What the visitor's own challenges say, if they have done any. */
export function OwnBadge({ groups, isUnsure }: { groups: Schema<"Fodmap">[]; isUnsure?: boolean }) {
  return <StandingBadge standing={useOwnGroups().standing(groups)} isUnsure={isUnsure} />;
}

/** What `isUnsure` can be warned of, and never cleared. */
export function StandingBadge({ standing, isUnsure }: { standing?: Standing; isUnsure?: boolean }) {
  if (!standing || (isUnsure && standing.kind !== "reacted")) return null;
  return <Badge tone={standings[standing.kind]}>{standing.text}</Badge>;
}

export function fodmapNames(groups: Schema<"Fodmap">[]): string {
  return groups.map((group) => (group === "gos" ? "GOS" : group)).join(", ");
}
