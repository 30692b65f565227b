import { describe, expect, it } from "vitest";
import { valueAt } from "../../../model/json";
import { evidenceAt } from "../../../parse/locate";
import { readCaptures } from "../testing/read-captures";

const POD = `Name:                 cart-0
Namespace:            shop
Priority Class Name:  high
Service Account:      cart
Node:                 alder/10.0.0.4
Start Time:           Tue, 04 Mar 2025 10:00:00 +0000
Labels:               app=cart
                      tier=web
Annotations:          note: a: b
                      status:
                        [{
                          name: ovn
Status:               Running
IP:                   10.1.0.2
Controlled By:        StatefulSet/cart
Init Containers:
  wait:
    Image:  busybox
    State:  Terminated
      Reason:     Completed
      Exit Code:  0
Containers:
  app:
    Image:       cart:1
    Ports:       8080/TCP (http), 53/UDP
    Host Ports:  0/TCP, 5353/UDP
    Command:
      /bin/cart
    Args:
      --mode: fast
    State:       Waiting
      Reason:    CrashLoopBackOff
    Last State:  Terminated
      Reason:    Error
      Message:   starting

Name: none given
  at main.go:7
      Exit Code:    2
      Started:      Mon, 01 Jan 0001 00:00:00 +0000
      Finished:     Tue, 04 Mar 2025 20:30:00 +0800
    Ready:          False
    Restart Count:  7
    Limits:
      memory:   64Mi
    Liveness:   http-get https://:http/healthz%3Ffull delay=5s timeout=1s period=10s #success=1 #failure=3
    Readiness:  tcp-socket :8080 delay=0s timeout=1s period=10s successThreshold=1 failureThreshold=4
    Startup:    exec [sh -c cd /tmp

oc get pods
Up: yes
] delay=0s timeout=1s period=10s #success=1 #failure=30
    Environment Variables from:
      settings  ConfigMap with prefix 'APP_'  Optional: true
    Environment:
      DB_URL:       db.shop:5432
      DB_PASSWORD:  <set to the key 'password' in secret 'db'>  Optional: false
      API_TOKEN:    StandIn9f8e7d6c
      POD:          cart-0 (v1:metadata.name)
    Mounts:
      /etc/cart from config (ro,path="cart.ini")
Conditions:
  Type    Status
  Ready   False 
Volumes:
  config:
    Type:      ConfigMap (a volume populated by a ConfigMap)
    Name:      settings
    Optional:  false
  tls:
    Type:        Secret (a volume populated by a Secret)
    SecretName:  cart-tls
    Optional:    true
  data:
    Type:       PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)
    ClaimName:  data-cart-0
  scratch:
    Type:       EmptyDir (a temporary directory that shares a pod's lifetime)
    Medium:     
    SizeLimit:  <unset>
Node-Selectors:               disk=ssd
Tolerations:                  op=Exists
                              gpu=yes:NoSchedule
                              node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
Topology Spread Constraints:  zone:DoNotSchedule when max skew 1 is exceeded for selector app=cart
Events:
  Type     Reason     Age               From               Message
  ----     ------     ----              ----               -------
  Warning  Unhealthy  2m (x9 over 60m)  kubelet            spec.containers{app}: Startup probe failed: one
two
  Normal  Pulled  5m  kubelet, birch  Pulled it
`;

