import type { Evidence } from "../../model/contract";
import { type JsonPath, listAt, numberAt, objectAt, textAt, valueAt } from "../../model/json";
import type { DataFile } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { evidenceAt } from "../../parse/locate";

export interface EtcdMember {
  /** In hexadecimal, as etcd's logs write it. */
  id: string | null;
  /** Its own name; failing that, its node or its address. */
  name: string;
  node: string | null;
  endpoint: string | null;
  learner: boolean;
  leader: boolean;
  /** Null when it was not asked. A member that only reports an alarm did answer. */
  health: { answers: boolean; took: string | null; error: string | null; evidence: Evidence } | null;
  /** Sizes are in bytes; defragmenting frees what is not in use. */
  database: {
    version: string | null;
    size: number;
    inUse: number | null;
    term: number | null;
    evidence: Evidence;
  } | null;
}

export interface EtcdAlarm {
  /** "NOSPACE" or "CORRUPT". */
  type: string;
  member: EtcdMember | null;
  evidence: Evidence;
}

export interface EtcdState {
  members: EtcdMember[];
  alarms: EtcdAlarm[];
  /** The size in bytes at which etcd refuses writes. */
  quota: number;
  /** Keys by resource, the most numerous first. */
  objectCounts: { resource: string; count: number }[];
}

const GIB = 2 ** 30;
const DEFAULT_QUOTA_GIB = 8;
/** etcdctl prints the protocol's numbers. */
const ALARM_TYPES: Record<string, string> = { 1: "NOSPACE", 2: "CORRUPT" };

interface Entry {
  value: unknown;
  at(...field: JsonPath): Evidence;
}

/** What etcdctl told the collector, from `etcd_info`. Null when the archive has none of it. */
export function etcdState(snapshot: Snapshot): EtcdState | null {
  const files = snapshot.dataFiles.filter(({ kind, historic, value }) => kind === "etcd-info" && !historic && value);
  if (files.length === 0) return null;
  const file = (name: string): DataFile | undefined => files.find(({ origin }) => origin.path.endsWith(`${name}.json`));
  const listed = entriesOf(file("member_list"), "members");
  const statuses = entriesOf(file("endpoint_status"));
  // OpenShift gives each member a second client address, on which nothing ever listens.
  const checks = entriesOf(file("endpoint_health")).filter(
    ({ value }) => !textAt(value, "endpoint")?.startsWith("unix"),
  );
  // Ids have 64 bits, and parsing rounded them; the text still has every digit.
  const digits = files.flatMap(({ origin }) => origin.text.match(/(?<=(?:ID|_id)": ?)\d{1,20}/g) ?? []);
  const hex = (id: number | null): string | null => {
    const exact = digits.find((text) => Number(text) === id);
    return exact === undefined ? null : BigInt(exact).toString(16);
  };

  // A member that has never started has no client address.
  const listedAs = ({ value }: Entry): string | null => textAt(value, "clientURLs", 0) ?? textAt(value, "peerURLs", 0);
  const askedAs = ({ value }: Entry): string | null => textAt(value, "Endpoint") ?? textAt(value, "endpoint");
  const endpoints = new Set([...listed.map(listedAs), ...[...statuses, ...checks].map(askedAs)]);
  const leaders = statuses.map(({ value }) => numberAt(value, "Status", "leader"));
  const members = [...endpoints].map((endpoint): EtcdMember => {
    const member = listed.find((entry) => listedAs(entry) === endpoint)?.value;
    const [status, check] = [statuses, checks].map((entries) => entries.find((entry) => askedAs(entry) === endpoint));
    const id = numberAt(member, "ID") ?? numberAt(status?.value, "Status", "header", "member_id");
    const host = endpoint?.replace(/^\w+:\/\/\[?|\]?:\d+$/g, "") ?? "unknown";
    const name = textAt(member, "name");
    const node = snapshot.resolveNode(name ?? host) ?? snapshot.resolveNode(host);
    return {
      id: hex(id),
      name: name ?? node ?? host,
      node,
      endpoint,
      learner: valueAt(member, "isLearner") === true,
      leader: id !== null && leaders.includes(id),
      health: check ? healthOf(check) : null,
      database: status ? databaseOf(status) : null,
    };
  });

  const raised = [
    ...entriesOf(file("alarm_list"), "alarms").map(({ value, at }) => {
      const type = textAt(value, "alarm") ?? "";
      return { type: ALARM_TYPES[type] ?? type, id: numberAt(value, "memberID"), evidence: at("alarm") };
    }),
    ...statuses.flatMap(({ value, at }) =>
      listAt(value, "Status", "errors").flatMap((error, position) => {
        const [, id, type] = /(?:memberID:(\d+) +)?alarm:(\w+)/.exec(String(error)) ?? [];
        return type ? { type, id: id ? Number(id) : null, evidence: at("Status", "errors", position) } : [];
      }),
    ),
  ];
  // Every member repeats each alarm, in words that tell more than the list's number.
  const alarms = [...new Map(raised.map((alarm) => [`${alarm.type}/${alarm.id}`, alarm])).values()].map(
    ({ type, id, evidence }) => ({
      type,
      evidence,
      member: members.find((one) => one.id && one.id === hex(id)) ?? null,
    }),
  );

  const [operator] = snapshot.ofKind("operator.openshift.io", "Etcd");
  const quota =
    numberAt(statuses[0]?.value, "Status", "dbSizeQuota") ||
    (numberAt(operator?.body, "spec", "backendQuotaGiB") || DEFAULT_QUOTA_GIB) * GIB;
  const objectCounts = Object.entries(objectAt(file("object_count")?.value))
    .map(([resource, count]) => ({ resource, count: Number(count) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  return { members: members.sort((a, b) => a.name.localeCompare(b.name, "en")), alarms, quota, objectCounts };
}

function entriesOf(file: DataFile | undefined, ...list: JsonPath): Entry[] {
  if (!file) return [];
  return listAt(file.value, ...list).map((value, position) => ({
    value,
    at: (...field) => evidenceAt(file.origin, [...list, position, ...field]),
  }));
}

function healthOf({ value, at }: Entry): EtcdMember["health"] {
  const error = textAt(value, "error");
  const answers = valueAt(value, "health") === true || Boolean(error?.startsWith("Active Alarm"));
  return { answers, took: textAt(value, "took"), error, evidence: at() };
}

function databaseOf({ value, at }: Entry): EtcdMember["database"] {
  const size = numberAt(value, "Status", "dbSize");
  if (size === null) return null;
  const [version, inUse] = [textAt(value, "Status", "version"), numberAt(value, "Status", "dbSizeInUse")];
  return { version, size, inUse, term: numberAt(value, "Status", "raftTerm"), evidence: at("Status", "dbSize") };
}
