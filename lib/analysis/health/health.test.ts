import { describe, expect, test } from "vitest";
import type { Resource } from "../../model/resources";
import { MINUTE, parseTime } from "../../model/time";
import { healthOf } from ".";

const THEN = "2025-03-04T10:00:00Z";
const minute = (minutes: number) => parseTime(THEN)! + minutes * MINUTE;

function resource(type: string, body: any, more: Partial<Resource> = {}): Resource {
  const [group, kind] = type.includes("/") ? type.split("/") : ["example.com", type];
  return {
    group,
    kind,
    name: "one",
    namespace: "shop",
    labels: {},
    owners: [],
    created: minute(-600),
    body,
    ...more,
  } as any;
}

/** "Ready=False:Reason", as a status. */
function conditions(...stated: string[]) {
  const list = stated.map((text) => {
    const [type, status, reason] = text.split(/[=:]/);
    return { type, status, reason, lastTransitionTime: THEN };
  });
  return { status: { conditions: list } };
}

function read(type: string, body: any, more?: Partial<Resource>, now = minute(60)) {
  const { level, ailments } = healthOf(resource(type, body, more), now);
  return [level, ailments[0]?.state].join(" ").trim();
}

describe("conditions", () => {
  test.each([
    ["Widget", "Ready=False", "critical"],
    ["Widget", "ready=false", "critical"],
    ["Widget", "Ready=Unknown", "warning"],
    ["Widget", "Ready=True", "well"],
    ["Widget", "example.com/DiskHealthy=False", "warning"],
    ["Widget", "Creation=False:CreationFailed", "warning"],
    ["Widget", "Creation=False:NoError", "well"],
    ["Widget", "InsufficientCreds=True", "warning"],
    ["Widget", "NotReady=True", "warning"],
    ["Widget", "NotReady=False", "well"],
    ["Widget", "NoErrors=True", "well"],
    ["Widget", "NoErrors=False", "warning"],
    ["Widget", "Failed", "critical"],
    ["Widget", "Approved", "well"],
    ["Widget", "Upgradeable=False", "well"],
    ["Widget", "ConsoleAvailable=False:Disabled", "info"],
    ["Widget", "Progressing=True", "info"],
    ["operator.openshift.io/Etcd", "EtcdMembersDegraded=True", "warning"],
    ["config.openshift.io/ClusterVersion", "Failing=True", "critical"],
    ["config.openshift.io/ClusterVersion", "RetrievedUpdates=False", "well"],
    ["config.openshift.io/ClusterOperator", "Degraded=True", "critical"],
    ["config.openshift.io/ClusterOperator", "Available=Unknown", "warning"],
    ["config.openshift.io/ClusterOperator", "SCAAvailable=False", "well"],
    ["apiregistration.k8s.io/APIService", "Available=False", "critical"],
    ["apps/Deployment", "Progressing=True:NewReplicaSetAvailable", "well"],
    ["apps/Deployment", "Progressing=False:ProgressDeadlineExceeded", "warning"],
    ["batch/Job", "FailureTarget=True", "warning"],
    ["policy/PodDisruptionBudget", "DisruptionAllowed=False", "well"],
    ["/Node", "Ready=Unknown", "critical"],
    ["/Node", "NetworkUnavailable=True", "critical"],
    ["/Node", "DiskPressure=True", "warning"],
    ["/Node", "DiskPressure=Unknown", "well"],
    ["/Node", "KernelDeadlock=True", "warning"],
  ])("%s with %s is %s", (type, condition, level) => {
    expect(healthOf(resource(type, conditions(condition))).level).toBe(level);
  });

  test("of a history, only the last word holds", () => {
    expect(read("Widget", conditions("Ready=False", "Ready=True"))).toBe("well");
    expect(read("Widget", conditions("Ready=True", "Ready=False"))).toBe("critical Ready=False");
    const phases = { phase: "Succeeded", conditions: [{ phase: "Failed" }, { phase: "Succeeded" }] };
    expect(read("ClusterServiceVersion", { status: phases })).toBe("well");
    const [failure, success] = [{ type: "Failure", status: "False", message: "Error: no" }, { type: "Success" }];
    expect(read("KubeletConfig", { status: { conditions: [success, failure] } })).toBe("warning Failure=True");
    expect(read("KubeletConfig", { status: { conditions: [failure, success] } })).toBe("well");
  });

  test("those of a part count, and lead to their own field", () => {
    const route = resource("Route", { status: { ingress: [conditions("Admitted=False:HostAlreadyClaimed").status] } });
    expect(healthOf(route).ailments).toMatchObject([
      { level: "critical", since: minute(0), field: ["status", "ingress", 0, "conditions", 0, "reason"] },
    ]);
  });
});