describe("a pod's description", () => {
  const { resources, events, stored } = readCaptures(POD);
  const [pod] = resources;

  it("gives the API's fields", () => {
    expect(resources).toMatchObject([
      {
        partial: "described",
        created: Date.UTC(2025, 2, 4, 10) * 1000,
        node: "alder",
        labels: { app: "cart", tier: "web" },
        owners: [{ kind: "StatefulSet", name: "cart" }],
        columns: { STATUS: "CrashLoopBackOff" },
      },
    ]);
    expect(valueAt(pod!.body, "metadata", "annotations")).toEqual({ note: "a: b", status: "[{\nname: ovn" });
    const timing = { initialDelaySeconds: 0, timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1 };
    expect(pod!.body.spec).toEqual({
      nodeName: "alder",
      serviceAccountName: "cart",
      priorityClassName: "high",
      initContainers: [{ name: "wait", image: "busybox" }],
      containers: [
        {
          name: "app",
          image: "cart:1",
          command: ["/bin/cart"],
          args: ["--mode: fast"],
          ports: [
            { name: "http", containerPort: 8080, protocol: "TCP" },
            { containerPort: 53, hostPort: 5353, protocol: "UDP" },
          ],
          resources: { limits: { memory: "64Mi" } },
          livenessProbe: {
            ...timing,
            httpGet: { scheme: "HTTPS", port: "http", path: "/healthz?full" },
            initialDelaySeconds: 5,
            failureThreshold: 3,
          },
          readinessProbe: { ...timing, tcpSocket: { port: 8080 }, failureThreshold: 4 },
          startupProbe: {
            ...timing,
            exec: { command: ["sh", "-c", "cd", "/tmp\n\noc", "get", "pods\nUp:", "yes\n"] },
            failureThreshold: 30,
          },
          envFrom: [{ prefix: "APP_", configMapRef: { name: "settings", optional: true } }],
          env: [
            { name: "DB_URL", value: "db.shop:5432" },
            { name: "DB_PASSWORD", valueFrom: { secretKeyRef: { name: "db", key: "password" } } },
            { name: "API_TOKEN", value: "REDACTED" },
            { name: "POD", valueFrom: { fieldRef: { apiVersion: "v1", fieldPath: "metadata.name" } } },
          ],
          volumeMounts: [{ name: "config", mountPath: "/etc/cart", readOnly: true, subPath: "cart.ini" }],
        },
      ],
      volumes: [
        { name: "config", configMap: { name: "settings" } },
        { name: "tls", secret: { secretName: "cart-tls", optional: true } },
        { name: "data", persistentVolumeClaim: { claimName: "data-cart-0" } },
        { name: "scratch", emptyDir: {} },
      ],
      nodeSelector: { disk: "ssd" },
      tolerations: [
        { operator: "Exists" },
        { key: "gpu", operator: "Equal", value: "yes", effect: "NoSchedule" },
        { key: "node.kubernetes.io/not-ready", operator: "Exists", effect: "NoExecute", tolerationSeconds: 300 },
      ],
      topologySpreadConstraints: [
        {
          topologyKey: "zone",
          whenUnsatisfiable: "DoNotSchedule",
          maxSkew: 1,
          labelSelector: { matchLabels: { app: "cart" } },
        },
      ],
    });
    expect(valueAt(pod!.body, "status", "containerStatuses", 0, "lastState")).toEqual({
      terminated: {
        reason: "Error",
        message: "starting\n\nName: none given\n  at main.go:7",
        exitCode: 2,
        finishedAt: "2025-03-04T12:30:00Z",
      },
    });
    expect(stored).not.toContain("StandIn");
  });

  it("gives its events, with their later lines", () => {
    expect(events.toSorted((a, b) => a.origin.line - b.origin.line)).toMatchObject([
      { container: "app", node: "alder", count: 9, message: "Startup probe failed: one\ntwo" },
      { node: "birch", reporter: "kubelet", message: "Pulled it" },
    ]);
  });

  it.each<[(string | number)[] | undefined, string | undefined, string]>([
    [undefined, undefined, "Name:                 cart-0"],
    [["metadata", "labels", "tier"], undefined, "tier=web"],
    [["spec", "containers", 0, "env", 1, "valueFrom"], undefined, "DB_PASSWORD:"],
    [["status", "containerStatuses", 0, "state", "waiting", "reason"], undefined, "Reason:    CrashLoopBackOff"],
    [["status", "containerStatuses", 0, "lastState", "terminated", "message"], "main.go", "at main.go:7"],
    [["status", "conditions", 0, "message"], undefined, "Ready   False"],
  ])("cites the line of %j", (field, words, expected) => {
    const { line, text } = evidenceAt(pod!.origin, field, words);
    expect([text, POD.split("\n")[line - 1]]).toEqual([expect.stringContaining(expected), text]);
  });

  it.each([
    ["indented", POD.replace(/^(?=.)/gm, "    ")],
    ["with Windows' line ends", POD.replaceAll("\n", "\r\n")],
    ["between remarks", `We see this:\n\n${POD}\nExpected results:\nIt runs.\n`],
  ])("reads the same %s", (_, text) => expect(readCaptures(text).resources[0]?.body.spec).toEqual(pod!.body.spec));

  it.each(["Containers:\n  app:", "    State:       Waiting"])("gives what a fragment from %j on states", (start) => {
    const [fragment] = readCaptures(POD.slice(POD.indexOf(start), POD.indexOf("    Limits"))).resources;
    expect(fragment).toMatchObject({ kind: "Pod", name: "(unnamed)", partial: "listed", columns: { RESTARTS: "7" } });
  });

  it("takes a fragment's name from its command", () => {
    const text = `$ oc describe pod/cart-0 -n shop | tail\n${POD.slice(POD.indexOf("Events:"))}`;
    expect(readCaptures(text).events[0]?.object).toEqual({ kind: "Pod", namespace: "shop", name: "cart-0" });
  });
});

