import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import type { Placement } from "../model/upload";
import { sniffContent } from "./sniff";

const POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n";
const LOG = "I0301 10:00:00.000001 1 main.go:1] starting\n";
const NOISE = gzipSync(Array.from({ length: 500 }, (_, n) => n * n).join()).subarray(10);

it.each<[string, string | Buffer, string, Partial<Placement>, string]>([
  ["YAML under any name", POD, "output.txt", {}, "yaml"],
  ["YAML after a prompt", `[me@laptop ~]$ oc get pod a -o yaml\r\n${POD}`, "output.txt", {}, "capture"],
  ["JSON under a YAML name", '{\n  "kind": "Pod"', "pod.yaml", {}, "json"],
  ["JSON objects under any name", '{"apiVersion":"v1","items":[]}', "output", {}, "json"],
  ["objects a line", '{"metadata":{"name":"a"}}\n{"metadata":{"name":"b"}}\n', "pods.json", {}, "json"],
  ["a JSON log", '{"level":"info","msg":"a"}\n{"level":"info","msg":"b"}\n', "etcd.json", {}, "log"],
  ["an audit log", '{"kind":"Event","apiVersion":"audit.k8s.io/v1","auditID":"1"}\n', "audit", {}, "log"],
  ["a log that opens with a bracket", "[INFO] plugin/reload: running\n", "dns", {}, "log"],
  ["a log that prints YAML", LOG + POD, "operator.txt", {}, "log"],
  ["a container's log that is all YAML", POD, "current.log", { role: "log" }, "log"],
  ["a pasted table", "NAME   READY   STATUS\na      1/1     Running\n", "pods.txt", {}, "capture"],
  ["error text in place of objects", "error: not found\n", "pods", { role: "resources" }, "yaml"],
  ["a log with a run of NULs", `${"\0".repeat(4000)}${LOG}`, "kubelet.log", {}, "log"],
  ["coloured output", "\x1b[31mfailed\x1b[0m\n".repeat(50), "install.txt", {}, "log"],
  ["YAML that noise follows", Buffer.concat([Buffer.from(POD + POD), NOISE]), "pod.yaml", {}, "yaml"],
  ["a data file", "2024-03-01 10:00:00 +0000 UTC\n", "timestamp", { data: "timestamp" }, "plain"],
  ["noise", NOISE, "core.log", { role: "log" }, "binary"],
  ["a PDF", "%PDF-1.7\n1 0 obj\n", "case.txt", {}, "binary"],
])("%s", (_, head, path, placement, expected) => {
  expect(sniffContent(Buffer.from(head), path, { layout: "loose", root: "", role: "unknown", ...placement })).toBe(
    expected,
  );
});
