import type { Upgrade } from "../../model/api/checks";
import { distinct } from "../../model/collections";
import { countOf } from "../../model/format";
import { listAt, numberAt, objectAt, textAt, valueAt } from "../../model/json";
import type { Resource } from "../../model/resources";
import type { Snapshot } from "../../model/snapshot";
import { formatTimeOrNull, SECOND } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import { clusterVersionOf, conditionEvidence, conditionsOf, versionHistory } from "../facts";
import { healthOf, isUnwell } from "../health";
import { listed } from "../profile/wording";
import { check, type Examined, type Flaw, flawAt, groupedRef, type Outcome } from "./check";
import { originalCsvs } from "./operators";
import { callersOf, REQUEST_COUNTS } from "./request-counts";

const CONFIG = "config.openshift.io";
/** These walk every API that the server offers, and stop calling one when it is gone. */
const CALLS_EVERYTHING =
  /^system:(?:kube-controller-manager|cluster-policy-controller|apiserver|serviceaccount:kube-system:(?:generic-garbage-collector|namespace-controller|resourcequota-controller)|serviceaccount:openshift-must-gather-.*)$/;

export async function examineUpgrade(snapshot: Snapshot): Promise<Examined<Upgrade>> {
  const version = clusterVersionOf(snapshot);
  const [gates, ceilings, removed] = await Promise.all([
    gatesCheck(snapshot),
    ceilingsCheck(snapshot),
    removedApis(snapshot),
  ]);
  const history = versionHistory(snapshot).map(({ kind, version, state, start, end }) => {
    const until = end ?? (state === "in-progress" ? snapshot.collectedAt : null);
    const seconds = start !== null && until !== null ? (until - start) / SECOND : null;
    return { kind, version, state, start: formatTimeOrNull(start), end: formatTimeOrNull(end), seconds };
  });
  return {
    checks: [
      upgradeableCheck(snapshot),
      gates,
      ...removed.checks,
      budgetsCheck(snapshot),
      poolsCheck(snapshot),
      requestsCheck(snapshot),
      ceilings,
    ],
    page: {
      channel: textAt(version?.body, "spec", "channel"),
      available: listAt(version?.body, "status", "availableUpdates").flatMap(
        (update) => textAt(update, "version") ?? [],
      ),
      history: history.reverse(),
      removedApis: removed.page,
    },
  };
}

/** "4.14.8" as 4014, so that minor versions compare as numbers. */
function minorOf(version: string | null | undefined): number | null {
  const [, major, minor] = /(\d+)\.(\d+)/.exec(version ?? "") ?? [];
  return major ? Number(major) * 1000 + Number(minor) : null;
}

function upgradeableCheck({ ofKind }: Snapshot): Outcome {
  const objects = [...ofKind(CONFIG, "ClusterOperator"), ...ofKind(CONFIG, "ClusterVersion")];
  const stated = objects.flatMap((resource) =>
    conditionsOf(resource).flatMap((condition) =>
      condition.type.startsWith("Upgradeable")
        ? { resource, condition, evidence: conditionEvidence(resource, condition) }
        : [],
    ),
  );
  return check({
    id: "upgradeable",
    title: "Upgradeable conditions",
    lacking:
      !objects.some((resource) => conditionsOf(resource).length > 0) && "status of the ClusterVersion or an operator",
    flaws: stated
      .filter(({ condition }) => condition.status === "False")
      .map(({ resource, condition: { type, message, reason }, evidence }) => ({
        status: "warning",
        object: groupedRef(resource),
        note: [`${type}=False`, message || reason].filter(Boolean).join(": "),
        evidence,
      })),
    passed: `Of ${countOf(objects.length, "object")}, none holds back the next minor version.`,
    evidence: [stated[0]?.evidence],
  });
}

