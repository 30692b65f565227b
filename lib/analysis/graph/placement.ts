// Which nodes a pod may use, by the scheduler's own tests.
import { listAt, objectAt, textAt, valueAt } from "../../model/json";
import { parseQuantity } from "../../model/quantity";
import type { Resource } from "../../model/resources";
import { hasLabels, selects } from "./selectors";

export const NODE_AFFINITY = [
  "spec",
  "affinity",
  "nodeAffinity",
  "requiredDuringSchedulingIgnoredDuringExecution",
  "nodeSelectorTerms",
];

export function suits(node: Resource, pod: Resource | null): boolean {
  const terms = listAt(pod?.body, ...NODE_AFFINITY);
  const byName = (term: unknown): boolean =>
    selects({ matchExpressions: valueAt(term, "matchFields") }, { labels: { "metadata.name": node.name } });
  return (
    hasLabels(node, objectAt(pod?.body, "spec", "nodeSelector")) &&
    (terms.length === 0 || terms.some((term) => selects(term, node) && byName(term)))
  );
}

/** As "key=value:NoSchedule". Those that only mirror a node's silence or cordon are left out. */
export function untolerated(node: Resource, pod: Resource | null): string[] {
  const tolerates =
    (taint: unknown) =>
    (toleration: unknown): boolean => {
      const same = (part: string): boolean => textAt(toleration, part) === textAt(taint, part);
      const sameOrAny = (part: string): boolean => textAt(toleration, part) === null || same(part);
      return sameOrAny("key") && sameOrAny("effect") && (textAt(toleration, "operator") === "Exists" || same("value"));
    };
  return listAt(node.body, "spec", "taints")
    .filter(
      (taint) =>
        textAt(taint, "effect") !== "PreferNoSchedule" && !textAt(taint, "key")?.startsWith("node.kubernetes.io/"),
    )
    .filter((taint) => !listAt(pod?.body, "spec", "tolerations").some(tolerates(taint)))
    .map(
      (taint) =>
        `${[textAt(taint, "key"), textAt(taint, "value")].filter(Boolean).join("=")}:${textAt(taint, "effect")}`,
    );
}

export function isCordoned({ body }: Resource): boolean {
  return valueAt(body, "spec", "unschedulable") === true;
}

/** What a pod asks for of one resource: its containers together, or its largest init container. */
export function requestOf({ body }: Resource, resource: string): number {
  const amounts = (list: string): number[] =>
    listAt(body, "spec", list).map(
      (spec) =>
        parseQuantity(
          textAt(spec, "resources", "requests", resource) ?? textAt(spec, "resources", "limits", resource),
        ) ?? 0,
    );
  return Math.max(
    amounts("containers").reduce((sum, amount) => sum + amount, 0),
    ...amounts("initContainers"),
  );
}

export function allocatableOf({ body }: Resource, resource: string): number | null {
  return valueAt(body, "status", "allocatable")
    ? (parseQuantity(textAt(body, "status", "allocatable", resource)) ?? 0)
    : null;
}
