import type { Etcd, Measure } from "../../model/api/checks";
import { greatest, sumOf } from "../../model/collections";
import type { Evidence } from "../../model/contract";
import { countOf, formatBytes } from "../../model/format";
import type { Snapshot } from "../../model/snapshot";
import { formatDuration, MILLISECOND } from "../../model/time";
import type { ArchiveIndex } from "../../store/archive-index";
import { conditionEvidence, conditionOf } from "../facts";
import { type EtcdMember, type EtcdState, etcdState } from "../facts/etcd";
import { healthOf } from "../health";
import { check, type Examined, type Flaw, flawAt, type Outcome, percent } from "./check";
import { measureEtcd } from "./etcd-measures";

const NONE: Measure = { count: 0, medianMs: null, p99Ms: null, maxMs: null, evidence: null };
/** Where OpenShift's own alert first fires. */
const NEARLY_FULL = 0.65;
/** OpenShift's conformance tool fails a cluster at a request this slow. */
const SLOWEST_REQUEST_MS = 1000;
const LONGEST_ELECTION_MS = 5000;

const flaw = (status: Flaw["status"], note: string, evidence?: Evidence | null): Flaw => ({
  status,
  object: null,
  note,
  evidence: evidence ?? null,
});
const duration = (ms: number | null): string => formatDuration((ms ?? 0) * MILLISECOND);

export async function examineEtcd(snapshot: Snapshot, index: ArchiveIndex): Promise<Examined<Etcd>> {
  const state = etcdState(snapshot);
  const { logs, points } = await measureEtcd(snapshot, index);
  const known = new Map(state?.members.map((member) => [member.node ?? member.name, member]));
  const members = [...new Set([...known.keys(), ...logs.keys()])].sort().map((key): Etcd["members"][number] => {
    const member = known.get(key);
    return {
      name: member?.name ?? key,
      node: member?.node ?? snapshot.resolveNode(key),
      id: member?.id ?? null,
      version: member?.database?.version ?? null,
      leader: member?.leader ?? null,
      learner: member?.learner ?? false,
      healthy: member?.health?.answers ?? null,
      dbSize: member?.database?.size ?? null,
      dbSizeInUse: member?.database?.inUse ?? null,
      logged: logs.has(key),
      ...{ slowRequests: NONE, slowSyncs: NONE, compactions: NONE, lateHeartbeats: NONE, elections: NONE },
      ...logs.get(key),
    };
  });
  return {
    checks: [membersCheck(state, snapshot), sizeCheck(state), speedCheck(members)],
    page: {
      members,
      term: greatest(state?.members ?? [], ({ database }) => database?.term ?? 0)?.database?.term ?? null,
      quota: state?.quota ?? null,
      alarms: (state?.alarms ?? []).map(({ type, member }) => ({ type, member: member?.name ?? null })),
      objectCounts: state?.objectCounts ?? [],
      points: points.map((point) => ({ ...point, member: known.get(point.member)?.name ?? point.member })),
    },
  };
}

