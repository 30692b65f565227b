import type { PodStanding, Standing } from "../../model/overview";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import type { Micros } from "../../model/time";
import { lastWordsInStatus } from "../diagnosis/signals/last-words";
import { containersOf } from "../facts";
import { clipMessage, healthOf, isCollectorNamespace, standingOf } from "../health";
import { worstFirst } from "./standings";

/** The same as `standingOf`, but of a container that died it gives the telling line, not the end of its log. */
export function tellingStanding(resource: Resource, now: Micros | null): Standing {
  const standing = standingOf(resource, now);
  const [worst] = healthOf(resource, now).ailments;
  const container = containersOf(resource).find(({ name }) => name === worst?.container);
  if (!container || worst?.passing || (container.waiting && worst?.reason !== "CrashLoopBackOff")) return standing;
  const run = container.current && !container.current.running ? container.current : container.previous;
  const words = run && lastWordsInStatus(resource, run)[0]?.text;
  return words ? { ...standing, message: clipMessage(words) } : standing;
}

/** Pods that are unwell, and then those that are too young to tell. */
export function unhealthyPods({ ofKind, collectedAt }: Snapshot): PodStanding[] {
  const ended = new Set<PodStanding>();
  const standings = ofKind("", "Pod").flatMap((pod): PodStanding[] => {
    const [worst] = healthOf(pod, collectedAt).ailments;
    if (!worst || (worst.level === "info" && (!worst.passing || isCollectorNamespace(pod.namespace)))) return [];
    const { namespace, node, columns } = pod;
    const restarts = Number.parseInt(columns.RESTARTS ?? "", 10) || 0;
    const standing = { ...tellingStanding(pod, collectedAt), namespace, node, restarts };
    if (worst.ended) ended.add(standing);
    return [standing];
  });
  // Pods that ended stay around for days, and would hide those that are stuck now.
  return worstFirst(standings, (standing) => ended.has(standing));
}
