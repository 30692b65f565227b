import { logEvidence } from "../../model/evidence";
import { countOf } from "../../model/format";
import type { LogSource } from "../../model/logs";
import { objectOfSource } from "../../model/timeline";
import { isCollectorLog } from "../diagnosis/signals/collector-log";
import { containerTrack } from "./container-runs";
import type { Builder, Draft } from "./draft";

/** For pods, containers and hosts that only a log shows: when that log was written. */
export const logSpans: Builder = {
  async build(context): Promise<Draft[]> {
    const { snapshot } = context;
    const nodes = new Set(context.copiesOf("", "Node").map(({ name }) => name));
    const pods = new Set(snapshot.ofKind("", "Pod").map(({ name }) => name));
    const sources = snapshot.sources.filter((source) => {
      if (source.first === null || source.lines === 0 || source.kind === "text" || isCollectorLog(source)) return false;
      const { kind, namespace, name } = objectOfSource(source);
      // A static pod is named for its component and its node.
      if (kind === "Container" && pods.has(`${source.container}-${source.node}`)) return false;
      return kind === "Pod" ? !context.pod(namespace, name) : kind !== "Node" || !nodes.has(name);
    });
    if (sources.length === 0) return [];
    const tails = await snapshot.logs.tails(sources, 1);
    return sources.flatMap((source): Draft[] => {
      const last = tails.get(source.id)?.at(-1);
      if (!last || source.first === null) return [];
      const object = objectOfSource(source);
      return [
        {
          object,
          node: source.node,
          track: trackOf(source),
          label: source.excerpt ? "Log excerpt" : "Logging",
          tone: "neutral",
          start: source.first,
          end: source.last ?? source.first,
          summary: `${object.name} is known from its logs alone. This one has ${countOf(source.lines, "line")}, with ${countOf(source.errors, "error")}`,
          evidence: [logEvidence(last)],
          key: String(source.id),
        },
      ];
    });
  },
};

function trackOf({ container, unit, kind }: LogSource): string {
  if (container !== null) return containerTrack(container);
  return kind === "journal" ? `Journal${unit ? ` ${unit}` : ""}` : "Log";
}
