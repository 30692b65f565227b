// Checks the scheduler's reasons against the nodes, and follows the one that is left.

import type { Evidence, ObjectRef } from "../../../model/contract";
import { listAt, objectAt, textAt } from "../../../model/json";
import { type Resource, refOf } from "../../../model/resources";
import { evidenceAt } from "../../../parse/locate";
import { type Obstacle, type Reason, schedulerReasons } from "../../errors/scheduler";
import { conditionsOf } from "../../facts";
import { needsOf } from "../../graph/needs";
import { allocatableOf, isCordoned, NODE_AFFINITY, requestOf, suits, untolerated } from "../../graph/placement";
import { labelsText, selectorText } from "../../graph/selectors";
import { run } from "../signals/commands";
import { listed, nameOf } from "../signals/wording";
import { controllerSilent, type Flaw, noNodeFits } from "./flaw";
import { type Inquiry, type Lead, leadsTo, type Tracer } from "./inquiry";
import { sameObject } from "./needs";
import { NO_WORKERS } from "./workers";

const CONTROL_PLANE = /node-role\.kubernetes\.io\/(?:master|control-plane)/;
/** With one more node, these would not hold the pod back. */
const FOR_WANT_OF_NODES: readonly Obstacle[] = ["ports", "resources", "spread", "anti-affinity"];

interface Case {
  pod: Resource | null;
  owner: ObjectRef;
  reasons: Reason[];
  /** Those that its selector and affinity pick. */
  nodes: Resource[];
  evidence: Evidence[];
  inquiry: Inquiry;
}

export const traceScheduling: Tracer = (signal, inquiry) => {
  if (!signal.tags.has("pod-unschedulable") || !signal.object) return [];
  const pod = inquiry.pod(signal);
  const owner = inquiry.cluster.workload(signal.object);
  const evidence = signal.evidence().slice(0, 1);
  if (signal.details.unheard) return unheard(pod, owner, evidence, inquiry);
  const said = [
    signal.message,
    ...inquiry.cluster
      .eventsAbout(signal.object)
      .map(({ message }) => message)
      .reverse(),
  ];
  const reasons = schedulerReasons(said.find((text) => text.includes("nodes are available")) ?? "");
  const nodes = inquiry.graph.all("Node").filter((node) => suits(node, pod));
  const obstacle = reasons[0]?.obstacle ?? "other";
  const claims = (pod ? needsOf(pod) : []).filter(({ to }) => to.kind === "PersistentVolumeClaim");
  if (obstacle === "claim" || obstacle === "other") {
    return claims.flatMap(({ to }) => leadsTo(inquiry.troublesOf(to), "high", `it mounts ${nameOf(to)}`));
  }
  // The rule for a node's pressure links the pods that its taint keeps out.
  if (reasons.some(({ text }) => /node\.kubernetes\.io\/\w+-pressure/.test(text))) return [];
  const isPressed = (node: Resource): boolean =>
    untolerated(node, pod).length === 0 &&
    conditionsOf(node).some(({ type, status }) => type.endsWith("Pressure") && status === "True");
  if (hidesTaints(reasons) && nodes.some(isPressed)) return [];
  const siblings =
    obstacle === "anti-affinity" || obstacle === "ports"
      ? inquiry.signals.filter(
          ({ tags, object }) =>
            tags.has("pod-stuck-terminating") && object && sameObject(inquiry.cluster.workload(object), owner),
        )
      : [];
  if (siblings.length > 0) return leadsTo(siblings, "medium", "the old pod keeps the place that its replacement needs");
  const about: Case = { pod, owner, reasons, nodes, evidence, inquiry };
  const flaw = obstacle === "resources" ? shortage(about) : null;
  const lost = flaw && !flaw.passing ? [] : lostNodes(about, obstacle);
  if (lost.length > 0) return lost;
  const own = flaw ?? unmet(about, obstacle);
  return leadsTo([inquiry.found(own)], "high", "the scheduler says so");
};

