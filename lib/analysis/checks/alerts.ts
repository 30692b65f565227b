import type { Alerts } from "../../model/api/checks";
import { countOf } from "../../model/format";
import { listAt, textAt } from "../../model/json";
import { isUnwell } from "../../model/overview";
import type { Origin } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { evidenceAt } from "../../parse/locate";
import type { ArchiveIndex } from "../../store/archive-index";
import { documentsLike } from "../../store/files/whole-documents";
import { alertStandings } from "../overview/standings";
import { check, type Examined } from "./check";

function targetsIn(origin: Origin): readonly unknown[] | null {
  try {
    return listAt(JSON.parse(origin.text), "data", "activeTargets");
  } catch {
    // Cut short, so the check says that nothing readable was collected.
    return null;
  }
}

/** Each replica of Prometheus scrapes every target, and a target is down if any of them says so. */
async function scrapeTargets(index: ArchiveIndex): Promise<Alerts["targets"]> {
  const all = new Set<string>();
  const down = new Map<string, NonNullable<Alerts["targets"]>["down"][number]>();
  for (const origin of await documentsLike(index, "%active-targets.json")) {
    for (const [position, target] of (targetsIn(origin) ?? []).entries()) {
      const url = textAt(target, "scrapeUrl") ?? "";
      const key = `${textAt(target, "scrapePool")} ${url}`;
      all.add(key);
      if (textAt(target, "health") !== "down" || down.has(key)) continue;
      const label = (name: string): string | null => textAt(target, "labels", name);
      const evidence = evidenceAt(origin, ["data", "activeTargets", position, "lastError"]);
      down.set(key, {
        job: label("job") ?? "",
        namespace: label("namespace"),
        pod: label("pod"),
        url,
        error: textAt(target, "lastError") ?? "",
        evidence,
      });
    }
  }
  return all.size > 0 ? { total: all.size, down: [...down.values()] } : null;
}

export async function examineAlerts(snapshot: Snapshot, index: ArchiveIndex): Promise<Examined<Alerts>> {
  const alerts = alertStandings(snapshot);
  const targets = await scrapeTargets(index);
  const checks = [
    check({
      id: "firing-alerts",
      title: "Firing alerts",
      lacking: !alerts && "list of alerts",
      flaws: (alerts ?? []).filter(isUnwell).map(({ name, health, message, evidence }) => ({
        status: health === "critical" ? "failed" : "warning",
        object: null,
        note: [`${name} fires`, message].filter(Boolean).join(": "),
        evidence,
      })),
      passed: "No alert of warning severity or worse was firing.",
      evidence: alerts?.map(({ evidence }) => evidence),
    }),
    check({
      id: "scrape-targets",
      title: "Scrape targets",
      lacking: !targets && "readable list of Prometheus's targets",
      flaws: (targets?.down ?? []).map(({ job, url, error, evidence }) => ({
        status: "warning",
        object: null,
        note: `${job} at ${url} is down: ${error}`,
        evidence,
      })),
      passed: `Of ${countOf(targets?.total ?? 0, "target")}, none is down.`,
    }),
  ];
  return { checks, page: { alerts, targets } };
}
