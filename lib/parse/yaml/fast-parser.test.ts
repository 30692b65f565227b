import fc from "fast-check";
import { dump } from "js-yaml";
import { describe, expect, it } from "vitest";
import { allBut, KEYS_ONLY, only } from "../selection";
import { parseRegularYaml } from "./fast-parser";
import { parseAnyYaml } from "./full-parser";
import { ocYaml } from "./testing/oc-yaml";

const PIECES = [
  ..."ab   \n:#-'\"\\|>{}[]&*!?%=,.~\té😀",
  "word ",
  "true",
  "null",
  "12",
  "0x1f",
  "1e3",
  ": ",
  "- ",
  "---",
];
const text = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 16 });
const key = fc.oneof(fc.constantFrom("a", "b", "c", "f:x", 'k:{"t":"R"}', ".", "__proto__"), text);
const { mapping } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    text,
    fc.constantFrom(null, true, -3, 1.5),
    fc.array(tie("value"), { maxLength: 3 }),
    tie("mapping"),
  ),
  mapping: fc.dictionary(key, tie("value"), { minKeys: 1, maxKeys: 4 }),
}));
const written = fc.tuple(mapping, fc.nat(30)).map(([value, width]) => ocYaml(value, width));
const selection = fc.constantFrom(
  true as const,
  only({ a: true, b: KEYS_ONLY }),
  allBut({ a: false, b: only({ c: true }) }),
);

/** Whether the fast path took the text. If it did, the full parser must agree. */
function agrees(yaml: string, wanted: Parameters<typeof parseAnyYaml>[1]): boolean {
  const fast = parseRegularYaml(yaml, wanted);
  if (fast) expect(fast.value, yaml).toEqual(parseAnyYaml(yaml, wanted));
  return fast !== null;
}

describe("the fast path", () => {
  it("equals the full parser on what oc writes, and takes nearly all of it", () => {
    const cases = fc.sample(fc.tuple(written, selection), { seed: 1, numRuns: 3000 });
    expect(cases.filter(([yaml, wanted]) => agrees(yaml, wanted)).length).toBeGreaterThan(2900);
  });

  it("equals the full parser on another writer's style, or declines", () => {
    const cases = fc.sample(fc.tuple(mapping, fc.integer({ min: 1, max: 4 }), selection), { seed: 2, numRuns: 1000 });
    const taken = cases.filter(([value, indent, wanted]) =>
      agrees(dump(value, { indent: 1 + indent, lineWidth: 20 }), wanted),
    );
    expect(taken.length).toBeGreaterThan(300);
  });

  it("never reads edited text differently from the full parser", () => {
    const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", "\r", "\0", ...PIECES));
    fc.assert(
      fc.property(
        written.filter((yaml) => !yaml.includes("__proto__")),
        fc.array(edit, { minLength: 1, maxLength: 3 }),
        (yaml, edits) => {
          const edited = edits.reduce(
            (all, [at, drop, add]) => all.slice(0, at % all.length) + add + all.slice((at % all.length) + drop),
            yaml,
          );
          agrees(`${edited.toWellFormed()}\n`, true);
        },
      ),
      { seed: 3, numRuns: 6000 },
    );
  });

  it("reads folded scalars, blocks and a bare equals sign", () => {
    const yaml =
      "a: one\n  two\nb: 'it''s\n\n  so'\nc: \"x\\ty\n  \\ z\"\nd: |2-\n    deep\n  - kind: no\ne: =\nf: \"True\"\n";
    expect(parseRegularYaml(yaml, true)?.value).toEqual({
      a: "one two",
      b: "it's\nso",
      c: "x\ty  z",
      d: "  deep\n- kind: no",
      e: "=",
      f: "True",
    });
  });

  it.each(["a: &x 1\nb: *x\n", "a: [1, 2]\n", "a: >\n  folded\n", "? a\n: 1\n", "a: 1 # note\n", "a: !!str 1\n"])(
    "declines %j",
    (yaml) => {
      expect(parseRegularYaml(yaml, true)).toBeNull();
    },
  );

  it("leaves what is not selected unparsed", () => {
    expect(parseRegularYaml("a:\n- [not: valid\n  - at all\nb: 1\n", only({ b: true }))?.value).toEqual({ b: 1 });
  });
});
