import { describe, expect, it } from "vitest";
import { evidenceAt } from "./locate";
import { ocYaml } from "./yaml/testing/oc-yaml";

const filler = "the operand could not be rolled out because of what follows here at some length, ";
const operator = {
  metadata: { annotations: { name: "decoy" }, name: "etcd" },
  status: {
    conditions: [
      { message: "all is well", type: "Available" },
      { message: `${filler.repeat(2)}pod "etcd-1" isn't ready: no such host, ${filler}`, type: "Degraded" },
      { message: "first line\ntype: Decoy\nfatal: last line", type: "Progressing" },
    ],
  },
};
const condition = (index: number, field: string) => ["status", "conditions", index, field];

describe.each(
  Object.entries({
    YAML: ocYaml(operator),
    "a YAML list item": ocYaml([operator]),
    "indented JSON": JSON.stringify(operator, null, 2),
    "minified JSON": JSON.stringify(operator),
  }),
)("evidence in %s", (_, text) => {
  const quote = (field?: (string | number)[], words?: string | RegExp) => {
    const evidence = evidenceAt({ path: "co.yaml", line: 11, text }, field, words);
    expect(text.split("\n")[evidence.line - 11]).toContain(evidence.text);
    return evidence.text;
  };

  it("is the object's name by default", () => {
    expect(quote()).toMatch(/^\s*"?name"?: ?"?etcd"?$/);
  });

  it("is the field's own line, not one that looks like it", () => {
    expect(quote(condition(2, "type"))).toMatch(/^\s*"?type"?: ?"?Progressing"?$/);
    expect(quote(condition(2, "message"))).toContain("first line");
  });

  it("is the line of the field that holds the words", () => {
    expect(quote(condition(1, "message"), "host")).toContain("host");
    expect(quote(condition(2, "message"), /fatal: \w+/g)).toContain("fatal: last line");
  });

  it("finds words that are folded or escaped", () => {
    expect(quote(condition(1, "message"), `pod "etcd-1" isn't ready`)).toContain("etcd-1");
  });

  it("stays within the field when the words are elsewhere", () => {
    expect(quote(condition(0, "message"), "no such host")).toContain("all is well");
  });

  it("falls back on the field around one that is absent", () => {
    expect(quote(condition(0, "reason"))).toContain("all is well");
    expect(quote(condition(9, "reason"))).toContain("conditions");
  });
});

it("gives the line with most of a phrase that is folded", () => {
  const origin = { path: "a.yaml", line: 1, text: "message: it failed: no\n  route to host at all\n" };
  expect(evidenceAt(origin, ["message"], "no route to host")).toMatchObject({
    line: 2,
    text: "  route to host at all",
  });
});
