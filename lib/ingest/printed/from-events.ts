import { groupBy } from "../../model/collections";
import { isObject, type JsonObject, type JsonPath, listAt, textAt, valueAt } from "../../model/json";
import { fieldKey } from "../../model/resources";
import { type PrintedObject, segmentOf } from "./records";

// A description leaves out the messages of conditions and waiting containers. The same words are in its events.

const CONDITION_EVENTS = [
  { kind: "Pod", type: "PodScheduled", status: "False", reason: "Unschedulable", event: "FailedScheduling" },
  { kind: "ReplicaSet", type: "ReplicaFailure", status: "True", reason: "FailedCreate", event: "FailedCreate" },
  {
    kind: "ReplicationController",
    type: "ReplicaFailure",
    status: "True",
    reason: "FailedCreate",
    event: "FailedCreate",
  },
];
const JOB_ENDS = new Map([
  ["Completed", "Complete"],
  ["BackoffLimitExceeded", "Failed"],
  ["DeadlineExceeded", "Failed"],
]);
const WAITS_WITH_MESSAGE =
  /^(?:CreateContainerConfigError|CreateContainerError|RunContainerError|InvalidImageName|ErrImageNeverPull)$/;

/** Call it once the ages are filled in. */
export function completeFromEvents(objects: readonly PrintedObject[], events: readonly PrintedObject[]): void {
  const bySegment = groupBy(events, segmentOf);
  for (const object of objects) {
    const own = bySegment.get(segmentOf(object));
    if (!own) continue;
    completeConditions(object, own);
    if (object.type.kind === "Pod") completeWaiting(object, own);
    if (object.type.kind === "Job") completeJob(object, own);
  }
}

function citeEvent({ origin }: PrintedObject, field: JsonPath, event: PrintedObject): void {
  const line = event.origin.line - origin.line;
  if (origin.fields) origin.fields[fieldKey(field)] = [line, line];
}

function completeConditions(object: PrintedObject, events: readonly PrintedObject[]): void {
  for (const [at, condition] of listAt(object.body, "status", "conditions").entries()) {
    if (!isObject(condition)) continue;
    const known = CONDITION_EVENTS.find(
      ({ kind, type, status }) => kind === object.type.kind && type === condition.type && status === condition.status,
    );
    const telling = events.filter(({ body }) => body.reason === known?.event);
    const [first, last] = [telling[0], telling.at(-1)];
    if (!known || !first || !last) continue;
    condition.reason ??= known.reason;
    condition.message = textAt(last.body, "message")?.replace(
      /^(?:\(combined from similar events\): )?(?:Error creating: )?/,
      "",
    );
    condition.lastTransitionTime = telling.flatMap(({ body }) => textAt(body, "firstTimestamp") ?? []).sort()[0];
    citeEvent(object, ["status", "conditions", at, "message"], last);
  }
}

/** Only where the event names the container, or no other waits for that reason. */
function completeWaiting(pod: PrintedObject, events: readonly PrintedObject[]): void {
  const waiting = ["initContainerStatuses", "containerStatuses"].flatMap((list) =>
    listAt(pod.body, "status", list).flatMap((status, at) => {
      const state = valueAt(status, "state", "waiting");
      const field = ["status", list, at, "state", "waiting", "message"];
      return isObject(state) && WAITS_WITH_MESSAGE.test(String(state.reason))
        ? [{ name: textAt(status, "name"), state, field }]
        : [];
    }),
  );
  for (const { name, state, field } of waiting) {
    const event = events.findLast(({ body }) => {
      const container = textAt(body, "involvedObject", "fieldPath");
      const isOwn = container === null ? waiting.length === 1 : container.endsWith(`{${name}}`);
      return isOwn && body.reason === "Failed" && /^Error: \S+ /.test(textAt(body, "message") ?? "");
    });
    if (!event) continue;
    state.message = textAt(event.body, "message")?.slice("Error: ".length);
    citeEvent(pod, field, event);
  }
}

function completeJob(job: PrintedObject, events: readonly PrintedObject[]): void {
  const end = events.findLast(({ body }) => JOB_ENDS.has(String(body.reason)));
  if (!end || !isObject(job.body.status)) return;
  const { reason, message, lastTimestamp } = end.body;
  const condition: JsonObject = {
    type: JOB_ENDS.get(String(reason)),
    status: "True",
    reason,
    message,
    lastTransitionTime: lastTimestamp,
  };
  job.body.status.conditions = [condition];
  citeEvent(job, ["status", "conditions"], end);
}
