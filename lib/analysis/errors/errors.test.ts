import fc from "fast-check";
import { expect, test } from "vitest";
import { ERROR_CLASSES, readError } from ".";
import { dialledIn } from "./dialled";
import { schedulerReasons } from "./scheduler";

/** A wording of each class, and what its clause must name. */
const WORDINGS: Record<string, [error: string, names: string]> = {
  "caller-at-fault": [
    '"Unable to authenticate the request" err="[invalid bearer token, token has expired]"',
    "callers",
  ],
  telemetry: ["failed to export traces: dial tcp: lookup collector: no such host", "traces"],
  "cloud-missing": ["InvalidSubnetID.NotFound: The subnet ID 'subnet-0abc' does not exist", "cloud account lacks"],
  "quota-needs-values": ["failed quota: small: must specify limits.cpu for: app", "limits.cpu"],
  "quota-exceeded": [
    "exceeded quota: small, requested: pods=1, used: pods=2, limited: pods=2",
    "small is used up (pods=2)",
  ],
  "limit-range": ["maximum memory usage per Container is 1Gi, but limit is 2Gi", "LimitRange"],
  scc: ["is forbidden: unable to validate against any security context constraint: []", "SCC"],
  "pod-security": ['is forbidden: violates PodSecurity "baseline:latest": host namespaces', "baseline:latest"],
  "admission-denied": ['admission webhook "gate.example.com" denied the request: no owner', "gate.example.com"],
  "missing-key": ["couldn't find key dsn in Secret shop/login", "Secret login has no key dsn"],
  "missing-object": ["no PriorityClass with name urgent was found", "PriorityClass urgent"],
  "missing-api": ['no matches for kind "Loom" in version "weave/v1"', "Loom"],
  forbidden: ['pods is forbidden: User "system:serviceaccount:a:b" cannot list resource "pods"', "a:b to list pods"],
  "runs-as-root": ["container has runAsNonRoot and image will run as root", "runAsNonRoot"],
  "no-such-program": ['exec: "serve": executable file not found in $PATH', "serve"],
  "wrong-architecture": ["exec /app: exec format error", "architecture"],
  "bad-image-name": ['couldn\'t parse image name "A B": invalid reference format', "image reference"],
  "image-policy": ["Source image rejected: A signature was required, but no signature exists", "policy"],
  "host-path": ["hostPath type check failed: /mnt/a is not a directory", "/mnt/a"],
  "no-driver": ["driver name csi.example.com not found in the list of registered CSI drivers", "csi.example.com"],
  "runtime-down": ["dial unix /var/run/crio/crio.sock: connect: no such file or directory", "runtime"],
  "no-pod-addresses": ["no IP addresses available in range set: 10.128.0.1-10.128.1.254", "address"],
  "storage-limit": ["Pod ephemeral local storage usage exceeds the total limit of containers 1Mi", "evicted"],
  "no-endpoints": ['Post "https://gate.shop.svc:443/": no endpoints available for service "gate"', "gate.shop.svc"],
  proxy: ['Get "https://10.0.0.5:6443/healthz": Forbidden', "10.0.0.5:6443"],
  "not-yet-valid": [
    "x509: certificate has expired or is not yet valid: current time 2025-01-01T00:00:00Z is before 2025-02-01T00:00:00Z",
    "clock",
  ],
  expired: [
    "x509: certificate has expired or is not yet valid: current time 2025-03-01T00:00:00Z is after 2025-02-01T00:00:00Z",
    "expired at 2025-02-01",
  ],
  "wrong-certificate": [
    "x509: certificate is valid for a.test, b.test, not c.test",
    "c.test is answered with a certificate for a.test, b.test",
  ],
  untrusted: ["javax.net.ssl.SSLHandshakeException: PKIX path building failed", "trusted"],
  "wrong-protocol": [
    'Get "https://mirror.test:5000/v2/": http: server gave HTTP response to HTTPS client',
    "mirror.test:5000",
  ],
  "no-name-server": [
    "lookup api.test on [::1]:53: read udp [::1]:1->[::1]:53: read: connection refused",
    "no name server",
  ],
  "name-server-silent": [
    "dial tcp: lookup db on 172.30.0.10:53: read udp 10.0.0.1:5->172.30.0.10:53: i/o timeout",
    "db does not resolve",
  ],
  "unknown-name": ['could not translate host name "db" to address: Name or service not known', "the name db"],
  "too-many-connections": ["FATAL: sorry, too many clients already", "too many connections"],
  "rate-limited": ['Failed to pull image "hub.test/a:1": toomanyrequests: slow down', "hub.test"],
  "no-such-image": [
    "docker://far.test/a: (Mirrors also failed: [near.test:5000/a: manifest unknown]): far.test/a: i/o timeout",
    "mirror near.test:5000",
  ],
  "pull-denied": ['Failed to pull image "hub.test/a:1": unauthorized: authentication required', "hub.test"],
  "cloud-quota": ["error launching instance: VcpuLimitExceeded: You have requested more vCPU", "quota"],
  "cloud-permission": ["UnauthorizedOperation: You are not authorized to perform this operation", "permission"],
  "credentials-expired": ["the client secret keys for app 1 are expired. Visit https://help.test/keys", "expired"],
  credentials: ["Access denied for user 'shop'@'10.0.0.1' (using password: YES)", "(user shop)"],
  refused: ["Error: connect ECONNREFUSED 172.30.0.12:5432", "172.30.0.12:5432"],
  "no-route": ["dial tcp 10.0.0.9:623: connect: no route to host", "10.0.0.9:623"],
  "timed-out": ['Post "https://vc.test/sdk": dial tcp 10.0.0.9:443: i/o timeout', "vc.test"],
  "bad-answer": ["GET http://orders:9000/ returned 503 Service Unavailable", "orders:9000"],
  "no-connection": ["CommunicationsException: Communications link failure", "connection"],
  "no-space": ["write /data/wal/7: no space left on device", "/data/wal/7"],
  "read-only": ["OSError: [Errno 30] Read-only file system: '/var/spool'", "/var/spool"],
  "port-in-use": ["listen tcp :8080: bind: address already in use", "port 8080"],
  permission: ['mkdir() "/var/cache/nginx" failed (13: Permission denied)', "/var/cache/nginx"],
  exhausted: ["java.lang.OutOfMemoryError: Java heap space", "memory"],
  "damaged-data": ["wal: crc mismatch", "damaged"],
  "missing-file": ["open /etc/app/rules.yaml: no such file or directory", "/etc/app/rules.yaml"],
  "bad-configuration": ["flag provided but not defined: -fast", "setting"],
};

