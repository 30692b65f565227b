import { beforeAll, describe, expect, it } from "vitest";
import { Scenario } from "../../scenario";
import { type Analysis, analyse } from "../diagnosis/testing";
import * as say from "../diagnosis/testing/messages";

// Each wording is staged once, on its own node and in its own hour of one long scenario.

const PLACES = {
  log: (c, node, at, text) =>
    c
      .pod("shop", `app-${node}`, { node })
      .container("app")
      .log.repeat(at, at + 50, 10, text, "raw"),
  daemon: (c, node, at, text) =>
    c
      .pod("openshift-machine-config-operator", `machine-config-daemon-${node}`, { node })
      .container("daemon")
      .log.error(at, text),
  apiserver: (c, node, at, text) =>
    c
      .pod("openshift-kube-apiserver", `kube-apiserver-${node}`, { node })
      .container("kube-apiserver")
      .log.warning(at, text),
  journal: (c, node, at, text) => c.node(node).journal("kubelet").error(at, text),
  kernel: (c, node, at, text) => c.node(node).journal("kernel").raw(at, text),
  event: (c, node, at, text) => c.pod("shop", `app-${node}`, { node }).warning(at, ...reasonAndMessage(text)),
  nodeEvent: (c, node, at, text) => c.node(node).warning(at, ...reasonAndMessage(text)),
  condition: (c, node, at, message) =>
    c
      .operator(`of-${node}`)
      .changed(at, "Degraded", true, { message })
      .changed(at + 60, "Degraded", false),
  lastWords: (c, node, at, message) =>
    c
      .pod("shop", `app-${node}`, { node })
      .container("app")
      .restarted({ from: at, to: at + 5, message }),
} satisfies Record<string, (cluster: Scenario, node: string, at: number, text: string) => unknown>;

type Wording = [place: keyof typeof PLACES, text: string];

function reasonAndMessage(text: string): [string, string] {
  return [text.slice(0, text.indexOf(" ")), text.slice(text.indexOf(" ") + 1)];
}

const anywhere = (text: string): Wording[] => [
  ["log", text],
  ["journal", text],
  ["event", `SyncFailed ${text}`],
  ["condition", `SyncDegraded: ${text}`],
  ["lastWords", `error: ${text}`],
];
const POD = "cart-7d9c8b6f5-x2k4q";
const PULL = 'Failed to pull image "quay.io/shop/cart:2": rpc error: code = Unknown desc =';

const sandbox = (error: string): Wording => [
  "event",
  `FailedCreatePodSandBox Failed to create pod sandbox: plugin type="multus-shim" name="multus-cni-network" failed (add): ${error}`,
];
const MULTUS = `CmdAdd (shim): CNI request failed with status 400: Multus: [shop/${POD}/0f3a]:`;
const ABSENT = 'static pod lifecycle failure - static pod: "etcd" in namespace: "openshift-etcd" for revision: 12';

