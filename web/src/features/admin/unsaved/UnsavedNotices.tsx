import { formatMoment } from "@/lib/dates";
import { Button, ButtonLink } from "@/ui/Button";
import { Notice } from "@/ui/Notice";
import type { Unsaved } from "./useUnsaved";

const SURE = "Discard this unsaved text for good?";

interface Props<Fields, Base> {
  unsaved: Unsaved<Fields, Base>;
  titleOf: (fields: Fields) => string;
}

export function UnsavedNotices<Fields, Base>({ unsaved, titleOf }: Props<Fields, Base>) {
  const { recovered, others, isAtRisk } = unsaved;
  return (
    <>
      {isAtRisk && (
        <Notice tone="error" title="This browser cannot keep a copy of your text">
          Its storage is full. Save before you leave this page.
        </Notice>
      )}
      {recovered && (
        <Notice title={`Your unsaved text from ${formatMoment(recovered.typedAt)} is back`}>
          <Button variant="secondary" size="small" onClick={() => confirm(SURE) && unsaved.discard()}>
            Discard it
          </Button>
        </Notice>
      )}
      {others.map((other) => (
        <Notice
          key={other.key}
          title={`There is other unsaved text from ${formatMoment(other.typedAt)}: ${titleOf(other.fields) || "no title"}`}
        >
          {unsaved.isStale(other) && <p>A newer version has been saved since it was typed.</p>}
          <div className="flex flex-wrap gap-2">
            <Button variant="secondary" size="small" onClick={() => unsaved.switchTo(other)}>
              Switch to it
            </Button>
            <Button variant="quiet" size="small" onClick={() => confirm(SURE) && unsaved.discardOther(other)}>
              Discard it
            </Button>
          </div>
        </Notice>
      ))}
    </>
  );
}

/** Leaves the editor, and forgets what was not saved. */
export function Cancel({ to, unsaved }: { to: string; unsaved: { isDirty: boolean; discard: () => void } }) {
  return (
    <ButtonLink
      to={to}
      variant="quiet"
      onClick={(event) => (!unsaved.isDirty || confirm(SURE) ? unsaved.discard() : event.preventDefault())}
    >
      Cancel
    </ButtonLink>
  );
}
