// What etcdctl told the collector. It asks once, so each of these is known to hold at collection only.
import { greatest } from "../../../model/collections";
import type { Evidence } from "../../../model/contract";
import { countOf } from "../../../model/format";
import type { Cluster } from "../../diagnosis/signals/cluster";
import { run } from "../../diagnosis/signals/commands";
import type { Command, Details, Sighting, Signal } from "../../diagnosis/signals/signal";
import { type EtcdMember, type EtcdState, etcdState } from "../../facts";

/** The level at which etcd's own alert becomes a warning. */
const NEARLY_FULL = 0.75;

const stateOf = ({ snapshot }: Cluster): EtcdState | null => etcdState(snapshot);

export function alarmSightings(cluster: Cluster, type: string): Sighting[] {
  const state = cluster.once(stateOf);
  if (!state) return [];
  return state.alarms
    .filter((alarm) => alarm.type === type)
    .map(({ member, evidence }) => {
      const sized = member?.database ? member : largest(state);
      const details = { ...sizesOf(sized, state), ...(member && { member: member.name }) };
      return atCollection(cluster, `alarm:${type}`, details, [evidence, sized?.database?.evidence]);
    });
}

/** With the alarm raised, it is no longer nearly full. */
export function nearlyFull(cluster: Cluster): Sighting[] {
  const state = cluster.once(stateOf);
  const member = state && largest(state);
  if (!state || !member?.database || member.database.size < NEARLY_FULL * state.quota) return [];
  if (state.alarms.some(({ type }) => type === "NOSPACE")) return [];
  return [atCollection(cluster, "", sizesOf(member, state), [member.database.evidence])];
}

export function silentMembers(cluster: Cluster): Sighting[] {
  const asked = cluster.once(stateOf)?.members.filter(({ health }) => health) ?? [];
  const silent = asked.filter(({ health }) => !health?.answers);
  // The check reads through the quorum, so one member that passes proves that there is one.
  const quorum = asked.length > 1 && silent.length === asked.length ? { quorum: "lost" } : undefined;
  return silent.map(({ name, health }) =>
    atCollection(cluster, health?.error ?? "", { member: name, checked: "true", ...quorum }, [health?.evidence]),
  );
}

/** " (7.1 GiB of 8 GiB)", or nothing. */
export function quotaUse({ details: { size, quota } }: Signal): string {
  return size ? ` (${size} of ${quota})` : "";
}

/** How to make room, by what fills the database. */
export function makingRoom({ details: { free, commonest } }: Signal): string {
  if (free) return `Defragment each member, the leader last: ${free} of the database is no longer in use.`;
  const lead = commonest ? ` (the most numerous: ${commonest})` : "";
  return `Find the kind of object that grew${lead} and delete the surplus, then defragment each member.`;
}

/** The unit in which the quota is set. */
function inGiB(bytes: number): string {
  return `${Number((bytes / 2 ** 30).toFixed(1))} GiB`;
}

function largest({ members }: EtcdState): EtcdMember | null {
  return greatest(members, ({ database }) => database?.size ?? 0);
}

function sizesOf(member: EtcdMember | null, { quota, objectCounts: [most] }: EtcdState): Details {
  if (!member?.database) return {};
  const { size, inUse } = member.database;
  return {
    size: inGiB(size),
    quota: inGiB(quota),
    ...(inUse !== null && inUse < size / 2 && { free: inGiB(size - inUse) }),
    ...(most && { commonest: countOf(most.count, most.resource, most.resource) }),
  };
}

function atCollection({ now }: Cluster, message: string, details: Details, lines: (Evidence | undefined)[]): Sighting {
  const evidence = (): Evidence[] => lines.filter((line) => line !== undefined);
  return { object: null, node: null, start: now, end: null, ongoing: true, message, details, evidence };
}

export function etcdStatus(): Command | null {
  return run("Check etcd's members")`oc get pods -n openshift-etcd -l app=etcd -o wide`;
}
