import { describe, expect, test } from "vitest";
import { SECOND } from "../../../model/time";
import { buildChains, members } from "../findings/chains";
import { linkSignals } from "./link-signals";

function signal(tag: string, node: string | null, from: number | null, to: number | null, more = {}) {
  const [start, end] = [from, to].map((time) => (time === null ? null : (1_000_000 + time) * SECOND));
  const exposure = start !== null && end !== null && tag === "run" ? { start, end } : undefined;
  const object = { kind: "Pod", namespace: "shop", name: `${tag}-${node}-${from}` };
  const state = { node, start, end, exposure, object, ongoing: to === null };
  return { ...state, rule: { layer: "pod" }, tags: new Set([tag]), names: [], details: {}, ...more };
}

function link(signals, change = {}) {
  const rule = { cause: ["outage"], effect: ["run"], via: "cluster", timing: "run", confidence: "high", ...change };
  return linkSignals(signals, [rule], undefined);
}

describe("clocks", () => {
  test("a second's overlap is proof on one node, and none across two", () => {
    const [onOne] = link([signal("outage", "a", 0, 20), signal("run", "a", 19, 30)]);
    expect([onOne.confidence, onOne.why()]).toEqual(["high", "the pod's run overlaps it by 1 s"]);
    const [acrossTwo] = link([signal("outage", "a", 0, 20), signal("run", "b", 19, 30)]);
    expect(acrossTwo.confidence).toBe("low");
    expect(acrossTwo.why()).toContain("the order is no proof");
  });

  test("a measured drift widens the doubt", () => {
    const pair = [signal("outage", "a", 0, 20), signal("run", "b", 10, 30)];
    const drift = signal("clock-drift", "b", 0, null, { clockError: 15 * SECOND });
    expect(link(pair)[0].confidence).toBe("high");
    expect(link([...pair, drift])[0].confidence).toBe("low");
  });

  test("what lies further apart than clocks can differ is not linked", () => {
    expect(link([signal("outage", "a", 0, 20), signal("run", "b", 23, 30)])).toEqual([]);
  });

  test("without times, sharing a node is no tie", () => {
    expect(link([signal("outage", "a", 0, 20), signal("run", "a", null, null)], { via: "same-node" })).toEqual([]);
  });
});

test("an effect must begin within the lag, and not before its cause", () => {
  const effects = [-30, 10, 70, 200].map((start) => signal("error", "a", start, 300));
  const edges = link([signal("outage", "a", 0, 20), ...effects], {
    effect: ["error"],
    timing: "onset",
    lag: 60 * SECOND,
  });
  expect(edges.map(({ effect }) => effect)).toEqual(effects.slice(1, 3));
});

test("among thousands, each effect finds its cause, and pairs are not all tried", () => {
  const count = 3000;
  const times = Array.from({ length: count }, (_, n) => n * 100);
  const signals = times.flatMap((at) => [signal("outage", "a", at, at + 20), signal("run", "a", at + 5, at + 30)]);
  expect(link(signals).map(({ cause, effect }) => effect.start - cause.start)).toEqual(Array(count).fill(5 * SECOND));

  let tried = 0;
  const endless = times.flatMap((at) => [signal("outage", "a", at, null), signal("run", "a", at + 5, at + 30)]);
  link(endless, { when: () => ++tried > 0 });
  expect(tried).toBeLessThan(100 * count);
});

test("links that form a circle give a chain with each signal once", () => {
  const signals = [0, 1, 2].map((at) => signal("outage", "a", at, null));
  const chains = buildChains(signals, link(signals, { effect: ["outage"], timing: "while" }));
  expect(chains).toHaveLength(1);
  expect(new Set(members(chains[0]).map((chain) => chain.signal))).toEqual(new Set(signals));
});