/** Current schedulers do not name the taint, so only the nodes can tell whether it is for pressure or silence. */
function hidesTaints(reasons: Reason[]): boolean {
  return reasons.some(({ text }) => text.includes("untolerated taint(s)"));
}

/** Nodes that the pod could use, were they not down or cordoned. */
function lostNodes({ pod, reasons, nodes, inquiry }: Case, obstacle: Obstacle): Lead[] {
  const said = (one: Obstacle): boolean => reasons.some((reason) => reason.obstacle === one);
  const usable = nodes.filter((node) => untolerated(node, pod).length === 0);
  const isOnlyReason =
    obstacle === "down" ||
    obstacle === "cordoned" ||
    usable.every((node) => isCordoned(node) || inquiry.troublesOf(node).length > 0);
  // Nodes that are fit, and turn the pod away for a reason of its own, would do so with the others back too.
  if (!isOnlyReason && !FOR_WANT_OF_NODES.includes(obstacle)) return [];
  const down = usable
    .filter((node) => (isCordoned(node) ? said("cordoned") : said("down") || hidesTaints(reasons)))
    .flatMap((node) => inquiry.troublesOf(node));
  const confidence = isOnlyReason ? "high" : "medium";
  if (down.length > 0) return leadsTo(down, confidence, "the scheduler rules out that node, which would suit the pod");
  const cordoned = said("cordoned") && obstacle !== "resources" ? usable.filter(isCordoned) : [];
  // A control plane node may be cordoned for good, and is no loss to a pod that may run on workers.
  const isWorker = ({ name }: Resource): boolean => !inquiry.cluster.isControlPlane(name);
  const mayUseWorkers = !said("selector") && nodes.some((node) => isWorker(node) && !isCordoned(node));
  if (mayUseWorkers && !cordoned.some(isWorker)) return [];
  if (cordoned.length !== 1) return [];
  return leadsTo(
    inquiry.about(cordoned[0] ?? null, "cordon"),
    confidence,
    "the scheduler rules out that node, which would suit the pod",
  );
}

function shortage({ pod, owner, reasons, nodes, evidence }: Case): Flaw {
  const short = reasons.flatMap(({ obstacle, text }) =>
    obstacle === "resources" ? (/Insufficient (\S+)/.exec(text)?.[1] ?? "pods") : [],
  );
  const flaw = { rule: noNodeFits, object: owner, evidence };
  const most = (resource: string): number =>
    Math.max(...nodes.map((node) => allocatableOf(node, resource) ?? Number.POSITIVE_INFINITY));
  const impossible =
    pod && nodes.length > 0 ? short.find((resource) => requestOf(pod, resource) > most(resource)) : undefined;
  if (pod && impossible) {
    const asks = `${owner.name} requests ${amount(requestOf(pod, impossible), impossible)} of ${impossible}`;
    return {
      ...flaw,
      clause: `${asks}, more than any node has (insufficient ${impossible}: at most ${amount(most(impossible), impossible)})`,
      advice: "Lower the request, or add a node that can meet it.",
    };
  }
  const cordoned = nodes
    .filter((node) => isCordoned(node) && untolerated(node, pod).length === 0)
    .map(({ name }) => name);
  const asked = short.flatMap((resource) =>
    pod && requestOf(pod, resource) > 0 ? `${amount(requestOf(pod, resource), resource)} of ${resource}` : [],
  );
  return {
    ...flaw,
    clause: `the nodes have insufficient ${short.map((resource) => (resource === "pods" ? "room for pods" : resource)).join(" and ")} left for ${owner.name}${asked.length > 0 ? `, which requests ${asked.join(" and ")}` : ""}`,
    advice: "Add a node, or lower the requests of this pod or of its neighbours.",
    passing: true,
    rival: cordoned[0]
      ? {
          cause: `${listed(cordoned, 3)} is cordoned`,
          test: "If the pod starts once that is lifted, the cluster was only short of that node.",
        }
      : undefined,
  };
}