test.each<[string, any, string]>([
  ["/ConfigMap", {}, "unknown"],
  ["InstallPlan", { status: { phase: "Failed" } }, "critical phase Failed"],
  ["InstallPlan", { status: { phase: "RequiresApproval" } }, "info phase RequiresApproval"],
  ["CephCluster", { status: { phase: "Ready", ceph: { health: "HEALTH_ERR" } } }, "critical health HEALTH_ERR"],
  ["CephCluster", { status: { ceph: { health: "HEALTH_OK", previousHealth: "HEALTH_ERR" } } }, "well"],
  [
    "Source",
    { status: { connectionState: { lastObservedState: "TRANSIENT_FAILURE" } } },
    "critical connection TRANSIENT_FAILURE",
  ],
  ["BareMetalHost", { status: { errorType: "power error", errorMessage: "no BMC" } }, "critical power error"],
  ["BareMetalHost", { status: { errorMessage: "", operationalStatus: "OK" } }, "well"],
  ["/PersistentVolumeClaim", { status: { phase: "Pending" } }, "warning phase Pending"],
  ["certificates.k8s.io/CertificateSigningRequest", { status: {} }, "warning Pending"],
  ["certificates.k8s.io/CertificateSigningRequest", conditions("Approved"), "well"],
  ["apps/StatefulSet", { spec: { replicas: 3 }, status: { readyReplicas: 1 } }, "warning 1 of 3 replicas"],
  ["apps/StatefulSet", { spec: { replicas: 3 }, status: { replicas: 3 } }, "critical 0 of 3 replicas"],
  ["apps/StatefulSet", { spec: { replicas: 0 }, status: { replicas: 0 } }, "well"],
  ["Widget", { spec: { replicas: 3 }, status: { replicas: 3 } }, "well"],
  ["apps/DaemonSet", { status: { desiredNumberScheduled: 6, numberReady: 5 } }, "warning 5 of 6 replicas"],
  ["apps/DaemonSet", { metadata: { generation: 3 }, status: { observedGeneration: 2 } }, "warning Change not observed"],
  ["/Secret", { metadata: { deletionTimestamp: THEN, finalizers: ["a/b"] } }, "warning Terminating"],
  ["/Service", { spec: { type: "LoadBalancer" }, status: { loadBalancer: {} } }, "warning No load balancer"],
  ["/Node", { spec: { unschedulable: true } }, "info Cordoned"],
])("%s with %j is %s", (type, body, expected) => {
  expect(read(type, body)).toBe(expected);
});

test("only what passes by itself is excused while young, and an unknown age is not young", () => {
  expect(read("Widget", conditions("Ready=False:Installing"), {}, minute(1))).toBe("info Ready=False");
  expect(read("Widget", conditions("Ready=False:Installing"), {}, minute(3))).toBe("critical Ready=False");
  expect(read("Widget", conditions("Ready=False:SecretMissing"), {}, minute(1))).toBe("critical Ready=False");
  expect(read("Widget", { status: { phase: "Installing" } }, { created: null })).toBe("warning phase Installing");
});

describe("pods", () => {
  const exited = (name: string, exitCode: number) => ({ name, state: { terminated: { exitCode } } });
  const sidecar = { initContainers: [{ name: "proxy", restartPolicy: "Always" }] };
  const unready = { status: { phase: "Running", ...conditions("Ready=False").status } };

  test("a sidecar that was stopped gets no blame", () => {
    const statuses = { initContainerStatuses: [exited("proxy", 143)], containerStatuses: [exited("work", 2)] };
    const { ailments } = healthOf(resource("/Pod", { spec: sidecar, status: { phase: "Failed", ...statuses } }));
    expect(ailments).toMatchObject([{ level: "warning", state: "Error (exit 2)", container: "work", ended: true }]);
    expect(read("/Pod", { spec: sidecar, status: { phase: "Succeeded", ...statuses } })).toBe("well");
  });

  test("a gate is no fault, and neither is the collector's own pod", () => {
    const gated = { status: { phase: "Pending", ...conditions("PodScheduled=False:SchedulingGated").status } };
    expect(read("/Pod", gated)).toBe("info SchedulingGated");
    expect(read("/Pod", unready)).toBe("warning Not ready");
    expect(read("/Pod", unready, { namespace: "openshift-must-gather-x7k2p" })).toBe("info Not ready");
  });

  test("one that is caught between two crashes is unwell, until it has stayed up", () => {
    const lastState = { terminated: { exitCode: 1, startedAt: THEN, finishedAt: THEN } };
    const container = { name: "api", ready: true, restartCount: 9, state: { running: { startedAt: THEN } }, lastState };
    const pod = { status: { phase: "Running", containerStatuses: [container] } };
    expect(read("/Pod", pod, {}, minute(1))).toBe("warning Restarting after Error (exit 1)");
    expect(read("/Pod", pod, {}, minute(30))).toBe("well");
  });
});
