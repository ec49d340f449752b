import { Link } from "react-router";
import { useSite } from "@/api/reads";
import { AMAZON_SENTENCE } from "@/ui/health/PaidLinks";
import { OutsideLink } from "@/ui/OutsideLink";
import { Brand } from "./Brand";

type Links = [label: string, to: string][];

const issues: Links = [
  ["Our SIBO guide", "/sibo"],
  ["IBS", "/ibs"],
  ["Food Sensitivities", "/food-sensitivities"],
  ["Parasites", "/parasites"],
  ["Leaky Gut", "/leaky-gut"],
  ["Candida", "/candida"],
];
const resources: Links = [
  ["Gut Health Assessment", "/quiz"],
  ["Test Analysis", "/test-analysis"],
  ["Lab Markers", "/lab-markers"],
  ["Food Database", "/food-database"],
  ["All Conditions", "/all-conditions"],
  ["Research", "/research"],
  ["Gut Condition Test", "/gut-condition-test"],
  ["Newsletter", "/#newsletter"],
];
const company: Links = [
  ["About", "/#about"],
  ["Our Team", "/our-team"],
  ["How We Grade Evidence", "/evidence"],
  ["Medical Disclaimer", "/disclaimer"],
];
const legal: Links = [
  ["Privacy Policy", "/privacy-policy"],
  ["Terms of Service", "/terms-of-service"],
  ["Cookie Policy", "/cookie-policy"],
  ["Sitemap", "/all-conditions"],
];

const LINK = "inline-flex min-h-11 items-center gap-1 hover:underline md:min-h-9";

function Items({ links }: { links: Links }) {
  return links.map(([label, to]) => (
    <li key={to}>
      <Link to={to} className={LINK}>
        {label}
      </Link>
    </li>
  ));
}

function Column({ title, children }: { title: string; children: React.ReactNode }) {
  return (
    <div>
      <h2 className="eyebrow mb-2 text-moss">{title}</h2>
      <ul>{children}</ul>
    </div>
  );
}

export function Footer() {
  const site = useSite();
  return (
    <footer className="mt-20 bg-ink text-sm text-ground **:focus-visible:outline-ground print:hidden">
      <div className="mx-auto max-w-6xl px-4 py-14 sm:px-6">
        <nav aria-label="Footer" className="grid grid-cols-2 gap-8 md:grid-cols-[1.6fr_1fr_1fr_1fr]">
          <div className="max-md:col-span-2">
            <Brand />
            <p className="mt-2 max-w-64 text-sage">
              Plain answers about digestive health, with the evidence beside them.
            </p>
          </div>
          <Column title="Gut Issues">
            <li>
              <OutsideLink href={site.sibo_guide_url} className={LINK}>
                SIBO (outside guide)
              </OutsideLink>
            </li>
            <Items links={issues} />
          </Column>
          <Column title="Resources">
            <Items links={resources} />
          </Column>
          <Column title="Company">
            <Items links={company} />
            <Items links={site.pages.map(({ title, path }) => [title, path])} />
          </Column>
        </nav>
        <div className="mt-10 grid gap-5 border-t border-white/15 pt-8 text-sage md:grid-cols-2 md:gap-10">
          <p>
            <strong className="text-ground">Medical disclaimer.</strong> This site is for education only and is not
            medical advice. Talk to a qualified healthcare professional about your symptoms and before any test, diet or
            supplement. {`In an emergency, call ${site.emergency}.`}
          </p>
          <p>
            <strong className="text-ground">Affiliate disclosure.</strong> We may earn a commission when you buy a test
            or supplement through our links, at no extra cost to you.
            {site.amazon_associate && ` ${AMAZON_SENTENCE}`}
          </p>
        </div>
        <div className="mt-6 flex flex-wrap items-center justify-between gap-x-8 text-sage">
          <p>
            © {site.year} {site.name}
          </p>
          <ul className="flex flex-wrap gap-x-6">
            <Items links={legal} />
          </ul>
        </div>
      </div>
    </footer>
  );
}
