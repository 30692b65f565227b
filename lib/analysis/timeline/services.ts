import { logEvidence } from "../../model/evidence";
import type { LogRecord } from "../../model/logs";
import { formatDuration, MINUTE, type Micros } from "../../model/time";
import { rareLines } from "../facts";
import { type Builder, type Draft, nodeRef } from "./draft";

/** Each service by the description with which systemd announces it. */
const SERVICES = [
  ["Kubernetes Kubelet", "Kubelet"],
  ["OpenShift Node", "Node service"],
  ["Container Runtime Interface for OCI", "CRI-O"],
  ["Open Container Initiative Daemon", "CRI-O"],
  ["Docker Application Container Engine", "Docker"],
] as const;
const FRAGMENTS = SERVICES.flatMap(([description]) => [`Stopping ${description}`, `Started ${description}`]);
/** Long enough for a bare-metal reboot. A later start is not the other half of a restart. */
const LONGEST_RESTART = 30 * MINUTE;

interface Announcement {
  line: LogRecord;
  node: string;
  time: Micros;
  service: string;
}

/** Each start, stop and restart of a node's kubelet and container runtime. */
export const services: Builder = {
  async build({ snapshot }): Promise<Draft[]> {
    const drafts: Draft[] = [];
    const stops = new Map<string, Announcement>();
    for (const line of await rareLines(snapshot, FRAGMENTS)) {
      const { time, source, message } = line;
      const service = SERVICES.find(([description]) => message.includes(description))?.[1];
      if (!service || source.kind !== "journal" || source.node === null) continue;
      const said = { line, node: source.node, time, service };
      const key = `${source.id}/${service}`;
      const stop = stops.get(key);
      const starts = message.includes("Started ");
      const restarts = stop && starts && time >= stop.time && time - stop.time <= LONGEST_RESTART;
      if (stop && !restarts) drafts.push(change("stopped", stop));
      if (starts) {
        drafts.push(restarts ? change("restarted", stop, said) : change("started", said));
        stops.delete(key);
      } else stops.set(key, said);
    }
    return [...drafts, ...[...stops.values()].map((stop) => change("stopped", stop))];
  },
};

function change(verb: "started" | "stopped" | "restarted", first: Announcement, last: Announcement = first): Draft {
  const { node, service, time } = first;
  return {
    object: nodeRef(node),
    node,
    track: "Kubelet and runtime",
    basis: "logs",
    label: `${service} ${verb}`,
    tone: verb === "stopped" ? "warning" : "busy",
    start: time,
    end: last.time,
    summary: `${service} ${verb} on ${node}${last === first ? "" : `, and was back in ${formatDuration(last.time - time)}`}`,
    evidence: [...new Set([first, last])].map(({ line }) => logEvidence(line)),
    key: service,
  };
}
