import { isObject, type JsonPath, listAt, textAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { type Micros, parseTime } from "../../model/time";
import { type Ailment, ailment, type Level } from "./ailment";
import { badStatusOf, isBusy, isFailure, isIntended, isRun, isVerdict } from "./words";

type Type = Pick<Resource, "group" | "kind">;

/** An operator may add any condition to these, such as SCAAvailable=False on a cluster that needs no entitlement. */
const OPERATOR_TYPES = /^(?:Available|Degraded|Failing|Progressing)$/;
const CRITICAL_PARTS = /^(?:NetworkUnavailable|NodeDegraded|RenderDegraded)$/;
const ENDS_A_RUN = /^(?:Failed|FailureTarget|Succeeded)$/;
const DEEPEST = 4;

/** How bad one condition is, on an object of that type; null if it is no bad news. */
export function conditionLevel(
  { group, kind }: Type,
  type: string,
  status: string,
  reason: string | null = null,
): Level | null {
  if (kind === "ClusterOperator" && !OPERATOR_TYPES.test(type)) return null;
  if (reason === "PodCompleted") return null;
  if (/^(?:progressing|updating|reconciling)$/i.test(type)) {
    if (status === "False") return reason === "ProgressDeadlineExceeded" ? "warning" : null;
    // A Deployment stays Progressing after its rollout has ended.
    return status === "True" && !/Available$/.test(reason ?? "") ? "info" : null;
  }
  if (/^(?:paused|suspended)$/i.test(type)) return status === "True" ? "info" : null;
  // A type that is neither good nor bad news, such as MachineCreation, leaves that to its reason.
  const bad = badStatusOf(type) ?? (kind !== "ClusterVersion" && isFailure(reason) ? "False" : null);
  if (status === "Unknown") {
    if (bad !== "False" || !isVerdict(type)) return null;
    // The control plane's way to say that a kubelet has gone silent.
    return kind === "Node" && group === "" ? "critical" : "warning";
  }
  if (status !== bad) return null;
  if (reason === "SchedulingGated" || (kind !== "ClusterOperator" && isIntended(reason))) return "info";
  if (kind === "Pod" || isRun(kind)) return "warning";
  // To most controllers, degraded is short of down. For these two it stops an upgrade.
  if (/^degraded$/i.test(type) && kind !== "ClusterOperator" && kind !== "MachineConfigPool") return "warning";
  return isVerdict(type) || CRITICAL_PARTS.test(type) ? "critical" : "warning";
}

interface Stated {
  type: string;
  status: string;
  item: unknown;
  since: Micros | null;
  field: JsonPath;
}

/** Some controllers append to the list, which is then a history: only its last word on each matter holds. */
function current(list: readonly unknown[], at: JsonPath): Stated[] {
  const latest = new Map<string, Stated>();
  list.forEach((item, position) => {
    const type = textAt(item, "type");
    if (type === null) return;
    const time = ["lastTransitionTime", "lastUpdateTime"].map((key) => parseTime(textAt(item, key)));
    const since = time[0] ?? time[1] ?? null;
    const said = textAt(item, "status") ?? "True";
    // The machine config operator writes a failure as Failure=False with an error, and a later Success ends it.
    const isOutcome = type === "Success" || (type === "Failure" && /^Error/.test(textAt(item, "message") ?? ""));
    const status =
      isOutcome && type === "Failure" ? "True" : said.charAt(0).toUpperCase() + said.slice(1).toLowerCase();
    const matter = isOutcome ? "" : type;
    if ((latest.get(matter)?.since ?? 0) > (since ?? Number.POSITIVE_INFINITY)) return;
    latest.set(matter, { type, status, item, since, field: [...at, position] });
  });
  return [...latest.values()];
}

/** The object's own conditions, then those of its parts: a Route's routers, a Gateway's listeners. */
function statedIn(value: unknown, at: JsonPath): Stated[] {
  if (at.length > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item, position) => statedIn(item, [...at, position]));
  if (!isObject(value)) return [];
  const parts = Object.keys(value).filter(
    (key) => typeof value[key] === "object" && !/^conditions$|history/i.test(key),
  );
  return [
    ...current(listAt(value, "conditions"), [...at, "conditions"]),
    ...parts.flatMap((key) => statedIn(value[key], [...at, key])),
  ];
}

export function conditionAilments(resource: Resource): Ailment[] {
  return statedIn(resource.body.status, ["status"]).flatMap(({ type, status, item, since, field }) => {
    const [reason, message] = [textAt(item, "reason"), textAt(item, "message") ?? ""];
    const level = conditionLevel(resource, type, status, reason);
    if (level === null) return [];
    // Cluster API marks a condition that is false for no bad reason.
    const graded = textAt(item, "severity") === "Info" ? "info" : level;
    const passing =
      badStatusOf(type) === null
        ? /ing$/.test(type) && status === "True"
        : reason === "MinimumReplicasUnavailable" || (status !== "True" && isBusy(reason));
    const ended = ENDS_A_RUN.test(type) && isRun(resource.kind);
    const telling = [...field, message ? "message" : reason ? "reason" : "type"];
    return ailment(graded, `${type}=${status}`, telling, { reason, message, since, passing, ...(ended && { ended }) });
  });
}