const RULES: Record<string, { fires: Wording[]; misses: Wording[] }> = {
  "multus-api-unreachable": {
    fires: [
      sandbox(`${MULTUS} error getting pod: Unauthorized`),
      sandbox(`${MULTUS} error waiting for pod: Unauthorized`),
      sandbox(
        `${MULTUS} error waiting for pod: Get "https://api-int.prod.example.com:6443/api": context deadline exceeded`,
      ),
    ],
    misses: [sandbox(`${MULTUS} error waiting for pod: pods "${POD}" not found`)],
  },
  "cni-server-down": {
    fires: [
      sandbox("CmdAdd (shim): timed out waiting for the condition"),
      sandbox('failed to send CNI request: Post "http://dummy/": dial unix /run/cni.sock: connect: connection refused'),
    ],
    misses: [sandbox(`${MULTUS} error adding container to network "storage": timed out`)],
  },
  "multus-waiting": {
    fires: [
      sandbox(`${MULTUS} PollImmediate error waiting for ReadinessIndicatorFile: timed out waiting for the condition`),
      sandbox(
        `${MULTUS} have you checked that your default network is ready? still waiting for readinessindicatorfile @ /run/10-ovn.conf`,
      ),
    ],
    misses: [sandbox(`${MULTUS} PollImmediate error waiting for ReadinessIndicatorFile (on del): timed out`)],
  },
  "cni-plugin-failed": {
    fires: [
      sandbox("netplugin failed with no error message: signal: killed"),
      sandbox('netplugin failed but error parsing its diagnostic message "": unexpected end of JSON input'),
    ],
    misses: [sandbox("failed to allocate for range 0: no IP addresses available")],
  },
  "no-cni-configuration": {
    fires: [
      [
        "journal",
        "Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?",
      ],
      [
        "journal",
        "Network plugin returns error: no CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?",
      ],
      ["journal", "Network plugin returns error: Missing CNI default network"],
      ["journal", "network plugin is not ready: cni config uninitialized"],
    ],
    misses: [["journal", "Found CNI network multus-cni-network (type=multus-shim)"]],
  },
  "ovn-pod-not-wired": {
    fires: [
      sandbox("failed to configure pod interface: timed out waiting for OVS port binding (ovn-installed)"),
      sandbox("failed to get pod annotation: timed out waiting for annotations: context deadline exceeded"),
    ],
    misses: [sandbox("pod deleted waiting for OVS port binding for 0a:58:0a:83:00:39")],
  },
  "network-rollout-hung": {
    fires: [
      [
        "condition",
        'DaemonSet "/openshift-multus/multus" rollout is not making progress - pod multus-x2k4q is in CrashLoopBackOff State',
      ],
    ],
    misses: [["condition", 'DaemonSet "/openshift-multus/multus" update is rolling out (2 out of 6 updated)']],
  },
  "static-pod-missing": {
    fires: [
      ["condition", `MissingStaticPodControllerDegraded: ${ABSENT} on node: "master-1" didn't show up, waited: 4m45s`],
      ["event", `MissingStaticPod ${ABSENT} on node: "master-2" didn't show up, waited: 4m45s`],
      ["condition", "GuardControllerDegraded: Missing operand on node master-0"],
      ["event", "RequiredInstallerResourcesMissing secrets: etcd-all-certs-3"],
    ],
    misses: [["log", "Missing operand on node master-0"]],
  },
  "etcd-corrupt": {
    fires: [
      ["log", say.etcdSays("alarm raised", { alarm: "CORRUPT" })],
      ["log", "[-]data_corruption failed: alarm activated: CORRUPT"],
      ...anywhere("etcdserver: corrupt cluster"),
      ["log", "memberID:10276657743932975437 alarm:CORRUPT"],
    ],
    misses: [["log", "starting initial corruption check"]],
  },
  "api-refused": {
    fires: [
      ["log", 'Get "https://localhost:6443/api/v1/nodes": dial tcp 127.0.0.1:6443: connect: connection refused'],
      [
        "journal",
        'Get "https://api-int.prod.example.com:6443/api": dial tcp 10.0.9.9:6443: connect: connection refused',
      ],
      [
        "log",
        "The connection to the server api.prod.example.com:6443 was refused - did you specify the right host or port?",
      ],
    ],
    misses: [["log", "dial tcp 10.128.2.7:5432: connect: connection refused"]],
  },
  "etcd-disk-slow": {
    fires: [
      ["log", say.SLOW_SYNC],
      [
        "log",
        say.etcdSays(
          "leader failed to send out heartbeat on time; took too long, leader is overloaded likely from slow disk",
        ),
      ],
      ["log", "W | wal: sync duration of 2.406261263s, expected less than 1s"],
      ["journal", "failed to send out heartbeat on time (exceeded the 100ms timeout for 1.2s, to 91bc3c398fb3c146)"],
      ["condition", "FSyncControllerDegraded: etcd disk metrics exceeded known thresholds: fsync duration value: 3.4"],
    ],
    misses: [["log", "informers will use a resync duration of 10m0s"]],
  },
  "etcd-requests-slow": {
    fires: [
      ["log", say.slowApply("612.4ms")],
      ["log", say.slowApply("1m2.5s")],
      [
        "log",
        'W | etcdserver: read-only range request "key:\\"/kubernetes.io/health\\" " with result "size:6" took too long (1.52s) to execute',
      ],
      ["log", say.etcdSays("waiting for ReadIndex response took too long, retrying", { "retry-timeout": "500ms" })],
      ...anywhere("etcdserver: request timed out"),
    ],
    misses: [
      ["log", say.slowApply("231.955ms")],
      ["log", "rendering the page took too long (2.5s)"],
    ],
  },
  "etcd-leader-churn": {
    fires: [
      ["log", say.etcdSays("8e9e05c52164694d is starting a new election at term 7")],
      ["log", "raft INFO: raft.node: 8e9e05c52164694d elected leader fd422379fda50e48 at term 8"],
      ["log", say.etcdSays("raft.node: 8e9e05c52164694d lost leader 91bc3c398fb3c146 at term 8")],
      ["log", say.etcdSays("8e9e05c52164694d no leader at term 8; dropping index reading msg")],
      [
        "event",
        'EtcdLeaderChangeMetrics Detected leader change increase of 3.3 over 5 minutes on "AWS"; disk metrics are: etcd-master-0=0.61',
      ],
      ...anywhere("etcdserver: leader changed"),
    ],
    misses: [["log", "the broker was elected leader of partition 3"]],
  },
  "etcd-member-down": {
    fires: [
      ["condition", "EtcdMembersDegraded: 2 of 3 members are available, master-1 is unhealthy"],
      [
        "condition",
        "EtcdEndpointsDegraded: etcd cluster has quorum of 2 and 2 healthy members which is not fault tolerant",
      ],
      ["log", "UnhealthyEtcdMember found: [master-1]"],
      ["event", "UnhealthyEtcdMember unhealthy members: master-1"],
      ["log", say.etcdSays("failed to reach the peer URL", { address: "https://10.9.0.5:2380/version" })],
      ["log", "W | etcdserver: failed to reach the peerURL(https://10.9.0.5:2380) of member 91bc3c398fb3c146"],
      ["log", say.etcdSays("dropped internal Raft message since sending buffer is full (overloaded network)")],
    ],
    misses: [
      ["log", "cluster is unhealthy: 3 of 4 members are available, etcd-bootstrap is unhealthy"],
      ["log", "UnhealthyEtcdMember found: [etcd-bootstrap]"],
      ["log", "this queue runs one broker, which is not fault tolerant"],
    ],
  },
  "api-shutdown-mishandled": {
    fires: [
      [
        "event",
        "LateConnections The apiserver received connections very late in the graceful termination process, possibly a sign for a broken load balancer setup.",
      ],
      [
        "event",
        "NonReadyRequests The kube-apiserver received requests before it was ready, possibly a sign for a broken load balancer setup.",
      ],
      [
        "event",
        "NonGracefulTermination Previous pod kube-apiserver-master-0 did not terminate gracefully: 2025-03-04 09:00:00 +0000 UTC",
      ],
      ["event", "GracefulTerminationTimeout kube-apiserver did not terminate within 2m15s"],
      ["apiserver", "Previous pod did not terminate gracefully: 2025-03-04 09:00:00 +0000 UTC"],
    ],
    misses: [
      ["event", "TerminationGracefulTerminationFinished All pending requests processed"],
      ["log", "worker 3 did not terminate gracefully"],
    ],
  },
  "aggregated-api-down": {
    fires: [
      [
        "condition",
        "APIServicesAvailable: apiservices.apiregistration.k8s.io/v1.apps.openshift.io: not available: failing or missing response from https://10.128.0.30:8443/apis/apps.openshift.io/v1",
      ],
      ["event", 'OpenShiftAPICheckFailed "user.openshift.io.v1" failed with an attempt failed with statusCode = 503'],
      ...anywhere(say.DISCOVERY),
    ],
    misses: [
      ["log", "updated apiservices.apiregistration.k8s.io/v1.apps.openshift.io"],
      ["log", "failed to sync resource monitors: the server could not find the requested resource"],
    ],
  },
  "etcd-full": {
    fires: [
      ...anywhere(say.NO_SPACE),
      ["log", "memberID:10276657743932975437 alarm:NOSPACE"],
      ["log", say.etcdSays("alarm raised", { alarm: "NOSPACE" })],
      ["log", say.etcdSays("message exceeded backend quota; raising alarm", { error: "etcdserver: no space" })],
    ],
    misses: [["log", say.etcdSays("alarm disarmed", { alarm: "NOSPACE" })]],
  },
  "kubelet-lost-api": {
    fires: [
      [
        "journal",
        say.leaseError("worker-0", "net/http: request canceled (Client.Timeout exceeded while awaiting headers)"),
      ],
      ["journal", "failed to update lease, error: etcdserver: request timed out"],
      [
        "journal",
        "failed to update lease using latest lease, fallback to ensure lease, err: failed 5 attempts to update lease",
      ],
      [
        "journal",
        'watch of *v1.Node ended with: an error on the server ("unable to decode an event from the watch stream: http2: client connection lost")',
      ],
    ],
    misses: [["log", "watch of *v1.Secret ended with: http2: client connection lost"]],
  },
  "runtime-stuck": {
    fires: [
      ["journal", `"Skipping pod synchronization" err="${say.PLEG}"`],
      [
        "event",
        "Failed Error: Kubelet may be retrying requests that are timing out in CRI-O due to system load. Currently at stage container volume configuration: context deadline exceeded",
      ],
      [
        "event",
        `FailedCreatePodSandBox Failed to create pod sandbox: error reserving pod name k8s_${POD}_shop_0f3a_0 for id 9c1d: name is reserved`,
      ],
    ],
    misses: [
      ["journal", "Skipping pod synchronization: PLEG is not healthy: pleg has yet to be successful"],
      ["log", 'cannot create user "admin": name is reserved'],
    ],
  },
  "runtime-restarted": {
    fires: [
      ["kernel", "Stopping Kubernetes Kubelet..."],
      ["kernel", "Stopping kubelet.service - Kubernetes Kubelet..."],
      ["kernel", "Stopping crio.service - Container Runtime Interface for OCI (CRI-O)..."],
    ],
    misses: [["kernel", "Stopping crio-wipe.service - CRI-O Auto Update Script..."]],
  },
  "out-of-memory": {
    fires: [
      ["nodeEvent", "SystemOOM System OOM encountered, victim process: java, pid: 41877"],
      ["kernel", "Memory cgroup out of memory: Killed process 41877 (java) total-vm:5242880kB, anon-rss:2097152kB"],
      [
        "event",
        "Failed Error: container create failed: OOM: the memory limit could be too low: read from the init process",
      ],
      ["kernel", "Out of memory (oom_kill_allocating_task): Killed process 41877 (java) total-vm:5242880kB"],
      ["kernel", "Out of memory: Kill process 41877 (java) score 1402 or sacrifice child"],
      [
        "event",
        "Failed Error: container create failed: runc create failed: container init was OOM-killed (memory limit too low?)",
      ],
    ],
    misses: [["log", "out of memory: killing the oldest cache entry"]],
  },
  "node-pressure": {
    fires: [
      [
        "event",
        "Evicted The node was low on resource: ephemeral-storage. Threshold quantity: 19245667123, available: 17003412Ki.",
      ],
      ["event", "Evicted The node had condition: [DiskPressure]. "],
      ["nodeEvent", "EvictionThresholdMet Attempting to reclaim memory"],
      [
        "nodeEvent",
        "FreeDiskSpaceFailed failed to garbage collect required amount of images. Wanted to free 9204305100 bytes, but freed 0 bytes",
      ],
      [
        "nodeEvent",
        "ImageGCFailed wanted to free 9204305100 bytes, but freed 0 bytes space with errors in image deletion",
      ],
    ],
    misses: [
      ["event", "Evicted Pod ephemeral local storage usage exceeds the total limit of containers 1Gi."],
      ["nodeEvent", "ImageGCFailed failed to get imageFs info: unable to find data in memory cache"],
    ],
  },
  "eviction-refused": {
    fires: [
      ["log", say.evictionError("shop", "db-0")],
      [
        "daemon",
        `error when evicting pod "db-1" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`,
      ],
    ],
    misses: [["log", 'error when evicting pods/"db-2" -n "shop": pods "db-2" is forbidden']],
  },
  "drain-blocked": {
    fires: [
      ["daemon", 'Draining failed with: error when evicting pod "db-0": global timeout reached: 1m30s, retrying'],
      ["daemon", "Marking Degraded due to: failed to drain node (5 tries): timed out waiting for the condition"],
      [
        "nodeEvent",
        "FailedToDrain failed to drain node: worker-a after 1 hour. Please see machine-config-controller logs for more information",
      ],
      ["log", "node worker-f: Drain failed. Waiting 1 minute then retrying. Error message from drain: timeout"],
      [
        "log",
        "node worker-g: Drain failed. Drain has been failing for more than 10 minutes. Waiting 5 minutes then retrying.",
      ],
      ["log", "node worker-b: drain exceeded timeout: 1h0m0s. Will continue to retry."],
    ],
    misses: [["log", "node worker-c: initiating drain"]],
  },
  "machine-config-failed": {
    fires: [
      ["daemon", `Marking Degraded due to: ${say.DRIFTED}`],
      ["daemon", `Marking Degraded due to: ${JSON.stringify(say.DRIFTED)}`],
      ["daemon", "failed to update OS from local storage: quay.io/release@sha256:4c5b83a1: exit status 1"],
      [
        "daemon",
        "failed to update OS to quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:4c5b83a1 : error running rpm-ostree rebase",
      ],
      [
        "daemon",
        "Marking Unreconcilable due to: can't reconcile config rendered-worker-1 with rendered-worker-2: ignition disks section contains changes",
      ],
      [
        "condition",
        `pool is degraded because nodes fail with "1 nodes are reporting degraded status on sync": "Node worker-d is reporting: \\"unexpected on-disk state\\""`,
      ],
    ],
    misses: [
      ["log", `Degraded Machine: worker-e and Degraded Reason: ${say.DRIFTED}`],
      ["daemon", "Marking Degraded due to: failed to drain node (5 tries): timed out waiting for the condition"],
    ],
  },
  "crash-loop": {
    fires: [
      ["event", "BackOff Back-off restarting failed container"],
      [
        "journal",
        `"Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"cart\\" with CrashLoopBackOff: \\"back-off 5m0s restarting failed container=cart pod=${POD}_shop(0f3a)\\"" pod="shop/${POD}"`,
      ],
    ],
    misses: [["event", 'BackOff Back-off pulling image "quay.io/shop/cart:2"']],
  },
  "process-crashed": {
    fires: [
      ["log", "panic: runtime error: invalid memory address or nil pointer dereference"],
      ["log", "fatal error: concurrent map writes"],
      ["kernel", "Process 2211 (ovs-vswitchd) of user 800 dumped core."],
      ["kernel", "Process 2211 (ovs-vswitchd) of user 800 terminated abnormally without generating a coredump."],
    ],
    misses: [["log", "http: recovered from a panic: handler aborted"]],
  },
  "leader-election-lost": {
    fires: [
      ["log", "error retrieving resource lock shop/operator-lock: context deadline exceeded"],
      ["log", '"Error retrieving lease lock" err="context deadline exceeded" lock="shop/operator-lock"'],
      ["log", say.RENEWAL_FAILED],
      ["log", "leaderelection lost"],
      ["log", '{"level":"error","logger":"setup","msg":"problem running manager","error":"leader election lost"}'],
    ],
    misses: [
      ["log", "successfully acquired lease shop/operator-lock"],
      ["apiserver", "leader election lost"],
    ],
  },
  "probe-failing": {
    fires: [
      ["event", `Unhealthy ${say.PROBE_TIMEOUT}`],
      ["event", "ProbeError Liveness probe error: HTTP probe failed with statuscode: 500"],
      [
        "journal",
        `"Probe failed" probeType="Readiness" pod="shop/${POD}" podUID="0f3a" containerName="cart" probeResult="failure"`,
      ],
      [
        "journal",
        `Liveness probe for "${POD}_shop(0f3a):cart" failed (failure): HTTP probe failed with statuscode: 500`,
      ],
    ],
    misses: [
      [
        "journal",
        '"Probe failed" probeType="Readiness" pod="openshift-etcd/etcd-guard-master-0" containerName="guard"',
      ],
      [
        "event",
        "ProbeError Readiness probe error: HTTP probe failed with statuscode: 500\nbody: [+]ping ok\n[-]shutdown failed: reason withheld",
      ],
    ],
  },
  "image-pull-failing": {
    fires: [
      ["event", `Failed ${PULL} reading manifest 2 in quay.io/shop/cart: manifest unknown`],
      ["event", "Failed Error: ErrImagePull"],
      ["event", "Failed Error: ImagePullBackOff"],
      ["event", 'BackOff Back-off pulling image "quay.io/shop/cart:2"'],
      [
        "journal",
        `"Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"cart\\" with ImagePullBackOff" pod="shop/${POD}"`,
      ],
    ],
    misses: [["log", "catalog source is not ready: ImagePullBackOff"]],
  },
  "pod-unschedulable": {
    fires: [
      [
        "event",
        "FailedScheduling 0/6 nodes are available: 1 node(s) were unschedulable, 2 node(s) didn't match pod affinity/anti-affinity",
      ],
    ],
    misses: [["event", "Scheduled Successfully assigned shop/cart to worker-0"]],
  },
  "webhook-down": {
    fires: [
      ...anywhere(say.webhookError("mutate.policy.example.com", "policy", "policy-system")),
      [
        "apiserver",
        'Failed calling webhook, failing closed a.example.com: failed calling webhook "a.example.com": context deadline exceeded',
      ],
      [
        "log",
        'failed calling admission webhook "b.example.com": Post https://b.b.svc:443/admit: dial tcp 172.30.9.9:443: i/o timeout',
      ],
      [
        "condition",
        'ValidatingAdmissionWebhookConfigurationDegraded: c.example.com: unable to find service c.gone: service "c" not found',
      ],
    ],
    misses: [
      ["apiserver", 'Failed calling webhook, failing open d.example.com: failed calling webhook "d.example.com": EOF'],
      ["apiserver", 'failed calling webhook "d.example.com": EOF'],
      ["log", 'admission webhook "e.example.com" denied the request: no owner label'],
    ],
  },
  "volume-stuck": {
    fires: [
      [
        "event",
        `FailedAttachVolume Multi-Attach error for volume "pvc-7f3a" Volume is already exclusively attached to one node and can't be attached to another`,
      ],
      [
        "event",
        "FailedMount Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[data]: timed out waiting for the condition",
      ],
      [
        "journal",
        `"Unable to attach or mount volumes for pod; skipping pod" err="unmounted volumes=[data]" pod="shop/${POD}"`,
      ],
    ],
    misses: [
      ["event", 'FailedMount MountVolume.SetUp failed for volume "config" : object "shop"/"config" not registered'],
    ],
  },
  "certificate-invalid": {
    fires: [
      ...anywhere(say.expiredError("2025-03-04T10:00:00Z", "after", "2025-03-01T00:00:00Z")),
      ["log", "x509: certificate has expired or is not yet valid"],
    ],
    misses: [["log", "x509: certificate signed by unknown authority"]],
  },
  "kubelet-certificate-missing": {
    fires: [
      ["journal", say.ANONYMOUS],
      ["journal", "k8s.io/kubernetes/pkg/kubelet/config/apiserver.go:46: Failed to list *v1.Pod: Unauthorized"],
      [
        "journal",
        "part of the existing bootstrap client certificate in /var/lib/kubelet/kubeconfig is expired: 2025-03-01 00:00:00 +0000 UTC",
      ],
      ["journal", "http: TLS handshake error from 10.128.2.9:45274: no serving certificate available for the kubelet"],
      ["log", 'Get "https://10.9.0.7:10250/metrics/resource": remote error: tls: internal error'],
    ],
    misses: [
      ["log", say.ANONYMOUS],
      ["log", 'Get "https://10.9.0.7:9100/metrics": remote error: tls: internal error'],
    ],
  },
  "ingress-path-broken": {
    fires: [
      ["condition", say.CANARY],
      ["condition", `${say.OAUTH_ROUTE}: EOF`],
      [
        "condition",
        'OAuthRouteCheckEndpointAccessibleControllerDegraded: Get "https://oauth-openshift.apps.prod.example.com/healthz": EOF',
      ],
      [
        "condition",
        "RouteHealthAvailable: failed to GET route (https://console-openshift-console.apps.prod.example.com): EOF",
      ],
      ["condition", "RouteHealthDegraded: failed to GET route: dial tcp 10.0.9.9:443: i/o timeout"],
      ["log", 'error performing canary route check {"error": "error sending canary HTTP Request: Timeout"}'],
    ],
    misses: [
      [
        "condition",
        "RouteHealthDegraded: route not yet available, https://console-openshift-console.apps.prod.example.com returns '503 Service Unavailable'",
      ],
      ["journal", "error performing canary route check"],
    ],
  },
  "clock-drift": {
    fires: [
      ["log", say.etcdSays("prober found high clock drift", { "clock-drift": "4m26.3s", rtt: "15.9ms" })],
      ["log", "W | rafthttp: the clock difference against peer 91bc3c398fb3c146 is too high [1.41s > 1s]"],
    ],
    misses: [["log", say.etcdSays("prober detected unhealthy status", { rtt: "15.9ms" })]],
  },
};

const HOUR = 3600;
const cases = Object.entries(RULES)
  .flatMap(([rule, { fires, misses }]) =>
    [...fires, ...misses].map(([place, text], at) => ({ rule, place, text, fires: at < fires.length })),
  )
  .map((wording, position) => ({ ...wording, at: (position + 1) * HOUR, node: `n${position}` }));

describe("wordings", () => {
  const cluster = new Scenario({ collectedAt: (cases.length + 2) * HOUR });
  let analysis: Analysis;
  beforeAll(async () => {
    for (const { place, node, at, text } of cases) PLACES[place](cluster, node, at, text);
    analysis = await analyse(cluster);
  });
  const signalsAt = (rule: string, at: number) =>
    analysis.signals(rule).filter(({ start }) => Math.abs(start! - cluster.clock.micros(at)) < 60e6);

  it.each(cases.filter(({ fires }) => fires))("$rule fires in a $place: $text", ({ rule, at }) => {
    expect(signalsAt(rule, at)).toHaveLength(1);
  });

  it.each(cases.filter(({ fires }) => !fires))("$rule stays quiet in a $place: $text", ({ rule, at }) => {
    expect(signalsAt(rule, at)).toEqual([]);
  });
});
