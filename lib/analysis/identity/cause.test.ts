import { expect, test } from "vitest";
import { causeOf, isSameCause } from "./cause";

/** `place` is "Kind namespace/name". A summary with a message is a symptom, whose cause the archive does not show. */
function cause(place: string, summary: string, more: object = {}) {
  const [kind, namespace, name] = place.split(/[ /]/);
  const root = { signal: "rule", label: "", object: { kind, namespace, name }, node: null, summary, ...more };
  return causeOf({ severity: "warning", evidenceEnds: summary.includes(": ") ? "here" : null, chain: [root] } as any)!;
}

test.each([
  [
    true,
    ["Secret shop/db", "Secret db has no key url"],
    ["Secret bank/vault", "Secret vault had no key dsn (and 2 more like it)"],
  ],
  [false, ["Secret shop/db", "Secret db does not exist"], ["ConfigMap shop/db", "ConfigMap db does not exist"]],
  [
    false,
    ["Service a/b", "Service b selects app=c, which no pod has"],
    ["Service a/b", "Service b forwards to port 81, but its pods listen on 80"],
  ],
  [
    true,
    ["Pod backup/agent-0", "It crashes: backup of 10.0.0.1 is locked"],
    ["Pod vault/x-0", 'It crashes: backup of "db" is locked'],
  ],
  [false, ["Pod a/b-0", "It crashes: the licence has expired"], ["Pod a/b-0", "It crashes: the journal is corrupt"]],
  [false, ["Pod openshift-dns/b-0", "It crashes: lease lost"], ["Pod openshift-etcd/b-0", "It crashes: lease lost"]],
  [
    false,
    ["Pod a/b-0", "It cannot pull", { errorClass: "pull-denied" }],
    ["Pod a/b-0", "It cannot pull", { errorClass: "untrusted" }],
  ],
] as [boolean, Parameters<typeof cause>, Parameters<typeof cause>][])("%s: %j has the cause of %j", (same, a, b) => {
  expect([isSameCause(cause(...a), cause(...b)), isSameCause(cause(...b), cause(...a))]).toEqual([same, same]);
});

test("a crash that left no words has no cause to compare", () => {
  expect(cause("Pod a/b-0", "It crashes: 137")).toBeNull();
});
