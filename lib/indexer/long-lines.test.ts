import { expect, it, vi } from "vitest";
import { SECRET_TRIGGERS } from "../parse/secrets";
import { exampleFiles, Scenario } from "../scenario";
import { IndexedLogs } from "../store/logs/indexed-logs";
import { indexFiles } from "./testing/index-files";
import { linesOf, opened } from "./testing/uploads";

// Nothing is timed. At this length a pattern that backtracks needs 10^11 steps or more, and meets the hang guard.
const LENGTH = 500_000;
const searches = vi.spyOn(IndexedLogs.prototype, "matches");
await (await indexFiles(exampleFiles("broken"))).dispose();
const FRAGMENTS = [...new Set(searches.mock.calls.flatMap(([fragments]) => fragments))];
const OPENING = `${FRAGMENTS.join(" ")} `;

const long = (unit: string) => unit.repeat(Math.ceil(LENGTH / unit.length));

it.each([
  ["one word", OPENING + long("a")],
  ["spaces", `${OPENING}${long(" ")}x`],
  ["a name, an address or a path without end", OPENING + long("a-1./")],
  ["quotes, brackets and escapes", OPENING + long('"(\\')],
  ["every phrase that a rule looks for", long(OPENING)],
  ["every word that the masker looks for", long(`${Object.values(SECRET_TRIGGERS).flat().join(" ")} `)],
])("gets through a long line of %s, wherever a cluster can say it", async (_, text) => {
  const cluster = new Scenario();
  const node = cluster.node("master-0", { role: "master" }).notReady(50, text);
  node.journal("kubelet").error(60, text);
  const pod = cluster.pod("openshift-kube-apiserver", "installer-7-master-0", { node }).warning(60, "Failed", text);
  pod.container("installer").exited({ from: 55, to: 61, exitCode: 1, message: text }).log.fatal(60, text).raw(61, text);
  const operator = cluster.operator("kube-apiserver").namespaces("openshift-kube-apiserver");
  operator.degraded(70, "Failed", text).changed(70, "Degraded", true, { message: text });
  cluster.version().upgrading("4.13.0", 40).failing(80, "ClusterOperatorDegraded", text);

  const built = await opened({ ...cluster.mustGather(), "notes.txt": text, "broken.yaml": `kind: Pod\n${text}\n` });
  expect(built.manifest.counts).toMatchObject({ nodes: 1, pods: 1, operators: 1 });
  expect(await linesOf(built, ({ kind }) => kind === "container")).toHaveLength(2);
});

it("keeps several lines of some megabytes each, whole", async () => {
  const lines = Array<string>(6).fill(`2025-03-04T09:00:00Z ${"x".repeat(3e6)}`);
  const kept = await linesOf(await opened({ "app.log": lines.join("\n") }));
  expect(kept.map(({ text }) => text.length)).toEqual(lines.map((line) => line.length));
});
