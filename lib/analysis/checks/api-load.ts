import type { ApiLoad, Ranking } from "../../model/api/checks";
import { groupBy, sumOf } from "../../model/collections";
import { countOf } from "../../model/format";
import { listAt, numberAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { formatTime, HOUR, type Micros, SECOND } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import { auditTotals, MOST_RANKED } from "../../store/audit/load";
import { check, type Outcome, percent } from "./check";
import { type CountedCalls, callsIn } from "./request-counts";

/** Where kube-apiserver's own error budget starts to burn. */
const TOO_MANY_ERRORS = 0.01;

export async function apiErrorsCheck(index: ArchiveIndex): Promise<Outcome> {
  const { requests, errors, first, firstError } = await auditTotals(index);
  const summary = `Of ${countOf(requests, "request")} in the audit logs, ${errors > 0 ? `${countOf(errors, "was", "were")} throttled or failed in the server (${percent(errors / requests)})` : "none was throttled or failed in the server"}.`;
  return check({
    id: "api-errors",
    title: "Server errors",
    lacking: requests === 0 && "audit log; `oc adm must-gather -- /usr/bin/gather_audit_logs` collects them",
    flaws:
      errors > requests * TOO_MANY_ERRORS
        ? [{ status: "warning", object: null, note: summary, evidence: firstError }]
        : [],
    passed: summary,
    evidence: [firstError ?? first],
  });
}

/** What whole APIRequestCounts tell: no errors and no latency, and of users only each hour's busiest. */
export function countedLoad(counts: readonly Resource[], collectedAt: Micros | null): ApiLoad {
  const ranked = (rows: [name: string, requests: number][]): Ranking =>
    rows
      .filter(([, requests]) => requests > 0)
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_RANKED)
      .map(([name, requests]) => ({ name, requests, errors: null, p99Ms: null }));
  const calls = counts.flatMap(callsIn);
  const top = (nameOf: (call: CountedCalls) => string): Ranking =>
    ranked([...groupBy(calls, nameOf)].map(([name, own]) => [name, sumOf(own, ({ requests }) => requests)]));
  const total = ({ body }: Resource): number => numberAt(body, "status", "requestCount") ?? 0;
  // The list has one place for each hour of the day, and is written round and round.
  const thisHour = Math.floor((collectedAt ?? 0) / HOUR);
  const series = Array.from({ length: collectedAt === null ? 0 : 24 }, (_, position) => {
    const hour = thisHour - 23 + position;
    const requests = sumOf(
      counts,
      ({ body }) => numberAt(listAt(body, "status", "last24h")[hour % 24], "requestCount") ?? 0,
    );
    return { time: formatTime(hour * HOUR), requests, errors: null, p99Ms: null };
  });
  return {
    basis: counts.length > 0 ? "request-counts" : "none",
    ...{ requests: sumOf(counts, total), errors: null, medianMs: null, p99Ms: null },
    bucketSeconds: HOUR / SECOND,
    series: counts.length > 0 ? series : [],
    top: {
      user: top(({ user }) => user),
      verb: top(({ verb }) => verb),
      resource: ranked(counts.map((one) => [one.name, total(one)])),
      status: [],
      source: [],
      agent: top(({ userAgent }) => userAgent.split("/")[0] ?? ""),
    },
  };
}