async function gatesCheck(snapshot: Snapshot): Promise<Outcome> {
  const version = clusterVersionOf(snapshot);
  const maps = await snapshot.whole(
    snapshot
      .ofKind("", "ConfigMap")
      .filter(({ namespace, name }) =>
        /^openshift-config(?:-managed\/admin-gates|\/admin-acks)$/.test(`${namespace}/${name}`),
      ),
  );
  const [gates, acks] = ["admin-gates", "admin-acks"].map((name) => maps.find((map) => map.name === name));
  const current = minorOf(snapshot.manifest.cluster.version);
  const closed = (map: Resource): Flaw[] =>
    Object.keys(objectAt(map.body, "data"))
      .filter((gate) => minorOf(gate) === current && textAt(acks?.body, "data", gate) !== "true")
      .map((gate) =>
        flawAt(
          "warning",
          map,
          ["data", gate],
          `${gate} ${acks ? "has not been acknowledged" : "needs acknowledging, and admin-acks was not collected"}`,
        ),
      );
  const unmanaged = (resource: Resource): Flaw[] =>
    listAt(resource.body, "spec", "overrides").flatMap((override, position) =>
      valueAt(override, "unmanaged") === true
        ? flawAt(
            "warning",
            resource,
            ["spec", "overrides", position, "name"],
            `An override leaves ${textAt(override, "kind")} ${textAt(override, "name")} unmanaged, which blocks upgrades`,
          )
        : [],
    );
  const previews = snapshot.ofKind(CONFIG, "FeatureGate").flatMap((gate) => {
    const set = textAt(gate.body, "spec", "featureSet");
    return set?.endsWith("NoUpgrade")
      ? flawAt("warning", gate, ["spec", "featureSet"], `The feature set ${set} rules out minor upgrades for good`)
      : [];
  });
  return check({
    id: "upgrade-gates",
    title: "Gates and overrides",
    lacking: !version && "ClusterVersion",
    flaws: [...(gates ? closed(gates) : []), ...(version ? unmanaged(version) : []), ...previews],
    passed: gates
      ? "No gate waits for an administrator, and no override is set."
      : "No override is set. The archive holds no admin-gates.",
    evidence: [version && evidenceAt(version.origin, ["spec"]), gates && evidenceAt(gates.origin)],
  });
}

async function removedApis(snapshot: Snapshot): Promise<Examined<Upgrade["removedApis"]>> {
  const all = snapshot.ofKind(REQUEST_COUNTS.group, REQUEST_COUNTS.kind);
  // A request for an API that went releases ago is counted too, and no upgrade changes its answer.
  const running = minorOf(textAt(snapshot.ofKind("", "Node")[0]?.body, "status", "nodeInfo", "kubeletVersion")) ?? 0;
  const isDue = ({ body }: Resource): boolean => (minorOf(textAt(body, "status", "removedInRelease")) ?? -1) >= running;
  const doomed = (await snapshot.whole(all.filter(isDue))).map((resource) => ({
    resource,
    name: resource.name,
    removedIn: textAt(resource.body, "status", "removedInRelease") ?? "",
    requests: numberAt(resource.body, "status", "requestCount") ?? 0,
    callers: callersOf(resource).map((caller) => ({ ...caller, harmless: CALLS_EVERYTHING.test(caller.user) })),
  }));
  const flaws = doomed.flatMap(({ resource, removedIn, requests, callers }) => {
    const users = distinct(callers.filter(({ harmless }) => !harmless).map(({ user }) => user));
    if (users.length === 0 && (callers.length > 0 || requests === 0)) return [];
    const note = `Removed in Kubernetes ${removedIn}, and still called by ${listed(users) || "users that it does not name"}`;
    return flawAt("warning", resource, ["status", "removedInRelease"], note);
  });
  const passed =
    doomed.length > 0
      ? `Of ${countOf(doomed.length, "API")} due for removal, none is called but by controllers that call every API.`
      : `Of ${countOf(all.length, "counted API")}, none is due for removal.`;
  const evidence = doomed.map(({ resource }) => evidenceAt(resource.origin, ["status", "removedInRelease"]));
  return {
    checks: [
      check({
        id: "removed-apis",
        title: "Removed APIs",
        lacking: all.length === 0 && "APIRequestCount",
        flaws,
        passed,
        evidence,
      }),
    ],
    page: doomed.map(({ resource: _, ...api }) => api).sort((a, b) => b.requests - a.requests),
  };
}

