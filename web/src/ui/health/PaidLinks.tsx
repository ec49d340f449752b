import clsx from "clsx";
import type { ReactNode } from "react";
import { useSite } from "@/api/reads";
import { buttonClass } from "../Button";
import { OutsideLink } from "../OutsideLink";

/** Amazon requires these exact words of its associates. */
export const AMAZON_SENTENCE = "As an Amazon Associate I earn from qualifying purchases.";

/** Goes before every group of paid links. */
export function PaidNotice({ className }: { className?: string }) {
  const site = useSite();
  return (
    <p className={clsx("max-w-measure text-sm text-muted print:hidden", className)}>
      <strong className="font-semibold text-ink">Affiliate disclosure:</strong> we may earn a commission if you buy
      through these links, at no extra cost to you.{site.amazon_associate && ` ${AMAZON_SENTENCE}`}
    </p>
  );
}

interface Props {
  href: string;
  /** Tells screen readers which product, when the words alone do not. */
  product?: string;
  children: ReactNode;
}

export function PaidButton({ href, product, children }: Props) {
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2.5 gap-y-1 print:hidden">
      <OutsideLink paid href={href} className={buttonClass({ variant: "secondary", size: "small" })}>
        {children}
        {product && <span className="sr-only">: {product}</span>}
      </OutsideLink>
      <span className="text-xs text-muted">Paid link</span>
    </span>
  );
}
