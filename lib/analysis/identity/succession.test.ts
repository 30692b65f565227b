import { expect, test } from "vitest";
import { outlineOf } from "./outline";
import { isCoveredBy, successorOf } from "./succession";

/** A link is "Kind/name", with " @line" for its evidence, " !rule" for its rule and " early" if it was long over. */
function finding(id: string, links: string[], more: object = {}) {
  const chain = links.map((link) => {
    const [kind, name] = link.split(" ")[0]!.split("/");
    const [line, early] = [/@(\d+)/.exec(link)?.[1], link.includes(" early")];
    return {
      object: { kind, name, namespace: /Node|Cluster/.test(kind!) ? null : "shop" },
      start: early ? "2025-03-04T06:00:00Z" : "2025-03-04T10:00:00Z",
      end: null,
      ongoing: !early,
      signal: /!(\w+)/.exec(link)?.[1] ?? id,
      evidence: line ? [{ path: "file", line: Number(line), text: "" }] : [],
    };
  });
  const usual = { id, title: id, severity: "warning", status: "active", occurrences: 1, folded: [] };
  return outlineOf({ ...usual, chain, ...more } as any);
}

const [API, CACHE] = ["Pod/api-6c9d7b5f4-x2k4q", "Pod/cache-0"];
const crash = finding("crash", [`${API} @10`]);
const pending = finding("pending", [`${CACHE} @20`, "StatefulSet/cache"]);
const merged = finding("class", ["PersistentVolumeClaim/data @30", CACHE, API, "Deployment/api"]);

test("findings that merge under a new root, with other rules and evidence, all lead to it", () => {
  const next = [finding("other", ["Pod/mailer-0 @40"]), merged];
  for (const old of [crash, pending]) expect(successorOf(old, [crash, pending], next)).toBe(merged);
});

test("a chain that comes apart leads to the part with its root", () => {
  const old = finding("old", ["Node/a @2", `${API} @10`]);
  const root = finding("node", ["Node/a.example.com @2"]);
  expect(successorOf(old, [old], [crash, root])).toBe(root);
});

test.each([
  ["another replica's problem, which was there before", [`${API} @10`], ["Pod/api-6c9d7b5f4-b7x2k @11"]],
  ["another problem of its node, which was there before", ["Node/a @2"], ["Node/a @3"]],
  ["the same pod's trouble of hours earlier", [`${API} @10`], [`${API} @11 early`]],
  [
    "a chain that shares only the stuck upgrade",
    ["Node/a", "ClusterVersion/version @5"],
    ["Node/b", "ClusterVersion/version @5"],
  ],
])("a finding that is gone does not lead to %s", (_, own, others) => {
  const [old, other] = [finding("old", own), finding("other", others)];
  expect(successorOf(old, [old, other], [other])).toBeNull();
});

test("a new word for a node's problem leads on, but is not taken as seen", () => {
  const [old, renamed] = [finding("old", ["Node/a @2"]), finding("new", ["Node/a @3"])];
  expect(successorOf(old, [old], [renamed])).toBe(renamed);
  expect(isCoveredBy(renamed, [old])).toBe(false);
});

test.each([
  [true, "more evidence and its Deployment", finding("new", [`${API} @11`, "Deployment/api"])],
  [true, "a milder severity", finding("new", [API], { severity: "info" })],
  [false, "a new root", merged],
  [false, "a graver severity", finding("crash", [`${API} @10`], { severity: "critical" })],
  [false, "another replica", finding("crash", [`${API} @10`, "Pod/api-6c9d7b5f4-b7x2k @11"])],
  [
    false,
    "a folded pod",
    finding("crash", [`${API} @10`], { folded: [{ kind: "Pod", namespace: "shop", name: "till" }] }),
  ],
])("%s: a dismissed crash loop covers the same with %s", (covered, _, next) => {
  expect(isCoveredBy(next, [crash])).toBe(covered);
});

test("dismissals cover a merged finding only together, and one of what was over covers nothing active", () => {
  const claim = finding("claim", ["PersistentVolumeClaim/data @30"]);
  expect(
    [
      [crash, pending],
      [crash, pending, claim],
    ].map((seen) => isCoveredBy(merged, seen)),
  ).toEqual([false, true]);
  expect(isCoveredBy(crash, [{ ...crash, status: "resolved" }])).toBe(false);
});
