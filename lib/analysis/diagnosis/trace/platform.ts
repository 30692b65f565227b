// Operators and the cluster's version wait for things that their messages do not name.

import type { Confidence } from "../../../model/contract";
import { listAt, textAt } from "../../../model/json";
import { operatorRef, refKey } from "../../../model/resources";
import { pluralOf } from "../../changes";
import { weightOf } from "../../errors";
import { isPlatform } from "../../facts";
import { isSerious } from "../findings/chains";
import type { Signal } from "../signals/signal";
import { nameOf } from "../signals/wording";
import { type Inquiry, type Lead, leadsTo, type Tracer } from "./inquiry";

const weight = ({ error }: Signal): number => (error ? weightOf(error) : 0);

export const traceOperator: Tracer = (signal, inquiry) => {
  if (signal.object?.kind !== "ClusterOperator" || !signal.tags.has("operator-failure") || weight(signal) >= 2)
    return [];
  const { name } = signal.object;
  const namespaces = inquiry.cluster.namespacesOf(name);
  const related = listAt(inquiry.graph.get(signal.object)?.body, "status", "relatedObjects");
  const isRelated = ({ object }: Signal): boolean =>
    namespaces.includes(object?.namespace ?? "") ||
    related.some(
      (entry) =>
        textAt(entry, "resource") === pluralOf(object?.kind ?? "") &&
        (textAt(entry, "name") ?? object?.name) === object?.name,
    );
  // Programs log errors all day, so one counts only if it says more than the operator does.
  const tells = (other: Signal): boolean =>
    other.tags.has("object-unwell")
      ? isSerious(other)
      : other.tags.has("lasting-error") && (weight(other) > 2 || !signal.error);
  return inquiry.signals
    .filter((other) => tells(other) && isRelated(other))
    .flatMap((cause) =>
      leadsTo(
        [cause],
        cause.tags.has("lasting-error") && weight(cause) < 2 ? "low" : "medium",
        `operator ${name} manages ${nameOf(cause.object)}`,
      ),
    );
};

/** The operators that must work for another to, beside those that all need. */
const RESTS_ON: Record<string, readonly string[]> = {
  ingress: ["dns", "machine-api", "cloud-credential"],
  authentication: ["ingress", "dns", "kube-apiserver"],
  console: ["authentication", "ingress", "dns"],
  monitoring: ["storage", "ingress", "machine-api"],
  "image-registry": ["storage", "cloud-credential", "machine-api"],
  "kube-apiserver": ["etcd"],
  "openshift-apiserver": ["etcd", "kube-apiserver"],
};
const FOUNDATION = ["network"];
/** The wildcard DNS record is made from the load balancer, so without either no route's name resolves. */
const NO_RECORD = /(?:LoadBalancerReady|DNSReady)=False/;

/** An operator that says only that a call fails, while one that it rests on says more. */
export const traceFoundation: Tracer = (signal, inquiry) => {
  const name = signal.tags.has("route-failure")
    ? "authentication"
    : signal.object?.kind === "ClusterOperator"
      ? signal.object.name
      : null;
  if (name === null) return [];
  return [...(RESTS_ON[name] ?? []), ...FOUNDATION]
    .flatMap((other) => inquiry.troublesOf(operatorRef(other)))
    .filter(
      (cause) =>
        isSerious(cause) &&
        (!cause.error || cause.error.key !== signal.error?.key) &&
        !signal.quotedBy.has(refKey(cause.object ?? operatorRef(""))),
    )
    .flatMap((cause) => {
      const confidence = restsOn(signal, cause);
      return confidence ? leadsTo([cause], confidence, `it cannot work without ${nameOf(cause.object)}`) : [];
    });
};

function restsOn(signal: Signal, cause: Signal): Confidence | null {
  const { error, message, object } = signal;
  const other = cause.object?.name ?? "";
  if (error?.kind?.blames && NO_RECORD.test(cause.message)) return "medium";
  if (!isSerious(signal)) return null;
  // A name that is a plain word, such as "network", turns up in any prose.
  if (weight(signal) < 2 && /-|etcd/.test(other) && message.includes(other)) return "medium";
  if (!cause.error || (error && error.kind?.nature !== "passing")) return null;
  return object === null && other === "ingress" ? "medium" : "low";
}

/** An install or upgrade that names no culprit waits for every part of the platform. */
export function traceStandstill(signal: Signal, inquiry: Inquiry): Lead[] {
  if (!signal.tags.has("awaits-platform") || weight(signal) > 2 || signal.impactIfCaused) return [];
  if (signal.names.some((name) => inquiry.troublesOf(name).length > 0)) return [];
  const holdsUp = ({ object, tags, lingers }: Signal): boolean =>
    tags.has("holds-platform") ||
    (!lingers && (tags.has("pod-failure") || tags.has("object-unwell")) && isPlatform(object?.namespace));
  const causes = inquiry.signals.filter((other) => isSerious(other) && holdsUp(other));
  return causes.flatMap((cause) =>
    leadsTo(
      [cause],
      cause.tags.has("holds-platform") ? "medium" : "low",
      "it names no culprit, but waits for every part of the platform",
    ),
  );
}
