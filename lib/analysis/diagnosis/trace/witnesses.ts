// What does not say why it is unwell is followed to an error that a program logs about it.
import { weightOf } from "../../errors";
import { isSerious } from "../findings/chains";
import type { Signal } from "../signals/signal";
import { nameOf } from "../signals/wording";
import { type Inquiry, type Lead, leadsTo, type Tracer } from "./inquiry";
import { sameObject } from "./needs";

/** A quoted name with a hyphen or slash, or a cloud's id: too rare to be shared by chance. */
const RARE_NAME = /(?<=")[a-z][\w.]{0,62}[/-][\w./-]{2,200}(?=")|\b(?:[a-z]{1,8}-[\da-f]{8,17}|Z[A-Z\d]{4,31})\b/g;
const REGISTERING = /register node|updat\w{1,3} node status|\/api\/v1\/nodes|api-int\./i;

const weight = ({ error }: Signal): number => (error ? weightOf(error) : 0);

/** A controller names what it fails at, and its log has the reason that the status leaves out. */
export const traceLoggedReason: Tracer = (signal, { signals }) => {
  const { object, tags, message } = signal;
  const reports = ["object-unwell", "operator-failure", "awaits-platform"].some((tag) => tags.has(tag));
  if (!object || !reports || signal.impact === "none" || weight(signal) >= 2) return [];
  const own = tags.has("object-unwell") && /[.-]/.test(object.name) ? [object.name] : [];
  const names = [...own, ...(message.match(RARE_NAME) ?? [])];
  if (names.length === 0) return [];
  const leads = signals.flatMap((cause) => {
    const saysMore =
      cause.channel === "log" &&
      cause.count > 1 &&
      weight(cause) >= Math.max(0.5, weight(signal)) &&
      !message.includes(cause.error?.words ?? "");
    const name = saysMore && names.find((one) => cause.message.includes(one));
    return name ? leadsTo([cause], "medium", `both messages name ${name}`) : [];
  });
  // One line can make several signals, and the way to the deepest leads through the one that a title names.
  const pivots = leads.filter(({ cause }) => cause.rule.pivotal);
  return pivots.length > 0 ? pivots : leads;
};

/** A node that its kubelet cannot register gets no network pod, and reports nothing. */
export const traceKubelet: Tracer = (signal, { signals }) => {
  const isDown = signal.tags.has("node-failure") || signal.tags.has("sandbox-failure");
  if (!isDown || signal.object?.kind !== "Node" || weight(signal) > 2) return [];
  const causes = signals.filter(
    ({ tags, node, object, message }) =>
      tags.has("lasting-error") && node === signal.node && object?.kind !== "Pod" && REGISTERING.test(message),
  );
  return leadsTo(causes, "medium", "its kubelet cannot report to the API");
};

/** An error that was pasted beside an object that gives no reason of its own. */
export function tracePasted(signal: Signal, inquiry: Inquiry): Lead[] {
  if (weight(signal) > 0 || !isSerious(signal) || !inquiry.troublesOf(signal.object).includes(signal)) return [];
  const causes = inquiry.signals.filter(({ details, object }) => details.pasted && !sameObject(object, signal.object));
  return leadsTo(causes, "low", `it was pasted beside ${nameOf(signal.object)}`);
}
