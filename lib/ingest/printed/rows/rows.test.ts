import { describe, expect, it } from "vitest";
import { evidenceAt } from "../../../parse/locate";
import { readCaptures } from "../testing/read-captures";

/** Aligns cells that are separated by "|", as the client does. */
function table(...lines: string[]) {
  const rows = lines.map((line) => line.split("|"));
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0)) + 3;
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => cell.padEnd(width(column)))
          .join("")
          .trimEnd()}\n`,
    )
    .join("");
}
const waiting = (reason: string) => [{ state: { waiting: { reason } } }];

it.each<[string, string, string, object]>([
  [
    "Pod",
    "NAME|READY|STATUS|RESTARTS|AGE|IP|NODE|NOMINATED NODE|READINESS GATES",
    "a|0/1|CrashLoopBackOff|3 (2m ago)|3h|10.1.0.2|alder|<none>|<none>",
    {
      spec: { nodeName: "alder" },
      status: {
        phase: "Running",
        podIP: "10.1.0.2",
        containerStatuses: [{ restartCount: 3, ...waiting("CrashLoopBackOff")[0] }],
      },
    },
  ],
  [
    "Pod",
    "NAME|READY|STATUS|RESTARTS|AGE",
    "a|0/2|Init:ImagePullBackOff|0|3h",
    { status: { phase: "Pending", initContainerStatuses: waiting("ImagePullBackOff") } },
  ],
  [
    "Pod",
    "NAMESPACE|NAME|READY|STATUS|RESTARTS|AGE|LABELS",
    "shop|a|0/1|Evicted|0|3h|app=a,tier=web",
    {
      metadata: { namespace: "shop", labels: { app: "a", tier: "web" } },
      status: { phase: "Failed", reason: "Evicted" },
    },
  ],
  [
    "Node",
    "NAME|STATUS|ROLES|AGE|VERSION",
    "a|NotReady,SchedulingDisabled|master,worker|9d|v1.30.1",
    {
      metadata: { labels: { "node-role.kubernetes.io/master": "" } },
      spec: { unschedulable: true },
      status: { conditions: [{ type: "Ready", status: "False" }] },
    },
  ],
  [
    "Deployment",
    "NAME|READY|UP-TO-DATE|AVAILABLE|AGE|CONTAINERS|IMAGES|SELECTOR",
    "a|1/3|2|1|2d|app,proxy|a:1,p:2|app=a,tier in (x,y)",
    {
      spec: {
        replicas: 3,
        selector: {
          matchLabels: { app: "a" },
          matchExpressions: [{ key: "tier", operator: "In", values: ["x", "y"] }],
        },
        template: { spec: { containers: [{ name: "app" }, { image: "p:2" }] } },
      },
      status: { readyReplicas: 1, updatedReplicas: 2 },
    },
  ],
  [
    "DaemonSet",
    "NAME|DESIRED|CURRENT|READY|UP-TO-DATE|AVAILABLE|NODE SELECTOR|AGE",
    "a|6|6|5|6|5|os=linux|2d",
    { status: { desiredNumberScheduled: 6, numberReady: 5 } },
  ],
  ["StatefulSet", "NAME|READY|AGE", "a|1/3|2d", { spec: { replicas: 3 }, status: { readyReplicas: 1 } }],
  ["ReplicaSet", "NAME|DESIRED|CURRENT|READY|AGE", "a|2|1|0|2d", { spec: { replicas: 2 }, status: { replicas: 1 } }],
  [
    "Job",
    "NAME|STATUS|COMPLETIONS|DURATION|AGE",
    "a|Failed|0/1|2d|2d",
    { status: { conditions: [{ type: "Failed" }] } },
  ],
  [
    "Service",
    "NAME|TYPE|CLUSTER-IP|EXTERNAL-IP|PORT(S)|AGE|SELECTOR",
    "a|NodePort|172.30.0.9|<none>|80:30080/TCP,53/UDP|2d|app=a",
    {
      spec: {
        clusterIP: "172.30.0.9",
        ports: [{ port: 80, nodePort: 30080 }, { protocol: "UDP" }],
        selector: { app: "a" },
      },
    },
  ],
  [
    "Endpoints",
    "NAME|ENDPOINTS|AGE",
    "a|10.1.0.2:80,[fd00::2]:80 + 4 more...|2d",
    { subsets: [{ addresses: [{ ip: "10.1.0.2" }, { ip: "fd00::2" }], ports: [{ port: 80 }] }] },
  ],
  [
    "PersistentVolumeClaim",
    "NAME|STATUS|VOLUME|CAPACITY|ACCESS MODES|STORAGECLASS|AGE",
    "a|Pending||||fast|2d",
    { spec: { storageClassName: "fast" }, status: { phase: "Pending" } },
  ],
  [
    "PersistentVolume",
    "NAME|CAPACITY|ACCESS MODES|RECLAIM POLICY|STATUS|CLAIM|STORAGECLASS|REASON|AGE",
    "a|1Gi|RWO,RWX|Retain|Released|shop/data|||2d",
    { spec: { accessModes: ["ReadWriteOnce", "ReadWriteMany"], claimRef: { namespace: "shop", name: "data" } } },
  ],
  [
    "StorageClass",
    "NAME|PROVISIONER|RECLAIMPOLICY|AGE",
    "a (default)|ebs.csi.aws.com|Delete|2d",
    { metadata: { annotations: { "storageclass.kubernetes.io/is-default-class": "true" } } },
  ],
  [
    "ResourceQuota",
    "NAME|AGE|REQUEST|LIMIT",
    "a|2d|pods: 9/10, requests.cpu: 500m/1|limits.memory: 1Gi/2Gi",
    { status: { hard: { pods: "10", "limits.memory": "2Gi" }, used: { "requests.cpu": "500m" } } },
  ],
  [
    "PodDisruptionBudget",
    "NAME|MIN AVAILABLE|MAX UNAVAILABLE|ALLOWED DISRUPTIONS|AGE",
    "a|50%|N/A|0|2d",
    { spec: { minAvailable: "50%" }, status: { disruptionsAllowed: 0 } },
  ],
  [
    "CertificateSigningRequest",
    "NAME|AGE|SIGNERNAME|REQUESTOR|CONDITION",
    "a|5m|kubernetes.io/kubelet-serving|system:node:alder|Approved,Issued",
    { spec: { username: "system:node:alder" }, status: { conditions: [{ type: "Approved" }] } },
  ],
  [
    "APIService",
    "NAME|SERVICE|AVAILABLE|AGE",
    "a|shop/api|False (MissingEndpoints)|2d",
    { status: { conditions: [{ status: "False", reason: "MissingEndpoints" }] } },
  ],
  [
    "ClusterOperator",
    "NAME|VERSION|AVAILABLE|PROGRESSING|DEGRADED|SINCE|MESSAGE",
    "a||False|True|True|3h|MembersDegraded: 2 of  3 are up",
    {
      status: {
        conditions: [
          { status: "False" },
          { status: "True" },
          { type: "Degraded", message: "MembersDegraded: 2 of  3 are up" },
        ],
      },
    },
  ],
  [
    "ClusterVersion",
    "NAME|VERSION|AVAILABLE|PROGRESSING|SINCE|STATUS",
    "a|4.15.2|True|True|3h|Unable to apply 4.16.3: an operator is degraded",
    {
      status: {
        desired: { version: "4.16.3" },
        history: [{ state: "Partial" }, { version: "4.15.2" }],
        conditions: [{}, {}, { type: "Failing" }],
      },
    },
  ],
  [
    "MachineConfigPool",
    "NAME|CONFIG|UPDATED|UPDATING|DEGRADED|MACHINECOUNT|DEGRADEDMACHINECOUNT|AGE",
    "a||False|True|True|3|1|2d",
    {
      status: { machineCount: 3, degradedMachineCount: 1, conditions: [{}, {}, { type: "Degraded", status: "True" }] },
    },
  ],
  ["Machine", "NAME|PHASE|TYPE|REGION|ZONE|AGE", "a|Failed||||2d", { status: { phase: "Failed" } }],
  ["MachineSet", "NAME|DESIRED|CURRENT|READY|AVAILABLE|AGE", "a|2|2|||2d", { spec: { replicas: 2 } }],
  [
    "BareMetalHost",
    "NAME|STATE|CONSUMER|ONLINE|ERROR|AGE",
    "a|registering||true|registration error|2d",
    { status: { errorType: "registration error", provisioning: { state: "registering" } } },
  ],
  [
    "ClusterServiceVersion",
    "NAME|DISPLAY|VERSION|REPLACES|PHASE",
    "a|A Fine Operator|1.2.0||Failed",
    { spec: { displayName: "A Fine Operator" }, status: { phase: "Failed" } },
  ],
  [
    "Route",
    "NAME|HOST/PORT|PATH|SERVICES|PORT|TERMINATION|WILDCARD",
    "a|a.apps.example.com||web|https|edge/Redirect|None",
    { spec: { to: { name: "web" }, port: { targetPort: "https" } } },
  ],
])("knows a %s by its headings: %s", (kind, heading, row, body) => {
  const { resources } = readCaptures(table(heading, row));
  expect(resources).toMatchObject([{ kind, name: "a", partial: "listed", body }]);
  expect(evidenceAt(resources[0]!.origin, ["status", "phase"]).line).toBe(2);
});

describe("a table", () => {
  const pods = table("NAME|READY|STATUS|RESTARTS|AGE", "a|0/1|Error|3 (2m ago)|3h", "b-long|1/1|Running|0|5m10s");
  const cells = (text: string) =>
    readCaptures(text).resources.map(({ name, columns }) => [name, ...Object.values(columns)].join());

  it.each([
    ["squeezed by a web page", pods.replace(/ +/g, " ")],
    ["separated by tabs", pods.replace(/ {2,}/g, "\t")],
    ["indented", pods.replace(/^(?=.)/gm, "    ")],
    ["with no-break spaces", pods.replaceAll(" ", "\xa0")],
    ["out of line", pods.replace("a    ", "a")],
    ["followed by a remark", `${pods}this is what we see after the upgrade\n`],
    ["without its heading", `$ oc get pods | grep -v Completed\n${pods.slice(pods.indexOf("\n") + 1)}`],
  ])("reads the same %s", (_, text) => expect(cells(text)).toEqual(["a,0/1,Error,3,3h", "b-long,1/1,Running,0,5m10s"]));

  it("that was squeezed keeps an operator's missing version", () => {
    const text = "NAME VERSION AVAILABLE PROGRESSING DEGRADED SINCE MESSAGE\ndns False True False 3h DNS is  down\n";
    expect(cells(text)).toEqual(["dns,,False,True,False,3h,DNS is  down"]);
  });

  it("of several kinds gives each row its own, and pods their owners", () => {
    const all = [
      table("NAME|READY|STATUS|RESTARTS|AGE", "pod/web-5d8f7c9b6d-x2x7k|1/1|Running|0|2d"),
      table("NAME|READY|UP-TO-DATE|AVAILABLE|AGE", "deployment.apps/web|1/1|1|1|2d"),
      table("NAME|DESIRED|CURRENT|READY|AGE", "replicaset.apps/web-5d8f7c9b6d|1|1|1|2d"),
    ];
    expect(readCaptures(`$ oc get all -n shop\n${all.join("\n")}`).resources).toMatchObject([
      { kind: "Pod", namespace: "shop", owners: [{ kind: "ReplicaSet", name: "web-5d8f7c9b6d" }] },
      { kind: "Deployment", group: "apps" },
      { kind: "ReplicaSet", owners: [{ kind: "Deployment", name: "web" }] },
    ]);
  });

  it("of a custom kind takes it from the command, and makes conditions of its columns", () => {
    const text = `$ oc get widgets.example.com\n${table("NAME|READY|MESSAGE|AGE", "a|False|no glue left|2d")}`;
    const conditions = [{ type: "Ready", status: "False", message: "no glue left" }];
    expect(readCaptures(text).resources).toMatchObject([
      { group: "example.com", kind: "Widget", body: { status: { conditions } } },
    ]);
  });

  it("with plain headings takes its kind from the file's name", () => {
    expect(
      readCaptures({ "get-namespaces.txt": table("NAME|STATUS|AGE", "shop|Terminating|2d") }).resources,
    ).toMatchObject([{ kind: "Namespace", body: { status: { phase: "Terminating" } } }]);
  });

  it.each([
    [
      "LAST SEEN|TYPE|REASON|OBJECT|SUBOBJECT|SOURCE|MESSAGE|FIRST SEEN|COUNT|NAME",
      "2m|Warning|BackOff|pod/a|spec.containers{app}|kubelet, alder|Again|3h|7|a.17c",
      { container: "app", node: "alder" },
    ],
    [
      "NAMESPACE|LAST SEEN|TYPE|REASON|OBJECT|MESSAGE",
      "shop|2m (x7 over 3h)|Warning|BackOff|Pod/a|Again",
      { namespace: "shop" },
    ],
    [
      "LAST SEEN|FIRST SEEN|COUNT|NAME|KIND|SUBOBJECT|TYPE|REASON|SOURCE|MESSAGE",
      "2m|3h|7|a.15a2b3c4d5e6f708|Pod||Warning|BackOff|kubelet, alder|Again",
      {},
    ],
  ])("of events is read: %s", (heading, row, more) => {
    expect(readCaptures(table(heading, row)).events).toMatchObject([
      { object: { kind: "Pod", name: "a" }, reason: "BackOff", message: "Again", count: 7, ...more },
    ]);
  });
});
