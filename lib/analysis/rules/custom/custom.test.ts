import { describe, expect, test } from "vitest";
import { indexFiles } from "../../../indexer/testing/index-files";
import { Scenario } from "../../../scenario";
import { draftRule } from "./draft";
import { readRules } from "./read-rules";
import { isWithin, parseVersionRange } from "./versions";

const GOOD = "id: good\ntitle: Good\nmatch:\n  log: fine\n";
const read = (text: string) => readRules([{ name: "r.yaml", text }]);

describe("a bad rule is named by its line, and stops no other", () => {
  test.each([
    ["id: a\ntitle: A\nmatch:\n  log: 'a(?=b)'", 4, "RE2"],
    ["id: a\ntitle: A\nmatch:\n    event:\n        reason: X\n        message: '(a)\\1'", 6, "RE2"],
    ['id: a\ntitle: A\nmatch:\n  log: "lock \\S+"', 4, "single quotes"],
    ["id: a\ntitle: A\nmatch:\n  log: 'x*'", 4, "every message"],
    ["id: a\ntitle: A\nadvise: Do\nmatch:\n  log: x", 3, "advise: there is no such field"],
    ["id: a\ntitle: A\nmatch: {log: x}\nseverity: high", 4, "critical, warning or info"],
    ["id: a\ntitle: A\nmatch: {log: x}\nlink: javascript:alert(1)", 4, "http"],
    ["id: a\ntitle: A\nmatch: {log: x}\nversions:\n  - 4.10\n  - latest", 6, "range"],
    ["id: a\ntitle: A\nmatch: {log: x}\ncommands: oc get pods", 4, "after its purpose"],
    ["id: a\ntitle: A\nmatch: {log: x}\nrole: context", 4, "role: there is no such field"],
    ["id: a\nmatch: {log: x}", 1, "title: give a title"],
    [
      "- id: b\n  title: B\n  match: {log: x}\n- id: a\n  title: A\n  match:\n    condition: {kind: Node}",
      7,
      "give a message",
    ],
    ["id: a\n\ttitle: A", 2, "not valid YAML"],
    ["# the same\nid: good\ntitle: Again\nmatch: {log: x}", 2, "taken by the rule at r.yaml:1"],
  ])("%j", (text, line, words) => {
    const { rules, problems } = read(`${GOOD}---\n${text}\n`.replaceAll("\n", "\r\n"));
    expect(problems).toEqual([{ file: "r.yaml", line: 5 + line, message: expect.stringContaining(words) }]);
    expect(rules[0]!.text).toBe(GOOD);
  });
});

test.each([
  ["4.10", "4.10.3", "4.1.0"],
  [">=4.14 <4.16.3", "4.16.2", "4.16.3"],
  ["<= 4.16", "4.16.40", "4.17.0-rc.1"],
  ["4.14 - 4.16", "4.15.0", "4.9.0"],
  ["4.12.z", "4.12.8", "unknown"],
])("the range %s holds %s and not %s", (text, inside, outside) => {
  expect([inside, outside].map((version) => isWithin(version, parseVersionRange(text)!))).toEqual([true, false]);
});

test.each([
  ["waiting for lock /var/run/a1.lock held by pid 4411", "waiting for lock /tmp/b held by pid 9"],
  [
    'time="2025-03-04T10:00:00Z" level=error msg="can\'t mount (ro) volume 17 for shop"',
    'msg="can\'t mount (ro) volume 3 for bank"',
  ],
  ['2025-03-04 10:00:00 ERROR pool "orders"  is exhausted [x]', 'pool "users" is exhausted [x]'],
  ["10.0.0.1 404", "10.0.0.1 404"],
])("a draft from %j is a good rule, and matches its like elsewhere", (message, elsewhere) => {
  const { rules, problems } = read(draftRule(message, ["shop"]));
  const matches = (text: string) => rules[0]!.rule.match.log!.message.matcher(text).find();
  expect([problems, matches(message), matches(elsewhere), matches("all is well")]).toEqual([[], true, true, false]);
});

test("a draft keeps the cause at the end of a long error", () => {
  const wrapped = "could not start the sync of the order book: failed to open the ledger for reading: dial tcp: lookup";
  expect(draftRule(`${wrapped} db.shop on 10.0.0.2:53: no such host`, [])).toContain("\\S+ no such host'");
});

