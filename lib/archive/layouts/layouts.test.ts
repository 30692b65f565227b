import { describe, expect, it } from "vitest";
import type { LayoutKind } from "../../model/upload";
import { placeEntry } from ".";

const container = (run: string, more = {}) => ({
  role: "log",
  source: { kind: "container", namespace: "ns", pod: "p", container: "c", run, ...more },
});
const journal = (node: string | null, unit: string | null) => ({
  role: "log",
  source: { kind: "journal", node, unit },
});
const objects = (group: string, plural: string, more = {}) => ({
  role: "resources",
  resource: { group, plural, ...more },
});
const ID = "0123456789abcdef".repeat(4);

const PATHS: Record<Exclude<LayoutKind, "loose">, Record<string, object>> = {
  "must-gather": {
    "namespaces/ns/pods/p/c/c/logs/current.log": container("current"),
    "namespaces/ns/pods/p/c/c/logs/current.log (2)": container("current"),
    "namespaces/ns/pods/p/c/c/logs/previous.insecure.log.gz": container("previous"),
    "namespaces/ns/pods/p/c/c/logs/rotated/0.log.20240101-000000.gz": container("rotated"),
    "namespaces/ns/pods/p/p.yaml": objects("", "pods", { namespace: "ns" }),
    "namespaces/ns/core/events.yaml": objects("", "events", { namespace: "ns" }),
    "namespaces/config/core/pods.yaml": objects("", "pods", { namespace: "config" }),
    "cluster-scoped-resources/core/nodes/ip-x-ipv4-0000000001-x.yaml": objects("", "nodes"),
    "cluster-scoped-resources/core/namespaces/default.yaml": objects("", "namespaces"),
    "cluster-scoped-resources/config.openshift.io/nodes.yaml": objects("config.openshift.io", "nodes"),
    "host_service_logs/masters/kubelet_service.log": { ...journal(null, "kubelet"), utc: true },
    "nodes/w-1/w-1_logs_kubelet.gz": { ...journal("w-1", "kubelet"), utc: true },
    "audit_logs/kube-apiserver/m-0-audit-2024-01-01T00-00-00.000.log.gz": {
      source: { kind: "audit", node: "m-0", unit: "kube-apiserver" },
    },
    "static-pods/kube-apiserver/m-0-termination.log.gz": { source: { kind: "static-pod", node: "m-0" } },
    "monitoring/prometheus/rules.json": { data: "alerts" },
    "etcd_info/member_list.json": { data: "etcd-info" },
  },
  "installer-bundle": {
    "bootstrap/journals/bootkube.log": journal("bootstrap", "bootkube"),
    "control-plane/10.0.0.5/journals/journal.log.gz": journal("10.0.0.5", null),
    "control-plane/master/containers/sdn.log": { source: { kind: "container", node: "master", container: "sdn" } },
    [`control-plane/m-0/containers/kube-apiserver-${ID}.log`]: { source: { container: "kube-apiserver" } },
    [`bootstrap/containers/etcd-${ID}.inspect`]: { data: "container-inspect", source: { node: "bootstrap" } },
    "control-plane/10.0.0.5/network/hostname.txt": { data: "hostname", source: { node: "10.0.0.5" } },
    "control-plane/m-0/failed-units.txt": { data: "failed-units", source: { node: "m-0" } },
    "failed-units.txt": { data: "failed-units", source: { node: "bootstrap" } },
    "bootstrap/services/bootkube.json": { data: "bootstrap-service" },
    "resources/pods.json": { role: "resources" },
    "serial/m-0-serial.log": { source: { node: "m-0" } },
    "rendered-assets/openshift/manifests/cvo-overrides.yaml": { role: "plain" },
  },
  "agent-gather": { "journal.export": { source: { kind: "journal" }, utc: true } },
  insights: {
    "config/version.json": objects("config.openshift.io", "clusterversions"),
    "config/clusteroperator/dns.json": objects("config.openshift.io", "clusteroperators"),
    "config/pod/ns/p.json": objects("", "pods", { namespace: "ns" }),
    "config/pod/ns/logs/p/c_previous.log": container("previous", { excerpt: true }),
    "config/node/logs/m-0.log": { source: { node: "m-0", excerpt: true } },
    "config/id": { data: "cluster-id" },
    "events/ns.json": objects("", "events", { namespace: "ns" }),
  },
  "ci-gather": {
    "pods/ns_p_c_previous.log.gz": container("previous"),
    "nodes/w-1/journal": { source: { kind: "journal", node: "w-1" } },
  },
  sosreport: {
    "sos_commands/origin/journalctl_--no-pager_--unit_atomic-openshift-node": {
      source: { kind: "journal", unit: "atomic-openshift-node" },
    },
    "sos_commands/logs/journalctl_--no-pager_--boot": { source: { kind: "journal", unit: null } },
    "sos_strings/crio/journalctl_--no-pager_--unit_crio.tailed": { source: { unit: "crio" } },
    "sos_commands/date/date": { data: "host-date" },
  },
  "cluster-info-dump": { "ns/p/logs.txt": { source: { kind: "container", namespace: "ns", pod: "p" } } },
  troubleshoot: {
    "cluster-resources/pods/logs/ns/p/c-previous.log": container("previous"),
    "cluster-resources/events/ns.json": objects("", "events", { namespace: "ns" }),
    "cluster-resources/custom-resources/volumes.longhorn.io/ns.yaml": objects("longhorn.io", "volumes"),
    "cluster-info/cluster_version.json": { data: "cluster-version" },
  },
};

