import { type JsonObject, listAt, objectAt, textAt, valueAt } from "../../../model/json";
import type { Resource } from "../../../model/resources";
import type { Cluster } from "./cluster";

export function hasLabels({ labels }: Resource, wanted: JsonObject): boolean {
  return Object.entries(wanted).every(([name, value]) => labels[name] === String(value));
}

/** Whether a label selector, with `matchLabels` and `matchExpressions`, picks the object. */
export function selects(selector: unknown, resource: Resource): boolean {
  const holds = (expression: unknown): boolean => {
    const value = resource.labels[textAt(expression, "key") ?? ""];
    const operator = textAt(expression, "operator");
    const found = operator?.endsWith("In") ? listAt(expression, "values").includes(value) : value !== undefined;
    return found === (operator === "In" || operator === "Exists");
  };
  return hasLabels(resource, objectAt(selector, "matchLabels")) && listAt(selector, "matchExpressions").every(holds);
}

/** Whether the service sends traffic to the pod. Null when the archive lacks either. */
export function isBehindService(pod: Resource | null, name: string | undefined, { snapshot }: Cluster): boolean | null {
  const service = snapshot.ofKind("", "Service").find((one) => one.name === name && one.namespace === pod?.namespace);
  if (!pod || !valueAt(service?.body, "spec", "selector")) return null;
  return hasLabels(pod, objectAt(service?.body, "spec", "selector"));
}
