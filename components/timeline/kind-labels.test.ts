import { expect, it } from "vitest";
import { kindLabels } from "./kind-labels";

it("names the namespace only of objects that share their kind and name", () => {
  const objects = [
    { kind: "Pod", namespace: "openshift-etcd", name: "installer-7" },
    { kind: "Pod", namespace: "openshift-kube-apiserver", name: "installer-7" },
    { kind: "Pod", namespace: "openshift-etcd", name: "etcd" },
    { kind: "Pod", namespace: "openshift-etcd", name: "etcd" },
    { kind: "ClusterOperator", namespace: null, name: "etcd" },
  ];
  expect(objects.map(kindLabels(objects))).toEqual(["etcd", "kube-apiserver", "Pod", "Pod", "Operator"]);
});
