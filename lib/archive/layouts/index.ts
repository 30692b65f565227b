import type { Placement } from "../../model/upload";
import { withoutCopyNumber } from "../entry-paths";
import { placeInAgentGather } from "./agent-gather";
import { ciGather } from "./ci-gather";
import { clusterInfoDump } from "./cluster-info-dump";
import { hypershift } from "./hypershift";
import { insights, insightsRemainder, insightsRootIn } from "./insights";
import { installerBundle } from "./installer-bundle";
import { loose } from "./loose";
import { mustGather, mustGatherRemainder } from "./must-gather";
import { odf } from "./odf";
import { type Layout, matchLayout } from "./rule";
import { placeInSosreport } from "./sosreport";
import { troubleshoot } from "./troubleshoot";

type Placer = (folders: readonly string[], file: string) => Placement | null;

function byRules(layout: Layout): Placer {
  return (folders, file) => matchLayout(layout, folders, file);
}

/** The more telling a layout's paths, the earlier it comes. */
const PLACERS: readonly Placer[] = [
  placeInSosreport,
  byRules(insights),
  byRules(hypershift),
  byRules(mustGather),
  byRules(odf),
  byRules(troubleshoot),
  byRules(installerBundle),
  placeInAgentGather,
  ...[ciGather, insightsRemainder, clusterInfoDump, loose, mustGatherRemainder].map(byRules),
];

function place(folders: readonly string[], file: string): Placement {
  for (const placer of PLACERS) {
    const placement = placer(folders, file);
    if (placement) return placement;
  }
  return { layout: "loose", root: folders.join("/"), role: "unknown" };
}

/** What a file's path says about it, at whatever depth its layout starts. */
export function placeEntry(path: string): Placement {
  const folders = withoutCopyNumber(path).split("/");
  const file = (folders.pop() ?? "").replace(/(?:\.(?:gz|xz|bz2|zst)){1,2}$/, "");
  const top = insightsRootIn(folders);
  if (top < 0) return place(folders, file);
  // Newer Insights archives borrow the must-gather's folders for some of their files.
  return { ...place(folders.slice(top + 1), file), layout: "insights", root: folders.slice(0, top + 1).join("/") };
}