const TEMPLATE = "Pod Template:\n  Labels:  app=a\n  Containers:\n   app:\n    Image:  a:1\n  Volumes:  <none>\n";
const template = { metadata: { labels: { app: "a" } }, spec: { containers: [{ name: "app", image: "a:1" }] } };
const events = (reason: string, message: string) =>
  `Events:\n  Type     Reason  Age  From  Message\n  Warning  ${reason}  2m  someone  ${message}\n`;

it.each<[string, string, object]>([
  [
    "Pod",
    `Node:  <none>\nConditions:\n  Type           Status\n  PodScheduled   False\n${events("FailedScheduling", "0/3 nodes")}`,
    { status: { conditions: [{ reason: "Unschedulable", message: "0/3 nodes" }] } },
  ],
  [
    "Pod",
    `Containers:\n  app:\n    State:  Waiting\n      Reason:  CreateContainerConfigError\n${events("Failed", 'Error: secret "db" not found')}`,
    { status: { containerStatuses: [{ state: { waiting: { message: 'secret "db" not found' } } }] } },
  ],
  [
    "Deployment",
    `Annotations:  deployment.kubernetes.io/revision: 4\nSelector:  app=a\nReplicas:  3 desired | 1 updated | 4 total | 2 available | 2 unavailable\nStrategyType:  RollingUpdate\n${TEMPLATE}Conditions:\n  Type         Status  Reason\n  ----         ------  ------\n  Progressing  False   ProgressDeadlineExceeded\nNewReplicaSet:  a-1 (1/1 replicas created)\n`,
    {
      metadata: { annotations: { "deployment.kubernetes.io/revision": "4" } },
      spec: { replicas: 3, template },
      status: { replicas: 4, readyReplicas: 2, conditions: [{ reason: "ProgressDeadlineExceeded" }] },
      printed: { newReplicaSet: "a-1" },
    },
  ],
  [
    "StatefulSet",
    `Replicas:  3 desired | 3 total\nUpdate Strategy:  RollingUpdate\nPods Status:  2 Running / 1 Waiting / 0 Succeeded / 0 Failed\n${TEMPLATE}Volume Claims:\n  Name:  data\n  StorageClass:  fast\n  Capacity:  1Gi\n  Access Modes:  [ReadWriteOnce]\n`,
    {
      spec: {
        volumeClaimTemplates: [
          { metadata: { name: "data" }, spec: { storageClassName: "fast", accessModes: ["ReadWriteOnce"] } },
        ],
      },
      status: { readyReplicas: 2 },
    },
  ],
  [
    "DaemonSet",
    `Node-Selector:  os=linux\nDesired Number of Nodes Scheduled: 6\nNumber of Nodes Scheduled with Available Pods: 5\n${TEMPLATE}`,
    {
      spec: { template: { spec: { nodeSelector: { os: "linux" } } } },
      status: { desiredNumberScheduled: 6, numberReady: 5 },
    },
  ],
  [
    "Job",
    `Pods Statuses:  0 Active (0 Ready) / 0 Succeeded / 7 Failed\n${TEMPLATE}${events("BackoffLimitExceeded", "Enough")}`,
    { status: { failed: 7, conditions: [{ type: "Failed", reason: "BackoffLimitExceeded" }] } },
  ],
  [
    "CronJob",
    `Schedule:  */5 * * * *\nConcurrency Policy:  Forbid\nSuspend:  True\n${TEMPLATE}`,
    { spec: { schedule: "*/5 * * * *", suspend: true, jobTemplate: { spec: { template } } } },
  ],
  [
    "Service",
    "Selector:  app=a,tier=web\nIP:  None\nPort:  <unset>  80/TCP\nTargetPort:  http/TCP\nPort:  dns  53/UDP\nTargetPort:  5353/UDP\nNodePort:  dns  30053/UDP\nSession Affinity:  None\n",
    {
      spec: {
        selector: { app: "a", tier: "web" },
        clusterIP: "None",
        ports: [
          { port: 80, targetPort: "http" },
          { name: "dns", protocol: "UDP", targetPort: 5353, nodePort: 30053 },
        ],
      },
    },
  ],
  [
    "Endpoints",
    "Subsets:\n  Addresses:  <none>\n  NotReadyAddresses:  10.1.0.2,10.1.0.3\n  Ports:\n    Name     Port  Protocol\n    ----     ----  --------\n    <unset>  80    TCP\n\nEvents:  <none>\n",
    { subsets: [{ notReadyAddresses: [{ ip: "10.1.0.2" }, {}], ports: [{ port: 80, protocol: "TCP" }] }] },
  ],
  [
    "Ingress",
    'Default backend:  <default>\nTLS:\n  a-tls terminates a.example.com\nRules:\n  Host           Path  Backends\n  ----           ----  --------\n  a.example.com  \n                 /api   api:http (<error: endpoints "api" not found>)\n                 /      web:80 (10.1.0.2:80)\nAnnotations:     <none>\n',
    {
      spec: {
        tls: [{ secretName: "a-tls" }],
        rules: [
          {
            host: "a.example.com",
            http: {
              paths: [
                { path: "/api", backend: { service: { name: "api", port: { name: "http" } } } },
                { backend: { service: { port: { number: 80 } } } },
              ],
            },
          },
        ],
      },
    },
  ],
  [
    "NetworkPolicy",
    "Spec:\n  PodSelector:     <none> (Allowing the specific traffic to all pods in this namespace)\n  Allowing ingress traffic:\n    To Port: 80/TCP\n    From:\n      NamespaceSelector: team=a\n      PodSelector: app=b\n    From:\n      IPBlock:\n        CIDR: 10.0.0.0/8\n        Except: \n    ----------\n    To Port: <any> (traffic allowed to all ports)\n    From: <any> (traffic not restricted by source)\n  Allowing egress traffic:\n    <none> (Selected pods are isolated for egress connectivity)\n  Policy Types: Ingress, Egress\n",
    {
      spec: {
        podSelector: {},
        policyTypes: ["Ingress", "Egress"],
        ingress: [
          {
            ports: [{ port: 80 }],
            from: [
              { namespaceSelector: { matchLabels: { team: "a" } }, podSelector: { matchLabels: { app: "b" } } },
              { ipBlock: { cidr: "10.0.0.0/8" } },
            ],
          },
          {},
        ],
      },
    },
  ],
  [
    "Node",
    "Taints:  gpu=yes:NoSchedule\n         old:NoExecute\nUnschedulable:  true\nConditions:\n  Type   Status   LastTransitionTime                Reason             Message\n  ----   ------   ------------------                ------             -------\n  Ready  Unknown  Tue, 04 Mar 2025 10:00:00 +0000   NodeStatusUnknown  Kubelet stopped.\nAllocatable:\n  cpu:  3500m\nAllocated resources:\n  (Total limits may be over 100 percent, i.e., overcommitted.)\n  Resource  Requests     Limits\n  --------  --------     ------\n  cpu       3400m (97%)  0 (0%)\n",
    {
      spec: { unschedulable: true, taints: [{ key: "gpu", value: "yes" }, { effect: "NoExecute" }] },
      status: {
        allocatable: { cpu: "3500m" },
        conditions: [{ status: "Unknown", lastTransitionTime: "2025-03-04T10:00:00Z", message: "Kubelet stopped." }],
      },
      printed: { allocated: { requests: { cpu: "3400m" } } },
    },
  ],
  [
    "PersistentVolumeClaim",
    "StorageClass:  fast\nStatus:  Pending\nVolume:  \nUsed By:  a-0\n",
    { spec: { storageClassName: "fast" }, status: { phase: "Pending" } },
  ],
  [
    "PersistentVolume",
    "Claim:  shop/data\nReclaim Policy:  Retain\nCapacity:  1Gi\nNode Affinity:  \n  Required Terms:  \n    Term 0:        zone in [a, b]\n                   disk exists\nSource:\n    Type:      NFS (an NFS mount that lasts the lifetime of a pod)\n    Server:    nas\n",
    {
      spec: {
        claimRef: { name: "data" },
        capacity: { storage: "1Gi" },
        nfs: { server: "nas" },
        nodeAffinity: {
          required: {
            nodeSelectorTerms: [
              { matchExpressions: [{ key: "zone", operator: "In", values: ["a", "b"] }, { operator: "Exists" }] },
            ],
          },
        },
      },
    },
  ],
  [
    "StorageClass",
    "IsDefaultClass:  Yes\nAnnotations:  a=b\nProvisioner:  ebs\nVolumeBindingMode:  Immediate\n",
    {
      provisioner: "ebs",
      metadata: { annotations: { a: "b", "storageclass.kubernetes.io/is-default-class": "true" } },
    },
  ],
  [
    "ResourceQuota",
    "Resource       Used  Hard\n--------       ----  ----\nlimits.memory  3Gi   2Gi\n",
    { status: { hard: { "limits.memory": "2Gi" }, used: { "limits.memory": "3Gi" } } },
  ],
  [
    "LimitRange",
    "Type        Resource  Min  Max  Default Request  Default Limit  Max Limit/Request Ratio\n----        --------  ---  ---  ---------------  -------------  -----------------------\nContainer   memory    -    1Gi  64Mi             128Mi          -\n",
    { spec: { limits: [{ type: "Container", max: { memory: "1Gi" }, default: { memory: "128Mi" } }] } },
  ],
  [
    "ConfigMap",
    "\nData\n====\nrun.sh:\n----\noc get pods\n\napiVersion: v1\n\npassword:\n----\nStandIn9f8e\n\nBinaryData\n====\n\nEvents:  <none>\n",
    { data: { "run.sh": "oc get pods\n\napiVersion: v1", password: "REDACTED" } },
  ],
  ["Secret", "\nType:  Opaque\n\nData\n====\npassword:  9 bytes\n", { type: "Opaque", data: { password: "" } }],
  [
    "ServiceAccount",
    "Image pull secrets:  pull (not found)\nMountable secrets:   <none>\n",
    { imagePullSecrets: [{ name: "pull" }] },
  ],
  [
    "Role",
    "PolicyRule:\n  Resources               Non-Resource URLs  Resource Names  Verbs\n  deployments.apps/scale  []                 []              [get patch]\n",
    { rules: [{ apiGroups: ["apps"], resources: ["deployments/scale"], verbs: ["get", "patch"] }] },
  ],
  [
    "PodDisruptionBudget",
    "Min available:  2\nSelector:  app=a\nStatus:\n    Allowed disruptions:  0\n    Current:  2\n",
    { spec: { minAvailable: 2 }, status: { disruptionsAllowed: 0, currentHealthy: 2 } },
  ],
  [
    "HorizontalPodAutoscaler",
    "Reference:  Deployment/a\nMetrics:  ( current / target )\n  resource cpu on pods  (as a percentage of request):  <unknown> / 80%\nMax replicas:  5\nDeployment pods:  1 current / 0 desired\n",
    {
      spec: {
        scaleTargetRef: { kind: "Deployment" },
        maxReplicas: 5,
        metrics: [{ resource: { name: "cpu", target: { averageUtilization: 80 } } }],
      },
      status: { currentReplicas: 1 },
    },
  ],
  [
    "Widget",
    "API Version:  example.com/v1\nKind:  Widget\nMetadata:\n  Owner References:\n    API Version:  v1\n    Kind:  Gadget\n    Name:  g\n  UID:  77\nSpec:\n  Cluster ID:  x\n  Paused:  true\n  Zones:\n    east\n  Parts:\n    Name:  p\n    Size:  1\n    Name:  q\nStatus:\n  Conditions:\n    Last Transition Time:  2025-03-04T10:00:00Z\n    Message:  OneDegraded: this\nTwoDegraded: that\n    Status:  True\n    Type:  Degraded\n    Last Transition Time:  2025-03-04T09:00:00Z\n    Status:  False\n    Type:  Ready\nEvents:  <none>\n",
    {
      apiVersion: "example.com/v1",
      metadata: { ownerReferences: [{ kind: "Gadget" }] },
      spec: { clusterID: "x", paused: true, zones: ["east"], parts: [{ name: "p", size: 1 }, { name: "q" }] },
      status: {
        conditions: [
          {
            type: "Degraded",
            status: "True",
            message: "OneDegraded: this\nTwoDegraded: that",
            lastTransitionTime: "2025-03-04T10:00:00Z",
          },
          { type: "Ready" },
        ],
      },
    },
  ],
])("knows a %s by its lines, and reads it (%#)", (kind, text, body) => {
  const { resources, problems } = readCaptures(
    `Name:  a\nLabels:  <none>\n${text}\n\nName:  b\nLabels:  <none>\n${text}`,
  );
  expect(resources).toMatchObject(["a", "b"].map((name) => ({ kind, name, body })));
  expect(problems).toEqual([]);
});

it("takes the Endpoints that a Service quotes, unless the upload has them", () => {
  const service = "Name:  a\nNamespace:  shop\nPort:  web  80/TCP\nTargetPort:  8080/TCP\nEndpoints:  10.1.0.2:8080\n";
  const endpointsIn = (text: string) => readCaptures(text).resources.filter(({ kind }) => kind === "Endpoints");
  expect(endpointsIn(service)).toMatchObject([
    { body: { subsets: [{ addresses: [{ ip: "10.1.0.2" }], ports: [{ name: "web", port: 8080 }] }] } },
  ]);
  expect(endpointsIn(`${service}Name:  a\nNamespace:  shop\nSubsets:\n`)).toMatchObject([{ partial: "described" }]);
});