function budgetsCheck({ ofKind }: Snapshot): Outcome {
  const budgets = ofKind("policy", "PodDisruptionBudget").filter(({ body }) => valueAt(body, "status"));
  const field = ["status", "disruptionsAllowed"];
  const flaws = budgets.flatMap((budget) => {
    const [allowed, pods, healthy, needed] = [
      "disruptionsAllowed",
      "expectedPods",
      "currentHealthy",
      "desiredHealthy",
    ].map((key) => numberAt(budget.body, "status", key) ?? 0) as [number, number, number, number];
    if (allowed > 0 || pods === 0) return [];
    const why =
      needed >= pods
        ? `it needs ${pods === 1 ? "its only pod" : `all of its ${pods} pods`}, so a drain would wait for ever`
        : `${healthy} of ${countOf(pods, "pod")} healthy, and it needs ${needed}`;
    return flawAt("warning", budget, field, `Allows no eviction: ${why}`);
  });
  return check({
    id: "disruption-budgets",
    title: "Disruption budgets",
    lacking: budgets.length === 0 && "PodDisruptionBudget",
    flaws,
    passed: `Of ${countOf(budgets.length, "budget")} in the archive, none would block a drain.`,
    evidence: budgets.map(({ origin }) => evidenceAt(origin, field)),
  });
}

function poolsCheck({ ofKind, collectedAt }: Snapshot): Outcome {
  const pools = ofKind("machineconfiguration.openshift.io", "MachineConfigPool");
  const flaws = pools.flatMap((pool) => {
    const { ailments } = healthOf(pool, collectedAt);
    const [fault, pause] = [ailments.find(isUnwell), ailments.find(({ state }) => state === "Paused")];
    return [
      ...(fault ? [flawAt("failed", pool, fault.field, [fault.state, fault.message].filter(Boolean).join(": "))] : []),
      ...(pause
        ? [flawAt("warning", pool, pause.field, "Paused, so its nodes get no new configuration or version")]
        : []),
    ];
  });
  return check({
    id: "paused-pools",
    title: "Paused or degraded pools",
    lacking: pools.length === 0 && "MachineConfigPool",
    flaws,
    passed: `Of ${countOf(pools.length, "pool")}, none is paused or degraded.`,
    evidence: pools.map(({ origin }) => evidenceAt(origin, ["spec", "paused"])),
  });
}

function requestsCheck({ ofKind, collectedAt }: Snapshot): Outcome {
  const requests = ofKind("certificates.k8s.io", "CertificateSigningRequest");
  const flaws = requests.flatMap((request) => {
    const pending = healthOf(request, collectedAt).ailments.find((one) => one.state === "Pending" && isUnwell(one));
    return pending
      ? flawAt(
          "warning",
          request,
          pending.field,
          `Pending, from ${textAt(request.body, "spec", "username") ?? "an unnamed user"}`,
        )
      : [];
  });
  return check({
    id: "pending-csrs",
    title: "Certificate requests",
    lacking: requests.length === 0 && "CertificateSigningRequest; a cluster keeps them for an hour or a day",
    flaws,
    passed: `Of ${countOf(requests.length, "request")}, none has been left pending.`,
    evidence: requests.slice(0, 1).map(({ origin }) => evidenceAt(origin, ["status", "conditions"])),
  });
}

async function ceilingsCheck(snapshot: Snapshot): Promise<Outcome> {
  const csvs = await snapshot.whole(originalCsvs(snapshot));
  const current = minorOf(snapshot.manifest.cluster.version);
  const flaws = csvs.flatMap((csv) =>
    ["olm.properties", "operatorframework.io/properties"]
      .flatMap((annotation) => {
        const field = ["metadata", "annotations", annotation];
        const property = /\{[^{}]*"olm\.maxOpenShiftVersion"[^{}]*\}/.exec(textAt(csv.body, ...field) ?? "")?.[0];
        const ceiling = /\d+\.\d+/.exec(property ?? "")?.[0];
        if (!ceiling || current === null || (minorOf(ceiling) ?? 0) > current) return [];
        const evidence = evidenceAt(csv.origin, field, "olm.maxOpenShiftVersion");
        return {
          ...flawAt("warning", csv, field, `Runs on OpenShift ${ceiling} at most, which blocks the next minor version`),
          evidence,
        };
      })
      .slice(0, 1),
  );
  return check({
    id: "operator-ceilings",
    title: "Operators' version ceilings",
    lacking: (csvs.length === 0 && "ClusterServiceVersion") || (current === null && "cluster version"),
    flaws,
    passed: `Of ${countOf(csvs.length, "installed operator")}, none rules out the next minor version.`,
    evidence: csvs.map(({ origin }) => evidenceAt(origin)),
  });
}
