// Why the cluster lacks the nodes that it should have.
import type { Signal } from "../signals/signal";
import { noNodeFits } from "./flaw";
import { leadsTo, type Tracer } from "./inquiry";

const MAKES_NODES = new Set(["Machine", "MachineSet", "BareMetalHost", "NodePool", "ControlPlaneMachineSet"]);
export const NO_WORKERS = "the cluster has no worker nodes";

/** Workers come from Machines, and join once their certificate requests are approved. */
export const traceMissingWorkers: Tracer = (signal, { signals, cluster }) => {
  const hasNone = signal.details.clause === NO_WORKERS;
  if (!hasNone && !(signal.rule === noNodeFits && signal.young)) return [];
  const homes = cluster.namespacesOf("machine-api");
  const makes = ({ object, tags, error, young }: Signal): boolean =>
    (MAKES_NODES.has(object?.kind ?? "") && !young) ||
    (hasNone &&
      (tags.has("keeps-nodes-out") ||
        (homes.includes(object?.namespace ?? "") && (tags.has("pod-failure") || Boolean(error)))));
  return leadsTo(signals.filter(makes), "medium", "that is where workers come from");
};

/** A machine that exists boots from its pool's rendered config, and then asks for a certificate. */
export const traceUnjoinedMachine: Tracer = ({ object, details }, { signals }) => {
  if (object?.kind !== "Machine" || details.state !== "phase Provisioned") return [];
  const keepsOut = ({ tags, message }: Signal): boolean =>
    tags.has("keeps-nodes-out") || (tags.has("pool-failure") && /failed to render/i.test(message));
  return leadsTo(signals.filter(keepsOut), "medium", "a new node needs that to join");
};
