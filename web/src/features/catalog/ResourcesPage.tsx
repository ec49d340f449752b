import { Link } from "react-router";
import { useRead } from "@/api/reads";
import { art } from "@/art";
import { Bullets } from "@/ui/Bullets";
import { ButtonLink } from "@/ui/Button";
import { Head } from "@/ui/Head";
import { PaidNotice } from "@/ui/health/PaidLinks";
import { SafetyCheck, SupplementDisclaimer } from "@/ui/health/SafetyCheck";
import { TestCard } from "@/ui/health/TestCard";
import { MedicalDisclaimer } from "@/ui/Notice";
import { Container, PageHeader, Section } from "@/ui/Page";
import { Bundles } from "./Bundles";

const TITLE = "Tools & Resources";
const DESCRIPTION =
  "Free tools for your symptoms, lab results and meals, and an honest look at the tests and supplements people buy.";

export default function ResourcesPage() {
  const tests = useRead("/api/ui/tests");
  const counts = useRead("/api/ui/counts");
  const tools = [
    {
      title: "Health Test Analysis",
      to: "/test-analysis",
      picture: "lab-report",
      features: [
        `Reads ${counts.test_kinds} kinds of gut test`,
        "Says whether to call a doctor",
        "Deleted after 24 hours",
      ],
    },
    {
      title: "Food & Recipe Database",
      to: "/food-database",
      picture: "diet",
      features: [
        `${counts.foods} foods and dishes to look up`,
        "A label checker, and what to order",
        "Recipes for a sensitive gut",
      ],
    },
    {
      title: "Gut Health Quiz",
      to: "/quiz",
      picture: "gut-brain",
      features: [
        `${counts.questions} short questions`,
        "Shows why each pattern matched",
        "Answers stay in your browser",
      ],
    },
    {
      title: "Research Library",
      to: "/research",
      picture: "research",
      features: ["Studies in plain words", "Articles with their sources", "Filter by topic"],
    },
  ];
  return (
    <Container>
      <Head title={TITLE} description={DESCRIPTION} />
      <PageHeader title={TITLE}>
        <p>{DESCRIPTION}</p>
      </PageHeader>
      <div className="space-y-16">
        <Section id="tools" title="Tools">
          <div className="grid gap-5 sm:grid-cols-2 lg:grid-cols-4">
            {tools.map(({ title, to, picture, features }) => (
              <div
                key={to}
                className="relative overflow-hidden rounded-card border border-line bg-paper hover:border-leaf"
              >
                <img src={art(picture)} alt="" width={480} height={300} className="aspect-[2/1] w-full object-cover" />
                <div className="p-5">
                  <h3 className="mb-2 text-lg">
                    <Link to={to} className="underline decoration-moss underline-offset-4 after:absolute after:inset-0">
                      {title}
                    </Link>
                  </h3>
                  <Bullets items={features} className="text-sm" />
                </div>
              </div>
            ))}
          </div>
        </Section>
        <Section title="Before you buy anything">
          <SafetyCheck />
        </Section>
        <Section id="testing" title="Testing Options" lead={<PaidNotice />}>
          <div className="grid gap-5 md:grid-cols-2">
            {tests.map((test) => (
              <TestCard key={test.id} test={test} />
            ))}
          </div>
          <ButtonLink to="/testing-options" variant="secondary">
            View All Testing Options
          </ButtonLink>
        </Section>
        <Section id="supplements" title="Supplements" lead="Open a condition to see what is commonly used for it.">
          <Bundles />
          <ButtonLink to="/supplements" variant="secondary">
            View All Supplements
          </ButtonLink>
          <SupplementDisclaimer />
          <MedicalDisclaimer />
        </Section>
      </div>
    </Container>
  );
}
