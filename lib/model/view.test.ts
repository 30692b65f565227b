import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTime } from "./time";
import { archiveLinks, compareHref, param, readView, withQuery, writeView } from "./view";

const DEFAULTS = { from: null, to: null, kind: [], node: [], namespace: [], severity: [], q: "", tz: "UTC" };
const OWN = { line: param.integer(1), wrap: param.flag(true), group: param.choice(["node", "operator"], "node") };

// People keep links in cases for years. Add to this table; never change a row.
describe("links that have been shared", () => {
  test.each([
    ["", {}],
    ["from=2024-05-01T12:00:00Z&to=2024-05-01T12:00:07.000400Z", { from: 1714564800_000000, to: 1714564807_000400 }],
    ["from=2024-05-01T12%3A00%3A00Z", { from: 1714564800_000000 }],
    ["from=2024-05-01T14:00:00+02:00", { from: 1714564800_000000 }],
    ["node=master-0&node=master-1&namespace=shop", { node: ["master-0", "master-1"], namespace: ["shop"] }],
    ["kind=Pod&severity=critical&severity=warning", { kind: ["Pod"], severity: ["critical", "warning"] }],
    ["q=no+such+host%2C+again&tz=Asia/Kolkata", { q: "no such host, again", tz: "Asia/Kolkata" }],
  ])("?%s", (search, expected) => {
    expect(readView(search)).toEqual({ ...DEFAULTS, ...expected });
  });

  test("point to the same pages", () => {
    const links = archiveLinks("x1", readView("node=a&tz=Europe/Prague"));
    expect(links.page("")).toBe("/a/x1?node=a&tz=Europe/Prague");
    expect(links.page("logs", { node: null, from: 1714564800_000000 })).toBe(
      "/a/x1/logs?from=2024-05-01T12:00:00Z&tz=Europe/Prague",
    );
    expect(links.fresh("timeline")).toBe("/a/x1/timeline?tz=Europe/Prague");
    expect(archiveLinks("x1").file("a b/c&d.log", 7)).toBe("/a/x1/files?path=a+b/c%26d.log&line=7");
    expect(archiveLinks("x1").finding("a/b")).toBe("/a/x1/findings/a%2Fb");
    expect(archiveLinks("x1").resource({ group: "apps", kind: "Deployment", namespace: "shop", name: "cart" })).toBe(
      "/a/x1/resource?group=apps&kind=Deployment&ns=shop&name=cart",
    );
    expect(compareHref("x1", "x2")).toBe("/compare?a=x1&b=x2");
  });
});

test("a malformed parameter falls back alone", () => {
  const search = "from=yesterday&to=%E0%A4&tz=Mars/Olympus&severity=dire&line=-3&wrap=maybe&group=__proto__&node=a";
  expect(readView(search, OWN)).toEqual({ ...DEFAULTS, node: ["a"], line: null, wrap: true, group: "node" });
});

test("a reversed range is put in order", () => {
  expect(readView("from=2024-05-02T00:00:00Z&to=2024-05-01T00:00:00Z").from).toBe(parseTime("2024-05-01T00:00:00Z"));
});

test("writing drops defaults and keeps unknown parameters", () => {
  expect(writeView("future=1&group=operator&q=x", { group: "node", q: "", wrap: false }, OWN)).toBe(
    "future=1&wrap=false",
  );
});

test("whatever is written reads back the same", () => {
  const text = fc.string({ unit: "grapheme" });
  const view = fc.record({
    from: fc.integer({ min: 1e15, max: 2e15 }),
    q: text,
    node: fc.uniqueArray(text.filter(Boolean)),
    line: fc.integer({ min: 1 }),
  });
  fc.assert(
    fc.property(view, (changes) => {
      expect(readView(writeView("", changes, OWN), OWN)).toMatchObject(changes);
    }),
    { seed: 1 },
  );
});

test("a request leaves out empty values but keeps zero", () => {
  expect(withQuery("/x", { a: "", b: null, c: false, d: [], e: 0, f: true })).toBe("/x?e=0&f=true");
});

test("a new search drops the selection and the position, and taking a filter away keeps them", () => {
  const search = "node=a&q=x&line=f:1&top=f:1&item=7";
  expect(writeView(search, { q: "y" })).toBe("node=a&q=y");
  expect(writeView(search, { node: ["a", "b"] })).toBe("q=x&node=a&node=b");
  expect(writeView(search, { q: "", node: [], tz: "Asia/Tokyo" })).toBe("line=f:1&top=f:1&item=7&tz=Asia/Tokyo");
});