function membersCheck(state: EtcdState | null, snapshot: Snapshot): Outcome {
  const members = state?.members ?? [];
  const [asked, reported] = [members.filter(({ health }) => health), members.filter(({ database }) => database)];
  const leader = members.find((member) => member.leader);
  const [operator] = snapshot.ofKind("operator.openshift.io", "Etcd");
  const available = operator ? conditionOf(operator, "EtcdMembersAvailable") : null;
  const complaints = operator
    ? healthOf(operator, snapshot.collectedAt)
        .ailments.filter(({ state, level }) => /^EtcdMembers(?:Available|Degraded)=/.test(state) && level !== "info")
        .map(({ field, state, message }) => flawAt("failed", operator, field, message || state))
    : [];
  const ofMember = ({ name, health, database, learner }: EtcdMember): Flaw[] => {
    if (health?.answers === false)
      return [flaw("failed", `Member ${name} is unhealthy: ${health.error ?? "it gave no reason"}`, health.evidence)];
    if (learner) return [flaw("warning", `Member ${name} is a learner, and has no vote yet`, database?.evidence)];
    return !health && !database && asked.length + reported.length > 0
      ? [flaw("warning", `Member ${name} is listed, but gave no status`)]
      : [];
  };
  const corrupt = (state?.alarms ?? []).filter(({ type }) => type !== "NOSPACE");
  const answering = countOf(Math.max(asked.length, reported.length), "member");
  return check({
    id: "etcd-members",
    title: "Members",
    lacking: asked.length + reported.length === 0 && !available && "etcd_info, and no status of the etcd operator",
    flaws: [
      ...members.flatMap(ofMember),
      ...(reported.length === members.length && members.length > 0 && !leader
        ? [flaw("failed", "No member is the leader", reported[0]?.database?.evidence)]
        : []),
      ...corrupt.map(({ type, member, evidence }) =>
        flaw("failed", `The ${type} alarm is raised${member ? ` on ${member.name}` : ""}`, evidence),
      ),
      ...complaints,
    ],
    passed:
      asked.length + reported.length > 0
        ? `${answering} answered${leader ? `, and ${leader.name} leads` : ""}.`
        : `The etcd operator says: ${available?.message || "its members are available"}.`,
    evidence: [
      ...members.map(({ health, database }) => (health ?? database)?.evidence),
      operator && available && conditionEvidence(operator, available),
    ],
  });
}

function sizeCheck(state: EtcdState | null): Outcome {
  const quota = state?.quota ?? 1;
  const databases = (state?.members ?? []).flatMap(({ name, database }) => (database ? { name, ...database } : []));
  const describe = ({ size, inUse }: (typeof databases)[number]): string =>
    `${formatBytes(size)}${inUse === null ? "" : ` with ${formatBytes(inUse)} in use`}, ${percent(size / quota)} of the ${Number((quota / 2 ** 30).toFixed(1))} GiB quota`;
  const largest = greatest(databases, ({ size }) => size);
  const full = (state?.alarms ?? []).filter(({ type }) => type === "NOSPACE");
  return check({
    id: "etcd-size",
    title: "Database size",
    lacking: !largest && "etcd_info/endpoint_status.json",
    flaws: [
      ...full.map(({ member, evidence }) =>
        flaw(
          "failed",
          `The NOSPACE alarm is raised${member ? ` on ${member.name}` : ""}, so etcd refuses writes`,
          evidence,
        ),
      ),
      ...databases
        .filter(({ size }) => size >= NEARLY_FULL * quota)
        .map((database) =>
          flaw(
            database.size >= quota ? "failed" : "warning",
            `The database of ${database.name} is ${describe(database)}`,
            database.evidence,
          ),
        ),
    ],
    passed: largest ? `The largest database is ${describe(largest)}.` : "",
    evidence: [largest?.evidence],
  });
}

function speedCheck(members: Etcd["members"]): Outcome {
  const flaws = members.flatMap(({ name, slowRequests, slowSyncs, lateHeartbeats, elections }) => {
    const troubles: [Measure, string, boolean][] = [
      [slowSyncs, "slow disk sync", slowSyncs.count > 0],
      [lateHeartbeats, "late heartbeat", lateHeartbeats.count > 0],
      [slowRequests, "slow request", (slowRequests.maxMs ?? 0) >= SLOWEST_REQUEST_MS],
      [elections, "election", (elections.maxMs ?? 0) > LONGEST_ELECTION_MS],
    ];
    return troubles.flatMap(([{ count, maxMs, evidence }, noun, matters]) =>
      matters
        ? flaw("warning", `${name} logged ${countOf(count, noun)}, the longest of ${duration(maxMs)}`, evidence)
        : [],
    );
  });
  const slowest = greatest(members, ({ slowRequests }) => slowRequests.maxMs ?? 0)?.slowRequests;
  const slow = sumOf(members, ({ slowRequests }) => slowRequests.count);
  return check({
    id: "etcd-speed",
    title: "Speed",
    lacking: !members.some(({ logged }) => logged) && "log of an etcd member",
    flaws,
    passed: `No slow sync or late heartbeat is logged, and ${slow > 0 ? `the slowest of ${countOf(slow, "slow request")} took ${duration(slowest?.maxMs ?? 0)}` : "no slow request"}.`,
    evidence: [slowest?.evidence],
  });
}
