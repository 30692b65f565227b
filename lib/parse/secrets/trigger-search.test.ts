import fc from "fast-check";
import { expect, it } from "vitest";
import { TriggerSearch } from "./trigger-search";

it("finds what a regular expression finds, preferring the longest literal", () => {
  const literals = ["abcab", "abc", "bca_", "%b_c"];
  const search = new TriggerSearch(literals);
  const text = fc.string({ unit: fc.constantFrom(..."abcABC_%!š", "abc"), maxLength: 14 });
  fc.assert(
    fc.property(text, fc.nat(6), (haystack, from) => {
      const match = new RegExp(literals.join("|"), "i").exec(haystack.slice(from));
      expect(search.find(haystack, from)).toBe(match ? from + match.index : -1);
      if (match) expect(literals[search.found]).toBe(match[0].toLowerCase());
    }),
    { seed: 3, numRuns: 3000 },
  );
});
