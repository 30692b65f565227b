// The scheduler's message counts the nodes by the first filter that each failed (kubernetes, pkg/scheduler/framework).

/** In the order of the filters, so a later reason is about nodes that passed all the earlier ones. */
const REASONS = [
  ["cordoned", /were unschedulable|node\.kubernetes\.io\/unschedulable/],
  ["down", /node\.kubernetes\.io\/(?:not-ready|unreachable)|were not ready/],
  ["taint", /taint/],
  ["selector", /didn't match (?:Pod's )?node (?:affinity|selector)|didn't satisfy plugin\(s\) \[NodeAffinity/],
  ["ports", /free ports/],
  ["resources", /Insufficient|Too many pods/],
  ["volume-place", /volume node affinity|PersistentVolume's node affinity|no available volume zone/],
  ["claim", /PersistentVolumeClaim|persistent volumes to bind/i],
  ["spread", /topology spread/],
  ["anti-affinity", /anti-affinity/],
  ["affinity", /pod affinity/],
] as const;

export type Obstacle = (typeof REASONS)[number][0] | "other";

export interface Reason {
  obstacle: Obstacle;
  /** In the scheduler's words, without the count. */
  text: string;
}

/** The reasons of the nodes that came nearest to taking the pod come first. */
export function schedulerReasons(message: string): Reason[] {
  const [list = ""] = message.replace(/^.*?nodes are available: /s, "").split(/\.? (?:preemption:|no new claims)/);
  const position = (text: string): number => REASONS.findIndex(([, pattern]) => pattern.test(text));
  return list
    .split(/, (?=\d+ )/)
    .map((part) => part.replace(/^\d+ |[.,]\s*$/g, ""))
    .sort((a, b) => position(b) - position(a))
    .map((text) => ({ obstacle: REASONS[position(text)]?.[0] ?? "other", text }));
}
