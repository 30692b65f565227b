import { expect, test } from "vitest";
import { fieldsOf } from "./line-fields";
import { shortUser, sourceLabel } from "./source-label";

test.each([
  [
    '{"level":"warn","request":{"key":"/a","ids":[1,2]},"id":12345678901234567890}',
    { level: "warn", "request.key": "/a", "request.ids": "[1,2]", id: "12345678901234567890" },
  ],
  ['INFO\tReconciled\t{"name": "default"}', { name: "default" }],
  ['"Error syncing a=b" err="failed: \\"x\\" c=d" pods=[a/b c/d]', { err: 'failed: "x" c=d', pods: "[a/b c/d]" }],
  ['"SyncLoop" pod="a/b" event={"ID":"1"}', { pod: "a/b", event: '{"ID":"1"}' }],
  ["level=info msg=started empty=", { level: "info", msg: "started", empty: "" }],
  ["retrying with timeout=5s soon", {}],
  ['{"cut": "sho', {}],
])("the fields of %s", (message, fields) => {
  expect(Object.fromEntries(fieldsOf(message))).toEqual(fields);
});

test("an excerpt is told from the log that it was taken from", () => {
  const log = { node: null, pod: "etcd-0", container: "etcd", unit: null, path: "a.log", excerpt: false };
  expect([log, { ...log, excerpt: true }].map(sourceLabel)).toEqual(["etcd-0", "excerpt · etcd-0"]);
});

test("a user's name starts with its telling part", () => {
  const users = ["system:serviceaccount:openshift-etcd:installer-sa", "system:node:master-0", "kube:admin"];
  expect(users.map(shortUser)).toEqual(["installer-sa in etcd", "node:master-0", "kube:admin"]);
});
