import { expect, test } from "vitest";
import { NameMasker } from "../../analysis/profile/names";
import { changesBetween } from "./changed-fields";
import { normalise } from "./normalise";

const masker = new NameMasker({
  infrastructure: "prod-x7k2p",
  domain: "prod.example.com",
  nodes: [
    ["ip-10-0-1-5.ec2.internal", "master"],
    ["ip-10-0-1-50.ec2.internal", "worker"],
    ["storage", "worker"],
    ["zeus.example.com", "worker"],
  ],
  addresses: ["10.0.1.5", "fd00::5"],
  networks: ["172.30.0.0/16"],
});
const PEM = "-----BEGIN CERTIFICATE-----\nMIIDMjCCAhqgAwIBAgIIb3+/\nQUJD==\n-----END CERTIFICATE-----\n";
const normalised = (value: string) => (normalise({ spec: { value } }, masker).spec as any).value;

test.each([
  ["https://api.prod.example.com:6443", "https://api.<domain>:6443"],
  ["prod-x7k2p-worker-profile", "<infrastructure>-worker-profile"],
  ["etcd-ip-10-0-1-5.ec2.internal and ip-10-0-1-50", "etcd-<master> and <worker>"],
  ["https://10.0.1.5:2379, 172.30.4.9", "https://<address>:2379, <address>"],
  ["fd00::5", "<address>"],
  ["since 2024-05-01T10:00:00.123Z", "since <time>"],
  ["1b4e28ba-2fa1-11d2-883f-0016d3cca427", "<uid>"],
  ["rendered-master-0d06a491e6bf03c9d186eb0fd4d170ab", "rendered-master-<hash>"],
  ["console-84b5f647b9-rdcvw", "console-<id>"],
  [PEM, "<certificate>\n"],
  [PEM + PEM + PEM, "<certificates>\n"],
  [Buffer.from(PEM).toString("base64"), "<certificate>"],
  [`data:,${encodeURIComponent(PEM)}`, "data:,\n<certificate>\n"],
  ["data:,log_level%20%3D%20debug%0A", "data:,\nlog_level = debug\n"],
  ["--revision=17", "--revision=<revision>"],
  ['ReplicaSet "console-84b5f647b9" has progressed', 'ReplicaSet "console-<id>" has progressed'],
  ["NODE_zeus_example_com_IP on zeus", "NODE_<worker>_IP on <worker>"],
])("masks %j", (value, expected) => expect(normalised(value)).toBe(expected));

test.each([
  "nameserver 192.0.2.53",
  "172.30.0.0/16",
  "the prod storage class",
  `registry.example.com/app@sha256:${"ab".repeat(32)}`,
])("keeps the setting %j", (value) => expect(normalised(value)).toBe(value));

test("drops bookkeeping, but not a setting that shares its name", () => {
  const metadata = {
    name: "app",
    uid: "u",
    resourceVersion: "9",
    managedFields: [{}],
    annotations: { "deployment.kubernetes.io/revision": "4" },
  };
  expect(normalise({ kind: "ConfigMap", metadata, data: { uid: "1001" } }, masker)).toEqual({
    data: { uid: "1001" },
    metadata: { name: "app" },
  });
});

test("opens a file that is kept as one line of JSON, and leaves a broken one as it is", () => {
  expect(normalised('{"server":"https://api.prod.example.com","qps":5}')).toEqual({
    qps: 5,
    server: "https://api.<domain>",
  });
  expect(normalised('{"server":')).toBe('{"server":');
});

test("drops the pull secret that a controller adds, but not one that somebody chose", () => {
  const spec = (...names: string[]) => normalise({ imagePullSecrets: names.map((name) => ({ name })) }, masker);
  expect(spec("default-dockercfg-h2479")).toEqual({});
  expect(spec("default-dockercfg-h2479", "mirror")).toEqual({ imagePullSecrets: [{ name: "mirror" }] });
});

test("keeps both of two keys that become one", () => {
  const data = { "10.0.0.1": "first", "10.0.0.2": "second" };
  expect(Object.values(normalise({ data }, masker).data as object)).toEqual(["first", "second"]);
});

test("finishes on long lines that nearly match", () => {
  for (const piece of ["-----BEGIN CERTIFICATE-----", "a1", "1.", "-bcdfghjka", "2024-05-01T"]) {
    expect(normalised(piece.repeat(100_000))).toHaveLength(piece.length * 100_000);
  }
});

test("a setting outranks a release, and a release the status", () => {
  const object = (replicas: number, release: string, ready: boolean) => ({
    spec: { replicas, env: `RELEASE=${release}` },
    status: { ready },
  });
  const against = (b: ReturnType<typeof object>) =>
    changesBetween({ a: object(1, "4.8.1", true), b }, { a: "4.8.1", b: "4.9.0" });
  expect(against(object(2, "4.9.0", false))).toEqual({ change: "configuration", fields: ["spec.replicas"] });
  expect(against(object(1, "4.9.0", false))).toEqual({ change: "release", fields: ["spec.env"] });
  expect(against(object(1, "4.8.1", false))).toEqual({ change: "status", fields: ["status.ready"] });
});
