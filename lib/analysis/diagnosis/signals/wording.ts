import type { ObjectRef } from "../../../model/contract";
import { type Duration, formatDuration, formatTime, type Micros, SECOND } from "../../../model/time";
import { shortened } from "../../errors/shortened";
import type { Signal } from "./signal";

const KIND_WORDS: Record<string, string> = {
  Pod: "pod",
  Node: "node",
  ClusterOperator: "operator",
  MachineConfigPool: "pool",
  Container: "container",
  AnsibleTask: "task",
  SystemdUnit: "service",
  PersistentVolumeClaim: "claim",
  LogFile: "log",
  Alert: "alert",
};

export function kindOf(object: ObjectRef | null): string {
  return object ? (KIND_WORDS[object.kind] ?? object.kind) : "client";
}

export function nameOf(object: ObjectRef | null): string {
  return object ? `${kindOf(object)} ${object.name}` : "a client";
}

/** "pod dns-default-x2k4q". */
export function who({ object }: Signal): string {
  return nameOf(object);
}

/** " on master-0", or nothing. */
export function on({ node }: Signal): string {
  return node ? ` on ${node}` : "";
}

/** The wording for a signal that still holds, or the one for a signal that is over. */
export function tense({ ongoing }: Signal, present: string, past: string): string {
  return ongoing ? present : past;
}

export function cannot(signal: Signal): string {
  return tense(signal, "cannot", "could not");
}

export function is(signal: Signal): string {
  return tense(signal, "is", "was");
}

/** "a, b and c", or "a, b and 3 more". */
export function listed(names: readonly string[], most: number): string {
  const parts = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : (parts[0] ?? "");
}

/** To a tenth of a second: finer figures would claim more than the clocks know. */
export function roughly(duration: Duration): string {
  return Math.abs(duration) < SECOND ? "under a second" : formatDuration(duration);
}

/** To the second, for prose. */
export function moment(time: Micros): string {
  return `${formatTime(time).slice(0, 19).replace("T", " ")} UTC`;
}

export function sentence(clause: string): string {
  return `${capitalised(clause)}${/[.?!]$/.test(clause) ? "" : "."}`;
}

/** A clause that starts with a name, such as "etcd" or "bootkube", keeps the name's spelling. */
export function capitalised(clause: string): string {
  return /^(?:etcd|bootkube|kube-)/.test(clause) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1);
}

export { shortened };
