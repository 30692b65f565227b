// A change to something on the chain, shortly before the onset, is the likeliest root.
import type { ObjectRef } from "../../../model/contract";
import { HOUR, MINUTE, SECOND } from "../../../model/time";
import type { Change, History } from "../../changes";
import { isReady } from "../../graph/graph";
import { needsOf } from "../../graph/needs";
import { type Chain, members } from "../findings/chains";
import { tellsError } from "../findings/root";
import type { Signal } from "../signals/signal";
import type { Inquiry } from "./inquiry";

/** A flaw may lie unnoticed until a pod next starts; a program that fails because of an edit does so at once. */
const LOOK_BACK = { flaw: 24 * HOUR, failure: 15 * MINUTE };
/** These do harm by being there. Of anything else, its creation is no change to something that worked. */
const GATES = new Set(["NetworkPolicy", "ResourceQuota"]);
const ROUNDING = 5 * SECOND;

/** Gives each root that still holds the edit that came before it, and each flaw a start. */
export function dateRoots(chains: readonly Chain[], history: History, inquiry: Inquiry): void {
  for (const chain of chains) {
    const root = chain.signal;
    const signals = members(chain).map(({ signal }) => signal);
    if (!root.ongoing || signals.every(({ impact }) => impact === "none")) continue;
    const isFlaw = root.tags.has("flaw");
    const starts = signals.flatMap(({ start }) => start ?? []);
    const onset =
      isFlaw || root.start === null ? (starts.length > 0 ? Math.min(...starts) : inquiry.cluster.now) : root.start;
    const earliest = (onset ?? 0) - LOOK_BACK[isFlaw ? "flaw" : "failure"];
    // A flaw is in the object as it is now, so its last edit counts even if something else failed before.
    const fits = ({ time }: Change): boolean =>
      time !== null &&
      time >= earliest &&
      (isFlaw || time <= (onset ?? time) + ROUNDING || isStillRolling(root, inquiry));
    const changes = suspectsOf(root, inquiry).flatMap((object) =>
      history.of(object).filter((change) => fits(change) && (!change.created || GATES.has(object.kind))),
    );
    root.change = changes.sort((a, b) => (a.time ?? 0) - (b.time ?? 0)).at(-1);
    if (isFlaw) root.start = root.change?.time ?? root.start ?? (starts.length > 0 ? onset : null);
    citeSetting(root, inquiry);
  }
}

/** The pod is the new revision's, and an old one still runs. */
function isStillRolling(root: Signal, inquiry: Inquiry): boolean {
  const pod = inquiry.pod(root);
  const isOlder = (other: NonNullable<typeof pod>): boolean =>
    other.kind === "Pod" && isReady(other) && other.owners[0]?.name !== pod?.owners[0]?.name;
  return pod !== null && inquiry.graph.owned(inquiry.owner(pod)).some(isOlder);
}

function suspectsOf(root: Signal, inquiry: Inquiry): ObjectRef[] {
  const { object, names, error } = root;
  if (!object || root.tags.has("pod-stuck-terminating")) return [];
  if (root.tags.has("flaw")) return [object, ...names];
  const pod = inquiry.pod(root);
  const configuration = (pod && tellsError(root) ? needsOf(pod) : []).filter(
    ({ to, role }) =>
      /^(?:ConfigMap|Secret)$/.test(to.kind) && (role === "pulls with") === root.tags.has("image-pull-failing"),
  );
  const gate = { "quota-exceeded": "ResourceQuota", "quota-needs-values": "ResourceQuota" }[error?.kind?.id ?? ""];
  return [
    pod ? inquiry.owner(pod) : object,
    ...configuration.map(({ to }) => to),
    ...(gate ? [{ kind: gate, namespace: object.namespace, name: error?.fields.quota ?? "" }] : []),
    ...(error?.kind?.id === "pod-security"
      ? [{ kind: "Namespace", namespace: null, name: object.namespace ?? "" }]
      : []),
  ];
}

/** Says where the pod got the host that its error is about. */
function citeSetting(root: Signal, inquiry: Inquiry): void {
  const [pod, host] = [inquiry.pod(root), root.error?.fields.host];
  const setting = pod && host ? inquiry.addressesOf(pod).find((address) => address.host === host)?.setting : undefined;
  if (!setting) return;
  const { evidence } = root;
  root.details.setting = `set by ${setting.label}`;
  root.evidence = () => [...evidence(), setting.evidence(host)];
}
