import { expect, test } from "vitest";
import { tellingTail } from "./format";

test.each([
  ["ci-op-2fcpj5j6-f6035-master-0", "master-0"],
  ["ci-op-2fcpj5j6-f6035-worker-a-8hj4x", "worker-a-8hj4x"],
  ["openshift-apiserver-6545b7bd68-hjg8d", "-hjg8d"],
  ["openshift-kube-apiserver", "kube-apiserver"],
  ["ip-10-0-189-142.ec2.internal", ""],
])("shortening %s keeps %j", (name, tail) => {
  expect(name.slice(name.length - tellingTail(name))).toBe(tail);
});
