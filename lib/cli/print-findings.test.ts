import { expect, test } from "vitest";
import { printFindings } from "./print-findings";

const link = (summary: string, causedBy: number | null) => ({
  summary,
  causedBy,
  start: causedBy === null ? "2025-03-04T10:00:00Z" : null,
  why: causedBy === null ? null : "same node",
  evidence: [{ path: "logs/a.log", line: 7, text: `about\n${summary}` }],
});

const finding = {
  title: "B because A",
  severity: "critical",
  status: "active",
  confidence: "high",
  confidenceReason: "It is known.",
  explanation: "A happened.",
  chain: [link("A", null), link("B", 0), link("C", 0)],
  context: [{ path: "events.yaml", line: 3, text: "rebooted" }],
  nextSteps: ["Look: oc get pods"],
};

test("a chain is printed as a tree, with each link's reason and source line", () => {
  expect(printFindings([finding, { ...finding, title: "Noise", severity: "info", status: "resolved" }])).toBe(`\
1. [critical, active] B because A
   A happened.

   Confidence: high. It is known.

   Chain, cause first:
     *  2025-03-04T10:00:00Z  A
        logs/a.log:7
          | about A
       -> (no time)  B
          linked: same node
          logs/a.log:7
            | about B
       -> (no time)  C
          linked: same node
          logs/a.log:7
            | about C

   Nearby, not claimed as cause or effect:
     events.yaml:3
       | rebooted

   Next steps:
     - Look: oc get pods

For information (--json has the chains):
  - [resolved] Noise`);
});

test("a long error keeps its end, and a long command stays whole", () => {
  const command = `oc describe pod ${"x".repeat(300)}`;
  const text = printFindings([
    { ...finding, chain: [link(`${"wrapped: ".repeat(100)}no such host`, null)], nextSteps: [command] },
  ]);
  expect(text).toMatch(/wrapped: … wrapped: .*no such host/);
  expect(text).toContain(command);
});