function amount(value: number, resource: string): string {
  if (!/memory|storage|hugepages/.test(resource)) return String(Number(value.toFixed(3)));
  return value >= 2 ** 30 ? `${Number((value / 2 ** 30).toFixed(1))}Gi` : `${Math.round(value / 2 ** 20)}Mi`;
}

function unmet(about: Case, obstacle: Obstacle): Flaw {
  const { pod, owner, reasons, nodes, evidence, inquiry } = about;
  const flaw = { rule: noNodeFits, object: owner, evidence };
  const all = inquiry.graph.all("Node");
  const early = ["cordoned", "down", "taint", "selector"].includes(obstacle);
  const said = reasons.map(({ text }) => text).join("; ");
  const taints = [...new Set(nodes.flatMap((node) => untolerated(node, pod)))];
  const named = reasons.flatMap(({ obstacle: one, text }) =>
    one === "taint" ? (/\{([^}]*?):? ?\}/.exec(text)?.[1] ?? []) : [],
  );
  const custom = (taints.length > 0 ? taints : named).filter((taint) => !CONTROL_PLANE.test(taint));
  const open = nodes.filter((node) => !isCordoned(node) && untolerated(node, pod).length === 0);
  // `describe` does not print affinity, so a node may seem to suit that the scheduler says does not.
  if (obstacle === "selector" && (nodes.length === 0 || open.length > 0)) return unmatched(about);
  if (early && custom.length > 0 && open.length === 0) {
    const tainted = nodes.filter((node) => untolerated(node, pod).some((taint) => custom.includes(taint)));
    const clause = `${owner.name} does not tolerate the taint ${listed(custom, 2)}${
      tainted[0]
        ? ` on ${listed(
            tainted.map(({ name }) => name),
            3,
          )}`
        : ""
    }`;
    const lines = tainted
      .slice(0, 1)
      .map((node) => evidenceAt(node.origin, ["spec", "taints"], custom[0]?.split(/[=:]/)[0]));
    return {
      ...flaw,
      clause,
      advice: "Remove the taint, or add a toleration for it.",
      evidence: [...lines, ...evidence],
      concerns: tainted.map(refOf),
    };
  }
  const cordoned = nodes.filter((node) => isCordoned(node) && untolerated(node, pod).length === 0);
  if (early && reasons.some((reason) => reason.obstacle === "cordoned") && (cordoned.length > 0 || all.length === 0)) {
    const [first] = cordoned;
    return {
      ...flaw,
      object: first ?? owner,
      clause: `every node that it could use is cordoned${
        first
          ? ` (${listed(
              cordoned.map(({ name }) => name),
              4,
            )})`
          : ""
      }`,
      advice: "Find out who cordoned them, and uncordon those whose maintenance is over.",
      evidence: [
        ...cordoned.slice(0, 3).map((node) => evidenceAt(node.origin, ["spec", "unschedulable"])),
        ...evidence,
      ],
      command: run("Uncordon a node")`oc adm uncordon ${cordoned.at(-1)?.name}`,
    };
  }
  if (
    early &&
    CONTROL_PLANE.test(said) &&
    all.every(({ name }) => inquiry.cluster.isControlPlane(name)) &&
    reasons.length === 1
  ) {
    return {
      ...flaw,
      object: all[0] ?? owner,
      clause: NO_WORKERS,
      advice: "Find out why no worker has joined: its Machine, its console, and its certificate requests.",
      certainty: "medium",
    };
  }
  const rules = (type: string): string =>
    listAt(pod?.body, "spec", "affinity", type, "requiredDuringSchedulingIgnoredDuringExecution").map(
      (term) => ` (${selectorText(objectAt(term, "labelSelector"))})`,
    )[0] ?? "";
  const [clause, advice] = {
    "anti-affinity": [
      `pod anti-affinity rules${rules("podAntiAffinity")} keep ${owner.name} off every node that it could use`,
      "Add a node, run fewer replicas, or make the rule a preference.",
    ],
    affinity: [
      `no node runs the pods that the pod affinity of ${owner.name} demands${rules("podAffinity")}`,
      "Start those pods, or correct the rule.",
    ],
    spread: [
      `no node meets the topology spread constraints of ${owner.name}`,
      "Check that the nodes carry the constraint's topology label, or relax the constraint.",
    ],
    ports: [
      `the host port that ${owner.name} asks for is taken on every node that it could use`,
      "Choose another host port, or add a node.",
    ],
    "volume-place": [
      `the node affinity of the volume of ${owner.name} ties it to a node or zone that the pod cannot use`,
      "Provide a node where the volume is, or correct the volume's node affinity.",
    ],
  }[obstacle as string] ?? [
    `no node takes ${owner.name} (${said})`,
    "Compare the pod's selectors and tolerations with the nodes.",
  ];
  return {
    ...flaw,
    clause: clause ?? "",
    advice: advice ?? "",
    passing: FOR_WANT_OF_NODES.includes(obstacle) && mayMakeRoom(about),
    certainty: early ? "medium" : "high",
  };
}

