import { isObject, type JsonPath, listAt, numberAt, objectAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import { parseTime } from "../../model/time";
import { conditionOf } from "../facts/conditions";
import { type Ailment, ailment } from "./ailment";
import { isRun, readState } from "./words";

// What any kind may say of itself outside its conditions.

const STATE_KEY =
  /^(?:phase|state|status|health|lastObservedState)$|^(?!last|prev|desired|target).*(?:Phase|State|Status|Health)$/;

function statesIn(resource: Resource, value: unknown, at: JsonPath): Ailment[] {
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, member]): Ailment[] => {
    if (isObject(member))
      return at.length < 2 && !/^last|^prev/.test(key) ? statesIn(resource, member, [...at, key]) : [];
    const read = typeof member === "string" && STATE_KEY.test(key) ? readState(member) : null;
    if (!read) return [];
    const times = ["lastTransitionTime", "lastChanged", "completionTimestamp"].map((name) => textAt(value, name));
    const details = Object.values(objectAt(value, "details")).flatMap((detail) => textAt(detail, "message") ?? []);
    const ended = !read.passing && isRun(resource.kind);
    return [
      ailment(
        ended ? "warning" : read.level,
        `${key === "lastObservedState" ? "connection" : key} ${member}`,
        [...at, key],
        {
          reason: textAt(value, "reason"),
          message: textAt(value, "message") ?? details.join("; "),
          since: parseTime(times.find(Boolean)) ?? (member === "Pending" ? resource.created : null),
          passing: read.passing,
          ...(ended && { ended }),
        },
      ),
    ];
  });
}

export function stateAilments(resource: Resource): Ailment[] {
  const { status } = resource.body;
  return typeof status === "string" ? statesIn(resource, { status }, []) : statesIn(resource, status, ["status"]);
}

const ERROR_FIELDS = [["errorMessage"], ["failureMessage"], ["error"]].concat(
  ["error", "attachError", "detachError"].map((key) => [key, "message"]),
);

export function errorAilments({ body: { status } }: Resource): Ailment[] {
  const reasonKey = ["errorType", "errorReason", "failureReason"].find((key) => textAt(status, key));
  const reason = reasonKey ? textAt(status, reasonKey) : null;
  const field = ERROR_FIELDS.find((path) => typeof valueAt(status, ...path) === "string" && textAt(status, ...path));
  if (!field) return reasonKey && reason ? [ailment("critical", reason, ["status", reasonKey], { reason })] : [];
  const message = textAt(status, ...field) ?? "";
  const since = parseTime(textAt(status, field[0] ?? "", "time"));
  return [ailment("critical", reason ?? "Error", ["status", ...field], { reason, message, since })];
}

/** These leave a count out when it is zero. Of another kind, an absent count says nothing. */
const COUNTS_READY = /^(?:Deployment|DeploymentConfig|StatefulSet|ReplicaSet|ReplicationController|MachineSet)$/;

export function replicaAilments(resource: Resource): Ailment[] {
  const { spec, status } = resource.body;
  if (!isObject(status) || Object.keys(status).length === 0) return [];
  const isDaemonSet = "desiredNumberScheduled" in status;
  const wanted = isDaemonSet ? numberAt(status, "desiredNumberScheduled") : numberAt(spec, "replicas");
  const key = ["numberReady", "readyReplicas", "availableReplicas"].find((name) => numberAt(status, name) !== null);
  if (!wanted || (!key && !COUNTS_READY.test(resource.kind))) return [];
  const ready = (key && numberAt(status, key)) || 0;
  if (ready >= wanted) return [];
  const available = conditionOf(resource, "Available");
  // A rollout has a deadline of its own, and a Deployment speaks for its ReplicaSets.
  const rolling = available?.status === "True" && conditionOf(resource, "Progressing")?.reason === "ReplicaSetUpdated";
  const excused = rolling || resource.owners.some(({ kind }) => kind === "Deployment" || kind === "DeploymentConfig");
  const level = excused ? "info" : ready === 0 ? "critical" : "warning";
  const since = available?.status === "False" ? available.since : null;
  return [ailment(level, `${ready} of ${wanted} replicas`, ["status", key ?? "replicas"], { since, passing: true })];
}

export function generationAilments({ body, group }: Resource): Ailment[] {
  const [wanted, seen] = [numberAt(body, "metadata", "generation"), numberAt(body, "status", "observedGeneration")];
  if (!wanted || !seen || seen >= wanted) return [];
  // Many operators keep this field carelessly; Kubernetes' own controllers never do.
  const level = group === "apps" || group === "policy" ? "warning" : "info";
  const message = `Its controller has seen generation ${seen}, and the spec is at ${wanted}.`;
  return [ailment(level, "Change not observed", ["status", "observedGeneration"], { message, passing: true })];
}

export function deletionAilments({ body }: Resource): Ailment[] {
  const since = parseTime(textAt(body, "metadata", "deletionTimestamp"));
  if (since === null) return [];
  const finalizers = listAt(body, "metadata", "finalizers").filter((name) => typeof name === "string");
  const remaining = listAt(body, "status", "conditions").flatMap((condition) =>
    /Remaining$/.test(textAt(condition, "type") ?? "") && textAt(condition, "status") === "True"
      ? (textAt(condition, "message") ?? [])
      : [],
  );
  const message = finalizers.length > 0 ? `Waits for the finalizers ${finalizers.join(", ")}` : remaining.join("; ");
  // OpenShift prunes its old encryption keys, and keeps them by this finalizer.
  const kept = finalizers.some((name) => name.endsWith("/deletion-protection"));
  return [
    ailment(kept ? "info" : "warning", "Terminating", ["metadata", "deletionTimestamp"], {
      since,
      message,
      passing: true,
    }),
  ];
}

export function pauseAilments({ body }: Resource): Ailment[] {
  return Object.entries({ paused: "Paused", suspend: "Suspended" }).flatMap(([key, state]) =>
    valueAt(body, "spec", key) === true ? ailment("info", state, ["spec", key]) : [],
  );
}