describe("placeEntry", () => {
  it.each(Object.entries(PATHS))("places the files of %s at any depth", (layout, paths) => {
    for (const root of ["", "case 7/x.tar.gz/é", "bootstrap/resources", "sosreport-files/a"]) {
      for (const [path, expected] of Object.entries(paths)) {
        expect(placeEntry(root ? `${root}/${path}` : path), `${root}/${path}`).toMatchObject({
          layout,
          root,
          ...expected,
        });
      }
    }
  });

  it("is not misled by a wrapper folder that is named like one of a gather's own", () => {
    for (const root of ["namespaces", "namespaces/old"]) {
      expect(placeEntry(`${root}/namespaces/ns/pods/p/c/c/logs/current.log`)).toMatchObject({
        root,
        ...container("current"),
      });
    }
  });

  it("knows pieces that were copied out of a gather", () => {
    expect(placeEntry("ns/pods/p/c/c/logs/previous.log")).toMatchObject(container("previous"));
    expect(placeEntry("w-1_logs_kubelet.gz")).toMatchObject({ ...journal("w-1", "kubelet"), utc: true });
  });

  it("keeps all of an Insights archive inside a gather under one root", () => {
    const root = "mg/insights-data/insights-operator/insights-2025-01-02-030405.tar.gz";
    for (const path of ["config/version.json", "namespaces/ns/core/pods.json", "new/kind.json"]) {
      expect(placeEntry(`${root}/${path}`)).toMatchObject({ layout: "insights", root });
    }
  });

  it("takes an sosreport's host from its folder", () => {
    const root = "sosreport-node-1-01234567-2019-03-04-abcdefg";
    expect(placeEntry(`${root}/var/log/audit/audit.log`)).toMatchObject({
      layout: "sosreport",
      root,
      source: { node: "node-1" },
    });
    expect(placeEntry(`${root}/etc/kubernetes/manifests/etcd-pod.yaml`).role).toBe("plain");
  });

  it("leaves other files loose, in their folder", () => {
    expect(placeEntry("a/b/kubelet.txt")).toEqual({ layout: "loose", root: "a/b", role: "unknown" });
    expect(placeEntry("mg/timestamp")).toEqual({ layout: "loose", root: "mg", role: "plain", data: "timestamp" });
    expect(["event-filter.html", "gather.logs"].map((path) => placeEntry(path).role)).toEqual(["plain", "unknown"]);
  });
});
