import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { COMMON_LINKS } from "../diagnosis/links/common-links";
import { linkRulesOf } from "../diagnosis/links/link-signals";
import { logFragmentsOf } from "../diagnosis/signals/detect";
import { RULES } from ".";
import builtInRules from "./built-in.yaml?raw";

const ids = RULES.map(({ id }) => id);

test("the manual lists every rule once, and no other", () => {
  const manual = readFileSync(new URL("../../../docs/rules.md", import.meta.url), "utf8");
  const tables = manual.slice(manual.indexOf("## The rules"));
  const listed = Array.from(tables.matchAll(/^\| `([\w-]+)` \|/gm), ([, id]) => id);
  expect(listed.sort()).toEqual(ids.toSorted());
  expect(new Set(ids).size).toBe(ids.length);
});

test("every rule of built-in.yaml is listed", () => {
  expect(ids).toEqual(expect.arrayContaining(Array.from(builtInRules.matchAll(/^id: (.+)/gm), ([, id]) => id)));
});

test("links name only rules and traits that exist", () => {
  const tags = new Set(["*", ...ids, ...RULES.flatMap(({ traits }) => traits ?? [])]);
  const named = [...linkRulesOf(RULES), ...COMMON_LINKS].flatMap(({ cause, effect }) => [...cause, ...effect]);
  expect([...named, ...RULES.flatMap(({ replaces }) => replaces ?? [])].filter((tag) => !tags.has(tag))).toEqual([]);
});

test("signatures' words are lower-case ASCII, or they would never match", () => {
  const words = [
    ...logFragmentsOf(RULES),
    ...RULES.flatMap(({ signatures = [] }) => signatures.flatMap((one) => one.words ?? [])),
  ];
  expect(words.filter((text) => !/^[ -@[-~]+$/.test(text))).toEqual([]);
});
