import { expect, test } from "vitest";
import { evidenceAt } from "../../parse/locate";
import { readCaptures } from "./testing/read-captures";

const CONDITION = { lastTransitionTime: "2025-03-04T10:00:00Z", message: "no glue", status: "True", type: "Degraded" };
const ITEM = `- ${Object.entries(CONDITION)
  .map(([key, value]) => `${key}: "${value}"`)
  .join("\n  ")}\n`;
const DESCRIBED = "Last Transition Time:  2025-03-04T10:00:00Z\nMessage:  no glue\nStatus:  True\nType:  Degraded\n";
const indented = (text: string): string => text.replace(/^(?=.)/gm, "  ");

test.each([
  `status:\n${indented(`conditions:\n${ITEM}`)}`,
  indented(`conditions:\n${ITEM}`),
  indented(ITEM),
  indented(`conditions:\n${ITEM}  [...]\n`),
  `conditions:\n${ITEM.replace(/^ +/gm, "")}`,
  `${JSON.stringify([CONDITION])}\n`,
  `${JSON.stringify([CONDITION], null, 2)}\n`,
  `${JSON.stringify({ conditions: [CONDITION] }, null, 2)}\n`,
  `Conditions:\n${indented(DESCRIBED)}`,
  indented(DESCRIBED),
])("conditions without their object are read, and cited: %j", (part) => {
  const text = `It says:\n\n\`\`\`\n${part}\`\`\`\nWhy?\n`;
  const { resources } = readCaptures(text);
  expect(resources).toMatchObject([
    { kind: "Object", partial: "listed", body: { status: { conditions: [CONDITION] } } },
  ]);
  const { line } = evidenceAt(resources[0]!.origin, ["status", "conditions", 0, "message"]);
  expect(text.split("\n")[line - 1]).toContain("no glue");
});

test.each([
  ["Pod", "    state:\n      waiting:\n        reason: ErrImagePull\n"],
  ["Pod", "shop   cart-0   0/1   CrashLoopBackOff   12 (2m ago)   3h\n"],
  ["ClusterOperator", "dns 4.15.3 False True True 47m no glue\n"],
])("a %s is told by the shape of %j", (kind, text) => {
  expect(readCaptures(text).resources).toMatchObject([{ kind, partial: "listed" }]);
});

test.each([
  ["capture", "$ oc mirror --config=set.yaml file://out\nno glue\n"],
  ["capture", "Unable to connect to the server: no glue\n"],
  ["log", "Unable to come today, sorry.\nstatus:\nall True or False\n"],
  ["log", `2025-03-04T10:00:00Z it writes\nconditions:\n${ITEM}`],
  ["yaml", `apiVersion: v1\nkind: Pod\nmetadata:\n  name: cart-0\nstatus:\n${indented(`conditions:\n${ITEM}`)}`],
])("a %s is what %j is", (format, text) => expect(readCaptures(text).formats).toEqual([format]));
