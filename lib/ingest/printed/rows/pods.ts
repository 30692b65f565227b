import { type Draft, type Fields, PRESENT } from "../draft";
import { ago, integer } from "../values";
import { type Cells, fraction } from "./row";

// Reverses printPod in Kubernetes' pkg/printers/internalversion. A row names no container, so one with no name stands for all.

const PHASES = new Map([
  ["Running", "Running"],
  ["NotReady", "Running"],
  ["Pending", "Pending"],
  ["SchedulingGated", "Pending"],
  ["Completed", "Succeeded"],
  ["Succeeded", "Succeeded"],
  ["Failed", "Failed"],
  ["Unknown", "Unknown"],
]);
/** Reasons that the kubelet gives a pod as a whole. */
const REJECTED =
  /^(?:Evicted|OutOf\w+|NodeAffinity|NodeLost|NodeShutdown|Shutdown|Terminated|UnexpectedAdmissionError|DeadlineExceeded|Preempting|SysctlForbidden)$/;
const ENDED =
  /^(?:Error|OOMKilled|Completed|ContainerCannotRun|StartError|ContainerStatusUnknown|ExitCode:\d+|Signal:\d+)$/;

function stateOf(status: string): Draft {
  if (status === "Running" || status === "NotReady") return { running: PRESENT };
  if (/^\d+\/\d+$/.test(status)) return { running: PRESENT };
  if (!ENDED.test(status)) return { waiting: { reason: status } };
  return {
    terminated: { reason: status, exitCode: status === "Completed" ? 0 : integer(status.split("ExitCode:")[1]) },
  };
}

export function podOfRow(cells: Cells): Fields {
  const shown = cells.STATUS ?? "Unknown";
  const status = shown.replace(/^Init:/, "");
  const [ready = 0, wanted] = fraction(cells.READY);
  const restarts = integer(cells.RESTARTS) ?? 0;
  const isRejected = REJECTED.test(status);
  const hasContainers =
    !isRejected && !/^(?:Pending|SchedulingGated|Terminating|Unknown|Failed|Succeeded)$/.test(status);
  const lastRestart = ago(/\((\S+) ago\)/.exec(cells.RESTARTS ?? "")?.[1]);
  const container = {
    name: "",
    ready: ready === wanted,
    restartCount: restarts,
    state: stateOf(status),
    lastState: { terminated: { finishedAt: lastRestart } },
  };
  const hasRun = restarts > 0 || ready > 0 || status === "CrashLoopBackOff";
  const phase =
    shown !== status
      ? "Pending"
      : (PHASES.get(status) ??
        (isRejected ? "Failed" : hasRun ? "Running" : ENDED.test(status) ? "Failed" : "Pending"));
  const isUnscheduled = status === "Pending" && "NODE" in cells && cells.NODE === undefined;
  return {
    metadata: { deletionTimestamp: status === "Terminating" ? ago("0s") : undefined },
    spec: { nodeName: cells.NODE },
    status: {
      phase: status === "Terminating" ? undefined : phase,
      reason: isRejected ? status : undefined,
      podIP: cells.IP,
      nominatedNodeName: cells["NOMINATED NODE"],
      conditions: [
        isUnscheduled ? { type: "PodScheduled", status: "False" } : undefined,
        wanted === undefined ? undefined : { type: "Ready", status: ready === wanted ? "True" : "False" },
      ],
      [shown === status ? "containerStatuses" : "initContainerStatuses"]: hasContainers ? [container] : undefined,
    },
  };
}
