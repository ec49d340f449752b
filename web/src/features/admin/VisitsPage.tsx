import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { body, type Schema } from "@/api/client";
import { formatDay } from "@/lib/dates";
import { sum } from "@/lib/sum";
import { useKept } from "@/lib/useKept";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Failure } from "@/ui/Failure";
import { Section } from "@/ui/Page";
import { usePaged } from "@/ui/Pager";
import { SelectField } from "@/ui/SelectField";
import { AdminFrame, Loaded } from "./AdminFrame";
import { admin, useAdminQuery, useChange } from "./session";

const PAGE_SIZE = 10;
const periods = [
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["90", "Last 90 days"],
  ["365", "Last year"],
  ["731", "Last two years"],
] as const;

export default function VisitsPage() {
  return (
    <AdminFrame title="Views and Clicks">
      <Totals />
      <Switch />
    </AdminFrame>
  );
}

function Totals() {
  const [{ days, day }, choose] = useKept<{ days: string; day?: string }>("period", { days: "30" });
  const totals = useQuery({
    queryKey: ["admin", "counts", days, day],
    queryFn: () => body(admin.GET("/api/ui/admin/counts", { params: { query: { days: Number(days), day } } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
    staleTime: 0,
  });
  return (
    <>
      <div className="flex flex-wrap items-end gap-3">
        <SelectField label="Period" value={days} options={periods} onChange={(days) => choose({ days })} />
        {day && (
          <Button variant="secondary" size="small" onClick={() => choose({ days })}>
            {`Only ${formatDay(day)}. Show all days`}
          </Button>
        )}
      </div>
      <Loaded query={totals} failure="Failed to load the totals">
        {(all) => <Tables totals={all} period={`${days} ${day}`} onDay={(day) => choose({ days, day })} />}
      </Loaded>
    </>
  );
}

function Tables({
  totals: { days, pages, links },
  period,
  onDay,
}: {
  totals: Schema<"Totals">;
  period: string;
  onDay: (day: string) => void;
}) {
  const most = Math.max(1, ...days.map(({ views }) => views));
  const page = (path: string) => (
    <a href={path} className="link">
      {path}
    </a>
  );
  const overall = {
    "Page views": sum(pages.map(({ views }) => views)),
    "Paid clicks": sum(links.map(({ clicks }) => clicks)),
  };
  return (
    <>
      <dl className="grid grid-cols-2 gap-3">
        {Object.entries(overall).map(([label, n]) => (
          <div key={label} className="card p-3 sm:p-5">
            <dt className="text-sm text-muted">{label}</dt>
            <dd className="font-serif text-3xl font-semibold">{n.toLocaleString()}</dd>
          </div>
        ))}
      </dl>
      <Table
        title="Clicks by paid link"
        columns={["Link, and the page it was on", "Clicks"]}
        reset={period}
        rows={links.map((link) => ({
          id: `${link.page} ${link.link} ${link.words}`,
          figures: [link.clicks],
          name: (
            <>
              <span className="font-semibold">{link.words || "A picture"}</span> on {page(link.page)}
              <span className="block text-muted">{link.link}</span>
            </>
          ),
        }))}
      />
      <div className="grid items-start gap-6 lg:grid-cols-2">
        <Table
          title="Views by page"
          columns={["Page", "Views", "Clicks"]}
          reset={period}
          rows={pages.map(({ name, views, clicks }) => ({ id: name, name: page(name), figures: [views, clicks] }))}
        />
        <Table
          title="By day"
          columns={["Day", "Views", "Clicks"]}
          reset={String(days.length)}
          rows={days.map(({ name, views, clicks }) => ({
            id: name,
            figures: [views, clicks],
            name: (
              <button type="button" className="link block w-full text-left" onClick={() => onDay(name)}>
                {formatDay(name)}
                <span className="block h-1.5 rounded-full bg-moss" style={{ width: `${(views / most) * 100}%` }} />
              </button>
            ),
          }))}
        />
      </div>
    </>
  );
}

interface TableProps {
  title: string;
  columns: string[];
  rows: { id: string; name: ReactNode; figures: number[] }[];
  /** A change of this turns back to the first page. */
  reset: string;
}

function Table({ title, columns: [first, ...others], rows, reset }: TableProps) {
  const { shown, pager, list } = usePaged<TableProps["rows"][number], HTMLTableSectionElement>(
    rows,
    PAGE_SIZE,
    reset,
    title,
  );
  return (
    <Section title={title} className="card min-w-0">
      {rows.length === 0 ? (
        <p className="text-muted">None in this period.</p>
      ) : (
        <table aria-label={title} className="w-full text-sm">
          <thead>
            <tr className="border-b-2 border-moss">
              <th className="py-2 text-left">{first}</th>
              {others.map((column) => (
                <th key={column} className="pl-4 text-right">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody {...list} className="divide-y divide-line">
            {shown.map(({ id, name, figures }) => (
              <tr key={id}>
                <td className="w-full py-2 wrap-anywhere">{name}</td>
                {others.map((column, index) => (
                  <td key={column} className="pl-4 text-right tabular-nums">
                    {figures[index]?.toLocaleString()}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {pager}
    </Section>
  );
}

function Switch() {
  const read = () => body(admin.GET("/api/ui/admin/site"));
  const site = useAdminQuery(["list", "site"], read);
  const change = useChange(async (count_visits: boolean) => {
    const { settings, version } = await read();
    await admin.PUT("/api/ui/admin/site", {
      params: { query: { from: version } },
      body: { ...settings, count_visits },
    });
  });
  return (
    <Section
      title="What is counted"
      lead="Only a total for each day, page and paid link. There is no cookie, address or record of a visitor, so your own visits count too. Nothing is counted in the quiz, lab results, diary, food search or site search. A click is not a sale: the shop reports those."
      className="card"
    >
      <Loaded query={site} failure="Failed to load the setting">
        {({ settings }) => (
          <Checkbox
            checked={change.isPending ? Boolean(change.variables) : settings.count_visits}
            onChange={change.mutate}
          >
            Count views and clicks
          </Checkbox>
        )}
      </Loaded>
      <Failure title="The setting was not changed" error={change.error} />
    </Section>
  );
}