test.each(ERROR_CLASSES.map(({ id }) => id))("%s is known by a wording, and names its subject", (id) => {
  const [error, names] = WORDINGS[id];
  const { kind, fields, words } = readError(error);
  expect(kind?.id).toBe(id);
  expect(kind.says(fields)).toContain(names);
  expect(error).toContain(words);
});

test.each([
  'Warning: would violate PodSecurity "restricted:latest"',
  "Setting the connection timeout to 30s",
  "Loaded 12 certificates, none of which expires this year",
  "quota small: used pods=1, limited pods=2",
])("%j is of no class", (line) => {
  expect(readError(line).kind).toBeNull();
});

test.each([
  [
    '{"level":"error","msg":"sync failed","error":"read \\"a\\": the shelf is crooked"}',
    'sync failed: read "a": the shelf is crooked',
  ],
  ["The shelf is crooked. Please see https://example.com/shelves for details.", "The shelf is crooked."],
  ["2025-03-04 10:00:00 [SEVERE] the shelf is crooked", "the shelf is crooked"],
  [
    "a.Outer: cannot start\tat a.B.c(B.java:1)Caused by: a.Inner: the shelf is crooked\tat a.B.d(B.java:2)",
    "a.Inner: the shelf is crooked",
  ],
  [
    `${"could not go on with one more step: ".repeat(20)}the shelf is crooked: exit status 1`,
    /step: the shelf is crooked: exit status 1$/,
  ],
])("the telling clause of %j", (line, clause) => {
  const read = readError(line).clause;
  expect(read).toEqual(typeof clause === "string" ? clause : expect.stringMatching(clause));
  expect(read.length).toBeLessThan(220);
});

test.each([
  [
    'connect() failed, client: 10.0.0.1, upstream: "http://172.30.0.11:9000/", host: "10.0.0.2:8080"',
    { host: "172.30.0.11", port: "9000" },
  ],
  ["HTTPConnectionPool(host='orders', port=9000): Max retries exceeded", { host: "orders", port: "9000" }],
  ['Get "https://a.test/x": dial tcp 10.0.0.9:443: i/o timeout', { host: "a.test", port: "443", address: "10.0.0.9" }],
  ["read tcp 10.0.0.1:5000->10.0.0.2:6379: connection reset", { host: "10.0.0.2", port: "6379" }],
  ["main.go:42 failed at 10:00:01", {}],
])("%j dials %j", (error, dialled) => {
  expect(dialledIn(error)).toEqual(dialled);
});

test("the scheduler's reasons come nearest first, without those of preemption", () => {
  const message =
    "0/6 nodes are available: 1 node(s) were unschedulable, 2 Insufficient cpu, 3 node(s) had taint {a: }, that the pod didn't tolerate. preemption: 0/6 nodes are available: 6 No victims.";
  expect(schedulerReasons(message).map(({ obstacle }) => obstacle)).toEqual(["resources", "taint", "cordoned"]);
});

test("any mixture of wordings is read, into a clause of bounded length", () => {
  const piece = fc.oneof(
    fc.constantFrom(...Object.values(WORDINGS).map(([error]) => error)),
    fc.string({ unit: "binary" }),
    fc.constant("a.".repeat(3000)),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
      const { kind, fields, clause } = readError(pieces.join(": "));
      expect([...clause].length).toBeLessThanOrEqual(210);
      expect(kind?.says(fields) ?? "").not.toContain("undefined");
    }),
    { seed: 12, numRuns: 150 },
  );
});

test.each([
  ["no-such-program", "the path `/app/run` exists but it is not executable: Operation not permitted"],
  ["bad-image-name", "short name mode is enforcing, but image name redis:7 returns ambiguous list"],
  ["rate-limited", "reading manifest 7 in docker.io/library/redis: too many requests to registry"],
  ["admission-denied", "policy 'owners' with binding 'owners' denied request: no owner label"],
])("%s is also known as current releases word it", (id, error) => {
  expect(readError(error).kind?.id).toBe(id);
});