test("rules match lines, events, conditions and fields, within their limits, and join chains", async () => {
  const cluster = new Scenario({ version: "4.16.2", platform: "VSphere" });
  const owner = cluster.deployment("backup", "agent").unavailable(4000);
  const agent = cluster.pod("backup", "agent-6c9d7b5f4-x2k4q", { node: "worker-0", owner }).container("agent");
  agent.crashLooping(4000, { from: 7100, to: 7110 }).previousLog.fatal(7110, "gave up waiting for lock /a held by 7");
  const web = cluster.pod("shop", "web-0", { node: "worker-0" }).labels({ "app.kubernetes.io/name": "web" });
  web
    .container("web")
    .log.info(10, "using the legacy cipher")
    .info(20, `${"a".repeat(5000)}!`);
  web.warning(7150, "Throttled", "tenant is over its plan");
  cluster.operator("storage").degraded(5000, "Check_Failed", "vCenter session limit reached");
  cluster
    .object("example.com/v1", "Vault", "shop", "main")
    .set({ spec: { tier: "old" } })
    .condition("Degraded", true, 3000, { message: "sealed" });
  const rule = (id: string, match: string, more = "") =>
    `id: ${id}\ntitle: The ${id} fault\nmatch:\n  ${match}\n${more}\n`;
  const texts = [
    rule(
      "lock",
      "log: 'waiting for lock \\S+ held by'",
      `advice: Remove it.
link: https://kb.example.com/1
severity: critical
commands:
  See its owner: oc get pod {name} -n {namespace} -o jsonpath={.metadata.ownerReferences}
  Read the kubelet's journal: oc adm node-logs {node} -u kubelet`,
    ),
    rule("early", "log: {message: '^using the legacy', namespace: 'sh.*'}", "versions: '>=4.14 <4.16.3'"),
    rule("plan", "event: {reason: Throttled, kind: Pod}", "platforms: vsphere"),
    rule("session", "condition: {type: Degraded, status: True, message: session limit}"),
    rule(
      "image",
      "object: {kind: Pod, fields: {spec.containers.image: '.*web:latest', metadata.labels.app.kubernetes.io/name: web}}",
      "severity: info",
    ),
    rule("elsewhere", "log: {message: legacy cipher, namespace: sh}"),
    rule("older", "log: legacy cipher", "versions: [4.1, 4.15]"),
    rule("cloud", "log: legacy cipher", "platforms: [AWS]"),
    rule("backtracking", "log: '(a+)+b$'"),
    rule("tier", "object: {kind: Vault, fields: {spec.tier: old}}", "severity: info"),
    rule("bad", "log: '('"),
  ];
  const { index, dispose } = await indexFiles(cluster.mustGather(), {
    rules: [{ name: "r.yaml", text: texts.join("---\n") }],
  });
  const all = await index.json<any[]>("findings");
  const findings = all.filter(({ teamRules }) => teamRules);
  await dispose();
  const of = (id: string) => findings.find(({ teamRules }) => teamRules[0].id === id);
  const kinds = (id: string) => of(id).chain.map(({ object }: any) => object.kind);

  expect(findings.map(({ teamRules }) => teamRules[0].id).sort()).toEqual([
    "early",
    "image",
    "lock",
    "plan",
    "session",
    "tier",
  ]);
  expect(all.find(({ title }) => title.includes("Vault"))).toMatchObject({ severity: "warning", status: "active" });
  expect(of("lock")).toMatchObject({
    severity: "critical",
    status: "active",
    title: expect.stringMatching(/the lock fault/i),
  });
  expect([of("lock").chain[0].signal, kinds("lock")]).toEqual(["team-lock", ["Pod", "Pod", "Deployment"]]);
  expect(of("lock").nextSteps.slice(0, 2)).toEqual(["Remove it.", "Read the article: https://kb.example.com/1"]);
  expect(of("lock").nextSteps).toEqual(
    expect.arrayContaining([
      "See its owner: oc get pod agent-6c9d7b5f4-x2k4q -n backup -o jsonpath={.metadata.ownerReferences}",
      "Read the kubelet's journal: oc adm node-logs worker-0 -u kubelet",
    ]),
  );
  expect(of("early")).toMatchObject({ title: "The early fault", severity: "warning", status: "resolved" });
  expect([of("session").chain[0].signal, kinds("session")]).toEqual([
    "team-session",
    ["ClusterOperator", "ClusterOperator"],
  ]);
  expect(of("image").severity).toBe("info");
  expect(of("image").chain[0].evidence[0].text).toContain("web:latest");
});
