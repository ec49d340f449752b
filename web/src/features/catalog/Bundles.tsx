import { Link } from "react-router";
import { useRead } from "@/api/reads";
import { Disclosure } from "@/ui/Disclosure";
import { BuyBundle } from "@/ui/health/Buy";
import { forCondition } from "@/ui/health/cautions";
import { PaidNotice } from "@/ui/health/PaidLinks";
import { SupplementList } from "@/ui/health/SupplementCard";

/** In the order shown. `bundle` names the bundle on its button. */
const conditions = [
  { id: "sibo" },
  { id: "candida", bundle: "Candida" },
  { id: "leaky-gut", bundle: "Leaky Gut" },
  { id: "parasites", bundle: "Parasite" },
  { id: "ibs", bundle: "IBS" },
  { id: "food-sensitivities" },
];

export function Bundles() {
  const { bundles, supplements } = useRead("/api/ui/supplements");
  return (
    <div className="space-y-3">
      {conditions.map(({ id, bundle: name }) => {
        const bundle = bundles.find((each) => each.id === id);
        if (!bundle) return null;
        const held = forCondition(supplements, bundle).filter((supplement) =>
          bundle.supplements.includes(supplement.id),
        );
        return (
          <Disclosure
            key={id}
            summary={<h3 className="py-1 text-xl">{bundle.title}</h3>}
            className="rounded-card border border-line bg-paper px-4 sm:px-6"
          >
            <Link
              to={bundle.protocol ?? `/${id}#protocol`}
              className="link inline-block"
            >{`Read the ${bundle.title} protocol and its evidence`}</Link>
            <PaidNotice />
            <div>
              <Disclosure summary="Protocol bundle" className="border-t border-line">
                <BuyBundle href={bundle.url} supplements={held}>
                  {name ? `Shop ${name} Bundle` : "Access Fullscript Store"}
                </BuyBundle>
              </Disclosure>
              <Disclosure summary="Individual supplements" className="border-t border-line">
                <SupplementList items={held.map((supplement) => ({ supplement }))} heading="h4" />
              </Disclosure>
            </div>
          </Disclosure>
        );
      })}
    </div>
  );
}