/** In a rollout, a pod of the old revision leaves its place to the new one. */
function mayMakeRoom({ pod, owner, inquiry }: Case): boolean {
  const revisions = new Set(
    inquiry.graph.owned(owner).flatMap(({ kind, owners }) => (kind === "Pod" ? owners[0]?.name : [])),
  );
  return !pod || revisions.size !== 1;
}

function unmatched({ pod, owner, nodes, evidence }: Case): Flaw {
  const selector = labelsText(objectAt(pod?.body, "spec", "nodeSelector"));
  const affinity = listAt(pod?.body, ...NODE_AFFINITY)
    .map(selectorText)
    .filter(Boolean)
    .join(" or ");
  const stated = [selector && `node selector ${selector}`, affinity && `node affinity ${affinity}`]
    .filter(Boolean)
    .join(" and ");
  const known = nodes.length === 0 && stated;
  return {
    rule: noNodeFits,
    object: owner,
    clause: `no node has the labels that ${owner.name} asks for by its ${known || (selector ? "node selector or affinity" : "node affinity")}`,
    advice: "Correct what the pod asks for, or label a node to match.",
    evidence: [
      ...(pod && known ? [evidenceAt(pod.origin, selector ? ["spec", "nodeSelector"] : NODE_AFFINITY)] : []),
      ...evidence,
    ],
  };
}

function unheard(pod: Resource | null, owner: ObjectRef, evidence: Evidence[], inquiry: Inquiry): Lead[] {
  const name = textAt(pod?.body, "spec", "schedulerName") ?? "default-scheduler";
  const own = name !== "default-scheduler";
  const failing = own
    ? []
    : inquiry.signals.filter(
        ({ object, tags }) =>
          tags.has("pod-failure") && /^(?:openshift-)?kube-scheduler-(?!guard|operator)/.test(object?.name ?? ""),
      );
  if (failing.length > 0) return leadsTo(failing, "medium", "no scheduler has looked at the pod");
  const cause = inquiry.found({
    rule: controllerSilent,
    object: own ? owner : { kind: "SystemdUnit", namespace: null, name: "kube-scheduler" },
    clause: own
      ? `${owner.name} asks for the scheduler ${name}, which has not looked at its pod`
      : "the scheduler (kube-scheduler) is not placing pods, nor saying why",
    advice: own
      ? "Correct schedulerName, or start that scheduler."
      : "Check that kube-scheduler runs on the control plane, and holds its lease.",
    evidence: own && pod ? [evidenceAt(pod.origin, ["spec", "schedulerName"])] : evidence,
    certainty: "medium",
  });
  return leadsTo([cause], "high", "the pod has neither a node nor a word from a scheduler");
}
