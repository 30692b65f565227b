import type { RowHealth } from "../../model/api/explore";
import type { Resource } from "../../model/resources";
import type { Micros } from "../../model/time";
import { healthOf } from "./health-of";
import { standingOf } from "./standing";

const LONGEST_MESSAGE = 300;

/** Each object that has an ailment, by "group/kind" and then "namespace/name": what resource tables show. */
export function healthTable(
  resources: readonly Resource[],
  now: Micros | null,
): Record<string, Record<string, RowHealth>> {
  const table: Record<string, Record<string, RowHealth>> = {};
  for (const resource of resources) {
    const [worst] = healthOf(resource, now).ailments;
    if (!worst) continue;
    const { state, message } = standingOf(resource, now);
    const type = `${resource.group}/${resource.kind}`;
    table[type] ??= {};
    table[type][`${resource.namespace ?? ""}/${resource.name}`] = {
      level: worst.level,
      state,
      message: message.slice(0, LONGEST_MESSAGE),
    };
  }
  return table;
}
