import { describe, expect, test } from "vitest";
import { readView } from "@/lib/model/view";
import { FILE_PARAMS } from "../files/params";
import { OBJECT_PARAMS, TABLE_PARAMS } from "../resources/params";
import { LOG_PARAMS } from "./params";

// People keep links in cases for years. Add to this table; never change a row.
describe("links that have been shared", () => {
  test.each([
    [
      "line=a/b:c.log:12&wrap=true&raw=true",
      LOG_PARAMS,
      { line: { path: "a/b:c.log", line: 12 }, wrap: true, raw: true },
    ],
    ["top=a/b.log:7&tail=true", LOG_PARAMS, { top: { path: "a/b.log", line: 7 }, tail: true }],
    ["at=2024-05-01T12:00:00Z&level=error", LOG_PARAMS, { at: 1714564800_000000, level: "error" }],
    ["q=a.%2Bb&regex=true&exclude=x&exclude=y", LOG_PARAMS, { q: "a.+b", regex: true, exclude: ["x", "y"] }],
    [
      "pod=p&container=c&unit=crio&path=a/b",
      LOG_PARAMS,
      { pod: ["p"], container: ["c"], unit: ["crio"], path: ["a/b"] },
    ],
    [
      "source=42&sourceKind=journal&levels=fatal",
      LOG_PARAMS,
      { source: ["42"], sourceKind: ["journal"], levels: ["fatal"] },
    ],
    ["pattern=17&hide=18&hide=19", LOG_PARAMS, { pattern: ["17"], hide: ["18", "19"] }],
    [
      "user=u&verb=get&resource=pods&status=403",
      LOG_PARAMS,
      { user: ["u"], verb: ["get"], resource: ["pods"], status: ["403"] },
    ],
    [
      "path=a/b.yaml&line=3&find=x&regex=true&wrap=true",
      FILE_PARAMS,
      { path: "a/b.yaml", line: 3, find: "x", regex: true, wrap: true },
    ],
    ["kind=Pod&labels=a%3Db&unhealthy=true", TABLE_PARAMS, { kind: ["Pod"], labels: "a=b", unhealthy: true }],
    ["group=apps&sort=READY&descending=true", TABLE_PARAMS, { group: "apps", sort: "READY", descending: true }],
    ["group=apps&kind=DaemonSet&ns=n&name=d", OBJECT_PARAMS, { group: "apps", kind: "DaemonSet", ns: "n", name: "d" }],
    ["tab=yaml&find=x&line=9&item=i", OBJECT_PARAMS, { tab: "yaml", find: "x", line: 9, item: "i" }],
  ])("?%s", (search, params, expected) => {
    expect(readView(search, params)).toMatchObject(expected);
  });
});

test("a malformed line, source or level is ignored", () => {
  expect(readView("line=a.log:0&top=7&source=1e9&level=loud", LOG_PARAMS)).toMatchObject({
    line: null,
    top: null,
    source: [],
    level: "debug",
  });
});
