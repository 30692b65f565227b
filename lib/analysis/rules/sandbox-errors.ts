// What the runtime said when it could not make a pod's sandbox.
import { valueAt } from "../../model/json";
import type { Cluster } from "../diagnosis/signals/cluster";
import { excerpt } from "../diagnosis/signals/matcher";
import type { Details, Observation, Signal } from "../diagnosis/signals/signal";

const AFTER_SANDBOX = /sandbox k8s_\S{1,600}\): (.+)/s;
const AFTER_PREFACE = /(?:desc =|pod sandbox:|degraded networking:) (.+)/s;

export function sandboxErrorOf({ text }: Observation): Details {
  const error = (AFTER_SANDBOX.exec(text) ?? AFTER_PREFACE.exec(text))?.[1];
  return error ? { sandboxError: excerpt(error) } : {};
}

/** Pods of one node whose errors end alike have one problem. */
export function sameSandboxError({ node, details: { sandboxError } }: Signal): string | null {
  const ending = sandboxError?.split(": ").filter((part) => /[a-z] [a-z]/i.test(part));
  return ending?.length ? `${node}/${ending.at(-1)?.replace(/\S+/g, (word) => (/\d/.test(word) ? "#" : word))}` : null;
}

export function needsPodNetwork({ object }: Signal, cluster: Cluster): boolean {
  return valueAt(cluster.resource(object)?.body, "spec", "hostNetwork") !== true;
}

/** A fault of the node's network may stand in for an error that the archive lacks, but not overrule one that it has. */
export function waitsUnexplained(pod: Signal, cluster: Cluster): boolean {
  return (
    pod.ongoing && pod.message === "ContainerCreating" && !pod.details.sandboxError && needsPodNetwork(pod, cluster)
  );
}
