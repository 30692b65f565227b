import { groupBy } from "../../model/collections";
import { listAt, numberAt, textAt } from "../../model/json";
import { operatorRef } from "../../model/resources";
import { parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { type Occurrence, occurrences } from "../facts";
import type { TimelineContext } from "./context";
import { type Builder, type Draft, sentence } from "./draft";

const TRACK = "Static pod revisions";
const OPERATOR_KINDS = new Map([
  ["etcd", "Etcd"],
  ["kube-apiserver", "KubeAPIServer"],
  ["kube-controller-manager", "KubeControllerManager"],
  ["kube-scheduler", "KubeScheduler"],
]);
const ROLLOUT = /Updat(?:ing|ed) node "([^"]{1,253})" from revision \d+ to (\d+)/;

interface Step extends Occurrence {
  operator: string;
  node: string;
  revision: number;
}

/** Each rollout of a static pod revision to a node, and the last failure that the operator remembers. */
export const revisions: Builder = {
  *build(context): Generator<Draft> {
    const reports = occurrences(context.snapshot, ["NodeTargetRevisionChanged", "NodeCurrentRevisionChanged"]);
    // An operator may report one step again, but takes it only once.
    const byStep = groupBy(
      reports.flatMap(stepOf),
      (step) => `${step.operator}/${step.node}/${step.revision}/${isDone(step)}`,
    );
    const steps = [...byStep.values()].map(([first]) => first as Step);
    for (const series of groupBy(steps, ({ operator, node }) => `${operator}/${node}`).values()) {
      for (const [position, step] of series.entries()) {
        const previous = series[position - 1];
        if (!isDone(step)) yield rollout(context, step, series[position + 1]);
        else if (previous?.revision !== step.revision) yield rollout(context, step, step);
      }
    }
    yield* failures(context);
  },
};

function stepOf(occurrence: Occurrence): Step[] {
  const match = ROLLOUT.exec(occurrence.event.message);
  const operator = /^openshift-(.+)-operator$/.exec(occurrence.event.namespace ?? "")?.[1];
  return match && operator ? [{ ...occurrence, operator, node: match[1] as string, revision: Number(match[2]) }] : [];
}

function isDone(step: Step): boolean {
  return step.event.reason === "NodeCurrentRevisionChanged";
}

function rollout(context: TimelineContext, step: Step, next: Step | undefined): Draft {
  const done = next !== undefined && isDone(next) && next.revision === step.revision;
  const ongoing = !next && isTarget(context, step);
  const outcome = done
    ? "was rolled out"
    : next
      ? `gave way to revision ${next.revision}`
      : ongoing
        ? "was still rolling out"
        : "began to roll out";
  return {
    object: operatorRef(step.operator),
    node: step.node,
    track: TRACK,
    basis: "events",
    label: `Revision ${step.revision}`,
    tone: "busy",
    start: step.time,
    end: ongoing ? null : (next?.time ?? step.time),
    summary: `${step.operator} revision ${step.revision} ${outcome} on ${step.node}`,
    evidence: next && next !== step ? [step.evidence, next.evidence] : [step.evidence],
    key: `${step.node}/${step.revision}`,
  };
}

function isTarget({ snapshot }: TimelineContext, { operator, node, revision }: Step): boolean {
  const [resource] = snapshot.ofKind("operator.openshift.io", OPERATOR_KINDS.get(operator) ?? "");
  return listAt(resource?.body, "status", "nodeStatuses").some(
    (status) => textAt(status, "nodeName") === node && numberAt(status, "targetRevision") === revision,
  );
}

function* failures(context: TimelineContext): Generator<Draft> {
  for (const [operator, kind] of OPERATOR_KINDS) {
    for (const resource of context.copiesOf("operator.openshift.io", kind)) {
      for (const [position, status] of listAt(resource.body, "status", "nodeStatuses").entries()) {
        const time = parseTime(textAt(status, "lastFailedTime"));
        if (time === null) continue;
        const node = textAt(status, "nodeName");
        const label = `Revision ${textAt(status, "lastFailedRevision") ?? "?"} failed`;
        const errors = listAt(status, "lastFailedRevisionErrors").join("\n");
        yield {
          object: operatorRef(operator),
          node,
          track: TRACK,
          basis: "events",
          label,
          tone: "warning",
          start: time,
          end: time,
          summary: sentence(`${label} on ${node ?? "a node"}`, textAt(status, "lastFailedReason"), errors),
          evidence: [evidenceAt(resource.origin, ["status", "nodeStatuses", position, "lastFailedTime"])],
          key: `${node}/failed`,
        };
      }
    }
  }
}
