import type { Evidence } from "../../model/contract";
import { quoteLine } from "../../model/evidence";
import { listAt, numberAt, objectAt, textAt } from "../../model/json";
import type { DataFile } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { type Micros, parseTime, SECOND } from "../../model/time";

export interface Alert {
  name: string;
  state: "firing" | "pending";
  /** The alert's own label: "critical", "warning", "info" or "none". */
  severity: string | null;
  /** When its condition began to hold. */
  activeAt: Micros | null;
  firingAt: Micros | null;
  namespace: string | null;
  node: string | null;
  labels: Record<string, string>;
  /** An http or https address. */
  runbook: string | null;
  message: string;
  evidence: Evidence;
}

/** The alerts that were pending or firing at collection, from Prometheus' rules or Alertmanager's list; oldest first. */
export function activeAlerts(snapshot: Snapshot): Alert[] {
  const alerts = new Map<string, Alert>();
  for (const file of snapshot.dataFiles) {
    if (file.kind !== "alerts" || file.historic) continue;
    const cite = citer(file);
    for (const [entry, waitSeconds] of entriesOf(file)) {
      const alert = readAlert(snapshot, cite, entry, waitSeconds);
      if (!alert) continue;
      // Alertmanager's copy of an alert gains labels that name the sender.
      const identity = Object.entries(alert.labels).filter(([name]) => !/^(prometheus|openshift_io_)/.test(name));
      const key = JSON.stringify(identity.sort());
      if (!alerts.has(key)) alerts.set(key, alert);
    }
  }
  return [...alerts.values()].sort((a, b) => (a.activeAt ?? 0) - (b.activeAt ?? 0) || a.name.localeCompare(b.name));
}

function* entriesOf(file: DataFile): Generator<[entry: unknown, waitSeconds: number]> {
  for (const entry of [...listAt(file.value), ...listAt(file.value, "data", "alerts")]) yield [entry, 0];
  for (const group of listAt(file.value, "data", "groups")) {
    for (const rule of listAt(group, "rules")) {
      for (const entry of listAt(rule, "alerts")) yield [entry, numberAt(rule, "duration") ?? 0];
    }
  }
}

function readAlert(
  snapshot: Snapshot,
  cite: (name: string) => Evidence,
  entry: unknown,
  waitSeconds: number,
): Alert | null {
  const name = textAt(entry, "labels", "alertname");
  if (name === null) return null;
  const labels = Object.fromEntries(Object.entries(objectAt(entry, "labels")).map(([k, v]) => [k, String(v)]));
  const activeAt = parseTime(textAt(entry, "activeAt") ?? textAt(entry, "startsAt"));
  const state = textAt(entry, "state") === "pending" ? "pending" : "firing";
  const host = labels.node ?? labels.instance?.replace(/:\d+$/, "");
  const annotation = (key: string): string | null => textAt(entry, "annotations", key);
  return {
    name,
    state,
    severity: labels.severity ?? null,
    activeAt,
    firingAt:
      state === "firing" && activeAt !== null
        ? Math.min(activeAt + waitSeconds * SECOND, snapshot.collectedAt ?? Infinity)
        : null,
    namespace: labels.namespace ?? null,
    node: host ? snapshot.resolveNode(host) : null,
    labels,
    runbook: /^https?:\/\/\S+$/i.exec(annotation("runbook_url") ?? "")?.[0] ?? null,
    message: annotation("description") ?? annotation("message") ?? annotation("summary") ?? "",
    evidence: cite(name),
  };
}

/** Each call cites the next alert of that name. These files are usually one long line, so the quote is cut there. */
function citer({ origin: { path, line, text } }: DataFile): (name: string) => Evidence {
  const searched = new Map<string, number>();
  return (name) => {
    const quoted = JSON.stringify(name);
    const spellings = [`"alertname":${quoted}`, `"alertname": ${quoted}`];
    const words = spellings.find((spelling) => text.includes(spelling)) ?? quoted;
    const next = text.indexOf(words, searched.get(name));
    const at = next >= 0 ? next : Math.max(0, text.indexOf(words));
    searched.set(name, at + 1);
    const before = text.slice(0, at).split("\n");
    const column = before.at(-1)?.length ?? 0;
    const [whole = ""] = text.slice(at - column).split("\n", 1);
    return { path, line: line + before.length - 1, text: quoteLine(whole, column) };
  };
}
