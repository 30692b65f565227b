import { expect, test } from "vitest";
import { SECOND } from "../../model/time";
import { ageAt } from "./age";
import { valuesAt } from "./json-path";

test.each([
  [-5, "0s"],
  [119, "119s"],
  [120, "2m"],
  [200, "3m20s"],
  [10_799, "179m"],
  [18_120, "5h2m"],
  [47 * 3600, "47h"],
  [50 * 3600, "2d2h"],
  [400 * 86_400, "400d"],
  [800 * 86_400, "2y70d"],
  [3000 * 86_400, "8y"],
])("%i seconds are %s", (seconds, text) => {
  expect(ageAt((1e9 + seconds) * SECOND, 1e9 * SECOND)).toBe(text);
});

test("an age needs both times", () => {
  expect([ageAt(null, 1), ageAt(1, "soon")]).toEqual(["<unknown>", "<unknown>"]);
});

test.each([
  [".labels.a\\.io/zone", ["east"]],
  [".labels['a\\.io/zone']", ["east"]],
  ['.list[?(@.type=="Ready")].status', ["True"]],
  [".list[?(@.type != 'Ready')].type", ["Other"]],
  [".list[?(@.status)].type", ["Ready"]],
  [".list[*].type", ["Ready", "Other"]],
  [".list[-1].type", ["Other"]],
  [".absent[0].constructor", []],
])("the path %s", (path, values) => {
  const object = { labels: { "a.io/zone": "east" }, list: [{ type: "Ready", status: "True" }, { type: "Other" }] };
  expect(valuesAt(object, path)).toEqual(values);
});
