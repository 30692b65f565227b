import { expect, test } from "vitest";
import { isManagedFields, literalRanges, readYamlLines, visibleLines } from "./yaml-lines";

const lines = readYamlLines(`metadata:
  managedFields:
  - manager: kubelet
    time: "10:00"
  name: cart
status:
  message: |
    error: no such host

    managedFields: none
  args:
  - http://db:80`);

test("folding managedFields hides its list and nothing else", () => {
  const folded = lines.flatMap((line, position) => (isManagedFields(line) ? position : []));
  expect(folded).toEqual([1]);
  expect(visibleLines(lines, new Set(folded))).toEqual([0, 1, 4, 5, 6, 7, 8, 9, 10, 11]);
  expect(visibleLines(lines, new Set([0, 6]))).toEqual([0, 5, 6, 10, 11]);
});

test("text within a value is no key", () => {
  expect(lines.flatMap(({ text, key }) => (key ? text.slice(...key) : []))).toEqual([
    "metadata",
    "managedFields",
    "manager",
    "time",
    "name",
    "status",
    "message",
    "args",
  ]);
});

test("what is searched for is a literal", () => {
  expect(literalRanges("(A+)+ aa (a+)+", "(a+)+")).toEqual([
    [0, 5],
    [9, 14],
  ]);
});
