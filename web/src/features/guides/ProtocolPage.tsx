import { useRead } from "@/api/reads";
import { formatDay } from "@/lib/dates";
import { Bullets } from "@/ui/Bullets";
import { CareCard } from "@/ui/CareCard";
import { Head } from "@/ui/Head";
import { BuyBundle } from "@/ui/health/Buy";
import { GradePanel } from "@/ui/health/Grade";
import { medicalPage } from "@/ui/health/medicalPage";
import { PaidNotice } from "@/ui/health/PaidLinks";
import { References } from "@/ui/health/References";
import { SafetyCheck, SupplementDisclaimer } from "@/ui/health/SafetyCheck";
import { SupplementGrid, SupplementList } from "@/ui/health/SupplementCard";
import { Timeline } from "@/ui/health/Timeline";
import { MedicalDisclaimer } from "@/ui/Notice";
import { Container, PageHeader, Section } from "@/ui/Page";
import { Prose } from "@/ui/Prose";
import { listed } from "./listed";
import { BudgetItems, DailySchedule, Plans, Staples, TestingOptions } from "./protocolParts";

export default function ProtocolPage() {
  const { protocol, plans, parent, references } = useRead("/api/ui/protocols/{id}");
  const { title, description, cost } = protocol;
  const back = parent
    ? { to: parent.path, label: `Back to ${parent.title}` }
    : { to: "/resources", label: "Back to Resources" };
  const text = (heading: string, html?: string | null) =>
    html && (
      <Section title={heading}>
        <Prose html={html} />
      </Section>
    );
  return (
    <Container width="medium">
      <Head
        title={title}
        description={description}
        structuredData={[medicalPage(title, description, protocol.updated, references)]}
      />
      <PageHeader title={title} eyebrow={cost ? `${protocol.duration} · ${cost}` : protocol.duration} back={back}>
        <Prose html={protocol.intro} />
        <p className="text-sm">{`${protocol.cost_note ?? ""} Updated ${formatDay(protocol.updated)}`}</p>
      </PageHeader>
      <div className="space-y-10 print:space-y-4">
        <GradePanel grade={protocol.grade} reason={protocol.grade_reason_md} />
        {text("Standard Medical Care", protocol.standard_care_md)}
        {text("How well does it work?", protocol.effectiveness_md)}
        <CareCard level="prompt" title="Stop and see a doctor if">
          <Bullets items={protocol.stop_if} />
        </CareCard>
        {protocol.testing_options && <TestingOptions options={protocol.testing_options} />}
        {plans.length > 0 && <Plans plans={plans} />}
        {protocol.items && <BudgetItems items={protocol.items} />}
        <Section title="Week by week" className="card">
          <Timeline phases={protocol.phases} totalWeeks={protocol.total_weeks} />
        </Section>
        {text("If you are sensitive", protocol.sensitive_md)}
        {protocol.arsenal && <Staples staples={protocol.arsenal} />}
        {protocol.daily_schedule && <DailySchedule day={protocol.daily_schedule} />}
        {protocol.supplements.length > 0 && <Supplements />}
        <MedicalDisclaimer />
        <References papers={references} />
      </div>
    </Container>
  );
}

function Supplements() {
  const { protocol, supplements, bundle_url } = useRead("/api/ui/protocols/{id}");
  const items = listed(protocol.supplements, supplements);
  return (
    <Section title="Supplements">
      <SafetyCheck />
      <PaidNotice />
      {protocol.schedule?.map(({ id, title, timing, note, supplements: ids }) => (
        <div key={id} className="space-y-3 pt-3">
          <h3 className="text-xl">{title}</h3>
          <p className="max-w-measure text-muted">{`${timing}. ${note}`}</p>
          <SupplementGrid heading="h4" items={items.filter(({ supplement }) => ids.includes(supplement.id))} />
        </div>
      )) ?? <SupplementList items={items} />}
      <BuyBundle href={bundle_url} supplements={supplements}>
        Shop the bundle
      </BuyBundle>
      <SupplementDisclaimer />
    </Section>
  );
}
