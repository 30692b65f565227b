import type { ReactNode } from "react";
import { formatCount } from "@/lib/model/format";
import { isUnwell, type Overview, type Standing } from "@/lib/model/overview";
import { cx, Icon, Panel } from "../ui";

interface Tally {
  /** The title of the panel that lists them. */
  panel: string;
  label: string;
  rows: readonly Standing[];
  unwell: number;
  /** How many have a known state. */
  total: number;
}

const TONES = { ok: "text-ok", warning: "text-warning", critical: "text-critical" };

function talliesOf({ operators, nodes, pools, alerts, unhealthyPods, unhealthyPodCount, counts }: Overview): Tally[] {
  const of = (panel: string, label: string, rows: readonly Standing[]): Tally => ({
    panel,
    label,
    rows,
    unwell: rows.filter(isUnwell).length,
    total: rows.filter(({ health }) => health !== "unknown").length,
  });
  return [
    of("Operators", "Operators", operators),
    of("Nodes", "Nodes", nodes),
    { ...of("Unhealthy pods", "Pods", unhealthyPods), unwell: unhealthyPodCount, total: counts.pods },
    of("Machine config pools", "Pools", pools),
    of("Alerts", "Alerts", alerts ?? []),
  ].filter(({ total }) => total > 0);
}

/** How much was unhealthy, at a glance. Each figure scrolls to its list. */
export function Tallies({ overview }: { overview: Overview }): ReactNode {
  const tallies = talliesOf(overview);
  if (tallies.length === 0) return null;
  return (
    <Panel flush title="Unhealthy at collection" className="overflow-hidden">
      <ul className="flex divide-x">
        {tallies.map(({ panel, label, rows, unwell, total }) => {
          const tone = unwell === 0 ? "ok" : rows.some(({ health }) => health === "critical") ? "critical" : "warning";
          return (
            <li key={panel} className="flex-1">
              <button
                type="button"
                onClick={() => document.querySelector(`section[aria-label="${panel}"]`)?.scrollIntoView()}
                className="flex w-full flex-col items-center py-1.5 text-xs hover:bg-hover"
              >
                {label}
                <span className={cx("flex items-center gap-1 text-base font-semibold", TONES[tone])}>
                  <Icon name={tone} />
                  {formatCount(unwell)}
                </span>
                <span className="text-muted">of {formatCount(total)}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
