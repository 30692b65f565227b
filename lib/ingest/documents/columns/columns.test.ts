import { describe, expect, it } from "vitest";
import { ocYaml } from "../../../parse/yaml/testing/oc-yaml";
import { pod } from "../testing/objects";
import { readDocument } from "../testing/read-document";

const columns = (object: object) => readDocument(ocYaml(object)).resources[0]?.columns;
const waiting = (reason: string) => ({ name: "till", state: { waiting: { reason } } });
const ended = (terminated: object) => ({ name: "setup", state: { terminated } });
const running = { name: "till", ready: true, state: { running: {} } };
const conditions = (states: Record<string, string>) =>
  Object.entries(states).map(([type, status]) => ({ type, status, message: `${type} says\nmore` }));

describe("a pod's STATUS", () => {
  it.each([
    ["Pending", { phase: "Pending", containerStatuses: undefined }],
    ["Evicted", { phase: "Failed", reason: "Evicted", containerStatuses: undefined }],
    ["CrashLoopBackOff", { containerStatuses: [running, waiting("CrashLoopBackOff")] }],
    ["OOMKilled", { containerStatuses: [ended({ exitCode: 137, reason: "OOMKilled" })] }],
    ["ExitCode:3", { containerStatuses: [ended({ exitCode: 3 })] }],
    ["Completed", { phase: "Succeeded", containerStatuses: [ended({ exitCode: 0, reason: "Completed" })] }],
    ["NotReady", { containerStatuses: [ended({ exitCode: 0, reason: "Completed" }), running] }],
    ["Init:Error", { initContainerStatuses: [ended({ exitCode: 1, reason: "Error" })] }],
    ["Init:1/2", { initContainerStatuses: [ended({ exitCode: 0 }), waiting("PodInitializing")] }],
  ])("is %s", (STATUS, status) => {
    const object = pod("a", status);
    const spec = { ...object.spec, initContainers: [{ name: "setup" }, { name: "migrate" }] };
    expect(columns({ ...object, spec })).toMatchObject({ STATUS });
  });

  it("is Terminating once deleted", () => {
    expect(columns({ ...pod("a"), metadata: { name: "a", deletionTimestamp: "2024-03-01T11:00:00Z" } })).toMatchObject({
      STATUS: "Terminating",
    });
  });

  it("counts a started sidecar as a container", () => {
    const object = pod("a", { initContainerStatuses: [{ ...running, name: "proxy", started: true, restartCount: 1 }] });
    const spec = { ...object.spec, initContainers: [{ name: "proxy", restartPolicy: "Always" }] };
    expect(columns({ ...object, spec })).toMatchObject({ READY: "2/2", STATUS: "Running", RESTARTS: "3" });
  });
});

it.each([
  [
    "v1",
    "Node",
    {
      metadata: { name: "x", labels: { "node-role.kubernetes.io/worker": "", "node-role.kubernetes.io/infra": "" } },
      spec: { unschedulable: true },
      status: { conditions: conditions({ Ready: "Unknown" }) },
    },
    { STATUS: "NotReady,SchedulingDisabled", ROLES: "infra,worker" },
  ],
  ["config.openshift.io/v1", "Node", { spec: {} }, {}],
  [
    "v1",
    "Service",
    { spec: { type: "LoadBalancer", ports: [{ port: 80, nodePort: 30080 }] } },
    { "EXTERNAL-IP": "<pending>", "PORT(S)": "80:30080/TCP" },
  ],
  [
    "v1",
    "Endpoints",
    { subsets: [{ addresses: [{ ip: "a" }, { ip: "b" }], ports: [{ port: 1 }, { port: 2 }] }] },
    { ENDPOINTS: "a:1,b:1,a:2 + 1 more..." },
  ],
  [
    "v1",
    "PersistentVolume",
    { spec: { accessModes: ["ReadWriteOnce"], claimRef: { namespace: "n", name: "c" } } },
    { "ACCESS MODES": "RWO", CLAIM: "n/c" },
  ],
  [
    "apps/v1",
    "Deployment",
    { spec: { replicas: 3 }, status: { updatedReplicas: 1 } },
    { READY: "0/3", "UP-TO-DATE": "1" },
  ],
  [
    "apps/v1",
    "DaemonSet",
    { spec: { template: { spec: { nodeSelector: { os: "linux" } } } } },
    { "NODE SELECTOR": "os=linux" },
  ],
  [
    "batch/v1",
    "Job",
    { status: { conditions: conditions({ Failed: "True" }) } },
    { STATUS: "Failed", COMPLETIONS: "0/1" },
  ],
  ["certificates.k8s.io/v1", "CertificateSigningRequest", { status: {} }, { CONDITION: "Pending" }],
  [
    "certificates.k8s.io/v1",
    "CertificateSigningRequest",
    { status: { certificate: "abc", conditions: conditions({ Approved: "True" }) } },
    { CONDITION: "Approved,Issued" },
  ],
  [
    "config.openshift.io/v1",
    "ClusterOperator",
    {
      status: {
        conditions: conditions({ Available: "True", Degraded: "True" }),
        versions: [{ name: "operator", version: "4.1" }],
      },
    },
    { VERSION: "4.1", DEGRADED: "True", PROGRESSING: "", MESSAGE: "Degraded says" },
  ],
  [
    "config.openshift.io/v1",
    "ClusterVersion",
    {
      status: {
        history: [
          { state: "Partial", version: "4.2" },
          { state: "Completed", version: "4.1" },
        ],
      },
    },
    { VERSION: "4.1" },
  ],
  [
    "route.openshift.io/v1",
    "Route",
    { spec: { to: { name: "web" }, tls: { termination: "edge", insecureEdgeTerminationPolicy: "Redirect" } } },
    { SERVICES: "web", TERMINATION: "edge/Redirect" },
  ],
  [
    "example.com/v1",
    "Widget",
    { status: { phase: "Bound", conditions: conditions({ Ready: "False" }) } },
    { STATUS: "Bound", READY: "False" },
  ],
])("prints a %s %s", (apiVersion, kind, fields, expected) => {
  const cells = columns({ apiVersion, kind, metadata: { name: "x" }, ...fields });
  if (Object.keys(expected).length === 0) expect(cells).toEqual({});
  else expect(cells).toMatchObject(expected);
});
