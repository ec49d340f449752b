import type { Schema } from "@/api/client";
import { Badge } from "../Badge";
import { Bullets } from "../Bullets";
import { Disclosure } from "../Disclosure";
import { Prose } from "../Prose";
import { GradeDisclosure } from "./Grade";
import { PaidButton } from "./PaidLinks";

interface Props {
  test: Schema<"TestOffer">;
  label?: string;
  /** Without the list of features. */
  brief?: boolean;
  /** Gives the card an anchor. */
  anchored?: boolean;
}

export function TestCard({ test, label, brief, anchored }: Props) {
  return (
    <div id={anchored ? test.id : undefined} className="card flex break-inside-avoid flex-col gap-3 sm:p-6">
      <div>
        {label ? (
          <Badge tone="green">{label}</Badge>
        ) : (
          <p className="text-sm text-muted">{`${test.category} · ${test.condition}`}</p>
        )}
      </div>
      <div className="-mt-1 flex items-baseline justify-between gap-4">
        <h3 className="text-xl">{test.name}</h3>
        <p className="text-xl font-semibold">{`$${test.price.toFixed(test.price % 1 === 0 ? 0 : 2)}`}</p>
      </div>
      <p className="text-sm">{test.description}</p>
      {!brief && <Bullets items={[...test.features, test.sample]} className="text-sm" />}
      <div className="mt-auto">
        <GradeDisclosure grade={test.grade} reason={test.grade_reason_md} />
        <Disclosure summary={<span className="text-sm">What a doctor would do</span>} className="border-b border-line">
          <Prose html={test.standard_care_md} className="text-sm" />
        </Disclosure>
      </div>
      <PaidButton href={test.order_url} product={test.name}>
        Order Test
      </PaidButton>
    </div>
  );
}
