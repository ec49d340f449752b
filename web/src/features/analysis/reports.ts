import {
  type QueryClient,
  queryOptions,
  useMutation,
  useQueries,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect } from "react";
import { ApiError, api, body, Explained, hasStatus, type Schema } from "@/api/client";
import { DAY_MS } from "@/lib/days";
import { createStore } from "@/lib/store";
import { createTurns } from "@/lib/turns";
import {
  analysisQuery,
  analyzeOnly,
  asReport,
  deviceQuery,
  isOnlyOnDevice,
  keep,
  unkeep,
  useDevice,
  useFollowDevice,
} from "./kept/device";
import { MAX_NAME_CHARS } from "./savedReport";
import type { Correction, Report } from "./types";

const listQuery = queryOptions({
  queryKey: ["reports"],
  // Another tab may have changed them.
  refetchOnWindowFocus: "always",
  async queryFn() {
    const kept = await body(api.GET("/api/test-reports"));
    for (const { id } of kept) forget(id);
    return kept;
  },
});

/** Analyzed, but not in the server's list, as when the browser refuses the cookie. They last as long as the tab. */
const unkept = createStore<Report[]>([]);

function forget(id: string): void {
  unkept.set(unkept.get().filter((report) => report.id !== id));
}

export function useReports() {
  const { data: kept, error, isPending, refetch } = useQuery(listQuery);
  const extra = unkept.use();

  // A tab left open drops a report when the server does.
  const oldest = kept?.at(-1)?.expiresAt;
  useEffect(() => {
    const wait = oldest ? Date.parse(oldest) - Date.now() : -1;
    if (wait < 0 || wait > 2 * DAY_MS) return;
    const timer = setTimeout(refetch, wait + 1000);
    return () => clearTimeout(timer);
  }, [oldest, refetch]);

  useFollowDevice();
  const device = useDevice();
  const live = [...extra, ...(kept ?? [])];
  const older = isPending ? [] : device.reports.filter(({ id }) => !live.some((report) => report.id === id));
  const analyses = useQueries({ queries: older.map(analysisQuery) });
  const opened = older.map((report, at) => ({
    report,
    analysis: analyses[at]?.data ?? report.analysis,
    query: analyses[at],
  }));
  // Those that came from a backup have no analysis until the server gives one.
  const unopened = opened.filter(({ analysis }) => !analysis);

  return {
    reports: [...live, ...opened.flatMap(({ report, analysis }) => (analysis ? asReport(report, analysis) : []))],
    unkeptIds: error
      ? []
      : extra.map(({ id }) => id).filter((id) => !device.reports.some((report) => report.id === id)),
    refused: unopened
      .filter(({ query }) => query?.error instanceof ApiError && query.error.status < 429)
      .map(({ report }) => report),
    error: error ?? device.error ?? unopened.find(({ query }) => query?.error)?.query?.error,
    isPending: isPending || device.isPending || unopened.some(({ query }) => query?.isPending),
    refetch: () => Promise.all([refetch(), device.refetch(), ...unopened.map(({ query }) => query?.refetch())]),
  };
}

/** Two first requests sent together would get different cookies, so they go in turn. */
const inTurn = createTurns();

async function dropFromDevice(client: QueryClient, id: string): Promise<void> {
  if (!client.getQueryData(deviceQuery.queryKey)?.reports.some((report) => report.id === id)) return;
  await unkeep(id);
  await client.invalidateQueries(deviceQuery);
}

async function analyze(client: QueryClient, request: Schema<"AnalyzeRequest">): Promise<Report> {
  const report = await inTurn(() => body(api.POST("/api/test-reports/analyze", { body: request })));
  await client.cancelQueries(listQuery);
  const kept = await client.fetchQuery({ ...listQuery, staleTime: 0 }).catch(() => []);
  if (!kept.some(({ id }) => id === report.id)) unkept.set([report, ...unkept.get()]);
  return report;
}

export function useAnalyze() {
  const client = useQueryClient();
  return useMutation({ mutationFn: (request: Schema<"AnalyzeRequest">) => analyze(client, request) });
}

/** Analyzes a report again with this whole list of corrections, unless another tab has changed it. */
export function useCorrect(report: Report, onCorrected: () => void, newName?: string) {
  const client = useQueryClient();
  const { id, extractedText: testData, testType, corrections: basedOn } = report;
  return useMutation({
    async mutationFn(corrections: Correction[]) {
      const isKept = client.getQueryData(listQuery.queryKey)?.some((other) => other.id === id);
      if (isOnlyOnDevice(report)) {
        const fileName = (newName ?? report.fileName).trim();
        if (!fileName || fileName.length > MAX_NAME_CHARS)
          throw new Explained(`A name takes 1 to ${MAX_NAME_CHARS} characters.`);
        const analysisResults = await analyzeOnly({ testType, testData, corrections });
        client.setQueryData(["analysis", id, corrections], analysisResults);
        await keep([{ ...report, fileName, corrections, analysisResults }]);
        await client.invalidateQueries(deviceQuery);
      } else if (!isKept) {
        await analyze(client, { testData, testType, fileName: newName ?? report.fileName, corrections });
        // It may have been stored after all, if only the list had failed to load.
        await api.DELETE("/api/test-reports/{id}", { params: { path: { id } } }).catch(() => {});
        await client.invalidateQueries(listQuery);
        await dropFromDevice(client, id);
        forget(id);
      } else {
        const corrected = await body(
          api.PUT("/api/test-reports/{id}", {
            params: { path: { id } },
            body: { corrections, basedOn, fileName: newName },
          }),
        );
        client.setQueryData(listQuery.queryKey, (kept) => kept?.map((other) => (other.id === id ? corrected : other)));
      }
      onCorrected();
    },
    async onError(error) {
      if (hasStatus(error, 409)) await client.invalidateQueries(listQuery);
    },
  });
}

export function useDeleteReport(onDeleted: () => void) {
  const client = useQueryClient();
  return useMutation({
    async mutationFn(report: Report) {
      const { id } = report;
      await api.DELETE("/api/test-reports/{id}", { params: { path: { id } } }).catch((error) => {
        // Already gone is what was asked for.
        if (!hasStatus(error, 404) && !isOnlyOnDevice(report)) throw error;
      });
      await dropFromDevice(client, id);
      forget(id);
      await client.invalidateQueries(listQuery);
      onDeleted();
    },
  });
}
